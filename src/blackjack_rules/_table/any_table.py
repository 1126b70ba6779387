"""What one player's table and a shared one have in common: a state that is swapped whole."""

import threading
from collections.abc import Callable
from typing import Self

import attrs

from .._base import checks
from .._round.events import Event, ShoeRetired
from .._round.round import Round
from .._rules.rules import Rules
from .._things.shoe import Shoe
from .state import State


class _AnyTable:
    __slots__ = ("_lock", "_state")

    def __init__(self, state: State) -> None:
        self._lock, self._state = threading.Lock(), state

    @classmethod
    def _of(cls, state: State) -> Self:
        table = object.__new__(cls)
        _AnyTable.__init__(table, state)
        return table

    @property
    def rules(self) -> Rules:
        """The game."""
        return self._state.setup.rules

    @property
    def round(self) -> Round | None:
        """The round in play, or else the last one. It is for the host alone."""
        return self._state.round

    @property
    def step(self) -> int:
        """The number of changes so far. It never resets."""
        return self._state.step

    def deal(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Stake the piles and deal. Returns the round's events so far."""
        return self._play(step, State.deal)

    def void(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Call off the round in play, or else the last one (T13). Returns the new events.

        This is for the house: a player who could void would never lose. Piles that a balance
        no longer covers are cleared.
        """
        return self._play(step, State.void)

    def change_shoe(
        self, shoe: Shoe | None = None, *, step: int | None = None
    ) -> tuple[Event, ...]:
        """Retire the shoe between rounds, which reveals its seed if it has dealt a card.

        Returns a :class:`ShoeRetired` event, for whatever counts cards.

        :param shoe: The one to deal from next, such as a stacked shoe for a test. The default
            is a newly shuffled one. Never pass one whose seed has been revealed. The last is
            refused, and an earlier one warns where the table can tell.
        """
        _, after = self._change(step, lambda state: state.change_shoe(shoe))
        return (ShoeRetired(step=after.step),)

    def _change(
        self, step: int | None, change: Callable[[State], State], player: str | None = None
    ) -> tuple[State, State]:
        """Swap the whole state at once, so that readers need no lock. Returns both states."""
        with self._lock:
            before = self._state
            if step is not None:
                oldest = None if player is None else before.seat(player, or_left=True).changed_at
                checks.current_step(step, before.step, oldest)
            after = attrs.evolve(change(before), step=before.step + 1)
            self._state = self._stamped(before, after, player)
            return before, after

    def _stamped(self, before: State, after: State, player: str | None) -> State:
        return after

    def _play(
        self, step: int | None, change: Callable[[State], State], player: str | None = None
    ) -> tuple[Event, ...]:
        before, after = self._change(step, change, player)
        return after.events_after(before)

    def __copy__(self) -> Self:
        return self._of(self._state.for_a_copy())

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()
