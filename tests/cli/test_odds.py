import json

import pytest

from blackjack_rules import presets
from blackjack_rules.analysis import action_values, dealer_odds, house_edge, side_bet_odds

pytest.importorskip("numpy")


def test_edge_warns_when_the_player_has_the_advantage(command):
    status, output, errors = command("edge power")
    assert (status, "0.1028%" in output, errors) == (0, True, "")
    status, output, errors = command("edge loose.toml --json")
    assert json.loads(output)["house_edge"] == pytest.approx(-0.01279353, abs=1e-8)
    assert (status, errors) == (0, "warning: the player has the advantage, by 1.2794%\n")


def test_edge_of_a_chart_file(command, tmp_path):
    (tmp_path / "mine.csv").write_text(command("chart classic --csv")[1])
    assert "0.2021% of the opening bet (chart)" in command("edge classic --chart mine.csv")[1]


@pytest.mark.parametrize(
    ("flags", "cards"),
    [
        ("--removed 9,AH --removed '8 8'", "9 AH 8 8"),
        ("--removed 9:2,A,8:0", "9 9 A"),
        ("--removed T:9", "T T T J J Q Q K K"),
        ("--removed T:3,K", "T T T K"),
    ],
)
def test_removed_cards(command, flags, cards):
    assert command.json(f"edge power {flags}")["house_edge"] == house_edge(
        presets.POWER, removed=cards
    )


def test_removed_tens_mean_what_they_do_to_the_library(command):
    found = command.json("edge classic --removed T:20")["house_edge"]
    assert found == house_edge(presets.CLASSIC, removed={"T": 20})
    status, output, errors = command("side-bets power perfect_pairs --removed T:20")
    assert (status, output, "suits matter" in errors) == (1, "", True)


def test_side_bets_are_printed_by_title_and_exported_by_name(command):
    line = "side-bets power lucky_lucky"
    assert "Lucky Lucky" in command.text(line)
    assert "_" not in command.text(line)
    assert command.csv(line)[0]["bet"] == "lucky_lucky"


def test_removed_tens_leave_room_for_those_in_play(command):
    found = command.json("hand classic T,T T --set decks=1 --removed T:12")["values"]
    rules = presets.CLASSIC.replace(decks=1)
    assert found == pytest.approx(action_values(rules, "T T", "T", removed=list("JQK" * 4)))


def test_hand_lists_the_best_action_first(command):
    values = action_values(presets.CLASSIC, "8 8", "6")
    found = command.json("hand classic 8,8 6")
    assert (found["cards"], found["upcard"], found["values"]) == ("8 8", "6", values)
    rows = command.csv("hand classic 8,8 6")
    assert [row["action"] for row in rows] == ["split", "stand", "hit", "double"]
    assert float(rows[0]["value"]) == values["split"]
    assert command.words("hand classic 'TS 6D' KH")[3:5] == ["hit -0.5240", "stand -0.5419"]


def test_seen_holds_the_tables_cards_and_the_errors_name_the_flags(command):
    hand = "hand classic TS,6D KH"
    assert command.json(f"{hand} --seen TS,5:2,6D,KH") == command.json(f"{hand} --removed 5,5")
    assert command.json("dealer classic 6 --seen 6:2") == command.json(
        "dealer classic 6 --removed 6"
    )
    assert command.json("dealer classic --seen 6") == command.json("dealer classic --removed 6")
    assert "as --seen instead" in command(f"{hand} --removed TS,6D,KH")[2]
    assert command(f"{hand} --seen TS,6D")[2].endswith("as --removed\n")
    assert "not allowed with" in command(f"{hand} --seen TS,6D,KH --removed 5")[2]


def test_hand_against_both_dealer_cards(command):
    assert command.json("hand double_exposure T,9 T,8")["values"]["stand"] == 1


def test_dealer_has_a_row_for_each_upcard(command):
    found = command.json("dealer classic")["upcards"]
    assert found == {
        **{card: dealer_odds(presets.CLASSIC, card) for card in "23456789TA"},
        "any": dealer_odds(presets.CLASSIC),
    }
    assert float(command.csv("dealer classic")[4]["22"]) == found["6"]["22"]
    assert command.words("dealer classic 6")[3].endswith("8.16% 34.05% 42.21%")


