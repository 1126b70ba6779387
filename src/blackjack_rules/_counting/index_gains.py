"""What each departure from the chart gains as the count rises, and so where its index lies.

The chart is analysed exactly in some shoes of rising count. Each is the average shoe with that
count, at the average depth. A play's index is where its gain crosses zero between them.
"""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean, pvariance
from typing import NamedTuple

import numpy as np

from .._base.progress import part, steps
from .._options.options import makeup_of, penetration_of
from .._options.rules import Rules
from .._rulebook import hand, payouts
from .._rulebook.dealer import ENDINGS, NATURAL, DealerState, cards_shown
from .._rulebook.numbered import Floats
from .._values.actions import Action
from .._values.cards import Card
from ..strategy import basic_strategy
from ..strategy._for_counting import departures
from . import true_count
from .index_plays import INSURANCE, IndexPlay
from .system import CountingSystem, card_tags, scale_of

_USUAL_PENETRATION = 0.75
_FEWEST_CARDS = 36
_DEPTHS = 10
# A shoe's *tilt* is how far the mean of its cards' tags lies below a full shoe's, in standard
# deviations of one tag. These are about Hi-Lo's true counts from -12 to 12.
_TILTS: Floats = np.linspace(-0.27, 0.27, 11)
_FINE: Floats = np.linspace(_TILTS[0], _TILTS[-1], 201)
_LEAST_GAIN = 1e-8


class _Crossing(NamedTuple):
    """Where a play starts to be better than the chart's."""

    at_count: int
    below: bool  # Whether it is better below that count, and not from it upwards.
    gain: float  # What it then adds to an average round.


