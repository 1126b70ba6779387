"""Making a player's view of a table, with what can be done now."""

from collections.abc import Callable
from typing import Any

import attrs

from .._base.errors import TableError
from .._round.choices import default_action
from .._round.phases import OFFER_PHASES
from .._round.views import BoxView, RoundView
from .._things.shoe import open_shoe
from .piles import pile_amount
from .seat import Seat, Spot
from .state import State
from .views import Command, PileView, SidePileView


def allowed(attempt: Callable[[], object]) -> bool:
    """Ask by trying, so that a button and its command cannot disagree."""
    try:
        attempt()
    except TableError:
        return False
    return True


def _pile_fields(state: State, player: str, spot: Spot) -> dict[str, Any]:
    pile = next((seat.piles[spot] for seat in state.seats.values() if spot in seat.piles), ())
    box, name = spot.box, spot.side_bet or None
    return {
        "box": box,
        "amount": pile_amount(pile),
        "stacks": pile,
        "can_add_chip": allowed(
            lambda: state.betting(player, lambda s: s.add_chip(box, None, name))
        ),
        "can_remove_chip": spot in state.seats[player].piles,
    }


def _available(state: State, player: str, piles: list[PileView]) -> tuple[Command, ...]:
    seat, rules = state.seats[player], state.setup.rules
    may_bet = state.in_play is None and not seat.has_left and 0 < seat.balance >= rules.money_unit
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
        Command.BUY_IN: not seat.has_left,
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


def view_fields(state: State, player: str) -> dict[str, Any]:
    """Return the fields of a :class:`TableView`."""
    seat, setup, shoes = state.seats[player], state.setup, state.shoes
    boxes = range(setup.rules.max_boxes)
    piles = [PileView(**_pile_fields(state, player, Spot(box))) for box in boxes]
    side_piles = [
        SidePileView(
            **_pile_fields(state, player, Spot(box, name)), name=name, min_bet=low, max_bet=high
        )
        for box in boxes
        for name in setup.rules.side_bets
        for low, high in [setup.limits(name)]
    ]
    box, choices = next(iter(state.decisions(player).items()), (None, ()))
    covered = state.affordable(player, choices)
    legal, seen = tuple(choice.action for choice in covered), state.round and state.round.view()
    if seen:
        seen = attrs.evolve(
            seen,
            step=state.step,
            legal_actions=legal,
            choices=covered,
            default_action=default_action(legal),
        )
        if seen.phase in OFFER_PHASES:
            seen = _with_offers_as_answered(state, seen, box)
    return {
        "step": state.step,
        "balance": seat.balance,
        "free_balance": min(seat.free_balance, state.spendable(player)),
        "min_bet": setup.min_bet,
        "max_bet": setup.max_bet,
        "chips": setup.chips,
        "selected_chip": seat.selected_chip,
        "piles": tuple(piles),
        "available": _available(state, player, [*piles, *side_piles]),
        "in_play": state.in_play is not None,
        "round": seen,
        "commitment": shoes.shoe.commitment,
        "player_seed": open_shoe(shoes.shoe)[0].player_seed,
        "last_reveal": shoes.last_reveal,
        "side_piles": tuple(side_piles),
        "unaffordable": tuple(choice for choice in choices if choice not in covered),
    }
