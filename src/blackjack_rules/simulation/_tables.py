"""A job as lookup tables for the kernel, filled in from the game's numbered states."""

import math
from functools import lru_cache, partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._base.actions import Action
from .._rulebook import dealer, hand, payouts
from .._rulebook.dealer import ENDINGS, Need
from .._rulebook.numbered import Numbered, dealer_states, numbered
from .._rules.options import deck_of
from .._things import money
from ..strategy import Chart
from ._counting import HIGHEST_COUNT, card_tags
from ._job import Job
from ._tally import OUTCOMES

# What a hand does: its next state, whether it then draws, and the state of a hand split from it.
MOVE = np.dtype([("state", np.uint16), ("new_hand", np.uint16), ("draws", np.bool_)], align=True)
# What the dealer's face-up cards mean.
DEALER = np.dtype(
    [
        ("column", np.uint8),
        ("ending", np.uint8),
        ("is_natural", np.bool_),
        ("natural_ends_round", np.bool_),
        ("has_offers", np.bool_),
        ("draws", np.uint8, len(Need)),
    ]
)


class Tables(NamedTuple):
    """A card is its place in the deck, and state 0 has no cards. A *level* is a whole count."""

    boxes: int
    max_hands: int
    cut_card: int
    has_hole_card: bool
    insure_at: float
    insurance_need: int
    tags: NDArray[np.float64]  # [card]
    faces: NDArray[np.uint8]  # [card]
    next: NDArray[np.uint16]  # [state, face]
    dealer_next: NDArray[np.uint8]  # [dealer's state, card]
    dealers: NDArray[Any]  # [dealer's state]
    first_answer: NDArray[np.uint16]  # [column, state]: the state after any early surrender,
    insured_answer: NDArray[np.uint16]  # and after accepting the offer against an ace.
    may_insure: NDArray[np.bool_]  # [column, state]
    moves: NDArray[Any]  # [column, whether the box has room, state]
    needs: NDArray[np.uint8]  # [state]
    payoffs: NDArray[np.uint16]  # [state, ending]
    outcomes: NDArray[np.uint8]  # [payoff]
    bets: NDArray[np.float64]  # [level]
    nets: NDArray[np.float64]  # [level, payoff]
    insurance_nets: NDArray[np.float64]  # [level, ending]


@lru_cache(maxsize=8)
def build_tables(job: Job) -> Tables:
    rules, game, deck = job.rules, numbered(job.rules), deck_of(job.rules)
    assert isinstance(job.strategy, Chart)
    assert len(game.states) <= 2**16
    units = [job.counting.bet_units(count) for count in range(-HIGHEST_COUNT, HIGHEST_COUNT + 1)]
    nets = {unit: _nets(game, job, unit) for unit in set(units)}
    payoffs = game.payoff[[game.after(state, Action.STAND) for state in range(len(game.states))]]
    distinct, which = np.unique(payoffs, axis=0, return_inverse=True)
    results = (
        {e: game.payoffs[p][0] for e, p in zip(ENDINGS, row, strict=True)} for row in distinct
    )
    needs = np.array([payouts.need_of(decided.__getitem__) for decided in results], np.uint8)
    return Tables(
        boxes=job.boxes,
        max_hands=rules.max_hands,
        cut_card=dealer.cut_card(rules.penetration, rules.decks * len(deck)),
        has_hole_card=dealer.has_hole_card(rules),
        insure_at=math.inf if job.counting.insure_at is None else job.counting.insure_at,
        insurance_need=int(payouts.INSURANCE_NEED),
        tags=np.array([card_tags(job.counting)[card] for card in deck]),
        faces=np.array([game.face_of[card] for card in deck], np.uint8),
        next=game.next.astype(np.uint16),
        dealer_next=dealer_states(rules)[1][:, [c.value - 1 for c in deck]].astype(
            np.uint8, order="C"
        ),
        dealers=_dealers(game),
        moves=_moves(game, job.strategy),
        needs=needs[which.ravel()],
        payoffs=payoffs.astype(np.uint16),
        outcomes=np.array(
            [OUTCOMES.index(result.outcome) for result, *_ in game.payoffs], np.uint8
        ),
        bets=np.array(units, dtype=float),
        nets=np.array([nets[unit][0] for unit in units]),
        insurance_nets=np.array([nets[unit][1] for unit in units]),
        **_answers(game, job.strategy),
    )


def _dealers(game: Numbered) -> NDArray[Any]:
    rules = game.rules
    rows = [
        (
            game.shown.index(state) if state in game.shown else 0,
            ENDINGS.index(state.ending) if state.ending in ENDINGS else 0,
            state.ending.is_natural,
            dealer.natural_ends_round(rules, state),
            hand.has_offers(rules, state),
            [dealer.draws(rules, state, need) for need in Need],
        )
        for state in dealer_states(rules)[0]
    ]
    return np.array(rows, DEALER)


def _moves(game: Numbered, chart: Chart) -> NDArray[Any]:
    """Return the chart's move. A finished hand stays as it is, and one card draws another."""
    moves = np.zeros((len(game.shown), 2, len(game.states)), MOVE)
    moves["state"] = np.arange(len(game.states))
    moves["draws"] = [state.size == 1 for state in game.states]
    for table, legal in game.legal.items():
        hands = 1 if table.has_room else game.rules.max_hands
        columns = [
            c for c, s in enumerate(game.shown) if hand.setting(game.rules, s, hands) == table
        ]
        play = partial(chart._play, shown=[game.shown[column] for column in columns])
        for state, actions in legal.items():
            made = {
                action: (
                    game.numbers[m.hand],
                    game.numbers[m.new_hand] if m.new_hand else 0,
                    m.draws,
                )
                for action, m in game.moves[state].items()
            }
            if actions:
                chosen = play(game.states[state], legal=actions)
                moves[columns, int(table.has_room), state] = [made[action] for action in chosen]
    return moves


def _answers(game: Numbered, chart: Chart) -> dict[str, NDArray[Any]]:
    rules, play = game.rules, chart._play
    first = np.tile(np.arange(len(game.states), dtype=np.uint16), (len(game.shown), 1))
    insured, may_insure = first.copy(), np.zeros(first.shape, dtype=bool)
    for state in np.unique(game.next[game.next[0]]).tolist():
        dealt = game.states[state]
        for column, shown in enumerate(game.shown):
            if offer := hand.early_surrender_offer(rules, dealt, shown):
                (answer,) = play(dealt, [shown], (offer, Action.DECLINE))
                first[column, state] = game.after(state, answer)
            if offer := hand.insurance_offer(rules, dealt, shown):
                insured[column, state] = game.after(state, offer)
                may_insure[column, state] = offer is Action.INSURE
    return {"first_answer": first, "insured_answer": insured, "may_insure": may_insure}


def _nets(game: Numbered, job: Job, units: int) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return each payoff's net and insurance's, in base bets, where so many of those are bet."""
    bet = money.times(job.bet, units)
    stakes = [payouts.insured_share(job.rules, bet)]
    insurance = [
        payouts.net_in_bets(job.rules, payouts.insurance_result(ending), stakes, bet)
        for ending in ENDINGS
    ]
    return units * game.nets(bet), units * np.array(insurance)
