"""Corners of the rule functions that no scenario reaches."""

from decimal import Decimal

import pytest

from blackjack_rules import Rules, presets
from blackjack_rules._rulebook.payouts import unrounded_bet
from tests.helpers import legal, play, results


def test_p3_a_charlie_may_have_hard_21():
    game = play(Rules(charlie=5, auto_stand_21=False), "2 T 3 T 4 5 7", "hit hit hit")
    assert results(game) == [("charlie", 10)]


def test_w2_keeping_a_card_that_makes_22_is_a_bust():
    game = play(presets.POWER.replace(power_double_totals=[12]), "7 6 5 T", "power_double keep")
    assert results(game) == [("bust", -20)]


def test_d2_there_is_no_early_surrender_against_a_natural_that_is_face_up():
    game = play(Rules(hole_card="exposed", surrender="early"), "T A 6 K")
    assert (legal(game), results(game)) == ("", [("lose", -10)])


def test_l1_a_run_may_be_as_long_as_its_line_allows():
    rules = Rules(bonuses=[{"name": "run", "pays": 5, "run": True, "max_cards": 3}])
    assert results(play(rules, "5 T 6 7 7", "hit stand")) == [("win", 50)]
    assert results(play(rules, "5 T 6 7 8", "hit stand")) == [("win", 10)]


def test_l1_a_run_with_a_gap_is_no_run_although_it_could_become_one():
    rules = Rules(bonuses=[{"name": "run", "pays": 5, "run": True, "max_cards": 3}])
    assert results(play(rules, "8 T T 7", "stand")) == [("win", 10)]


def test_l1_some_of_a_lines_ranks_are_not_enough():
    rules = Rules(bonuses=[{"name": "sevens", "pays": 5, "ranks": "7 7 7"}])
    assert results(play(rules, "7 6 7 T T", "stand")) == [("win", 10)]


@pytest.mark.parametrize(
    ("unit", "pays", "bet"), [(0, "3:2", "1"), (1, "6:5", "10"), ("0.01", "4:3", "0.06")]
)
def test_m2_the_simulations_own_bet_is_never_rounded(unit, pays, bet):
    assert unrounded_bet(Rules(money_unit=unit, blackjack_pays=pays)) == Decimal(bet)
