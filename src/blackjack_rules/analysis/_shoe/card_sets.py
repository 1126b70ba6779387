"""Cards packed into one integer, a *card set*, which knows their values but not their order.

Six bits count each value, aces lowest. Two aces and a 2 are ``2 + 1 * 64``, and no cards are 0.
Adding two card sets puts their cards together. Here a value is an index, from 0 for an ace to 9
for a ten.
"""

import numpy as np

from ..._rulebook.numbered import VALUES, Floats, Ints

_SHIFTS: Ints = 6 * np.arange(len(VALUES), dtype=np.int64)
ONE_CARD: Ints = np.int64(1) << _SHIFTS  # By value: the card set of one such card.
NO_CARDS: Ints = np.zeros(1, dtype=np.int64)  # An array whose only card set is the empty one.


def counts_of(card_sets: Ints, values: Ints | slice = slice(None)) -> Ints:
    """Unpack card sets into their count of each value, or of some values, [..., value]."""
    counts: Ints = (card_sets[..., None] >> _SHIFTS[values]) & 63
    return counts


def sizes_of(card_sets: Ints) -> Ints:
    """Return how many cards each card set holds."""
    # The counts are digits in base 64, so this is their sum, as long as that is below 63.
    return card_sets % 63


def values_in(card_sets: Ints) -> Ints:
    """Return the values that at least one of the card sets holds."""
    return np.flatnonzero(counts_of(np.bitwise_or.reduce(card_sets, keepdims=True)))


def keeping_only(values: Ints, card_sets: Ints) -> Ints:
    """Keep the cards of some values, and turn all the rest into cards of one other value.

    The chance that the next cards have those values depends on no more than this, so card sets
    that come out equal can share one calculation.
    """
    other_cards = np.delete(ONE_CARD, values)
    if not len(other_cards):
        return card_sets
    kept = counts_of(card_sets, values) @ ONE_CARD[values]
    return np.asarray(kept + sizes_of(card_sets - kept) * other_cards[0])


def chance_next(card_sets: Ints, left: Floats) -> Floats:
    """Return the chance that each card set is drawn next, in one given order, [card set, ...].

    ``left`` counts the cards of one or more shoes, [value, ...].
    """
    shoe_size = np.maximum(left.sum(axis=0), 0)
    chances = 1 / _ways_to_draw(shoe_size, sizes_of(card_sets), least=1)
    values = values_in(card_sets)
    for value, drawn in zip(values, counts_of(card_sets, values).T, strict=True):
        chances *= _ways_to_draw(left[value], drawn, least=0)
    return chances


def _ways_to_draw(cards: Floats, drawn: Ints, least: int) -> Floats:
    """Return ``cards * (cards - 1) * ...``, with one factor for each card drawn, [drawn, ...].

    No factor is below ``least``, so that 1 makes the result safe to divide by.
    """
    ways = np.ones((drawn.max() + 1, *cards.shape))
    for before in range(drawn.max()):
        ways[before + 1] = ways[before] * np.maximum(cards - before, least)
    return ways[drawn]
