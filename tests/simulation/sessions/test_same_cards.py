"""On the same cards, a session is the same on both paths, and at a real table."""

import random
from decimal import Decimal

import pytest
from hypothesis import given, settings

from blackjack_rules import Round, Rules, Shoe, Table, presets
from blackjack_rules._options.options import makeup_of
from blackjack_rules.simulation import PROGRESSIONS, CountingSystem, simulate_sessions
from blackjack_rules.simulation._engine_path import Sitting
from blackjack_rules.simulation._job import Job, make_job
from blackjack_rules.simulation._sessions import ledger, on_engine
from blackjack_rules.simulation._sessions.plan import make_plan
from blackjack_rules.strategy import basic_strategy
from tests.generators import any_rules, seeds
from tests.helpers import long_except
from tests.simulation.compiled.test_two_paths import cards_drawn, plays_for
from tests.strategy.charts import random_chart

pytest.importorskip("numba")

from blackjack_rules.simulation._sessions import on_kernel

NO_LIMITS = dict.fromkeys(["progression", "max_bet", "stop_win", "stop_loss"])


def sessions_of(plan, seed, sessions):
    """Yield each session's rounds, and its ledger."""
    sitting = Sitting(plan.job, seed)
    for _ in range(sessions):
        entries = [0.0] * ledger.size_of(plan.limits)
        yield list(map(Round._of, on_engine.play_session(plan, sitting, entries))), entries


def assert_the_same_ledgers(plan, seed, sessions):
    played, deck = list(sessions_of(plan, seed, sessions)), makeup_of(plan.job.rules).deck
    cards = [card for games, _ in played for game in games for card in cards_drawn(game)]
    compiled = on_kernel.play_chunk(plan, seed, sessions, list(map(deck.index, cards)))
    assert list(compiled) == [entry for _, entries in played for entry in entries]


@pytest.mark.long
@pytest.mark.filterwarnings("ignore:the index play .* changes nothing")  # The charts are random.
@settings(max_examples=settings.default.max_examples // 5)
@given(any_rules, seeds)
def test_the_same_cards_give_the_same_ledgers_under_any_options(rules, seed):
    chance, unit = random.Random(seed), rules.money_unit or Decimal("0.1")
    ramp = chance.choice([None, {-2: 0, 0: 1, 1: 3}])
    plays = plays_for(random_chart(seed % 20))
    counting = CountingSystem(
        ramp=ramp, insure_at=chance.choice([None, -9, 0]), plays=chance.choice([(), plays])
    )
    chips = chance.randint(1, 5)
    job = Job(
        rules,
        random_chart(seed % 20),
        1 + rules.switch,
        chips * unit,
        counting,
        (),
        0,
        random_chart(7),
    )
    plan = make_plan(
        job,
        bankroll=unit * chance.randint(2 * chips, 7 * chips),
        rounds=12,
        progression=None if ramp else chance.choice([None, *PROGRESSIONS]),
        max_bet=chance.choice([None, (2 * chips + 1) * unit]),
        stop_win=chance.choice([None, 5 * job.bet]),
        stop_loss=chance.choice([None, 2 * job.bet]),
    )
    assert_the_same_ledgers(plan, chance.randbytes(32), sessions=25)


@pytest.mark.parametrize("name", long_except(presets.names(), "power", "free_bet"))
def test_each_preset_is_played_alike_on_a_short_bankroll(name):
    rules = presets.get(name).replace(penetration=0.8, money_unit=1)
    job = make_job(rules, None, 3, CountingSystem(insure_at=0))
    plan = make_plan(job, bankroll=20, rounds=20, **NO_LIMITS | {"progression": "dalembert"})
    assert_the_same_ledgers(plan, bytes(32), sessions=100)


@pytest.mark.long
def test_a_session_is_what_happens_at_a_table():
    rules = Rules(money_unit=1, blackjack_pays="6:5", surrender="late")
    chart, was_short = basic_strategy(rules), set()
    job = make_job(rules, None, 7, CountingSystem(insure_at=-20))
    limits = {"progression": "martingale", "max_bet": 25, "stop_win": 40, "stop_loss": None}
    plan = make_plan(job, bankroll=45, rounds=15, **limits)
    for games, entries in sessions_of(plan, bytes(32), 80):
        table, step, balances, wagered = Table(rules, 45), 1, [45], 0
        while len(balances) <= 15 and 7 <= table.balance < 85:
            stake = min(7 * step, 25, table.balance // 7 * 7)
            table.change_shoe(Shoe.shuffled(6, top=cards_drawn(games[len(balances) - 1])))
            table.bet(stake)
            table.deal()
            while (view := table.view()).in_play:
                was_short |= {choice.action for choice in view.unaffordable}
                offers = {"insure", "even_money"}.intersection(view.round.legal_actions)
                table.act(offers.pop() if offers else chart.advise(view.round))
            net = table.balance - balances[-1]
            step = 1 if net > 0 else 2 * step if net < 0 else step
            wagered += stake
            balances.append(table.balance)
        drawdown = max(max(balances[: at + 1]) - now for at, now in enumerate(balances))
        found = [entries[at] for at in (ledger.BALANCE, ledger.WAGERED, ledger.DRAWDOWN)]
        assert list(map(plan.amount, found)) == [table.balance, wagered, drawdown]
        assert entries[ledger.ROUNDS] == len(balances) - 1
    assert was_short == {"double", "split", "insure"}


def test_odds_that_round_in_too_many_ways_go_to_the_engine():
    rules = Rules(money_unit=1, bonuses=[{"name": "long", "min_cards": 5, "pays": "999:997"}])
    chart = basic_strategy(Rules())
    assert simulate_sessions(rules, 1, bankroll=9, bet=1, rounds=1, strategy=chart).path == "engine"
