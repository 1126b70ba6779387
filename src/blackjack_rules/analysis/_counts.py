"""A set of cards as one integer, its *key*: six bits count each value. Keys add as sets do."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._model.cards import CARD_OF_VALUE, Card

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]

CARDS = tuple(CARD_OF_VALUE.values())  # Ace to ten: the order of every axis of card values.
_BITS = 6
_SHIFTS: Ints = _BITS * np.arange(len(CARDS), dtype=np.int64)
CARD_KEYS: Ints = np.int64(1) << _SHIFTS


def key_of(cards: Iterable[Card]) -> int:
    return sum(1 << _BITS * (card.value - 1) for card in cards)


def counts_of(keys: Ints) -> Ints:
    """Add an axis with how many cards of each value every key holds."""
    counts: Ints = (keys[..., None] >> _SHIFTS) & (2**_BITS - 1)
    return counts
