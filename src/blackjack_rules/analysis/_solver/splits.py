"""The value of a split, resplits included.

A split hand is played for its own cards and the card that it was split from, the same way
however many hands follow (known as CDP1). The order in which cards are drawn changes no chance,
so each hand can then be valued alone, given which of the box's second cards were *pair cards*,
which could be split again, and which were not. "Not a pair card" is "any card" less "a pair
card", so only pair cards are ever taken out of the shoe.

A Power Split parts two different cards, and each has pair cards of its own. So a box has two
*sides*: 0 for the hands that start like the left card, and 1 for those like a different right one.
"""

from collections import Counter
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._rulebook.dealer import DealerState
from ..._rulebook.hand import Move, setting
from ..._rulebook.numbered import Bools, Floats, Ints, Numbered
from ..._values.actions import Action
from .._priced_policies import AnyPolicy, not_exact
from .._shoe.card_sets import ONE_CARD
from .._shoe.shoe_odds import ShoeOdds

BySide: TypeAlias = tuple[int, int]
ResplitKinds: TypeAlias = tuple[tuple[int, int], ...]  # By kind: the two that a resplit gives.


class OneCardHand(NamedTuple):
    """A split hand that waits for its second card."""

    side: int
    kind: int  # Its state, as a place in Split.kinds. A free hand is another kind than a paid one.


class KeptHand(NamedTuple):
    """A split hand that is not split again."""

    side: int
    kind: int
    avoids_pair: bool  # It had room to resplit, so its second card was no pair card.


class FilledBox(NamedTuple):
    """The hands that a box ends up with, and how many resplits made them."""

    resplits: BySide
    hands: tuple[KeptHand, ...]


@lru_cache(maxsize=4096)
def filled_boxes(
    waiting: tuple[OneCardHand, ...], room: BySide, resplit_kinds: ResplitKinds
) -> Counter[FilledBox]:
    """Count the ways that a box can fill, where each side has room for so many more hands."""
    if not waiting:
        return Counter([FilledBox((0, 0), ())])
    (side, kind), later = waiting[0], waiting[1:]
    may_resplit = room[side] > 0
    found = Counter[FilledBox]()
    # Either the first hand is kept,
    kept = KeptHand(side, kind, avoids_pair=may_resplit)
    for box, ways in filled_boxes(later, room, resplit_kinds).items():
        found[FilledBox(box.resplits, tuple(sorted([kept, *box.hands])))] += ways
    # or it draws a pair card and becomes two hands, which leaves both sides less room.
    if may_resplit:
        two = tuple(OneCardHand(side, new) for new in resplit_kinds[kind])
        less_room = room[0] - 1, room[1] - 1
        for box, ways in filled_boxes(two + later, less_room, resplit_kinds).items():
            left, right = box.resplits
            resplits = (left + 1, right) if side == 0 else (left, right + 1)
            found[FilledBox(resplits, box.hands)] += ways
    return found


def pair_card_terms(box: FilledBox, but: KeptHand | None = None) -> dict[BySide, int]:
    """Write the chance of a box's second cards as a sum of chances of drawing only pair cards.

    Returns the factor of each number of pair cards. If P(n) is the chance of n pair cards in a
    row, one resplit and two hands that avoid a pair come to P(1) - 2 P(2) + P(3).

    :param but: A hand to leave out, because it is being valued and its second card is known.
    """
    avoided = Counter(hand.side for hand in box.hands if hand.avoids_pair)
    if but and but.avoids_pair:
        avoided[but.side] -= 1
    terms = {}
    for left, right in product(range(avoided[0] + 1), range(avoided[1] + 1)):
        pair_cards = box.resplits[0] + left, box.resplits[1] + right
        sign = -1 if (left + right) % 2 else 1
        terms[pair_cards] = sign * comb(avoided[0], left) * comb(avoided[1], right)
    return terms


