"""What every save has around it: a format, a version and a checksum."""

import json
from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from hashlib import sha256
from typing import Any, TypeVar

from .._base import checks, documents
from .._base.errors import BlackjackError, InputError, SaveError
from .._base.text import show
from .._things import money

VERSION = 1
LARGEST_SAVE = 2 * 1024 * 1024

T = TypeVar("T")
Member = TypeVar("Member", bound=StrEnum)


class Fields:
    """One JSON object of a save, whose fields are checked as they are read."""

    def __init__(self, fields: object, name: str) -> None:
        self.fields: dict[str, object] = checks.instance(fields, dict, name)

    def __getitem__(self, key: str) -> Any:
        if key not in self.fields:
            raise InputError(f"{key} is missing")
        return self.fields[key]

    def get(self, key: str, kind: type[T]) -> T:
        return checks.instance(self[key], kind, key)

    def count(self, key: str, high: int = 10**60) -> int:
        return checks.whole_number(self[key], key, 0, high)

    def amount(self, key: str) -> Decimal:
        # Winnings can have more digits than any amount that a caller may give.
        return money.to_decimal(self.get(key, str), key, digits=60, places=90)

    def record(self, key: str) -> "Fields":
        return Fields(self[key], key)

    def records(self, key: str) -> list["Fields"]:
        return [Fields(fields, f"each of {key}") for fields in self.get(key, list)]


def to_member(kind: type[Member], value: object) -> Member:
    for member in kind:
        if member == value:
            return member
    raise InputError(f"{show(value)} is not a known {kind.__name__}")


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise InputError(otherwise)


def seal(format_name: str, body: dict[str, Any]) -> str:
    document = {"format": format_name, "version": VERSION, **body}
    checksum = _checksum(json.loads(json.dumps(document), parse_float=_whole_if_possible))
    return json.dumps({**document, "checksum": checksum}, separators=(",", ":"))


def unseal(format_name: str, data: str | bytes, read: Callable[[Fields], T]) -> T:
    """Check the envelope and read what is in it. Whatever goes wrong is a SaveError."""
    try:
        document = documents.parse_json(
            documents.decode(data, LARGEST_SAVE), parse_float=_whole_if_possible
        )
    except InputError as error:
        raise SaveError(f"the save {error}") from None
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        raise SaveError(f"the save's format must be {format_name!r}, not {show(found)}")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(f"the save is damaged: its version is {show(version)}")
    if version > VERSION:
        raise SaveError(
            f"the save has format version {show(version)}, which is newer than this release "
            f"reads ({VERSION}): upgrade blackjack-rules"
        )
    if document.pop("checksum", None) != _checksum(document):
        raise SaveError("the save is damaged: its checksum does not match its contents")
    try:
        return read(Fields(document, "a save"))
    except BlackjackError as error:
        raise SaveError(f"the save is inconsistent: {error}") from None


def _checksum(document: dict[str, Any]) -> str:
    """Hash a canonical spelling, because databases reorder keys and add spaces."""
    canonical = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return sha256(canonical.encode()).hexdigest()


def _whole_if_possible(text: str) -> float:
    """Read 1.0 as 1, because some databases write either for the other."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**64 else number
