"""A betting spot and its hands."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.reasons import Reason
from .._base.records import EMPTY, FrozenMap, Record, new
from .._base.text import show
from .cards import Card, Cards
from .hands import Hand, PlayerHand, cards_of, flags_of, is_two_card_21
from .money import Amount, to_amount

MOST_BOXES = 7
MOST_HANDS = 8


@attrs.frozen(init=False, slots=False)
class Box(Record):
    """One betting spot, with its bet and its hands. It holds several hands after a split.

    Make boxes to describe finished hands to :func:`settle`. Give only the opening bet: the stakes
    of doubles, splits and insurance are worked out from it. A hand may be given as its cards alone,
    or as a :class:`PlayerHand` that says what the player did.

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
    """Whether the box was dealt an ace and a ten-value card, and did not switch (rule C2)."""
    insured_for: Decimal | None = attrs.field(default=None, repr=False)
    """The insurance stake, if it was less than the full one. Passing it sets ``insured``."""
    switched: bool = attrs.field(default=False, repr=False)
    """Whether the box swapped second cards with its partner."""
    side_bets: Mapping[str, Decimal] = attrs.field(default=EMPTY, repr=False)
    """The amount of each side bet, by name."""
    dealt: tuple[Card, ...] = attrs.field(default=(), repr=False)
    """The box's first two cards, as they were dealt.

    Side bets are paid on these cards. Give them only after a switch or a resplit, when the hands no
    longer show which cards they were.
    """

    def __init__(
        self,
        number: int = 0,
        *,
        bet: Amount,
        hands: Iterable[Hand | Cards],
        insured: bool = False,
        even_money: bool = False,
        insured_for: Amount | None = None,
        switched: bool = False,
        side_bets: Mapping[str, Amount] | None = None,
        dealt: Cards = (),
    ) -> None:
        player_hands = tuple(map(_to_player_hand, checks.items(hands, "hands")))
        if not player_hands:
            raise InputError("a box needs at least one hand")
        amounts = checks.mapping({} if side_bets is None else side_bets, "side_bets").items()
        box = make_box(
            box_number(number),
            to_amount(bet, "a bet"),
            player_hands,
            insured=checks.flag(insured, "insured") or insured_for is not None,
            even_money=checks.flag(even_money, "even_money"),
            insured_for=None if insured_for is None else to_amount(insured_for, "insured_for"),
            switched=checks.flag(switched, "switched"),
            side_bets=FrozenMap((str(name), to_amount(a, "a side bet")) for name, a in amounts),
            dealt=cards_of(dealt),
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
        side_bets: Mapping[str, Amount] | None = None,
    ) -> "Box":
        """Make a box that has not split, such as ``Box.of("KS 9D", bet=10)``.

        :param cards: All the cards of its one hand.
        :param bet: The opening bet, before any double.
        :param number: The box's place at the table. Boxes that are settled together need different
            numbers.
        :param doubled: Whether the hand was doubled.
        :param surrendered: Whether the hand was surrendered.
        :param insured: Whether the box took insurance.
        :param even_money: Whether the box took even money.
        :param side_bets: The amount of each side bet, by name.
        """
        given = _to_player_hand(cards)
        flags: dict[str, Any] = {"doubled": doubled, "surrendered": surrendered} | flags_of(given)
        hands = [PlayerHand(given.cards, **flags)]
        return cls(
            number,
            bet=bet,
            hands=hands,
            insured=insured,
            even_money=even_money,
            side_bets=side_bets,
        )


def box_number(box: object, boxes: int = MOST_BOXES) -> int:
    """Return a caller's box number, if a table of so many boxes has it."""
    number = box if type(box) is int else checks.integer(box)
    if number is None or not 0 <= number < boxes:
        message = f"a box number must be a whole number from 0 to {boxes - 1}, not {show(box)}"
        raise InputError(message, reason=Reason.UNKNOWN_BOX, boxes=boxes, value=show(box))
    return number


def _to_player_hand(hand: object) -> PlayerHand:
    if isinstance(hand, PlayerHand):
        return PlayerHand(hand.cards, **flags_of(hand))
    return PlayerHand(cards_of(hand))  # type: ignore[arg-type]


def make_box(
    number: int,
    bet: Decimal,
    hands: tuple[PlayerHand, ...],
    *,
    insured: bool,
    even_money: bool,
    insured_for: Decimal | None,
    switched: bool,
    side_bets: Mapping[str, Decimal],
    dealt: tuple[Card, ...],
) -> Box:
    """Build a box from values that need no checks."""
    is_natural = len(hands) == 1 and is_two_card_21(hands[0]) and not switched
    box = new(Box)
    box.__attrs_init__(
        number, bet, hands, insured, even_money, is_natural, insured_for, switched, side_bets, dealt
    )
    return box
