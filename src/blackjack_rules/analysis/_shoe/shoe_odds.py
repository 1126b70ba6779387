"""The odds in one shoe: the chance of each next card, and what a finished hand expects.

Most arrays have an axis of *columns*, one for each thing that the dealer may show, as in a chart.

A *weighted net* is an expected net in which the deals that the peek ends count as 0, and nothing
is scaled up to make good for them. The hole card can then be taken as drawn last, so the player's
cards come with their plain chances. :meth:`ShoeOdds.peek_nets` is the part that is left out.
"""

from collections.abc import Sequence
from decimal import Decimal
from functools import reduce

import numpy as np

from ..._base.progress import steps
from ..._rulebook.dealer import ENDINGS, NATURAL, DealerState, natural_ends_round
from ..._rulebook.numbered import VALUES, Bools, Floats, Ints, Numbered
from .arrays import in_batches
from .card_sets import chance_next, counts_of, keeping_only, sizes_of, values_in
from .dealer_odds import dealer_hands
from .pair_cards import MOST_VALUES, paid_with_pair_cards

NATURAL_AT = ENDINGS.index(NATURAL)
_MOST_KEPT_ODDS = 8_000_000  # Numbers, of eight bytes each.
_ODDS_AT_ONCE = 160_000  # Bounds the memory that working them out takes.


