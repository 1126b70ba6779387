"""The value of playing one hand, with no split."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

import attrs
import numpy as np

from .._model.actions import Action
from .._model.cards import Card
from .._model.hands import PlayerHand, make_player_hand
from ._counts import CARD_KEYS, CARDS, Bools, Floats, Ints
from ._game import Game
from ._lattice import lattice
from ._position import ChartLike

_HIT_OR_STAND = (Action.HIT, Action.STAND)
_KEEP_OR_REPLACE = (Action.KEEP, Action.REPLACE)


@attrs.define
class Plan:
    """The decisions after a hand's first. Those not yet made are made as they come up.

    A plan made for one shoe can then be followed with more cards removed.
    """

    chart: ChartLike | None  # With none, each decision is the best one.
    hits: Bools | None = None  # [node, upcard]
    keeps: dict[int, Bools] = attrs.Factory(dict)  # By node: [card drawn, upcard]


class HandValues:
    """Values of the hands that ``within`` marks, with the cards ``beside`` also removed."""

    def __init__(self, game: Game, within: Bools, beside: int, plan: Plan) -> None:
        self.game, self.beside, self.plan = game, beside, plan
        hands, upcards = lattice(), len(game.upcards)
        nodes = np.flatnonzero(within & (hands.sizes >= 2))
        if game.rules.charlie:
            nodes = nodes[hands.sizes[nodes] <= game.rules.charlie]
        self.nodes = nodes
        # What comes back per unit staked, [node, upcard]. The bust's row stays at zero.
        self.stand = np.zeros((hands.bust + 1, upcards))
        self.stand[nodes] = game.standing(nodes, hands.keys[nodes] + beside)
        self.hit = np.zeros_like(self.stand)
        self._work_back()

    def _work_back(self) -> None:
        """Value hitting, from the longest hands to the shortest."""
        game, plan, hands = self.game, self.plan, lattice()
        may_hit = game.shape_may_hit[hands.shapes]
        choose_best = plan.hits is None and plan.chart is None
        if plan.hits is None:
            plan.hits = np.zeros((hands.bust, len(game.upcards)), dtype=bool)
            if plan.chart is not None:
                plan.hits = _chart_hits(plan.chart, game.upcards)[hands.shapes] & may_hit[:, None]
        played = self.stand.copy()
        draws = game.draws(hands.keys[self.nodes] + self.beside)
        for level in reversed(levels(self.nodes)):
            nodes = self.nodes[level]
            hit = np.einsum("hcu,hcu->hu", draws[level], played[hands.children[nodes]])
            stand = self.stand[nodes]
            if choose_best:
                plan.hits[nodes] = (hit > stand) & may_hit[nodes, None]
            self.hit[nodes] = hit
            played[nodes] = np.where(plan.hits[nodes], hit, stand)

    def first_actions(
        self, hands: Sequence[PlayerHand], power_doubles: Sequence[bool]
    ) -> dict[Action, Floats]:
        """Return the weighted net of hitting, standing and both doubles, [hand, upcard].

        A Power Double is costly to value, so it is valued only where it is asked for.
        """
        nodes = np.array([lattice().node(hand.cards) for hand in hands])
        removed = lattice().keys[nodes] + self.beside
        stake, draws = self.game.goes_on(removed), self.game.draws(removed)
        one_card = self.stand[lattice().children[nodes]]
        second_chance = one_card.copy()
        if asked := np.flatnonzero(power_doubles).tolist():
            replaced = self.replacing(nodes[asked])
            for row, replace in zip(asked, replaced, strict=True):
                keeps = self._keeps(hands[row], one_card[row], replace)
                second_chance[row] = np.where(keeps, one_card[row], replace)
        return {
            Action.HIT: self.hit[nodes] - stake,
            Action.STAND: self.stand[nodes] - stake,
            Action.DOUBLE: 2 * ((draws * one_card).sum(axis=1) - stake),
            Action.POWER_DOUBLE: 2 * ((draws * second_chance).sum(axis=1) - stake),
        }

    def replacing(self, nodes: Ints) -> Floats:
        """Return what comes back per unit after a discard, [hand, card discarded, upcard]."""
        discarded = (lattice().keys[nodes] + self.beside)[:, None] + CARD_KEYS
        removed = discarded[:, :, None] + CARD_KEYS
        finals = np.broadcast_to(lattice().children[nodes][:, None, :], removed.shape)
        returns: Floats = (self.game.draws(discarded) * self.game.standing(finals, removed)).sum(2)
        return returns

    def _keeps(self, hand: PlayerHand, keep: Floats, replace: Floats) -> Bools:
        plan, node = self.plan, lattice().node(hand.cards)
        if node not in plan.keeps:
            if plan.chart is None:
                plan.keeps[node] = keep >= replace
            else:
                drawn = [make_player_hand((*hand.cards, card)) for card in CARDS]
                choices = _choices(plan.chart, drawn, self.game.upcards, _KEEP_OR_REPLACE)
                plan.keeps[node] = choices
        return plan.keeps[node]


def levels(nodes: Ints) -> list[slice]:
    """Cut sorted nodes into runs with the same number of cards."""
    cuts = np.flatnonzero(np.diff(lattice().sizes[nodes])) + 1
    return [slice(start, end) for start, end in pairwise([0, *cuts.tolist(), len(nodes)])]


def _choices(
    chart: ChartLike,
    hands: Sequence[PlayerHand],
    upcards: Sequence[Card],
    two: tuple[Action, Action],
) -> Bools:
    """Mark where a chart takes the first of two actions, [hand, upcard]."""
    return np.array([[chart.choose(hand, up, two) is two[0] for up in upcards] for hand in hands])


@lru_cache(maxsize=8)
def _chart_hits(chart: ChartLike, upcards: tuple[Card, ...]) -> Bools:
    """Return [shape, upcard]. Shapes of under three cards are never looked up."""
    examples = lattice().examples
    longer = [hand for hand in examples if len(hand.cards) > 2]
    unused = np.zeros((len(examples) - len(longer), len(upcards)), dtype=bool)
    return np.concatenate([unused, _choices(chart, longer, upcards, _HIT_OR_STAND)])


def decide(
    chart: ChartLike | None,
    hand: PlayerHand,
    upcard: Card,
    legal_actions: Sequence[Action],
    values: Mapping[Action, float],
) -> Action:
    """Make a hand's first decision. One that has finished by itself stands."""
    if not legal_actions:
        return Action.STAND
    if chart is None:
        return max(legal_actions, key=values.__getitem__)
    return chart.choose(hand, upcard, legal_actions)


def cell(values: Mapping[Action, Floats], *index: int) -> dict[Action, float]:
    return {action: array.item(index) for action, array in values.items()}
