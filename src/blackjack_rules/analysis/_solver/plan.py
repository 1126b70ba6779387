"""Which action each node of the hand trees takes in one shoe, and what each action is worth."""

from functools import cached_property

import numpy as np

from ..._base.progress import part, steps
from ..._rulebook.hand import setting
from ..._rulebook.numbered import Bools, Floats, Ints
from ..._values.actions import Action
from .._priced_policies import AnyPolicy
from .._shoe.card_sets import counts_of
from .._shoe.shoe_odds import ShoeOdds
from .hand_trees import HandTrees, Step

ACTION_BITS = {action: 1 << number for number, action in enumerate(Action)}


def allowed_actions(
    shoe: ShoeOdds, policy: AnyPolicy | None, states: Ints, hands_in_box: int
) -> dict[Action, Bools]:
    """Mark what may be played, [state, column]: all that is legal, or a policy's one choice.

    A finished hand is marked as standing.
    """
    game = shoe.game
    allowed = {action: np.zeros((len(states), len(shoe.shown)), bool) for action in Action}
    tables = [setting(game.rules, shown, hands_in_box) for shown in shoe.shown]
    for table in set(tables):
        columns = np.flatnonzero([table == other for other in tables])
        shown = [shoe.shown[column] for column in columns]
        rows_with: dict[tuple[Action, ...], list[int]] = {}
        for row, state in enumerate(states.tolist()):
            rows_with.setdefault(game.legal[table][state], []).append(row)
        for legal, rows in rows_with.items():
            cells = np.ix_(np.array(rows), columns)
            if policy is None or not legal:
                for action in legal or [Action.STAND]:
                    allowed[action][cells] = True
            else:
                plays = np.array([policy.plays(game.states[s], shown, legal) for s in states[rows]])
                for action in legal:
                    allowed[action][cells] = plays == action
    return allowed


def child_chances(shoe: ShoeOdds, trees: HandTrees, step: Step) -> Floats:
    """Return the chance of each of a step's children, [node, child, column]."""
    if not step.draws:
        return np.ones((len(step.nodes), 1, len(shoe.columns)))
    if step.by_face:
        return shoe.next_card_chances(trees.taken[step.nodes], by_face=True)
    return shoe.next_card_chances(counts_of(trees.card_sets[step.nodes]))


class Plan:
    """The play at every node: the best action, or else the policy's.

    It is found from the leaves back to the roots. An action is worth the sum, over the cards
    that it may draw, of each card's chance times the net of the node that it leads to.
    """

    def __init__(
        self, shoe: ShoeOdds, trees: HandTrees, policy: AnyPolicy | None, chosen: Ints | None = None
    ) -> None:
        """``chosen`` has the bits of the actions left open, [node, column], or 0 for any."""
        self.shoe, self.trees = shoe, trees
        # Weighted nets, [node, column]: of every node as it is played, and of each step's nodes.
        self.nets = nets = np.full((len(trees.states), len(shoe.columns)), -np.inf)
        self.step_nets: list[Floats] = []
        self._chosen_step = np.zeros(nets.shape, dtype=np.int16)

        leaves = np.flatnonzero(trees.is_leaf)
        with part(0.5):
            nets[leaves] = shoe.weighted_nets(trees.states[leaves], trees.card_sets[leaves])
        states = np.unique(trees.states[~trees.is_leaf])
        allowed = allowed_actions(shoe, policy, states, shoe.game.rules.max_hands)
        for number, step in steps(list(enumerate(trees.steps))[::-1]):
            step_net = np.einsum(
                "nkc,nkc->nc", child_chances(shoe, trees, step), nets[step.children]
            )
            self.step_nets.insert(0, step_net)
            best_so_far = nets[step.nodes]
            is_allowed = allowed[step.action][states.searchsorted(trees.states[step.nodes])]
            if chosen is not None:
                bits = chosen[step.nodes]
                is_allowed &= (bits == 0) | (bits & ACTION_BITS[step.action] > 0)
            is_best = is_allowed & (step_net > best_so_far)
            nets[step.nodes] = np.where(is_best, step_net, best_so_far)
            self._chosen_step[step.nodes] = np.where(is_best, number, self._chosen_step[step.nodes])

    @cached_property
    def takes(self) -> list[Bools]:
        """Mark, for each step, where it is the one that is played, [node, column]."""
        return [self._chosen_step[step.nodes] == at for at, step in enumerate(self.trees.steps)]

    def first_actions(self, roots: Ints) -> dict[Action, Floats]:
        """Return the weighted net of each action of some roots, [root, column]."""
        root_count = int(self.trees.roots.max()) + 1
        by_action = {Action.STAND: self.nets.copy()}  # A finished root keeps its net as a stand.
        for step, step_net in zip(self.trees.steps, self.step_nets, strict=True):
            if step.nodes[0] < root_count:
                nets = by_action.setdefault(step.action, np.zeros((root_count, step_net.shape[1])))
                nets[step.nodes] = step_net
        return {action: nets[roots] for action, nets in by_action.items()}
