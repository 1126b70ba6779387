"""Telling the cards on the table from the others, where ``removed`` holds both.

A count's ``seen`` knows which of its cards are in play. A copy of it, such as a list, does not,
and there the cards themselves have to show it.
"""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from .._base.errors import warn
from .._options.rules import Rules
from .._values.cards import Card, Cards, has_suit
from .._values.hands import cards_of, read_ranks
from .._values.seen_cards import Seen
from ._shoe.cards_left import read_cards

InOrder: TypeAlias = tuple[Card, ...]  # Cards in the order that they were dealt.

_DEAL = 3  # The cards that show once one box is dealt.
# How far from the end of a list a deal is looked for. Further back, or with ranks alone, a
# match is too likely to be chance.
_LATEST_WITH_SUITS, _LATEST_BY_RANK = 24, 6
_ADVICE = "pass a count's seen as it is, or give only the other cards, by rank"


def besides_view(rules: Rules, removed: Cards, dealt: InOrder) -> InOrder:
    """Return the removed cards that are not among those that a round has dealt face up."""
    cards = cards_of(removed)
    if not isinstance(removed, Seen):
        return _besides_copied(rules, cards, dealt)
    start = len(cards) - len(removed.in_play)
    shared = _alike_from_start(read_ranks(cards[start:]), read_ranks(dealt))
    if shared and shared >= min(_DEAL, len(removed.in_play)):
        return cards[:start] + cards[start + shared :]
    return _without(cards, dealt) if _must_hold(rules, cards, dealt) else cards


def besides_cards(rules: Rules, removed: Cards, hand: InOrder, shown: InOrder) -> InOrder:
    """Return the removed cards that are not those of a hand, if any, or of the dealer."""
    cards = cards_of(removed)
    table = (*hand[:1], *shown[:1], *hand[1:2], *shown[1:], *hand[2:])  # As they are dealt.
    if not isinstance(removed, Seen):
        return _besides_copied(rules, cards, table)
    start = len(cards) - len(removed.in_play)
    table_here, in_play = read_cards(rules, table), read_cards(rules, cards[start:])
    if Counter(read_ranks(table_here[:_DEAL])) <= Counter(read_ranks(in_play)):
        return cards[:start] + _without(in_play, table_here, by_rank=True)
    return _without(cards, table) if _must_hold(rules, cards, table) else cards


def _besides_copied(rules: Rules, cards: InOrder, table: InOrder) -> InOrder:
    if _must_hold(rules, cards, table):
        return _without(cards, table)
    if rules.infinite_deck or len(table) < _DEAL:
        return cards
    has_suits = all(map(has_suit, table[:_DEAL]))
    latest = len(table) - _DEAL + (_LATEST_WITH_SUITS if has_suits else _LATEST_BY_RANK)
    for start in reversed(range(len(cards))[-latest:]):
        shared = _alike_from_start(cards[start:], table)
        if shared >= _DEAL and has_suit(cards[start]):  # A count's cards have their suits.
            warn(
                "removed seems to hold the cards on the table, in the order that they were dealt, "
                f"so they are taken out only once: {_ADVICE}"
            )
            return cards[:start] + cards[start + shared :]
    if has_suits and _has_deal_among_boxes(rules, cards[-latest:], table):
        warn(f"removed may hold the cards on the table, which are then taken out twice: {_ADVICE}")
    return cards


def _must_hold(rules: Rules, cards: InOrder, table: InOrder) -> bool:
    """Whether the cards hold the table's deal, and the shoe has too few for those to be others."""
    deal, suited = Counter(table[:_DEAL]), Counter(filter(has_suit, cards))
    if rules.infinite_deck or not deal or not deal <= suited:
        return False
    are_suits_real = max(suited.values()) <= rules.decks
    return are_suits_real and any(suited[card] + deal[card] > rules.decks for card in deal)


def _has_deal_among_boxes(rules: Rules, cards: InOrder, table: InOrder) -> bool:
    """Whether a hand's two cards lie either side of the upcard, as when more boxes are dealt."""
    first, upcard, second = table[:_DEAL]
    return any(
        (cards[start], cards[end]) == (first, second) and upcard in cards[start + 1 : end]
        for start in range(len(cards))
        for end in range(start + 2, min(start + 2 + rules.max_boxes, len(cards)))
    )


def _alike_from_start(cards: Sequence[Card], table: Sequence[Card]) -> int:
    """Count the leading cards that match. A bare rank on the table matches any of its suits."""
    for place, (card, dealt) in enumerate(zip(cards, table, strict=False)):
        if not str(card).startswith(str(dealt)):
            return place
    return min(len(cards), len(table))


def _without(cards: InOrder, table: InOrder, *, by_rank: bool = False) -> InOrder:
    """Drop each of the table's cards that is there, or with ``by_rank`` else one of its rank."""
    left = list(cards)
    for card in sorted(table, key=has_suit, reverse=True):
        alike = [other for other in left if by_rank and other.rank is card.rank]
        if card in left or alike:
            left.remove(card if card in left else alike[0])
    return tuple(left)
