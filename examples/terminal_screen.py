"""The terminal game's pictures: a table's view, drawn as lines of text."""

import textwrap
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import zip_longest

from terminal_console import BLUE, BOLD, DIM, GREEN, RED, WIDTH, YELLOW, pad, paint, width

from blackjack_rules import (
    Action,
    BoxView,
    Card,
    Hand,
    HandView,
    Outcome,
    PileView,
    RoundView,
    Rules,
    Suit,
    TableView,
)

RED_CARD, BLACK_CARD = "31;107", "30;107"


def money(amount: Decimal) -> str:
    """Write 7.5 as 7.50, and never drop a digit."""
    whole, _, fraction = f"{amount:,f}".partition(".")
    fraction = fraction.rstrip("0")
    return f"{whole}.{fraction:0<2}" if fraction else whole


def gain(net: Decimal) -> str:
    return paint(f"+{money(net)}", GREEN) if net > 0 else paint(money(net), RED if net else BOLD)


def title(action: Action) -> str:
    name = words(action)
    return name.title() if name.startswith("power") else name.capitalize()


def words(name: str) -> str:
    return name.replace("_", " ")


def name_of(rules: Rules) -> str:
    """A rules file may put anything in its name. The rule sheet has it in a form safe to print."""
    name = rules.describe().splitlines()[0]
    return name if len(name) <= 40 else f"{name[:37]}..."


def draw_header(left: str, right: str = "") -> list[str]:
    return [f" {pad(paint(left, BOLD), WIDTH - width(right) - 1)} {right}", draw_rule()]


def draw_rule() -> str:
    return " " + paint("─" * WIDTH, DIM)


def flow(entries: Iterable[str], indent: int = 1) -> list[str]:
    """Put entries side by side, on as many lines as they need."""
    lines: list[str] = []
    for entry in entries:
        if lines and width(lines[-1] + entry) < WIDTH:
            lines[-1] += f"  {entry}"
        else:
            lines.append(" " * indent + entry)
    return lines


def draw_keys(keys: Iterable[tuple[str, str]]) -> list[str]:
    return flow(f"{paint(f'[{key}]', YELLOW)} {label}" for key, label in keys)


def draw_rule_sheet(rules: Rules) -> list[str]:
    lines = draw_header(name_of(rules))
    for rule in rules.describe().splitlines()[1:]:
        indent = " " * (rule.index("-") + 3)
        lines += textwrap.wrap(f" {rule}", WIDTH, subsequent_indent=indent)
    return lines


def draw_bets(view: TableView, rules: Rules, target: str | None) -> list[str]:
    """Draw the piles and the chips. ``target`` is the side bet that chips go on, if any."""
    column = WIDTH // max(len(view.piles), 5)
    lines = [" " + "".join(pad(f"{_pile(pile)} ", column) for pile in view.piles)]
    for name in rules.side_bets:
        if piles := [pile for pile in view.side_piles if pile.name == name and pile.amount]:
            lines += flow([f"{rules.titles()[name]}:", *map(_pile, piles)])
    chips = " ".join(
        paint(f"({money(chip)})", YELLOW) if chip == view.selected_chip else money(chip)
        for chip in view.chips
    )
    spot = next((pile for pile in view.side_piles if pile.name == target), view)
    limits = f"{money(spot.min_bet)} to" if spot.min_bet else "up to"
    limits = paint(f"{limits} {money(spot.max_bet)} a box", DIM) if spot.max_bet else ""
    on = f" on {paint(rules.titles()[target], YELLOW)}" if target else ""
    return [*lines, f" Chip {chips}{on}   {limits}"]


def _pile(pile: PileView) -> str:
    amount = paint(f"● {money(pile.amount)}", GREEN) if pile.amount else "·"
    return f"Box {pile.box + 1} {amount}"


def draw_round(
    view: RoundView,
    rules: Rules,
    *,
    tall: bool,
    accepted: Mapping[int, Decimal] | None = None,
    dealer_cards: int | None = None,
) -> list[str]:
    """Draw the dealer and every hand.

    :param tall: Whether a card is three lines high, or one.
    :param accepted: The boxes whose offer is switched on, and what each is to stake.
    :param dealer_cards: Show only so many of the dealer's cards, and no results that need more.
    """
    dealer = Hand(view.dealer.cards[:dealer_cards])
    is_decided = view.is_over and dealer_cards is None
    hands = [dealer, *(hand for box in view.boxes for hand in box.hands)]
    column = max(20, *(width(_draw_cards(hand.cards, tall)[0]) for hand in hands))

    def row(name: str, cards: Sequence[Card | None], total: str, note: str) -> list[str]:
        names, notes = [""] * tall + [name], [""] * tall + [pad(total, 6) + note]
        parts = zip_longest(names, _draw_cards(cards, tall), notes, fillvalue="")
        return [f" {pad(a, 9)}{pad(b, column)} {c}".rstrip() for a, b, c in parts]

    hidden = [None] * view.hole_card_down
    lines = row("  Dealer", [*dealer.cards, *hidden], _total(dealer, view.is_over), "")
    for box in view.boxes:
        for place, hand in enumerate(box.hands):
            name = f"Box {box.number + 1}{'abcdefgh'[place] if len(box.hands) > 1 else ''}"
            is_marked = hand.is_active and not box.offer
            name = paint(f"▶ {name}", YELLOW) if is_marked else f"  {name}"
            if is_decided and hand.result:
                note = f"{pad(gain(hand.result.net), 6)} {_reason(hand, box, view, rules)}"
            elif box.offer:
                note = f"{pad(_stake(hand, box), 8)} {_offer(box, view, accepted or {})}"
            else:
                note = _stake(hand, box)
            lines += row(name, hand.cards, _total(hand, view.is_over or box.is_natural), note)
        lines += flow(_other_wagers(box, rules, is_decided), indent=10)
    return lines


