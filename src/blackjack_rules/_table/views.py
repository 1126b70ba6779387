"""A table as a player may see it."""

from decimal import Decimal
from enum import StrEnum
from typing import cast

import attrs

from .._base.records import Record
from .._round.choices import Choice
from .._round.views import RoundView
from .._things.fairness import Reveal
from .._things.plain import Sendable, to_plain
from ..wire import SharedTableViewDict, TableViewDict
from .piles import ChipStack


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
    SIDE_BET = "side_bet"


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
class SidePileView(PileView):
    """The chips on one side bet of one box."""

    name: str
    """The side bet's name."""
    min_bet: Decimal | None
    """The least that it may be dealt with."""
    max_bet: Decimal | None
    """The most that it may hold."""


@attrs.frozen(slots=False)
class TableView(Sendable):
    """All that a player may see of a table."""

    step: int
    """The table's step, to send back with the next call."""
    balance: Decimal
    """The player's money at the table, piles included and stakes in play not."""
    free_balance: Decimal
    """The balance less the piles, and less any insurance that waits for its turn."""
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
    side_piles: tuple[SidePileView, ...] = ()
    """One pile for every side bet of every box."""
    unaffordable: tuple[Choice, ...] = ()
    """The choices that the rules allow now and the balance does not, to show greyed out."""

    def to_dict(self) -> TableViewDict:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return cast(TableViewDict, to_plain(self))


@attrs.frozen(slots=False, kw_only=True)
class SharedTableView(TableView):
    """All that one player may see of a shared table: everyone's piles, and their own balance."""

    player: str
    """Whose view it is."""
    owners: tuple[str | None, ...]
    """Whose each box is: in the round in play, or else by its piles, or else in the last round."""
    waiting_for: tuple[str, ...]
    """The players who have a decision to make."""
    player_seeds: tuple[str, ...]
    """What :func:`mix_player_seeds` made ``player_seed`` of, in order."""

    def to_dict(self) -> SharedTableViewDict:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return cast(SharedTableViewDict, to_plain(self))
