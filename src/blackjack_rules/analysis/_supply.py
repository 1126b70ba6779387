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
from ._dealer import counts_of, dealer_hands, sizes_of

NATURAL_AT = ENDINGS.index(NATURAL)
_MOST_KEPT_ODDS = 8_000_000  # Numbers, of eight bytes each.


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
        self.is_contested: Bools = np.ptp(np.delete(self.nets, NATURAL_AT, axis=1), axis=1) > 0
        # The dealer's odds go by values alone, which several columns can share.
        values = [tuple(sorted((game.face_values[list(faces)] - 1).tolist())) for faces in columns]
        distinct = tuple(dict.fromkeys(values))
        self._dealer = dealer_hands(game.rules, distinct)
        self._dealer_column = np.array([distinct.index(cards) for cards in values])
        self._first_column = np.array([values.index(cards) for cards in distinct])
        self._known: dict[int, int] = {}
        room = _MOST_KEPT_ODDS // (len(distinct) * len(ENDINGS))
        self._odds = np.empty((room, len(distinct), len(ENDINGS)))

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

    def chance_of(self, extras: Ints, keys: Ints) -> Floats:
        """Return the chance that some values come next in one order, [key, extra, column]."""
        taken, chances = counts_of(keys), {0: np.ones((len(keys), len(self.columns)))}
        size = self.size - taken.sum(axis=1, keepdims=True)

        def chance(extra: int) -> Floats:
            if extra not in chances:
                value = (extra.bit_length() - 1) // 6
                before = extra - (1 << 6 * value)
                drawn = counts_of(np.array(before))
                left = np.maximum(self._left[value] - (taken[:, value, None] + drawn[value]), 0)
                chances[extra] = chance(before) * left / np.maximum(size - drawn.sum(), 1)
            return chances[extra]

        return np.stack([chance(extra) for extra in extras.tolist()], axis=1)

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
        parts = np.array_split(keys, 1 + 8 * len(keys) // len(self._odds))
        return np.concatenate([self._odds_by_values(part) for part in parts])[
            :, self._dealer_column
        ]

    def _odds_by_values(self, keys: Ints) -> Floats:
        distinct, places = np.unique(keys, return_inverse=True)
        known, asked = self._known, distinct.tolist()
        if len(known) + len(asked) > len(self._odds):
            known.clear()
        if new := [key for key in asked if key not in known]:
            start, removed = len(known), np.array(new, dtype=np.int64)
            known.update(zip(new, range(start, start + len(new)), strict=True))
            self._odds[start : len(known)] = self._work_out(removed)
        return self._odds[np.array([known[key] for key in asked], dtype=np.int64)[places]]

    def _work_out(self, removed: Ints) -> Floats:
        if self.discards is None:
            return self._dealer.odds(np.maximum(self._values - counts_of(removed), 0))
        return self._dealer.odds_in_order(
            removed, lambda keys: self.draws(counts_of(keys))[..., self._first_column]
        )

    def weighted(self, states: Ints, keys: Ints) -> Floats:
        """Return the weighted net of finished hands with these keys removed, [hand, column]."""
        natural = self.natural_chance(keys)
        nets: Floats = self.nets[states, :1] * (1 - natural)
        nets += self.nets[states, NATURAL_AT, None] * natural * ~self.ends
        contested = np.flatnonzero(self.is_contested[states])
        for at in range(0, len(contested), step := len(self._odds) // 8):
            some = contested[at : at + step]
            pays = self.nets[states[some]]
            pays -= pays[:, :1]  # What is counted above.
            pays[:, NATURAL_AT] = 0
            gains = np.einsum("hce,he->hc", self._odds_by_values(keys[some]), pays)
            nets[some] += gains[:, self._dealer_column]
        return nets

    def ended(self, states: Ints, keys: Ints) -> Floats:
        """Return what the deals that the peek ends add to a weighted net, [hand, column]."""
        nets: Floats = self.nets[states, NATURAL_AT, None] * self.natural_chance(keys) * self.ends
        return nets
