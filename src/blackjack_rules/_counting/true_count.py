"""Turning the sum of the tags into the count that is acted on. The kernel compiles this too."""

import math
from typing import NamedTuple

ROUNDINGS = ("floor", "truncate", "round")
HIGHEST_TRUE_COUNT = 20  # Ramps and reports go from minus this to this,
HIGHEST_COUNT = 100  # or for a running count, this.


class Scale(NamedTuple):
    """A count's arithmetic, for one shoe."""

    is_running: bool
    start: float
    rounding: int  # Its place in ROUNDINGS.
    deck_size: int
    shoe_size: int
    drift: float  # What a deck's tags add up to only because it lacks some ranks.
    highest: int


def true_count(scale: Scale, tags: float, unseen_cards: int) -> float:
    """Divide the sum of the tags by the decks not yet seen."""
    drift = scale.drift * (scale.shoe_size - unseen_cards)
    return (tags * scale.deck_size - drift) / max(unseen_cards, 1)


def playing_count(scale: Scale, tags: float, unseen_cards: int) -> float:
    """Return the count to compare with a threshold. To round down for a whole one is moot."""
    if scale.is_running:
        return scale.start + tags
    return rounded(true_count(scale, tags, unseen_cards), scale.rounding)


def rounded(count: float, rounding: int) -> float:
    if rounding:
        return float(math.trunc(count) if rounding == 1 else math.floor(count + 0.5))
    return count


def whole_count(scale: Scale, count: float) -> int:
    """Round a playing count down, into the range of ramps and reports."""
    return max(-scale.highest, min(math.floor(count), scale.highest))
