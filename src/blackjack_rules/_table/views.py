"""A table as a player may see it, with what they can do now."""

from collections.abc import Callable
from decimal import Decimal
from enum import StrEnum
from typing import cast

import attrs

from .._base.errors import TableError
from .._base.records import Record
from .._round.engine import OFFER_PHASES
from .._round.views import BoxView, RoundView
from .._round.wagers import Choice, default_action
from .._values.dicts import Sendable, to_plain
from .._values.fairness import Reveal
from .._values.money import ZERO
from .._values.shoe import open_shoe
from ..wire import SharedTableViewDict, TableViewDict
from .piles import ChipStack, pile_amount
from .seat import Seat, Spot, empty_seat
from .state import State


class Command(StrEnum):
    """Something that a table can be told to do, such as to deal. A screen has a button for each.

    A command's string is the name of the :class:`Table` method that carries it out. Decisions in a
    round, such as to hit, are not commands: see :class:`Action`.
    """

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
    """The smallest amount of this side bet that can be dealt, if there is a minimum."""
    max_bet: Decimal | None
    """The largest amount of this side bet, if there is a maximum."""


@attrs.frozen(slots=False)
class TableView(Sendable):
    """All that a player may see of a table."""

    step: int
    """The table's step, to send back with the next call."""
    balance: Decimal
    """The player's money at the table. It includes their piles, but not stakes in play."""
    free_balance: Decimal
    """The money that the player can still spend.

    It is the balance minus the piles, and minus any insurance that they accepted before their turn.
    """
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
    """The commands that can do something now. It never has ``VOID``, which is for the host."""
    in_play: bool
    """Whether a round is waiting for a decision."""
    round: RoundView | None
    """The round in play, or else the last round. It lists only actions the player can afford."""
    commitment: str | None
    """The hash of the shoe's seed, which lets the player check the shuffle later.

    During a round it is for the shoe in use. Between rounds it is for the shoe of the next deal. A
    stacked shoe has none.
    """
    player_seed: str
    """The player's seed for the shoe that ``commitment`` is for, or empty if there is none."""
    last_reveal: Reveal | None
    """The seeds of the shoe that was retired last."""
    side_piles: tuple[SidePileView, ...] = ()
    """One pile for every side bet of every box."""
    unaffordable: tuple[Choice, ...] = ()
    """The choices that the rules allow now but the player cannot afford, to show greyed out."""

    def to_dict(self) -> TableViewDict:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return cast(TableViewDict, to_plain(self))

    def _repr_svg_(self) -> str | None:
        return self.round.to_svg() if self.round else None


@attrs.frozen(slots=False, kw_only=True)
class SharedTableView(TableView):
    """All that one player may see of a shared table: everyone's piles, and their own balance."""

    player: str | None
    """Whose view it is, or ``None`` for a spectator's."""
    owners: tuple[str | None, ...]
    """The player who owns each box, by box number, or ``None`` where no one does.

    During a round, that is who is playing the box. Between rounds it is who has chips on the box,
    or else who played it in the last round.
    """
    waiting_for: tuple[str, ...]
    """The players who have a decision to make."""
    player_seeds: tuple[str, ...]
    """The seeds that players gave for this shoe.

    Passing them in this order to :func:`mix_player_seeds` gives ``player_seed``.
    """
    net: Decimal | None = None
    """What the player won in the settled round, on all their boxes. A loss is negative.

    It is ``None`` during a round, after a void, and for anyone who was not in the round. The
    round's own ``settlement.net`` is that of the whole table.
    """

    def to_dict(self) -> SharedTableViewDict:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return cast(SharedTableViewDict, to_plain(self))


# At a shared table, no player may give these commands.
_THE_HOUSES = (Command.DEAL, Command.CHANGE_SHOE, Command.REBET_AND_DEAL)
_NOBODY = ""  # No player of a shared table can have this name.


def allowed(attempt: Callable[[], object]) -> bool:
    """Ask by trying, so that a button and its command cannot disagree."""
    try:
        attempt()
    except TableError:
        return False
    return True


def _view_pile(state: State, player: str, spot: Spot) -> PileView:
    def add_chip(seat: Seat) -> Seat:
        return seat.add_chip(spot.box, None, spot.side_bet or None)

    pile = next((seat.piles[spot] for seat in state.seats.values() if spot in seat.piles), ())
    return PileView(
        box=spot.box,
        amount=pile_amount(pile),
        stacks=pile,
        can_add_chip=allowed(lambda: state.betting(player, add_chip)),
        can_remove_chip=spot in state.seats[player].piles,
    )


def _view_side_pile(state: State, player: str, spot: Spot) -> SidePileView:
    pile, (least, most) = _view_pile(state, player, spot), state.setup.limits(spot.side_bet)
    return SidePileView(
        box=pile.box,
        amount=pile.amount,
        stacks=pile.stacks,
        can_add_chip=pile.can_add_chip,
        can_remove_chip=pile.can_remove_chip,
        name=spot.side_bet,
        min_bet=least,
        max_bet=most,
    )


