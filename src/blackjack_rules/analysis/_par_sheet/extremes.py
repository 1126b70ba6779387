"""The most that any legal play of a box can lose and win, with the cards that the shoe holds.

Each hand is held to what the shoe can make, and so is the number of resplits. The hands of a
split box are not checked against one another, so what they add up to is a bound.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..._rulebook.numbered import Floats, Ints
from .._shoe.card_sets import counts_of
from .._shoe.shoe_odds import NATURAL_AT, ShoeOdds
from .._solver.hand_layout import HandLayout
from .._solver.hand_trees import HandTrees
from .._solver.splits import filled_boxes


class Extremes(NamedTuple):
    most_lost: float
    most_won: float
    are_bounds: bool  # Whether the shoe may be unable to deal one of them.


def extremes(layout: HandLayout, shoe: ShoeOdds) -> Extremes:
    """Find them in opening bets, with no insurance."""
    most = _most_from_each_node(layout.trees, shoe)
    unsplit = _if_in_shoe(most[layout.roots], layout.taken, shoe).max(axis=0)
    any_box = np.max([unsplit, *_split_boxes(layout, shoe, most)], axis=0)
    most_lost, most_won = _over_all_endings(any_box)
    needs_a_split = (most_lost, most_won) != _over_all_endings(unsplit)
    return Extremes(most_lost, most_won, needs_a_split and not shoe.game.rules.infinite_deck)


def _over_all_endings(most: Floats) -> tuple[float, float]:
    lost, won = np.split(most, 2)
    return float(lost.max()), float(won.max())


def _most_from_each_node(trees: HandTrees, shoe: ShoeOdds) -> Floats:
    """Return [node, the most lost to each of the dealer's endings and then the most won]."""
    nets = np.delete(shoe.nets, NATURAL_AT, axis=1)
    most = np.where(trees.is_leaf[:, None], np.c_[-nets, nets][trees.states], -np.inf)
    for step in reversed(trees.steps):
        after = most[step.children]
        # Rule out drawing a card of which the hand already holds all that the shoe had.
        if step.by_face:
            after[trees.taken[step.nodes] >= shoe.counts] = -np.inf
        elif step.draws:
            after[counts_of(trees.card_sets[step.nodes]) >= shoe.counts @ shoe.by_value] = -np.inf
        most[step.nodes] = np.maximum(most[step.nodes], after.max(axis=1))
    return most


def _if_in_shoe(most: Floats, taken: Ints, shoe: ShoeOdds) -> Floats:
    """Rule out the hands whose first cards the shoe does not hold."""
    return np.where((taken <= shoe.counts).all(axis=1, keepdims=True), most, -np.inf)


def _split_boxes(layout: HandLayout, shoe: ShoeOdds, most: Floats) -> Iterator[Floats]:
    """Yield the extremes of each way that a box can fill with split hands."""
    for name, split in layout.splits.items():
        roots = _if_in_shoe(most[layout.split_roots[name]], split.root_taken, shoe)
        by_kind = roots.reshape(len(split.kinds), -1, most.shape[1]).max(axis=1)
        pair_cards = split.pair_cards_left(shoe.counts)
        filled = {
            tuple(hand.kind for hand in box.hands)
            for box in filled_boxes(split.waiting, max(split.rooms), split.resplit_kinds)
            if all(made <= left for made, left in zip(box.resplits, pair_cards, strict=True))
        }
        yield from (by_kind[list(kinds)].sum(axis=0) for kinds in filled)
