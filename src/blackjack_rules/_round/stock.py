"""The events, stakes and settlements that come up in round after round, each made once.

They never change, so rounds can share them.
"""

from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache, partial
from typing import Any

from .._rulebook.graph import Memo
from .._rulebook.payouts import Result
from .._things.boxes import MOST_BOXES, MOST_HANDS
from .._things.cards import DECK
from . import events
from .events import Event
from .settlement import Settlement, Stake, count_out, hand_stake


def _by_hand(kind: Callable[[int, int, Any], Event]) -> list[list[Memo[Any, Event]]]:
    """Make a kind of event once for each box, place in the box, and card or action."""
    places = range(MOST_HANDS)
    return [[Memo(partial(kind, box, place)) for place in places] for box in range(MOST_BOXES)]


CARD_DEALT, ACTION_TAKEN = _by_hand(events.CardDealt), _by_hand(events.ActionTaken)
DEALER_DREW = {card: events.DealerDrew(card) for card in DECK}
HOLE_CARD_REVEALED = {card: events.HoleCardRevealed(card) for card in DECK}
STARTED = events.RoundStarted(False), events.RoundStarted(True)
HOLE_CARD_DEALT, DEALER_PEEKED = events.HoleCardDealt(), events.DealerPeeked()
SHOE_RETIRED = events.ShoeRetired()


def stake_placed(stake: Stake, place: int | None = None) -> Event:
    amount = stake.amount.copy_negate()
    return events.StakePlaced(stake.box, place, stake.kind, amount, name=stake.name)


@lru_cache(maxsize=1024)
def open_hand(box: int, place: int, amount: Decimal, is_free: bool) -> tuple[Stake, Event]:
    """Return the stake of a new hand, and the event of so much going on to one."""
    stake = hand_stake(box, amount, is_free)
    if is_free:
        return stake, events.FreeAmountAdded(box, place, amount)
    return stake, stake_placed(stake, place)


@lru_cache(maxsize=1024)
def pay(money_unit: Decimal, *decided: tuple[Stake, Result]) -> tuple[Settlement, list[Event]]:
    paid = count_out(money_unit, *decided)
    return paid, list(map(events.settled, paid.wagers))
