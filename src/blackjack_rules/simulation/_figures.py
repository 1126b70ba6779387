"""Simulated figures, which carry their standard errors, and the numbers that ask for them."""

import math
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any, Self

from .._base import checks
from ._tally import Moments


class Estimate(float):
    """A figure from a simulation. It is a ``float`` that also has its ``standard_error``."""

    standard_error: float
    """How far the figure is likely to be from the truth. It is infinite if the run cannot tell."""

    def __new__(cls, value: float, standard_error: float) -> Self:
        estimate = super().__new__(cls, value)
        estimate.standard_error = standard_error
        return estimate

    def __reduce__(self) -> tuple[Any, ...]:
        return Estimate, (float(self), self.standard_error)


def house_edge_of(moments: Moments) -> Estimate:
    """Return the house's share of what was wagered.

    This is the ratio estimator: its error comes from how far each sample's net lies from what
    its wagers would win at the average rate.
    """
    samples, wagered, net, wagered_squared, wagered_times_net, net_squared = moments
    gain = net / (wagered or 1)
    edge = 0 - gain  # A plain minus sign could give -0.0.
    if samples < 2 or not wagered:
        return Estimate(edge, math.inf)
    residuals = max(net_squared - 2 * gain * wagered_times_net + gain**2 * wagered_squared, 0)
    return Estimate(edge, math.sqrt(residuals * samples / (samples - 1)) / wagered)


def finite(number: float) -> float | None:
    """Return a number for JSON or a data frame, with ``None`` for an infinite one."""
    return float(number) if math.isfinite(number) else None


def as_dict(figure: float) -> dict[str, float | None]:
    """Return a figure and its error, if it has one, ready for JSON."""
    error = getattr(figure, "standard_error", math.inf)
    return {"value": finite(figure), "standard_error": finite(error)}


def as_rows(sections: Mapping[str, Mapping[Any, float]]) -> list[dict[str, Any]]:
    """Return a row for each figure of each section, for a data frame."""
    return [
        {"section": section, "name": str(name), **as_dict(figure)}
        for section, figures in sections.items()
        for name, figure in figures.items()
    ]


def how_many(number: object, what: str, most: int) -> int:
    """Read a whole number from 1 up, which may be written as a float such as 1e6."""
    if isinstance(number, float) and number.is_integer():
        number = int(number)
    return checks.whole_number(number, what, 1, most)


def between_0_and(limit: float, value: object) -> float:
    """Return a number that lies strictly between 0 and a limit, or 0 for anything else."""
    if not isinstance(value, Real | Decimal) or isinstance(value, bool):
        return 0.0
    try:
        number = float(value)
    except (OverflowError, ValueError):  # A vast integer, or a signalling NaN.
        return 0.0
    return number if 0 < number < limit else 0.0
