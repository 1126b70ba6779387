"""Reading the cards that a user says are gone, who may leave out what makes no difference.

A card may have no suit. And unless a jack, a queen or a king is named too, a bare ``T`` may stand
for any card worth ten. Where the answer depends on what is left open, the cards are refused.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from typing import TypeAlias

from ..._base.errors import CardError
from ..._base.reasons import Reason
from ..._options.options import makeup_of
from ..._options.rules import Rules
from ..._values.cards import CARD_OF_RANK, Card, Cards, Rank, Suit, has_suit
from ..._values.hands import cards_of
from ..._values.pay_lines import PayLine, marks_of
from .cards_left import cards_left, read_gone

# All that a question can ask of a card besides its value. Cards that it finds equal are alike.
Likeness: TypeAlias = Callable[[Card], Hashable]

BARE_TEN = CARD_OF_RANK["T"]


def by_lines(lines: Sequence[PayLine], *, tens_by_rank: bool = False) -> Likeness:
    """Tell cards apart as some pay lines do, and perhaps a ten from each court card too."""
    return lambda card: (marks_of(lines, card), tens_by_rank and card.rank)


def has_open_tens(cards: Sequence[Card]) -> bool:
    """Whether some cards have a bare ``T``, and name no court card that sets it apart."""
    return BARE_TEN in cards and all(card.rank is Rank.TEN for card in cards if card.value == 10)


def gone_before_the_deal(rules: Rules, removed: Cards) -> tuple[Card, ...]:
    """Read the ``removed`` of a question about the whole of a game's main bet."""
    return read_gone(rules, read_removed(rules, cards_of(removed), by_lines(rules.bonuses)))


def read_removed(
    rules: Rules, cards: Sequence[Card], likeness: Likeness, table: Sequence[Card] = ()
) -> list[Card]:
    """Give each removed card a rank. ``table`` has any other cards that have left the shoe."""
    is_any_ten = has_open_tens(cards) or Rank.TEN in rules.removed_ranks
    ranked = _with_tens_shared(rules, cards, table) if is_any_ten else list(cards)
    for card in dict.fromkeys(() if rules.infinite_deck else cards):
        if has_suit(card):
            continue
        ranks = "TJQK" if is_any_ten and card is BARE_TEN else card.rank
        could_be = [other for other in makeup_of(rules).deck if other.rank in ranks]
        if len(set(map(likeness, could_be))) > 1:
            left = cards_left(rules, [*ranked, *table])
            if any(left[other] for other in could_be):  # If all are gone, nothing is left open.
                of_rank = [other for other in could_be if other.rank is could_be[0].rank]
                suit_matters = len(set(map(likeness, of_rank))) > 1
                raise _open_suit(of_rank[0].rank) if suit_matters else open_tens_error()
    return ranked


def _with_tens_shared(rules: Rules, cards: Sequence[Card], table: Sequence[Card]) -> list[Card]:
    """Share the bare tens evenly among the ranks that are worth ten."""
    ranks = [rank for rank in "TJQK" if rank not in rules.removed_ranks]
    held = len(ranks) * len(Suit) * rules.decks
    given = sum(card.value == 10 for card in (*cards, *table))
    if given > held and not rules.infinite_deck:
        raise CardError(
            f"the shoe holds {held} cards worth ten, and {given} are given",
            reason=Reason.NOT_IN_SHOE,
        )
    ranked = [card for card in cards if card is not BARE_TEN]
    taken = Counter[str](card.rank for card in (*ranked, *table))
    for _ in range(cards.count(BARE_TEN)):
        rank = min(ranks, key=taken.__getitem__)
        taken[rank] += 1
        ranked.append(CARD_OF_RANK[rank])
    return ranked


def _open_suit(rank: Rank) -> CardError:
    return CardError(
        f"suits matter here, and a removed card has none: write each with its suit, as in "
        f"'{rank}S {rank}H' or {{'{rank}S': 2}} (--removed {rank}S:2 in the command)"
    )


def open_tens_error() -> CardError:
    return CardError(
        "it matters here which cards worth ten are gone, and a bare T could be any of them: name "
        "the court cards too, as in 'T J Q K', or give a ten its suit, as in 'TS'"
    )
