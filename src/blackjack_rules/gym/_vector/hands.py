"""The hand whose turn it is in each of many rounds: its state, and the cards that it shows.

Every array has a row for each environment, and ``at`` lists the rows that a call is about.
"""

import numpy as np

from ..._rulebook.numbered import Ints
from .._observations import BONUS_CARDS
from .tables import Tables, look_up


class ActiveHands:
    """A state forgets what no rule can ask, so what a hand shows is kept here beside it."""

    def __init__(self, tables: Tables, count: int) -> None:
        self._tables = tables
        self.state = np.zeros(count, np.int64)
        self.size = np.zeros(count, np.int64)
        self.hard_total = np.zeros(count, np.int64)
        self.last_value = np.zeros(count, np.int64)
        self.counts = np.zeros((count, 10), np.int8)  # Of each value, from aces to tens.
        # The first cards, and one more place that each later card overwrites.
        self.cards = np.zeros((count, BONUS_CARDS + 1), np.int64)

    def start(self, at: Ints, states: Ints, *cards: Ints) -> None:
        """Take up other hands, in these states and with these cards."""
        self.state[at], self.size[at] = states, len(cards)
        self.counts[at] = 0
        values = [self._tables.cards.value[card] for card in cards]
        for place, card in enumerate(cards):
            self.cards[:, place][at] = card
            self._count(at, values[place])
        self.hard_total[at], self.last_value[at] = sum(values), values[-1]

    def add(self, at: Ints, cards: Ints) -> None:
        tables = self._tables
        self.state[at] = look_up(tables.hands.next, self.state[at], tables.cards.face[cards])
        values, size = tables.cards.value[cards], self.size[at]
        self.cards.ravel()[at * (BONUS_CARDS + 1) + np.minimum(size, BONUS_CARDS)] = cards
        self._count(at, values)
        self.hard_total[at] += values
        self.last_value[at], self.size[at] = values, size + 1

    def discard_last(self, at: Ints) -> None:
        """Take the last card away. Another is drawn at once, and the move has set the state."""
        values = self.last_value[at]
        self.counts[at, values - 1] -= 1
        self.hard_total[at] -= values
        self.size[at] -= 1

    def _count(self, at: Ints, values: Ints) -> None:
        np.add.at(self.counts.ravel(), at * 10 + values - 1, np.int8(1))
