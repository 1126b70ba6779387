"""A game's rules in plain English."""

from collections.abc import Iterator, Sequence

from .._things.money import to_text
from .option_values import ratio_text
from .options import Options, has_even_money


def rule_sheet(rules: Options) -> Iterator[str]:
    """Yield one rule at a time, leaving out options that others make moot."""
    for section in (_shoe, _dealer, _payouts, _doubling, _splitting, _other_moves):
        yield from section(rules)


def _shoe(rules: Options) -> Iterator[str]:
    when = (
        f"once {rules.penetration * 100:g}% is dealt" if rules.penetration else "before every round"
    )
    yield f"{rules.decks} {'deck' if rules.decks == 1 else 'decks'}, shuffled {when}."
    if rules.max_boxes > 1:
        yield f"Bet on up to {rules.max_boxes} boxes."


def _dealer(rules: Options) -> Iterator[str]:
    yield f"The dealer {'hits' if rules.dealer_hits_soft_17 else 'stands on'} soft 17."
    yield {
        "peek": "The dealer peeks for blackjack under an ace or a ten.",
        "peek_ace": "The dealer peeks for blackjack under an ace only. "
        "A blackjack under a ten takes doubles and splits in full.",
        "none": "The dealer takes no hole card. "
        "A dealer blackjack takes doubles and splits in full.",
    }[rules.hole_card]
    if rules.dealer_22_pushes:
        yield "A dealer total of 22 pushes. A blackjack still wins and a bust still loses."


def _payouts(rules: Options) -> Iterator[str]:
    yield f"Blackjack pays {ratio_text(rules.blackjack_pays)}. Other wins pay 1:1, and ties push."
    if rules.charlie:
        yield (
            f"Charlie: {rules.charlie} cards without a bust beat everything but a dealer blackjack."
        )
    yield "Insurance costs half the bet and pays 2:1." if rules.insurance else "No insurance."
    if has_even_money(rules):
        yield "A blackjack may take even money against an ace."
    if rules.money_unit:
        yield f"Bets and payouts are in steps of {to_text(rules.money_unit)}, rounded down."


def _doubling(rules: Options) -> Iterator[str]:
    if rules.power_double_totals:
        soft = "counting an ace as 1" if rules.power_double_soft else "hard hands only"
        yield (
            f"Power Double on two cards that make {_either(rules.power_double_totals)} ({soft}): "
            "double, see the card, then keep it or replace it with the next."
        )
    other = "other " * bool(rules.power_double_totals)
    if rules.double_totals == "any":
        yield f"Double on any {other}two cards."
    elif totals := [t for t in rules.double_totals if t not in rules.power_double_totals]:
        yield f"Double on any two cards that make hard {_either(totals)}."
    elif not rules.power_double_totals:
        yield "No doubling."
    if rules.max_hands > 1 and (rules.double_totals or rules.power_double_totals):
        if not rules.double_after_split:
            yield "No doubling after a split."
        elif rules.power_double_totals and not rules.power_double_after_split:
            yield f"No Power Double after a split{', only a double' * bool(rules.double_totals)}."
        else:
            yield "Doubling is allowed after a split."


def _splitting(rules: Options) -> Iterator[str]:
    if rules.max_hands == 1:
        yield "No splitting."
        return
    may_resplit = rules.max_hands > 2
    yield f"Split two cards of the same {rules.split_by}, to make up to {rules.max_hands} hands."
    aces = "play like any hand" if rules.hit_split_aces else "get one card each"
    again = f", and {'may' if rules.resplit_aces else 'cannot'} be split again" * may_resplit
    yield f"Split aces {aces}{again}. 21 on a split hand is not a blackjack."
    if rules.power_split_totals:
        after = " No further split follows." * (may_resplit and not rules.resplit_after_power_split)
        yield (
            "Power Split: split any first two cards without an ace that make "
            f"{_either(rules.power_split_totals)}.{after}"
        )


def _other_moves(rules: Options) -> Iterator[str]:
    ace = "" if rules.surrender_vs_ace else " Not against an ace."
    yield {
        "none": "No surrender.",
        "late": f"Late surrender: give up half the bet, unless the dealer has blackjack.{ace}",
        "early": f"Early surrender: give up half the bet, even if the dealer has blackjack.{ace}",
    }[rules.surrender]
    if rules.auto_stand_21:
        yield "A total of 21 stands by itself."


def _either(totals: Sequence[int]) -> str:
    *first, last = map(str, totals)
    return f"{', '.join(first)} or {last}" if first else last
