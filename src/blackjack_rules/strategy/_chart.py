"""A strategy chart, and how a hand is looked up in it."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, final

from .._base import checks, documents
from .._base.errors import CardError, InputError
from .._base.text import show
from .._options.rules import Rules
from .._round.views import RoundView
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.from_cards import state_as_told
from .._rulebook.hand import HandState, switched
from .._values.actions import Action
from .._values.cards import CARD_OF_VALUE, Card, CardLike, Cards
from .._values.hands import Hand, read_shown
from . import _pictures
from ._cell_policy import CellPolicy
from ._columns import column_name
from ._files import charts, lines
from ._rows import Cells

_ANY_RULES = Rules()
_ANSWERS_KEPT = 16384
_SWITCH, _KEEP = Action.SWITCH, Action.KEEP  # Looking them up is slow before Python 3.12.


class Cell(NamedTuple):
    """A place in a chart. Its row and column are named as in :meth:`Chart.to_dict`."""

    row: str
    """The row, such as ``"hard 16"`` or ``"keep hard 10"``."""
    upcard: str
    """The column, such as ``"10"`` or ``"A"``, or ``"H16"`` where the dealer shows two cards."""


@final
class Chart:
    """A strategy chart, which says what to play for each hand against each upcard.

    Get one from :func:`basic_strategy`, read one with :meth:`load`, or make one from a dict, as
    below. A chart is immutable and hashable.

    >>> from blackjack_rules import presets
    >>> from blackjack_rules.strategy import basic_strategy
    >>> rows = basic_strategy(presets.CLASSIC).to_dict()
    >>> rows["hard 16"]["10"] = "S"
    >>> Chart(rows).choose("TS 6D", "KH", ["hit", "stand"])
    <Action.STAND: 'stand'>

    :param rows: The cells, by row and then by upcard, as :meth:`to_dict` gives them.
    :raises ChartError: If any cell is missing or unknown. The error names the row and column of
        each.
    """

    __slots__ = ("_answers", "_csv", "_state_policy")

    def __init__(self, rows: Mapping[str, Mapping[str, str]]) -> None:
        self._set_cells(charts.read_mapping(rows))

    def _set_cells(self, cells: Cells) -> None:
        self._state_policy = CellPolicy(cells)
        self._csv = charts.write_csv(cells)
        self._answers: dict[object, Action] = {}

    def advise(self, view: RoundView) -> Action:
        """Return the chart's play for the active hand of a round's view.

        The play is always one of the legal actions. Insurance and even money are declined.

        :raises InputError: If the view is not waiting for a decision.
        """
        hand, legal = _hand_to_play(view), view.legal_actions
        shown = _shown(view.dealer.cards)
        if _SWITCH not in legal:
            return self._play_one(hand, shown, legal)
        left = [box.hands[0].is_active for box in view.boxes].index(True)
        pair = [_state_of(*_told(box.hands[0]), legal) for box in view.boxes[left : left + 2]]
        swapped = [switched(_ANY_RULES, *pair), switched(_ANY_RULES, *pair[::-1])]
        worths = self._state_policy.switch_worths
        before, after = (sum(worths(h, shown)[0] for h in hands) for hands in (pair, swapped))
        return Action.SWITCH if after > before else Action.DECLINE

    def cell(self, view: RoundView) -> Cell | None:
        """Return the cell that :meth:`advise` takes its play from, or ``None`` if there is none.

        No cell decides insurance or even money, or a hand for which the chart has no row. For an
        early surrender, you get the cell that holds the hand's first choice of play. A switch is
        decided by comparing four ``worth`` cells, and you get the cell of the left hand as it was
        dealt.
        """
        hand, legal = _hand_to_play(view), view.legal_actions
        shown = _shown(view.dealer.cards)
        (column,) = self._state_policy.columns(shown)
        row = self._state_policy.deciding_row(_state_of(*_told(hand), legal), *shown, legal)
        return Cell(str(row), column_name(column)) if row else None

    def choose(
        self, hand: Hand | Cards, upcard: CardLike | Cards, legal_actions: Iterable[Action | str]
    ) -> Action:
        """Return the chart's play for some cards, without needing a round.

        It cannot decide a switch, which depends on two hands. Use :meth:`advise` for that.

        :param hand: The player's cards, such as ``"TS 6D"``.
        :param upcard: The dealer's upcard, or both cards in a game that shows both.
        :param legal_actions: The actions to choose among, such as ``["hit", "stand"]``.
        """
        given = checks.items(legal_actions, "legal_actions")
        are_names = all(isinstance(action, str) for action in given)
        if not (legal := are_names and _decision_among(given)):
            raise InputError(f"{show(given)} are not the legal actions of a decision")
        if _SWITCH in legal:
            raise InputError("a switch depends on both hands: pass the round's view to advise")
        if len(shown := read_shown(upcard)) not in (1, 2):
            raise CardError(f"the upcard must be one card, or the two that show, not {len(shown)}")
        cards = hand if isinstance(hand, Hand) else Hand(hand)
        return self._play_one(cards, _shown(shown), legal)

    def _play_one(self, hand: Hand, shown: tuple[DealerState], legal: tuple[Action, ...]) -> Action:
        values, doubles, is_free = _told(hand)
        if _KEEP not in legal:  # Only a card to keep or replace makes their order matter.
            values = tuple(sorted(values))
        question = values, doubles, is_free, shown, legal
        if (play := self._answers.get(question)) is None:
            if len(self._answers) >= _ANSWERS_KEPT:
                self._answers.clear()
            state = _state_of(values, doubles, is_free, legal)
            (play,) = self._state_policy.plays(state, shown, legal)
            self._answers[question] = play
        return play

    @staticmethod
    def load(
        path: documents.Path,
        *,
        rules: Rules | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> "Chart":
        """Read a chart from a file of CSV, Markdown or aligned text.

        :param path: The file.
        :param rules: The game that the chart is for. Published charts have cells such as ``Ph`` and
            ``Y/N``, which mean "split only if you may double after a split". They are refused
            unless the rules say which applies.
        :param columns: Maps a heading that the library does not know to one that it does, as in
            ``{"As": "A"}``.
        :raises ChartError: If any cell is missing, unknown or ambiguous, or a line holds a play
            and cannot be read. The error names the line, row and column of each.
        """
        data, source = lines.load(path)
        return chart_of_cells(charts.read_text(data, rules, columns, source))

    @staticmethod
    def from_csv(
        text: str | bytes, *, rules: Rules | None = None, columns: Mapping[str, str] | None = None
    ) -> "Chart":
        """Read a chart from text or bytes, as :meth:`load` reads a file."""
        return chart_of_cells(charts.read_text(text, rules, columns, None))

    def save(self, path: documents.Path) -> None:
        """Write the chart to a CSV file, replacing the file if it exists."""
        lines.save(path, self._csv)

    def to_csv(self) -> str:
        """Return the chart as CSV."""
        return self._csv

    def to_dict(self) -> dict[str, dict[str, str]]:
        """Return a copy of the cells, by row and then by upcard."""
        return {
            str(row): {column_name(column): cell for column, cell in plays.items()}
            for row, plays in self._state_policy.cells.items()
        }

    def to_rows(self) -> list[dict[str, str]]:
        """Return a dict for each row, for a data frame. Its keys are ``"hand"`` and the upcards."""
        return [{"hand": row, **cells} for row, cells in self.to_dict().items()]

    def to_text(self, *, color: bool = False) -> str:
        """Return the chart drawn for a terminal. ``str(chart)`` is the same, without colour."""
        return _pictures.to_text(self._state_policy.cells, color)

    def to_html(self) -> str:
        """Return the chart as an HTML table, which is also how a notebook shows it."""
        return _pictures.to_html(self._state_policy.cells)

    _repr_html_ = to_html

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return f"<Chart: {len(self._state_policy.cells)} rows>"

    def __eq__(self, other: object) -> bool:
        return self._csv == other._csv if isinstance(other, Chart) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._csv)

    def __reduce__(self) -> tuple[Any, ...]:
        return Chart.from_csv, (self._csv,)


def chart_of_cells(cells: Cells) -> Chart:
    """Make a chart from cells that are already checked and in order."""
    chart = Chart.__new__(Chart)
    chart._set_cells(cells)
    return chart


def policy_of(chart: Chart) -> CellPolicy:
    """Return what holds a chart's cells and plays states from them."""
    return chart._state_policy


