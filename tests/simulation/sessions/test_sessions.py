"""What a session stakes, when it ends, and what the report says of many."""

import json
import math
import pickle
import statistics
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from decimal import Decimal, localcontext
from xml.etree import ElementTree

import pytest

from blackjack_rules import InputError, Rules, SimulationError, presets
from blackjack_rules.simulation import (
    PROGRESSIONS,
    CountingSystem,
    Progression,
    _workers,
    simulate_sessions,
)
from blackjack_rules.simulation._sessions.progressions import ladder_of, next_place, step_at

EVENING = {"bankroll": 100, "bet": 10, "rounds": 20, "seed": 1}
SHOE_GAME = Rules(penetration=0.75)


def run(rules=SHOE_GAME, sessions=40, **plan):
    return simulate_sessions(rules, sessions, **{"path": "engine", **EVENING, **plan})


@pytest.mark.parametrize(
    ("progression", "results", "stakes"),
    [
        (PROGRESSIONS["martingale"], "LLPLWWL", [1, 2, 4, 4, 8, 1, 1, 2]),
        (PROGRESSIONS["dalembert"], "WLLLPWW", [1, 1, 2, 3, 4, 4, 3, 2]),
        (PROGRESSIONS["fibonacci"], "LLLLLWWW", [1, 1, 2, 3, 5, 8, 3, 1, 1]),
        (PROGRESSIONS["paroli"], "WWWWPL", [1, 2, 4, 1, 2, 2, 1]),
        (PROGRESSIONS["1-3-2-6"], "WWWWWL", [1, 3, 2, 6, 1, 3, 1]),
        (Progression([2, 1], after_loss=1, after_win=-1, then="stay"), "LLLW", [2, 1, 1, 1, 2]),
    ],
)
def test_a_progressions_stakes(progression, results, stakes):
    ladder, places = ladder_of(progression), [0]
    for result in results:
        places.append(next_place(ladder, places[-1], {"W": 1.5, "P": 0, "L": -0.5}[result]))
    assert [step_at(ladder, place) for place in places] == stakes


def martingale(nets, bankroll):
    assert bankroll == 100 + sum(nets)
    last_win = max((at for at, net in enumerate(nets) if net > 0), default=0)
    return 2 ** sum(net < 0 for net in nets[last_win:])


def test_a_name_its_data_and_a_function_play_alike():
    own = Progression([1, 2], after_loss=1, after_win="restart", then="double")
    assert run(progression="Martingale") == run(progression=own) != run()
    assert run(progression=martingale, path="auto") == run(progression=own)
    assert run(progression="D'Alembert") == run(progression=PROGRESSIONS["dalembert"])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"progression": lambda nets, bankroll: 1.5}, "whole number of base bets"),
        ({"progression": lambda nets, bankroll: bankroll / 40}, "whole number of base bets"),
        ({"progression": lambda nets, bankroll: Decimal("sNaN")}, "whole number of base bets"),
        ({"progression": lambda nets, bankroll: 0}, "whole number of base bets"),
        ({"progression": lambda nets, bankroll: nets[-1]}, "IndexError.*before round 1"),
        (
            {
                "bankroll": 10,
                "strategy": lambda view: view.default_action.replace("stand", "double"),
            },
            "cannot double: the balance does not cover it",
        ),
    ],
)
def test_a_function_that_fails_stops_the_run(options, cause):
    with pytest.raises(SimulationError, match=cause):
        run(**options)


