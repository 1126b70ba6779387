"""Some hands at a decision: the value of each action, splits included, and the one taken."""

from functools import lru_cache
from typing import TypeAlias

import numpy as np

from .._base.actions import Action
from .._rulebook.hand import setting
from .._rulebook.numbered import Floats, Ints, Numbered
from ._dealer import KEYS
from ._forest import Forest
from ._plan import Branch, Plan, allowed
from ._position import Player
from ._splits import Split
from ._supply import Supply

# A state's number, and the faces of its cards that are still to be taken out of the shoe.
Root: TypeAlias = tuple[int, tuple[int, ...]]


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
        # What each hand comes to if the round ends before it plays.
        self.stood: Ints = self.after(game, Action.STAND)

    def after(self, game: Numbered, action: Action) -> Ints:
        """Return each hand's state after an action, or as it is if it never has that action."""
        return np.array([game.after(state, action) for state in self.states.tolist()])


layout_of = lru_cache(maxsize=64)(Layout)


class Hands:
    """A layout's hands in one shoe. Values are weighted nets, [hand, column]."""

    def __init__(self, layout: Layout, supply: Supply, player: Player | None) -> None:
        self.layout, self.supply, self.player = layout, supply, player
        self.plan = Plan(supply, layout.forest, player)
        self.values = self.plan.first_actions(layout.roots)  # Meaningless where not legal.
        self.rooms: dict[tuple[int, Action], Ints] = {}
        for (row, action), nets in self._split_nets().items():
            split = layout.splits[row, action]
            rooms = split.charts_rooms(supply, player) if player else nets.argmax(axis=0)
            values = self.values.setdefault(action, np.zeros_like(self.values[Action.STAND]))
            values[row], self.rooms[row, action] = np.choose(rooms, nets), rooms
        may = allowed(supply, player, layout.states, layout.hands_in_box)
        options = np.array([np.where(may[a], nets, -np.inf) for a, nets in self.values.items()])
        self.nets: Floats = options.max(axis=0)
        self.takes = {a: options.argmax(axis=0) == at for at, a in enumerate(self.values)}

    def _split_nets(self) -> dict[tuple[int, Action], Floats]:
        """Value the splits, together where their cards have the same values."""
        layout, nets = self.layout, {}
        groups: dict[int, list[tuple[int, Action]]] = {}
        for row, action in layout.splits:
            groups.setdefault(layout.keys[row], []).append((row, action))
        for group in groups.values():
            roots = np.unique([root for name in group for root in layout.split_roots[name]])
            extras = np.unique([extra for name in group for extra in layout.splits[name].extras])
            if extras.any() and self.supply.discards is None:
                hands = Branch(self.plan, roots, extras).nets()
            else:  # In a shoe that could run out, no hand is charged for the others' cards.
                hands = self.plan.nets[roots, None].repeat(len(extras), axis=1)
            for name in group:
                split, rows = layout.splits[name], roots.searchsorted(layout.split_roots[name])
                nets[name] = split.nets(
                    self.supply, hands[rows][:, extras.searchsorted(split.extras)]
                )
        return nets

    def whole(self, action: Action) -> Floats:
        """Return the net of an action that comes before the peek and finishes the hand."""
        states, keys = self.layout.after(self.supply.game, action), self.layout.keys
        return self.supply.weighted(states, keys) + self.supply.ended(states, keys)

    @property
    def declined(self) -> Floats:
        """Each hand's net from before the peek, if it declines every offer."""
        return self.nets + self.supply.ended(self.layout.stood, self.layout.keys)
