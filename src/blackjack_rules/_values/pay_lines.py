"""Pay lines, and which of them some cards fit (L1).

Cards are taken one at a time. A line keeps a *mark* of them: no more than it asks about, and
``None`` once it cannot fit. Hands that no line can tell apart therefore have equal marks.
"""

import operator
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple, TypeAlias

import attrs

from .._base.records import Record
from .cards import Card, Rank, Suit

Likeness: TypeAlias = Literal["rank", "suit", "colour"]
BetOn: TypeAlias = Literal["hand", "hand_and_upcard", "pair", "dealer"]


class Mark(NamedTuple):
    """What a line remembers of some cards. A part that it never asks about stays empty."""

    ranks: str = ""  # Sorted.
    shared: str = ""  # The suit or the colour that they all have.
    to_match: tuple[str, ...] = ()  # Ranks or whole cards, until the upcard comes.


class Counted(NamedTuple):
    """What some cards count, and the facts about the table that a line can ask for."""

    hard_total: int
    total: int
    size: int
    is_natural: bool  # Of the hand for a bonus, and of the dealer for a side bet.
    is_split: bool = False


Marks: TypeAlias = tuple[Mark | None, ...]  # One for each line of a table.

CARDS_OF = {"hand": 2, "hand_and_upcard": 3, "pair": 4}  # How many a bet is on, where it is fixed.
_UPCARD = 3  # Its place among the cards of a bet on the hand and the upcard.
_COLOURS = {Suit.SPADES: "black", Suit.CLUBS: "black", Suit.HEARTS: "red", Suit.DIAMONDS: "red"}
_ACE_LOW = "".join(Rank)
_RUNS = _ACE_LOW, _ACE_LOW[1:] + Rank.ACE


@attrs.frozen(kw_only=True, slots=False, cache_hash=True)
class PayLine(Record):
    """One row of a bonus or a side bet: what the cards must be, and what that pays.

    Most fields are conditions on the cards. Cards fit the line if they meet all the conditions that
    are set.
    """

    name: str
    """The line's name, which appears as ``line`` on a wager that it pays."""
    pays: Fraction
    """The odds that it pays: 5 means 5 to 1. A side bet's line may pay 0, which is a push."""
    min_cards: int | None = None
    """There are at least this many cards."""
    max_cards: int | None = None
    """There are at most this many cards."""
    totals: tuple[int, ...] = ()
    """The cards' total is one of these. It may be soft, hard or over 21."""
    ranks: tuple[Rank, ...] = ()
    """The cards have exactly these ranks, in any order."""
    same: tuple[Likeness, ...] = ()
    """The cards are alike in each of these ways: ``"rank"``, ``"suit"`` or ``"colour"``."""
    suit: Suit | None = None
    """The cards are all of this suit."""
    run: bool = False
    """The cards' ranks are consecutive, with the ace high or low."""
    natural: bool = False
    """The hand is a natural. For bonuses only."""
    dealer_natural: bool = False
    """The dealer has a natural. For side bets only."""
    hard_totals: tuple[int, ...] = ()
    """The cards' total, with every ace as 1, is one of these."""
    unsplit: bool = False
    """The hand's box has not split. For bonuses only."""
    matches: int | None = None
    """At least this many of the box's two cards have the upcard's rank."""
    suited_matches: int | None = None
    """At least this many of the box's two cards have the upcard's rank and suit."""
    sets: tuple[int, ...] = ()
    """The cards hold sets of one rank, of at least these sizes: ``(2, 2)`` is two pairs."""
    always: bool = False
    """A hand that fits the line wins, whatever the dealer has.

    This is not a condition on the cards. It is for bonuses only.
    """


@attrs.frozen(kw_only=True, slots=False, cache_hash=True)
class SideBet(Record):
    """What a side bet is on, and what it pays."""

    of: BetOn
    """Which cards the bet is on.

    ``"hand"`` is the box's two cards as they were dealt. ``"hand_and_upcard"`` is those two and the
    dealer's upcard. ``"pair"`` is the four cards of a pair of boxes, in a game with a switch.
    ``"dealer"`` is the dealer's cards.
    """
    lines: tuple[PayLine, ...]
    """The pay lines. If the cards fit several, only the line that pays most is paid."""
    natural_pushes: bool = False
    """Whether the bet is returned at once when its box is dealt a natural."""


