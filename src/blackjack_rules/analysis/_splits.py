"""The value of a split, resplits included.

A split hand is played for its own cards and the card that it was split from, the same way
however many hands follow (known as CDP1). Cards are exchangeable, so each hand can then be
valued alone, given which of the box's second cards were pair cards and which were not. "Not a
pair card" is "any card" less "a pair card", so only pair cards are ever removed.
"""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from .._base.actions import Action
from .._rulebook.hand import Move, setting
from .._rulebook.numbered import Floats, Ints, Numbered
from ._card_sets import KEYS
from ._policies import StatePolicy
from ._shoe_odds import Supply

# A side is 0 for hands that start like the left card, and 1 for those like a different right one.
BySide: TypeAlias = tuple[int, int]


class Start(NamedTuple):
    """A split hand that holds one card. ``kind`` numbers those of one split."""

    side: int
    kind: int


class Course(NamedTuple):
    """One way that a box can fill."""

    resplits: BySide
    hands: tuple[tuple[Start, bool], ...]  # Each with whether its second card avoided a pair.


Offspring: TypeAlias = tuple[tuple[int, int], ...]  # By kind: the two kinds that a resplit gives.


@lru_cache(maxsize=4096)
def courses(waiting: tuple[Start, ...], room: BySide, offspring: Offspring) -> Counter[Course]:
    """Count the ways that a box can fill, where each side has room for so many more hands."""
    if not waiting:
        return Counter([Course((0, 0), ())])
    (side, kind), found = waiting[0], Counter[Course]()
    for (resplits, hands), ways in courses(waiting[1:], room, offspring).items():
        found[Course(resplits, tuple(sorted([(waiting[0], room[side] > 0), *hands])))] += ways
    if room[side] > 0:
        two = tuple(Start(side, new) for new in offspring[kind])
        later = courses(two + waiting[1:], (room[0] - 1, room[1] - 1), offspring)
        for ((left, right), hands), ways in later.items():
            found[Course((left + 1 - side, right + side), hands)] += ways
    return found


def known_cards(course: Course, but: tuple[Start, bool] | None = None) -> dict[BySide, int]:
    """Write what a course says of its second cards as a signed sum of "these are pair cards"."""
    avoided = Counter(start.side for start, avoids in course.hands if avoids)
    if but and but[1]:
        avoided[but[0].side] -= 1
    return {
        (course.resplits[0] + left, course.resplits[1] + right): (-1) ** (left + right)
        * comb(avoided[0], left)
        * comb(avoided[1], right)
        for left, right in product(range(avoided[0] + 1), range(avoided[1] + 1))
    }


@lru_cache(maxsize=256)
def _terms(
    waiting: tuple[Start, ...], rooms: tuple[BySide, ...], offspring: Offspring
) -> tuple[list[BySide], Floats]:
    """Return the sets of pair cards that matter, and how often a hand counts with each.

    That is [room, kind, side, whether it avoids a pair, pair cards].
    """
    terms = Counter[tuple[int, int, int, int, BySide]]()
    for number, room in enumerate(rooms):
        for course, ways in courses(waiting, room, offspring).items():
            for ((side, kind), avoids), times in Counter(course.hands).items():
                for cards, sign in known_cards(course, but=(Start(side, kind), avoids)).items():
                    terms[number, kind, side, int(avoids), cards] += ways * times * sign
    pair_cards = sorted({cards for (*_, cards), count in terms.items() if count})
    counts = np.zeros((len(rooms), len(offspring), 2, 2, len(pair_cards)))
    for (*hand, cards), count in terms.items():
        if count:
            counts[*hand, pair_cards.index(cards)] = count
    return pair_cards, counts


