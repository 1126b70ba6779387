import json

import pytest

from blackjack_rules import Rules, json_schema, presets


def test_rules(command):
    assert command("rules Power") == (0, presets.POWER.describe() + "\n", "")
    assert Rules.from_dict(json.loads(command("rules classic --json")[1])) == presets.CLASSIC
    assert Rules.from_toml(command("rules loose.toml --toml")[1]).power_double_after_split


def test_presets(command):
    listed = [{"preset": key, "name": presets.get(key).name} for key in presets.names()]
    assert command.json("presets")["presets"] == command.csv("presets") == listed
    assert command.words("presets") == [" ".join(row.values()) for row in listed]


def test_schema(command):
    assert json.loads(command.text("schema rules")) == json_schema("rules")
    assert json.loads(command.text("schema round-view")) == json_schema("round_view")


@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("decks=8", 8),
        ("'decks = 8'", 8),
        ("Dealer-Hits-Soft-17=yes", True),
        ("surrender=Late", "late"),
        ("blackjack_pays=6:5", "6:5"),
        ("blackjack_pays=11:10", "11:10"),
        ("""'blackjack_pays="6:5"'""", "6:5"),
        ("penetration=75%", 0.75),
        ("money_unit=0.10", "0.1"),
        ("double_totals=11", [11]),
        ("double_totals=9-11", [9, 10, 11]),
        ("double_totals=[9-11]", [9, 10, 11]),
        ("double_totals=[10,11]", [10, 11]),
        ("removed_ranks=[T]", ["T"]),
        ("side_bets=21+3,buster", ["21+3", "buster"]),
        ("side_bets=[21+3,buster]", ["21+3", "buster"]),
        ("""'side_bets=["21+3"]'""", ["21+3"]),
        (
            """'bonuses=[{name="x",pays=2,totals=[21]}]'""",
            [{"name": "x", "pays": 2, "totals": [21]}],
        ),
        ("name=21", "21"),
        ("'name=[a=b] #2'", "[a=b] #2"),
        ("""'name="A b"'""", "A b"),
    ],
)
def test_set_reads_a_value_with_or_without_the_quotes_of_a_file(command, setting, value):
    key = setting.strip("'").partition("=")[0].strip().lower().replace("-", "_")
    changed = presets.CLASSIC.replace(**{key: value})
    found = Rules.from_dict(command.json(f"rules classic --set {setting}"))
    assert (found, found.name) == (changed, changed.name)


def test_settings_that_need_each_other_come_in_any_order(command):
    found = command.json("rules loose.toml --set blackjack_pays=4:3 --set money_unit=1")
    assert (found["blackjack_pays"], found["power_double_after_split"]) == ("4:3", True)


def test_a_dotted_key_changes_one_line_of_a_side_bet(command):
    line = "rules classic --set side_bets=21+3,buster --set side_bets.21+3.pays.flush=9"
    assert command.json(line)["side_bets"] == {"21+3": {"pays": {"flush": 9}}, "buster": {}}
