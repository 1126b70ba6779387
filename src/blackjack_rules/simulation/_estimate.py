"""A simulated figure that carries its standard error."""

from typing import Any, Self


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
