"""One shoe and what the dealer may show from it: the chance of each card, and each hand's net.

Every array has a last axis of *columns*, one for each set of shown cards. Nets are *weighted*:
they count only the deals that the peek does not end. The hole card can then be taken as drawn
last, so the player's cards come with their plain chances.
"""

from collections.abc import Sequence
from decimal import Decimal
from functools import reduce

import numpy as np

from .._rulebook.dealer import ENDINGS, NATURAL, DealerState, natural_ends_round
from .._rulebook.numbered import VALUES, Bools, Floats, Ints, Numbered
from ._card_sets import blurred, chance_next, counts_of, sizes_of, values_in
from ._dealer_odds import dealer_hands
from ._pair_cards import MOST_VALUES, paid_before

NATURAL_AT = ENDINGS.index(NATURAL)
_MOST_KEPT_ODDS = 8_000_000  # Numbers, of eight bytes each.
_ODDS_AT_ONCE = 160_000  # Bounds the memory that working them out takes.


class Supply:
    """``counts`` has the cards of each face, with the shown cards still among them.

    ``discards`` is given for a shoe that could run out, which then goes on with them (H2).
    """

    def __init__(
        self,
        game: Numbered,
        counts: Floats,
        columns: Sequence[tuple[int, ...]],
        bet: Decimal | None = None,
        discards: Floats | None = None,
    ) -> None:
        self.game, self.counts, self.columns, self.discards = game, counts, columns, discards
        self.by_value: Floats = np.equal.outer(game.face_values, VALUES).astype(float)
        self.shown_faces: Floats = np.array(
            [np.bincount(faces, minlength=len(counts)) for faces in columns], dtype=float
        ).T
        self.size = float(counts.sum()) - len(columns[0])
        self.shown = [
            reduce(DealerState.after, game.face_values[list(faces)].tolist(), DealerState())
            for faces in columns
        ]
        self.ends = np.array([natural_ends_round(game.rules, shown) for shown in self.shown])
        self._is_natural = np.array([shown.ending.is_natural for shown in self.shown])
        self._makes_natural = np.array(
            [[shown.after(value).ending.is_natural for shown in self.shown] for value in VALUES]
        )
        self._values: Floats = counts @ self.by_value
        self._left: Floats = self._values[:, None] - self.by_value.T @ self.shown_faces

        self.bet, self.nets = bet, game.nets(bet)[game.payoff]  # [state, ending]
        self._gains = self.nets - self.nets[:, -1:]  # Over what a dealer bust pays.
        self._gains[:, NATURAL_AT] = 0
        self.is_contested: Bools = np.asarray(self._gains.any(axis=1))
        # The dealer's odds go by values alone, which several columns can share.
        values = [tuple(sorted((game.face_values[list(faces)] - 1).tolist())) for faces in columns]
        distinct = tuple(dict.fromkeys(values))
        self._dealer = dealer_hands(game.rules, distinct)
        self._dealer_column = np.array([distinct.index(cards) for cards in values])
        self._first_column = np.array([values.index(cards) for cards in distinct])
        self._known: dict[int, int] = {}
        each = len(distinct) * len(ENDINGS)
        self._odds = np.empty((_MOST_KEPT_ODDS // each, len(distinct), len(ENDINGS)))
        self._at_once = _ODDS_AT_ONCE // each

    def column_chances(self, *, in_any_order: bool = False) -> Floats:
        """Return the chance that the dealer shows each column's cards."""
        chances = np.ones(len(self.columns))
        for column, faces in enumerate(self.columns):
            for drawn, face in enumerate(faces):
                left = max(self.counts[face] - faces[:drawn].count(face), 0)
                chances[column] *= left / (self.counts.sum() - drawn)
            chances[column] *= len(set(faces)) if in_any_order else 1
        return chances

    def left_without(self, taken: Ints, others: Ints) -> Floats:
        """Count the faces left less some, and less others known by value, [face, other, column]."""
        left = np.maximum((self.counts - taken)[:, None] - self.shown_faces, 0)
        gone = counts_of(others).T[:, :, None] / np.maximum(self.by_value.T @ left, 1e-9)[:, None]
        return np.asarray(left[:, None] * np.maximum(1 - gone, 0)[self.game.face_values - 1])

    def draws(self, taken: Floats | Ints, by_face: bool = False) -> Floats:
        """Return the chance of each next card, [..., value or face, column]."""
        left = self.counts[:, None] - self.shown_faces if by_face else self._left
        size = self.size - taken.sum(axis=-1)[..., None, None]
        chances: Floats = left - taken[..., None]
        if self.discards is not None:
            discards = self.discards if by_face else self.discards @ self.by_value
            has_run_out = size < 0.5
            chances += has_run_out * discards[:, None]
            size = size + has_run_out * discards.sum()
        np.maximum(chances, 0, out=chances)
        chances /= np.maximum(size, 1)
        return chances

    def chance_of(self, extras: Ints, keys: Ints, *, after_natural: bool = False) -> Floats:
        """Return the chance that some values come next in one order, [key, extra, column].

        With ``after_natural`` the card that gives the dealer a natural is gone as well.
        """
        alike, places = np.unique(blurred(keys, values_in(extras)), return_inverse=True)
        left = self._left - self._makes_natural * after_natural
        chances = chance_next(extras, left[:, None] - counts_of(alike).T[..., None])
        return chances.transpose(1, 0, 2).copy()[places]

    def natural_chance(self, keys: Ints) -> Floats:
        """Return the chance of a dealer natural with these keys removed, [key, column]."""
        if self.discards is not None:
            chance = (self.draws(counts_of(keys)) * self._makes_natural).sum(axis=1)
        else:
            values = np.flatnonzero(self._makes_natural.any(axis=1))
            taken = counts_of(keys, values).astype(float) @ self._makes_natural[values]
            chance = (self._left * self._makes_natural).sum(axis=0) - taken
            chance /= np.maximum(self.size - sizes_of(keys), 1)[:, None]
        return np.asarray(chance + self._is_natural)

    def odds(self, keys: Ints) -> Floats:
        """Return the chance of each ending with these keys removed, [key, column, ending]."""
        parts = np.array_split(keys, 1 + len(keys) // self._at_once)
        return np.concatenate([self._kept_odds(part) for part in parts])[:, self._dealer_column]

    def _kept_odds(self, keys: Ints) -> Floats:
        distinct, places = np.unique(keys, return_inverse=True)
        known, asked = self._known, distinct.tolist()
        if len(known) + len(asked) > len(self._odds):
            known.clear()
        if new := [key for key in asked if key not in known]:
            start, removed = len(known), np.array(new, dtype=np.int64)
            known.update(zip(new, range(start, start + len(new)), strict=True))
            self._odds[start : len(known)] = self._work_out(removed)
        return self._odds[np.array([known[key] for key in asked], dtype=np.int64)[places]]

    def _new_odds(self, keys: Ints) -> Floats:
        distinct, places = np.unique(keys, return_inverse=True)
        return self._work_out(distinct)[places]

    def _work_out(self, removed: Ints) -> Floats:
        if self.discards is None:
            return self._dealer.odds(np.maximum(self._values - counts_of(removed), 0))
        return self._dealer.odds_in_order(
            removed, lambda keys: self.draws(counts_of(keys))[..., self._first_column]
        )

    def weighted(self, states: Ints, keys: Ints, *, keep_odds: bool = False) -> Floats:
        """Return the weighted net of finished hands with these keys removed, [hand, column].

        ``keep_odds`` is for shoes that later calls will ask about again.
        """
        nets = np.empty((len(keys), len(self.columns)))
        for some in np.array_split(keys.argsort(), 1 + len(keys) // self._at_once):
            nets[some] = self._natural_gains(states[some], keys[some])
            nets[some] += self.nets[states[some], -1:]
            if len(some := some[self.is_contested[states[some]]]):
                odds = (self._kept_odds if keep_odds else self._new_odds)(keys[some])
                gains = np.einsum("hce,he->hc", odds, self._gains[states[some]])
                nets[some] += gains[:, self._dealer_column]
        return nets

    def weighted_with(self, extras: Ints, states: Ints, keys: Ints) -> Floats:
        """Return the same with extras gone too, and times their chance, [hand, extra, column]."""
        nets = self.chance_of(extras, keys)
        if len(values_in(extras)) > MOST_VALUES:  # Each shoe is worked out, and many come again.
            both = (keys[:, None] + extras).ravel()
            each = self.weighted(states.repeat(len(extras)), both, keep_odds=True)
            return nets * each.reshape(nets.shape)
        nets *= self.nets[states, -1, None, None]
        naturals = self.chance_of(extras, keys, after_natural=True)
        naturals *= self._natural_gains(states, keys)[:, None]
        nets += naturals
        if len(some := np.flatnonzero(self.is_contested[states])):
            gains = self._gains[states[some]]
            paid = paid_before(self._dealer, self._values, keys[some], gains, extras)
            nets[some] += paid[..., self._dealer_column]
        return nets

    def _natural_gains(self, states: Ints, keys: Ints) -> Floats:
        """Return what the chance of a dealer natural adds to a weighted net, [hand, column]."""
        gains = self.nets[states, NATURAL_AT, None] * ~self.ends - self.nets[states, -1:]
        return np.asarray(gains * self.natural_chance(keys))

    def ended(self, states: Ints, keys: Ints) -> Floats:
        """Return what the deals that the peek ends add to a weighted net, [hand, column]."""
        nets: Floats = self.nets[states, NATURAL_AT, None] * self.natural_chance(keys) * self.ends
        return nets
