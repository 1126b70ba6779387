"""Figures that come with an error, and the ramp that makes the most of a count."""

from collections.abc import Mapping, Sequence
from typing import Any, Self


class Estimate(float):
    """A figure from a simulation. It is a ``float`` that also has its ``standard_error``."""

    standard_error: float
    """How far off the figure typically is. It is infinite where the run cannot tell."""

    def __new__(cls, value: float, standard_error: float) -> Self:
        estimate = super().__new__(cls, value)
        estimate.standard_error = standard_error
        return estimate

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, (float(self), self.standard_error)


def best_bets(rows: Sequence[tuple[int, int, float, float]], spread: int) -> dict[int, int]:
    """Return the bet at each count that makes SCORE highest.

    Each row is a count, its rounds, and the mean and variance of a bet of 1 there.
    The best bet at each count is in proportion to mean over variance, within the spread.
    """
    counts, rounds, variances = ([row[at] for row in rows] for at in (0, 1, 3))
    means = _rising([mean for _, _, mean, _ in rows], rounds)
    variance = sum(n * v for n, v in zip(rounds, variances, strict=True)) / (sum(rounds) or 1)
    best, most = [1] * len(rows), -float("inf")
    for step in range(400) if rows and means[-1] > 0 else ():
        scale = 1.03**step * variance / means[-1]
        bets = [
            max(1, min(round(scale * m / v), spread)) for m, v in zip(means, variances, strict=True)
        ]
        bets = [max(bets[: at + 1]) for at in range(len(bets))]
        win = sum(n * b * m for n, b, m in zip(rounds, bets, means, strict=True))
        risk = sum(n * b * b * v for n, b, v in zip(rounds, bets, variances, strict=True))
        if win / risk**0.5 > most:
            best, most = bets, win / risk**0.5
    return dict(zip(map(int, counts), best, strict=True))


def ramp_of(bets: Mapping[int, int], is_played: Mapping[int, bool]) -> dict[int, int]:
    """Write bets as a ramp's steps, with 0 at each count that is not played.

    ``is_played`` goes from the lowest count. One with no bet of its own keeps the bet below it.
    """
    steps: dict[int, int] = {}
    bet, before = 1, None
    for count, plays in is_played.items():
        bet = bets.get(count, bet)
        if bet * plays != before:
            steps[count] = before = bet * plays
    counts, units = list(steps), list(steps.values())
    if units[:1] == [1] and units[1:2] != [0]:  # Below its steps a ramp bets 1 anyway,
        del steps[counts[0]]
    elif units[:1] == [0] and len(units) > 1:  # or 0 if that is its lowest step.
        del steps[counts[0]]
        steps = {counts[1] - 1: 0, **steps}
    return steps


def _rising(values: Sequence[float], weights: Sequence[float]) -> list[float]:
    """Smooth noise away by pooling neighbours, until no value is below the one before it."""
    pools: list[tuple[float, float, int]] = []
    for value, weight in zip(values, weights, strict=True):
        size = 1
        while pools and pools[-1][0] > value:
            other, more, members = pools.pop()
            value = (value * weight + other * more) / (weight + more)
            weight += more
            size += members
        pools.append((value, weight, size))
    return [value for value, _, size in pools for _ in range(size)]
