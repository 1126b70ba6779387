"""Readers of the kinds of value that options take. Each returns the stored form, or raises.

A reader with limits of its own holds them as fields, where the schema of a rules file finds them.
"""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, TypeAlias, get_args

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._values import money

DEEPEST_PENETRATION = 0.9
LONGEST_ODDS = 10**9
NATURAL_ODDS = 1, 3
CHARLIE_CARDS = range(5, 11)

# It is given a value, and what to call the value in an error.
Reader: TypeAlias = Callable[[object, str], object]


@attrs.frozen
class Text:
    longest: int

    def __call__(self, value: object, what: str) -> str:
        return checks.text(value, what, self.longest)


@attrs.frozen
class Between:
    low: int
    high: int

    def __call__(self, value: object, what: str) -> int:
        return checks.whole_number(value, what, self.low, self.high)


@attrs.frozen
class TotalsBetween:
    low: int
    high: int

    def __call__(self, value: object, what: str) -> tuple[int, ...]:
        given = checks.items(_parse_totals(value, what) if isinstance(value, str) else value, what)
        each = Between(self.low, self.high)
        return tuple(sorted({each(total, "each total") for total in given}))


@attrs.frozen
class OneOf:
    among: tuple[str, ...]

    def __call__(self, value: object, what: str) -> str:
        if isinstance(value, str) and value in self.among:
            return self.among[self.among.index(value)]
        choices = ", ".join(map(repr, self.among))
        raise InputError(f"{what} must be one of {choices}, not {show(value)}")


def one_of(literal: Any) -> OneOf:
    return OneOf(get_args(literal))


totals = TotalsBetween(4, 20)


def penetration(value: object, what: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            share = float(value)
        except (OverflowError, ValueError):
            share = math.nan
        if 0 <= share <= DEEPEST_PENETRATION:
            return abs(share)
    raise InputError(
        f"{what} must be a share of the shoe from 0 to {DEEPEST_PENETRATION}, not {show(value)}"
    )


def _ratio(value: object) -> Fraction | None:
    term = r"(\d{1,18}(?:\.\d{1,17})?)"
    is_endless = isinstance(value, float) and value != round(value, 9)  # As 4 / 3 is.
    if isinstance(value, str | Real | Decimal) and not is_endless:
        try:
            written = str(value)
        except ValueError:
            written = ""
        match = re.fullmatch(rf"{term}(?:\s*(?::|/|to)\s*{term})?", written.strip().lower())
        if match and (stake := Fraction(match[2] or 1)):
            ratio = Fraction(match[1]) / stake
            if max(ratio.numerator, ratio.denominator) < 10**18:
                return ratio
    return None


def odds(value: object, what: str) -> Fraction:
    if (ratio := _ratio(value)) and ratio <= LONGEST_ODDS:
        return ratio
    raise InputError(f"{what} must be odds above 0, such as 25 or '5:2', not {show(value)}")


def odds_or_push(value: object, what: str) -> Fraction:
    ratio = _ratio(value)
    if ratio is not None and ratio <= LONGEST_ODDS:
        return ratio
    raise InputError(f"{what} must be odds such as 25 or '5:2', or 0 to push, not {show(value)}")


def natural_odds(value: object, what: str) -> Fraction:
    low, high = NATURAL_ODDS
    if (ratio := _ratio(value)) and low <= ratio <= high:
        return ratio
    raise InputError(
        f"{what} must be a ratio from {low}:1 to {high}:1, such as '3:2', not {show(value)}"
    )


def _parse_totals(text: str, what: str) -> list[int]:
    """Read text such as ``9-11`` or ``9, 10, 11``."""
    found: list[int] = []
    for part in (
        re.sub("\\s?(?:-|\u2013|to)\\s?", "-", " ".join(text.split())).replace(",", " ").split()
    ):
        match = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise InputError(f"{what} must be totals such as [9, 10] or '9-11', not {show(text)}")
        found += span
    return found


def totals_or_any(value: object, what: str) -> object:
    return "any" if isinstance(value, str) and value == "any" else totals(value, what)


def charlie(value: object, what: str) -> int:
    cards = checks.integer(value)
    if cards is not None and (cards == 0 or cards in CHARLIE_CARDS):
        return cards
    fewest, most = CHARLIE_CARDS[0], CHARLIE_CARDS[-1]
    raise InputError(f"{what} must be 0 (off) or {fewest} to {most} cards, not {show(value)}")


def amount_or_zero(value: object, what: str) -> Decimal:
    return money.to_amount(value, what, allow_zero=True)


def has_finite_decimals(ratio: Fraction) -> bool:
    return pow(10, ratio.denominator.bit_length(), ratio.denominator) == 0


def ratio_text(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def plain(value: object) -> object:
    """Give a stored value as a file holds it."""
    if isinstance(value, Fraction):
        return ratio_text(value)
    if isinstance(value, Decimal):
        return money.to_text(value)
    if isinstance(value, tuple):
        return list(map(plain, value))
    return str(value) if isinstance(value, str) else value
