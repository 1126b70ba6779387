"""How the hands of a forest are played from one shoe, and what each action is then worth."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from .._base.actions import Action
from .._rulebook.dealer import ENDINGS
from .._rulebook.hand import setting
from .._rulebook.numbered import Bools, Floats, Ints
from ._card_sets import counts_of
from ._hand_trees import Forest, Step
from ._policies import StatePolicy
from ._shoe_odds import NATURAL_AT, Supply

_LEAVES_AT_ONCE = 10_000


def allowed(
    supply: Supply, policy: StatePolicy | None, states: Ints, hands: int
) -> dict[Action, Bools]:
    """Mark what may be played, [state, column]: all that is legal, or a chart's one choice."""
    game = supply.game
    marks = {action: np.zeros((len(states), len(supply.shown)), bool) for action in Action}
    tables = [setting(game.rules, shown, hands) for shown in supply.shown]
    for table in set(tables):
        columns = np.flatnonzero([table == other for other in tables])
        rows: dict[tuple[Action, ...], list[int]] = {}
        for row, state in enumerate(states.tolist()):
            rows.setdefault(game.legal[table][state], []).append(row)
        for legal, some in rows.items():
            if policy is None or not legal:
                chosen = np.array(legal or [Action.STAND])[:, None, None]
            else:
                shown = [supply.shown[column] for column in columns]
                chosen = np.array(
                    [[policy.plays(game.states[s], shown, legal) for s in states[some]]]
                )
            for action in legal or [Action.STAND]:
                marks[action][np.c_[some], columns] = (chosen == action).any(axis=0)
    return marks


class Plan:
    """One backward pass: each node takes its best action, or else the chart's."""

    def __init__(self, supply: Supply, forest: Forest, policy: StatePolicy | None) -> None:
        self.supply, self.forest = supply, forest
        leaves = np.flatnonzero(forest.is_leaf)
        self.nets = nets = np.full((len(forest.states), len(supply.columns)), -np.inf)
        nets[leaves] = supply.weighted(forest.states[leaves], forest.keys[leaves])
        states = np.unique(forest.states[~forest.is_leaf])
        may = allowed(supply, policy, states, supply.game.rules.max_hands)
        self._chosen = np.zeros(nets.shape, dtype=np.int16)  # A step's number.
        self.worths: list[Floats] = []  # Of each step, [node, column].
        for number, step in reversed(list(enumerate(forest.steps))):
            worth = np.einsum("nkc,nkc->nc", self.chances(step), nets[step.children])
            better = may[step.action][states.searchsorted(forest.states[step.nodes])]
            better &= worth > (so_far := nets[step.nodes])
            nets[step.nodes] = np.where(better, worth, so_far)
            self._chosen[step.nodes] = np.where(better, number, self._chosen[step.nodes])
            self.worths.insert(0, worth)

    def chances(self, step: Step) -> Floats:
        """Return the chance of each of a step's children, [node, child, column]."""
        if step.children.shape[1] == 1:
            return np.ones((len(step.nodes), 1, len(self.supply.columns)))
        if step.by_face:
            return self.supply.draws(self.forest.taken[step.nodes], by_face=True)
        return self.supply.draws(counts_of(self.forest.keys[step.nodes]))

    @cached_property
    def takes(self) -> list[Bools]:
        """Mark where each step is the one that is played, [node, column]."""
        return [self._chosen[step.nodes] == at for at, step in enumerate(self.forest.steps)]

    def first_actions(self, roots: Ints) -> dict[Action, Floats]:
        """Return the weighted net of each action of some roots, [root, column]."""
        count, values = int(self.forest.roots.max()) + 1, {Action.STAND: self.nets.copy()}
        for step, worth in zip(self.forest.steps, self.worths, strict=True):
            if step.nodes[0] < count:
                nets = values.setdefault(step.action, np.zeros((count, worth.shape[1])))
                nets[step.nodes] = worth
        return {action: nets[roots] for action, nets in values.items()}


class Endings(NamedTuple):
    """The chance of each finished state with each of the dealer's endings."""

    known: Floats  # [state, column, ending]: all that a hand's result can depend on.
    uncontested: Floats  # [state, column]: the rest, which is with no dealer natural.
    their_endings: Floats  # [column, ending]: how the dealer would end, over all of that rest.

    def chances(self) -> Floats:
        totals = self.their_endings.sum(axis=1, keepdims=True)
        shares = self.their_endings / np.where(totals > 1e-18, totals, np.inf)
        return np.asarray(self.known + self.uncontested[..., None] * shares)


