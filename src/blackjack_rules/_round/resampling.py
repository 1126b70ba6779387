"""Drawing a round's hidden cards again, given all that a player knows."""

from collections import Counter
from collections.abc import Iterator

import attrs

from .._values.cards import Card
from .._values.decks import Makeup
from .._values.shoe import ShoeState
from .._values.shuffle import Order, derive_seed
from . import events
from .dealing import ShoePlay
from .engine import Play

_CARDS_OF_AN_INFINITE_STACK = 1000
_MOST_TRIES = 500  # Each voided round that had a peek spoils at most about a third of them.


def resampled(play: Play, seed: bytes) -> ShoePlay:
    """Make a shoe that starts with the same face-up cards, and play the round again on it."""
    if isinstance(play, ShoePlay) and play.order.seed:
        start = attrs.evolve(play.start, order=_agreeing_with_earlier_peeks(play, seed))
    else:
        is_used = events.RoundStarted(False) in play.log[:1]
        start = ShoeState(_stacked_again(play, seed), 0, is_used)
    twin = ShoePlay(play.rules, play.graph, play.bets, play.side_bets, start)
    twin.log, twin.step_starts = play.log, play.step_starts  # The actions to take again.
    return twin.replay(len(play.step_starts))


def _agreeing_with_earlier_peeks(play: ShoePlay, seed: bytes) -> Order:
    """Shuffle until no hole card of a voided round is one that its peek ruled out."""
    for _ in range(_MOST_TRIES):
        order = _shuffled_again(play, seed)
        if all(order.card(card.place).value != card.is_not for card in play.start.unshown):
            break
        seed = derive_seed(seed, 3)
    return order


def _shuffled_again(play: ShoePlay, seed: bytes) -> Order:
    order, first = play.start.order, play.start.dealt
    earlier = list[Card | None](order.card(place) for place in range(first))
    for card in play.start.unshown:
        earlier[card.place] = None
    if play.start.is_used and not order.reshuffles:
        earlier[: play.graph.cards_burned] = [None] * min(play.graph.cards_burned, first)
    cards = earlier + play.cards
    hole_place = None if play.hole_place is None else first + play.hole_place
    # If the shoe ran out, its own cards came first, and then some of the earlier rounds' again.
    before, after = cards[: order.size], cards[order.size :]
    if not after:
        top = _filled(play, order.makeup, cards, hole_place, seed)
        return Order(order.makeup, seed, top=top)
    is_hole_before = hole_place is not None and hole_place < order.size
    top = _filled(play, order.makeup, before, hole_place if is_hole_before else None, seed, after)
    in_play = [*top[first:], *after]
    hole_place = None if is_hole_before else play.hole_place
    then = _filled(play, order.makeup, in_play, hole_place, derive_seed(seed, 2))[-len(after) :]
    return Order(order.makeup, seed, top=top, then=then)


def _stacked_again(play: Play, seed: bytes) -> Order:
    """A player cannot know a stack, so the hidden cards are those of the rules' decks."""
    makeup = play.graph.makeup
    top = _filled(play, makeup, play.cards, play.hole_place, seed)
    return Order(Makeup(0), None, top=top + tuple(_unseen(makeup, list(top), derive_seed(seed, 2))))


def _filled(
    play: Play,
    makeup: Makeup,
    cards: list[Card | None],
    hole_place: int | None,
    seed: bytes,
    later: list[Card | None] | None = None,
) -> tuple[Card, ...]:
    """Give each hidden card a face. Those seen ``later`` cannot be the hole card as well."""
    cards = cards.copy()
    if hole_place is not None:
        ruled_out, in_play = play.ruled_out_by_peek, Counter(play.cards)
        possible = (
            card
            for card in _unseen(makeup, cards, derive_seed(seed, 0))
            if card.value != ruled_out and not (later and in_play[card] >= makeup.decks)
        )
        cards[hole_place] = next(possible, play.hole_card or makeup.deck[0])
    unseen_cards = _unseen(makeup, cards, derive_seed(seed, 1))
    return tuple([card or next(unseen_cards) for card in cards])


def _unseen(makeup: Makeup, seen: list[Card | None], seed: bytes) -> Iterator[Card]:
    """Yield the rest of a shoe in a random order."""
    if makeup.is_infinite:
        return iter(Order(makeup, seed).reach(_CARDS_OF_AN_INFINITE_STACK))
    held = Counter(filter(None, seen)) & Counter(makeup.deck * makeup.decks)
    order = Order(makeup, seed, top=tuple(held.elements()))
    return map(order.card, range(len(order.top), order.size))
