"""The most that any legal play of a box can lose and win, with the cards that the shoe holds.

Each hand is held to what the shoe can make, and so is the number of resplits. The hands of a
split box are not checked against one another, so what they add up to is a bound.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .._rulebook.numbered import Floats, Ints
from ._card_sets import counts_of
from ._hand_trees import Forest
from ._hand_values import Layout
from ._shoe_odds import NATURAL_AT, Supply
from ._splits import courses


class Extremes(NamedTuple):
    most_lost: float
    most_won: float
    are_bounds: bool  # Whether the shoe may be unable to deal one of them.


def extremes(layout: Layout, supply: Supply) -> Extremes:
    """Find them in opening bets, with no insurance."""
    most = _most_from_each_node(layout.forest, supply)
    unsplit = _if_in_shoe(most[layout.roots], layout.taken, supply).max(axis=0)
    any_box = np.max([unsplit, *_split_boxes(layout, supply, most)], axis=0)
    alone, overall = (nets.reshape(2, -1).max(axis=1).tolist() for nets in (unsplit, any_box))
    return Extremes(
        overall[0], overall[1], overall != alone and not supply.game.rules.infinite_deck
    )


def _most_from_each_node(forest: Forest, supply: Supply) -> Floats:
    """Return [node, the most lost to each of the dealer's endings and then the most won]."""
    nets = np.delete(supply.nets, NATURAL_AT, axis=1)
    most = np.where(forest.is_leaf[:, None], np.c_[-nets, nets][forest.states], -np.inf)
    for step in reversed(forest.steps):
        after = most[step.children]
        if step.by_face:
            after[forest.taken[step.nodes] >= supply.counts] = -np.inf
        elif step.children.shape[1] > 1:
            after[counts_of(forest.keys[step.nodes]) >= supply.counts @ supply.by_value] = -np.inf
        most[step.nodes] = np.maximum(most[step.nodes], after.max(axis=1))
    return most


def _if_in_shoe(most: Floats, taken: Ints, supply: Supply) -> Floats:
    """Rule out the hands whose first cards the shoe does not hold."""
    return np.where((taken <= supply.counts).all(axis=1, keepdims=True), most, -np.inf)


def _split_boxes(layout: Layout, supply: Supply, most: Floats) -> Iterator[Floats]:
    """Yield the extremes of each way that a box can fill with split hands."""
    for name, split in layout.splits.items():
        roots = _if_in_shoe(most[layout.split_roots[name]], split.root_taken, supply)
        kinds = roots.reshape(len(split.kinds), -1, most.shape[1]).max(axis=1)
        pair_cards = split.pair_cards_left(supply.counts)
        filled = {
            tuple(start.kind for start, _ in course.hands)
            for course in courses(split.waiting, max(split.rooms), split.offspring)
            if all(made <= left for made, left in zip(course.resplits, pair_cards, strict=True))
        }
        yield from (kinds[list(box)].sum(axis=0) for box in filled)
