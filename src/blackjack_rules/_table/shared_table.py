"""A table for several players."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, final

from .._base.actions import Action
from .._base.text import printable
from .._options.rules import Rules
from .._round import save_format
from .._round.events import Event
from .._values import money
from .._values.money import Amount
from .._values.shuffle import Seed
from . import players, saves
from .seat import Seat
from .setup import read_setup
from .shoes import Shoes
from .state import State
from .table import _AnyTable
from .views import SharedTableView, view_shared_table

_FORMAT = "blackjack-rules/shared-table"


@final
class SharedTable(_AnyTable):
    """Several players, each with a balance and boxes, at one shoe and one dealer.

    A player is a string that the host chooses. Calls are as atomic as a :class:`Table`'s, and the
    other arguments are the same. A ``step`` is stale only once that player has done something
    since, or a round has been dealt or voided, so others' clicks do not spoil it.

    >>> from blackjack_rules import presets
    >>> table = SharedTable(presets.CLASSIC)
    >>> for player in ("north", "south"):
    ...     table.join(player, 100)
    ...     table.bet(player, 10)
    >>> table.view("south").owners[:3]
    ('north', 'south', None)
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules,
        *,
        min_bet: Amount | None = None,
        max_bet: Amount | None = None,
        min_side_bet: Amount | Mapping[str, Amount] | None = None,
        max_side_bet: Amount | Mapping[str, Amount] | None = None,
        chips: Iterable[Amount] | None = None,
        seed: Seed | None = None,
    ) -> None:
        setup = read_setup(rules, min_bet, max_bet, chips, min_side_bet, max_side_bet)
        super().__init__(State(setup=setup, shoes=Shoes.open(rules, seed)))

    @property
    def players(self) -> tuple[str, ...]:
        """Those who are at the table, in the order that they joined."""
        return tuple(name for name, seat in self._state.seats.items() if not seat.has_left)

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The players who have a decision to make: one, or during offers several."""
        return self._state.waiting_for

    def balance(self, player: str) -> Decimal:
        """Return a player's money at the table. One who has left has it until they cash out."""
        return self._state.seat(player, or_left=True).balance

    def legal_actions(self, player: str) -> tuple[Action, ...]:
        """Return what a player may do now, for the first of their boxes that has a decision."""
        state = self._state
        state.seat(player, or_left=True)
        return state.legal_actions(player)

    def view(self, player: str) -> SharedTableView:
        """Return what a player may see. It holds no one else's balance."""
        state = self._state
        state.seat(player, or_left=True)
        return view_shared_table(state, player)

    def join(self, player: str, balance: Amount = 0) -> None:
        """Seat a player, at any time. They can bet once no round is in play.

        One who left without cashing out finds that money still there, and ``balance`` is added.
        """
        self._change(None, lambda state: players.join(state, player, balance), player)

    def leave(self, player: str, *, step: int | None = None) -> tuple[Event, ...]:
        """Clear a player's piles, and take the default for their hands. Returns any new events.

        Their money waits for :meth:`cash_out`, since a hand that is in play may still win.
        """
        return self._events_of(step, lambda state: players.leave(state, player), player)

    def buy_in(self, player: str, amount: Amount, *, step: int | None = None) -> None:
        """Bring more of a player's money to the table, at any time."""
        self._change(step, lambda s: s.with_seat(player, s.seat(player).buy_in(amount)), player)

    def cash_out(
        self, player: str, amount: Amount | None = None, *, step: int | None = None
    ) -> Decimal:
        """Take away money that is on no pile, unless the player has a hand in play. Returns it."""
        before, after = self._change(step, lambda state: state.cash_out(player, amount), player)
        return money.subtract(before.seats[player].balance, after.seats[player].balance)

    def bet(
        self, player: str, amount: Amount, box: int | None = None, *, step: int | None = None
    ) -> None:
        """Set a box's amount, which makes it the player's.

        :param box: By default the player's first, or else one that is free. In a game with a
            switch, the default is both boxes of that pair.
        """
        self._bet(player, step, box, lambda seat, number: seat.bet(amount, number), True)

    def side_bet(
        self,
        player: str,
        name: str,
        amount: Amount,
        box: int | None = None,
        *,
        step: int | None = None,
    ) -> None:
        """Set the amount of a side bet, as :meth:`Table.side_bet` does."""
        self._bet(player, step, box, lambda seat, at: seat.side_bet(name, amount, at), False)

    def select_chip(self, player: str, chip: Amount, *, step: int | None = None) -> None:
        """Choose the chip that :meth:`add_chip` uses for this player by default."""
        self._change(step, lambda s: s.with_seat(player, s.seat(player).select_chip(chip)), player)

    def add_chip(
        self,
        player: str,
        *,
        box: int | None = None,
        chip: Amount | None = None,
        side_bet: str | None = None,
        step: int | None = None,
    ) -> None:
        """Put a chip on a box or one of its side bets."""
        self._bet(player, step, box, lambda s, at: s.add_chip(at, chip, side_bet), not side_bet)

    def remove_chip(
        self,
        player: str,
        *,
        box: int | None = None,
        side_bet: str | None = None,
        step: int | None = None,
    ) -> None:
        """Take the last chip off one of the player's piles."""
        self._bet(player, step, box, lambda s, at: s.remove_chip(at, side_bet), not side_bet)

    def clear_bets(self, player: str, *, box: int | None = None, step: int | None = None) -> None:
        """Take the player's chips off all of their boxes, or off the one given."""
        self._change(step, lambda s: s.betting(player, lambda seat: seat.clear_bets(box)), player)

    def rebet(self, player: str, *, step: int | None = None) -> None:
        """Restore the bets of the last round that the player was in."""
        self._change(step, lambda state: state.betting(player, Seat.rebet), player)

    def double_bet(self, player: str, *, step: int | None = None) -> None:
        """Double the player's piles or, with none, restore their last bets doubled."""
        self._change(step, lambda state: state.betting(player, Seat.double_bet), player)

    def _bet(
        self,
        player: str,
        step: int | None,
        box: int | None,
        change: Callable[[Seat, int], Seat],
        pairs: bool,
    ) -> None:
        self._change(step, lambda s: players.change_boxes(s, player, box, change, pairs), player)

    def act(
        self,
        player: str,
        action: Action | str,
        *,
        step: int | None = None,
        box: int | None = None,
        amount: Amount | None = None,
    ) -> tuple[Event, ...]:
        """Apply an action to one of the player's boxes. Returns the new events.

        An offer can be answered before its turn. The answer then waits, with its stake set aside,
        and its events come from the call that lets the round reach it.

        :param box: By default the first of the player's that has a decision.
        :param amount: The stake of a double or of insurance, where the rules allow it for less.
        :raises IllegalActionError: If it is not legal, or no box of theirs has a decision.
        """
        return self._events_of(step, lambda state: state.act(player, action, box, amount), player)

    def accept_offers(
        self, player: str, boxes: Iterable[int], *, step: int | None = None
    ) -> tuple[Event, ...]:
        """Answer all of a player's offers: these boxes accept, and their others decline."""

        def accept(state: State) -> State:
            state.seat(player)
            return state.accept_offers(player, boxes)

        return self._events_of(step, accept, player)

    def time_out(self, player: str, *, step: int | None = None) -> tuple[Event, ...]:
        """Decline a slow player's offers, or stand their hands until the turn passes.

        :param step: The table's step when the clock started. It is stale once the player has made
            a decision, or a round has been dealt or voided, so that a late timer does nothing.
        :raises TableError: If the table is not waiting for them.
        """
        return self._events_of(None, lambda state: players.time_out(state, player, step), player)

    def set_player_seed(self, player: str, player_seed: str, *, step: int | None = None) -> None:
        """Mix a player's text into the new shoe, beside the others' and in place of their own."""

        def mix(state: State) -> State:
            state.seat(player)
            return state.add_player_seed(player, player_seed)

        self._change(step, mix, player)

    def _stamped(self, before: State, after: State, player: str | None) -> State:
        return players.stamped(before, after, player)

    def to_json(self) -> str:
        """Save the table. A save holds the seeds, and so every card: keep it from players."""
        state = self._state
        return save_format.seal(_FORMAT, saves.write_table(state, players.write_players(state)))

    @staticmethod
    def from_json(text: str | bytes) -> "SharedTable":
        """Load a save.

        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        state = save_format.unseal(_FORMAT, text, players.read_players, saves.LARGEST_SHARED_TABLE)
        return SharedTable._of(state)

    def __repr__(self) -> str:
        name = printable(self.rules.name)
        return f"<SharedTable: {name}, {len(self.players)} players, step {self.step}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedTable.from_json, (self.to_json(),)
