"""A table that holds no money, and plays on the host's wallets.

For the length of one call, a seat's balance is what the player's wallet held when it was read.
So every transition works as it does at any table. Afterwards the balances are wiped again, and
the host books the call's events.
"""

from collections.abc import Callable, Iterable
from typing import TypeAlias

import attrs

from .._values import money
from .._values.money import ZERO, Amount
from .state import State

Funds: TypeAlias = Callable[[str], Amount]


def with_funds(state: State, funds: Funds | None, players: Iterable[object]) -> State:
    """Read the wallets of those of these players who have a seat, if the host has the money."""
    if funds is None:
        return state
    for player in dict.fromkeys(name for name in players if isinstance(name, str)):
        if player in state.seats:
            # Winnings can have more digits than a bet, and a wallet in debt covers nothing.
            held = money.to_decimal(funds(player), "what funds() returns", digits=60, places=90)
            seat = attrs.evolve(state.seats[player], balance=max(held, ZERO))
            state = state.with_seat(player, seat)
    return state


def without_funds(state: State) -> State:
    """Forget what the wallets held, since they may change at any moment."""
    if state.setup.holds_money:
        return state
    seats = {player: attrs.evolve(seat, balance=ZERO) for player, seat in state.seats.items()}
    return attrs.evolve(state, seats=seats)
