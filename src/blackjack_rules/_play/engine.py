"""Every transition of a round.

A :class:`~blackjack_rules.Round` copies its ``Play``, changes the copy in place, and never
changes it again. A call that fails halfway just drops the copy.
"""

from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from typing import Any

from .._model import checks, money
from .._model.actions import Action, Reason
from .._model.boxes import MOST_BOXES, Box, make_box
from .._model.cards import Card
from .._model.errors import IllegalActionError
from .._model.hands import (
    Hand,
    PlayerHand,
    dealer_opening,
    is_two_card_21,
    make_hand,
    make_player_hand,
    opening_hand,
)
from .._model.shoe import Shoe, make_shoe
from .._model.shuffle import Order
from .._model.text import show
from .._rules.rules import Rules
from . import events, legal
from .dealer import cut_card, peeks
from .settlement import Settlement, WagerKind, pay
from .showdown import dealer_draws


class Phase(StrEnum):
    """What a round is waiting for."""

    EARLY_SURRENDER = "early_surrender"
    """Each box that is offered it answers SURRENDER or DECLINE."""
    INSURANCE = "insurance"
    """Each box that has an offer answers INSURE, EVEN_MONEY or DECLINE."""
    PLAYING = "playing"
    """A hand hits, stands, doubles, splits or surrenders."""
    KEEP_OR_REPLACE = "keep_or_replace"
    """A hand has seen its Power Double card."""
    OVER = "over"
    """The round is settled or void."""


# Looking a member up in its enum is slow before Python 3.12.
_PLAYING, _OVER, _HAND = Phase.PLAYING, Phase.OVER, WagerKind.HAND
_ACTIONS = {action.value: action for action in Action}

OFFERS: dict[Phase, Callable[[Rules, Box, Card], Action | None]] = {
    Phase.EARLY_SURRENDER: legal.early_surrender_offer,
    Phase.INSURANCE: legal.insurance_offer,
}


