"""One player's table."""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from types import EllipsisType
from typing import Any, final

import attrs

from .._base import checks
from .._base.text import printable
from .._options.rules import Rules
from .._round import access, envelope
from .._round.events import Event
from .._round.json_fields import Fields, require
from .._values import money
from .._values.actions import Action, IllegalActionError
from .._values.money import Amount
from .._values.shuffle import Seed
from . import saves
from .any_table import _AnyTable
from .seat import Seat
from .setup import read_setup
from .shoes import Shoes
from .state import State
from .views import Command, TableView, allowed, view_table

_FORMAT = "blackjack-rules/table"
_PLAYER = ""


@final
class Table(_AnyTable):
    """One player's chips, bets, balance and shoe, from round to round.

    Put chips on the boxes with :meth:`bet` or :meth:`add_chip`, then :meth:`deal`, and play with
    :meth:`act`. Until the deal, the chips on a box or a side bet are called a *pile*.

    A table changes in place. Each call either happens whole or changes nothing, and threads can
    share a table. A command that is not possible now raises :class:`TableError`.

    So that a double click acts once, every call that changes the table takes the ``step`` that the
    player saw. It raises :class:`StaleStepError` if the table has moved on since.

    >>> from blackjack_rules import presets
    >>> table = Table(presets.CLASSIC, balance=100, min_bet=5, max_bet=50, chips=[5])
    >>> table.add_chip()
    >>> Command.DEAL in table.available
    True

    :param rules: The rules of the game.
    :param balance: The money that the player sits down with.
    :param min_bet: The smallest bet on a box that can be dealt. By default there is no minimum.
    :param max_bet: The largest bet on a box. By default there is no maximum.
    :param min_side_bet: The smallest side bet that can be dealt. Give one amount for all side bets,
        or amounts by name, such as ``{"21+3": 5}``.
    :param max_side_bet: The largest side bet, given in the same way. ``max_bet`` does not apply to
        side bets.
    :param chips: The chip values. By default they are 1, 5, 25 and 100, leaving out any that is
        above ``max_bet``. If 1 is not a multiple of the rules' ``money_unit``, they are 1, 5, 25
        and 100 times that unit.
    :param seed: Fixes the order of every shoe, as for a test. By default each shoe gets a secret
        seed of its own.
    """

    __slots__ = ()

    _hints = {tuple(Action): "write table.act('{name}')"}  # noqa: RUF012 (it is a ClassVar)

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
        limits = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "min_side_bet": min_side_bet,
            "max_side_bet": max_side_bet,
        }
        setup = read_setup(rules, limits, chips)
        seat = Seat(setup, money.to_amount(balance, "balance", allow_zero=True), setup.chips[0])
        super().__init__(State(setup=setup, shoes=Shoes.open(rules, seed), seats={_PLAYER: seat}))

    @property
    def balance(self) -> Decimal:
        """The player's money at the table. A bet counts as part of it until the deal (rule B6)."""
        return self._state.seats[_PLAYER].balance

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The round's legal actions that the player can afford.

        Where the rules allow a double or insurance for less, a balance that covers part of the
        stake is enough.
        """
        return self._state.legal_actions(_PLAYER)

    @property
    def available(self) -> tuple[Command, ...]:
        """The commands that can do something now. Grey out the other buttons.

        ``VOID`` is among them only while a round is in play.
        """
        state = self._state
        commands = view_table(state, _PLAYER).available + (Command.VOID,) * allowed(state.void)
        return tuple(command for command in Command if command in commands)

    def view(self) -> TableView:
        """Return what the player may see. All its fields are taken at the same moment."""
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
        """Put a chip on a box, or on one of the box's side bets.

        :param chip: The chip's value. The default is the chip chosen with :meth:`select_chip`,
            which is at first the smallest.
        :param side_bet: The name of the side bet, if the chip is not for the main bet.
        """
        self._bet(step, lambda seat: seat.add_chip(box, chip, side_bet))

    def remove_chip(
        self, *, box: int = 0, side_bet: str | None = None, step: int | None = None
    ) -> None:
        """Take the last chip off a box, or off one of its side bets."""
        self._bet(step, lambda seat: seat.remove_chip(box, side_bet))

    def bet(self, amount: Amount, box: int = 0, *, step: int | None = None) -> None:
        """Set the bet on a box to this amount, replacing any chips that are on it."""
        self._bet(step, lambda seat: seat.bet(amount, box))

    def side_bet(self, name: str, amount: Amount, box: int = 0, *, step: int | None = None) -> None:
        """Set a box's side bet of this name to an amount. An amount of 0 takes it off.

        The box must also have a main bet by the time of the deal.
        """
        self._bet(step, lambda seat: seat.side_bet(name, amount, box))

    def clear_bets(self, *, box: int | None = None, step: int | None = None) -> None:
        """Take the chips off every box, or off the one given, side bets included."""
        self._bet(step, lambda seat: seat.clear_bets(box))

    def rebet(self, *, step: int | None = None) -> None:
        """Restore the last round's opening bets and side bets, without dealing."""
        self._bet(step, Seat.rebet)

    def double_bet(self, *, step: int | None = None) -> None:
        """Double every pile, without dealing.

        If there are no piles, it puts down twice the last round's bets. To double a hand that is in
        play, use ``act("double")``.
        """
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
        """Take one of the :attr:`legal_actions`, update the balance, and return the new events.

        :param box: The box that the action is meant for. By default it is the active box.
        :param amount: What to stake on a double or on insurance, where the rules allow less than
            the full stake. It is required if the balance does not cover the full stake.
        :raises IllegalActionError: If the action is not legal, or ``box`` is not the active box.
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
        """Answer an offer, such as insurance, for all boxes at once. Returns the new events.

        It suits a screen where insurance is switched on box by box and then confirmed.

        :param boxes: The numbers of the boxes that accept. All the others decline.
        """
        return self._events_of(step, lambda state: state.accept_offers(_PLAYER, boxes))

    def can_accept_offers(self, boxes: Iterable[int]) -> bool:
        """Return whether these boxes all have an offer, and the balance covers them together."""
        return allowed(lambda: self._state.offer_answers(_PLAYER, boxes))

    def buy_in(self, amount: Amount, *, step: int | None = None) -> None:
        """Add money to the balance. This is allowed at any time, even during a round."""
        self._change(step, lambda state: state.buy_in(_PLAYER, amount))

    def cash_out(self, amount: Amount | None = None, *, step: int | None = None) -> Decimal:
        """Take money out of the balance, between rounds, and return how much was taken.

        :param amount: How much to take. The default is all the money that is not on a pile.
        """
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
    ) -> Decimal:
        """Change the smallest and largest bets, between rounds.

        A limit that you leave out stays as it is. Pass ``None`` to remove a limit. If any pile is
        above its new maximum, all the piles are cleared.

        :returns: How much was taken off the piles, so that you can tell the player. It may be 0.
        """
        changes = {
            "min_bet": min_bet,
            "max_bet": max_bet,
            "min_side_bet": min_side_bet,
            "max_side_bet": max_side_bet,
        }
        return self._cleared_by(step, lambda s: s.set_limits(changes)).get(_PLAYER, money.ZERO)

    def set_rules(self, rules: Rules, *, step: int | None = None) -> Decimal:
        """Change the game, between rounds.

        The balance, the limits and the count of steps go on. The shoe is retired and revealed, and
        the last round and its bets are cleared away, though its :meth:`receipt` can still be had.
        A pile that has no place in the new game is cleared. So is any chip value that is not a
        multiple of the new ``money_unit``.

        :returns: How much was taken off the piles, so that you can tell the player. It may be 0.
        :raises AmountError: If the balance or a limit is not a multiple of a new ``money_unit``.
        """
        checks.instance(rules, Rules, "rules")
        return self._cleared_by(step, lambda s: s.set_rules(rules)).get(_PLAYER, money.ZERO)

    def set_player_seed(self, player_seed: str, *, step: int | None = None) -> None:
        """Mix the player's text into the shuffle, so that the host alone cannot choose the cards.

        Call it after showing the view's ``commitment``, and before that shoe's first deal. The text
        lasts for this shoe only, and replaces any text that was already set for it.
        """
        self._change(step, lambda state: state.set_player_seed(player_seed))

    def to_json(self) -> str:
        """Return a save of the table, as text for :meth:`from_json`.

        A save holds the shoe's seed, and so gives away its cards. Keep it from players.
        """
        state = self._state
        return envelope.seal(
            _FORMAT, saves.write_table(state, saves.write_seat(state.seats[_PLAYER]))
        )

    @staticmethod
    def from_json(text: str | bytes) -> "Table":
        """Load a table from the text that :meth:`to_json` returned.

        :raises SaveError: If the save is damaged, inconsistent or from a newer release.
        """
        return Table._of(envelope.unseal(_FORMAT, text, _read, saves.LARGEST_TABLE))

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
