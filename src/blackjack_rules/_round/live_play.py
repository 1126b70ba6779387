"""A round whose cards the host enters, one at a time."""

from decimal import Decimal
from typing import Any, Literal, NamedTuple, Self

import attrs

from .._base.errors import BlackjackError, CardError, CorrectionError, InputError
from .._base.reasons import Reason
from .._base.records import Record
from .._values.actions import Action
from .._values.cards import Card
from . import events
from .engine import Play
from .numbering import Numbering

_KINDS: dict[Any, Any] = {
    Play.deal_to_box: "hand",
    Play.deal_to_hand: "hand",
    Play.deal_upcard: "dealer",
    Play.deal_to_dealer: "dealer",
    Play.deal_hole_card: "hole_card",
    Play.hear_peek: "peek",
    Play.turn_hole_card: "hole_card_turned",
}


@attrs.frozen(slots=False)
class Awaiting(Record):
    """What a :class:`LiveRound` needs next."""

    kind: Literal["hand", "dealer", "hole_card", "peek", "hole_card_turned"]
    """What to enter next.

    ``"hand"`` and ``"dealer"`` ask for a face-up card. ``"hole_card"`` asks for the dealer's
    face-down card, or ``None`` if you cannot see it. After ``None``, ``"peek"`` asks whether the
    dealer found a natural, and ``"hole_card_turned"`` asks for the card once it is shown.
    """
    box: int | None = None
    """The number of the box that gets the card, if ``kind`` is ``"hand"``."""
    hand: int | None = None
    """Which of that box's hands gets the card, counting from 0 on the left."""

    def __str__(self) -> str:
        if self.kind == "hand":
            return f"a card for box {self.box}, hand {self.hand}"
        if self.kind == "dealer":
            return "a card for the dealer"
        return f"the {self.kind.replace('_', ' ')}"


class Entry(NamedTuple):
    """One thing that the host entered: a card, the peek's answer, or an action."""

    value: Card | bool | events.ActionTaken | None
    awaited: Awaiting | None = None
    place: int | None = None  # A card's, among those dealt.


class LivePlay(Play):
    entries: tuple[Entry, ...] = ()
    peek_answer: bool | None = None  # Where the hole card was unknown.
    steps = points = Numbering()
    repaid_at = 0  # The point of the last correction that changed what had been paid.

    def copy(self) -> Self:
        twin = super().copy()
        twin.entries, twin.peek_answer = self.entries, self.peek_answer
        twin.steps, twin.points, twin.repaid_at = self.steps, self.points, self.repaid_at
        return twin

    @property
    def point_count(self) -> int:
        return len(self.entries) + self.is_void

    def _renumber(self) -> None:
        """Make stale every guard that was given out before a correction or a rewind."""
        self.steps = self.steps.renewed(len(self.step_starts))
        self.points = self.points.renewed(self.point_count)

    def take_over_from(self, later: "LivePlay") -> None:
        """Take the place of a play that was corrected or rewound to this one."""
        self.steps = later.steps.withdrawn(len(later.step_starts), len(self.step_starts))
        self.points = later.points.withdrawn(later.point_count, self.point_count)
        self.repaid_at = min(later.repaid_at, self.points.latest(self.point_count))

    @property
    def awaiting(self) -> Awaiting | None:
        if self.receiver is None:
            return None
        kind = _KINDS[self.receiver]
        return Awaiting(kind, self.box, self.place) if kind == "hand" else Awaiting(kind)

    def feed(self, value: Card | bool | None) -> None:
        """Hand over a card, ``None`` for a hole card that is unknown, or the peek's answer."""
        awaited, receiver = self.awaiting, self.receiver
        kind = awaited and awaited.kind
        if not receiver or (kind == "peek") != isinstance(value, bool):
            waiting = f"waiting for {awaited or 'an action'}" if not self.settlement else "over"
            raise InputError(f"the round is {waiting}", reason=Reason.NOT_AWAITED, awaiting=kind)
        if value is None and kind != "hole_card":
            raise CardError(f"only the hole card may be unknown, and {awaited} is awaited")
        place = self.hole_place if kind == "hole_card_turned" else len(self.cards)
        if isinstance(value, bool):
            self.peek_answer = value
        elif value is not None:
            self._check_card(value, is_hole_card=kind == "hole_card_turned")
        self._renumber()
        self.entries += (Entry(value, awaited, place if isinstance(value, Card) else None),)
        receiver(self, value)

    def _check_card(self, card: Card, is_hole_card: bool) -> None:
        makeup = self.graph.makeup
        held = sum(entry.value is card for entry in self.entries)
        if card not in makeup.deck or (held >= makeup.decks and not makeup.is_infinite):
            message = f"{makeup} cannot hold {'another ' * bool(held)}{card}"
            raise CardError(message, reason=Reason.NOT_IN_SHOE, card=str(card))
        is_natural = self.dealer.after[card.value].ending.is_natural
        if is_hole_card and self.peek_answer not in (None, is_natural):
            found = "no" if is_natural else "a"
            message = f"the peek found {found} natural, so the hole card is not {card}"
            raise CardError(message, reason=Reason.CONTRADICTS_PEEK, card=str(card))

    def apply(self, action: Action, less: Decimal | None = None) -> None:
        self._renumber()
        super().apply(action, less)
        self.entries += (Entry(self.actions[-1]),)

    def void(self) -> None:
        self._renumber()
        super().void()

    def restarted(self) -> Self:
        is_new = events.RoundStarted(True) in self.log[:1]
        return type(self)(self.rules, self.graph, self.bets, self.side_bets, is_new)

    def enter(self, value: Card | bool | events.ActionTaken | None) -> None:
        if isinstance(value, events.ActionTaken):
            self.apply_again(value)
        else:
            self.feed(value)

    def rewound(self, point: int) -> Self:
        play = self.restarted()
        for entry in self.entries[:point]:
            play.enter(entry.value)
        return play

    def replay(self, step: int) -> Self:
        points = [
            at
            for at, entry in enumerate(self.entries)
            if isinstance(entry.value, events.ActionTaken)
        ]
        play = self.rewound(points[step] if step < len(points) else len(self.entries))
        if step > len(points):
            play.void()
        return play

    def corrected(self, place: int, card: Card) -> Self:
        """Enter everything again with one card changed, each thing where it went before."""
        points = [point for point, entry in enumerate(self.entries) if entry.place == place]
        if not points:
            raise InputError(f"no card has been read for place {place} among the cards dealt")
        play = self.rewound(points[0])
        play.feed(card)
        for count, entry in list(enumerate(self.entries))[points[0] + 1 :]:
            point = self.points.latest(count)
            if entry.awaited and entry.awaited != play.awaiting:
                now = play.awaiting or ("nothing more" if play.settlement else "an action")
                raise CorrectionError(
                    f"with {card}, {now} is due in place of {entry.awaited}", point
                )
            try:
                play.enter(entry.value)
            except BlackjackError as error:
                raise CorrectionError(
                    f"with {card}, what came later is refused ({error})", point
                ) from None
        if self.is_void:
            play.void()
        play.take_over_from(self)
        play._renumber()
        if play._money_events() != self._money_events():
            play.repaid_at = play.points.latest(play.point_count)
        return play

    def _money_events(self) -> list[events.MoneyEvent]:
        return [event for event in self.log if isinstance(event, events.MoneyEvent)]
