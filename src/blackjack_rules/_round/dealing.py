"""Where a round's cards come from: a shoe, or else the host, one at a time."""

from decimal import Decimal
from typing import Any, Literal, NamedTuple, Self

import attrs

from .._base.errors import BlackjackError, CardError, CorrectionError, InputError, warn
from .._base.reasons import Reason
from .._base.records import Record
from .._options.options import makeup_of
from .._options.rules import Rules
from .._rulebook.dealer import cut_card
from .._rulebook.graph import Graph
from .._values.actions import Action
from .._values.cards import Card
from .._values.shoe import Shoe, ShoeState, Unshown, make_shoe
from .._values.shuffle import Order
from . import events
from .bets import Bets, SideBets
from .engine import SHOE_RETIRED, Play


class ShoePlay(Play):
    """A play that hands itself each card that it asks for."""

    __slots__ = ("dealt", "order", "retires_shoe", "start")

    def __init__(self, rules: Rules, graph: Graph, bets: Bets, sides: SideBets, start: ShoeState):
        Play.__init__(self, rules, graph, bets, sides, not start.is_used)
        self.start, self.order, self.dealt = start, start.order, start.dealt
        self.retires_shoe = False

    def copy(self) -> Self:
        twin = Play.copy(self)
        twin.start = self.start
        twin.order = self.order
        twin.dealt = self.dealt
        twin.retires_shoe = self.retires_shoe
        return twin

    @property
    def first_shoe(self) -> Shoe:
        return make_shoe(self.start)

    @property
    def shoe_now(self) -> ShoeState:
        """The shoe as the round has left it so far, with a note of a hole card that is down."""
        first, unshown = self.start.dealt, self.start.unshown
        if self.discards_shuffled:  # The new order begins with this round's cards.
            first, unshown = 0, ()
        if self.hole_place is not None and self.order.seed:
            unshown += (Unshown(first + self.hole_place, self.ruled_out_by_peek),)
        return ShoeState(self.order, self.dealt, True, unshown)

    def replay(self, step: int) -> Self:
        play = type(self)(self.rules, self.graph, self.bets, self.side_bets, self.start)
        play.begin()
        for taken in (actions := self.actions)[:step]:
            play.apply_again(taken)
            play.deal()
        if step > len(actions):
            play.void()
        return play

    def begin(self) -> None:
        """Burn a new shoe's first cards (H4), and deal."""
        if (burned := self.graph.cards_burned) and self.order.seed and not self.start.is_used:
            self.log.append(events.CardsBurned(burned))
            for _ in range(burned):
                self.draw()
                self.cards.append(None)
        self.deal()

    def deal(self) -> None:
        """Deal until there is a decision to make, or the round is over."""
        known, place = self.order.known, self.dealt
        while receiver := self.receiver:
            if place < len(known):  # As it nearly always is, and a call for each card would show.
                receiver(self, known[place])
                place += 1
            else:
                self.dealt = place
                receiver(self, self.draw())
                known, place = self.order.known, self.dealt
        self.dealt = place
        if self.settlement is not None:
            self._check_shoe()

    def draw(self) -> Card:
        if self.dealt == self.order.size:  # It goes on with the earlier rounds' cards (H2).
            round_start = 0 if self.discards_shuffled else self.start.dealt
            self.order, self.dealt = self.order.restock(round_start)
            self.discards_shuffled = True
            self.log.append(events.DiscardsShuffled())
        place = self.dealt
        self.dealt = place + 1
        return self.order.reach(place)[place]

    def void(self) -> None:
        was_over = self.settlement is not None
        super().void()
        if not was_over:
            self._check_shoe()

    def _check_shoe(self) -> None:
        """Retire the shoe once the cut card has come up (H1)."""
        penetration = self.graph.penetration
        if (
            not penetration
            or self.discards_shuffled
            or self.dealt >= cut_card(penetration, self.order.size)
        ):
            self.retires_shoe = True
            self.log.append(SHOE_RETIRED)


def check_shoe(rules: Rules, order: Order) -> None:
    """Refuse a shoe with a rank that the game's decks lack (H3), and warn of other make-ups."""
    wanted, found = makeup_of(rules), order.makeup
    cards = found.deck if order.seed else order.top
    for card in cards if rules.removed_ranks else ():
        if card.rank in rules.removed_ranks:
            message = f"these rules' decks have no {card}: use rules.new_shoe() for a shoe of them"
            raise CardError(message, reason=Reason.NOT_IN_SHOE, card=str(card))
    if order.seed and found._replace(decks=wanted.decks) != wanted:  # Any number of decks will do.
        warn(f"the rules have {wanted} and the shoe has {found}: use rules.new_shoe()")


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

    def copy(self) -> Self:
        twin = super().copy()
        twin.entries, twin.peek_answer = self.entries, self.peek_answer
        return twin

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
        super().apply(action, less)
        self.entries += (Entry(self.actions[-1]),)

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
        for point, entry in list(enumerate(self.entries))[points[0] + 1 :]:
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
        return play
