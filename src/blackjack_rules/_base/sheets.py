"""Rows of figures, written for a terminal, a spreadsheet or a page. Users' text stays text."""

import csv
import html
import io
import re
from collections.abc import Iterable, Sequence

from .text import printable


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
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    is_number = re.fullmatch(r"[+-][\d.]+", text)
    is_formula = text.lstrip().startswith(("=", "+", "-", "@")) and not is_number
    return "'" * is_formula + text


def as_html(rows: Sequence[Sequence[str]]) -> str:
    """The first row is the header."""
    tags = ["th"] + ["td"] * len(rows)
    lines = (
        "<tr>" + "".join(f"<{tag}>{html.escape(cell)}</{tag}>" for cell in row) + "</tr>"
        for tag, row in zip(tags, rows, strict=False)
    )
    return "\n".join(["<table>", *lines, "</table>"])
