"""A table as a player may see it, with what can be done now."""

from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from functools import partial
from typing import Any

import attrs

from .._base.errors import TableError
from .._base.records import Record
from .._round.views import RoundView
from .._things.fairness import Reveal
from .._things.plain import to_plain
from .._things.shoe import open_shoe
from .piles import ChipStack, pile_amount
from .state import State


class Command(StrEnum):
    """A table's button, other than a chip or an action. Its string is a method's name."""

    ADD_CHIP = "add_chip"
    REMOVE_CHIP = "remove_chip"
    BET = "bet"
    CLEAR_BETS = "clear_bets"
    DEAL = "deal"
    REBET = "rebet"
    REBET_AND_DEAL = "rebet_and_deal"
    DOUBLE_BET = "double_bet"
    BUY_IN = "buy_in"
    CASH_OUT = "cash_out"
    SET_PLAYER_SEED = "set_player_seed"
    CHANGE_SHOE = "change_shoe"
    VOID = "void"


@attrs.frozen(slots=False)
class PileView(Record):
    """The chips on one box before the deal. An empty box has an empty pile."""

    box: int
    """The box's number."""
    amount: Decimal
    """What the chips add up to."""
    stacks: tuple[ChipStack, ...]
    """The chips, from the bottom up."""
    can_add_chip: bool
    """Whether the selected chip may go on this box now."""
    can_remove_chip: bool
    """Whether a chip may come off this box now."""


@attrs.frozen(slots=False)
class TableView(Record):
    """All that a player may see of a table."""

    step: int
    """The table's step, to send back with the next call."""
    balance: Decimal
    """The player's money at the table, piles included and stakes in play not."""
    free_balance: Decimal
    """The balance less the piles."""
    min_bet: Decimal | None
    """The least that a box may be dealt with."""
    max_bet: Decimal | None
    """The most that a box may hold."""
    chips: tuple[Decimal, ...]
    """The chip values, smallest first."""
    selected_chip: Decimal
    """The chip that :meth:`Table.add_chip` uses by default."""
    piles: tuple[PileView, ...]
    """One pile for every box."""
    available: tuple[Command, ...]
    """The commands that can do something now, but never ``VOID``, which is for the house."""
    in_play: bool
    """Whether a round is waiting for a decision."""
    round: RoundView | None
    """The round in play or the last one, with only the actions that the balance covers."""
    commitment: str | None
    """The commitment to the shoe in use, or between rounds to that of the next deal."""
    player_seed: str
    """The player's seed for that shoe."""
    last_reveal: Reveal | None
    """The seeds of the shoe that was retired last."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return to_plain(self)


def allowed(attempt: Callable[[], object]) -> bool:
    """Ask by trying, so that a button and its command cannot disagree."""
    try:
        attempt()
    except TableError:
        return False
    return True


def _view_piles(state: State) -> tuple[PileView, ...]:
    return tuple(
        PileView(
            box=box,
            amount=pile_amount(pile),
            stacks=pile,
            can_add_chip=allowed(partial(state.add_chip, box)),
            can_remove_chip=allowed(partial(state.remove_chip, box)),
        )
        for box, pile in enumerate(state.piles)
    )


def _available(state: State, piles: tuple[PileView, ...]) -> tuple[Command, ...]:
    between_rounds = state.in_play is None
    answers = {
        Command.ADD_CHIP: any(pile.can_add_chip for pile in piles),
        Command.REMOVE_CHIP: any(pile.can_remove_chip for pile in piles),
        Command.BET: between_rounds and 0 < state.balance >= state.setup.rules.money_unit,
        Command.CLEAR_BETS: any(state.piles),
        Command.DEAL: allowed(state.opening_bets),
        Command.REBET: allowed(state.rebet),
        Command.REBET_AND_DEAL: allowed(lambda: state.rebet().opening_bets()),
        Command.DOUBLE_BET: allowed(state.double_bet),
        Command.BUY_IN: True,
        Command.CASH_OUT: between_rounds and state.free_balance > 0,
        Command.SET_PLAYER_SEED: allowed(partial(state.set_player_seed, "")),
        Command.CHANGE_SHOE: between_rounds,
    }
    return tuple(command for command in Command if answers.get(command))


def _view_round(state: State) -> RoundView | None:
    if state.round is None:
        return None
    view, legal = state.round.view(), state.legal_actions
    choices = tuple(choice for choice in view.choices if choice.action in legal)
    return attrs.evolve(view, step=state.step, legal_actions=legal, choices=choices)


def view_table(state: State) -> TableView:
    piles = _view_piles(state)
    return TableView(
        step=state.step,
        balance=state.balance,
        free_balance=state.free_balance,
        min_bet=state.setup.min_bet,
        max_bet=state.setup.max_bet,
        chips=state.setup.chips,
        selected_chip=state.selected_chip,
        piles=piles,
        available=_available(state, piles),
        in_play=state.in_play is not None,
        round=_view_round(state),
        commitment=state.shoe.commitment,
        player_seed=open_shoe(state.shoe)[0].player_seed,
        last_reveal=state.last_reveal,
    )
