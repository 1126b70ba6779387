import json

import pytest

from blackjack_rules import presets
from blackjack_rules.analysis import house_edge, par_sheet

pytest.importorskip("numpy")


def test_sheet(command):
    sheet = par_sheet(presets.CLASSIC)
    assert command.text("par-sheet classic") == f"{sheet}\n"
    assert command.text("par-sheet classic --csv") == sheet.to_csv()
    assert command.json("par-sheet classic") == json.loads(json.dumps(sheet.to_dict()))


def test_sheet_of_a_bet(command):
    found = command.json("par-sheet classic --set money_unit=1 --bet 5")
    rounded = house_edge(presets.CLASSIC.replace(money_unit=1), bet=5)
    assert found["house_edge"] == pytest.approx(rounded, abs=1e-10)


def test_sheet_of_a_chart_file(command, tmp_path):
    (tmp_path / "mine.csv").write_text(command.text("chart classic --csv"))
    found = command.json("par-sheet classic --chart mine.csv")
    assert found["house_edge"] == pytest.approx(0.002021, abs=5e-7)


def test_compare_a_game_with_a_change_to_it(command):
    before, after = map(house_edge, (presets.CLASSIC, presets.CLASSIC.replace(blackjack_pays=1.2)))
    line, gain = "compare classic --set blackjack_pays=6:5", after - before
    assert command.json(line) == {
        "before": {"name": "Classic Blackjack", "house_edge": before},
        "after": {"name": "Classic Blackjack", "house_edge": after},
        "options": [
            {
                "option": "blackjack_pays",
                "before": "3:2",
                "after": "6:5",
                "alone": gain,
                "in_turn": gain,
            }
        ],
    }
    assert [list(row.values()) for row in command.csv(line)] == [
        ["blackjack_pays", '"3:2"', '"6:5"', str(gain), str(gain)],
        ["house_edge", str(before), str(after), "", str(gain)],
    ]
    assert f"blackjack_pays 3:2 6:5 {gain:+.4%} {gain:+.4%}" in command.words(line)


def test_set_changes_the_second_game(command):
    (effect,) = command.json("compare vegas_strip atlantic_city --set decks=4")["options"]
    assert (effect["option"], effect["after"], effect["alone"] < 0) == ("surrender", "late", True)


@pytest.mark.long
def test_compare_shows_lists_briefly_and_a_change_that_is_no_game_alone(command):
    lines = command.words(
        "compare classic --set blackjack_pays=4:3 --set money_unit=1 --set double_totals=10,11 "
        """--set 'bonuses=[{name="x",pays=2,min_cards=7}]' --set insurance=no"""
    )
    starts = "blackjack_pays 3:2 4:3 no game +", "double_totals any 10,11 +", "bonuses none 1 line "
    for start in (*starts, "insurance true false +0.0000%"):
        assert any(line.startswith(start) for line in lines), start


@pytest.mark.long
@pytest.mark.parametrize(
    ("games", "order"),
    [
        ("plain.toml pair.toml", ["switch", "side_bets"]),
        ("pair.toml plain.toml", ["side_bets", "switch"]),
    ],
)
def test_compare_games_in_which_a_pair_bet_comes_and_goes_with_the_switch(
    command, tmp_path, games, order
):
    (tmp_path / "plain.toml").write_text("infinite_deck = true")
    (tmp_path / "pair.toml").write_text(
        'infinite_deck = true\nswitch = true\nside_bets = ["super_match"]'
    )
    found = command.json(f"compare {games}")
    first, second = found["options"]
    assert ([first["option"], second["option"]], second["alone"]) == (order, None)
    whole = found["after"]["house_edge"] - found["before"]["house_edge"]
    assert first["in_turn"] + second["in_turn"] == pytest.approx(whole)


def test_sheet_says_how_often_a_natural_returns_a_side_bet(command):
    note = f"bust_it is returned on a natural, with a chance of {2 * 8 / 104 * 32 / 103:.4%}."
    assert note in command.text("par-sheet classic --set side_bets=bust_it")
