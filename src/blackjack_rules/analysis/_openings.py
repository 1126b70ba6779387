"""A box's first two cards: every action's value, and the house edge that they add up to."""

from collections.abc import Sequence
from itertools import combinations_with_replacement

import numpy as np

from .._model.actions import Action
from .._model.hands import PlayerHand, make_player_hand
from .._play import legal
from ._counts import Bools, Floats, key_of
from ._dealer import NATURAL
from ._game import Game, box_of
from ._hands import HandValues, Plan, cell, decide
from ._lattice import lattice
from ._position import ChartLike
from ._splits import Splits

_OFFER = (Action.SURRENDER, Action.DECLINE)


class Openings:
    """Some two-card hands against the game's upcards."""

    def __init__(
        self,
        game: Game,
        chart: ChartLike | None,
        hands: Sequence[PlayerHand],
        within: Bools,
        *,
        either_order: bool,
    ) -> None:
        self.game, self.chart, self.hands = game, chart, hands
        rules = game.rules
        self.legal = [[legal.playing_actions(rules, h, up) for up in game.upcards] for h in hands]
        self.hand_values = HandValues(game, within, 0, Plan(chart))
        power_doubles = [Action.POWER_DOUBLE in actions[0] for actions in self.legal]
        # Weighted nets, [hand, upcard]. They mean nothing where the action is not legal.
        self.values = self.hand_values.first_actions(hands, power_doubles)
        odds = game.odds(np.array([key_of(hand.cards) for hand in hands], dtype=np.int64))
        self.goes_on = odds.sum(axis=2)
        self._add_splits(either_order)

        boxes = [box_of(hand) for hand in hands]
        stood = np.array([game.nets(box) for box in boxes])
        naturals = [box.is_natural for box in boxes]
        self.values[Action.STAND][naturals] = np.einsum("hue,he->hu", odds, stood)[naturals]
        # What the deals that the peek ends add to any weighted net.
        self.ended = (1 - self.goes_on) * stood[:, NATURAL, None]
        given_up = game.nets(box_of(make_player_hand(hands[0].cards, surrendered=True)))
        # An early surrender is made before the peek, so it also saves on the deals it ends.
        saved = (1 - self.goes_on) * given_up[NATURAL] - self.ended
        self.values[Action.SURRENDER] = odds @ given_up + saved

    def _add_splits(self, either_order: bool) -> None:
        splits = Splits(self.game, self.chart)
        for action in (Action.SPLIT, Action.POWER_SPLIT):
            self.values[action] = np.zeros_like(self.goes_on)
            for row, hand in enumerate(self.hands):
                if action in self.legal[row][0]:
                    # The left hand has the first chance to resplit, so the order can matter.
                    orders = {hand.cards, hand.cards[::-1]} if either_order else {hand.cards}
                    nets = [
                        splits.value(cards, 2, action is Action.POWER_SPLIT) for cards in orders
                    ]
                    self.values[action][row] = sum(nets) / len(nets)

    def net(self, row: int, column: int, *, may_surrender_early: bool = True) -> float:
        """Return a hand's expected net before the peek, with no insurance."""
        hand, upcard = self.hands[row], self.game.upcards[column]
        values = cell(self.values, row, column)
        net = values[decide(self.chart, hand, upcard, self.legal[row][column], values)]
        if may_surrender_early and legal.early_surrender_offer(
            self.game.rules, box_of(hand), upcard
        ):
            values[Action.DECLINE] = net
            net = values[decide(self.chart, hand, upcard, _OFFER, values)]
        return net + float(self.ended[row, column])

    def chances(self) -> Floats:
        """Return the chance of each hand, in either order, with each upcard."""
        game, rows = self.game, []
        for hand in self.hands:
            first, second = hand.cards
            orders = 1 if first is second else 2
            rows.append(orders * game.kind_left(first, ()) * game.kind_left(second, (first,)))
        ways = np.maximum(rows, 0) * [game.kinds[upcard] for upcard in game.upcards]
        size = int(game.shoe.sum())
        chances: Floats = ways / (size * (size - 1) * (size - 2))
        return chances


def every_opening(game: Game, chart: ChartLike | None) -> Openings:
    hands = [make_player_hand(cards) for cards in combinations_with_replacement(game.kinds, 2)]
    return Openings(game, chart, hands, lattice().holding([]), either_order=True)


def expected_net(game: Game, chart: ChartLike | None) -> float:
    openings = every_opening(game, chart)
    chances = openings.chances()
    return float(sum(chances[r, c] * openings.net(r, c) for r, c in np.argwhere(chances).tolist()))
