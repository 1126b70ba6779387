"""The 52 cards, and the ways that people and programs write them."""

import re
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NoReturn, SupportsIndex, TypeAlias, TypeVar, final

from .._base import checks
from .._base.errors import CardError
from .._base.text import show


class Rank(StrEnum):
    """A card's rank. As a string it is one character, such as the ``T`` of ``"TS"``."""

    ACE = "A"
    TWO = "2"
    THREE = "3"
    FOUR = "4"
    FIVE = "5"
    SIX = "6"
    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "T"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"


class Suit(StrEnum):
    """A card's suit. As a string it is one letter, such as the ``S`` of ``"TS"``."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


_SYMBOLS = dict(zip(Suit, "♠♥♦♣", strict=True))
# Phones add a variation selector after a suit, to draw it as an emoji or as text.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧❤", "SHDCSHDCH", "\ufe0e\ufe0f")
_RANKS = {name: rank for rank in Rank for name in (rank.value, rank.name)} | {"10": Rank.TEN}
_SUITS = {name: suit for suit in Suit for name in (suit.value, suit.name, suit.name[:-1])}
_PICTURES = "\U0001f0a1-\U0001f0de"  # Unicode's playing cards.


@final
class Card:
    """A playing card, which never changes.

    Make a card from its name, or from a rank and a suit. There is one object for each of the 52
    cards, however many decks are in play.

    >>> Card("10♠") is Card(Rank.TEN, Suit.SPADES)
    True
    >>> str(Card("10s"))
    'TS'
    """

    __slots__ = ("rank", "suit", "value")

    rank: Rank
    """The rank."""
    suit: Suit
    """The suit."""
    value: int
    """What the card counts, from 1 for an ace to 10 for a ten or a face card (rule C1)."""

    def __new__(cls, rank: Rank | str, suit: Suit | str = "") -> "Card":
        return _BY_NAME.get(f"{rank}{suit}") or cls.parse(f"{rank} {suit}".strip())

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card such as ``"TS"``, ``"10♠"``, ``"0S"``, ``"S10"`` or ``"Ten of Spades"``."""
        card = _BY_NAME.get(text) or _find_card(text) if isinstance(text, str) else None
        if card is None:
            raise CardError(
                f"{show(text)} is not a card: write a rank (A, 2-10, T, J, Q, K) "
                "and a suit (S, H, D, C), such as 'AS' or '10h'",
                value=show(text),
            )
        return card

    @staticmethod
    def _of_rank(rank: str) -> "Card":
        return CARD_OF_RANK[rank]

    @property
    def label(self) -> str:
        """The card as a player reads it, such as ``10♠``."""
        return self.rank.replace("T", "10") + _SYMBOLS[self.suit]

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def _repr_svg_(self) -> str:
        from .._display.card_pictures import card_svg

        return card_svg(self.label)

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank.value, self.suit.value)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    __delattr__ = __setattr__


class _BareCard(Card):  # type: ignore[misc]
    """A card that was given by its rank alone. Whatever needs its suit is refused."""

    __slots__ = ()

    @property
    def suit(self) -> Suit:  # type: ignore[override]
        raise CardError(f"the suit of {self} matters here: give it, as in '{self}S'")

    @property
    def label(self) -> str:
        return self.rank.replace("T", "10")

    def __str__(self) -> str:
        return self.rank.value

    def __repr__(self) -> str:
        return f"<Card {self}, with no suit>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card._of_rank, (self.rank.value,)


C = TypeVar("C", bound=Card)


def _print_card(kind: type[C], **facts: object) -> C:
    card = object.__new__(kind)
    for name, fact in facts.items():
        object.__setattr__(card, name, fact)
    return card


_VALUES = {rank: min(number, 10) for number, rank in enumerate(Rank, start=1)}
# The order is part of the shuffle's definition.
DECK = tuple(
    _print_card(Card, rank=rank, suit=suit, value=_VALUES[rank]) for suit in Suit for rank in Rank
)
CARD_OF_RANK: dict[str, Card] = {
    rank.value: _print_card(_BareCard, rank=rank, value=_VALUES[rank]) for rank in Rank
}
CARD_OF_VALUE = {card.value: card for card in list(CARD_OF_RANK.values())[:10]}
_BY_NAME = {str(card): card for card in DECK}

CardLike: TypeAlias = Card | str | SupportsIndex
Cards: TypeAlias = str | Card | Iterable[CardLike] | Mapping[Any, int]


def has_suit(card: Card) -> bool:
    return type(card) is Card


def _spelling(text: str) -> str:
    return text.strip()[:40].upper().translate(_SUIT_LETTERS)


def _find_card(text: str) -> Card | None:
    name = _spelling(text)
    if re.fullmatch(f"[{_PICTURES}]", name):
        row, place = divmod(ord(name) - 0x1F0A1, 16)
        rank = "A23456789TJ-QK--"[place]  # Unicode has a knight too.
        return _BY_NAME.get(rank + "SHDC"[row])
    words = re.split(r"[\s_-]+(?:OF[\s_-]+)?", name)
    for rank, suit in (
        [words] if len(words) == 2 else [(name[:-1], name[-1:]), (name[1:], name[:1])]
    ):
        rank = "T" if rank == "0" else rank
        if rank in _RANKS and suit in _SUITS:
            return _BY_NAME[_RANKS[rank] + _SUITS[suit]]
    return None


def to_cards(cards: Cards, *, suits_optional: bool = False) -> tuple[Card, ...]:
    """Read cards given as text (``"AS 6D"``), as one card, as a list, or as counts by card."""
    return tuple([to_card(card, suits_optional) for card in each_given(cards)])


def each_given(cards: Cards) -> Iterable[object]:
    """Return the cards one by one, as they were written."""
    members: object = cards
    if isinstance(cards, Card):
        members = [cards]
    elif isinstance(cards, str):
        members = _split(cards)
    elif isinstance(cards, Mapping):
        members = _counted_out(cards)
    elif not isinstance(cards, Iterable):
        raise CardError(f"cards must be text such as 'AS 6D' or a list, not {show(cards)}")
    return checks.items(members, "cards")


def _split(text: str) -> list[str]:
    words = " ".join(re.sub(f"(?=[{_PICTURES}])|,", " ", text).split())
    return re.sub(" of ", "_of_", words, flags=re.IGNORECASE).split()


def _counted_out(counts: Mapping[Any, Any]) -> Iterable[object]:
    copies = {card: checks.integer(count) for card, count in counts.items()}
    if any(count is None or count < 0 for count in copies.values()):
        raise CardError(f"a mapping must give how many of each card, not {show(counts)}")
    return (card for card, count in copies.items() for _ in range(count or 0))


def to_card(card: Any, suits_optional: bool = False) -> Card:
    """Read one card. Where suits are optional, so is a rank or a value, with 1 or 11 an ace."""
    if isinstance(card, Card):
        return card if suits_optional or has_suit(card) else Card.parse(str(card))
    if suits_optional and not (isinstance(card, str) and card in _BY_NAME):
        number = checks.integer(card)
        name = _spelling(card) if isinstance(card, str) else show(number)
        if rank := _RANKS.get("A" if name in ("1", "11") else name):
            return CARD_OF_RANK[rank]
    return Card.parse(card)


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
