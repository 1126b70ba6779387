"""A round's history, in a few lines that a person can check."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby

from .._base.text import printable
from .._options.rules import Rules
from .._values.money import to_text
from . import events
from .views import RoundView
from .wagers import Wager, WagerKind


def lines(rules: Rules, log: Sequence[events.Event], view: RoundView) -> Iterator[str]:
    yield printable(rules.name)
    for step, happened in groupby(log, lambda event: event.step):
        words = [word for event in happened if (word := _words(event))]
        yield f"{step or 'Deal'}: {'void' if 'void' in words else ', '.join(words)}"
    if view.settlement:
        yield f"Dealer: {view.dealer} ({view.dealer.total})"
        yield from (_result(wager, view) for wager in view.settlement.wagers)
        yield f"Net: {_signed(view.settlement.net)}"


def _words(event: events.Event) -> str | None:
    match event:
        case events.StakePlaced(box, _, _, amount) if not event.step:
            side_bet = f" on {event.name}" if event.name else ""
            return f"box {box} bets {to_text(amount.copy_abs())}{side_bet}"
        case events.StakePlaced(amount=amount):
            return f"stakes {to_text(amount.copy_abs())}"
        case events.FreeAmountAdded(free=free):
            return f"gets {to_text(free)} free"
        case events.ActionTaken(box, hand, action):
            return f"{_place(box, hand)} {action.replace('_', ' ')}"
        case events.CardDealt(box, hand, card):
            return f"{card} to {_place(box, hand)}"
        case events.CardDiscarded(card=card):
            return f"discards {card}"
        case events.DealerDrew(card):
            return f"{card} to dealer"
        case events.HoleCardRevealed(card):
            return f"hole card is {card}"
        case events.CardsBurned(count):
            return f"{count} burned"
    return _PLAIN.get(type(event))


_PLAIN: dict[type[events.Event], str] = {
    events.HoleCardDealt: "hole card",
    events.DealerPeeked: "dealer peeks",
    events.DiscardsShuffled: "discards shuffled",
    events.WagerVoided: "void",
}


def _place(box: int, hand: int | None) -> str:
    return f"box {box} hand {hand}" if hand else f"box {box}"


def _result(wager: Wager, view: RoundView) -> str:
    what = wager.name or str(wager.kind)
    if wager.kind is WagerKind.HAND:
        (box,) = (box for box in view.boxes if box.number == wager.box)
        hand = box.hands[wager.hand or 0]
        what = f"{hand} ({hand.total})"
    line = f" by {wager.line}" if wager.line else ""
    place = _place(wager.box, wager.hand).capitalize()
    return f"{place}: {what} for {to_text(wager.stake)}, {wager.outcome}{line} {_signed(wager.net)}"


def _signed(amount: Decimal) -> str:
    return f"+{to_text(amount)}" if amount > 0 else to_text(amount)
