"""A receipt's round and wagers, in plain words."""

from collections.abc import Iterator

from ..._options.titles import bet_title, in_words, line_title
from ..._values import money
from ..wagers import Wager, WagerKind
from .record import _RoundRecord


def lines(receipt: _RoundRecord) -> Iterator[str]:
    """Tell the round as the receipt has it, which is not yet known to be true."""
    yield receipt.rules.name
    yield f"Commitment: {receipt.commitment or 'none, since the shoe was stacked'}"
    seeds = receipt.player_seeds or filter(None, [receipt.player_seed])
    yield f"Players' seeds: {', '.join(map(repr, seeds)) or 'none'}"
    cards = " ".join(str(card or "??") for card in receipt.cards_dealt)
    yield f"Cards, from card {receipt.start + 1} of the shoe: {cards}"
    for box in receipt.boxes:
        owner = f" ({receipt.owners[box.number]})" if box.number in receipt.owners else ""
        actions = [in_words(a.action) for a in receipt.actions if a.box == box.number]
        hands = " | ".join(f"{hand} ({hand.total})" for hand in box.hands)
        decisions = f" after {', '.join(actions)}" if actions else ""
        yield f"Box {box.number}{owner} bet {money.to_text(box.bet)}: {hands}{decisions}"
    yield f"Dealer: {receipt.dealer} ({receipt.dealer.total})"
    for wager in receipt.settlement.wagers:
        yield f"On {wager_name(wager)}: {wager_result(wager)}"
    yield f"Net: {money.to_text(receipt.settlement.net)}"


def wager_name(wager: Wager) -> str:
    if wager.kind is WagerKind.HAND:
        return f"box {wager.box}, hand {wager.hand}"
    return f"box {wager.box}, {bet_title(wager.name) if wager.name else wager.kind}"


def wager_result(wager: Wager) -> str:
    stake, returned, net, free = map(
        money.to_text, (wager.stake, wager.returned, wager.net, wager.free)
    )
    staked = f"{stake} staked and {free} free" if wager.free else f"{stake} staked"
    line = f" by {line_title(wager.line)}" if wager.line else ""
    return f"{in_words(wager.outcome)}{line}, with {staked}, {returned} returned, net {net}"
