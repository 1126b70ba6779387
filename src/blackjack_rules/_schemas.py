"""JSON Schemas of what hosts send and store, worked out from the classes themselves."""

import copy
import re
from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from ._base import checks
from ._base.errors import InputError
from ._base.text import show
from ._round.events import TYPE_NAMES
from ._round.settlement import Settlement
from ._round.views import RoundView
from ._rules import house_bets, pay_tables
from ._rules.options import DEFAULTS, READERS, Options
from ._rules.preset_options import PRESET_OPTIONS
from ._table.views import SharedTableView, TableView
from ._things.cards import Card, Rank
from ._things.fairness import Reveal
from ._things.hands import Hand
from ._things.pay_lines import PayLine, SideBet

Schema = dict[str, Any]

_SENT: dict[str, type] = {
    "round_view": RoundView,
    "table_view": TableView,
    "shared_table_view": SharedTableView,
    "settlement": Settlement,
    "reveal": Reveal,
}
NAMES = (*_SENT, "event", "rules")

_NUMBER = r"\d+(\.\d+)?"
_PLAIN: dict[object, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
    Decimal: {"type": "string", "pattern": f"^-?{_NUMBER}$"},
    Card: {"type": "string", "pattern": "^[A2-9TJQK][SHDC]$"},
    Fraction: {"type": ["string", "number"], "pattern": f"^{_NUMBER}( *(:|/|to) *{_NUMBER})?$"},
}
_RANGES = {"type": "string", "pattern": r"^(any|none|[\d, -]*)$"}


def json_schema(name: str) -> dict[str, Any]:
    """Return a JSON Schema, of draft 2020-12, for a ``to_dict()`` or for a rules file.

    >>> json_schema("settlement")["required"]
    ['wagers', 'staked', 'returned', 'net']

    :param name: ``"round_view"``, ``"table_view"``, ``"shared_table_view"``, ``"settlement"``,
        ``"reveal"``, ``"event"`` or ``"rules"``.
    """
    if name not in NAMES:
        hint = checks.did_you_mean(str(name), NAMES)
        raise InputError(
            f"there is no schema {show(name)}{hint}: the schemas are {', '.join(NAMES)}"
        )
    named: dict[str, Schema] = {}
    if name == "rules":
        schema = _rules(named)
    elif name == "event":
        schema = {"title": "Event", "oneOf": [_of(kind, named) for kind in TYPE_NAMES]}
    else:
        schema = _record(_SENT[name], named)
    # The parts are shared, and the caller may change them.
    return copy.deepcopy(
        {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "$defs": named}
    )


def _of(kind: Any, named: dict[str, Schema]) -> Schema:
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return {"anyOf": [_of(member, named) for member in arguments]}
    if origin is Literal:
        return {"type": "string", "enum": list(arguments)}
    if origin is tuple:
        return {"type": "array", "items": _of(arguments[0], named)}
    if kind in _PLAIN:
        return _PLAIN[kind]
    if issubclass(kind, Enum):
        named[kind.__name__] = {"type": "string", "enum": [member.value for member in kind]}
    else:
        named[kind.__name__] = _record(kind, named)
    return {"$ref": f"#/$defs/{kind.__name__}"}


def _record(kind: Any, named: dict[str, Schema]) -> Schema:
    """Later releases may add keys, so a record that is sent allows others."""
    properties = {field.name: _of(field.type, named) for field in attrs.fields(kind)}
    if kind in TYPE_NAMES:
        properties = {"type": {"const": TYPE_NAMES[kind]}, **properties}
    if issubclass(kind, Hand):
        properties["label"] = _PLAIN[str]
    optional = [
        f.name for f in attrs.fields(kind) if kind is Reveal and f.default is not attrs.NOTHING
    ]
    return {
        "title": kind.__name__,
        "description": re.sub(r":\w+:|`", "", (kind.__doc__ or "").partition("\n")[0]),
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key not in optional],
    }


def _closed(properties: Mapping[str, Schema], *required: str) -> Schema:
    """A file that people write allows no other keys, so that an editor marks a misspelt one."""
    return {
        "type": "object",
        "properties": dict(properties),
        "required": list(required),
        "additionalProperties": False,
    }


def _rules(named: dict[str, Schema]) -> Schema:
    odds, ranks = _PLAIN[Fraction], _of(tuple[Rank, ...], named)
    line = {field.name: _written(field, named) for field in attrs.fields(PayLine)}
    line["ranks"] = {"anyOf": [ranks, _PLAIN[str], {"const": False}]}
    named["PayLine"] = _closed(line, "name", "pays")
    lines = {
        "type": "array",
        "items": {"$ref": "#/$defs/PayLine"},
        "maxItems": pay_tables.MOST_LINES,
    }
    built_in = {
        name: _closed({"pays": _closed({line["name"]: odds for line in bet["lines"]})})
        for name, bet in house_bets.SIDE_BETS.items()
    }
    own = _closed({"of": _of(attrs.fields(SideBet).of.type, named), "lines": lines}, "of", "lines")
    by_name = {"type": "object", "properties": built_in, "additionalProperties": own}
    special: dict[str, Schema] = {
        "bonuses": lines,
        "side_bets": {"anyOf": [{"type": "array", "items": {"enum": list(built_in)}}, by_name]},
        "money_unit": {**_PLAIN[Decimal], "type": ["string", "number"]},
    }
    options = {
        field.name: {
            **(special.get(field.name) or _written(field, named)),
            "default": DEFAULTS[field.name],
        }
        for field in attrs.fields(Options)
    }
    for key, option in options.items():
        if option.get("type") in ("integer", "number"):
            option.update(_bounds(key, option["type"]))
    start = {"$schema": _PLAIN[str], "extends": {"enum": list(PRESET_OPTIONS)}}
    return {"title": "Rules", **_closed(start | options)}


def _written(field: Any, named: dict[str, Schema]) -> Schema:
    schema = _of(field.type, named)
    return {"anyOf": [schema, _RANGES]} if field.name.endswith("totals") else schema


def _bounds(key: str, kind: str) -> Schema:
    """Find a number's range by asking its reader, which is the one place that knows it."""
    accepted = []
    for number in range(100):
        try:
            accepted.append(READERS[key](number if kind == "integer" else number / 100, key))
        except InputError:
            continue
    if kind == "integer":
        return {"enum": accepted}
    return {"minimum": accepted[0], "maximum": accepted[-1]}
