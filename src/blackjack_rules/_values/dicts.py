"""The library's values as JSON can hold them."""

from decimal import Decimal
from typing import Any

import attrs

from .._base.records import Record
from .cards import Card
from .hands import Hand
from .money import to_text


class Sendable(Record):
    """The base of what hosts send to clients. Pydantic, and so FastAPI, sends its ``to_dict()``."""


def to_plain(record: attrs.AttrsInstance) -> Any:
    """Convert a view, an event or a settlement: types whose fields are all public."""
    return {field.name: _plain(getattr(record, field.name)) for field in attrs.fields(type(record))}


def to_stored(record: attrs.AttrsInstance) -> Any:
    """Convert a record for a save, which leaves out a field that is at its default."""
    return {
        field.name: _plain(value)
        for field in attrs.fields(type(record))
        if field.eq and (value := getattr(record, field.name)) != field.default
    }


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return to_text(value)  # A JSON number would be read back as a float.
    if isinstance(value, Card | str):  # A code is a kind of text.
        return str(value)
    if isinstance(value, tuple):
        return [_plain(member) for member in value]
    if isinstance(value, Hand):
        return to_plain(value) | {"label": value.label}
    if isinstance(value, Sendable):
        return value.to_dict()  # type: ignore[attr-defined]
    return to_plain(value) if attrs.has(type(value)) else value
