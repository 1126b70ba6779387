"""JSON Schemas of the plain spellings of what each reader of an option or a pay line takes.

Ajv's strict mode asks more than the standard does: each keyword has its type beside it, no ``type``
is a list, and a key that is required is also among the ``properties``.
"""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, get_args

from .._base import checks
from .._options import option_values as values
from .._options import pay_tables
from .._values import decks, money
from .._values.cards import Rank, Suit
from .._values.pay_lines import Likeness

Schema: TypeAlias = dict[str, Any]

_NUMBER = r"\d+(\.\d+)?"
_ABOVE_ZERO = rf"(?=[\d.]*[1-9]){_NUMBER}"
_TO = " *(:|/|to) *"


def any_of(*schemas: Schema) -> Schema:
    return {"anyOf": list(schemas)}


def text(pattern: str) -> Schema:
    return {"type": "string", "pattern": pattern}


def list_of(member: Schema, **limits: object) -> Schema:
    return {"type": "array", "items": member, **limits}


def having(key: str, value: Schema | None = None) -> Schema:
    """Match an object that has this key, with any value or with one that matches."""
    return {"type": "object", "required": [key], "properties": {key: value or {}}}


def closed(properties: Mapping[str, Schema], *required: str) -> Schema:
    """A file that people write allows no other keys, so that an editor marks a misspelt one."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(required),
        "additionalProperties": False,
    }


def _either(words: Iterable[object]) -> str:
    """Return a pattern for any one of some numbers or words."""
    return f"({'|'.join(map(str, words))})"


def _listed(pattern: str) -> str:
    """Return a pattern for text that lists what another matches, with spaces or commas."""
    return f"^[, ]*({pattern}([, ]+|$))*$"


def _totals(low: int, high: int) -> Schema:
    """A list of totals, or text such as ``9-11``, in which each span goes upwards."""
    spans = (f"{first}( *- *{_either(range(first, high + 1))})?" for first in range(low, high + 1))
    as_list = list_of(schema_of(values.Between(low, high)))
    return any_of(as_list, text(f"^none$|{_listed(_either(spans))}"))


def _odds() -> Schema:
    number = {"type": "number", "exclusiveMinimum": 0, "maximum": values.LONGEST_ODDS}
    return any_of(number, _ratio())


def _ratio() -> Schema:
    return text(f"^{_ABOVE_ZERO}({_TO}{_ABOVE_ZERO})?$")


def _odds_between(low: int, high: int) -> Schema:
    """A pattern cannot divide, so it lists the right wins for each whole stake up to 10."""
    stakes = range(1, 11)
    ratios = [f"{_either(range(low * stake, high * stake + 1))}{_TO}{stake}" for stake in stakes]
    numbers = [rf"{_either(range(low, high))}(\.\d+)?", rf"{high}(\.0+)?"]
    in_range = {
        "if": text(rf"^({_NUMBER}|\d+{_TO}{_either(stakes)})$"),
        "then": text(f"^{_either(ratios + numbers)}$"),
    }
    return any_of({"type": "number", "minimum": low, "maximum": high}, _ratio() | in_range)


def schema_of(reader: values.Reader) -> Schema:
    """Return the schema of what a reader takes. Each limit comes from the reader's own module."""
    match reader:
        case values.Text(longest):
            return {"type": "string", "maxLength": longest}
        case values.Between(low, high):
            return {"type": "integer", "minimum": low, "maximum": high}
        case values.TotalsBetween(low, high):
            return _totals(low, high)
        case values.OneOf(among):
            return {"type": "string", "enum": list(among)}
        case checks.flag:
            return {"type": "boolean"}
        case values.penetration:
            return {"type": "number", "minimum": 0, "maximum": values.DEEPEST_PENETRATION}
        case values.odds:
            return _odds()
        case values.odds_or_push:
            return any_of(_odds(), {"enum": [0, "0", "0:1"]})
        case values.natural_odds:
            return _odds_between(*values.NATURAL_ODDS)
        case values.totals_or_any:
            return any_of({"const": "any"}, *schema_of(values.totals)["anyOf"])
        case values.charlie:
            return {"type": "integer", "enum": [0, *values.CHARLIE_CARDS]}
        case values.amount_or_zero:
            digits = text(rf"^\d{{1,{money.DIGITS}}}(\.\d{{1,{money.PLACES}}})?$")
            return any_of(digits, {"type": "number", "minimum": 0, "exclusiveMaximum": money.LIMIT})
        case decks.read_removed_ranks:
            ranks = [rank.value for rank in Rank if rank not in (Rank.ACE, Rank.KING)]
            return list_of({"enum": ranks}, maxItems=decks.MOST_REMOVED_RANKS)
        case pay_tables.read_name:
            printable = text(r"\S") | {"not": text(r"[\x00-\x1f\x7f]")}
            return printable | {"maxLength": pay_tables.LONGEST_NAME}
        case pay_tables.read_ranks:
            as_list = list_of({"enum": [rank.value for rank in Rank]})
            return any_of(as_list, text(_listed(_either([*Rank, 10]))))
        case pay_tables.read_same:
            return list_of({"enum": list(get_args(Likeness))})
        case pay_tables.read_suit:
            return {"enum": [suit.value for suit in Suit]}
        case pay_tables.read_sets:
            return list_of(schema_of(pay_tables.SET_SIZE))
    raise NotImplementedError(f"{reader} has no schema")
