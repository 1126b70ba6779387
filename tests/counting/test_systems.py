"""Named counts, their modes, and what a run says of them."""

import json
import math
import pickle
import re
from functools import partial

import attrs
import pytest

from blackjack_rules import InputError, Round, Rules, presets
from blackjack_rules.simulation import Count, CountingSystem, simulate
from blackjack_rules.strategy import basic_strategy
from tests.helpers import long

SHOE_GAME = Rules(surrender="late", resplit_aces=True, penetration=0.75)
RAMP = {1: 2, 2: 4, 3: 6, 4: 8, 5: 10}
# From QFIT: the tags from ace to ten, and the betting and insurance correlations.
PUBLISHED = {
    "Hi-Lo": ([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], 0.97, 0.76),
    "KO": ([-1, 1, 1, 1, 1, 1, 1, 0, 0, -1], 0.98, 0.78),
    "Red 7": ([-1, 1, 1, 1, 1, 1, 0, 0, 0, -1], 0.98, 0.78),
    "Hi-Opt I": ([0, 0, 1, 1, 1, 1, 0, 0, 0, -1], 0.88, 0.85),
    "Hi-Opt II": ([0, 1, 1, 2, 2, 1, 1, 0, 0, -2], 0.91, 0.91),
    "Omega II": ([0, 1, 1, 2, 2, 2, 1, 0, -1, -2], 0.92, 0.85),
    "Zen": ([-1, 1, 1, 2, 2, 2, 1, 0, 0, -2], 0.96, 0.85),
    "Halves": ([-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1], 0.99, 0.72),
}


@pytest.mark.parametrize("name", PUBLISHED)
def test_a_named_count(name):
    system, (tags, betting, insurance) = CountingSystem(name), PUBLISHED[name]
    assert [system.tags[rank] for rank in "A23456789T"] == tags
    assert system.insurance_correlation(Rules()) == pytest.approx(insurance, abs=0.01)
    pytest.importorskip("numpy")
    # The published ones come from Griffin's effects, and a game's own differ a little.
    assert system.betting_correlation(Rules(decks=1)) == pytest.approx(betting, abs=0.015)


def test_an_unbalanced_count_runs_from_its_starting_count():
    ko = CountingSystem("ko", ramp={-4: 5})
    assert (ko.mode, Count(6, ko).running_count, Count(6, ko).bet_units) == ("running", -20, 1)
    assert Count(6, ko, seen="7 " * 16).bet_units == 5
    assert Count(2, CountingSystem("red_7"), seen="7H 7S").playing_count == -3
    assert Count(6, CountingSystem(ko.tags, start=0), seen="7").playing_count == 1
    assert Count(6, CountingSystem(ko.tags, mode="running")).running_count == -20
    with pytest.raises(InputError, match=r"unbalanced.*\+4.*mode='running'"):
        CountingSystem(ko.tags)


@pytest.mark.parametrize("name", ["ko", "red_7"])
def test_an_ordinary_shoe_has_a_true_count_of_zero_with_unbalanced_tags(name):
    system = CountingSystem(name, mode="true")
    four_decks = [rank + suit for rank in "A23456789TJQK" for suit in "SHDC"] * 4
    assert Count(6, system, seen=four_decks).true_count == 0
    assert Count(6, system, seen=[*four_decks[1:], "5S"]).true_count == 1


