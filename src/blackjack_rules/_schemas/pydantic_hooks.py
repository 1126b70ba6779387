"""What Pydantic, and so FastAPI, asks of a type. Importing this gives ours the answers.

Pydantic itself is imported only once it calls, so the library does not depend on it.
"""

import sys
from collections.abc import Callable, Mapping
from decimal import Decimal
from importlib import import_module
from types import SimpleNamespace, UnionType
from typing import Any, Union, get_args, get_origin

import attrs

from .. import wire
from .._base import checks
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
        if not isinstance(event := Event.from_dict(_in_snake_case(value)), kind):
            raise ValueError(f"the event must be a {kind.__name__}, not a {type(event).__name__}")
        return event

    def write(value: Any, send: Callable[[object], object]) -> object:
        # It is `send` that leaves out what the host excludes. A union offers us its other members.
        return send(value.to_dict() if isinstance(value, kind) else value)

    writer = schemas.wrap_serializer_function_ser_schema(write, schema=as_dict)
    return schemas.no_info_wrap_validator_function(read, as_dict, serialization=writer)


def _in_snake_case(event: object) -> Mapping[str, object]:
    """Read ``handId`` as ``hand_id``, since an event would skip it as a key of a later release."""
    to_snake = import_module("pydantic.alias_generators").to_snake
    return {to_snake(str(key)): value for key, value in checks.mapping(event, "an event").items()}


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


class _FieldsForFastAPI:
    """Makes a class pass for a dataclass, which FastAPI reads from a request's body.

    It takes any other class for a query parameter. An instance has no such fields, so nothing can
    send it field by field, with floats for its amounts. FastAPI before 0.126 does that to every
    dataclass that a route returns, so it is not told.
    """

    def __get__(self, instance: object, kind: type) -> dict[str, object]:
        version = getattr(sys.modules.get("fastapi"), "__version__", "0.0")
        if instance is None and [int(part) for part in version.split(".")[:2]] >= [0, 126]:
            return {}
        raise AttributeError("__dataclass_fields__")


_sendable: Any = Sendable
_sendable.__get_pydantic_core_schema__ = classmethod(_core_schema)
_sendable.__dataclass_fields__ = _FieldsForFastAPI()
_sendable.__dataclass_params__ = SimpleNamespace(repr=False)  # pprint asks this of a dataclass.
for _name in wire.__all__:
    _dict = getattr(wire, _name)
    _dict.__get_pydantic_json_schema__ = classmethod(_json_schema)
    _dict.__pydantic_config__ = {}  # Or it would take on the aliases of any model that holds it.
