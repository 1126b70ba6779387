"""One player's table, and what a shared one has in common with it: a state swapped whole."""

import threading
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from types import EllipsisType
from typing import Any, Self, final

import attrs

from .._base import checks
from .._base.actions import Action
from .._base.errors import IllegalActionError
from .._base.text import printable
from .._options.rules import Rules
from .._round import access, save_format
from .._round.events import Event, ShoeRetired
from .._round.json_fields import Fields, require
from .._round.round import Round
from .._values import money
from .._values.money import Amount
from .._values.shoe import Shoe
from .._values.shuffle import Seed
from . import saves
from .seat import Seat
from .setup import read_setup
from .shoes import Shoes
from .state import State
from .views import Command, TableView, allowed, view_table
from .wallets import Funds, with_funds, without_funds


class _AnyTable:
    __slots__ = ("_funds", "_lock", "_state")

    def __init__(self, state: State, funds: Funds | None = None) -> None:
        self._lock, self._state, self._funds = threading.Lock(), state, funds

    @classmethod
    def _of(cls, state: State, funds: Funds | None = None) -> Self:
        table = object.__new__(cls)
        _AnyTable.__init__(table, state, funds)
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

    def void(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Call off the round in play, or else the last one (T13). Returns the new events.

        This is for the house: a player who could void would never lose. Piles that a balance
        no longer covers are cleared.
        """
        return self._events_of(step, lambda s: self._with_funds(s, s.owners.values()).void())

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
            # Any call may let the round reach an answer that waits, and so stake it.
            spenders = [player, *(before.owners[box] for box in before.answers)]
            changed = without_funds(change(self._with_funds(before, spenders)))
            after = attrs.evolve(changed, step=before.step + 1)
            self._state = self._stamped(before, after, player)
            return before, after

    def _with_funds(self, state: State, players: Iterable[object]) -> State:
        return with_funds(state, self._funds, players)

    def _stamped(self, before: State, after: State, player: str | None) -> State:
        return after

    def _events_of(
        self, step: int | None, change: Callable[[State], State], player: str | None = None
    ) -> tuple[Event, ...]:
        """Make a change, and return what it adds to the round's events."""
        before, after = self._change(step, change, player)
        return after.events_after(before)

    def __copy__(self) -> Self:
        return self._of(self._state.for_a_copy(), self._funds)

    def __deepcopy__(self, memo: object) -> Self:
        return self.__copy__()


_FORMAT = "blackjack-rules/table"
_PLAYER = ""


@final
class Table(_AnyTable):
    """One player's chips, bets, balance and shoe, from round to round.

    Every call is atomic and safe across threads. Every call that changes the table takes the
    ``step`` that the player saw, and raises :class:`StaleStepError` if the table has moved on.
    A command that is not possible now raises :class:`TableError`.

    >>> from blackjack_rules import presets
    >>> table = Table(presets.CLASSIC, balance=100, min_bet=5, max_bet=50, chips=[5])
    >>> table.add_chip()
    >>> Command.DEAL in table.available
    True

    :param rules: The game.
    :param balance: The money that the player sits down with.
    :param min_bet: The least that a box may be dealt with. By default there is no minimum.
    :param max_bet: The most that a box may hold. By default there is no maximum.
    :param min_side_bet: The least that a side bet may be dealt with: one amount, or some by name.
    :param max_side_bet: The most that a side bet may hold, likewise. ``max_bet`` does not bind it.
    :param chips: The chip values. By default 1, 5, 25 and 100, or those multiples of a money
        unit that cannot make 1.
    :param seed: Makes every shoe reproducible. By default each gets a secret seed of its own.
    """

    __slots__ = ()

    def __init__(
        self,
        rules: Rules,
        balance: Amount = 0,
        *,
        min_bet: Amount | None = None,
        max_bet: Amount | None = None,
        min_side_bet: Amount | Mapping[str, Amount] | None = None,
        max_side_bet: Amount | Mapping[str, Amount] | None = None,
        chips: Iterable[Amount] | None = None,
        seed: Seed | None = None,
    ) -> None:
        setup = read_setup(rules, min_bet, max_bet, chips, min_side_bet, max_side_bet)
        seat = Seat(setup, money.to_amount(balance, "balance", allow_zero=True), setup.chips[0])
        super().__init__(State(setup=setup, shoes=Shoes.open(rules, seed), seats={_PLAYER: seat}))

    @property
    def balance(self) -> Decimal:
        """The player's money at the table. A bet leaves it when it is dealt (B6)."""
        return self._state.seats[_PLAYER].balance

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The round's legal actions that the balance covers, in full or where allowed for less."""
        return self._state.legal_actions(_PLAYER)

    @property
    def available(self) -> tuple[Command, ...]:
        """The commands that can do something now. Grey out the other buttons."""
        state = self._state
        commands = view_table(state, _PLAYER).available + (Command.VOID,) * allowed(state.void)
        return tuple(command for command in Command if command in commands)

    def view(self) -> TableView:
        """Return what the player may see, all from one moment."""
        return view_table(self._state, _PLAYER)

    def select_chip(self, chip: Amount, *, step: int | None = None) -> None:
        """Choose the chip that :meth:`add_chip` uses by default."""
        self._change(step, lambda s: s.with_seat(_PLAYER, s.seat(_PLAYER).select_chip(chip)))

    def add_chip(
        self,
        *,
        box: int = 0,
        chip: Amount | None = None,
        side_bet: str | None = None,
        step: int | None = None,
    ) -> None:
        """Put a chip on a box or on a side bet: the selected one, unless another is given."""
        self._bet(step, lambda seat: seat.add_chip(box, chip, side_bet))

    def remove_chip(
        self, *, box: int = 0, side_bet: str | None = None, step: int | None = None
    ) -> None:
        """Take the last chip off a box, or off one of its side bets."""
        self._bet(step, lambda seat: seat.remove_chip(box, side_bet))

    def bet(self, amount: Amount, box: int = 0, *, step: int | None = None) -> None:
        """Set a box's amount, in place of whatever is on it."""
        self._bet(step, lambda seat: seat.bet(amount, box))

    def side_bet(self, name: str, amount: Amount, box: int = 0, *, step: int | None = None) -> None:
        """Set the amount of a side bet, or with 0 take it off. Its box needs a bet by the deal."""
        self._bet(step, lambda seat: seat.side_bet(name, amount, box))

    def clear_bets(self, *, box: int | None = None, step: int | None = None) -> None:
        """Take the chips off every box, or off the one given, side bets included."""
        self._bet(step, lambda seat: seat.clear_bets(box))

    def rebet(self, *, step: int | None = None) -> None:
        """Restore the last round's opening bets and side bets, without dealing."""
        self._bet(step, Seat.rebet)

    def double_bet(self, *, step: int | None = None) -> None:
        """Double every pile or, with none, restore the last bets doubled. It does not deal."""
        self._bet(step, Seat.double_bet)

    def _bet(self, step: int | None, change: Callable[[Seat], Seat]) -> None:
        self._change(step, lambda state: state.betting(_PLAYER, change))

    def deal(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Stake the piles and deal. Returns the round's events so far."""
        return self._events_of(step, State.deal)

    def rebet_and_deal(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Restore the last round's opening bets and deal. Returns the round's events so far."""
        return self._events_of(step, lambda state: state.betting(_PLAYER, Seat.rebet).deal())

    def act(
        self,
        action: Action | str,
        *,
        step: int | None = None,
        box: int | None = None,
        amount: Amount | None = None,
    ) -> tuple[Event, ...]:
        """Apply one of :attr:`legal_actions`, and move its money. Returns the new events.

        :param amount: The stake of a double or of insurance, where the rules allow it for less.
            A balance that is short of the full amount has to name one.
        :raises IllegalActionError: If it is not legal, or ``box`` is given and is not active.
        """

        def act(state: State) -> State:
            try:
                if state.round:  # One player answers box by box, in order.
                    access.check_action(state.round, action, box)
            except IllegalActionError as error:
                raise IllegalActionError(
                    error.action, error.reason, state.legal_actions(_PLAYER)
                ) from None
            return state.act(_PLAYER, action, box, amount)

        return self._events_of(step, act)

    def accept_offers(self, boxes: Iterable[int], *, step: int | None = None) -> tuple[Event, ...]:
        """Answer a whole phase of offers: these boxes accept, and the others decline.

        It suits a screen where insurance is switched on box by box and then confirmed. Returns
        the new events.
        """
        return self._events_of(step, lambda state: state.accept_offers(_PLAYER, boxes))

    def can_accept_offers(self, boxes: Iterable[int]) -> bool:
        """Whether these boxes all have an offer, and the balance covers them together."""
        return allowed(lambda: self._state.offer_answers(_PLAYER, boxes))

    def buy_in(self, amount: Amount, *, step: int | None = None) -> None:
        """Bring more money to the table, at any time."""
        self._change(step, lambda state: state.buy_in(_PLAYER, amount))

    def cash_out(self, amount: Amount | None = None, *, step: int | None = None) -> Decimal:
        """Take money away between rounds: by default all that is not on a pile. Returns it."""
        before, after = self._change(step, lambda state: state.cash_out(_PLAYER, amount))
        return money.subtract(before.seats[_PLAYER].balance, after.seats[_PLAYER].balance)

    def set_limits(
        self,
        *,
        min_bet: Amount | EllipsisType | None = ...,
        max_bet: Amount | EllipsisType | None = ...,
        min_side_bet: Amount | Mapping[str, Amount] | EllipsisType | None = ...,
        max_side_bet: Amount | Mapping[str, Amount] | EllipsisType | None = ...,
        step: int | None = None,
    ) -> None:
        """Change some limits between rounds. One that is left out stays, and ``None`` lifts one.

        If a pile is above its new maximum, the player's piles are cleared.
        """
        changes = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "min_side_bet": min_side_bet,
            "max_side_bet": max_side_bet,
        }
        self._change(step, lambda state: state.set_limits(changes))

    def set_player_seed(self, player_seed: str, *, step: int | None = None) -> None:
        """Mix the player's text into the shoe that is committed to, before its first deal.

        It takes the place of any that was set for this shoe.
        """
        self._change(step, lambda state: state.set_player_seed(player_seed))

    def to_json(self) -> str:
        """Save the table. A save holds the seeds, and so every card: keep it from players."""
        state = self._state
        return save_format.seal(
            _FORMAT, saves.write_table(state, saves.write_seat(state.seats[_PLAYER]))
        )

    @staticmethod
    def from_json(text: str | bytes) -> "Table":
        """Load a save.

        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        return Table._of(save_format.unseal(_FORMAT, text, _read, saves.LARGEST_TABLE))

    def __repr__(self) -> str:
        name, balance = printable(self.rules.name), money.to_text(self.balance)
        return f"<Table: {name}, balance {balance}, step {self.step}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Table.from_json, (self.to_json(),)


def _read(record: Fields) -> State:
    state = saves.read_table(record)
    require(state.setup.holds_money, "only a shared table plays on the host's wallets")
    seat = saves.read_seat(state.setup, record)
    owners = {box: _PLAYER for box, _ in seat.last_piles}
    return saves.check_seats(attrs.evolve(state, seats={_PLAYER: seat}, owners=owners))
