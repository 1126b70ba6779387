"""Lets the analysis and the simulator question a policy that was learned in an environment."""

from collections.abc import Callable, Sequence
from typing import Any, NoReturn, SupportsIndex, final

import attrs
import numpy as np

from .._base.errors import InputError
from .._base.text import show
from .._round.engine import Phase
from .._round.views import HandView
from .._round.wagers import default_action
from .._values.actions import Action
from .._values.cards import Card
from ..analysis._policies import sees_only_values
from ..analysis._priced_policies import phase_with
from ._actions import mask_of, read_action
from ._observations import PHASES


@final
@attrs.frozen
class LearnedPolicy:
    """Wraps a trained agent, so that its house edge can be worked out exactly.

    Give it a function that takes an observation and returns an action's number. Then pass it to
    :func:`~blackjack_rules.analysis.house_edge` in place of a chart.

    The observation has only the keys that an exact edge can allow for: ``phase``, ``total``,
    ``soft``, ``upcard``, ``second_upcard``, ``stake``, ``free``, ``hand``, ``action_mask`` and,
    while a card is to be kept or replaced, ``last_card``. Reading another key raises
    :class:`~blackjack_rules.InputError`.

    :param act: The learned function. It must always give the same action for the same observation.
    """

    _act: Callable[[dict[str, Any]], SupportsIndex] = attrs.field(alias="act")

    def __attrs_post_init__(self) -> None:
        if not callable(self._act):
            raise InputError(f"act must be a function of an observation, not {show(self._act)}")

    @sees_only_values
    def choose(
        self, hand: HandView, upcard: Card | tuple[Card, ...], legal_actions: Sequence[Action]
    ) -> Action:
        """Return the function's action. If that is illegal, decline, keep or stand instead."""
        legal = tuple(legal_actions)
        asked = read_action(self._act(_observe(hand, upcard, legal)))
        return asked if asked in legal else default_action(legal) or asked


class _Observation(dict[str, Any]):
    def __missing__(self, key: str) -> NoReturn:
        raise InputError(
            f"a policy that reads {show(key)} cannot be priced exactly; "
            f"at this decision it may read {', '.join(self)}"
        )

    def get(self, key: str, default: Any = None) -> Any:
        return self[key]  # The environment would have given a value, and not the default.


def _observe(
    hand: HandView, upcard: Card | tuple[Card, ...], legal: tuple[Action, ...]
) -> _Observation:
    phase = phase_with(legal)
    dealer = upcard if isinstance(upcard, tuple) else (upcard,)
    counts = [0] * 10
    for card in hand.cards:
        counts[card.value - 1] += 1
    observation = _Observation(
        phase=PHASES[phase],
        total=hand.total,
        soft=int(hand.is_soft),
        upcard=dealer[0].value,
        stake=int(hand.stake),
        free=int(hand.free),
        hand=np.array(counts, np.int64),
        action_mask=mask_of(legal).copy(),
    )
    if len(dealer) == 2:
        observation["second_upcard"] = dealer[1].value
    if phase is Phase.KEEP_OR_REPLACE:
        observation["last_card"] = hand.cards[-1].value
    return observation
