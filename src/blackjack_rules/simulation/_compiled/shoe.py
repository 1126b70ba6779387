"""The compiled path's shoe, which shuffles as it deals and keeps the count."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._counting import true_count
from ..._values.decks import MOST_DECKS, Makeup
from .compiling import called, inlined
from .tables import Tables

_MOST_SCRIPTED = 20_000

SHOE = np.dtype(
    [
        ("random", np.uint64),  # The state of the random generator.
        ("bits", np.uint64),  # The next random number.
        ("size", np.int64),
        ("dealt", np.int64),
        ("plain", np.int64),  # The size, or 0 if every draw must go to _draw_rarely.
        ("round_start", np.int64),
        ("tags", np.float64),  # The sum for the cards that are out, but for those burned.
        ("burned", np.int64),
        ("hole_tag", np.float64),  # The hole card's tag while it is face down, or else 0.
        ("hole_cards", np.int64),  # 1 while the hole card is face down, or else 0.
        ("restocked", np.bool_),  # The discards came back in the middle of a round.
        ("ran_dry", np.bool_),  # Even the discards ran out.
        ("cards", np.uint8, Makeup(MOST_DECKS).size),
        ("scripted", np.int64),  # How many cards are left to come from the script, last first.
        ("script", np.uint8, _MOST_SCRIPTED),
    ],
    align=True,
)

for _shared in (
    true_count.true_count,
    true_count.rounded,
    true_count.playing_count,
    true_count.whole_count,
):
    inlined(_shared)


def new_shoe(tables: Tables, seed: bytes, script: Sequence[int]) -> Any:
    """Return a full shoe, as an array of one record. It deals the cards of ``script`` first."""
    shoe = np.zeros(1, SHOE)
    size = tables.scale.shoe_size
    shoe["random"] = int.from_bytes(seed[:8], "big")
    shoe["size"] = size
    shoe["scripted"] = len(script)
    shoe["plain"] = 0 if len(script) or tables.is_infinite else size
    shoe["cards"][0, :size] = np.arange(size) % tables.scale.deck_size
    shoe["script"][0, : len(script)] = script[::-1]
    return shoe


@inlined
def count_now(tables: Tables, shoe: Any) -> float:
    """Return the playing count, of the cards that have been face up."""
    unseen = shoe.size - shoe.dealt + shoe.burned + shoe.hole_cards
    return true_count.playing_count(tables.scale, shoe.tags - shoe.hole_tag, unseen)


@inlined
def stir(shoe: Any) -> None:
    """Make the next 53 bits of SplitMix64 ahead of need, so that no draw waits for them."""
    shoe.random += np.uint64(0x9E3779B97F4A7C15)
    bits = (shoe.random ^ (shoe.random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    shoe.bits = (bits ^ (bits >> np.uint64(31))) >> np.uint64(11)


@inlined
def _random_below(shoe: Any, limit: int) -> Any:
    """Return a random whole number below a limit. The bias is below one part in 10^13."""
    number = shoe.bits * np.uint64(limit) >> np.uint64(53)
    stir(shoe)
    return number


@inlined
def _take(tables: Tables, shoe: Any, place: Any) -> Any:
    """Deal the card at a place, by swapping it to the top of those that are left."""
    cards, top = shoe.cards, np.uint64(shoe.dealt)
    card = cards[place]
    cards[place], cards[top] = cards[top], card
    shoe.dealt += 1
    shoe.tags += tables.tags[card]
    return card


@inlined
def draw(tables: Tables, shoe: Any) -> Any:
    """Deal a random one of the cards that are left."""
    if shoe.dealt >= shoe.plain:
        return _draw_rarely(tables.tags, tables.is_infinite, shoe)
    return _take(tables, shoe, np.uint64(shoe.dealt) + _random_below(shoe, shoe.size - shoe.dealt))


@called
def _draw_rarely(tags: Any, is_infinite: bool, shoe: Any) -> Any:
    """Draw from a shoe that has run out, has a script, or is infinite."""
    cards = shoe.cards
    if shoe.dealt == shoe.size and not is_infinite:
        # This round's cards move to the front, so that all the others can come again (H2).
        shoe.dealt = shoe.burned = 0
        shoe.tags = 0.0
        shoe.restocked = True
        for place in range(shoe.round_start, shoe.size):
            cards[place], cards[shoe.dealt] = cards[shoe.dealt], cards[place]
            shoe.tags += tags[cards[shoe.dealt]]
            shoe.dealt += 1
        shoe.round_start = 0
        if shoe.dealt == shoe.size:
            shoe.ran_dry = True  # The round will be void. Any cards bring it to an end.
            return cards[0]
    top = 0 if is_infinite else shoe.dealt
    place = top + int(np.int64(_random_below(shoe, shoe.size - top)))
    if shoe.scripted:
        shoe.scripted -= 1
        for candidate in range(top, shoe.size):
            if cards[candidate] == shoe.script[shoe.scripted]:
                place = candidate
    card = cards[place]
    cards[place], cards[top] = cards[top], card
    shoe.dealt += 1
    shoe.tags += tags[card]
    return card


@inlined
def burn(tables: Tables, shoe: Any) -> None:
    """Take the first cards of a new shoe out, unseen and so uncounted."""
    for _ in range(tables.burned):
        draw(tables, shoe)
    shoe.tags = 0.0
    shoe.burned = tables.burned


@inlined
def shuffle(shoe: Any) -> None:
    """Put every card back. Each draw does its own shuffling."""
    shoe.dealt = shoe.burned = 0
    shoe.tags = 0.0
    shoe.restocked = shoe.ran_dry = False
