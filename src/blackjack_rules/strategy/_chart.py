"""A strategy chart, and how a hand is looked up in it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, final

from .._base import checks, documents
from .._base.actions import Action
from .._base.errors import ChartError, InputError
from .._base.text import show
from .._round.views import RoundView, default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import Face, HandState, Status
from .._rules.rules import Rules
from .._things.cards import Card, CardLike, Cards
from .._things.hands import Hand, make_hand, read_ranks, read_upcard
from . import _files, _pictures
from ._columns import UPCARDS
from ._files import Cells
from ._rows import Row, actions_of, rows_of
from ._words import card_name

_KEEP_WITH_NO_ROW = 17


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

    __slots__ = ("_cells", "_csv", "_plays")

    def __init__(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        self._fill(_files.read_mapping(rows))

    def _fill(self, cells: Cells) -> "Chart":
        self._cells = cells
        self._csv = _files.write_csv(cells)
        self._plays: dict[tuple[tuple[Row, ...], tuple[Action, ...]], dict[int, Action]] = {}
        return self

    def advise(self, view: RoundView) -> Action:
        """Return the chart's play for the active hand. It is always one of the legal actions.

        Insurance and even money are declined.
        """
        hand = checks.instance(view, RoundView, "view").active_hand
        if hand is None:
            raise InputError("the round is over, so there is nothing to advise")
        return self._choose(hand, view.dealer.cards, view.legal_actions)

    def choose(
        self, hand: Hand | Cards, upcard: CardLike, legal_actions: Iterable[Action | str]
    ) -> Action:
        """Return the chart's play among these actions, for cards that are not in a round."""
        given = checks.items(legal_actions, "legal_actions")
        actions = tuple(action for action in Action if action in given)
        if not all(action in actions for action in given) or not default_action(actions):
            raise InputError(f"{show(given)} are not the legal actions of a decision")
        cards = hand if isinstance(hand, Hand) else make_hand(read_ranks(hand))
        return self._choose(cards, (read_upcard(upcard),), actions)

    def _choose(self, hand: Hand, shown: tuple[Card, ...], legal: tuple[Action, ...]) -> Action:
        is_reviewing = Action.KEEP in legal and Action.REPLACE in legal
        first_two = hand.cards[:2] if is_reviewing or len(hand.cards) == 2 else ()
        state = HandState(
            hand.hard_total,
            hand.is_soft,
            len(hand.cards),
            tuple([Face(card.value, card.value) for card in first_two]),
            status=Status.REVIEWING if is_reviewing else Status.OPEN,
        )
        return self._play(state, [DealerState.of(shown[:1])], legal)[0]

    def _play(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return the play against each thing that the dealer may show."""
        rows = rows_of(hand)
        if hand.status is Status.REVIEWING:
            cells = self._cells.get(rows[0])
            lowest = (int(cells[cards.hard]) if cells else _KEEP_WITH_NO_ROW for cards in shown)
            return [Action.KEEP if low <= hand.total <= 21 else Action.REPLACE for low in lowest]
        if (plays := self._plays.get((rows, legal))) is None:
            fitting = [self._cells[row] for row in rows if row in self._cells]
            plays = self._plays[rows, legal] = {
                column: _first_legal("".join(row[column] for row in fitting), legal)
                for column in UPCARDS
            }
        return [plays[cards.hard] for cards in shown]

    @staticmethod
    def load(path: documents.Path, *, rules: Rules | None = None) -> "Chart":
        """Read a chart from a file of CSV, Markdown or aligned text.

        :param rules: The game, which settles cells such as ``Ph`` and ``Y/N``: split only with
            double after split.
        :raises ChartError: With the row and column of every missing, unknown or ambiguous cell.
        """
        source = documents.path_text(path)
        try:
            data = documents.read_file(source, _files.LARGEST_FILE)
        except InputError as error:
            raise ChartError([("", str(error))], source) from error.__cause__
        return Chart.__new__(Chart)._fill(_files.read_text(data, rules, source))

    @staticmethod
    def from_csv(text: str | bytes, *, rules: Rules | None = None) -> "Chart":
        """Read the contents of a file, as :meth:`load` does."""
        return Chart.__new__(Chart)._fill(_files.read_text(text, rules))

    def save(self, path: documents.Path) -> None:
        """Write a CSV file, in place of any that is there."""
        target = documents.path_text(path)
        try:
            with open(target, "w", encoding="utf-8", newline="") as file:
                file.write(self._csv)
        except (OSError, ValueError) as error:
            cause = f"cannot be written: {getattr(error, 'strerror', error)}"
            raise ChartError([("", cause)], target) from error

    def to_csv(self) -> str:
        """Return the chart as CSV."""
        return self._csv

    def to_dict(self) -> dict[str, dict[str, str]]:
        """Return a copy of the cells, by row and then by upcard."""
        return {
            str(row): {card_name(upcard): cell for upcard, cell in plays.items()}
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


def _first_legal(letters: str, legal: tuple[Action, ...]) -> Action:
    plays = actions_of(letters)
    if Action.DECLINE in legal:
        plays = plays[:1]  # An early surrender is taken only as the first choice.
    play = next((action for action in plays if action in legal), default_action(legal))
    assert play is not None
    return play
