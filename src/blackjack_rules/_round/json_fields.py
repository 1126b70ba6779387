"""Reading JSON objects, with each field checked as it is read."""

from decimal import Decimal
from enum import StrEnum
from types import NoneType
from typing import Any, TypeVar, get_args

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._values import money
from .._values.cards import Card

T = TypeVar("T")


class Fields:
    """One JSON object."""

    def __init__(self, fields: object, name: str) -> None:
        self.fields = checks.mapping(fields, name)

    def __getitem__(self, key: str) -> Any:
        if key not in self.fields:
            raise InputError(f"{key} is missing")
        return self.fields[key]

    def get(self, key: str, kind: type[T]) -> T:
        return checks.instance(self[key], kind, key)

    def only(self, *keys: str) -> dict[str, Any]:
        """Return those of some optional fields that are there."""
        return {key: self.fields[key] for key in keys if key in self.fields}

    def count(self, key: str, high: int = 10**60) -> int:
        return checks.whole_number(self[key], key, 0, high)

    def amount(self, key: str) -> Decimal:
        # Winnings can have more digits than any amount that a caller may give.
        return money.to_decimal(self.get(key, str), key, digits=60, places=90)

    def record(self, key: str) -> "Fields":
        return Fields(self[key], key)

    def records(self, key: str) -> list["Fields"]:
        return [Fields(fields, f"each of {key}") for fields in self.get(key, list)]

    def build(self, kind: type[T]) -> T:
        """Read each field of an event or a wager by its declared type, or take its default."""
        values = {
            field.name: self._typed(field.name, get_args(field.type) or (field.type,))
            for field in attrs.fields(kind)  # type: ignore[arg-type]
            if field.name in self.fields or field.default is attrs.NOTHING
        }
        return kind(**values)

    def _typed(self, key: str, kinds: tuple[Any, ...]) -> object:
        kind, value = kinds[0], self[key]
        if value is None and NoneType in kinds:
            return None
        if issubclass(kind, StrEnum):
            known = [member for member in kind if member == value]
            require(known, f"{show(value)} is not a known {kind.__name__}")
            return known[0]
        if kind is Card:
            return Card.parse(value)
        if kind is Decimal:
            return self.amount(key)
        return self.count(key) if kind is int else self.get(key, kind)


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)
