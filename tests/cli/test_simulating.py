import json
import sys

import pytest

from blackjack_rules import presets, simulation
from blackjack_rules.simulation import CountingSystem, IndexPlays

SIMULATE = "simulate classic --path engine --rounds 5e2 --seed 7 --boxes 2 --penetration 75%"


def test_simulate(command):
    status, output, errors = command(f"{SIMULATE} --ramp 1:2,3:4 --tags 5:1,A:-1 --json")
    report = json.loads(output)
    assert (status, errors, report["rounds"], int(report["seed"], 16)) == (0, "", 500, 7)
    assert report["average_bet"] > 2


def test_simulate_draws_a_bar_on_a_terminal(command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, output, errors = command(SIMULATE)
    assert "House edge" in output
    assert "#] 100% 500 rounds" in errors


def test_ctrl_c_is_one_line(command, monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(simulation, "simulate", interrupted)
    assert command(SIMULATE) == (130, "", "blackjack-rules: interrupted\n")


RUN = "simulate classic --path engine --rounds 600 --seed 7 --penetration 0.75"
DEALT_DOWN = presets.CLASSIC.replace(penetration=0.75)


def report_of(rules=DEALT_DOWN, **options):
    return simulation.simulate(rules, 600, seed=7, path="engine", **options)


def as_printed(report):
    return json.loads(json.dumps({"name": "Classic Blackjack", **report.to_dict()}))


@pytest.mark.parametrize(
    ("flags", "system"),
    [
        ("--tags KO --ramp -2:2,1:4", {"tags": "ko", "ramp": {-2: 2, 1: 4}}),
        ("--tags ko --start -3.5 --insure-at -1", {"tags": "ko", "start": -3.5, "insure_at": -1}),
        ("--tags 5:1,7H:1 --mode running", {"tags": {"5": 1, "7H": 1}, "mode": "running"}),
        ("--rounding truncate", {"rounding": "truncate"}),
        ("--ramp -20:0,1:2", {"ramp": {-20: 0, 1: 2}}),
        ("--ramp=-2:1,-1:2", {"ramp": {-2: 1, -1: 2}}),
        ("--decks-to-nearest 1", {"decks_to_nearest": 1}),
        ("--boxes-at -1:2,2:3", {"boxes_at": {-1: 2, 2: 3}}),
    ],
)
def test_each_flag_of_the_count_reaches_the_simulation(command, flags, system):
    found = command.json(f"{RUN} {flags}")
    assert found == as_printed(report_of(counting=CountingSystem(**system)))
    assert found != as_printed(report_of())


def test_index_plays_from_a_file(command):
    report = report_of(counting=CountingSystem(plays=IndexPlays.load("plays.csv")))
    assert command.json(f"{RUN} --indices plays.csv") == as_printed(report)
    assert report.times_insured > 0


@pytest.mark.long
def test_other_players_and_side_bets(command):
    bets = {"21+3": 1, "perfect_pairs": 2}
    report = report_of(DEALT_DOWN.replace(side_bets=list(bets)), others=2, side_bets=bets)
    flags = "--others 2 --side-bet 21+3 --side-bet perfect-pairs:2"
    assert command.json(f"{RUN} {flags}") == as_printed(report)


def test_a_side_bet_from_a_count(command):
    rules, system = DEALT_DOWN.replace(side_bets=["buster"]), {"side_bets_at": {"buster": -1}}
    report = report_of(rules, counting=CountingSystem(**system))
    assert command.json(f"{RUN} --side-bet-at buster:-1") == as_printed(report)


@pytest.fixture
def long_run():
    pytest.importorskip("numba")
    return "simulate classic --rounds 2e6 --seed 7 --penetration 0.75"


def test_the_questions_about_a_report(command, long_run):
    report = simulation.simulate(DEALT_DOWN.replace(blackjack_pays=2), 2e6, seed=7, bet=10)
    line = f"{long_run} --set blackjack_pays=2:1 --bet 10 --unit money"
    line += " --per-hour 80 --bankroll 200 --risk 0.05 --trip 500 --spread 8"
    win, deviation = report.per_hour(80, unit="money")
    risk = report.risk_of_ruin(200, 500, unit="money")
    needed = report.bankroll_for(0.05, 500, unit="money")
    ramp, found = report.best_ramp(8), command.json(line)
    assert (0 < risk < 1, bool(ramp)) == (True, True)
    for name, figure in {"risk_of_ruin": risk, "bankroll_for": needed, "hourly_win": win}.items():
        assert found[name] == {"value": figure, "standard_error": figure.standard_error}
    assert found["hourly_deviation"] == deviation
    assert found["best_ramp"] == {str(count): bet for count, bet in ramp.items()}
    assert command.words(line)[-3:] == [
        f"Risk of ruin for 200 in 500 rounds: {risk:.2%} +/- {risk.standard_error:.2%}",
        f"Bankroll for a risk of 5.00% in 500 rounds: {needed:.0f} +/- {needed.standard_error:.0f}",
        f"Best ramp from 1 to 8: --ramp {','.join(f'{n}:{bet}' for n, bet in ramp.items())}",
    ]
    steps = [(r["name"], r["value"]) for r in command.csv(line) if r["section"] == "best_ramp"]
    assert steps == [(str(count), str(bet)) for count, bet in ramp.items()]


def test_the_best_ramp_of_a_run_that_sits_out(command, long_run):
    assert "1 to 8: --ramp 0:0,1:" in command.text(f"{long_run} --spread 8 --ramp -20:0,1:1")


def test_a_losing_run_is_ruined_and_has_no_ramp(command, long_run, tmp_path):
    line = f"{long_run} --chart hit.csv --bankroll 1e3 --risk 0.5 --spread 4"
    (tmp_path / "hit.csv").write_text(command.text("chart classic --csv").replace(",S", ",H"))
    assert command.words(line)[-3:] == [
        "Risk of ruin for 1,000 base bets: 100.00% +/- 0.00%",
        "Bankroll for a risk of 50.00%: none lasts in a losing game",
        "Best ramp from 1 to 4: flat bets",
    ]


def test_the_csv_holds_the_figures_of_the_json(command):
    line = f"{RUN} --ramp 2:4 --side-bet buster"
    found = command.json(line)
    rows = {(r["section"], r["name"]): (r["value"], r["standard_error"]) for r in command.csv(line)}
    at = found["by_true_count"][0]
    expected = {
        ("summary", "house_edge"): (found["house_edge"], found["standard_error"]),
        ("summary", "win_rate"): found["win_rate"].values(),
        ("outcomes", "win"): (found["outcomes"]["win"], None),
        ("side_bet_edges", "buster"): found["side_bet_edges"]["buster"].values(),
        ("rounds_by_count", str(at["true_count"])): (at["rounds"], None),
        ("house_edge_by_count", str(at["true_count"])): (at["house_edge"], at["standard_error"]),
        ("ramp", "2"): (4, None),
    }
    for key, figures in expected.items():
        assert rows[key] == tuple("" if figure is None else str(figure) for figure in figures)


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--ramp 2:4", "such as --penetration 0.75"),
        ("--penetration .5 --ramp 2:4,2:8", "--ramp names 2 twice"),
        ("--penetration .5 --ramp 2:4 --ramp 4:8", "--ramp: is given twice"),
        ("--penetration .5 --ramp 0:10,1:20", "pass --bet 10."),
        ("--rounds 10", "--rounds: is given twice"),
        ("--tags 5:1,5:1", "--tags names 5 twice"),
        ("--tags T:-1,10:-1", "name T twice"),
        ("--tags 5:1", "pass --mode running"),
        ("--spread 8", "--penetration 0.75"),
        ("--penetration .5 --spread 8", "at least 2,000,000 rounds"),
        ("--bet 25 --bankroll 5000", "pass --unit money or --unit base_bets"),
        ("--bankroll 500", "too short"),
        ("--bankroll 500 --side-bet buster", "side bets"),
        ("--trip 500", "--bankroll or --risk"),
    ],
)
def test_what_would_mislead_is_refused(command, flags, advice):
    status, output, errors = command(f"simulate classic --path engine --rounds 9 --seed 1 {flags}")
    assert (bool(status), output, errors.count("\n"), advice in errors) == (True, "", 1, True)


