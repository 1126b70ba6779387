"""An environment that was given no seed must not deal the same cards as a copy of itself."""

import copy
import os
from typing import Any, Self
from weakref import WeakSet

import numpy as np

_GIVEN_GENERATOR = -1  # What Gymnasium holds as the seed once the user has set `np_random`.


class Reseeding:
    """The base of both environments. A copy, a pickle and a forked process all count as copies."""

    _np_random: np.random.Generator | None
    _np_random_seed: int | None
    _was_given_seed = True  # So a pickle that does not say goes on as it would have.

    def __init__(self) -> None:
        self._was_given_seed = False
        _ENVIRONMENTS.add(self)

    def __copy__(self) -> Self:
        return copy.deepcopy(self)  # A shallow copy would share a generator and arrays.

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        _ENVIRONMENTS.add(self)
        self._part_from_original()

    def _part_from_original(self) -> None:
        if not self._was_given_seed and self._np_random_seed != _GIVEN_GENERATOR:
            self._reseed()

    def _reseed(self) -> None:
        """Drop the generator. Gymnasium seeds another from the system when it is next needed."""
        self._np_random = self._np_random_seed = None


_ENVIRONMENTS: WeakSet[Reseeding] = WeakSet()


def _part_from_parent() -> None:
    for environment in _ENVIRONMENTS:
        environment._part_from_original()


if hasattr(os, "register_at_fork"):  # Windows has no fork.
    os.register_at_fork(after_in_child=_part_from_parent)
