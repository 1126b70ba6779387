"""Every decision of a game: how often it comes up, and what each action is worth there.

It is all that working out a chart needs of the analysis.
"""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from .._base.actions import Action
from .._rulebook.dealer import DealerState
from .._rulebook.numbered import Floats, Numbered, numbered
from .._rules.rules import Rules
from ._deal import Deal, counts_without, supplies
from ._plan import allowed, scatter
from ._position import Player

RARE = 1e-9  # The weight of a hand that play does not reach, in case its row has no other.


class Survey(NamedTuple):
    """Arrays are [state, what the dealer shows]. Sums are of chance times weighted net."""

    game: Numbered
    shown: list[DealerState]
    weights: Floats
    sums: dict[Action, Floats]  # NaN where the action is not legal.


def survey(rules: Rules, player: Player | None) -> Survey:
    game = numbered(rules)
    counts = counts_without(game)
    shown = list(dict.fromkeys(game.shown))
    weights = np.zeros((len(game.states), len(shown)))
    sums: dict[Action, Floats] = defaultdict(lambda: np.zeros_like(weights))
    is_legal: dict[Action, Floats] = defaultdict(lambda: np.zeros_like(weights))
    for supply in supplies(game, counts):
        merge = np.array([[cards == other for other in shown] for cards in supply.shown], float)
        deal = Deal(supply, player)
        plan, layout = deal.hands.plan, deal.hands.layout
        forest, dealt = layout.forest, deal.chances + RARE * RARE

        def add(action: Action, states: np.ndarray, amounts: Floats, legal: np.ndarray) -> None:
            scatter(sums[action], states, np.where(legal, amounts, 0) @ merge)  # noqa: B023
            scatter(is_legal[action], states, legal @ merge)  # noqa: B023

        reach, stays = np.zeros_like(plan.nets), np.zeros_like(plan.nets)
        splitting = sum(deal.hands.takes[a] for a in {action for _, action in layout.splits})
        scatter(reach, layout.roots, dealt)
        scatter(stays, layout.roots, dealt * splitting)
        for (row, action), roots in layout.split_roots.items():
            chance = dealt[row] * (deal.hands.takes[action][row] + RARE)
            seconds = supply.draws(layout.taken[row], by_face=True)
            scatter(reach, roots, np.tile(chance * seconds, (len(roots) // len(seconds), 1)))
            add(
                action,
                layout.states[[row]],
                dealt[[row]] * deal.hands.values[action][row],
                np.ones((1, len(merge))),
            )
        states = np.unique(forest.states[~forest.is_leaf])
        legal = allowed(supply, None, states, game.rules.max_hands)
        for step, takes, worth in zip(forest.steps, plan.takes, plan.worths, strict=True):
            at, here = forest.states[step.nodes], reach[step.nodes]
            add(step.action, at, here * worth, legal[step.action][states.searchsorted(at)])
            onward = np.maximum(here - stays[step.nodes], 0) * takes + here * RARE
            scatter(reach, step.children, onward[:, None] * plan.chances(step))
        scatter(weights, forest.states[~forest.is_leaf], reach[~forest.is_leaf] @ merge)
        # An early surrender also saves on the deals that the peek ends.
        saving = deal.surrendered - deal.declined + deal.hands.nets
        add(Action.SURRENDER, layout.states, dealt * saving, deal.may_surrender)
    found = {a: np.where(is_legal[a], sums[a], np.nan) for a in sums if is_legal[a].any()}
    return Survey(game, shown, weights, found)
