"""The schema of a rules file takes and refuses what loading the file does."""

import json
import tomllib
from itertools import combinations, product

import pytest
from hypothesis import given, settings

from blackjack_rules import Rules, RulesError, json_schema, presets
from blackjack_rules._schemas.docstrings import field_meanings
from tests.generators import LATER_BETS, LATER_BONUSES, OWN_BETS, PAIR_BETS, any_rules

OPTIONS = Rules().to_dict()
LINE = {"name": "line", "pays": 2}
BET = {"of": "hand", "lines": [LINE | {"run": True}]}


@pytest.fixture(scope="module")
def fits():
    return pytest.importorskip("jsonschema").Draft202012Validator(json_schema("rules")).is_valid


def loads(options):
    try:
        Rules.from_dict(json.loads(json.dumps(options), parse_float=str))  # As a file is read.
    except RulesError:
        return False
    return True


@settings(max_examples=settings.default.max_examples // 5)
@given(rules=any_rules)
def test_whatever_is_written_fits(fits, rules):
    assert fits({"extends": "power", **rules.to_dict()})
    assert fits(tomllib.loads(rules.to_toml()))


@pytest.mark.parametrize("key", OPTIONS)
def test_no_option_fits_with_a_value_that_does_not_load(fits, key):
    numbers = [*range(-1, 23), 99, 100, 10**24, -0.5, 0.5, 0.9, 0.95, 1.5, 3.5]
    words = ["", "any", "none", "lat", "-5", "99", "0:1", "11-9", "x" * 201]
    lists = [[3], [21], [99], ["A"], ["K"], ["x"], list("23456"), [None], [{}]]
    for value in [*numbers, *words, *lists, None, True, {"x": 1}]:
        assert not fits({key: value}) or loads({key: value}), value


@pytest.mark.parametrize("key", [key for key in OPTIONS if type(OPTIONS[key]) is int])
def test_a_count_has_the_range_that_loads(fits, key):
    for count in range(-1, 30):
        assert fits({key: count}) == loads({key: count}), count


def test_so_have_totals_and_what_a_natural_pays(fits):
    spans = [f"{first}-{last}" for first, last in product((3, 4, 9, 10, 20, 21), repeat=2)]
    for totals in [*spans, *([total] for total in range(23)), "9, 10 11", "4,99", "any", "none"]:
        for key in ("double_totals", "power_split_totals"):
            assert fits({key: totals}) == loads({key: totals}), (key, totals)
    ratios = [f"{win}:{stake}" for win, stake in product(range(32), (0, 1, 2, 5, 10))]
    for odds in [*ratios, -5, 0.9, 1, 3, 3.1, "0.5", "1.5", "3.0", "3.5", "3 to 2", "25/20"]:
        assert fits({"blackjack_pays": odds}) == loads({"blackjack_pays": odds}), odds


@pytest.mark.parametrize("start", [{}, *({"extends": name} for name in presets.names())], ids=str)
def test_options_clash_whether_given_or_inherited(fits, start):
    changes = [(key, True) for key in ("original_bets_only", "twenty_one_wins", "double_rescue")]
    changes += [("double_rescue", False), ("switch", True), ("max_boxes", 1), ("max_boxes", 2)]
    for pairs in [*combinations(changes, 1), *combinations(changes, 2)]:
        assert fits(start | dict(pairs)) == loads(start | dict(pairs)), pairs


@pytest.mark.parametrize(
    "conditions",
    [
        {},
        {"run": False, "totals": []},
        {"min_card": 5},
        *({"min_cards": count} for count in (0, 2, 22)),
        *({"totals": totals} for totals in ([1], [20], [32], "19-20", "any")),
        *({"ranks": ranks} for ranks in ("6 7", "A,10", ["7", "7"], "6S 7S", "X")),
        *({"same": ["suit"], "max_cards": most} for most in (None, 3, 4)),
        *({"suit": suit, "max_cards": 2} for suit in "SX"),
        *({"totals": [20], "pays": pays} for pays in (-1, 0, "0", "1:0", "1:2", 0.5, 10**10)),
        *({"totals": [20], "name": name} for name in ("", " ", "a\nb", "x" * 40, "x" * 41)),
        {"natural": True, "same": ["suit"]},
        {"dealer_natural": True},
        *({"hard_totals": totals} for totals in ([1], [13], "14-20", "14-41")),
        *({"totals": [20], flag: True} for flag in ("always", "unsplit")),
        {"always": True},
        {"matches": 1},
        *({"sets": sets} for sets in ([2], [5])),
    ],
    ids=str,
)
def test_a_pay_line_fits_if_it_loads(fits, conditions):
    lines = [LINE | conditions]
    for options in ({"bonuses": lines}, {"side_bets": {"own": BET | {"lines": lines}}}):
        assert fits(options) == loads(options), options


@pytest.mark.parametrize(
    "options",
    [
        {"dekcs": 2},
        {"side_bets": ["21+4"]},
        {"side_bets": {"own": {"of": "hand"}}},
        {"side_bets": {"own": BET | {"lines": []}}},
        {"side_bets": {"": BET}},
        {"side_bets": {"buster": BET}},
        {"side_bets": ["super_match"]},
        {"side_bets": {"super_match": {}}},
        {"side_bets": {"own": PAIR_BETS["four"]}},
        {"side_bets": {"perfect_pairs": {"pays": {"mixed": -1}}}},
        {"side_bets": dict.fromkeys("abcdefghijklm", BET)},
        {"bonuses": [LINE | {"ranks": "2 3 4 5"}]},
        {"bonuses": [LINE | {"min_cards": 5}] * 2},
    ],
    ids=lambda options: str(options)[:60],
)
def test_an_editor_marks_a_bad_table(fits, options):
    assert (fits(options), loads(options)) == (False, False)
    assert fits({"side_bets": OWN_BETS})


@pytest.mark.parametrize(
    "options",
    [
        {"side_bets": LATER_BETS, "bonuses": LATER_BONUSES},
        {"extends": "switch", "side_bets": PAIR_BETS},
        {"side_bets": {"hot_3": BET, "super_match": BET}},
    ],
)
def test_an_editor_takes_the_later_kinds_of_table(fits, options):
    assert (fits(options), loads(options)) == (True, True)


@pytest.mark.parametrize("options", [{"decks": "6"}, {"insurance": "yes"}, {"Decks": 6}], ids=str)
def test_it_takes_only_the_plain_spellings(fits, options):
    assert (fits(options), loads(options)) == (False, True)


def test_every_option_is_described():
    options = json_schema("rules")["properties"]
    assert options["decks"]["description"] == "Decks in the shoe, from 1 to 12."
    assert all(options[key]["description"] for key in OPTIONS)


def test_a_class_with_no_source_has_no_meanings():
    assert field_meanings(type("Frozen", (), {"__module__": "sys"})) == {}
