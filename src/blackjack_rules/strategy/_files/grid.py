"""A chart that is laid out as a grid, with a line for each hand and a column for each upcard.

The reader goes down the file once. Each line is a title or a header, which says how to read the
rows under it; or a row; or a note. A note is skipped only if it holds no play.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import product, takewhile
from typing import NamedTuple

from ..._base.errors import InputError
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
from .._words import read_card, tidy
from . import surrenders
from .cells import is_play
from .labels import UNTITLED, is_row_name, read_label, read_title
from .lines import SPACES, Line
from .notes import DELIMITERS, holds_a_play, holds_a_row

_LEGEND = re.compile(
    r"\W*+(?:(?:key|legend)\W++)?([a-z/]{1,3})\W++(?:hit|stand|double|split|surrender|power)",
    re.IGNORECASE,
)
_ROW_OF_NUMBERS = re.compile("keep|worth", re.IGNORECASE)


class TypedCell(NamedTuple):
    column: Column | str  # Text stands for a column that is unknown.
    value: object
    line: int | None = None


class TypedRow(NamedTuple):
    label: str
    title: str
    cells: list[TypedCell]
    line: int | None = None
    marks_surrenders: bool = False  # It only says where to surrender, and adds to another row.


def find_grid(lines: list[Line], headings: Mapping[str, str]) -> "Grid | None":
    """Find what parts a grid's cells, by its first header or else its first row."""
    long = [line for line in lines if len(line.text) >= 2 * MOST_COLUMNS - 1]
    for separators in (DELIMITERS, SPACES):  # Spaces come last, since any note has them.
        without_header = None
        for line, separator in product(long, separators):
            if separator != SPACES and line.text.count(separator) < MOST_COLUMNS - 1:
                continue
            cells = line.cells(separator)
            if is_header(_renamed(cells, headings)):
                return Grid(lines, separator, headings, first_header=line)
            if not without_header and not line.is_comment and _is_full_of_plays(cells):
                without_header = Grid(lines, separator, headings, first_header=None)
        if without_header:
            return without_header
    return None


class Grid:
    """Reads the lines in order, and remembers the title and the header that they come under."""

    def __init__(
        self,
        lines: list[Line],
        separator: str,
        headings: Mapping[str, str],
        first_header: Line | None,
    ) -> None:
        self.first_header = first_header
        self._lines, self._separator, self._headings = lines, separator, headings
        # Where spaces part the cells, a cell's place in its line says little.
        self._is_aligned = separator == SPACES
        self._title = UNTITLED
        self._header: Header | None = None
        self._in_surrenders = False
        self._short_header: Header | None = None  # A table of surrenders may have fewer columns.

    def rows(self) -> Iterator[TypedRow]:
        for line in self._lines:
            cells = line.cells(self._separator)
            self._follow_title(cells)
            if line.is_comment and line != self.first_header:
                continue
            if self._follow_header(line, cells):
                continue
            if marks := self._marks_of_surrender(line, cells):
                yield marks
            elif self.first_header and not self._header:
                if holds_a_play(line.text) or _is_full_of_plays(cells):
                    raise line.stray_play("is above the header")
            elif row := self._row(line, cells):
                yield row
            elif holds_a_play(line.text):
                raise line.stray_play()

    # Titles and headers

    def _follow_title(self, cells: list[str]) -> None:
        """A title has a line of its own, a header's corner, or a cell beside its first row."""
        if not self._is_aligned:
            text = next(filter(None, cells), "")
        elif is_header(cells):
            text = " ".join(takewhile(lambda word: not read_column(word), cells))
        else:
            text = " ".join(cells)
        if title := read_title(text):
            self._title, self._in_surrenders, self._short_header = title, False, None
        elif surrenders.is_title(text):
            self._in_surrenders = True

    def _follow_header(self, line: Line, cells: list[str]) -> bool:
        """Take this line as the header of the rows that follow, if it is one."""
        names = _renamed(cells, self._headings)
        if not is_header(names):
            short = surrenders.short_header(names) if self._in_surrenders else None
            self._short_header = short or self._short_header
            return short is not None
        if is_row_name(self._cut(cells, self._header)[0]):  # A keep row's totals look like upcards.
            return False
        try:
            self._header = read_header(names, self._header)
        except InputError as error:
            raise line.refusal(str(error)) from None
        self._short_header = None
        return True

    # Rows

    def _row(self, line: Line, cells: list[str]) -> TypedRow | None:
        """Return the row that a line is meant as. One with a mistake is still a row."""
        label, rest = self._cut(cells, self._header)
        typed = _under(self._header or usual_header(len(rest)), rest, line)
        if hand := surrenders.hand_in_label(label):
            return self._marks(line, hand, rest, self._header)
        upcards = [cell for cell in typed if isinstance(cell.column, Column)]
        has_a_play = any(is_play(str(cell.value)) for cell in upcards)
        if is_row_name(label) or (upcards and read_label(label, self._title)):
            is_row = True
        elif _is_legend(cells):
            is_row = False
        else:  # Any sentence may have "hit" among its words, but seldom in a cell of its own.
            is_row = _is_full(cells) or (has_a_play and not self._is_aligned)
        return TypedRow(label, self._title, typed, line.number) if is_row else None

    def _marks_of_surrender(self, line: Line, cells: list[str]) -> TypedRow | None:
        """Return the row of a table of surrenders, if this line is one."""
        header = self._short_header or self._header
        if not self._in_surrenders or (self.first_header and not header):
            return None
        if header and not self._is_aligned:
            label, rest = _cut_at_column(cells, header.start)
        else:
            label, rest = surrenders.cut_at_first_mark(cells)
        typed = _under(header or usual_header(len(rest)), rest, line)
        # The title may be about the whole game, and then ordinary rows come under it.
        if typed and read_label(label, UNTITLED) and _are_marks(typed):
            return self._marks(line, label, rest, header)
        return None

    def _marks(self, line: Line, label: str, rest: list[str], header: Header | None) -> TypedRow:
        has_places = header is not None and not self._is_aligned
        header = header or usual_header(len(rest))
        typed = _under(header, rest, line)
        has_gaps = len(rest) < sum(map(bool, header.columns))
        if not _are_marks(typed) or (has_gaps and not has_places):
            raise line.refusal("needs one mark, such as R or N, for each upcard")
        return TypedRow(label, self._title, typed, line.number, marks_surrenders=True)

    def _cut(self, cells: list[str], header: Header | None) -> tuple[str, list[str]]:
        """Cut a line into its label and the cells after it."""
        if header and not self._is_aligned:
            return _cut_at_column(cells, header.start)
        return _cut_at_first_play(cells, len(columns_among(header.columns if header else ())))


