"""What a shoe is made of."""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from .._base import checks
from .._base.errors import CardError, InputError
from .._base.reasons import Reason
from .cards import DECK, Card, Cards, Rank, Suit, each_given, has_suit, to_card, to_cards

MOST_DECKS = 12
MOST_REMOVED_RANKS = 4


class Makeup(NamedTuple):
    """A shoe's decks. A stacked shoe has none."""

    decks: int
    removed_ranks: tuple[Rank, ...] = ()
    is_infinite: bool = False  # Each card is then drawn afresh from one deck (H5).

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards of one deck, in new-deck order (H3)."""
        return _deck(self.removed_ranks)

    @property
    def size(self) -> int:
        return self.decks * len(self.deck)

    def __str__(self) -> str:
        decks = "an infinite deck" if self.is_infinite else f"{self.decks} deck(s)"
        return f"{decks} without {' '.join(self.removed_ranks)}" if self.removed_ranks else decks


@lru_cache(maxsize=64)
def _deck(removed_ranks: tuple[Rank, ...]) -> tuple[Card, ...]:
    return tuple(card for card in DECK if card.rank not in removed_ranks)


def read_makeup(decks: object, removed_ranks: object = (), infinite_deck: object = False) -> Makeup:
    count = checks.whole_number(decks, "decks", 1, MOST_DECKS)
    is_infinite = checks.flag(infinite_deck, "infinite_deck")
    removed = read_removed_ranks(removed_ranks, "removed_ranks")
    return Makeup(1 if is_infinite else count, removed, is_infinite)


def read_removed_ranks(value: object, what: str) -> tuple[Rank, ...]:
    names = value.replace(",", " ").split() if isinstance(value, str) else checks.items(value, what)
    given = {str(card) for card in to_cards(names, suits_optional=True)}  # type: ignore[arg-type]
    ranks = tuple(rank for rank in list(Rank)[1:-1] if rank in given)
    if len(ranks) < len(given) or len(ranks) > MOST_REMOVED_RANKS:
        raise InputError(f"{what} must be at most four ranks from 2 to Q, such as ['T']")
    return ranks


def read_stack(cards: Cards, makeup: Makeup | None = None) -> tuple[Card, ...]:
    """Read cards to be dealt first, and give a suit to each that is only a rank.

    Suits take turns, so that a hand is seldom suited by accident. A card is used again only once
    its other suits have been, so the decks hold the result if they hold so many of its rank.
    """
    # A Card is dealt as it is or not at all, so one that has no suit is refused.
    given = [to_card(card, suits_optional=not isinstance(card, Card)) for card in each_given(cards)]
    used, stack, suits = Counter(filter(has_suit, given)), [], list(Suit)
    for place, card in enumerate(given):
        if not has_suit(card):
            if makeup and card.rank in makeup.removed_ranks:
                message = f"there is no {card.label} in {makeup}: name a rank that it has"
                raise CardError(message, reason=Reason.NOT_IN_SHOE, card=str(card))
            turn = place % len(suits)
            in_turn = [Card(card.rank, suit) for suit in suits[turn:] + suits[:turn]]
            card = min(in_turn, key=used.__getitem__)
            used[card] += 1
        stack.append(card)
    return tuple(stack)
