"""A shortcut for split hands, which are valued with several sets of pair cards out of the shoe.

Taking each set out would mean working the dealer's odds out again for each. The order in which
cards are drawn changes no chance, so the pair cards are taken as drawn after the dealer's instead.
Their chance then goes only by how many cards are out, and how many of the pair's values. Both the
player's hands and the dealer's fall into a few *groups* that are alike in that.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..._base.progress import steps
from ..._rulebook.numbered import Floats, Ints
from .arrays import distinct_combinations, in_batches
from .card_sets import chance_next, counts_of, keeping_only, values_in
from .dealer_odds import DealerHands

MOST_VALUES = 2  # Among the pair cards. With more, there are about as many groups as hands.
_HANDS_AT_ONCE = 256


def paid_with_pair_cards(
    dealer: DealerHands, shoe: Floats, card_sets: Ints, pays: Floats, pair_cards: Ints
) -> Floats:
    """Return what hands expect with pair cards gone, times the chance of those cards.

    The answer is [hand, pair cards, shown].

    :param shoe: The count of each value, with the hands' cards still in.
    :param card_sets: The cards of each finished hand.
    :param pays: What each is paid, [hand, ending].
    :param pair_cards: Each card set that the box's other hands may hold.
    """
    values = values_in(pair_cards)
    paying_endings = np.flatnonzero(pays.any(axis=0))
    dealer_groups = _dealer_groups(dealer, tuple(values), tuple(paying_endings))
    own_groups, group_of = np.unique(keeping_only(values, card_sets), return_inverse=True)

    # The chance of the pair cards once a player's group and a dealer's are both out.
    both = np.add.outer(own_groups, dealer_groups.card_sets)
    out, places = np.unique(both.ravel(), return_inverse=True)
    places = places.reshape(both.shape)
    chances = chance_next(pair_cards, shoe[:, None] - counts_of(out).T).T.copy()

    paid = np.empty((len(card_sets), len(pair_cards), dealer.finals.orders.shape[1]))
    for hands in steps(in_batches(group_of.argsort(), _HANDS_AT_ONCE)):
        shoes = np.maximum(shoe - counts_of(card_sets[hands]), 0)
        by_dealer_group = dealer_groups.paid(shoes, pays[hands])
        for group, members in zip(*_equal_stretches(group_of[hands]), strict=True):
            paid[hands[members]] = chances[places[group]].T @ by_dealer_group[members]
    return paid


def _equal_stretches(numbers: Ints) -> tuple[Ints, list[slice]]:
    """Return each of some sorted numbers once, and the slice that it fills."""
    distinct, starts = np.unique(numbers, return_index=True)
    return distinct, [slice(*ends) for ends in pairwise([*starts.tolist(), len(numbers)])]


class _DealerGroups:
    """The dealer's final hands with some endings, grouped by their size and some values."""

    def __init__(self, dealer: DealerHands, values: tuple[int, ...], endings: tuple[int, ...]):
        self._dealer, finals = dealer, dealer.finals
        group_of = keeping_only(np.array(values, dtype=np.int64), finals.card_sets)
        hands = np.flatnonzero(np.isin(finals.endings, endings))
        hands = hands[group_of[hands].argsort()]
        self.card_sets, groups = _equal_stretches(group_of[hands])
        # A last card counts by its value, how many of it were held, and the ending that it gives.
        lasts = finals.last_values[hands]
        held = counts_of(finals.card_sets[hands])[np.arange(len(hands)), lasts] - 1
        self._last_cards, last_card_of = distinct_combinations(lasts, held, finals.endings[hands])
        parents, orders = finals.parents[hands], finals.orders[hands]
        self._groups = [(parents[group], last_card_of[group], orders[group]) for group in groups]

    def paid(self, shoes: Floats, pays: Floats) -> Floats:
        """Return what each group adds to the net of a hand in each shoe, [hand, group, shown]."""
        drawing = self._dealer.drawing_chances(shoes)
        values, held, endings = self._last_cards
        paid_by_last_card = (shoes.T[values] - held[:, None]) * pays.T[endings]
        given_shown = self._dealer.given_shown(shoes)
        paid = np.empty((len(shoes), len(self._groups), given_shown.shape[1]))
        for number, (parents, last_cards, orders) in enumerate(self._groups):
            by_final_hand = drawing[parents]
            by_final_hand *= paid_by_last_card[last_cards]
            np.matmul(by_final_hand.T, orders, out=paid[:, number])
        paid *= given_shown[:, None]
        return paid


_dealer_groups = lru_cache(maxsize=32)(_DealerGroups)
