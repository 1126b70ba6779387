"""The keyword ``progress=`` of every long call, and the batches that bound their memory."""

from functools import partial
from itertools import pairwise
from threading import Thread

import pytest

from blackjack_rules import InputError, Round, Rules, Shoe, presets
from blackjack_rules._counting.find_indices import _index_plays
from blackjack_rules.analysis import (
    compare_rules,
    house_edge,
    par_sheet,
    removal_effects,
    side_bet_edge,
    side_bet_odds,
)
from blackjack_rules.analysis._questions import _remembered_edge
from blackjack_rules.simulation import CountingSystem, index_plays
from blackjack_rules.strategy import basic_strategy, review
from blackjack_rules.strategy._basic import _chart_for

pytest.importorskip("numpy")

SMALL = Rules(max_hands=2, charlie=5, removed_ranks="2 3 4")
PAIRS = Rules(switch=True, side_bets=["super_match"])
HIT_A_20 = Round.deal(SMALL, [10], Shoe.stacked("TS 9D QH 8C 5D")).apply("hit")


class Stands:
    def choose(self, hand, upcard, legal):
        return "stand"


CALLS = {
    "house_edge": partial(house_edge, SMALL),
    "a policy's edge": partial(house_edge, SMALL, Stands()),
    "par_sheet": partial(par_sheet, SMALL.replace(side_bets=["buster"])),
    "compare_rules": partial(compare_rules, SMALL, SMALL.replace(decks=2, surrender="early")),
    "removal_effects": partial(removal_effects, SMALL),
    "basic_strategy": partial(basic_strategy, SMALL),
    "betting_correlation": partial(CountingSystem().betting_correlation, SMALL),
    "review": partial(review, HIT_A_20),
    "side_bet_edge": partial(side_bet_edge, PAIRS, "super_match"),
    "side_bet_odds": partial(side_bet_odds, PAIRS, "super_match"),
}
LONG_CALLS = {
    "index_plays": partial(index_plays, SMALL, "hi-lo"),
    "a sheet with a switch": partial(par_sheet, SMALL.replace(switch=True)),
    "switch": partial(house_edge, SMALL.replace(switch=True)),
}
each_call = pytest.mark.parametrize(
    "call",
    [pytest.param(call, id=name) for name, call in CALLS.items()]
    + [pytest.param(call, id=name, marks=pytest.mark.long) for name, call in LONG_CALLS.items()],
)


def forget():
    for cache in (_remembered_edge, _chart_for, _index_plays):
        cache.cache_clear()


def watched(call):
    """Return a call's answer and each share done, having checked what every call promises."""
    reports = []
    answer = call(progress=lambda done, total: reports.append((done, total)))
    (total,) = {total for _, total in reports}
    done = [done for done, _ in reports]
    assert {type(number) for number in (*done, total)} == {int}
    assert done == sorted(set(done))
    assert (done[0], done[-1]) == (0, total)
    return answer, [number / total for number in done]


def stop_half_way(done, total):
    if total / 2 < done < total:
        raise TimeoutError


@pytest.mark.long
@each_call
def test_progress_moves_in_steps_and_neither_it_nor_a_stop_changes_a_figure(call):
    forget()
    expected = call()
    forget()
    with pytest.raises(TimeoutError):
        call(progress=stop_half_way)
    assert call() == expected
    forget()
    answer, shares = watched(call)
    assert answer == expected
    assert len(shares) > 10
    assert watched(call)[0] == expected  # Most are remembered by now.


@each_call
def test_progress_must_be_a_function(call):
    with pytest.raises(InputError, match="progress must be a function, not bool"):
        call(progress=True)


def test_an_answer_that_takes_no_work_still_ends_at_the_total():
    assert watched(partial(basic_strategy, presets.CLASSIC))[1] == [0, 1]
    effects, _ = watched(partial(removal_effects, SMALL.replace(infinite_deck=True)))
    assert set(effects.values()) == {0}


def test_a_review_by_a_given_chart_moves_with_each_decision():
    game = Round.deal(presets.CLASSIC, [10], Shoe.stacked("2S 9D 3H 8C TD 5D"))
    game = game.apply("hit").apply("hit").apply("stand")
    _, shares = watched(partial(review, game, basic_strategy(presets.CLASSIC)))
    assert sorted({round(share, 2) for share in shares}) == [0, 0.33, 0.67, 1]


def test_other_work_is_not_counted_whether_a_policy_a_listener_or_a_thread_asks_for_it():
    other_work = partial(side_bet_edge, PAIRS, "super_match")

    class Busy(Stands):
        has_worked = False

        def choose(self, *question):
            self.has_worked = self.has_worked or bool(other_work())
            return super().choose(*question)

    def busy_call(progress):
        def listen(done, total):
            progress(done, total)
            if 0 < done < total / 50:
                other_work()
                thread = Thread(target=other_work)
                thread.start()
                thread.join()

        return house_edge(SMALL, Busy(), progress=listen)

    assert watched(busy_call) == watched(partial(house_edge, SMALL, Stands()))


@pytest.mark.long
def test_spanish_21_with_a_switch_moves_in_small_steps():
    _, shares = watched(partial(house_edge, presets.get("spanish_21").replace(switch=True)))
    assert max(after - before for before, after in pairwise(shares)) < 0.06


@pytest.mark.parametrize(
    "options",
    [
        {"max_hands": 4, "power_split_totals": [15, 16], "resplit_after_power_split": True},
        pytest.param({"switch": True, "max_hands": 3}, marks=pytest.mark.long),
    ],
)
def test_following_a_plan_in_small_batches_gives_the_same_nets(options, monkeypatch):
    from blackjack_rules.analysis._solver.whole_game import whole_game

    rules = SMALL.replace(**options)
    (at_once,) = whole_game(rules, (), None)
    comes_up = at_once.weights.played > 0  # A hand that the shoe cannot deal has no true net.
    monkeypatch.setattr("blackjack_rules.analysis._solver.followed_plan._NETS_AT_ONCE", 1)
    (batched,) = whole_game(rules, (), None)
    assert abs(batched.nets.played - at_once.nets.played)[comes_up].max() < 1e-13
    assert batched.net() == pytest.approx(at_once.net(), rel=0, abs=1e-14)
