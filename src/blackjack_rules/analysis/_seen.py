"""Telling the cards on the table from the others, so that each leaves the shoe once.

``seen`` holds the table's cards, and ``removed`` does not. The one exception is a count's own
``seen``, which knows whether it holds them, and so may be passed as either.
"""

from collections import Counter
from itertools import product
from math import comb
from typing import NamedTuple, TypeAlias

from .._base.errors import CardError, InputError
from .._options.options import makeup_of
from .._options.rules import Rules
from .._values.cards import Card, Cards, cards_text, has_suit
from .._values.hands import cards_of
from .._values.seen_cards import Seen
from ._shoe.removed import BARE_TEN, Likeness, has_open_tens

InOrder: TypeAlias = tuple[Card, ...]

_DEAL = 3  # The cards that show once one box is dealt.
_TOO_RARE = 100  # What chance does less than once in so many times is taken for a mistake.


class KnownCards(NamedTuple):
    """The cards that are known to have left the shoe."""

    table: InOrder  # As they were given, but with any suits that the seen cards tell.
    others: InOrder
    not_seen: InOrder = ()  # Those of the table's cards that were looked for and not found.


def known_cards(
    rules: Rules, table: InOrder, removed: Cards, seen: Cards | None, likeness: Likeness
) -> KnownCards:
    """Read a question's ``removed`` or ``seen``. ``table`` is in the order that it was dealt."""
    cards = cards_of(removed)
    if seen is not None:
        if cards:
            raise InputError("give seen= or removed=, not both: seen holds every card that showed")
        return _from_seen(rules, table, cards_of(seen), likeness)
    if not cards or rules.infinite_deck:
        return KnownCards(table, cards)
    if isinstance(removed, Seen):
        start = len(cards) - len(removed.in_play)
        earlier, in_play = cards[:start], cards[start:]
        deal = table[: min(_DEAL, len(in_play))]
        if deal and not _find(deal, in_play, likeness).not_seen:  # It is counting this round.
            found = _find(table, in_play, likeness)  # It may not have seen the latest cards yet.
            return KnownCards(found.table, earlier + found.others)
        if not _has_a_last_copy(rules, cards, table):  # It is of earlier rounds.
            return KnownCards(table, cards)
        if not (found := _find(table, cards, likeness)).not_seen:  # This round is over by now.
            return found
    if (
        _has_a_last_copy(rules, cards, table)
        or _ends_with(cards, table)
        or _holds_against_the_odds(rules, cards, table)
    ):
        raise InputError(
            f"removed holds cards that are on the table ({cards_text(table)}), and they would "
            "leave the shoe twice: pass every card seen since the shuffle, the table's included, "
            "as seen= instead"
        )
    return KnownCards(table, cards)


def _from_seen(rules: Rules, table: InOrder, seen: InOrder, likeness: Likeness) -> KnownCards:
    found = _find(table, seen, likeness)
    if found.not_seen and not rules.infinite_deck:  # A count of an infinite deck keeps no cards.
        raise CardError(
            f"seen must hold the cards on the table too, and it lacks {cards_text(found.not_seen)}"
            ": add them, or pass only the other cards as removed="
        )
    return found


def _find(table: InOrder, seen: InOrder, likeness: Likeness) -> KnownCards:
    """Look for each of the table's cards among those seen, the most exactly named first."""
    found, others, not_seen = list(table), list(seen), []
    t_is_any_ten = has_open_tens(seen)
    for place, card in sorted(enumerate(table), key=lambda pair: -_detail(pair[1])):
        matches = _matches(card, others, t_is_any_ten)
        if not matches:
            not_seen.append(card)
            continue
        if len(set(matches)) > 1 and len(set(map(likeness, matches))) > 1:
            raise CardError(
                f"the {card} on the table could be any of {cards_text(dict.fromkeys(matches))}, "
                "and it matters which: give its rank and suit"
            )
        others.remove(matches[0])
        found[place] = max(card, matches[0], key=_detail)
    return KnownCards(tuple(found), tuple(others), tuple(not_seen))


def _detail(card: Card) -> int:
    """Say how exactly a card is named: by rank and suit, by rank, or perhaps only by value."""
    return 2 if has_suit(card) else int(card is not BARE_TEN)


def _matches(card: Card, seen: list[Card], t_is_any_ten: bool) -> list[Card]:
    """Return the seen cards that could be this one."""
    if card in seen:
        return [card]
    of_rank = [c for c in seen if c.rank is card.rank and not (has_suit(c) and has_suit(card))]
    if of_rank or card.value != 10:
        return of_rank
    return [
        c for c in seen if c.value == 10 and (card is BARE_TEN or (c is BARE_TEN and t_is_any_ten))
    ]


def _has_a_last_copy(rules: Rules, cards: InOrder, table: InOrder) -> bool:
    """Whether the cards hold one of the table's, of which the decks have no further copy."""
    held, on_table = Counter(cards), Counter(filter(has_suit, table))
    return any(0 < held[card] <= rules.decks < held[card] + on_table[card] for card in on_table)


def _ends_with(cards: InOrder, table: InOrder) -> bool:
    """Whether real cards end with the table's as they were dealt, or are just those."""
    if not _DEAL <= len(table) <= len(cards):
        return False
    last, dealt = list(map(str, cards[-len(table) :])), list(map(str, table))
    if len(cards) == len(table):
        last, dealt = sorted(last), sorted(dealt)
    return all(map(has_suit, cards[-len(table) :])) and all(map(str.startswith, last, dealt))


def _holds_against_the_odds(rules: Rules, cards: InOrder, table: InOrder) -> bool:
    """Whether the cards hold all of the table's, suits and all, as so many others seldom would."""
    on_table = Counter(table)
    if not (all(map(has_suit, table)) and on_table <= Counter(cards)):
        return False
    shoe = Counter(makeup_of(rules).deck * rules.decks) - on_table
    ways = Counter({0: 1})  # Of drawing enough copies of each, by how many cards that takes.
    for card, needed in on_table.items():
        before, ways = ways, Counter()
        for drawn, copies in product(before, range(needed, shoe[card] + 1)):
            ways[drawn + copies] += before[drawn] * comb(shoe[card], copies)
    unlike = shoe.total() - sum(shoe[card] for card in on_table)
    holding = sum(ways[drawn] * comb(unlike, len(cards) - drawn) for drawn in range(len(cards) + 1))
    return holding * _TOO_RARE < comb(shoe.total(), len(cards))
