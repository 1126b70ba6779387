"""The course of a round: whose turn it is, who gets the next card, and what is staked.

What a card or an action does to a hand is the rule book's. The engine never draws: it names a
``receiver`` and is handed a card. A round copies its ``Play``, changes the copy in place, and
never changes it again, so a call that fails halfway just drops the copy.
"""

from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from functools import cache, lru_cache
from typing import Any, NamedTuple, Self

from .._base import checks
from .._base.actions import Action, Reason
from .._base.errors import IllegalActionError
from .._base.text import show
from .._rulebook import hand, payouts
from .._rulebook.dealer import Need
from .._rulebook.graph import Graph, HandNode, graph_of
from .._rulebook.hand import Price, Status
from .._rulebook.payouts import Result
from .._rules.rules import Rules
from .._things import money
from .._things.boxes import MOST_BOXES
from .._things.cards import Card
from . import events
from .events import Event
from .settlement import Settlement, Stake, WagerKind, called_off, count_out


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


OFFER_PHASES = (Phase.EARLY_SURRENDER, Phase.INSURANCE)

# Looking a member up in its enum is slow before Python 3.12.
_PLAYING, _OVER, _REVIEWING, _FREE = Phase.PLAYING, Phase.OVER, Status.REVIEWING, Price.NOTHING
_ACTIONS = {action.value: action for action in Action}
_BOX_ANSWERS = frozenset({Action.INSURE, Action.DECLINE})

# Events never change, so rounds share those that they all have.
_card_dealt, _dealer_drew = cache(events.CardDealt), cache(events.DealerDrew)
_action_taken, _hole_card_revealed = cache(events.ActionTaken), cache(events.HoleCardRevealed)
_STARTED = events.RoundStarted(False), events.RoundStarted(True)
_HOLE_CARD_DEALT, _DEALER_PEEKED = events.HoleCardDealt(), events.DealerPeeked()


class Held(NamedTuple):
    """A hand on the table."""

    node: HandNode
    cards: tuple[Card, ...]
    stake: Stake


