"""A game's rules in plain English, each with a code and the facts that it states."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from .._base.records import Record
from .._values.money import to_text
from .._values.pay_lines import PayLine
from .option_values import plain, ratio_text
from .options import Options, cards_burned, has_even_money, natural_always_wins, penetration_of
from .pay_tables import plain_line
from .titles import bet_title, line_title

_CARDS_OF = {
    "hand": "a box's first two cards",
    "hand_and_upcard": "a box's first two cards and the upcard",
    "pair": "the four cards dealt to a pair of boxes",
    "dealer": "the dealer's final cards",
}
_SETS = {1: "a single card", 2: "a pair", 3: "three of a kind", 4: "four of a kind"}
_EVERY_DEALER_BUST = (22, 23, 24, 25, 26)


@attrs.frozen(slots=False)
class RuleText(Record):
    """One line of a rule sheet."""

    code: str
    """A stable name for the sentence, such as ``"soft_17"``."""
    text: str
    """The sentence in English."""
    facts: Mapping[str, Any] = attrs.field(hash=False)
    """The values that the sentence states, by name, so that a host can write its own sentence."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields as plain data, ready for :func:`json.dumps`."""
        return attrs.asdict(self)


def _rule(code: str, text: str, /, **facts: object) -> RuleText:
    return RuleText(code, text, {name: plain(fact) for name, fact in facts.items()})


def rule_sheet(rules: Options) -> Iterator[RuleText]:
    """Yield one rule at a time, leaving out options that others make moot."""
    sections = _shoe, _dealer, _payouts, _doubling, _after_doubling, _splitting, _other_moves
    for section in (*sections, _pay_tables):
        yield from section(rules)


def _shoe(rules: Options) -> Iterator[RuleText]:
    decks, share = rules.decks, penetration_of(rules)
    when = f"once {share * 100:g}% is dealt" if share else "before every round"
    if rules.infinite_deck:
        yield _rule("infinite_deck", "Each card is drawn afresh from a full deck.")
    else:
        text = f"{decks} {'deck' if decks == 1 else 'decks'}, shuffled {when}."
        yield _rule("decks", text, decks=decks, penetration=share)
    if ranks := rules.removed_ranks:
        text = f"The decks have no {_either([rank.replace('T', '10') for rank in ranks])} cards."
        yield _rule("removed_ranks", text, ranks=ranks)
    if burned := cards_burned(rules):
        text = f"{burned} {'card is' if burned == 1 else 'cards are'} burned after each shuffle."
        yield _rule("burn_cards", text, cards=burned)
    if rules.switch:
        boxes = rules.max_boxes // 2 * 2
        text = f"Bet equally on pairs of boxes, up to {boxes} boxes."
        yield _rule("boxes_in_pairs", text, boxes=boxes)
    elif rules.max_boxes > 1:
        yield _rule("boxes", f"Bet on up to {rules.max_boxes} boxes.", boxes=rules.max_boxes)


def _dealer(rules: Options) -> Iterator[RuleText]:
    hits, opening_only = rules.dealer_hits_soft_17, rules.original_bets_only
    yield _rule("soft_17", f"The dealer {'hits' if hits else 'stands on'} soft 17.", hits=hits)
    takes = "only the opening bet" if opening_only else "doubles and splits in full"
    may_double = rules.double_totals or rules.power_double_totals or rules.free_double_totals
    may_stake_more = bool(may_double) or rules.max_hands > 1
    text = {
        "peek": "The dealer peeks for blackjack under an ace or a ten.",
        "peek_ace": "The dealer peeks for blackjack under an ace only."
        + f" A blackjack under a ten takes {takes}." * may_stake_more,
        "none": "The dealer takes no hole card."
        + f" A dealer blackjack takes {takes}." * may_stake_more,
        "exposed": "Both of the dealer's cards are face up.",
    }[rules.hole_card]
    yield _rule("hole_card", text, hole_card=rules.hole_card, original_bets_only=opening_only)
    if rules.dealer_22_pushes:
        text = "A dealer total of 22 pushes. A blackjack still wins and a bust still loses."
        yield _rule("dealer_22_pushes", text)


