"""What only a shared table needs: players who come, go, choose a box and run out of time."""

from collections.abc import Callable
from functools import reduce
from typing import Any

import attrs

from .._base import checks
from .._base.actions import Reason
from .._base.errors import InputError, TableError
from .._base.text import show
from .._round.bets import partner_of
from .._round.engine import OFFER_PHASES
from .._round.json_fields import Fields, require
from .._values import money
from .._values.fairness import mix_player_seeds
from .._values.shoe import open_shoe
from . import saves
from .seat import Seat
from .state import State

MOST_PLAYERS = 100
LONGEST_NAME = 200


def join(state: State, player: object, balance: object) -> State:
    """Seat a player. One who comes back finds what they had left at the table."""
    name = checks.text(player, "a player", LONGEST_NAME)
    if not name:
        raise InputError("a player must not be empty", reason=Reason.BAD_TEXT, longest=LONGEST_NAME)
    amount = money.to_amount(balance, "balance", allow_zero=True)
    seat = state.seats.get(name, Seat(state.setup, money.ZERO, state.setup.chips[0], has_left=True))
    if not seat.has_left:
        raise TableError(Reason.ALREADY_SEATED, show(name), value=show(name))
    if name not in state.seats and len(state.seats) >= MOST_PLAYERS:
        state = without_settled_leavers(state)
        if len(state.seats) >= MOST_PLAYERS:
            detail = f"it has {MOST_PLAYERS} players, with any who left and have not cashed out"
            raise TableError(Reason.TABLE_FULL, detail, players=MOST_PLAYERS)
    return state.with_seat(name, attrs.evolve(seat.moved(amount), has_left=False))


def leave(state: State, player: str) -> State:
    seat = attrs.evolve(state.seat(player), piles={}, has_left=True)
    return state.with_seat(player, seat).play_on()


def without_settled_leavers(state: State) -> State:
    """Forget those who have left, once they have no money and no void could owe them any."""
    owners = state.owners.values()
    seats = {p: s for p, s in state.seats.items() if s.balance or not s.has_left or p in owners}
    return attrs.evolve(state, seats=seats)


def stamped(before: State, after: State, caller: str | None) -> State:
    """Make older steps stale: for the player who called, or for all after the house has."""
    is_decision = after.round is not before.round or after.answers != before.answers
    seats = dict(after.seats)
    for player, seat in after.seats.items():
        has_clock = after.in_play and player in after.owners.values()
        if caller in (None, player):
            seat = attrs.evolve(seat, changed_at=after.step)
        # Nothing but a decision may stop a player's clock, or they could hold the table up.
        if not has_clock or (is_decision and caller in (None, player)):
            seat = attrs.evolve(seat, decided_at=seat.changed_at)
        seats[player] = seat
    state = attrs.evolve(after, seats=seats)
    return without_settled_leavers(state) if caller is None else state


def time_out(state: State, player: str, clock_started: object) -> State:
    """Take the default for a player: for this phase's offers, or else until the turn passes."""
    if clock_started is not None:
        checks.current_step(clock_started, state.step, state.seat(player, or_left=True).decided_at)
    state.seat(player)
    if not state.in_play or not state.decisions(player):
        raise TableError(Reason.NOT_WAITING)
    if state.in_play.phase in OFFER_PHASES:
        return state.accept_offers(player, [])
    while state.in_play and state.decisions(player):
        state = state.act(player, state.in_play.default_action)
    return state


def usual_box(state: State, player: str) -> int:
    """Return a player's first box: with a pile, or from their last round, or else a free one."""
    seat, taken, rules = state.seat(player), state.taken_from(player), state.setup.rules
    others = {box for box, owner in state.owners.items() if not state.seats[owner].has_left}
    free = [
        box
        for box in range(rules.max_boxes)
        if not rules.switch or partner_of(rules, box) is not None
    ]
    own = [box for box, _ in [*seat.piles, *sorted(seat.last_piles)]]
    for box in own + sorted(free, key=others.__contains__):
        if box not in taken:
            return box
    raise TableError(Reason.TABLE_FULL, "every box is taken", boxes=rules.max_boxes)


def change_boxes(
    state: State, player: str, box: int | None, change: Callable[[Seat, int], Seat], pairs: bool
) -> State:
    """Change one box's pile. With ``pairs``, a box that is not named takes its partner along."""
    boxes = [box]
    if box is None:
        state.require_between_rounds()
        usual = usual_box(state, player)
        boxes = [usual, partner_of(state.setup.rules, usual) if pairs else None]
    numbers = [number for number in boxes if number is not None]
    return state.betting(player, lambda seat: reduce(change, numbers, seat))


def write_players(state: State) -> dict[str, Any]:
    seats = [
        {
            "player": player,
            **saves.write_seat(seat),
            "changed_at": seat.changed_at,
            **({} if seat.decided_at == seat.changed_at else {"decided_at": seat.decided_at}),
            "has_left": seat.has_left,
        }
        for player, seat in state.seats.items()
    ]
    answers = [
        {"box": box, "action": str(answer.action), "amount": saves.optional_amount(answer.less)}
        for box, answer in state.answers.items()
    ]
    return {
        "seats": seats,
        "owners": [state.owners.get(box) for box in range(state.setup.rules.max_boxes)],
        "answers": answers,
        "player_seeds": dict(state.player_seeds),
    }


def read_players(record: Fields) -> State:
    state, seats = saves.read_table(record), record.records("seats")
    for fields in seats:
        state = join(state, player := fields["player"], 0)
        changed_at = decided_at = fields.count("changed_at", state.step)
        if "decided_at" in fields.fields:
            decided_at = fields.count("decided_at", changed_at)
        seat = saves.read_seat(state.setup, fields)
        seat = attrs.evolve(seat, changed_at=changed_at, decided_at=decided_at)
        state = state.with_seat(player, seat)
    owners = enumerate(record.get("owners", list))
    state = attrs.evolve(
        state,
        owners={box: checks.instance(p, str, "an owner") for box, p in owners if p is not None},
    )
    state, game = saves.check_seats(state), state.round
    for answer in record.records("answers"):
        box = answer.count("box")
        state = state.act(state.owners.get(box, ""), answer["action"], box, answer["amount"])
    for fields in seats:
        seat = attrs.evolve(state.seats[fields["player"]], has_left=fields.get("has_left", bool))
        state = state.with_seat(fields["player"], seat)
    require(state.play_on().round is game, "the round has not taken the answers that were due")
    seeds = dict(sorted(record.record("player_seeds").fields.items()))
    mixed = open_shoe(state.shoes.shoe).order.player_seed
    require(
        not seeds or mix_player_seeds(seeds.values()) == mixed, "the shoe lacks the players' seeds"
    )
    return attrs.evolve(state, player_seeds=seeds)
