"""Some hands at a decision: the value of each action, splits included, and the one taken."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import TypeAlias, TypeVar

import numpy as np

from .._base.actions import Action
from .._rulebook.hand import setting
from .._rulebook.numbered import Floats, Ints, Numbered
from ._card_sets import KEYS
from ._hand_trees import Forest
from ._plan import Branch, Plan, allowed
from ._policies import StatePolicy
from ._shoe_odds import Supply
from ._splits import Split

# A state's number, and the faces of its cards that are still to be taken out of the shoe.
Root: TypeAlias = tuple[int, tuple[int, ...]]
SplitName: TypeAlias = tuple[int, Action]  # The hand's row, and the kind of split.
T = TypeVar("T")

# The keys of other hands' cards, where there are none.
NO_OTHERS: Ints = np.zeros(1, dtype=np.int64)


class Layout:
    """What valuing some hands takes, whatever the shoe: their splits, and one forest for all."""

    def __init__(self, game: Numbered, roots: tuple[Root, ...], hands_in_box: int) -> None:
        self.hands_in_box = hands_in_box
        self.states: Ints = np.array([state for state, _ in roots])
        self.taken: Ints = np.array(
            [np.bincount(np.array(faces, int), minlength=len(game.faces)) for _, faces in roots]
        )
        self.keys: Ints = self.taken @ KEYS[game.face_values - 1]
        legal = game.legal[setting(game.rules, game.shown[0], hands_in_box)]
        self.splits = {
            (row, action): Split(game, made, self.taken[row], hands_in_box + 1)
            for row, (state, _) in enumerate(roots)
            for action, made in game.moves[state].items()
            if made.new_hand and action in legal[state]
        }
        states = [self.states, *(split.root_states for split in self.splits.values())]
        taken = [self.taken, *(split.root_taken for split in self.splits.values())]
        self.forest = Forest(game, np.concatenate(states), np.concatenate(taken))
        self.roots, *others = np.split(self.forest.roots, np.cumsum(list(map(len, states)))[:-1])
        self.split_roots = dict(zip(self.splits, others, strict=True))

    def roots_and_extras(self, group: list[SplitName], others: Ints) -> tuple[Ints, Ints]:
        """Return the hands of some splits, and each set of further cards that they need gone."""
        roots = np.unique(np.concatenate([self.split_roots[name] for name in group]))
        extras = np.unique(np.concatenate([self.splits[name].extras for name in group]))
        return roots, np.unique(extras[:, None] + others)

    def places(self, name: SplitName, roots: Ints, extras: Ints, others: Ints) -> tuple[Ints, Ints]:
        """Index [root, extra] by one split's [root, pair cards, other]."""
        rows = roots.searchsorted(self.split_roots[name])
        return rows[:, None, None], extras.searchsorted(self.splits[name].extras[:, None] + others)

    def after(self, game: Numbered, action: Action) -> Ints:
        """Return each hand's state after an action, or as it is if it never has that action."""
        return np.array([game.after(state, action) for state in self.states.tolist()])


layout_of = lru_cache(maxsize=64)(Layout)


class Hands:
    """A layout's hands in one shoe. Values are weighted nets, [hand, column]."""

    def __init__(self, layout: Layout, supply: Supply, policy: StatePolicy | None) -> None:
        self.layout, self.supply, self.policy = layout, supply, policy
        self.plan = Plan(supply, layout.forest, policy)
        self.values = self.plan.first_actions(layout.roots)  # Meaningless where not legal.
        self.rooms: dict[SplitName, Ints] = {}
        for (row, action), by_other in self._split_nets(layout.splits, NO_OTHERS).items():
            nets = by_other[:, 0]
            split = layout.splits[row, action]
            rooms = split.charts_rooms(supply, policy) if policy else nets.argmax(axis=0)
            values = self.values.setdefault(action, np.zeros_like(self.values[Action.STAND]))
            values[row], self.rooms[row, action] = np.choose(rooms, nets), rooms
        may = allowed(supply, policy, layout.states, layout.hands_in_box)
        options = np.array([np.where(may[a], nets, -np.inf) for a, nets in self.values.items()])
        self.nets: Floats = options.max(axis=0)
        self.takes = {a: options.argmax(axis=0) == at for at, a in enumerate(self.values)}

    def _split_nets(self, names: Iterable[SplitName], others: Ints) -> dict[SplitName, Floats]:
        """Value some splits, together where their cards have the same values."""
        layout, nets = self.layout, {}
        for group in grouped(names, lambda name: layout.keys[name[0]]):
            roots, extras = layout.roots_and_extras(group, others)
            if extras.any() and self.supply.discards is None:
                hands = Branch(self.plan, roots, extras).nets()
            else:  # In a shoe that could run out, no hand is charged for the others' cards.
                hands = self.plan.nets[roots, None].repeat(len(extras), axis=1)
            for name in group:
                own = hands[layout.places(name, roots, extras, others)]
                nets[name] = layout.splits[name].nets(self.supply, others, own)
        return nets

    @property
    def splits_taken(self) -> list[SplitName]:
        return [
            (row, action) for row, action in self.layout.splits if self.takes[action][row].any()
        ]

    def nets_without(self, others: Ints) -> Floats:
        """Return the nets of the same play with other cards gone too, [hand, other, column]."""
        if not others.any():
            return self.nets[:, None]
        nets = Branch(self.plan, self.layout.roots, others).nets()
        for (row, action), by_room in self._split_nets(self.splits_taken, others).items():
            split = np.choose(self.rooms[row, action], by_room)
            nets[row] = np.where(self.takes[action][row], split, nets[row])
        return nets

    def ended(self, others: Ints = NO_OTHERS, action: Action = Action.STAND) -> Floats:
        """Return what the deals that the peek ends add to a net, [hand, other, column]."""
        return self._finished(self.supply.ended, others, action)

    def whole(self, action: Action, others: Ints = NO_OTHERS) -> Floats:
        """Return the net of an action that comes before the peek and finishes the hand."""
        return self._finished(self.supply.weighted, others, action) + self.ended(others, action)

    def _finished(
        self, net: Callable[[Ints, Ints], Floats], others: Ints, action: Action
    ) -> Floats:
        states = self.layout.after(self.supply.game, action).repeat(len(others))
        nets = net(states, (self.layout.keys[:, None] + others).ravel())
        return nets.reshape(-1, len(others), nets.shape[1])


def grouped(things: Iterable[T], key: Callable[[T], Hashable]) -> Iterable[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for thing in things:
        groups.setdefault(key(thing), []).append(thing)
    return groups.values()
