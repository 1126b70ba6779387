"""Side bets: which cards each is on, and what they make of it (L3 to L5)."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._options.rules import Rules
from .._values import pay_lines
from .._values.cards import Card
from .._values.hands import add_value
from .._values.pay_lines import Marks, SideBet
from .dealer import DealerState, Ending, Need, draws
from .payouts import Result, need_of, side_bet_result


class SideFace(NamedTuple):
    """A card, as far as a bet's lines can tell it from others."""

    value: int
    marks: Marks


class SideState(NamedTuple):
    """All that a bet's lines can ask about its cards."""

    hard: int = 0
    soft: bool = False
    size: int = 0
    marks: Marks = ()


def face_of(bet: SideBet, card: Card) -> SideFace:
    return SideFace(card.value, pay_lines.marks_of(bet.lines, card))


def add_card(bet: SideBet, state: SideState, card: SideFace) -> SideState:
    marks = pay_lines.join(bet.lines, state.marks, card.marks, state.size + 1)
    return SideState(*add_value(state.hard, state.soft, card.value), state.size + 1, marks)


def is_on_dealer(bet: SideBet) -> bool:
    return bet.of == "dealer"


def sees_upcard(bet: SideBet) -> bool:
    return bet.of != "hand"


def takes_card(rules: Rules, bet: SideBet, state: SideState) -> bool:
    """Whether a bet's cards are not all out yet."""
    if is_on_dealer(bet):
        return draws(rules, DealerState(state.hard, state.soft, min(state.size, 3)))
    return state.size < 2 + sees_upcard(bet)


def result(bet: SideBet, state: SideState, dealer: Ending) -> Result:
    total = state.hard + 10 * state.soft
    if not state.size:  # The round was called off before its cards came.
        return side_bet_result(None)
    line = pay_lines.best_line(bet.lines, state.marks, total, state.size, dealer.is_natural)
    return side_bet_result(line)


def need(bet: SideBet, state: SideState) -> Need:
    """Tell how much of the dealer's hand a placed bet has to see (L5)."""
    if is_on_dealer(bet):
        return Need.PLAYED_OUT
    return need_of(lambda ending: result(bet, state, ending))


def state_of(bet: SideBet, dealt: Iterable[Card], dealer: Sequence[Card]) -> SideState:
    """Return a bet's state, from a box's two cards as dealt and the dealer's cards."""
    if is_on_dealer(bet):
        return _state_of(bet, tuple(dealer))
    upcard = dealer[:1] if sees_upcard(bet) else ()
    return _state_of(bet, (*dealt, *upcard))


@lru_cache(maxsize=4096)
def _state_of(bet: SideBet, cards: tuple[Card, ...]) -> SideState:
    if not cards:
        return SideState()
    return add_card(bet, _state_of(bet, cards[:-1]), face_of(bet, cards[-1]))
