"""The risk of ruin, and the bankroll for a risk, against simulated trips."""

import math
from decimal import Decimal
from functools import cache

import attrs
import pytest

from blackjack_rules import InputError, Round, Rules, presets
from blackjack_rules.simulation import CountingSystem, Estimate, simulate, simulate_sessions
from blackjack_rules.strategy import basic_strategy

np = pytest.importorskip("numpy")

TRIPS = 4000


@cache
def any_report():
    return simulate(presets.CLASSIC, 50, seed=1, path="engine", workers=1)


def report_of(mean, spread, error=0.001):
    figures = {"house_edge": -mean, "standard_deviation": spread, "standard_error": error}
    return attrs.evolve(any_report(), **figures)


@cache
def dealt_nets():
    """The nets of some rounds that the engine played."""
    rules, chart, nets = presets.CLASSIC, basic_strategy(presets.CLASSIC), []
    for seed in range(1000):
        game = Round.deal(rules, [10], rules.new_shoe(seed))
        while not game.is_over:
            game = game.apply(chart.advise(game.view()))
        nets.append(float(game.settlement.net) / 10)
    return np.array(nets)


def trips(mean, rounds):
    """Return a game with this mean, and the lowest point of each of many trips drawn from it."""
    nets = dealt_nets() - dealt_nets().mean() + mean
    random, money, lowest = np.random.default_rng(1), np.zeros(TRIPS), np.zeros(TRIPS)
    for _ in range(rounds):
        money += random.choice(nets, TRIPS)
        lowest = np.minimum(lowest, money)
    return report_of(mean, float(nets.std())), lowest


def assert_agrees(report, lowest, bankroll, rounds):
    """Money moves in steps, so the trips may do as well as with one more bet in hand."""
    ruined = (lowest <= -bankroll).mean()
    noise = 3 * math.sqrt(ruined * (1 - ruined) / TRIPS)
    least, most = (report.risk_of_ruin(bankroll + more, rounds) for more in (1, 0))
    assert 0 < least - noise < ruined < most + noise < 1


@pytest.mark.parametrize("mean", [0.02, 0, -0.005, -0.05])
def test_the_risk_is_that_of_simulated_trips(mean):
    report, lowest = trips(mean, 1000)
    for bankroll in (25, 50):
        assert_agrees(report, lowest, bankroll, 1000)


def test_the_bankroll_for_a_risk_has_that_risk_in_long_trips():
    report, lowest = trips(0.05, 4000)  # That is eight times N0.
    for risk in (0.02, 0.1, 0.3):
        assert report.risk_of_ruin(report.bankroll_for(risk)) == pytest.approx(risk)
        assert_agrees(report, lowest, report.bankroll_for(risk), None)


@pytest.mark.parametrize("mean", [0.5, 0.01, 0, -0.01, -0.5])
@pytest.mark.parametrize("bankroll", [5, 300, 1e6, 9e17])
def test_the_risk_grows_with_the_trip_up_to_that_without_end(mean, bankroll):
    report = report_of(mean, 1.15, error=1e-12)
    risks = [report.risk_of_ruin(bankroll, 10**power) for power in range(19)]
    risks.append(report.risk_of_ruin(bankroll) if mean else Estimate(1, 0))
    assert all(0 <= risk <= 1 and risk.standard_error >= 0 for risk in risks)
    assert risks == pytest.approx(sorted(risks), abs=1e-15)
    if mean and bankroll <= 1e6:
        assert risks[-2] == pytest.approx(risks[-1])


def test_a_losing_game_far_in_the_tail():
    report = report_of(-0.1, 1, error=1e-12)
    # Where the expected loss is the bankroll, the risk is 1/2 + exp(x²/2) * tail(x).
    for rounds, x in [(22_201, 29.8), (22_801, 30.2), (10**8, 2000)]:
        more = (1 - x**-2) / x / math.sqrt(math.tau)
        assert report.risk_of_ruin(rounds / 10, rounds) == pytest.approx(0.5 + more, abs=1e-7)
    assert report.bankroll_for(0.99) == math.inf


def test_the_errors_follow_from_that_of_the_win_rate():
    low, report, high = (report_of(0.01 + step, 2, error=1e-6) for step in (-5e-7, 0, 5e-7))
    figures = [lambda r: r.risk_of_ruin(100, 5000), lambda r: r.bankroll_for(0.05)]
    for figure in [*figures, lambda r: r.bankroll_for(0.05, 5000)]:
        assert figure(report).standard_error == pytest.approx(figure(low) - figure(high))


@pytest.mark.parametrize("mean", [0.02, 0, -0.05])
def test_the_bankroll_for_a_trip_has_that_risk_in_that_trip(mean):
    report, lowest = trips(mean, 1000)
    for risk in (0.02, 0.3):
        bankroll = report.bankroll_for(risk, rounds=1000)
        assert report.risk_of_ruin(bankroll, 1000) == pytest.approx(risk)
        assert_agrees(report, lowest, bankroll, 1000)


