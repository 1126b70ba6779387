"""The value of a split, resplits included.

A split hand is played for its own cards and the card that it was split from, the same way
however many hands follow (known as CDP1). Cards are exchangeable, so each hand can then be
valued alone, given which of the box's second cards were pair cards and which were not. "Not a
pair card" is "any card" less "a pair card", so only pair cards are ever removed.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import comb
from typing import NamedTuple

import numpy as np

from .._model.actions import Action
from .._model.cards import Card
from .._model.hands import make_player_hand
from .._play.legal import playing_actions
from ._counts import CARDS, Bools, Floats, key_of
from ._game import Game, kind_of
from ._hands import HandValues, Plan, cell, decide
from ._lattice import lattice
from ._position import ChartLike

# A side is 0 for hands that start like the left card, and 1 for those like a different right one.
BySide = tuple[int, int]


class Term(NamedTuple):
    """One hand's value, counted only where certain other cards are pair cards."""

    side: int
    avoids_pair: bool  # Whether its own second card is known not to pair.
    pair_cards: BySide


def _courses(
    waiting: tuple[int, ...], hands: int, limits: BySide
) -> Iterator[tuple[list[int], list[tuple[int, bool]]]]:
    """Yield each way that a box can fill: the sides resplit, and the hands that result."""
    if not waiting:
        yield [], []
        return
    side, may_resplit = waiting[0], hands < limits[waiting[0]]
    for resplits, played in _courses(waiting[1:], hands, limits):
        yield resplits, [(side, may_resplit), *played]
    if may_resplit:
        for resplits, played in _courses((side, *waiting), hands + 1, limits):
            yield [side, *resplits], played


@lru_cache(maxsize=256)
def _terms(waiting: BySide, hands: int, limits: BySide) -> dict[Term, int]:
    """Return how many times each term counts, where a side resplits up to its limit of hands."""
    terms = Counter[Term]()
    for resplits, played in _courses(waiting, hands, limits):
        for (side, avoids_pair), times in Counter(played).items():
            others = [played.count((s, True)) - (avoids_pair and s == side) for s in (0, 1)]
            for left, right in product(range(others[0] + 1), range(others[1] + 1)):
                ways = (-1) ** (left + right) * comb(others[0], left) * comb(others[1], right)
                pair_cards = resplits.count(0) + left, resplits.count(1) + right
                terms[Term(side, avoids_pair, pair_cards)] += times * ways
    return {term: times for term, times in terms.items() if times}


class _SplitHand:
    """A hand that starts with one card of a split, and does not split again."""

    def __init__(self, game: Game, chart: ChartLike | None, card: Card, other: Card) -> None:
        self._game, self._other = game, other
        self._hands = [make_player_hand((card, second)) for second in CARDS]
        # With a full box nothing may split, and no split hand's choices depend on the upcard.
        self._legal = [
            playing_actions(game.rules, hand, game.upcards[0], game.rules.max_hands)
            for hand in self._hands
        ]
        self._within = lattice().holding([card])
        if not any(self._legal):
            self._within &= lattice().sizes == 2
        self._plan = Plan(chart)
        self._power_doubles = [Action.POWER_DOUBLE in actions for actions in self._legal]
        values = self._action_values(0)
        self._taken = self._first_decisions(chart, values)
        self._nets = {0: self._follow(values)}
        self._narrow()

    def nets(self, pair_cards: int) -> Floats:
        """Return the weighted net by second card, with more cards removed, [card, upcard]."""
        if pair_cards not in self._nets:
            self._nets[pair_cards] = self._follow(self._action_values(pair_cards))
        return self._nets[pair_cards]

    def _action_values(self, pair_cards: int) -> dict[Action, Floats]:
        beside = key_of([self._other]) + pair_cards
        values = HandValues(self._game, self._within, beside, self._plan)
        return values.first_actions(self._hands, self._power_doubles)

    def _first_decisions(
        self, chart: ChartLike | None, values: dict[Action, Floats]
    ) -> dict[Action, Bools]:
        taken = {action: np.zeros(array.shape, dtype=bool) for action, array in values.items()}
        for row, hand in enumerate(self._hands):
            for column, upcard in enumerate(self._game.upcards):
                action = decide(chart, hand, upcard, self._legal[row], cell(values, row, column))
                taken[action][row, column] = True
        return taken

    def _follow(self, values: dict[Action, Floats]) -> Floats:
        nets: Floats = np.sum([values[action] * self._taken[action] for action in values], axis=0)
        return nets

    def _narrow(self) -> None:
        """Leave out the hands that the plan never reaches, now that it is fixed."""
        hands = lattice()
        assert self._plan.hits is not None
        reached = np.zeros(hands.bust + 1, dtype=bool)
        nodes = np.array([hands.node(hand.cards) for hand in self._hands])
        reached[nodes] = True
        nodes = nodes[~self._taken[Action.STAND].all(axis=1)]
        hits = np.append(self._plan.hits.any(axis=1), False)
        while len(nodes):
            drawn = np.zeros_like(reached)
            drawn[hands.children[nodes]] = True
            reached |= drawn
            nodes = np.flatnonzero(drawn & hits)
        self._within = reached[:-1]
        self._power_doubles = [bool(row.any()) for row in self._taken[Action.POWER_DOUBLE]]


