"""The trainer, played by typing."""

import io
import json
import runpy

import pytest

from blackjack_rules import presets
from tests.helpers import ROOT, long


@pytest.fixture
def file(tmp_path):
    return tmp_path / "mistakes.json"


@pytest.fixture
def train(monkeypatch, capsys, file):
    def run(typed, game="classic"):
        monkeypatch.setattr("sys.argv", ["trainer.py", game, "--file", str(file), "--seed", "1"])
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        runpy.run_path(str(ROOT / "examples" / "trainer.py"), run_name="__main__")
        return capsys.readouterr().out

    return run


def test_a_remembered_mistake_is_asked_again_until_it_is_put_right(train, file):
    file.write_text('[["hard 11", "6"]]')
    output = train("fold\nStand\n")
    assert "no such action" in output
    assert "The chart says double for hard 11 against 6.\nThat costs 8" in output
    assert output.endswith("To practise: hard 11 against 6 (2)\n")
    assert train("double\n").endswith("To practise: hard 11 against 6 (1)\n")
    output = train("double\n")
    assert "Right." in output
    assert "To practise" not in output
    assert json.loads(file.read_text()) == []


@pytest.mark.parametrize("game", [n if n == "power" else long(n) for n in presets.names()])
def test_a_player_who_never_draws_collects_mistakes(train, file, game):
    output = train("stand\nkeep\ndecline\n" * 12, game)
    assert output.count("Right.") + output.count("The chart says") >= 12
    assert json.loads(file.read_text())


def test_another_games_mistakes_are_refused(train, file, capsys):
    file.write_text('[["keep hard 10", "6"]]')
    with pytest.raises(SystemExit):
        train("")
    assert "cannot drill keep hard 10" in capsys.readouterr().err


@pytest.mark.parametrize("text", ["", "[1]", '{"decks": 2}'])
def test_a_file_that_holds_something_else_is_refused_and_kept(train, file, capsys, text):
    file.write_text(text)
    with pytest.raises(SystemExit):
        train("stand\n")
    assert "cannot read the mistakes" in capsys.readouterr().err
    assert file.read_text() == text


def test_a_cell_that_one_deck_cannot_deal_is_passed_over(train, file):
    file.write_text('[["soft 14 with 4 cards", "A"]]')
    output = train("stand\n" * 3, "super_fun_21")
    assert output.count("Right.") + output.count("The chart says") == 3
