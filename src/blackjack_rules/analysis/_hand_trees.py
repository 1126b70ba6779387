"""Every way that some hands can be played without a split, whatever the shoe.

A *node* is a state together with the cards taken to reach it. While the rules can still tell
two cards of one value apart, those are counted by face; from then on, by value.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .._base.actions import Action
from .._rulebook.numbered import GAMES_KEPT, Bools, Ints, Numbered, tells_faces_apart
from ._card_sets import KEYS

_NO_MOVE = -1


class Step(NamedTuple):
    """One action of some nodes. Each step comes before those of its children."""

    action: Action
    nodes: Ints
    children: Ints  # [node, card drawn], or one child each where no card is drawn.
    by_face: bool


class _Moves(NamedTuple):
    """The moves of a box with no room, which leaves the splits out."""

    targets: dict[Action, Ints]  # By state.
    draws: dict[Action, Bools]
    is_fine: Bools  # Whether the state can still tell two cards of one value apart.
    is_open: Bools


@lru_cache(maxsize=GAMES_KEPT)
def _moves(game: Numbered) -> _Moves:
    count = len(game.states)
    targets: dict[Action, Ints] = {}
    draws: dict[Action, Bools] = {}
    for table, legal in game.legal.items():
        for state, actions in () if table.has_room else legal.items():
            for action in actions:
                if action not in targets:
                    targets[action], draws[action] = np.full(count, _NO_MOVE), np.zeros(count, bool)
                made = game.moves[state][action]
                assert not made.new_hand, "a full box cannot split"
                targets[action][state], draws[action][state] = game.numbers[made.hand], made.draws
    is_fine = tells_faces_apart(
        game.next, game.face_values, *((draws[a], targets[a]) for a in draws)
    )
    is_open = np.any([target != _NO_MOVE for target in targets.values()] or [[False] * count], 0)
    return _Moves(targets, draws, is_fine, is_open)


class Forest:
    """The nodes that grow from some states, each with the faces already out of the shoe."""

    def __init__(self, game: Numbered, states: Ints, taken: Ints) -> None:
        self._game, self._moves = game, _moves(game)
        faces = len(game.faces)
        # A row for each face, and one for no card: its key, its hash and its points.
        self._marks = np.zeros((faces + 1, 3), dtype=np.int64)
        self._marks[:faces] = np.c_[KEYS[game.face_values - 1], _hashes(faces), game.face_values]
        self._counts = np.eye(faces + 1, faces, dtype=np.int8)
        self._first_faces = np.unique(game.face_values, return_index=True)[1]

        marks = taken @ self._marks[:faces]
        marks[:, 2] = [game.states[state].hard for state in states.tolist()]
        first, self.roots = self._merge(states, marks[:, 0], marks[:, 1])
        levels: list[tuple[Any, ...]] = [
            (states[first], marks[first], taken[first].astype(np.int8))
        ]
        self.steps: list[Step] = []
        start = 0
        while self._moves.is_open[levels[-1][0]].any():
            levels.append(self._grow(start, *levels[-1]))
            start += len(levels[-2][0])
        self.states, marks, self.taken = map(np.concatenate, zip(*levels, strict=True))
        self.keys: Ints = np.ascontiguousarray(marks[:, 0])
        self.most_points = int(marks[:, 2].max())  # That one hand can take, with aces as 1.
        self.is_leaf: Bools = ~self._moves.is_open[self.states]

    def _grow(self, start: int, states: Ints, marks: Ints, taken: Ints) -> tuple[Ints, Ints, Ints]:
        """Add the steps of one level of nodes, and return the next level."""
        game, moves = self._game, self._moves
        no_card, every_face = np.array([len(game.faces)]), np.arange(len(game.faces))
        steps, parts = [], []
        for action, targets in moves.targets.items():
            after = targets[states]
            # 0 where it is no move, 1 where it draws nothing, 2 by value and 3 by face.
            draws = moves.draws[action][states]
            kinds = (after != _NO_MOVE) * (1 + draws * (1 + moves.is_fine[after]))
            for kind, faces in enumerate((no_card, self._first_faces, every_face), start=1):
                if len(nodes := np.flatnonzero(kinds == kind)):
                    drawn = after[nodes] if kind == 1 else game.next[after[nodes, None], faces]
                    steps.append((action, nodes, faces is every_face))
                    parts.append(
                        (drawn.ravel(), nodes.repeat(len(faces)), np.tile(faces, len(nodes)))
                    )
        drawn, parents, faces = map(np.concatenate, zip(*parts, strict=True))
        keys, hashes = (marks[:, at][parents] + self._marks[:, at][faces] for at in (0, 1))
        first, places = self._merge(drawn, keys, hashes)
        places += start + len(states)
        ends = np.cumsum([len(part[0]) for part in parts])
        for (action, nodes, by_face), children in zip(steps, np.split(places, ends), strict=False):
            by_node = children.reshape(len(nodes), -1)
            self.steps.append(Step(action, start + nodes, by_node, by_face))
        parents, faces = parents[first], faces[first]
        marks, taken = marks[parents] + self._marks[faces], taken[parents] + self._counts[faces]
        return drawn[first], marks, taken

    def _merge(self, states: Ints, keys: Ints, hashes: Ints) -> tuple[Ints, Ints]:
        """Return one member of each set of equal nodes, and every node's place among those."""
        names = np.where(self._moves.is_fine[states], hashes, keys) + states * _hashes(1)
        distinct, places = np.unique(names, return_inverse=True)
        first = np.empty(len(distinct), dtype=np.int64)
        first[places] = np.arange(len(places))
        assert (keys[first][places] == keys).all(), "two different nodes have one hash"
        return first, places


@lru_cache(maxsize=64)
def _hashes(count: int) -> Ints:
    """Return fixed odd numbers, whose sums wrap around and so stand for sets."""
    return np.array([pow(0x9E3779B97F4A7C15, count + n, 2**63) for n in range(count)], np.int64)
