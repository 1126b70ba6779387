"""Every deal of one box, and the house edge that they add up to."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product

import numpy as np

from .._base.actions import Action
from .._rulebook.hand import early_surrender_offer
from .._rulebook.numbered import Bools, Floats, Numbered
from .._things.cards import Card
from ._hands import Hands, Layout, layout_of
from ._position import Player, cards_left
from ._supply import Supply

_COLUMNS_AT_ONCE = 64  # Bounds the memory of games that tell many cards apart.


def counts_without(game: Numbered, gone: tuple[Card, ...] = ()) -> Floats:
    """Count each face in the shoe once these cards have left it."""
    counts = np.zeros(len(game.faces))
    for card, count in cards_left(game.rules, gone).items():
        counts[game.face_of[card]] += count
    return counts


def deal_layout(game: Numbered) -> Layout:
    pairs = product(range(len(game.faces)), repeat=2)
    return layout_of(game, tuple((int(game.next[game.next[0, a], b]), (a, b)) for a, b in pairs), 1)


def supplies(game: Numbered, counts: Floats, bet: Decimal | None = None) -> Iterator[Supply]:
    """Yield a shoe with all that the dealer could show from it, some columns at a time."""
    columns = [(face,) for face in range(len(game.faces)) if counts[face]]
    for at in range(0, len(columns), _COLUMNS_AT_ONCE):
        yield Supply(game, counts, columns[at : at + _COLUMNS_AT_ONCE], bet)


class Deal:
    """A box's first two cards against a supply's columns. Arrays are [hand, column]."""

    def __init__(self, supply: Supply, player: Player | None) -> None:
        self.supply, game = supply, supply.game
        self.hands = hands = Hands(deal_layout(game), supply, player)
        faces = np.eye(len(game.faces))
        first = supply.draws(faces[0] * 0, by_face=True) * supply.column_chances()
        self.chances: Floats = (first[:, None] * supply.draws(faces, by_face=True)).reshape(
            hands.nets.shape
        )
        self.declined, self.surrendered = hands.declined, hands.whole(Action.SURRENDER)
        self.may_surrender, self.surrenders = self._early_surrenders(player)

    def _early_surrenders(self, player: Player | None) -> tuple[Bools, Bools]:
        game, shown = self.supply.game, self.supply.shown
        states = [game.states[state] for state in self.hands.layout.states]
        offered = np.array(
            [
                [bool(early_surrender_offer(game.rules, hand, cards)) for cards in shown]
                for hand in states
            ]
        )
        if player is None or not offered.any():
            return offered, offered & (self.surrendered > self.declined)
        answers = [player(hand, shown, (Action.SURRENDER, Action.DECLINE)) for hand in states]
        return offered, offered & (np.array(answers) == Action.SURRENDER)

    def net(self) -> float:
        """Return these columns' share of the player's expected net, with no insurance."""
        nets = np.where(self.surrenders, self.surrendered, self.declined)
        return float((self.chances * nets).sum())
