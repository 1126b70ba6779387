"""Saves and files that release 1.1 wrote. They must open in every later one."""

import json

import pytest

from blackjack_rules import Round, Rules, Table, presets
from blackjack_rules.simulation import IndexPlays
from blackjack_rules.strategy import Chart
from tests.helpers import DATA, results
from tests.stored import saved_by_1_1, values_of_1_1

TODAY = saved_by_1_1()
FILES = DATA / "files" / "1.1"


def golden(name):
    return (DATA / "saves" / "1.1" / f"{name}.json").read_text("utf-8")


def loaded(name):
    return type(TODAY[name]).from_json(golden(name))


@pytest.mark.parametrize("name", TODAY)
def test_a_save_loads_whole_and_the_same_seeds_still_make_it(name):
    saves = golden(name), loaded(name).to_json(), TODAY[name].to_json()
    first, *others = map(json.loads, saves)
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


def test_own_bets_whose_names_are_now_built_in_are_written_back_byte_for_byte():
    """This hot_3 has the very lines of the built-in one, and this bust_it has not."""
    rules = Rules.load(FILES / "own_bets.toml")
    assert rules.side_bets["hot_3"] == Rules(side_bets=["hot_3"]).side_bets["hot_3"]
    for same in (rules, rules.replace(), Rules.from_dict(rules.to_dict())):
        assert same.to_toml() == (FILES / "own_bets.toml").read_text("utf-8")
    for kind, name in [(Round, "own_bets_round.json"), (Table, "own_bets_table.json")]:
        save = (FILES / name).read_text("utf-8")
        assert kind.from_json(save).to_json() == save


def test_an_own_bust_it_is_not_pushed_by_a_natural():
    game = Round.from_json((FILES / "own_bets_round.json").read_text("utf-8"))
    assert (results(game), game.audit()) == ([("blackjack", 15), ("win", 10), ("win", 10)], ())
