"""The cards that a counter has seen, as the analysis takes them."""

from collections.abc import Iterable
from typing import Any, Self

from .cards import Card


class Seen(tuple[Card, ...]):
    """Cards in the order that they showed. It knows which belong to a round still in play."""

    in_play: tuple[Card, ...]

    def __new__(cls, cards: Iterable[Card] = (), in_play: int = 0) -> Self:
        seen = super().__new__(cls, cards)
        seen.in_play = seen[len(seen) - in_play :]
        return seen

    def __add__(self, later: tuple[Any, ...]) -> tuple[Any, ...]:
        """Cards that are added during a round count as shown in it."""
        cards = super().__add__(later)
        return Seen(cards, len(self.in_play) + len(later)) if self.in_play else cards

    def __radd__(self, earlier: tuple[Any, ...]) -> tuple[Any, ...]:
        if not isinstance(earlier, tuple):
            return NotImplemented
        return Seen((*earlier, *self), len(self.in_play))
