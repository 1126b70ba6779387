"""A table's save, in the format of docs/reference/saves.md."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import attrs

from .._base import checks
from .._base.text import show
from .._options.options import stored_options
from .._round import access
from .._round.bets import read_bet
from .._round.json_fields import Fields, require
from .._round.receipts.receipt import Receipt
from .._round.round import Round
from .._round.save_format import read_rules, read_shoe, write_shoe
from .._values import money
from .._values.decks import read_makeup
from .._values.dicts import to_plain
from .._values.fairness import Reveal, mix_player_seeds, reveal
from .._values.shoe import Shoe, note_revealed, open_shoe, shuffle
from .._values.shuffle import to_seed
from .piles import MOST_STACKS, ChipStack, Pile
from .players import read_name
from .seat import Piles, Seat, Spot, bets_of, side_bets_of
from .setup import EVERY_SIDE_BET, Setup, checked_limits, read_setup, read_side_limits
from .shoes import Shoes
from .state import State
from .wallets import without_funds

# Whatever is written must load, so these allow for the tallest pile on every spot of every seat.
LARGEST_TABLE = 4 * 2**20
LARGEST_SHARED_TABLE = 160 * 2**20

_COVERS_ANYTHING = Decimal(10**60)


def write_table(state: State, players: dict[str, Any]) -> dict[str, Any]:
    setup, shoes = state.setup, state.shoes
    side_limits = {"min_side_bet": setup.min_side_bets, "max_side_bet": setup.max_side_bets}
    optional = {
        "funds": not setup.holds_money,
        "max_boxes_per_player": setup.max_boxes_per_player,
        "round_seeds": list(state.round_seeds),
        "receipt": state.earlier_receipt and state.earlier_receipt.to_json(),
        "next_seed": shoes.next_seed and shoes.next_seed.hex(),
    }
    return {
        "rules": stored_options(setup.rules),
        "min_bet": optional_amount(setup.min_bet),
        "max_bet": optional_amount(setup.max_bet),
        **{key: _write_side_limits(limits) for key, limits in side_limits.items() if limits},
        "chips": [money.to_text(chip) for chip in setup.chips],
        "step": state.step,
        **players,
        "round": state.round and access.write_round(state.round),
        "shoe": write_shoe(shoes.shoe),
        "last_reveal": shoes.last_reveal and shoes.last_reveal.to_dict(),
        "table_seed": shoes.table_seed and shoes.table_seed.hex(),
        "shoes_made": shoes.shoes_made,
        **{key: value for key, value in optional.items() if value},
    }


def write_seat(seat: Seat) -> dict[str, Any]:
    return {
        "balance": money.to_text(seat.balance),
        "selected_chip": money.to_text(seat.selected_chip),
        **_write_piles(seat.setup, seat.piles, ""),
        **_write_piles(seat.setup, seat.last_piles, "last_"),
    }


def _write_piles(setup: Setup, piles: Piles, prefix: str) -> dict[str, Any]:
    def by_box(name: str) -> list[list[Any]]:
        spots = (Spot(box, name) for box in range(setup.rules.max_boxes))
        return [list(map(to_plain, piles.get(spot, ()))) for spot in spots]

    sides = {name: by_box(name) for name in sorted({name for _, name in piles if name})}
    return {f"{prefix}piles": by_box("")} | ({f"{prefix}side_piles": sides} if sides else {})


def optional_amount(amount: Decimal | None) -> str | None:
    return None if amount is None else money.to_text(amount)


def _write_side_limits(limits: Mapping[str, Decimal]) -> str | dict[str, str]:
    texts = {name: money.to_text(amount) for name, amount in limits.items()}
    return texts.get(EVERY_SIDE_BET, texts)


def read_table(record: Fields) -> State:
    """Read all but the players."""
    if record["version"] == 1:
        record = _from_version_1(record)
    setup, shoe = _read_setup(record), read_shoe(record.record("shoe"))
    game = None if record["round"] is None else access.read_round(record.record("round"))
    if game:
        require(game.rules == setup.rules, "the round's rules are not the table's")
        shoe = _shoe_after(game, shoe)
    optional = record.fields
    shoes = Shoes(
        rules=setup.rules,
        shoe=shoe,
        last_reveal=None if record["last_reveal"] is None else _read_reveal(record),
        table_seed=None if record["table_seed"] is None else to_seed(record["table_seed"]),
        shoes_made=record.count("shoes_made", 2**63),
        next_seed=to_seed(record.get("next_seed", str)) if "next_seed" in optional else None,
    )
    round_seeds = tuple(checks.instance(optional.get("round_seeds", []), list, "round_seeds"))
    if round_seeds:
        mixed = game and open_shoe(game.shoe).order.player_seed
        require(mix_player_seeds(round_seeds) == mixed, "the round's shoe lacks the players' seeds")
    return State(
        setup=setup,
        shoes=shoes,
        step=record.count("step"),
        round=game,
        round_seeds=round_seeds,
        earlier_receipt=Receipt.from_json(record["receipt"]) if "receipt" in optional else None,
    )


def _from_version_1(record: Fields) -> Fields:
    """Put the keys of a save of version 1 where version 2 has them."""
    fields, options = dict(record.fields), dict(record.record("rules").fields)
    among_options = checks.mapping(options.pop("needs_a_later_release", {}), "a table's settings")
    unknown = among_options.keys() - {"funds", "max_boxes_per_player"}
    require(not unknown, f"it has the unknown settings {show(sorted(unknown))}")
    fields |= {**among_options, "rules": options}
    record.get("next_seed", str)
    if record["table_seed"] is not None:  # The next seed follows from it.
        del fields["next_seed"]
    side_bets = read_rules(Fields(options, "rules")).side_bets
    for key in record.only("min_side_bet", "max_side_bet"):
        limits = record.record(key).fields  # One limit for all was written out for each.
        first = next(iter(limits.values()), None)
        if limits == dict.fromkeys(side_bets, first):
            fields[key] = first
    return Fields(fields, "a save")


def _read_setup(record: Fields) -> Setup:
    rules, optional = read_rules(record.record("rules")), record.fields
    limits = {"min_bet": record["min_bet"], "max_bet": record["max_bet"]}
    setup = read_setup(
        rules,
        limits | record.only("max_boxes_per_player"),
        record.get("chips", list),
        holds_money=not checks.flag(optional.get("funds", False), "funds"),
    )
    # These may name the side bets of a game that the table played earlier.
    least = read_side_limits(rules, optional.get("min_side_bet"), "min_side_bet")
    most = read_side_limits(rules, optional.get("max_side_bet"), "max_side_bet")
    return checked_limits(attrs.evolve(setup, min_side_bets=least, max_side_bets=most))


def _shoe_after(game: Round, shoe: Shoe) -> Shoe:
    """Return the table's shoe, tied to the round's so that neither deals known cards (H7)."""
    if not game.is_over:
        require(shoe == access.first_shoe(game), "the round has another shoe")
        return access.first_shoe(game)
    if shoe == game.shoe and not game.retires_shoe:
        return game.shoe
    note_revealed(open_shoe(game.shoe).order)
    return shoe


def read_seat(setup: Setup, record: Fields) -> Seat:
    seat = Seat(setup, record.amount("balance"), setup.chips[0])
    require(seat.balance >= 0, "the balance is negative")
    if not setup.holds_money:
        require(seat.balance == 0, "a table on the host's wallets holds money")
        seat = attrs.evolve(seat, balance=_COVERS_ANYTHING)  # Until the save has been checked.
    seat = attrs.evolve(seat, last_piles=_read_piles(seat, record, "last_"))
    return seat.select_chip(record["selected_chip"]).with_piles(_read_piles(seat, record, ""))


def _read_piles(seat: Seat, record: Fields, prefix: str) -> Piles:
    sides = checks.mapping(record.fields.get(f"{prefix}side_piles", {}), "side piles")
    piles = {}
    for name, by_box in {None: record[f"{prefix}piles"], **sides}.items():
        count = len(checks.instance(by_box, list, "piles"))
        require(count == seat.setup.rules.max_boxes, "there is not one pile for each box")
        for box, stacks in enumerate(by_box):
            if pile := _read_pile(seat.setup, checks.instance(stacks, list, "a pile")):
                piles[seat.spot(box, name)] = pile
    return piles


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
    makeup = read_makeup(record["decks"], **record.only("removed_ranks", "infinite_deck"))
    shoe = shuffle(makeup, record.get("seed", str))
    require(
        shoe.commitment == record["commitment"], "the revealed seed is not the one committed to"
    )
    return reveal(shoe.with_player_seed(record["player_seed"]))


def check_seats(state: State) -> State:
    """Check that the round is the one that its boxes' owners last bet on."""
    piles: dict[Spot, Pile] = {}
    for player in set(state.owners.values()):
        own = state.seat(player, or_left=True).last_piles
        require(all(state.owners.get(box) == player for box, _ in own), "a box has another owner")
        piles |= own
    boxes = state.round.boxes if state.round else ()
    bets = {box.number: box.bet for box in boxes}
    sides = {box.number: dict(box.side_bets) for box in boxes if box.side_bets}
    require(
        (bets, sides, bets.keys()) == (bets_of(piles), side_bets_of(piles), state.owners.keys()),
        "the last bets are not those of the round",
    )
    for player in state.bettors:
        require(not state.in_play, "there are piles while a round is in play")
        bet_on = {spot.box for spot in state.seats[player].piles}
        require(state.taken_from(player).isdisjoint(bet_on), "a box is bet on twice")
    return state


