"""A whole chart's cells: gathered from typed rows and checked, or written as CSV."""

import csv
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TypeAlias

from ..._base import checks, documents
from ..._base.errors import ChartError, InputError, warn
from ..._base.text import clip, show
from ..._options.rules import Rules
from .._columns import Column, column_name, columns_among, looks_out_of_order, read_column
from .._rows import OBVIOUS_PLAYS, REQUIRED_ROWS, Kind, Row, can_hold
from .cells import USE_OUR_CODES, doubt_about, letters_of, read_cell
from .grid import TypedRow, find_rows, gather_rows
from .labels import UNTITLED, is_below_any_hand, is_row_name, read_label
from .lines import read_as_text, read_sheet
from .lists import read_list
from .surrenders import says_surrender, with_surrender

LARGEST_FILE = 256 * 1024
_MOST_ROWS = 1000  # More than there are different rows.
_STIFF_HANDS = [Row(Kind.TOTAL, False, total) for total in (14, 15, 16)]

Cells: TypeAlias = dict[Row, dict[int, str]]  # By row, then by column.


def read_mapping(rows: object) -> Cells:
    if not isinstance(rows, Mapping) or not all(isinstance(r, Mapping) for r in rows.values()):
        raise ChartError([("", "a chart maps each row to its cells by upcard, as to_dict() does")])
    return _Reader(None, None).read(
        TypedRow(str(label), UNTITLED, [(read_column(str(k)) or show(k), row[k]) for k in row])
        for label, row in rows.items()
    )


def read_text(data: object, rules: Rules | None, source: str | None = None) -> Cells:
    reader = _Reader(None if rules is None else checks.instance(rules, Rules, "rules"), source)
    try:
        text = read_as_text(data, LARGEST_FILE)
        if sheet := read_sheet(text):
            rows = list(islice(find_rows(sheet), _MOST_ROWS + 1))
        elif entries := read_list(text, needed=("row", "upcard", "action"), optional=()):
            rows = gather_rows(entries)
        else:
            raise InputError(
                "has no header or rows: expected a line like hand,2,3,4,5,6,7,8,9,10,A, and "
                f"plays under it; {USE_OUR_CODES}"
            )
        if len(rows) > _MOST_ROWS:
            raise InputError(f"has more rows than the limit of {_MOST_ROWS:,}")
        cells = reader.read(rows)
        is_headless = sheet is not None and not sheet.header
        if is_headless and all(looks_out_of_order(cells[row]) for row in _STIFF_HANDS):
            raise InputError("needs a header, since its columns do not seem to run from 2 to A")
        return cells
    except ChartError:
        raise
    except (InputError, csv.Error) as error:
        raise ChartError([("", f"{error}" if source else f"the CSV {error}")], source) from None


def columns_of(cells: Cells) -> list[int]:
    return list(cells[REQUIRED_ROWS[0]])


def in_order(cells: Cells) -> Cells:
    return {row: cells[row] for row in sorted(cells, key=lambda row: (row.stage, row))}


def write_csv(cells: Cells) -> str:
    # Every label and cell comes from a fixed vocabulary, so nothing needs quoting.
    lines = [["hand", *map(column_name, columns_of(cells))]]
    lines += [[str(row), *plays.values()] for row, plays in cells.items()]
    return "".join(",".join(line) + "\n" for line in lines)


