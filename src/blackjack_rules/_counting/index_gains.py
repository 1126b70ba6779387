"""Working out index plays.

The chart is analysed exactly in some shoes of rising count. Each is the average shoe with that
count, at the average depth. A play's index is where its gain crosses zero between them.
"""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean, pvariance

import numpy as np

from .._base.actions import Action
from .._options.options import makeup_of, penetration_of
from .._options.rules import Rules
from .._rulebook import hand, payouts
from .._rulebook.dealer import ENDINGS, NATURAL, DealerState, cards_shown
from .._rulebook.numbered import Floats
from .._values.cards import Card
from ..strategy import basic_strategy
from ..strategy._departures import departures
from . import true_count
from .index_plays import INSURANCE, IndexPlay
from .system import CountingSystem, card_tags, scale_of

_USUAL_PENETRATION = 0.75
_FEWEST_CARDS = 36
# A shoe's *tilt* is how far the mean of its cards' tags lies below a full shoe's, in standard
# deviations of one tag. These are about Hi-Lo's true counts from -12 to 12.
_TILTS: Floats = np.linspace(-0.27, 0.27, 11)
_FINE: Floats = np.linspace(_TILTS[0], _TILTS[-1], 201)
_LEAST_GAIN = 1e-8


class Indices:
    def __init__(self, rules: Rules, system: CountingSystem) -> None:
        makeup, self._rules, self._system = makeup_of(rules), rules, system
        self._tags = {card: card_tags(system)[card] for card in makeup.deck}
        self._scale, self._size = scale_of(system, makeup), makeup.size
        self._mean = fmean(self._tags.values())
        self._spread = math.sqrt(pvariance(self._tags.values()))
        penetration = penetration_of(rules) or _USUAL_PENETRATION
        self._left = max(round(makeup.size * (1 - penetration / 2)), _FEWEST_CARDS)
        # At ten depths: each tilt's count, and how often it comes up times what is then bet.
        counts, weights = [], []
        for left in (self._size * (1 - penetration * np.linspace(0.05, 0.95, 10))).tolist():
            variance = (self._size - left) / (left * (self._size - 1))
            chances = np.exp(-(_FINE**2) / (2 * variance))
            counts.append([self._count(tilt, left) for tilt in _FINE.tolist()])
            weights.append(chances / chances.sum() * list(map(system.bet_units, counts[-1])) / 10)
        self._counts, self._weights = np.array(counts), np.array(weights)

    def _shoe(self, tilt: float) -> dict[Card, float]:
        each = self._left / len(self._tags)
        return {
            c: each * max(1 - tilt * (tag - self._mean) / self._spread, 0.01)
            for c, tag in self._tags.items()
        }

    def _count(self, tilt: float, left: float, tags: float = 0, cards: float = 0) -> float:
        """Return the unrounded count of a shoe, once some more cards have been seen."""
        seen = (self._size - left) * self._mean + left * tilt * self._spread + tags
        return true_count.playing_count(self._scale._replace(rounding=0), seen, left - cards)  # type: ignore[arg-type]

    def plays(self) -> Iterator[IndexPlay]:
        shoes = [self._shoe(tilt) for tilt in _TILTS.tolist()]
        chart = basic_strategy(self._rules)
        for change, gains, is_best, tags, cards in departures(
            self._rules, chart, shoes, self._tags
        ):
            found = self._crossing(gains, tags, cards)
            if found and (is_best[gains > 0] > 0).any() and (change.total or 0) <= 21:
                index, below, gain = found
                names = str(change.row), change.column_name, change.action
                yield IndexPlay(
                    *names,
                    index,
                    below=below,
                    instead_of=change.instead_of,
                    total=change.total,
                    gain=gain,
                )
        ace = DealerState().after(1)
        if cards_shown(self._rules) == 1 and hand.insurance_offer(
            self._rules, hand.HandState(), ace
        ):
            tags = np.full(
                len(shoes), fmean(tag for card, tag in self._tags.items() if card.value == 1)
            )
            found = self._crossing(np.array(list(map(self._insurance_gain, shoes))), tags, 1)
            if found and not found[1]:
                yield IndexPlay(INSURANCE, "A", Action.INSURE, found[0], gain=found[2])

    def _insurance_gain(self, shoe: Mapping[Card, float]) -> float:
        aces, tens = (sum(shoe[card] for card in shoe if card.value == value) for value in (1, 10))
        natural = tens / (self._left - 1)
        wins, loses = (payouts.insurance_result(ending).odds for ending in (NATURAL, ENDINGS[0]))
        return aces / self._left * payouts.INSURED_SHARE * (natural * wins + (1 - natural) * loses)

    def _crossing(
        self, gains: Floats, tags: Floats, cards: float
    ) -> tuple[int, bool, float] | None:
        """Return a play's index, whether it is for below that, and what it gains in a round."""
        crossings = np.flatnonzero((gains[:-1] > 0) != (gains[1:] > 0))
        if not len(crossings):
            return None
        at = min(crossings.tolist(), key=lambda at: abs(_TILTS[at] + _TILTS[at + 1]))
        share, below = gains[at] / (gains[at] - gains[at + 1]), bool(gains[at] > 0)
        tilt, seen = (
            values[at] + share * (values[at + 1] - values[at]) for values in (_TILTS, tags)
        )
        gained = np.interp(_FINE, _TILTS, gains) * self._weights
        count = math.floor(exact := self._count(tilt, self._left, seen, cards))
        if self._scale.is_running:  # It means more the deeper the shoe, so weigh every depth.
            worth = {
                index: float(gained[(self._counts + seen < self._starts(index)) == below].sum())
                for index in sorted(range(count - 20, count + 21), key=lambda i: abs(i - count))
            }
            index = max(worth, key=worth.__getitem__)
            gain = worth[index]
        else:
            index = min(range(count - 1, count + 3), key=lambda i: abs(self._starts(i) - exact))
            gain = float(gained[:, (tilt > _FINE) == below].sum())
        is_worth_it = gain > _LEAST_GAIN and abs(index) < self._scale.highest
        return (index, below, gain) if is_worth_it else None

    def _starts(self, index: int) -> float:
        """Return the unrounded count from which a whole one is reached."""
        if self._scale.is_running or self._system.rounding == "round":
            return index - 0.5
        return index - (self._system.rounding == "truncate" and index <= 0)
