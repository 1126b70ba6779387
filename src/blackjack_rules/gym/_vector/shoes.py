"""The vector environment's shoes, which shuffle as they deal and count what has been seen.

Every array has a row for each environment, and ``at`` lists the rows that a call is about.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._options.options import cards_burned, makeup_of, penetration_of
from ..._options.rules import Rules
from ..._rulebook.dealer import cut_card
from ..._rulebook.numbered import Ints

_NO_CARD = -1


class Shoes:
    """One shoe for each environment. A card is its place in the game's deck."""

    def __init__(self, rules: Rules, count: int, random: np.random.Generator) -> None:
        makeup = makeup_of(rules)
        self.random = random
        self.size = makeup.size
        self._is_infinite = makeup.is_infinite
        self._cut_card = cut_card(penetration_of(rules), makeup.size)
        self._burned = cards_burned(rules)
        self._new_order = np.tile(np.arange(len(makeup.deck), dtype=np.uint8), makeup.decks)
        self._counted_as = np.array([card.value - 1 for card in makeup.deck])

        self.cards = np.tile(self._new_order, (count, 1))  # Those that are dealt come first.
        self.dealt = np.zeros(count, np.int64)
        self.round_start = np.zeros(count, np.int64)
        self.seen = np.zeros((count, 10), np.int16)  # Of each value, from aces to tens.
        self.face_down = np.full(count, _NO_CARD)  # This round's hole card, until it is turned.
        self.is_new = np.ones(count, bool)
        self.is_restocked = np.zeros(count, bool)  # The discards came back during the round.
        self.ran_dry = np.zeros(count, bool)  # Even the discards ran out.

    def rows(self) -> list[NDArray[Any]]:
        """Return every array that changes in the course of a round."""
        places = self.cards, self.dealt, self.round_start
        return [*places, self.seen, self.face_down, self.is_restocked, self.ran_dry]

    def replace(self, at: Ints) -> None:
        """Bring in new shoes, whose order owes nothing to earlier play."""
        self.cards[at] = self._new_order
        self.is_new[at] = True

    def start_round(self, at: Ints) -> None:
        """Shuffle the shoes that are new or retired (H1), and burn their first cards (H4)."""
        is_retired = (self.dealt[at] >= self._cut_card) | self.is_restocked[at]
        shuffled = at.compress(is_retired | self.is_new[at])
        self.dealt[shuffled] = 0  # Each draw does its own shuffling.
        self.seen[shuffled] = 0
        self.is_new[shuffled] = self.is_restocked[shuffled] = False
        self.round_start[at] = self.dealt[at]
        self.face_down[at] = _NO_CARD
        for _ in range(self._burned):
            self._draw(shuffled)

    def draw_face_up(self, at: Ints) -> Ints:
        cards = self._draw(at)
        self._count(at, cards)
        return cards

    def draw_face_down(self, at: Ints) -> Ints:
        cards = self.face_down[at] = self._draw(at)
        return cards

    def turn_over(self, at: Ints) -> None:
        self._count(at, self.face_down[at])
        self.face_down[at] = _NO_CARD

    def _count(self, at: Ints, cards: Ints) -> None:
        np.add.at(self.seen.ravel(), at * 10 + self._counted_as[cards], np.int16(1))

    def _draw(self, at: Ints) -> Ints:
        """Deal a random one of the cards that are left, by swapping it to the top of them."""
        if self._is_infinite:
            return self._pick(at, np.zeros_like(at))
        dealt = self.dealt[at]
        if (is_empty := dealt == self.size).any():
            self._restock(at[is_empty])
            dealt = self.dealt[at]
        all_cards, starts = self.cards.ravel(), at * self.size
        top, picked = starts + dealt, starts + self._pick(at, dealt)
        cards: NDArray[np.uint8] = all_cards[picked]
        all_cards[picked] = all_cards[top]
        all_cards[top] = cards
        self.dealt[at] = dealt + 1
        return cards.astype(np.int64)

    def _pick(self, at: Ints, first: Ints) -> Ints:
        """Return a random place in each shoe, from ``first`` on. The bias is below 1 in 10^12."""
        return first + (self.random.random(len(at)) * (self.size - first)).astype(np.int64)

    def _restock(self, at: Ints) -> None:
        """Move this round's cards to the front, so that all the others can come again (H2)."""
        places, start = np.arange(self.size), self.round_start[at]
        self.cards[at] = self.cards[at[:, None], (start[:, None] + places) % self.size]
        self.ran_dry[at] |= start == 0
        # A round that ran dry will be void, so any cards will do to end its step.
        self.dealt[at] = np.where(start == 0, 0, self.size - start)
        self.round_start[at] = 0
        self.is_restocked[at] = True

        self.seen[at] = 0
        rows, in_play = np.nonzero(places < self.dealt[at, None])
        np.add.at(self.seen, (at[rows], self._counted_as[self.cards[at[rows], in_play]]), 1)
        hiding = at[self.face_down[at] != _NO_CARD]
        self.seen[hiding, self._counted_as[self.face_down[hiding]]] -= 1