def test_bad_input_is_refused_before_the_indices_are_worked_out(command, monkeypatch):
    monkeypatch.setattr(simulation, "index_plays", pytest.fail)
    status, _, errors = command(f"{RUN} --indices auto --others 5")
    assert (status, "max_boxes" in errors) == (1, True)


EVENING = (
    "sessions classic --sessions 20 --bankroll 60 --bet 7.5 --rounds 15 --seed 7 --path engine"
)


@pytest.mark.parametrize(
    ("flags", "plan"),
    [
        ("--progression martingale --max-bet 20", {"progression": "martingale", "max_bet": 20}),
        ("--stop-win 15 --stop-loss 22.5", {"stop_win": 15, "stop_loss": "22.5"}),
        ("--ramp 1:3 --insure-at 0", {"counting": CountingSystem(ramp={1: 3}, insure_at=0)}),
    ],
)
def test_each_flag_of_a_session_reaches_the_simulation(command, flags, plan):
    report = simulation.simulate_sessions(
        DEALT_DOWN, 20, bankroll=60, bet="7.5", rounds=15, seed=7, path="engine", **plan
    )
    line = f"{EVENING} --penetration 0.75 {flags}"
    assert command.json(line) == as_printed(report)
    assert command.text(line) == f"Classic Blackjack\n\n{report}\n"
    assert command.text(f"{line} --csv") == report.to_csv()
    assert command.text(f"{line} --svg") == f"{report.to_svg()}\n"


def test_a_session_that_makes_no_sense_is_refused_in_the_commands_words(command):
    assert "--stop-loss of 70 is above" in command(f"{EVENING} --stop-loss 70")[2]
    assert "--bet, --rounds" in command("sessions classic --bankroll 5")[2]


def test_a_side_bet_on_a_pair_needs_a_switch(command):
    flags = "--side-bet super_match --rounds 50 --seed 1 --path engine"
    assert list(command.json(f"simulate switch {flags}")["side_bet_edges"]) == ["super_match"]
    assert "needs switch" in command(f"simulate classic {flags}")[2]
