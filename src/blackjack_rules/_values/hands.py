"""Hands and their totals."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Never, Self

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.hints import Hinting
from .._base.records import Record, new
from .cards import CARD_OF_RANK, Card, CardLike, Cards, cards_text, to_cards
from .money import Amount, to_amount, to_text

MOST_DOUBLES = 3


@attrs.frozen(init=False, slots=False, repr=False)
class Hand(Hinting, Record):
    """Some cards and their total.

    >>> hand = Hand.parse("AS 6D")
    >>> hand.total, hand.is_soft, hand.label
    (17, True, '7/17')

    Suits may be left out, as in ``Hand("A 6")`` or ``Hand([1, 6])``. Anything that then needs a
    suit, such as a side bet on a flush, raises :class:`CardError`.
    """

    cards: tuple[Card, ...]
    """The cards, in the order that they came."""
    total: int = attrs.field(eq=False)
    """The best total: one ace counts as 11, unless that would take the hand over 21."""
    hard_total: int = attrs.field(eq=False)
    """The total with every ace counted as 1."""
    is_soft: bool = attrs.field(eq=False)
    """Whether an ace is counted as 11."""
    is_bust: bool = attrs.field(eq=False)
    """Whether the total is over 21."""

    _hints = {  # noqa: RUF012 (it is a ClassVar)
        ("value", "score", "points"): "see hand.total",
        (
            "add",
            "add_card",
            "append",
            "hit",
        ): "a hand never changes: write Hand([*hand.cards, card])",
        ("is_blackjack", "is_natural"): "a split 21 is not one, so ask the box: box.is_natural",
    }

    def __init__(self, cards: Cards = (), *more: Never) -> None:
        if more:
            raise InputError(
                "give a hand's cards together, as Hand('AS KD') or Hand([first, second])"
            )
        cards = to_cards(cards, suits_optional=True)
        Hand.__attrs_init__(self, cards, *count(cards))

    @classmethod
    def parse(cls, text: str) -> Self:
        """Make a hand from cards that are separated by spaces or commas, such as ``"AS 6D"``."""
        return cls(text)

    @property
    def label(self) -> str:
        """The total as a table shows it: ``17``, or ``7/17`` when soft and under 21."""
        has_two_totals = self.is_soft and self.total < 21
        return f"{self.hard_total}/{self.total}" if has_two_totals else str(self.total)

    def __len__(self) -> int:
        return len(self.cards)

    def __bool__(self) -> bool:
        return True  # Hosts write `if view.active_hand`, which may not have its cards yet.

    def __str__(self) -> str:
        return cards_text(self.cards)

    def __repr__(self) -> str:
        return f"Hand('{self}')"

    def _repr_svg_(self) -> str:
        from .._display.card_pictures import hand_svg

        return hand_svg([card.label for card in self.cards], self.label)


@attrs.frozen(init=False, slots=False, repr=False)
class PlayerHand(Hand):  # type: ignore[override]  # mypy minds the unused __attrs_init__.
    """A player's :class:`Hand`, with the decisions that change what it pays, such as a double."""

    doubled: bool
    """Whether the stake was doubled, by a double or a Power Double."""
    surrendered: bool
    """Whether the hand was surrendered."""

    doubles: int = attrs.field(
        default=attrs.Factory(lambda hand: int(hand.doubled), takes_self=True), kw_only=True
    )
    """How many times the hand was doubled. Passing more than 0 sets ``doubled``."""
    doubled_for: tuple[Decimal, ...] = attrs.field(default=(), kw_only=True)
    """The stake that each double added, if any double was for less than the full stake.

    Otherwise it is empty. Passing these amounts sets ``doubles``.
    """
    rescued: bool = attrs.field(default=False, kw_only=True)
    """Whether the hand was given up after doubling, so that its last double came back."""
    from_power_split: bool = attrs.field(default=False, kw_only=True, eq=False)
    """Whether this is the hand that a Power Split added to the box.

    It matters in a game with free splits, because the player still pays for a Power Split.
    """

    def __init__(
        self,
        cards: Cards,
        doubled: bool = False,
        surrendered: bool = False,
        *,
        doubles: int = 0,
        doubled_for: Iterable[Amount] = (),
        rescued: bool = False,
        from_power_split: bool = False,
    ) -> None:
        super().__init__(cards)
        amounts = tuple(to_amount(a, "a double") for a in checks.items(doubled_for, "doubled_for"))
        times = checks.whole_number(doubles, "doubles", 0, MOST_DOUBLES)
        if amounts and times not in (0, len(amounts)):
            raise InputError(f"doubled_for must have an amount for each of {times} doubles")
        times = times or len(amounts) or int(checks.flag(doubled, "doubled"))
        self.__dict__.update(
            doubled=times > 0,
            surrendered=checks.flag(surrendered, "surrendered"),
            doubles=times,
            doubled_for=amounts,
            rescued=checks.flag(rescued, "rescued"),
            from_power_split=checks.flag(from_power_split, "from_power_split"),
        )

    def __repr__(self) -> str:
        flags = "".join(f", {name}={value!r}" for name, value in flags_of(self).items())
        return f"PlayerHand('{self}'{flags})"


def flags_of(hand: PlayerHand) -> dict[str, Any]:
    """Return the arguments that make a hand what it is, besides its cards."""
    flags = {
        "doubled": hand.doubled,
        "surrendered": hand.surrendered,
        "doubles": hand.doubles if hand.doubles > 1 else 0,
        "doubled_for": [to_text(amount) for amount in hand.doubled_for],
        "rescued": hand.rescued,
        "from_power_split": hand.from_power_split,
    }
    return {name: value for name, value in flags.items() if value}


def cards_of(hand: Hand | Cards) -> tuple[Card, ...]:
    """Read a hand's cards, with or without their suits."""
    return hand.cards if isinstance(hand, Hand) else to_cards(hand, suits_optional=True)


def read_shown(upcard: CardLike | Cards) -> tuple[Card, ...]:
    """Read the dealer's face-up card, or cards."""
    if isinstance(upcard, Card):
        return (upcard,)
    return cards_of(upcard if isinstance(upcard, Iterable) else [upcard])


def read_ranks(hand: Hand | Cards) -> tuple[Card, ...]:
    """Read cards whose suits do not matter, as one stand-in for each rank."""
    return tuple(CARD_OF_RANK[card.rank] for card in cards_of(hand))


def add_value(hard: int, is_soft: bool, value: int) -> tuple[int, bool]:
    """Return the hard total with one more card, and whether an ace then counts 11 (C1)."""
    hard += value
    return hard, hard <= 11 and (is_soft or value == 1)


def count(cards: tuple[Card, ...]) -> tuple[int, int, bool, bool]:
    """Return what cards count, as a hand's ``total``, ``hard_total``, ``is_soft`` and ``is_bust``.

    Whatever a player is shown is counted here, since a rule's state forgets a bust's total.
    """
    hard_total, is_soft = 0, False
    for card in cards:
        hard_total, is_soft = add_value(hard_total, is_soft, card.value)
    return hard_total + 10 * is_soft, hard_total, is_soft, hard_total > 21


def make_hand(cards: tuple[Card, ...]) -> Hand:
    """Build a hand from the library's own cards, which need no checks."""
    hand = new(Hand)
    hand.__attrs_init__(cards, *count(cards))
    return hand


def is_two_card_21(hand: Hand) -> bool:
    """Whether the cards are those of a natural. In a split box they are not one (C2)."""
    return hand.total == 21 and len(hand.cards) == 2
