"""What valuing some hands takes, whatever the shoe: their splits, and the trees of all of them."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, reduce
from typing import NamedTuple

import numpy as np

from ..._rulebook.hand import setting
from ..._rulebook.numbered import Ints, Numbered
from ..._values.actions import Action
from .._shoe.card_sets import ONE_CARD
from .hand_trees import HandTrees
from .splits import Split


class StartingHand(NamedTuple):
    """A hand to be valued."""

    state: int
    faces: tuple[int, ...]  # Of its cards that are still to be taken out of the shoe.


class SplitName(NamedTuple):
    hand: int  # Its place among the layout's hands.
    action: Action


class HandLayout:
    """Some hands, each split that they can make, and one set of trees for all of those.

    ``states``, ``taken``, ``card_sets`` and ``roots`` are by hand.
    """

    def __init__(self, game: Numbered, hands: tuple[StartingHand, ...], hands_in_box: int) -> None:
        self.hands_in_box = hands_in_box
        self.states: Ints = np.array([hand.state for hand in hands])
        self.taken: Ints = np.array(
            [np.bincount(np.array(hand.faces, int), minlength=len(game.faces)) for hand in hands]
        )
        self.card_sets: Ints = self.taken @ ONE_CARD[game.face_values - 1]
        legal = game.legal[setting(game.rules, game.shown[0], hands_in_box)]
        self.splits = {
            SplitName(place, action): Split(game, made, self.taken[place], hands_in_box + 1)
            for place, hand in enumerate(hands)
            for action, made in game.moves[hand.state].items()
            if made.new_hand and action in legal[hand.state]
        }
        states = [self.states, *(split.root_states for split in self.splits.values())]
        taken = [self.taken, *(split.root_taken for split in self.splits.values())]
        self.trees = HandTrees(game, np.concatenate(states), np.concatenate(taken))
        ends = np.cumsum([len(part) for part in states])
        self.roots, *split_roots = np.split(self.trees.roots, ends[:-1])
        self.split_roots = dict(zip(self.splits, split_roots, strict=True))

    def states_after(self, game: Numbered, *actions: Action) -> Ints:
        """Return each hand's state after some actions, leaving out any that it never has."""
        return np.array([reduce(game.after, actions, state) for state in self.states.tolist()])


layout_of = lru_cache(maxsize=64)(HandLayout)


class SplitGroup:
    """Splits whose hands are followed in one pass, since they have much in common.

    ``roots`` are all of their hands, and ``elsewhere`` is every card set that one of them needs
    out of the shoe: some pair cards together with a partner's cards.
    """

    def __init__(self, layout: HandLayout, names: list[SplitName], partner_cards: Ints) -> None:
        self._layout, self.names, self._partner_cards = layout, names, partner_cards
        self.roots: Ints = np.unique(np.concatenate([layout.split_roots[n] for n in names]))
        pair_cards = np.unique(np.concatenate([layout.splits[n].pair_card_sets for n in names]))
        self.elsewhere: Ints = np.unique(pair_cards[:, None] + partner_cards)

    def places(self, name: SplitName) -> tuple[Ints, Ints]:
        """Return the index that picks one split's [root, pair cards, partner] from the group's.

        The group's arrays are [root, elsewhere].
        """
        roots = self.roots.searchsorted(self._layout.split_roots[name])
        needed = self._layout.splits[name].pair_card_sets[:, None] + self._partner_cards
        return roots[:, None, None], self.elsewhere.searchsorted(needed)


def split_groups(
    layout: HandLayout,
    names: Iterable[SplitName],
    partner_cards: Ints,
    likeness: Callable[[SplitName], Hashable],
) -> list[SplitGroup]:
    """Put together the splits that have the same likeness."""
    alike: dict[Hashable, list[SplitName]] = {}
    for name in names:
        alike.setdefault(likeness(name), []).append(name)
    return [SplitGroup(layout, group, partner_cards) for group in alike.values()]