@lru_cache(maxsize=256)
def _hand_factors(
    waiting: tuple[OneCardHand, ...], rooms: tuple[BySide, ...], resplit_kinds: ResplitKinds
) -> tuple[list[BySide], Floats]:
    """Return the numbers of pair cards that matter, and how many times a hand counts with each.

    The second is summed over every filled box, [room, kind, side, avoids a pair, pair cards].
    """
    factors = Counter[tuple[int, KeptHand, BySide]]()
    for number, room in enumerate(rooms):
        for box, ways in filled_boxes(waiting, room, resplit_kinds).items():
            for hand, times in Counter(box.hands).items():
                for cards, factor in pair_card_terms(box, but=hand).items():
                    factors[number, hand, cards] += ways * times * factor
    pair_cards = sorted({cards for (_, _, cards), factor in factors.items() if factor})
    table = np.zeros((len(rooms), len(resplit_kinds), 2, 2, len(pair_cards)))
    for (number, hand, cards), factor in factors.items():
        if factor:
            avoids_pair = int(hand.avoids_pair)
            table[number, hand.kind, hand.side, avoids_pair, pair_cards.index(cards)] = factor
    return pair_cards, table


class Split:
    """One split of two cards, whatever the shoe.

    :param made: The split's move.
    :param taken: The faces of the two cards, if they are still to be taken out of the shoe.
    :param hands_in_box: How many there are once it is made.
    """

    def __init__(self, game: Numbered, made: Move, taken: Ints, hands_in_box: int) -> None:
        assert made.new_hand is not None
        self.game, self.taken = game, taken
        self._legal = game.legal[setting(game.rules, game.shown[0])]
        two_hands = [game.numbers[made.hand], game.numbers[made.new_hand]]
        self._is_pair_card = np.array([self._pair_faces(s) for s in two_hands])  # [side, face]
        left_pairs, right_pairs = self._is_pair_card
        has_two_sides = not (left_pairs & right_pairs).any()

        self.kinds = list(dict.fromkeys(two_hands))  # Each state that a one-card hand can have.
        self.waiting = OneCardHand(0, 0), OneCardHand(int(has_two_sides), len(self.kinds) - 1)
        self.resplit_kinds = self._add_resplit_kinds()

        # Whether to resplit is chosen once for each side. Not to is the same as having no room.
        room = game.rules.max_hands - hands_in_box
        left_room = room if left_pairs.any() else 0
        right_room = room if right_pairs.any() and has_two_sides else 0
        self.rooms: list[BySide] = list(product({0, left_room}, {0, right_room}))

        self.pair_cards, factors = _hand_factors(
            self.waiting, tuple(self.rooms), self.resplit_kinds
        )
        values = [game.states[state].hard - 1 for state in two_hands]
        self.pair_card_sets: Ints = np.array(self.pair_cards) @ ONE_CARD[values]
        # The second cards that a hand can have, [side, avoids a pair, face].
        seconds = np.stack([np.ones_like(self._is_pair_card), ~self._is_pair_card], axis=1)
        # How many times each hand counts with each second card, [room, kind, face, pair cards].
        self._factors: Floats = np.einsum("rksap,saf->rkfp", factors, seconds)

        # The roots of its hands, kind by kind and second card by second card.
        self.root_states: Ints = game.next[self.kinds].ravel()
        with_second = taken + np.eye(len(taken), dtype=np.int64)
        self.root_taken: Ints = np.tile(with_second, (len(self.kinds), 1))

    def _pair_faces(self, state: int) -> list[bool]:
        """Mark the faces with which a one-card hand could split again."""
        return [Action.SPLIT in self._legal[pair] for pair in self.game.next[state].tolist()]

    def _paired(self, state: int) -> int:
        """Give a one-card hand a second card like its first, which stands for every pair card."""
        face = self.game.faces.index(self.game.states[state].opening[0])
        return int(self.game.next[state, face])

    def _add_resplit_kinds(self) -> ResplitKinds:
        """Add the states that resplits lead to, and return which two each kind becomes."""
        numbers, found = self.game.numbers, []
        for state in self.kinds:  # It grows on the way.
            left = right = state
            again = self.game.moves[self._paired(state)].get(Action.SPLIT)
            if again and again.new_hand:
                left, right = numbers[again.hand], numbers[again.new_hand]
            self.kinds += [new for new in dict.fromkeys([left, right]) if new not in self.kinds]
            found.append((self.kinds.index(left), self.kinds.index(right)))
        return tuple(found)

    def pair_cards_left(self, counts: Floats) -> list[float]:
        """Return how many cards of a shoe could make each side a pair again."""
        return list(self._is_pair_card @ np.maximum(counts - self.taken, 0))

    def pair_card_chances(
        self, shoe: ShoeOdds, partner_cards: Ints, pair_cards: list[BySide]
    ) -> Floats:
        """Return the chance of so many pair cards in a row, [pair cards, partner, column]."""
        return self._chances(shoe, partner_cards, pair_cards)[0]

    def _second_card_chances(self, shoe: ShoeOdds, partner_cards: Ints) -> Floats:
        """Return the chance of pair cards and then a face, [face, pair cards, partner, column]."""
        return self._chances(shoe, partner_cards, self.pair_cards)[1]

    def _chances(
        self, shoe: ShoeOdds, partner_cards: Ints, pair_cards: list[BySide]
    ) -> tuple[Floats, Floats]:
        """Draw one side's pair cards, then the other's, and then a second card."""
        left = shoe.faces_left(self.taken, partner_cards)
        wanted = np.array(pair_cards)  # [pair cards, side]
        if shoe.discards is not None and left.sum(axis=0).min() <= wanted.sum(axis=1).max():
            left += shoe.discards[:, None, None]  # The shoe may run out on the way.
        size = left.sum(axis=0)
        chance = np.ones((len(wanted), *size.shape))
        drawn = np.zeros_like(chance)
        left_after = left[:, None].repeat(len(wanted), axis=1)
        for is_pair_card, counts in zip(self._is_pair_card, wanted.T, strict=True):
            in_shoe, to_draw = left[is_pair_card].sum(axis=0), counts[:, None, None]
            for card in range(counts.max()):
                share = np.maximum(in_shoe - card, 0) / np.maximum(size - drawn - card, 1)
                chance *= np.where(card < to_draw, share, 1)
            left_after[is_pair_card] *= np.maximum(1 - to_draw / np.maximum(in_shoe, 1e-9), 0)
            drawn += to_draw
        return chance, left_after * chance / np.maximum(size - drawn, 1)

    def root_weights(self, shoe: ShoeOdds, partner_cards: Ints, rooms: Ints) -> Floats:
        """Return how much each root counts in the box, [root, pair cards, partner, column].

        ``rooms`` says which of the split's rooms is played in each column.
        """
        factors = self._factors[rooms].transpose(1, 2, 3, 0)
        weights = factors[..., None, :] * self._second_card_chances(shoe, partner_cards)
        return np.asarray(weights.reshape(-1, *weights.shape[2:]))

    def nets(self, shoe: ShoeOdds, partner_cards: Ints, root_nets: Floats) -> Floats:
        """Return the box's weighted net, [room, partner, column].

        ``root_nets`` are those of its hands, [root, pair cards, partner, column].
        """
        by_kind = root_nets.reshape(len(self.kinds), len(self.taken), *root_nets.shape[1:])
        chances = self._second_card_chances(shoe, partner_cards)
        nets: Floats = np.tensordot(self._factors, by_kind * chances, 3)
        return nets

    def rooms_played(self, shoe: ShoeOdds, policy: AnyPolicy, to_ask: Bools) -> Ints:
        """Ask a policy whether it resplits, in some columns. Returns each one's place in rooms."""
        shown = [shoe.shown[column] for column in np.flatnonzero(to_ask)]
        by_side = []
        for side, hand in enumerate(self.waiting):
            room = max(room[side] for room in self.rooms)
            resplits = self._resplits(policy, hand, shown) if room else [False] * len(shown)
            by_side.append([room * resplit for resplit in resplits])
        places = np.zeros(len(to_ask), dtype=np.int64)
        places[to_ask] = [self.rooms.index(room) for room in zip(*by_side, strict=True)]
        return places

    def _resplits(
        self, policy: AnyPolicy, hand: OneCardHand, shown: list[DealerState]
    ) -> list[bool]:
        """Ask whether a side is resplit. Every kind of hand on that side must give one answer."""
        states = self.game.states
        value = states[self.kinds[hand.kind]].hard
        pairs = [self._paired(kind) for kind in self.kinds if states[kind].hard == value]
        first, *others = (
            [play is Action.SPLIT for play in policy.plays(states[pair], shown, self._legal[pair])]
            for pair in pairs
        )
        if any(other != first for other in others):
            raise not_exact("whether it resplits a pair depends on whether the hand is free")
        return first
