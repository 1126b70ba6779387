"""A round as a player may see it. Send these to clients, never the round."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, cast

import attrs

from .._base.actions import Action
from .._base.records import Record
from .._things.cards import Card
from .._things.hands import Hand, PlayerHand
from .._things.money import ZERO
from .._things.plain import Sendable, to_plain
from ..wire import RoundViewDict
from .choices import Choice
from .phases import Phase
from .settlement import Settlement, Wager


@attrs.frozen(slots=False)
class HandView(PlayerHand):
    """A :class:`PlayerHand`, with its stake and its place in the round."""

    stake: Decimal
    """What is staked on the hand, a double included."""
    is_active: bool
    """Whether it is this hand's turn."""
    result: Wager | None
    """What became of the hand, once the round is over."""
    free: Decimal = ZERO
    """What the house has added for free doubles and splits."""
    hand_id: int = 0
    """The hand's number in its box in order of making, which no split changes."""


@attrs.frozen(slots=False)
class SideBetView(Record):
    """A side bet in play."""

    name: str
    """Its name in the rules."""
    stake: Decimal
    """What is staked on it."""
    result: Wager | None
    """What became of it. Most are decided straight after the deal."""


@attrs.frozen(slots=False)
class BoxView(Record):
    """A box in play."""

    number: int
    """The box's place at the table, from 0."""
    bet: Decimal
    """The opening bet."""
    hands: tuple[HandView, ...]
    """The hands, from left to right."""
    is_natural: bool
    """Whether the first two cards are an ace and a ten."""
    power_split: bool
    """Whether the box made a Power Split."""
    even_money: bool
    """Whether the box took even money."""
    insurance: Decimal
    """The insurance stake, or 0."""
    insurance_result: Wager | None
    """What became of the insurance, once the round is over."""
    offer: Choice | None
    """The offer that the box has still to answer in this phase, even before its turn.

    It shows whatever the balance: see :meth:`Table.can_accept_offers`.
    """
    switched: bool = False
    """Whether the box swapped second cards with its partner."""
    side_bets: tuple[SideBetView, ...] = ()
    """The box's side bets, in order of name."""

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        super().__setstate__(state)
        if "switched" not in state:  # Release 1.0 gave hands no ids.
            for place, hand in enumerate(self.hands):
                vars(hand)["hand_id"] = place


@attrs.frozen(slots=False)
class RoundView(Sendable):
    """All that a player may see of a round."""

    step: int
    """The step to send back with an action: the round's or, in a table's view, the table's."""
    phase: Phase
    """What the round is waiting for."""
    is_over: bool
    """Whether the round is settled or void."""
    is_void: bool
    """Whether the round was called off."""
    boxes: tuple[BoxView, ...]
    """The boxes in play."""
    dealer: Hand
    """The dealer's face-up cards, upcard first."""
    dealer_has_natural: bool
    """Whether the face-up cards are a natural."""
    hole_card_down: bool
    """Whether the dealer also has a card face down."""
    legal_actions: tuple[Action, ...]
    """What the active hand may do."""
    choices: tuple[Choice, ...]
    """The legal actions with their costs."""
    default_action: Action | None
    """The action that stakes nothing more, for a player who has walked away."""
    cards_dealt: tuple[Card | None, ...]
    """Every card in the order that it left the shoe, with ``None`` for one burned or face down."""
    settlement: Settlement | None
    """What the round pays, once it is over."""
    discards_shuffled: bool = False
    """Whether the shoe ran out in this round, so that earlier rounds' cards are back in it."""

    @property
    def active_box(self) -> BoxView | None:
        """The box whose turn it is."""
        return next((box for box in self.boxes if any(hand.is_active for hand in box.hands)), None)

    @property
    def active_hand(self) -> HandView | None:
        """The hand whose turn it is."""
        for box in self.boxes:
            for hand in box.hands:
                if hand.is_active:
                    return hand
        return None

    def to_dict(self) -> RoundViewDict:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return cast(RoundViewDict, to_plain(self))
