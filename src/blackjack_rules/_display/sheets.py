"""Rows of figures, written for a terminal, a spreadsheet or a page. Users' text stays text."""

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence
from numbers import Number

from .._base.text import printable

# How a formula starts, after the spaces and quotes that a spreadsheet may drop.
_FORMULA = r'[\s"]*[=+\-@]'


def as_text(rows: Sequence[Sequence[str]]) -> str:
    """Line the columns up: the first on the left, and the others on the right."""
    cells = [list(map(printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    lines = (
        "  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in cells
    )
    return "\n".join(line.rstrip() for line in lines)


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(_no_formula, row) for row in rows)
    return text.getvalue()


def _no_formula(cell: object) -> object:
    """Put an apostrophe, the mark of text, wherever a spreadsheet could see a formula start."""
    if cell is None or isinstance(cell, Number):
        return cell
    text = printable(str(cell))  # That leaves no tab or line end to split on.
    is_number = re.fullmatch(r"[+-][\d.]+", text)
    if re.match(_FORMULA, text) and not is_number:
        text = "'" + text
    # Where the comma is the decimal mark, a spreadsheet splits on semicolons. Quoting the cell
    # does not stop that, since the quotes are then in the middle of what it takes for a cell.
    return re.sub(f";(?={_FORMULA})", ";'", text)


def as_html(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    tags = ["th"] + ["td"] * len(rows)
    lines = (
        "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(tags, rows, strict=False)
    )
    return "\n".join(["<table>", *lines, "</table>"])
