"""The 52 cards."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NoReturn, TypeAlias, final

from . import checks
from .errors import CardError
from .text import show


class Rank(StrEnum):
    """A card's rank. Its string is the first letter of the card's."""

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
    """A card's suit. Its string is the second letter of the card's."""

    SPADES = "S"
    HEARTS = "H"
    DIAMONDS = "D"
    CLUBS = "C"


_SYMBOLS = dict(zip(Suit, "♠♥♦♣", strict=True))
# Phones add a variation selector after a suit, to draw it as an emoji or as text.
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "SHDCSHDC", "\ufe0e\ufe0f")


@final
class Card:
    """One of 52 shared, immutable cards.

    >>> Card.parse("10♠") is Card(Rank.TEN, Suit.SPADES)
    True
    >>> str(Card.parse("10s"))
    'TS'
    """

    __slots__ = ("rank", "suit", "value")

    rank: Rank
    """The rank."""
    suit: Suit
    """The suit."""
    value: int
    """What the card counts, with an ace as 1 (C1)."""

    def __new__(cls, rank: Rank | str, suit: Suit | str) -> "Card":
        return cls.parse(f"{rank}{suit}")

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card such as ``"TS"``, ``"10s"`` or ``"10♠"``."""
        card = _BY_NAME.get(_spelling(text)) if isinstance(text, str) else None
        if card is None:
            raise CardError(
                f"{show(text)} is not a card: write a rank (A, 2-10, T, J, Q, K) "
                "and a suit (S, H, D, C), such as 'AS' or '10h'"
            )
        return card

    @property
    def label(self) -> str:
        """The card as a player reads it, such as ``10♠``."""
        return self.rank.replace("T", "10") + _SYMBOLS[self.suit]

    def __str__(self) -> str:
        return self.rank + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return Card, (self.rank.value, self.suit.value)

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Card cannot be changed")

    __delattr__ = __setattr__


def _spelling(text: str) -> str:
    return text.strip().upper().translate(_SUIT_LETTERS).replace("10", "T")


def _print_card(rank: Rank, suit: Suit, value: int) -> Card:
    card = object.__new__(Card)
    for name, fact in (("rank", rank), ("suit", suit), ("value", value)):
        object.__setattr__(card, name, fact)
    return card


# The order is part of the shuffle's definition.
DECK = tuple(
    _print_card(rank, suit, min(number, 10))
    for suit in Suit
    for number, rank in enumerate(Rank, start=1)
)
# Stand-ins, for where the suit does not matter.
CARD_OF_RANK = {str(card.rank): card for card in DECK[: len(Rank)]}
CARD_OF_VALUE = {card.value: card for card in DECK[:10]}
_BY_NAME = {str(card): card for card in DECK}

Cards: TypeAlias = str | Card | Iterable[Card | str]


def to_cards(cards: Cards, *, suits_optional: bool = False) -> tuple[Card, ...]:
    """Read cards given as text (``"AS 6D"``), as one card, or as a list of either."""
    if isinstance(cards, Card):
        return (cards,)
    if isinstance(cards, str):
        cards = cards.replace(",", " ").split()
    if not isinstance(cards, Iterable):
        raise CardError(f"cards must be text such as 'AS 6D' or a list, not {show(cards)}")
    return tuple(_to_card(card, suits_optional) for card in checks.items(cards, "cards"))


def _to_card(card: Any, suits_optional: bool) -> Card:
    if isinstance(card, Card):
        return card
    if suits_optional and isinstance(card, str) and _spelling(card) in CARD_OF_RANK:
        return CARD_OF_RANK[_spelling(card)]
    return Card.parse(card)


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
