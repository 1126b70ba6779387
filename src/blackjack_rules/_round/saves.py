"""Writing and loading a round's save, in the format of docs/reference/saves.md.

An unfinished round is loaded by playing it again. A finished one is not, since a rule may have been
corrected since. Its cards must be those of the shoe and its money must add up, which takes no rule.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import attrs

from .._base import checks
from .._base.errors import BlackjackError, InputError
from .._options.options import stored_options
from .._options.rules import Rules
from .._rulebook import from_cards, payouts
from .._rulebook.graph import Graph, graph_of
from .._rulebook.hand import Origin
from .._values import money
from .._values.actions import Action
from .._values.boxes import Box
from .._values.cards import Card, cards_text, to_cards
from .._values.shoe import open_shoe
from . import events, save_format
from .bets import Bets, SideBets, read_bets, read_side_bets
from .dealing import ShoePlay
from .engine import HandInPlay, Phase, Play
from .events import ActionTaken, Event, RoundStarted
from .json_fields import Fields, require
from .live_play import Entry, LivePlay
from .numbering import Numbering
from .views import box_of
from .wagers import Settlement, Stake, Wager, WagerKind, called_off, count_out, hand_stake

P = TypeVar("P", bound=Play)

_ACTION = "action"  # In a live round's entries, where the next of its actions comes.
_MOST_BURNED = 100


def write_round(play: ShoePlay) -> dict[str, Any]:
    return _write(play, {"shoe": save_format.write_shoe(play.first_shoe)})


def write_live_round(play: LivePlay) -> dict[str, Any]:
    source: dict[str, Any] = {"entries": [_write_entry(entry.value) for entry in play.entries]}
    if play.points != Numbering():
        numberings = {"steps": play.steps._asdict(), "points": play.points._asdict()}
        source["renumbered"] = numberings | {"repaid_at": play.repaid_at}
    return _write(play, source)


def _write(play: Play, source: dict[str, Any]) -> dict[str, Any]:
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
        "boxes": [save_format.write_box(box_of(play, number)) for number in play.bets],
        "dealer": cards_text(play.dealer_cards),
        "settlement": play.settlement and save_format.write_settlement(play.settlement),
        "events": list(map(save_format.write_event, play.log)),
    }


def read_round(record: Fields) -> ShoePlay:
    def start(rules: Rules, graph: Graph, bets: Bets, sides: SideBets, is_new: bool) -> ShoePlay:
        shoe = open_shoe(save_format.read_shoe(record.record("shoe")))
        return ShoePlay(rules, graph, bets, sides, attrs.evolve(shoe, is_used=not is_new))

    return _load(record, start, _check_shoe)


def read_live_round(record: Fields) -> LivePlay:
    def enter(play: LivePlay) -> None:
        actions, written = iter(play.actions), record.get("entries", list)
        require(written.count(_ACTION) == len(play.actions), "the entries lack some actions")
        values = (next(actions) if value == _ACTION else _read_entry(value) for value in written)
        play.entries = tuple(map(Entry, values))

    def check(play: LivePlay) -> None:
        _check_entries(play)
        with suppress(BlackjackError):  # Where each went is known only if it still plays so.
            play.entries = play.rewound(len(play.entries)).entries

    play = _load(record, LivePlay, check, enter)
    if "renumbered" in record.fields:
        numbers = record.record("renumbered")
        play.steps = _read_numbering(numbers.record("steps"), len(play.step_starts))
        play.points = _read_numbering(numbers.record("points"), play.point_count)
        play.repaid_at = numbers.count("repaid_at", play.points.latest(play.point_count))
    return play


def _read_numbering(record: Fields, count: int) -> Numbering:
    skips = [checks.whole_number(at, "a skip", 0, count) for at in record.get("skips", list)]
    return Numbering(tuple(sorted(skips)), record.count("lowest_free", checks.MOST_ITEMS))


def _load(
    record: Fields,
    start: Callable[[Rules, Graph, Bets, SideBets, bool], P],
    check_cards: Callable[[P], None],
    prepare: Callable[[P], None] = lambda play: None,
) -> P:
    """Load a finished round as it was recorded, and an unfinished one by replaying it."""
    rules = save_format.read_rules(record.record("rules"))
    boxes = [save_format.read_box(box) for box in record.records("boxes")]
    log = [Event.from_dict(event.fields) for event in record.records("events")]
    dealer = to_cards(record.get("dealer", str))
    bets = read_bets(rules, {box.number: box.bet for box in boxes})
    require(list(bets) == [box.number for box in boxes], "boxes are out of order")
    sides = read_side_bets(rules, bets, {box.number: box.side_bets for box in boxes})
    play = start(rules, graph_of(rules), bets, sides, RoundStarted(True) in log[:1])
    _read_log(play, log)
    play.is_void = record.get("void", bool)
    actions = [taken.action for taken in play.actions]
    require(record["actions"] == actions, "the actions are not those in the events")
    prepare(play)
    if record["settlement"] is not None:
        check_cards(play)
        _finish(play, boxes, dealer, save_format.read_settlement(record.record("settlement")))
        return play
    outcome = {
        "boxes": list(map(save_format.write_box, boxes)),
        "dealer": cards_text(dealer),
        "settlement": None,
        "events": list(map(save_format.write_event, log)),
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


# Loading a finished round as it was recorded


def _read_log(play: Play, log: list[events.Event]) -> None:
    """Give a play that has not been dealt a record's events, and the state that they tell."""
    play.log, play.receiver = log, None
    for place, event in enumerate(log):
        match event:
            case events.CardDealt(card=card) | events.DealerDrew(card):
                play.cards.append(card)
            case events.CardsBurned(count):
                play.cards += [None] * min(count, _MOST_BURNED)
            case events.HoleCardDealt():
                play.hole_place = len(play.cards)
                play.cards.append(None)
            case events.HoleCardRevealed(card) if play.hole_place is not None:
                play.cards[play.hole_place], play.hole_place = card, None
            case events.ActionTaken():
                play.step_starts += (place,)
            case events.WagerVoided() if len(play.step_starts) == len(play.actions):
                play.step_starts += (place,)


