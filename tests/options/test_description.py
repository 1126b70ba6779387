import json

import pytest

from blackjack_rules import Rules, presets
from tests.generators import CHOICES


def facts_of(rules):
    return {rule.code: rule.facts for rule in rules.rule_sheet()}


def test_a_sheet_states_the_games_own_figures():
    facts = facts_of(presets.POWER)
    assert facts["power_double"] == {"totals": [9, 10, 11], "soft": True}
    assert facts["power_split"] == {"totals": [15, 16], "ends_splitting": True}
    assert facts["split"] == {"by": "rank", "hands": 3}
    assert facts["charlie"] == {"cards": 8}
    for rule in presets.POWER.rule_sheet():
        assert all(str(total) in rule.text for total in rule.facts.get("totals", ()))


@pytest.mark.parametrize("key", CHOICES)
def test_every_option_shows_in_the_sheet(key):
    base = presets.POWER.replace(surrender="late", money_unit=1, max_boxes=2)
    if key in ("double_soft", "free_double_totals"):  # Power's own doubles would make these moot.
        base = base.replace(power_double_totals=[], double_totals="9-11")
    if key == "side_bets":  # Some are on a pair of boxes.
        base = base.replace(switch=True)
    games = {base.replace(**{key: value}) for value in CHOICES[key]}
    assert len({game.describe() for game in games}) == len(games) > 1


def test_moot_options_are_left_out():
    codes = facts_of(Rules(max_hands=1, double_totals=[], blackjack_pays="6:5", resplit_aces=True))
    assert {"no_doubling", "no_splitting"} <= codes.keys()
    assert not {"even_money", "split_aces", "double_after_split"} & codes.keys()


def test_a_game_with_no_doubles_or_splits_does_not_say_what_becomes_of_them():
    assert "The dealer takes no hole card.\n" in presets.SUTTON_BARTO.describe()
    for option in ({"max_hands": 2}, {"free_double_totals": [11]}):
        assert "doubles and splits in full" in presets.SUTTON_BARTO.replace(**option).describe()


def test_a_21_is_said_to_tie_with_a_natural_only_where_it_can():
    rules = presets.SUTTON_BARTO
    assert "A total of 21 pushes against a dealer blackjack.\n" in rules.describe()
    assert "blackjack, unless its box" in rules.replace(original_bets_only=True).describe()
    for moot in ({"hole_card": "peek"}, {"dealer_wins_ties": True}, {"twenty_one_wins": True}):
        assert "natural_ties_21" not in facts_of(rules.replace(**moot))


def test_the_rule_sheet_is_the_description_with_codes_and_facts():
    sheet = json.loads(json.dumps([rule.to_dict() for rule in presets.SPANISH_21.rule_sheet()]))
    lines = presets.SPANISH_21.describe().splitlines()[1:]
    assert [rule["text"] for rule in sheet] == [line.strip().removeprefix("- ") for line in lines]
    assert {rule["code"]: rule["facts"] for rule in sheet}["removed_ranks"] == {"ranks": ["T"]}


def test_a_line_on_the_dealers_cards_says_whose_they_are():
    any_bust = {"of": "dealer", "lines": [{"name": "any", "pays": 2, "totals": "22-26"}]}
    sheet = Rules(side_bets={"buster": {}, "push_22": {}, "own": any_bust}).describe()
    assert "Five cards pays 4:1: the dealer busts with 5 cards." in sheet
    assert "Bust pays 2:1: the dealer busts with at most 4 cards." in sheet
    assert "Dealer 22 pays 11:1: the dealer has a total of 22." in sheet
    assert "Any pays 2:1: the dealer busts." in sheet


def test_the_sheet_says_to_stand_on_a_bonus_that_always_wins():
    assert "Stand on one, and it wins." in presets.SUPER_FUN_21.describe()
    assert "Stand on one" not in presets.SPANISH_21.describe()
