"""A round's save, in the format of docs/reference/saves.md."""

from contextlib import suppress
from decimal import Decimal
from typing import Any

import attrs

from .._base import checks
from .._base.actions import Action
from .._base.errors import BlackjackError, InputError
from .._base.text import show
from .._rulebook.payouts import Outcome
from .._rules.options import DEFAULTS
from .._rules.rules import Rules
from .._things import money
from .._things.boxes import Box
from .._things.cards import Card, cards_text, to_cards
from .._things.hands import PlayerHand
from .._things.shoe import Shoe, is_used, make_shoe, open_shoe
from .._things.shuffle import ALGORITHM, Order
from . import events
from .bets import read_bets
from .dealing import ShoePlay
from .envelope import Fields, require, to_member
from .recorded import close, lay_out
from .settlement import Settlement, Wager, WagerKind, add_up
from .views import box_of

# Those of the first release, which every save has.
FIRST_OPTIONS = list(DEFAULTS)[: list(DEFAULTS).index("money_unit") + 1]

_EVENTS: dict[str, type[events.Event]] = {
    events.type_name(kind): kind
    for kind in (*events.Event.__subclasses__(), *events.MoneyEvent.__subclasses__())
    if kind is getattr(events, kind.__name__) and kind is not events.MoneyEvent
}


def write_shoe(shoe: Shoe) -> dict[str, Any]:
    order, dealt = open_shoe(shoe)
    place = {"dealt": dealt, **({"new": True} if dealt and not is_used(shoe) else {})}
    if order.seed is None:
        return {"algorithm": "stacked", "cards": cards_text(order.top), **place}
    return {
        "algorithm": ALGORITHM,
        "decks": order.decks,
        "seed": order.seed.hex(),
        "player_seed": order.player_seed,
        "top": cards_text(order.top),
        "reshuffles": order.reshuffles,
        **place,
    }


def read_shoe(record: Fields) -> Shoe:
    algorithm = record["algorithm"]
    require(algorithm in ("stacked", ALGORITHM), f"the shuffle {show(algorithm)} is unknown")
    if algorithm == "stacked":
        order, _ = open_shoe(Shoe.stacked(record.get("cards", str)))
    else:
        full = Shoe.shuffled(record["decks"], record.get("seed", str), top=record.get("top", str))
        order, _ = open_shoe(full.with_player_seed(record["player_seed"]))
        reshuffles = record.count("reshuffles", 2**31)
        order = Order(order.decks, order.seed, order.player_seed, order.top, reshuffles)
    dealt = record.count("dealt", order.size)
    return make_shoe(order, dealt, dealt > 0 and record.fields.get("new") is not True)


def write_rules(rules: Rules) -> dict[str, Any]:
    """Leave out later options at their defaults, so that a game with none saves as it did."""
    options = rules.to_dict()
    return {k: v for k, v in options.items() if k in FIRST_OPTIONS or v != DEFAULTS[k]}


def read_rules(record: Fields) -> Rules:
    # A default must not stand in for an option that was lost.
    missing = [key for key in FIRST_OPTIONS if key not in record.fields]
    require(not missing, f"the rules lack {', '.join(missing)}")
    return Rules(**record.fields)  # type: ignore[arg-type]


def write_round(play: ShoePlay) -> dict[str, Any]:
    return {
        "rules": write_rules(play.rules),
        "shoe": write_shoe(play.first_shoe),
        "actions": [str(taken.action) for taken in play.actions],
        "void": play.is_void,
        **_write_outcome(play),
    }


def _write_outcome(play: ShoePlay) -> dict[str, Any]:
    """Write all that follows from the rules, the shoe, the bets and the actions."""
    return {
        "boxes": [_write_box(box_of(play, number)) for number in play.bets],
        "dealer": cards_text(play.dealer_cards),
        "settlement": play.settlement and play.settlement.to_dict(),
        "events": [event.to_dict() for event in play.log],
    }


