"""The chance of each of the dealer's endings, for many shoes at once.

Every order of the same cards is equally likely. So the dealer's distinct hands are listed once,
each with the number of *orders* in which the dealer could draw it from what is shown. A hand's
chance is that number times the chance of one order, and the odds are a matrix product over the
hands. The last card is summed apart, so that the product runs over the few hundred hands that
still draw and not over the thousands that are final.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple, TypeAlias

import numpy as np

from ..._options.rules import Rules
from ..._rulebook.dealer import ENDINGS
from ..._rulebook.numbered import VALUES, Floats, Ints, dealer_states
from .arrays import distinct_combinations
from .card_sets import ONE_CARD, counts_of

Values: TypeAlias = tuple[int, ...]  # Some cards' values, from 0 for an ace, in rising order.
Numbers: TypeAlias = tuple[int, ...]  # Of the dealer's states, or of endings.

_SHOES_AT_ONCE = 256  # Keeps the matrix of chances in the processor's cache.
_DRAWS_ON = -1  # In place of an ending's number.
_ONE_CARD: list[int] = ONE_CARD.tolist()


class FinalHands(NamedTuple):
    """The hands on which a dealer stands or busts."""

    card_sets: Ints
    endings: Ints
    parents: Ints  # The hand before its last card, as a place among the hands that draw.
    last_values: Ints
    orders: Floats  # [hand, shown]


class _Draw(NamedTuple):
    """A card that takes the dealer from one card set to another."""

    before: int
    value: int
    after: int


class DealerHands:
    """The dealer's distinct hands, whatever the shoe. Each is known by its card set.

    :param following: The dealer's next state, by state and value.
    :param endings: Each state's ending, or ``_DRAWS_ON``.
    :param shown: Each thing that the dealer may show.
    """

    def __init__(self, following: tuple[Numbers, ...], endings: Numbers, shown: tuple[Values, ...]):
        self._following, self._state_endings = following, endings
        self._shown = shown
        self._shown_sets = [sum(_ONE_CARD[value] for value in cards) for cards in shown]

        # By card set: its state, a card that can be its last, and its orders from each `shown`.
        self._state = {0: 0}
        self._last_value = {0: 0}
        self._orders_of = dict(zip(self._shown_sets, np.eye(len(shown)), strict=True))
        self._draws: list[_Draw] = []
        self._find_hands()

        # The hands that draw. No cards come first, and each hand comes after its parent.
        drawing = [hand for hand in self._state if self._ending(hand) == _DRAWS_ON]
        drawing.sort(key=self._group_of)
        places = {hand: place for place, hand in enumerate(drawing)}
        counts = counts_of(np.array(drawing, dtype=np.int64))
        self._parents = np.array([places.get(self._parent(hand), 0) for hand in drawing])
        never = np.zeros(len(shown))
        self._orders = np.array([self._orders_of.get(hand, never) for hand in drawing])

        # A last card's chance goes by its value, how many of it were held, and the hand's size.
        lasts = np.array([self._last_value[hand] for hand in drawing])
        held = np.maximum(counts[np.arange(len(drawing)), lasts] - 1, 0)
        self._last_cards, self._last_card_of = distinct_combinations(
            lasts, held, counts.sum(axis=1)
        )
        self._group_hands(drawing, counts)

        finals = [hand for hand in self._orders_of if hand not in places]
        self.finals = FinalHands(
            card_sets=np.array(finals),
            endings=np.array([self._ending(hand) for hand in finals]),
            parents=np.array([places[self._parent(hand)] for hand in finals]),
            last_values=np.array([self._last_value[hand] for hand in finals]),
            orders=np.array([self._orders_of[hand] for hand in finals]),
        )

    def _find_hands(self) -> None:
        """Deal every card to every hand that draws, and count the orders that lead to each."""
        orders, waiting = self._orders_of, [0]
        for hand in waiting:  # Breadth first, so a hand has all of its orders before it draws.
            for value, card in enumerate(_ONE_CARD):
                after = hand + card
                self._draws.append(_Draw(hand, value, after))
                if after not in self._state:
                    self._state[after] = self._following[self._state[hand]][value]
                    self._last_value[after] = value
                    if self._ending(after) == _DRAWS_ON:
                        waiting.append(after)
                if hand in orders:
                    orders[after] = orders.get(after, 0) + orders[hand]

    def _ending(self, hand: int) -> int:
        return self._state_endings[self._state[hand]]

    def _parent(self, hand: int) -> int:
        return hand - _ONE_CARD[self._last_value[hand]]

    def _group_of(self, hand: int) -> tuple[int, Numbers]:
        """Return a hand's points, and the ending that each value would give it."""
        points = int(counts_of(np.array(hand)) @ VALUES)
        next_states = self._following[self._state[hand]]
        return points, tuple(self._state_endings[state] for state in next_states)

    def _group_hands(self, drawing: list[int], counts: Ints) -> None:
        """Find the groups of hands that the same cards end in the same ways."""
        self._groups: list[slice] = []
        gives_ending = []  # For each group, [value, ending].
        held = np.zeros((len(drawing), len(ENDINGS)))  # A hand's cards that would give each.
        start = 1
        for (_, endings), members in groupby(drawing[1:], self._group_of):
            group = slice(start, start + len(list(members)))
            start = group.stop
            self._groups.append(group)
            gives_ending.append(np.equal.outer(endings, range(len(ENDINGS))))
            held[group] = counts[group] @ gives_ending[-1]
        self._gives_ending = np.concatenate(gives_ending, axis=1, dtype=float)
        # For each ending: the hands that hold such cards, and their orders times how many.
        self._holders: list[tuple[Ints, Floats]] = []
        for cards in held.T:
            hands = np.flatnonzero(cards)
            self._holders.append((hands, (self._orders[hands] * cards[hands, None]).T.copy()))

    def odds(self, shoes: Floats) -> Floats:
        """Return the chance of each ending, given what is shown, [shoe, shown, ending].

        ``shoes`` is [shoe, value] here and below, with the shown cards still in.
        """
        starts = range(0, len(shoes), _SHOES_AT_ONCE)
        odds = np.concatenate([self._joint_odds(shoes[at : at + _SHOES_AT_ONCE]) for at in starts])
        odds *= self.given_shown(shoes)[:, :, None]
        for column, hand in enumerate(self._shown_sets):
            if (ending := self._ending(hand)) != _DRAWS_ON:
                odds[:, column, ending] = 1
        return odds

    def given_shown(self, shoes: Floats) -> Floats:
        """Return 1 over the chance of the shown cards, or 0 if a shoe lacks them, [shoe, shown].

        It turns "these are shown, and then..." into "given that these are shown...".
        """
        # Card by card, since chance_next would make a pass for each of ten values.
        shown, size = np.array(self._shown), shoes.sum(axis=1, keepdims=True)
        chances = np.ones((len(shoes), len(shown)))
        for drawn, values in enumerate(shown.T):
            same = (shown[:, :drawn] == values[:, None]).sum(axis=1)
            chances *= np.maximum(shoes[:, values] - same, 0) / np.maximum(size - drawn, 1)
        return 1 / np.where(chances > 0, chances, np.inf)

    def drawing_chances(self, shoes: Floats) -> Floats:
        """Return the chance of each hand that draws, over the number of cards left, [hand, shoe].

        It is for one order of the hand's cards. Multiplied by how many cards of a value are
        left, it is the chance of the hand and then of that value.
        """
        left = np.ascontiguousarray(shoes.T)
        shoe_size = left.sum(axis=0)
        values, held, sizes = self._last_cards
        factors = (left[values] - held[:, None]) / np.maximum(shoe_size - sizes[:, None], 1)
        chances: Floats = factors[self._last_card_of]
        chances[0] = 1 / np.maximum(shoe_size, 1)
        for group in self._groups:
            chances[group] *= chances[self._parents[group]]
        return chances

    def _joint_odds(self, shoes: Floats) -> Floats:
        """Return the chance that the shown cards come, in one order, and then each ending."""
        chances = self.drawing_chances(shoes)
        by_group = np.empty((len(shoes), len(self._groups), len(self._shown)))
        for number, group in enumerate(self._groups):
            np.matmul(chances[group].T, self._orders[group], out=by_group[:, number])
        # The cards that give an ending are those in the shoe, less those that the hand holds.
        in_shoe = (shoes @ self._gives_ending).reshape(len(shoes), -1, len(ENDINGS))
        joint: Floats = by_group.transpose(0, 2, 1) @ in_shoe
        for ending, (hands, weights) in enumerate(self._holders):
            joint[:, :, ending] -= (weights @ chances[hands]).T
        return joint

    def odds_card_by_card(self, removed: Ints, draw: Callable[[Ints], Floats]) -> Floats:
        """Return the same as :meth:`odds`, for shoes that may run out, where order does matter.

        Each shoe lacks one of the card sets in ``removed``. ``draw`` gives the chance of each
        next card once some card sets are gone, [shoe, value, shown].
        """
        odds = np.zeros((len(removed), len(self._shown), len(ENDINGS)))
        for column, shown in enumerate(self._shown_sets):
            reached = {shown: np.ones(len(removed))}
            for hand, value, after in self._draws:
                if hand in reached:
                    if value == 0:  # A hand's draws are listed together, from the ace.
                        chances = reached[hand] * draw(removed + hand - shown)[..., column].T
                    reached[after] = reached.get(after, 0) + chances[value]
            for hand, chance in reached.items():
                if (ending := self._ending(hand)) != _DRAWS_ON:
                    odds[:, column, ending] += chance
        return odds


_dealer_hands = lru_cache(maxsize=64)(DealerHands)


@lru_cache(maxsize=256)
def dealer_hands(rules: Rules, shown: tuple[Values, ...]) -> DealerHands:
    """Return the hands of this game's dealer, which most games share."""
    states, following = dealer_states(rules)
    endings = tuple(  # A state on which the dealer stops is followed by itself.
        ENDINGS.index(state.ending) if following[number, 0] == number else _DRAWS_ON
        for number, state in enumerate(states)
    )
    return _dealer_hands(tuple(map(tuple, following.tolist())), endings, shown)
