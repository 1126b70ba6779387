"""What both kinds of table have in common: a state that each call swaps whole, or not at all."""

import copy
import os
import threading
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, Self

import attrs

from .._base import checks
from .._base.errors import TableError
from .._base.hints import Hinting
from .._base.reasons import Reason
from .._options.rules import Rules
from .._round.events import Event, ShoeRetired
from .._round.receipts.receipt import Receipt
from .._round.round import Round
from .._values.shoe import (
    Shoe,
    note_at_a_table,
    note_revealed,
    open_shoe,
    start_round,
    take_back_round,
)
from .state import State
from .wallets import Wallets, without_funds


class _AnyTable(Hinting):
    __slots__ = ("_current", "_locks", "_process", "_wallets")

    def __init__(self, state: State, wallets: Wallets | None = None) -> None:
        self._current, self._wallets, self._process = state, wallets, os.getpid()
        self._locks: dict[int, threading.RLock] = {}
        note_at_a_table(state.shoes.shoe)

    @classmethod
    def _of(cls, state: State, wallets: Wallets | None = None) -> Self:
        table = object.__new__(cls)
        _AnyTable.__init__(table, state, wallets)
        return table

    @property
    def rules(self) -> Rules:
        """The rules that the table plays by."""
        return self._state.setup.rules

    @property
    def round(self) -> Round | None:
        """The round in play, or else the last round. It is ``None`` until a game's first deal.

        It holds the hole card and the shoe, so show players only the table's view.
        """
        return self._state.round

    @property
    def step(self) -> int:
        """The number of changes to the table so far. It does not start again with each round."""
        return self._state.step

    def receipt(self) -> Receipt:
        """Return the receipt of the last round, which is safe to give to any player.

        :raises TooEarlyError: If a round is in play.
        :raises TableError: If no round has been dealt.
        """
        return self._state.receipt()

    def void(self, *, settled: bool = False, step: int | None = None) -> tuple[Event, ...]:
        """Call off the round in play, give back its stakes, and return the new events.

        Do not offer this to players: a player who could void would never lose.

        :param settled: Pass ``True`` to take back the last round although it is settled, payouts
            included (rule T13). If a player's balance then no longer covers their piles, the piles
            are cleared.
        :raises TableError: If no round is in play, unless ``settled`` allows the last one.
        """
        checks.flag(settled, "settled")

        def void(state: State) -> State:
            owners = state.owners.values() if state.in_play or settled else ()
            return self._with_funds(state, owners).void(settled)

        return self._events_of(step, void)

    def change_shoe(
        self, shoe: Shoe | None = None, *, step: int | None = None
    ) -> tuple[Event, ...]:
        """Replace the shoe, between rounds.

        If the old shoe has dealt a card, its seeds appear in the view's ``last_reveal``. The call
        returns a :class:`ShoeRetired` event, so that a card count knows to start again.

        :param shoe: The shoe to deal from next, such as a stacked shoe for a test. The default is a
            newly shuffled one. A shoe that the table knows to be revealed is refused, and so is a
            secret one that a table has had, and any that :meth:`Round.deal` would refuse.
        """
        _, after = self._change(step, lambda state: state.change_shoe(shoe))
        return (ShoeRetired(step=after.step),)

    # Reading and changing the state

    @property
    def _lock(self) -> "threading.RLock":
        """Each process has its own, since a fork may copy a lock that is held."""
        if self._wallets:
            self._wallets.refuse_a_call_back()
        return self._locks.setdefault(os.getpid(), threading.RLock())

    @property
    def _state(self) -> State:
        """The state. A fork is a copy, so in a new process it first takes new shoes."""
        if self._wallets:
            self._wallets.refuse_a_call_back()
        if self._process != os.getpid():
            with self._lock:
                if self._process != os.getpid() and not self._current.in_play:
                    self._current, self._process = self._for_a_copy(self._current), os.getpid()
        return self._current

    def _for_a_copy(self, original: State) -> State:
        """Take new shoes. If that drops a player's seed, what they saw before is stale."""
        twin = original.for_a_copy()
        old, new = (open_shoe(state.shoes.shoe).order for state in (original, twin))
        if old.player_seed == new.player_seed:
            return twin
        return self._stamped(original, attrs.evolve(twin, step=original.step + 1), None)

    def _change(
        self,
        step: int | None,
        change: Callable[[State], State],
        player: str | None = None,
        *,
        spends: bool = True,
    ) -> tuple[State, State]:
        """Swap the whole state at once, so that readers need no lock. Returns both states.

        :param spends: Whether the call may stake the player's money, and so needs their wallet.
        """
        with self._lock:
            before = self._state
            if step is not None:
                oldest = None if player is None else before.seat(player, or_left=True).changed_at
                checks.current_step(step, before.step, oldest)
            # Any call may let the round reach an answer that waits, and so stake it.
            spenders = [before.owners[box] for box, answer in before.answers.items() if answer.cost]
            if spends and player in before.players:
                spenders.append(player)
            changed = without_funds(change(self._with_funds(before, spenders)))
            after = self._stamped(before, attrs.evolve(changed, step=before.step + 1), player)
            self._commit(before, after)
            return before, after

    def _commit(self, before: State, after: State) -> None:
        """Do all that reaches beyond the state: use the shoe up, pay, and give the seed away."""
        game = after.round
        is_played = game is not None and game is not before.round and not game.is_void
        if game is not before.round and self._process != os.getpid():
            self._refuse_a_forked_round(before, is_played)
        is_deal = is_played and not before.in_play
        shoe = open_shoe(before.shoes.shoe)
        if is_deal:
            start_round(shoe)
        try:
            if self._wallets:
                self._wallets.hand_over(after.money_moved(after.events_after(before)))
        except BaseException:
            if is_deal:
                take_back_round(shoe)
            raise
        if after.shoes.last_reveal is not before.shoes.last_reveal:
            note_revealed(shoe.order)
        note_at_a_table(after.shoes.shoe)
        self._current = after

    def _refuse_a_forked_round(self, state: State, is_played: bool) -> None:
        """Other processes hold the same round, so they know its cards and could pay it again."""
        if self._wallets or (is_played and not state.shoes.is_repeatable):
            advice = "finish it in the parent process" if self._wallets else "void() it"
            detail = f"the round was dealt before a fork: {advice}, or open the table afterwards"
            raise TableError(Reason.KNOWN_CARDS, detail)

    def _with_funds(self, state: State, players: Iterable[str]) -> State:
        return self._wallets.read(state, players) if self._wallets else state

    def _stamped(self, before: State, after: State, player: str | None) -> State:
        return after

    def _events_of(
        self,
        step: int | None,
        change: Callable[[State], State],
        player: str | None = None,
        *,
        spends: bool = True,
    ) -> tuple[Event, ...]:
        """Make a change, and return what it adds to the round's events."""
        before, after = self._change(step, change, player, spends=spends)
        return after.events_after(before)

    def _cleared_by(self, step: int | None, change: Callable[[State], State]) -> dict[str, Decimal]:
        """Make a change, and return what it takes off each player's piles."""
        before, after = self._change(step, change)
        return after.cleared_since(before)

    def __copy__(self) -> Self:
        return self._of(self._for_a_copy(self._state), self._wallets)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = self.__copy__()  # The wallets may lead back to this table.
        twin._wallets = copy.deepcopy(self._wallets, memo)
        return twin
