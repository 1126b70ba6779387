"""What every save has around it: a format, a version and a checksum."""

import json
from collections.abc import Callable
from typing import Any, TypeVar

from .._base import documents
from .._base.errors import BlackjackError, InputError, SaveError
from .._base.hashing import sha256
from .._base.text import show
from .fields import Fields

VERSION = 1
LARGEST_ROUND = 2 * 2**20

T = TypeVar("T")


def seal(format_name: str, body: dict[str, Any]) -> str:
    document = {"format": format_name, "version": VERSION, **body}
    checksum = _checksum(json.loads(json.dumps(document), parse_float=_whole_if_possible))
    return json.dumps({**document, "checksum": checksum}, separators=(",", ":"))


def unseal(
    format_name: str, data: str | bytes, read: Callable[[Fields], T], largest: int = LARGEST_ROUND
) -> T:
    """Check the envelope and read what is in it. Whatever goes wrong is a SaveError."""
    try:
        text = documents.decode(data, largest)
        most_tokens = documents.MOST_TOKENS * largest // LARGEST_ROUND
        document = documents.parse_json(text, most_tokens, parse_float=_whole_if_possible)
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
