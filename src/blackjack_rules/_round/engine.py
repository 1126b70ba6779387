"""The course of a round: its phase, whose turn it is, who gets the next card, and what is staked.

What a card or an action does to a hand is the rule book's. The engine never draws: it names a
``receiver`` and is handed a card. A round copies its ``Play``, changes the copy in place, and
never changes it again, so a call that fails halfway just drops the copy.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from enum import StrEnum
from functools import cache, lru_cache, partial
from typing import Any, Self

import attrs

from .._base.reasons import Reason
from .._base.records import new
from .._base.text import show
from .._options.rules import Rules
from .._rulebook import hand, payouts
from .._rulebook.dealer import DealerState, Need
from .._rulebook.graph import Graph, HandNode, Memo
from .._rulebook.hand import Move, Price
from .._rulebook.payouts import Result
from .._values import money
from .._values.actions import Action, IllegalActionError
from .._values.boxes import MOST_BOXES, MOST_HANDS, box_number
from .._values.cards import DECK, Card
from . import events
from .bets import Bets, SideBets, partner_of
from .events import Event
from .wagers import (
    BOX_ANSWERS,
    Choice,
    Settlement,
    SideWager,
    Stake,
    Wager,
    WagerKind,
    called_off,
    choice_of,
    count_out,
    hand_stake,
    read_less,
    single_stake,
)


class Phase(StrEnum):
    """What a round is waiting for."""

    EARLY_SURRENDER = "early_surrender"
    """Each box that may surrender before the peek answers SURRENDER or DECLINE."""
    INSURANCE = "insurance"
    """Each box that has an offer answers INSURE, EVEN_MONEY or DECLINE."""
    PLAYING = "playing"
    """A hand hits, stands, doubles, splits, surrenders or is rescued."""
    KEEP_OR_REPLACE = "keep_or_replace"
    """A hand has seen its Power Double card, and answers KEEP or REPLACE."""
    OVER = "over"
    """The round is settled or void."""
    SWITCH = "switch"
    """Each pair of boxes answers SWITCH or DECLINE, after the peek."""
    DEALING = "dealing"
    """A :class:`LiveRound` is waiting for a card, or for the peek."""


OFFER_PHASES = (Phase.EARLY_SURRENDER, Phase.INSURANCE, Phase.SWITCH)


# The events, stakes and settlements below come up in round after round. They never change, so
# each is made once and rounds share it.


def _by_hand(kind: Callable[[int, int, Any], Event]) -> list[list[Memo[Any, Event]]]:
    """Make a kind of event once for each box, place in the box, and card or action."""
    places = range(MOST_HANDS)
    return [[Memo(partial(kind, box, place)) for place in places] for box in range(MOST_BOXES)]


CARD_DEALT, ACTION_TAKEN = _by_hand(events.CardDealt), _by_hand(events.ActionTaken)
DEALER_DREW = {card: events.DealerDrew(card) for card in DECK}
HOLE_CARD_REVEALED = {card: events.HoleCardRevealed(card) for card in DECK}
STARTED = events.RoundStarted(False), events.RoundStarted(True)
HOLE_CARD_DEALT, DEALER_PEEKED = events.HoleCardDealt(), events.DealerPeeked()
SHOE_RETIRED = events.ShoeRetired()


def stake_placed(stake: Stake, place: int | None = None) -> Event:
    amount = stake.amount.copy_negate()
    return events.StakePlaced(stake.box, place, stake.kind, amount, name=stake.name)


@lru_cache(maxsize=1024)
def open_hand(box: int, place: int, amount: Decimal, is_free: bool) -> tuple[Stake, Event]:
    """Return the stake of a new hand, and the event of so much going on to one."""
    stake = hand_stake(box, amount, is_free)
    if is_free:
        return stake, events.FreeAmountAdded(box, place, amount)
    return stake, stake_placed(stake, place)


@lru_cache(maxsize=1024)
def pay(money_unit: Decimal, *decided: tuple[Stake, Result]) -> tuple[Settlement, list[Event]]:
    paid = count_out(money_unit, *decided)
    return paid, list(map(events.settled, paid.wagers))


@attrs.define(eq=False, repr=False, weakref_slot=False)
class HandInPlay:
    """A hand on the table. Rounds share it, so it is replaced and never changed."""

    node: HandNode  # Its state, and what the rules say of that.
    cards: tuple[Card, ...]
    stake: Stake


# Looking a member up in its enum is slow before Python 3.12.
_PLAYING, _OVER, _NO_PRICE, _NO_NEED = Phase.PLAYING, Phase.OVER, Price.NOTHING, Need.NOTHING
_INSURE = Action.INSURE
_ACTIONS = {action.value: action for action in Action}
_BEFORE_PEEK, _AFTER_PEEK = OFFER_PHASES[:2], OFFER_PHASES[2:]


class Play:
    """The state of a round, hidden cards included."""

    # Slots make every step a fifth faster, and a field that `copy` forgets an error.
    __slots__ = (
        "bets", "cards", "dealer", "dealer_cards", "discards_shuffled", "graph", "hands",
        "hands_in_box", "hole_card", "hole_place", "insurance", "is_void", "legal_actions", "log",
        "need", "phase", "place", "receiver", "rules", "settlement", "side_wagers", "step_starts",
        "switched", "turn",
    )  # fmt: skip

    def __init__(self, rules: Rules, graph: Graph, bets: Bets, sides: SideBets, new_shoe: bool):
        self.rules, self.graph, self.bets = rules, graph, bets
        self.log: list[Event] = [STARTED[new_shoe]]
        self.step_starts: tuple[int, ...] = ()  # Where each step's events begin in the log.
        self.cards: list[Card | None] = []  # In the order dealt, with None for one face down.
        self.hands: list[HandInPlay] = []  # In the order of play.
        for box, bet in bets.items():
            stake, placed = open_hand(box, 0, bet, False)
            self.hands.append(HandInPlay(graph.no_cards, (), stake))
            self.log.append(placed)
        self.side_wagers: tuple[SideWager, ...] = ()
        if sides:
            self.side_wagers = tuple(SideWager.place(rules, *spot, sides[spot]) for spot in sides)
            self.log += [stake_placed(side.stake) for side in self.side_wagers]
        self.insurance: Mapping[int, Stake] = {}  # By box.
        self.switched: tuple[int, ...] = ()
        self.is_void = self.discards_shuffled = False
        self.turn = self.place = 0  # The active hand: among all hands, and among its box's.
        self.hands_in_box = 1
        self.dealer = graph.no_dealer_cards  # The state of the face-up cards.
        self.dealer_cards: tuple[Card, ...] = ()
        self.hole_place: int | None = None  # Among the cards, until it is turned over.
        self.hole_card: Card | None = None  # At a live table it may be unknown until then.
        self.need = _NO_NEED
        self.phase = _PLAYING
        self.legal_actions: tuple[Action, ...] = ()
        self.receiver: Callable[[Any, Any], None] | None = Play.deal_to_box
        self.settlement: Settlement | None = None

    def copy(self) -> Self:
        twin = new(type(self))  # A field to a line is measurably faster than several.
        twin.rules = self.rules
        twin.graph = self.graph
        twin.bets = self.bets
        twin.turn = self.turn
        twin.place = self.place
        twin.hands_in_box = self.hands_in_box
        twin.dealer = self.dealer
        twin.dealer_cards = self.dealer_cards
        twin.need = self.need
        twin.hole_place = self.hole_place
        twin.hole_card = self.hole_card
        twin.phase = self.phase
        twin.legal_actions = self.legal_actions
        twin.receiver = self.receiver
        twin.settlement = self.settlement
        twin.is_void = self.is_void
        twin.side_wagers = self.side_wagers
        twin.insurance = self.insurance
        twin.switched = self.switched
        twin.discards_shuffled = self.discards_shuffled
        twin.step_starts = self.step_starts
        twin.log = self.log.copy()
        twin.cards = self.cards.copy()
        twin.hands = self.hands.copy()
        return twin

    def deal(self) -> None:
        """Hand over the cards that are asked for, if they are to be had."""

    def replay(self, step: int) -> Self:
        """Play the round again from its start, as far as a step."""
        raise NotImplementedError

    @property
    def active_hand(self) -> HandInPlay:
        """The hand whose turn it is, or was last."""
        return self.hands[self.turn]

    @property
    def box(self) -> int:
        """The number of the box whose turn it is."""
        return self.active_hand.stake.box

    @property
    def side_bets(self) -> SideBets:
        stakes = (side.stake for side in self.side_wagers)
        return {(stake.box, str(stake.name)): stake.amount for stake in stakes}

    @property
    def actions(self) -> list[events.ActionTaken]:
        firsts = (self.log[start] for start in self.step_starts)
        return [event for event in firsts if isinstance(event, events.ActionTaken)]

    @property
    def ruled_out_by_peek(self) -> int:
        """The value that a hole card which is still down is known not to have, or else 0."""
        if DEALER_PEEKED not in self.log:
            return 0
        return next(value for value in (1, 10) if self.dealer.after[value].ending.is_natural)

    # What may be done

    def check(self, asked: object, box: object = None) -> Action:
        """Return the action that a caller asked for, if it is legal now."""
        action = read_action(asked, self.legal_actions)
        if box is not None and box_number(box) != self.box and self.legal_actions:
            raise IllegalActionError(action, Reason.OTHER_BOX, self.legal_actions)
        if action not in self.legal_actions:
            raise IllegalActionError(action, self.why_not(action), self.legal_actions)
        return action

    def why_not(self, action: Action) -> Reason:
        if not self.legal_actions:
            return Reason.STILL_DEALING if self.receiver else Reason.ROUND_OVER
        if self.phase in OFFER_PHASES:
            return Reason.OFFER_PENDING
        table = self.dealer.settings[self.hands_in_box]
        reason = hand.why_not(self.rules, self.active_hand.node.state, action, table)
        assert reason is not None
        return reason

    def offer(self, phase: Phase, turn: int) -> Action | None:
        """Return what a box is offered in a phase, if anything (D2, D3, V6)."""
        held = self.hands[turn]
        if phase is Phase.SWITCH:
            if partner_of(self.rules, held.stake.box) != held.stake.box + 1:
                return None  # A pair is asked once, at its left box.
            return hand.switch_offer(self.rules, held.node.state, self.hands[turn + 1].node.state)
        surrender, insurance = self.dealer.offers[held.node]
        if phase is Phase.EARLY_SURRENDER:
            return surrender
        rounds_to_nothing = insurance is _INSURE and not self.choice(_INSURE, turn).cost  # M2
        return None if rounds_to_nothing else insurance

    def choice(self, action: Action, turn: int) -> Choice:
        """Price an action of one of the hands."""
        held = self.hands[turn]
        return choice_of(self.graph, held.node, held.stake, self.bets[held.stake.box], action)

    def less(self, action: Action, amount: object) -> Decimal | None:
        """Check the amount named for a legal action. Returns it only if it is for less."""
        return read_less(self.rules, self.choice(action, self.turn), amount)

    # The deal (D1 to D4)

    def deal_to_box(self, card: Card) -> None:
        hands, turn = self.hands, self.turn
        held = hands[turn]
        hands[turn] = HandInPlay(held.node.after[card], held.cards + (card,), held.stake)
        self.cards.append(card)
        self.log.append(CARD_DEALT[held.stake.box][0][card])
        if turn + 1 < len(hands):
            self.turn = turn + 1
            return
        self.turn = 0
        if not held.cards or self.graph.cards_shown == 2:
            self.receiver = Play.deal_upcard
        elif self.graph.has_hole_card:
            self.receiver = Play.deal_hole_card
        else:
            self._end_deal()

    def deal_upcard(self, card: Card) -> None:
        self.dealer = self.dealer.after[card.value]
        self.dealer_cards += (card,)
        self.cards.append(card)
        self.log.append(DEALER_DREW[card])
        if len(self.dealer_cards) == 2:
            self._end_deal()
        else:
            self.receiver = Play.deal_to_box

    def deal_hole_card(self, card: Card | None) -> None:
        self.hole_card, self.hole_place = card, len(self.cards)
        self.cards.append(None)
        self.log.append(HOLE_CARD_DEALT)
        self._end_deal()

    def _end_deal(self) -> None:
        self.receiver = None
        if self.side_wagers:
            dealt = {held.stake.box: held.cards for held in self.hands}
            self.side_wagers = tuple(
                side.after_deal(self.rules, dealt, self.dealer_cards) for side in self.side_wagers
            )
            self.log += [events.settled(side.paid) for side in self.side_wagers if side.paid]
        if self.dealer.goes_straight_on:
            self._play_on()
        elif not (self.dealer.has_offers and self._ask(_BEFORE_PEEK, 0)):
            self._peek()

    def _ask(self, phases: tuple[Phase, ...], first_turn: int) -> bool:
        """Give the turn to the next box that has an offer in these phases, if there is one."""
        for phase in phases:
            for turn in range(first_turn, len(self.hands)):
                if offer := self.offer(phase, turn):
                    self.phase, self.turn, self.legal_actions = phase, turn, answers_to(offer)
                    return True
            first_turn = 0
        self.phase, self.turn = _PLAYING, 0
        return False

    def _peek(self) -> None:
        if not self.dealer.natural_ends_round:
            self._start_turns()
        elif self.hole_place is None:  # The natural is face up (V1).
            self._end_turns()
        elif self.hole_card is None:
            self.receiver = Play.hear_peek
        else:
            self.hear_peek(self.dealer.after[self.hole_card.value].ending.is_natural)

    def hear_peek(self, is_natural: bool) -> None:
        self.receiver = None
        self.log.append(DEALER_PEEKED)
        if is_natural:
            self._end_turns()
        else:
            self._start_turns()

    def _start_turns(self) -> None:
        if not (self.rules.switch and self._ask(_AFTER_PEEK, 0)):
            self._play_on()

    # The players' turns

    def apply(self, action: Action, less: Decimal | None = None) -> None:
        """Carry out an action that is known to be legal, for less if an amount is given."""
        held = self.hands[self.turn]
        stake = held.stake
        self.step_starts += (len(self.log),)
        self.legal_actions = ()
        if less:
            self.log.append(events.ActionTaken(stake.box, self.place, action, less))
        else:
            self.log.append(ACTION_TAKEN[stake.box][self.place][action])
        if action in BOX_ANSWERS:
            self._answer(action, less)
        else:
            move, node = held.node.moves[action]
            if move.price is not _NO_PRICE or move.discards:
                self.hands[self.turn] = HandInPlay(node, *self._rearrange(move, held, less))
            elif node is not held.node:
                self.hands[self.turn] = HandInPlay(node, held.cards, stake)
            if move.draws:
                self.receiver = Play.deal_to_hand
                return
        if self.phase not in OFFER_PHASES:
            self._next_hand()
        elif self.phase in _AFTER_PEEK:
            if not self._ask(_AFTER_PEEK, self.turn + 1):
                self._play_on()
        elif not self._ask(_BEFORE_PEEK[_BEFORE_PEEK.index(self.phase) :], self.turn + 1):
            self._peek()

    def apply_again(self, taken: events.ActionTaken) -> None:
        """Check and carry out an action that is on record."""
        if not (self.is_old_surrender(taken) and self.why_not(taken.action) is Reason.AGAINST_ACE):
            self.check(taken.action, taken.box)
        self.apply(taken.action, taken.for_less and self.less(taken.action, taken.for_less))

    def is_old_surrender(self, taken: events.ActionTaken) -> bool:
        """Whether it is a barred surrender to an exposed ace, which a save of 1.1 can hold."""
        if taken.action is not Action.SURRENDER or self.graph.cards_shown == 1:
            return False
        return hand.setting(self.rules, DealerState.of(self.dealer_cards[:2])).ace_bars_surrender

    def _answer(self, action: Action, less: Decimal | None) -> None:
        if action is Action.INSURE:
            amount = less or self.choice(action, self.turn).cost
            stake = single_stake(self.box, WagerKind.INSURANCE, amount, None, bool(less))
            self.insurance = {**self.insurance, self.box: stake}
            self.log.append(stake_placed(stake))
        elif action is Action.SWITCH:
            left, right = self.hands[self.turn : self.turn + 2]
            pair = self._after_switch(left, right), self._after_switch(right, left)
            self.hands[self.turn : self.turn + 2] = pair
            self.switched += (left.stake.box, right.stake.box)

    def _after_switch(self, own: HandInPlay, partner: HandInPlay) -> HandInPlay:
        state = hand.switched(self.rules, own.node.state, partner.node.state)
        return HandInPlay(self.graph.hands[state], (own.cards[0], partner.cards[1]), own.stake)

    def _rearrange(
        self, move: Move, held: HandInPlay, less: Decimal | None
    ) -> tuple[tuple[Card, ...], Stake]:
        """Move the real cards and money that a move calls for. Returns those of the hand."""
        cards, stake, box, place = held.cards, held.stake, held.stake.box, self.place
        if move.discards:
            self.log.append(events.CardDiscarded(box, place, cards[-1]))
            return cards[:-1], stake
        if move.new_hand:  # P5
            added, placed = open_hand(box, place + 1, self.bets[box], move.is_free)
            new_hand = HandInPlay(self.graph.hands[move.new_hand], cards[1:], added)
            self.hands.insert(self.turn + 1, new_hand)
            self.hands_in_box += 1
            self.log.append(placed)
            return cards[:1], stake
        stake = stake.doubled(move.is_free, less)
        _, placed = open_hand(box, place, stake.doubles[-1], move.is_free)
        self.log.append(placed)
        return cards, stake

    def deal_to_hand(self, card: Card) -> None:
        held = self.hands[self.turn]
        self.hands[self.turn] = HandInPlay(held.node.after[card], held.cards + (card,), held.stake)
        self.cards.append(card)
        self.log.append(CARD_DEALT[held.stake.box][self.place][card])
        self.receiver = None
        self._play_on()

    def _play_on(self) -> None:
        """Wait for the active hand's decision, or move on if it has none to make."""
        held = self.hands[self.turn]
        if len(held.cards) == 1:  # A split hand gets its second card when its turn starts (P6).
            self.receiver = Play.deal_to_hand
        elif legal := held.node.legal[self.dealer.settings[self.hands_in_box]]:
            self.legal_actions = legal
            self.phase = Phase.KEEP_OR_REPLACE if held.node.is_reviewing else _PLAYING
        else:
            self._next_hand()

    def _next_hand(self) -> None:
        """Pass the turn to the right, and at last to the dealer (P1)."""
        if self.turn + 1 == len(self.hands):
            return self._end_turns()
        self.turn, self.place = self.turn + 1, self.place + 1
        if self.place == self.hands_in_box:
            self.place, self.hands_in_box = 0, 1
        return self._play_on()

    # The dealer's turn (E1 to E3)

    def _end_turns(self) -> None:
        need = payouts.INSURANCE_NEED if self.insurance else _NO_NEED
        for held in self.hands:
            if held.node.need > need:
                need = held.node.need
        for side in self.side_wagers:
            need = max(need, side.need(self.dealer_cards))
        self.need = need
        if self.hole_place is None:
            self._draw_or_settle()
        elif self.hole_card is None:
            self.receiver = Play.turn_hole_card
        else:
            self.turn_hole_card(self.hole_card)

    def turn_hole_card(self, card: Card) -> None:
        assert self.hole_place is not None
        self.cards[self.hole_place], self.hole_place = card, None
        self.dealer = self.dealer.after[card.value]
        self.dealer_cards += (card,)
        self.log.append(HOLE_CARD_REVEALED[card])
        self._draw_or_settle()

    def deal_to_dealer(self, card: Card) -> None:
        self.dealer = self.dealer.after[card.value]
        self.dealer_cards += (card,)
        self.cards.append(card)
        self.log.append(DEALER_DREW[card])
        self._draw_or_settle()

    def _draw_or_settle(self) -> None:
        if self.dealer.draws[self.need]:
            self.receiver = Play.deal_to_dealer
            return
        if len(self.hands) == 1 and not (self.insurance or self.side_wagers):  # As in most rounds.
            held = self.hands[0]
            only_wager = held.stake, held.node.results[self.dealer.ending]
            self.settlement, settled = pay(self.rules.money_unit, only_wager)
        else:
            self.settlement, settled = pay(self.rules.money_unit, *self.decided())
        if self.side_wagers:
            early = [events.settled(side.paid) for side in self.side_wagers if side.paid]
            settled = [event for event in settled if event not in early]
        self.log += settled
        self.phase, self.receiver = _OVER, None

    def decided(self) -> list[tuple[Stake, Result]]:
        """Return every wager with its result against the face-up cards, in a settlement's order."""
        ending, decided = self.dealer.ending, []
        for held in self.hands:
            decided.append((held.stake, held.node.results[ending]))
        if self.insurance or self.side_wagers:
            decided += [(s, payouts.insurance_result(ending)) for s in self.insurance.values()]
            decided += [(side.stake, side.result(self.dealer_cards)) for side in self.side_wagers]
            decided.sort(key=lambda wager: wager[0].box)
        return decided

    def paid_so_far(self) -> tuple[Wager, ...]:
        if self.settlement:
            return self.settlement.wagers
        if not self.side_wagers:
            return ()
        return tuple([side.paid for side in self.side_wagers if side.paid])

    def void(self) -> None:
        """Call the round off, and take back whatever it has paid (T13)."""
        paid = {_which(wager): wager.returned for wager in self.paid_so_far()}
        as_it_stands = self.settlement or count_out(self.rules.money_unit, *self.decided())
        self.settlement = called_off(as_it_stands)
        self.step_starts += (len(self.log),)
        for wager in self.settlement.wagers:
            refund = money.subtract(wager.stake, paid.get(_which(wager), money.ZERO))
            self.log.append(
                events.WagerVoided(wager.box, wager.hand, wager.kind, refund, name=wager.name)
            )
        self.phase, self.legal_actions, self.receiver, self.is_void = _OVER, (), None, True


def _which(wager: Wager) -> tuple[object, ...]:
    """Return what tells a wager from the round's others."""
    return wager.box, wager.kind, wager.hand, wager.name


def read_action(asked: object, legal_actions: tuple[Action, ...]) -> Action:
    action = _ACTIONS.get(asked) if isinstance(asked, str) else None
    if action is None:
        raise IllegalActionError(show(asked), Reason.UNKNOWN_ACTION, legal_actions)
    return action


@cache
def answers_to(offer: Action) -> tuple[Action, ...]:
    return tuple(action for action in Action if action in (offer, Action.DECLINE))