def test_dealer_after_a_peek_and_with_both_cards(command):
    odds = dealer_odds(presets.CLASSIC, "A", removed="5 5", peeked=True)
    assert command.json("dealer classic A --peeked --removed 5:2")["upcards"] == {"A": odds}
    assert command.json("dealer double_exposure T,8")["upcards"]["T 8"]["18"] == 1


def test_dealer_leaves_out_only_the_upcards_that_are_gone(command):
    found = command.json("dealer classic --set removed_ranks=2,T --removed A:8,J:8,K:8")
    assert list(found["upcards"]) == [*"3456789T", "any"]


@pytest.mark.long
def test_a_built_in_side_bet_that_the_game_does_not_list(command):
    bet = command.json("side-bets power Perfect-Pairs")["side_bets"]["perfect_pairs"]
    assert bet["house_edge"] == pytest.approx(0.061093, abs=5e-7)
    assert bet["lines"]["perfect"] == {"pays": 25, "chance": pytest.approx(5 / 311)}
    assert "Perfect 25:1 1.6077% 62.2" in command.words("side-bets power perfect_pairs")
    assert "Perfect 25:1 0.0000% never" in command.words("side-bets power --set decks=1")


def test_side_bets_warn_when_the_player_has_the_advantage(command):
    status, _, errors = command("side-bets spanish_21 perfect_pairs")
    assert (status, errors.count("the player has the advantage on Perfect Pairs")) == (0, 1)


def test_side_bets_are_the_games_own_at_its_odds(command):
    rows = command.csv("side-bets power --set side_bets.royal_match.pays.royal=30 --removed KH:6")
    rules = presets.POWER.replace(side_bets=["royal_match"])
    chances = side_bet_odds(rules, "royal_match", removed={"KH": 6})
    assert [(row["line"], float(row["pays"]), float(row["chance"])) for row in rows] == [
        ("royal", 30, chances["royal"]),
        ("suited", 2.5, chances["suited"]),
    ]


def test_a_users_names_stay_text(command, tmp_path):
    (tmp_path / "odd.toml").write_text(
        'name = "a\\u001b[2J"\n'
        'side_bets."=1+1" = {of = "hand", lines = [{name = "@x", pays = 9, same = ["rank"]}]}'
    )
    (row,) = command.csv("side-bets odd.toml")
    assert (row["bet"], row["line"]) == ("'=1+1", "'@x")
    for line in ("side-bets odd.toml", "hand odd.toml T,6 T", "dealer odd.toml 6"):
        assert command.text(line).startswith("a\\x1b[2J")


def test_side_bets_show_each_way_to_push(command):
    line = "side-bets classic bust_it over_13 --set side_bets.over_13.pays.over=0"
    natural = 2 * 8 / 104 * 32 / 103
    bets, shown = command.json(line)["side_bets"], command.words(line)
    assert bets["bust_it"]["natural_pushes"] == pytest.approx(natural)
    assert "natural_pushes" not in bets["over_13"]
    assert f"(player's natural) push {natural:.4%} 20.9" in shown
    assert shown[-1].startswith("Over push ")
    rows = [row for row in command.csv(line) if row["bet"] == "bust_it"]
    returned = sum((1 + float(row["pays"])) * float(row["chance"]) for row in rows)
    assert 1 - returned == pytest.approx(bets["bust_it"]["house_edge"])


@pytest.mark.long
def test_a_bet_on_a_pair_is_listed_only_for_a_game_with_a_switch(command):
    assert "super_match" in command.json("side-bets switch")["side_bets"]
    assert "super_match" not in command.json("side-bets classic")["side_bets"]
    assert "needs switch" in command("side-bets classic super_match")[2]


def test_a_surrender_after_a_hit_is_valued(command):
    line = "hand atlantic_city 5,4,7 T"
    assert "surrender" not in command.json(line)["values"]
    assert command.json(f"{line} --set surrender_any_cards=yes")["values"]["surrender"] == -0.5
