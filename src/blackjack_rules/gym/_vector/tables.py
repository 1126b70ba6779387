"""A game as lookup tables for the vector environment, filled in from its numbered states.

A card is its place in the game's deck, an action its place in ``ACTIONS``, and state 0 has no
cards. A *column* is what the dealer shows. A *decision* is a phase with its legal actions, and a
*need* is how far the dealer must play to settle a bet. The comment on an array lists its indices.
"""

import math
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._options.options import makeup_of
from ..._options.rules import Rules
from ..._round.engine import OFFER_PHASES, Phase, answers_to
from ..._round.wagers import default_action
from ..._rulebook import dealer, hand, payouts
from ..._rulebook.dealer import ENDINGS, Need
from ..._rulebook.graph import Memo
from ..._rulebook.numbered import Ints, Numbered, dealer_states, numbered, numbering
from ..._values import money
from ..._values.actions import Action
from .._actions import ACTIONS, mask_of
from .._arguments import boxes_played
from .._observations import FACES, PHASES

OVER = 0  # The decision of a round that has none left. In a table it stands for no decision.
_EXACT_IN_A_FLOAT = 2**53


class Decision(NamedTuple):
    phase: Phase
    legal_actions: tuple[Action, ...]


class Tables:
    """All that the vector environment knows of a game."""

    def __init__(self, rules: Rules, bet: Decimal) -> None:
        game = numbered(rules)
        self.boxes = boxes_played(rules)
        self.max_hands = rules.max_hands
        self.cards = CardTables(game)
        self.hands = HandTables(game)
        self.dealer = DealerTables(game)
        self.decisions = DecisionTables(game, bet)
        self.pay = PayTables(game, bet)


class CardTables:
    """What each card is."""

    def __init__(self, game: Numbered) -> None:
        deck = makeup_of(game.rules).deck
        self.value = np.array([card.value for card in deck])  # [card]
        self.face = np.array([game.face_of[card] for card in deck])  # [card]
        # [card], and last of all two zeros for no card.
        self.rank_and_suit = np.array([*(FACES[card] for card in deck), (0, 0)], np.int64)


class HandTables:
    """What each state of a hand shows, and what a card or an action makes of it."""

    def __init__(self, game: Numbered) -> None:
        states = game.states
        self.soft = np.array([state.soft for state in states], np.int64)  # [state]
        self.stake = np.array([sum(state.stakes) for state in states], np.int64)  # [state]
        self.free = np.array([state.free for state in states], np.int64)  # [state]
        self.next = game.next  # [state, face]
        self.dealt = game.dealt()  # [first face, second face]
        # [first face, second face, partner's second]
        self.switched = game.switched if game.rules.switch else np.zeros((0, 0, 0), np.int64)

        # These four are [state, action]. An answer for the box leaves its hand as it is.
        self.after = np.arange(len(states)).repeat(len(ACTIONS)).reshape(len(states), -1)
        self.new_hand = np.zeros_like(self.after)
        self.draws = np.zeros_like(self.after, bool)
        self.discards = np.zeros_like(self.after, bool)
        for state, moves in game.moves.items():
            for action, move in moves.items():
                cell = state, ACTIONS.index(action)
                self.after[cell] = game.numbers[move.hand]
                self.new_hand[cell] = game.numbers[move.new_hand] if move.new_hand else 0
                self.draws[cell] = move.draws
                self.discards[cell] = move.discards


class DealerTables:
    """What the dealer does in each state of the dealer's hand."""

    def __init__(self, game: Numbered) -> None:
        rules = game.rules
        states, following = dealer_states(rules)
        self.has_hole_card = dealer.has_hole_card(rules)
        self.shows_hole_card = dealer.cards_shown(rules) == 2
        # [state, card]
        self.next = following[:, [card.value - 1 for card in makeup_of(rules).deck]].copy()
        # [need, state]
        self.draws = np.array([[dealer.draws(rules, s, need) for s in states] for need in Need])
        self.is_natural = np.array([state.ending.is_natural for state in states])
        self.column = np.array([game.shown.index(s) if s in game.shown else 0 for s in states])
        # The 0 is for a hand that the dealer has no need to finish, whose ending decides no bet.
        endings = [state.ending for state in states]
        self.ending = np.array([ENDINGS.index(e) if e in ENDINGS else 0 for e in endings])
        # [column]
        self.natural_ends_round = np.array(
            [dealer.natural_ends_round(rules, shown) for shown in game.shown]
        )


