"""A whole chart's cells: gathered from typed rows and checked, or written as CSV."""

from collections.abc import Mapping
from itertools import islice

from ..._base import checks
from ..._base.errors import ChartError, InputError
from ..._base.text import show
from ..._options.rules import Rules
from .._columns import (
    DEALER_TOTALS,
    UPCARDS,
    Column,
    column_name,
    columns_among,
    looks_out_of_order,
    read_column,
)
from .._rows import (
    OBVIOUS_PLAYS,
    REQUIRED_ROWS,
    Cells,
    Kind,
    Row,
    can_hold,
    columns_of,
    in_order,
    may_depend_on_game,
    pair_row,
    total_row,
)
from .cells import USE_OUR_CODES, doubt_about, doubt_about_power, in_game, letters_of, read_cell
from .grid import TypedCell, TypedRow, find_grid
from .headings import Layout, read_columns
from .labels import UNTITLED, is_below_any_hand, is_row_name, read_label
from .lines import Line, blaming, read_lines
from .lists import Entry, read_list
from .surrenders import says_surrender, with_surrender, without_surrender

_MOST_ROWS = 1000  # More than there are different rows.
_STIFF_HANDS = [Row(Kind.TOTAL, False, total) for total in (14, 15, 16)]
_PAIRS_NEVER_SPLIT = pair_row(5), pair_row(10)  # Many charts leave them to their totals.
# Pairs and upcards at which a Ph comes from a published chart, and not from an index play.
_MARKED_IN_BOOKS = (2, 2), (4, 2), (4, 5), (4, 6)
_IF_PICKLED = '; for a pickle, see "Chart files" in the manual'
_CELL_BY_CELL = Layout(needed=("row", "upcard", "action"), optional=(), reader="Chart.load")
_HEADINGS = (*_CELL_BY_CELL.columns, *map(column_name, UPCARDS + DEALER_TOTALS))

_Problem = tuple[str, str]  # A place, and what is wrong there.


def read_mapping(rows: object) -> Cells:
    if not isinstance(rows, Mapping) or not all(isinstance(r, Mapping) for r in rows.values()):
        raise ChartError([("", "a chart maps each row to its cells by upcard, as to_dict() does")])
    typed = [
        TypedRow(str(label), UNTITLED, [TypedCell(_column(key), row[key]) for key in row])
        for label, row in rows.items()
    ]
    return _Reader(typed, rules=None).read(lines=[])


def read_text(data: object, rules: Rules | None, columns: object, source: str | None) -> Cells:
    if rules is not None:
        checks.instance(rules, Rules, "rules")
    headings = read_columns(columns, _HEADINGS)
    with blaming(source):
        lines = read_lines(data)
        if grid := find_grid(lines, headings):
            rows = list(islice(grid.rows(), _MOST_ROWS + 1))
        elif entries := read_list(lines, _CELL_BY_CELL, headings):
            rows = _gather_rows(entries)
        else:
            raise InputError(
                "has no header or rows: expected a line like hand,2,3,4,5,6,7,8,9,10,A, and "
                f"plays under it; {USE_OUR_CODES}"
            )
        if not rows:
            raise lines[-1].refusal("the file ends here, with no plays under its header")
        if len(rows) > _MOST_ROWS:
            raise InputError(f"has more rows than the limit of {_MOST_ROWS:,}")
        cells = _Reader(rows, rules).read(lines)
        has_no_header = grid is not None and not grid.first_header
        if has_no_header and all(looks_out_of_order(cells[row]) for row in _STIFF_HANDS):
            raise InputError("needs a header, since its columns do not seem to run from 2 to A")
        return cells


def write_csv(cells: Cells) -> str:
    # Every label and cell comes from a fixed vocabulary, so nothing needs quoting.
    lines = [["hand", *map(column_name, columns_of(cells))]]
    lines += [[str(row), *plays.values()] for row, plays in cells.items()]
    return "".join(",".join(line) + "\n" for line in lines)


def _column(name: object) -> Column | str:
    return read_column(str(name)) or show(name)


def _gather_rows(entries: list[Entry]) -> list[TypedRow]:
    """Make rows of a chart that has a line for each cell."""
    rows: dict[str, TypedRow] = {}
    for entry in entries:
        try:
            label, upcard = entry.hand_and_upcard()
        except InputError as error:
            raise ChartError([(f"line {entry.line}", str(error))]) from None
        row = rows.setdefault(label, TypedRow(label, UNTITLED, [], entry.line))
        row.cells.append(TypedCell(_column(upcard), entry.cells.get("action"), entry.line))
    return list(rows.values())


def _problem(place: str, cause: str, line: int | None) -> _Problem:
    return place, f"{cause} (line {line})" if line else cause


def _is_open_ended(rows: list[Row]) -> bool:
    """Tell whether these are the totals of a label such as 17+ or 17-21."""
    return len(rows) > 1 and rows[-1].kind is Kind.TOTAL and rows[-1].number >= 20


def _is_as_saved(cells: Cells, lines: list[Line]) -> bool:
    """Tell whether a chart is written exactly as in a save or a pickle, whose letters are literal.

    Before release 2.0, an index play to split left Ph in its cell, for "split, or else hit".
    """
    is_whole = all(row in cells for row in REQUIRED_ROWS)
    return is_whole and [line.text for line in lines] == write_csv(cells).splitlines()


def _has_published_marks(cells: Cells) -> bool:
    return any(
        may_depend_on_game(pair_row(card), cells[pair_row(card)].get(upcard, ""))
        for card, upcard in _MARKED_IN_BOOKS
    )


