"""The order of a shoe's cards, as a pure function of its seeds.

Every byte of this is fixed by docs/reference/shuffle.md: stored seeds depend on it.
"""

import os
import re
import struct
from functools import lru_cache
from hashlib import sha256
from itertools import count, islice
from typing import SupportsIndex, TypeAlias

from .._base import checks
from .._base.errors import CardError, EmptyShoeError, InputError
from .._base.reasons import Reason
from .cards import Card
from .custody import Custody
from .decks import MOST_DECKS, Makeup

SEED_BYTES = 32
INFINITE_SIZE = 1_000_000  # Far more than any round can use.

Seed: TypeAlias = int | bytes | str | SupportsIndex

_COUNTER = struct.Struct(">II")
_WORDS = struct.Struct(">16H")
_WORD_RANGE = 1 << 16
_ALWAYS_FAIR = _WORD_RANGE - Makeup(MOST_DECKS).size
_FIRST_BATCH = 8  # Enough for nearly all one-box rounds.


def to_seed(seed: object) -> bytes:
    """Read a 256-bit seed, or make a secret one for ``None``."""
    if seed is None:
        return os.urandom(SEED_BYTES)
    if isinstance(seed, bytes) and len(seed) == SEED_BYTES:
        return seed
    if isinstance(seed, str) and re.fullmatch(r"[0-9a-fA-F]{64}", seed):
        return bytes.fromhex(seed)
    if (number := checks.integer(seed)) is not None and 0 <= number < 256**SEED_BYTES:
        return number.to_bytes(SEED_BYTES, "big")
    raise InputError("a seed must be 32 bytes, 64 hex digits, or an integer from 0 to 2^256 - 1")


def derive_seed(parent: bytes, number: int) -> bytes:
    """Return one of a parent's seeds. It gives away neither the parent nor the others."""
    return sha256(b"derived seed" + number.to_bytes(8, "big") + parent).digest()


def commit(seed: bytes) -> str:
    return sha256(seed).hexdigest()


@lru_cache(maxsize=64)
def _new_pile(makeup: Makeup) -> tuple[tuple[Card, ...], bytearray]:
    """Return a deck, and a shoe in new-deck order as places in that deck."""
    return makeup.deck, bytearray(range(len(makeup.deck))) * makeup.decks


class Order:
    """The cards of one shoe from first to last, worked out only as far as they are drawn.

    ``top`` comes first. A stacked shoe has no seed and nothing but ``top``.
    """

    __slots__ = (
        "custody", "known", "makeup", "player_seed", "reshuffles", "seed", "size", "then", "top",
    )  # fmt: skip

    def __init__(
        self,
        makeup: Makeup,
        seed: bytes | None,
        player_seed: str = "",
        top: tuple[Card, ...] = (),
        reshuffles: int = 0,
        then: tuple[Card, ...] = (),
    ) -> None:
        self.makeup = makeup
        self.seed = seed
        self.player_seed = player_seed
        self.top = self.known = top
        self.reshuffles = reshuffles
        self.then = then  # The first cards after it runs out, where those are fixed too.
        self.custody: Custody | None = None  # Stacks and simulations need none.
        if seed is None:
            self.size = len(top)
        else:
            self.size = INFINITE_SIZE if makeup.is_infinite else len(_new_pile(makeup)[1])

    @staticmethod
    def started(makeup: Makeup, seed: bytes) -> "Order":
        """Return a new order that is about to be dealt from, with its first cards worked out."""
        order = Order(makeup, seed)
        if not makeup.is_infinite:
            order.known = order._shuffle(_FIRST_BATCH)
        return order

    def identity(self) -> tuple[object, ...]:
        return self.makeup, self.seed, self.player_seed, self.top, self.reshuffles, self.then

    def reach(self, place: int) -> tuple[Card, ...]:
        """Return the first cards, at least as far as a place below ``size``."""
        known = self.known
        if place >= len(known):
            # Starting again each time keeps this a pure cache, which threads can share.
            # A shoe that goes on for more than a round or two will need many more.
            ahead = place + 4 if place < 2 * _FIRST_BATCH else 3 * place
            wanted = min(max(ahead, _FIRST_BATCH), self.size) - len(self.top)
            drawn = self._draw_afresh(wanted) if self.makeup.is_infinite else self._shuffle(wanted)
            known = self.known = self.top + drawn
        return known

    def card(self, place: int) -> Card:
        return self.reach(place)[place]

    def restock(self, round_start: int) -> tuple["Order", int]:
        """Shuffle the earlier rounds' cards in under the current round's (H2).

        Returns the new order and the place of its next card.
        """
        if self.seed is None:
            raise EmptyShoeError(
                "the shoe has run out of cards; void a round that cannot go on. A stacked shoe "
                "has only the cards that it was given, but rules.new_shoe(top=...) has the rest too"
            )
        if round_start == 0:
            raise EmptyShoeError("the shoe has run out of cards; void a round that cannot go on")
        in_play = self.reach(self.size - 1)[round_start:]
        top, reshuffles = in_play + self.then, self.reshuffles + 1
        order = Order(self.makeup, self.seed, self.player_seed, top, reshuffles)
        order.custody = self.custody
        return order, len(in_play)

    def unshuffled(self) -> tuple[tuple[Card, ...], bytearray]:
        """Return a deck, and the cards under ``top`` in new-deck order as places in it."""
        deck, pile = _new_pile(self.makeup)
        pile = pile.copy()
        for card in self.top:
            if card not in deck or deck.index(card) not in pile:
                message = f"{self.makeup} do not hold that many of {card}"
                raise CardError(message, reason=Reason.NOT_IN_SHOE, card=str(card))
            if not self.makeup.is_infinite:
                pile.remove(deck.index(card))
        return deck, pile

    def _words(self, block: int) -> tuple[int, ...]:
        key = _COUNTER.pack(self.reshuffles, block) + self.seed + self.player_seed.encode()  # type: ignore[operator]
        return _WORDS.unpack(sha256(key).digest())

    def _shuffle(self, wanted: int) -> tuple[Card, ...]:
        """Run Fisher-Yates from the front, for so many cards."""
        deck, pile = self.unshuffled()
        cards, size, place, block = [], len(pile), 0, 0
        while True:
            for word in self._words(block):
                # Words past the last whole multiple would favour the first cards.
                if word < _ALWAYS_FAIR or word < _WORD_RANGE - _WORD_RANGE % (size - place):
                    pick = place + word % (size - place)
                    cards.append(deck[pile[pick]])
                    pile[pick] = pile[place]
                    place += 1
                    if place == wanted:
                        return tuple(cards)
            block += 1

    def _draw_afresh(self, wanted: int) -> tuple[Card, ...]:
        deck = self.makeup.deck
        limit = _WORD_RANGE - _WORD_RANGE % len(deck)
        words = (word for block in count() for word in self._words(block))
        return tuple(islice((deck[word % len(deck)] for word in words if word < limit), wanted))
