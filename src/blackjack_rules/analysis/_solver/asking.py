"""Asking a policy that goes by the cards what it plays, at each node that its own play reaches."""

import numpy as np

from ..._base.progress import steps
from ..._rulebook.hand import HandState, Origin, setting
from ..._rulebook.numbered import VALUES, Ints
from ..._values.actions import Action
from .._policies import CardPolicy
from .._shoe.card_sets import counts_of
from .._shoe.shoe_odds import ShoeOdds
from .hand_layout import HandLayout, SplitName
from .plan import ACTION_NUMBERS, ANY_ACTION, child_chances


def policy_choices(layout: HandLayout, shoe: ShoeOdds, policy: CardPolicy) -> Ints:
    """Return the number of the action played, [node, column], or ``ANY_ACTION`` where none is."""
    game, trees = shoe.game, layout.trees
    chosen = np.full((len(trees.states), len(shoe.columns)), ANY_ACTION)
    is_reached = np.zeros(chosen.shape, dtype=bool)
    for place, root in enumerate(layout.roots.tolist()):
        number = int(layout.states[place])
        for column, shown in enumerate(shoe.shown):
            if legal := game.legal[setting(game.rules, shown)][number]:
                (action,) = policy.plays(game.states[number], [shown], legal)
                split_hands = layout.split_roots.get(SplitName(place, action))
                if split_hands is None:
                    chosen[root, column], is_reached[root, column] = ACTION_NUMBERS[action], True
                else:
                    is_reached[split_hands, column] = True

    for step in steps(trees.steps):  # A node's steps come before those of its children.
        is_open = is_reached[step.nodes] & (chosen[step.nodes] == ANY_ACTION)
        for row in np.flatnonzero(is_open.any(axis=1)).tolist():
            node = step.nodes[row]
            number = int(trees.states[node])
            values = _own_values(game.states[number], counts_of(trees.card_sets[node]).tolist())
            for column in np.flatnonzero(is_open[row]).tolist():
                action = _play_with_no_split(shoe, policy, number, values, column)
                chosen[node, column] = ACTION_NUMBERS[action]
        takes = is_reached[step.nodes] & (chosen[step.nodes] == ACTION_NUMBERS[step.action])
        if takes.any():
            can_follow = takes[:, None] & (child_chances(shoe, trees, step) > 0)
            np.logical_or.at(is_reached, step.children, can_follow)
    return chosen


def _own_values(hand: HandState, counts: list[int]) -> tuple[int, ...]:
    """Return the values of a hand's cards, from the counts of all that its node has taken."""
    values = [value for value, count in zip(VALUES, counts, strict=True) for _ in range(count)]
    if hand.is_split:  # The card that it was split from is among them too.
        values.remove(sum(values) - hand.hard)
    opening = [face.value for face in hand.opening]
    for value in opening:
        values.remove(value)
    return *opening, *values


def _play_with_no_split(
    shoe: ShoeOdds, policy: CardPolicy, number: int, values: tuple[int, ...], column: int
) -> Action:
    """Return what a hand plays that is not split again.

    If the policy would resplit it, that is because its box is full. Otherwise the box has room.
    """
    game, shown = shoe.game, shoe.shown[column]
    rules, hand = game.rules, game.states[number]
    with_room = game.legal[setting(rules, shown, min(2, rules.max_hands))][number]
    when_full = game.legal[setting(rules, shown, rules.max_hands)][number]
    action = policy.play(hand, values, shown, with_room)
    if action is Action.SPLIT:
        return policy.play(hand, values, shown, when_full)
    # After a Power Split, the other card's resplits can fill the box first.
    may_fill = hand.origin is Origin.POWER_SPLIT and with_room != when_full
    if may_fill and policy.play(hand, values, shown, when_full) is not action:
        policy.warn("after a Power Split, it plays a pair differently once the box is full")
    return action
