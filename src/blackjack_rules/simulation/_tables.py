"""A job as lookup tables for the kernel, filled in by the engine's own rule functions.

A card is its rank's index. Hands that the rules and the chart cannot tell apart share a *state*.
"""

import math
from collections.abc import Callable, Hashable, Iterator
from decimal import Decimal
from functools import cache, lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._model import money
from .._model.actions import Action
from .._model.boxes import Box, make_box
from .._model.cards import CARD_OF_RANK, DECK, Card
from .._model.hands import Hand, PlayerHand, is_two_card_21, make_hand, make_player_hand
from .._play import legal
from .._play.dealer import cut_card, dealer_hits, peeks
from .._play.settlement import Outcome, WagerKind, amount_returned, hand_outcome, insurance_outcome
from .._play.showdown import dealer_draws
from .._rules.rules import Rules
from ..strategy import Chart
from ._counting import HIGHEST_COUNT, card_tags
from ._job import Job
from ._tally import OUTCOMES

RANKS = tuple(CARD_OF_RANK.values())
ACTIONS = tuple(Action)

# How a finished hand came to be, where that bears on its settlement.
UNSPLIT, SPLIT, SURRENDERED, EVEN_MONEY = range(4)


class Tables(NamedTuple):
    """State 0 is the empty hand. ``count`` runs from the lowest whole true count."""

    boxes: int
    cut_card: int
    has_hole_card: bool
    insure_at: float
    tags: NDArray[np.float64]  # [place in a deck]
    player_next: NDArray[np.uint16]  # [state, card]
    dealer_next: NDArray[np.uint16]
    ends_at_peek: NDArray[np.bool_]  # [upcard, hole card]
    surrenders_early: NDArray[np.bool_]  # [upcard, state]
    offers: NDArray[np.uint8]  # [count, upcard, surrendered, state]: an action, or DECLINE
    actions: NDArray[np.uint8]  # [upcard, after a Power Split, hands in the box, state]
    replaces: NDArray[np.bool_]  # [upcard, state, card]
    dealer_draws: NDArray[np.uint64]  # [insured, history, state]: a bit for each dealer's state
    outcomes: NDArray[np.uint8]  # [history, state, dealer's state]
    bets: NDArray[np.float64]  # [count]
    nets: NDArray[np.float64]  # [count, doubled, outcome]
    insurance_nets: NDArray[np.float64]  # [count, dealer's state]


def _states(
    state_of: Callable[[Hand], Hashable], draws: Callable[[Hand], bool]
) -> tuple[list[Hand], NDArray[np.uint16]]:
    """Return a hand for each state, and the state that each card leads to."""
    hands = [make_hand(())]
    numbers = {state_of(hands[0]): 0}
    following = []
    for number, hand in enumerate(hands):
        row = [number] * len(RANKS)
        for place, card in enumerate(RANKS if draws(hand) else ()):
            drawn = make_hand((*hand.cards, card))
            row[place] = numbers.setdefault(state_of(drawn), len(hands))
            if row[place] == len(hands):
                hands.append(drawn)
        following.append(row)
    return hands, np.array(following, dtype=np.uint16)


def _player_state(hand: Hand) -> Hashable:
    if hand.is_bust:
        return "bust"
    return hand.cards if len(hand.cards) <= 2 else (hand.total, hand.is_soft, len(hand.cards))


def _dealer_state(hand: Hand) -> Hashable:
    return hand.total, hand.is_soft, len(hand.cards) == 1, is_two_card_21(hand)


def _box(hand: Hand, history: int, insured: bool = False, bet: Decimal = Decimal(1)) -> Box:
    hands = (make_player_hand(hand.cards, surrendered=history == SURRENDERED),)
    return make_box(0, bet, hands * (2 if history == SPLIT else 1), insured, history == EVEN_MONEY)


@lru_cache(maxsize=8)
def build_tables(job: Job) -> Tables:
    rules = job.rules
    assert isinstance(job.strategy, Chart)
    hands, player_next = _states(_player_state, lambda hand: not hand.is_bust)
    dealers, dealer_next = _states(_dealer_state, lambda hand: dealer_hits(rules, hand))
    assert len(dealers) <= 64
    units = [job.counting.bet_units(count) for count in range(-HIGHEST_COUNT, HIGHEST_COUNT + 1)]
    by_units = {u: _money_tables(job, money.times(job.bet, u), hands, dealers) for u in set(units)}
    return Tables(
        boxes=job.boxes,
        cut_card=cut_card(rules.penetration, rules.decks * len(DECK)),
        has_hole_card=rules.hole_card != "none",
        insure_at=math.inf if job.counting.insure_at is None else job.counting.insure_at,
        tags=np.array([card_tags(job.counting)[card] for card in DECK]),
        player_next=player_next,
        dealer_next=dealer_next,
        ends_at_peek=np.array(
            [
                [peeks(rules, up) and is_two_card_21(make_hand((up, hole))) for hole in RANKS]
                for up in RANKS
            ]
        ),
        bets=np.array(units, dtype=float),
        **_decision_tables(rules, job.strategy, hands),
        **_showdown_tables(rules, hands, dealers),
        **{name: np.array([by_units[u][name] for u in units]) for name in by_units[units[0]]},
    )