class _Reader:
    """Reads every row before it complains, so that all problems are reported together."""

    def __init__(self, rows: list[TypedRow], rules: Rules | None) -> None:
        self._rows, self._rules = rows, rules
        self._columns = columns_among(cell.column for row in rows for cell in row.cells)
        self._cells: Cells = {}
        self._problems: list[_Problem] = []
        # Cells that are valid, but that someone other than the library may mean otherwise.
        self._doubts: list[_Problem] = []
        self._power_doubts: list[_Problem] = []

    def read(self, lines: list[Line]) -> Cells:
        """Return the cells. ``lines`` are those of the file, if there is one."""
        for typed in self._rows:
            if not typed.marks_surrenders:
                self._add(typed)
        is_ours = _is_as_saved(in_order(self._cells), lines)
        if is_ours and _has_published_marks(self._cells):  # Someone typed those.
            is_ours = False
            self._doubts = [(place, cause + _IF_PICKLED) for place, cause in self._doubts]
        if not is_ours:
            self._problems += self._doubts
        self._settle_marks()
        has_power_rows = any(row.kind in (Kind.KEEP, Kind.POWER_SPLIT) for row in self._cells)
        if not has_power_rows and (self._rules or not is_ours):
            self._problems += self._power_doubts
        for typed in self._rows:
            if typed.marks_surrenders:
                self._add_surrenders(typed)
        self._add_what_goes_without_saying()
        if self._problems:
            raise ChartError(self._problems)
        return in_order(self._cells)

    def _settle_marks(self) -> None:
        """Replace each mark such as Ph with the play that it stands for in the game."""
        if rules := self._rules:
            for row, plays in self._cells.items():
                self._cells[row] = {key: in_game(row, cell, rules) for key, cell in plays.items()}

    def _add(self, typed: TypedRow) -> None:
        rows = read_label(typed.label, typed.title)
        place = f"row {show(typed.label)}"
        if not rows:
            only_hits = all(letters_of(str(cell.value)) == "H" for cell in typed.cells)
            if not (only_hits and is_below_any_hand(typed.label)):
                advice = "write it like 'hard 12', 'soft 18' or 'pair 8'"
                self._refuse(place, f"unknown row: {advice}", typed.line)
            return
        if len(rows) == 1:
            place = f"row '{rows[0]}'" if is_row_name(typed.label) else f"{place} ({rows[0]})"
        given = self._by_column(typed, place)
        for row in rows:
            known = len(self._problems)
            plays = self._plays(row, given, place)
            if len(self._problems) > known:  # One report of a bad cell does for a whole range.
                self._cells = dict.fromkeys(rows, plays) | self._cells
                return
            if row != rows[0] and _is_open_ended(rows):  # "17+" surrenders 17, and never 20.
                plays = {key: without_surrender(cell) for key, cell in plays.items()}
            if self._cells.setdefault(row, plays) != plays:
                self._refuse(place, "is given twice" + f" for {row}" * (len(rows) > 1), typed.line)
                return

    def _by_column(self, typed: TypedRow, place: str) -> dict[Column, TypedCell]:
        """Return a row's cells, with an empty one for each upcard that it lacks."""
        given: dict[Column, TypedCell] = {}
        for cell in typed.cells:
            column = cell.column
            is_known = isinstance(column, Column) and (column.court or column in self._columns)
            if isinstance(column, str) or not is_known:
                self._refuse(f"{place}, column {column}", "is not an upcard", cell.line)
            elif given.setdefault(column, cell).value != cell.value:
                self._refuse(f"{place}, column {column}", "is given twice", cell.line)
        return {column: TypedCell(column, None, typed.line) for column in self._columns} | given

    def _plays(self, row: Row, given: Mapping[Column, TypedCell], place: str) -> dict[int, str]:
        plays: dict[int, str] = {}
        for column, (_, value, line) in given.items():
            where = f"{place}, column {column}"
            try:
                cell = read_cell(row, value)
            except InputError as error:
                self._refuse(where, str(error), line)
                continue
            if column.court:
                if plays.get(column.key, cell) != cell:
                    self._refuse(where, "differs from column 10, but all tens play alike", line)
                continue
            plays[column.key] = cell
            if doubt := doubt_about(row, cell, value, self._rules):
                self._doubts.append(_problem(where, doubt, line))
            if doubt := doubt_about_power(row, cell, self._rules):
                self._power_doubts.append(_problem(where, doubt, line))
        return plays

    def _add_surrenders(self, typed: TypedRow) -> None:
        rows = read_label(typed.label, UNTITLED)
        if _is_open_ended(rows):
            rows = rows[:1]
        if not all(row in self._cells for row in rows):
            # With no row to add to, it is an ordinary one: the title was about the whole game.
            self._add(typed)
            return
        marked: dict[int, bool] = {}
        for column, mark, line in typed.cells:
            says_so = says_surrender(str(mark))
            if isinstance(column, str) or marked.setdefault(column.key, says_so) != says_so:
                place = f"row {show(typed.label)}, column {column}"
                self._refuse(place, "is not an upcard, or differs from column 10", line)
        for row in rows:
            self._cells[row] = {
                column: with_surrender(cell) if marked.get(column) else cell
                for column, cell in self._cells[row].items()
            }
            if not all(can_hold(row, cell.upper()) for cell in self._cells[row].values()):
                self._refuse(f"row '{row}'", "cannot surrender", typed.line)

    def _add_what_goes_without_saying(self) -> None:
        for row, play in OBVIOUS_PLAYS.items():
            self._cells.setdefault(row, {column.key: play for column in self._columns})
        for row in _PAIRS_NEVER_SPLIT:
            self._cells.setdefault(row, self._cells.get(total_row(row), {}))
        for row in REQUIRED_ROWS:
            if row not in self._cells:
                self._refuse(f"row '{row}'", "is missing", None)

    def _refuse(self, place: str, cause: str, line: int | None) -> None:
        self._problems.append(_problem(place, cause, line))