class Splits:
    """Values splits, sharing the work between those of one game."""

    def __init__(self, game: Game, chart: ChartLike | None) -> None:
        self._game, self._chart = game, chart
        self._hands: dict[tuple[int, int], _SplitHand] = {}

    def value(self, cards: tuple[Card, ...], hands_after: int, power_split: bool) -> Floats:
        """Return the weighted net of all the hands that come from a split, [upcard]."""
        left, right = (kind_of(self._game.rules, card) for card in cards)
        waiting = (0, 0) if left is right else (0, 1)
        limits = [self._limit(kind, hands_after, power_split) for kind in (left, right)]
        # Whether to resplit is chosen once for each side: by the chart, or for the best value.
        values = {
            choice: self._sum(left, right, _terms(waiting, hands_after, choice))
            for choice in product({0, limits[0]}, {0, limits[1] * waiting[1]})
        }
        if self._chart is None:
            best: Floats = np.max(list(values.values()), axis=0)
            return best
        nets = []
        for column, upcard in enumerate(self._game.upcards):
            wants = [
                self._resplits(kind, upcard, hands_after, power_split) for kind in (left, right)
            ]
            nets.append(values[limits[0] * wants[0], limits[1] * wants[1] * waiting[1]][column])
        return np.array(nets)

    def _pair_actions(self, kind: Card, hands: int, power_split: bool) -> tuple[Action, ...]:
        game = self._game
        pair = make_player_hand((kind, kind))
        return playing_actions(game.rules, pair, game.upcards[0], hands, power_split)

    def _limit(self, kind: Card, hands: int, power_split: bool) -> int:
        """Return the number of hands at which resplits stop, or 0 where there are none."""
        limit = hands
        while Action.SPLIT in self._pair_actions(kind, limit, power_split):
            limit += 1
        return limit if limit > hands else 0

    def _resplits(self, kind: Card, upcard: Card, hands: int, power_split: bool) -> bool:
        actions = self._pair_actions(kind, hands, power_split)
        pair = make_player_hand((kind, kind))
        return decide(self._chart, pair, upcard, actions, {}) is Action.SPLIT

    def _sum(self, left: Card, right: Card, terms: dict[Term, int]) -> Floats:
        game, sides = self._game, (left, right)
        kinds_left = [game.kind_left(kind, sides) for kind in sides]
        total = np.zeros(len(game.upcards))
        for term, times in terms.items():
            size = int(game.shoe.sum()) - 3
            chance = np.ones(len(game.upcards))
            for kind_left, count in zip(kinds_left, term.pair_cards, strict=True):
                for drawn in range(count):
                    chance *= np.maximum(kind_left - drawn, 0) / max(size, 1)
                    size -= 1
            if not chance.any():
                continue
            card, other = sides[term.side], sides[1 - term.side]
            pair_cards = key_of([left] * term.pair_cards[0] + [right] * term.pair_cards[1])
            nets = self._hand(card, other).nets(pair_cards)
            net = (game.draws(np.array(key_of(sides) + pair_cards)) * nets).sum(axis=0)
            if term.avoids_pair:
                pairs = kinds_left[term.side] - term.pair_cards[term.side]
                net -= pairs / size * nets[card.value - 1]
            total += times * chance * net
        return total

    def _hand(self, card: Card, other: Card) -> _SplitHand:
        values = card.value, other.value
        if values not in self._hands:
            self._hands[values] = _SplitHand(self._game, self._chart, card, other)
        return self._hands[values]
