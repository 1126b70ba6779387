"""Reading index plays from CSV, as a spreadsheet saves it."""

import csv
import re
from collections.abc import Callable
from typing import TypeVar

from .._base import documents
from .._base.errors import ChartError, InputError, warn
from .._base.text import show

T = TypeVar("T")

COLUMNS = ("row", "upcard", "action", "index", "when", "instead_of", "total", "gain")
LARGEST_FILE = 256 * 1024
_MOST_PLAYS = 5000
_OTHER_NAMES = {"hand": "row", "dealer": "upcard", "play": "action", "count": "index"}
_NOTES = ("", "#", "note", "notes", "comment", "comments")
_BELOW = {"": False, "false": False, "no": False, "0": False, "true": True, "yes": True, "1": True}
_WHEN = {"": False, "from": False, "above": False, ">=": False, "below": True, "<": True}


def read(data: object, make: Callable[..., T], source: str | None = None) -> list[T]:
    plays, problems = [], []
    try:
        lines = documents.decode(data, LARGEST_FILE).split("\n")
        start, delimiter, header = _find_header(lines)
        filled = [
            (n, line) for n, line in enumerate(lines, 1) if n > start and line.strip(",;\t| ")
        ]
        if len(filled) > _MOST_PLAYS:
            raise InputError(f"has more plays than the limit of {_MOST_PLAYS:,}")
        rows = [(number, _split(line, delimiter)) for number, line in filled]
    except (InputError, csv.Error) as error:
        raise ChartError([("", str(error) if source else f"the CSV {error}")], source) from None
    if unknown := [name for name in header if name not in (*COLUMNS, "below", *_NOTES)]:
        warn(
            f"index plays have no column {show(unknown[0])}, so it is ignored: {','.join(COLUMNS)}"
        )
    for number, cells in rows:
        is_note = sum(map(bool, cells)) < 2 or next(filter(None, cells)).startswith("#")
        if is_note or _names(cells) == header:
            continue
        try:
            if any(cells[len(header) :]):
                raise InputError("has more cells than the header")
            plays.append(_read_play(dict(zip(header, cells, strict=False)), make))
        except InputError as error:
            problems.append((f"line {number}", str(error)))
    if problems:
        raise ChartError(problems, source)
    return plays


def _split(line: str, delimiter: str) -> list[str]:
    return [
        cell.strip()
        for cell in next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    ]


def _names(cells: list[str]) -> list[str]:
    names = ("_".join(cell.lower().split()) for cell in cells)
    return [_OTHER_NAMES.get(name, name) for name in names]


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines[:100], 1):
        for delimiter in filter(line.__contains__, ",;\t|"):
            if set(COLUMNS[:4]) <= set(names := _names(_split(line, delimiter))):
                return number, delimiter, names
    raise InputError(f"has no header: expected a line like {','.join(COLUMNS[:4])}")


def _is_below(when: str, below: str) -> bool:
    """Read which side of its index a play is for. Either of two columns can say."""
    if below.lower() not in _BELOW:
        raise InputError(f"below must be true or false, not {show(below)}")
    if when.lower() not in _WHEN:
        raise InputError(f"when must be 'from' or 'below', not {show(when)}")
    if when and _BELOW[below.lower()] and not _WHEN[when.lower()]:
        raise InputError(f"when is {show(when)}, but below is true")
    return _BELOW[below.lower()] or _WHEN[when.lower()]


def _read_play(cells: dict[str, str], make: Callable[..., T]) -> T:
    row, upcard, action, index, when, instead_of, total, gain = (
        cells.get(key, "") for key in COLUMNS
    )
    below = _is_below(when, cells.get("below", ""))
    return make(
        row,
        upcard,
        action,
        _whole(index, "index"),
        below=below,
        instead_of=instead_of or None,
        total=_whole(total, "total") if total else None,
        gain=_number(gain or "0", "gain"),
    )


def _number(text: str, what: str) -> float:
    plain = text.lstrip("'").replace("\u2212", "-").replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d\d?)?", plain):
        raise InputError(f"{what} must be a number, not {show(text)}")
    return float(plain)


def _whole(text: str, what: str) -> int:
    if not (number := _number(text, what)).is_integer():
        raise InputError(f"{what} must be a whole number, not {show(text)}")
    return int(number)
