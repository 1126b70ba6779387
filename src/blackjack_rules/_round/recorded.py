"""A finished round as a save records it.

It is not played again, since a rule may have been corrected since. Its cards must be those of
the shoe and its money must add up, which takes no rule of the game.
"""

from collections import Counter

from .._base.actions import Action
from .._rulebook import payouts
from .._rulebook.hand import HandState, Origin, Status
from .._things import money
from .._things.boxes import Box
from .._things.cards import Card
from . import events
from .dealing import ShoePlay
from .engine import Held, Phase
from .envelope import require
from .settlement import Settlement, Stake, WagerKind, called_off, count_out


def lay_out(
    play: ShoePlay, boxes: list[Box], dealer: tuple[Card, ...], log: list[events.Event]
) -> None:
    """Put a record's cards, stakes and events on a play that has not been dealt."""
    play.log, play.hands, play.dealer_cards, play.receiver = log, [], dealer, None
    for place, event in enumerate(log):
        match event:
            case events.CardDealt(card=card) | events.DealerDrew(card):
                play.cards.append(card)
            case events.HoleCardDealt():
                play.hole_place = len(play.cards)
                play.cards.append(None)
            case events.HoleCardRevealed(card) if play.hole_place is not None:
                play.cards[play.hole_place], play.hole_place = card, None
            case events.ActionTaken():
                play.actions += (event,)
                play.step_starts += (place,)
            case events.WagerVoided() if len(play.step_starts) == len(play.actions):
                play.step_starts += (place,)
            case events.DiscardsShuffled():
                play.discards_shuffled = True
            case events.ShoeRetired():
                play.retires_shoe = True
    for card in dealer:
        play.dealer = play.dealer.after[card]
    for box in boxes:
        _lay_out_box(play, box)


def _lay_out_box(play: ShoePlay, box: Box) -> None:
    origin = Origin.SPLIT if len(box.hands) > 1 else Origin.DEALT
    if events.ActionTaken(box.number, 0, Action.POWER_SPLIT) in play.actions:
        origin = Origin.POWER_SPLIT
    for hand in box.hands:
        status = Status.SURRENDERED if hand.surrendered else Status.STOOD
        status = Status.EVEN_MONEY if box.even_money else status
        state = HandState(hand.hard_total, hand.is_soft, len(hand.cards), (), origin, status)
        stake = Stake(box.number, WagerKind.HAND, (box.bet,) * (1 + hand.doubled))
        play.hands.append(Held(play.graph.hands[state], hand.cards, stake))
    if box.insured:
        amount = payouts.insurance_stake(play.rules, box.bet)
        play.insurance[box.number] = Stake(box.number, WagerKind.INSURANCE, (amount,))


def close(play: ShoePlay, settlement: Settlement) -> None:
    """End a play that has been laid out with its recorded settlement, and check the two."""
    play.settlement, play.phase = settlement, Phase.OVER
    _check_cards(play)
    _check_money(play, settlement)
    require(len(play.step_starts) == len(play.actions) + play.is_void, "a void has no events")


def _check_cards(play: ShoePlay) -> None:
    recorded, play.log = play.log, []
    for card in play.cards:
        drawn = play.draw()
        require(card in (None, drawn), "the cards dealt are not those of the shoe")
        if card is None:
            play.hole_card = drawn
    play.log = recorded
    on_table = [card for held in play.hands for card in held.cards] + list(play.dealer_cards)
    discards = [event.card for event in recorded if isinstance(event, events.CardDiscarded)]
    require(
        play.dealer_cards and Counter(filter(None, play.cards)) == Counter(on_table + discards),
        "the cards on the table are not those dealt",
    )


def _check_money(play: ShoePlay, settlement: Settlement) -> None:
    stakes = called_off(count_out(play.rules, *play.decided()))
    require(called_off(settlement) == stakes, "the wagers are not those of the boxes")
    require(
        all(0 <= w.returned == money.add(w.stake, w.net) for w in settlement.wagers),
        "a wager's net is not what it returned less its stake",
    )
    settled = [event for event in play.log if isinstance(event, events.WagerSettled)]
    moved = money.total(event.amount for event in play.log if isinstance(event, events.MoneyEvent))
    is_as_paid = settled == list(map(events.settled, settlement.wagers))
    require(
        moved == settlement.net and (settlement == stakes if play.is_void else is_as_paid),
        "the money in the events is not that of the settlement",
    )
