"""Saves and files that releases since 1.1 wrote. They must open in every later one."""

import json

import pytest

from blackjack_rules import MoneyEvent, Round, Rules, Table, presets
from blackjack_rules.simulation import IndexPlays
from blackjack_rules.strategy import Chart
from tests.helpers import DATA, results
from tests.saving import contents
from tests.stored import (
    funds,
    pay,
    saved_by_1_1,
    saved_by_1_2,
    saved_by_2_0,
    values_of_1_1,
    values_of_1_2,
)

TODAY = saved_by_1_1()
FILES = DATA / "files" / "1.1"

LATER, LATER_FILES = saved_by_1_2(), DATA / "files" / "1.2"


def golden(name, release="1.1"):
    return (DATA / "saves" / release / f"{name}.json").read_text("utf-8")


def loaded(name):
    return type(TODAY[name]).from_json(golden(name))


@pytest.mark.parametrize("name", TODAY)
def test_a_save_loads_whole_and_the_same_seeds_still_make_it(name):
    saves = golden(name), loaded(name).to_json(), TODAY[name].to_json()
    first, *others = map(contents, saves)
    assert others == [first, first]


def test_saved_games_go_on():
    assert loaded("doubled").apply("rescue").apply("stand") == loaded("rescued")
    assert (loaded("rescued").settlement.net, loaded("rescued").audit()) == (-16, ())
    assert results(loaded("live").feed("5S").feed("9D")) == [("win", 10)]
    shared = loaded("shared")
    shared.act("north", "decline")
    assert (shared.balance("north"), shared.balance("south")) == (90, 85)


@pytest.mark.parametrize("name", ["rules.toml", "rules.json"])
def test_a_rules_file_gives_the_same_game(name):
    assert Rules.load(FILES / name) == TODAY["rescued"].rules


@pytest.mark.parametrize("name", ["spanish_21", "free_bet", "double_exposure", "switch"])
def test_a_chart_file_loads_whole(name):
    chart = Chart.load(FILES / f"{name}.csv", rules=presets.get(name))
    assert chart.to_csv() == (FILES / f"{name}.csv").read_text("utf-8")


def test_a_file_of_index_plays_loads_whole():
    assert IndexPlays.load(FILES / "plays.csv") == values_of_1_1()["plays"]


def test_a_round_in_which_1_1_let_a_hand_surrender_to_an_exposed_ace_goes_on():
    game = Round.from_json(golden("exposed_surrender"))
    assert json.loads(game.to_json()) == json.loads(golden("exposed_surrender"))
    assert "surrender" not in game.legal_actions
    assert results(game.apply("stand")) == [("surrender", -5), ("push", 0)]
    assert ["against an ace" in difference for difference in game.audit()] == [True]


def test_own_bets_whose_names_are_now_built_in_keep_their_meaning():
    """This hot_3 has the very lines of the built-in one, and this bust_it has not."""
    rules = Rules.load(FILES / "own_bets.toml")
    assert rules.side_bets["hot_3"] == Rules(side_bets=["hot_3"]).side_bets["hot_3"]
    assert rules.side_bets["bust_it"] != Rules(side_bets=["bust_it"]).side_bets["bust_it"]
    assert Rules.from_toml(rules.to_toml()) == Rules.from_dict(rules.to_dict()) == rules
    for kind, name in [(Round, "own_bets_round.json"), (Table, "own_bets_table.json")]:
        opened = kind.from_json((FILES / name).read_text("utf-8"))
        again = kind.from_json(opened.to_json())
        assert opened.rules.side_bets == rules.side_bets
        assert (again.rules, again.view()) == (opened.rules, opened.view())


def test_an_own_bust_it_is_not_pushed_by_a_natural():
    game = Round.from_json((FILES / "own_bets_round.json").read_text("utf-8"))
    assert (results(game), game.audit()) == ([("blackjack", 15), ("win", 10), ("win", 10)], ())


def loaded_from_1_2(name):
    options = {"funds": funds} if name == "wallets" else {}
    return type(LATER[name]).from_json(golden(name, "1.2"), **options)


@pytest.mark.parametrize("name", LATER)
def test_a_save_of_1_2_loads_whole_and_the_same_seeds_still_make_it(name):
    saves = golden(name, "1.2"), loaded_from_1_2(name).to_json(), LATER[name].to_json()
    first, *others = map(contents, saves)
    assert others == [first, first]


def test_the_saves_of_1_2_hold_each_key_that_it_added():
    saved = "".join(golden(name, "1.2") for name in LATER)
    keys = "unshown decided_at funds max_boxes_per_player surrender_any_cards natural_pushes"
    keys += " always unsplit hard_totals matches suited_matches sets"
    assert [key for key in keys.split() if f'"{key}"' not in saved] == []


def test_a_table_on_wallets_that_1_2_saved_goes_on():
    table = loaded_from_1_2("wallets")
    table.act("north", "stand")
    paid = [event for event in table.act("south", "stand") if isinstance(event, MoneyEvent)]
    assert [event.player for event in paid] == ["north", "south"]


@pytest.mark.parametrize("name", ["surrendered", "super_match", "own_lines"])
def test_a_rules_file_of_1_2_gives_the_same_game(name):
    assert Rules.load(LATER_FILES / f"{name}.toml") == LATER[name].rules


def test_a_chart_of_1_2_keeps_the_splits_that_index_plays_left_as_ph():
    chart = Chart.load(LATER_FILES / "classic_at_6.csv")
    assert chart.to_csv() == (LATER_FILES / "classic_at_6.csv").read_text("utf-8")
    assert chart.choose("2 2", "3", ["hit", "stand", "split"]) == "split"


def test_with_rules_its_ph_has_the_published_meaning_as_it_had_in_1_2():
    path = LATER_FILES / "classic_at_6.csv"
    chart = Chart.load(path, rules=presets.CLASSIC)  # It has no double after a split.
    # The Ps that ends a line is that of nines against an ace. On tens it is no mark.
    assert chart.to_csv() == path.read_text("utf-8").replace("Ph", "H").replace("Ps\n", "S\n")


def test_a_chart_and_index_plays_of_1_2_load_whole():
    chart = Chart.load(LATER_FILES / "super_fun_21.csv", rules=presets.SUPER_FUN_21)
    assert chart.to_csv() == (LATER_FILES / "super_fun_21.csv").read_text("utf-8")
    assert IndexPlays.load(LATER_FILES / "plays.csv") == values_of_1_2()["plays"]


@pytest.mark.parametrize(("name", "today"), saved_by_2_0().items())
def test_a_save_of_2_0_loads_whole_and_the_same_seeds_still_make_it(name, today):
    options = {"funds": funds, "pay": pay} if name == "paying" else {}
    again = type(today).from_json(golden(name, "2.0"), **options)
    first, *others = map(contents, (golden(name, "2.0"), again.to_json(), today.to_json()))
    assert others == [first, first]
