"""Every decision of a game: how often it comes up, and what each action is worth there.

It is all that charts and index plays need of the analysis.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from .._base.actions import Action
from .._options.rules import Rules
from .._rulebook.dealer import DealerState
from .._rulebook.numbered import Bools, Floats, Ints, numbered
from .._values.cards import Card
from ._plan import allowed, scatter
from ._policies import StatePolicy
from ._whole_game import Deal, by_face, deals
from ._whole_game import whole_shoe as whole_shoe

RARE = 1e-9  # The weight of a hand that play does not reach, in case its row has no other.


class Survey:
    """Arrays are [state, column], and each is a sum over hands of chance times something.

    ``column_of`` names the column of what the dealer shows. ``tags`` are a count's.
    """

    def __init__(
        self,
        rules: Rules,
        shoe: Mapping[Card, float],
        policy: StatePolicy | None,
        column_of: Callable[[DealerState], int],
        tags: Mapping[Card, float] | None = None,
    ) -> None:
        self.game = game = numbered(rules)
        self.shown = {column_of(c): c for c in game.shown if not c.ending.is_natural}
        self.weights = np.zeros((len(game.states), len(self.shown)))
        self.goes_on = np.zeros_like(self.weights)  # Of first two cards: past the peek,
        self.nets = np.zeros_like(self.weights)  # and their weighted nets as they are played.
        self.counted = np.zeros_like(self.weights)  # The tags of the cards that are out.
        self._sums: dict[Action, Floats] = defaultdict(lambda: np.zeros_like(self.weights))
        self._is_legal: dict[Action, Floats] = defaultdict(lambda: np.zeros_like(self.weights))
        counts = by_face(game, shoe)
        tagged = by_face(game, {card: tag * shoe[card] for card, tag in (tags or {}).items()})
        same_value = np.equal.outer(game.face_values, game.face_values)
        self._tags = (same_value @ tagged) / np.maximum(same_value @ counts, RARE)
        for deal in deals(game, counts, policy, for_a_chart=True):
            columns = list(map(column_of, deal.supply.shown))
            self._merge = np.equal.outer(columns, list(self.shown)) * 1.0
            self._add_deal(deal)
        # Each action's weighted net, or NaN where it is not legal.
        self.sums = {
            a: np.where(legal, self._sums[a], np.nan) for a, legal in self._is_legal.items()
        }

    def _add(self, action: Action, states: Ints, amounts: Floats, legal: Bools) -> None:
        scatter(self._sums[action], states, np.where(legal, amounts, 0) @ self._merge)
        scatter(self._is_legal[action], states, legal @ self._merge)

    def _add_deal(self, deal: Deal) -> None:
        hands, supply = deal.hands, deal.supply
        plan, layout, forest = hands.plan, hands.layout, hands.layout.forest
        dealt = deal.chances + RARE * RARE
        goes_on = 1 - supply.natural_chance(layout.keys) * supply.ends
        scatter(self.goes_on, layout.states, dealt * goes_on @ self._merge)
        scatter(self.nets, layout.states, dealt * hands.nets @ self._merge)
        if deal.may_surrender.any():  # It also saves on the deals that the peek ends.
            saving = (hands.whole(Action.SURRENDER) - hands.ended())[:, 0]
            self._add(Action.SURRENDER, layout.states, dealt * saving, deal.may_surrender)

        reach, splits = np.zeros_like(plan.nets), np.zeros_like(plan.nets)
        scatter(reach, layout.roots, dealt)
        for (row, action), roots in layout.split_roots.items():
            own, takes = slice(row, row + 1), hands.takes[action][row]
            nets = dealt[own] * hands.values[action][own]
            self._add(action, layout.states[own], nets, dealt[own] > 0)
            splits[layout.roots[row]] += dealt[row] * takes
            seconds = dealt[row] * (takes + RARE) * supply.draws(layout.taken[row], by_face=True)
            scatter(reach, roots, np.tile(seconds, (len(roots) // len(seconds), 1)))
        is_open = ~forest.is_leaf
        states = np.unique(forest.states[is_open])
        legal = allowed(supply, None, states, self.game.rules.max_hands)
        for step, takes, worth in zip(forest.steps, plan.takes, plan.worths, strict=True):
            at, here = forest.states[step.nodes], reach[step.nodes]
            self._add(step.action, at, here * worth, legal[step.action][states.searchsorted(at)])
            if step.children.shape[1] > 1:
                onward = np.maximum(here - splits[step.nodes], 0) * takes + here * RARE
                scatter(reach, step.children, onward[:, None] * plan.chances(step))
        tags = (forest.taken[is_open] @ self._tags)[:, None] + self._tags @ supply.shown_faces
        scatter(self.weights, forest.states[is_open], reach[is_open] @ self._merge)
        scatter(self.counted, forest.states[is_open], reach[is_open] * tags @ self._merge)
