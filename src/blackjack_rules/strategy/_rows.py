"""A chart's rows and cells, in the one spelling that the library writes."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from .._base.actions import Action
from .._rulebook.hand import HandState, Status
from .._things.hands import add_value
from ._columns import UPCARDS
from ._words import card_name, read_card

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
    TWO_CARDS = 5


class Row(NamedTuple):
    kind: Kind
    is_soft: bool
    number: int  # A total; a pair's card, with aces as 11; or the lower of two cards.
    extra: int = 0  # The higher of two cards, or a number of cards.

    def __str__(self) -> str:
        total = f"{'soft' if self.is_soft else 'hard'} {self.number}"
        return {
            Kind.TOTAL: total,
            Kind.PAIR: f"pair {card_name(self.number)}",
            Kind.POWER_SPLIT: f"power split {self.number}+{self.extra}",
            Kind.KEEP: f"keep {total}",
            Kind.CARDS: f"{total} with {self.extra} cards",
            Kind.TWO_CARDS: f"cards {card_name(self.number)}+{self.extra}",
        }[self.kind]


def pair_row(value: int) -> Row:
    return Row(Kind.PAIR, False, 11 if value == 1 else value)


@lru_cache(maxsize=8192)
def rows_of(hand: HandState) -> tuple[Row, ...]:
    """Return the rows that fit a hand, from the most particular to its total's."""
    total = Row(Kind.TOTAL, hand.soft, hand.total)
    if len(hand.opening) < 2:
        return total._replace(kind=Kind.CARDS, extra=hand.size), total
    low, high = sorted(face.value for face in hand.opening)
    if hand.status is Status.REVIEWING:
        hard, is_soft = add_value(low, low == 1, high)
        return (Row(Kind.KEEP, is_soft, hard + 10 * is_soft),)
    own = pair_row(low) if low == high else Row(Kind.TWO_CARDS, False, low, high)
    return Row(Kind.POWER_SPLIT, False, low, high), own, total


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
_TWO_CARDS = re.compile(r"(power split|cards) (\w+) ?[-+,] ?(\w+)")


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
    if match := _TWO_CARDS.fullmatch(name):
        low, high = sorted(read_card(card) or 0 for card in match.groups()[1:])
        if match[1] == "cards":
            return Row(Kind.TWO_CARDS, False, low, high) if 0 < low < high else None
        return Row(Kind.POWER_SPLIT, False, low, high) if low > 1 else None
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
