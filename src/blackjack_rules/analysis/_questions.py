"""The public functions: they check their input, keep answers, and load NumPy only when called."""

from decimal import Decimal
from functools import lru_cache
from typing import overload

from .._base import checks
from .._base.actions import Action
from .._base.errors import InputError
from .._base.extras import require_extra
from .._round.bets import read_bet
from .._round.views import RoundView
from .._rules.rules import Rules
from .._things.cards import Card, CardLike, Cards
from .._things.hands import Hand, read_upcard
from .._things.money import Amount
from . import _position
from ._position import ChartLike, Position, player_of


def house_edge(
    rules: Rules, chart: ChartLike | None = None, *, removed: Cards = (), bet: Amount | None = None
) -> float:
    """Return what the house expects to win, as a fraction of the opening bet.

    It is for one box, a fresh shoe and no insurance. Below zero, the player has the advantage.

    >>> from blackjack_rules import presets
    >>> f"{house_edge(presets.POWER):.4%}"
    '0.1028%'

    :param rules: The game.
    :param chart: A :class:`~blackjack_rules.strategy.Chart` to play by. The default is the best
        play for each hand's exact cards.
    :param removed: Cards known to be gone from the shoe before the deal.
    :param bet: Count the rounding of this bet's payouts to the ``money_unit``. By default
        nothing is rounded.
    """
    checks.instance(rules, Rules, "rules")
    if chart is not None and not isinstance(chart, ChartLike):
        raise InputError(f"chart must be a Chart, not {type(chart).__name__}")
    stake = None if bet is None else read_bet(rules, bet)
    return _house_edge(rules, chart, _position.read_gone(removed), stake)


@lru_cache(maxsize=128)
def _house_edge(
    rules: Rules, chart: ChartLike | None, gone: tuple[Card, ...], bet: Decimal | None
) -> float:
    require_extra("analysis")
    from ._decisions import expected_net

    return -expected_net(rules, None if chart is None else player_of(chart), gone, bet)


@overload
def action_values(rules: Rules, hand: RoundView, *, removed: Cards = ()) -> dict[Action, float]: ...
@overload
def action_values(
    rules: Rules, hand: Hand | Cards, upcard: CardLike, *, removed: Cards = ()
) -> dict[Action, float]: ...
def action_values(
    rules: Rules,
    hand: RoundView | Hand | Cards,
    upcard: CardLike | None = None,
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
    :param upcard: The dealer's card, unless ``hand`` is a view.
    :param removed: Other cards known to be gone from the shoe, such as those of earlier rounds.
    :raises InputError: If the hand is finished, the decks do not hold the cards, or the view is
        of other rules.
    """
    checks.instance(rules, Rules, "rules")
    if isinstance(hand, RoundView) and upcard is None:
        position = _position.position_of_view(rules, hand, removed)
    elif not isinstance(hand, RoundView) and upcard is not None:
        position = _position.position_of_cards(rules, hand, upcard, removed)
    else:
        raise InputError("give either a hand's cards and an upcard, or a round's view() alone")
    return dict(_action_values(rules, position))


@lru_cache(maxsize=4096)
def _action_values(rules: Rules, position: Position) -> dict[Action, float]:
    require_extra("analysis")
    from ._decisions import value_decision

    return value_decision(rules, position)


def dealer_odds(
    rules: Rules, upcard: CardLike | None = None, *, removed: Cards = (), peeked: bool = False
) -> dict[str, float]:
    """Return the chance of each way that a dealer who plays the hand out can end.

    The keys are ``"17"`` to ``"21"``, ``"natural"``, ``"22"``, and ``"23+"``.
    The last two are the busts.

    >>> round(dealer_odds(Rules(), "6S")["22"], 4)
    0.0852

    :param rules: The game.
    :param upcard: The dealer's first card. The default is before it is dealt.
    :param removed: Other cards known to be gone from the shoe.
    :param peeked: Whether the dealer is known not to have a natural.
    """
    checks.instance(rules, Rules, "rules")
    checks.flag(peeked, "peeked")
    shown = () if upcard is None else (read_upcard(upcard),)
    gone = _position.read_gone(removed)
    require_extra("analysis")
    from ._decisions import dealer_endings

    return dealer_endings(rules, gone, shown, peeked)
