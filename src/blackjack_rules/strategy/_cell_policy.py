"""Playing hands' states from a chart's cells. It is all that the library sees inside a chart."""

from collections.abc import Sequence

from .._base.actions import Action
from .._base.errors import InputError
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState, Status
from ._columns import UPCARDS, column_of
from ._files.charts import Cells, columns_of
from ._rows import NO_CHOICE, Row, first_legal, rows_of, worth_rows_of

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
        rows, columns = rows_of(hand), self._columns(shown)
        if hand.status is Status.REVIEWING:
            cells = self.cells.get(rows[0])
            lowest = (int(cells[column]) if cells else KEEP_WITH_NO_ROW for column in columns)
            return [Action.KEEP if low <= hand.total <= 21 else Action.REPLACE for low in lowest]
        if (plays := self._known_plays.get((rows, legal))) is None:
            fitting = [self.cells[row] for row in rows if row in self.cells]
            plays = self._known_plays[rows, legal] = {
                column: _first_choice("".join(row[column] for row in fitting), legal)
                for column in columns_of(self.cells)
            }
        return [plays[column] for column in columns]

    def switch_worths(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        """Return what two cards are worth for a switch. With no such rows, none is ever made."""
        cells = next((self.cells[row] for row in worth_rows_of(hand) if row in self.cells), None)
        return [int(cells[column]) if cells else 0 for column in self._columns(shown)]

    def _columns(self, shown: Sequence[DealerState]) -> list[int]:
        if self.goes_by_upcard:
            return [cards.upcard for cards in shown]
        if shown[0].size < 2:
            raise InputError("this chart is for a game in which the dealer shows two cards")
        return list(map(column_of, shown))


def _first_choice(letters: str, legal: tuple[Action, ...]) -> Action:
    if Action.DECLINE in legal:  # An early surrender is taken only as the first choice.
        letters = letters.replace(NO_CHOICE, "")[:1]
    play = first_legal(letters, legal) or default_action(legal)
    assert play is not None
    return play
