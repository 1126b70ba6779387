"""What some cards count (C1)."""

from dataclasses import dataclass, field

RANKS = "A23456789TJQK"


@dataclass
class Hand:
    """Some cards, each written as "TS"."""

    cards: list = field(default_factory=list)

    @property
    def values(self):
        return [min(RANKS.index(card[0]) + 1, 10) for card in self.cards]

    @property
    def hard_total(self):
        return sum(self.values)

    @property
    def is_soft(self):
        return 1 in self.values and self.hard_total + 10 <= 21

    @property
    def total(self):
        return self.hard_total + 10 if self.is_soft else self.hard_total

    @property
    def is_ace_and_ten(self):
        return sorted(self.values) == [1, 10]
