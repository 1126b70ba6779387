"""JSON Schemas of what hosts send and store, worked out from the classes themselves."""

import copy
from decimal import Decimal
from enum import Enum
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._round.events import TYPE_NAMES, Event
from .._round.views import RoundView
from .._round.wagers import Settlement
from .._table.views import SharedTableView, TableView
from .._values.actions import Action
from .._values.cards import Card
from .._values.fairness import Reveal
from .._values.hands import Hand
from . import pay_tables
from .docstrings import field_meanings, summary
from .receipt import receipt_schema
from .rules import rules_schema
from .values import Schema

_SENT: dict[str, type] = {
    "round_view": RoundView,
    "table_view": TableView,
    "shared_table_view": SharedTableView,
    "settlement": Settlement,
    "reveal": Reveal,
}
NAMES = (*_SENT, "event", "rules", "receipt")

_PLAIN: dict[object, Schema] = {
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    str: {"type": "string"},
    NoneType: {"type": "null"},
    Decimal: {"type": "string", "pattern": r"^-?\d+(\.\d+)?$"},
    Card: {"type": "string", "pattern": "^[A2-9TJQK][SHDC]$"},
}


def json_schema(name: str) -> dict[str, Any]:
    """Return a JSON Schema, of draft 2020-12, for a ``to_dict()``, a rules file or a receipt.

    >>> json_schema("settlement")["required"]
    ['wagers', 'staked', 'returned', 'net']

    :param name: ``"round_view"``, ``"table_view"``, ``"shared_table_view"``, ``"settlement"``,
        ``"reveal"``, ``"event"``, ``"rules"`` or ``"receipt"``.
    """
    if name not in NAMES:
        hint = checks.did_you_mean(str(name), NAMES)
        raise InputError(
            f"there is no schema {show(name)}{hint}: the schemas are {', '.join(NAMES)}"
        )
    named: dict[str, Schema] = {}
    if name == "rules":
        schema, named = rules_schema(), pay_tables.definitions()
    elif name == "receipt":
        named = pay_tables.definitions()
        parts = (_of(kind, named) for kind in (Settlement, Action, Decimal, Card))
        schema = receipt_schema(rules_schema(), *parts)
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
    meanings = field_meanings(kind)
    properties = {
        field.name: _of(field.type, named) | {"description": meanings.get(field.name, "")}
        for field in attrs.fields(kind)
    }
    if kind in TYPE_NAMES:
        type_name = {"const": TYPE_NAMES[kind], "description": summary(kind)}
        properties = {"type": type_name, **properties}
    if issubclass(kind, Hand):
        properties["label"] = _PLAIN[str] | {"description": summary(Hand.label)}
    optional = [
        f.name for f in attrs.fields(kind) if kind is Reveal and f.default is not attrs.NOTHING
    ]
    return {
        "title": kind.__name__,
        "description": summary(kind),
        "type": "object",
        "properties": properties,
        "required": [key for key in properties if key not in optional],
    }


def annotate(schema: Schema, name: str) -> None:
    """Add meanings and codes to Pydantic's schema of the dict that is named after a class."""
    named: dict[str, Schema] = {}
    for kind in (*_SENT.values(), *TYPE_NAMES):
        _of(kind, named)
    ours = _any_event(named) if name == "Event" else named[name]
    schema.setdefault("description", ours["description"])
    for key, field in schema["properties"].items():
        known = ours["properties"][key]
        field["description"] = known["description"]
        _add_codes(field, known, named)


def _any_event(named: dict[str, Schema]) -> Schema:
    """Describe every kind of event as one record, as its dict's type does."""
    fields: dict[str, Schema] = {}
    meanings: dict[str, dict[str, list[str]]] = {}  # For each key, the types with each meaning.
    for kind, type_name in TYPE_NAMES.items():
        for key, field in named[kind.__name__]["properties"].items():
            fields[key] = field
            meanings.setdefault(key, {}).setdefault(field["description"], []).append(type_name)
    fields["type"] = {"enum": list(TYPE_NAMES.values())}
    for key, types_of in meanings.items():
        lines = [
            text if len(types) == len(TYPE_NAMES) else f"In {', '.join(types)}: {text}"
            for text, types in types_of.items()
        ]
        fields[key] = fields[key] | {"description": "\n\n".join(lines)}
    return {"description": summary(Event), "properties": fields}


def _add_codes(theirs: Schema, ours: Schema, named: dict[str, Schema]) -> None:
    """Copy a list of codes to the text that it is for, which may be optional or in a list."""
    theirs, ours = (schema.get("anyOf", [schema])[0] for schema in (theirs, ours))
    if "$ref" in ours:
        ours = named[ours["$ref"].rpartition("/")[2]]
    if "items" in ours:
        _add_codes(theirs["items"], ours["items"], named)
    elif "enum" in ours:
        theirs["enum"] = ours["enum"]
