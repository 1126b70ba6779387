"""Every way that some hands can be played without a split, whatever the shoe.

A *node* is a hand's state together with the cards taken to reach it, in any order. The hands to
be valued are the *roots*, and finished hands are the *leaves*. While the rules can still tell two
cards of one value apart, a node's cards are known by face; from then on, only by value.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..._rulebook.numbered import GAMES_KEPT, Bools, Ints, Numbered, tells_faces_apart
from ..._values.actions import Action
from .._shoe.card_sets import ONE_CARD

_NO_MOVE = -1


class Step(NamedTuple):
    """One action, taken at each of some nodes. Each step comes before those of its children."""

    action: Action
    nodes: Ints
    children: Ints  # [node, card drawn], or one child each where no card is drawn.
    by_face: bool  # Whether the cards drawn are faces, and not values.

    @property
    def draws(self) -> bool:
        return bool(self.children.shape[1] > 1)


class _Moves(NamedTuple):
    """The moves of a box with no room, which leaves the splits out. Arrays are by state."""

    targets: dict[Action, Ints]  # The state after the action, before any card.
    draws: dict[Action, Bools]
    needs_faces: Bools  # Whether the rules can still tell two cards of one value apart.
    has_move: Bools


@lru_cache(maxsize=GAMES_KEPT)
def _moves(game: Numbered) -> _Moves:
    count = len(game.states)
    targets: dict[Action, Ints] = {}
    draws: dict[Action, Bools] = {}
    has_move = np.zeros(count, bool)
    for legal in (legal for table, legal in game.legal.items() if not table.has_room):
        for state, actions in legal.items():
            for action in actions:
                if action not in targets:
                    targets[action] = np.full(count, _NO_MOVE)
                    draws[action] = np.zeros(count, bool)
                made = game.moves[state][action]
                assert not made.new_hand, "a full box cannot split"
                targets[action][state] = game.numbers[made.hand]
                draws[action][state] = made.draws
                has_move[state] = True
    needs_faces = tells_faces_apart(
        game.next, game.face_values, *((draws[action], targets[action]) for action in draws)
    )
    return _Moves(targets, draws, needs_faces, has_move)


class _Level(NamedTuple):
    """The nodes that are the same number of actions away from the roots."""

    states: Ints
    card_sets: Ints
    face_hashes: Ints  # The sum of a fixed number for each face taken.
    points: Ints  # With aces as 1.
    taken: Ints  # [node, face]


class HandTrees:
    """The nodes that grow from some states, each with the faces that it has ``taken``.

    ``states``, ``card_sets``, ``taken`` and ``is_leaf`` are by node. ``roots`` has the node of
    each state that was given. They are the first nodes.
    """

    def __init__(self, game: Numbered, states: Ints, taken: Ints) -> None:
        self._game, self._moves = game, _moves(game)
        faces = len(game.faces)
        # What a card adds to a node, by face. One more face, which adds nothing, is no card.
        self._card_set_of = np.append(ONE_CARD[game.face_values - 1], 0)
        self._hash_of = np.append(_hashes(faces), 0)
        self._points_of = np.append(game.face_values, 0)
        self._taken_of = np.eye(faces + 1, faces, dtype=np.int8)
        self._no_card, self._every_face = np.array([faces]), np.arange(faces)
        self._one_face_per_value = np.unique(game.face_values, return_index=True)[1]

        card_sets, hashes = taken @ self._card_set_of[:faces], taken @ self._hash_of[:faces]
        points = np.array([game.states[state].hard for state in states.tolist()])
        kept, self.roots = self._merge_equal(states, card_sets, hashes)
        level = _Level(
            states[kept], card_sets[kept], hashes[kept], points[kept], taken[kept].astype(np.int8)
        )
        self.steps: list[Step] = []
        levels, first_node = [level], 0
        while self._moves.has_move[level.states].any():
            levels.append(self._grow(level, first_node))
            first_node += len(level.states)
            level = levels[-1]

        self.states: Ints = np.concatenate([level.states for level in levels])
        self.card_sets: Ints = np.concatenate([level.card_sets for level in levels])
        self.taken: Ints = np.concatenate([level.taken for level in levels])
        self.is_leaf: Bools = ~self._moves.has_move[self.states]
        self.most_points = max(int(level.points.max()) for level in levels)  # In one hand.

    def _grow(self, level: _Level, first_node: int) -> _Level:
        """Add the steps of one level's nodes, and return the level that they lead to."""
        game, moves = self._game, self._moves
        steps: list[tuple[Action, Ints, bool]] = []
        step_states, step_parents, step_faces = [], [], []  # Of each step's children.
        for action, targets in moves.targets.items():
            after = targets[level.states]
            is_legal, draws = after != _NO_MOVE, moves.draws[action][level.states]
            for applies, faces in (
                (is_legal & ~draws, self._no_card),
                (draws & ~moves.needs_faces[after], self._one_face_per_value),
                (draws & moves.needs_faces[after], self._every_face),
            ):
                nodes = np.flatnonzero(applies)
                if not len(nodes):
                    continue
                steps.append((action, nodes, faces is self._every_face))
                if faces is self._no_card:
                    step_states.append(after[nodes])
                else:
                    step_states.append(game.next[after[nodes, None], faces].ravel())
                step_parents.append(nodes.repeat(len(faces)))
                step_faces.append(np.tile(faces, len(nodes)))

        states, parents, faces = map(np.concatenate, (step_states, step_parents, step_faces))
        card_sets = level.card_sets[parents] + self._card_set_of[faces]
        hashes = level.face_hashes[parents] + self._hash_of[faces]
        kept, children = self._merge_equal(states, card_sets, hashes)
        children += first_node + len(level.states)
        by_step = np.split(children, np.cumsum(list(map(len, step_states)))[:-1])
        for (action, nodes, by_face), own in zip(steps, by_step, strict=True):
            self.steps.append(
                Step(action, first_node + nodes, own.reshape(len(nodes), -1), by_face)
            )

        parents, faces = parents[kept], faces[kept]
        points = level.points[parents] + self._points_of[faces]
        taken = level.taken[parents] + self._taken_of[faces]
        return _Level(states[kept], card_sets[kept], hashes[kept], points, taken)

    def _merge_equal(self, states: Ints, card_sets: Ints, face_hashes: Ints) -> tuple[Ints, Ints]:
        """Return one member of each set of equal nodes, and every node's place among those."""
        cards = np.where(self._moves.needs_faces[states], face_hashes, card_sets)
        distinct, places = np.unique(cards + states * _hashes(1), return_inverse=True)
        kept = np.empty(len(distinct), dtype=np.int64)
        kept[places] = np.arange(len(places))
        assert (card_sets[kept][places] == card_sets).all(), "two different nodes have one hash"
        return kept, places


@lru_cache(maxsize=64)
def _hashes(count: int) -> Ints:
    """Return fixed odd numbers so scattered that a sum of them, wrapped around, names its terms."""
    return np.array([pow(0x9E3779B97F4A7C15, count + n, 2**63) for n in range(count)], np.int64)