# A shared table


def write_shared_table(state: State) -> dict[str, Any]:
    seats = [
        {
            "player": player,
            **write_seat(seat),
            "changed_at": seat.changed_at,
            **({} if seat.decided_at == seat.changed_at else {"decided_at": seat.decided_at}),
            "has_left": seat.has_left,
        }
        for player, seat in state.seats.items()
    ]
    answers = [
        {"box": box, "action": str(answer.action), "amount": optional_amount(answer.less)}
        for box, answer in state.answers.items()
    ]
    players = {
        "seats": seats,
        "owners": [state.owners.get(box) for box in range(state.setup.rules.max_boxes)],
        "answers": answers,
        "player_seeds": dict(state.player_seeds),
    }
    return write_table(state, players)


def read_shared_table(record: Fields) -> State:
    state, seats = read_table(record), record.records("seats")
    by_name = {read_name(fields["player"]): _read_players_seat(state, fields) for fields in seats}
    require(len(by_name) == len(seats), "a player has two seats")
    state = attrs.evolve(state, seats=by_name)
    owners = enumerate(record.get("owners", list))
    state = attrs.evolve(
        state,
        owners={box: checks.instance(p, str, "an owner") for box, p in owners if p is not None},
    )
    state, game = check_seats(state), state.round
    for answer in record.records("answers"):
        box = answer.count("box")
        state = state.act(state.owners.get(box, ""), answer["action"], box, answer["amount"])
    as_saved = {
        player: attrs.evolve(seat, has_left=fields.get("has_left", bool))
        for (player, seat), fields in zip(state.seats.items(), seats, strict=True)
    }
    state = attrs.evolve(state, seats=as_saved)
    require(state.play_on().round is game, "the round has not taken the answers that were due")
    seeds = dict(sorted(record.record("player_seeds").fields.items()))
    mixed = open_shoe(state.shoes.shoe).order.player_seed
    require(
        not seeds or mix_player_seeds(seeds.values()) == mixed, "the shoe lacks the players' seeds"
    )
    if game and seeds and game.shoe.commitment == state.shoes.shoe.commitment:
        state = attrs.evolve(state, round_seeds=tuple(seeds.values()))  # Version 1 has only these.
    return without_funds(attrs.evolve(state, player_seeds=seeds))


def _read_players_seat(state: State, record: Fields) -> Seat:
    changed_at = decided_at = record.count("changed_at", state.step)
    if "decided_at" in record.fields:
        decided_at = record.count("decided_at", changed_at)
    seat = read_seat(state.setup, record)
    return attrs.evolve(seat, changed_at=changed_at, decided_at=decided_at)