@pytest.mark.parametrize(
    ("rounding", "counts"), [("floor", [1, -2]), ("truncate", [1, -1]), ("round", [2, -2])]
)
def test_how_a_true_count_is_rounded(rounding, counts):
    system = CountingSystem(rounding=rounding)
    assert [Count(2, system, seen=card * 3).playing_count for card in ("2 ", "K ")] == counts


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: CountingSystem("hi_low"), "did you mean 'hi_lo'"),
        (lambda: CountingSystem(mode="true", start=3), "start is for mode='running'"),
        (lambda: CountingSystem(rounding="ceil"), "rounding"),
        (lambda: CountingSystem("ko", rounding="round"), "rounding is for mode='true'"),
        (lambda: CountingSystem("ko", decks_to_nearest=1), "decks_to_nearest is for mode='true'"),
        (lambda: CountingSystem(decks_to_nearest=26), "1, 0.5 or 0.25"),
        (lambda: CountingSystem(side_bets_at=["buster"]), "side_bets_at must be a mapping"),
        (lambda: CountingSystem(side_bets_at={"buster": 2.5}), "each count in side_bets_at"),
        (lambda: CountingSystem(plays={"16": 0}), "list|IndexPlay"),
        (lambda: simulate(SHOE_GAME, counting=CountingSystem(side_bets_at={"x": 1})), "bet 'x'"),
        (lambda: simulate(Rules(side_bets=["buster"]), side_bets=["buster"] * 2), "twice"),
        (lambda: CountingSystem(boxes_at={2: 0}), "a number of boxes"),
        (lambda: CountingSystem({}).insurance_correlation(Rules()), "not all alike"),
        (lambda: simulate(presets.POWER, others=1), "max_boxes"),
        (lambda: simulate(presets.SWITCH, boxes=3), "must be even"),
        (lambda: simulate(Rules(), side_bets=["buster"]), "buster"),
    ],
)
def test_bad_input_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_neutral_spanish_shoe_reads_zero():
    half = list("A23456789JQK") * 12
    assert Count(presets.SPANISH_21, seen=half).true_count == 0
    assert Count(presets.SPANISH_21, seen=[*half[:-1], "5"]).true_count == pytest.approx(2 / 3)


@pytest.mark.parametrize("tens", ["T", "JQK", "TJQK"])
@pytest.mark.parametrize("low", ["2345", "23456", "234567"])
def test_with_no_ten_spots_the_spelling_of_the_tens_does_not_matter(tens, low):
    system = CountingSystem(dict.fromkeys(low, 1) | dict.fromkeys("A" + tens, -1), mode="true")
    half = list("A23456789JQK") * 12
    assert Count(presets.SPANISH_21, system, seen=half).true_count == 0
    assert Count(presets.SPANISH_21, system, seen="T").running_count == -1


def test_tags_that_balance_in_the_games_own_deck_read_zero():
    system = CountingSystem({"3": 1, "4": 1, "5": 1, "6": 1, "2": 1, "T": -1}, mode="true")
    assert Count(Rules(removed_ranks="2"), system, seen=list("A3456789TJQK") * 12).true_count == 0


def test_both_spellings_of_a_spanish_count_play_alike():
    rules, reports = presets.SPANISH_21.replace(penetration=0.75), []
    for tens in ("T", "JQK"):
        tags = dict.fromkeys("2345", 1) | dict.fromkeys("A" + tens, -1)
        system = CountingSystem(tags, ramp=RAMP, mode="true")
        run = {"strategy": lambda view: view.default_action, "seed": 1, "workers": 1}
        reports.append(simulate(rules, 500, counting=system, **run))
    assert reports[0] == reports[1]


def test_burned_cards_stay_unseen_and_an_infinite_deck_has_no_count():
    for rules, seen in ((Rules(burn_cards=5), 3), (Rules(infinite_deck=True), 0)):
        game = Round.deal(rules, [1], rules.new_shoe(1))
        assert len(Count(rules).observe(game.events).seen) == seen


def test_a_strategy_sees_the_count_of_the_face_up_cards_and_never_the_hole_card():
    rules, asked = Rules(decks=1), []

    def strategy(view, count):
        asked.append(view.hole_card_down)
        assert list(count.seen) == list(filter(None, view.cards_dealt))
        return basic_strategy(Rules()).advise(view)

    simulate(rules, 300, strategy=strategy, boxes=2, workers=1, seed=1)
    assert (len(asked) > 300, all(asked)) == (True, True)


