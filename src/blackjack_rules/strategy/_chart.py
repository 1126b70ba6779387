"""A strategy chart, and how a hand is looked up in it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, final

from .._model import checks, documents
from .._model.actions import Action
from .._model.cards import Card, Cards
from .._model.errors import ChartError, InputError
from .._model.hands import Hand, make_hand, read_ranks, read_upcard
from .._model.text import show
from .._play.views import RoundView, default_action
from .._rules.rules import Rules
from . import _pictures, _sheets
from ._rows import Kind, Row, actions_of, pair_row, power_split_row
from ._sheets import Cells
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

    __slots__ = ("_cells", "_csv")

    def __init__(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        self._fill(_sheets.read_mapping(rows))

    def _fill(self, cells: Cells) -> "Chart":
        self._cells = cells
        self._csv = _sheets.write_csv(cells)
        return self

    def advise(self, view: RoundView) -> Action:
        """Return the chart's play for the active hand. It is always one of the legal actions.

        Insurance and even money are declined.
        """
        hand = checks.instance(view, RoundView, "view").active_hand
        if hand is None:
            raise InputError("the round is over, so there is nothing to advise")
        return self._choose(hand, view.dealer.cards[0], view.legal_actions)

    def choose(
        self, hand: Hand | Cards, upcard: Card | str, legal_actions: Iterable[Action | str]
    ) -> Action:
        """Return the chart's play among these actions, for cards that are not in a round."""
        given = checks.items(legal_actions, "legal_actions")
        actions = tuple(action for action in Action if action in given)
        if not all(action in actions for action in given) or not default_action(actions):
            raise InputError(f"{show(given)} are not the legal actions of a decision")
        cards = hand if isinstance(hand, Hand) else make_hand(read_ranks(hand))
        return self._choose(cards, read_upcard(upcard), actions)

    def _choose(self, hand: Hand, upcard: Card, legal_actions: tuple[Action, ...]) -> Action:
        if Action.KEEP in legal_actions and Action.REPLACE in legal_actions:
            return Action.KEEP if self._keeps(hand, upcard) else Action.REPLACE
        for action in self._preferences(hand, upcard):
            if action in legal_actions:
                return action
            if Action.DECLINE in legal_actions:
                break  # An early surrender is taken only as the first choice.
        fallback = default_action(legal_actions)
        assert fallback is not None
        return fallback

    def _preferences(self, hand: Hand, upcard: Card) -> Iterator[Action]:
        """Yield the plays of every row that fits, from the most particular row to the total's."""
        rows = [Row(Kind.CARDS, hand.is_soft, hand.total, len(hand.cards))]
        if len(hand.cards) == 2:
            first, second = (card.value for card in hand.cards)
            rows = [power_split_row(first, second), *[pair_row(first)] * (first == second)]
        for row in (*rows, Row(Kind.TOTAL, hand.is_soft, hand.total)):
            if row in self._cells:
                yield from actions_of(self._cells[row][upcard.value])

    def _keeps(self, hand: Hand, upcard: Card) -> bool:
        doubled = make_hand(hand.cards[:2])
        row = self._cells.get(Row(Kind.KEEP, doubled.is_soft, doubled.total))
        return not hand.is_bust and hand.total >= (
            int(row[upcard.value]) if row else _KEEP_WITH_NO_ROW
        )

    @staticmethod
    def load(path: documents.Path, *, rules: Rules | None = None) -> "Chart":
        """Read a chart from a file of CSV, Markdown or aligned text.

        :param rules: The game, which settles cells such as ``Ph`` and ``Y/N``: split only with
            double after split.
        :raises ChartError: With the row and column of every missing, unknown or ambiguous cell.
        """
        source = documents.path_text(path)
        try:
            data = documents.read_file(source, _sheets.LARGEST_FILE)
        except InputError as error:
            raise ChartError([("", str(error))], source) from error.__cause__
        return Chart.__new__(Chart)._fill(_sheets.read_text(data, rules, source))

    @staticmethod
    def from_csv(text: str | bytes, *, rules: Rules | None = None) -> "Chart":
        """Read the contents of a file, as :meth:`load` does."""
        return Chart.__new__(Chart)._fill(_sheets.read_text(text, rules))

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
