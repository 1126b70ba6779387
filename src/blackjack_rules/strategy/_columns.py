"""A chart's columns, and the header that names them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .._base.errors import InputError
from ._words import CARD_VALUES, COURT_CARDS, NUMBER_WORDS, card_name, tidy

UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)  # Card values, in the order of the columns.
MOST_COLUMNS = 7  # A line that fills this many is meant as a header or a row, faults and all.


class Column(NamedTuple):
    upcard: int
    court: str = ""  # J, Q or K, whose column can only repeat the ten's.

    def __str__(self) -> str:
        return self.court or card_name(self.upcard)


class Header(NamedTuple):
    start: int  # How many cells a row's label has.
    columns: tuple[Column | None, ...]  # From there on. None is a column of remarks.


COLUMNS = tuple(map(Column, UPCARDS))
_COURTS = tuple(Column(10, court) for court in "JQK")
_NAMED = {name: Column(value) for name, value in CARD_VALUES.items()}
_NAMED |= {name: Column(10, name[0].upper()) for name in COURT_CARDS}


def read_column(name: str) -> Column | None:
    return _NAMED.get(tidy(name))


def is_header(cells: Sequence[str]) -> bool:
    """Tell whether these cells name most of the columns."""
    if len(cells) < MOST_COLUMNS:
        return False
    named = set(map(read_column, set(cells))).intersection(COLUMNS)
    # The totals in a keep row can look like upcards, but none is as low as 3.
    return len(named) >= MOST_COLUMNS and not named.isdisjoint(COLUMNS[:2])


def read_header(cells: Sequence[str]) -> Header:
    names = list(map(tidy, cells))
    # Beside a column "2", one called "Two" is something else.
    unused = {word for word, value in NUMBER_WORDS.items() if str(value) in names}
    columns = [None if name in unused else _NAMED.get(name) for name in names]
    if wrong := [str(column) for column in COLUMNS if columns.count(column) != 1]:
        raise InputError(f"needs exactly one column for the upcard {' and '.join(wrong)}")
    start = min(map(columns.index, COLUMNS))
    if set(columns[:start][-len(_COURTS) :]) == set(_COURTS):
        start -= len(_COURTS)
    # Some headers have no cell above the labels.
    return Header(max(start, 1), tuple(columns[start:]))


def usual_header(width: int) -> Header:
    """Return the header that a chart of this many columns has left out."""
    with_courts = (*COLUMNS[:-1], *_COURTS, COLUMNS[-1])
    return Header(1, with_courts if width == len(with_courts) else COLUMNS)


def looks_out_of_order(stiff_hand: Mapping[int, str]) -> bool:
    """Tell whether a hand stands against a 7 but not a 2, as if the ace's column came first."""
    return stiff_hand[7] == "S" != stiff_hand[2]
