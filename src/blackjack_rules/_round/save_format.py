"""The parts that saves share, in the format of docs/reference/saves.md.

An optional key is written only where it differs from its default.
"""

from typing import Any

from .._base.text import show
from .._options.options import FIRST_OPTIONS
from .._options.rules import Rules
from .._values import money
from .._values.boxes import Box
from .._values.cards import cards_text, to_cards
from .._values.custody import Custody
from .._values.decks import Makeup, read_makeup
from .._values.dicts import to_plain, to_stored
from .._values.hands import PlayerHand, flags_of
from .._values.shoe import Shoe, ShoeState, Unshown, make_shoe, open_shoe, shuffle
from .._values.shuffle import Order
from .events import TYPE_NAMES, Event
from .json_fields import Fields, require
from .wagers import Settlement, Wager, add_up


def read_rules(record: Fields) -> Rules:
    # A default must not stand in for an option that was lost.
    missing = [key for key in FIRST_OPTIONS if key not in record.fields]
    require(not missing, f"the rules lack {', '.join(missing)}")
    return Rules(**record.fields)


def _algorithm(makeup: Makeup, has_then: bool) -> str:
    """Name a shuffle so that a release which would deal it wrongly refuses it."""
    if makeup.is_infinite:
        return "sha256-infinite-1"
    return f"sha256-fisher-yates-{2 if makeup.removed_ranks or has_then else 1}"


def write_shoe(shoe: Shoe) -> dict[str, Any]:
    state = open_shoe(shoe)
    order, dealt = state.order, state.dealt
    later = {
        "new": bool(dealt) and not state.is_used,
        "removed_ranks": list(map(str, order.makeup.removed_ranks)),
        "then": cards_text(order.then),
        "unshown": [card._asdict() for card in state.unshown],
    }
    end = {"dealt": dealt} | {key: value for key, value in later.items() if value}
    if order.seed is None:
        return {"algorithm": "stacked", "cards": cards_text(order.top), **end}
    return {
        "algorithm": _algorithm(order.makeup, bool(order.then)),
        "decks": order.makeup.decks,
        "seed": order.seed.hex(),
        "player_seed": order.player_seed,
        "top": cards_text(order.top),
        "reshuffles": order.reshuffles,
        **end,
    }


def read_shoe(record: Fields) -> Shoe:
    algorithm, later = record.get("algorithm", str), record.fields
    if algorithm == "stacked":
        order = open_shoe(Shoe.stacked(record.get("cards", str))).order
    else:
        makeup = read_makeup(
            record["decks"], later.get("removed_ranks", ()), "infinite" in algorithm
        )
        then = to_cards(later.get("then", ""))
        require(
            algorithm == _algorithm(makeup, bool(then)), f"the shuffle {show(algorithm)} is unknown"
        )
        full = shuffle(makeup, record.get("seed", str), record.get("top", str))
        order = open_shoe(full.with_player_seed(record["player_seed"])).order
        reshuffles = record.count("reshuffles", 2**31)
        order = Order(makeup, order.seed, order.player_seed, order.top, reshuffles, then)
        order.custody = Custody(is_secret=True)
    dealt = record.count("dealt", order.size)
    is_used = dealt > 0 and later.get("new") is not True
    unshown = tuple(
        Unshown(card.count("place", dealt - 1), card.count("is_not", 10))
        for card in (record.records("unshown") if "unshown" in later else ())
    )
    return make_shoe(ShoeState(order, dealt, is_used, unshown))


def write_box(box: Box) -> dict[str, Any]:
    later = {
        "insured_for": box.insured_for and money.to_text(box.insured_for),
        "switched": box.switched,
        "side_bets": {name: money.to_text(amount) for name, amount in box.side_bets.items()},
        "dealt": cards_text(box.dealt),
    }
    return {
        "number": box.number,
        "bet": money.to_text(box.bet),
        "insured": box.insured,
        "even_money": box.even_money,
        "hands": list(map(_write_hand, box.hands)),
    } | {key: value for key, value in later.items() if value}


def _write_hand(hand: PlayerHand) -> dict[str, Any]:
    flags = flags_of(hand)
    flags.pop("from_power_split", None)  # The actions tell it.
    return {"cards": str(hand), "doubled": False, "surrendered": False} | flags


def read_box(record: Fields) -> Box:
    hands = [
        PlayerHand(
            to_cards(hand.get("cards", str)),
            hand["doubled"],
            hand["surrendered"],
            **hand.only("doubles", "doubled_for", "rescued"),
        )
        for hand in record.records("hands")
    ]
    return Box(
        record["number"],
        bet=record.get("bet", str),
        hands=hands,
        insured=record["insured"],
        even_money=record["even_money"],
        **record.only("insured_for", "switched", "side_bets", "dealt"),
    )


def write_event(event: Event) -> dict[str, Any]:
    return {"type": TYPE_NAMES[type(event)], **to_stored(event)}


def write_settlement(settlement: Settlement) -> dict[str, Any]:
    return {**to_plain(settlement), "wagers": list(map(to_stored, settlement.wagers))}


def read_settlement(record: Fields) -> Settlement:
    wagers = tuple(wager.build(Wager) for wager in record.records("wagers"))
    settlement = Settlement(wagers, *map(record.amount, ("staked", "returned", "net")))
    require(settlement == add_up(wagers), "the settlement's totals are not those of its wagers")
    return settlement
