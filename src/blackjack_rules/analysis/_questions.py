"""The public functions: they check their input, keep answers, and load NumPy only when called."""

from decimal import Decimal
from functools import lru_cache
from typing import overload

from .._base import checks
from .._base.actions import Action
from .._base.errors import InputError
from .._base.extras import require_extra
from .._base.progress import Progress, part, reporting, steps
from .._options.rules import Rules
from .._round.bets import read_bet, side_bet_name
from .._round.views import RoundView
from .._rulebook.payouts import Result
from .._values.cards import CARD_OF_VALUE, Card, CardLike, Cards
from .._values.hands import Hand, read_shown
from .._values.money import Amount
from . import _position
from ._cards_left import cards_left, read_gone, refuse_short_shoe
from ._policies import AnyPolicy, CardPolicy, Policy, read_policy
from ._position import Position
from ._removed import besides_cards


def house_edge(
    rules: Rules,
    chart: Policy | None = None,
    *,
    removed: Cards = (),
    bet: Amount | None = None,
    progress: Progress | None = None,
) -> float:
    """Return what the house expects to win, as a fraction of the opening bet.

    It is for each box and a fresh shoe, with no insurance unless a policy of your own takes it.
    Below zero, the player has the advantage.

    >>> from blackjack_rules import presets
    >>> f"{house_edge(presets.POWER):.4%}"
    '0.1028%'

    :param rules: The game.
    :param chart: A :class:`~blackjack_rules.strategy.Chart` to play by, or any *policy*: an object
        with a chart's ``choose``. A policy may go by the values of the hand's cards and of the
        dealer's, and by the legal actions. It may not go by the cards' order or suits, or by
        chance. The default is the best play for each hand's exact cards.
    :param removed: Cards known to be gone from the shoe before the deal.
    :param bet: Count the rounding of this bet's payouts to the ``money_unit``. By default
        nothing is rounded.
    :param progress: Called with the work done and the work in all, as the work goes.
    """
    checks.instance(rules, Rules, "rules")
    policy = read_policy(chart)
    stake = None if bet is None else read_bet(rules, bet)
    # A policy of one's own may have learnt since it was last priced.
    price = _work_out_edge if isinstance(policy, CardPolicy) else _remembered_edge
    gone = read_gone(rules, removed)
    with reporting(progress):
        return price(rules, policy, gone, stake)


def _work_out_edge(
    rules: Rules, policy: AnyPolicy | None, gone: tuple[Card, ...], bet: Decimal | None
) -> float:
    require_extra("analysis")
    from ._whole_game import whole_game

    return -sum(deals.net() for deals in whole_game(rules, gone, policy, bet))


_remembered_edge = lru_cache(maxsize=128)(_work_out_edge)


@overload
def action_values(rules: Rules, hand: RoundView, *, removed: Cards = ()) -> dict[Action, float]: ...
@overload
def action_values(
    rules: Rules, hand: Hand | Cards, upcard: CardLike | Cards, *, removed: Cards = ()
) -> dict[Action, float]: ...
def action_values(
    rules: Rules,
    hand: RoundView | Hand | Cards,
    upcard: CardLike | Cards | None = None,
    *,
    removed: Cards = (),
) -> dict[Action, float]:
    """Return the expected net of each legal action, per unit of the opening bet.

    Values assume best play afterwards and, after a peek, no dealer natural.

    >>> from blackjack_rules import presets
    >>> values = action_values(presets.CLASSIC, "TS 6D", "KH")
    >>> round(values[Action.HIT], 4), round(values[Action.STAND], 4)
    (-0.524, -0.5419)

    :param rules: The game.
    :param hand: The cards of a box that has not split, with or without suits; or the view of a
        round at any decision, in which case every face-up card is taken out of the shoe.
    :param upcard: The dealer's card, or both where both show, unless ``hand`` is a view.
    :param removed: Other cards known to be gone from the shoe, such as those of earlier rounds.
        A count's ``seen`` may be passed as it is, even with this round's cards in it. Where
        a copy of it only seems to hold them, there is a warning.
    :raises InputError: If the hand is finished, the decks do not hold the cards, or the view is
        of other rules.
    """
    checks.instance(rules, Rules, "rules")
    if isinstance(hand, RoundView) and upcard is None:
        positions = {_position.position_of_view(rules, hand, removed): 1.0}
    elif not isinstance(hand, RoundView) and upcard is not None:
        positions = _position.positions_of_cards(rules, hand, upcard, removed)
    else:
        raise InputError("give either a hand's cards and an upcard, or a round's view() alone")
    values: dict[Action, float] = {}
    for position, chance in positions.items():
        for action, value in _action_values(rules, position).items():
            values[action] = values.get(action, 0) + chance * value
    return values