def _payouts(rules: Options) -> Iterator[RuleText]:
    pays, loses = rules.blackjack_pays, rules.dealer_wins_ties
    text = f"Blackjack pays {ratio_text(pays)}. Other wins pay 1:1, and ties "
    text += "lose." if loses else "push."
    yield _rule("payouts", text, blackjack_pays=pays, dealer_wins_ties=loses)
    if rules.twenty_one_wins:
        yield _rule("twenty_one_wins", "Any 21 wins at once, whatever the dealer has.")
    elif natural_always_wins(rules):
        yield _rule("blackjack_always_wins", "A blackjack beats a dealer blackjack.")
    yield from _natural_ties_21(rules)
    if (cards := rules.charlie) and _charlie_always_wins(rules):
        text = f"Charlie: {cards} cards without a bust win. Undoubled, they beat even a blackjack."
        yield _rule("charlie_always_wins", text, cards=cards)
    elif cards:
        text = f"Charlie: {cards} cards without a bust beat everything but a dealer blackjack."
        yield _rule("charlie", text, cards=cards)
    if rules.insurance and rules.hole_card != "exposed":
        text = f"Insurance costs {'up to ' * rules.insure_for_less}half the bet and pays 2:1."
        yield _rule("insurance", text, for_less=rules.insure_for_less)
    else:
        yield _rule("no_insurance", "No insurance.")
    if has_even_money(rules):
        yield _rule("even_money", "A blackjack may take even money against an ace.")
    if unit := rules.money_unit:
        text = f"Bets and payouts are in steps of {to_text(unit)}, rounded down."
        yield _rule("money_unit", text, unit=unit)


def _natural_ties_21(rules: Options) -> Iterator[RuleText]:
    is_drawn_against = rules.hole_card in ("none", "peek_ace")
    is_overridden = rules.dealer_wins_ties or rules.twenty_one_wins
    if rules.natural_ties_21 and is_drawn_against and not is_overridden:
        opening_only = rules.original_bets_only
        unless = ", unless its box has doubled or split" * opening_only
        text = f"A total of 21 pushes against a dealer blackjack{unless}."
        yield _rule("natural_ties_21", text, original_bets_only=opening_only)


def _charlie_always_wins(rules: Options) -> bool:
    """Whether a bonus that always wins asks for nothing but as many cards as a Charlie has."""
    return any(
        line == PayLine(name=line.name, pays=line.pays, min_cards=cards, always=True)
        for line in rules.bonuses
        for cards in range(1, rules.charlie + 1)
    )


def _doubling(rules: Options) -> Iterator[RuleText]:
    power, any_cards = rules.power_double_totals, rules.double_any_cards
    if power:
        soft = "counting an ace as 1" if rules.power_double_soft else "hard hands only"
        text = (
            f"Power Double on two cards that make {_either(power)} ({soft}): "
            "double, see the card, then keep it or replace it with the next."
        )
        yield _rule("power_double", text, totals=power, soft=rules.power_double_soft)
    if free := tuple(total for total in rules.free_double_totals if total not in power):
        text = f"Doubling is free on two cards that make hard {_either(free)}."
        yield _rule("free_double", text, totals=free)
    cards = "number of cards" if any_cards else "two cards"
    if rules.double_totals == "any":
        other = bool(power) and not any_cards
        text = f"Double on any {'other ' * other}{cards}."
        yield _rule("double_any", text, beside_power_double=other, any_cards=any_cards)
    elif totals := tuple(t for t in rules.double_totals if any_cards or t not in power):
        listed = _either(totals)
        make = f"{listed}, counting an ace as 1" if rules.double_soft else f"hard {listed}"
        text = f"Double on any {cards} that make {make}."
        yield _rule("double", text, totals=totals, soft=rules.double_soft, any_cards=any_cards)
    elif not power and not free:
        yield _rule("no_doubling", "No doubling.")
    if rules.max_hands > 1 and (rules.double_totals or power or free):
        if not rules.double_after_split:
            yield _rule("no_double_after_split", "No doubling after a split.")
        elif power and not rules.power_double_after_split:
            may_double = bool(rules.double_totals or free)
            text = f"No Power Double after a split{', only a double' * may_double}."
            yield _rule("no_power_double_after_split", text, may_double=may_double)
        else:
            yield _rule("double_after_split", "Doubling is allowed after a split.")


def _after_doubling(rules: Options) -> Iterator[RuleText]:
    if not rules.double_totals:
        return
    if rules.double_for_less:
        yield _rule("double_for_less", "A double may be for less than the full amount.")
    if (times := rules.max_doubles) > 1:
        yield _rule("redouble", f"A hand may double up to {times} times.", times=times)
    if rules.double_rescue:
        text = "Rescue: after a double's card, take the double back and give up the rest."
        yield _rule("double_rescue", text)


def _splitting(rules: Options) -> Iterator[RuleText]:
    if (hands := rules.max_hands) == 1:
        yield _rule("no_splitting", "No splitting.")
        return
    text = f"Split two cards of the same {rules.split_by}, to make up to {hands} hands."
    yield _rule("split", text, by=rules.split_by, hands=hands)
    if rules.free_splits != "none":
        but_tens = rules.free_splits == "except_tens"
        text = f"Splitting a pair is free{', except for tens' * but_tens}."
        yield _rule("free_splits", text, except_tens=but_tens)
    resplit = rules.resplit_aces and hands > 2
    aces = "play like any hand" if rules.hit_split_aces else "get one card each"
    again = f", and {'may' if resplit else 'cannot'} be split again" * (hands > 2)
    text = f"Split aces {aces}{again}. 21 on a split hand is not a blackjack."
    yield _rule("split_aces", text, hit=rules.hit_split_aces, resplit=resplit, hands=hands)
    if totals := rules.power_split_totals:
        is_last = hands > 2 and not rules.resplit_after_power_split
        text = f"Power Split: split any first two cards without an ace that make {_either(totals)}."
        text += " No further split follows." * is_last
        yield _rule("power_split", text, totals=totals, ends_splitting=is_last)


