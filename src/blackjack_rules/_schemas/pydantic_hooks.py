"""What Pydantic, and so FastAPI, asks of a type. Importing this gives ours the answers.

Pydantic itself is imported only once it calls, so the library does not depend on it.
"""

from collections.abc import Callable
from decimal import Decimal
from importlib import import_module
from types import UnionType
from typing import Any, Union, get_args, get_origin

import attrs

from .. import wire
from .._round.events import Event
from .._round.json_fields import Fields
from .._values.cards import Card
from .._values.dicts import Sendable
from .sent import annotate


def _core_schema(kind: Any, source: object, handler: Any) -> Any:
    """Say that a record is taken as itself or as its dict, and is sent as its dict."""
    schemas = import_module("pydantic_core.core_schema")
    as_dict = handler.generate_schema(kind.to_dict.__annotations__["return"])

    def read(value: Any, check: Callable[[object], object]) -> object:
        if isinstance(value, kind):
            return value
        if not issubclass(kind, Event):
            return _rebuilt(kind, check(value))
        if not isinstance(event := Event.from_dict(value), kind):
            raise ValueError(f"the event must be a {kind.__name__}, not a {type(event).__name__}")
        return event

    def write(value: Any, send: Callable[[object], object]) -> object:
        # It is `send` that leaves out what the host excludes. A union offers us its other members.
        return send(value.to_dict() if isinstance(value, kind) else value)

    writer = schemas.wrap_serializer_function_ser_schema(write, schema=as_dict)
    return schemas.no_info_wrap_validator_function(read, as_dict, serialization=writer)


def _rebuilt(kind: Any, value: Any) -> object:
    """Undo ``to_dict()``, for a value whose keys and types Pydantic has checked."""
    if value is None:
        return None
    if get_origin(kind) in (Union, UnionType):  # Each is of one type or None.
        return _rebuilt(get_args(kind)[0], value)
    if get_origin(kind) is tuple:
        return tuple(_rebuilt(get_args(kind)[0], member) for member in value)
    if kind is Card:
        return Card.parse(value)
    if kind is Decimal:
        return Fields({"an amount": value}, "a view").amount("an amount")
    if not attrs.has(kind):
        return kind(value)
    record = object.__new__(kind)  # A hand's own constructor takes only its cards.
    for field in attrs.fields(kind):
        stored = _rebuilt(field.type, value[field.name]) if field.name in value else field.default
        object.__setattr__(record, field.name, stored)
    return record


def _json_schema(sent: type, core_schema: object, handler: Any) -> Any:
    """Add to the OpenAPI page what a dict's type cannot say: meanings, and the codes in use."""
    schema = handler(core_schema)
    annotate(handler.resolve_ref_schema(schema), sent.__name__.removesuffix("Dict"))
    return schema


Sendable.__get_pydantic_core_schema__ = classmethod(_core_schema)  # type: ignore[attr-defined]
for _name in wire.__all__:
    getattr(wire, _name).__get_pydantic_json_schema__ = classmethod(_json_schema)
