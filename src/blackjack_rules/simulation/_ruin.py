"""The chance of losing a bankroll, taking the winnings as a Brownian motion with drift."""

import math

_FAR_TAIL = 30  # Standard deviations. A little beyond, the normal tail is too small for a float.


def ruin_in_a_trip(bankroll: float, mean: float, spread: float, rounds: int) -> tuple[float, float]:
    """Return the chance of being down a bankroll at some time, and how fast a gain lowers that.

    ``mean`` and ``spread`` are those of one round's net. The second figure is the fall in the
    chance for each unit added to the mean.
    """
    trip_mean, trip_spread = mean * rounds, spread * math.sqrt(rounds)
    to_ruin, mirrored = (bankroll + trip_mean) / trip_spread, (bankroll - trip_mean) / trip_spread
    ends_ruined = _tail(to_ruin)
    # The other ruined trips are those that would have come back by the end.
    if mirrored < _FAR_TAIL:
        comes_back = math.exp(-2 * mean * bankroll / spread**2) * _tail(mirrored)
    else:
        # In a losing game that is a huge number times a tiny one. This is their product, from
        # the first terms of the tail's series.
        series = (1 - mirrored**-2 + 3 * mirrored**-4) / mirrored
        comes_back = math.exp(-to_ruin * to_ruin / 2) / math.sqrt(math.tau) * series
    return min(ends_ruined + comes_back, 1.0), comes_back * 2 * bankroll / spread**2


def bankroll_for_a_trip(risk: float, mean: float, spread: float, rounds: int) -> float:
    """Return the bankroll that a trip loses with a given chance."""
    too_small, enough = 0.0, abs(mean) * rounds + 2 * _FAR_TAIL * spread * math.sqrt(rounds)
    while too_small < (middle := (too_small + enough) / 2) < enough:
        if ruin_in_a_trip(middle, mean, spread, rounds)[0] > risk:
            too_small = middle
        else:
            enough = middle
    return enough


def _tail(deviations: float) -> float:
    """Return the chance that a normal variable is this far above its mean, or further."""
    return math.erfc(deviations / math.sqrt(2)) / 2
