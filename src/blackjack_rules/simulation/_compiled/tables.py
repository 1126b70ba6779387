"""A job as lookup tables for the kernel, filled in from the game's numbered states.

A card is its place in the game's deck, and state 0 has no cards. A *level* is a whole count,
numbered from the lowest. A *band* is a run of levels with one chart; band 0 is other players'.
A *column* is what the dealer shows, and a *need* is how far the dealer must play to settle a bet.
"""

import math
from collections.abc import Iterable
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._base.errors import InputError
from ..._counting.system import card_tags, insurance_index, scale_of
from ..._counting.true_count import HIGHEST_COUNT, Scale
from ..._options.options import cards_burned, makeup_of, penetration_of
from ..._options.rules import Rules
from ..._rulebook import dealer, hand, payouts, side_bets
from ..._rulebook.dealer import ENDINGS, Need
from ..._rulebook.numbered import (
    Floats,
    Numbered,
    dealer_states,
    numbered,
    numbered_side_bet,
    numbering,
)
from ..._values import money
from ..._values.actions import Action
from ...strategy import Chart
from ...strategy._chart import policy_of
from ...strategy._rows import rows_of
from .._job import Job
from .._tally import OUTCOMES

MOST_STATES = 2**16
SHORT = 2  # Added to the room in a box, it gives the moves of a player who can stake no more.

# What a hand does: its next state, the state of a hand split from it, whether it then draws, how
# many bets that stakes, whether any of that depends on the count, and what it needs of the dealer
# if it is finished.
MOVE = np.dtype(
    [
        ("state", np.uint16),
        ("new_hand", np.uint16),
        ("draws", np.bool_),
        ("cost", np.uint8),
        ("varies", np.bool_),
        ("need", np.uint8),
    ],
    align=True,
)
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
# What two cards are offered: the state after insurance or even money, and what a switch goes by.
OFFER = np.dtype(
    [("insured", np.uint16), ("may_insure", np.bool_), ("may_switch", np.bool_)], align=True
)
# How a round is seated, bet and played at one whole count. ``boxes`` includes the others'.
LEVEL = np.dtype(
    [
        ("wagered", np.float64),
        ("others", np.uint8),
        ("boxes", np.uint8),
        ("bet", np.uint8),
        ("band", np.uint8),
        ("whole_count", np.int8),
    ],
    align=True,
)
SIDE_BET = np.dtype(
    [
        ("stake", np.float64),
        ("start", np.uint32),
        ("pushed", np.uint32),  # Its state after its box's natural, or 0 if that is no push.
        ("is_on_dealer", np.bool_),
        ("is_on_pair", np.bool_),
        ("from_count", np.int8),
    ],
    align=True,
)


class _Move(NamedTuple):
    """One record of ``MOVE``, whose last two fields are filled in later."""

    state: int
    new_hand: int
    draws: bool
    cost: int
    varies: bool = False
    need: int = 0


class _Level(NamedTuple):
    """One record of ``LEVEL``."""

    wagered: int
    others: int
    boxes: int
    bet: int
    band: int
    whole_count: int


class Tables(NamedTuple):
    """All that the kernel knows of a job. The comment on an array lists its indices."""

    scale: Scale
    max_hands: int
    cut_card: int
    burned: int
    is_infinite: bool
    has_hole_card: bool
    shows_hole_card: bool
    has_switch: bool
    offers_matter: bool  # Whether anyone ever accepts one before the peek.
    insure_at: float
    insurance_need: int
    levels: NDArray[Any]
    tags: NDArray[np.float64]  # [card]
    faces: NDArray[np.uint8]  # [card]
    next: NDArray[np.uint16]  # [state, card]
    dealer_next: NDArray[np.uint8]  # [dealer's state, card]
    dealers: NDArray[Any]  # [dealer's state]
    first_answers: NDArray[np.uint16]  # [band, column, state]: after any early surrender
    offers: NDArray[Any]  # [column, state]
    switched: NDArray[np.uint16]  # [first face, second face, partner's second]
    worths: NDArray[np.int32]  # [whether one's own, column, state]
    moves: NDArray[Any]  # [band, column, whether the box has room, state]
    payoffs: NDArray[np.uint16]  # [state, ending]
    outcomes: NDArray[np.uint8]  # [payoff]
    nets: NDArray[np.float64]  # [bet, payoff]
    insurance_nets: NDArray[np.float64]  # [bet, ending]
    is_natural: NDArray[np.bool_]  # [state]
    side_bets: NDArray[Any]
    side_next: NDArray[np.uint32]  # [side bet's state, card]: a final one stays as it is
    side_needs: NDArray[np.uint8]  # [side bet's state]
    side_nets: NDArray[np.float64]  # [side bet's state, whether the dealer has a natural]


