"""The cards that are known to be gone from a shoe, and those that are then left."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import cycle

from ..._base.errors import CardError, EmptyShoeError
from ..._base.reasons import Reason
from ..._options.options import makeup_of
from ..._options.rules import Rules
from ..._rulebook.hand import face_of
from ..._values.cards import CARD_OF_RANK, DECK, Card, Cards, Rank, has_suit
from ..._values.hands import Hand, cards_of

POINTS_FOR_DEALER = 17  # The most that the dealer needs to be able to draw, with aces as 1.
_INFINITE = 1e13  # So many of each card that removing some is lost in rounding.


@lru_cache(maxsize=64)
def suited_ranks(rules: Rules) -> frozenset[Rank]:
    """Return the ranks whose suits the play of a hand can tell apart."""
    first = {card.rank: face_of(rules, card) for card in DECK}
    return frozenset(card.rank for card in DECK if face_of(rules, card) != first[card.rank])


def read_cards(rules: Rules, cards: Hand | Cards) -> tuple[Card, ...]:
    """Read cards, dropping the suits that do not matter so that more questions are the same.

    Where the decks have no ten-spots, a bare ten is any court card.
    """
    suited, found = suited_ranks(rules), []
    courts = cycle([rank for rank in "KQJ" if rank not in rules.removed_ranks])
    for card in cards_of(cards):
        is_any_ten = (
            card.rank is Rank.TEN and card.rank in rules.removed_ranks and not has_suit(card)
        )
        rank = next(courts) if is_any_ten else card.rank
        found.append(card if has_suit(card) and rank in suited else CARD_OF_RANK[rank])
    return tuple(found)


def read_gone(rules: Rules, cards: Cards) -> tuple[Card, ...]:
    """Read cards whose order does not matter, and sort them so that more questions are the same."""
    return tuple(sorted(read_cards(rules, cards), key=str))


def cards_left(rules: Rules, gone: Iterable[Card]) -> dict[Card, float]:
    """Count each card once these have left the shoe. A bare rank leaves its suits evenly."""
    makeup, counted = makeup_of(rules), Counter(gone)
    copies = _INFINITE if makeup.is_infinite else makeup.decks
    left = {card: copies - counted[card] for card in makeup.deck}
    ranks = Counter(card.rank for card in counted.elements())
    for rank, count in ranks.items():
        suits = [card for card in left if card.rank is rank]
        if count > copies * len(suits):
            raise _too_many(f"{makeup} hold {copies * len(suits):.0f} cards of rank {rank}", count)
        for card in suits:
            if left[card] < 0:
                raise _too_many(f"{makeup} hold {copies} of {card}", counted[card])
        share = counted[CARD_OF_RANK[rank]] / (sum(left[card] for card in suits) or 1)
        left |= {card: left[card] * (1 - share) for card in suits}
    return left


def _too_many(held: str, count: int) -> CardError:
    return CardError(f"{held}, and {count} are given", reason=Reason.NOT_IN_SHOE)


def points_in(shoe: Mapping[Card, float]) -> int:
    """Return the sum of the cards' values, with aces as 1."""
    return round(sum(card.value * count for card, count in shoe.items()))


def refuse_short_shoe(shoe: Mapping[Card, float], points_for_hands: int) -> None:
    """Refuse a shoe whose cards do not add up to what the hands and the dealer could take."""
    if points_in(shoe) < points_for_hands + POINTS_FOR_DEALER:
        raise EmptyShoeError("too few cards are left: the shoe could run out during the round")
