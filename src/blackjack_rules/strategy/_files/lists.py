"""Tables with a line for each hand against each upcard: some charts, and all index plays.

A file may hold several, each with its own title and header. As in a grid, a line that is no
title, header or entry is a note, and is skipped only if it holds no play.
"""

import re
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import NamedTuple

from ..._base.errors import InputError
from ..._base.text import show
from .._words import read_card, tidy
from . import headings as heads
from . import surrenders
from .cells import is_play
from .headings import NOTES, UNHEADED, UNKNOWN, Heading, Layout
from .labels import UNTITLED, read_label, read_title
from .lines import OR_MAKE_IT_A_NOTE, Line
from .notes import DELIMITERS, NUMBER, VERB, holds_a_play, without_house_rules

_UNSURE = "unsure"  # A title under which a bare number could be hard, soft or a pair.
_TYPES = {"h": "hard", "s": "soft", "p": "pair"}
_AGAINST = re.compile(r"(.{1,40}?)(?: against | versus | ?vs?\.? ?)(?:dealer )?(\w+)( ?\(.*\))?")
_RULE = re.compile(r"[\s|:,;\"=-]*")  # Under a Markdown header.
_STARTS_WITH_A_NUMBER = re.compile(r"\W*+\d")
_SIGN = re.compile(r"[<>≤≥]|\b(?:above|below)$")
_SMALL_NUMBER = re.compile(r"\W*+\d\d?(?:\.\d+)?\W*")  # Not "3rd ed.", "1994" or "6 decks".
_INSURES = re.compile(
    rf"\bins(?:ure|urance)?\b(?! pays)[^;]{{0,30}}\b(?:{NUMBER}|zero|one)\b"
    r"|^(?:always )?(?:(?:take|buy) insurance|insure)\b"
)
_VERB = re.compile(rf"{VERB}|\binsur(?:e|ance)\b")
_COUNT = re.compile(r"(?:(?<!\w)[+\u2212-]|\b(?:at|tc|count) (?:of )?|[<>≤≥]=? ?)\d")
_NUMBERED = re.compile(rf'[\s"{DELIMITERS}]*+#\d+ *["{DELIMITERS}]')
_KIND_OF_HAND = r"(?:hard|soft) (?:total|hand)s?|pairs"
_LONG_TITLE = re.compile(
    r"(?:table \d+\W+)?(?:(?:these|here|are|the|my|index) )*(?:deviations|plays|indices) "
    rf"for (?:the )?({_KIND_OF_HAND})(?!\w| (?!when|with|in)\w)"
)
_HINT_OF_A_TITLE = re.compile(
    r"\b(?:softs?|pairs?|splits|splitting|a[-,]?x|ace[- ](?:x|hands|totals)"
    r"|(?:with|containing|holding) (?:an ace|aces))\b|^aces\b"
)


class Table(NamedTuple):
    header: Line
    separator: str
    headings: list[Heading]


class Entry(NamedTuple):
    """A line of a table."""

    line: int
    headings: list[Heading]
    cells: dict[str, str]  # By column.
    title: str

    def heading_of(self, column: str) -> Heading:
        return next(heading for heading in self.headings if heading.column == column)

    def hand_and_upcard(self) -> tuple[str, str]:
        """Return the hand, with what its title says of it, and the upcard apart from it."""
        label, upcard = self.cells.get("row", ""), self.cells.get("upcard", "")
        if not upcard and (match := _AGAINST.fullmatch(tidy(label))):
            label, upcard = match[1] + (match[3] or ""), match[2]
        if len(rows := read_label(label, self.title)) == 1:
            return str(rows[0]), upcard
        if self.title == UNTITLED or not _STARTS_WITH_A_NUMBER.match(label):
            return label, upcard
        if self.title == _UNSURE:
            raise InputError(
                f"its title or type does not say what kind of hand {show(label)} is: "
                "write it like 'hard 16', 'soft 18' or 'pair 8', or title it 'Hard totals'"
            )
        return f"{self.title} {label}", upcard


def read_list(lines: list[Line], layout: Layout, named: Mapping[str, str]) -> list[Entry] | None:
    """Return the entries of all of a file's tables, or ``None`` if it has no header."""
    lines = [line for line in lines if not _RULE.fullmatch(line.text)]
    tables = {line: table for line in lines if (table := _table_at(line, layout, named))}
    if tables:
        return list(_entries(lines, tables, layout))
    # The line above the first play may be a header in words that we do not know.
    for above, line in pairwise(lines):
        if holds_a_play(line.text):
            cells = max(map(above.cells, DELIMITERS), key=len)
            if len(cells) >= len(layout.needed) and not holds_a_play(above.text):
                fault = heads.fault_in(heads.read_headings(cells, layout, named), layout)
                raise above.refusal(fault or "is not a header")
            break
    return None


def _table_at(line: Line, layout: Layout, named: Mapping[str, str]) -> Table | None:
    """Return the table that this line is the header of, if it is one."""
    for separator in DELIMITERS:
        if line.text.count(separator) >= 2:
            headings = heads.read_headings(line.cells(separator), layout, named)
            if heads.is_header(headings) and not _is_a_play(line):
                if not (fault := heads.fault_in(headings, layout)):
                    return Table(line, separator, headings)
                if not line.is_comment or "#" in line.cells(separator):
                    raise line.refusal(fault)
    return None