@lru_cache(maxsize=8)
def build_tables(job: Job, may_run_short: bool = False) -> Tables:
    """Fill in a job's tables. The ``SHORT`` moves are there only if they are asked for."""
    rules = job.rules
    game = numbered(rules)
    makeup = makeup_of(rules)
    own = job.strategy
    assert isinstance(own, Chart)
    if len(game.states) > MOST_STATES:
        raise InputError(
            "these bonuses tell too many hands apart for the compiled path: pass path='engine'"
        )
    levels, charts, bets = _levels(job, own)
    in_bets = (nets_on(rules, money.times(job.bet, units)) for units in bets)
    nets, insurance_nets = (np.array(bets)[:, None] * each for each in zip(*in_bets, strict=True))
    insure_at = insurance_index(job.counting)
    tags = card_tags(job.counting)
    _, dealer_next = dealer_states(rules)
    values = [card.value - 1 for card in makeup.deck]
    faces = [game.face_of[card] for card in makeup.deck]
    first_answers = np.array([_first_answers(game, chart) for chart in charts], np.uint16)
    surrenders_early = bool((first_answers != range(len(game.states))).any())
    return Tables(
        scale=scale_of(job.counting, makeup),
        max_hands=rules.max_hands,
        cut_card=dealer.cut_card(penetration_of(rules), makeup.size),
        burned=cards_burned(rules),
        is_infinite=makeup.is_infinite,
        has_hole_card=dealer.has_hole_card(rules),
        shows_hole_card=dealer.cards_shown(rules) == 2,
        has_switch=rules.switch,
        offers_matter=insure_at is not None or surrenders_early,
        insure_at=math.inf if insure_at is None else float(insure_at),
        insurance_need=int(payouts.INSURANCE_NEED),
        levels=np.array(levels, LEVEL),
        tags=np.array([0.0 if makeup.is_infinite else tags[card] for card in makeup.deck]),
        faces=np.array(faces, np.uint8),
        next=game.next[:, faces].astype(np.uint16, order="C"),
        dealer_next=dealer_next[:, values].astype(np.uint8, order="C"),
        dealers=_dealers(game),
        first_answers=first_answers,
        offers=_offers(game),
        switched=(game.switched if rules.switch else np.zeros((1, 1, 1))).astype(np.uint16),
        worths=np.array([_worths(game, chart) for chart in (charts[0], own)], np.int32),
        moves=_banded_moves(game, charts, {level.band for level in levels}, may_run_short),
        payoffs=game.standing_payoff.astype(np.uint16),
        outcomes=np.array(
            [OUTCOMES.index(result.outcome) for result, *_ in game.payoffs], np.uint8
        ),
        nets=nets,
        insurance_nets=insurance_nets,
        is_natural=np.array([state.is_natural for state in game.states]),
        **_side_bets(job),
    )


