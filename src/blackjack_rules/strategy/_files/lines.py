"""A file of a chart or of index plays, as numbered lines that can be cut into cells."""

import csv
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..._base import documents
from ..._base.errors import ChartError, InputError
from ..._base.text import show
from .notes import DELIMITERS, holds_a_play

SPACES = " "
OR_MAKE_IT_A_NOTE = "or start the line with # if it is only a note"
LARGEST_FILE = 256 * 1024
_MOST_LINES = 20_000
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # How .xlsx and .ods files begin, and .xls.
_COLORS = re.compile(r"\x1b\[[\d;]*+m")
_COMMENT = re.compile(rf'[\s"{DELIMITERS}]*+#')
_QUOTED_CELL = re.compile(rf'(?<![^\n{DELIMITERS}]) *+"((?:[^"]|"")*+)" *+(?![^\n{DELIMITERS}])')
_BREAK_IN_CELL = "\r"  # Decoding leaves no other use for it.
# Any space but those inside a cell such as "Double or stand", "17 and up" or "Dealer 2".
_GAP = re.compile(
    r"(?<!/)(?<! or)(?<! if)(?<! else)(?<! otherwise)(?<!power)(?<!dealer)(?<!\bvs) "
    r"(?!/|(?:or|if|else|otherwise|down)\b|(?<=and )up\b|(?<=& )up\b)",
    re.IGNORECASE,
)


class Line(NamedTuple):
    number: int
    text: str

    @property
    def is_comment(self) -> bool:
        return bool(_COMMENT.match(self.text))

    def cells(self, separator: str) -> list[str]:
        """Split the line as CSV does, or at spaces."""
        if separator == SPACES:
            return _GAP.split(" ".join(self.text.split()))
        if '"' not in self.text:
            return list(map(str.strip, self.text.split(separator)))
        cells = next(csv.reader([self.text], delimiter=separator, skipinitialspace=True))
        return list(map(str.strip, cells))

    def refusal(self, cause: str) -> ChartError:
        return ChartError([(f"line {self.number}", cause)])

    def stray_play(self, why: str = "is not a row of a table") -> ChartError:
        """Return the error for a line that must not be skipped, and cannot be read."""
        return self.refusal(
            f"{show(self.text)} holds a play, but {why}: write it as a row under the header, "
            + OR_MAKE_IT_A_NOTE
        )


def read_lines(data: object) -> list[Line]:
    """Return the lines that are not blank."""
    if isinstance(data, bytes | bytearray) and data.startswith(_WORKBOOKS):
        raise InputError("is a workbook, not text: save its sheet as CSV, and load that")
    text = _COLORS.sub("", documents.decode(data, LARGEST_FILE, errors="replace"))
    if len(re.findall(r"[^\n]+", text)) > _MOST_LINES:
        raise InputError(f"has more lines than the limit of {_MOST_LINES:,}")
    lines, number = [], 1
    for record in _QUOTED_CELL.sub(_on_one_line, text).split("\n"):
        if record.strip(DELIMITERS + SPACES):
            lines.append(Line(number, record.replace(_BREAK_IN_CELL, " ")))
        number += 1 + record.count(_BREAK_IN_CELL)
    return lines


def _on_one_line(cell: re.Match[str]) -> str:
    """Join the lines of a quoted cell, unless two stray quotes would then hide a row."""
    if any(map(holds_a_play, cell[1].split("\n")[1:])):
        return cell[0]
    return cell[0].replace("\n", _BREAK_IN_CELL)


@contextmanager
def blaming(source: str | None) -> Iterator[None]:
    """Make whatever goes wrong a ``ChartError`` that names the file, if there is one."""
    try:
        yield
    except ChartError as error:
        problems = list(error.problems)
        if any("\N{REPLACEMENT CHARACTER}" in place + cause for place, cause in problems):
            problems.insert(0, ("", "some of its text is not Unicode: save it as UTF-8"))
        raise ChartError(problems, source) from None
    except (InputError, csv.Error) as error:
        cause = str(error) if source else f"the CSV {error}"
        raise ChartError([("", cause)], source) from error.__cause__


def load(path: documents.Path) -> tuple[bytes, str]:
    """Return a file's contents and its name."""
    source = documents.path_text(path)
    with blaming(source):
        return documents.read_file(source, LARGEST_FILE), source


def save(path: documents.Path, text: str) -> None:
    target = documents.path_text(path)
    with blaming(target):
        documents.write_file(target, text)