class IndexFinder:
    """Finds the index plays of one counting system in one game."""

    def __init__(self, rules: Rules, system: CountingSystem) -> None:
        makeup = makeup_of(rules)
        self._rules = rules
        self._system = system
        self._tags = {card: card_tags(system)[card] for card in makeup.deck}
        self._scale = scale_of(system, makeup)
        self._size = makeup.size
        self._mean = fmean(self._tags.values())
        self._spread = math.sqrt(pvariance(self._tags.values()))
        penetration = penetration_of(rules) or _USUAL_PENETRATION
        # The cards that are left at the average depth.
        self._left = max(round(makeup.size * (1 - penetration / 2)), _FEWEST_CARDS)
        # At ten depths: each tilt's count, and how often it comes up times what is then bet.
        counts, weights = [], []
        cards_left = self._size * (1 - penetration * np.linspace(0.05, 0.95, _DEPTHS))
        for left in cards_left.tolist():
            variance = (self._size - left) / (left * (self._size - 1))
            chances = np.exp(-(_FINE**2) / (2 * variance))
            counts_here = [self._count(tilt, left) for tilt in _FINE.tolist()]
            bets = [system.bet_units(count) for count in counts_here]
            counts.append(counts_here)
            weights.append(chances / chances.sum() * bets / _DEPTHS)
        self._counts = np.array(counts)
        self._weights = np.array(weights)

    def _shoe(self, tilt: float) -> dict[Card, float]:
        """Return how many of each card the average shoe of a tilt holds."""
        each = self._left / len(self._tags)
        return {
            card: each * max(1 - tilt * (tag - self._mean) / self._spread, 0.01)
            for card, tag in self._tags.items()
        }

    def _count(self, tilt: float, left: float, tags: float = 0, cards: float = 0) -> float:
        """Return the unrounded count of a shoe, once more cards with these tags are seen."""
        seen = (self._size - left) * self._mean + left * tilt * self._spread + tags
        unrounded = self._scale._replace(rounding=0, estimate_to=0)
        return true_count.playing_count(unrounded, seen, left - cards)  # type: ignore[arg-type]

    def plays(self) -> Iterator[IndexPlay]:
        """Yield every index play that is worth making, insurance last."""
        shoes = [self._shoe(tilt) for tilt in _TILTS.tolist()]
        with part(0.2):
            chart = basic_strategy(self._rules)
        with part(0.95):
            priced = departures(self._rules, chart, shoes, self._tags)
        for change, gains, is_best, tags, cards in steps(priced):
            crossing = self._crossing(gains, tags, cards)
            is_ever_the_best_play = (is_best[gains > 0] > 0).any()
            if crossing and is_ever_the_best_play and (change.total or 0) <= 21:
                yield IndexPlay(
                    str(change.row),
                    change.column_name,
                    change.action,
                    crossing.at_count,
                    below=crossing.below,
                    instead_of=change.instead_of,
                    total=change.total,
                    gain=crossing.gain,
                )
        yield from self._insurance_play(shoes)

    def _insurance_play(self, shoes: list[dict[Card, float]]) -> Iterator[IndexPlay]:
        """Yield the play for insurance, if the game offers it and a high count makes it pay."""
        ace = DealerState().after(1)
        if cards_shown(self._rules) != 1:
            return
        if not hand.insurance_offer(self._rules, hand.HandState(), ace):
            return
        ace_tag = fmean(tag for card, tag in self._tags.items() if card.value == 1)
        gains = np.array([self._insurance_gain(shoe) for shoe in shoes])
        crossing = self._crossing(gains, np.full(len(shoes), ace_tag), 1)
        if crossing and not crossing.below:
            yield IndexPlay(INSURANCE, "A", Action.INSURE, crossing.at_count, gain=crossing.gain)

    def _insurance_gain(self, shoe: Mapping[Card, float]) -> float:
        """Return what always insuring adds to an average round from a shoe."""
        aces, tens = (sum(shoe[card] for card in shoe if card.value == value) for value in (1, 10))
        natural = tens / (self._left - 1)
        wins, loses = (payouts.insurance_result(ending).odds for ending in (NATURAL, ENDINGS[0]))
        return aces / self._left * payouts.INSURED_SHARE * (natural * wins + (1 - natural) * loses)

    def _crossing(self, gains: Floats, tags: Floats, cards: float) -> _Crossing | None:
        """Find a play's index from its gain at each tilt, or ``None`` if it is not worth having.

        The hand and the upcard are so many ``cards``, whose ``tags`` at each tilt are counted too.
        """
        is_gain = gains > 0
        sign_changes = np.flatnonzero(is_gain[:-1] != is_gain[1:]).tolist()
        if not sign_changes:
            return None
        # Take the change nearest to a neutral shoe, and find the zero between its two tilts.
        at = min(sign_changes, key=lambda at: abs(_TILTS[at] + _TILTS[at + 1]))
        below = bool(is_gain[at])
        share = gains[at] / (gains[at] - gains[at + 1])
        tilt = _TILTS[at] + share * (_TILTS[at + 1] - _TILTS[at])
        seen = tags[at] + share * (tags[at + 1] - tags[at])
        exact = self._count(tilt, self._left, seen, cards)
        whole = math.floor(exact)

        gained = np.interp(_FINE, _TILTS, gains) * self._weights  # By depth and tilt.
        if self._scale.is_running:  # It means more the deeper the shoe, so weigh every depth.
            nearby = sorted(range(whole - 20, whole + 21), key=lambda index: abs(index - whole))
            gain_of = {}
            for index in nearby:
                is_below = self._counts + seen < self._starts(index)
                gain_of[index] = float(gained[is_below == below].sum())
            best = max(gain_of, key=gain_of.__getitem__)
            gain = gain_of[best]
        else:
            nearby = list(range(whole - 1, whole + 3))
            best = min(nearby, key=lambda index: abs(self._starts(index) - exact))
            is_below = tilt > _FINE
            gain = float(gained[:, is_below == below].sum())
        is_worth_it = gain > _LEAST_GAIN and abs(best) < self._scale.highest
        return _Crossing(best, below, gain) if is_worth_it else None

    def _starts(self, index: int) -> float:
        """Return the unrounded count from which a whole one is reached."""
        if self._scale.is_running or self._system.rounding == "round":
            return index - 0.5
        if self._system.rounding == "truncate" and index <= 0:
            return index - 1
        return index
