"""A set of cards as one integer, its *key*: six bits count each value. Keys add as sets do."""

import numpy as np

from .._rulebook.numbered import VALUES, Floats, Ints

_SHIFTS: Ints = 6 * np.arange(len(VALUES), dtype=np.int64)
KEYS: Ints = np.int64(1) << _SHIFTS


def counts_of(keys: Ints, values: Ints | slice = slice(None)) -> Ints:
    """Add an axis with how many cards of each value, or of some, every key holds."""
    counts: Ints = (keys[..., None] >> _SHIFTS[values]) & 63
    return counts


def sizes_of(keys: Ints) -> Ints:
    """Return how many cards each key holds, by casting out 63s. No hands hold so many."""
    return keys % 63


def values_in(keys: Ints) -> Ints:
    """Return the values, less one, that any of some keys holds."""
    return np.flatnonzero(counts_of(np.bitwise_or.reduce(keys, keepdims=True)))


def blurred(keys: Ints, values: Ints) -> Ints:
    """Make keys equal that hold as many cards, and as many of each of some values."""
    spare = np.delete(KEYS, values)
    if not len(spare):
        return keys
    kept = counts_of(keys, values) @ KEYS[values]
    return np.asarray(kept + sizes_of(keys - kept) * spare[0])


def chance_next(keys: Ints, left: Floats) -> Floats:
    """Return the chance that each key's cards come next in one order, [key, ...].

    ``left`` is [value, ...].
    """
    chances = 1 / _orders(np.maximum(left.sum(axis=0), 0), sizes_of(keys), least=1)
    values = values_in(keys)
    for value, drawn in zip(values, counts_of(keys, values).T, strict=True):
        chances *= _orders(left[value], drawn, least=0)
    return chances


def _orders(cards: Floats, drawn: Ints, least: int) -> Floats:
    """Count the orders in which so many of some cards can be drawn, [drawn, ...]."""
    orders = np.ones((drawn.max() + 1, *cards.shape))
    for before in range(drawn.max()):
        orders[before + 1] = orders[before] * np.maximum(cards - before, least)
    return orders[drawn]
