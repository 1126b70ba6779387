"""Following a plan, with no new decisions, while other hands hold some of the shoe's cards.

Those cards are *elsewhere*: they are the pair cards of the box's other split hands, and a
partner's two cards in a game with a switch. The order in which cards are drawn changes no chance,
so they can be taken as drawn after the hand is finished. Only the leaves then change. Each counts
by the chance that those cards follow its own, and the sum is divided by that chance at the root.
"""

from typing import NamedTuple

import numpy as np

from ..._base.progress import steps
from ..._rulebook.dealer import ENDINGS
from ..._rulebook.numbered import Floats, Ints
from .._shoe.arrays import add_rows_at, in_batches
from .._shoe.shoe_odds import NATURAL_AT
from .plan import Plan, child_chances

_LEAVES_AT_ONCE = 10_000
_NETS_AT_ONCE = 16_000_000  # Numbers, of eight bytes each. No preset needs as many.


class Finishes(NamedTuple):
    """The chance of each finished state with each of the dealer's endings, in parts that add.

    An uncontested hand, such as a bust, is paid alike by every ending but a natural. Those hands
    share one set of the dealer's odds, which saves working it out for each.
    """

    known: Floats  # [state, column, ending]: contested hands, and any hand against a natural.
    uncontested: Floats  # [state, column]: all the rest,
    uncontested_endings: Floats  # [column, ending]: and how the dealer would end against it.

    def chances(self) -> Floats:
        """Put the parts together, [state, column, ending]."""
        totals = self.uncontested_endings.sum(axis=1, keepdims=True)
        shares = self.uncontested_endings / np.where(totals > 1e-18, totals, np.inf)
        return np.asarray(self.known + self.uncontested[..., None] * shares)


class _PlayedStep(NamedTuple):
    nodes: Ints
    children: Ints
    chances: Floats  # [node, child, column], and 0 in the columns that play something else.


class FollowedPlan:
    """The nodes that a plan reaches from some roots, with each of some card sets elsewhere."""

    def __init__(self, plan: Plan, roots: Ints, elsewhere: Ints) -> None:
        self._shoe, self._elsewhere, trees = plan.shoe, elsewhere, plan.trees
        is_reached = np.zeros(len(trees.states), dtype=bool)
        is_reached[roots] = True
        played_steps = []
        for step, takes in zip(trees.steps, plan.takes, strict=True):
            rows = np.flatnonzero(is_reached[step.nodes])
            if len(rows):
                rows = rows[takes[rows].any(axis=1)]
            if len(rows):
                played = step._replace(nodes=step.nodes[rows], children=step.children[rows])
                is_reached[played.children] = True
                chances = child_chances(plan.shoe, plan.trees, played) * takes[rows, None]
                played_steps.append(_PlayedStep(played.nodes, played.children, chances))

        # The nodes that are reached are numbered afresh, to keep the arrays small.
        nodes, number = np.flatnonzero(is_reached), np.cumsum(is_reached) - 1
        self._steps = [
            _PlayedStep(number[s.nodes], number[s.children], s.chances) for s in played_steps
        ]
        self._roots, self._leaves = number[roots], np.flatnonzero(trees.is_leaf[nodes])
        self._shape = len(nodes), len(elsewhere), len(self._shoe.columns)
        self._leaf_states = trees.states[nodes[self._leaves]]
        self._leaf_cards = trees.card_sets[nodes[self._leaves]]
        self._root_cards = trees.card_sets[roots]
        chance = self._shoe.chance_of(elsewhere, self._root_cards)
        self._chance_at_roots = np.where(chance > 0, chance, np.inf)  # Safe to divide by.

    def nets(self) -> Floats:
        """Return each root's weighted net, [root, elsewhere, column]."""
        nodes, _, columns = self._shape
        batches = in_batches(self._elsewhere, max(_NETS_AT_ONCE // (nodes * columns), 1))
        joint = np.concatenate([self._joint_nets(some) for some in steps(batches)], axis=1)
        return np.asarray(joint / self._chance_at_roots)

    def _joint_nets(self, elsewhere: Ints) -> Floats:
        """Return the same for some card sets, with each net times the chance of its set."""
        nets = np.zeros((self._shape[0], len(elsewhere), self._shape[2]))
        nets[self._leaves] = self._shoe.joint_nets(elsewhere, self._leaf_states, self._leaf_cards)
        for nodes, children, chances in reversed(self._steps):
            nets[nodes] += np.einsum("nkc,nkxc->nxc", chances, nets[children])
        return np.asarray(nets[self._roots])

    def finishes(self, root_chances: Floats) -> Finishes:
        """Play roots with these chances, [root, elsewhere, column], to the end of the round."""
        shoe, elsewhere = self._shoe, self._elsewhere
        # One row for each leaf with each card set elsewhere.
        states = self._leaf_states.repeat(len(elsewhere))
        gone = (self._leaf_cards[:, None] + elsewhere).ravel()
        chances = self._leaf_chances(root_chances).reshape(len(gone), -1)

        known = np.zeros((len(shoe.game.states), len(shoe.columns), len(ENDINGS)))
        is_contested = shoe.is_contested[states]
        contested = np.flatnonzero(is_contested & chances.any(axis=1))
        for rows in steps(in_batches(contested, _LEAVES_AT_ONCE)):
            add_rows_at(known, states[rows], chances[rows, :, None] * shoe.dealer_odds(gone[rows]))

        # Over all leaves the dealer's odds are those at the roots. The uncontested have the rest.
        root_odds = shoe.dealer_odds((self._root_cards[:, None] + elsewhere).ravel())
        root_odds = root_odds.reshape(*root_chances.shape, -1)
        endings = np.einsum("rxc,rxce->ce", root_chances, root_odds) - known.sum(axis=0)
        endings[:, NATURAL_AT] = 0

        uncontested_chances = chances * ~is_contested[:, None]
        natural_chances = uncontested_chances * shoe.natural_chance(gone)
        against_natural, uncontested = np.zeros((2, *known.shape[:2]))
        add_rows_at(against_natural, states, natural_chances)
        add_rows_at(uncontested, states, uncontested_chances - natural_chances)
        # Where the dealer peeks, no hand is played against a natural.
        known[..., NATURAL_AT] = (known[..., NATURAL_AT] + against_natural) * ~shoe.peeks
        return Finishes(known, uncontested, endings)

    def _leaf_chances(self, root_chances: Floats) -> Floats:
        """Pass the roots' chances down to the leaves, [leaf, elsewhere, column]."""
        reached = np.zeros(self._shape)
        add_rows_at(reached, self._roots, root_chances / self._chance_at_roots)
        for nodes, children, chances in self._steps:
            add_rows_at(reached, children, reached[nodes, None] * chances[:, :, None])
        chance_elsewhere = self._shoe.chance_of(self._elsewhere, self._leaf_cards)
        return np.asarray(reached[self._leaves] * chance_elsewhere)