class DecisionTables:
    """Which decision a box or a hand has, and what each decision allows."""

    def __init__(self, game: Numbered, bet: Decimal) -> None:
        rules = game.rules
        decisions = [Decision(Phase.OVER, ())]
        numbers = numbering(decisions)

        self.setting = _settings(game)  # [column, hands in the box]
        self.of_hand = _hand_decisions(game, numbers)  # [setting, state]
        self.has_offers = np.array([hand.has_offers(rules, shown) for shown in game.shown])
        self.before_peek = _offers_before_peek(game, bet, numbers)  # Each is [column, state].
        # [state]. A pair is offered a switch if each of its hands may take part in one.
        self.may_switch = np.array([bool(hand.switch_offer(rules, s, s)) for s in game.states])
        self.switch = numbers[Decision(Phase.SWITCH, answers_to(Action.SWITCH))]

        # [decision]
        self.phase = np.array([PHASES[phase] for phase, _ in decisions], np.int64)
        self.is_offer = np.array([phase in OFFER_PHASES for phase, _ in decisions])
        # [decision, action]
        self.mask = np.array([mask_of(legal) for _, legal in decisions])
        defaults = [ACTIONS.index(default_action(legal) or Action.STAND) for _, legal in decisions]
        self.taken = np.where(self.mask, np.arange(len(ACTIONS)), np.array(defaults)[:, None])


def _settings(game: Numbered) -> Ints:
    """Return the number of the setting for what the dealer shows and the hands in a box."""
    rules, settings = game.rules, list(game.legal)
    table = np.zeros((len(game.shown), rules.max_hands + 1), np.int64)
    for column, shown in enumerate(game.shown):
        for hands in range(1, rules.max_hands + 1):
            table[column, hands] = settings.index(hand.setting(rules, shown, hands))
    return table


def _hand_decisions(game: Numbered, numbers: Memo[Decision, int]) -> Ints:
    """Return the decision of each state of a hand in each setting."""
    table = np.full((len(game.legal), len(game.states)), OVER)
    for setting, legal in enumerate(game.legal.values()):
        for state in filter(legal.get, legal):
            is_reviewing = game.states[state].status is hand.Status.REVIEWING
            phase = Phase.KEEP_OR_REPLACE if is_reviewing else Phase.PLAYING
            table[setting, state] = numbers[Decision(phase, legal[state])]
    return table


def _offers_before_peek(game: Numbered, bet: Decimal, numbers: Memo[Decision, int]) -> list[Ints]:
    """Return a table for each phase in which the game makes an offer, in their order (D2, D3)."""
    rules, tables = game.rules, []
    # Insurance whose stake rounds to nothing is not offered (M2).
    withheld = None if payouts.insurance_stake(rules, bet) else Action.INSURE
    for phase, offer_to in (
        (Phase.EARLY_SURRENDER, hand.early_surrender_offer),
        (Phase.INSURANCE, hand.insurance_offer),
    ):
        table = np.full((len(game.shown), len(game.states)), OVER)
        for column, shown in enumerate(game.shown):
            for state in game.dealt().ravel().tolist() if hand.has_offers(rules, shown) else ():
                offer = offer_to(rules, game.states[state], shown)
                if offer and offer is not withheld:
                    table[column, state] = numbers[Decision(phase, answers_to(offer))]
        if table.any():
            tables.append(table)
    return tables


class PayTables:
    """What each wager wins, and how far the dealer must play to settle it.

    A net is a whole number of equal parts of the opening bet. A round's nets then add up exactly,
    and one division gives the very float that the single environment does.
    """

    def __init__(self, game: Numbered, bet: Decimal) -> None:
        rules = game.rules

        def net(result: payouts.Result, stakes: list[Decimal], free: Decimal) -> Fraction:
            returned = payouts.amount_returned(rules.money_unit, result, stakes, free)
            return (Fraction(returned) - sum(map(Fraction, stakes))) / Fraction(bet)

        hands = [
            net(result, [money.times(bet, stake) for stake in stakes], money.times(bet, free))
            for result, stakes, free in game.payoffs
        ]
        stake = payouts.insurance_stake(rules, bet)
        insurance = [net(payouts.insurance_result(e), [stake], money.ZERO) for e in ENDINGS]

        self.parts = math.lcm(*(each.denominator for each in hands + insurance))
        most_wagers = boxes_played(rules) * (rules.max_hands + 1)
        largest = max(map(abs, hands + insurance)) * self.parts * most_wagers
        kind = np.int64 if largest < _EXACT_IN_A_FLOAT else object  # Python's own are never full.
        by_payoff: NDArray[Any] = np.array([int(each * self.parts) for each in hands], kind)
        self.hand_net = by_payoff[game.standing_payoff]  # [state, ending]
        self.insurance_net = np.array([int(each * self.parts) for each in insurance], kind)
        self.hand_need = game.standing_need  # [state]
        self.insurance_need = int(payouts.INSURANCE_NEED)


def look_up(table: NDArray[Any], rows: Ints, columns: Ints) -> NDArray[Any]:
    """Return ``table[rows, columns]``, in half the time."""
    found: NDArray[Any] = table.take(rows * table.shape[1] + columns)
    return found