class Play:
    """The state of a round, hidden cards included."""

    __slots__ = (
        "after_power_split", "box", "box_index", "boxes", "cards", "dealer", "dealt",
        "hand_index", "hole_card", "is_void", "legal_actions", "log", "order",
        "phase", "round_start", "rules", "settlement", "start", "step",
    )  # fmt: skip

    dealer: Hand  # The face-up cards.
    box: Box  # The one whose turn it is.

    def __init__(self, rules: Rules, order: Order, dealt: int, new_shoe: bool) -> None:
        self.rules = rules
        self.start = order, dealt, not new_shoe  # The shoe as it was before the deal.
        self.order = order
        self.dealt = self.round_start = dealt
        self.cards: tuple[Card, ...] = ()  # As much of the order as is worked out.
        self.boxes: list[Box] = []
        self.hole_card: Card | None = None  # Until it is turned over.
        self.phase = _PLAYING
        self.legal_actions: tuple[Action, ...] = ()
        self.box_index = self.hand_index = self.step = 0
        self.after_power_split = self.is_void = False
        self.settlement: Settlement | None = None
        # An event's class and then its fields. The events are built only when asked for.
        self.log: list[tuple[Any, ...]] = [(events.RoundStarted, new_shoe)]

    def copy(self) -> "Play":
        twin = object.__new__(Play)
        twin.rules, twin.start, twin.order = self.rules, self.start, self.order
        twin.dealt, twin.round_start, twin.cards = self.dealt, self.round_start, self.cards
        twin.boxes, twin.box, twin.box_index = self.boxes.copy(), self.box, self.box_index
        twin.hand_index, twin.after_power_split = self.hand_index, self.after_power_split
        twin.dealer, twin.hole_card = self.dealer, self.hole_card
        twin.phase, twin.legal_actions, twin.step = self.phase, self.legal_actions, self.step
        twin.settlement, twin.is_void, twin.log = self.settlement, self.is_void, self.log.copy()
        return twin

    @property
    def first_shoe(self) -> Shoe:
        return make_shoe(*self.start)

    @property
    def hand(self) -> PlayerHand:
        return self.box.hands[self.hand_index]

    def check(self, asked: object, box: object = None) -> Action:
        """Return the action that a caller asked for, if it is legal now."""
        action = _ACTIONS.get(asked) if isinstance(asked, str) else None
        if action is None:
            raise IllegalActionError(show(asked), Reason.UNKNOWN_ACTION, self.legal_actions)
        if box is not None:
            number = checks.whole_number(box, "a box number", 0, MOST_BOXES - 1)
            if self.legal_actions and number != self.box.number:
                raise IllegalActionError(action, Reason.OTHER_BOX, self.legal_actions)
        if action not in self.legal_actions:
            raise IllegalActionError(action, self._why_not(action), self.legal_actions)
        return action

    def _why_not(self, action: Action) -> Reason:
        if self.phase is Phase.OVER:
            return Reason.ROUND_OVER
        if self.phase is Phase.KEEP_OR_REPLACE:
            return Reason.CARD_PENDING
        if self.phase is Phase.PLAYING:
            upcard, hands = self.dealer.cards[0], len(self.box.hands)
            turn = legal.Turn(self.rules, self.hand, upcard, hands, self.after_power_split)
            reason = legal.why_not(action, turn)
            assert reason is not None
            return reason
        return Reason.OFFER_PENDING

    # The course of a round

    def deal(self, bets: list[tuple[int, Decimal]]) -> None:
        """D1."""
        log, first_cards = self.log, []
        for number, bet in bets:
            log.append((events.StakePlaced, number, 0, _HAND, bet.copy_negate()))
        for number, _ in bets:
            first_cards.append(card := self.draw())
            log.append((events.CardDealt, number, 0, card))
        upcard = self.draw()
        log.append((events.DealerDrew, upcard))
        self.dealer = dealer_opening(upcard)
        for number, bet in bets:
            card = self.draw()
            log.append((events.CardDealt, number, 0, card))
            self.boxes.append(make_box(number, bet, (opening_hand(first_cards.pop(0), card),)))
        if self.rules.hole_card != "none":
            self.hole_card = self.draw()
            log.append((events.HoleCardDealt,))
        if legal.may_have_offers(self.rules, upcard):
            self._offer_early_surrender(0)
        else:
            self._peek()

    def _offer_early_surrender(self, first_box: int) -> None:
        """D2."""
        if not self._ask(Phase.EARLY_SURRENDER, first_box):
            self._offer_insurance(0)

    def _offer_insurance(self, first_box: int) -> None:
        """D3."""
        if not self._ask(Phase.INSURANCE, first_box):
            self._peek()

    def _ask(self, phase: Phase, first_box: int) -> bool:
        """Give the turn to the next box that has this phase's offer, if there is one."""
        for index in range(first_box, len(self.boxes)):
            if offer := OFFERS[phase](self.rules, self.boxes[index], self.dealer.cards[0]):
                self.phase, self.box_index, self.box = phase, index, self.boxes[index]
                self.legal_actions = (offer, Action.DECLINE)
                return True
        return False

    def _peek(self) -> None:
        """D4."""
        self.box_index, self.box = 0, self.boxes[0]
        upcard = self.dealer.cards[0]
        if peeks(self.rules, upcard):
            assert self.hole_card is not None
            self.log.append((events.DealerPeeked,))
            if is_two_card_21(dealer_opening(upcard, self.hole_card)):
                self._finish()
                return
        self._play_on()

    def _play_on(self) -> None:
        """Wait for the current hand's decision, or move on if it has none to make."""
        hands = self.box.hands
        hand = hands[self.hand_index]
        if len(hand.cards) == 1:  # P6
            hand = self._take_card()
        self.phase = _PLAYING
        self.legal_actions = legal.playing_actions(
            self.rules, hand, self.dealer.cards[0], len(hands), self.after_power_split
        )
        if hand.surrendered or not self.legal_actions:
            self._next_hand()

    def _next_hand(self) -> None:
        """P1."""
        if self.hand_index + 1 < len(self.box.hands):
            self.hand_index += 1
            self._play_on()
        elif self.box_index + 1 < len(self.boxes):
            self.box_index += 1
            self.box = self.boxes[self.box_index]
            self.hand_index, self.after_power_split = 0, False
            self._play_on()
        else:
            self._finish()

    def _finish(self) -> None:
        """E1 to E3, then the settlement."""
        rules, dealer, log = self.rules, self.dealer, self.log
        if self.hole_card is not None:
            log.append((events.HoleCardRevealed, self.hole_card))
            dealer, self.hole_card = dealer_opening(dealer.cards[0], self.hole_card), None
        while dealer_draws(rules, self.boxes, dealer):
            card = self.draw()
            log.append((events.DealerDrew, card))
            dealer = make_hand(dealer.cards + (card,))
        self.dealer = dealer
        self.phase, self.legal_actions = _OVER, ()
        self.settlement = pay(rules, self.boxes, dealer)
        for w in self.settlement.wagers:
            log.append((events.WagerSettled, w.box, w.hand, w.kind, w.returned, w.outcome))
        self._check_shoe()

    def void(self) -> None:
        """T13."""
        paid, self.settlement = self.settlement, pay(self.rules, self.boxes, None)
        for index, wager in enumerate(self.settlement.wagers):
            returned = money.ZERO if paid is None else paid.wagers[index].returned
            amount = money.subtract(wager.stake, returned)
            self.log.append((events.WagerVoided, wager.box, wager.hand, wager.kind, amount))
        self.phase, self.legal_actions, self.is_void = Phase.OVER, (), True
        self.step += 1
        if paid is None:
            self._check_shoe()

    def _check_shoe(self) -> None:
        """H1."""
        penetration = self.rules.penetration
        if (
            not penetration
            or self.dealt >= cut_card(penetration, self.order.size)
            or (events.DiscardsShuffled,) in self.log
        ):
            self.log.append((events.ShoeRetired,))

    # The actions, each known to be legal

    def apply(self, action: Action) -> None:
        self.step += 1
        self.log.append((events.ActionTaken, self.box.number, self.hand_index, action))
        _MOVES[action](self)

    def _hit(self) -> None:
        self._take_card()
        self._play_on()

    def _double(self) -> None:
        """P4."""
        self._stake(Action.DOUBLE, self.hand_index)
        self._take_card(doubled=True)
        self._next_hand()

    def _power_double(self) -> None:
        """W2."""
        self._stake(Action.POWER_DOUBLE, self.hand_index)
        self._take_card(doubled=True)
        self.phase, self.legal_actions = Phase.KEEP_OR_REPLACE, (Action.KEEP, Action.REPLACE)

    def _replace(self) -> None:
        """W2."""
        *kept, discard = self.hand.cards
        self.log.append((events.CardDiscarded, self.box.number, self.hand_index, discard))
        self._put_hands(make_player_hand(tuple(kept)))
        self._take_card(doubled=True)
        self._next_hand()

    def _split(self) -> None:
        """P5."""
        self._stake(Action.SPLIT, self.hand_index + 1)
        self._put_hands(*(make_player_hand((card,)) for card in self.hand.cards))
        self._play_on()

    def _power_split(self) -> None:
        """W3."""
        self.after_power_split = True
        self._split()

    def _surrender(self) -> None:
        self._put_hands(make_player_hand(self.hand.cards, surrendered=True))
        self._move_on()

    def _insure(self) -> None:
        self._stake(Action.INSURE, None, WagerKind.INSURANCE)
        self._put_box(make_box(self.box.number, self.box.bet, self.box.hands, insured=True))
        self._move_on()

    def _take_even_money(self) -> None:
        self._put_box(make_box(self.box.number, self.box.bet, self.box.hands, even_money=True))
        self._move_on()

    def _move_on(self) -> None:
        """Pass the turn on, within the current phase."""
        if self.phase is Phase.EARLY_SURRENDER:
            self._offer_early_surrender(self.box_index + 1)
        elif self.phase is Phase.INSURANCE:
            self._offer_insurance(self.box_index + 1)
        else:
            self._next_hand()

    # Cards and stakes

    def draw(self) -> Card:
        place = self.dealt
        if place >= len(self.cards):
            if place == self.order.size:  # H2
                self.order, place = self.order.restock(self.round_start)
                self.round_start = 0
                self.log.append((events.DiscardsShuffled,))
            self.cards = self.order.reach(place)
        self.dealt = place + 1
        return self.cards[place]

    def _take_card(self, doubled: bool = False) -> PlayerHand:
        card = self.draw()
        self.log.append((events.CardDealt, self.box.number, self.hand_index, card))
        hand = make_player_hand(self.box.hands[self.hand_index].cards + (card,), doubled)
        self._put_hands(hand)
        return hand

    def _put_hands(self, *hands: PlayerHand) -> None:
        """Put these hands in the place of the current one."""
        box, index = self.box, self.hand_index
        if len(box.hands) > 1:
            hands = box.hands[:index] + hands + box.hands[index + 1 :]
        self.box = self.boxes[self.box_index] = make_box(box.number, box.bet, hands, box.insured)

    def _put_box(self, box: Box) -> None:
        self.box = self.boxes[self.box_index] = box

    def _stake(self, action: Action, hand: int | None, kind: WagerKind = WagerKind.HAND) -> None:
        amount = legal.cost(self.rules, action, self.box.bet).copy_negate()
        self.log.append((events.StakePlaced, self.box.number, hand, kind, amount))


_MOVES: dict[Action, Callable[[Play], None]] = {
    Action.HIT: Play._hit,
    Action.STAND: Play._next_hand,
    Action.DOUBLE: Play._double,
    Action.SPLIT: Play._split,
    Action.POWER_DOUBLE: Play._power_double,
    Action.KEEP: Play._next_hand,
    Action.REPLACE: Play._replace,
    Action.POWER_SPLIT: Play._power_split,
    Action.SURRENDER: Play._surrender,
    Action.INSURE: Play._insure,
    Action.EVEN_MONEY: Play._take_even_money,
    Action.DECLINE: Play._move_on,
}
