"""Pay lines, and which of them some cards fit (L1).

Cards are taken one at a time. A line keeps a *mark* of them: no more than it asks about, and
``None`` once it cannot fit. Hands that no line can tell apart therefore have equal marks.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Literal, TypeAlias

import attrs

from .._base.records import Record
from .cards import Card, Rank, Suit

Likeness: TypeAlias = Literal["rank", "suit", "colour"]
Mark: TypeAlias = tuple[str, str] | None  # The ranks, sorted, and the suit or colour they share.
Marks: TypeAlias = tuple[Mark, ...]

_COLOURS = {Suit.SPADES: "black", Suit.CLUBS: "black", Suit.HEARTS: "red", Suit.DIAMONDS: "red"}
_ACE_LOW = "".join(Rank)
_RUNS = _ACE_LOW, _ACE_LOW[1:] + Rank.ACE


@attrs.frozen(kw_only=True, slots=False, cache_hash=True)
class PayLine(Record):
    """One line of a bonus table or a side bet. All of its conditions must hold."""

    name: str
    """What a wager that it pays calls it."""
    pays: Fraction
    """The odds, to one."""
    min_cards: int | None = None
    """There are at least this many cards."""
    max_cards: int | None = None
    """There are at most this many cards."""
    totals: tuple[int, ...] = ()
    """Their total, soft or hard, bust or not, is one of these."""
    ranks: tuple[Rank, ...] = ()
    """They have exactly these ranks, in any order."""
    same: tuple[Likeness, ...] = ()
    """They all share each of these: ``"rank"``, ``"suit"`` or ``"colour"``."""
    suit: Suit | None = None
    """They are all of this suit."""
    run: bool = False
    """Their ranks are consecutive, with the ace high or low."""
    natural: bool = False
    """The hand is a natural. For bonuses only."""
    dealer_natural: bool = False
    """The dealer has a natural. For side bets only."""


@attrs.frozen(kw_only=True, slots=False, cache_hash=True)
class SideBet(Record):
    """What a side bet is on, and what it pays."""

    of: Literal["hand", "hand_and_upcard", "dealer"]
    """The box's two cards as dealt, those and the upcard, or the dealer's final cards."""
    lines: tuple[PayLine, ...]
    """The pay table. Of the lines that fit, the one that pays most counts."""


def most_cards(line: PayLine) -> int | None:
    """Return the most cards that can fit a line, if it has a limit."""
    limits = line.max_cards, len(line.ranks), 2 * line.natural
    return min(filter(None, limits), default=None)


def marks_of(lines: Sequence[PayLine], card: Card) -> Marks:
    return tuple([_mark_of(line, card) for line in lines])


def _mark_of(line: PayLine, card: Card) -> Mark:
    if (line.ranks and card.rank not in line.ranks) or (line.natural and 1 < card.value < 10):
        return None
    rank = card.rank.value if line.ranks or line.run or "rank" in line.same else ""
    if line.suit or "suit" in line.same:
        return (rank, card.suit.value) if line.suit in (None, card.suit) else None
    return rank, _COLOURS[card.suit] if "colour" in line.same else ""


def join(lines: Sequence[PayLine], marks: Marks, more: Marks, size: int) -> Marks:
    """Add one card's marks to those of the cards before it, which makes ``size`` cards."""
    if size == 1:
        return more
    pairs = zip(lines, marks, more, strict=True)
    return tuple([mark and new and _join(line, mark, new, size) for line, mark, new in pairs])


def _join(line: PayLine, mark: tuple[str, str], new: tuple[str, str], size: int) -> Mark:
    (ranks, suit), (rank, new_suit), most = mark, new, most_cards(line) or 99
    if (
        suit != new_suit
        or size > most
        or (line.ranks and ranks.count(rank) == line.ranks.count(rank))
        or ("rank" in line.same and rank not in ranks)
        or (line.run and rank in ranks)
    ):
        return None
    ranks = "".join(sorted(ranks + rank))
    return None if line.run and _span(ranks) > most else (ranks, suit)


def _span(ranks: str) -> int:
    """Return the length of the shortest run that holds these ranks."""
    return min(max(map(run.index, ranks)) - min(map(run.index, ranks)) + 1 for run in _RUNS)


def best_line(
    lines: Sequence[PayLine], marks: Marks, total: int, size: int, is_natural: bool
) -> PayLine | None:
    """Return the line that fits and pays most, the first of equals.

    ``is_natural`` is of the hand for a bonus, and of the dealer for a side bet.
    """
    fitting = [
        line
        for line, mark in zip(lines, marks, strict=True)
        if mark
        and (line.min_cards or 0) <= size <= (line.max_cards or size)
        and (not line.totals or total in line.totals)
        and (not line.ranks or len(line.ranks) == size)
        and (not line.run or _span(mark[0]) == size)
        and (is_natural or not (line.natural or line.dealer_natural))
    ]
    return max(fitting, key=lambda line: line.pays, default=None)
