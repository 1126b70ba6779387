"""A table for several players."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial
from types import EllipsisType, MappingProxyType
from typing import Any, final

from .._base import checks
from .._base.actions import Action, Reason
from .._base.errors import InputError, SaveError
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
from .wallets import Funds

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

    :param funds: A function that returns what a player's wallet holds now. With it the table
        holds no money, and only ever reads. The host books the money events of each call before
        it makes the next.
    :param max_boxes_per_player: The most boxes that one player may bet on. By default, all.
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules,
        *,
        funds: Callable[[str], Amount] | None = None,
        min_bet: Amount | None = None,
        max_bet: Amount | None = None,
        min_side_bet: Amount | Mapping[str, Amount] | None = None,
        max_side_bet: Amount | Mapping[str, Amount] | None = None,
        max_boxes_per_player: int | None = None,
        chips: Iterable[Amount] | None = None,
        seed: Seed | None = None,
    ) -> None:
        setup = read_setup(
            rules,
            min_bet,
            max_bet,
            chips,
            min_side_bet,
            max_side_bet,
            max_boxes_per_player,
            holds_money=funds is None,
        )
        super().__init__(State(setup=setup, shoes=Shoes.open(rules, seed)), _read_funds(funds))

    @property
    def players(self) -> tuple[str, ...]:
        """Those who are at the table, in the order that they joined."""
        return self._state.players

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The players who have a decision to make: one, or during offers several."""
        return self._state.waiting_for

    @property
    def balances(self) -> Mapping[str, Decimal]:
        """The money that the table holds for each player, and for each leaver who is still owed.

        With ``funds`` the table holds none, so this is empty.
        """
        return MappingProxyType(players.balances(self._state))

    @property
    def bad_bets(self) -> Mapping[str, Reason]:
        """The players whose bets cannot be dealt as they are, each with the reason."""
        state = self._state
        problems = self._with_funds(state, state.bettors).bad_bets()
        return MappingProxyType({player: error.reason for player, error in problems.items()})

    def balance(self, player: str) -> Decimal:
        """Return a player's money at the table or, with ``funds``, in their wallet.

        One who has left has it until they cash out.
        """
        return self._for(player).seats[player].balance

    def legal_actions(self, player: str) -> tuple[Action, ...]:
        """Return what a player may do now, for the first of their boxes that has a decision."""
        return self._for(player).legal_actions(player)

    def view(self, player: str | None) -> SharedTableView:
        """Return what a player may see, or with ``None`` a spectator.

        It holds no one else's balance. A spectator has a balance of 0, and nothing to do.
        """
        return view_shared_table(self._state if player is None else self._for(player), player)

    def _for(self, player: str) -> State:
        """Return the state, with the money of a player who is or was at the table."""
        state = self._state
        state.seat(player, or_left=True)
        return self._with_funds(state, [player])

    def join(self, player: str, balance: Amount = 0) -> None:
        """Seat a player, at any time. They can bet once no round is in play.

        One who left without cashing out finds that money still there, and ``balance`` is added.
        With ``funds``, leave ``balance`` out.
        """
        self._change(None, lambda state: players.join(state, player, balance), player)

    def leave(self, player: str, *, step: int | None = None) -> tuple[Event, ...]:
        """Clear a player's piles, and take the default for their hands. Returns any new events.

        Their money waits for :meth:`cash_out`, since a hand that is in play may still win.
        """
        return self._events_of(step, lambda state: players.leave(state, player), player)

    def buy_in(self, player: str, amount: Amount, *, step: int | None = None) -> None:
        """Bring more of a player's money to the table, at any time."""
        self._change(step, lambda state: state.buy_in(player, amount), player)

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

    def deal(self, *, skip_bad_bets: bool = False, step: int | None = None) -> tuple[Event, ...]:
        """Stake the piles and deal. Returns the round's events so far.

        :param skip_bad_bets: Clear the piles of those in :attr:`bad_bets`, and deal without them.
            Otherwise one such bet refuses the deal.
        """
        checks.flag(skip_bad_bets, "skip_bad_bets")

        def deal(state: State) -> State:
            state = self._with_funds(state, state.bettors)
            return (state.without_bad_bets() if skip_bad_bets else state).deal()

        return self._events_of(step, deal)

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
        and its events come from the call that lets the round reach it. With ``funds``, it is
        declined if the wallet no longer covers it by then.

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

    def set_limits(
        self,
        *,
        min_bet: Amount | EllipsisType | None = ...,
        max_bet: Amount | EllipsisType | None = ...,
        min_side_bet: Amount | Mapping[str, Amount] | EllipsisType | None = ...,
        max_side_bet: Amount | Mapping[str, Amount] | EllipsisType | None = ...,
        max_boxes_per_player: int | EllipsisType | None = ...,
        step: int | None = None,
    ) -> None:
        """Change some limits between rounds, as :meth:`Table.set_limits` does."""
        changes = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "min_side_bet": min_side_bet,
            "max_side_bet": max_side_bet,
            "max_boxes_per_player": max_boxes_per_player,
        }
        self._change(step, lambda state: state.set_limits(changes))

    def _stamped(self, before: State, after: State, player: str | None) -> State:
        return players.stamped(before, after, player)

    def to_json(self) -> str:
        """Save the table. A save holds the seeds, and so every card: keep it from players."""
        return save_format.seal(_FORMAT, saves.write_shared_table(self._state))

    @staticmethod
    def from_json(
        text: str | bytes, *, funds: Callable[[str], Amount] | None = None
    ) -> "SharedTable":
        """Load a save.

        :param funds: The function again, if the table was opened with one.
        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        largest = saves.LARGEST_SHARED_TABLE
        state = save_format.unseal(_FORMAT, text, saves.read_shared_table, largest)
        if funds is None and not state.setup.holds_money:
            raise SaveError("this table plays on the host's wallets: pass funds= again")
        if funds is not None and state.setup.holds_money:
            raise SaveError("this table holds its players' money itself: leave funds= out")
        return SharedTable._of(state, _read_funds(funds))

    def __repr__(self) -> str:
        name = printable(self.rules.name)
        return f"<SharedTable: {name}, {len(self.players)} players, step {self.step}>"

    def __reduce__(self) -> tuple[Any, ...]:
        load = partial(SharedTable.from_json, funds=self._funds)
        return SharedTable.from_json if self._funds is None else load, (self.to_json(),)


def _read_funds(funds: Funds | None) -> Funds | None:
    if funds is not None and not callable(funds):
        kind = type(funds).__name__
        raise InputError(f"funds must be a function of a player, not a {kind}")
    return funds
