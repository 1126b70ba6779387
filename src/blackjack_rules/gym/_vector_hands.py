"""The hand whose turn it is in each of many rounds: its state, and the cards that it shows.

Every array has a row for each environment, and ``at`` lists the rows that a call is about.
"""

import numpy as np

from .._rulebook.numbered import Ints
from ._observations import BONUS_CARDS
from ._vector_tables import Tables, look_up


class ActiveHands:
    """A state forgets what no rule can ask, so what a hand shows is kept here beside it."""

    def __init__(self, tables: Tables, count: int) -> None:
        self._tables = tables
        self.state = np.zeros(count, np.int64)
        self.size = np.zeros(count, np.int64)
        self.hard_total = np.zeros(count, np.int64)
        self.last_value = np.zeros(count, np.int64)
        self.counts = np.zeros((count, 10), np.int64)  # Of each value, from aces to tens.
        # The first cards, and one more place that each later card overwrites.
        self.cards = np.zeros((count, BONUS_CARDS + 1), np.int64)

    def start(self, at: Ints, states: Ints, *cards: Ints) -> None:
        """Take up other hands, in these states and with these cards."""
        self.state[at] = states
        self.size[at] = self.hard_total[at] = 0
        self.counts[at] = 0
        for card in cards:
            self._show(at, card)

    def add(self, at: Ints, cards: Ints) -> None:
        tables = self._tables
        self.state[at] = look_up(tables.hands.next, self.state[at], tables.cards.face[cards])
        self._show(at, cards)

    def discard_last(self, at: Ints) -> None:
        """Take the last card away. Another is drawn at once, and the move has set the state."""
        values = self.last_value[at]
        self.counts[at, values - 1] -= 1
        self.hard_total[at] -= values
        self.size[at] -= 1

    def _show(self, at: Ints, cards: Ints) -> None:
        values, size = self._tables.cards.value[cards], self.size[at]
        self.cards.ravel()[at * (BONUS_CARDS + 1) + np.minimum(size, BONUS_CARDS)] = cards
        self.counts.ravel()[at * 10 + values - 1] += 1
        self.hard_total[at] += values
        self.last_value[at] = values
        self.size[at] = size + 1
