"""What happens in a round, in order. No event shows a card before a player may see it."""

import re
from decimal import Decimal
from typing import Any

import attrs

from .._base.actions import Action
from .._base.records import Record
from .._rulebook.payouts import Outcome
from .._things.cards import Card
from .._things.plain import to_plain
from .settlement import Wager, WagerKind


@attrs.frozen(slots=False)
class Event(Record):
    """The base of every event. Later releases may add kinds, so ignore those you don't know."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields and a ``type`` such as ``"card_dealt"``, for :func:`json.dumps`."""
        return {"type": type_name(type(self)), **to_plain(self)}


def type_name(kind: type[Event]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


@attrs.frozen(slots=False)
class RoundStarted(Event):
    """The first event of every round."""

    new_shoe: bool
    """Whether this is the shoe's first round, even if the host drew cards from it before."""


@attrs.frozen(slots=False)
class CardDealt(Event):
    """A card went face up to a player's hand."""

    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box."""
    card: Card
    """The card."""


@attrs.frozen(slots=False)
class DealerDrew(Event):
    """A card went face up to the dealer. The first is the upcard."""

    card: Card
    """The card."""


@attrs.frozen(slots=False)
class HoleCardDealt(Event):
    """A card went face down to the dealer."""


@attrs.frozen(slots=False)
class DealerPeeked(Event):
    """The dealer checked the hole card for a natural. If there is one, it is revealed next."""


@attrs.frozen(slots=False)
class HoleCardRevealed(Event):
    """The hole card was turned over."""

    card: Card
    """The card."""


@attrs.frozen(slots=False)
class ActionTaken(Event):
    """A player decided. A split moves the hand's second card to a new hand on its right."""

    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box."""
    action: Action
    """The decision."""


@attrs.frozen(slots=False)
class CardDiscarded(Event):
    """A Power Double card was given up, to be replaced."""

    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box."""
    card: Card
    """The card."""


@attrs.frozen(slots=False)
class DiscardsShuffled(Event):
    """The shoe ran out, and goes on with the cards of its earlier rounds (H2)."""


@attrs.frozen(slots=False)
class ShoeRetired(Event):
    """The round has ended the shoe, so the next one is dealt from a new one (H1)."""


@attrs.frozen(slots=False)
class MoneyEvent(Event):
    """The base of the events that move money. Book each once and every wallet is right."""

    box: int
    """The box's number."""
    hand: int | None
    """The hand's place in the box at the time. Only a wager on a hand has one."""
    kind: WagerKind
    """What the wager is on."""
    amount: Decimal
    """The change to the player's money: negative when it leaves the player."""


@attrs.frozen(slots=False)
class StakePlaced(MoneyEvent):
    """A bet, a double, a split or insurance was staked."""


@attrs.frozen(slots=False)
class WagerSettled(MoneyEvent):
    """A wager was decided. The amount is what it returns, its stake included."""

    outcome: Outcome
    """How the wager ended."""


@attrs.frozen(slots=False)
class WagerVoided(MoneyEvent):
    """A wager was called off. The amount is its stake, less anything that it had returned."""


def settled(wager: Wager) -> WagerSettled:
    return WagerSettled(wager.box, wager.hand, wager.kind, wager.returned, wager.outcome)