def most_cards(line: PayLine) -> int | None:
    """Return the most cards that can fit a line, if it has a limit."""
    limits = line.max_cards, len(line.ranks), 2 * line.natural
    return min(filter(None, limits), default=None)


def marks_of(lines: Sequence[PayLine], card: Card) -> Marks:
    return tuple([_mark_of(line, card) for line in lines])


def _mark_of(line: PayLine, card: Card) -> Mark | None:
    if (line.ranks and card.rank not in line.ranks) or (line.natural and 1 < card.value < 10):
        return None
    if line.suit and card.suit is not line.suit:
        return None
    keeps_ranks = line.ranks or line.run or line.sets or "rank" in line.same
    shared, to_match = "", tuple[str, ...]()
    if line.suit or "suit" in line.same:
        shared = card.suit.value
    elif "colour" in line.same:
        shared = _COLOURS[card.suit]
    if line.suited_matches:
        to_match = (card.rank + card.suit,)
    elif line.matches:
        to_match = (card.rank.value,)
    return Mark(card.rank.value if keeps_ranks else "", shared, to_match)


def join(lines: Sequence[PayLine], marks: Marks, more: Marks, size: int) -> Marks:
    """Add one card's marks to those of the cards before it, which makes ``size`` cards."""
    if size == 1:
        return more
    pairs = zip(lines, marks, more, strict=True)
    return tuple([mark and new and _join(line, mark, new, size) for line, mark, new in pairs])


def _join(line: PayLine, mark: Mark, new: Mark, size: int) -> Mark | None:
    most, rank = most_cards(line) or 99, new.ranks
    if (
        mark.shared != new.shared
        or size > most
        or (line.ranks and mark.ranks.count(rank) == line.ranks.count(rank))
        or ("rank" in line.same and rank not in mark.ranks)
        or (line.run and rank in mark.ranks)
        or (new.to_match and size == _UPCARD and not _match(line, mark.to_match, *new.to_match))
    ):
        return None
    if not rank and not new.to_match:
        return mark
    ranks = "".join(sorted(mark.ranks + rank))
    to_match = tuple(sorted(mark.to_match + new.to_match)) if size < _UPCARD else ()
    return None if line.run and _span(ranks) > most else Mark(ranks, mark.shared, to_match)


def _match(line: PayLine, cards: tuple[str, ...], upcard: str) -> bool:
    """Whether enough of a box's cards are like the upcard. Each is spelt with its rank first."""
    of_its_rank = sum(card[0] == upcard[0] for card in cards)
    return of_its_rank >= (line.matches or 0) and cards.count(upcard) >= (line.suited_matches or 0)


def _span(ranks: str) -> int:
    """Return the length of the shortest run that holds these ranks."""
    return min(max(map(run.index, ranks)) - min(map(run.index, ranks)) + 1 for run in _RUNS)


def _has_sets(ranks: str, sets: tuple[int, ...]) -> bool:
    """Give the largest set to the commonest rank, and so on down."""
    held = sorted(Counter(ranks).values(), reverse=True)
    wanted = sorted(sets, reverse=True)
    return len(held) >= len(wanted) and all(map(operator.ge, held, wanted))


def fitting_lines(lines: Sequence[PayLine], marks: Marks, cards: Counted) -> list[PayLine]:
    """Return the lines whose conditions all hold."""
    return [
        line
        for line, mark in zip(lines, marks, strict=True)
        if mark
        and (line.min_cards or 0) <= cards.size <= (line.max_cards or cards.size)
        and (not line.totals or cards.total in line.totals)
        and (not line.hard_totals or cards.hard_total in line.hard_totals)
        and (not line.ranks or len(line.ranks) == cards.size)
        and (not line.run or _span(mark.ranks) == cards.size)
        and (not line.sets or _has_sets(mark.ranks, line.sets))
        and (cards.is_natural or not (line.natural or line.dealer_natural))
        and not (line.unsplit and cards.is_split)
    ]


def best_line(lines: Iterable[PayLine]) -> PayLine | None:
    """Return the line that pays most, the first of equals."""
    return max(lines, key=lambda line: line.pays, default=None)
