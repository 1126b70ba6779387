"""Asking a policy that goes by the cards what it plays, at each node that its own play reaches."""

import numpy as np

from ..._base.progress import steps
from ..._rulebook.hand import HandState, Origin, Status, setting
from ..._rulebook.numbered import VALUES, Bools, Ints
from ..._values.actions import SPLITS, Action
from .._priced_policies import CardPolicy, Values, not_exact
from .._shoe.card_sets import counts_of
from .._shoe.shoe_odds import ShoeOdds
from .hand_layout import HandLayout
from .plan import ACTION_BITS, child_chances


def policy_choices(
    layout: HandLayout,
    shoe: ShoeOdds,
    policy: CardPolicy,
    first_actions: dict[Action, Bools],
    held: Values,
) -> Ints:
    """Return the bits of the actions played, [node, column], or 0 where play does not reach.

    :param first_actions: Marks what the layout's hands may do first, [hand, column].
    :param held: The values of a hand's cards that have already left the shoe.
    """
    game, trees = shoe.game, layout.trees
    chosen = np.zeros((len(trees.states), len(shoe.columns)), dtype=np.int64)
    for action in first_actions.keys() - SPLITS:
        chosen[layout.roots] |= first_actions[action] * ACTION_BITS[action]
    is_reached = chosen > 0
    for (hand, action), roots in layout.split_roots.items():
        is_reached[roots] |= first_actions[action][hand]

    for step in steps(trees.steps):  # A node's steps come before those of its children.
        is_open = is_reached[step.nodes] & (chosen[step.nodes] == 0)
        for row in np.flatnonzero(is_open.any(axis=1)).tolist():
            node = step.nodes[row]
            number = int(trees.states[node])
            taken = counts_of(trees.card_sets[node]).tolist()
            values = _own_values(game.states[number], taken, held)
            for column in np.flatnonzero(is_open[row]).tolist():
                action = _play_with_no_split(layout, shoe, policy, number, values, column)
                chosen[node, column] = ACTION_BITS[action]
        takes = (chosen[step.nodes] & ACTION_BITS[step.action]) > 0
        if takes.any():
            can_follow = takes[:, None] & (child_chances(shoe, trees, step) > 0)
            np.logical_or.at(is_reached, step.children, can_follow)
    return chosen


def _own_values(hand: HandState, taken: list[int], held: Values) -> Values:
    """Return the values of a hand's cards, from the counts of all that its node has taken."""
    values = [value for value, count in zip(VALUES, taken, strict=True) for _ in range(count)]
    values = sorted([*values, *held])
    if split_from := sum(values) - hand.hard:  # The card that went to the other hand.
        values.remove(split_from)
    if hand.status is Status.REVIEWING:
        first_two = sorted(face.value for face in hand.opening)
        return *first_two, hand.hard - sum(first_two)
    return tuple(values)


def _play_with_no_split(
    layout: HandLayout, shoe: ShoeOdds, policy: CardPolicy, number: int, values: Values, column: int
) -> Action:
    """Return what a hand plays that is not split again.

    If the policy would resplit it, that is because its box is full. Otherwise the box has room.
    """
    game, shown = shoe.game, shoe.shown[column]
    rules, hand = game.rules, game.states[number]
    with_room = game.legal[setting(rules, shown, layout.hands_in_box + 1)][number]
    when_full = game.legal[setting(rules, shown, rules.max_hands)][number]
    action = policy.play(hand, values, shown, with_room)
    if action is Action.SPLIT:
        return policy.play(hand, values, shown, when_full)
    # After a Power Split, the other card's resplits can fill the box first.
    may_fill = hand.origin is Origin.POWER_SPLIT and with_room != when_full
    if may_fill and policy.play(hand, values, shown, when_full) is not action:
        raise not_exact("after a Power Split, it plays a pair differently once the box is full")
    return action
