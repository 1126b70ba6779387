"""Charts as tables of text: CSV as spreadsheets save it, or rows given in code."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping
from typing import TypeAlias

from .._model import documents
from .._model.errors import ChartError, InputError
from .._model.text import show
from ._rows import REQUIRED_ROWS, UPCARDS, Row, card_name, read_card, read_cell, read_row

LARGEST_FILE = 256 * 1024

Cells: TypeAlias = dict[Row, dict[int, str]]  # By row, then by the upcard's value.
Written: TypeAlias = Iterable[tuple[str, Iterable[tuple[str, object]]]]


def read_cells(rows: Written, source: str | None = None) -> Cells:
    """Check labelled rows of labelled cells, and report all problems together."""
    cells: Cells = {}
    problems: list[tuple[str, str]] = []
    for label, written in rows:
        try:
            row = read_row(label)
        except InputError as error:
            problems.append((f"row {show(label)}", str(error)))
            continue
        if row in cells:
            problems.append((f"row '{row}'", "is given twice"))
        cells[row] = {}
        problems += _read_row_cells(row, written, cells[row])
    problems += [(f"row '{row}'", "is missing") for row in REQUIRED_ROWS if row not in cells]
    if problems:
        raise ChartError(problems, source)
    return dict(sorted(cells.items()))


def _read_row_cells(
    row: Row, written: Iterable[tuple[str, object]], cells: dict[int, str]
) -> Iterator[tuple[str, str]]:
    given: dict[int, object] = {}
    for column, value in written:
        upcard = read_card(column)
        if upcard is None or upcard in given:
            yield f"row '{row}', column {show(column)}", "is not an upcard, or is given twice"
        else:
            given[upcard] = value
    for upcard in UPCARDS:
        try:
            cells[upcard] = read_cell(row, given.get(upcard))
        except InputError as error:
            yield f"row '{row}', column {card_name(upcard)}", str(error)


def rows_of_mapping(rows: object) -> Written:
    if not isinstance(rows, Mapping) or not all(isinstance(r, Mapping) for r in rows.values()):
        raise ChartError([("", "a chart maps each row to its cells by upcard, as to_dict() does")])
    return [(str(label), [(str(k), v) for k, v in row.items()]) for label, row in rows.items()]


def read_csv(data: object, source: str | None = None) -> Cells:
    try:
        lines = documents.decode(data, LARGEST_FILE).split("\n")
        return read_cells(_labelled_rows(lines), source)
    except ChartError:
        raise
    except (InputError, csv.Error) as error:
        raise ChartError([("", f"{error}" if source else f"the CSV {error}")], source) from None


def _find_header(lines: list[str]) -> tuple[int, str, list[str]]:
    """Return the line, the delimiter and the cells of the first row that names most upcards."""
    for number, line in enumerate(lines):
        for delimiter in ",;\t|":
            header = _split([line], delimiter)[0] if delimiter in line else []
            if len({read_card(cell) for cell in header} - {None}) >= 7:
                return number, delimiter, header
    raise InputError("has no header: expected a row like hand,2,3,4,5,6,7,8,9,10,A")


def _split(lines: list[str], delimiter: str) -> list[list[str]]:
    text = io.StringIO("\n".join(lines))
    return list(csv.reader(text, delimiter=delimiter, skipinitialspace=True))


def _labelled_rows(lines: list[str]) -> Written:
    number, delimiter, header = _find_header(lines)
    columns = {place: name for place, name in enumerate(header) if read_card(name)}
    upcards = [read_card(name) for name in columns.values()]
    if wrong := [card_name(upcard) for upcard in UPCARDS if upcards.count(upcard) != 1]:
        raise InputError(f"needs exactly one column for the upcard {' and '.join(wrong)}")
    rows = []
    for cells in _split(lines[number + 1 :], delimiter):
        cells = [cell.strip() for cell in cells] + [""] * (len(header) - len(cells))
        # Whatever is left of the upcards is the label, so "hard" and "12" may have a column each.
        label = " ".join(cells[: min(columns)]).strip()
        written = [(name, cells[place]) for place, name in columns.items()]
        is_header = [read_card(cell) for _, cell in written] == upcards
        is_note = not any(cell for _, cell in written) and not _is_row(label)
        if is_header or is_note or label.startswith("#"):
            continue
        if any(cells[len(header) :]):
            written.append(("past the header", ""))
        rows.append((label, written))
    return rows


def _is_row(label: str) -> bool:
    try:
        read_row(label)
    except InputError:
        return False
    return True


def write_csv(cells: Cells) -> str:
    # Every label and cell comes from a fixed vocabulary, so nothing needs quoting.
    lines = [["hand", *map(card_name, UPCARDS)]]
    lines += [[str(row), *plays.values()] for row, plays in cells.items()]
    return "".join(",".join(line) + "\n" for line in lines)
