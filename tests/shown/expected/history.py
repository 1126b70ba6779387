"""The history of a round."""

from decimal import Decimal

from blackjack_rules._options.titles import bet_title, line_title
from tests.shown import payouts
from tests.shown.expected.dicts import amount_text

WORDS = {
    "cards_burned": "{count} burned",
    "card_dealt": "{card} to {place}",
    "dealer_drew": "{card} to dealer",
    "hole_card_dealt": "hole card",
    "dealer_peeked": "dealer peeks",
    "hole_card_revealed": "hole card is {card}",
    "card_discarded": "discards {card}",
    "free_amount_added": "gets {free} free",
    "discards_shuffled": "discards shuffled",
}
SPELT = {
    "power_double": "Power Double",
    "power_split": "Power Split",
    "push_22": "push on 22",
    "even_money": "even money",
}
UNTOLD = ("round_started", "wager_settled", "shoe_retired")


def history(felt):
    lines = [felt.rules.name]
    for step in range(felt.step + 1):
        told = [e for e in felt.events if e["step"] == step and e["type"] not in UNTOLD]
        is_void = told[0]["type"] == "wager_voided"
        lines.append(f"{step or 'Deal'}: {'void' if is_void else ', '.join(map(words, told))}")
    if felt.is_over:
        wagers = payouts.wagers(felt)
        lines.append(f"Dealer: {cards_and_total(felt.dealer)}")
        lines += [result_line(felt, wager) for wager in wagers]
        lines.append(f"Net: {signed(sum(wager['net'] for wager in wagers))}")
    return "\n".join(lines)


def words(event):
    if event["type"] == "action_taken":
        return f"box {place(event)} {SPELT.get(event['action'], event['action'])}"
    if event["type"] == "stake_placed":
        stake = amount_text(-Decimal(event["amount"]))
        if event["step"]:
            return f"stakes {stake}"
        side_bet = f" on {bet_title(event['name'])}" if event["name"] else ""
        return f"box {event['box']} bets {stake}{side_bet}"
    return WORDS[event["type"]].format(**event, place=f"box {place(event)}")


def place(fields):
    return f"{fields['box']} hand {fields['hand']}" if fields.get("hand") else fields.get("box")


def result_line(felt, wager):
    what = bet_title(wager["name"]) if wager["name"] else wager["kind"]
    if wager["kind"] == "hand":
        what = cards_and_total(felt.hand_of(wager))
    outcome = SPELT.get(wager["outcome"], wager["outcome"])
    if wager["line"]:
        outcome += f" by {line_title(wager['line'])}"
    if wager["net"]:
        outcome += f" {signed(wager['net'])}"
    return f"Box {place(wager)}: {what} for {amount_text(wager['stake'])}, {outcome}"


def cards_and_total(hand):
    return f"{' '.join(hand.cards)} ({hand.total})"


def signed(amount):
    return f"+{amount_text(amount)}" if amount > 0 else amount_text(amount)
