"""A run's sums, in one flat sequence of floats. Both paths keep them with these functions.

Money is in base bets. An edge is a ratio of sums, net over wagered, so its error needs the
*moments* of both: count, wagered, net, wagered², wagered·net and net². The rounds of a shoe are
not independent, so the moments are of shoes. Where each round has a new shoe, those of the rounds
serve, and the boxes' account stays empty.
"""

from collections.abc import MutableSequence

from .._counting.true_count import HIGHEST_COUNT
from .._options.pay_tables import MOST_SIDE_BETS
from .._rulebook.payouts import Outcome

OUTCOMES = tuple(Outcome)
MOMENTS = 6
ACCOUNT = 2 + MOMENTS  # What is wagered and won in the shoe in use, and the moments of shoes.

# Where each part starts.
CARDS = 0
INSURED = 1
HANDS = 2  # One count for each outcome.
MAIN = HANDS + len(OUTCOMES)  # The account of the boxes' bets. One for each side bet follows.
BY_COUNT = MAIN + ACCOUNT * (1 + MOST_SIDE_BETS)  # The moments of rounds, from the lowest count.
SIZE = BY_COUNT + MOMENTS * (2 * HIGHEST_COUNT + 1)


def add_moments(tally: MutableSequence[float], at: int, wagered: float, net: float) -> None:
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
    tally[MAIN + ACCOUNT * account] += wagered
    tally[MAIN + ACCOUNT * account + 1] += net


def end_shoe(tally: MutableSequence[float], side_bets: int) -> None:
    for account in range(1 + side_bets):
        at = MAIN + ACCOUNT * account
        if tally[at]:
            add_moments(tally, at + 2, tally[at], tally[at + 1])
            tally[at] = tally[at + 1] = 0
