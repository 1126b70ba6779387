"""The order of a shoe's cards, as a pure function of its seeds.

Every byte of this is fixed by docs/reference/shuffle.md: stored seeds depend on it.
"""

import re
import secrets
import struct
from hashlib import sha256
from typing import SupportsIndex, TypeAlias

from .._base import checks
from .._base.errors import CardError, EmptyShoeError, InputError
from .cards import DECK, Card

ALGORITHM = "sha256-fisher-yates-1"
MOST_DECKS = 12
SEED_BYTES = 32

Seed: TypeAlias = int | bytes | str | SupportsIndex

_ONE_DECK = bytearray(range(len(DECK)))
_PLACE_IN_DECK = {card: place for place, card in enumerate(DECK)}
_COUNTER = struct.Struct(">II")
_WORDS = struct.Struct(">16H")
_WORD_RANGE = 1 << 16
_ALWAYS_FAIR = _WORD_RANGE - MOST_DECKS * len(DECK)
_FIRST_BATCH = 7  # Enough for most one-box rounds.


class RevealedSeed(str):
    """A seed in hex that players have been shown, so that a shoe made from it can be told."""

    __slots__ = ()

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)


def to_seed(seed: object) -> bytes:
    """Read a 256-bit seed, or make a secret one for ``None``."""
    if seed is None:
        return secrets.token_bytes(SEED_BYTES)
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


class Order:
    """The cards of one shoe from first to last, worked out only as far as they are drawn.

    ``top`` comes first. A stacked shoe has no seed and nothing but ``top``.
    """

    __slots__ = (
        "decks",
        "is_revealed",
        "known",
        "player_seed",
        "reshuffles",
        "seed",
        "size",
        "top",
    )

    def __init__(
        self,
        decks: int,
        seed: bytes | None,
        player_seed: str = "",
        top: tuple[Card, ...] = (),
        reshuffles: int = 0,
    ) -> None:
        self.decks = decks
        self.seed = seed
        self.player_seed = player_seed
        self.top = top
        self.reshuffles = reshuffles
        self.size = len(top) if seed is None else decks * len(DECK)
        self.known = top
        self.is_revealed = False  # Once true, a deal from it warns. It changes no card.

    def identity(self) -> tuple[object, ...]:
        return self.decks, self.seed, self.player_seed, self.top, self.reshuffles

    def reach(self, place: int) -> tuple[Card, ...]:
        """Return the first cards, at least as far as a place below ``size``."""
        known = self.known
        if place >= len(known):
            # Starting again each time keeps this a pure cache, which threads can share.
            count = min(place + place // 2 + 1 if place else _FIRST_BATCH, self.size)
            known = self.known = self.top + self._shuffle(count - len(self.top))
        return known

    def card(self, place: int) -> Card:
        return self.reach(place)[place]

    def restock(self, round_start: int) -> tuple["Order", int]:
        """Shuffle the earlier rounds' cards in under the current round's (H2).

        Returns the new order and the place of its next card.
        """
        if self.seed is None or round_start == 0:
            raise EmptyShoeError("the shoe has run out of cards; void a round that cannot go on")
        in_play = self.reach(self.size - 1)[round_start:]
        order = Order(self.decks, self.seed, self.player_seed, in_play, self.reshuffles + 1)
        return order, len(in_play)

    def unshuffled(self) -> bytearray:
        """Return the cards under ``top``, in new-deck order, as places in a deck."""
        pile = _ONE_DECK * self.decks
        for card in self.top:
            if _PLACE_IN_DECK[card] not in pile:
                raise CardError(f"{self.decks} deck(s) do not hold that many of {card}")
            pile.remove(_PLACE_IN_DECK[card])
        return pile

    def _shuffle(self, count: int) -> tuple[Card, ...]:
        """Run Fisher-Yates from the front, for ``count`` cards."""
        assert self.seed is not None
        key = self.seed + self.player_seed.encode()
        pile = self.unshuffled()
        cards = []
        left, place, block = len(pile), 0, 0
        while True:
            for word in _WORDS.unpack(sha256(_COUNTER.pack(self.reshuffles, block) + key).digest()):
                # Words past the last whole multiple would favour the first cards.
                if word < _ALWAYS_FAIR or word < _WORD_RANGE - _WORD_RANGE % left:
                    pick = place + word % left
                    cards.append(DECK[pile[pick]])
                    pile[pick] = pile[place]
                    place += 1
                    left -= 1
                    if place == count:
                        return tuple(cards)
            block += 1
