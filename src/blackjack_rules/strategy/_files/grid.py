"""Telling a chart's rows from the titles, headers, notes and legends around them."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..._base.errors import InputError, warn
from ..._base.text import show
from .._columns import (
    MOST_COLUMNS,
    Column,
    Header,
    columns_among,
    is_header,
    read_column,
    read_header,
    usual_header,
)
from .._words import read_card
from .cells import is_play
from .labels import UNTITLED, is_row_name, read_label, read_title
from .lines import Sheet, has_plays, is_comment, is_filled
from .lists import Entry
from .surrenders import is_mark, is_surrender_title, short_header

_LEGEND = re.compile(
    r"\W*+(?:(?:key|legend)\W++)?([a-z/]{1,3})\W++(?:hit|stand|double|split|surrender|power)",
    re.IGNORECASE,
)


_NUMERIC_ROW = re.compile("keep|worth", re.IGNORECASE)


class TypedRow(NamedTuple):
    label: str
    title: str
    cells: Sequence[tuple[Column | str, object]]  # Text stands for a column that is unknown.
    marks_surrenders: bool = False  # It is under such a title, and holds no other play.


class _Table(NamedTuple):
    """What the titles so far say about the rows that follow."""

    title: str
    is_for_surrenders: bool = False
    header: Header | None = None  # A table of surrenders may have fewer columns than the chart.

    def after(self, heading: str) -> "_Table":
        if title := read_title(heading):
            return _Table(title)
        return self._replace(is_for_surrenders=True) if is_surrender_title(heading) else self


def gather_rows(entries: list[Entry]) -> list[TypedRow]:
    """Make rows of a chart that has a line for each cell."""
    rows: dict[str, list[tuple[Column | str, object]]] = {}
    for entry in entries:
        try:
            cells = entry.by_column()
        except InputError as error:
            raise InputError(f"{error} on line {entry.line}") from None
        upcard = cells.get("upcard", "")
        cell = read_column(upcard) or show(upcard), cells.get("action")
        rows.setdefault(cells["row"], []).append(cell)
    return [TypedRow(label, UNTITLED, list(dict.fromkeys(row))) for label, row in rows.items()]


def find_rows(sheet: Sheet) -> Iterator[TypedRow]:
    """Yield the lines that are meant as rows, each with the title that it comes under."""
    table = _Table(UNTITLED)
    for cells in [*sheet.above, sheet.header or []]:
        table = table.after(_heading_of(cells, sheet.is_aligned))
    if unread := next(filter(has_plays, sheet.above), None):
        warn(f"the chart's rows above its header are not read: {show(' '.join(unread))}")
    header = read_header(sheet.header) if sheet.header else None
    for cells in sheet.below:
        table = table.after(_heading_of(cells, sheet.is_aligned))
        if (len(cells) == 1 and not is_row_name(cells[0])) or is_comment(cells):
            continue
        if table.is_for_surrenders and not is_header(cells) and (short := short_header(cells)):
            table = table._replace(header=short)
            continue
        if marks := _surrender_marks(cells, table, header, sheet.is_aligned):
            yield marks
            continue
        if header and not sheet.is_aligned:
            label, rest = _part_at_column(cells, header.start)
        else:
            label, rest = _part_at_first_play(
                cells, len(columns_among(header.columns if header else ()))
            )
        columns = (header or usual_header(len(rest))).columns
        typed = zip(columns, rest, strict=False)
        row = TypedRow(
            label, table.title, [(column, cell) for column, cell in typed if column and cell]
        )
        if is_header(cells) and not is_row_name(label):
            header, table = _next_header(cells, header), table._replace(header=None)
        elif _is_row(row, cells, sheet.is_aligned):
            extra = [("past the header", "")] * any(rest[len(columns) :])
            yield row._replace(cells=[*row.cells, *extra])


def _surrender_marks(
    cells: list[str], table: _Table, header: Header | None, is_aligned: bool
) -> TypedRow | None:
    """Return the row of a table of surrenders, if this line is one."""
    if not table.is_for_surrenders:
        return None
    header = table.header or header
    has_places = header is not None and not is_aligned
    if header and has_places:
        label, rest = _part_at_column(cells, header.start)
    else:
        start = next((n for n, cell in enumerate(cells) if n and cell and is_mark(cell)), 0)
        label, rest = " ".join(cells[:start]).strip(), list(filter(None, cells[start:]))
    columns = (header or usual_header(len(rest))).columns
    marks = [(column, cell) for column, cell in zip(columns, rest, strict=False) if column and cell]
    if not marks or not read_label(label, UNTITLED) or not all(is_mark(cell) for _, cell in marks):
        return None
    if any(rest[len(columns) :]) or (not has_places and len(rest) < sum(map(bool, columns))):
        raise InputError(f"needs one mark, such as R or N, for each upcard of row {show(label)}")
    return TypedRow(label, table.title, marks, marks_surrenders=True)


def _heading_of(cells: list[str], is_aligned: bool) -> str:
    """A title has a line of its own, a header's corner, or a cell beside its first row."""
    if not is_aligned:
        return next(filter(None, cells), "")
    if is_header(cells):
        cells = list(takewhile(lambda word: not read_column(word), cells))
    return " ".join(cells)


def _next_header(cells: list[str], header: Header | None) -> Header:
    """A header that is repeated need not repeat the column of remarks."""
    if header:
        named = zip(header.columns, map(read_column, cells[header.start :]), strict=False)
        if {old for old, new in named if old == new}.issuperset(columns_among(header.columns)):
            return header
    return read_header(cells)


def _part_at_column(cells: list[str], start: int) -> tuple[str, list[str]]:
    """All that is left of the columns is the label, so "hard" and "12" may have a cell each."""
    label, rest = " ".join(cells[:start]).strip(), cells[start:]
    # No play is a card, so this is a label like A,7 that has no quotes.
    if rest and rest[0] and read_card(rest[0].rstrip("+")) and not _NUMERIC_ROW.search(label):
        return f"{label},{rest[0]}", rest[1:]
    return label, rest


def _part_at_first_play(cells: list[str], width: int) -> tuple[str, list[str]]:
    filled = [place for place, cell in enumerate(cells) if cell]
    end = filled[-1] + 1 if filled else 0
    start = next((place for place in filled[1:] if is_play(cells[place])), end)
    if start == end and is_filled(cells):  # Some rows have numbers for plays.
        start = max(1, end - width)
    return " ".join(cells[:start]).strip(), cells[start:end]


def _is_row(row: TypedRow, cells: list[str], is_aligned: bool) -> bool:
    """A row with a mistake in it is still a row, so that the mistake is reported."""
    cells_in_columns = [
        str(cell) for column, cell in row.cells if isinstance(column, Column) and not column.court
    ]
    has_a_play = any(map(is_play, cells_in_columns))
    if not has_a_play and len(cells_in_columns) < MOST_COLUMNS:
        return is_row_name(row.label)
    if read_label(row.label, row.title):
        return True
    if (legend := _LEGEND.match(" ".join(cells))) and is_play(legend[1]):
        return False
    # Any sentence may have "hit" among its words, but seldom in a cell of its own.
    return is_filled(cells) or (not is_aligned and has_a_play)
