"""The shoe, as an immutable value."""

from typing import Any, NamedTuple, final

import attrs

from .._base import checks
from .._base.errors import EmptyShoeError, InputError
from .._base.hints import Hinting
from .._base.reasons import Reason
from .cards import Card, Cards, Rank, cards_text, to_cards
from .custody import REFUSALS, Custody
from .decks import Makeup, read_makeup, read_stack
from .shuffle import Order, Seed, commit, to_seed

LONGEST_PLAYER_SEED = 256


class Unshown(NamedTuple):
    """A card that left the shoe face down and was never turned over, as in a voided round."""

    place: int
    is_not: int = 0  # A value that the dealer's peek ruled out.


# It never changes, but a frozen one is slower to make.
@attrs.define(eq=False, repr=False, weakref_slot=False)
class ShoeState:
    """A shoe's secrets, for the library alone."""

    order: Order
    dealt: int = 0
    is_used: bool = False  # Whether a round has been dealt from it. Drawing a card is no round.
    unshown: tuple[Unshown, ...] = ()  # Burned cards go without saying.
    rounds_dealt: int = 0  # Since it was shuffled or loaded, which is what its custody counts.
    closed: str = ""  # Why no round should start here, as a key of REFUSALS.


@final
class Shoe(Hinting):
    """Cards waiting to be dealt. Drawing gives a new shoe and leaves this one as it was.

    ``Shoe(6)`` is six decks, securely shuffled, and is short for :meth:`shuffled`. To choose every
    card, use :meth:`stacked`. Printing a shoe shows neither its seed nor its cards. But anyone who
    holds the shoe can draw the cards, so keep it from players.

    >>> card, shoe = Shoe(6).draw()
    >>> shoe
    <Shoe: 311 of 312 cards left>
    """

    __slots__ = ("_state",)

    _state: ShoeState

    _hints = {  # noqa: RUF012 (it is a ClassVar)
        ("deal", "pop", "next", "draw_card"): "write card, shoe = shoe.draw()",
        ("shuffle", "reshuffle", "reset"): "a shoe never changes, so make a new one, as Shoe(6)",
        ("cards", "seed"): "a shoe keeps that secret; shoe.remaining counts its cards",
    }

    def __init__(
        self, decks: int | None = None, seed: Seed | None = None, *, top: Cards = ()
    ) -> None:
        if checks.integer(decks) is None:
            raise InputError(
                "make a Shoe with Shoe(6) or Shoe.shuffled(decks), with rules.new_shoe(), "
                "or with Shoe.stacked('AS 9D KH')"
            )
        self._state = shuffle(read_makeup(decks), seed, top)._state

    @staticmethod
    def shuffled(decks: int, seed: Seed | None = None, *, top: Cards = ()) -> "Shoe":
        """Return a full, shuffled shoe of ordinary 52-card decks.

        Some games have other decks. :meth:`Rules.new_shoe` makes the right shoe for any game.

        :param decks: The number of decks, from 1 to 12.
        :param seed: What fixes the shuffle: 32 bytes, 64 hex digits or an integer. By default the
            operating system gives a secret seed. Small integers are for tests only, since a player
            can guess them.
        :param top: Cards to take out of the decks and deal first, such as ``"A 6 7"``. A rank
            without a suit is given a suit that the decks hold.
        """
        return shuffle(read_makeup(decks), seed, top)

    @staticmethod
    def stacked(cards: Cards) -> "Shoe":
        """Make a shoe of exactly these cards, first card first. It is never reshuffled.

        A card may be a bare rank, as in ``"A 6 7"``, and is then given a suit.
        """
        return make_shoe(ShoeState(Order(Makeup(0), None, top=read_stack(cards))))

    @property
    def decks(self) -> int | None:
        """The number of decks, or ``None`` for a stacked shoe."""
        return self._state.order.makeup.decks or None

    @property
    def size(self) -> int:
        """The number of cards when the shoe was full."""
        return self._state.order.size

    @property
    def remaining(self) -> int:
        """The number of cards not yet drawn."""
        return self._state.order.size - self._state.dealt

    @property
    def commitment(self) -> str | None:
        """The SHA-256 of the seed, in hex, or ``None`` for a stacked shoe.

        It is safe to publish before the deal, and lets players check later that the seed was not
        changed.
        """
        return None if self._state.order.seed is None else commit(self._state.order.seed)

    def draw(self) -> tuple[Card, "Shoe"]:
        """Return the next card, and a new shoe without it: ``card, shoe = shoe.draw()``.

        :raises EmptyShoeError: If no card is left.
        """
        if not self.remaining:
            raise EmptyShoeError("the shoe has run out of cards")
        state = self._state
        return state.order.card(state.dealt), make_shoe(attrs.evolve(state, dealt=state.dealt + 1))

    def with_player_seed(self, player_seed: str) -> "Shoe":
        """Return this shoe with a player's text mixed into its shuffle.

        This proves that the host did not choose the order alone. The commitment stays the same. The
        shoe must be a shuffled one from which no card has been drawn.

        A shoe takes only one player's seed. For several players, see :func:`mix_player_seeds`.
        """
        mixed = reseeded(self, player_seed)
        if self._state.order.player_seed not in ("", player_seed):
            raise InputError(
                "this shoe has a player's seed already, and a second would drop it: "
                "write shoe.with_player_seed(mix_player_seeds([first, second]))",
                reason=Reason.SHOE_IN_USE,
            )
        return mixed

    def __len__(self) -> int:
        return self.remaining

    def __bool__(self) -> bool:
        return True  # Hosts write `shoe or Shoe(6)`, and an empty one is still a shoe.

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Shoe):
            return NotImplemented
        return self._identity() == other._identity()

    def __hash__(self) -> int:
        return hash(self._identity())

    def _identity(self) -> tuple[object, ...]:
        return self._state.dealt, self._state.order.identity()

    def __repr__(self) -> str:
        return f"<Shoe: {self.remaining} of {self.size} cards left>"

    def __reduce__(self) -> tuple[Any, ...]:
        state, order = self._state, self._state.order
        decks, removed_ranks, is_infinite = order.makeup
        facts = decks, order.seed, order.player_seed, cards_text(order.top), order.reshuffles
        later = state.is_used, removed_ranks, is_infinite, order.then, *map(tuple, state.unshown)
        return Shoe._restore, (*facts, state.dealt, *later), why_closed(state) or None

    def __setstate__(self, closed: str) -> None:
        self._state.closed = closed

    def __copy__(self) -> "Shoe":
        return self  # A second custody would let the same cards be dealt twice.

    def __deepcopy__(self, memo: object) -> "Shoe":
        return self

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
        *unshown: tuple[int, int],
    ) -> "Shoe":
        makeup = Makeup(decks, removed_ranks, is_infinite)
        order = Order(makeup, seed, player_seed, to_cards(top), reshuffles, then)
        order.custody = Custody(is_secret=True) if seed else None
        is_used = dealt > 0 if is_used is None else is_used
        return make_shoe(ShoeState(order, dealt, is_used, tuple(map(Unshown._make, unshown))))