def _check_shoe(play: ShoePlay) -> None:
    """Deal the recorded cards from the shoe again."""
    log, play.log = play.log, []
    for place, card in enumerate(play.cards):
        drawn = play.draw()
        require(card in (None, drawn), "the cards dealt are not those of the shoe")
        if place == play.hole_place:
            play.hole_card = drawn
    play.log, play.retires_shoe = log, events.ShoeRetired() in log
    require(any(isinstance(event, events.DealerDrew) for event in log), "the dealer has no card")


def _check_entries(play: LivePlay) -> None:
    entered = Counter(entry.value for entry in play.entries if isinstance(entry.value, Card))
    require(Counter(filter(None, play.cards)) <= entered, "the cards dealt are not those entered")


def _finish(play: Play, boxes: list[Box], dealer: tuple[Card, ...], settlement: Settlement) -> None:
    """Put a record's hands and settlement on the table, and check them against its events."""
    play.settlement, play.phase, play.dealer_cards, play.hands = settlement, Phase.OVER, dealer, []
    for card in dealer:
        play.dealer = play.dealer.after[card.value]
    on_hands = {(w.box, w.hand): w for w in settlement.wagers if w.kind is WagerKind.HAND}
    for box in boxes:
        _lay_out(play, box, on_hands)
    dealt = {box.number: box.dealt for box in boxes}
    play.side_wagers = tuple(side.with_cards(play.rules, dealt) for side in play.side_wagers)
    on_table = [card for held in play.hands for card in held.cards] + list(dealer)
    discards = [event.card for event in play.log if isinstance(event, events.CardDiscarded)]
    require(
        Counter(filter(None, play.cards)) == Counter(on_table + discards),
        "the cards on the table are not those dealt",
    )
    _check_money(play, settlement)
    require(len(play.step_starts) == len(play.actions) + play.is_void, "a void has no events")
    for box in boxes:
        hands = len(events.hand_ids(play.actions, box.number))
        require(hands == len(box.hands), "the hands are not those of the splits")


def _lay_out(play: Play, box: Box, wagers: dict[tuple[int, int | None], Wager]) -> None:
    origin = Origin.SWITCHED if box.switched else Origin.DEALT
    if len(box.hands) > 1:
        origin = Origin.SPLIT
    if events.ActionTaken(box.number, 0, Action.POWER_SPLIT) in play.actions:
        origin = Origin.POWER_SPLIT
    for place, hand in enumerate(box.hands):
        ending = [Action.EVEN_MONEY] if box.even_money else from_cards.giving_up(hand)
        state = from_cards.state_as_told(
            play.rules, hand.cards, doubles=hand.doubles, origin=origin, ending=ending
        )
        stake = hand_stake(box.number, box.bet)
        for less in hand.doubled_for or [None] * hand.doubles:
            stake = stake.doubled(False, less)
        # Which part of it the house paid for is as recorded.
        free = wagers[box.number, place].free if (box.number, place) in wagers else money.ZERO
        stake = attrs.evolve(stake, paid=(money.subtract(stake.amount, free),), free=free)
        play.hands.append(HandInPlay(play.graph.hands[state], hand.cards, stake))
    if box.insured:
        amount = box.insured_for or payouts.insurance_stake(play.rules, box.bet)
        stake = Stake(box.number, WagerKind.INSURANCE, (amount,), is_for_less=bool(box.insured_for))
        play.insurance = {**play.insurance, box.number: stake}
    if box.switched:
        play.switched += (box.number,)


def _check_money(play: Play, settlement: Settlement) -> None:
    stakes = called_off(count_out(play.rules.money_unit, *play.decided()))
    require(called_off(settlement) == stakes, "the wagers are not those of the boxes")
    for wager in settlement.wagers:
        adds_up = 0 <= wager.returned == money.add(wager.stake, wager.net) and wager.stake >= 0
        require(adds_up, "a wager's net is not what it returned less its stake")
    settled = Counter(event for event in play.log if isinstance(event, events.WagerSettled))
    moved = money.total(event.amount for event in play.log if isinstance(event, events.MoneyEvent))
    is_as_paid = settled == Counter(map(events.settled, settlement.wagers))
    require(
        moved == settlement.net and (settlement == stakes if play.is_void else is_as_paid),
        "the money in the events is not that of the settlement",
    )
