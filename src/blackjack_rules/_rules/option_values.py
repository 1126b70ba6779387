"""Readers of the kinds of value that options take. Each returns the stored form, or raises."""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, TypeAlias, get_args

from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._things import money

Reader: TypeAlias = Callable[[object, str], object]

flag = checks.flag


def between(low: int, high: int) -> Reader:
    return partial(checks.whole_number, low=low, high=high)


def one_of(literal: Any) -> Reader:
    return partial(_choice, among=get_args(literal))


def _choice(value: object, what: str, *, among: tuple[str, ...]) -> str:
    if isinstance(value, str) and value in among:
        return among[among.index(value)]
    raise InputError(f"{what} must be one of {', '.join(map(repr, among))}, not {show(value)}")


def penetration(value: object, what: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            share = float(value)
        except (OverflowError, ValueError):
            share = math.nan
        if 0 <= share <= 0.9:
            return abs(share)
    raise InputError(f"{what} must be a share of the shoe from 0 to 0.9, not {show(value)}")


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
            if ratio.numerator < 10**18 > ratio.denominator:
                return ratio
    return None


def odds(value: object, what: str) -> Fraction:
    if (ratio := _ratio(value)) and ratio <= 10**9:
        return ratio
    raise InputError(f"{what} must be odds above 0, such as 25 or '5:2', not {show(value)}")


def natural_odds(value: object, what: str) -> Fraction:
    if (ratio := _ratio(value)) and 1 <= ratio <= 3:
        return ratio
    raise InputError(f"{what} must be a ratio from 1:1 to 3:1, such as '3:2', not {show(value)}")


def totals(value: object, what: str, low: int = 4, high: int = 20) -> tuple[int, ...]:
    if isinstance(value, str):
        value = _parse_totals(value, what)
    given = checks.items(value, what)
    return tuple(sorted({checks.whole_number(total, "each total", low, high) for total in given}))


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


def totals_or_any(value: object, what: str) -> str | tuple[int, ...]:
    return "any" if isinstance(value, str) and value == "any" else totals(value, what)


def charlie(value: object, what: str) -> int:
    try:
        cards = checks.whole_number(value, what, 0, 10)
    except InputError:
        cards = -1
    if cards != 0 and cards < 5:
        raise InputError(f"{what} must be 0 (off) or 5 to 10 cards, not {show(value)}")
    return cards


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
