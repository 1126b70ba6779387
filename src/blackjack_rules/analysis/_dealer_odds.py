"""The dealer's odds, for many shoes at once.

Every order of the same cards is equally likely, so only the dealer's distinct hands matter, each
with the number of orders that lead to it from what is shown. The odds are then a matrix product
over those hands. The last card is summed apart, so that the product runs over the few hundred
hands that still draw and not over the thousands that are final.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from .._options.rules import Rules
from .._rulebook.dealer import ENDINGS
from .._rulebook.numbered import VALUES, Floats, Ints, dealer_states
from ._card_sets import KEYS, counts_of

Values: TypeAlias = tuple[int, ...]  # Some cards' values less one, in rising order.

_SHOES_AT_ONCE = 256  # Keeps the matrix of chances in the processor's cache.
_DRAWS_ON = -1


def kinds_of(*facts: Ints) -> tuple[tuple[Ints, ...], Ints]:
    """Return the distinct combinations of some small numbers, and the place of each among them."""
    shape = [64] * len(facts)
    distinct, places = np.unique(np.ravel_multi_index(facts, shape), return_inverse=True)
    return np.unravel_index(distinct, shape), places


class Finals(NamedTuple):
    """The hands on which a dealer stands or busts."""

    keys: Ints
    endings: Ints
    parents: Ints  # The hand's place among those that draw, before its last card.
    lasts: Ints  # That card's value less one.
    orders: Floats  # [hand, shown]


class DealerHands:
    """The distinct hands on which a dealer draws, and the orders that lead to each."""

    def __init__(self, following: tuple[Values, ...], endings: Values, shown: tuple[Values, ...]):
        card_keys = KEYS.tolist()
        shown_keys = [sum(card_keys[value] for value in cards) for cards in shown]
        states, last_cards = {0: 0}, {0: 0}
        orders = dict(zip(shown_keys, np.eye(len(shown)), strict=True))
        self._draws = draws = [(0, value, card_keys[value]) for value in range(len(VALUES))]
        for key, value, drawn in draws:  # Breadth first: a hand has all its orders when it draws.
            if drawn not in states:
                states[drawn], last_cards[drawn] = following[states[key]][value], value
                if endings[states[drawn]] == _DRAWS_ON:
                    draws += [(drawn, v, drawn + card_key) for v, card_key in enumerate(card_keys)]
            if key in orders:
                orders[drawn] = orders.get(drawn, 0) + orders[key]
        self._endings = {key: endings[state] for key, state in states.items()}
        self._shown, self._shown_keys = shown, shown_keys

        def group(key: int) -> tuple[int, Values]:
            points = int(counts_of(np.array(key)) @ VALUES)
            return points, tuple(endings[state] for state in following[states[key]])

        keys = sorted((key for key in states if self._endings[key] == _DRAWS_ON), key=group)
        places = {key: place for place, key in enumerate(keys)}
        counts = counts_of(np.array(keys, dtype=np.int64))
        lasts = np.array([last_cards[key] for key in keys])
        self._parents = np.array([places.get(key - card_keys[last_cards[key]], 0) for key in keys])
        # A last card's chance goes by its value, how many of it are held, and the hand's size.
        held = counts[np.arange(len(keys)), lasts] - 1
        self._kinds, self._kind_of = kinds_of(lasts, np.maximum(held, 0), counts.sum(axis=1))
        self._orders = np.array([orders.get(key, np.zeros(len(shown))) for key in keys])
        finals = [key for key in orders if key not in places]
        self.finals = Finals(
            np.array(finals),
            np.array([self._endings[key] for key in finals]),
            np.array([places[key - card_keys[last_cards[key]]] for key in finals]),
            np.array([last_cards[key] for key in finals]),
            np.array([orders[key] for key in finals]),
        )
        # Runs of hands on which each card has the same effect, and the cards that end them.
        self._groups, ends, start = list[slice](), [], 1
        held_ends = np.zeros((len(keys), len(ENDINGS)))
        for (_, after), members in groupby(keys[1:], group):
            self._groups.append(run := slice(start, start := start + len(list(members))))
            ends.append(np.equal.outer(after, range(len(ENDINGS))))
            held_ends[run] = counts[run] @ ends[-1]
        self._ends = np.concatenate(ends, axis=1, dtype=float)  # [value, group and ending]
        # For each ending, the hands that hold a card which would give it, and how many they hold.
        self._holders = [
            (hands := np.flatnonzero(held), (self._orders[hands] * held[hands, None]).T.copy())
            for held in held_ends.T
        ]

    def odds(self, left: Floats) -> Floats:
        """Return [shoe, shown, ending] from [shoe, value], with the shown cards still in."""
        starts = range(0, len(left), _SHOES_AT_ONCE)
        odds = np.concatenate([self._joint(left[at : at + _SHOES_AT_ONCE]) for at in starts])
        odds *= self.given_shown(left)[:, :, None]
        for column, key in enumerate(self._shown_keys):
            if (ending := self._endings[key]) != _DRAWS_ON:
                odds[:, column, ending] = 1
        return odds

    def given_shown(self, left: Floats) -> Floats:
        """Return what divides the chance of drawing the shown cards out, [shoe, shown]."""
        # Card by card, since chance_next would make a pass for each of ten values.
        shown, size = np.array(self._shown), left.sum(axis=1, keepdims=True)
        chances = np.ones((len(left), len(shown)))
        for drawn, values in enumerate(shown.T):
            same = (shown[:, :drawn] == values[:, None]).sum(axis=1)
            chances *= np.maximum(left[:, values] - same, 0) / np.maximum(size - drawn, 1)
        return 1 / np.where(chances > 0, chances, np.inf)

    def drawing(self, shoes: Floats) -> Floats:
        """Return the chance of each hand that draws and then of one particular card, [hand, shoe].

        It is for one order of the hand's cards.
        """
        left = np.ascontiguousarray(shoes.T)
        size, (values, held, sizes) = left.sum(axis=0), self._kinds
        by_kind = (left[values] - held[:, None]) / np.maximum(size - sizes[:, None], 1)
        chances: Floats = by_kind[self._kind_of]
        chances[0] = 1 / np.maximum(size, 1)
        for group in self._groups:
            chances[group] *= chances[self._parents[group]]
        return chances

    def _joint(self, shoes: Floats) -> Floats:
        """Return the chance of one order of the shown cards and each ending together."""
        chances = self.drawing(shoes)
        by_group = np.empty((len(shoes), len(self._groups), len(self._shown)))
        for number, group in enumerate(self._groups):
            np.matmul(chances[group].T, self._orders[group], out=by_group[:, number])
        # The cards that give an ending are those in the shoe, less those that the hand holds.
        enders = (shoes @ self._ends).reshape(len(shoes), -1, len(ENDINGS))
        joint: Floats = by_group.transpose(0, 2, 1) @ enders
        for ending, (hands, weights) in enumerate(self._holders):
            joint[:, :, ending] -= (weights @ chances[hands]).T
        return joint

    def odds_in_order(self, removed: Ints, draw: Callable[[Ints], Floats]) -> Floats:
        """Work the odds out card by card, for a shoe whose order matters as it runs out.

        ``draw`` gives the chance of each value, [shoe, value, shown], with these keys removed.
        """
        odds = np.zeros((len(removed), len(self._shown), len(ENDINGS)))
        for column, start in enumerate(self._shown_keys):
            reach = {start: np.ones(len(removed))}
            for key, value, drawn in self._draws:
                if key in reach:
                    if not value:
                        chances = reach[key] * draw(removed + key - start)[..., column].T
                    reach[drawn] = reach.get(drawn, 0) + chances[value]
            for key, chance in reach.items():
                if self._endings[key] != _DRAWS_ON:
                    odds[:, column, self._endings[key]] += chance
        return odds


_dealer_hands = lru_cache(maxsize=64)(DealerHands)


@lru_cache(maxsize=256)
def dealer_hands(rules: Rules, shown: tuple[Values, ...]) -> DealerHands:
    """Return the hands of this game's dealer, which most games share."""
    states, following = dealer_states(rules)
    endings = tuple(
        ENDINGS.index(state.ending) if following[number, 0] == number else _DRAWS_ON
        for number, state in enumerate(states)
    )
    return _dealer_hands(tuple(map(tuple, following.tolist())), endings, shown)
