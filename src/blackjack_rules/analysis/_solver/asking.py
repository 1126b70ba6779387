"""Asking a policy that goes by the cards what it plays, at each node that its own play reaches."""

from itertools import compress
from typing import NamedTuple

import numpy as np

from ..._base.progress import steps
from ..._rulebook.dealer import DealerState
from ..._rulebook.hand import HandState, Origin, Status, setting
from ..._rulebook.numbered import VALUES, Bools, Ints, Numbered
from ..._values.actions import SPLITS, Action
from .._priced_policies import CardPolicy, Values, not_exact
from .._shoe.card_sets import counts_of
from .._shoe.shoe_odds import ShoeOdds
from .hand_layout import HandLayout
from .plan import ACTION_BITS, child_chances


class _Column(NamedTuple):
    """What the dealer shows, and each numbered state's legal actions against it."""

    shown: DealerState
    legal_with_room: dict[int, tuple[Action, ...]]  # For another hand in the box.
    legal_when_full: dict[int, tuple[Action, ...]]

    @staticmethod
    def of(game: Numbered, shown: DealerState, hands_in_box: int) -> "_Column":
        with_room = setting(game.rules, shown, hands_in_box + 1)
        when_full = setting(game.rules, shown, game.rules.max_hands)
        return _Column(shown, game.legal[with_room], game.legal[when_full])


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

    columns = [_Column.of(game, shown, layout.hands_in_box) for shown in shoe.shown]
    for step in steps(trees.steps):  # A node's steps come before those of its children.
        is_open = is_reached[step.nodes] & (chosen[step.nodes] == 0)
        rows = is_open.any(axis=1)
        for node, are_open in zip(step.nodes[rows].tolist(), is_open[rows].tolist(), strict=True):
            number = int(trees.states[node])
            state = game.states[number]
            values = _own_values(state, counts_of(trees.card_sets[node]).tolist(), held)
            for place, column in compress(enumerate(columns), are_open):
                action = _play_with_no_split(policy, state, number, values, column)
                chosen[node, place] = ACTION_BITS[action]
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
    policy: CardPolicy, hand: HandState, number: int, values: Values, column: _Column
) -> Action:
    """Return what a hand plays that is not split again.

    If the policy would resplit it, that is because its box is full. Otherwise the box has room.
    """
    with_room, when_full = column.legal_with_room[number], column.legal_when_full[number]
    action = policy.play(hand, values, column.shown, with_room)
    if with_room == when_full:
        return action
    if action is Action.SPLIT:
        return policy.play(hand, values, column.shown, when_full)
    # After a Power Split, the other card's resplits can fill the box first.
    may_fill = hand.origin is Origin.POWER_SPLIT
    if may_fill and policy.play(hand, values, column.shown, when_full) is not action:
        raise not_exact("after a Power Split, it plays a pair differently once the box is full")
    return action