@pytest.mark.parametrize(("path", "rounds"), [long("engine", 12_000), ("compiled", 100_000)])
def test_the_hole_card_does_not_count_for_insurance(path, rounds):
    # Only tens count, and the threshold is one ten. Were the hole card counted, each dealer
    # natural would be insured, where in truth only the box's own tens can set it off.
    if path == "compiled":
        pytest.importorskip("numba")
    system = CountingSystem({"T": 1}, start=0, insure_at=1)
    rules = Rules(decks=1, even_money=False)
    report = simulate(rules, rounds, counting=system, path=path, seed=1)
    honest, peeking = 1 - 35 * 34 / (51 * 50), 1 - 35 * 34 * 33 / (51 * 50 * 49)
    error = math.sqrt(honest * 13 / rounds)
    assert peeking - honest > 3 * error
    assert report.times_insured * 13 / rounds == pytest.approx(honest, abs=2 * error)


@pytest.fixture(scope="module")
def counted():
    pytest.importorskip("numba")
    return simulate(SHOE_GAME, 2e7, counting=CountingSystem(ramp=RAMP, insure_at=3), seed=1)


def test_the_figures_of_a_winning_run_follow_from_its_mean_and_spread(counted):
    mean, spread = -counted.house_edge * counted.average_bet, counted.standard_deviation
    assert (counted.win_rate, counted.n0) == pytest.approx((100 * mean, (spread / mean) ** 2))
    assert counted.score == pytest.approx(1e6 / counted.n0)
    assert counted.risk_of_ruin(500) == pytest.approx(math.exp(-2 * mean * 500 / spread**2))
    share = counted.standard_error / -counted.house_edge
    assert counted.n0.standard_error == pytest.approx(2 * share * counted.n0)
    assert pickle.loads(pickle.dumps(counted.score)).standard_error == counted.score.standard_error
    assert f"SCORE               {counted.score:.1f}" in str(counted)
    with pytest.raises(InputError, match="bankroll"):
        counted.risk_of_ruin(0)


def test_a_losing_run_is_ruined_for_certain():
    report = simulate(
        Rules(blackjack_pays="1:1"), 2000, strategy=lambda v: v.default_action, seed=1
    )
    assert (report.risk_of_ruin(1e6), report.n0, report.score) == (1, math.inf, 0)
    assert json.loads(json.dumps(report.to_dict(), allow_nan=False))["n0"]["value"] is None


@pytest.mark.long
def test_the_suggested_ramp_scores_higher(counted):
    ramp = counted.best_ramp(10)
    assert (list(ramp.values()), max(ramp.values())) == (sorted(ramp.values()), 10)
    better = simulate(SHOE_GAME, 2e7, counting=CountingSystem(ramp=ramp, insure_at=3), seed=1)
    assert better.score > counted.score


@pytest.mark.long
def test_the_suggested_ramp_sits_out_where_the_run_did(counted):
    def run(ramp):
        return simulate(SHOE_GAME, 5e6, counting=CountingSystem(ramp=ramp, insure_at=3), seed=1)

    flat = run({0: 0, 1: 1})
    ramp = flat.best_ramp(10)
    assert (min(ramp), ramp[0], ramp[1] > 0, max(ramp.values()) <= 10) == (0, 0, True, True)
    assert run(ramp).score > max(flat.score, 1.5 * counted.score)


@pytest.mark.parametrize("ramp", [{-20: 1, 0: 0, 2: 1}, {-20: 1, 2: 0}, {0: 0}])
def test_a_run_that_sits_out_higher_counts_cannot_weigh_them(counted, ramp):
    report = simulate(SHOE_GAME, 2e6, counting=CountingSystem(ramp=ramp), seed=1)
    with pytest.raises(InputError, match="sat out counts that may be worth playing"):
        report.best_ramp(4)


def test_the_suggested_ramp_is_one_that_a_system_takes(counted):
    ramp = simulate(SHOE_GAME.replace(blackjack_pays=2), 2e6, seed=1).best_ramp(10)
    system = CountingSystem(ramp=ramp)
    assert system.bet_units(-20) == 1 < system.bet_units(0)


def test_the_suggested_ramp_allows_for_the_boxes(counted):
    four_boxes = attrs.evolve(counted, boxes_at={-20: 1, 3: 4})
    one, four = (CountingSystem(ramp=run.best_ramp(10)) for run in (counted, four_boxes))
    # Four times as much rides on the high counts, so the bets below them rise in proportion.
    assert four.bet_units(1) > 2 * one.bet_units(1)


