"""Suggesting the bet ramp that makes the most of a count, from what a run found at each count."""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple

# The search tries so many steepnesses of ramp, each this many times the one before.
_TRIES = 400
_GROWTH = 1.03


class CountResult(NamedTuple):
    """What a bet of 1 won at one count."""

    true_count: int
    rounds: int
    mean: float
    variance: float


class _Run(NamedTuple):
    """Neighbouring values that have been replaced by their weighted mean."""

    mean: float
    weight: float
    length: int


def best_bets(results: Sequence[CountResult], spread: int) -> dict[int, int]:
    """Return the bet at each count, from 1 to ``spread``, that makes SCORE highest.

    The best bets are in proportion to mean over variance, so only their scale is searched for.
    """
    counts = [result.true_count for result in results]
    rounds = [result.rounds for result in results]
    variances = [result.variance for result in results]
    means = _rising([result.mean for result in results], rounds)
    if not results or means[-1] <= 0:  # The player has the advantage at no count.
        return dict.fromkeys(counts, 1)

    average_variance = sum(result.rounds * result.variance for result in results) / sum(rounds)
    best = [1] * len(results)
    best_ratio = -math.inf
    for step in range(_TRIES):
        scale = _GROWTH**step * average_variance / means[-1]
        ideal = [scale * mean / variance for mean, variance in zip(means, variances, strict=True)]
        within_spread = [max(1, min(round(bet), spread)) for bet in ideal]
        bets = list(accumulate(within_spread, max))  # A higher count never bets less.
        win = sum(n * bet * mean for n, bet, mean in zip(rounds, bets, means, strict=True))
        risk = sum(n * bet**2 * var for n, bet, var in zip(rounds, bets, variances, strict=True))
        ratio = win / risk**0.5
        if ratio > best_ratio:
            best, best_ratio = bets, ratio
    return dict(zip(counts, best, strict=True))


def ramp_of(bets: Mapping[int, int], first_played: int | None) -> dict[int, int]:
    """Write the bets as a ramp's steps. Any counts below ``first_played`` are sat out."""
    steps: dict[int, int] = {}
    bet = 1
    counts = list(bets)
    for count in counts[1:] if first_played is None else counts:  # A ramp starts from 0 or 1.
        if bets[count] != bet:
            steps[count] = bet = bets[count]
    if first_played is not None:
        return {first_played - 1: 0, first_played: 1} | steps
    if steps and min(steps) <= 0:  # Such a ramp must say what it bets below its first rise.
        return {min(steps) - 1: 1} | steps
    return steps


def _rising(values: Sequence[float], weights: Sequence[float]) -> list[float]:
    """Smooth noise away by averaging neighbours, until no value is below the one before it."""
    runs: list[_Run] = []
    for value, weight in zip(values, weights, strict=True):
        run = _Run(value, weight, 1)
        while runs and runs[-1].mean > run.mean:
            before = runs.pop()
            together = run.weight + before.weight
            mean = (run.mean * run.weight + before.mean * before.weight) / together
            run = _Run(mean, together, run.length + before.length)
        runs.append(run)
    return [run.mean for run in runs for _ in range(run.length)]
