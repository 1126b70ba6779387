"""Many rounds at once, one for each environment, played in the engine's order.

It knows only the course of a round. Every rule is a lookup in ``tables``. Every array has
a row for each environment, and ``at`` lists the rows that a call is about.
``at.compress(condition)`` is ``at[condition]`` in a quarter of the time.
"""

from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..._rulebook.dealer import MOST_POINTS_DRAWN_TO
from ..._rulebook.numbered import Bools, Ints
from ..._values.actions import Action
from .._actions import ACTIONS
from .hands import ActiveHands
from .shoes import Shoes
from .tables import OVER, Tables, look_up

_INSURE, _SWITCH = ACTIONS.index(Action.INSURE), ACTIONS.index(Action.SWITCH)


class Rounds:
    """The state of each environment's round, hidden cards included."""

    def __init__(self, tables: Tables, shoes: Shoes, count: int) -> None:
        def zeros(*shape: int) -> Ints:
            return np.zeros((count, *shape), np.int64)

        self.tables, self.shoes, self.hand = tables, shoes, ActiveHands(tables, count)
        self.decision = zeros()
        self.net = np.zeros(count)  # In opening bets, once the round is over.

        # Each box before its turn: its two cards and the state of its hand.
        self.firsts = zeros(tables.boxes)
        self.seconds = zeros(tables.boxes)
        self.box_states = zeros(tables.boxes)
        self.offers_passed = zeros()  # How far the round is through the game's offers.
        self.insured = zeros()  # How many boxes are.

        self.upcard = zeros()
        self.hole_card = zeros()
        self.column = zeros()
        self.dealer = zeros()  # The state of the dealer's hand, with any hole card.

        self.box = zeros()
        self.place = zeros()  # The active hand's, in its box.
        self.hands_in_box = zeros()
        # Split hands of one card, each at how many hands come after it in its box.
        self.waiting_states = zeros(tables.max_hands)
        self.waiting_cards = zeros(tables.max_hands)
        # The finished hands, but for the active one.
        self.finished = zeros()
        self.finished_states = zeros(tables.boxes * tables.max_hands)
        self.need = zeros()  # The most that any of those, or insurance, needs of the dealer.

    def advance(self, dealing: Ints, deciding: Ints, actions: Ints) -> None:
        """Deal some rounds, and take a legal action in others. ``actions`` has every row."""
        at_risk = self._could_run_dry(deciding)
        before = [array[at_risk] for array in self._rows()] if len(at_risk) else []

        is_offer = self.tables.decisions.is_offer[self.decision[deciding]]
        answering, playing = deciding.compress(is_offer), deciding.compress(~is_offer)
        self._deal(dealing)
        self._answer(answering, actions[answering])
        self._move(playing, actions[playing])
        starting, ended = self._go_through_offers(np.concatenate([dealing, answering]))
        played_out = self._play_on(np.concatenate([playing, starting]))
        self._settle(np.concatenate([played_out, ended]))

        if before:
            self._void_where_dry(at_risk, before)

    # The deal and the offers (D1 to D4, V6)

    def _deal(self, at: Ints) -> None:
        tables, shoes = self.tables, self.shoes
        shoes.start_round(at)
        firsts = [shoes.draw_face_up(at) for _ in range(tables.boxes)]
        upcard = self.upcard[at] = shoes.draw_face_up(at)
        for box, first in enumerate(firsts):
            second = shoes.draw_face_up(at)
            faces = tables.cards.face[first], tables.cards.face[second]
            self.firsts[:, box][at], self.seconds[:, box][at] = first, second
            self.box_states[:, box][at] = look_up(tables.hands.dealt, *faces)

        shown = dealer = tables.dealer.next[0][upcard]
        if tables.dealer.shows_hole_card:
            hole_card = self.hole_card[at] = shoes.draw_face_up(at)
            shown = dealer = look_up(tables.dealer.next, dealer, hole_card)
        elif tables.dealer.has_hole_card:
            dealer = look_up(tables.dealer.next, dealer, shoes.draw_face_down(at))
        self.dealer[at], self.column[at] = dealer, tables.dealer.column[shown]
        self.offers_passed[at] = self.insured[at] = self.need[at] = self.finished[at] = 0

    def _answer(self, at: Ints, actions: Ints) -> None:
        """Carry out each box's answer to its offer."""
        tables = self.tables
        states = look_up(tables.hands.after, self.hand.state[at], actions)
        self.box_states[at, self.box[at]] = states

        insuring = at.compress(actions == _INSURE)
        self.insured[insuring] += 1
        self.need[insuring] = tables.pay.insurance_need

        if len(switching := at.compress(actions == _SWITCH)):
            firsts, seconds = self.firsts[switching], self.seconds[switching]
            partners, face = seconds[:, ::-1], tables.cards.face
            switched = tables.hands.switched[face[firsts], face[seconds], face[partners]]
            self.box_states[switching], self.seconds[switching] = switched, partners

    def _go_through_offers(self, at: Ints) -> tuple[Ints, Ints]:
        """Make each round's next offer. Returns the rounds that start play, and those that end."""
        tables = self.tables
        self.decision[at], self.box[at] = OVER, 0
        offers = list(product(tables.decisions.before_peek, range(tables.boxes)))
        unasked = at.compress(tables.decisions.has_offers[self.column[at]])
        for number, (table, box) in enumerate(offers):
            decisions = look_up(table, self.column[unasked], self.box_states[unasked, box])
            unasked = self._offer(unasked, number, box, decisions)

        peeking = at.compress(self.decision[at] == OVER)
        is_ended = tables.dealer.natural_ends_round[self.column[peeking]]
        is_ended &= tables.dealer.is_natural[self.dealer[peeking]]
        starting, ended = peeking.compress(~is_ended), peeking.compress(is_ended)

        if tables.boxes == 2:
            decisions = np.where(self.may_switch(starting), tables.decisions.switch, OVER)
            starting = self._offer(starting, len(offers), 0, decisions)
            self._set_aside(ended, self.box_states[ended, 1])
        self._take_up_box(at)
        return starting, ended

    def _offer(self, at: Ints, number: int, box: int, decisions: Ints) -> Ints:
        """Make an offer in the rounds that have it and are not past it. Returns the others."""
        is_asked = (decisions != OVER) & (self.offers_passed[at] <= number)
        asked = at.compress(is_asked)
        self.decision[asked], self.box[asked] = decisions.compress(is_asked), box
        self.offers_passed[asked] = number + 1
        return at.compress(~is_asked)

    def may_switch(self, at: Ints) -> Bools:
        """Whether each pair of boxes, before its turn, has hands that may be switched."""
        left, right = self.tables.decisions.may_switch.take(self.box_states.take(at, axis=0)).T
        both: Bools = left & right
        return both

    # The players' turns

    def _take_up_box(self, at: Ints) -> None:
        """Make the hand of each round's box the active one."""
        boxes = at * self.tables.boxes + self.box[at]
        cards = self.firsts.take(boxes), self.seconds.take(boxes)
        self.hand.start(at, self.box_states.take(boxes), *cards)
        self.place[at], self.hands_in_box[at] = 0, 1

    def _move(self, at: Ints, actions: Ints) -> None:
        """Carry out each active hand's action."""
        hand, moves = self.hand, self.tables.hands
        cells = hand.state[at] * len(ACTIONS) + actions
        hand.state[at] = moves.after.take(cells)
        if len(discarding := at.compress(moves.discards.take(cells))):
            hand.discard_last(discarding)
        new_hands = moves.new_hand.take(cells)
        if len(splits := np.flatnonzero(new_hands)):
            self._split(at[splits], new_hands[splits])
        drawing = at.compress(moves.draws.take(cells))
        hand.add(drawing, self.shoes.draw_face_up(drawing))

    def _split(self, at: Ints, new_hands: Ints) -> None:
        """Give each hand's second card to a new hand, which waits on its right (P5)."""
        hand, later = self.hand, self._later_hands(at)
        self.waiting_states[at, later] = new_hands
        self.waiting_cards[at, later] = hand.cards[at, 1]
        self.hands_in_box[at] += 1
        hand.start(at, hand.state[at], hand.cards[at, 0])

    def _later_hands(self, at: Ints) -> Ints:
        """Return how many hands of its box come after each active one."""
        return self.hands_in_box[at] - self.place[at] - 1

    def _play_on(self, at: Ints) -> Ints:
        """Go on to each round's next decision. Returns the rounds whose hands have none (P1)."""
        decisions, played_out = self.tables.decisions, [at[:0]]
        while len(at):
            settings = look_up(decisions.setting, self.column[at], self.hands_in_box[at])
            found = self.decision[at] = look_up(decisions.of_hand, settings, self.hand.state[at])
            done = at.compress(found == OVER)
            has_more = (self._later_hands(done) > 0) | (self.box[done] < self.tables.boxes - 1)
            played_out.append(done.compress(~has_more))
            if len(at := done.compress(has_more)):
                self._next_hand(at)
        return np.concatenate(played_out)

    def _next_hand(self, at: Ints) -> None:
        """Pass the turn to the right: to a split hand, which gets its second card, or to a box."""
        self._set_aside(at, self.hand.state[at])
        is_in_box = self._later_hands(at) > 0
        if len(split := at.compress(is_in_box)):
            self.place[split] += 1
            waiting = split, self._later_hands(split)
            self.hand.start(split, self.waiting_states[waiting], self.waiting_cards[waiting])
            self.hand.add(split, self.shoes.draw_face_up(split))
        if len(next_box := at.compress(~is_in_box)):
            self.box[next_box] += 1
            self._take_up_box(next_box)

    def _set_aside(self, at: Ints, states: Ints) -> None:
        """Keep finished hands for the settlement."""
        self.finished_states[at, self.finished[at]] = states
        self.finished[at] += 1
        self.need[at] = np.maximum(self.need[at], self.tables.pay.hand_need[states])

    # The dealer's turn and the settlement (E1 to E3)

    def _settle(self, at: Ints) -> None:
        pay, states = self.tables.pay, self.hand.state[at]
        endings = self._play_dealer(at, np.maximum(self.need[at], pay.hand_need[states]))
        nets = look_up(pay.hand_net, states, endings)
        nets += self.insured[at] * pay.insurance_net[endings]
        finished = self.finished[at]
        for number in range(finished.max(initial=0)):
            some = np.flatnonzero(finished > number)
            nets[some] += pay.hand_net[self.finished_states[at[some], number], endings[some]]
        self.net[at] = nets / pay.parts

    def _play_dealer(self, at: Ints, needs: Ints) -> Ints:
        """Turn the hole card over, and draw as far as is needed. Returns each hand's ending."""
        dealer = self.tables.dealer
        if dealer.has_hole_card and not dealer.shows_hole_card:
            self.shoes.turn_over(at)
        states = self.dealer[at]
        drawing = np.flatnonzero(look_up(dealer.draws, needs, states))  # Places in ``at``.
        while len(drawing):
            cards = self.shoes.draw_face_up(at[drawing])
            after = states[drawing] = look_up(dealer.next, states[drawing], cards)
            drawing = drawing.compress(look_up(dealer.draws, needs[drawing], after))
        endings: Ints = dealer.ending[states]
        return endings

    # A round that uses up a whole shoe is void, as it stood before the action (H2, T13)

    def _could_run_dry(self, at: Ints) -> Ints:
        """Return the rounds with so many cards out that one more step could need all the rest."""
        tables, shoes = self.tables, self.shoes
        most_in_a_step = tables.boxes * tables.max_hands + MOST_POINTS_DRAWN_TO + 1
        return at.compress(shoes.dealt[at] - shoes.round_start[at] + most_in_a_step > shoes.size)

    def _rows(self) -> list[NDArray[Any]]:
        """Return every array that a step can change."""
        fields = *vars(self).values(), *vars(self.hand).values()
        return [field for field in fields if isinstance(field, np.ndarray)] + self.shoes.rows()

    def _void_where_dry(self, at: Ints, before: list[NDArray[Any]]) -> None:
        is_dry = self.shoes.ran_dry[at]
        void = at[is_dry]
        for array, earlier in zip(self._rows(), before, strict=True):
            array[void] = earlier[is_dry]
        self.decision[void], self.net[void] = OVER, 0
