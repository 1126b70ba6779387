"""A table for several players."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from functools import partial
from types import EllipsisType, MappingProxyType
from typing import Any, final

from .._base import checks
from .._base.errors import SaveError
from .._base.reasons import Reason
from .._base.text import printable
from .._options.rules import Rules
from .._round import envelope
from .._round.events import Event
from .._round.json_fields import Fields
from .._values import money
from .._values.actions import Action
from .._values.money import Amount
from .._values.shuffle import Seed
from . import players, saves, showing
from .any_table import _AnyTable
from .seat import Seat
from .setup import read_setup
from .shoes import Shoes
from .state import State
from .views import SharedTableView, view_shared_table
from .wallets import Wallets, require_money_unit

_FORMAT = "blackjack-rules/shared-table"


@final
class SharedTable(_AnyTable):
    """A table where several players, each with a balance and boxes, share a shoe and a dealer.

    You name each player with a string of your choice. As at a :class:`Table`, each call either
    happens whole or changes nothing. The arguments that are not listed below are also the same as a
    table's.

    A player's ``step`` goes stale after their own next call, or when you deal, void, or change the
    shoe, the limits or the rules. What other players do never makes it stale.

    >>> from blackjack_rules import presets
    >>> table = SharedTable(presets.CLASSIC)
    >>> for player in ("north", "south"):
    ...     table.join(player, 100)
    ...     table.bet(player, 10)
    >>> table.view("south").owners[:3]
    ('north', 'south', None)

    :param funds: A function that takes a player and returns what their wallet holds now. Pass it if
        you keep the wallets yourself. The table then holds no money, and the rules need a
        ``money_unit``.
    :param pay: A function that changes those wallets. Each call that moves money calls it once,
        with a mapping from player to the amount to add. If it raises, the table is unchanged.
        Without it, you must book each call's money events before you make the next call.
    :param max_boxes_per_player: The most boxes that one player may bet on. By default there is no
        limit.
    """

    __slots__ = ()

    _hints = {tuple(Action): "write table.act(player, '{name}')"}  # noqa: RUF012 (it is a ClassVar)

    def __init__(
        self,
        rules: Rules,
        *,
        funds: Callable[[str], Amount] | None = None,
        pay: Callable[[Mapping[str, Decimal]], object] | None = None,
        min_bet: Amount | None = None,
        max_bet: Amount | None = None,
        min_side_bet: Amount | Mapping[str, Amount] | None = None,
        max_side_bet: Amount | Mapping[str, Amount] | None = None,
        max_boxes_per_player: int | None = None,
        chips: Iterable[Amount] | None = None,
        seed: Seed | None = None,
    ) -> None:
        limits = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "min_side_bet": min_side_bet,
            "max_side_bet": max_side_bet,
            "max_boxes_per_player": max_boxes_per_player,
        }
        wallets = None if funds is None and pay is None else Wallets(funds, pay)
        setup = read_setup(rules, limits, chips, holds_money=wallets is None)
        if wallets:
            require_money_unit(rules)
        super().__init__(State(setup=setup, shoes=Shoes.open(rules, seed)), wallets)

    @property
    def players(self) -> tuple[str, ...]:
        """The players who are at the table, in the order that they joined."""
        return self._state.players

    @property
    def accounts(self) -> tuple[str, ...]:
        """Everyone whose wallet the table may still read or change.

        Besides the :attr:`players`, those are the leavers who have a box in the round in play or
        the last round. Their hands may still win, and a void may undo that until the next deal.
        """
        return self._state.accounts

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The players who have a decision to make. During an offer there may be several."""
        return self._state.waiting_for

    @property
    def balances(self) -> Mapping[str, Decimal]:
        """The money that the table holds for each player.

        It includes players who have left but still have money here, or a hand in play. With
        ``funds`` the table holds no money, so this is empty.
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

        A player who has left keeps their balance until they cash out.
        """
        return self._for_showing(player).seats[player].balance

    def legal_actions(self, player: str) -> tuple[Action, ...]:
        """Return what a player may do now, for the first of their boxes that has a decision."""
        return self._for(player).legal_actions(player)

    def view(self, player: str | None) -> SharedTableView:
        """Return what a player may see. Pass ``None`` for a spectator's view.

        A view holds no one else's balance. A spectator has a balance of 0, and nothing to do.
        """
        return view_shared_table(
            self._state if player is None else self._for_showing(player), player
        )

    def history(self, names: Mapping[str, str] | None = None) -> str:
        """Return :meth:`Round.history` of the round in play or the last one, with players' names.

        Once the round is settled, it ends with what each player won.

        :param names: What to call each player, where you know them by an id. A player who is left
            out is called by the string that they joined with.
        :raises TableError: If no round has been dealt since the table opened or changed its game.
        """
        return showing.tell(self._state, names)

    def to_svg(self, names: Mapping[str, str] | None = None) -> str:
        """Return a picture of the same round for everyone, as :meth:`RoundView.to_svg` draws it.

        Each box has its player's name. Below the boxes is whom the table is waiting for, or what
        each player won. ``names`` and the error are as for :meth:`history`.
        """
        return showing.draw(self._state, names)

    def _for(self, player: str) -> State:
        """Return the state, with the money of a player who is or was at the table."""
        state = self._state
        state.seat(player, or_left=True)
        return self._with_funds(state, [player])

    def _for_showing(self, player: str) -> State:
        """Return the same, but refuse to show a balance that is not known."""
        state = self._for(player)
        state.seats[player].require_readable()
        return state

    def join(self, player: str, balance: Amount = 0) -> None:
        """Seat a player, at any time. They can bet once no round is in play.

        :param player: The name that you will pass in every call for this player.
        :param balance: The money that they bring. If they left earlier without cashing out, it is
            added to what they left. With ``funds``, leave it out.
        """
        self._change(None, lambda state: players.join(state, player, balance), player, spends=False)

    def leave(self, player: str, *, step: int | None = None) -> tuple[Event, ...]:
        """Let a player leave, at any time, and return any new events.

        Their piles are cleared, and their hands take the default action when their turn comes. Such
        a hand may still win, so their money stays at the table until you call :meth:`cash_out`.
        Leaving can end the round, and so pay everyone.
        """
        return self._events_of(
            step, lambda state: players.leave(state, player), player, spends=False
        )

    def buy_in(self, player: str, amount: Amount, *, step: int | None = None) -> None:
        """Add money to a player's balance. This is allowed at any time, even during a round."""
        self._change(step, lambda state: state.buy_in(player, amount), player)

    def cash_out(
        self, player: str, amount: Amount | None = None, *, step: int | None = None
    ) -> Decimal:
        """Take money out of a player's balance, and return how much was taken.

        It is refused while the player has a hand in the round in play.

        :param amount: How much to take. The default is all of their money that is not on a pile.
        """
        before, after = self._change(step, lambda state: state.cash_out(player, amount), player)
        return money.subtract(before.seats[player].balance, after.seats[player].balance)

    def bet(
        self, player: str, amount: Amount, box: int | None = None, *, step: int | None = None
    ) -> None:
        """Set the bet on a box to this amount. The box then belongs to the player.

        :param box: The box's number. The default is the first box that the player has chips on or
            played last, or else a free box. In a game with a switch, the default is both boxes of
            that pair, and each gets the amount.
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
        """Put a chip on a box or one of its side bets, as :meth:`Table.add_chip` does.

        The default ``box`` is chosen as for :meth:`bet`.
        """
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
        """Double the player's piles. If they have none, put down twice their last bets."""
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

        :param skip_bad_bets: Whether to clear the piles of the players in :attr:`bad_bets`, and
            deal without them. By default the whole deal is refused if there is a bad bet.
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

        A player may answer an offer, such as insurance, before their turn. The table then sets the
        stake aside and holds the answer until that turn comes. The answer's events are returned by
        whichever later call brings the turn round. With ``funds``, the offer is declined if the
        wallet no longer covers it by then.

        :param box: The box's number. The default is the player's first box that has a decision.
        :param amount: What to stake on a double or on insurance, where the rules allow less than
            the full stake.
        :raises IllegalActionError: If the action is not legal, or none of the player's boxes has a
            decision.
        """
        return self._events_of(step, lambda state: state.act(player, action, box, amount), player)

    def accept_offers(
        self, player: str, boxes: Iterable[int], *, step: int | None = None
    ) -> tuple[Event, ...]:
        """Answer an offer for all of a player's boxes at once. Returns the new events.

        :param boxes: The numbers of the boxes that accept. The player's other boxes decline.
        """

        def accept(state: State) -> State:
            state.seat(player)
            return state.accept_offers(player, boxes)

        return self._events_of(step, accept, player)

    def time_out(self, player: str, *, step: int | None = None) -> tuple[Event, ...]:
        """Decide for a player who has run out of time, and return the new events.

        During an offer, all their boxes decline. Otherwise their hands take the default action,
        which is to stand or keep, until it is no longer their turn.

        :param step: The table's step when you started the timer. Pass it, so that a late timer is
            refused and changes nothing.
        :raises StaleStepError: If, since ``step``, the player has made a decision or a round has
            been dealt or voided.
        :raises TableError: If the table is not waiting for this player.
        """
        return self._events_of(
            None, lambda state: players.time_out(state, player, step), player, spends=False
        )

    def set_player_seed(self, player: str, player_seed: str, *, step: int | None = None) -> None:
        """Mix a player's text into the shuffle, before the shoe's first deal.

        The text is combined with the other players' seeds. It replaces any text that this player
        has already given for this shoe.
        """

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
    ) -> Mapping[str, Decimal]:
        """Change some limits between rounds, as :meth:`Table.set_limits` does.

        :returns: The players whose piles were cleared, each with the amount that came off them.
        """
        changes = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "min_side_bet": min_side_bet,
            "max_side_bet": max_side_bet,
            "max_boxes_per_player": max_boxes_per_player,
        }
        return self._cleared_by(step, lambda state: state.set_limits(changes))

    def set_rules(self, rules: Rules, *, step: int | None = None) -> Mapping[str, Decimal]:
        """Change the game between rounds, as :meth:`Table.set_rules` does. Everyone stays seated.

        :returns: The players who had a pile cleared, each with the amount that came off.
        """
        checks.instance(rules, Rules, "rules")
        if self._wallets:
            require_money_unit(rules)
        return self._cleared_by(step, lambda state: state.set_rules(rules))

    def _stamped(self, before: State, after: State, player: str | None) -> State:
        return players.stamped(before, after, player)

    def to_json(self) -> str:
        """Return a save of the table, as text for :meth:`from_json`.

        A save holds the shoe's seed, and so gives away its cards. Keep it from players.
        """
        has_pay = {"pay": True} if self._wallets and self._wallets.pay is not None else {}
        return envelope.seal(_FORMAT, saves.write_shared_table(self._state) | has_pay)

    @staticmethod
    def from_json(
        text: str | bytes,
        *,
        funds: Callable[[str], Amount] | None = None,
        pay: Callable[[Mapping[str, Decimal]], object] | None = None,
    ) -> "SharedTable":
        """Load a shared table from the text that :meth:`to_json` returned.

        :param funds: The function that reads the wallets, if the table was opened with one. A save
            cannot hold a function, so you must pass it again.
        :param pay: The function that changes them. A table that had none may be given one.
        :raises SaveError: If the save is damaged, inconsistent or from a newer release. Also if
            ``funds`` or ``pay`` is missing for a table that had it, or ``funds`` is given for one
            that did not.
        """

        def read(record: Fields) -> tuple[State, bool]:
            return saves.read_shared_table(record), "pay" in record.fields

        state, had_pay = envelope.unseal(_FORMAT, text, read, saves.LARGEST_SHARED_TABLE)
        if funds is None and not state.setup.holds_money:
            raise SaveError("this table plays on the host's wallets: pass funds= again")
        if funds is not None and state.setup.holds_money:
            raise SaveError("this table holds its players' money itself: leave funds= out")
        if pay is None and had_pay:
            raise SaveError("this table pays the host's wallets itself: pass pay= again")
        return SharedTable._of(
            state, None if funds is None and pay is None else Wallets(funds, pay)
        )

    def __repr__(self) -> str:
        name = printable(self.rules.name)
        return f"<SharedTable: {name}, {len(self.players)} players, step {self.step}>"

    def __reduce__(self) -> tuple[Any, ...]:
        if self._wallets is None:
            return SharedTable.from_json, (self.to_json(),)
        self._wallets.require_picklable()
        load = partial(SharedTable.from_json, funds=self._wallets.funds, pay=self._wallets.pay)
        return load, (self.to_json(),)
