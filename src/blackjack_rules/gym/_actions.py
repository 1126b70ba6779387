"""The actions as numbers: their order, their masks and their space."""

import operator
from functools import cache, lru_cache
from typing import Any, Final, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .._base.errors import InputError
from .._base.text import show
from .._values.actions import Action

# Trained policies depend on this order, so it is spelt out, and only ever added to.
ACTIONS: Final[tuple[Action, ...]] = (
    Action.HIT,
    Action.STAND,
    Action.DOUBLE,
    Action.SPLIT,
    Action.POWER_DOUBLE,
    Action.KEEP,
    Action.REPLACE,
    Action.POWER_SPLIT,
    Action.SURRENDER,
    Action.INSURE,
    Action.EVEN_MONEY,
    Action.DECLINE,
    Action.RESCUE,
    Action.SWITCH,
)
"""The action that each number stands for. A number never changes its meaning."""

ONLY_STAND = (Action.STAND,)  # The mask of a round that is over.


class ActionSpace(spaces.Discrete):
    """Gymnasium's own check of a mask takes as long as a step, so this checks each only once."""

    def sample(self, mask: Any = None, *args: Any, **kwargs: Any) -> Any:
        if not isinstance(mask, np.ndarray) or args or kwargs:
            return super().sample(mask, *args, **kwargs)
        allowed = _allowed(mask.tobytes(), mask.dtype, mask.shape)
        return allowed[self.np_random.integers(len(allowed))] if allowed else self.start

    def __reduce__(self) -> tuple[Any, ...]:
        # A saved model holds its action space, and should open without this library.
        return spaces.Discrete, (len(ACTIONS),), vars(self)


@lru_cache(maxsize=256)
def _allowed(data: bytes, dtype: np.dtype[Any], shape: tuple[int, ...]) -> tuple[np.intp, ...]:
    mask = np.frombuffer(data, dtype).reshape(shape)
    spaces.Discrete(len(ACTIONS), seed=0).sample(mask)  # It refuses a bad mask.
    return tuple(np.flatnonzero(mask))


def read_action(action: SupportsIndex) -> Action:
    try:
        number = operator.index(action)  # Learners also give arrays of no dimensions.
    except TypeError:
        number = -1
    if isinstance(action, bool) or not 0 <= number < len(ACTIONS):
        raise InputError(f"an action is a number from 0 to {len(ACTIONS) - 1}, not {show(action)}")
    return ACTIONS[number]


@cache
def mask_of(legal_actions: tuple[Action, ...]) -> NDArray[np.int8]:
    """Return a mask that is shared, and so must be copied for a caller."""
    return np.array([action in (legal_actions or ONLY_STAND) for action in ACTIONS], np.int8)
