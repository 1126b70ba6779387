"""A round's save, in the format of docs/reference/saves.md."""

from collections import Counter
from contextlib import suppress
from decimal import Decimal
from typing import Any

import attrs

from .._model import checks, money
from .._model.actions import Action
from .._model.boxes import Box
from .._model.cards import Card, cards_text
from .._model.errors import BlackjackError, InputError
from .._model.hands import Hand, PlayerHand
from .._model.shoe import Shoe, is_used, make_shoe, open_shoe
from .._model.shuffle import ALGORITHM, Order
from .._model.text import show
from .._rules.options import Options
from .._rules.rules import Rules
from . import events
from .bets import read_bets
from .engine import Phase, Play
from .envelope import Record, require, to_member
from .settlement import Outcome, Settlement, Wager, WagerKind, add_up, pay
from .views import cards_dealt

_EVENTS = {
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


def read_shoe(record: Record) -> Shoe:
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


def read_rules(record: Record) -> Rules:
    options = record.fields
    # A default must not stand in for an option that was lost.
    missing = [key for key in Options.__annotations__ if key not in options]
    require(not missing, f"the rules lack {', '.join(missing)}")
    return Rules(**options)  # type: ignore[arg-type]


def write_round(play: Play) -> dict[str, Any]:
    return {
        "rules": play.rules.to_dict(),
        "shoe": write_shoe(play.first_shoe),
        "actions": [str(action) for action in _actions(play)],
        "void": play.is_void,
        **_write_outcome(play),
    }


def _write_outcome(play: Play) -> dict[str, Any]:
    """Write all that follows from the rules, the shoe, the bets and the actions."""
    return {
        "boxes": [_write_box(box) for box in play.boxes],
        "dealer": str(play.dealer),
        "settlement": play.settlement and play.settlement.to_dict(),
        "events": [kind(*fields).to_dict() for kind, *fields in play.log],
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


def _actions(play: Play) -> list[Action]:
    return [entry[-1] for entry in play.log if entry[0] is events.ActionTaken]


def read_round(record: Record) -> Play:
    """Load a finished round as it was recorded, and an unfinished one by replaying it."""
    log = [_read_event(event) for event in record.records("events")]
    new_shoe = (events.RoundStarted, True) in log[:1]
    shoe = open_shoe(read_shoe(record.record("shoe")))
    play = Play(read_rules(record.record("rules")), *shoe, new_shoe)
    play.boxes = [_read_box(box) for box in record.records("boxes")]
    play.dealer = Hand(record.get("dealer", str))
    play.log = log
    play.is_void = record.get("void", bool)
    require(record["actions"] == _actions(play), "the actions are not those in the events")
    require(_bets(play) == [(box.number, box.bet) for box in play.boxes], "boxes are out of order")
    play.box = play.boxes[0]
    if record["settlement"] is None:
        return _resume(play)
    play.settlement = _read_settlement(record.record("settlement"))
    play.phase, play.step = Phase.OVER, len(_actions(play)) + play.is_void
    _check_cards(play)
    _check_money(play, play.settlement)
    return play


def _resume(recorded: Play) -> Play:
    with suppress(BlackjackError):
        replayed = _replay(recorded)
        if _write_outcome(replayed) == _write_outcome(recorded):
            return replayed
    # The replay's own cards stay out of the message, as they may not have been dealt yet.
    raise InputError("its actions do not lead to its cards and events")


def _bets(play: Play) -> list[tuple[int, Decimal]]:
    return read_bets(play.rules, {box.number: box.bet for box in play.boxes})


def _read_box(record: Record) -> Box:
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


def _read_event(record: Record) -> tuple[Any, ...]:
    name = record.get("type", str)
    require(name in _EVENTS, f"the event {show(name)} is unknown")
    return _EVENTS[name], *_read_fields(record, _EVENTS[name])


def _read_fields(record: Record, kind: type[Any]) -> list[Any]:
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


def _read_settlement(record: Record) -> Settlement:
    wagers = tuple(Wager(*_read_fields(wager, Wager)) for wager in record.records("wagers"))
    settlement = Settlement(wagers, *map(record.amount, ("staked", "returned", "net")))
    require(settlement == add_up(wagers), "the settlement's totals are not those of its wagers")
    return settlement


def _check_cards(play: Play) -> None:
    """Deal the recorded cards from the shoe again, which takes no rule of the game."""
    recorded, play.log = play.log, []
    shown = Counter[Card]()
    for card in cards_dealt(recorded):
        drawn = play.draw()
        require(card in (None, drawn), "the cards dealt are not those of the shoe")
        if card is None:
            play.hole_card = drawn
        else:
            shown[card] += 1
    play.log = recorded
    on_table = [card for box in play.boxes for hand in box.hands for card in hand.cards]
    discards = [entry[-1] for entry in recorded if entry[0] is events.CardDiscarded]
    require(
        play.dealer.cards and shown == Counter([*on_table, *play.dealer.cards, *discards]),
        "the cards on the table are not those dealt",
    )


def _check_money(play: Play, settlement: Settlement) -> None:
    """Check that the money adds up, whatever the rules now say that the hands should win."""
    stakes = pay(play.rules, play.boxes, None)
    require(
        [(w.box, w.hand, w.kind, w.stake) for w in settlement.wagers]
        == [(w.box, w.hand, w.kind, w.stake) for w in stakes.wagers],
        "the wagers are not those of the boxes",
    )
    require(
        all(0 <= w.returned == money.add(w.stake, w.net) for w in settlement.wagers),
        "a wager's net is not what it returned less its stake",
    )
    paid = [(w.box, w.hand, w.kind, w.returned, w.outcome) for w in settlement.wagers]
    settled = [entry[1:] for entry in play.log if entry[0] is events.WagerSettled]
    moved = money.total(entry[4] for entry in play.log if issubclass(entry[0], events.MoneyEvent))
    require(
        moved == settlement.net and (settlement == stakes if play.is_void else paid == settled),
        "the money in the events is not that of the settlement",
    )


def _replay(recorded: Play) -> Play:
    play = Play(recorded.rules, *recorded.start[:2], not recorded.start[2])
    play.deal(_bets(recorded))
    for action in _actions(recorded):
        play.apply(play.check(action))
    if recorded.is_void:
        play.void()
    return play


def differences_on_replay(recorded: Play) -> tuple[str, ...]:
    decks, found = recorded.rules.decks, recorded.first_shoe.decks
    if found in (None, decks):
        return _differences(recorded)
    return f"shoe: it has {found} deck(s) and the rules have {decks}", *_differences(recorded)


def _differences(recorded: Play) -> tuple[str, ...]:
    try:
        replayed = _write_outcome(_replay(recorded))
    except BlackjackError as error:
        return (f"the round cannot be replayed: {error}",)
    return tuple(
        f"{part}: recorded as {value}, replayed as {replayed[part]}"
        for part, value in _write_outcome(recorded).items()
        if value != replayed[part]
    )
