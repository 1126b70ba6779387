"""Proof that a shoe was shuffled as promised."""

from collections.abc import Iterable
from hashlib import sha256
from typing import Any, cast

import attrs

from .._base import checks
from .._base.errors import EmptyShoeError, InputError
from ..wire import RevealDict
from .cards import Card, Rank, to_cards
from .decks import read_makeup
from .dicts import Sendable, to_stored
from .shoe import LONGEST_PLAYER_SEED, Shoe, open_shoe, shuffle


@attrs.frozen(kw_only=True, slots=False)
class Reveal(Sendable):
    """The seeds of a retired shoe, from which anyone can work out its cards."""

    commitment: str
    """The hash of the host's seed, which was published before the shoe was dealt."""
    seed: str = attrs.field(repr=False)
    """The host's seed, in hex."""
    player_seed: str
    """The player's seed, or empty if none was given."""
    decks: int
    """The number of decks."""
    removed_ranks: tuple[Rank, ...] = ()
    """The ranks that each deck lacks."""
    infinite_deck: bool = False
    """Whether each card was drawn afresh from one deck."""

    def to_dict(self) -> RevealDict:
        """Return the fields, ready for :func:`json.dumps` and :func:`verify_shuffle`.

        ``removed_ranks`` and ``infinite_deck`` are left out for a shoe of ordinary decks.
        """
        return cast(RevealDict, to_stored(self))


def reveal(shoe: Shoe) -> Reveal | None:
    """Give away a shoe's seed. The caller makes sure that the shoe is retired."""
    order = open_shoe(shoe).order
    if order.seed is None or shoe.commitment is None:
        return None
    return Reveal(
        commitment=shoe.commitment,
        seed=order.seed.hex(),
        player_seed=order.player_seed,
        decks=order.makeup.decks,
        removed_ranks=order.makeup.removed_ranks,
        infinite_deck=order.makeup.is_infinite,
    )


def mix_player_seeds(seeds: Iterable[str]) -> str:
    """Combine several players' seeds into one, so that each player affects the whole shuffle.

    A shoe takes only one player's seed, so pass the result to :meth:`Shoe.with_player_seed`. Each
    seed is hashed with SHA-256, and the digests are joined in the order given. The result is the
    SHA-256 of those bytes, in hex.

    >>> mix_player_seeds(["north's words", "south's words"])[:16]
    'c24866b0d7eb336e'
    """
    texts = [
        checks.text(seed, "a player's seed", LONGEST_PLAYER_SEED)
        for seed in checks.items(seeds, "seeds")
    ]
    return sha256(b"".join(sha256(text.encode()).digest() for text in texts)).hexdigest()


def verify_shuffle(
    *,
    commitment: str,
    seed: str,
    player_seed: str,
    decks: int,
    rounds: Iterable[str | Iterable[Card | str | None]],
    removed_ranks: Iterable[str] = (),
    infinite_deck: bool = False,
) -> bool:
    """Return whether a shoe was dealt as the host promised.

    It was if the host's seed matches the commitment, and the host's and the player's seeds together
    give the cards that were dealt.

    :param commitment: The hash that the host published before bets were placed.
    :param seed: The host's seed, from the :class:`Reveal`.
    :param player_seed: The text that the player chose after seeing the commitment, or ``""``.
    :param decks: The number of decks in the rules.
    :param rounds: :attr:`RoundView.cards_dealt` of each round from the shoe, in order. ``None``
        stands for a card that was burned or never shown.
    :param removed_ranks: The rules' ``removed_ranks``, if the game's decks lack some ranks.
    :param infinite_deck: The rules' ``infinite_deck``.
    """
    checks.instance(commitment, str, "commitment")
    makeup = read_makeup(decks, removed_ranks, infinite_deck)
    shoe = shuffle(makeup, checks.instance(seed, str, "seed")).with_player_seed(player_seed)
    seen = [_to_seen_cards(cards) for cards in checks.items(rounds, "rounds")]
    if not any(card for cards in seen for card in cards):
        raise InputError("there are no cards to check")
    return shoe.commitment == commitment.strip().lower() and _deals(shoe, seen)


def _to_seen_cards(cards: Any) -> list[Card | None]:
    if isinstance(cards, str):
        return list(to_cards(cards))
    return [
        None if card is None else Card.parse(str(card))
        for card in checks.items(cards, "a round's cards")
    ]


def _deals(shoe: Shoe, rounds: list[list[Card | None]]) -> bool:
    order, place = open_shoe(shoe).order, 0
    for cards in rounds:
        round_start = place
        for card in cards:
            if place == order.size:
                try:
                    (order, place), round_start = order.restock(round_start), 0
                except EmptyShoeError:
                    return False
            if card not in (None, order.card(place)):
                return False
            place += 1
    return True
