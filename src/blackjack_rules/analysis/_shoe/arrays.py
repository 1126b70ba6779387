"""Small steps on arrays that several files share."""

import math

import numpy as np

from ..._rulebook.numbered import Floats, Ints


def add_rows_at(total: Floats, places: Ints, amounts: Floats) -> None:
    """Add each row of ``amounts`` to the row of ``total`` at its place. Places may repeat."""
    width = total[0].size
    flat = places.reshape(-1, 1) * width + np.arange(width)  # NumPy is quicker in one dimension.
    np.add.at(total.reshape(-1), flat.ravel(), amounts.ravel())


def in_batches(members: Ints, most: int) -> list[Ints]:
    """Cut an array into the fewest even parts that have at most so many members."""
    return np.array_split(members, max(math.ceil(len(members) / most), 1))


def distinct_combinations(*facts: Ints) -> tuple[tuple[Ints, ...], Ints]:
    """Read some arrays of numbers below 64 as the columns of a table, and find its distinct rows.

    Returns the columns of those, and the place of each original row among them.
    """
    shape = [64] * len(facts)
    distinct, places = np.unique(np.ravel_multi_index(facts, shape), return_inverse=True)
    return np.unravel_index(distinct, shape), places
