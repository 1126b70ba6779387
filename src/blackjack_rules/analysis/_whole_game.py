"""Every deal of one box, and the house edge that they add up to."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product

import numpy as np

from .._base.actions import Action
from .._options.rules import Rules
from .._rulebook.dealer import cards_shown
from .._rulebook.hand import early_surrender_offer, setting
from .._rulebook.numbered import VALUES, Bools, Floats, Ints, Numbered, NumberedSideBet, numbered
from .._values.cards import Card
from ._card_sets import KEYS
from ._cards_left import cards_left, refuse_short_shoe
from ._hand_values import NO_OTHERS, Hands, Layout
from ._policies import StatePolicy
from ._shoe_odds import Supply

_COLUMNS_AT_ONCE = 64  # Bounds the memory of games that tell many cards apart.
_OTHERS_AT_ONCE = 14


def by_face(game: Numbered | NumberedSideBet, cards: Mapping[Card, float]) -> Floats:
    counts = np.zeros(len(game.faces))
    for card, count in cards.items():
        counts[game.face_of[card]] += count
    return counts.round(9)  # Shares of suits add up to whole numbers, but for their rounding.


@lru_cache(maxsize=1)  # It takes some megabytes.
def deal_layout(game: Numbered) -> tuple[Layout, Ints]:
    """Lay out every two cards as dealt, and then any that a switch makes a different hand of.

    Also returns the row of each hand after a switch, by its two faces and its partner's second.
    """
    pairs = list(product(range(len(game.faces)), repeat=2))
    dealt = list(zip(game.dealt().ravel().tolist(), pairs, strict=True))
    switched = [
        (int(game.switched[first, second, new]), (first, new))
        for first, second in (pairs if game.rules.switch else ())
        for new in range(len(game.faces))
    ]
    rows = {root: row for row, root in enumerate(dict.fromkeys(dealt + switched))}
    return Layout(game, tuple(rows), 1), np.array([rows[root] for root in switched], dtype=np.int64)


def whole_game(
    rules: Rules, gone: tuple[Card, ...], policy: StatePolicy | None, bet: Decimal | None = None
) -> Iterator["Deal"]:
    """Yield every deal from a shoe that lacks some cards."""
    game = numbered(rules)
    return deals(game, by_face(game, whole_shoe(rules, gone)), policy, bet)


def whole_shoe(rules: Rules, gone: tuple[Card, ...]) -> dict[Card, float]:
    """Count the cards that are left, which must be too many to run out in a round."""
    shoe, hand = cards_left(rules, gone), deal_layout(numbered(rules))[0].forest.most_points
    refuse_short_shoe(shoe, rules.max_hands * hand + 2 * max(VALUES) * rules.switch)
    return shoe


def deals(
    game: Numbered,
    counts: Floats,
    policy: StatePolicy | None,
    bet: Decimal | None = None,
    *,
    for_a_chart: bool = False,
) -> Iterator["Deal"]:
    """Yield the deals against all that the dealer could show, some columns at a time.

    Two face-up cards share a column unless it matters which is the upcard. A chart's columns
    cannot tell, so there an ace comes second, where it bars no surrender.
    """
    faces, shown = np.flatnonzero(counts).tolist(), cards_shown(game.rules)
    upcard_bars_play = len({setting(game.rules, cards) for cards in game.shown}) > 1
    in_order = (policy is not None and policy.goes_by_upcard) or (
        upcard_bars_play and not for_a_chart
    )
    if in_order:
        columns = list(product(faces, repeat=shown))
    else:
        columns = [cards[::-1] for cards in combinations_with_replacement(faces, shown)]
    for at in range(0, len(columns), _COLUMNS_AT_ONCE):
        supply = Supply(game, counts, columns[at : at + _COLUMNS_AT_ONCE], bet)
        yield Deal(supply, supply.column_chances(in_any_order=not in_order), policy)


class Deal:
    """A box's first two cards against a supply's columns.

    In a game with a switch the box has a partner, whose cards are the *others*: they are known by
    value, and are out of the shoe. Each hand is played as it would be alone.
    """

    def __init__(self, supply: Supply, column_chances: Floats, policy: StatePolicy | None) -> None:
        self.supply, self._policy, game = supply, policy, supply.game
        layout, self._switched_rows = deal_layout(game)
        self.hands = Hands(layout, supply, policy)
        faces = np.eye(len(game.faces))
        first = supply.draws(faces[0] * 0, by_face=True) * column_chances
        dealt = (first[:, None] * supply.draws(faces, by_face=True)).reshape(len(faces) ** 2, -1)
        self.chances = np.zeros_like(self.hands.nets)  # [hand, column]
        self.chances[: len(dealt)] = dealt
        self._states = [game.states[state] for state in layout.states]
        self.others, self._other = NO_OTHERS, NO_OTHERS
        if game.rules.switch:
            keys = KEYS[game.face_values - 1]
            both = np.add.outer(keys, keys).ravel()
            self.others, self._other = np.unique(both, return_inverse=True)

    @cached_property
    def may_surrender(self) -> Bools:
        """Mark the hands that are offered an early surrender, [hand, column]."""
        rules, shown = self.supply.game.rules, self.supply.shown
        offers = np.zeros(self.chances.shape, dtype=bool)
        for column in np.flatnonzero(self.supply.ends):
            offers[:, column] = [
                bool(early_surrender_offer(rules, h, shown[column])) for h in self._states
            ]
        return offers

    @cached_property
    def nets(self) -> tuple[Floats, Floats, Floats]:
        """Return [hand, other, column]: from playing, from the peek's ending, and surrendering."""
        hands = self.hands
        parts = np.array_split(self.others, -(-len(self.others) // _OTHERS_AT_ONCE))
        played = np.concatenate([hands.nets_without(others) for others in parts], axis=1)
        surrendered = (
            hands.whole(Action.SURRENDER, self.others) if self.may_surrender.any() else played
        )
        return played, hands.ended(self.others), surrendered

    @cached_property
    def weights(self) -> tuple[Floats, Floats, Floats]:
        """Return the chance with which each of :attr:`nets` counts."""
        played, ended, surrendered = self.nets
        surrenders = self.may_surrender[:, None] & (surrendered > played + ended)
        if self._policy and self.may_surrender.any():
            answers = (Action.SURRENDER, Action.DECLINE)
            chosen = np.array(
                [self._policy.plays(h, self.supply.shown, answers) for h in self._states]
            )
            wanted = self.may_surrender & (chosen == Action.SURRENDER)
            surrenders = np.broadcast_to(wanted[:, None], played.shape)
        if self.supply.game.rules.switch:
            return self._weights_in_a_pair(surrenders)
        stays = self.chances[:, None] * ~surrenders
        return stays, stays, self.chances[:, None] * surrenders

    def _weights_in_a_pair(self, surrenders: Bools) -> tuple[Floats, Floats, Floats]:
        """Go through every four cards, [own two, partner's two], and see whether they switch."""
        supply, faces = self.supply, len(self.supply.counts)
        own, partner = np.ogrid[: faces**2, : faces**2]
        # Each as [hand's row, other]: as dealt, and with the second cards swapped.
        dealt = np.broadcast_arrays(own, self._other[partner])
        given = partner - partner % faces + own % faces
        swapped = self._switched_rows[own * faces + partner % faces], self._other[given]
        worths = None
        if self._policy is not None:
            worths = np.array(
                [self._policy.switch_worths(hand, supply.shown) for hand in self._states]
            )
        eye, taken = np.eye(faces), self.hands.layout.taken[: faces**2]
        weights = np.zeros((3, len(supply.columns), *self.nets[0].shape[:2]))
        for column, (plays, stays, gives_up) in enumerate(weights.transpose(1, 0, 2, 3)):
            left = np.maximum(supply.counts - supply.shown_faces[:, column] - taken, 0)
            chance = (left[:, :, None] * np.maximum(left[:, None] - eye, 0)).reshape(faces**2, -1)
            orders = (supply.size - 2) * (supply.size - 3)
            chance *= self.chances[: faces**2, column, None] / orders
            played, ended, surrendered = (nets[..., column] for nets in self.nets)
            worth = (
                played if worths is None else np.broadcast_to(worths[:, column, None], played.shape)
            )
            gain = worth[*swapped] - worth[*dealt]
            gain, leaves = gain + gain.T, surrenders[..., column][*dealt]
            if worths is None:  # A surrender rules the switch out, so it has to gain more.
                saved = (surrendered - played - ended)[*dealt] * leaves
                leaves = leaves & (saved + saved.T > gain)
            switches = (gain > 0) & ~leaves & ~leaves.T
            np.add.at(plays, swapped, chance * switches)
            np.add.at(plays, tuple(dealt), chance * ~(switches | leaves))
            np.add.at(stays, tuple(dealt), chance * ~leaves)
            np.add.at(gives_up, tuple(dealt), chance * leaves)
        return tuple(weights.transpose(0, 2, 3, 1))

    def net(self) -> float:
        """Return these columns' share of a box's expected net, with no insurance."""
        return float(np.vdot(self.weights, self.nets))
