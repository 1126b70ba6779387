"""A strategy chart, and how a hand is looked up in it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, final

from .._base import checks, documents
from .._base.actions import Action
from .._base.errors import CardError, InputError
from .._base.text import show
from .._options.rules import Rules
from .._round.views import RoundView
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import Face, HandState, Status, switched
from .._values.cards import Card, CardLike, Cards
from .._values.hands import Hand, read_shown
from . import _pictures
from ._columns import UPCARDS, column_name, column_of
from ._files import charts
from ._files.charts import Cells, columns_of
from ._rows import NO_CHOICE, Row, first_legal, rows_of, worth_rows_of

KEEP_WITH_NO_ROW = 17
_ANY_RULES = Rules()
_SWITCH = Action.SWITCH  # Looking a member up in its enum is slow before Python 3.12.


@final
class Chart:
    """What to play for each hand against each upcard. Immutable and hashable.

    >>> from blackjack_rules import presets
    >>> from blackjack_rules.strategy import basic_strategy
    >>> rows = basic_strategy(presets.CLASSIC).to_dict()
    >>> rows["hard 16"]["10"] = "S"
    >>> Chart(rows).choose("TS 6D", "KH", ["hit", "stand"])
    <Action.STAND: 'stand'>

    :param rows: Cells by row and then by upcard, as :meth:`to_dict` gives them.
    :raises ChartError: With the row and column of every missing or unknown cell.
    """

    __slots__ = ("_answers", "_cells", "_csv", "_goes_by_upcard", "_plays")

    def __init__(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        self._fill(charts.read_mapping(rows))

    def _fill(self, cells: Cells) -> "Chart":
        self._cells = cells
        self._csv = charts.write_csv(cells)
        self._goes_by_upcard = columns_of(cells) == list(UPCARDS)
        self._plays: dict[tuple[tuple[Row, ...], tuple[Action, ...]], dict[int, Action]] = {}
        self._answers: dict[object, Action] = {}
        return self

    def advise(self, view: RoundView) -> Action:
        """Return the chart's play for the active hand. It is always one of the legal actions.

        Insurance and even money are declined.
        """
        if type(view) is not RoundView:
            checks.instance(view, RoundView, "view")
        hand, legal = view.active_hand, view.legal_actions
        if hand is None or not legal:
            why = "is over" if view.is_over else "is not waiting for this player"
            raise InputError(f"the round {why}, so there is nothing to advise")
        shown = _shown(view.dealer.cards)
        if _SWITCH not in legal:
            return self._play_one(hand, shown, legal)
        left = [box.hands[0].is_active for box in view.boxes].index(True)
        pair = [_state_of(box.hands[0], legal) for box in view.boxes[left : left + 2]]
        swapped = [switched(_ANY_RULES, *pair), switched(_ANY_RULES, *pair[::-1])]
        before, after = (sum(self._worth(h, shown)[0] for h in hands) for hands in (pair, swapped))
        return Action.SWITCH if after > before else Action.DECLINE

    def choose(
        self, hand: Hand | Cards, upcard: CardLike | Cards, legal_actions: Iterable[Action | str]
    ) -> Action:
        """Return the chart's play among these actions, for cards that are not in a round.

        ``upcard`` takes both of the dealer's cards where both show. A switch needs :meth:`advise`.
        """
        given = checks.items(legal_actions, "legal_actions")
        legal = tuple(action for action in Action if action in given)
        if not all(action in legal for action in given) or not default_action(legal):
            raise InputError(f"{show(given)} are not the legal actions of a decision")
        if Action.SWITCH in legal:
            raise InputError("a switch depends on both hands: pass the round's view to advise")
        if len(shown := read_shown(upcard)) not in (1, 2):
            raise CardError(f"the upcard must be one card, or the two that show, not {len(shown)}")
        cards = hand if isinstance(hand, Hand) else Hand(hand)
        return self._play_one(cards, _shown(shown), legal)

    def _play_one(self, hand: Hand, shown: tuple[DealerState], legal: tuple[Action, ...]) -> Action:
        if (play := self._answers.get(asked := (_facts(hand), shown, legal))) is None:
            play = self._answers[asked] = self._play(_state_of(hand, legal), shown, legal)[0]
        return play

    # For the analysis and the simulator, which play states and not cards

    def _play(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return the play against each thing that the dealer may show."""
        rows, columns = rows_of(hand), self._columns(shown)
        if hand.status is Status.REVIEWING:
            cells = self._cells.get(rows[0])
            lowest = (int(cells[column]) if cells else KEEP_WITH_NO_ROW for column in columns)
            return [Action.KEEP if low <= hand.total <= 21 else Action.REPLACE for low in lowest]
        if (plays := self._plays.get((rows, legal))) is None:
            fitting = [self._cells[row] for row in rows if row in self._cells]
            plays = self._plays[rows, legal] = {
                column: _first_choice("".join(row[column] for row in fitting), legal)
                for column in columns_of(self._cells)
            }
        return [plays[column] for column in columns]

    def _worth(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        """Return what two cards are worth for a switch. With no such rows, none is ever made."""
        cells = next((self._cells[r] for r in worth_rows_of(hand) if r in self._cells), None)
        return [int(cells[column]) if cells else 0 for column in self._columns(shown)]

    def _columns(self, shown: Sequence[DealerState]) -> list[int]:
        if self._goes_by_upcard:
            return [cards.upcard for cards in shown]
        if shown[0].size < 2:
            raise InputError("this chart is for a game in which the dealer shows two cards")
        return list(map(column_of, shown))

    @staticmethod
    def load(path: documents.Path, *, rules: Rules | None = None) -> "Chart":
        """Read a chart from a file of CSV, Markdown or aligned text.

        :param rules: The game, which settles cells such as ``Ph`` and ``Y/N``: split only with
            double after split. A cell for a move that the game lacks then warns.
        :raises ChartError: With the row and column of every missing, unknown or ambiguous cell.
        """
        data, source = charts.load(path, charts.LARGEST_FILE)
        return Chart.__new__(Chart)._fill(charts.read_text(data, rules, source))

    @staticmethod
    def from_csv(text: str | bytes, *, rules: Rules | None = None) -> "Chart":
        """Read the contents of a file, as :meth:`load` does."""
        return Chart.__new__(Chart)._fill(charts.read_text(text, rules))

    def save(self, path: documents.Path) -> None:
        """Write a CSV file, in place of any that is there."""
        charts.save(path, self._csv)

    def to_csv(self) -> str:
        """Return the chart as CSV."""
        return self._csv

    def to_dict(self) -> dict[str, dict[str, str]]:
        """Return a copy of the cells, by row and then by upcard."""
        return {
            str(row): {column_name(column): cell for column, cell in plays.items()}
            for row, plays in self._cells.items()
        }

    def to_text(self, *, color: bool = False) -> str:
        """Draw the chart for a terminal. ``str(chart)`` is this without colour."""
        return _pictures.to_text(self._cells, color)

    def to_html(self) -> str:
        """Draw the chart as an HTML table. Notebooks show this by themselves."""
        return _pictures.to_html(self._cells)

    _repr_html_ = to_html

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Chart: {len(self._cells)} rows>"

    def __eq__(self, other: object) -> bool:
        return self._csv == other._csv if isinstance(other, Chart) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._csv)

    def __reduce__(self) -> tuple[Any, ...]:
        return Chart.from_csv, (self._csv,)


