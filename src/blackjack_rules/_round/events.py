"""What happens in a round, in order. No event shows a card before a player may see it."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import cast

import attrs

from .._base.text import show
from .._rulebook.payouts import Outcome
from .._values.actions import SPLITS, Action
from .._values.cards import Card
from .._values.dicts import Sendable, to_plain
from ..wire import EventDict
from .json_fields import Fields, require
from .wagers import Wager, WagerKind


@attrs.frozen(slots=False)
class Event(Sendable):
    """Something that happened in a round. This is the base of every kind of event.

    Later releases may add kinds, so ignore those that you don't know.

    Each event's ``(step, index)`` is greater than that of the event before, within a round and
    across all of a table's rounds. You can use that to skip an event that arrives twice. ``==``
    ignores ``step``, ``index``, ``hand_id`` and ``player``.
    """

    step: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """The step that the event was part of.

    In the events that a table's call returns, this is the table's step and not the round's.
    """
    index: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """The event's position among the round's events, from 0."""

    def to_dict(self) -> EventDict:
        """Return the fields and a ``type`` such as ``"card_dealt"``, for :func:`json.dumps`."""
        return cast(EventDict, {"type": TYPE_NAMES[type(self)], **to_plain(self)})

    @staticmethod
    def from_dict(data: Mapping[str, object]) -> "Event":
        """Make an event from the dict that :meth:`to_dict` gave, in this or an earlier release.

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
    """Cards were set aside unseen, before a new shoe's first deal (rule H4)."""

    count: int
    """How many."""


@attrs.frozen(slots=False)
class _HandEvent(Event):
    box: int
    """The box's number."""
    hand: int
    """The hand's position in its box at the time, from 0.

    A split moves the hands on its right along by one. To follow a hand, use ``hand_id``.
    """
    hand_id: int = attrs.field(default=0, kw_only=True, eq=False, repr=False)
    """The hand's id in its box, which never changes.

    The first hand is 0, and each hand that a split adds takes the next number.
    """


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
    """A player made a decision.

    No separate event reports the cards that a split or a switch moves. A split moves the hand's
    second card to a new hand on its right. A switch swaps the hand's second card with the second
    card of the next box.
    """

    action: Action
    """The decision."""
    for_less: Decimal | None = None
    """The stake of a double or of insurance, if it was less than the full stake."""


@attrs.frozen(slots=False)
class CardDiscarded(_HandEvent):
    """A Power Double card was given up, to be replaced."""

    card: Card
    """The card."""


@attrs.frozen(slots=False)
class FreeAmountAdded(_HandEvent):
    """The house staked a free double or split. The player's money does not change."""

    free: Decimal
    """The amount that the house added to the hand."""


class DiscardsShuffled(Event):
    """The shoe ran out, so the cards of its earlier rounds were shuffled to go on (rule H2)."""


class ShoeRetired(Event):
    """The shoe is finished, and the next round is dealt from a new shoe (rule H1)."""


@attrs.frozen(slots=False)
class MoneyEvent(Event):
    """The base of the events that move money.

    If you keep the wallets, add each event's ``amount`` to the player's wallet exactly once. Every
    wallet is then right, even after a void.

    All the events of one wager, from its stake to its settlement, have the same
    ``(box, kind, hand_id, name)``.
    """

    box: int
    """The box's number."""
    hand: int | None
    """The hand's position in its box at the time. Insurance and side bets have none."""
    kind: WagerKind
    """What the wager is on."""
    amount: Decimal
    """The change to the player's money: negative when it leaves the player."""
    name: str | None = attrs.field(default=None, kw_only=True)
    """The name of the side bet, if the wager is one."""
    hand_id: int | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The hand's id in its box, which never changes. Insurance and side bets have none."""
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
