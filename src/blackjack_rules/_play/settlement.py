"""Who wins, and how much."""

from collections.abc import Iterable
from decimal import Decimal
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Any

import attrs

from .._model import money
from .._model.boxes import Box
from .._model.hands import Hand, PlayerHand, is_two_card_21
from .._model.plain import to_plain
from .._rules.rules import Rules
from .legal import insurance_stake, is_charlie


class Outcome(StrEnum):
    """How a wager ended. Insurance ends as ``WIN``, ``LOSE`` or ``VOID``."""

    BLACKJACK = "blackjack"
    WIN = "win"
    CHARLIE = "charlie"
    EVEN_MONEY = "even_money"
    PUSH = "push"
    PUSH_22 = "push_22"
    SURRENDER = "surrender"
    LOSE = "lose"
    BUST = "bust"
    VOID = "void"


class WagerKind(StrEnum):
    """What a wager is on."""

    HAND = "hand"
    INSURANCE = "insurance"


@attrs.frozen
class Wager:
    """One stake and what became of it."""

    box: int
    """The box's number."""
    hand: int | None
    """The hand's place in the box, from 0. Insurance has none."""
    kind: WagerKind
    """What the wager is on."""
    outcome: Outcome
    """How it ended."""
    stake: Decimal
    """What was staked, a double included."""
    returned: Decimal
    """What the player gets back, the stake included."""
    net: Decimal
    """The player's gain: ``returned`` less ``stake``."""


@attrs.frozen
class Settlement:
    """What a round pays."""

    wagers: tuple[Wager, ...]
    """Box by box: its hands from left to right, then its insurance."""
    staked: Decimal
    """All the stakes together."""
    returned: Decimal
    """All that the player gets back, stakes included."""
    net: Decimal
    """The player's gain: ``returned`` less ``staked``."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`. Amounts are text."""
        return to_plain(self)


# Per unit staked. A natural's result is the rules' own.
_RESULTS = {
    Outcome.WIN: Fraction(1),
    Outcome.CHARLIE: Fraction(1),
    Outcome.EVEN_MONEY: Fraction(1),
    Outcome.PUSH: Fraction(0),
    Outcome.PUSH_22: Fraction(0),
    Outcome.VOID: Fraction(0),
    Outcome.SURRENDER: Fraction(-1, 2),
    Outcome.LOSE: Fraction(-1),
    Outcome.BUST: Fraction(-1),
}
_INSURANCE_PAYS = Fraction(2)

_Decided = tuple[int, int | None, Outcome, Decimal]  # Box, hand, outcome, stake.


def hand_outcome(rules: Rules, box: Box, hand: PlayerHand, dealer: Hand) -> Outcome:
    """T1 to T11: the first line that fits decides."""
    if hand.is_bust:
        return Outcome.BUST
    dealer_has_natural = is_two_card_21(dealer)
    if box.even_money:
        return Outcome.EVEN_MONEY
    if hand.surrendered and not (rules.surrender == "late" and dealer_has_natural):
        return Outcome.SURRENDER
    if box.is_natural:
        return Outcome.PUSH if dealer_has_natural else Outcome.BLACKJACK
    if dealer_has_natural:
        return Outcome.LOSE
    if is_charlie(rules, hand):
        return Outcome.CHARLIE
    if dealer.total == 22 and rules.dealer_22_pushes:
        return Outcome.PUSH_22
    if dealer.is_bust or dealer.total < hand.total:
        return Outcome.WIN
    return Outcome.PUSH if dealer.total == hand.total else Outcome.LOSE


def insurance_outcome(dealer: Hand) -> Outcome:
    """T12."""
    return Outcome.WIN if is_two_card_21(dealer) else Outcome.LOSE


def hand_stake(box: Box, hand: PlayerHand) -> Decimal:
    return money.times(box.bet, 2) if hand.doubled else box.bet


def result(rules: Rules, kind: WagerKind, outcome: Outcome) -> Fraction:
    """Return the gain per unit staked, before any rounding."""
    if outcome is Outcome.BLACKJACK:
        return rules.blackjack_pays
    if kind is WagerKind.INSURANCE and outcome is Outcome.WIN:
        return _INSURANCE_PAYS
    return _RESULTS[outcome]


def pay(rules: Rules, boxes: Iterable[Box], dealer: Hand | None) -> Settlement:
    """Settle boxes that are known to be sound. With no dealer, every wager is void (T13)."""
    decided: list[_Decided] = []
    for box in boxes:
        for place, hand in enumerate(box.hands):
            outcome = Outcome.VOID if dealer is None else hand_outcome(rules, box, hand, dealer)
            decided.append((box.number, place, outcome, hand_stake(box, hand)))
        if box.insured:
            outcome = Outcome.VOID if dealer is None else insurance_outcome(dealer)
            decided.append((box.number, None, outcome, insurance_stake(rules, box.bet)))
    return _count_out(rules, *decided)


@lru_cache(maxsize=1024)  # A table pays the same few results over and over.
def _count_out(rules: Rules, *decided: _Decided) -> Settlement:
    wagers = []
    for box, hand, outcome, stake in decided:
        kind = WagerKind.INSURANCE if hand is None else WagerKind.HAND
        returned = amount_returned(rules, kind, outcome, stake)
        net = money.subtract(returned, stake)
        wagers.append(Wager(box, hand, kind, outcome, stake, returned, net))
    return add_up(tuple(wagers))


def amount_returned(rules: Rules, kind: WagerKind, outcome: Outcome, stake: Decimal) -> Decimal:
    """M1, M2."""
    return money.share(stake, 1 + result(rules, kind, outcome), rules.money_unit)


def add_up(wagers: tuple[Wager, ...]) -> Settlement:
    staked = money.total(wager.stake for wager in wagers)
    returned = money.total(wager.returned for wager in wagers)
    return Settlement(wagers, staked, returned, money.subtract(returned, staked))
