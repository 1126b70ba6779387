"""A run's sums, in one flat sequence of floats. Both paths keep them with these functions.

Money is in base bets. The edge is a ratio of sums, net over wagered, so its error needs the
*moments* of both: count, wagered, net, wagered², wagered·net and net².
"""

from collections.abc import MutableSequence

from .._rulebook.payouts import Outcome
from ._counting import HIGHEST_COUNT

OUTCOMES = tuple(Outcome)
MOMENTS = 6

# Where each part starts.
CARDS = 0
SHOE_WAGERED = 1  # Of the shoe in use.
SHOE_NET = 2
INSURED = 3
HANDS = 4  # One count for each outcome.
BY_SHOE = HANDS + len(OUTCOMES)
BY_COUNT = BY_SHOE + MOMENTS  # The moments of rounds, for each true count from the lowest.
SIZE = BY_COUNT + MOMENTS * (2 * HIGHEST_COUNT + 1)


def add_moments(tally: MutableSequence[float], at: int, wagered: float, net: float) -> None:
    tally[at] += 1
    tally[at + 1] += wagered
    tally[at + 2] += net
    tally[at + 3] += wagered * wagered
    tally[at + 4] += wagered * net
    tally[at + 5] += net * net


def add_round(tally: MutableSequence[float], count: int, wagered: float, net: float) -> None:
    add_moments(tally, BY_COUNT + MOMENTS * (count + HIGHEST_COUNT), wagered, net)
    tally[SHOE_WAGERED] += wagered
    tally[SHOE_NET] += net


def end_shoe(tally: MutableSequence[float]) -> None:
    if tally[SHOE_WAGERED]:
        add_moments(tally, BY_SHOE, tally[SHOE_WAGERED], tally[SHOE_NET])
        tally[SHOE_WAGERED] = tally[SHOE_NET] = 0
