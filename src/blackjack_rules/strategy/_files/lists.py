"""Tables with a line for each hand against each upcard: some charts, and all index plays."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from ..._base.errors import InputError, warn
from ..._base.text import show
from .._words import read_card, tidy
from .labels import UNTITLED, read_label, read_title
from .lines import DELIMITERS, SPACES, is_comment, split_line

_LAST_HEADER_LINE = 100
_NAMES = {"hand": "row", "dealer": "upcard", "play": "action", "count": "index"}
# Each of these counts only where no other column holds the same thing.
_LOOSE_NAMES = {
    name: column
    for column, names in {
        "row": "player player_hand players_hand your_hand player_total hand_total situation",
        "kind": "type hand_type",
        "upcard": "up_card dealer_upcard dealers_upcard dealer_up_card dealer_card dealers_card "
        "dealer_up dealer_shows vs",
        "action": "deviation departure decision move",
        "index": "true_count tc threshold",
        "instead_of": "basic basic_play basic_action basic_strategy normal_play",
        "direction": "operator comparison condition sign",
    }.items()
    for name in names.split()
}
_NOTES = ("", "#", "note", "notes", "comment", "comments")
_AGAINST = re.compile(r"(.+?)(?: against | versus | ?vs?\.? ?)(\w+)")
_RULE = re.compile(r":?-+:?")  # Under a Markdown header.


class Entry(NamedTuple):
    line: int
    header: list[str]
    cells: list[str]

    def by_column(self) -> dict[str, str]:
        """Return the cells by name, with the whole hand under ``row`` and the upcard apart."""
        cells = self.cells
        if any(cells[len(self.header) :]):
            cells = _with_cards_joined(cells, self.header.index("row"))
        if any(cells[len(self.header) :]):
            raise InputError("has more cells than the header")
        named = dict(zip(self.header, cells, strict=False))
        label = named.get("row", "")
        if not named.get("upcard") and (match := _AGAINST.fullmatch(tidy(label))):
            label, named["upcard"] = match.groups()
        title = read_title(named.get("kind", "")) or UNTITLED
        if len(rows := read_label(label, title)) == 1:
            label = str(rows[0])
        elif title != UNTITLED:
            label = f"{title} {label}"
        return {**named, "row": label}


def read_list(text: str, needed: Collection[str], optional: Collection[str]) -> list[Entry] | None:
    """Return the lines under a header that names these columns, or ``None`` if there is none."""
    lines = text.split("\n")
    for number, line in enumerate(lines[:_LAST_HEADER_LINE], 1):
        for delimiter in filter(line.__contains__, DELIMITERS):
            header = _names(split_line(line, delimiter))
            if set(needed) <= set(header):
                known = (*needed, *optional)
                if unknown := [name for name in header if name not in (*known, "kind", *_NOTES)]:
                    warn(
                        f"such a file has no column {show(unknown[0])}, so it is ignored: "
                        f"the columns are {','.join(known)}"
                    )
                return list(_entries(lines, number, header, delimiter))
    return None


def _names(cells: list[str]) -> list[str]:
    words = (re.sub("['\u2019]", "", tidy(cell)).replace("-", " ").split() for cell in cells)
    names = [_NAMES.get(name, name) for name in map("_".join, words)]
    for name, column in _LOOSE_NAMES.items():
        if name in names and column not in names:
            names[names.index(name)] = column
    return names


def _entries(lines: list[str], start: int, header: list[str], delimiter: str) -> Iterator[Entry]:
    for number, line in enumerate(lines[start:], start + 1):
        cells = split_line(line, delimiter)
        filled = [cell for cell in cells if cell and not _RULE.fullmatch(cell)]
        if not line.strip(DELIMITERS + SPACES) or not filled or is_comment(cells):
            continue
        if len(filled) == 1:
            yield from _parted_otherwise(filled[0], number, header)
        elif _names(cells) != header:
            yield Entry(number, header, cells)


def _parted_otherwise(text: str, number: int, header: list[str]) -> Iterator[Entry]:
    """A line of one cell is a note, unless it is an entry that has another separator."""
    names = [name for name in header if name]
    for delimiter in DELIMITERS:
        cells = split_line(text.strip("|"), delimiter)
        if len(cells) >= 3 and any(map(_starts_with_a_hand, cells)):
            yield Entry(number, names, cells)
            return
    if _starts_with_a_hand(text) and len(re.findall(r"\w+", text)) >= 3:
        warn(f"line {number} is not read, since its cells are not separated: {show(text)}")


def _starts_with_a_hand(text: str) -> bool:
    words = re.findall(r"\w+", text[:40].lower())
    starts = (" ".join(words[:size]) for size in (1, 2))
    return any(start == "insurance" or read_label(start, UNTITLED) for start in starts)


def _with_cards_joined(cells: list[str], place: int) -> list[str]:
    """Mend a label like A,7 that has no quotes."""
    label = ",".join(cells[place : place + 2])
    if read_card(cells[place + 1]) and read_label(label, UNTITLED):
        return [*cells[:place], label, *cells[place + 2 :]]
    return cells
