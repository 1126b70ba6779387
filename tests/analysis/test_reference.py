"""Agreement with figures from elsewhere. tests/data/README.md gives their origin."""

from decimal import Decimal
from functools import cache

import pytest

from blackjack_rules import Rules, presets
from blackjack_rules.analysis import (
    action_values,
    dealer_odds,
    house_edge,
    removal_effects,
    side_bet_edge,
)
from tests.helpers import long, long_except, read_lines, read_rows, rules_of

pytest.importorskip("numpy")


def name(case):
    return f"{case['preset']} {case['changes']}"


def some_quick(cases):
    """Keep every fourth case in `make test`."""
    return long_except(cases, *cases[::4])


def rules_in(row):
    return Rules(decks=int(row["decks"]), dealer_hits_soft_17=row["h17"] == "1")


def to_the_digits_of(text):
    """Within one unit of the last digit shown, since the source sometimes cuts and not rounds."""
    last_digit = 10.0 ** Decimal(text).as_tuple().exponent if float(text) else 1e-15
    return pytest.approx(float(text), abs=last_digit)


@pytest.mark.parametrize("case", some_quick(read_lines("computed_edges.jsonl")), ids=name)
def test_computed_edges(case):
    assert 100 * house_edge(rules_of(case)) == pytest.approx(case["edge_pct"], abs=0.001)


@pytest.mark.parametrize("case", some_quick(read_lines("published_edges.jsonl")), ids=name)
def test_published_edges(case):
    assert 100 * house_edge(rules_of(case)) == pytest.approx(case["edge_pct"], abs=0.002)


OTHER_GAMES = read_lines("computed_table_edges.jsonl") + read_lines("computed_variant_edges.jsonl")


@pytest.mark.long
@pytest.mark.parametrize("case", some_quick(OTHER_GAMES), ids=name)
def test_computed_edges_of_other_games(case):
    assert 100 * house_edge(rules_of(case)) == pytest.approx(case["edge_pct"], abs=case["within"])


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        (presets.FREE_BET, 1.04),
        long(presets.SWITCH, 0.58),
        (presets.DOUBLE_EXPOSURE, 0.66),
        (presets.SPANISH_21, 0.40),
        (presets.SUPER_FUN_21, 0.94),
        long(presets.SPANISH_21.replace(dealer_hits_soft_17=True), 0.76),
        long(presets.SPANISH_21.replace(dealer_hits_soft_17=True, max_doubles=3), 0.42),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_published_edges_of_other_games(rules, published):
    # Wizard of Odds, and for Super Fun 21, 21-blackjack-casino.com.
    # They are for a printed strategy, and some for a cut card.
    assert 100 * house_edge(rules) == pytest.approx(published, abs=0.05)


@pytest.mark.parametrize(
    ("bet", "changes", "published"),
    [
        ("perfect_pairs", {}, "6.1093"),
        ("21+3", {"decks": 8}, "3.7039"),
        ("lucky_ladies", {}, "24.7089"),
        ("royal_match", {}, "6.6658"),
        ("buster", {"dealer_hits_soft_17": True}, "6.2143"),
        ("push_22", {"dealer_hits_soft_17": True}, "11.7565"),
        ("hot_3", {}, "5.4894"),
    ],
)
def test_published_side_bets(bet, changes, published):
    assert f"{100 * side_bet_edge(Rules(side_bets=[bet], **changes), bet):.4f}" == published


def match_the_dealer(unsuited, suited):
    odds = {"unsuited": unsuited, "two_unsuited": 2 * unsuited, "suited": suited}
    odds |= {"two_suited": 2 * suited, "suited_and_unsuited": suited + unsuited}
    return {"match_the_dealer": {"pays": odds}}


