"""All of a game's states, numbered, with every answer in an array. It needs NumPy.

The analysis, the charts and the kernel read a game from here, and so know no rule themselves.
"""

from collections.abc import Callable, Iterable
from decimal import Decimal
from functools import cached_property, lru_cache, partial, reduce
from itertools import product
from typing import NamedTuple, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._options.preset_options import PRESET_OPTIONS
from .._options.rules import Rules
from .._values.actions import Action
from .._values.cards import DECK, Card
from .._values.pay_lines import SideBet
from . import checked, dealer, hand, payouts, side_bets
from .dealer import ENDINGS, NATURAL, DealerState
from .graph import Memo
from .hand import Face, HandState, Move, Setting

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
T = TypeVar("T")
F = TypeVar("F", Face, side_bets.SideFace)

VALUES = range(1, 11)


def numbering(things: list[T]) -> Memo[T, int]:
    """Give each new thing the next number, and add it to a list."""

    def number(thing: T) -> int:
        things.append(thing)
        return len(things) - 1

    return Memo(number)


def _faces(face_of: Callable[[Card], F]) -> tuple[list[F], dict[Card, int], Ints]:
    """Number the faces in order of value. Returns them, each card's number, and their values."""
    faces: list[F] = []
    numbers = numbering(faces)
    by_card = {card: numbers[face_of(card)] for card in sorted(DECK, key=lambda card: card.value)}
    return faces, by_card, np.array([face.value for face in faces])


class Payoff(NamedTuple):
    """A result, with the stakes and the free amount that it is for, in opening bets."""

    result: payouts.Result
    stakes: tuple[int, ...]
    free: int


class Numbered:
    """Every state that a hand can reach from ``start``, which is number 0."""

    def __init__(self, rules: Rules, start: HandState = HandState()) -> None:  # noqa: B008
        self.rules = rules
        self.faces, self.face_of, self.face_values = _faces(partial(hand.face_of, rules))
        values = product(VALUES, repeat=dealer.cards_shown(rules))
        self.shown = [reduce(DealerState.after, cards, DealerState()) for cards in values]

        self._with_offers = [cards for cards in self.shown if hand.has_offers(rules, cards)]

        self.states: list[HandState] = []
        self.numbers = numbering(self.states)
        # What a hand may do in each setting, and each such action's effect.
        self.legal: dict[Setting, dict[int, tuple[Action, ...]]] = {
            hand.setting(rules, shown, hands): {}
            for shown, hands in product(self.shown, (1, rules.max_hands))
        }
        self.moves: dict[int, dict[Action, Move]] = {}
        self._next: dict[int, list[int]] = {}
        self._explore(start)

        self.next: Ints = np.zeros((len(self.states), len(self.faces)), dtype=np.int64)
        for number, drawn in self._next.items():
            self.next[number] = drawn
        self.payoffs: list[Payoff] = []
        payoff_numbers = numbering(self.payoffs)
        # [state, ending]. Only finished states are filled in. The checks of each action see to it
        # that every hand ends in one.
        self.payoff: Ints = np.zeros((len(self.states), len(ENDINGS)), dtype=np.int64)
        finished = {n for legal in self.legal.values() for n in legal if not legal[n]}
        for number in finished:
            state = self.states[number]
            results = [checked.result(rules, state, ending) for ending in ENDINGS]
            payoffs = [Payoff(result, state.stakes, state.free) for result in results]
            self.payoff[number] = [payoff_numbers[payoff] for payoff in payoffs]

    def _explore(self, start: HandState) -> None:
        rules, numbers = self.rules, self.numbers
        waiting = [numbers[start]] if start.size >= 2 else self._draw(start)
        if rules.switch and not start.size:
            waiting += np.unique(self.switched).tolist()
        for number in waiting:
            if number in self.moves:
                continue
            state, actions = self.states[number], list[Action]()
            for table, legal in self.legal.items():
                legal[number] = checked.legal_actions(rules, state, table)
                actions += legal[number]
            if state.size == 2 and state.opening and not state.is_split:
                actions += self._offers(state)
            moves = self.moves[number] = {a: checked.move(rules, state, a) for a in actions}
            for made in moves.values():
                waiting += self._draw(made.hand) if made.draws else [numbers[made.hand]]
                waiting += self._draw(made.new_hand) if made.new_hand else []

    def _draw(self, state: HandState) -> list[int]:
        """Work out what each card makes of a state. Returns those that can then decide."""
        rules, numbers = self.rules, self.numbers
        if (number := numbers[state]) in self._next:
            return []
        drawn = [hand.add_card(rules, state, face) for face in self.faces]
        self._next[number] = [numbers[after] for after in drawn]
        if state.size:
            return list(self._next[number])
        return [two_cards for one_card in drawn for two_cards in self._draw(one_card)]

    def dealt(self) -> Ints:
        """Return the state of each first two cards, [first face, second face]."""
        return np.array([self._next[first] for first in self._next[0]])

    @cached_property
    def switched(self) -> Ints:
        """The state of each dealt hand after a switch, [first face, second, partner's second]."""
        hands = [[self.states[state] for state in row] for row in self.dealt().tolist()]
        after = [
            hand.switched(self.rules, own, partner)
            for row in hands
            for own in row
            for partner in row
        ]
        return np.array([self.numbers[state] for state in after]).reshape([len(hands)] * 3)

    def _offers(self, state: HandState) -> Iterable[Action]:
        offers = product((hand.early_surrender_offer, hand.insurance_offer), self._with_offers)
        offered = {offer(self.rules, state, cards) for offer, cards in offers}
        return [action for action in offered if action and action is not Action.INSURE]

    def after(self, state: int, action: Action) -> int:
        """Return a state after an action, or as it is if it never has that action."""
        made = self.moves.get(state, {}).get(action)
        return self.numbers[made.hand] if made else state

    @cached_property
    def standing_payoff(self) -> Ints:
        """Each state's payoff if it takes no more cards, [state, ending]."""
        return self.payoff[[self.after(state, Action.STAND) for state in range(len(self.states))]]

    @cached_property
    def standing_need(self) -> Ints:
        """How far the dealer must play to settle a hand that stands in each state."""

        def need(row: tuple[int, ...]) -> int:
            return payouts.need_of(lambda ending: self.payoffs[row[ENDINGS.index(ending)]].result)

        needs = Memo(need)  # Many states are paid alike.
        return np.array([needs[tuple(row)] for row in self.standing_payoff.tolist()], np.int64)

    def nets(self, bet: Decimal | None) -> Floats:
        """Return each payoff's net in opening bets, rounded only if the bet is known."""
        return np.array([payouts.net_in_bets(self.rules, bet, *payoff) for payoff in self.payoffs])


