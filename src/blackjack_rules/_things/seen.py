"""The cards that a counter has seen, as the analysis takes them."""

from collections.abc import Iterable
from typing import Self

from .cards import Card


class Seen(tuple[Card, ...]):
    """Cards in the order that they showed. It knows which belong to a round still in play."""

    in_play: tuple[Card, ...]

    def __new__(cls, cards: Iterable[Card] = (), in_play: int = 0) -> Self:
        seen = super().__new__(cls, cards)
        seen.in_play = seen[len(seen) - in_play :]
        return seen
