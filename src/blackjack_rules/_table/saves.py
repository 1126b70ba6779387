"""A table's save, in the format of docs/reference/saves.md."""

from decimal import Decimal
from typing import Any

import attrs

from .._base import checks
from .._round.bets import read_bet
from .._round.envelope import Fields, require
from .._round.round import unwrap, wrap
from .._round.saves import read_round, read_rules, read_shoe, write_round, write_rules, write_shoe
from .._things import money
from .._things.fairness import Reveal, reveal
from .._things.plain import to_plain
from .._things.shoe import Shoe
from .._things.shuffle import to_seed
from .piles import MOST_STACKS, ChipStack, Pile, pile_amount
from .setup import Setup, read_setup
from .state import State


def write_table(state: State) -> dict[str, Any]:
    setup = state.setup
    return {
        "rules": write_rules(setup.rules),
        "min_bet": _optional_amount(setup.min_bet),
        "max_bet": _optional_amount(setup.max_bet),
        "chips": [money.to_text(chip) for chip in setup.chips],
        "step": state.step,
        "balance": money.to_text(state.balance),
        "selected_chip": money.to_text(state.selected_chip),
        "piles": [[to_plain(stack) for stack in pile] for pile in state.piles],
        "last_piles": [[to_plain(stack) for stack in pile] for pile in state.last_piles],
        "round": state.round and write_round(unwrap(state.round)),
        "shoe": write_shoe(state.shoe),
        "last_reveal": state.last_reveal and state.last_reveal.to_dict(),
        "table_seed": state.table_seed and state.table_seed.hex(),
        "shoes_made": state.shoes_made,
        "next_seed": state.next_seed.hex(),
    }


def _optional_amount(amount: Decimal | None) -> str | None:
    return None if amount is None else money.to_text(amount)


def read_table(record: Fields) -> State:
    rules = read_rules(record.record("rules"))
    setup = read_setup(rules, record["min_bet"], record["max_bet"], record.get("chips", list))
    state = State(
        setup=setup,
        step=record.count("step"),
        balance=record.amount("balance"),
        selected_chip=setup.chips[0],
        piles=_read_piles(setup, record.get("piles", list)),
        last_piles=_read_piles(setup, record.get("last_piles", list)),
        shoe=read_shoe(record.record("shoe")),
        last_reveal=None if record["last_reveal"] is None else _read_reveal(record),
        table_seed=None if record["table_seed"] is None else to_seed(record["table_seed"]),
        shoes_made=record.count("shoes_made", 2**63),
        next_seed=to_seed(record.get("next_seed", str)),
    )
    require(state.balance >= 0, "the balance is negative")
    state = state.select_chip(record["selected_chip"]).with_piles(state.piles)
    if record["round"] is not None:
        state = attrs.evolve(state, round=wrap(read_round(record.record("round"))))
    _check_round(state)
    return state


def _read_piles(setup: Setup, piles: list[object]) -> tuple[Pile, ...]:
    require(len(piles) == setup.rules.max_boxes, "there is not one pile for each box")
    return tuple(_read_pile(setup, checks.instance(pile, list, "a pile")) for pile in piles)


def _read_pile(setup: Setup, stacks: list[object]) -> Pile:
    require(len(stacks) <= MOST_STACKS, "a pile has too many stacks")
    return tuple(
        ChipStack(
            read_bet(setup.rules, stack["value"], "a chip"),
            checks.whole_number(stack["count"], "count", 1, 10**60),
        )
        for stack in (Fields(fields, "a stack") for fields in stacks)
    )


def _read_reveal(table: Fields) -> Reveal | None:
    record = table.record("last_reveal")
    shoe = Shoe.shuffled(record["decks"], record.get("seed", str))
    require(
        shoe.commitment == record["commitment"], "the revealed seed is not the one committed to"
    )
    return reveal(shoe.with_player_seed(record["player_seed"]))


def _check_round(state: State) -> None:
    game = state.round
    bets = {box.number: box.bet for box in game.boxes} if game else {}
    last_bets = {box: pile_amount(pile) for box, pile in enumerate(state.last_piles) if pile}
    require(bets == last_bets, "the last bets are not those of the round")
    if game:
        require(game.rules == state.setup.rules, "the round's rules are not the table's")
    if state.in_play:
        require(not any(state.piles), "there are piles while a round is in play")
        require(state.shoe == unwrap(state.in_play).first_shoe, "the round has another shoe")
