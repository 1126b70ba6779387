"""A finished round as a save records it.

It is not played again, since a rule may have been corrected since. Its cards must be those of
the shoe and its money must add up, which takes no rule of the game.
"""

from collections import Counter

import attrs

from .._base.actions import Action
from .._rulebook import payouts
from .._rulebook.hand import HandState, Origin, Status
from .._things import money
from .._things.boxes import Box
from .._things.cards import Card
from .._things.hands import PlayerHand
from . import events
from .dealing import ShoePlay
from .engine import Play
from .fields import require
from .live_play import LivePlay
from .phases import Phase
from .settlement import Settlement, Stake, Wager, WagerKind, called_off, count_out, hand_stake

_MOST_BURNED = 100


def read_log(play: Play, log: list[events.Event]) -> None:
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


def check_shoe(play: ShoePlay) -> None:
    """Deal the recorded cards from the shoe again."""
    log, play.log = play.log, []
    for place, card in enumerate(play.cards):
        drawn = play.draw()
        require(card in (None, drawn), "the cards dealt are not those of the shoe")
        if place == play.hole_place:
            play.hole_card = drawn
    play.log, play.retires_shoe = log, events.ShoeRetired() in log
    require(any(isinstance(event, events.DealerDrew) for event in log), "the dealer has no card")


def check_entries(play: LivePlay) -> None:
    entered = Counter(entry.value for entry in play.entries if isinstance(entry.value, Card))
    require(Counter(filter(None, play.cards)) <= entered, "the cards dealt are not those entered")


def close(play: Play, boxes: list[Box], dealer: tuple[Card, ...], settlement: Settlement) -> None:
    """Put a record's hands and settlement on the table, and check them against its events."""
    play.settlement, play.phase, play.dealer_cards, play.hands = settlement, Phase.OVER, dealer, []
    for card in dealer:
        play.dealer = play.dealer.after[card.value]
    on_hands = {(w.box, w.hand): w for w in settlement.wagers if w.kind is WagerKind.HAND}
    for box in boxes:
        _lay_out(play, box, on_hands)
    dealt = {box.number: box.dealt for box in boxes}
    play.side_wagers = tuple(
        side._replace(dealt=dealt[side.stake.box]) for side in play.side_wagers
    )
    on_table = [card for _, cards, _ in play.hands for card in cards] + list(dealer)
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
        status = Status.EVEN_MONEY if box.even_money else _status(hand)
        state = HandState(hand.hard_total, hand.is_soft, len(hand.cards), (), origin, status)
        stake = hand_stake(box.number, box.bet)
        for less in hand.doubled_for or [None] * hand.doubles:
            stake = stake.doubled(False, less)
        # Which part of it the house paid for is as recorded.
        free = wagers[box.number, place].free if (box.number, place) in wagers else money.ZERO
        stake = attrs.evolve(stake, paid=(money.subtract(stake.amount, free),), free=free)
        play.hands.append((play.graph.hands[state], hand.cards, stake))
    if box.insured:
        amount = box.insured_for or payouts.insurance_stake(play.rules, box.bet)
        stake = Stake(box.number, WagerKind.INSURANCE, (amount,), is_for_less=bool(box.insured_for))
        play.insurance = {**play.insurance, box.number: stake}
    if box.switched:
        play.switched += (box.number,)


def _status(hand: PlayerHand) -> Status:
    if hand.surrendered:
        return Status.SURRENDERED
    return Status.RESCUED if hand.rescued else Status.STOOD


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