def _two_card(hands: list[Hand]) -> Iterator[tuple[int, Hand]]:
    return ((state, hand) for state, hand in enumerate(hands) if len(hand.cards) == 2)


def _decision_tables(rules: Rules, chart: Chart, hands: list[Hand]) -> dict[str, Any]:
    @cache
    def choose(state: int, upcard: Card, actions: tuple[Action, ...]) -> int:
        return ACTIONS.index(
            chart.choose(hands[state], upcard, actions) if actions else Action.STAND
        )

    upcards = RANKS[:10]
    actions = np.zeros((len(upcards), 2, rules.max_hands + 1, len(hands)), dtype=np.uint8)
    surrenders = np.zeros((len(upcards), len(hands)), dtype=bool)
    replaces = np.zeros((len(upcards), len(hands), len(RANKS)), dtype=bool)
    for up, upcard in enumerate(upcards):
        for power, in_box in product((False, True), range(1, rules.max_hands + 1)):
            for state, hand in enumerate(hands):
                if len(hand.cards) >= 2:
                    allowed = legal.playing_actions(rules, hand, upcard, in_box, power)
                    actions[up, int(power), in_box, state] = choose(state, upcard, allowed)
        for state, hand in _two_card(hands):
            if offer := legal.early_surrender_offer(rules, _box(hand, UNSPLIT), upcard):
                surrenders[up, state] = chart.choose(hand, upcard, (offer, Action.DECLINE)) is offer
            if (actions[up, :, :, state] == ACTIONS.index(Action.POWER_DOUBLE)).any():
                for place, card in enumerate(RANKS):
                    choice = chart.choose(
                        (*hand.cards, card), upcard, (Action.KEEP, Action.REPLACE)
                    )
                    replaces[up, state, place] = choice is Action.REPLACE
    by_rank = [card.value - 1 for card in RANKS]
    return {
        "actions": actions[by_rank],
        "surrenders_early": surrenders[by_rank],
        "replaces": replaces[by_rank],
    }


def _showdown_tables(rules: Rules, hands: list[Hand], dealers: list[Hand]) -> dict[str, Any]:
    draws = np.zeros((2, 4, len(hands)), dtype=np.uint64)
    outcomes = np.zeros((4, len(hands), len(dealers)), dtype=np.uint8)
    alike: dict[Hashable, list[int]] = {}
    for state, hand in enumerate(hands):
        ending = hand.total, len(hand.cards) == 2, legal.is_charlie(rules, hand)
        alike.setdefault(ending, []).append(state)
    for states, history in product(alike.values(), range(4)):
        box = _box(hands[states[0]], history)
        finished: PlayerHand = box.hands[0]
        outcomes[history, states] = [
            OUTCOMES.index(hand_outcome(rules, box, finished, d)) for d in dealers
        ]
        for insured in (False, True):
            boxes = [_box(finished, history, insured)]
            bits = (dealer_draws(rules, boxes, d) << bit for bit, d in enumerate(dealers))
            draws[int(insured), history, states] = sum(bits)
    return {"dealer_draws": draws, "outcomes": outcomes}


def _money_tables(job: Job, bet: Decimal, hands: list[Hand], dealers: list[Hand]) -> dict[str, Any]:
    rules = job.rules

    def net(kind: WagerKind, outcome: Outcome, stake: Decimal) -> float:
        return job.in_bets(money.subtract(amount_returned(rules, kind, outcome, stake), stake))

    offers = np.full((len(RANKS), 2, len(hands)), ACTIONS.index(Action.DECLINE), dtype=np.uint8)
    for (state, hand), surrendered in product(_two_card(hands), (0, 1)):
        box = _box(hand, SURRENDERED if surrendered else UNSPLIT, bet=bet)
        for up, upcard in enumerate(RANKS):
            if offer := legal.insurance_offer(rules, box, upcard):
                offers[up, surrendered, state] = ACTIONS.index(offer)
    insurance = legal.insurance_stake(rules, bet)
    stakes = (bet, money.times(bet, 2))
    return {
        "offers": offers,
        "nets": [[net(WagerKind.HAND, outcome, stake) for outcome in OUTCOMES] for stake in stakes],
        "insurance_nets": [
            net(WagerKind.INSURANCE, insurance_outcome(d), insurance) for d in dealers
        ],
    }
