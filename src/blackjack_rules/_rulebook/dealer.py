"""The dealer's hand: what it shows, when it is checked, and how far it draws."""

from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache, reduce
from math import ceil
from typing import NamedTuple

from .._options.rules import Rules
from .._values.cards import Card
from .._values.hands import add_value


class Ending(NamedTuple):
    """All that a wager can ask about the dealer's final cards."""

    total: int  # Every total above 22 is given as 23.
    is_natural: bool = False


NATURAL = Ending(21, is_natural=True)
ENDINGS = (*map(Ending, range(17, 22)), NATURAL, Ending(22), Ending(23))
MOST_POINTS_DRAWN_TO = 16  # With aces as 1. The odds count on it to tell when a shoe could run out.


class DealerState(NamedTuple):
    """Some of the dealer's cards. Those that are face up during play are called *shown*."""

    hard: int = 0
    soft: bool = False
    size: int = 0  # Counted as far as three.
    upcard: int = 0  # Its value, until there is a third card.

    @staticmethod
    def of(cards: Iterable[Card]) -> "DealerState":
        return reduce(DealerState.after, [card.value for card in cards], DealerState())

    @property
    def total(self) -> int:
        return self.hard + 10 * self.soft

    @property
    def ending(self) -> Ending:
        return Ending(min(self.total, 23), self.total == 21 and self.size == 2)

    @property
    def is_lone_ace(self) -> bool:
        return self.size == 1 and self.soft

    @property
    def may_become_natural(self) -> bool:
        return self.size == 1 and self.hard in (1, 10)

    def after(self, value: int) -> "DealerState":
        upcard = (self.upcard or value) if self.size < 2 else 0
        return DealerState(*add_value(self.hard, self.soft, value), min(self.size + 1, 3), upcard)


class Need(IntEnum):
    """How much of the dealer's hand a wager has to see."""

    NOTHING = 0
    NATURAL_OR_NOT = 1
    PLAYED_OUT = 2


def has_hole_card(rules: Rules) -> bool:
    """Whether the dealer's second card comes with the deal (D1)."""
    return rules.hole_card != "none"


def cards_shown(rules: Rules) -> int:
    """Return how many of the dealer's cards are face up during play (D1, V1)."""
    return 2 if rules.hole_card == "exposed" else 1


def natural_ends_round(rules: Rules, shown: DealerState) -> bool:
    """Whether a dealer natural behind these cards is found before anyone plays (D4, V1)."""
    if rules.hole_card == "exposed":
        return shown.ending.is_natural
    if rules.hole_card == "peek_ace":
        return shown.is_lone_ace
    return rules.hole_card == "peek" and shown.may_become_natural


def draws(rules: Rules, dealer: DealerState, need: Need = Need.PLAYED_OUT) -> bool:
    """Whether the dealer takes another card, for the most that any wager needs (E2, E3)."""
    if need is Need.PLAYED_OUT:
        hits_17 = dealer.soft and rules.dealer_hits_soft_17
        return dealer.total < 17 or (dealer.total == 17 and hits_17)
    return need is Need.NATURAL_OR_NOT and dealer.may_become_natural


def is_push_22(rules: Rules, dealer: Ending) -> bool:
    """Whether the dealer has a 22 that pushes, where another game's would bust (T8)."""
    return dealer.total == 22 and rules.dealer_22_pushes


@lru_cache(maxsize=64)
def cut_card(penetration: float, size: int) -> int:
    """Return how many cards dealt retire a shoe (H1)."""
    # As floats, a tenth and five sixths are both a little too large.
    return ceil(Fraction(penetration).limit_denominator() * size)
