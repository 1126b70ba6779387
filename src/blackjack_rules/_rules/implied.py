"""What follows from several options together, for both the rule sheet and the round."""

from fractions import Fraction
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .rules import Rules


def has_even_money(rules: "Rules") -> bool:
    """Whether the game offers even money at all (D3)."""
    return rules.even_money and rules.blackjack_pays >= Fraction(3, 2)
