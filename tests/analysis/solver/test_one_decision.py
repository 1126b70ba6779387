"""Action values under a policy, against tiny shoes played through Round and a plain recursion."""

from fractions import Fraction
from functools import cache

import pytest

from blackjack_rules import Action, InputError, Round, Rules, presets
from blackjack_rules.analysis import action_values
from blackjack_rules.strategy import as_policy, basic_strategy
from tests.analysis.test_policies import GAMES, Asks, Whim
from tests.analysis.tiny_shoe import TinyShoe, splitting_everything
from tests.helpers import long_except, play
from tests.round.test_properties import random_course

pytest.importorskip("numpy")


class EveryAction(TinyShoe):
    """Tries every action at each decision that it comes to, and then plays on by its policy."""

    def values(self, worlds, moves=()):
        """Yield each view that the policy reaches, with the mean net of each of its actions."""
        alike = {}
        for chance, cards, game in worlds:
            if not game.is_over:
                alike.setdefault(game.view(), []).append((chance, cards))
        for view, hidden in alike.items():
            weight, nets = sum(chance for chance, _ in hidden), {}
            for action in view.legal_actions:
                course = (*moves, (action, None))
                after = [world for h in hidden for world in self.worlds(*h, course)]
                nets[action] = float(self.net(after, course) / weight) * len(self.bets)
                if action == self.chart.advise(view):
                    yield from self.values(after, course)
            yield view, nets


def is_the_whole_round(view):
    """A value leaves out insurance that is placed, and other hands once play has begun."""
    is_alone = len(view.boxes) == len(view.boxes[0].hands) == 1
    return (is_alone or view.phase == "switch") and not any(box.insurance for box in view.boxes)


def check(rules, cards, policy):
    tiny, phases = EveryAction(rules, cards, policy), set()
    for view, nets in tiny.values(tiny.worlds(Fraction(1), (), ())):
        if is_the_whole_round(view):
            found = action_values(rules, view, removed=tiny.removed, policy=policy)
            assert found == pytest.approx(nets, abs=1e-12), view
            phases.add(view.phase)
    return phases


@pytest.mark.parametrize("name", long_except(GAMES, "offers"))
def test_each_value_under_a_whim_is_that_of_a_tiny_shoe(name):
    rules, cards = GAMES[name]
    if rules.switch:
        rules = rules.replace(surrender="none", insurance=False, even_money=False)
    wanted = {"offers": "early_surrender", "power": "keep_or_replace", "switch": "switch"}
    phases = check(rules, cards, Whim(2, splits=rules.max_hands > 1 or rules.switch))
    assert wanted.get(name, "playing") in phases


@pytest.mark.long
def test_each_value_under_a_chart_that_splits_is_that_of_a_tiny_shoe():
    assert check(*GAMES["power splits"], splitting_everything(presets.POWER)) == {"playing"}


@pytest.mark.long
def test_a_switch_under_a_chart_is_that_of_a_tiny_shoe():
    rules, cards = GAMES["switch"]
    rules = rules.replace(surrender="none", insurance=False, even_money=False)
    assert "switch" in check(rules, cards, basic_strategy(presets.SWITCH))


SOME_GAMES = ["power", "free_bet", "spanish_21", "double_exposure", "super_fun_21"]


@pytest.mark.parametrize("name", long_except(SOME_GAMES, "power"))
def test_split_and_doubled_hands_have_the_same_values_by_a_charts_cells_and_by_its_choose(name):
    chart, split_hands = basic_strategy(presets.get(name)), 0
    rules = presets.get(name).replace(power_double_after_split=True, double_for_less=True)
    for seed in range(8):
        game = Round.deal(rules, [10], rules.new_shoe(seed, top="8S 6D 8H"))
        game = game.apply("split") if "split" in game.legal_actions else game
        for view in (step.view() for step in random_course(game, seed)[:-1]):
            asked = action_values(rules, view, policy=Asks(chart.choose))
            assert asked == pytest.approx(action_values(rules, view, policy=chart), abs=1e-12)
            split_hands += len(view.boxes[0].hands) > 1
    assert split_hands > 8


def test_a_policy_that_insures_does_so_after_it_declines_to_surrender():
    policy = Asks(lambda hand, upcard, legal: "insure" if "insure" in legal else "stand")
    rules = Rules(surrender="early")
    game = play(rules, "T A 9 5")
    at_insurance = action_values(rules, game.apply("decline").view(), policy=policy)
    assert action_values(rules, game.view(), policy=policy)["decline"] == at_insurance["insure"]
    assert at_insurance["insure"] < at_insurance["decline"]


def best_total(hard, has_ace):
    return hard + 10 * (has_ace and hard <= 11)


def drawing(then, hard, has_ace):
    values = [*range(1, 10), 10, 10, 10, 10]
    return sum(then(hard + value, has_ace or value == 1) for value in values) / Fraction(13)


@cache
def standing(total, hard=2, has_ace=False):
    """What a total wins against a 2, from an infinite deck."""
    if (dealer := best_total(hard, has_ace)) < 17:
        return drawing(lambda *after: standing(total, *after), hard, has_ace)
    return 1 if dealer > 21 else (total > dealer) - (total < dealer)


@cache
def hitting_below_20(hard, has_ace):
    if (total := best_total(hard, has_ace)) < 20:
        return drawing(hitting_below_20, hard, has_ace)
    return -1 if total > 21 else standing(total)


def test_the_textbooks_soft_13_against_a_2():
    # Example 5.4 of Sutton and Barto's Reinforcement Learning estimates it as -0.27726.
    rules = Rules(infinite_deck=True, double_totals=[])
    policy = as_policy(lambda hand, upcard: "hit" if hand.total < 20 else "stand")
    values = action_values(rules, "A 2", "2", policy=policy)
    expected = {"hit": float(hitting_below_20(3, True)), "stand": float(standing(13))}
    assert values == pytest.approx(expected, abs=1e-10)
    assert f"{values[Action.HIT]:.6f}" == "-0.277204"


def test_a_policy_that_has_learnt_since_is_asked_again():
    stands_at = [20]
    policy = as_policy(lambda hand, upcard: "hit" if hand.total < stands_at[0] else "stand")
    before = action_values(Rules(), "T 2", "9", policy=policy)["hit"]
    stands_at[0] = 17
    assert action_values(Rules(), "T 2", "9", policy=policy)["hit"] > before + 0.05


def test_a_policy_is_refused_at_an_offer_before_a_switch():
    rules = presets.SWITCH
    view = Round.deal(rules, [10, 10], rules.new_shoe(1, top="TS 9S AH 6D 7D 5C")).view()
    with pytest.raises(InputError, match="policy="):
        action_values(rules, view, policy=basic_strategy(rules))