@pytest.mark.parametrize(
    ("rules", "published"),
    [
        long(Rules(decks=2, side_bets=match_the_dealer(4, 19)), "3.3124"),
        long(presets.SPANISH_21.replace(side_bets=match_the_dealer(4, 9)), "3.06"),
        (Rules(side_bets=["over_13"]), "6.6"),  # These two are Henry Tamburin's.
        (Rules(side_bets=["under_13"]), "10"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_side_bets_that_are_published_to_fewer_digits_or_at_other_odds(rules, published):
    (bet,), places = rules.side_bets, len(published.partition(".")[2])
    assert f"{100 * side_bet_edge(rules, bet):.{places}f}" == published


@pytest.mark.long
@pytest.mark.parametrize("row", read_rows("computed_side_bets.csv"), ids=lambda row: row["bet"])
def test_computed_side_bets(row):
    hits = row["dealer_hits_soft_17"] == "1"
    rules = rules_of(row).replace(
        decks=int(row["decks"]), dealer_hits_soft_17=hits, side_bets=[row["bet"]]
    )
    assert f"{100 * side_bet_edge(rules, row['bet']):.6f}" == row["edge_pct"]


@pytest.mark.long
def test_published_effects_of_removal():
    # Peter Griffin's, which are least-squares fits for a game whose rules differ a little.
    published = [-0.61, 0.38, 0.44, 0.55, 0.69, 0.46, 0.28, 0, -0.18, -0.51]
    effects = removal_effects(Rules(decks=1))
    assert list(effects) == list("A23456789T")
    assert [100 * effect for effect in effects.values()] == pytest.approx(published, abs=0.075)


@pytest.mark.long
def test_computed_action_values():
    rows = read_rows("computed_action_values.csv")
    assert len(rows) >= 1705
    for row in rows:
        value = action_values(rules_of(row), row["cards"], row["upcard"])[row["action"]]
        within = 0.0002 if row["action"].endswith("split") else 0.00001
        assert value == pytest.approx(float(row["value"]), abs=within), row


@pytest.mark.parametrize("row", some_quick(read_rows("published_action_values.csv")))
def test_published_action_values(row):
    rules = rules_in(row).replace(hole_card=row["hole"])
    for column in ("stand", "hit", "double", "split_nodas", "split_das"):
        if row[column]:
            game = rules.replace(double_after_split=column != "split_nodas")
            value = action_values(game, row["cards"], row["upcard"])[column.partition("_")[0]]
            within = 0.001 if column.startswith("split") else 0.000002
            assert value == pytest.approx(float(row[column]), abs=within), column


@pytest.mark.parametrize("row", read_rows("published_dealer_totals.csv"))
def test_published_dealer_totals(row):
    odds = dealer_odds(rules_in(row), row["upcard"], peeked=row["after_peek"] == "1")
    for total in range(17, 22):
        assert odds[str(total)] == to_the_digits_of(row[f"p{total}"])
    assert odds["natural"] == to_the_digits_of(row["blackjack"] or "0")
    assert odds["22"] + odds["23+"] == to_the_digits_of(row["bust"])


DEALER_22 = {
    (int(row["decks"]), row["h17"] == "1"): row["p22"]
    for row in read_rows("published_dealer_22.csv")
}


@pytest.mark.parametrize("decks", range(1, 9))
def test_published_dealer_22_where_the_dealer_hits_soft_17(decks):
    odds = dealer_odds(Rules(decks=decks, dealer_hits_soft_17=True))
    assert odds["22"] == to_the_digits_of(DEALER_22[decks, True])


@cache
def chance_of_22(shoe, hits_soft_17, hard_total=0, has_ace=False):
    """Plain recursion over the shoe, with nothing from the library."""
    is_soft = has_ace and hard_total <= 11
    total = hard_total + 10 * is_soft
    if total > 17 or (total == 17 and not (is_soft and hits_soft_17)):
        return total == 22
    chance = 0
    for at, count in enumerate(shoe):
        if count:
            rest = (*shoe[:at], count - 1, *shoe[at + 1 :])
            chance += count * chance_of_22(
                rest, hits_soft_17, hard_total + at + 1, has_ace or not at
            )
    return chance / sum(shoe)


@pytest.mark.parametrize("hits_soft_17", [False, True])
@pytest.mark.parametrize("decks", range(1, 9))
def test_dealer_22_against_plain_recursion(decks, hits_soft_17):
    expected = chance_of_22((4 * decks,) * 9 + (16 * decks,), hits_soft_17)
    odds = dealer_odds(Rules(decks=decks, dealer_hits_soft_17=hits_soft_17))
    assert odds["22"] == pytest.approx(expected, abs=1e-13)


@pytest.mark.long
def test_the_edge_usually_quoted_for_power_blackjack_is_that_of_an_infinite_deck():
    rules = presets.POWER.replace(charlie=0, max_hands=4, resplit_after_power_split=True)
    assert f"{house_edge(rules.replace(infinite_deck=True)):.4%}" == "0.2300%"
    assert f"{house_edge(rules):.3%}" == "0.062%"
