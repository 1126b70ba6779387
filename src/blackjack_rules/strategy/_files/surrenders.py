"""A table of surrenders, which some charts print apart from their other plays."""

import re
from collections.abc import Sequence

from .._columns import Header, read_column
from .._rows import NO_CHOICE
from .._words import tidy
from .cells import YES, letters_of

_TITLE = re.compile(
    r"\W*+(?:(?:table )?\d+\W++)?(?:late |early )?surrenders?"
    # "Surrender is not offered" is a note.
    r"(?: (?:total|hand|strategy|table|chart|vs|against)|\W*+$| ?[(/\\])"
)
_BLANKS = ("", "-", ".", "\u2013", "\u2014")


def is_surrender_title(text: str) -> bool:
    return bool(_TITLE.match(tidy(text)))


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


def is_mark(cell: str) -> bool:
    """Tell whether a cell only says whether to surrender."""
    return says_surrender(cell) or cell in _BLANKS or letters_of(cell) == NO_CHOICE


def says_surrender(cell: str) -> bool:
    return letters_of(cell) in (YES, "R", "RH", "RS", "RP")


def with_surrender(cell: str) -> str:
    """Put a surrender before the plays of a cell."""
    return "R" + cell.upper().replace("R", "").replace(NO_CHOICE, "").lower()
