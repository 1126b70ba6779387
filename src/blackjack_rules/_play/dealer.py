"""When the dealer peeks, draws and changes the shoe."""

from fractions import Fraction
from functools import lru_cache
from math import ceil

from .._model.cards import Card
from .._model.hands import Hand
from .._rules.rules import Rules


def may_have_natural(upcard: Card) -> bool:
    return upcard.value in (1, 10)


def peeks(rules: Rules, upcard: Card) -> bool:
    """D4."""
    if rules.hole_card == "peek_ace":
        return upcard.value == 1
    return rules.hole_card == "peek" and may_have_natural(upcard)


def dealer_hits(rules: Rules, dealer: Hand) -> bool:
    """Whether a dealer who is playing the hand out takes another card (E2)."""
    return dealer.total < 17 or (
        dealer.total == 17 and dealer.is_soft and rules.dealer_hits_soft_17
    )


@lru_cache(maxsize=64)
def cut_card(penetration: float, size: int) -> int:
    """Return how many cards dealt retire a shoe (H1)."""
    # As floats, a tenth and five sixths are both a little too large.
    return ceil(Fraction(penetration).limit_denominator() * size)
