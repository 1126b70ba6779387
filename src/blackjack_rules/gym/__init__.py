"""Gymnasium environments for blackjack. Importing this module registers ``BlackjackRules-v0``.

It needs the extra ``gym``, and raises :class:`~blackjack_rules.MissingExtraError` without it.
"""

from .._base.extras import require_extra as _require_extra
from .._base.records import publish as _publish

_require_extra("gym")

import gymnasium  # noqa: E402

from ._actions import ACTIONS  # noqa: E402
from ._env import BlackjackEnv  # noqa: E402
from ._policy import LearnedPolicy  # noqa: E402
from ._vector.env import BlackjackVectorEnv  # noqa: E402

__all__ = ["ACTIONS", "BlackjackEnv", "BlackjackVectorEnv", "LearnedPolicy"]

_publish(__name__, *map(globals().get, __all__))

# The environment itself refuses a step before a reset, so that needs no wrapper.
gymnasium.register(
    "BlackjackRules-v0",
    entry_point=f"{__name__}:BlackjackEnv",
    vector_entry_point=f"{__name__}:BlackjackVectorEnv",
    order_enforce=False,
)