class Split:
    """One split of two cards, whatever the shoe. ``taken`` counts those that are still in it."""

    def __init__(self, game: Numbered, made: Move, taken: Ints, hands: int) -> None:
        assert made.new_hand is not None
        self.game, self.taken = game, taken
        self._table = setting(game.rules, game.shown[0])
        first = [game.numbers[made.hand], game.numbers[made.new_hand]]
        self.kinds = list(dict.fromkeys(first))
        self._pairs = np.array([self._resplits(state) for state in first])  # [side, face]
        two_sides = not (self._pairs[0] & self._pairs[1]).any()
        self.waiting = Start(0, 0), Start(int(two_sides), len(self.kinds) - 1)
        offspring = []
        for state in self.kinds:
            again = game.moves[self._twin(state)].get(Action.SPLIT)
            new = [state, state]
            if again and again.new_hand:
                new = [game.numbers[again.hand], game.numbers[again.new_hand]]
            self.kinds += [other for other in dict.fromkeys(new) if other not in self.kinds]
            offspring.append((self.kinds.index(new[0]), self.kinds.index(new[1])))
        self.offspring = tuple(offspring)
        room = game.rules.max_hands - hands
        # Whether to resplit is chosen once for each side.
        may = [room * self._pairs[0].any(), room * self._pairs[1].any() * two_sides]
        self.rooms: list[BySide] = list(product({0, int(may[0])}, {0, int(may[1])}))
        self.pair_cards, terms = _terms(self.waiting, tuple(self.rooms), self.offspring)
        # The second cards that count, [side, whether it avoids a pair, face].
        seconds = np.stack([np.ones_like(self._pairs), ~self._pairs], axis=1)
        # How often each hand counts with each second card, [room, kind, face, pair cards].
        self._times: Floats = np.einsum("rksap,saf->rkfp", terms, seconds)
        values = [game.states[state].hard - 1 for state in first]
        self.extras: Ints = np.array(self.pair_cards) @ KEYS[values]
        # The roots of its hands, kind by kind and second card by second card.
        self.root_states: Ints = game.next[self.kinds].ravel()
        with_second = taken + np.eye(len(taken), dtype=np.int64)
        self.root_taken: Ints = np.tile(with_second, (len(self.kinds), 1))

    def _resplits(self, state: int) -> list[bool]:
        legal = self.game.legal[self._table]
        return [Action.SPLIT in legal[pair] for pair in self.game.next[state].tolist()]

    def _twin(self, state: int) -> int:
        """Return a hand with a second card like its first, which stands for every pair card."""
        return int(self.game.next[state, self.game.faces.index(self.game.states[state].opening[0])])

    def pair_cards_left(self, counts: Floats) -> list[float]:
        """Return how many cards of a shoe could make each side a pair again."""
        return list(self._pairs @ np.maximum(counts - self.taken, 0))

    def chances(
        self, supply: Supply, others: Ints, pair_cards: list[BySide] | None = None
    ) -> tuple[Floats, Floats]:
        """Return the chance of each set of pair cards, and then of each second card as well.

        They are [pair cards, other, column], and the same by face.
        """
        left = supply.left_without(self.taken, others)
        drawn = np.array(pair_cards or self.pair_cards)
        if supply.discards is not None and left.sum(axis=0).min() <= drawn.sum(axis=1).max():
            left += supply.discards[:, None, None]
        size, chance = left.sum(axis=0), np.ones((len(drawn), *left.shape[1:]))
        seconds, so_far = left[:, None].repeat(len(drawn), axis=1), np.zeros_like(chance)
        for pairs, count in zip(self._pairs, drawn.T, strict=True):
            held, more = left[pairs].sum(axis=0), count.reshape(-1, *[1] * size.ndim)
            for card in range(count.max()):
                share = np.maximum(held - card, 0) / np.maximum(size - so_far - card, 1)
                chance *= np.where(card < more, share, 1)
            seconds[pairs] *= np.maximum(1 - more / np.maximum(held, 1e-9), 0)
            so_far += more
        return chance, seconds * chance / np.maximum(size - so_far, 1)

    def weights(self, supply: Supply, others: Ints, rooms: Ints) -> Floats:
        """Return how much each hand counts in the box's net, [root, pair cards, other, column]."""
        times = self._times[rooms].transpose(1, 2, 3, 0)
        weights = times[..., None, :] * self.chances(supply, others)[1]
        return np.asarray(weights.reshape(-1, *weights.shape[2:]))

    def nets(self, supply: Supply, others: Ints, hands: Floats) -> Floats:
        """Sum [root, pair cards, other, column] up to the box's net, [room, other, column]."""
        hands = hands.reshape(len(self.kinds), len(self.taken), *hands.shape[1:])
        nets: Floats = np.tensordot(self._times, hands * self.chances(supply, others)[1], 3)
        return nets

    def charts_rooms(self, supply: Supply, policy: StatePolicy) -> Ints:
        """Return which of the ``rooms`` a chart plays in each column."""
        wants = []
        for side, (_, kind) in enumerate(self.waiting):
            pair = self._twin(self.kinds[kind])
            room, legal = max(room[side] for room in self.rooms), self.game.legal[self._table][pair]
            chosen = (
                policy.plays(self.game.states[pair], supply.shown, legal) if room else supply.shown
            )
            wants.append([room * (action is Action.SPLIT) for action in chosen])
        return np.array([self.rooms.index(room) for room in zip(*wants, strict=True)])
