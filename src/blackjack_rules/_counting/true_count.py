"""Turning the sum of the tags into the count that is acted on. The kernel compiles this too."""

import math
from typing import NamedTuple

ROUNDINGS = ("floor", "truncate", "round")
_TRUNCATE = ROUNDINGS.index("truncate")
_ROUND = ROUNDINGS.index("round")

# Ramps and reports go from minus these to these, for a true count and for a running count.
HIGHEST_TRUE_COUNT = 20
HIGHEST_COUNT = 100


class Scale(NamedTuple):
    """What it takes to turn a sum of tags into a count, for one system and one size of shoe."""

    is_running: bool
    start: float
    rounding: int  # Its place in ROUNDINGS.
    deck_size: int
    shoe_size: int
    drift: float  # What the tags of one deck add up to.
    highest: int
    estimate_to: float  # The unseen cards are judged to the nearest so many, or 0 if exactly.


def true_count(scale: Scale, tags: float, unseen_cards: int) -> float:
    """Divide the sum of the tags, less what as many ordinary cards add, by the decks unseen."""
    drift = scale.drift * (scale.shoe_size - unseen_cards)
    unseen = float(max(unseen_cards, 1))
    if scale.estimate_to:
        unseen = max(math.floor(unseen / scale.estimate_to + 0.5), 1) * scale.estimate_to
    return (tags * scale.deck_size - drift) / unseen


def playing_count(scale: Scale, tags: float, unseen_cards: int) -> float:
    """Return the count to compare with a threshold: the running count, or the true one rounded."""
    if scale.is_running:
        return scale.start + tags
    return rounded(true_count(scale, tags, unseen_cards), scale.rounding)


def rounded(count: float, rounding: int) -> float:
    """Round a true count in one of the ``ROUNDINGS``, which is given by its place.

    ``floor`` leaves the fraction on, since a threshold for insurance need not be whole.
    """
    if rounding == _TRUNCATE:
        return float(math.trunc(count))
    if rounding == _ROUND:
        return float(math.floor(count + 0.5))
    return count


def whole_count(scale: Scale, count: float) -> int:
    """Round a playing count down, into the range of ramps and reports."""
    return max(-scale.highest, min(math.floor(count), scale.highest))
