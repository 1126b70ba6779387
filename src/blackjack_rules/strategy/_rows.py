"""A chart's vocabulary: its rows, columns and cells."""

import re
from enum import IntEnum
from typing import NamedTuple

from .._model.actions import Action
from .._model.errors import InputError
from .._model.text import show

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)  # Card values, in the order of the columns.

LETTERS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "W": Action.POWER_DOUBLE,
    "P": Action.SPLIT,
    "X": Action.POWER_SPLIT,
    "R": Action.SURRENDER,
}
NO_CHOICE = "N"


class Kind(IntEnum):
    """In the order that the rows are shown."""

    TOTAL = 0
    PAIR = 1
    POWER_SPLIT = 2
    KEEP = 3
    CARDS = 4


class Row(NamedTuple):
    kind: Kind
    is_soft: bool
    number: int  # A total; a pair's card, with aces as 11; or a Power Split's lower card.
    extra: int = 0  # A Power Split's higher card, or a number of cards.

    def __str__(self) -> str:
        total = f"{'soft' if self.is_soft else 'hard'} {self.number}"
        return {
            Kind.TOTAL: total,
            Kind.PAIR: f"pair {card_name(self.number)}",
            Kind.POWER_SPLIT: f"power split {self.number}+{self.extra}",
            Kind.KEEP: f"keep {total}",
            Kind.CARDS: f"{total} with {self.extra} cards",
        }[self.kind]


def pair_row(value: int) -> Row:
    return Row(Kind.PAIR, False, 11 if value == 1 else value)


def power_split_row(first: int, second: int) -> Row:
    return Row(Kind.POWER_SPLIT, False, min(first, second), max(first, second))


REQUIRED_ROWS = (
    *(Row(Kind.TOTAL, False, total) for total in range(4, 21)),
    *(Row(Kind.TOTAL, True, total) for total in range(12, 21)),
    *map(pair_row, UPCARDS),
)

_CARDS = {str(value): value for value in range(2, 11)}
_CARDS |= dict.fromkeys(("t", "ten", "tens"), 10) | dict.fromkeys(
    ("a", "ace", "aces", "1", "11"), 1
)


def card_name(value: int) -> str:
    return "A" if value in (1, 11) else str(value)


def tidy(text: str) -> str:
    """Drop what spreadsheets and typists add: case, spaces, a text mark and ``.0``."""
    return re.sub(r"(?<=\d)[.,]0+$", "", " ".join(text.lower().split()).lstrip("'"))


def read_card(text: str) -> int | None:
    return _CARDS.get(tidy(text))


def read_row(label: str) -> Row:
    text = tidy(label.replace("_", " "))
    if match := re.fullmatch(r"(keep )?(hard|soft) ?(\d\d?)(?: with (\d\d?) cards)?", text):
        is_soft, total, cards = match[2] == "soft", int(match[3]), int(match[4] or 0)
        if (12 if is_soft else 4) <= total <= 21:
            if not match[4]:
                return Row(Kind.KEEP if match[1] else Kind.TOTAL, is_soft, total)
            if not match[1] and 3 <= cards <= 21:
                return Row(Kind.CARDS, is_soft, total, cards)
    if (match := re.fullmatch(r"pairs? (\w+)", text)) and (value := read_card(match[1])):
        return pair_row(value)
    if match := re.fullmatch(r"power split (\w+) ?[-+,] ?(\w+)", text):
        first, second = read_card(match[1]) or 1, read_card(match[2]) or 1
        if first > 1 and second > 1:
            return power_split_row(first, second)
    raise InputError(
        "unknown row: write it like 'hard 12', 'soft 18', 'pair 8', 'power split 6+10', "
        "'keep hard 10' or 'hard 16 with 7 cards'"
    )


def read_cell(row: Row, value: object) -> str:
    """Return a cell in its one spelling, such as ``Dh``."""
    text = "" if value is None else tidy(str(value)).upper()
    if not text:
        raise InputError("the cell is empty")
    if row.kind is Kind.KEEP:
        if re.fullmatch(r"\d\d?", text, re.ASCII) and 4 <= int(text) <= 22:
            return str(int(text))
        raise InputError(f"{show(value)} is not the lowest total to keep, from 4 to 22")
    if row.kind in (Kind.PAIR, Kind.POWER_SPLIT):
        pattern, expected = f"{NO_CHOICE}|[DWRPX]*[HS]?", "a play such as P, X, Rp, Dh, H, S or N"
    else:  # No row comes after a total's, so it has to end in something that is always legal.
        pattern, expected = "[DWRX]*[HS]", "a play that ends in hit or stand, such as H, Dh or Rs"
    if not re.fullmatch(pattern, text) or len(set(text)) < len(text):
        raise InputError(f"{show(value)} is not {expected}")
    return text.capitalize()


def actions_of(cell: str) -> list[Action]:
    return [LETTERS[letter] for letter in cell.upper() if letter != NO_CHOICE]


def cell_of(actions: list[Action]) -> str:
    letters = {action: letter for letter, action in LETTERS.items()}
    return "".join(letters[action] for action in actions).capitalize() or NO_CHOICE