class Branch:
    """What a plan reaches from some roots, to be followed with further cards out of the shoe.

    Cards are exchangeable, so those cards can be taken as drawn after the hand is finished. Only
    the leaves then change: each counts by the chance of the *extra* cards, given its own.
    """

    def __init__(self, plan: Plan, roots: Ints, extras: Ints) -> None:
        self._supply, forest = plan.supply, plan.forest
        is_reached = np.zeros(len(forest.states), dtype=bool)
        is_reached[roots] = True
        steps = []
        for step, takes in zip(forest.steps, plan.takes, strict=True):
            some = np.flatnonzero(is_reached[step.nodes])
            if len(some) and len(some := some[takes[some].any(axis=1)]):
                step = step._replace(nodes=step.nodes[some], children=step.children[some])
                is_reached[step.children] = True
                steps.append((step, plan.chances(step) * takes[some, None]))
        nodes, place = np.flatnonzero(is_reached), np.cumsum(is_reached) - 1
        self._steps = [(place[s.nodes], place[s.children], chances) for s, chances in steps]
        self._roots, self._leaves = place[roots], np.flatnonzero(forest.is_leaf[nodes])
        self._shape = len(nodes), len(extras), len(self._supply.columns)
        leaves = nodes[self._leaves]
        self._extras, self._states, self._keys = extras, forest.states[leaves], forest.keys[leaves]
        self._root_keys = forest.keys[roots, None] + extras
        at_roots = self._supply.chance_of(extras, forest.keys[roots])
        self._at_roots = np.where(at_roots > 0, at_roots, np.inf)

    def nets(self) -> Floats:
        """Return each root's weighted net, [root, extra, column]."""
        nets = np.zeros(self._shape)
        nets[self._leaves] = self._supply.weighted_with(self._extras, self._states, self._keys)
        for nodes, children, chances in reversed(self._steps):
            nets[nodes] += np.einsum("nkc,nkxc->nxc", chances, nets[children])
        return np.asarray(nets[self._roots] / self._at_roots)

    def endings(self, weights: Floats) -> Endings:
        """Follow roots with these chances, [root, extra, column], to the end of the round."""
        supply, reach = self._supply, np.zeros(self._shape)
        scatter(reach, self._roots, weights / self._at_roots)
        for nodes, children, chances in self._steps:
            scatter(reach, children, reach[nodes, None] * chances[:, :, None])
        states = self._states.repeat(len(self._extras))
        keys = (self._keys[:, None] + self._extras).ravel()
        chances = reach[self._leaves] * supply.chance_of(self._extras, self._keys)
        chances = chances.reshape(len(keys), -1)
        found = np.zeros((len(supply.game.states), *chances.shape[1:], len(ENDINGS)))
        is_contested = supply.is_contested[states]
        contested = np.flatnonzero(is_contested & chances.any(axis=1))
        for some in np.array_split(contested, 1 + len(contested) // _LEAVES_AT_ONCE):
            scatter(found, states[some], chances[some, :, None] * supply.odds(keys[some]))
        odds = supply.odds(self._root_keys.ravel()).reshape(*weights.shape, -1)
        rest = np.einsum("rxc,rxce->ce", weights, odds) - found.sum(axis=0)
        rest[:, NATURAL_AT] = 0
        natural = chances * ~is_contested[:, None] * supply.natural_chance(keys)
        naturals, others = np.zeros((2, *found.shape[:2]))
        scatter(naturals, states, natural)
        scatter(others, states, chances * ~is_contested[:, None] - natural)
        found[..., NATURAL_AT] = (found[..., NATURAL_AT] + naturals) * ~supply.ends
        return Endings(found, others, rest)


def scatter(total: Floats, places: Ints, amounts: Floats) -> None:
    """Add each row of ``amounts`` to its place, where places may repeat."""
    width = total[0].size
    flat = places.reshape(-1, 1) * width + np.arange(width)
    np.add.at(total.reshape(-1), flat.ravel(), amounts.ravel())
