"""Side bets: which cards each is on, and what they make of it (L3 to L5, L7)."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from .._options.rules import Rules
from .._values import pay_lines
from .._values.cards import Card
from .._values.hands import add_value, is_two_card_21, make_hand
from .._values.pay_lines import CARDS_OF, Counted, Marks, SideBet
from .dealer import DealerState, Ending, Need, draws
from .payouts import Outcome, Result, need_of, side_bet_result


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
    is_pushed: bool = False  # By its box's natural, so that no card matters.


PUSHED = SideState(is_pushed=True)


def face_of(bet: SideBet, card: Card) -> SideFace:
    return SideFace(card.value, pay_lines.marks_of(bet.lines, card))


def add_card(bet: SideBet, state: SideState, card: SideFace) -> SideState:
    marks = pay_lines.join(bet.lines, state.marks, card.marks, state.size + 1)
    return SideState(*add_value(state.hard, state.soft, card.value), state.size + 1, marks)


def is_on_dealer(bet: SideBet) -> bool:
    return bet.of == "dealer"


def is_on_pair(bet: SideBet) -> bool:
    return bet.of == "pair"


def is_pushed_by(bet: SideBet, dealt: tuple[Card, ...]) -> bool:
    """Whether a box's two cards, as dealt, send a bet back (L7)."""
    return bet.natural_pushes and is_two_card_21(make_hand(dealt))


def takes_card(rules: Rules, bet: SideBet, state: SideState) -> bool:
    """Whether a bet's cards are not all out yet."""
    if state.is_pushed:
        return False
    if is_on_dealer(bet):
        return draws(rules, DealerState(state.hard, state.soft, min(state.size, 3)))
    return state.size < CARDS_OF[bet.of]


def result(bet: SideBet, state: SideState, dealer: Ending) -> Result:
    if state.is_pushed:
        return Result(Outcome.PUSH, 0)
    if not state.size:  # The round was called off before its cards came.
        return side_bet_result(None)
    cards = Counted(state.hard, state.hard + 10 * state.soft, state.size, dealer.is_natural)
    lines = pay_lines.fitting_lines(bet.lines, state.marks, cards)
    return side_bet_result(pay_lines.best_line(lines))


def need(bet: SideBet, state: SideState) -> Need:
    """Tell how much of the dealer's hand a placed bet has to see (L5)."""
    if is_on_dealer(bet) and not state.is_pushed:
        return Need.PLAYED_OUT
    return need_of(lambda ending: result(bet, state, ending))


def state_of(
    bet: SideBet, dealt: tuple[Card, ...], partners: tuple[Card, ...], dealer: Sequence[Card]
) -> SideState:
    """Return a bet's state, from the dealer's cards and those dealt to its box and its partner."""
    if is_pushed_by(bet, dealt):
        return PUSHED
    if is_on_dealer(bet):
        return _state_of(bet, tuple(dealer))
    cards = (*dealt, *partners) if is_on_pair(bet) else (*dealt, *dealer[:1])
    return _state_of(bet, cards[: CARDS_OF[bet.of]])


@lru_cache(maxsize=4096)
def _state_of(bet: SideBet, cards: tuple[Card, ...]) -> SideState:
    if not cards:
        return SideState()
    return add_card(bet, _state_of(bet, cards[:-1]), face_of(bet, cards[-1]))
