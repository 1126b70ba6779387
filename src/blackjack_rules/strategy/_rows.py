"""A chart's rows and cells, in the one spelling that the library writes."""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from .._rulebook.hand import HandState, Status
from .._values.actions import Action
from .._values.hands import add_value
from ._columns import UPCARDS
from ._words import card_name, read_card

LETTERS = {
    "H": Action.HIT,
    "S": Action.STAND,
    "D": Action.DOUBLE,
    "W": Action.POWER_DOUBLE,
    "P": Action.SPLIT,
    "X": Action.POWER_SPLIT,
    "R": Action.SURRENDER,  # After a double, it is a rescue.
}
NO_CHOICE = "N"  # A cell that leaves the play to the next row.
# Published charts' "split only with double after split", and what is played without it.
WITHOUT_DOUBLE_AFTER_SPLIT = {"PH": "H", "PD": "Dh", "PS": "S", "YN": NO_CHOICE}


class Kind(IntEnum):
    """In the order that the rows are shown."""

    TOTAL = 0
    PAIR = 1
    POWER_SPLIT = 2
    KEEP = 3
    CARDS = 4
    TWO_CARDS = 5
    NATURAL = 6


class Stage(IntEnum):
    """The hands that a row is for. All but the first put their name before the row's."""

    PLAIN = 0
    FREE = 1
    DOUBLED = 2
    FREE_DOUBLED = 3
    WORTH = 4  # Its cells are no plays, but values by which to switch.

    @property
    def prefix(self) -> str:
        return "" if self is Stage.PLAIN else f"{self.name.lower().replace('_', ' ')} "


class Row(NamedTuple):
    """What a row's label says, such as "hard 16", "cards 2+10" or "free soft 18 with 4+ cards"."""

    kind: Kind
    is_soft: bool
    number: int  # A total; a pair's card, with aces as 11; or the lower of two cards.
    extra: int = 0  # The higher of two cards, or a number of cards.
    stage: Stage = Stage.PLAIN
    or_more: bool = False  # Whether it is also for hands with more cards than that.

    def __str__(self) -> str:
        total = f"{'soft' if self.is_soft else 'hard'} {self.number}"
        name = {
            Kind.TOTAL: total,
            Kind.PAIR: f"pair {card_name(self.number)}",
            Kind.POWER_SPLIT: f"power split {self.number}+{self.extra}",
            Kind.KEEP: f"keep {total}",
            Kind.CARDS: f"{total} with {self.extra}{'+' * self.or_more} cards",
            Kind.TWO_CARDS: f"cards {card_name(self.number)}+{self.extra}",
            Kind.NATURAL: "blackjack",
        }[self.kind]
        return self.stage.prefix + name


Cells: TypeAlias = dict[Row, dict[int, str]]  # A whole chart: by row, then by column.


def pair_row(value: int) -> Row:
    return Row(Kind.PAIR, False, 11 if value == 1 else value)


def total_row(row: Row) -> Row:
    """Return the row of the total that a pair or two cards make. Any other row has its own."""
    if row.kind not in (Kind.PAIR, Kind.TWO_CARDS):
        return row._replace(kind=Kind.TOTAL, extra=0, or_more=False)
    cards = [1 if card == 11 else card for card in (row.number, row.extra or row.number)]
    return Row(Kind.TOTAL, 1 in cards, sum(cards) + 10 * (1 in cards), stage=row.stage)


NATURAL_ROW = Row(Kind.NATURAL, False, 0, stage=Stage.WORTH)


@lru_cache(maxsize=16384)
def rows_of(hand: HandState) -> tuple[Row, ...]:
    """Return the rows that fit a hand, in the order that they are tried."""
    first_two = sorted(face.value for face in hand.opening)
    if hand.status is Status.REVIEWING:  # Its row is that of the two cards that doubled.
        hard, is_soft = add_value(first_two[0], first_two[0] == 1, first_two[1])
        return (Row(Kind.KEEP, is_soft, hard + 10 * is_soft),)

    total = Row(Kind.TOTAL, hand.soft, hand.total)
    if len(first_two) == 2:
        low, high = first_two
        split_rows = [Row(Kind.POWER_SPLIT, False, low, high)]
        if low == high:
            split_rows.append(pair_row(low))
            rows = [total]
        else:
            rows = [Row(Kind.TWO_CARDS, False, low, high), total]
    else:
        exactly = total._replace(kind=Kind.CARDS, extra=hand.size)
        at_least = (exactly._replace(extra=size, or_more=True) for size in range(hand.size, 2, -1))
        split_rows, rows = [], [exactly, *at_least, total]

    # A hand with a free bet falls back on the rows of one that paid.
    free, paid = (Stage.FREE_DOUBLED, Stage.DOUBLED) if hand.doubles else (Stage.FREE, Stage.PLAIN)
    stages = [free, paid] if hand.free else [paid]
    return *split_rows, *(row._replace(stage=stage) for stage in stages for row in rows)


