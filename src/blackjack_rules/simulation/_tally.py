"""A run's sums, in one flat sequence of floats. Both paths keep them with these functions.

Money is in base bets. An edge is a ratio of sums, net over wagered, so its error needs the
*moments* of both: count, wagered, net, wagered², wagered·net and net². The rounds of a shoe are
not independent, so the moments are of shoes. Where each round has a new shoe, those of the rounds
serve, and the boxes' account stays empty.
"""

import math
from collections.abc import Iterable, MutableSequence, Sequence
from typing import NamedTuple

from .._counting.true_count import HIGHEST_COUNT
from .._options.pay_tables import MOST_SIDE_BETS
from .._rulebook.payouts import Outcome


class Moments(NamedTuple):
    """The sums over some samples, which are rounds or shoes, in the order of the tally."""

    samples: float
    wagered: float
    net: float
    wagered_squared: float
    wagered_times_net: float
    net_squared: float


OUTCOMES = tuple(Outcome)
MOMENTS = len(Moments._fields)

# Where each part of an account starts: the shoe in use, then the moments of finished shoes.
_WAGERED = 0
_NET = 1
_SHOES = 2
ACCOUNT = _SHOES + MOMENTS

# Where each part of the tally starts.
CARDS = 0
INSURED = 1
HANDS = 2  # One count for each outcome.
MAIN = HANDS + len(OUTCOMES)  # The account of the boxes' bets. One for each side bet follows.
BY_COUNT = MAIN + ACCOUNT * (1 + MOST_SIDE_BETS)  # The moments of rounds, from the lowest count.
SIZE = BY_COUNT + MOMENTS * (2 * HIGHEST_COUNT + 1)


def add_moments(tally: MutableSequence[float], at: int, wagered: float, net: float) -> None:
    """Add one sample to the :class:`Moments` that start at a place in the tally."""
    tally[at] += 1
    tally[at + 1] += wagered
    tally[at + 2] += net
    tally[at + 3] += wagered * wagered
    tally[at + 4] += wagered * net
    tally[at + 5] += net * net


def add_round(tally: MutableSequence[float], level: int, wagered: float, net: float) -> None:
    """Count a round under its whole count, which ``level`` numbers from the lowest."""
    add_moments(tally, BY_COUNT + MOMENTS * level, wagered, net)


def add_to_shoe(tally: MutableSequence[float], account: int, wagered: float, net: float) -> None:
    """Add to account 0 for the boxes' bets, or to a later one for a side bet."""
    at = MAIN + ACCOUNT * account
    tally[at + _WAGERED] += wagered
    tally[at + _NET] += net


def end_shoe(tally: MutableSequence[float], side_bets: int) -> None:
    """Count the shoe in use as one sample in each account that bet on it, and start the next."""
    for account in range(1 + side_bets):
        at = MAIN + ACCOUNT * account
        if tally[at + _WAGERED]:
            add_moments(tally, at + _SHOES, tally[at + _WAGERED], tally[at + _NET])
            tally[at + _WAGERED] = tally[at + _NET] = 0


def rounds_by_count(tally: Sequence[float]) -> dict[int, Moments]:
    """Return the moments of the rounds that began at each whole count, lowest first."""
    starts = enumerate(range(BY_COUNT, SIZE, MOMENTS), start=-HIGHEST_COUNT)
    return {count: Moments(*tally[start : start + MOMENTS]) for count, start in starts}


def shoes_by_account(tally: Sequence[float]) -> list[Moments]:
    """Return the moments of shoes for the boxes' bets, and then for each side bet."""
    starts = range(MAIN + _SHOES, BY_COUNT, ACCOUNT)
    return [Moments(*tally[start : start + MOMENTS]) for start in starts]


def combined(parts: Iterable[Moments]) -> Moments:
    """Return the moments of several sets of samples together."""
    nothing = [0.0] * MOMENTS
    return Moments(*map(math.fsum, zip(nothing, *parts, strict=True)))