def test_a_ramp_needs_more_than_one_count(counted):
    with pytest.raises(InputError, match="penetration"):
        simulate(Rules(), 2e6, seed=1).best_ramp(10)


@pytest.mark.parametrize("seed", range(5))
def test_advice_from_a_short_run_is_refused_with_a_length_that_will_do(counted, seed):
    run = partial(simulate, SHOE_GAME, counting=CountingSystem(ramp=RAMP), seed=seed)
    questions = [lambda r: r.best_ramp(12), lambda r: r.bankroll_for(0.05)]
    for ask in [*questions, lambda r: r.risk_of_ruin(500)]:
        with pytest.raises(InputError, match="20,000 rounds") as refusal:
            ask(run(20_000))
        needed = re.search(r"simulate [a-z ]+([\d,]+) rounds", str(refusal.value))[1]
        if seed == 0:
            assert ask(run(int(needed.replace(",", ""))))


def test_a_report_prints_the_whole_ramp(counted):
    assert counted.ramp == {-20: 1, **RAMP}
    assert "1 below +1, 2 from +1, 4 from +2, 6 from +3, 8 from +4, 10 from +5" in str(counted)


@pytest.mark.long
@pytest.mark.parametrize("path", ["engine", "compiled"])
def test_a_side_bet_is_placed_only_from_its_count(counted, path):
    rules = Rules(decks=1, penetration=0.7, side_bets=["over_13"])

    def edge(count, **named):
        system = CountingSystem(side_bets_at={"over_13": count})
        report = simulate(rules, 3000, counting=system, seed=1, path=path, **named)
        return report.side_bet_edges["over_13"]

    always = simulate(rules, 3000, side_bets=["over_13"], seed=1, path=path).side_bet_edges
    assert edge(8) < 0 < edge(-20) == always["over_13"]
    assert edge(8, side_bets={"over_13": 2}) == edge(8)


def test_sitting_out_more_boxes_and_other_players(counted):
    system = CountingSystem(ramp={0: 0, 1: 1}, boxes_at={3: 2})
    report = simulate(SHOE_GAME, 1e6, counting=system, others=3, seed=1)
    rounds = {row.true_count: row.rounds / report.rounds for row in report.by_true_count}
    bets = sum(share * ((count >= 1) + (count >= 3)) for count, share in rounds.items())
    assert report.average_bet == pytest.approx(bets)
    assert report.cards_per_round > 2 * counted.cards_per_round


@pytest.mark.long
def test_side_bets_come_out_at_their_exact_edges_and_apart_from_the_game():
    pytest.importorskip("numba")
    from blackjack_rules.analysis import side_bet_edge

    rules = Rules(side_bets=["buster", "21+3", "lucky_ladies"], hole_card="none")
    report = simulate(rules, 5e6, side_bets={"buster": 2, "21+3": 1, "lucky_ladies": 1}, seed=1)
    for name, edge in report.side_bet_edges.items():
        assert abs(edge - side_bet_edge(rules, name)) < 3 * edge.standard_error < 0.01
    assert (len(report.side_bet_edges), report.house_edge < 0.01) == (3, True)
    assert "lucky_ladies" in str(report)


def test_a_system_rounds_a_count_as_its_counter_does():
    system = CountingSystem(rounding="round", ramp={3: 4})
    count = Count(2, system, seen="2 3 4 5 6")
    assert (count.bet_units, system.bet_units(count.true_count), system.bet_units(2.4)) == (4, 4, 1)
    assert system.bet_units(float("inf")) == 4
    assert repr(system).endswith("K:-1, true count, ramp {3: 4}, 0 index plays>")


def test_a_counts_name_does_for_its_system():
    rules = Rules(penetration=0.5)
    assert Count(rules, "ko") == Count(rules, CountingSystem("ko"))
    assert simulate(rules, 10, counting="ko", path="engine").count_mode == "running"
