"""What happens in a round, in order. No event shows a card before a player may see it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import cast

import attrs

from .._base.actions import SPLITS, Action
from .._base.text import show
from .._rulebook.payouts import Outcome
from .._values.cards import Card
from .._values.dicts import Sendable, to_plain
from ..wire import EventDict
from .json_fields import Fields, require
from .wagers import Wager, WagerKind


@attrs.frozen(slots=False)
class Event(Sendable):
    """The base of every event. Later releases may add kinds, so ignore those you don't know.

    ``(step, index)`` only ever rises: through a round, and through all of a table's rounds.
    Those two, ``hand_id`` and ``player`` are labels, with no part in equality.
    """

    step: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """The step that this was part of: the round's or, from a table's call, the table's."""
    index: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """Its place among the round's events, from 0."""

    def to_dict(self) -> EventDict:
        """Return the fields and a ``type`` such as ``"card_dealt"``, for :func:`json.dumps`."""
        return cast(EventDict, {"type": TYPE_NAMES[type(self)], **to_plain(self)})

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "Event":
        """Read what :meth:`to_dict` wrote, in this release or an earlier one.

        :raises InputError: If the type is unknown, or a field is missing or wrong.
        """
        fields = Fields(data, "an event")
        name = fields.get("type", str)
        require(name in _KINDS, f"the event {show(name)} is unknown")
        return fields.build(_KINDS[name])


@attrs.frozen(slots=False)
class RoundStarted(Event):
    """The first event of every round."""

    new_shoe: bool
    """Whether this is the shoe's first round, even if the host drew cards from it before."""


@attrs.frozen(slots=False)
class CardsBurned(Event):
    """Cards were set aside unseen, before a new shoe's first deal (H4)."""

    count: int
    """How many."""


@attrs.frozen(slots=False)
class _HandEvent(Event):
    box: int
    """The box's number."""
    hand: int
    """The hand's place in the box at the time. A split moves those on its right along."""
    hand_id: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """The hand's number in its box in order of making, which no split changes."""


@attrs.frozen(slots=False)
class CardDealt(_HandEvent):
    """A card went face up to a player's hand."""

    card: Card
    """The card."""


@attrs.frozen(slots=False)
class DealerDrew(Event):
    """A card went face up to the dealer. The first is the upcard."""

    card: Card
    """The card."""


class HoleCardDealt(Event):
    """A card went face down to the dealer."""


class DealerPeeked(Event):
    """The dealer checked the hole card for a natural. If there is one, it is revealed next."""


@attrs.frozen(slots=False)
class HoleCardRevealed(Event):
    """The hole card was turned over."""

    card: Card
    """The card."""


@attrs.frozen(slots=False)
class ActionTaken(_HandEvent):
    """A player decided.

    A split moves the hand's second card to a new hand on its right, and a switch swaps it with
    that of the next box.
    """

    action: Action
    """The decision."""
    for_less: Decimal | None = None
    """The amount of a double or of insurance that was for less than the full one."""


@attrs.frozen(slots=False)
class CardDiscarded(_HandEvent):
    """A Power Double card was given up, to be replaced."""

    card: Card
    """The card."""


@attrs.frozen(slots=False)
class FreeAmountAdded(_HandEvent):
    """The house paid for a double or a split. No money moves, so there is nothing to book."""

    free: Decimal
    """The free amount that it added to the hand."""


class DiscardsShuffled(Event):
    """The shoe ran out, and goes on with the cards of its earlier rounds (H2)."""


class ShoeRetired(Event):
    """The round has ended the shoe, so the next one is dealt from a new one (H1)."""


@attrs.frozen(slots=False)
class MoneyEvent(Event):
    """The base of the events that move money. Book each once and every wallet is right.

    ``(box, kind, hand_id, name)`` names one wager from its stake to its settlement.
    """

    box: int
    """The box's number."""
    hand: int | None
    """The hand's place in the box at the time. Only a wager on a hand has one."""
    kind: WagerKind
    """What the wager is on."""
    amount: Decimal
    """The change to the player's money: negative when it leaves the player."""
    name: str | None = attrs.field(default=None, kw_only=True)
    """The name of a side bet."""
    hand_id: int | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The hand's number in its box in order of making, which no split changes."""
    player: str | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """Whose money it is, in the events that a shared table's calls return."""


class StakePlaced(MoneyEvent):
    """A bet, a side bet, a double, a split or insurance was staked."""


@attrs.frozen(slots=False)
class WagerSettled(MoneyEvent):
    """A wager was decided. The amount is what it returns, its stake included."""

    outcome: Outcome
    """How the wager ended."""
    line: str | None = None
    """The name of the pay line that paid, for a side bet or a bonus."""


class WagerVoided(MoneyEvent):
    """A wager was called off. The amount is its stake, less anything that it had returned."""


TYPE_NAMES: dict[type[Event], str] = {
    kind: re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower()
    for base in (Event, _HandEvent, MoneyEvent)
    for kind in base.__subclasses__()
    if not kind.__subclasses__()
}
_KINDS = {name: kind for kind, name in TYPE_NAMES.items()}


def settled(wager: Wager) -> WagerSettled:
    place = wager.box, wager.hand, wager.kind
    return WagerSettled(*place, wager.returned, wager.outcome, wager.line, name=wager.name)


def hand_ids(actions: Iterable[ActionTaken], box: int) -> list[int]:
    """Return the ids of a box's hands, from left to right, after these actions."""
    ids = [0]
    for taken in actions:
        if taken.box == box and taken.action in SPLITS:
            ids.insert(taken.hand + 1, len(ids))
    return ids


def labelled(
    log: Sequence[Event], step_starts: Sequence[int], start: int = 0, step: int | None = None
) -> Iterator[Event]:
    """Yield a log's events from ``start`` with their labels, and any other ``step`` to give them.

    Rounds share the events in their logs, so each is copied.
    """
    splits: list[ActionTaken] = []
    own_step = 0
    for index, event in enumerate(log):
        own_step += index in step_starts
        fields = vars(event)
        if index >= start:
            copy = object.__new__(type(event))
            vars(copy).update(fields, step=step or own_step, index=index)
            if fields.get("hand") is not None:
                ids = hand_ids(splits, fields["box"])
                vars(copy)["hand_id"] = ids[min(fields["hand"], len(ids) - 1)]
            yield copy
        if isinstance(event, ActionTaken) and event.action in SPLITS:
            splits.append(event)
