"""A betting spot and its hands."""

from collections.abc import Iterable
from decimal import Decimal

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.records import Record
from .cards import Cards
from .hands import Hand, PlayerHand, cards_of, is_two_card_21
from .money import Amount, to_amount

MOST_BOXES = 7
MOST_HANDS = 8


@attrs.frozen(init=False, slots=False)
class Box(Record):
    """One betting spot. It holds more than one hand after a split.

    Stakes follow from the bet and the flags. A hand may be given as its cards alone.

    >>> Box(bet=10, hands=["8S TD", PlayerHand("8H 3C 9D", doubled=True)]).hands[1].total
    20
    """

    number: int
    """The box's place at the table, from 0."""
    bet: Decimal
    """The opening bet."""
    hands: tuple[PlayerHand, ...]
    """The hands, from left to right."""
    insured: bool
    """Whether the box took insurance."""
    even_money: bool
    """Whether the box took even money."""
    is_natural: bool = attrs.field(eq=False, repr=False)
    """Whether the box's first two cards are an ace and a ten (C2)."""

    def __init__(
        self,
        number: int = 0,
        *,
        bet: Amount,
        hands: Iterable[Hand | Cards],
        insured: bool = False,
        even_money: bool = False,
    ) -> None:
        player_hands = tuple(map(_to_player_hand, checks.items(hands, "hands")))
        if not player_hands:
            raise InputError("a box needs at least one hand")
        box = make_box(
            checks.whole_number(number, "a box number", 0, MOST_BOXES - 1),
            to_amount(bet, "a bet"),
            player_hands,
            checks.flag(insured, "insured"),
            checks.flag(even_money, "even_money"),
        )
        self.__dict__.update(box.__dict__)

    @classmethod
    def of(
        cls,
        cards: Hand | Cards,
        bet: Amount,
        *,
        number: int = 0,
        doubled: bool = False,
        surrendered: bool = False,
        insured: bool = False,
        even_money: bool = False,
    ) -> "Box":
        """Make a box with one hand."""
        given = _to_player_hand(cards)
        hand = PlayerHand(given.cards, given.doubled or doubled, given.surrendered or surrendered)
        return cls(number, bet=bet, hands=[hand], insured=insured, even_money=even_money)


def _to_player_hand(hand: object) -> PlayerHand:
    if isinstance(hand, PlayerHand):
        return PlayerHand(hand.cards, hand.doubled, hand.surrendered)
    return PlayerHand(cards_of(hand))  # type: ignore[arg-type]


def make_box(
    number: int,
    bet: Decimal,
    hands: tuple[PlayerHand, ...],
    insured: bool = False,
    even_money: bool = False,
) -> Box:
    """Build a box from values that need no checks."""
    fields = {
        "number": number,
        "bet": bet,
        "hands": hands,
        "insured": insured,
        "even_money": even_money,
        "is_natural": len(hands) == 1 and is_two_card_21(hands[0]),
    }
    box = object.__new__(Box)
    object.__setattr__(box, "__dict__", fields)
    return box
