"""The rows and columns that other games need."""

import pytest

from blackjack_rules import InputError, Rules, presets
from blackjack_rules.analysis import action_values, house_edge
from blackjack_rules.strategy import Chart, basic_strategy
from tests.helpers import long_except, play

GAMES = [presets.SPANISH_21, presets.FREE_BET, presets.DOUBLE_EXPOSURE, presets.SWITCH]


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "advice"),
    [
        (presets.SPANISH_21, "K 4 5 9", "", "stand"),
        (presets.SPANISH_21, "2 2 3 9 3 3 4", "hit hit hit", "hit"),
        (presets.SPANISH_21, "5 K 6 9 2", "double", "rescue"),
        (presets.SPANISH_21, "5 6 6 9 2", "double", "stand"),
        (presets.FREE_BET, "8 9 8 9 9 9", "split", "stand"),
        (presets.FREE_BET, "8 9 8 9 9 9", "split stand", "hit"),
        (presets.DOUBLE_EXPOSURE, "T T 9 T", "", "hit"),
        (presets.DOUBLE_EXPOSURE, "T T T 6", "", "split"),
    ],
)
def test_the_charts_play_is_the_best(rules, cards, actions, advice):
    view = play(rules, cards, actions).view()
    assert basic_strategy(rules).advise(view) == advice
    pytest.importorskip("numpy")
    values = action_values(rules, view)
    assert max(values, key=values.get) == advice


@pytest.mark.parametrize(
    ("cards", "advice"), [("T 5 9 6 T 8", "switch"), ("T 5 9 T 6 8", "decline")]
)
def test_advice_on_whether_to_switch(cards, advice):
    view = play(presets.SWITCH, cards, bets=[10, 10]).view()
    assert basic_strategy(presets.SWITCH).advise(view) == advice
    assert basic_strategy(Rules()).advise(view) == "decline"
    pytest.importorskip("numpy")
    values = action_values(presets.SWITCH, view)
    assert max(values, key=values.get) == advice


@pytest.mark.parametrize(
    "rules", long_except(GAMES, presets.FREE_BET), ids=lambda rules: rules.name
)
def test_a_chart_reads_back_and_gives_up_little(rules):
    chart = basic_strategy(rules)
    assert (
        Chart.from_csv(chart.to_csv())
        == Chart.from_csv(str(chart))
        == Chart(chart.to_dict())
        == chart
    )
    pytest.importorskip("numpy")
    assert 0 < house_edge(rules, chart) - house_edge(rules) < 0.00002


def test_a_chart_is_refused_where_it_cannot_tell():
    with pytest.raises(InputError, match="dealer shows two cards"):
        basic_strategy(presets.DOUBLE_EXPOSURE).choose("T 6", "T", ["hit", "stand"])
    with pytest.raises(InputError, match="depends on both hands"):
        basic_strategy(presets.SWITCH).choose("T 6", "T", ["decline", "switch"])
    assert basic_strategy(presets.DOUBLE_EXPOSURE).choose("T 6", "T 6", ["hit", "stand"]) == "stand"
