"""A round whose cards come from a shoe."""

from typing import Self

from .._base.errors import CardError, InputError
from .._base.reasons import Reason
from .._options.rules import Rules
from .._rulebook.dealer import cut_card
from .._rulebook.graph import Graph
from .._values.cards import Card
from .._values.shoe import Shoe, ShoeState, Unshown, known_cards, make_shoe, why_closed
from . import events
from .bets import Bets, SideBets
from .engine import CARD_DEALT, DEALER_DREW, SHOE_RETIRED, Play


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
        closed = "in play" if self.settlement is None else "retired" if self.retires_shoe else ""
        return ShoeState(self.order, self.dealt, True, unshown, self.start.rounds_dealt + 1, closed)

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
        self.deal_one_box()
        if not self.legal_actions:
            self.deal()

    def deal_one_box(self) -> None:
        """Deal a lone box and the dealer at one go, as ``deal`` would card by card.

        Most rounds have one box, and a call for each card would show.
        """
        cards = self.order.known[self.dealt : self.dealt + 4]
        if len(self.hands) > 1 or len(cards) < 4 or self.graph.cards_shown > 1:
            return
        first, upcard, second, hole_card = cards
        held = self.hands[0]  # No other round shares it yet.
        held.node, held.cards = held.node.after[first].after[second], (first, second)
        self.dealer, self.dealer_cards = self.dealer.after[upcard.value], (upcard,)
        dealt = CARD_DEALT[held.stake.box][0]
        self.log += dealt[first], DEALER_DREW[upcard], dealt[second]
        self.cards += first, upcard, second
        if self.graph.has_hole_card:
            self.dealt += 4
            self.deal_hole_card(hole_card)
        else:
            self.dealt += 3
            self._end_deal()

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


def check_shoe(graph: Graph, shoe: ShoeState) -> None:
    """Refuse a shoe that has the wrong cards for a game, or cards that are known (H3, H6, H7)."""
    order, wanted = shoe.order, graph.makeup
    if order.makeup != wanted:
        cards = order.makeup.deck if order.seed else order.top
        for card in cards if wanted.removed_ranks else ():
            if card.rank in wanted.removed_ranks:
                message = f"these rules' decks have no {card}: use rules.new_shoe() for their shoe"
                raise CardError(message, reason=Reason.NOT_IN_SHOE, card=str(card))
        if order.seed:
            raise InputError(
                f"the rules have {wanted} and the shoe has {order.makeup}: write "
                "rules.new_shoe(), or change the rules, as with rules.replace(decks=...)",
                reason=Reason.WRONG_DECKS,
            )
    if why := why_closed(shoe):
        raise known_cards(why)