GAMES_KEPT = len(PRESET_OPTIONS) + 1  # Every preset and one more, at a megabyte or so each.
numbered = lru_cache(maxsize=GAMES_KEPT)(Numbered)


@lru_cache(maxsize=16)
def dealer_states(rules: Rules) -> tuple[list[DealerState], Ints]:
    """Return the dealer's states from no cards on, and what each value makes of each."""
    states: list[DealerState] = []
    numbers, following = numbering(states), []
    numbers[DealerState()]  # Looking it up makes it number 0.
    for number, state in enumerate(states):
        goes_on = checked.dealer_draws(rules, state)
        following.append([numbers[state.after(value)] if goes_on else number for value in VALUES])
    return states, np.array(following)


class NumberedSideBet:
    """Every state of a side bet's cards, from none, which is number 0."""

    def __init__(self, rules: Rules, bet: SideBet) -> None:
        dealer_states(rules)  # It refuses a dealer whom the odds cannot follow.
        self.faces, self.face_of, self.face_values = _faces(partial(side_bets.face_of, bet))
        self.states: list[side_bets.SideState] = []
        numbers, following = numbering(self.states), []
        numbers[side_bets.SideState()]
        self.pushed = numbers[side_bets.PUSHED]  # No card leads to it: its box's natural does.
        for number, state in enumerate(self.states):
            if side_bets.takes_card(rules, bet, state):
                following.append([numbers[side_bets.add_card(bet, state, f)] for f in self.faces])
            else:
                following.append([number] * len(self.faces))
        self.next: Ints = np.array(following)
        self.is_final: Bools = self.next[:, 0] == np.arange(len(following))
        self.results: list[payouts.Result] = []
        results = numbering(self.results)
        # [state, whether the dealer has a natural]
        self.result: Ints = np.zeros((len(following), 2), dtype=np.int64)
        for number in np.flatnonzero(self.is_final).tolist():
            found = (side_bets.result(bet, self.states[number], e) for e in (ENDINGS[0], NATURAL))
            self.result[number] = [results[result] for result in found]


numbered_side_bet = lru_cache(maxsize=32)(NumberedSideBet)


def tells_faces_apart(following: Ints, face_values: Ints, *also: tuple[Bools, Ints]) -> Bools:
    """Mark the states that, now or later, treat two faces of one value differently.

    ``following`` is [state, face]. Each of ``also`` marks some states and says where they lead.
    """
    first_of_value = np.searchsorted(face_values, face_values)
    marks: Bools = np.asarray((following != following[:, first_of_value]).any(axis=1))
    draws = following.any(axis=1)
    while True:  # Spread each mark back to the states that lead to it, until none is new.
        marked_before = marks.sum()
        marks |= draws & marks[following].any(axis=1)
        for leads, targets in also:
            marks |= leads & marks[targets]
        if marks.sum() == marked_before:
            return marks
