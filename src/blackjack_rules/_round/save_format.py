"""What all saves share, in the format of docs/reference/saves.md: the envelope, and some parts.

Whatever came after the first release is written only where it differs from its default, so a
game that uses none of it saves as it always did.
"""

import json
from collections.abc import Callable
from hashlib import sha256
from typing import Any, TypeVar

from .._base import documents
from .._base.errors import BlackjackError, InputError, SaveError
from .._base.text import show
from .._options.options import FIRST_OPTIONS
from .._options.rules import Rules
from .._values import money
from .._values.boxes import Box
from .._values.cards import cards_text, to_cards
from .._values.decks import Makeup, read_makeup
from .._values.dicts import to_plain, to_stored
from .._values.hands import PlayerHand, flags_of
from .._values.shoe import Shoe, ShoeState, Unshown, make_shoe, open_shoe, shuffle
from .._values.shuffle import Order
from .events import TYPE_NAMES, Event
from .json_fields import Fields, require
from .wagers import Settlement, Wager, add_up

VERSION = 1
LARGEST_ROUND = 2 * 2**20

T = TypeVar("T")


def seal(format_name: str, body: dict[str, Any]) -> str:
    document = {"format": format_name, "version": VERSION, **body}
    checksum = _checksum(json.loads(json.dumps(document), parse_float=_whole_if_possible))
    return json.dumps({**document, "checksum": checksum}, separators=(",", ":"))


def unseal(
    format_name: str, data: str | bytes, read: Callable[[Fields], T], largest: int = LARGEST_ROUND
) -> T:
    """Check the envelope and read what is in it. Whatever goes wrong is a SaveError."""
    try:
        text = documents.decode(data, largest)
        document = documents.parse_json(text, parse_float=_whole_if_possible)
    except InputError as error:
        raise SaveError(f"the save {error}") from None
    found = document.get("format") if isinstance(document, dict) else None
    if found != format_name:
        raise SaveError(f"the save's format must be {format_name!r}, not {show(found)}")
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(f"the save is damaged: its version is {show(version)}")
    if version > VERSION:
        raise SaveError(
            f"the save has format version {show(version)}, which is newer than this release "
            f"reads ({VERSION}): upgrade blackjack-rules"
        )
    if document.pop("checksum", None) != _checksum(document):
        raise SaveError("the save is damaged: its checksum does not match its contents")
    try:
        return read(Fields(document, "a save"))
    except BlackjackError as error:
        raise SaveError(f"the save is inconsistent: {error}") from None


def _checksum(document: dict[str, Any]) -> str:
    """Hash a canonical spelling, because databases reorder keys and add spaces."""
    canonical = json.dumps(document, sort_keys=True, separators=(",", ":"))
    return sha256(canonical.encode()).hexdigest()


def _whole_if_possible(text: str) -> float:
    """Read 1.0 as 1, because some databases write either for the other."""
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**64 else number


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
