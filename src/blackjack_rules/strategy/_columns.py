"""A chart's columns, and the header that names them.

A column is an upcard's value or, where the dealer shows two cards, their total.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from .._base.errors import InputError
from .._rulebook.dealer import DealerState
from ._words import COURT_CARDS, NUMBER_WORDS, card_name, read_card, tidy

_HARD, _SOFT = 100, 200  # Added to the dealer's total, which keeps it apart from an upcard.

# Each in the order that they are shown.
UPCARDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 1)
DEALER_TOTALS = (*range(_HARD + 4, _HARD + 21), *range(_SOFT + 12, _SOFT + 21))
MOST_COLUMNS = 7  # A line that fills this many is meant as a header or a row, faults and all.

_BEFORE_UPCARD = re.compile(r"^(?:dealer(?:'s)?(?: shows| upcard)?|upcard|vs\.?)[ _:]*")
_TOTAL = re.compile(r"(h|hard|s|soft) ?(\d\d?)")


class Column(NamedTuple):
    key: int
    court: str = ""  # J, Q or K, whose column can only repeat the ten's.

    def __str__(self) -> str:
        return self.court or column_name(self.key)


class Header(NamedTuple):
    start: int  # How many cells a row's label has.
    columns: tuple[Column | None, ...]  # From there on. None is a column of remarks.


_UPCARD_COLUMNS, _TOTAL_COLUMNS = tuple(map(Column, UPCARDS)), tuple(map(Column, DEALER_TOTALS))
_COURTS = tuple(Column(10, court) for court in "JQK")


def column_of(shown: DealerState) -> int:
    if shown.size == 1:
        return shown.upcard
    return min(shown.total, 20) + (_SOFT if shown.soft else _HARD)  # No one plays against 21.


def column_name(key: int) -> str:
    return card_name(key) if key < _HARD else f"{'H' if key < _SOFT else 'S'}{key % _HARD}"


def read_column(name: str) -> Column | None:
    if (word := _BEFORE_UPCARD.sub("", tidy(name))) in COURT_CARDS:
        return Column(10, word[0].upper())
    if match := _TOTAL.fullmatch(word):
        key = int(match[2]) + (_HARD if match[1][0] == "h" else _SOFT)
        return Column(key) if key in DEALER_TOTALS else None
    upcard = read_card(word)
    return Column(upcard) if upcard else None


def columns_among(named: Iterable[object]) -> tuple[Column, ...]:
    """Return all the columns of a chart that has these."""
    has_totals = len(set(named).intersection(_TOTAL_COLUMNS)) >= MOST_COLUMNS
    return _TOTAL_COLUMNS if has_totals else _UPCARD_COLUMNS


def is_header(cells: Sequence[str]) -> bool:
    """Tell whether these cells name most of the columns."""
    if len(cells) < MOST_COLUMNS:
        return False
    named = set(map(read_column, set(cells)))
    columns = columns_among(named)
    # The totals in a keep row can look like upcards, but none is as low as 3.
    return len(named.intersection(columns)) >= MOST_COLUMNS and not named.isdisjoint(columns[:2])


def read_header(cells: Sequence[str], earlier: Header | None) -> Header:
    """Read a header. One that repeats an earlier one need not repeat its column of remarks."""
    if earlier:
        both = zip(earlier.columns, map(read_column, cells[earlier.start :]), strict=False)
        same = [old for old, new in both if old and old == new]
        named_in_all = sum(read_column(cell) is not None for cell in cells[earlier.start :])
        if set(same).issuperset(columns_among(earlier.columns)) and len(same) == named_in_all:
            return earlier
    # Beside a column "2", one called "Two" is something else.
    names = set(map(tidy, set(cells)))
    unused = {word for word, value in NUMBER_WORDS.items() if str(value) in names}
    named = {name: None if tidy(name) in unused else read_column(name) for name in set(cells)}
    wanted = columns_among(named.values())
    columns = [c if c in wanted or c in _COURTS else None for c in map(named.get, cells)]
    if wrong := [str(column) for column in wanted if columns.count(column) != 1]:
        what = "the upcard" if wanted is _UPCARD_COLUMNS else "the dealer's"
        advice = ": put each table under the one before" * (len(columns) > len(wanted) + 4)
        raise InputError(f"needs exactly one column for {what} {', '.join(wrong)}{advice}")
    start = min(map(columns.index, wanted))
    if set(columns[:start][-len(_COURTS) :]) == set(_COURTS):
        start -= len(_COURTS)
    # Some headers have no cell above the labels.
    return Header(max(start, 1), tuple(columns[start:]))


def usual_header(width: int) -> Header:
    """Return the header that a chart of this many columns has left out."""
    with_courts = (*_UPCARD_COLUMNS[:-1], *_COURTS, _UPCARD_COLUMNS[-1])
    return Header(1, with_courts if width == len(with_courts) else _UPCARD_COLUMNS)


def looks_out_of_order(stiff_hand: Mapping[int, str]) -> bool:
    """Tell whether a hand stands against a 7 but not a 2, as if the ace's column came first."""
    return stiff_hand[7] == "S" != stiff_hand[2]
