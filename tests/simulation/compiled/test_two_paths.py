"""The kernel plays the same game as Round, and both agree with the exact analysis."""

import random
from decimal import Decimal
from itertools import islice
from statistics import mean, stdev

import pytest
from hypothesis import given, settings

from blackjack_rules import InputError, Round, Rules, presets
from blackjack_rules._options.options import makeup_of
from blackjack_rules._values.shoe import open_shoe
from blackjack_rules.analysis import house_edge
from blackjack_rules.simulation import (
    HI_LO,
    CountingSystem,
    IndexPlay,
    IndexPlays,
    _engine_path,
    simulate,
)
from blackjack_rules.simulation._job import Job
from blackjack_rules.strategy import Chart, basic_strategy
from tests.generators import any_rules, random_rules, seeds
from tests.helpers import long, long_except
from tests.strategy.charts import random_chart

pytest.importorskip("numba")

from blackjack_rules.simulation._compiled import kernel


def cards_drawn(game):
    """Every card that a round took, those burned included, or all of them if it ran dry."""
    order, dealt = open_shoe(game.shoe).order, open_shoe(game.shoe).dealt
    places = range(order.size) if game.is_void else range(dealt)[-len(game.view().cards_dealt) :]
    return [order.card(place) for place in places]


def assert_the_same_round_by_round(job, seed, rounds):
    """Deal the engine's cards, suits and all, to the kernel. Returns the engine's rounds."""
    games = [Round._of(play) for *_, play in islice(_engine_path.play_rounds(job, seed), rounds)]
    deck = makeup_of(job.rules).deck
    script = [deck.index(card) for game in games for card in cards_drawn(game)]

    def agree(played):
        engine = _engine_path.play_chunk(job, seed, played)
        return kernel.play_chunk(job, seed, played, script) == pytest.approx(engine, abs=1e-7)

    # The tally holds the squares of each round's net too, so no two errors can cancel.
    assert agree(rounds), games[next(at for at in range(rounds) if not agree(at + 1))].history()
    return games


PLAYS = [
    IndexPlay("insurance", "A", "insure", 1),
    *(IndexPlay(total, up, "stand", at) for at, total in enumerate(["12", "16"]) for up in "A2T"),
    *(IndexPlay("pair 10", up, "split", -1, below=True) for up in "5T"),
    *(IndexPlay("15", up, "surrender", 0) for up in "AT"),
    IndexPlay("keep hard 10", "T", "replace", 1, total=20),
]


def plays_for(chart):
    """Leave out the plays that a random chart overrides at every count, which are refused."""

    def is_refused(play):
        try:
            IndexPlays([play]).chart_at(chart, 0)
        except InputError:
            return True
        return False

    return [play for play in PLAYS if not is_refused(play)]


