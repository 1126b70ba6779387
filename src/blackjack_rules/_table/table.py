"""One player's table: the library's only mutable object."""

import threading
from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, final

import attrs

from .._base import checks
from .._base.actions import Action
from .._base.text import printable
from .._round import envelope
from .._round.events import Event, ShoeRetired
from .._round.round import Round
from .._rules.rules import Rules
from .._things import money
from .._things.money import Amount
from .._things.shoe import Shoe
from .._things.shuffle import Seed, to_seed
from .saves import read_table, write_table
from .setup import read_setup
from .state import State, new_events
from .views import Command, TableView, allowed, view_table

_FORMAT = "blackjack-rules/table"


@final
class Table:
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
    :param chips: The chip values. By default 1, 5, 25 and 100, or those multiples of a money
        unit that cannot make 1.
    :param seed: Makes every shoe reproducible. By default each gets a secret seed of its own.
    """

    __slots__ = ("_lock", "_state")

    def __init__(
        self,
        rules: Rules,
        balance: Amount = 0,
        *,
        min_bet: Amount | None = None,
        max_bet: Amount | None = None,
        chips: Iterable[Amount] | None = None,
        seed: Seed | None = None,
    ) -> None:
        self._lock = threading.Lock()
        self._state = State.open(
            read_setup(rules, min_bet, max_bet, chips),
            money.to_amount(balance, "balance", allow_zero=True),
            None if seed is None else to_seed(seed),
        )

    @property
    def rules(self) -> Rules:
        """The game."""
        return self._state.setup.rules

    @property
    def balance(self) -> Decimal:
        """The player's money at the table. A bet leaves it when it is dealt (B6)."""
        return self._state.balance

    @property
    def round(self) -> Round | None:
        """The round in play, or else the last one. It is for the host alone."""
        return self._state.round

    @property
    def step(self) -> int:
        """The number of changes so far. It never resets."""
        return self._state.step

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The round's legal actions that the balance covers. Between rounds there are none."""
        return self._state.legal_actions

    @property
    def available(self) -> tuple[Command, ...]:
        """The commands that can do something now. Grey out the other buttons."""
        state = self._state
        for_the_house = (Command.VOID,) if allowed(state.void) else ()
        return view_table(state).available + for_the_house

    def view(self) -> TableView:
        """Return what the player may see, all from one moment."""
        return view_table(self._state)

    def select_chip(self, chip: Amount, *, step: int | None = None) -> None:
        """Choose the chip that :meth:`add_chip` uses by default."""
        self._change(step, lambda state: state.select_chip(chip))

    def add_chip(
        self, *, box: int = 0, chip: Amount | None = None, step: int | None = None
    ) -> None:
        """Put a chip on a box: the selected one, unless another is given."""
        self._change(step, lambda state: state.add_chip(box, chip))

    def remove_chip(self, *, box: int = 0, step: int | None = None) -> None:
        """Take the last chip off a box."""
        self._change(step, lambda state: state.remove_chip(box))

    def bet(self, amount: Amount, box: int = 0, *, step: int | None = None) -> None:
        """Set a box's amount, in place of whatever is on it."""
        self._change(step, lambda state: state.bet(amount, box))

    def clear_bets(self, *, box: int | None = None, step: int | None = None) -> None:
        """Take the chips off every box, or off the one given."""
        self._change(step, lambda state: state.clear_bets(box))

    def rebet(self, *, step: int | None = None) -> None:
        """Restore the last round's opening bets, without dealing."""
        self._change(step, State.rebet)

    def double_bet(self, *, step: int | None = None) -> None:
        """Double every pile or, with none, restore the last bets doubled. It does not deal."""
        self._change(step, State.double_bet)

    def deal(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Stake the piles and deal. Returns the round's events so far."""
        return _events(None, self._change(step, State.deal)[1])

    def rebet_and_deal(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Restore the last round's opening bets and deal. Returns the round's events so far."""
        return _events(None, self._change(step, State.rebet_and_deal)[1])

    def act(
        self, action: Action | str, *, step: int | None = None, box: int | None = None
    ) -> tuple[Event, ...]:
        """Apply one of :attr:`legal_actions`, and move its money. Returns the new events.

        :raises IllegalActionError: If it is not legal, or ``box`` is given and is not active.
        """
        before, after = self._change(step, lambda state: state.act(action, box))
        return _events(before.round, after)

    def accept_offers(self, boxes: Iterable[int], *, step: int | None = None) -> tuple[Event, ...]:
        """Answer a whole phase of offers: these boxes accept, and the others decline.

        It suits a screen where insurance is switched on box by box and then confirmed. Returns
        the new events.
        """
        before, after = self._change(step, lambda state: state.accept_offers(boxes))
        return _events(before.round, after)

    def can_accept_offers(self, boxes: Iterable[int]) -> bool:
        """Whether these boxes all have an offer, and the balance covers them together."""
        return allowed(lambda: self._state.answers(boxes))

    def void(self, *, step: int | None = None) -> tuple[Event, ...]:
        """Call off the round in play, or else the last one (T13). Returns the new events.

        This is for the house: a player who could void would never lose. Piles that the balance
        no longer covers are cleared.
        """
        before, after = self._change(step, State.void)
        return _events(before.round, after)

    def buy_in(self, amount: Amount, *, step: int | None = None) -> None:
        """Bring more money to the table, at any time."""
        self._change(step, lambda state: state.buy_in(amount))

    def cash_out(self, amount: Amount | None = None, *, step: int | None = None) -> Decimal:
        """Take money away between rounds: by default all that is not on a pile. Returns it."""
        before, after = self._change(step, lambda state: state.cash_out(amount))
        return money.subtract(before.balance, after.balance)

    def set_player_seed(self, player_seed: str, *, step: int | None = None) -> None:
        """Mix the player's text into the shoe that is committed to, before its first deal.

        It takes the place of any that was set for this shoe.
        """
        self._change(step, lambda state: state.set_player_seed(player_seed))

    def change_shoe(
        self, shoe: Shoe | None = None, *, step: int | None = None
    ) -> tuple[Event, ...]:
        """Retire the shoe between rounds, which reveals its seed if it has dealt a card.

        Returns a :class:`ShoeRetired` event, for whatever counts cards.

        :param shoe: The one to deal from next, such as a stacked shoe for a test. The default
            is a newly shuffled one. Never pass one whose seed has been revealed. The last is
            refused, and an earlier one warns where the table can tell.
        """
        self._change(step, lambda state: state.change_shoe(shoe))
        return (ShoeRetired(),)

    def to_json(self) -> str:
        """Save the table. A save holds the seeds, and so every card: keep it from players."""
        return envelope.seal(_FORMAT, write_table(self._state))

    @staticmethod
    def from_json(text: str | bytes) -> "Table":
        """Load a save.

        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        return _table_at(envelope.unseal(_FORMAT, text, read_table))

    def _change(self, step: int | None, change: Callable[[State], State]) -> tuple[State, State]:
        """Swap the whole state at once, so that readers need no lock. Returns both states."""
        with self._lock:
            before = self._state
            if step is not None:
                checks.current_step(step, before.step)
            after = self._state = attrs.evolve(change(before), step=before.step + 1)
            return before, after

    def __repr__(self) -> str:
        state = self._state
        name, balance = printable(self.rules.name), money.to_text(state.balance)
        return f"<Table: {name}, balance {balance}, step {state.step}>"

    def __copy__(self) -> "Table":
        return _table_at(self._state.with_own_shoes())

    def __deepcopy__(self, memo: object) -> "Table":
        return self.__copy__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Table.from_json, (self.to_json(),)


def _table_at(state: State) -> Table:
    table = object.__new__(Table)
    table._lock, table._state = threading.Lock(), state
    return table


def _events(before: Round | None, after: State) -> tuple[Event, ...]:
    assert after.round is not None
    return new_events(before, after.round)