def worth_rows_of(hand: HandState) -> tuple[Row, ...]:
    """Return the rows that could say what two cards are worth, in the order that they are tried."""
    if hand.is_natural:
        return (NATURAL_ROW,)
    rows = (row for row in rows_of(hand) if row.kind is not Kind.POWER_SPLIT)
    return tuple([row._replace(stage=Stage.WORTH) for row in rows])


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
_KINDS_OF = {
    Stage.PLAIN: set(Kind) - {Kind.NATURAL},
    Stage.FREE: {Kind.TOTAL, Kind.CARDS, Kind.TWO_CARDS},
    Stage.DOUBLED: {Kind.TOTAL, Kind.CARDS},
    Stage.FREE_DOUBLED: {Kind.TOTAL, Kind.CARDS},
    Stage.WORTH: {Kind.TOTAL, Kind.PAIR, Kind.TWO_CARDS, Kind.NATURAL},
}

_TOTAL = re.compile(r"(keep )?(hard|soft) ?(\d\d?)(?: with (\d\d?)(\+| or more)? cards)?")
_PAIR = re.compile(r"pairs? (\w+)")
_TWO_CARDS = re.compile(r"(power split|cards) (\w+) ?[-+,] ?(\w+)")
_PREFIXES = [(stage, stage.prefix) for stage in reversed(Stage)]


def read_row(name: str) -> Row | None:
    """Return the row with this name, as ``str(row)`` gives it."""
    stage, prefix = next((stage, prefix) for stage, prefix in _PREFIXES if name.startswith(prefix))
    row = _read_kind(name.removeprefix(prefix))
    return row._replace(stage=stage) if row and row.kind in _KINDS_OF[stage] else None


def _read_kind(name: str) -> Row | None:
    if match := _TOTAL.fullmatch(name):
        is_soft, total, cards = match[2] == "soft", int(match[3]), int(match[4] or 0)
        if (12 if is_soft else 4) <= total <= 21:
            if not match[4]:
                return Row(Kind.KEEP if match[1] else Kind.TOTAL, is_soft, total)
            if not match[1] and 3 <= cards <= 21:
                return Row(Kind.CARDS, is_soft, total, cards, or_more=bool(match[5]))
    if (match := _PAIR.fullmatch(name)) and (value := read_card(match[1])):
        return pair_row(value)
    if match := _TWO_CARDS.fullmatch(name):
        low, high = sorted(read_card(card) or 0 for card in match.groups()[1:])
        if match[1] == "cards":
            return Row(Kind.TWO_CARDS, False, low, high) if 0 < low < high else None
        return Row(Kind.POWER_SPLIT, False, low, high) if low > 1 else None
    return NATURAL_ROW if name == "blackjack" else None


def can_hold(row: Row, letters: str) -> bool:
    """Tell whether these capitals, best play first, make a cell of this row."""
    if row.kind in (Kind.PAIR, Kind.POWER_SPLIT):
        pattern = f"{NO_CHOICE}|[DWRPX]+[HS]?|[HS]|PHS|PSH"
    elif row.stage in (Stage.DOUBLED, Stage.FREE_DOUBLED):
        pattern = "[DR]*S"
    else:  # No row comes after a total's, so it has to end in something that is always legal.
        pattern = "[DWRX]*[HS]"
    return bool(re.fullmatch(pattern, letters)) and len(set(letters)) == len(letters)


def letter_of(action: Action) -> str:
    """Return an action's letter, or no text if it has none."""
    written_as = Action.SURRENDER if action is Action.RESCUE else action
    return next((letter for letter, play in LETTERS.items() if play is written_as), "")


def cell_of(actions: list[Action]) -> str:
    """Write a cell that tries these actions in turn."""
    return "".join(map(letter_of, actions)).capitalize() or NO_CHOICE


def first_legal(cell: str, legal: tuple[Action, ...]) -> Action | None:
    """Return the first of a cell's plays that is legal, if any is."""
    by_letter = {letter_of(action): action for action in legal}
    return next((by_letter[letter] for letter in cell.upper() if letter in by_letter), None)


def columns_of(cells: Cells) -> list[int]:
    return list(cells[REQUIRED_ROWS[0]])


def in_order(cells: Cells) -> Cells:
    return {row: cells[row] for row in sorted(cells, key=lambda row: (row.stage, row))}


def may_depend_on_game(row: Row, letters: str) -> bool:
    """Tell whether published charts mean "split only with double after split" by this cell."""
    is_marked = row.kind is Kind.PAIR and letters.upper() in WITHOUT_DOUBLE_AFTER_SPLIT
    return is_marked and (row.number, letters.upper()) != (10, "PS")  # Only a counter splits tens.


def spelt_out(cells: Cells) -> Cells:
    """Respell the cells of pairs that a reader could take for others, with no change of play.

    Published charts write ``Ph`` for "split only with double after split", and a bare ``R``
    where they may mean ``Rp``. So a chart that the library makes holds neither.
    """
    return cells | {
        row: {key: _spelt_out(row, cell, cells[total_row(row)][key]) for key, cell in plays.items()}
        for row, plays in cells.items()
        if row.kind is Kind.PAIR and row.stage is Stage.PLAIN
    }


def _spelt_out(pair: Row, cell: str, cell_of_total: str) -> str:
    fallback = cell_of_total.lower()
    if cell == "R":
        return "R" + fallback.replace("r", "")
    if not may_depend_on_game(pair, cell):
        return cell
    if cell[1] == fallback:  # It goes without saying.
        return "P"
    # A third letter shows that the second is a plain fallback. After H or S it is never played.
    return cell + {"Ph": "s", "Ps": "h", "Pd": fallback[-1]}[cell]