def _levels(job: Job, own: Chart) -> tuple[list[_Level], list[Chart], list[int]]:
    """Return each whole count's level, and the charts and bets that the levels give by number."""
    charts: list[Chart] = []
    bets: list[int] = []
    band_of = numbering(charts)  # Looking up something new adds it to the list.
    number_of_bet = numbering(bets)
    others_chart = job.others_chart or own
    charts.append(others_chart)
    band_of[others_chart] = 0
    levels = []
    for count in range(-HIGHEST_COUNT, HIGHEST_COUNT + 1):
        seating = job.seating(count)
        level = _Level(
            wagered=seating.own * seating.units,
            others=seating.others,
            boxes=seating.others + seating.own,
            bet=number_of_bet[seating.units or 1],
            band=band_of[job.counting.plays.chart_at(own, count)],
            whole_count=count,
        )
        levels.append(level)
    return levels, charts, bets


def _dealers(game: Numbered) -> NDArray[Any]:
    """Return a ``DEALER`` record for each state of the dealer's hand."""
    rules = game.rules
    states, _ = dealer_states(rules)
    rows = [
        (
            game.shown.index(state) if state in game.shown else 0,
            # The 0 is for a hand that the dealer has not finished, whose ending decides no bet.
            # That is safe only because dealer_states refuses rules under which the dealer could
            # finish outside ENDINGS.
            ENDINGS.index(state.ending) if state.ending in ENDINGS else 0,
            state.ending.is_natural,
            dealer.natural_ends_round(rules, state),
            hand.has_offers(rules, state),
            [dealer.draws(rules, state, need) for need in Need],
        )
        for state in states
    ]
    return np.array(rows, DEALER)


def _banded_moves(
    game: Numbered, charts: list[Chart], own_bands: set[int], may_run_short: bool
) -> NDArray[Any]:
    """Return each chart's moves. A finished hand stays as it is, and one card draws another."""
    rooms = SHORT + 2 if may_run_short else 2
    moves = np.zeros((len(charts), len(game.shown), rooms, len(game.states)), MOVE)
    moves["state"] = np.arange(len(game.states))
    moves["draws"] = [state.size == 1 for state in game.states]
    deciding = {state for legal in game.legal.values() for state in legal if legal[state]}
    _fill(moves[0], game, charts[0], deciding)
    # Neighbouring bands differ in few rows, so each starts as a copy of the one before.
    for band, chart in enumerate(charts[1:], start=1):
        before, cells = policy_of(charts[band - 1]).cells, policy_of(chart).cells
        rows = {row for row in before.keys() | cells.keys() if before.get(row) != cells.get(row)}
        moves[band] = moves[band - 1]
        changed = {state for state in deciding if rows.intersection(rows_of(game.states[state]))}
        _fill(moves[band], game, chart, changed)
    moves["need"] = game.standing_need[moves["state"]]
    own = moves[sorted(own_bands)]
    moves["varies"] = (own != own[0]).any(axis=0)
    return moves


def _fill(moves: NDArray[Any], game: Numbered, chart: Chart, states: Iterable[int]) -> None:
    """Write a chart's move for each of some states into the moves of one band."""
    for table, legal in game.legal.items():
        hands = 1 if table.has_room else game.rules.max_hands
        columns = [
            column
            for column, face_up in enumerate(game.shown)
            if hand.setting(game.rules, face_up, hands) == table
        ]
        shown = [game.shown[column] for column in columns]
        for state in filter(legal.get, states):
            held = game.states[state]
            made = {
                action: _move_of(game, held, move) for action, move in game.moves[state].items()
            }
            allowed = {int(table.has_room): legal[state]}
            if moves.shape[1] > SHORT:  # All the paid moves of one hand cost the same.
                free = tuple(action for action in legal[state] if not made[action].cost)
                allowed[SHORT + table.has_room] = free
            for room, actions in allowed.items():
                chosen = policy_of(chart).plays(held, shown, actions)
                moves[columns, room, state] = [made[action] for action in chosen]


def _move_of(game: Numbered, held: hand.HandState, move: hand.Move) -> _Move:
    new_hand = game.numbers[move.new_hand] if move.new_hand else 0
    cost = sum(move.hand.stakes) - sum(held.stakes)
    cost += sum(move.new_hand.stakes) if move.new_hand else 0
    return _Move(game.numbers[move.hand], new_hand, move.draws, cost)


