"""The public functions: they check their input, keep answers, and load NumPy only when called."""

from decimal import Decimal
from functools import lru_cache
from typing import overload

from .._base import checks
from .._base.errors import InputError
from .._base.extras import require_extra
from .._base.progress import Progress, part, reporting, steps
from .._options.rules import Rules
from .._round.bets import read_bet, side_bet_name
from .._round.views import RoundView
from .._rulebook.payouts import Result
from .._values.actions import Action
from .._values.cards import CARD_OF_VALUE, Card, CardLike, Cards
from .._values.hands import Hand, cards_of
from .._values.money import Amount
from . import _position
from ._policies import Policy, ViewFunction
from ._position import Position
from ._priced_policies import AnyPolicy, CardPolicy, priced_policy
from ._seen import known_cards
from ._shoe.cards_left import cards_left, read_cards, read_gone, refuse_short_shoe
from ._shoe.removed import (
    by_lines,
    gone_before_the_deal,
    has_open_tens,
    open_tens_error,
    read_removed,
)


def house_edge(
    rules: Rules,
    chart: Policy | ViewFunction | None = None,
    *,
    removed: Cards = (),
    bet: Amount | None = None,
    progress: Progress | None = None,
) -> float:
    """Return what the house expects to win, as a fraction of the opening bet.

    The figure is for one box, dealt from a fresh shoe. Insurance is not taken, unless a policy of
    your own takes it. A result below zero means that the player has the advantage.

    >>> from blackjack_rules import presets
    >>> f"{house_edge(presets.POWER):.4%}"
    '0.1028%'

    :param rules: The game.
    :param chart: How the player plays. The default is the best play for each hand's exact cards.
        Pass a :class:`~blackjack_rules.strategy.Chart`, another
        :class:`~blackjack_rules.strategy.Policy`, or a function of a view. It may base its choice
        on the values of the hand's and the dealer's cards, and on the legal actions. One that is
        found to go by more, such as the cards' order or suits, is refused.
    :param removed: Cards known to be gone from the shoe before the deal. Their suits may be left
        out, and ``"T"`` may stand for any ten, unless that would change the answer.
    :param bet: An opening bet. Payouts are then rounded to the rules' ``money_unit``, as they would
        be on that bet. By default nothing is rounded.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
    """
    checks.instance(rules, Rules, "rules")
    policy = priced_policy(chart, "chart")
    stake = None if bet is None else read_bet(rules, bet)
    # A policy of one's own may have learnt since it was last priced.
    price = _work_out_edge if isinstance(policy, CardPolicy) else _remembered_edge
    cards = cards_of(removed)
    gone = gone_before_the_deal(rules, cards)
    tens_are_open = has_open_tens(cards) and sum(card.value == 10 for card in cards) > 1
    with reporting(progress):
        edge, pairs_tens_by_rank = price(rules, policy, gone, stake)
    if tens_are_open and pairs_tens_by_rank and not rules.infinite_deck:
        raise open_tens_error()
    return edge


def _work_out_edge(
    rules: Rules, policy: AnyPolicy | None, gone: tuple[Card, ...], bet: Decimal | None
) -> tuple[float, bool]:
    """Return the edge, and whether the play splits tens where only equal ranks may split."""
    require_extra("analysis")
    from ._solver.whole_game import whole_game

    edge, splits_tens = 0.0, False
    for deals in whole_game(rules, gone, policy, bet):
        edge -= deals.net()
        splits_tens |= rules.split_by == "rank" and deals.hands.splits_tens()
    return edge, splits_tens


_remembered_edge = lru_cache(maxsize=128)(_work_out_edge)


@overload
def action_values(
    rules: Rules,
    hand: RoundView,
    *,
    removed: Cards = (),
    seen: Cards | None = None,
    policy: Policy | ViewFunction | None = None,
) -> dict[Action, float]: ...
@overload
def action_values(
    rules: Rules,
    hand: Hand | Cards,
    upcard: CardLike | Cards,
    *,
    removed: Cards = (),
    seen: Cards | None = None,
    policy: Policy | ViewFunction | None = None,
) -> dict[Action, float]: ...
def action_values(
    rules: Rules,
    hand: RoundView | Hand | Cards,
    upcard: CardLike | Cards | None = None,
    *,
    removed: Cards = (),
    seen: Cards | None = None,
    policy: Policy | ViewFunction | None = None,
) -> dict[Action, float]:
    """Return what each legal action wins on average, in opening bets. A loss is negative.

    Pass either a hand's cards and the dealer's upcard, or a round's view alone. If the dealer has
    already peeked, each value assumes that the dealer has no natural.

    >>> from blackjack_rules import presets
    >>> values = action_values(presets.CLASSIC, "TS 6D", "KH")
    >>> round(values[Action.HIT], 4), round(values[Action.STAND], 4)
    (-0.524, -0.5419)

    :param rules: The game.
    :param hand: The cards of a box that has not split, with or without suits. It may instead be the
        view of a round at any decision. Every face-up card in the view is then taken out of the
        shoe.
    :param upcard: The dealer's upcard, or both cards in a game that shows both. Leave it out when
        ``hand`` is a view.
    :param removed: Cards that are gone from the shoe besides those on the table, written as for
        :func:`house_edge`.
    :param seen: In place of ``removed``, every card seen since the shuffle, in any order. It
        includes the cards on the table, as a count's ``seen`` does.
    :param policy: How the hand is played after the action: a chart, or anything else that
        :func:`house_edge` takes as one. The default is best play.
    :raises InputError: If the hand is finished, the decks do not hold the cards, the view comes
        from a round with other rules, ``seen`` lacks the table's cards, or ``removed`` plainly
        holds them.
    """
    checks.instance(rules, Rules, "rules")
    plays = priced_policy(policy, "policy")
    if isinstance(hand, RoundView) and upcard is None:
        positions = {_position.position_of_view(rules, hand, removed, seen): 1.0}
    elif not isinstance(hand, RoundView) and upcard is not None:
        positions = _position.positions_of_cards(rules, hand, upcard, removed, seen)
    else:
        raise InputError("give either a hand's cards and an upcard, or a round's view() alone")
    price = _work_out_values if isinstance(plays, CardPolicy) else _remembered_values
    values: dict[Action, float] = {}
    for position, chance in positions.items():
        for action, value in price(rules, position, plays).items():
            values[action] = values.get(action, 0) + chance * value
    return values


