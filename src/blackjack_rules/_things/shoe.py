"""The shoe, as an immutable value."""

from typing import Any, final

from .._base import checks
from .._base.errors import EmptyShoeError, InputError, warn
from .cards import Card, Cards, Rank, cards_text, to_cards
from .decks import Makeup, read_makeup
from .shuffle import Order, RevealedSeed, Seed, commit, to_seed

LONGEST_PLAYER_SEED = 256


@final
class Shoe:
    """Cards waiting to be dealt. Drawing gives a new shoe and leaves this one as it was.

    Make one with :meth:`shuffled` or :meth:`stacked`. It shows neither its seed nor its cards
    when printed, but anyone who holds it can draw them: keep it from players.

    >>> card, shoe = Shoe.shuffled(6).draw()
    >>> shoe
    <Shoe: 311 of 312 cards left>
    """

    __slots__ = ("_dealt", "_is_used", "_order")

    _order: Order
    _dealt: int
    _is_used: bool  # Whether a round has been dealt from it. Drawing a card is no round.

    def __init__(self) -> None:
        raise InputError("make a Shoe with Shoe.shuffled(decks) or Shoe.stacked(cards)")

    @staticmethod
    def shuffled(decks: int, seed: Seed | None = None, *, top: Cards = ()) -> "Shoe":
        """Shuffle a full shoe of ordinary decks. :meth:`Rules.new_shoe` makes any game's.

        :param decks: From 1 to 12.
        :param seed: 32 bytes, 64 hex digits or an integer. The default is a secret one from the
            operating system. Small integers are for tests only, since a player can guess them.
        :param top: Cards to take out of the shoe and deal first, for drills.
        """
        return shuffle(read_makeup(decks), seed, top)

    @staticmethod
    def stacked(cards: Cards) -> "Shoe":
        """Make a shoe of exactly these cards, first card first. It is never reshuffled."""
        return make_shoe(Order(Makeup(0), None, top=to_cards(cards)))

    @property
    def decks(self) -> int | None:
        """The number of decks, or ``None`` for a stacked shoe."""
        return self._order.makeup.decks or None

    @property
    def size(self) -> int:
        """The number of cards when the shoe was full."""
        return self._order.size

    @property
    def remaining(self) -> int:
        """The number of cards not yet drawn."""
        return self._order.size - self._dealt

    @property
    def commitment(self) -> str | None:
        """The SHA-256 of the seed in hex, which is safe to publish. A stacked shoe has none."""
        return None if self._order.seed is None else commit(self._order.seed)

    def draw(self) -> tuple[Card, "Shoe"]:
        """Return the next card, and the shoe without it."""
        if not self.remaining:
            raise EmptyShoeError("the shoe has run out of cards")
        return self._order.card(self._dealt), make_shoe(self._order, self._dealt + 1, self._is_used)

    def with_player_seed(self, player_seed: str) -> "Shoe":
        """Mix a player's text into a new shoe's shuffle. The commitment stays the same.

        A shoe has one player's seed, so a second takes the place of the first, with a warning.
        For several players, see :func:`mix_player_seeds`.
        """
        mixed = reseeded(self, player_seed)
        if self._order.player_seed not in ("", player_seed):
            warn("this player's seed replaces the earlier one: use mix_player_seeds to keep both")
        return mixed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shoe):
            return NotImplemented
        return (self._dealt, self._order.identity()) == (other._dealt, other._order.identity())

    def __hash__(self) -> int:
        return hash((self._dealt, self._order.identity()))

    def __repr__(self) -> str:
        return f"<Shoe: {self.remaining} of {self.size} cards left>"

    def __reduce__(self) -> tuple[Any, ...]:
        order = self._order
        decks, removed_ranks, is_infinite = order.makeup
        facts = decks, order.seed, order.player_seed, cards_text(order.top), order.reshuffles
        later = self._is_used, removed_ranks, is_infinite, order.then
        return Shoe._restore, (*facts, self._dealt, *later)

    @staticmethod
    def _restore(
        decks: int,
        seed: bytes | None,
        player_seed: str,
        top: str,
        reshuffles: int,
        dealt: int,
        is_used: bool | None = None,
        removed_ranks: tuple[Rank, ...] = (),
        is_infinite: bool = False,
        then: tuple[Card, ...] = (),
    ) -> "Shoe":
        makeup = Makeup(decks, removed_ranks, is_infinite)
        order = Order(makeup, seed, player_seed, to_cards(top), reshuffles, then)
        return make_shoe(order, dealt, dealt > 0 if is_used is None else is_used)


def shuffle(makeup: Makeup, seed: Seed | None = None, top: Cards = ()) -> Shoe:
    order = Order(makeup, to_seed(seed))
    if not isinstance(top, tuple) or top:
        order = Order(makeup, order.seed, top=to_cards(top))
        order.unshuffled()  # Refuses more copies of a card than the decks hold.
    order.is_revealed = isinstance(seed, RevealedSeed)
    return make_shoe(order)


def make_shoe(order: Order, dealt: int = 0, is_used: bool = False) -> Shoe:
    shoe = object.__new__(Shoe)
    shoe._order = order
    shoe._dealt = dealt
    shoe._is_used = is_used
    return shoe


def open_shoe(shoe: Shoe) -> tuple[Order, int]:
    """Return a shoe's order and how many cards are dealt: its secrets, for the library alone."""
    return shoe._order, shoe._dealt


def is_used(shoe: Shoe) -> bool:
    """Whether a round has been dealt from a shoe."""
    return shoe._is_used


def reseeded(shoe: Shoe, player_seed: str) -> Shoe:
    """Return a new shoe with this player's seed in place of any that it had."""
    checks.text(player_seed, "a player's seed", LONGEST_PLAYER_SEED)
    if not is_newly_shuffled(shoe):
        raise InputError("a player's seed needs a shuffled shoe with no card drawn")
    order = Order(shoe._order.makeup, shoe._order.seed, player_seed, shoe._order.top)
    order.is_revealed = shoe._order.is_revealed
    return make_shoe(order)


def is_newly_shuffled(shoe: Shoe) -> bool:
    return shoe._order.seed is not None and shoe._dealt == 0