class ShoeOdds:
    """One shoe, against each of some things that the dealer may show from it.

    A method's ``card_sets`` are the cards that some hands have taken from this shoe.

    :param counts: The cards of each face, with the shown cards still among them.
    :param columns: The faces that the dealer shows in each column.
    :param bet: The opening bet, where rounding to the money unit is to be counted.
    :param discards: Given for a shoe that could run out, which then goes on with them (H2).
    """

    def __init__(
        self,
        game: Numbered,
        counts: Floats,
        columns: Sequence[tuple[int, ...]],
        bet: Decimal | None = None,
        discards: Floats | None = None,
    ) -> None:
        self.game, self.counts, self.columns = game, counts, columns
        self.bet, self.discards = bet, discards

        # The cards. Multiplying by `by_value`, [face, value], turns faces' counts into values'.
        self.by_value: Floats = np.equal.outer(game.face_values, VALUES).astype(float)
        self.shown_faces: Floats = np.array(  # [face, column]
            [np.bincount(faces, minlength=len(counts)) for faces in columns], dtype=float
        ).T
        self.size = float(counts.sum()) - len(columns[0])  # Without the shown cards.
        self._value_counts: Floats = counts @ self.by_value
        self._left: Floats = self._value_counts[:, None] - self.by_value.T @ self.shown_faces

        # The dealer's natural, by column.
        self.shown = [
            reduce(DealerState.after, game.face_values[list(faces)].tolist(), DealerState())
            for faces in columns
        ]
        self.peeks = np.array([natural_ends_round(game.rules, shown) for shown in self.shown])
        self._shows_natural = np.array([shown.ending.is_natural for shown in self.shown])
        self._makes_natural = np.array(  # [value, column]
            [[shown.after(value).ending.is_natural for shown in self.shown] for value in VALUES]
        )

        # A finished hand's net is taken in three parts: what the last ending, a bust, pays it;
        # what a dealer natural adds to that; and what each other ending adds. Only the third
        # needs the dealer's odds, and a hand that has such a part is *contested*.
        self.nets = game.nets(bet)[game.payoff]  # [state, ending]
        self._bust_nets = self.nets[:, -1:]
        self._gains = self.nets - self._bust_nets
        self._gains[:, NATURAL_AT] = 0
        self.is_contested: Bools = np.asarray(self._gains.any(axis=1))

        # The dealer's odds go by values alone, so several columns can share one dealer column.
        values = [tuple(sorted((game.face_values[list(faces)] - 1).tolist())) for faces in columns]
        distinct = tuple(dict.fromkeys(values))
        self._dealer = dealer_hands(game.rules, distinct)
        self._dealer_column = np.array([distinct.index(cards) for cards in values])
        self._first_column = np.array([values.index(cards) for cards in distinct])

        odds_per_hand = len(distinct) * len(ENDINGS)
        self._hands_at_once = _ODDS_AT_ONCE // odds_per_hand
        self._kept = np.empty((_MOST_KEPT_ODDS // odds_per_hand, len(distinct), len(ENDINGS)))
        self._kept_at: dict[int, int] = {}  # A card set's place among the odds that are kept.

    # The chances of cards

    def column_chances(self, *, in_any_order: bool = False) -> Floats:
        """Return the chance that the dealer shows each column's cards."""
        chances = np.ones(len(self.columns))
        for column, faces in enumerate(self.columns):
            for drawn, face in enumerate(faces):
                left = max(self.counts[face] - faces[:drawn].count(face), 0)
                chances[column] *= left / (self.counts.sum() - drawn)
            if in_any_order:  # Two different faces can come in two orders.
                chances[column] *= len(set(faces))
        return chances

    def faces_left(self, taken: Ints, partner_cards: Ints) -> Floats:
        """Count the cards left beside a hand's faces and a partner's, [face, partner, column].

        A partner's cards are known only by value, so they come evenly off that value's faces.
        """
        left = np.maximum((self.counts - taken)[:, None] - self.shown_faces, 0)
        left_by_value = np.maximum(self.by_value.T @ left, 1e-9)
        share_gone = counts_of(partner_cards).T[:, :, None] / left_by_value[:, None]
        return np.asarray(left[:, None] * np.maximum(1 - share_gone, 0)[self.game.face_values - 1])

    def next_card_chances(self, taken: Floats | Ints, by_face: bool = False) -> Floats:
        """Return the chance of each next card, [..., value or face, column].

        ``taken`` counts the cards that are gone, [..., value or face].
        """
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

    def chance_of(self, drawn: Ints, card_sets: Ints, *, after_natural: bool = False) -> Floats:
        """Return the chance that each card set of ``drawn`` comes next, [hand, drawn, column].

        It is for one order of the cards. With ``after_natural``, the card that gives the dealer
        a natural is gone beforehand, as well as the hand's.
        """
        alike, places = np.unique(keeping_only(values_in(drawn), card_sets), return_inverse=True)
        left = self._left - self._makes_natural * after_natural
        chances = chance_next(drawn, left[:, None] - counts_of(alike).T[..., None])
        return chances.transpose(1, 0, 2).copy()[places]

    # The chances of the dealer's endings

    def natural_chance(self, card_sets: Ints) -> Floats:
        """Return the chance that the dealer has a natural, [hand, column]."""
        if self.discards is not None:
            next_cards = self.next_card_chances(counts_of(card_sets))
            chance = (next_cards * self._makes_natural).sum(axis=1)
        else:
            values = np.flatnonzero(self._makes_natural.any(axis=1))
            taken = counts_of(card_sets, values).astype(float) @ self._makes_natural[values]
            chance = (self._left * self._makes_natural).sum(axis=0) - taken
            chance /= np.maximum(self.size - sizes_of(card_sets), 1)[:, None]
        return np.asarray(chance + self._shows_natural)

    def dealer_odds(self, card_sets: Ints) -> Floats:
        """Return the chance of each of the dealer's endings, [hand, column, ending]."""
        batches = in_batches(card_sets, self._hands_at_once)
        return np.concatenate([self._kept_odds(some) for some in batches])[:, self._dealer_column]

    def _kept_odds(self, card_sets: Ints) -> Floats:
        """Look the dealer's odds up, and keep any that are new. When full, start again."""
        distinct, places = np.unique(card_sets, return_inverse=True)
        kept_at, asked = self._kept_at, distinct.tolist()
        if len(kept_at) + len(asked) > len(self._kept):
            kept_at.clear()
        if new := [cards for cards in asked if cards not in kept_at]:
            start, end = len(kept_at), len(kept_at) + len(new)
            kept_at.update(zip(new, range(start, end), strict=True))
            self._kept[start:end] = self._work_out_odds(np.array(new, dtype=np.int64))
        return self._kept[np.array([kept_at[cards] for cards in asked], dtype=np.int64)[places]]

    def _new_odds(self, card_sets: Ints) -> Floats:
        distinct, places = np.unique(card_sets, return_inverse=True)
        return self._work_out_odds(distinct)[places]

    def _work_out_odds(self, card_sets: Ints) -> Floats:
        if self.discards is None:
            return self._dealer.odds(np.maximum(self._value_counts - counts_of(card_sets), 0))
        return self._dealer.odds_card_by_card(
            card_sets, lambda gone: self.next_card_chances(counts_of(gone))[..., self._first_column]
        )

    # What finished hands expect

    def weighted_nets(self, states: Ints, card_sets: Ints, *, keep_odds: bool = False) -> Floats:
        """Return the weighted net of finished hands, [hand, column].

        ``keep_odds`` is for card sets that later calls will ask about again.
        """
        dealer_odds = self._kept_odds if keep_odds else self._new_odds
        nets = np.empty((len(card_sets), len(self.columns)))
        # Sorting puts equal card sets in one batch, where they share their odds.
        for hands in steps(in_batches(card_sets.argsort(), self._hands_at_once)):
            nets[hands] = self._natural_gains(states[hands], card_sets[hands])
            nets[hands] += self._bust_nets[states[hands]]
            contested = hands[self.is_contested[states[hands]]]
            if len(contested):
                odds = dealer_odds(card_sets[contested])
                gains = np.einsum("hce,he->hc", odds, self._gains[states[contested]])
                nets[contested] += gains[:, self._dealer_column]
        return nets

    def joint_nets(self, elsewhere: Ints, states: Ints, card_sets: Ints) -> Floats:
        """Value finished hands while other hands hold cards too, [hand, elsewhere, column].

        For each card set in ``elsewhere``, the figure is the chance that it is drawn next, times
        the hand's weighted net in the shoe that then remains.
        """
        nets = self.chance_of(elsewhere, card_sets)
        if len(values_in(elsewhere)) > MOST_VALUES:  # The plain way. Many shoes will come again.
            both = (card_sets[:, None] + elsewhere).ravel()
            each = self.weighted_nets(states.repeat(len(elsewhere)), both, keep_odds=True)
            return nets * each.reshape(nets.shape)
        # The shortcut for pair cards, taking the three parts of a net in turn.
        nets *= self._bust_nets[states, None]
        naturals = self.chance_of(elsewhere, card_sets, after_natural=True)
        naturals *= self._natural_gains(states, card_sets)[:, None]
        nets += naturals
        contested = np.flatnonzero(self.is_contested[states])
        if len(contested):
            gains = self._gains[states[contested]]
            paid = paid_with_pair_cards(
                self._dealer, self._value_counts, card_sets[contested], gains, elsewhere
            )
            nets[contested] += paid[..., self._dealer_column]
        return nets

    def _natural_gains(self, states: Ints, card_sets: Ints) -> Floats:
        """Return what the chance of a dealer natural adds to a weighted net, [hand, column]."""
        gains = self.nets[states, NATURAL_AT, None] * ~self.peeks - self._bust_nets[states]
        return np.asarray(gains * self.natural_chance(card_sets))

    def peek_nets(self, states: Ints, card_sets: Ints) -> Floats:
        """Return what the deals that the peek ends add to an expected net, [hand, column]."""
        against_natural = self.nets[states, NATURAL_AT, None]
        return np.asarray(against_natural * self.natural_chance(card_sets) * self.peeks)