def _work_out_values(
    rules: Rules, position: Position, policy: AnyPolicy | None
) -> dict[Action, float]:
    require_extra("analysis")
    from ._solver.one_decision import value_decision

    return value_decision(rules, position, policy)


_remembered_values = lru_cache(maxsize=4096)(_work_out_values)


def dealer_odds(
    rules: Rules,
    upcard: CardLike | Cards | None = None,
    *,
    removed: Cards = (),
    seen: Cards | None = None,
    peeked: bool = False,
) -> dict[str, float]:
    """Return the chance of each result of the dealer's hand, if the dealer plays it to the end.

    The keys are ``"17"`` to ``"21"``, ``"natural"``, ``"22"``, and ``"23+"``. The last two are the
    busts.

    >>> round(dealer_odds(Rules(), "6S")["22"], 4)
    0.0852

    :param rules: The game.
    :param upcard: The dealer's upcard, or both cards in a game that shows both. Leave it out for
        the odds before the deal.
    :param removed: Cards that are gone from the shoe besides the upcard.
    :param seen: In place of ``removed``, every card seen since the shuffle, the upcard included.
    :param peeked: Whether the dealer is known not to have a natural.
    """
    checks.instance(rules, Rules, "rules")
    checks.flag(peeked, "peeked")
    upcards = () if upcard is None else _position.read_dealer(rules, upcard, or_one=True)
    by_value = by_lines(())
    known = known_cards(rules, upcards, removed, seen, by_value)
    shown = read_cards(rules, known.table)
    gone = read_gone(rules, read_removed(rules, known.others, by_value, shown))
    require_extra("analysis")
    from ._solver.one_decision import dealer_endings

    return dealer_endings(rules, gone, shown, peeked)


def side_bet_edge(
    rules: Rules, name: str, *, removed: Cards = (), progress: Progress | None = None
) -> float:
    """Return what the house expects to win on a side bet, as a fraction of that bet.

    >>> f"{side_bet_edge(Rules(side_bets=['perfect_pairs']), 'perfect_pairs'):.4%}"
    '6.1093%'

    :param rules: A game that offers the bet.
    :param name: The bet's name.
    :param removed: Cards known to be gone from the shoe. If the bet goes by suits, give their
        suits. If it tells a ten from a court card, ``"T"`` cannot stand for both.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
    """
    results = _side_bet(rules, name, removed, progress)
    return -sum(chance * float(result.odds) for result, chance in results)


def side_bet_odds(
    rules: Rules, name: str, *, removed: Cards = (), progress: Progress | None = None
) -> dict[str, float]:
    """Return the chance that a side bet is paid by each of its pay lines, by the line's name.

    Only one line pays in a round. When none does, the bet loses, unless it is a bet that is
    returned when its box has a natural. The arguments are those of :func:`side_bet_edge`.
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
    shoe = cards_left(rules, read_removed(rules, cards_of(removed), by_lines(bet.lines)))
    refuse_short_shoe(shoe, 2 * 10)
    require_extra("analysis")
    from ._solver.side_bets import result_chances

    with reporting(progress):
        return list(result_chances(rules, bet, shoe).items())


def removal_effects(rules: Rules, *, progress: Progress | None = None) -> dict[str, float]:
    """Return how much the player gains when one card of each value is taken from a full shoe.

    These effects of removal show which cards are worth counting. Each is a fraction of the opening
    bet, with best play before and after. The keys are ``"A"``, ``"2"`` to ``"9"`` and ``"T"``. A
    value that the game's decks lack has no key. Where a bonus goes by suit, an equal part of the
    card comes from each suit.

    >>> f"{removal_effects(Rules(decks=1))['5']:+.2%}"
    '+0.76%'

    :param rules: The game.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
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
        return {
            str(card): full - _remembered_edge(rules, None, read_gone(rules, [card]), None)[0]
            for card in steps(values)
        }