def test_a_strategy_is_shown_only_what_the_bankroll_covers():
    offered = set()

    def stand(view):
        offered.update(view.legal_actions, (choice.action for choice in view.choices))
        return view.default_action

    run(sessions=200, bankroll=14, rounds=1, strategy=stand)
    assert offered - {"even_money"} == {"hit", "stand", "decline"}


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"bet": 101}, "bet of 101 is above the bankroll of 100"),
        ({"rules": presets.SWITCH, "bet": 60}, "each of two boxes"),
        ({"max_bet": 5}, "above the max_bet"),
        ({"stop_loss": 101}, "stop_loss of 101 is above the bankroll"),
        ({"stop_loss": -50}, "stop_loss must be above 0"),
        ({"stop_win": 0}, "stop_win must be above 0"),
        ({"bankroll": 100.0}, "bankroll must be an int"),
        ({"bankroll": 10**20}, "too large"),
        ({"bet": None}, "bet must be"),
        ({"rules": Rules(money_unit=2), "max_bet": 25}, "max_bet must be a multiple"),
        ({"rounds": 0}, "rounds"),
        ({"rounds": 1e8}, "rounds"),
        ({"sessions": 1e9}, "sessions"),
        ({"progression": "martingal"}, "did you mean 'martingale'"),
        ({"progression": [1, 2, 4]}, r"write Progression\("),
        ({"progression": martingale, "path": "compiled"}, "a progression that is a function"),
        ({"progression": "paroli", "counting": CountingSystem(ramp={1: 2})}, "give one of them"),
        ({"counting": CountingSystem(boxes_at={1: 2})}, "boxes_at"),
        ({"rules": Rules(), "counting": CountingSystem(ramp={1: 2})}, "penetration"),
    ],
)
def test_a_plan_that_makes_no_sense_is_refused_by_name(plan, cause):
    with pytest.raises(InputError, match=cause):
        run(**plan)


@pytest.mark.parametrize(
    "bad", [{"steps": []}, {"steps": {1: 2}}, {"after_win": "reset"}, {"then": "triple"}], ids=str
)
def test_a_bad_progression_is_refused_by_name(bad):
    with pytest.raises(InputError, match=next(iter(bad))):
        Progression(**{"steps": [1], "after_loss": 1, "after_win": 0, **bad})


def test_steps_in_money_are_refused():
    with pytest.raises(InputError, match=r"\[1, 2, 4\] with bet=10"):
        Progression([10, 20, 40], after_loss=1, after_win="restart")


def test_a_function_may_return_a_whole_decimal_and_the_report_shows_the_stake():
    report = run(rounds=1, progression=lambda nets, bankroll: bankroll // 50)
    assert set(report.wagered) == {20}
    assert "or 20.00 a round" in str(run(rounds=2, progression=lambda nets, bankroll: 2))


@pytest.fixture(scope="module")
def report():
    return run(sessions=150, progression="martingale", stop_win=60, stop_loss=70)


def test_the_figures_are_those_of_the_single_sessions(report):
    finals = report.finals
    assert report.broke == sum(final < 10 for final in finals) / 150 > 0
    assert report.hit_stop == sum(10 <= final <= 30 for final in finals) / 150 > 0
    assert report.reached_goal == sum(final >= 160 for final in finals) / 150 > 0
    assert report.broke.standard_error == math.sqrt(report.broke * (1 - report.broke) / 150)
    assert report.mean_final == statistics.fmean(finals)
    assert report.mean_final.standard_error == pytest.approx(statistics.stdev(finals) / 150**0.5)
    assert report.median_final == statistics.median(finals)
    twentieths = statistics.quantiles(finals, n=20, method="inclusive")
    assert [report.percentile(5 * n) for n in range(1, 20)] == pytest.approx(twentieths)
    assert report.house_edge == pytest.approx((150 * 100 - sum(finals)) / sum(report.wagered))
    assert report.fan[0] == (100,) * 5
    assert report.fan[20] == tuple(map(report.percentile, (5, 25, 50, 75, 95)))
    with pytest.raises(InputError, match="percent"):
        report.percentile(101)


def test_the_fan_is_the_bankroll_after_so_many_rounds():
    whole = run(sessions=1, rounds=40, bankroll=1000)
    for rounds in (1, 7, 18):
        assert whole.fan[rounds][2] == run(sessions=1, rounds=rounds, bankroll=1000).finals[0]
    short = run(rounds=10**6, stop_win=10, stop_loss=10)
    assert max(short.fan) == max(short.rounds_played) < 20


def test_a_report_converts_and_draws_itself(report):
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False)) == report.to_dict()
    rows = {row["name"]: row for row in report.to_rows()}
    assert rows["broke"] == {"section": "summary", "name": "broke", **report.to_dict()["broke"]}
    assert rows["worst_drawdown"]["value"] == max(report.drawdowns)
    assert f"Went broke          {report.broke:.2%} +/- " in str(report)
    assert pickle.loads(pickle.dumps(report)).to_dict() == report.to_dict()
    assert report.to_svg() in report._repr_html_()

    *bars, _, _ = ElementTree.fromstring(report.to_svg()).findall(".//{*}polygon")
    corners = [[point.split(",") for point in bar.get("points").split()] for bar in bars]
    heights = [float(foot[1]) - float(top[1]) for foot, top, *_ in corners]
    assert heights[0] / sum(heights) == pytest.approx(report.broke, abs=0.005)