def _other_moves(rules: Options) -> Iterator[RuleText]:
    if rules.switch:
        text = "Switch: a pair of boxes may swap their second cards. 21 made so is not a blackjack."
        yield _rule("switch", text)
    vs_ace = rules.surrender_vs_ace
    ace = "" if vs_ace else " Not against an ace."
    text = {
        "none": "No surrender.",
        "late": f"Late surrender: give up half the bet, unless the dealer has blackjack.{ace}",
        "early": f"Early surrender: give up half the bet, even if the dealer has blackjack.{ace}",
    }[rules.surrender]
    yield _rule("surrender", text, surrender=rules.surrender, against_ace=vs_ace)
    if rules.surrender_any_cards and rules.surrender != "none":
        yield _rule("surrender_any_cards", "A hand may also surrender after a hit or a split.")
    if rules.auto_stand_21 and not rules.twenty_one_wins:
        yield _rule("auto_stand_21", "A total of 21 stands by itself.")


def _pay_tables(rules: Options) -> Iterator[RuleText]:
    if rules.bonuses:
        if any(line.always for line in rules.bonuses):
            text = "Some bonuses below win whatever the dealer has. Stand on one, and it wins."
            yield _rule("stand_on_bonus", text)
        yield _rule("bonuses", "Bonuses, for a winning hand that has not doubled:")
        yield from map(_pay_line, rules.bonuses)
    for name, bet in rules.side_bets.items():
        text = f"Side bet {bet_title(name)}, on {_CARDS_OF[bet.of]}:"
        yield _rule("side_bet", text, name=name, of=bet.of)
        yield from (_pay_line(line, is_dealers=bet.of == "dealer") for line in bet.lines)
        if bet.natural_pushes:
            text = f"{bet_title(name)} is returned if its box is dealt a blackjack."
            yield _rule("natural_pushes", text, name=name)


def _pay_line(line: PayLine, *, is_dealers: bool = False) -> RuleText:
    """Say what a line pays, and for what. A line on the dealer's cards says whose they are."""
    is_bust = is_dealers and line.totals == _EVERY_DEALER_BUST
    low, high = line.min_cards, line.max_cards
    needs = [
        line.natural and "a blackjack",
        low and high and (f"{low} cards" if low == high else f"{low} to {high} cards"),
        low and not high and f"{low} or more cards",
        high and not low and f"at most {high} cards",
        "-".join(rank.replace("T", "10") for rank in line.ranks),
        line.run and "ranks in a run",
        "two pairs" if line.sets == (2, 2) else " and ".join(_SETS[size] for size in line.sets),
        line.totals and not is_bust and f"a total of {_span(line.totals)}",
        line.hard_totals and f"a total of {_span(line.hard_totals)} with aces as 1",
        line.same and f"the same {' and '.join(line.same)}",
        line.suit and f"all {line.suit.name.lower()}",
        line.matches and f"{_how_many(line.matches)} of the upcard's rank",
        line.suited_matches and f"{_how_many(line.suited_matches)} of the upcard's rank and suit",
        line.unsplit and "no split",
        line.dealer_natural and ("a blackjack" if is_dealers else "a dealer blackjack"),
    ]
    pays = f"pays {ratio_text(line.pays)}" if line.pays else "pushes"
    cards = ", ".join(str(need) for need in needs if need)
    if is_bust:
        cards = f"the dealer busts with {cards}" if cards else "the dealer busts"
    elif is_dealers:
        cards = f"the dealer has {cards}"
    text = f"{line_title(line.name)} {pays}: {cards}."
    if line.always:
        text += " It wins whatever the dealer has."
    return RuleText("pay_line", text, plain_line(line))


def _how_many(matches: int) -> str:
    return "both cards" if matches == 2 else "a card"


def _span(totals: Sequence[int]) -> str:
    """Write a long run of totals by their ends."""
    is_a_run = len(totals) > 5 and totals[-1] - totals[0] == len(totals) - 1
    return f"{totals[0]} to {totals[-1]}" if is_a_run else _either(totals)


def _either(choices: Sequence[object]) -> str:
    *first, last = map(str, choices)
    return f"{', '.join(first)} or {last}" if first else last
