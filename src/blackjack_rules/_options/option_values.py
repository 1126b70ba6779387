"""Readers of the kinds of value that options take. Each returns the stored form, or raises.

A reader also declares what it takes, for the schema of a rules file.
"""

import math
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, get_args

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._values import money
from .._values.cards import Rank
from .._values.decks import MOST_REMOVED_RANKS, read_removed_ranks
from . import value_schemas as schemas

DEEPEST_PENETRATION = 0.9
LONGEST_ODDS = 10**9
NATURAL_ODDS = 1, 3
CHARLIE_CARDS = range(5, 11)


@attrs.frozen
class Reader:
    """How a value is read, and a JSON Schema of its plain spellings."""

    read: Callable[[object, str], object]
    schema: schemas.Schema

    def __call__(self, value: object, what: str) -> object:
        return self.read(value, what)


def text(longest: int) -> Reader:
    return Reader(partial(checks.text, longest=longest), {"type": "string", "maxLength": longest})


def between(low: int, high: int) -> Reader:
    return Reader(partial(checks.whole_number, low=low, high=high), schemas.whole_number(low, high))


def totals_between(low: int, high: int) -> Reader:
    return Reader(partial(_totals, low=low, high=high), schemas.totals(low, high))


def one_of(literal: Any) -> Reader:
    among = get_args(literal)
    return Reader(partial(_choice, among=among), {"type": "string", "enum": list(among)})


def _choice(value: object, what: str, *, among: tuple[str, ...]) -> str:
    if isinstance(value, str) and value in among:
        return among[among.index(value)]
    raise InputError(f"{what} must be one of {', '.join(map(repr, among))}, not {show(value)}")


def _penetration(value: object, what: str) -> float:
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


def _odds(value: object, what: str) -> Fraction:
    if (ratio := _ratio(value)) and ratio <= LONGEST_ODDS:
        return ratio
    raise InputError(f"{what} must be odds above 0, such as 25 or '5:2', not {show(value)}")


def read_side_odds(value: object, what: str) -> Fraction:
    ratio = _ratio(value)
    if ratio is not None and ratio <= LONGEST_ODDS:
        return ratio
    raise InputError(f"{what} must be odds such as 25 or '5:2', or 0 to push, not {show(value)}")


def _natural_odds(value: object, what: str) -> Fraction:
    low, high = NATURAL_ODDS
    if (ratio := _ratio(value)) and low <= ratio <= high:
        return ratio
    raise InputError(
        f"{what} must be a ratio from {low}:1 to {high}:1, such as '3:2', not {show(value)}"
    )


def _totals(value: object, what: str, *, low: int, high: int) -> tuple[int, ...]:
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


def _totals_or_any(value: object, what: str) -> object:
    return "any" if isinstance(value, str) and value == "any" else totals(value, what)


def _charlie(value: object, what: str) -> int:
    cards = checks.integer(value)
    if cards is not None and (cards == 0 or cards in CHARLIE_CARDS):
        return cards
    fewest, most = CHARLIE_CARDS[0], CHARLIE_CARDS[-1]
    raise InputError(f"{what} must be 0 (off) or {fewest} to {most} cards, not {show(value)}")


flag = Reader(checks.flag, {"type": "boolean"})
penetration = Reader(_penetration, {"type": "number", "minimum": 0, "maximum": DEEPEST_PENETRATION})
odds = Reader(_odds, schemas.odds(LONGEST_ODDS))
odds_or_push = Reader(read_side_odds, {"anyOf": [odds.schema, {"enum": [0, "0", "0:1"]}]})
natural_odds = Reader(_natural_odds, schemas.odds_between(*NATURAL_ODDS))
totals = totals_between(4, 20)
totals_or_any = Reader(_totals_or_any, {"anyOf": [{"const": "any"}, *totals.schema["anyOf"]]})
charlie = Reader(_charlie, {"type": "integer", "enum": [0, *CHARLIE_CARDS]})
amount_or_zero = Reader(partial(money.to_amount, allow_zero=True), schemas.AMOUNT)
removed_ranks = Reader(
    read_removed_ranks,
    {
        "type": "array",
        "items": {"enum": [rank.value for rank in Rank if rank not in (Rank.ACE, Rank.KING)]},
        "maxItems": MOST_REMOVED_RANKS,
    },
)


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