class _Reader:
    """Reads every row before it complains, so that all problems are reported together."""

    def __init__(self, rules: Rules | None, source: str | None) -> None:
        self._rules, self._source = rules, source
        self._cells: Cells = {}
        self._problems: list[tuple[str, str]] = []
        self._doubts: dict[str, list[str]] = {}  # The places of each.

    def read(self, typed_rows: Iterable[TypedRow]) -> Cells:
        typed_rows = list(typed_rows)
        self._columns = columns_among(column for typed in typed_rows for column, _ in typed.cells)
        for typed in typed_rows:
            if not typed.marks_surrenders:
                self._add(typed)
        for typed in typed_rows:
            if typed.marks_surrenders:
                self._add_surrenders(typed)
        for row, play in OBVIOUS_PLAYS.items():
            self._cells.setdefault(row, {column.key: play for column in self._columns})
        for row in REQUIRED_ROWS:
            if row not in self._cells:
                self._refuse(f"row '{row}'", "is missing")
        if self._problems:
            raise ChartError(self._problems, self._source)
        for doubt, (place, *others) in self._doubts.items():
            more = f", and {len(others)} more" * bool(others)
            warn(f"{clip(self._source or 'the chart', 200)}: {place}{more}: {doubt}")
        return in_order(self._cells)

    def _add(self, typed: TypedRow) -> None:
        rows = read_label(typed.label, typed.title)
        place = f"row {show(typed.label)}"
        if not rows:
            only_hits = all(letters_of(str(cell)) == "H" for _, cell in typed.cells)
            if not (only_hits and is_below_any_hand(typed.label)):
                self._refuse(place, "unknown row: write it like 'hard 12', 'soft 18' or 'pair 8'")
            return
        if len(rows) == 1:
            place = f"row '{rows[0]}'" if is_row_name(typed.label) else f"{place} ({rows[0]})"
        given: dict[Column, object] = {}
        for column, value in typed.cells:
            if isinstance(column, str) or (
                not column.court and (column in given or column not in self._columns)
            ):
                self._refuse(f"{place}, column {column}", "is not an upcard, or is given twice")
            else:
                given[column] = value
        plays: dict[int, str] = {}
        for row in rows:
            # One report of a bad cell does for a whole range.
            if row == rows[0] or len(plays) == len(self._columns):
                plays = self._plays(row, given, place)
            if self._cells.setdefault(row, plays) != plays:
                self._refuse(place, "is given twice" + f" for {row}" * (len(rows) > 1))
                return

    def _add_surrenders(self, typed: TypedRow) -> None:
        rows = read_label(typed.label, UNTITLED)
        if not all(row in self._cells for row in rows):
            # With no row to add to, it is an ordinary one: the title was about the whole game.
            self._add(typed)
            return
        marked = {
            column.key
            for column, mark in typed.cells
            if isinstance(column, Column) and not column.court and says_surrender(str(mark))
        }
        for row in rows:
            self._cells[row] = {
                column: with_surrender(cell) if column in marked else cell
                for column, cell in self._cells[row].items()
            }
            if not all(can_hold(row, cell.upper()) for cell in self._cells[row].values()):
                self._refuse(f"row '{row}'", "cannot surrender")

    def _plays(self, row: Row, given: Mapping[Column, object], place: str) -> dict[int, str]:
        plays = {}
        for column in self._columns:
            try:
                plays[column.key] = cell = read_cell(row, given.get(column), self._rules)
            except InputError as error:
                self._refuse(f"{place}, column {column}", str(error))
            else:
                if doubt := doubt_about(row, cell, self._rules):
                    self._doubt(f"{place}, column {column}", doubt)
        for column, value in given.items():
            if column.court and not self._means(row, value, plays.get(column.key)):
                self._doubt(f"{place}, column {column}", "differs from column 10, which is played")
        return plays

    def _means(self, row: Row, value: object, cell: str | None) -> bool:
        try:
            return read_cell(row, value, self._rules) == cell
        except InputError:
            return False

    def _refuse(self, place: str, cause: str) -> None:
        self._problems.append((place, cause))

    def _doubt(self, place: str, doubt: str) -> None:
        self._doubts.setdefault(doubt, []).append(place)


def load(path: documents.Path, limit: int) -> tuple[bytes, str]:
    """Return the contents of a file of a chart or of index plays, and its name."""
    source = documents.path_text(path)
    try:
        return documents.read_file(source, limit), source
    except InputError as error:
        raise ChartError([("", str(error))], source) from error.__cause__


def save(path: documents.Path, text: str) -> None:
    target = documents.path_text(path)
    try:
        documents.write_file(target, text)
    except InputError as error:
        raise ChartError([("", str(error))], target) from error.__cause__
