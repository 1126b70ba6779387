"""Surrenders, which some charts print apart from their other plays, in a table or in rows."""

import re
from collections.abc import Sequence

from .._columns import Header, read_column
from .._rows import NO_CHOICE
from .._words import tidy
from .cells import YES, letters_of
from .labels import UNTITLED, read_label

_TITLE = re.compile(
    r"\W*+(?:(?:table )?\d+\W++)?(?:late |early )?surrenders?"
    # "Surrender is not offered" is a note.
    r"(?: (?:total|hand|strategy|table|chart|deviation|ind|play|vs|against)|\W*+$| ?[(/\\])"
)
_LABEL = re.compile(r"(?:surrender|surr|sur)[ _:-]*+(.+)")
_BLANKS = ("", "-", ".", "\u2013", "\u2014")


def is_title(text: str) -> bool:
    return bool(_TITLE.match(tidy(text)))


def hand_in_label(label: str) -> str | None:
    """Return the hand of a label such as "surrender 16"."""
    match = _LABEL.fullmatch(tidy(label))
    return match[1] if match and read_label(match[1], UNTITLED) else None


def short_header(cells: Sequence[str]) -> Header | None:
    """Read a header such as hand,9,10,A, which leaves out the upcards with no surrender."""
    columns = tuple(map(read_column, cells))
    start = next((place for place, column in enumerate(columns) if column), None)
    if start is None or any(
        cells[place] for place in range(start, len(cells)) if not columns[place]
    ):
        return None
    # A lone 10 is more likely the label of a row with no marks.
    return Header(max(start, 1), columns[start:]) if len(set(columns) - {None}) > 1 else None


def cut_at_first_mark(cells: Sequence[str]) -> tuple[str, list[str]]:
    """Cut a line into its label and its marks, where no header shows where the label ends."""
    start = next((place for place, cell in enumerate(cells) if place and cell and is_mark(cell)), 0)
    return " ".join(cells[:start]).strip(), list(filter(None, cells[start:]))


def is_mark(cell: str) -> bool:
    """Tell whether a cell only says whether to surrender."""
    return says_surrender(cell) or cell in _BLANKS or letters_of(cell) == NO_CHOICE


def says_surrender(cell: str) -> bool:
    return letters_of(cell) in (YES, "R", "RH", "RS", "RP")


def with_surrender(cell: str) -> str:
    """Put a surrender before the plays of a cell."""
    return "R" + cell.upper().replace("R", "").replace(NO_CHOICE, "").lower()


def without_surrender(cell: str) -> str:
    return cell.upper().replace("R", "").capitalize()
