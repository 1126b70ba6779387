"""Ways of playing that the analysis can price, other than best play.

Users give a :class:`ChartLike`, which is asked about cards. The analysis knows only hands'
states, so it plays a :class:`StatePolicy`. :func:`state_policy_of` makes the one into the other.
"""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from .._base.actions import Action
from .._base.errors import InputError
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState
from .._values.cards import CARD_OF_VALUE, Card
from .._values.hands import Hand, make_hand


@runtime_checkable
class ChartLike(Hashable, Protocol):
    """A chart, or anything else with its ``choose``. ``Chart`` itself lives in the layer above."""

    def choose(self, hand: Hand, upcard: Card, legal_actions: Iterable[Action]) -> Action: ...


class StatePolicy(Protocol):
    """Decides from a hand's state, against each of several things that the dealer may show."""

    @property
    def goes_by_upcard(self) -> bool:
        """Whether, where the dealer shows two cards, it matters which of them came first."""

    def plays(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return one of the legal actions for each member of ``shown``."""

    def switch_worths(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        """Return what two cards are worth against each. Two hands switch if that adds worth."""


def state_policy_of(chart: ChartLike | None) -> StatePolicy | None:
    """Return how a chart plays states. ``None`` stands for best play, here and throughout."""
    if chart is None:
        return None
    if not isinstance(chart, ChartLike):
        raise InputError(f"chart must be a Chart, not {type(chart).__name__}")
    own: StatePolicy | None = getattr(chart, "_state_policy", None)  # A Chart brings its own.
    return own or _ExampleHandPolicy(chart)


class _Shape(NamedTuple):
    hard: int
    is_soft: bool
    size: int


def _example_hands() -> dict[_Shape, tuple[Card, ...]]:
    """Return some cards for each total and number of cards that a hand can have."""
    examples: dict[_Shape, tuple[Card, ...]] = {}
    waiting: list[tuple[Card, ...]] = [()]
    for cards in waiting:
        for card in CARD_OF_VALUE.values():
            hand = make_hand((*cards, card))
            shape = _Shape(hand.hard_total, hand.is_soft, len(hand.cards))
            if shape not in examples:
                examples[shape] = hand.cards
                if not hand.is_bust:
                    waiting.append(hand.cards)
    return examples


class _ExampleHandPolicy:
    """Plays a state by asking ``choose`` about one hand that has that state."""

    goes_by_upcard = True

    def __init__(self, chart: ChartLike) -> None:
        self._chart = chart
        self._examples = _example_hands()

    def plays(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        values = [face.value for face in hand.opening]
        if hand.size == len(values) + 1:  # The total gives the one other card away.
            values.append(hand.hard - sum(values))
        cards = Hand(values or self._examples[_Shape(hand.hard, hand.soft, hand.size)])
        return [self._chart.choose(cards, CARD_OF_VALUE[dealer.upcard], legal) for dealer in shown]

    def switch_worths(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        raise InputError("only a Chart can say when to switch")
