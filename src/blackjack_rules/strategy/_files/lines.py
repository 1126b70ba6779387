"""Cutting a chart's text into lines of cells: CSV, Markdown or aligned text."""

import csv
import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from ..._base import documents
from ..._base.errors import InputError, warn
from ..._base.text import show
from .._columns import MOST_COLUMNS, is_header
from .._words import tidy
from .cells import is_play

DELIMITERS = ",;\t|"
SPACES = " "
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods files begin, and .xls.
_COLORS = re.compile(r"\x1b\[[\d;]*+m")
# Any space but those inside a cell such as "Double or stand" or "17 and up".
_GAP = re.compile(
    r"(?<!/)(?<! or)(?<! if)(?<! else)(?<! otherwise)(?<!power) "
    r"(?!/|(?:or|if|else|otherwise|down)\b|(?<=and )up\b|(?<=& )up\b)",
    re.IGNORECASE,
)


class Sheet(NamedTuple):
    above: list[list[str]]  # What comes before the header.
    header: list[str] | None
    below: Iterator[list[str]]
    is_aligned: bool  # Spaces part the cells, so a cell's place in its line says little.


def read_as_text(data: object, limit: int) -> str:
    if isinstance(data, bytes | bytearray) and data.startswith(_WORKBOOKS):
        raise InputError("is a workbook, not text: save its sheet as CSV, and load that")
    return documents.decode(data, limit, errors="replace")


def read_sheet(text: str) -> Sheet | None:
    """Find what parts a grid's cells, by its first header or else its first row."""
    lines = [line for line in _COLORS.sub("", text).split("\n") if line.strip(DELIMITERS + SPACES)]
    long = [(n, line) for n, line in enumerate(lines) if len(line) >= 2 * MOST_COLUMNS - 1]
    # Spaces come last, since a note in any chart has them.
    for delimiters in (DELIMITERS, SPACES):
        first_row_by = None
        for (number, line), delimiter in product(long, delimiters):
            if delimiter != SPACES and line.count(delimiter) < MOST_COLUMNS - 1:
                continue
            if is_header(cells := split_line(line, delimiter)):
                above = [split_line(line, delimiter) for line in lines[:number]]
                below = _split_all(lines[number + 1 :], delimiter)
                return Sheet(above, cells, below, delimiter == SPACES)
            if not first_row_by and has_plays(cells):
                first_row_by = delimiter
        if first_row_by:
            return Sheet([], None, _split_all(lines, first_row_by), first_row_by == SPACES)
    return None


def is_filled(cells: list[str]) -> bool:
    """Tell whether a line has about as many plays or totals as a row does."""
    if len(cells) <= MOST_COLUMNS:
        return False
    filled = sum(tidy(cell).lstrip("+-").isdigit() or is_play(cell) for cell in cells if cell)
    return filled >= MOST_COLUMNS


def has_plays(cells: list[str]) -> bool:
    """Tell whether a line is a row of plays, with no header to go by."""
    return is_filled(cells) and any(map(is_play, cells)) and not is_comment(cells)


def is_comment(cells: list[str]) -> bool:
    return next(filter(None, cells), "").startswith("#")


def split_line(line: str, delimiter: str) -> list[str]:
    if delimiter == SPACES:
        return _GAP.split(" ".join(line.split()))
    if '"' not in line:
        return list(map(str.strip, line.split(delimiter)))
    cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))
    return list(map(str.strip, cells))


def _split_all(lines: list[str], delimiter: str) -> Iterator[list[str]]:
    """Split lines as CSV does, except that a quote which is not closed ends with its line."""
    if delimiter == SPACES:
        yield from (split_line(line, delimiter) for line in lines)
        return
    cell = rf'(?: *+"(?:[^"]|"")*+" *+(?![^{delimiter}\n])|[^{delimiter}\n]*+)'
    for record in re.findall(rf"(?m)^{cell}(?:[{delimiter}]{cell})*+", "\n".join(lines)):
        first, *quoted = record.split("\n")
        if quoted and any(is_filled(split_line(line, delimiter)) for line in quoted):
            if first.lstrip(SPACES + delimiter).startswith("#"):  # Its quote is only text.
                yield from (split_line(line, delimiter) for line in quoted)
                continue
            warn(f"the chart's rows inside the quotes opened in {show(first)} are not read")
        yield split_line(record.replace("\n", " "), delimiter)
