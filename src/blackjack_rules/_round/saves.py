"""A round's save, in the format of docs/reference/saves.md."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from .._base.errors import BlackjackError, InputError
from .._rulebook.graph import graph_of
from .._rules.options import stored_options
from .._things.cards import Card, cards_text, to_cards
from .._things.shoe import open_shoe
from . import recorded
from . import saved_parts as parts
from .bets import read_bets, read_side_bets
from .dealing import ShoePlay
from .engine import Play
from .events import ActionTaken, Event, RoundStarted
from .fields import Fields, require
from .live_play import Entry, LivePlay
from .viewing import box_of

P = TypeVar("P", bound=Play)

_ACTION = "action"  # In a live round's entries, where the next of its actions comes.


def write_round(play: Play) -> dict[str, Any]:
    source: dict[str, Any] = {}
    if isinstance(play, ShoePlay):
        source["shoe"] = parts.write_shoe(play.first_shoe)
    elif isinstance(play, LivePlay):  # pragma: no branch
        source["entries"] = [_write_entry(entry.value) for entry in play.entries]
    return {
        "rules": stored_options(play.rules),
        **source,
        "actions": [str(taken.action) for taken in play.actions],
        "void": play.is_void,
        **_write_outcome(play),
    }


def _write_entry(value: object) -> object:
    if isinstance(value, ActionTaken):
        return _ACTION
    return str(value) if isinstance(value, Card) else value


def _read_entry(value: Any) -> Card | bool | None:
    return value if value is None or isinstance(value, bool) else Card.parse(value)


def _write_outcome(play: Play) -> dict[str, Any]:
    """Write all that follows from the rules, the cards, the bets and the actions."""
    return {
        "boxes": [parts.write_box(box_of(play, number)) for number in play.bets],
        "dealer": cards_text(play.dealer_cards),
        "settlement": play.settlement and parts.write_settlement(play.settlement),
        "events": list(map(parts.write_event, play.log)),
    }


def read_round(record: Fields) -> ShoePlay:
    def start(*arguments: Any) -> ShoePlay:
        *opening, is_new = arguments
        shoe = open_shoe(parts.read_shoe(record.record("shoe")))
        return ShoePlay(*opening, attrs.evolve(shoe, is_used=not is_new))  # type: ignore[call-arg]

    return _load(record, start, recorded.check_shoe)


def read_live_round(record: Fields) -> LivePlay:
    def enter(play: LivePlay) -> None:
        actions, written = iter(play.actions), record.get("entries", list)
        require(written.count(_ACTION) == len(play.actions), "the entries lack some actions")
        values = (next(actions) if value == _ACTION else _read_entry(value) for value in written)
        play.entries = tuple(map(Entry, values))

    def check(play: LivePlay) -> None:
        recorded.check_entries(play)
        with suppress(BlackjackError):  # Where each went is known only if it still plays so.
            play.entries = play.rewound(len(play.entries)).entries

    return _load(record, LivePlay, check, enter)


def _load(
    record: Fields,
    start: Callable[..., P],
    check_cards: Callable[[P], None],
    prepare: Callable[[P], None] = lambda play: None,
) -> P:
    """Load a finished round as it was recorded, and an unfinished one by replaying it."""
    rules = parts.read_rules(record.record("rules"))
    boxes = [parts.read_box(box) for box in record.records("boxes")]
    log = [Event.from_dict(event.fields) for event in record.records("events")]
    dealer = to_cards(record.get("dealer", str))
    bets = read_bets(rules, {box.number: box.bet for box in boxes})
    require(list(bets) == [box.number for box in boxes], "boxes are out of order")
    sides = read_side_bets(rules, bets, {box.number: box.side_bets for box in boxes})
    play = start(rules, graph_of(rules), bets, sides, RoundStarted(True) in log[:1])
    recorded.read_log(play, log)
    play.is_void = record.get("void", bool)
    actions = [taken.action for taken in play.actions]
    require(record["actions"] == actions, "the actions are not those in the events")
    prepare(play)
    if record["settlement"] is not None:
        check_cards(play)
        recorded.close(play, boxes, dealer, parts.read_settlement(record.record("settlement")))
        return play
    outcome = {
        "boxes": list(map(parts.write_box, boxes)),
        "dealer": cards_text(dealer),
        "settlement": None,
        "events": list(map(parts.write_event, log)),
    }
    with suppress(BlackjackError):
        replayed = play.replay(len(actions) + play.is_void)
        if _write_outcome(replayed) == outcome:
            return replayed
    # The replay's own cards stay out of the message, as they may not have been dealt yet.
    raise InputError("its actions do not lead to its cards and events")


def differences_on_replay(play: Play) -> tuple[str, ...]:
    found = []
    if isinstance(play, ShoePlay) and play.order.seed and play.order.makeup != play.graph.makeup:
        found.append(f"shoe: it has {play.order.makeup} and the rules have {play.graph.makeup}")
    if any(map(play.is_old_surrender, play.actions)):
        found.append("actions: a hand surrendered against an ace, which these rules do not allow")
    try:
        replayed = _write_outcome(play.replay(len(play.step_starts)))
    except BlackjackError as error:
        return *found, f"the round cannot be replayed: {error}"
    found += [
        f"{part}: recorded as {value}, replayed as {replayed[part]}"
        for part, value in _write_outcome(play).items()
        if value != replayed[part]
    ]
    return tuple(found)
