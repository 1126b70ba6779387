import json

import pytest

from blackjack_rules import InputError, Rules, SimulationError, presets
from blackjack_rules.simulation import CountingSystem, simulate
from blackjack_rules.strategy import Chart, basic_strategy

SHOE_GAME = presets.CLASSIC.replace(penetration=0.6)


def always_split(view):
    return "split"


def test_a_report_without_a_seed_names_the_one_that_repeats_it():
    report = simulate(Rules(), 200, path="engine")
    assert simulate(Rules(), 200, path="engine", seed=report.seed) == report


def test_the_report_prints_and_converts():
    counting = CountingSystem(ramp={1: 3}, insure_at=0)
    report = simulate(SHOE_GAME, 1000, boxes=2, counting=counting, seed=1, path="engine")
    plain = json.loads(json.dumps(report.to_dict(), allow_nan=False))
    assert plain == report.to_dict()
    assert sum(plain["outcomes"].values()) == pytest.approx(1)
    raised = sum(row["rounds"] for row in plain["by_true_count"] if row["true_count"] >= 1)
    assert report.average_bet == pytest.approx(2 * (1000 + 2 * raised) / 1000)
    assert report.times_insured > 0
    assert 7 < report.cards_per_round < 9
    for words in (f"{report.house_edge:.4%}", "1,000 (engine path)", "blackjack", "True count"):
        assert words in str(report)


def test_a_choose_method_is_what_plays_whatever_else_its_object_is():
    class Standing:
        def choose(self, hand, upcard, legal):
            return "stand"

    class Network(Standing):
        __call__ = staticmethod(always_split)

    class OwnChart(Standing, Chart):
        pass

    policies = Standing(), Network(), OwnChart(basic_strategy(Rules()).to_dict())
    assert len({simulate(Rules(), 100, strategy=policy, seed=1) for policy in policies}) == 1
    with pytest.raises(InputError, match="as_policy"):
        simulate(Rules(), strategy=lambda hand, upcard: "stand")


@pytest.mark.parametrize(
    "function", [lambda h, u: h.total, lambda h, u: u.value, lambda h, u: u > 6]
)
def test_a_function_of_a_hand_and_an_upcard_by_other_names_is_told_of_as_policy(function):
    with pytest.raises(SimulationError, match="as_policy"):
        simulate(Rules(), 200, strategy=function, seed=1)


def test_one_shoe_has_no_standard_error():
    assert simulate(SHOE_GAME, 2, path="engine").to_dict()["standard_error"] is None


def test_the_default_bet_is_never_rounded():
    whole = presets.CLASSIC.replace(money_unit=1)
    exact, default, small = (
        simulate(rules, 500, seed=1, path="engine", bet=bet).house_edge
        for rules, bet in ((presets.CLASSIC, None), (whole, None), (whole, 1))
    )
    assert exact == default < small


@pytest.mark.parametrize(
    "options",
    [
        {"rounds": 0}, {"rounds": 1.5}, {"boxes": 6}, {"workers": 0}, {"path": "gpu"}, {"bet": 0.5},
        {"strategy": "basic"}, {"counting": {}}, {"executor": 4}, {"progress": True}, {"seed": -1},
        {"strategy": always_split, "path": "compiled"},
    ],
    ids=" ".join,
)  # fmt: skip
def test_bad_options_are_refused_by_name(options):
    with pytest.raises(InputError, match=list(options)[-1]):
        simulate(presets.CLASSIC, **options)
