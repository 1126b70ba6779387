"""Playing hands' states from a chart's cells. It is all that the library sees inside a chart."""

from collections.abc import Sequence

from .._base.errors import InputError
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState, Status
from .._values.actions import Action
from ._columns import UPCARDS, column_of
from ._rows import NO_CHOICE, Cells, Row, columns_of, first_legal, rows_of, worth_rows_of

KEEP_WITH_NO_ROW = 17  # The lowest total that is kept where a chart has no keep row.


class CellPolicy:
    """A chart as a ``StatePolicy``, which is how the analysis and the simulator play it.

    ``cells`` belongs to an immutable chart, and must not be changed.
    """

    __slots__ = ("_known_plays", "cells", "goes_by_upcard")

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.goes_by_upcard = columns_of(cells) == list(UPCARDS)
        self._known_plays: dict[tuple[tuple[Row, ...], tuple[Action, ...]], dict[int, Action]] = {}

    def plays(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return the play against each thing that the dealer may show."""
        rows, columns = rows_of(hand), self.columns(shown)
        if hand.status is Status.REVIEWING:
            cells = self.cells.get(rows[0])
            lowest = (int(cells[column]) if cells else KEEP_WITH_NO_ROW for column in columns)
            return [Action.KEEP if low <= hand.total <= 21 else Action.REPLACE for low in lowest]
        if (plays := self._known_plays.get((rows, legal))) is None:
            plays = self._known_plays[rows, legal] = {
                column: self._look_up(rows, column, legal)[1] for column in columns_of(self.cells)
            }
        return [plays[column] for column in columns]

    def deciding_row(
        self, hand: HandState, shown: DealerState, legal: tuple[Action, ...]
    ) -> Row | None:
        """Return the row that gives a hand its play or, for a switch, its worth, if any does."""
        if Action.SWITCH in legal:
            return self._first_present(worth_rows_of(hand))
        if hand.status is Status.REVIEWING:
            return self._first_present(rows_of(hand))
        if Action.DECLINE in legal and Action.SURRENDER not in legal:  # Insurance or even money.
            return None
        return self._look_up(rows_of(hand), self.columns([shown])[0], legal)[0]

    def _look_up(
        self, rows: tuple[Row, ...], column: int, legal: tuple[Action, ...]
    ) -> tuple[Row | None, Action]:
        """Return the first row that has a play to make, and that play."""
        default = default_action(legal)
        assert default is not None
        for row in rows:
            cell = self.cells[row][column] if row in self.cells else NO_CHOICE
            if cell == NO_CHOICE:
                continue
            if Action.DECLINE in legal:  # An early surrender is taken only as the first choice.
                return row, first_legal(cell[0], legal) or default
            if play := first_legal(cell, legal):
                return row, play
        return None, default

    def _first_present(self, rows: tuple[Row, ...]) -> Row | None:
        return next((row for row in rows if row in self.cells), None)

    def switch_worths(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        """Return what two cards are worth for a switch. With no such rows, none is ever made."""
        row = self._first_present(worth_rows_of(hand))
        return [int(self.cells[row][column]) if row else 0 for column in self.columns(shown)]

    def columns(self, shown: Sequence[DealerState]) -> list[int]:
        """Return the column for each thing that the dealer may show."""
        if self.goes_by_upcard:
            return [cards.upcard for cards in shown]
        if shown[0].size < 2:
            raise InputError("this chart is for a game in which the dealer shows two cards")
        return list(map(column_of, shown))
