"""The kernel plays the same game as Round, and both agree with the exact analysis."""

import random
from decimal import Decimal
from itertools import islice
from statistics import mean, stdev

import pytest
from hypothesis import given, settings

from blackjack_rules import Rules, presets
from blackjack_rules._things.cards import DECK
from blackjack_rules._things.shoe import open_shoe
from blackjack_rules.analysis import house_edge
from blackjack_rules.simulation import HI_LO, CountingSystem, _engine_path, _tally, simulate
from blackjack_rules.simulation._job import Job
from blackjack_rules.strategy import Chart, basic_strategy
from tests.generators import any_rules, random_rules, seeds
from tests.strategy.charts import random_chart

pytest.importorskip("numba")

from blackjack_rules.simulation import _kernel


def assert_the_same_round_by_round(job, seed, rounds):
    """Deal the engine's cards to the kernel. Returns the engine's rounds."""
    games = [game for _, game in islice(_engine_path.play_rounds(job, seed), rounds)]
    script, cards, net = [], 0, Decimal(0)
    for game in games:
        order, _ = open_shoe(game.shoe)
        dealt = map(order.card, range(order.size)) if game.is_void else game.view().cards_dealt
        script += [DECK.index(card) for card in dealt]
    for played, game in enumerate(games, start=1):
        cards += 0 if game.is_void else len(game.view().cards_dealt)
        net += game.settlement.net
        tally = _kernel.play_chunk(job, seed, played, script)
        assert tally[_tally.CARDS] == cards, game
        assert tally[_tally.BY_SHOE + 2] == pytest.approx(float(net / job.bet), abs=1e-9), game
    assert tally == _engine_path.play_chunk(job, seed, rounds, lambda: False)
    return games


@settings(max_examples=settings.default.max_examples // 3)
@given(any_rules, seeds)
def test_the_same_cards_give_the_same_cards_used_and_net_in_every_round(rules, seed):
    chance = random.Random(seed)
    tags = chance.choice([HI_LO, {"5": 1.5, "A": -1, "K": -0.5, "7H": 1}])
    counting = CountingSystem(
        tags, ramp={-3: 2, 0: 1, 2: 3}, insure_at=chance.choice([None, -9, 0, 2])
    )
    chart = chance.choice(
        [random_chart(seed % 20), random_chart(seed % 7), basic_strategy(presets.POWER)]
    )
    boxes = chance.randint(1, min(rules.max_boxes, 4 * rules.decks))
    job = Job(rules, chart, boxes, rules.money_unit or Decimal("2.5"), counting)
    assert_the_same_round_by_round(job, chance.randbytes(32), rounds=100)


def test_both_paths_void_a_round_that_uses_up_the_whole_shoe():
    rows = {
        label: dict.fromkeys(cells, "Xh")
        for label, cells in basic_strategy(Rules()).to_dict().items()
    }
    job = Job(
        Rules(decks=1, power_split_totals="4-20"), Chart(rows), 7, Decimal(1), CountingSystem()
    )
    games = assert_the_same_round_by_round(job, bytes(32), rounds=40)
    assert 0 < sum(game.is_void for game in games) < 40


@pytest.mark.parametrize("rules", [presets.CLASSIC, presets.POWER], ids=lambda rules: rules.name)
def test_a_long_run_finds_the_exact_edge_of_the_same_chart(rules):
    report = simulate(rules, 20_000_000, seed=1)
    assert (report.path, report.standard_error < 0.0003) == ("compiled", True)
    assert (
        abs(report.house_edge - house_edge(rules, basic_strategy(rules)))
        < 3 * report.standard_error
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_analysis_holds_for_odd_rules_and_odd_charts(seed):
    rules = random_rules(seed, penetration=0, max_hands=seed % 3 + 1)
    report = simulate(rules, 3_000_000, strategy=random_chart(seed), seed=seed)
    assert (
        abs(report.house_edge - house_edge(rules, random_chart(seed))) < 3 * report.standard_error
    )


def test_the_standard_error_is_the_spread_of_repeated_runs():
    # Boxes share a dealer, rounds share a shoe and bets vary: a plain error would be too small.
    options = {"boxes": 5, "counting": CountingSystem(ramp={1: 4, 3: 12})}
    runs = [simulate(Rules(penetration=0.8), 5000, seed=seed, **options) for seed in range(600)]
    spread = stdev(run.house_edge for run in runs)
    assert spread == pytest.approx(mean(run.standard_error for run in runs), rel=0.1)


def test_the_edge_falls_as_the_true_count_rises():
    report = simulate(Rules(penetration=0.75), 10_000_000, seed=1)
    edges = {row.true_count: row.house_edge for row in report.by_true_count}
    assert edges[-4] > edges[-2] > edges[0] > edges[2] > edges[4]
    assert sum(row.rounds for row in report.by_true_count) == report.rounds