def shuffle(makeup: Makeup, seed: Seed | None = None, top: Cards = ()) -> Shoe:
    order = Order(makeup, to_seed(seed))
    if not isinstance(top, tuple) or top:
        order = Order(makeup, order.seed, top=read_stack(top, makeup))
        order.unshuffled()  # Refuses more copies of a card than the decks hold.
    order.custody = Custody(is_secret=seed is None)
    return make_shoe(ShoeState(order))


def make_shoe(state: ShoeState) -> Shoe:
    shoe = object.__new__(Shoe)
    shoe._state = state
    return shoe


def open_shoe(shoe: Shoe) -> ShoeState:
    return shoe._state


def reseeded(shoe: Shoe, player_seed: str) -> Shoe:
    """Return a new shoe with this player's seed in place of any that it had."""
    checks.text(player_seed, "a player's seed", LONGEST_PLAYER_SEED)
    if not is_newly_shuffled(shoe):
        raise InputError("a player's seed needs a shuffled shoe with no card drawn")
    before = shoe._state.order
    order = Order(before.makeup, before.seed, player_seed, before.top)
    order.custody = before.custody
    return make_shoe(attrs.evolve(shoe._state, order=order))


def is_newly_shuffled(shoe: Shoe) -> bool:
    return shoe._state.order.seed is not None and shoe._state.dealt == 0


# Known cards (H7)


def why_closed(state: ShoeState) -> str:
    """Return why no round may start from a shoe, as a key of ``REFUSALS``, or else nothing."""
    custody = state.order.custody
    if custody is None:
        return ""
    if not custody.is_secret:  # It may be dealt again, but not on past its reveal.
        return "revealed" if custody.is_revealed and state.closed == "retired" else ""
    if state.closed:
        return state.closed
    if state.rounds_dealt in custody.rounds:
        return "dealt"
    if custody.is_revealed:
        return "revealed"
    return "inherited" if custody.is_inherited else ""


def known_cards(why: str) -> InputError:
    return InputError(REFUSALS[why], reason=Reason.KNOWN_CARDS)


def start_round(state: ShoeState) -> None:
    """Use a shoe up for a round that has been dealt from it, unless another got there first."""
    if state.order.custody and not state.order.custody.claim(state.rounds_dealt):
        raise known_cards("dealt")


def take_back_round(state: ShoeState) -> None:
    """Undo :func:`start_round`, for a round that failed before anyone saw it."""
    if state.order.custody:
        state.order.custody.rounds.pop(state.rounds_dealt, None)


def note_revealed(order: Order) -> None:
    if order.custody:
        order.custody.is_revealed = True


def note_at_a_table(shoe: Shoe) -> None:
    if custody := shoe._state.order.custody:
        custody.is_at_a_table = True
