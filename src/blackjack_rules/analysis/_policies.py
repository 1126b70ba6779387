"""Charts as the analysis plays them. They live in the layer above."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol, cast, runtime_checkable

from .._base.actions import Action
from .._base.errors import InputError
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState
from .._values.cards import CARD_OF_VALUE, Card
from .._values.hands import Hand, make_hand


@runtime_checkable
class ChartLike(Hashable, Protocol):
    def choose(self, hand: Hand, upcard: Card, legal_actions: Iterable[Action]) -> Action: ...


class Player(Protocol):
    """Each answer is a list, with one member for each thing that the dealer may show."""

    @property
    def _goes_by_upcard(self) -> bool: ...

    def _play(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]: ...

    def _worth(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]: ...


def player_of(chart: ChartLike | None) -> Player | None:
    if chart is not None and not isinstance(chart, ChartLike):
        raise InputError(f"chart must be a Chart, not {type(chart).__name__}")
    return cast(Player, chart) if chart is None or hasattr(chart, "_play") else _ByCards(chart)


class _ByCards:
    """Something with a chart's ``choose``, which is asked about one hand of each state."""

    _goes_by_upcard = True

    def __init__(self, chart: ChartLike) -> None:
        self._chart = chart
        self._hands: dict[tuple[int, bool, int], tuple[Card, ...]] = {}
        waiting: list[tuple[Card, ...]] = [()]
        for cards in waiting:
            for hand in (make_hand((*cards, card)) for card in CARD_OF_VALUE.values()):
                shape = hand.hard_total, hand.is_soft, len(hand.cards)
                if self._hands.setdefault(shape, hand.cards) is hand.cards and not hand.is_bust:
                    waiting.append(hand.cards)

    def _play(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        values = [face.value for face in hand.opening]
        values += [hand.hard - sum(values)] * (hand.size == len(values) + 1)
        cards = Hand(values or self._hands[hand.hard, hand.soft, hand.size])
        return [self._chart.choose(cards, CARD_OF_VALUE[dealer.upcard], legal) for dealer in shown]

    def _worth(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        raise InputError("only a Chart can say when to switch")
