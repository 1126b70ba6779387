"""What only a shared table needs: players who come, go, choose a box and run out of time."""

from collections.abc import Callable
from decimal import Decimal
from functools import reduce

import attrs

from .._base import checks
from .._base.errors import InputError, TableError
from .._base.reasons import Reason
from .._base.text import show
from .._round.bets import partner_of
from .._round.engine import OFFER_PHASES
from .._values import money
from .._values.boxes import MOST_BOXES
from .seat import Seat, empty_seat
from .state import MOST_PLAYERS, State

MOST_LEAVERS = 10_000  # Who are still owed money.
LONGEST_NAME = 200


def read_name(player: object) -> str:
    name = checks.text(player, "a player", LONGEST_NAME)
    if not name:
        raise InputError("a player must not be empty", reason=Reason.BAD_TEXT, longest=LONGEST_NAME)
    return name


def join(state: State, player: object, balance: object) -> State:
    """Seat a player. One who comes back finds what they had left at the table."""
    name, amount = read_name(player), money.to_amount(balance, "balance", allow_zero=True)
    if amount:
        state.require_cashier()
    if name in state.players:
        raise TableError(Reason.ALREADY_SEATED, show(name), value=show(name))
    if len(state.players) >= MOST_PLAYERS:
        raise TableError(Reason.TABLE_FULL, f"it has {MOST_PLAYERS} players", players=MOST_PLAYERS)
    if name not in state.seats and len(state.seats) >= MOST_PLAYERS:
        state = _make_room(state)
    seat = state.seats.get(name) or empty_seat(state.setup)
    return state.with_seat(name, attrs.evolve(seat.moved(amount), has_left=False))


def _make_room(state: State) -> State:
    """Keep no more of leavers than their money, so that a busy table's save stays small."""
    seats = dict(without_settled_leavers(state).seats)
    if len(seats) >= MOST_PLAYERS + MOST_LEAVERS:
        detail = f"it owes money to {MOST_LEAVERS:,} who have left: cash out those in balances"
        raise TableError(Reason.TABLE_FULL, detail, players=MOST_PLAYERS)
    for player, seat in seats.items():
        if seat.has_left and seat.last_piles and player not in state.owners.values():
            seats[player] = attrs.evolve(seat, last_piles={})
    return attrs.evolve(state, seats=seats)


def balances(state: State) -> dict[str, Decimal]:
    """Return the balance of each player, and of each leaver who has money or a hand in play."""
    if not state.setup.holds_money:
        return {}
    playing = state.owners.values() if state.in_play else ()
    return {
        player: seat.balance
        for player, seat in state.seats.items()
        if seat.balance or not seat.has_left or player in playing
    }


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
        has_decided = is_decision and caller in (None, player)
        if seat.decided_at != seat.changed_at and (has_decided or not has_clock):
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
    detail = f"every box is taken, and this game has {rules.max_boxes}"
    if rules.max_boxes < MOST_BOXES - rules.switch:  # A seventh box has no partner.
        detail += f": for more, open a table with rules.replace(max_boxes={MOST_BOXES})"
    raise TableError(Reason.TABLE_FULL, detail, boxes=rules.max_boxes)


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
