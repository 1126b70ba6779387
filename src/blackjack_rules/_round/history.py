"""A round's history, in a few lines that a person can check."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby

from .._base.text import printable
from .._options.rules import Rules
from .._options.titles import bet_title, in_words, line_title
from .._values.money import to_text
from . import events
from .players import Player, names_by_box
from .views import RoundView
from .wagers import Wager, WagerKind


def tell(
    rules: Rules, log: Sequence[events.Event], view: RoundView, players: Sequence[Player] = ()
) -> str:
    """Return the history. No one's name can start a line of its own."""
    return "\n".join(map(printable, _lines(rules, log, view, players)))


def _lines(
    rules: Rules, log: Sequence[events.Event], view: RoundView, players: Sequence[Player]
) -> Iterator[str]:
    names = names_by_box(players)
    yield rules.name
    for step, happened in groupby(log, lambda event: event.step):
        words = [word for event in happened if (word := _words(event, names))]
        yield f"{step or 'Deal'}: {'void' if 'void' in words else ', '.join(words)}"
    if view.settlement:
        yield f"Dealer: {view.dealer} ({view.dealer.total})"
        yield from (_result(wager, view, names) for wager in view.settlement.wagers)
        nets = [f"Net for {p.name}: {_signed(p.net)}" for p in players if p.net is not None]
        yield from nets or [f"Net: {_signed(view.settlement.net)}"]


def _words(event: events.Event, names: Mapping[int, str]) -> str | None:
    match event:
        case events.StakePlaced(box, _, _, amount) if not event.step:
            side_bet = f" on {bet_title(event.name)}" if event.name else ""
            return f"box {_place(box, None, names)} bets {to_text(amount.copy_abs())}{side_bet}"
        case events.StakePlaced(amount=amount):
            return f"stakes {to_text(amount.copy_abs())}"
        case events.FreeAmountAdded(free=free):
            return f"gets {to_text(free)} free"
        case events.ActionTaken(box, hand, action):
            return f"box {_place(box, hand, names)} {in_words(action)}"
        case events.CardDealt(box, hand, card):
            return f"{card} to box {_place(box, hand, {})}"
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


def _place(box: int, hand: int | None, names: Mapping[int, str]) -> str:
    """Return what follows the word "box"."""
    place = f"{box} hand {hand}" if hand else str(box)
    return f"{place} ({names[box]})" if box in names else place


def _result(wager: Wager, view: RoundView, names: Mapping[int, str]) -> str:
    what = bet_title(wager.name) if wager.name else str(wager.kind)
    if wager.kind is WagerKind.HAND:
        (box,) = (box for box in view.boxes if box.number == wager.box)
        hand = box.hands[wager.hand or 0]
        what = f"{hand} ({hand.total})"
    line = f" by {line_title(wager.line)}" if wager.line else ""
    net = f" {_signed(wager.net)}" if wager.net else ""
    place = _place(wager.box, wager.hand, names)
    return f"Box {place}: {what} for {to_text(wager.stake)}, {in_words(wager.outcome)}{line}{net}"


def _signed(amount: Decimal) -> str:
    return f"+{to_text(amount)}" if amount > 0 else to_text(amount)