@pytest.mark.long
def test_a_counters_risk_in_a_trip_is_that_of_sessions_that_are_played_out():
    pytest.importorskip("numba")
    rules, system = Rules(penetration=0.75), CountingSystem(ramp={1: 2, 2: 4, 3: 8}, insure_at=3)
    report = simulate(rules, 2e7, counting=system, seed=1)
    for bankroll, rounds in ((80, 300), (100, 500), (200, 2000)):
        plan = {"bankroll": bankroll, "bet": 1, "rounds": rounds, "counting": system, "seed": 1}
        broke = simulate_sessions(rules, 20_000, **plan).broke
        assert report.risk_of_ruin(bankroll, rounds) == pytest.approx(broke, abs=0.02)


def test_an_hour_is_so_many_rounds():
    win, deviation = report_of(0.01, 3, error=0.002).per_hour(100)
    assert (win, win.standard_error, deviation) == pytest.approx((1, 0.2, 30))


def test_after_a_bet_in_money_each_amount_needs_its_unit():
    plain = report_of(0.01, 3)
    report = attrs.evolve(plain, bet=simulate(presets.CLASSIC, 1, bet=25, path="engine").bet)
    for ask in (report.risk_of_ruin, report.bankroll_for, report.per_hour):
        with pytest.raises(InputError, match="unit='money' or unit='base_bets'"):
            ask(5000)
    risk = plain.risk_of_ruin(200)
    assert report.risk_of_ruin(5000, unit="money") == risk == pytest.approx(math.exp(-4 / 9))
    assert report.risk_of_ruin(200, unit="base_bets") == risk
    assert report.bankroll_for(risk, unit="money") == pytest.approx(5000)
    assert report.per_hour(100, unit="money") == pytest.approx((25, 750))
    for unit, cause in (("money", "needs the base bet"), ("bets", "unit must be")):
        with pytest.raises(InputError, match=cause):
            plain.risk_of_ruin(5000, unit=unit)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"standard_deviation": 0}, "too short"),
        ({"standard_error": math.inf}, "too short"),
        ({"standard_deviation": 0, "average_bet": 0}, "sat out every round"),
        ({"side_bet_edges": {"buster": Estimate(0.06, 0.01)}}, "placed side bets"),
        ({"ramp": {-20: 1, 0: 11}, "boxes_at": {-20: 2}}, "up to 22.*simulate_sessions"),
    ],
)
def test_what_the_formulas_do_not_fit_is_refused(changes, cause):
    report = attrs.evolve(report_of(0.01, 3), **changes)
    for ask in (lambda: report.risk_of_ruin(100, 500), lambda: report.bankroll_for(0.5, 500)):
        with pytest.raises(InputError, match=cause):
            ask()


def test_a_counters_short_trip_is_refused():
    flat = report_of(0.01, 3)
    counted = attrs.evolve(flat, ramp={-20: 1, 2: 4})
    assert counted.risk_of_ruin(50, 200) == flat.risk_of_ruin(50, 200) > flat.risk_of_ruin(50, 199)
    for ask, asked in ((counted.risk_of_ruin, 50), (counted.bankroll_for, 0.05)):
        with pytest.raises(InputError, match=r"streaks.*simulate_sessions"):
            ask(asked, 199)


def test_noise_spoils_only_a_long_trip():
    report = report_of(0.01, 3, error=0.02)
    assert report.bankroll_for(0.05, 500) > 0
    with pytest.raises(InputError, match="too short"):
        report.bankroll_for(0.05, 10**6)
    assert 0 < report.risk_of_ruin(100, 500) < 1


@pytest.mark.parametrize(("bankroll", "trip"), [(500, 100_000), (100, 10**9)])
def test_a_trips_risk_is_refused_until_the_run_is_as_long_as_the_error_says(bankroll, trip):
    for mean in (-0.04, -0.005, 0, 0.01, 0.05):
        with pytest.raises(InputError, match="risk in such a trip: simulate about") as refusal:
            report_of(mean, 3, error=3 / math.sqrt(20_000)).risk_of_ruin(bankroll, trip)
        needed = int(str(refusal.value).split()[-2].replace(",", ""))
        longer = report_of(mean, 3, error=3 / math.sqrt(needed))
        assert needed < 10**7
        assert longer.risk_of_ruin(bankroll, trip).standard_error < 0.05


@pytest.mark.parametrize("bad", [0, -1, True, "5", math.nan, math.inf, 10**400, Decimal("sNaN")])
def test_bad_input_is_refused(bad):
    report = report_of(-0.01, 1)
    with pytest.raises(InputError, match="bankroll"):
        report.risk_of_ruin(bad, 10)
    for rounds in (bad, 1.5):
        with pytest.raises(InputError, match="rounds"):
            report.risk_of_ruin(10, rounds)
    for risk in (bad, 1, 5, None):
        with pytest.raises(InputError, match="risk"):
            report.bankroll_for(risk)
