"""The cell that decides a view, and the review of a round."""

import pickle
import random

import pytest

from blackjack_rules import InputError, LiveRound, Round, Rules, presets
from blackjack_rules.analysis import action_values
from blackjack_rules.strategy import Chart, Decision, basic_strategy, review
from tests.helpers import play
from tests.strategy.charts import random_chart

ACTIONS_OF = {
    "H": ["hit"],
    "S": ["stand"],
    "D": ["double"],
    "W": ["power_double"],
    "P": ["split"],
    "X": ["power_split"],
    "R": ["surrender", "rescue"],
}


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "cell"),
    [
        (presets.CLASSIC, "T K 6 5", "", ("hard 16", "10")),
        (presets.CLASSIC, "8 A 8 5", "", None),
        (presets.CLASSIC, "A A K 5", "", None),
        (presets.CLASSIC, "8 A 8 5", "decline", ("pair 8", "A")),
        (presets.CLASSIC, "8 6 8 5 8", "split", ("hard 16", "6")),
        (presets.POWER, "T 6 6", "", ("power split 6+10", "6")),
        (presets.POWER, "T A 6", "decline", ("hard 16", "A")),
        (presets.POWER, "6 6 4 2", "power_double", ("keep hard 10", "6")),
        (presets.SPANISH_21, "6 6 4 5 2", "double", ("doubled hard 12", "6")),
        (presets.SPANISH_21, "6 6 4 5 K", "double", None),
        (presets.DOUBLE_EXPOSURE, "T A 6 5", "", ("hard 16", "S16")),
    ],
)
def test_the_cell_that_decides(rules, cards, actions, cell):
    assert basic_strategy(rules).cell(play(rules, cards, actions).view()) == cell


def test_the_cells_of_an_early_surrender_and_a_switch():
    offer = play(Rules(surrender="early"), "T K 6 5").view()
    assert basic_strategy(presets.ATLANTIC_CITY).cell(offer) == ("hard 16", "10")
    switch = play(presets.SWITCH, "T 5 6 6 T 9", bets=[10, 10]).view()
    cell = basic_strategy(presets.SWITCH).cell(switch)
    assert (cell.row, cell.upcard) == ("worth hard 16", "6")
    assert basic_strategy(Rules()).cell(switch) is None


def test_a_round_that_is_over_has_no_cell():
    with pytest.raises(InputError, match="is over"):
        basic_strategy(Rules()).cell(play(Rules(), "T 9 T 9", "stand").view())


@pytest.mark.parametrize("name", ["power", "spanish_21", "free_bet", "atlantic_city"])
def test_the_advice_is_the_first_legal_play_of_the_cell(name):
    rules, chart, chance = presets.get(name), random_chart(1), random.Random(name)
    rows, checked = chart.to_dict(), 0
    for seed in range(150):
        game = Round.deal(rules, [10], rules.new_shoe(seed))
        while not game.is_over:
            view = game.view()
            if not (cell := chart.cell(view)):
                assert chart.advise(view) == view.default_action or "keep" in view.legal_actions
            elif (text := rows[cell.row][cell.upcard]).isdigit():
                assert (chart.advise(view) == "keep") == (int(text) <= view.active_hand.total <= 21)
            else:
                plays = [action for letter in text.upper() for action in ACTIONS_OF[letter]]
                assert chart.advise(view) == next(a for a in plays if a in view.legal_actions)
                checked += 1
            game = game.apply(chance.choice(view.legal_actions))
    assert checked > 100


def test_following_the_chart_costs_nothing_and_the_exact_cards_can_beat_it():
    game = play(presets.CLASSIC, "T 4 2 9 5 5 5")
    assert review(game.apply("stand")) == (Decision(0, "stand", "stand", 0),)
    values = action_values(presets.CLASSIC, "T 2", "4")
    (hit,) = review(game.apply("hit"))
    assert hit.cost == pytest.approx(values["stand"] - values["hit"])
    assert -0.01 < hit.cost < 0


@pytest.mark.parametrize("bet", [1, 500])
def test_a_cost_is_in_opening_bets(bet):
    # Insurance stakes half a bet, and pays 2:1 on the 96 tens among 309 unseen cards.
    (insured,) = review(play(Rules(), "9 A 9 5", "insure", bets=[bet]))
    assert insured.cost == pytest.approx(0.5 * (1 - 3 * 96 / 309))


def test_unfinished_void_and_live_rounds_are_reviewed_alike():
    game = play(Rules(), "8 6 8 T 3 2", "split hit")
    live = LiveRound.deal(Rules(), [10]).feed("8S").feed("6S").feed("8S").feed(None)
    live = live.apply("split").feed("3S").apply("hit")
    decisions = review(game)
    assert [(d.step, d.action, d.advised) for d in decisions] == [
        (0, "split", "split"),
        (1, "hit", "double"),
    ]
    assert decisions[1].cost > 0.3
    assert review(game.void()) == review(live) == review(live.void()) == decisions
    assert review(game.at(0)) == review(LiveRound.deal(Rules(), [10])) == ()
    assert pickle.loads(pickle.dumps(decisions)) == decisions


@pytest.mark.long
@pytest.mark.parametrize("name", presets.names())
def test_every_decision_of_a_preset_has_a_cost(name):
    rules, chance = presets.get(name), random.Random(name)
    for seed in range(4):
        game = Round.deal(rules, [10] * min(rules.max_boxes, 2), rules.new_shoe(seed))
        while not game.is_over:
            game = game.apply(chance.choice(game.legal_actions))
        decisions = review(game)
        assert tuple(decision.action for decision in decisions) == game.actions
        assert all((d.cost == 0) == (d.action is d.advised) and d.cost < 4 for d in decisions)


def test_a_review_goes_by_the_chart_that_it_is_given():
    rows = basic_strategy(Rules()).to_dict()
    rows["hard 19"]["6"] = "H"
    (decision,) = review(play(Rules(), "T 6 9 T 5", "stand"), Chart(rows))
    assert decision.advised == "hit"
    assert decision.cost < -1


def test_a_wrong_double_for_less_is_not_priced_as_a_full_one():
    game = play(Rules(double_for_less=True), "T 6 9 T 5").apply("double", amount=1)
    assert review(game) == (Decision(0, "double", "stand", None),)


def test_a_review_needs_a_round_and_a_chart():
    game = play(Rules(), "T 6 9 T")
    with pytest.raises(InputError, match="Round or a LiveRound, not RoundView"):
        review(game.view())
    with pytest.raises(InputError, match="chart must be"):
        review(game, "basic")
