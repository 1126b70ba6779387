"""A chart's rows and cells, in the one spelling that the library writes."""

import re
from enum import IntEnum
from typing import NamedTuple

from .._model.actions import Action
from ._columns import UPCARDS as UPCARDS
from ._words import card_name as card_name
from ._words import read_card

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
# The plays of the required rows that go without saying.
OBVIOUS_PLAYS = {
    **{Row(Kind.TOTAL, False, total): "H" for total in range(4, 8)},
    **{Row(Kind.TOTAL, False, total): "S" for total in range(18, 21)},
    Row(Kind.TOTAL, True, 12): "H",
}

_TOTAL = re.compile(r"(keep )?(hard|soft) ?(\d\d?)(?: with (\d\d?) cards)?")
_PAIR = re.compile(r"pairs? (\w+)")
_POWER_SPLIT = re.compile(r"power split (\w+) ?[-+,] ?(\w+)")


def read_row(name: str) -> Row | None:
    """Return the row with this name, as ``str(row)`` gives it."""
    if match := _TOTAL.fullmatch(name):
        is_soft, total, cards = match[2] == "soft", int(match[3]), int(match[4] or 0)
        if (12 if is_soft else 4) <= total <= 21:
            if not match[4]:
                return Row(Kind.KEEP if match[1] else Kind.TOTAL, is_soft, total)
            if not match[1] and 3 <= cards <= 21:
                return Row(Kind.CARDS, is_soft, total, cards)
    if (match := _PAIR.fullmatch(name)) and (value := read_card(match[1])):
        return pair_row(value)
    if match := _POWER_SPLIT.fullmatch(name):
        first, second = read_card(match[1]) or 1, read_card(match[2]) or 1
        if first > 1 and second > 1:
            return power_split_row(first, second)
    return None


def can_hold(row: Row, letters: str) -> bool:
    """Tell whether these capitals, best play first, make a cell of this row."""
    if row.kind in (Kind.PAIR, Kind.POWER_SPLIT):
        pattern = f"{NO_CHOICE}|[DWRPX]+[HS]?|[HS]"
    else:  # No row comes after a total's, so it has to end in something that is always legal.
        pattern = "[DWRX]*[HS]"
    return bool(re.fullmatch(pattern, letters)) and len(set(letters)) == len(letters)


def actions_of(cell: str) -> list[Action]:
    return [LETTERS[letter] for letter in cell.upper() if letter != NO_CHOICE]


def cell_of(actions: list[Action]) -> str:
    letters = {action: letter for letter, action in LETTERS.items()}
    return "".join(letters[action] for action in actions).capitalize() or NO_CHOICE
