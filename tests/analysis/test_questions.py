from collections import Counter

import pytest
from hypothesis import given, settings

from blackjack_rules import (
    Action,
    CardError,
    EmptyShoeError,
    Hand,
    InputError,
    Round,
    Rules,
    Shoe,
    presets,
)
from blackjack_rules.analysis import action_values, dealer_odds, house_edge, removal_effects
from blackjack_rules.simulation import Count
from tests.generators import any_rules, seeds
from tests.helpers import play
from tests.round.test_properties import random_course

pytest.importorskip("numpy")


def test_a_view_is_valued_like_its_cards_with_the_others_removed():
    view = play(Rules(), "T 5 T 6 4 9", bets=[10, 10]).view()
    assert action_values(Rules(), view) == action_values(Rules(), Hand("TS 6D"), "T", removed="5 4")
    assert action_values(Rules(), view) != action_values(Rules(), "T 6", "T")


def test_a_discarded_card_and_split_hands_count_as_gone():
    rules = presets.POWER.replace(max_boxes=2)
    view = play(rules, "5 8 6 6 8 2 9 T", "power_double replace split", bets=[10, 10]).view()
    alone = action_values(rules, "8 T", "6", removed="5 6 2 9 8")
    assert action_values(rules, view) == pytest.approx(alone)


def test_a_resplit_counts_the_room_left_in_the_box():
    view = play(Rules(max_hands=3), "8 6 8 T 8", "split").view()
    one_split = action_values(Rules(max_hands=2), "8 8", "6", removed="8")
    assert action_values(Rules(max_hands=3), view) == pytest.approx(one_split)


def test_insurance_and_even_money():
    insurance = action_values(Rules(decks=1), play(Rules(decks=1), "9 A 9 5").view())
    assert insurance["insure"] - insurance["decline"] == pytest.approx(0.5 * (3 * 16 / 49 - 1))
    natural = action_values(Rules(decks=1), play(Rules(decks=1), "A A K 5").view())
    assert natural == pytest.approx({"even_money": 1, "decline": 1.5 * 34 / 49})


@pytest.mark.long
@settings(max_examples=settings.default.max_examples // 6)
@given(any_rules, seeds)
def test_every_decision_of_any_round_has_a_value_for_each_legal_action(rules, seed):
    rules = rules.replace(max_hands=min(rules.max_hands, 4))
    shoe = rules.new_shoe(seed, top="8S 6D 8H" if seed % 2 else "")
    bets = [5 * (rules.money_unit or 1)] * (1 + rules.switch)
    for game in random_course(Round.deal(rules, bets, shoe), seed)[:-1]:
        values = action_values(rules, game.view())
        assert tuple(values) == game.legal_actions
        assert all(abs(value) <= 2 * rules.max_hands + 1 for value in values.values())


def test_changing_an_answer_does_not_change_the_next():
    action_values(Rules(), "T 6", "T").clear()
    assert list(action_values(Rules(), "T 6", "T")) == [Action.HIT, Action.STAND, Action.DOUBLE]


def test_rounding_costs_a_small_bet_more():
    rules = presets.CLASSIC.replace(money_unit=1)
    assert house_edge(rules) == house_edge(rules, bet=2) == house_edge(presets.CLASSIC)
    natural_alone = 2 * 8 / 104 * 32 / 103 * (1 - 2 * 7 / 102 * 31 / 101)
    assert house_edge(rules, bet=1) - house_edge(rules) == pytest.approx(natural_alone / 2)


def test_the_dealers_odds_add_up():
    assert sum(dealer_odds(presets.POWER, "6", removed="5 5 5").values()) == pytest.approx(1)
    assert dealer_odds(Rules(decks=1))["natural"] == pytest.approx(2 * 4 / 52 * 16 / 51)


ALL_BUT_TENS = "A 2 3 4 5 6 7 8 9 " * 4


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("A A A A", "A"), {}, "hold 4 cards of rank A, and 5 are given"),
        (("5 6", "5"), {"removed": "5 5 5"}, "rank 5"),
        (("T T 5", "6"), {}, "finished"),
        (("A K", "6"), {}, "finished"),
        (("2 2 2 3 3 3", "6"), {}, "finished"),
        (("T", "6"), {}, "at least two cards"),
        (("T 6", "6 6"), {}, "one card"),
        (("T X", "6"), {}, "not a card"),
        (("T 6",), {}, "an upcard"),
        ((play(Rules(), "A 9 K 8").view(),), {}, "the round is over"),
        ((play(Rules(), "T 9 6 8"),), {}, r"view\(\)"),
        ((play(presets.POWER, "T 6 5").view(),), {}, "not of a round with these rules"),
        ((play(presets.POWER, "5 6 6 2", "power_double").view(),), {}, "these rules"),
        ((play(Rules(surrender="early"), "T T 6 2").view(),), {}, "these rules"),
        (("T T", "A"), {"removed": ALL_BUT_TENS[2:]}, "would make a natural"),
    ],
)
def test_impossible_input_is_refused(arguments, options, cause):
    with pytest.raises(InputError, match=cause):
        action_values(Rules(decks=1, charlie=5), *arguments, **options)


