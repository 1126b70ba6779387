"""All of a game's states, numbered, with every answer in an array. It needs NumPy.

The analysis, the charts and the kernel read a game from here, and so know no rule themselves.
"""

from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from itertools import product
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._base.actions import Action
from .._rules.options import deck_of
from .._rules.rules import Rules
from .._things.cards import Card
from . import dealer, hand, payouts
from .dealer import ENDINGS, DealerState
from .graph import Memo
from .hand import Face, HandState, Move, Setting

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.int64]
Bools: TypeAlias = NDArray[np.bool_]
T = TypeVar("T")

VALUES = range(1, 11)


def numbering(things: list[T]) -> Memo[T, int]:
    """Give each new thing the next number, and add it to a list."""

    def number(thing: T) -> int:
        things.append(thing)
        return len(things) - 1

    return Memo(number)


class Numbered:
    """Every state that a hand can reach from ``start``, which is number 0."""

    def __init__(self, rules: Rules, start: HandState = HandState()) -> None:  # noqa: B008
        self.rules = rules
        self.faces: list[Face] = []
        face_numbers = numbering(self.faces)
        by_value = sorted(deck_of(rules), key=lambda card: card.value)
        self.face_of: dict[Card, int] = {c: face_numbers[hand.face_of(rules, c)] for c in by_value}
        self.face_values: Ints = np.array([face.value for face in self.faces])
        self.shown = [DealerState().after(value) for value in VALUES]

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
        self.next[list(self._next)] = list(self._next.values())
        # A *payoff* is a result with the stakes that it is for.
        self.payoffs: list[tuple[payouts.Result, tuple[int, ...]]] = []
        payoff_numbers = numbering(self.payoffs)
        self.payoff: Ints = np.zeros((len(self.states), len(ENDINGS)), dtype=np.int64)
        for number in {n for legal in self.legal.values() for n in legal if not legal[n]}:
            state = self.states[number]
            results = [payouts.result(rules, state, ending) for ending in ENDINGS]
            self.payoff[number] = [payoff_numbers[result, state.stakes] for result in results]

    def _explore(self, start: HandState) -> None:
        rules, numbers = self.rules, self.numbers
        waiting = [numbers[start]] if start.size >= 2 else self._draw(start)
        for number in waiting:
            if number in self.moves:
                continue
            state, actions = self.states[number], list[Action]()
            for table, legal in self.legal.items():
                legal[number] = hand.legal_actions(rules, state, table)
                actions += legal[number]
            if state.size == 2 and state.opening and not state.is_split:
                actions += self._offers(state)
            moves = self.moves[number] = {a: hand.move(rules, state, a) for a in actions}
            for made in moves.values():
                assert made.draws or hand.is_finished(rules, made.hand)
                waiting += self._draw(made.hand) if made.draws else [numbers[made.hand]]
                waiting += self._draw(made.new_hand) if made.new_hand else []

    def _draw(self, state: HandState) -> list[int]:
        """Work out what each card makes of a state. Returns those that can then decide."""
        rules, numbers = self.rules, self.numbers
        if (number := numbers[state]) in self._next:
            return []
        drawn = [hand.add_card(rules, state, face) for face in self.faces]
        self._next[number] = [numbers[after] for after in drawn]
        return self._next[number][:] if state.size else [n for d in drawn for n in self._draw(d)]

    def _offers(self, state: HandState) -> Iterable[Action]:
        offers = product((hand.early_surrender_offer, hand.insurance_offer), self.shown)
        offered = {offer(self.rules, state, shown) for offer, shown in offers}
        return [action for action in offered if action and action is not Action.INSURE]

    def face_number(self, card: Card) -> int:
        return self.faces.index(hand.face_of(self.rules, card))

    def after(self, state: int, action: Action) -> int:
        """Return a state after an action, or as it is if it never has that action."""
        made = self.moves.get(state, {}).get(action)
        return self.numbers[made.hand] if made else state

    def nets(self, bet: Decimal | None) -> Floats:
        """Return each payoff's net in opening bets, rounded only if the bet is known."""
        return np.array([payouts.net_in_bets(self.rules, *payoff, bet) for payoff in self.payoffs])


numbered = lru_cache(maxsize=16)(Numbered)


@lru_cache(maxsize=16)
def dealer_states(rules: Rules) -> tuple[list[DealerState], Ints]:
    """Return the dealer's states from no cards on, and what each value makes of each."""
    states: list[DealerState] = []
    numbers, following = numbering(states), []
    numbers[DealerState()]
    for number, state in enumerate(states):
        goes_on = dealer.draws(rules, state)
        following.append([numbers[state.after(value)] if goes_on else number for value in VALUES])
    return states, np.array(following)
