"""Checks of plain arguments, worded the same wherever they are made."""

import operator
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any, TypeVar

from .errors import InputError, StaleStepError
from .reasons import Reason
from .text import show

T = TypeVar("T")

MOST_ITEMS = 100_000
_EXAMPLES = {
    "Rules": "presets.CLASSIC, presets.get('power') or Rules(decks=6)",
    "Shoe": "rules.new_shoe() or Shoe.stacked('AS 9D KH')",
    "Box": "Box.of('KS 9D', bet=10)",
    "RoundView": "game.view()",
}


def whole_number(value: object, what: str, low: int, high: int) -> int:
    """Return ``value`` if it is an integer from ``low`` to ``high``."""
    if type(value) is int and low <= value <= high:
        return value
    number = integer(value)
    if number is not None and low <= number <= high:
        return number
    raise InputError(f"{what} must be a whole number from {low} to {high:,}, not {show(value)}")


def integer(value: Any) -> int | None:
    """NumPy's integers are welcome, but not its arrays. A bool is an int, but a mistake here."""
    if (
        isinstance(value, bool)
        or hasattr(value, "__len__")
        or not hasattr(type(value), "__index__")
    ):
        return None
    return operator.index(value)


def flag(value: object, what: str) -> bool:
    """Return ``value`` if it is a bool."""
    if isinstance(value, bool):
        return value
    raise InputError(f"{what} must be true or false, not {show(value)}")


def text(value: object, what: str, longest: int) -> str:
    """Return ``value`` if it is text that is short enough and can be saved as UTF-8."""
    if not isinstance(value, str) or len(value) > longest:
        raise InputError(
            f"{what} must be text of at most {longest} characters, not {show(value)}",
            reason=Reason.BAD_TEXT,
            longest=longest,
        )
    if any("\ud800" <= character <= "\udfff" for character in value):
        raise InputError(
            f"{what} must be valid Unicode, not {show(value)}",
            reason=Reason.BAD_TEXT,
            longest=longest,
        )
    return value


def instance(value: object, kind: type[T], what: str) -> T:
    """Return ``value`` if it is a ``kind``. The value is not quoted, as it may be a secret."""
    if isinstance(value, kind):
        return value
    message = f"{what} must be of type {kind.__name__}, not {type(value).__name__}"
    example = _EXAMPLES.get(kind.__name__)
    raise InputError(f"{message}: write {example}" if example else message)


def items(value: object, what: str) -> tuple[object, ...]:
    """Return the members of a collection. Text and mappings are refused."""
    if type(value) is tuple and len(value) <= MOST_ITEMS:  # The checks below are slow.
        return value
    if isinstance(value, Mapping):
        raise InputError(
            f"{what} must be a list, not the mapping {show(value)}: "
            "list only the members that you want"
        )
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | bytearray):
        members = tuple(islice(value, MOST_ITEMS + 1))  # It may be endless.
        if len(members) > MOST_ITEMS:
            raise InputError(f"{what} must be a list of at most {MOST_ITEMS:,}")
        return members
    raise InputError(f"{what} must be a list, not {show(value)}")


def mapping(value: object, what: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a mapping, not {type(value).__name__}")
    return value


def current_step(step: object, current: int, oldest: int | None = None) -> None:
    """Refuse a step that is not the current one, or one since ``oldest``."""
    number = integer(step)
    if number is None:
        raise InputError(f"step must be a whole number, not {show(step)}")
    if not (current if oldest is None else oldest) <= number <= current:
        raise StaleStepError(number, current)


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """Suggest the nearest known word, as the end of a message."""
    import difflib  # Only errors need it, so it stays out of the import time.

    nearest = difflib.get_close_matches(word[:100], list(known), n=1)
    return f" (did you mean {nearest[0]!r}?)" if nearest else ""
