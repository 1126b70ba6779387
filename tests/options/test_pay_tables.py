"""Configuring pay lines: clauses L1 to L3."""

import json
import pickle

import pytest

from blackjack_rules import PayLine, Rules, RulesError, SideBet, presets
from tests.generators import OWN_BETS, OWN_BONUSES

TYPED = """
extends = "classic"

[[bonuses]]
name = "Café 6-7-8"
pays = "3:2"
ranks = "8 7 6"
same = [" Color "]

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


@pytest.mark.parametrize("space", "\u00a0\u202f\u2009\u3000", ids=ascii)
def test_a_name_may_have_a_space_of_any_kind(space):
    name = f"Vingt et un{space}!"
    lines = [line(name=name, totals=[21])]
    rules = Rules(bonuses=lines, side_bets={name: {"of": "hand", "lines": lines}})
    assert rules.titles() == {name: name}
    assert rules.describe().count(name) == 3
    assert Rules.from_toml(rules.to_toml()) == rules
    typed = f'surrender = late\n[[bonuses]]\nname = "{name}"\npays = 2\ntotals = [21]'
    assert Rules.from_toml(typed).bonuses == rules.bonuses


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
        ({"bonuses": [line(totals=[21], name="\u00a0\u200d ")]}, "not empty"),
        ({"bonuses": [line(totals=[21], name="a\u2028b")]}, "must be printable"),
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
        ({"bonuses": [line(same=["size"], max_cards=2)]}, "each of its words must be"),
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


def bet_of(of, **conditions):
    return {"own": {"of": of, "lines": [{"name": "line", "pays": 1, **conditions}]}}


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"side_bets": ["super_match"]}, "'super_match' is on a pair of boxes, so it needs switch"),
        ({"side_bets": bet_of("hand", matches=1)}, "for side bets of 'hand_and_upcard'"),
        ({"side_bets": bet_of("hand", sets=[3])}, "can never fit"),
        ({"side_bets": bet_of("hand", sets=[5])}, "each of line 'line': sets"),
        ({"side_bets": bet_of("dealer", sets=[2])}, "not of 'dealer'"),
        ({"side_bets": bet_of("hand", unsplit=True)}, "unsplit, which is for bonuses"),
        ({"side_bets": bet_of("hand", run=True, always=True)}, "always, which is for bonuses"),
        ({"side_bets": bet_of("hand", run=True, pays=-1)}, "or 0 to push"),
        ({"side_bets": {"hot_3": {"natural_pushes": True}}}, "unknown name 'natural_pushes'"),
        ({"bonuses": [{"name": "line", "pays": 1, "always": True}]}, "at least one condition"),
        ({"bonuses": [{"name": "line", "pays": 0, "min_cards": 5}]}, "odds above 0"),
        ({"bonuses": [{"name": "line", "pays": 1, "sets": [2]}]}, "which is for side bets"),
    ],
)
def test_l1_a_key_is_refused_where_it_has_no_meaning(options, problem):
    with pytest.raises(RulesError, match=problem):
        Rules(**options)


def test_l3_a_bet_of_ones_own_replaces_a_later_built_in_one():
    built_in = Rules(side_bets=["hot_3"])
    lines = built_in.side_bets["hot_3"].lines
    for own_lines in (lines, lines[:1]):
        own = Rules(side_bets={"hot_3": {"of": "hand_and_upcard", "lines": own_lines}})
        for same in (own, Rules.from_toml(own.to_toml()), Rules(side_bets=own.side_bets)):
            assert same.side_bets["hot_3"].lines == own_lines
        assert pickle.loads(pickle.dumps(own.side_bets)) == own.side_bets
    assert Rules(side_bets=built_in.side_bets).to_dict()["side_bets"] == ["hot_3"]


def test_the_later_keys_are_read_as_people_type_them_and_written_back():
    rules = Rules.from_toml("""
        switch = true
        bonuses = [{ name = "long", pays = 1, "Min cards" = "6", always = "yes", unsplit = "y" }]
        [side_bets.own]
        of = "pair"
        natural-pushes = yes
        lines = [{ name = "low", pays = 0, hard-totals = "4-9", sets = "1, 2" }]
    """)
    (bonus,), bet = rules.bonuses, rules.side_bets["own"]
    assert (bonus.always, bonus.unsplit, bet.natural_pushes) == (True, True, True)
    assert (bet.lines[0].sets, bet.lines[0].hard_totals) == ((2, 1), (4, 5, 6, 7, 8, 9))
    assert Rules.from_toml(rules.to_toml()) == rules
    assert rules.describe().splitlines()[-3:] == [
        "- Side bet Own, on the four cards dealt to a pair of boxes:",
        "  - Low pushes: a pair and a single card, a total of 4 to 9 with aces as 1.",
        "- Own is returned if its box is dealt a blackjack.",
    ]


def test_a_rule_sheet_has_titles_for_players_and_names_in_its_facts():
    own = {"My Bet!": bet_of("hand", run=True)["own"], "match_the_dealer": {}}
    rules = presets.SPANISH_21.replace(side_bets=own)
    for title in ("Five-card 21 pays", "6-7-8 in spades", "Match the Dealer", "bet My Bet!,"):
        assert title in rules.describe()
    assert "_" not in rules.describe()
    assert "spaded_678" in [rule.facts.get("name") for rule in rules.rule_sheet()]


@pytest.mark.parametrize(("cards", "code"), [(6, "charlie_always_wins"), (7, "charlie")])
def test_a_rule_sheet_says_when_a_charlie_beats_a_natural(cards, code):
    rules = Rules(charlie=6, bonuses=[{"name": "n", "pays": 1, "min_cards": cards, "always": True}])
    assert code in [rule.code for rule in rules.rule_sheet()]


def test_a_host_can_look_up_the_title_of_each_bet_and_line():
    rules = Rules(side_bets=["over_13"], bonuses=[line(name="five_card_21", min_cards=5)])
    assert rules.titles() == {"five_card_21": "Five-card 21", "over": "Over", "over_13": "Over 13"}
