"""Readers for the text of arguments. They check its form, and the library checks its meaning."""

import math
import re
from argparse import ArgumentTypeError
from fractions import Fraction

from .._base.errors import InputError
from .._base.text import show
from .._counting.named_systems import find_system
from .._values.cards import Card, to_cards

_MOST_BETS = 10_000


def _write_it_like(example: str, text: str) -> ArgumentTypeError:
    return ArgumentTypeError(f"write it like {example}, not {show(text)}")


def rounds(text: str) -> int:
    """Read a whole number, which may be written as 1,000,000 or 1e6."""
    digits = text.replace(",", "").replace("_", "")
    if re.fullmatch(r"\d{1,20}(\.\d{1,9})?([eE]\d{1,2})?", digits) and Fraction(digits) % 1 == 0:
        return int(Fraction(digits))
    raise ArgumentTypeError(f"{text!r} is not a whole number such as 1000000 or 1e6")


def seed(text: str) -> int | str:
    """Read a seed as a number, unless it is long enough to be a report's 64 hex digits."""
    return int(text) if text.isdecimal() and len(text) < 64 else text


def positive(text: str) -> int:
    if re.fullmatch(r"\d{1,9}", text) and 1 <= int(text) <= _MOST_BETS:
        return int(text)
    raise ArgumentTypeError(f"{show(text)} is not a whole number from 1 to {_MOST_BETS:,}")


def above_zero(text: str) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not 0 < number < 1e18:
        raise ArgumentTypeError(f"{show(text)} is not a number above 0")
    return number


def setting(text: str) -> tuple[str, str]:
    """Read the KEY=VALUE of ``--set``."""
    key, _, value = map(str.strip, text.partition("="))
    if not (key and value):
        raise _write_it_like("decks=8", text)
    return key, value


def column(text: str) -> tuple[str, str]:
    """Read the HEADING=NAME of ``--column``. A heading may itself hold a sign such as >=."""
    heading, _, name = map(str.strip, text.rpartition("="))
    if not (heading and name):
        raise _write_it_like("Trigger=index", text)
    return heading, name


def _pairs(text: str, key: str, value: str, example: str) -> list[list[str]]:
    """Split text such as 2:4,4:6 into pairs, whose halves must match two patterns."""
    pairs = ["".join(pair.split()) for pair in text.split(",")]
    if not all(re.fullmatch(f"{key}:{value}", pair) for pair in pairs):
        raise _write_it_like(example, text)
    return [pair.split(":") for pair in pairs]


def steps(text: str) -> list[tuple[int, int]]:
    """Read what holds from each count upwards."""
    return [
        (int(count), int(value)) for count, value in _pairs(text, r"[+-]?\d+", r"\d+", "2:4,4:6")
    ]


def tags(text: str) -> str | list[tuple[str, float]]:
    """Read a count's name, or each rank with its tag."""
    if re.match(r"[A-Za-z][^:,]+$", text):
        try:
            find_system(text)
        except InputError as error:
            raise ArgumentTypeError(str(error)) from None
        return text
    pairs = _pairs(text, r"\w+", r"[+-]?\d*\.?\d+", "5:1,A:-1 or ko")
    return [(rank, float(tag)) for rank, tag in pairs]


def side_bet(text: str) -> tuple[str, int]:
    """Read a side bet's name and its base bets, which are 1 unless it is written NAME:2."""
    found = re.fullmatch(r"(.+):(\d+)", text)
    return (found[1], positive(found[2])) if found else (text, 1)


def side_bet_at(text: str) -> tuple[str, int]:
    """Read a side bet's name and the count from which it is placed."""
    if found := re.fullmatch(r"(.+):([+-]?\d{1,3})", text):
        return found[1], int(found[2])
    raise _write_it_like("lucky_ladies:4", text)


def cards(text: str) -> tuple[Card, ...]:
    try:
        if found := to_cards(text, suits_optional=True):
            return found
    except InputError:
        pass
    raise _write_it_like("T,6 or 'TS 6D'", text)


def counted_cards(text: str) -> list[Card]:
    """Read cards, any of which may have a number of copies."""
    counted = r"([^\s,:]+):(\d{1,3})(?![^\s,])"
    try:
        singles = to_cards(re.sub(counted, "", text), suits_optional=True)
        pairs = [(cards(card)[0], int(copies)) for card, copies in re.findall(counted, text)]
    except (InputError, ArgumentTypeError):
        raise _write_it_like("5,KH or 5:8,T:20", text) from None
    return [*singles, *(card for card, copies in pairs for _ in range(copies))]
