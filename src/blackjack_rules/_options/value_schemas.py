"""JSON Schemas of the plain spellings of the values that options take."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

from .._values import money

Schema: TypeAlias = dict[str, Any]

_NUMBER = r"\d+(\.\d+)?"
_ABOVE_ZERO = rf"(?=[\d.]*[1-9]){_NUMBER}"
_TO = " *(:|/|to) *"

AMOUNT: Schema = {
    "type": ["string", "number"],
    "pattern": rf"^\d{{1,{money.DIGITS}}}(\.\d{{1,{money.PLACES}}})?$",
    "minimum": 0,
    "exclusiveMaximum": money.LIMIT,
}


def either(words: Iterable[object]) -> str:
    """Return a pattern for any one of some numbers or words."""
    return f"({'|'.join(map(str, words))})"


def listed(pattern: str) -> str:
    """Return a pattern for text that lists what another matches, with spaces or commas."""
    return f"^[, ]*({pattern}([, ]+|$))*$"


def closed(properties: Mapping[str, Schema], *required: str) -> Schema:
    """A file that people write allows no other keys, so that an editor marks a misspelt one."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(required),
        "additionalProperties": False,
    }


def whole_number(low: int, high: int) -> Schema:
    return {"type": "integer", "minimum": low, "maximum": high}


def totals(low: int, high: int) -> Schema:
    """A list of totals, or text such as ``9-11``, in which each span goes upwards."""
    spans = (f"{first}( *- *{either(range(first, high + 1))})?" for first in range(low, high + 1))
    text = {"type": "string", "pattern": f"^none$|{listed(either(spans))}"}
    return {"anyOf": [{"type": "array", "items": whole_number(low, high)}, text]}


def odds(high: int) -> Schema:
    """A number or a ratio above 0."""
    return {
        "type": ["string", "number"],
        "pattern": f"^{_ABOVE_ZERO}({_TO}{_ABOVE_ZERO})?$",
        "exclusiveMinimum": 0,
        "maximum": high,
    }


def odds_between(low: int, high: int) -> Schema:
    """A pattern cannot divide, so it lists the right wins for each whole stake up to 10."""
    stakes = range(1, 11)
    ratios = [f"{either(range(low * stake, high * stake + 1))}{_TO}{stake}" for stake in stakes]
    numbers = [rf"{either(range(low, high))}(\.\d+)?", rf"{high}(\.0+)?"]
    return {
        **odds(high),
        "minimum": low,
        "if": {"pattern": rf"^({_NUMBER}|\d+{_TO}{either(stakes)})$"},
        "then": {"pattern": f"^{either(ratios + numbers)}$"},
    }
