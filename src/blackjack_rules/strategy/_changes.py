"""Changes to single cells of a chart, such as a count calls for."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from typing import NamedTuple

from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._options.rules import Rules
from .._rulebook.dealer import DealerState, cards_shown
from .._rulebook.hand import setting
from .._values.actions import Action
from ._cell_policy import KEEP_WITH_NO_ROW
from ._chart import Chart, chart_of_cells, policy_of
from ._columns import DEALER_TOTALS, UPCARDS, column_name, read_column
from ._files.cells import letters_of
from ._files.labels import UNTITLED, read_label
from ._routes import routes_of
from ._rows import (
    LETTERS,
    NO_CHOICE,
    Cells,
    Kind,
    Row,
    Stage,
    can_hold,
    columns_of,
    in_order,
    letter_of,
    spelt_out,
    total_row,
)

_REVIEWS = (Action.KEEP, Action.REPLACE)


class Change(NamedTuple):
    """An action to be put into one cell, ahead of ``instead_of`` if that is given."""

    row: Row
    column: int
    action: Action
    instead_of: Action | None = None
    total: int | None = None  # In a keep row.
    withdraws: bool = False  # The action is taken out of the cell, and not put in.
    ends_surrender: bool = False  # A hit that is already a surrender's fallback takes its place.

    @property
    def column_name(self) -> str:
        return column_name(self.column)


def read_change(
    label: object, upcard: object, action: object, instead_of: object, total: object
) -> Change:
    """Read a change from its parts as a user writes them."""
    rows, column = read_label(str(label), UNTITLED), read_column(str(upcard))
    if len(rows) != 1 or rows[0].stage is Stage.WORTH:
        raise InputError(f"{show(label)} is not one row of plays, such as 'hard 16' or 'pair 10'")
    if column is None:
        raise InputError(f"{show(upcard)} is not a column, such as '10' or 'A'")
    (row,) = rows
    if row.kind is Kind.KEEP:
        if (word := str(action).strip().lower()) not in _REVIEWS or instead_of:
            raise InputError(f"the play in {row} must be keep or replace, not {show(action)}")
        return Change(
            row, column.key, Action(word), None, checks.whole_number(total, "total", 4, 21)
        )
    if total is not None:
        raise InputError("only a keep row has a total")
    other = None if instead_of is None else _read_action(row, instead_of)
    return Change(row, column.key, _read_action(row, action), other)


def _read_action(row: Row, written: object) -> Action:
    letter = letters_of(str(written).replace("_", " "))
    if letter not in LETTERS or not (can_hold(row, letter) or can_hold(row, letter + "S")):
        raise InputError(f"{show(written)} is not a play of the row {row}")
    return Action.RESCUE if letter == "R" and row.stage >= Stage.DOUBLED else LETTERS[letter]


def check_allowed(rules: Rules, change: Change) -> None:
    """Refuse a change if no hand of its cell may make one of the two plays that it names."""
    if change.column not in (UPCARDS if cards_shown(rules) == 1 else DEALER_TOTALS):
        raise InputError(f"a chart for these rules has no column {change.column_name}")
    # An early surrender is made by the same cell as a late one.
    shown = DealerState().after(1 if change.column == 1 else 10)
    table = setting(rules, shown)._replace(offers_early_surrender=False)
    spots = routes_of(rules, table).by_row.get(change.row, [])
    for action in filter(None, (change.action, change.instead_of)):
        if not any(action in spot.legal for spot in spots):
            raise InputError(
                f"these rules do not allow {action} on {change.row} against "
                f"{change.column_name}: remove the line, or start it with #"
            )


@lru_cache(maxsize=128)
def changed(chart: Chart, changes: Iterable[Change]) -> Chart:
    """Return a chart with some changes made. Of two in one place, the later goes first."""
    original = policy_of(chart).cells
    cells = {row: dict(plays) for row, plays in original.items()}
    for change in sorted(changes, key=_order_of):
        row, column = change.row, change.column
        if row not in cells:
            cells[row] = _implied_row(row, original)
        cells[row][column] = _changed_cell(_cell_for(change, cells[row]), change)
    return chart_of_cells(spelt_out(in_order(cells)))


def cell_in(chart: Chart, change: Change) -> str:
    """Return the cell that a change is for."""
    cells = policy_of(chart).cells
    return _cell_for(change, cells.get(change.row) or _implied_row(change.row, cells))


def played_before(chart: Chart, change: Change) -> Action | None:
    """Return the chart's first choice, unless its cell has the play in the right place."""
    letters, letter = cell_in(chart, change).upper(), letter_of(change.action)
    is_there = letter in letters if change.instead_of else letters.startswith(letter)
    return None if is_there else LETTERS.get(letters[0])


def cell_after(cell: str, changes: Iterable[Change]) -> str:
    """Return one cell as :func:`changed` leaves it."""
    return reduce(_changed_cell, sorted(changes, key=_order_of), cell)


def _order_of(change: Change) -> tuple[bool, bool]:
    """Withdrawals come first. Hits and stands come last, behind any new double or surrender."""
    return not change.withdraws, change.action in (Action.HIT, Action.STAND)


def _cell_for(change: Change, plays: dict[int, str]) -> str:
    if change.column not in plays:
        raise InputError(f"the chart has no column {change.column_name} for a play on {change.row}")
    return plays[change.column]


def _implied_row(row: Row, cells: Cells) -> dict[int, str]:
    """Return the cells by which a chart plays a row that it lacks."""
    columns = columns_of(cells)
    if row.kind is Kind.KEEP:
        return dict.fromkeys(columns, str(KEEP_WITH_NO_ROW))
    if row.kind is Kind.POWER_SPLIT:
        return dict.fromkeys(columns, NO_CHOICE)
    for fallback in _fallbacks(row):
        if fallback in cells:
            return dict(cells[fallback])
    return dict.fromkeys(columns, "S")


def _fallbacks(row: Row) -> Iterator[Row]:
    """Yield the rows that a row's hands are played by without it, in the order they are tried."""
    paid_stage = Stage.DOUBLED if row.stage >= Stage.DOUBLED else Stage.PLAIN
    for stage in (row.stage, paid_stage):
        if row.kind is Kind.CARDS:
            for size in range(row.extra, 2, -1):
                yield row._replace(stage=stage, extra=size, or_more=True)
        yield total_row(row)._replace(stage=stage)


def _changed_cell(cell: str, change: Change) -> str:
    if change.total:  # The cell is the lowest total that is kept.
        keeps = change.action is Action.KEEP
        return str(min(int(cell), change.total) if keeps else max(int(cell), change.total + 1))
    letters, new = cell.upper().replace(NO_CHOICE, ""), letter_of(change.action)
    if change.withdraws:  # A hand that does not stand hits.
        return letters.replace(new, "H" if new == "S" else "").capitalize() or NO_CHOICE
    if change.ends_surrender and letters == "RH":
        return "H"
    if change.instead_of:
        old = letter_of(change.instead_of)
        place = letters.index(old) if old in letters else len(letters)
    else:  # If the chart says to surrender, the hand still does so where it may.
        place = 1 if letters.startswith("R") else 0
    letters = letters[:place] + new + letters[place:]
    letters = "".join(dict.fromkeys(letters))  # Each only once.
    return re.sub("(?<=[HS]).*", "", letters).capitalize()  # Nothing follows a hit or a stand.
