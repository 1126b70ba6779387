"""Configuring pay lines: clauses L1 to L3."""

import json

import pytest

from blackjack_rules import PayLine, Rules, RulesError, SideBet, presets
from tests.generators import OWN_BETS, OWN_BONUSES

TYPED = """
extends = "classic"

[[bonuses]]
name = "Café 6-7-8"
pays = "3:2"
ranks = "8 7 6"
same = ["color"]

[side_bets."21+3"]
pays = { flush = 9 }

[side_bets.hearts]
of = "hand"
lines = [{ name = "two", pays = 2.5, suit = "hearts", run = false }]
"""


def line(**conditions):
    return {"name": "line", "pays": 2, **conditions}


def own(of, **conditions):
    return {"side_bets": {"own": {"of": of, "lines": [line(**conditions)]}}}


def test_a_file_with_tables():
    options = Rules.from_toml(TYPED).to_dict()
    assert options["bonuses"] == [
        {"name": "Café 6-7-8", "pays": "3:2", "ranks": "6 7 8", "same": ["colour"]}
    ]
    assert options["side_bets"] == {
        "21+3": {"pays": {"flush": 9}},
        "hearts": {"of": "hand", "lines": [{"name": "two", "pays": "5:2", "suit": "H"}]},
    }


def test_a_table_in_a_file_that_is_not_quite_toml():
    typed = TYPED.replace('"classic"', "classic\nDecks = 2")
    assert Rules.from_toml(typed) == Rules.from_toml(TYPED)


@pytest.mark.parametrize(
    "rules",
    [
        presets.SPANISH_21,
        Rules.from_toml(TYPED),
        Rules(bonuses=OWN_BONUSES, side_bets=OWN_BETS),
        Rules(side_bets=["buster", "21+3"]),
    ],
)
def test_pay_tables_round_trip(rules, tmp_path):
    (path := tmp_path / "rules.json").write_text(json.dumps(rules.to_dict()))
    assert Rules.load(path) == Rules.from_toml(rules.to_toml()) == eval(repr(rules)) == rules
    assert rules.replace(bonuses=rules.bonuses, side_bets=rules.side_bets) == rules


def test_lines_given_as_objects_are_checked_like_any_other():
    made = PayLine(name="line", pays="3:2", totals=[20])
    rules = Rules(bonuses=[made], side_bets={"own": SideBet(of="hand", lines=[made])})
    assert rules == Rules(
        bonuses=[line(pays=1.5, totals=[20])], **own("hand", pays=1.5, totals=[20])
    )


def test_the_sheet_prints_pay_tables():
    sheet = Rules.from_toml(TYPED).describe()
    assert "  - Café 6-7-8" in sheet
    assert [text for text in sheet.lower().splitlines() if "flush" in text and "9:1" in text]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"bonuses": [line()]}, "at least one condition"),
        ({"bonuses": [line(run=False)]}, "at least one condition"),
        ({"bonuses": [{"totals": [21]}]}, "needs name and pays"),
        ({"bonuses": [line(totals=[21], pays=0)]}, "line 'line': pays"),
        ({"bonuses": [line(totals=[21], pays="4:3")]}, "needs a money_unit"),
        ({"bonuses": [line(totals=[21], name="a\x1b[2J")]}, "must be printable"),
        ({"bonuses": [line(totals=[21], name="x" * 41)]}, "40"),
        ({"bonuses": [line(totals=[21])] * 2}, "two lines are named 'line'"),
        ({"bonuses": [line(totals=[21], name=str(n)) for n in range(33)]}, "at most 32 lines"),
        ({"bonuses": line(totals=[21])}, "must be a list of lines"),
        ({"bonuses": ["five_card_21"]}, "must be a table"),
        ({"bonuses": [line(min_card=5)]}, "did you mean 'min_cards'"),
        ({"bonuses": [line(same=["suit"])]}, "max_cards of at most 3"),
        ({"bonuses": [line(ranks="2 3 4 5")]}, "max_cards of at most 3"),
        ({"bonuses": [line(ranks="6S 7S")]}, "ranks with no suits"),
        ({"bonuses": [line(suit="X", max_cards=2)]}, "must be S, H, D or C"),
        ({"bonuses": [line(same=["size"], max_cards=2)]}, "each of"),
        ({"bonuses": [line(dealer_natural=True)]}, "is for side bets"),
        ({"bonuses": [line(totals=[22])]}, "can never fit"),
        ({"bonuses": [line(min_cards=5, max_cards=4)]}, "can never fit"),
        ({"bonuses": [line(ranks="6 7 8", totals=[20])]}, "can never fit"),
        ({"bonuses": [line(natural=True, same=["rank"])]}, "can never fit"),
        (own("hand", natural=True), "is for bonuses"),
        (own("hand", min_cards=3), "can never fit"),
        (own("hand_and_upcard", run=True, same=["rank"]), "can never fit"),
        (own("dealer", totals=[16]), "can never fit"),
        (own("dealer", dealer_natural=True, min_cards=3), "can never fit"),
        (own("player", totals=[20]), "of must be"),
        ({"side_bets": {"own": {"of": "hand"}}}, "at least one line"),
        ({"side_bets": ["perfect_pair"]}, "did you mean 'perfect_pairs'"),
        ({"side_bets": {"buster": own("dealer", min_cards=5)["side_bets"]["own"]}}, "built-in"),
        ({"side_bets": {"21+3": {"pays": {"full_house": 9}}}}, "unknown name 'full_house'"),
        ({"side_bets": [str(n) for n in range(13)]}, "at most 12 bets"),
    ],
)
def test_a_bad_pay_table_is_refused_with_the_cause(options, cause):
    with pytest.raises(RulesError, match=cause):
        Rules(**options)
