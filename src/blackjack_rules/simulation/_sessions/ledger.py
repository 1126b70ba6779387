"""A session's money: what each round stakes, and when it ends. Both paths use these functions.

Money is in *ticks*, an amount so small that every stake and payout is a whole number of them, so
floats hold it exactly. A session's *ledger* is a flat sequence of floats.
"""

import math
from array import array
from collections.abc import MutableSequence, Sequence
from typing import NamedTuple

from .progressions import Ladder

# The fields of a ledger. The balance at each of the limits' marks follows them.
BALANCE, ROUNDS, WAGERED, DRAWDOWN, ENDING, _PEAK, _MARKS_PASSED, AT_MARKS = range(8)
# How a session ends. While it goes on, its ending is 0.
BROKE, REACHED_GOAL, HIT_STOP, PLAYED_OUT = range(1, 5)


class Limits(NamedTuple):
    """How a session is staked, and what ends it."""

    bankroll: float
    bet: float
    max_bet: float
    goal: float  # The balance at which it has won enough,
    stop: float  # and that at which it has lost enough.
    boxes: int
    marks: Sequence[int]  # The rounds after which the balance is noted. The last ends the session.
    ladder: Ladder


def open_ledger(limits: Limits, ledger: MutableSequence[float]) -> None:
    """Start a session in a ledger of zeros."""
    ledger[BALANCE] = ledger[_PEAK] = limits.bankroll


def stake_of(limits: Limits, ledger: Sequence[float], step: float) -> float:
    """Return the stake on each box for a step: no more than the table takes, or than is left."""
    covered = math.floor(ledger[BALANCE] / (limits.bet * limits.boxes)) * limits.bet
    return min(step * limits.bet, limits.max_bet, covered)


def enter_round(limits: Limits, ledger: MutableSequence[float], stake: float, net: float) -> None:
    """Enter a round that has been played, and the session's ending if that was its last."""
    ledger[BALANCE] = balance = ledger[BALANCE] + net
    ledger[ROUNDS] += 1
    ledger[WAGERED] += stake * limits.boxes
    ledger[_PEAK] = max(ledger[_PEAK], balance)
    ledger[DRAWDOWN] = max(ledger[DRAWDOWN], ledger[_PEAK] - balance)
    mark = int(ledger[_MARKS_PASSED])
    ledger[AT_MARKS + mark] = balance  # Writing it every time is faster than asking first.
    ledger[_MARKS_PASSED] += ledger[ROUNDS] == limits.marks[mark]
    if balance < limits.bet * limits.boxes:
        ledger[ENDING] = BROKE
    elif balance >= limits.goal:
        ledger[ENDING] = REACHED_GOAL
    elif balance <= limits.stop:
        ledger[ENDING] = HIT_STOP
    elif ledger[_MARKS_PASSED] == len(limits.marks):
        ledger[ENDING] = PLAYED_OUT


def size_of(limits: Limits) -> int:
    """Return how many floats a ledger takes."""
    return AT_MARKS + len(limits.marks)


class Digest(NamedTuple):
    """What a report needs of some finished sessions."""

    fields: dict[int, "array[float]"]  # Each session's entry, for each field up to its ending.
    courses: list[list[float]]  # The balance at each mark, for some of the first sessions.


def digest(limits: Limits, ledgers: "array[float]", courses: int) -> Digest:
    """Boil down ledgers that lie one after another, keeping so many of their courses."""
    size = size_of(limits)
    kept = range(0, len(ledgers), size)[:courses]
    return Digest(
        {field: ledgers[field::size] for field in range(ENDING + 1)},
        [_course(ledgers[start : start + size]) for start in kept],
    )


def _course(ledger: Sequence[float]) -> list[float]:
    """Return a session's balance at each mark. Once it has ended, that stays as it is."""
    end = AT_MARKS + int(ledger[_MARKS_PASSED])
    return [*ledger[AT_MARKS:end]] + [ledger[BALANCE]] * (len(ledger) - end)