def test_a_pair_is_valued_in_a_shoe_that_only_a_split_could_use_up():
    gone = "A 2 3 4 5 6 7 " * 4 + "J J J J Q Q Q Q 8 8"
    values = action_values(Rules(decks=1), "T T", "9", removed=gone)
    unsplit = action_values(Rules(decks=1, max_hands=1), "T T", "9", removed=gone)
    assert values == pytest.approx(unsplit | {"split": values["split"]}, abs=1e-12)
    assert 0 < values["split"] < 4


def test_a_shoe_that_runs_out_goes_on_with_its_discards():
    # The last card, a five, makes 21. The dealer's ten then draws from the 48 discards.
    rules, left = Rules(decks=1, hole_card="none"), Counter(["T", "6", "T", "5"])
    discards = Counter(dict.fromkeys("A23456789TJQK", 4)) - left
    dealer = dealer_odds(rules, "T", removed="T 6 5")
    values = action_values(rules, "T 6", "T", removed=discards)
    assert values["hit"] == pytest.approx(1 - dealer["21"] - 2 * dealer["natural"], abs=1e-12)
    assert values["double"] == pytest.approx(2 * values["hit"])


@pytest.mark.parametrize("seed", range(4))
def test_every_decision_deep_in_one_deck_has_its_values(seed):
    rules = Rules(decks=1, penetration=0.9)
    shoe, count = Shoe.shuffled(1, seed), Count(1)
    for _ in range(4):
        course = random_course(Round.deal(rules, [10] * 5, shoe), seed)
        for game in course[:-1]:
            values = action_values(rules, game.view(), removed=count.seen)
            assert tuple(values) == game.legal_actions
            assert all(abs(value) <= 8 for value in values.values())
        shoe, count = course[-1].next_shoe(seed + 9), count.observe(course[-1].events)


def test_a_whole_game_is_refused_where_the_shoe_could_run_out():
    with pytest.raises(EmptyShoeError, match="too few cards"):
        house_edge(Rules(decks=1), removed="2 3 4 5 6 7 8 9 T J Q " * 4)


def test_a_full_shoe_is_never_too_small():
    rules = presets.POWER.replace(decks=1, max_hands=8, power_double_totals="4-20")
    assert house_edge(rules) == pytest.approx(house_edge(rules.replace(max_hands=4)), abs=1e-12)


def test_house_edge_refuses_what_it_cannot_use():
    with pytest.raises(InputError, match="chart must be a Chart"):
        house_edge(Rules(), "basic")
    with pytest.raises(CardError, match="rank K"):
        house_edge(Rules(decks=1), removed="K " * 5)


@pytest.mark.parametrize("removed", [{"5": 10}, Counter({5: 10}), [5] * 10, "5 " * 10], ids=repr)
def test_removed_cards_may_be_given_as_counts(removed):
    assert f"{house_edge(presets.POWER, removed=removed):.4%}" == "-0.7097%"


def test_earlier_cards_are_back_in_a_shoe_that_ran_out():
    rules, shoe, earlier = Rules(decks=1, penetration=0.75), Shoe.shuffled(1, 2), []
    while shoe.remaining > 3:
        card, shoe = shoe.draw()
        earlier.append(card)
    view = Round.deal(rules, [10] * 5, shoe).view()
    assert action_values(rules, view, removed=earlier) == action_values(rules, view)


def test_a_view_of_other_rules_is_not_said_to_have_split():
    with pytest.raises(InputError, match="it offers the action 'split', which they do not allow"):
        action_values(Rules(max_hands=1), play(Rules(), "K 6 Q 9").view())


def test_an_infinite_deck_misses_no_card():
    assert removal_effects(Rules(infinite_deck=True)) == dict.fromkeys("A23456789T", 0)
