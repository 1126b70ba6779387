"""Sutton and Barto's game, and its rule V7 among other options: every reader gives one answer.

The tiny shoes in `analysis/solver/test_enumeration.py` hold the analysis to the engine, and the
scenarios in `round/test_scenarios.py` hold the engine and `settle` to a referee.
"""

import pickle
import random
from collections import Counter
from decimal import Decimal

import pytest

from blackjack_rules import Action, Round, Rules, Table, presets, settle
from blackjack_rules.analysis import action_values, house_edge, par_sheet
from blackjack_rules.simulation import CountingSystem, simulate
from blackjack_rules.simulation._job import Job
from blackjack_rules.strategy import Chart, as_policy, basic_strategy
from tests.analysis.tiny_shoe import BET, TinyShoe
from tests.helpers import long_except

np = pytest.importorskip("numpy")

TEXTBOOK = presets.SUTTON_BARTO
# With so many low cards gone, both naturals and 21s are common.
TIES_21 = Rules(hole_card="none", natural_ties_21=True, max_hands=2, removed_ranks="2 3 7 8")
GAMES = {
    "textbook": TEXTBOOK,
    "doubles and splits": TIES_21,
    "ties lose": TIES_21.replace(dealer_wins_ties=True),
    "original bets only": TIES_21.replace(original_bets_only=True),
    "switch": TIES_21.replace(switch=True, hole_card="peek_ace"),
    "free bets and a Charlie": TIES_21.replace(
        free_double_totals="9-11", free_splits="all", charlie=5
    ),
    "giving up": TIES_21.replace(
        auto_stand_21=False, surrender="late", surrender_any_cards=True, double_rescue=True
    ),
    "bonuses": TIES_21.replace(bonuses=presets.SUPER_FUN_21.bonuses, power_double_totals="9-11"),
}
each_game = pytest.mark.parametrize("name", long_except(GAMES, "textbook"))


def test_the_preset():
    assert presets.get("sutton_barto") == Rules(
        infinite_deck=True, max_boxes=1, hole_card="none", blackjack_pays="1:1", insurance=False,
        even_money=False, double_totals=[], max_hands=1, auto_stand_21=False, natural_ties_21=True,
    )  # fmt: skip


def test_the_edge_is_that_of_an_independent_recursion_in_fractions():
    edges = (
        house_edge(TEXTBOOK),
        house_edge(TEXTBOOK, basic_strategy(TEXTBOOK)),
        par_sheet(TEXTBOOK).house_edge,
    )
    assert {f"{edge:.6%}" for edge in edges} == {"4.311311%"}
    assert f"{house_edge(TEXTBOOK.replace(natural_ties_21=False)):.4%}" == "4.6756%"


def test_the_books_policy_of_hitting_below_20():
    policy = as_policy(lambda hand, _: "hit" if hand.total < 20 else "stand")
    assert f"{house_edge(TEXTBOOK, policy):.6%}" == "35.011115%"
    assert f"{action_values(TEXTBOOK, 'A 2', '2', policy=policy)[Action.HIT]:.6f}" == "-0.277204"


def test_what_is_stored_names_the_option_only_where_it_is_on():
    """An earlier release refuses an option that it does not know, and so cannot misread it."""
    for rules in (TEXTBOOK, TEXTBOOK.replace(natural_ties_21=False)):
        game = Round.deal(rules, [10], rules.new_shoe(1))
        stored = rules.to_toml(), game.to_json(), Table(rules).to_json(), str(pickle.dumps(rules))
        assert {"natural_ties_21" in text for text in stored} == {rules.natural_ties_21}
        assert Rules.from_toml(stored[0]) == Round.from_json(stored[1]).rules == rules


@pytest.mark.long
def test_the_par_sheet_is_what_every_deal_of_a_few_ranks_pays():
    rules = TEXTBOOK.replace(removed_ranks="2 3 4 5")
    # Hitting only a hard 14 keeps the deals few, and still makes 21s.
    rows = basic_strategy(TEXTBOOK).to_dict()
    chart = Chart({row: dict.fromkeys(rows[row], "H" if row == "hard 14" else "S") for row in rows})
    tiny, nets, outcomes = TinyShoe(rules, "A6789TTTT", chart), Counter(), Counter()
    edge = tiny.house_edge()
    for chance, settlement in tiny.endings:
        nets[float(settlement.net / BET)] += float(chance)
        outcomes[settlement.wagers[0].outcome] += float(chance)
    sheet = par_sheet(rules, chart)
    assert sheet.house_edge == pytest.approx(edge, abs=1e-12)
    assert dict(sheet.distribution) == pytest.approx(dict(nets), abs=1e-12)
    assert dict(+Counter(sheet.outcomes)) == pytest.approx(dict(outcomes), abs=1e-12)


@each_game
def test_the_kernel_and_settle_pay_as_the_engine_does(name):
    pytest.importorskip("numba")
    from tests.simulation.compiled.test_two_paths import assert_the_same_round_by_round

    rules = GAMES[name]
    job = Job(rules, basic_strategy(rules), 1 + rules.switch, Decimal(2), CountingSystem())
    games = assert_the_same_round_by_round(job, bytes(32), rounds=1500)
    assert all(settle(rules, game.boxes, game.dealer) == game.settlement for game in games)
    assert any(
        hand.total == 21 and not box.is_natural
        for view in (game.view() for game in games)
        if view.dealer_has_natural
        for box in view.boxes
        for hand in box.hands
    )


@each_game
def test_both_environments_pay_alike(name):
    from tests.gym.vector.test_same_cards import play_both

    assert play_both(GAMES[name], 0, 400)["21 against a natural"]


@pytest.mark.long
@pytest.mark.parametrize("name", GAMES)
def test_a_long_simulation_finds_the_exact_edge(name):
    pytest.importorskip("numba")
    rules = GAMES[name]
    report = simulate(rules, 10_000_000, seed=1, workers=1)
    exact = house_edge(rules, basic_strategy(rules))
    assert abs(report.house_edge - exact) < 3 * report.standard_error


@pytest.mark.long
def test_gymnasiums_own_game_pays_what_ours_does():
    env = pytest.importorskip("gymnasium").make("Blackjack-v1").unwrapped
    rows = basic_strategy(TEXTBOOK).to_dict()

    def hits(total, upcard, has_usable_ace):
        row = f"{'soft' if has_usable_ace else 'hard'} {total}"
        return total < 21 and rows[row]["A" if upcard == 1 else str(upcard)] == "H"

    env.np_random = random.Random(1)  # It needs only `choice`, and NumPy's is far slower.
    rewards = np.zeros(2_000_000)
    for episode in range(len(rewards)):
        observation, is_over = env.reset()[0], False
        while not is_over:
            observation, rewards[episode], is_over, _, _ = env.step(int(hits(*observation)))
    # The run is long enough to tell this game from the same one without V7.
    tolerance = 3 * rewards.std() / len(rewards) ** 0.5
    assert abs(rewards.mean() + house_edge(TEXTBOOK)) < tolerance
    assert abs(rewards.mean() + house_edge(TEXTBOOK.replace(natural_ties_21=False))) > tolerance
