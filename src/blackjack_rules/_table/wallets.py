"""A table that holds no money, and plays on the host's wallets.

For the length of one call, a seat's balance is what the player's wallet held when it was read.
So every transition works as it does at any table. Afterwards the balances are wiped again, and
the call's changes go to the host: through ``pay``, or as events for it to book.
"""

import copy
import inspect
from collections.abc import AsyncGenerator, Callable, Generator, Iterable, Mapping
from contextvars import ContextVar
from decimal import Decimal
from functools import partial
from types import BuiltinMethodType, MethodWrapperType, ModuleType
from typing import Any, TypeAlias

import attrs

from .._base.errors import AmountError, InputError, TableError
from .._base.reasons import Reason
from .._options.rules import Rules
from .._values import money
from .._values.money import ZERO, Amount
from .state import State

Funds: TypeAlias = Callable[[str], Amount]
Pay: TypeAlias = Callable[[Mapping[str, Decimal]], object]

# The calls of a host's functions that the running code came from. Unlike a thread's id, a context
# follows work that is handed to an event loop.
_CALLS: ContextVar[tuple[object, ...]] = ContextVar("calls", default=())


class Wallets:
    """The host's two functions."""

    def __init__(self, funds: Funds | None, pay: Pay | None) -> None:
        if funds is None:
            raise InputError(
                "pay needs funds as well: write SharedTable(rules, funds=..., pay=...)"
            )
        for name, function in (("funds", funds), ("pay", pay)):
            if function is not None and not callable(function):
                raise InputError(f"{name} must be a function, not a {type(function).__name__}")
            if any(map(inspect.iscoroutinefunction, (function, type(function).__call__))):
                raise _cannot_wait(name)
        self.funds, self.pay = funds, pay
        self._unfinished: set[object] = set()

    def read(self, state: State, players: Iterable[str]) -> State:
        """Put what these players' wallets hold on their seats."""
        for player in dict.fromkeys(players):
            answer, seat = self._call("funds", self.funds, player), state.seats[player]
            try:
                # Winnings can have more digits than a bet, and a wallet in debt covers nothing.
                held = money.to_decimal(answer, "a wallet", digits=60, places=90)
                seat = attrs.evolve(seat, balance=max(held, ZERO))
            except AmountError:
                seat = attrs.evolve(seat, unreadable=(player, type(answer).__name__))
            state = state.with_seat(player, seat)
        return state

    def hand_over(self, changes: Mapping[str, Decimal]) -> None:
        if self.pay is not None and changes:
            self._call("pay", self.pay, changes)

    def _call(self, name: str, function: Callable[[Any], object], argument: object) -> object:
        call = object()
        self._unfinished.add(call)
        token = _CALLS.set((*_CALLS.get(), call))
        try:
            answer = function(argument)
        finally:
            _CALLS.reset(token)
            self._unfinished.remove(call)
        if inspect.isawaitable(answer) or isinstance(answer, Generator | AsyncGenerator):
            # It has not done its work yet, and must not do it later, when the call was refused.
            if stop := getattr(answer, "cancel", None) or getattr(answer, "close", None):
                stop()
            raise _cannot_wait(name)
        return answer

    def refuse_a_call_back(self) -> None:
        """Refuse a call from ``funds`` or ``pay``, which would see the table half changed."""
        if any(call in self._unfinished for call in _CALLS.get()):
            detail = "funds and pay must not use the table, so do that once its call has returned"
            raise TableError(Reason.CALLED_BACK, detail)

    def require_picklable(self) -> None:
        """Refuse a pickle that could pay a copy of the wallets, which the host would never see."""
        if self.pay is not None and not (_goes_by_name(self.funds) and _goes_by_name(self.pay)):
            raise InputError(
                "a pickle of this table would copy the wallets that funds and pay work on: write "
                "table.to_json(), and SharedTable.from_json(text, funds=..., pay=...)"
            )

    def __deepcopy__(self, memo: dict[int, Any]) -> "Wallets":
        pay = None if self.pay is None else _on_copied_wallets("pay", self.pay, memo)
        return Wallets(_on_copied_wallets("funds", self.funds, memo), pay)


def _goes_by_name(function: object) -> bool:
    """Whether a pickle holds only a function's name, and no object that it works on."""
    owner = getattr(function, "__self__", None)
    return inspect.isfunction(function) or isinstance(owner, ModuleType | type)


def _cannot_wait(name: str) -> InputError:
    return InputError(
        f"{name} must not be async or a generator, because a table's calls do not wait: "
        "see the recipe 'With asyncio' in the guide 'Several players'"
    )


def _on_copied_wallets(name: str, function: Any, memo: dict[int, Any]) -> Any:
    """Copy a function with the object that it works on, or refuse if that cannot be seen."""
    is_built_in = isinstance(function, BuiltinMethodType | MethodWrapperType)  # As wallets.get is.
    if is_built_in and not isinstance(function.__self__, ModuleType):
        return getattr(copy.deepcopy(function.__self__, memo), function.__name__)
    twin = copy.deepcopy(function, memo)
    if all(ours is theirs for ours, theirs in zip(_parts(twin), _parts(function), strict=True)):
        raise InputError(
            f"a deep copy of this table would still use the original's wallets, since {name} "
            "cannot be copied: pass methods of the object that holds the wallets, or load a save "
            "with SharedTable.from_json(text, funds=..., pay=...)"
        )
    return twin


def _parts(function: Any) -> tuple[object, ...]:
    if isinstance(function, partial):
        return *_parts(function.func), *function.args, *function.keywords.values()
    return (function.__self__ if inspect.ismethod(function) else function,)


def require_money_unit(rules: Rules) -> None:
    """Refuse rules that could pay a part of a coin, which a wallet of whole ones would round."""
    if not rules.money_unit:
        raise InputError(
            "a table with funds needs rules that name your wallets' smallest coin: write "
            "rules.replace(money_unit=1) for whole coins, or money_unit='0.01' for cents"
        )


def without_funds(state: State) -> State:
    """Forget what the wallets held, since they may change at any moment."""
    if state.setup.holds_money:
        return state
    seats = {
        player: attrs.evolve(seat, balance=ZERO, unreadable=None)
        for player, seat in state.seats.items()
    }
    return attrs.evolve(state, seats=seats)