@lru_cache(maxsize=4096)
def _action_values(rules: Rules, position: Position) -> dict[Action, float]:
    require_extra("analysis")
    from ._one_decision import value_decision

    return value_decision(rules, position)


def dealer_odds(
    rules: Rules,
    upcard: CardLike | Cards | None = None,
    *,
    removed: Cards = (),
    peeked: bool = False,
) -> dict[str, float]:
    """Return the chance of each way that a dealer who plays the hand out can end.

    The keys are ``"17"`` to ``"21"``, ``"natural"``, ``"22"``, and ``"23+"``.
    The last two are the busts.

    >>> round(dealer_odds(Rules(), "6S")["22"], 4)
    0.0852

    :param rules: The game.
    :param upcard: The dealer's first card, or both where both show. By default none is dealt yet.
    :param removed: Other cards known to be gone from the shoe. A count's ``seen`` may be
        passed as it is, even with the upcard in it.
    :param peeked: Whether the dealer is known not to have a natural.
    """
    checks.instance(rules, Rules, "rules")
    checks.flag(peeked, "peeked")
    upcards = () if upcard is None else read_shown(upcard)
    shown = () if upcard is None else _position.read_dealer(rules, upcards, or_one=True)
    gone = read_gone(rules, besides_cards(rules, removed, (), upcards))
    require_extra("analysis")
    from ._one_decision import dealer_endings

    return dealer_endings(rules, gone, shown, peeked)


def side_bet_edge(
    rules: Rules, name: str, *, removed: Cards = (), progress: Progress | None = None
) -> float:
    """Return what the house expects to win on a side bet, as a fraction of that bet.

    >>> f"{side_bet_edge(Rules(side_bets=['perfect_pairs']), 'perfect_pairs'):.4%}"
    '6.1093%'

    :param rules: A game that offers the bet.
    :param name: The bet's name.
    :param removed: Cards known to be gone from the shoe. A bare rank leaves its suits evenly.
    :param progress: Called with the work done and the work in all, as the work goes.
    """
    results = _side_bet(rules, name, removed, progress)
    return -sum(chance * float(result.odds) for result, chance in results)


def side_bet_odds(
    rules: Rules, name: str, *, removed: Cards = (), progress: Progress | None = None
) -> dict[str, float]:
    """Return the chance that each line is the one to count.

    The rest of the time the bet loses, unless a natural pushes it.
    The arguments are those of :func:`side_bet_edge`.
    """
    chances = {result.line: chance for result, chance in _side_bet(rules, name, removed, progress)}
    return {line.name: chances.get(line.name, 0.0) for line in rules.side_bets[name].lines}


def natural_push_chance(rules: Rules, name: str, *, removed: Cards = ()) -> float:
    """Return the chance that a side bet is returned because its box is dealt a natural (L7)."""
    results = _side_bet(rules, name, removed)
    return sum(chance for result, chance in results if result.outcome == "push" and not result.line)


def _side_bet(
    rules: Rules, name: str, removed: Cards, progress: Progress | None = None
) -> list[tuple[Result, float]]:
    bet = checks.instance(rules, Rules, "rules").side_bets[side_bet_name(rules, name)]
    shoe = cards_left(rules, read_gone(rules, removed, keep_suits=True))
    refuse_short_shoe(shoe, 2 * 10)
    require_extra("analysis")
    from ._side_bets import result_chances

    with reporting(progress):
        return list(result_chances(rules, bet, shoe).items())


def removal_effects(rules: Rules, *, progress: Progress | None = None) -> dict[str, float]:
    """Return the change in the player's expectation when one card leaves the full shoe.

    It is a fraction of the opening bet, with best play before and after. The keys are ``"A"``,
    ``"2"`` to ``"9"`` and ``"T"``, but for any value that the decks lack.

    >>> f"{removal_effects(Rules(decks=1))['5']:+.2%}"
    '+0.76%'

    :param rules: The game.
    :param progress: Called with the work done and the work in all, as the work goes.
    """
    checks.instance(rules, Rules, "rules")
    values = [
        c for c in CARD_OF_VALUE.values() if c.value == 10 or c.rank not in rules.removed_ranks
    ]
    with reporting(progress):
        with part(1 / (1 + len(values))):
            full = house_edge(rules)
        if rules.infinite_deck:  # No card is missed.
            return dict.fromkeys(map(str, values), 0.0)
        return {str(card): full - house_edge(rules, removed=[card]) for card in steps(values)}