def _available(state: State, player: str, piles: list[PileView]) -> tuple[Command, ...]:
    seat, rules = state.seats[player], state.setup.rules
    has_money = seat.balance > 0 and seat.balance >= rules.money_unit
    may_bet = has_money and state.in_play is None and not seat.has_left
    answers = {
        Command.ADD_CHIP: any(pile.can_add_chip for pile in piles),
        Command.REMOVE_CHIP: bool(seat.piles),
        Command.BET: may_bet,
        Command.SIDE_BET: may_bet and bool(rules.side_bets),
        Command.CLEAR_BETS: bool(seat.piles),
        Command.DEAL: allowed(state.check_bets),
        Command.REBET: allowed(lambda: state.betting(player, Seat.rebet)),
        Command.REBET_AND_DEAL: allowed(lambda: state.betting(player, Seat.rebet).check_bets()),
        Command.DOUBLE_BET: allowed(lambda: state.betting(player, Seat.double_bet)),
        Command.BUY_IN: state.setup.holds_money and not seat.has_left,
        Command.CASH_OUT: seat.free_balance > 0 and allowed(lambda: state.cash_out(player, None)),
        Command.SET_PLAYER_SEED: not seat.has_left and allowed(lambda: state.set_player_seed("")),
        Command.CHANGE_SHOE: state.in_play is None,
    }
    return tuple(command for command in Command if answers.get(command))


def _with_offers_as_answered(state: State, view: RoundView, next_box: int | None) -> RoundView:
    """Offers are answered in any order, so a player's own next box is the active one for them."""

    def own(box: BoxView) -> BoxView:
        hands = tuple(attrs.evolve(hand, is_active=box.number == next_box) for hand in box.hands)
        offer = None if box.number in state.answers else box.offer
        return attrs.evolve(box, hands=box.hands if next_box is None else hands, offer=offer)

    return attrs.evolve(view, boxes=tuple(map(own, view.boxes)))


def _view_round(state: State, box: int | None, choices: tuple[Choice, ...]) -> RoundView | None:
    """Show the round to a player who has these choices for this box."""
    if state.round is None:
        return None
    legal = tuple(choice.action for choice in choices)
    view = attrs.evolve(
        state.round.view(),
        step=state.step,
        legal_actions=legal,
        choices=choices,
        default_action=default_action(legal),
    )
    return _with_offers_as_answered(state, view, box) if view.phase in OFFER_PHASES else view


def view_table(state: State, player: str) -> TableView:
    seat, setup, shoes = state.seats[player], state.setup, state.shoes
    boxes = range(setup.rules.max_boxes)
    piles = [_view_pile(state, player, Spot(box)) for box in boxes]
    side_spots = [Spot(box, name) for box in boxes for name in setup.rules.side_bets]
    side_piles = [_view_side_pile(state, player, spot) for spot in side_spots]
    box, choices = next(iter(state.decisions(player).items()), (None, ()))
    covered = state.affordable(player, choices)
    return TableView(
        step=state.step,
        balance=seat.balance,
        free_balance=max(min(seat.free_balance, state.spendable(player)), ZERO),
        min_bet=setup.min_bet,
        max_bet=setup.max_bet,
        chips=setup.chips,
        selected_chip=seat.selected_chip,
        piles=tuple(piles),
        available=_available(state, player, [*piles, *side_piles]),
        in_play=state.in_play is not None,
        round=_view_round(state, box, covered),
        commitment=shoes.shoe.commitment,
        player_seed=open_shoe(shoes.shoe).order.player_seed,
        last_reveal=shoes.last_reveal,
        side_piles=tuple(side_piles),
        unaffordable=tuple(choice for choice in choices if choice not in covered),
    )


def view_shared_table(state: State, player: str | None) -> SharedTableView:
    if player is None:  # A spectator sees what someone would who had left with nothing.
        own = view_table(state.with_seat(_NOBODY, empty_seat(state.setup)), _NOBODY)
    else:
        own = view_table(state, player)
    bettors = {spot.box: name for name, seat in state.seats.items() for spot in seat.piles}
    owners = {**state.owners, **bettors}
    return SharedTableView(
        step=own.step,
        balance=own.balance,
        free_balance=own.free_balance,
        min_bet=own.min_bet,
        max_bet=own.max_bet,
        chips=own.chips,
        selected_chip=own.selected_chip,
        piles=own.piles,
        available=tuple(command for command in own.available if command not in _THE_HOUSES),
        in_play=own.in_play,
        round=own.round,
        commitment=own.commitment,
        player_seed=own.player_seed,
        last_reveal=own.last_reveal,
        side_piles=own.side_piles,
        unaffordable=own.unaffordable,
        player=player,
        owners=tuple(map(owners.get, range(state.setup.rules.max_boxes))),
        waiting_for=state.waiting_for,
        player_seeds=tuple(state.player_seeds.values()),
        net=state.net(player),
    )