def _cut_at_column(cells: list[str], start: int) -> tuple[str, list[str]]:
    """All that is left of the columns is the label, so "hard" and "12" may have a cell each."""
    label, rest = " ".join(cells[:start]).strip(), cells[start:]
    # No play is a card, so this is a label like A,7 that has no quotes.
    if rest and read_card(re.split("[+ ]", rest[0])[0]) and not _ROW_OF_NUMBERS.search(label):
        return f"{label},{rest[0]}", rest[1:]
    return label, rest


def _cut_at_first_play(cells: list[str], width: int) -> tuple[str, list[str]]:
    filled = [place for place, cell in enumerate(cells) if cell]
    end = filled[-1] + 1 if filled else 0
    start = next((place for place in filled[1:] if is_play(cells[place])), end)
    if start == end and _is_full(cells):  # Some rows have numbers for plays.
        start = max(1, end - width)
    return " ".join(cells[:start]).strip(), cells[start:end]


def _under(header: Header, cells: list[str], line: Line) -> list[TypedCell]:
    """Give each cell that is filled its column. Columns of remarks are left out."""
    placed = list(zip(header.columns, cells, strict=False))
    typed = [TypedCell(column, cell, line.number) for column, cell in placed if column and cell]
    remarks = ",".join(cell for column, cell in placed if cell and not column)
    if remarks and holds_a_row(remarks) and not line.is_comment:
        raise line.stray_play("has it in a column that is not an upcard's")
    if extra := next(filter(None, cells[len(header.columns) :]), None):
        typed.append(TypedCell("past the header", extra, line.number))
    return typed


def _renamed(cells: list[str], headings: Mapping[str, str]) -> list[str]:
    return [headings.get(tidy(cell), cell) for cell in cells] if headings else cells


def _are_marks(cells: list[TypedCell]) -> bool:
    return all(surrenders.is_mark(str(cell.value)) for cell in cells)


def _is_full(cells: list[str]) -> bool:
    """Tell whether a line has about as many plays or totals as a row does."""
    filled = (tidy(cell).lstrip("+-").isdigit() or is_play(cell) for cell in cells if cell)
    return len(cells) > MOST_COLUMNS and sum(filled) >= MOST_COLUMNS


def _is_full_of_plays(cells: list[str]) -> bool:
    return _is_full(cells) and any(map(is_play, cells)) and not _is_legend(cells)


def _is_legend(cells: list[str]) -> bool:
    legend = _LEGEND.match(" ".join(cells))
    return legend is not None and is_play(legend[1])
