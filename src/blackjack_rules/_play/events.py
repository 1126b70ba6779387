"""What happens in a round, in order. No event shows a card before a player may see it."""

import re
from decimal import Decimal
from typing import Any

import attrs

from .._model.actions import Action
from .._model.cards import Card
from .._model.plain import to_plain
from .settlement import Outcome, WagerKind


@attrs.frozen
class Event:
    """The base of every event. Later releases may add kinds, so ignore those you don't know."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields and a ``type`` such as ``"card_dealt"``, for :func:`json.dumps`."""
        return {"type": type_name(type(self)), **to_plain(self)}


def type_name(kind: type[Event]) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()


@attrs.frozen
class RoundStarted(Event):
    """The first event of every round."""

    new_shoe: bool
    """Whether this is the shoe's first round, even if the host drew cards from it before."""


@attrs.frozen
class CardDealt(Event):
    """A card went face up to a player's hand."""

    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box."""
    card: Card
    """The card."""


@attrs.frozen
class DealerDrew(Event):
    """A card went face up to the dealer. The first is the upcard."""

    card: Card
    """The card."""


@attrs.frozen
class HoleCardDealt(Event):
    """A card went face down to the dealer."""


@attrs.frozen
class DealerPeeked(Event):
    """The dealer checked the hole card for a natural. If there is one, it is revealed next."""


@attrs.frozen
class HoleCardRevealed(Event):
    """The hole card was turned over."""

    card: Card
    """The card."""


@attrs.frozen
class ActionTaken(Event):
    """A player decided. A split moves the hand's second card to a new hand on its right."""

    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box."""
    action: Action
    """The decision."""


@attrs.frozen
class CardDiscarded(Event):
    """A Power Double card was given up, to be replaced."""

    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box."""
    card: Card
    """The card."""


@attrs.frozen
class DiscardsShuffled(Event):
    """The shoe ran out, and goes on with the cards of its earlier rounds (H2)."""


@attrs.frozen
class ShoeRetired(Event):
    """The round has ended the shoe, so the next one is dealt from a new one (H1)."""


@attrs.frozen
class MoneyEvent(Event):
    """The base of the events that move money. Book each once and every wallet is right."""

    box: int
    """The box's number."""
    hand: int | None
    """The hand's place in the box at the time. Insurance has none."""
    kind: WagerKind
    """What the wager is on."""
    amount: Decimal
    """The change to the player's money: negative when it leaves the player."""


@attrs.frozen
class StakePlaced(MoneyEvent):
    """A bet, a double, a split or insurance was staked."""


@attrs.frozen
class WagerSettled(MoneyEvent):
    """A wager was decided. The amount is what it returns, its stake included."""

    outcome: Outcome
    """How the wager ended."""


@attrs.frozen
class WagerVoided(MoneyEvent):
    """A wager was called off. The amount is its stake, less anything that it had returned."""
