"""The dealer's odds, for many sets of removed cards at once.

Every order of the same cards is equally likely, so only the dealer's distinct hands matter, each
with the number of orders that lead to it from each upcard. The odds are then a matrix product
over those hands. The last card is summed apart, so that the product runs over the few hundred
hands that still draw and not over the thousands that are final.
"""

from functools import lru_cache
from itertools import groupby

import attrs
import numpy as np

from .._model.hands import Hand, is_two_card_21, make_hand
from .._play.dealer import dealer_hits
from .._rules.rules import Rules
from ._counts import CARD_KEYS, CARDS, Floats, Ints, counts_of

ENDINGS = ("17", "18", "19", "20", "21", "natural", "22", "23+")
NATURAL = ENDINGS.index("natural")

_ROWS_AT_ONCE = 384  # Keeps the matrix of chances in the processor's cache.


@attrs.frozen(eq=False)
class DealerHands:
    """The distinct hands on which the dealer draws, upcard included. The first is empty."""

    sizes: Ints
    parents: Ints  # A hand that this one can come from,
    last_cards: Ints  # the value of the card that is then drawn,
    held_before: Floats  # and how many of that value the parent holds.
    orders: Floats  # [upcard value, hand]
    groups: tuple[slice, ...]  # Runs of hands on which each card has the same effect.
    ends: Floats  # [group, ending, card value]: 1 where the card gives the ending.
    held_ends: Floats  # [ending, hand]: how many such cards the hand itself holds.
    examples: tuple[Hand, ...]  # A final hand for each ending.


def _ending(dealer: Hand) -> int:
    if is_two_card_21(dealer):
        return NATURAL
    return ENDINGS.index(str(dealer.total) if dealer.total <= 22 else "23+")


def _group(hand: Hand) -> tuple[int, bool, bool]:
    return hand.hard_total, hand.is_soft, len(hand.cards) == 1


@lru_cache(maxsize=16)
def dealer_hands(rules: Rules) -> DealerHands:
    card_keys = CARD_KEYS.tolist()
    hands = {key: make_hand((card,)) for key, card in zip(card_keys, CARDS, strict=True)}
    orders = dict(zip(card_keys, np.eye(len(CARDS)), strict=True))
    draws: dict[tuple[int, bool, bool], list[Hand]] = {}  # What each card makes of a group.
    waiting = list(hands)
    for key in waiting:  # Breadth first: a hand has all its orders before it draws.
        hand = hands[key]
        if _group(hand) not in draws:
            draws[_group(hand)] = [make_hand((*hand.cards, card)) for card in CARDS]
        for card_key, card, result in zip(card_keys, CARDS, draws[_group(hand)], strict=True):
            if (drawn := key + card_key) in hands:
                orders[drawn] = orders[drawn] + orders[key]
            elif dealer_hits(rules, result):
                hands[drawn], orders[drawn] = make_hand((*hand.cards, card)), orders[key]
                waiting.append(drawn)

    keys = [0, *sorted(hands, key=lambda key: _group(hands[key]))]
    places = {key: place for place, key in enumerate(keys)}
    counts = counts_of(np.array(keys, dtype=np.int64))
    last_cards = [0, *(hands[key].cards[-1].value - 1 for key in keys[1:])]
    groups, start = [], 1
    ends = np.zeros((len(draws), len(ENDINGS), len(CARDS)))
    held_ends = np.zeros((len(ENDINGS), len(keys)))
    examples = {}
    for number, (group, members) in enumerate(groupby(keys[1:], lambda key: _group(hands[key]))):
        groups.append(run := slice(start, start := start + len(list(members))))
        for value, result in enumerate(draws[group]):
            if not dealer_hits(rules, result):
                ends[number, _ending(result), value] = 1
                examples[_ending(result)] = result
        held_ends[:, run] = ends[number] @ counts[run].T
    return DealerHands(
        sizes=counts.sum(axis=1),
        parents=np.array(
            [places.get(k - card_keys[v], 0) for k, v in zip(keys, last_cards, strict=True)]
        ),
        last_cards=np.array(last_cards),
        held_before=(counts[np.arange(len(keys)), last_cards] - 1).astype(float),
        orders=np.array([np.zeros(len(CARDS)), *(orders[key] for key in keys[1:])]).T,
        groups=tuple(groups),
        ends=ends,
        held_ends=held_ends,
        examples=tuple(examples[ending] for ending in range(len(ENDINGS))),
    )


class DealerOdds:
    """The chance of each ending from each of some upcards, for one shoe."""

    def __init__(self, rules: Rules, shoe: Ints, upcards: Ints) -> None:
        """``shoe`` counts each card value, the upcard still in. ``upcards`` index its values."""
        self._hands = hands = dealer_hands(rules)
        self._shoe, self._upcards = shoe, upcards
        self._orders = hands.orders[upcards]
        self._held_ends = (self._orders[:, None] * hands.held_ends).reshape(-1, len(hands.sizes))

    def __call__(self, removed: Ints) -> Floats:
        """Return [removed set, upcard, ending]. Sets that the shoe does not hold give zeros."""
        left = self._shoe - counts_of(removed)
        starts = range(0, len(left), _ROWS_AT_ONCE)
        odds = np.concatenate([self._joint(left[at : at + _ROWS_AT_ONCE].T) for at in starts])
        # The upcard is given, so the chance of drawing it is divided out.
        upcards_left = left[:, self._upcards]
        possible = (upcards_left > 0) & (left >= 0).all(axis=1, keepdims=True)
        odds *= (possible * left.sum(axis=1, keepdims=True) / np.maximum(upcards_left, 1))[
            ..., None
        ]
        return odds

    def _joint(self, cards_left: Ints) -> Floats:
        """Return the chance of each upcard and ending together, from [card value, shoe]."""
        hands, left = self._hands, cards_left.astype(float, order="C")
        shoes = left.shape[1]
        per_card = 1 / np.maximum(left.sum(axis=0) - np.arange(hands.sizes.max() + 1)[:, None], 1)
        # The chance of one order of a hand's cards, and then of one particular card more.
        chances = np.empty((len(hands.sizes), shoes))
        chances[0] = per_card[0]
        by_group = np.empty((shoes, len(hands.groups), len(self._upcards)))
        for number, group in enumerate(hands.groups):
            chance = left[hands.last_cards[group]]
            chance -= hands.held_before[group, None]
            chance *= per_card[hands.sizes[group]]
            np.multiply(chance, chances[hands.parents[group]], out=chances[group])
            np.matmul(chances[group].T, self._orders[:, group].T, out=by_group[:, number])
        # The cards that give an ending are those in the shoe, less those that the hand holds.
        enders = (left.T @ hands.ends.reshape(-1, len(CARDS)).T).reshape(shoes, -1, len(ENDINGS))
        joint: Floats = by_group.transpose(0, 2, 1) @ enders
        joint -= (chances.T @ self._held_ends.T).reshape(joint.shape)
        return joint