@pytest.mark.long
@pytest.mark.filterwarnings("ignore:the index play .* changes nothing")  # The charts are random.
@settings(max_examples=settings.default.max_examples // 5)
@given(any_rules, seeds)
def test_the_same_cards_give_the_same_tally_under_any_options(rules, seed):
    chance, together = random.Random(seed), 1 + rules.switch
    room = min(rules.max_boxes, 4 * rules.decks) // together
    others = chance.randrange(room)
    boxes, more = (together * chance.randint(1, room - others) for _ in "ab")
    counting = CountingSystem(
        chance.choice([HI_LO, "red_7", {"5": 1.5, "A": -1, "K": -0.5, "7H": 1}]),
        ramp={-4: 1, -3: 2, -2: 0, 0: 1, 2: 3},
        insure_at=chance.choice([None, -9, 0, 2]),
        plays=chance.choice([(), plays_for(random_chart(seed % 20))]),
        boxes_at={1: more},
        side_bets_at={name: chance.choice([-20, 0, 1]) for name in rules.side_bets},
        mode=(mode := chance.choice(["true", "true", "running"])),
        rounding=chance.choice(["floor", "truncate", "round"]) if mode == "true" else "floor",
        decks_to_nearest=chance.choice([None, 0.5, 1]) if mode == "true" else None,
    )
    own, theirs = (
        random_chart(seed % 20),
        chance.choice([random_chart(7), basic_strategy(presets.POWER)]),
    )
    sides = tuple((name, chance.randint(1, 3)) for name in rules.side_bets)
    bet = rules.money_unit or Decimal("2.5")
    job = Job(rules, own, boxes, bet, counting, sides, together * others, theirs)
    assert_the_same_round_by_round(job, chance.randbytes(32), rounds=150)


@pytest.mark.parametrize("name", long_except(presets.names(), "power", "spanish_21", "switch"))
def test_each_preset_is_played_alike_by_its_own_chart(name):
    rules = presets.get(name).replace(penetration=0.8)
    job = Job(rules, basic_strategy(rules), 1 + rules.switch, Decimal(2), CountingSystem())
    assert_the_same_round_by_round(job, bytes(32), rounds=1500)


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


@pytest.mark.long
@pytest.mark.parametrize(
    "rules",
    [presets.CLASSIC, presets.POWER, presets.SPANISH_21, presets.FREE_BET, presets.DOUBLE_EXPOSURE],
    ids=lambda rules: rules.name,
)
def test_a_long_run_finds_the_exact_edge_of_the_same_chart(rules):
    report = simulate(rules, 20_000_000, seed=1)
    assert (report.path, report.standard_error < 0.0003) == ("compiled", True)
    assert (
        abs(report.house_edge - house_edge(rules, basic_strategy(rules)))
        < 3 * report.standard_error
    )


@pytest.mark.parametrize("seed", long_except(range(6), 0))
def test_the_analysis_holds_for_odd_rules_and_odd_charts(seed):
    rules = random_rules(seed, penetration=0, max_hands=seed % 3 + 1, max_boxes=2)
    report = simulate(rules, 3_000_000, strategy=random_chart(seed), seed=seed)
    assert (
        abs(report.house_edge - house_edge(rules, random_chart(seed))) < 3 * report.standard_error
    )


@pytest.mark.long
def test_the_standard_error_is_the_spread_of_repeated_runs():
    # Boxes share a dealer, rounds share a shoe and bets vary: a plain error would be too small.
    options = {"boxes": 5, "counting": CountingSystem(ramp={1: 4, 3: 12})}
    runs = [simulate(Rules(penetration=0.8), 5000, seed=seed, **options) for seed in range(600)]
    spread = stdev(run.house_edge for run in runs)
    assert spread == pytest.approx(mean(run.standard_error for run in runs), rel=0.1)


@pytest.mark.long
def test_the_edge_falls_as_the_true_count_rises():
    report = simulate(Rules(penetration=0.75), 10_000_000, seed=1)
    edges = {row.true_count: row.house_edge for row in report.by_true_count}
    assert edges[-4] > edges[-2] > edges[0] > edges[2] > edges[4]
    assert sum(row.rounds for row in report.by_true_count) == report.rounds


@pytest.mark.parametrize("path", ["engine", "compiled"])
@pytest.mark.parametrize("penetration", [1e-9, 0.001])
def test_a_cut_card_at_the_very_top_is_a_new_shoe_each_round(path, penetration):
    cut, uncut = (
        simulate(Rules(penetration=share), 500, seed=1, path=path) for share in (penetration, 0)
    )
    assert cut.house_edge == uncut.house_edge != 0
    assert cut.standard_error == pytest.approx(uncut.standard_error)


@pytest.mark.parametrize(
    "rules", [presets.POWER, presets.SPANISH_21, long(presets.SWITCH)], ids=str
)
def test_asking_a_chart_once_for_each_state_reports_as_asking_about_every_view(rules):
    chart = basic_strategy(rules)
    once, always = (
        simulate(rules, 2000, strategy=strategy, seed=1, path="engine", workers=1)
        for strategy in (chart, chart.advise)
    )
    assert once == always