def _write_box(box: Box) -> dict[str, Any]:
    return {
        "number": box.number,
        "bet": money.to_text(box.bet),
        "insured": box.insured,
        "even_money": box.even_money,
        "hands": [
            {"cards": str(hand), "doubled": hand.doubled, "surrendered": hand.surrendered}
            for hand in box.hands
        ],
    }


def read_round(record: Fields) -> ShoePlay:
    """Load a finished round as it was recorded, and an unfinished one by replaying it."""
    rules, shoe = read_rules(record.record("rules")), read_shoe(record.record("shoe"))
    boxes = [_read_box(box) for box in record.records("boxes")]
    log = [_read_event(event) for event in record.records("events")]
    bets = read_bets(rules, {box.number: box.bet for box in boxes})
    require(list(bets) == [box.number for box in boxes], "boxes are out of order")
    play = ShoePlay(rules, bets, *open_shoe(shoe), events.RoundStarted(True) not in log[:1])
    lay_out(play, boxes, to_cards(record.get("dealer", str)), log)
    play.is_void = record.get("void", bool)
    actions = [taken.action for taken in play.actions]
    require(record["actions"] == actions, "the actions are not those in the events")
    if record["settlement"] is None:
        return _resume(play)
    close(play, _read_settlement(record.record("settlement")))
    return play


def _resume(recorded: ShoePlay) -> ShoePlay:
    with suppress(BlackjackError):
        replayed = _replay(recorded)
        if _write_outcome(replayed) == _write_outcome(recorded):
            return replayed
    # The replay's own cards stay out of the message, as they may not have been dealt yet.
    raise InputError("its actions do not lead to its cards and events")


def _read_box(record: Fields) -> Box:
    return Box(
        record["number"],
        bet=record.get("bet", str),
        hands=[
            PlayerHand(hand.get("cards", str), hand["doubled"], hand["surrendered"])
            for hand in record.records("hands")
        ],
        insured=record["insured"],
        even_money=record["even_money"],
    )


def _read_event(record: Fields) -> events.Event:
    name = record.get("type", str)
    require(name in _EVENTS, f"the event {show(name)} is unknown")
    return _EVENTS[name](*_read_fields(record, _EVENTS[name]))


def _read_fields(record: Fields, kind: type[Any]) -> list[Any]:
    """Read the fields of an event or a wager, each by its declared type."""
    values: list[Any] = []
    for field in attrs.fields(kind):
        value = record[field.name]
        if field.type is Decimal:
            value = record.amount(field.name)
        elif field.type is Card:
            value = Card.parse(value)
        elif field.type is bool:
            value = checks.flag(value, field.name)
        elif field.type in (Action, Outcome, WagerKind):
            value = to_member(field.type, value)
        elif field.type is int or value is not None:
            value = record.count(field.name, 99)
        values.append(value)
    return values


def _read_settlement(record: Fields) -> Settlement:
    wagers = tuple(Wager(*_read_fields(wager, Wager)) for wager in record.records("wagers"))
    settlement = Settlement(wagers, *map(record.amount, ("staked", "returned", "net")))
    require(settlement == add_up(wagers), "the settlement's totals are not those of its wagers")
    return settlement


def _replay(recorded: ShoePlay) -> ShoePlay:
    play = ShoePlay(recorded.rules, recorded.bets, *recorded.start)
    play.deal()
    for taken in recorded.actions:
        play.apply(play.check(taken.action))
    if recorded.is_void:
        play.void()
    return play


def differences_on_replay(recorded: ShoePlay) -> tuple[str, ...]:
    decks, found = recorded.rules.decks, recorded.first_shoe.decks
    if found in (None, decks):
        return _differences(recorded)
    return f"shoe: it has {found} deck(s) and the rules have {decks}", *_differences(recorded)


def _differences(recorded: ShoePlay) -> tuple[str, ...]:
    try:
        replayed = _write_outcome(_replay(recorded))
    except BlackjackError as error:
        return (f"the round cannot be replayed: {error}",)
    return tuple(
        f"{part}: recorded as {value}, replayed as {replayed[part]}"
        for part, value in _write_outcome(recorded).items()
        if value != replayed[part]
    )
