"""What is around every save and receipt: its format's name and version, and a checksum."""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar

from .._base import documents
from .._base.errors import BlackjackError, InputError, SaveError
from .._base.text import show
from .json_fields import Fields

# The version that is written. Every earlier one is read too.
VERSIONS = {
    "blackjack-rules/round": 1,
    "blackjack-rules/live-round": 2,
    "blackjack-rules/table": 2,
    "blackjack-rules/shared-table": 2,
    "blackjack-rules/receipt": 1,
}
LARGEST_ROUND = 2 * 2**20

T = TypeVar("T")


def seal(format_name: str, body: dict[str, Any]) -> str:
    document = {"format": format_name, "version": VERSIONS[format_name], **body}
    checksum = _checksum(json.loads(json.dumps(document), parse_float=_whole_if_possible))
    return json.dumps({**document, "checksum": checksum}, separators=(",", ":"))


def unseal(
    format_name: str, data: str | bytes, read: Callable[[Fields], T], largest: int = LARGEST_ROUND
) -> T:
    """Check a save's envelope and read what is in it. Whatever goes wrong is a SaveError."""
    document = parse(format_name, data, largest, "save")
    if not is_intact(document):
        raise SaveError("the save is damaged: its checksum does not match its contents")
    try:
        return read(Fields(document, "a save"))
    except BlackjackError as error:
        raise SaveError(f"the save is inconsistent: {error}") from None


def parse(format_name: str, data: str | bytes, largest: int, what: str) -> dict[str, Any]:
    """Return the JSON object, if it is of this format and of a version that can be read."""
    try:
        text = documents.decode(data, largest)
        document = documents.parse_json(text, parse_float=_whole_if_possible)
    except InputError as error:
        raise SaveError(f"the {what} {error}") from None
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        raise SaveError(f"the {what}'s format must be {format_name!r}, not {show(found)}")
    version, newest = document.get("version"), VERSIONS[format_name]
    if type(version) is not int or version < 1:
        raise SaveError(f"the {what} is damaged: its version is {show(version)}")
    if version > newest:
        raise SaveError(
            f"the {what} has format version {show(version)}, which is newer than this release "
            f"reads ({newest}): upgrade blackjack-rules"
        )
    return dict(document)


def is_intact(document: dict[str, Any]) -> bool:
    contents = {key: value for key, value in document.items() if key != "checksum"}
    return document.get("checksum") == _checksum(contents)


def _checksum(document: dict[str, Any]) -> str:
    """Hash a canonical spelling, because databases reorder keys and add spaces."""
    canonical = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return sha256(canonical.encode()).hexdigest()


def _whole_if_possible(text: str) -> float:
    """Read 1.0 as 1, because some databases write either for the other."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**64 else number