def _hand_to_play(view: RoundView) -> Hand:
    if type(view) is not RoundView:
        checks.instance(view, RoundView, "view")
    hand = view.active_hand
    if hand is None or not view.legal_actions:
        why = "is over" if view.is_over else "is not waiting for this player"
        raise InputError(f"the round {why}, so there is nothing to advise")
    return hand


@lru_cache(maxsize=256)
def _decision_among(names: tuple[str, ...]) -> tuple[Action, ...]:
    """Return the named actions in their usual order, or none if no decision could offer them."""
    legal = tuple(action for action in Action if action in names)
    return legal if all(name in legal for name in names) and default_action(legal) else ()


@lru_cache(maxsize=1024)
def _shown(cards: tuple[Card, ...]) -> tuple[DealerState]:
    return (DealerState.of(cards),)


def _told(hand: Hand) -> tuple[tuple[int, ...], int, bool]:
    """Return a hand's values, its doubles and whether it is free: a key that is quick to hash."""
    fields = hand.__dict__  # Only a round's hands have the last two.
    values = tuple([card.value for card in hand.cards])
    return values, fields.get("doubles", 0), bool(fields.get("free"))


@lru_cache(maxsize=_ANSWERS_KEPT)
def _state_of(
    values: tuple[int, ...], doubles: int, is_free: bool, legal: tuple[Action, ...]
) -> HandState:
    """Return a hand's state. Its legal actions can show what its cards do not."""
    return state_as_told(
        _ANY_RULES,
        [CARD_OF_VALUE[value] for value in values],
        doubles=doubles or int(Action.RESCUE in legal),
        is_free=is_free,
        is_reviewing=Action.KEEP in legal and Action.REPLACE in legal,
    )
