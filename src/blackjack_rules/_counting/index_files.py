"""Reading index plays, as the library saves them and as people publish them."""

import csv
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from .._base.errors import ChartError, InputError
from .._base.text import show
from ..strategy._for_counting import (
    letters_of,
    read_as_text,
    read_card,
    read_change,
    read_list,
    tidy,
)
from .index_boundaries import usual_side

T = TypeVar("T")

COLUMNS = ("row", "upcard", "action", "index", "when", "instead_of", "total", "gain")
LARGEST_FILE = 256 * 1024
_MOST_PLAYS = 5000
_NEEDED = ("row", "action", "index")  # The upcard may share the row's cell: "16 vs 10".
_OPTIONAL = ("upcard", *COLUMNS[4:], "direction", "below")


class _Direction(NamedTuple):
    """The side of its index on which a line says that its play is made."""

    below: bool
    shift: int = 0  # Counts are whole, so "<= -2" is "below -1".
    boundary: bool | None = None  # None leaves it to the custom of published tables.


_FROM = _Direction(below=False, boundary=False)
_BELOW = _Direction(below=True, boundary=False)
# The library's own words, which are taken to the letter in its own column.
_WHEN = {
    **dict.fromkeys(("from", "above", ">="), _FROM),
    **dict.fromkeys(("below", "<"), _BELOW),
    "only from": _Direction(below=False, boundary=True),
    "only below": _Direction(below=True, boundary=True),
}
_SIGNS = {
    sign: direction
    for direction, signs in {
        _Direction(below=False): (
            ">=, ≥, +, from, above, at or above, or more, or higher, or above"
        ),
        _Direction(below=False, shift=1): ">",
        _Direction(below=True): "<, below",
        _Direction(below=True, shift=1): "<=, ≤, at or below, or less, or lower, or below",
    }.items()
    for sign in signs.split(", ")
}
_SIGNED_INDEX = re.compile(
    r"(?P<sign_before>[<>]=?|[≤≥]) ?(?P<number_after>.+)"
    r"|(?P<number_before>.+?) ?(?P<sign_after>\+|or \w+)"
)
_FLAGS = {"": False, "false": False, "no": False, "0": False, "true": True, "yes": True, "1": True}
_INSURES = re.compile(r"(?:take|buy)(?: insurance)?|insure|insurance|yes|[iy]")
_DECLINES = re.compile(r"(?:decline|no)(?: insurance)?|n")
_WITH_USUAL_FALLBACK = ("DH", "DS", "RH", "RP")


def read(data: object, make: Callable[..., T], source: str | None = None) -> list[T]:
    """Return a table's plays, each built by ``make``, or raise with every line that is wrong."""
    try:
        entries = read_list(read_as_text(data, LARGEST_FILE), _NEEDED, _OPTIONAL)
        if entries is None:
            raise InputError(f"has no header: expected a line like {','.join(COLUMNS[:4])}")
        if len(entries) > _MOST_PLAYS:
            raise InputError(f"has more plays than the limit of {_MOST_PLAYS:,}")
    except (InputError, csv.Error) as error:
        raise ChartError([("", str(error) if source else f"the CSV {error}")], source) from None
    # Where some lines fill in the library's own columns, a blank in them means "from".
    says_when = any(
        cell and name in ("when", "below")
        for entry in entries
        for name, cell in zip(entry.header, entry.cells, strict=False)
    )
    plays, problems = [], []
    for entry in entries:
        try:
            plays.append(_read_play(entry.by_column(), _FROM if says_when else None, make))
        except InputError as error:
            problems.append((f"line {entry.line}", str(error)))
    if problems:
        raise ChartError(problems, source)
    return plays


def _read_play(cells: dict[str, str], default: _Direction | None, make: Callable[..., T]) -> T:
    """Read one line. ``default`` is its direction if it states none."""
    row, upcard, action, _, _, instead_of, total, gain = (cells.get(key, "") for key in COLUMNS)
    index, direction = _read_index(cells)
    direction = direction or default
    gained = _number(gain or "0", "gain")
    if tidy(row) in ("insurance", "insure"):
        _check_insurance(upcard, action, direction)
        return make("insurance", "A", "insure", index, gain=gained)
    change = read_change(
        row,
        upcard,
        _first_choice(action),
        _first_choice(instead_of) or None,
        _whole(total, "total") if total else None,
    )
    # The library's own words decide the side. Failing those, custom does, unless the line differs.
    side = usual_side(change, index)
    other = change.instead_of
    if direction and direction.boundary is not None:
        below, boundary = direction.below, direction.boundary
    elif side and (direction is None or direction.below == side.below):
        below, boundary, other = side.below, True, side.other
    elif direction:
        below, boundary = direction.below, False
    else:
        raise InputError(
            f"{change.action} on {change.row} could be for counts from {index} or below it: "
            "add a column 'when', and write 'from' or 'below'"
        )
    return make(
        row,
        upcard,
        change.action,
        index,
        below=below,
        instead_of=other,
        total=change.total,
        gain=gained,
        boundary=boundary,
    )


def _read_index(cells: dict[str, str]) -> tuple[int, _Direction | None]:
    """Return the count at which the play changes, and the play's side if the line gives it."""
    number, sign = cells.get("index", ""), ""
    if match := _SIGNED_INDEX.fullmatch(tidy(number)):
        number = match["number_after"] or match["number_before"]
        sign = match["sign_before"] or match["sign_after"]
    flag = tidy(cells.get("below", ""))
    if flag not in _FLAGS:
        raise InputError(f"below must be true or false, not {show(cells['below'])}")
    stated = [
        _read_direction(cells.get("when", ""), "when", _SIGNS | _WHEN),
        _BELOW if _FLAGS[flag] else None,
        _read_direction(cells.get("direction", ""), "direction", _SIGNS),
        _read_direction(sign, "the side of an index", _SIGNS),
    ]
    directions = [direction for direction in stated if direction]
    if len({(direction.below, direction.shift) for direction in directions}) > 1:
        raise InputError("its cells disagree on whether the play is from its index or below it")
    index = _whole(number, "index")
    if not directions:
        return index, None
    return index + directions[0].shift, directions[0]


def _read_direction(text: str, what: str, words: dict[str, _Direction]) -> _Direction | None:
    if text and tidy(text) not in words:
        raise InputError(f"{what} must be 'from', 'below' or a sign such as >=, not {show(text)}")
    return words.get(tidy(text))


def _check_insurance(upcard: str, action: str, direction: _Direction | None) -> None:
    """Insurance is taken from its index, which is the same as declining it below."""
    takes = _INSURES.fullmatch(tidy(action)) and not (direction and direction.below)
    declines = _DECLINES.fullmatch(tidy(action)) and (direction is None or direction.below)
    if read_card(upcard or "A") != 1 or not (takes or declines):
        raise InputError("insurance is written as 'insure' against 'A', from its index")


def _first_choice(play: str) -> str:
    """Drop the fallback of a play such as Double/Hit, since the chart's cell has its own."""
    letters = letters_of(play)
    return letters[0] if letters in _WITH_USUAL_FALLBACK else play


def _number(text: str, what: str) -> float:
    """Read a number as spreadsheets write it, with any minus sign or a decimal comma."""
    plain = re.sub("[\u2013\u2212]", "-", text.lstrip("'")).replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d\d?)?", plain):
        raise InputError(f"{what} must be a number, not {show(text)}")
    return float(plain)


def _whole(text: str, what: str) -> int:
    number = _number(text, what)
    if not number.is_integer():
        raise InputError(f"{what} must be a whole number, not {show(text)}")
    return int(number)