@lru_cache(maxsize=1024)
def _shown(cards: tuple[Card, ...]) -> tuple[DealerState]:
    return (DealerState.of(cards),)


def _facts(hand: Hand) -> tuple[int, bool, int, tuple[int, ...], int, bool]:
    """Return all that a chart can ask about a hand."""
    cards, fields = hand.cards, hand.__dict__
    first_two = (cards[0].value, cards[1].value) if len(cards) > 1 else ()
    is_free = bool(fields.get("free"))
    return hand.hard_total, hand.is_soft, len(cards), first_two, fields.get("doubles", 0), is_free


def _state_of(hand: Hand, legal: tuple[Action, ...]) -> HandState:
    hard, is_soft, size, first_two, doubles, is_free = _facts(hand)
    is_reviewing = Action.KEEP in legal and Action.REPLACE in legal
    return HandState(
        hard,
        is_soft,
        size,
        tuple([Face(value, value) for value in first_two if is_reviewing or size == 2]),
        status=Status.REVIEWING if is_reviewing else Status.OPEN,
        stakes=(1,) * (1 + (doubles or Action.RESCUE in legal)),
        free=is_free,
    )


def _first_choice(letters: str, legal: tuple[Action, ...]) -> Action:
    if Action.DECLINE in legal:  # An early surrender is taken only as the first choice.
        letters = letters.replace(NO_CHOICE, "")[:1]
    play = first_legal(letters, legal) or default_action(legal)
    assert play is not None
    return play
