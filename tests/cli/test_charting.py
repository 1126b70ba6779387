import json
import sys

import pytest

from blackjack_rules import presets
from blackjack_rules.strategy import Chart, basic_strategy


def test_chart(command, monkeypatch):
    chart = basic_strategy(presets.POWER)
    assert Chart(json.loads(command("chart power --json")[1])) == chart
    assert command("chart power --html")[1] == chart.to_html() + "\n"
    assert command("chart power")[1] == f"{chart}\n"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert command("chart power")[1] == chart.to_text(color=True) + "\n"


def test_the_chart_of_a_dealt_down_shoe(command):
    pytest.importorskip("numpy")
    chart = Chart(command.json("chart classic --removed 4:6,5:6"))
    assert chart == basic_strategy(presets.CLASSIC, removed={"4": 6, "5": 6})
    assert chart != basic_strategy(presets.CLASSIC)


@pytest.mark.parametrize(("count", "play"), [(-1.5, "H"), (0, "H"), (2, "S")])
def test_the_chart_at_a_count(command, count, play):
    chart = command.json(f"chart classic --indices plays.csv --count {count}")
    assert chart["hard 12"]["3"] == play


@pytest.mark.parametrize("line", ["chart {} --count 3", "simulate {} --penetration .5 --rounds 10"])
def test_index_plays_are_read_for_the_game_and_by_the_columns_given(command, tmp_path, line):
    (tmp_path / "mine.csv").write_text("hand,dealer,Trigger,play\n14,10,3,surrender")
    allows, forbids = (f"{line.format(g)} --indices mine.csv" for g in ("atlantic_city", "classic"))
    assert "has no column 'index'" in command(allows)[2]
    assert "as in --column 'Trigger=index'" in command(allows)[2]
    assert command(f"{allows} --column Trigger=index")[0] == 0
    assert "line 2: these rules do not allow" in command(f"{forbids} --column Trigger=index")[2]