class Play:
    """The state of a round, hidden cards included."""

    def __init__(self, rules: Rules, bets: dict[int, Decimal], new_shoe: bool) -> None:

        self.rules, self.bets = rules, bets
        self.graph = graph = graph_of(rules)
        self.log: list[Event] = [_STARTED[new_shoe]]
        self.step_starts: tuple[int, ...] = ()  # Where each step's events begin in the log.
        self.actions: tuple[events.ActionTaken, ...] = ()
        self.cards: list[Card | None] = []  # In the order dealt, with None for one face down.
        self.hands: list[Held] = []  # In the order of play.
        for box, bet in bets.items():
            stake, placed = _place(box, 0, WagerKind.HAND, bet)
            self.hands.append(Held(graph.no_cards, (), stake))
            self.log.append(placed)
        self.insurance: dict[int, Stake] = {}  # By box.
        self.turn = self.place = 0  # The active hand: among all hands, and among its box's.
        self.hands_in_box = 1
        self.dealer = graph.no_dealer_cards  # The state of the face-up cards.
        self.dealer_cards: tuple[Card, ...] = ()
        self.hole_card: Card | None = None
        self.hole_place: int | None = None  # Among the cards, until it is turned over.
        self.need = Need.NOTHING
        self.phase = _PLAYING
        self.legal_actions: tuple[Action, ...] = ()
        self.receiver: Callable[[Any, Card], None] | None = Play._deal_to_box
        self.settlement: Settlement | None = None
        self.is_void = False

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        twin.log, twin.cards, twin.hands = self.log.copy(), self.cards.copy(), self.hands.copy()
        return twin

    @property
    def box(self) -> int:
        """The number of the box whose turn it is."""
        return self.hands[self.turn].stake.box

    # What may be done

    def check(self, asked: object, box: object = None) -> Action:
        """Return the action that a caller asked for, if it is legal now."""
        action = _ACTIONS.get(asked) if isinstance(asked, str) else None
        if action is None:
            raise IllegalActionError(show(asked), Reason.UNKNOWN_ACTION, self.legal_actions)
        if box is not None:
            number = checks.whole_number(box, "a box number", 0, MOST_BOXES - 1)
            if self.legal_actions and number != self.box:
                raise IllegalActionError(action, Reason.OTHER_BOX, self.legal_actions)
        if action not in self.legal_actions:
            raise IllegalActionError(action, self._why_not(action), self.legal_actions)
        return action

    def _why_not(self, action: Action) -> Reason:
        if self.phase is _OVER:
            return Reason.ROUND_OVER
        if self.phase in OFFER_PHASES:
            return Reason.OFFER_PENDING
        table = self.dealer.settings[self.hands_in_box]
        reason = hand.why_not(self.rules, self.hands[self.turn].node.state, action, table)
        assert reason is not None
        return reason

    def offer(self, phase: Phase, turn: int) -> Action | None:
        """Return what a box is offered in a phase, if anything (D2, D3)."""
        node = self.hands[turn].node
        if phase is Phase.EARLY_SURRENDER:
            return hand.early_surrender_offer(self.rules, node.state, self.dealer.state)
        offer = hand.insurance_offer(self.rules, node.state, self.dealer.state)
        return None if offer is Action.INSURE and not self.cost(offer, turn) else offer

    def cost(self, action: Action, turn: int) -> Decimal:
        """Return the further stake that a hand's legal action needs."""
        node, _, stake = self.hands[turn]
        if action is Action.INSURE:
            return payouts.insurance_stake(self.rules, self.bets[stake.box])
        price = _FREE if action in _BOX_ANSWERS else node.moves[action][0].price
        if price is _FREE:
            return money.ZERO
        return self.bets[stake.box] if price is Price.BET else stake.amount

    # The deal (D1 to D4)

    def _deal_to_box(self, card: Card) -> None:
        self._give(card)
        self.turn += 1
        if self.turn == len(self.hands):
            self.turn = 0
            if not self.dealer_cards:
                self.receiver = Play._deal_upcard
            elif self.graph.has_hole_card:
                self.receiver = Play._deal_hole_card
            else:
                self._end_deal()

    def _deal_upcard(self, card: Card) -> None:
        self._give_dealer(card)
        self.receiver = Play._deal_to_box

    def _deal_hole_card(self, card: Card) -> None:
        self.hole_card, self.hole_place = card, len(self.cards)
        self.cards.append(None)
        self.log.append(_HOLE_CARD_DEALT)
        self._end_deal()

    def _end_deal(self) -> None:
        self.receiver = None
        if not (self.dealer.has_offers and self._ask(OFFER_PHASES, 0)):
            self._peek()

    def _ask(self, phases: tuple[Phase, ...], first_turn: int) -> bool:
        """Give the turn to the next box that has an offer in these phases, if there is one."""
        for phase in phases:
            for turn in range(first_turn, len(self.hands)):
                if offer := self.offer(phase, turn):
                    self.phase, self.turn, self.legal_actions = phase, turn, (offer, Action.DECLINE)
                    return True
            first_turn = 0
        self.turn = 0
        return False

    def _peek(self) -> None:
        if self.dealer.natural_ends_round:
            assert self.hole_card is not None
            self.log.append(_DEALER_PEEKED)
            if self.dealer.after[self.hole_card].ending.is_natural:
                return self._end_turns()
        return self._play_on()

    # The players' turns

    def apply(self, action: Action) -> None:
        """Carry out an action that is known to be legal."""
        taken = _action_taken(self.box, self.place, action)
        self.actions += (taken,)
        self.step_starts += (len(self.log),)
        self.log.append(taken)
        self.legal_actions = ()
        if action not in _BOX_ANSWERS:
            self._move(action)
        elif action is Action.INSURE:
            cost = self.cost(action, self.turn)
            stake, placed = _place(self.box, None, WagerKind.INSURANCE, cost)
            self.insurance = {**self.insurance, self.box: stake}
            self.log.append(placed)
        if self.phase in OFFER_PHASES:
            if not self._ask(OFFER_PHASES[OFFER_PHASES.index(self.phase) :], self.turn + 1):
                self._peek()
        elif self.receiver is None:
            self._next_hand()

    def _move(self, action: Action) -> None:
        node, cards, stake = self.hands[self.turn]
        move, node = node.moves[action]
        if move.price is not _FREE:
            cost, place = self.cost(action, self.turn), self.place + bool(move.new_hand)
            added, placed = _place(stake.box, place, WagerKind.HAND, cost)
            self.log.append(placed)
            if move.new_hand:  # P5
                right = Held(self.graph.hands[move.new_hand], cards[1:], added)
                self.hands.insert(self.turn + 1, right)
                cards, self.hands_in_box = cards[:1], self.hands_in_box + 1
            else:
                stake = stake._replace(paid=stake.paid + added.paid)
        if move.discards:
            self.log.append(events.CardDiscarded(stake.box, self.place, cards[-1]))
            cards = cards[:-1]
        self.hands[self.turn] = Held(node, cards, stake)
        self.receiver = Play._deal_to_hand if move.draws else None

    def _deal_to_hand(self, card: Card) -> None:
        self._give(card)
        self.receiver = None
        self._play_on()

    def _play_on(self) -> None:
        """Wait for the active hand's decision, or move on if it has none to make."""
        node, cards, _ = self.hands[self.turn]
        if len(cards) == 1:  # A split hand gets its second card when its turn starts (P6).
            self.receiver = Play._deal_to_hand
        elif legal := node.legal[self.dealer.settings[self.hands_in_box]]:
            self.legal_actions = legal
            self.phase = Phase.KEEP_OR_REPLACE if node.state.status is _REVIEWING else _PLAYING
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

    def _give(self, card: Card) -> None:
        node, cards, stake = self.hands[self.turn]
        self.hands[self.turn] = Held(node.after[card], cards + (card,), stake)
        self.cards.append(card)
        self.log.append(_card_dealt(stake.box, self.place, card))

    # The dealer's turn (E1 to E3)

    def _end_turns(self) -> None:
        self.need = max([held.node.need for held in self.hands])
        if self.insurance:
            self.need = max(self.need, payouts.INSURANCE_NEED)
        if self.hole_card is not None:
            assert self.hole_place is not None
            card = self.cards[self.hole_place] = self.hole_card
            self.dealer, self.dealer_cards = self.dealer.after[card], self.dealer_cards + (card,)
            self.hole_card = self.hole_place = None
            self.log.append(_hole_card_revealed(card))
        self._draw_or_settle()

    def _deal_to_dealer(self, card: Card) -> None:
        self._give_dealer(card)
        self._draw_or_settle()

    def _give_dealer(self, card: Card) -> None:
        self.dealer, self.dealer_cards = self.dealer.after[card], self.dealer_cards + (card,)
        self.cards.append(card)
        self.log.append(_dealer_drew(card))

    def _draw_or_settle(self) -> None:
        if self.dealer.draws[self.need]:
            self.receiver = Play._deal_to_dealer
        else:
            self.settlement, settled = _settle(self.graph, *self.decided())
            self.log += settled
            self.phase, self.receiver = _OVER, None

    def decided(self) -> list[tuple[Stake, Result]]:
        """Return every wager with its result against the face-up cards, box by box."""
        ending = self.dealer.ending
        decided = [(stake, node.results[ending]) for node, _, stake in self.hands]
        if self.insurance:
            decided += [(s, payouts.insurance_result(ending)) for s in self.insurance.values()]
            decided.sort(key=lambda wager: wager[0].box)
        return decided

    def void(self) -> None:
        """Call the round off, and take back whatever it has paid (T13)."""
        paid = self.settlement
        self.settlement = called_off(paid or count_out(self.rules, *self.decided()))
        self.step_starts += (len(self.log),)
        for index, wager in enumerate(self.settlement.wagers):
            amount = money.subtract(
                wager.stake, paid.wagers[index].returned if paid else money.ZERO
            )
            self.log.append(events.WagerVoided(wager.box, wager.hand, wager.kind, amount))
        self.phase, self.legal_actions, self.receiver, self.is_void = _OVER, (), None, True


@lru_cache(maxsize=1024)
def _place(box: int, place: int | None, kind: WagerKind, amount: Decimal) -> tuple[Stake, Event]:
    return Stake(box, kind, (amount,)), events.StakePlaced(box, place, kind, amount.copy_negate())


@lru_cache(maxsize=1024)  # A table pays the same few results over and over.
def _settle(graph: Graph, *decided: tuple[Stake, Result]) -> tuple[Settlement, list[Event]]:
    paid = count_out(graph.rules, *decided)
    return paid, list(map(events.settled, paid.wagers))