def _entries(lines: list[Line], tables: dict[Line, Table], layout: Layout) -> Iterator[Entry]:
    table, title, has_entries = None, UNTITLED, False
    for line in lines:
        if line in tables:
            table = tables[line]
            hands = next(heading for heading in table.headings if heading.column == "row")
            title = read_title(hands.text) or heads.title_in(hands.remark) or title
        elif table and not line.is_comment and (placed := _placed(line, table)):
            cells = _by_column(line, placed, table, layout)
            if "type" in cells:  # In a spreadsheet, a type may be merged over several rows.
                title = _read_type(cells["type"], title)
            has_entries = True
            yield Entry(line.number, table.headings, cells, title)
        elif not _is_a_play(line) or (
            line.is_comment and re.search(_KIND_OF_HAND, line.text, re.IGNORECASE)
        ):
            title, has_entries = _title_after(line, title, has_entries), False
        elif not line.is_comment:
            raise line.stray_play() if table else line.stray_play("is above the header")
        elif table and _NUMBERED.match(line.text) and _has_row_numbers(table):
            raise line.refusal("could be a numbered row or a note: remove its #, or add a space")


def _has_row_numbers(table: Table) -> bool:
    return next(heading.column for heading in table.headings if heading.text) == NOTES


def _title_after(note: Line, title: str, has_entries: bool) -> str:
    """Return the title of the entries after a note, which may be a title that we do not know."""
    text = tidy(note.text.strip(DELIMITERS + ' "'))
    first_cell = re.match(f'(.*?)"?[{DELIMITERS}]{{2}}', text)  # Beside it may be a remark.
    words = without_house_rules(text)
    if {"hard", "soft"} <= set(re.findall(r"\w+", words)):
        return _UNSURE
    named = _LONG_TITLE.match(words) or first_cell
    if new := _read_title(named[1] if named else text):
        return new
    if _HINT_OF_A_TITLE.search(words):
        return _UNSURE
    return _UNSURE if has_entries and title != UNTITLED else title


def _read_title(text: str) -> str | None:
    return read_title(text) or (UNTITLED if surrenders.is_title(text) else None)


def _read_type(cell: str, title: str) -> str:
    """Return what a cell of the column ``type`` says, given what the one above it said."""
    if not cell:
        return title if title == UNTITLED else _UNSURE
    return _TYPES.get(tidy(cell)) or _read_title(cell) or _UNSURE


def _placed(line: Line, table: Table) -> list[tuple[Heading, str]] | None:
    """Pair a line's cells with their headings, if it is meant as an entry, faults and all."""
    headings, cells = table.headings, line.cells(table.separator)
    filled = list(filter(None, cells))
    if len(filled) == 1:  # It is a note, unless it is an entry that has another separator.
        inner = line._replace(text=filled[0].strip("|"))
        headings = [heading for heading in headings if heading.text]
        cells = max(map(inner.cells, DELIMITERS), key=len)
        if len(cells) < 3 or not _is_a_play(inner):
            return None
    elif not (any(map(_is_cell_of_an_entry, filled)) or _is_a_play(line)):
        return None
    if any(cells[len(headings) :]):
        cells = _with_cards_joined(cells, [heading.column for heading in headings].index("row"))
    if any(cells[len(headings) :]):
        raise line.refusal(f"has more cells than the header: remove some, {OR_MAKE_IT_A_NOTE}")
    return list(zip(headings, cells, strict=False))


def _is_a_play(line: Line) -> bool:
    """An index play also shows itself by its count, as in "At +3, take insurance"."""
    text = line.text.lower()
    has_count = _VERB.search(text) and _COUNT.search(text)
    return bool(has_count or _INSURES.search(without_house_rules(text))) or holds_a_play(text)


def _is_cell_of_an_entry(cell: str) -> bool:
    return bool(_SMALL_NUMBER.fullmatch(cell)) or is_play(cell) or tidy(cell) == "insurance"


def _with_cards_joined(cells: list[str], place: int) -> list[str]:
    """Mend a label like A,7 or A,7 vs 2 that has no quotes."""
    label = ",".join(cells[place : place + 2])
    hand = match[1] if (match := _AGAINST.fullmatch(tidy(label))) else label
    if read_card(cells[place]) and read_label(hand, UNTITLED):
        return [*cells[:place], label, *cells[place + 2 :]]
    return cells


def _by_column(
    line: Line, placed: list[tuple[Heading, str]], table: Table, layout: Layout
) -> dict[str, str]:
    """Name a line's cells. None is left out that could say something about a play."""
    unread = (NOTES, UNKNOWN, UNHEADED)
    cells = {heading.column: cell for heading, cell in placed if heading.column not in unread}
    for heading, cell in placed:
        if cell and heading.column == UNKNOWN:
            may_be_upcard = "upcard" not in cells and read_card(cell)
            if may_be_upcard and not _AGAINST.fullmatch(tidy(cells.get("row", ""))):
                raise table.header.refusal(heads.lacks(["upcard"], [heading], layout))
            raise table.header.refusal(heads.does_not_know(heading, layout))
    unheaded = [cell for heading, cell in placed if cell and heading.column == UNHEADED]
    if unheaded and (holds_a_play(",".join(unheaded)) or any(map(_is_part_of_a_play, unheaded))):
        raise line.refusal(
            f"has {show(','.join(unheaded))} under no heading: give each column one, "
            "and put each table under the one before"
        )
    return cells


def _is_part_of_a_play(cell: str) -> bool:
    return bool(is_play(cell) or read_title(cell) or _SIGN.search(cell))
