"""The header of a table that has a line for each play: which of our columns each heading is."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..._base import checks
from ..._base.errors import InputError
from ..._base.text import show
from .._words import tidy
from .labels import read_title
from .notes import without_house_rules

NOTES = "notes"  # A column that is not read.
UNKNOWN, UNHEADED = "?", ""

# Headings are looked up in lower case, with no spaces or marks.
_COLUMN_OF = {
    heading: column
    for column, headings in {
        "row": "row hand player playerhand playershand yourhand playertotal handtotal situation "
        "playercards yourcards",
        "type": "type kind handtype",
        "upcard": "upcard dealer dealerupcard dealersupcard dealercard dealerscard dealerup "
        "dealershows vs against",
        "action": "action play deviation departure decision move deviationplay deviationaction "
        "deviateto indexplay",
        "index": "index count truecount tc threshold truecountthreshold tcthreshold "
        "truecountindex tcindex indextc hiloindex indexnumber",
        "instead_of": "insteadof basic basicplay basicaction basicstrategy basicstrategyplay "
        "normalplay normalaction defaultplay defaultaction otherwise",
        "direction": "direction operator comparison condition sign side",
        "when": "when",
        "below": "below",
        "total": "total",
        "gain": "gain",
        NOTES: "note notes comment comments remark remarks description explanation reason source "
        "no id rank priority unnamed0",
    }.items()
    for heading in headings.split()
}
# What a heading means in a table that has no other column for it.
_STANDS_IN_FOR = {"total": "row", "when": "index", "condition": "index"}
# In brackets after a heading, these say nothing that changes a play.
_IDLE_WORD = re.compile("tc|true|count|index|floored|hi|lo|hilo|total|value|cards?|up|upcard|das")
HINT_OF_A_SIDE = re.compile(
    r"[<>≤≥]|\b(?:above|below|over|under|more|less|fewer|greater|higher|lower|from|least|most"
    r"|exceeds|min|max)\b"
)
_REMARK = re.compile(r"\(([^()]*+)\)$|([<>≤≥]=?)$")


class Layout(NamedTuple):
    """The columns that one kind of file has."""

    needed: tuple[str, ...]
    optional: tuple[str, ...]
    reader: str  # The call that reads it, for errors to show.

    @property
    def columns(self) -> tuple[str, ...]:
        return *self.needed, *self.optional, "type", NOTES


class Heading(NamedTuple):
    text: str
    column: str
    remark: str = ""  # What follows its name, as in "Play (at or above)" or "Count >=".


def read_columns(columns: object, known: Sequence[str]) -> dict[str, str]:
    """Check the argument ``columns``, which maps a file's own headings to ours."""
    named = {}
    for heading, column in checks.mapping({} if columns is None else columns, "columns").items():
        if column not in known:
            raise InputError(
                f"columns maps a file's own heading to one of ours, and {show(column)} is none "
                f"of {', '.join(known)}"
            )
        named[tidy(checks.text(heading, "a heading", 200))] = column
    return named


def read_headings(cells: list[str], layout: Layout, named: Mapping[str, str]) -> list[Heading]:
    """Say which column each cell of a line would head. Those that the caller named come first."""
    taken = {named[text] for text in map(tidy, cells) if text in named}
    headings = []
    for cell in cells:
        text = tidy(cell)
        remark = _REMARK.search(text)
        column = _known_column(text[: remark.start()] if remark else text)
        if remark and remark[1] and not _is_understood(remark[1], column):
            column = UNKNOWN
        if text in named:
            column = named[text]
        elif column in taken:
            column = NOTES
        elif column and column not in layout.columns:
            column = UNKNOWN
        headings.append(Heading(cell, column, (remark[1] or remark[2] or "") if remark else ""))
    return _with_stand_ins(headings, layout)


def _known_column(name: str) -> str:
    if not name:
        return UNHEADED
    if name == "#":
        return NOTES
    return _COLUMN_OF.get(_key(name)) or ("row" if read_title(name) else UNKNOWN)


def _is_understood(remark: str, column: str) -> bool:
    """Tell whether a heading's words in brackets are read, or else cannot change its plays."""
    if column not in ("row", "upcard", "action", "index"):
        return True
    if column == "row" and title_in(remark):
        return True
    if column in ("action", "index") and HINT_OF_A_SIDE.search(remark):
        return True
    return all(map(_IDLE_WORD.fullmatch, re.findall(r"\w+", without_house_rules(remark))))


def title_in(remark: str) -> str | None:
    """Return the one kind of hand that a heading such as "Hand (soft)" names."""
    kinds = set(re.findall("hard|soft|pair", remark))
    return read_title(remark) if len(kinds) == 1 else None


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _with_stand_ins(headings: list[Heading], layout: Layout) -> list[Heading]:
    columns = [heading.column for heading in headings]
    # Beside a column "Deviation", one called "Play" holds the likes of "16 vs 10".
    stand_ins = _STANDS_IN_FOR | ({"play": "row"} if columns.count("action") > 1 else {})
    missing = set(layout.needed).difference(columns)
    return [
        heading._replace(column=column)
        if (column := stand_ins.get(_key(heading.text))) in missing and heading.column != NOTES
        else heading
        for heading in headings
    ]


def is_header(headings: list[Heading]) -> bool:
    """Tell whether a line is meant as a header, though it may lack a column."""
    columns = [heading.column for heading in headings if heading.text]
    return len(columns) >= 3 and len(set(columns) - {UNKNOWN, UNHEADED, NOTES}) >= 2


def fault_in(headings: list[Heading], layout: Layout) -> str | None:
    """Say why no line can be read under a header, if that is so."""
    columns = [heading.column for heading in headings]
    if missing := [column for column in layout.needed if column not in columns]:
        return lacks(missing, headings, layout)
    for column in layout.columns:
        alike = [heading.text for heading in headings if heading.column == column]
        if column != NOTES and len(alike) > 1:
            if len(set(alike)) == 1:
                return f"has two columns {show(alike[0])}: put each table under the one before"
            return (
                f"{show(alike[0])} and {show(alike[1])} could both be the column {column!r}: "
                f"say which it is, as in {_call(layout, {alike[1]: column})}"
            )
    return None


def lacks(missing: list[str], headings: list[Heading], layout: Layout) -> str:
    """Word the error for a header that lacks some columns."""
    unknown = [heading.text for heading in headings if heading.column == UNKNOWN]
    example = {unknown[0] if unknown else "Its heading": missing[0]}
    return (
        f"has no column {' or '.join(map(repr, missing))}: add it or, if it has another heading, "
        f"name that, as in {_call(layout, example)}"
    )


def does_not_know(heading: Heading, layout: Layout) -> str:
    """Word the error for a column that may say something about the plays."""
    return (
        f"the column {show(heading.text)} is unknown: {how_to_skip(heading, layout)}, "
        f"or map it to one of {', '.join(layout.columns)}"
    )


def how_to_skip(heading: Heading, layout: Layout) -> str:
    return f"skip it with {_call(layout, {heading.text: NOTES})}"


def _call(layout: Layout, columns: dict[str, str]) -> str:
    return f"{layout.reader}(path, columns={columns})"
