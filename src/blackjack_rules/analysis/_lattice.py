"""Every set of cards that a hand can hold without a bust, and what each card turns it into."""

from collections.abc import Iterable
from functools import cache

import attrs
import numpy as np

from .._model.cards import Card
from .._model.hands import PlayerHand, make_player_hand
from ._counts import CARD_KEYS, CARDS, Bools, Ints, counts_of, key_of


@attrs.frozen(eq=False)
class Lattice:
    """A *node* is a hand's index in these arrays. Nodes are sorted by number of cards."""

    keys: Ints
    counts: Ints  # [node, card value]
    sizes: Ints
    children: Ints  # [node, card value]; ``bust`` where the card busts the hand.
    # Past two cards, the rules and charts go by a hand's *shape*: total, softness and size.
    shapes: Ints
    examples: tuple[PlayerHand, ...]  # One for each shape.
    nodes: dict[int, int]  # By key.

    @property
    def bust(self) -> int:
        """One more node, after the real ones."""
        return len(self.keys)

    def node(self, cards: Iterable[Card]) -> int:
        return self.nodes[key_of(cards)]

    def holding(self, cards: Iterable[Card]) -> Bools:
        """Mark the hands that include these cards."""
        held: Bools = np.asarray((self.counts >= self.counts[self.node(cards)]).all(axis=1))
        return held


@cache
def lattice() -> Lattice:
    hands, keys = [make_player_hand(())], [0]
    card_keys = CARD_KEYS.tolist()
    fitting: dict[int, list[Card]] = {}  # By hard total: the cards that do not bust it.
    for node, hand in enumerate(hands):
        if hand.hard_total not in fitting:
            drawn = {card: make_player_hand((*hand.cards, card)) for card in CARDS}
            fitting[hand.hard_total] = [card for card in CARDS if not drawn[card].is_bust]
        # Adding no card below the last one makes each set once.
        for card in fitting[hand.hard_total][hand.cards[-1].value - 1 if hand.cards else 0 :]:
            hands.append(make_player_hand((*hand.cards, card)))
            keys.append(keys[node] + card_keys[card.value - 1])
    nodes = {key: node for node, key in enumerate(keys)}
    shapes = [(hand.total, hand.is_soft, len(hand.cards)) for hand in hands]
    examples = dict(zip(shapes, hands, strict=True))
    shape_numbers = {shape: number for number, shape in enumerate(examples)}
    key_array = np.array(keys, dtype=np.int64)
    child_keys = key_array[:, None] + CARD_KEYS
    by_key = np.argsort(key_array)
    nearest = by_key[np.searchsorted(key_array, child_keys, sorter=by_key) % len(keys)]
    return Lattice(
        keys=key_array,
        counts=counts_of(key_array),
        sizes=np.array([len(hand.cards) for hand in hands]),
        children=np.where(key_array[nearest] == child_keys, nearest, len(keys)),
        shapes=np.array([shape_numbers[shape] for shape in shapes]),
        examples=tuple(examples.values()),
        nodes=nodes,
    )
