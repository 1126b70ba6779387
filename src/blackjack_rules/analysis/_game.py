"""One set of rules and one shoe, as arrays. What is legal and what pays comes from the engine.

Every array has an axis of upcards. Its values are *weighted*: they count only the deals that
the peek does not end. The hole card can then be taken as drawn last, so the player's cards
come with their plain chances; dividing by ``goes_on`` gives a value after the peek.
"""

from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache

import numpy as np

from .._model.boxes import Box, make_box
from .._model.cards import Card
from .._model.hands import PlayerHand
from .._play import legal
from .._play.dealer import peeks
from .._play.settlement import Outcome, WagerKind, amount_returned, hand_outcome, result
from .._rules.rules import Rules
from ._counts import CARDS, Bools, Floats, Ints, counts_of
from ._dealer import ENDINGS, NATURAL, DealerOdds, dealer_hands
from ._lattice import lattice
from ._position import cards_left

_MOST_KEPT_ODDS = 60_000  # About 50 MB.


def kind_of(rules: Rules, card: Card) -> Card:
    """Return the one card that stands for all that pair with this one."""
    plain = CARDS[card.value - 1]
    return plain if legal.is_pair(rules, plain, card) else card


def box_of(hand: PlayerHand, *, even_money: bool = False) -> Box:
    return make_box(0, Decimal(1), (hand,), even_money=even_money)


def unit_return(rules: Rules, kind: WagerKind, outcome: Outcome, stake: Decimal | None) -> float:
    """Return what comes back for each unit staked, rounded only if the stake is known."""
    if stake is None:
        return float(1 + result(rules, kind, outcome))
    return float(Fraction(amount_returned(rules, kind, outcome, stake)) / Fraction(stake))


@lru_cache(maxsize=16)
def _shape_tables(rules: Rules) -> tuple[Floats, Bools]:
    """Return, by shape: what standing returns against each ending, and whether it may hit."""
    returns = {outcome: unit_return(rules, WagerKind.HAND, outcome, None) for outcome in Outcome}
    dealers, hands = dealer_hands(rules).examples, lattice().examples
    # Two hands in the box make sure that 21 is not taken for a natural.
    boxes = [make_box(0, Decimal(1), (hand, hand)) for hand in hands]
    pays = [[returns[hand_outcome(rules, box, box.hands[0], d)] for d in dealers] for box in boxes]
    may_hit = [len(h.cards) > 2 and bool(legal.playing_actions(rules, h, CARDS[0])) for h in hands]
    return np.array(pays), np.array(may_hit)


class Game:
    """``gone`` is out of the shoe. The upcard and the cards of the box being valued are not."""

    def __init__(
        self,
        rules: Rules,
        gone: tuple[Card, ...] = (),
        upcards: tuple[Card, ...] = (),
        bet: Decimal | None = None,
    ) -> None:
        self.rules, self.bet = rules, bet
        self.kinds = Counter[Card]()
        self.shoe: Ints = np.zeros(len(CARDS), dtype=np.int64)
        for card, count in cards_left(rules, gone).items():
            self.kinds[kind_of(rules, card)] += count
            self.shoe[card.value - 1] += count
        self.upcards = tuple(kind_of(rules, card) for card in upcards or self.kinds)
        self.upcard_values: Ints = np.array([card.value - 1 for card in self.upcards])
        self.shape_pays, self.shape_may_hit = _shape_tables(rules)
        self.dealer = DealerOdds(rules, self.shoe, self.upcard_values)
        self._peeks = np.array([peeks(rules, card) for card in self.upcards])
        self._rows: dict[int, int] = {}
        self._odds = np.empty((_MOST_KEPT_ODDS, len(self.upcards), len(ENDINGS)))

    def odds(self, removed: Ints) -> Floats:
        """Return the weighted dealer odds, [removed set, upcard, ending]."""
        keys = removed.tolist()
        if len(self._rows) + len(keys) > _MOST_KEPT_ODDS:
            self._rows.clear()
        rows, start = self._rows, len(self._rows)
        if new := [key for key in dict.fromkeys(keys) if key not in rows]:
            found = self._odds[start : start + len(new)]
            found[:] = self.dealer(np.array(new, dtype=np.int64))
            found[:, self._peeks, NATURAL] = 0
            rows.update(zip(new, range(start, start + len(new)), strict=True))
        return self._odds[[rows[key] for key in keys]]

    def goes_on(self, removed: Ints) -> Floats:
        """Return the chance that the peek does not end the round, [removed set, upcard]."""
        chance: Floats = self.odds(removed).sum(axis=2)
        return chance

    def standing(self, nodes: Ints, removed: Ints) -> Floats:
        """Return what these hands get back per unit if they stand, [hand, upcard]."""
        returns = np.zeros((*nodes.shape, len(self.upcards)))  # A bust returns nothing.
        live = nodes != lattice().bust
        pays = self.shape_pays[lattice().shapes[nodes[live]]]
        returns[live] = np.einsum("hue,he->hu", self.odds(removed[live]), pays)
        return returns

    def draws(self, removed: Ints) -> Floats:
        """Return the chance of each next card, [..., card value, upcard]."""
        left = (self.shoe - counts_of(removed)).astype(float)
        per_card = 1 / np.maximum(left.sum(axis=-1, keepdims=True) - 1, 1)
        chances = (np.maximum(left, 0) * per_card)[..., None].repeat(len(self.upcards), axis=-1)
        beside_upcard = np.maximum(left[..., self.upcard_values] - 1, 0) * per_card
        chances[..., self.upcard_values, np.arange(len(self.upcards))] = beside_upcard
        return np.asarray(chances)

    def kind_left(self, kind: Card, in_play: tuple[Card, ...]) -> Floats:
        """Count the cards of a kind that are neither these nor the upcard, [upcard]."""
        held = sum(kind_of(self.rules, card) is kind for card in in_play)
        return np.array([float(self.kinds[kind] - held - (up is kind)) for up in self.upcards])

    def nets(self, box: Box) -> Floats:
        """Return the net of a finished one-hand box against each of the dealer's endings."""
        dealers = dealer_hands(self.rules).examples
        outcomes = [hand_outcome(self.rules, box, box.hands[0], dealer) for dealer in dealers]
        return np.array(
            [unit_return(self.rules, WagerKind.HAND, o, self.bet) - 1 for o in outcomes]
        )
