"""The library's values as JSON can hold them."""

from decimal import Decimal
from enum import Enum
from typing import Any

import attrs

from .cards import Card
from .hands import Hand
from .money import to_text


def to_plain(record: attrs.AttrsInstance) -> dict[str, Any]:
    """Convert a view, an event or a settlement: types whose fields are all public."""
    return {field.name: _plain(getattr(record, field.name)) for field in attrs.fields(type(record))}


def _plain(value: Any) -> Any:
    if isinstance(value, Decimal):
        return to_text(value)  # A JSON number would be read back as a float.
    if isinstance(value, Card | Enum):
        return str(value)
    if isinstance(value, tuple):
        return [_plain(member) for member in value]
    if isinstance(value, Hand):
        return to_plain(value) | {"label": value.label}
    return to_plain(value) if attrs.has(type(value)) else value