def _draw_cards(cards: Sequence[Card | None], tall: bool) -> list[str]:
    faces = [_face(card) for card in cards]
    if not tall:
        return [" ".join(faces)]
    return ["╭───╮" * len(faces), "".join(f"│{face}│" for face in faces), "╰───╯" * len(faces)]


def _face(card: Card | None) -> str:
    if card is None:
        return paint("▒▒▒", BLUE)
    is_red = card.suit in (Suit.HEARTS, Suit.DIAMONDS)
    return paint(card.label.rjust(3), RED_CARD if is_red else BLACK_CARD)


def _total(hand: Hand | HandView, is_final: bool) -> str:
    return paint(str(hand.total) if is_final else hand.label, RED if hand.is_bust else BOLD)


def _stake(hand: HandView, box: BoxView) -> str:
    amounts = {f"bet {money(hand.stake)}": hand.stake, f"{money(hand.free)} free": hand.free}
    facts = {
        " + ".join(text for text, amount in amounts.items() if amount): True,
        "switched": box.switched and not hand.doubled,
        "doubled" + f" x{hand.doubles}" * (hand.doubles > 1): hand.doubled and not hand.rescued,
        "rescued": hand.rescued,
        "surrendered": hand.surrendered,
        "even money": box.even_money,
    }
    return ", ".join(fact for fact, holds in facts.items() if holds)


def _offer(box: BoxView, view: RoundView, accepted: Mapping[int, Decimal]) -> str:
    assert box.offer
    mark = paint("[x]", GREEN) if box.number in accepted else "[ ]"
    text = f"{mark} {title(box.offer.action)}"
    if box.offer.action is Action.SWITCH:
        partner = view.boxes[view.boxes.index(box) + 1]
        (a, b), (c, d) = box.hands[0].cards, partner.hands[0].cards
        return f"{text} to {Hand([a, d]).label} and {Hand([c, b]).label}"
    return f"{text} for {money(stake)}" if (stake := accepted.get(box.number)) else text


def _other_wagers(box: BoxView, rules: Rules, is_decided: bool) -> Iterable[str]:
    """Describe a box's insurance and side bets."""
    verdicts = {Outcome.WIN: "wins", Outcome.LOSE: "loses", Outcome.VOID: "is returned"}
    if is_decided and (result := box.insurance_result):
        yield f"{gain(result.net)} Insurance {verdicts[result.outcome]}"
    elif box.insurance:
        yield f"insured for {money(box.insurance)}"
    for bet in box.side_bets:
        titles, result = rules.titles(), bet.result
        if result and result.outcome is Outcome.PUSH and not result.line:
            news = "returned on a blackjack"
        elif result and (is_decided or rules.side_bets[bet.name].of != "dealer"):
            news = "push" if result.outcome is Outcome.PUSH else gain(result.net)
            news += f" ({titles[result.line]})" if result.line else ""
        else:
            news = f"bet {money(bet.stake)}"
        yield f"{titles[bet.name]}: {news}"


def _reason(hand: HandView, box: BoxView, view: RoundView, rules: Rules) -> str:
    assert hand.result
    outcome, dealer = hand.result.outcome, view.dealer
    dealer_has = "blackjack" if view.dealer_has_natural else dealer.total
    if line := hand.result.line:
        always_wins = any(bonus.always for bonus in rules.bonuses if bonus.name == line)
        return f"{'Always wins' if always_wins else 'Bonus'}: {rules.titles()[line]}"
    if outcome is Outcome.BLACKJACK and view.dealer_has_natural:
        return "Blackjack always wins"
    if outcome is Outcome.WIN and rules.twenty_one_wins and hand.total == 21:
        return "Win: 21 always wins"
    if outcome is Outcome.LOSE and dealer_has == hand.total:
        return "Lose: dealer wins ties"
    if outcome is Outcome.PUSH and view.dealer_has_natural and not box.is_natural:
        is_spared = rules.original_bets_only and len(box.hands) > 1
        return "Push: only the first bet loses" if is_spared else "Push: 21 ties with blackjack"
    return {
        Outcome.BLACKJACK: "Blackjack!",
        Outcome.WIN: f"Win: {'dealer busts' if dealer.is_bust else f'beats {dealer_has}'}",
        Outcome.CHARLIE: f"Win: {len(hand.cards)}-card Charlie",
        Outcome.EVEN_MONEY: "Even money",
        Outcome.PUSH: f"Push: both have {dealer_has}",
        Outcome.PUSH_22: "Push: dealer has 22",
        Outcome.SURRENDER: "Surrendered",
        Outcome.RESCUE: "Rescued: double returned",
        Outcome.LOSE: f"Lose: dealer has {dealer_has}",
        Outcome.BUST: "Lose: bust",
        Outcome.VOID: "Void: stake returned",
    }[outcome]
