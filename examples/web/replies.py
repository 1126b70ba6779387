"""What the browser is told. It gets views and events, which hide what a player may not see."""

from decimal import Decimal
from itertools import combinations
from typing import Any

from store import PastRound

from blackjack_rules import Action, BlackjackError, Command, Hand, RoundView, Table, TableError
from blackjack_rules.strategy import basic_strategy

Json = dict[str, Any]


def _rules_of(table: Table) -> Json:
    sheet = [
        {"code": rule.code, "text": rule.text, "facts": dict(rule.facts)}
        for rule in table.rules.rule_sheet()
    ]
    return {**table.rules.to_dict(), "sheet": sheet, "titles": table.rules.titles()}


def view_of(table: Table) -> Json:
    """Return the table's view, and the answers that would take rules or sums in the page."""
    view = table.view()
    offered = [box.number for box in view.round.boxes if box.offer] if view.round else []
    markings = (boxes for size in range(len(offered)) for boxes in combinations(offered, size + 1))
    return {
        **view.to_dict(),
        "rules": _rules_of(table),  # With every view, since another tab may change the game.
        "events": [event.to_dict() for event in table.round.events] if table.round else [],
        "total_bet": amount_text(view.balance - view.free_balance),
        "last_bet": amount_text(_opening_bets(view.round)) if view.round else None,
        "affordable_offers": [boxes for boxes in markings if table.can_accept_offers(boxes)],
        "switches": _switches(view.round) if view.round else {},
        "why_no_deal": None if Command.DEAL in view.available else _why_no_deal(table),
    }


def amount_text(amount: Decimal) -> str:
    return f"{amount.normalize():f}"


def _opening_bets(seen: RoundView) -> Decimal:
    """Return what it would cost to bet the same again."""
    side_bets = [side.stake for box in seen.boxes for side in box.side_bets]
    return sum([box.bet for box in seen.boxes] + side_bets, Decimal(0))


def _switches(seen: RoundView) -> dict[int, list[Json]]:
    """Return the two hands that each switch on offer would make, by its left box."""
    cards = {box.number: box.hands[0].cards for box in seen.boxes}
    switches = {}
    for box in seen.boxes:
        if box.offer and box.offer.action is Action.SWITCH:
            left, right = cards[box.number], cards[box.number + 1]
            hands = Hand([left[0], right[1]]), Hand([right[0], left[1]])
            switches[box.number] = [{"total": h.total, "is_soft": h.is_soft} for h in hands]
    return switches


def _why_no_deal(table: Table) -> Json:
    try:
        table.deal()  # It is not available, so this raises and changes nothing.
    except TableError as error:
        return refusal(error)
    raise AssertionError("a deal that was not available went through")


def hint_for(table: Table) -> Json | None:
    """Return basic strategy's action or, where there are offers, the boxes that should accept."""
    seen, game, chart = table.view().round, table.round, basic_strategy(table.rules)
    if seen is None or game is None or seen.is_over:
        return None
    if not any(box.offer for box in seen.boxes):
        return {"step": table.step, "action": chart.advise(seen)}
    boxes = []
    # No card is shown between the answers to offers, so looking ahead gives nothing away.
    while game.phase is seen.phase and game.active_box:
        action = chart.advise(game.view())
        if action is not Action.DECLINE:
            boxes.append(game.active_box.number)
        game = game.apply(action)
    return {"step": table.step, "boxes": boxes}


def summary_of(past: PastRound) -> Json:
    return {
        "number": past.number,
        "game": past.receipt.rules.name,
        "net": amount_text(past.receipt.settlement.net),
        "seed": past.seed,
    }


def refusal(error: BlackjackError) -> Json:
    return {"error": str(error), "reason": error.reason, "facts": dict(error.facts)}