def test_a_single_round_can_be_reported():
    report = run(sessions=1, rounds=1)
    assert report.to_dict()["mean_final"]["standard_error"] is None
    assert "Rounds" in report._repr_svg_()


def test_money_is_exact_whatever_its_scale_and_the_hosts_context():
    with localcontext(prec=2):
        small = run(bankroll="0.00101", bet="0.0001", progression="fibonacci")
    whole = run(bankroll=101, progression="fibonacci")
    assert small.finals == tuple(float(Decimal(final) / 100_000) for final in whole.finals)


@pytest.mark.parametrize("path", ["engine", "compiled"])
def test_a_seed_gives_the_same_report_however_the_work_is_shared(path, monkeypatch):
    if path == "compiled":
        pytest.importorskip("numba")
    monkeypatch.setitem(_workers.CHUNK_ROUNDS, path, 300)
    plan, told = {"path": path, "progression": "paroli"}, []
    alone = run(workers=1, progress=lambda *progress: told.append(progress), **plan)
    assert told == [(15, 40), (30, 40), (40, 40)]
    assert alone.finals[:10] != alone.finals[15:25]
    assert run(workers=2, **plan) == alone != run(seed=2, **plan)
    with (ThreadPoolExecutor if path == "compiled" else ProcessPoolExecutor)(2) as executor:
        assert run(executor=executor, **plan) == alone


# Computed exactly from one round's distribution, by a program outside this library.
@pytest.mark.parametrize(
    ("progression", "broke", "reached_goal", "mean"),
    [
        (None, 0.0000, 0.0056, 476.55),
        ("martingale", 0.3564, 0.5459, 462.62),
        ("dalembert", 0.4112, 0.5789, 447.01),
        ("paroli", 0.0056, 0.1486, 463.25),
    ],
)
def test_the_exact_figures_of_a_game_with_no_doubles(progression, broke, reached_goal, mean):
    pytest.importorskip("numba")
    plan = {"bankroll": 500, "rounds": 100, "max_bet": 200, "stop_win": 250, "path": "compiled"}
    report = run(Rules(double_totals=[], max_hands=1), 50_000, progression=progression, **plan)
    found = report.broke, report.reached_goal, report.mean_final
    for figure, exact in zip(found, (broke, reached_goal, mean), strict=True):
        assert abs(figure - exact) < 3 * figure.standard_error + 0.00005


@pytest.mark.long
@pytest.mark.parametrize(
    ("bets", "rounds", "least", "most"), [(40, 200, 0.012, 0.018), (102, 500, 0, 0.0002)]
)
def test_published_risks_of_flat_betting(bets, rounds, least, most):
    pytest.importorskip("numba")
    report = run(Rules(max_hands=3), 1e5, bankroll=bets, bet=1, rounds=rounds, path="compiled")
    assert least < report.broke < most