def _states_with_offers(game: Numbered, shown: dealer.DealerState) -> list[int]:
    """Return the states of two cards as dealt, or none if the dealer's cards bring no offers."""
    return game.dealt().ravel().tolist() if hand.has_offers(game.rules, shown) else []


def _first_answers(game: Numbered, chart: Chart) -> NDArray[Any]:
    """Return each state as it is once the chart has answered any offer of early surrender."""
    answers = np.tile(np.arange(len(game.states)), (len(game.shown), 1))
    for column, shown in enumerate(game.shown):
        for state in _states_with_offers(game, shown):
            if offer := hand.early_surrender_offer(game.rules, game.states[state], shown):
                (answer,) = policy_of(chart).plays(
                    game.states[state], [shown], (offer, Action.DECLINE)
                )
                answers[column, state] = game.after(state, answer)
    return answers


def _offers(game: Numbered) -> NDArray[Any]:
    """Return an ``OFFER`` record for each column and state."""
    offers = np.zeros((len(game.shown), len(game.states)), OFFER)
    offers["insured"] = np.arange(len(game.states))
    offers["may_switch"] = [
        bool(hand.switch_offer(game.rules, state, state)) for state in game.states
    ]
    for column, shown in enumerate(game.shown):
        for state in _states_with_offers(game, shown):
            if offer := hand.insurance_offer(game.rules, game.states[state], shown):
                offers["insured"][column, state] = game.after(state, offer)
                offers["may_insure"][column, state] = offer is Action.INSURE
    return offers


def _worths(game: Numbered, chart: Chart) -> NDArray[Any]:
    """Return what the chart takes each two cards to be worth, which decides a switch."""
    if not game.rules.switch:
        return np.zeros((1, 1))
    worths = np.zeros((len(game.shown), len(game.states)))
    for state in np.union1d(game.dealt(), game.switched).tolist():
        worths[:, state] = policy_of(chart).switch_worths(game.states[state], game.shown)
    return worths


def nets_on(rules: Rules, bet: Decimal) -> tuple[Floats, Floats]:
    """Return what each payoff wins on a bet, and insurance at each ending, in such bets."""
    stakes = [payouts.insured_share(rules, bet)]
    results = map(payouts.insurance_result, ENDINGS)
    insurance = [payouts.net_in_bets(rules, bet, result, stakes) for result in results]
    return numbered(rules).nets(bet), np.array(insurance)


def _side_bets(job: Job) -> dict[str, NDArray[Any]]:
    """Return the side bets' tables, in which their states are numbered one bet after another."""
    rules = job.rules
    deck = makeup_of(rules).deck
    bets = []
    # State 0 belongs to no bet. It stands for one that is not placed, and needs and wins nothing.
    following: list[NDArray[Any]] = [np.zeros((1, len(deck)))]
    needs = [0]
    nets = [np.zeros((1, 2))]
    for name, units in job.side_bets:
        bet = rules.side_bets[name]
        amount = money.times(job.bet, units)
        found = numbered_side_bet(rules, bet)
        start = len(needs)
        pushed = start + found.pushed if bet.natural_pushes else 0
        is_on = side_bets.is_on_dealer(bet), side_bets.is_on_pair(bet)
        bets.append((units, start, pushed, *is_on, job.side_bet_from(name)))
        following.append(start + found.next[:, [found.face_of[card] for card in deck]])
        needs += [side_bets.need(bet, state) for state in found.states]
        paid = [units * payouts.net_in_bets(rules, amount, result, [1]) for result in found.results]
        nets.append(np.array(paid)[found.result])
    return {
        "side_bets": np.array(bets, SIDE_BET),
        "side_next": np.concatenate(following).astype(np.uint32, order="C"),
        "side_needs": np.array(needs, np.uint8),
        "side_nets": np.concatenate(nets),
    }
