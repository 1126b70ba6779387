"""The clauses of other games, V1 to V6 and X1 to X6. Cards go box, upcard, box, hole card."""

from decimal import Decimal

import pytest

from blackjack_rules import (
    Box,
    FreeAmountAdded,
    IllegalActionError,
    InputError,
    PlayerHand,
    Round,
    Rules,
    RulesError,
    SettlementError,
    Shoe,
    presets,
    settle,
)
from tests.helpers import booked, legal, play, ranks, refusal, results

NO_HOLE_CARD = Rules(hole_card="none", insurance=False)
FOR_LESS = Rules(double_for_less=True, insure_for_less=True, max_doubles=2, money_unit=1)


def test_v1_both_dealer_cards_show_and_nothing_is_offered():
    game = play(Rules(hole_card="exposed", surrender="early"), "T A 6 5")
    assert (ranks(game.dealer), game.view().hole_card_down) == ("A 5", False)
    assert legal(game) == "hit stand double surrender"


def test_v1_a_natural_that_shows_ends_the_round():
    assert results(play(Rules(hole_card="exposed"), "5 K 6 A")) == [("lose", -10)]


def test_v2_ties_lose_but_for_naturals_and_22():
    rules = Rules(dealer_wins_ties=True, dealer_22_pushes=True)
    assert results(play(rules, "T T 9 9", "stand")) == [("lose", -10)]
    assert results(play(rules, "A T K A")) == [("push", 0)]
    assert results(play(rules, "T T 9 6 6", "stand")) == [("push_22", 0)]


def test_v3_a_natural_beats_the_dealers_and_has_no_even_money():
    game = play(Rules(blackjack_always_wins=True), "A A K K")
    assert legal(game) == "insure decline"
    assert results(game.apply("decline")) == [("blackjack", 15)]
    assert ranks(play(NO_HOLE_CARD.replace(blackjack_always_wins=True), "A T K").dealer) == "T"


def test_v4_21_wins_at_once_and_the_dealer_draws_nothing():
    rules = NO_HOLE_CARD.replace(twenty_one_wins=True, auto_stand_21=False, charlie=5)
    game = play(rules, "2 T 3 4 5 7", "hit hit hit")
    assert (results(game), ranks(game.dealer)) == ([("win", 10)], "T")


def test_v5_a_dealer_natural_takes_only_the_opening_bet_even_from_a_bust():
    rules = NO_HOLE_CARD.replace(original_bets_only=True)
    game = play(rules, "8 T 8 3 T 7 T A", "split double hit")
    assert results(game) == [("lose", -10), ("push", 0)]


@pytest.mark.parametrize("other", ["twenty_one_wins", "double_rescue"])
def test_v5_is_refused_where_houses_differ(other):
    with pytest.raises(RulesError, match=f"original_bets_only: cannot go with {other}"):
        Rules(original_bets_only=True, **{other: True})


def test_v6_a_switch_swaps_second_cards_and_makes_no_natural():
    game = play(presets.SWITCH, "A T 6 5 K T 6", bets=[10, 10])
    assert (game.phase, game.active_box.number, legal(game)) == ("switch", 0, "decline switch")
    assert game.default_action == "decline"
    game = game.apply("switch").apply("stand")
    assert [ranks(box.hands[0]) for box in game.boxes] == ["A K", "T 5"]
    assert (game.boxes[0].is_natural, results(game)) == (False, [("push_22", 0)] * 2)


@pytest.mark.parametrize(
    ("boxes", "bets", "reason"),
    [(6, [10], "unequal_bets"), (6, [10, 5], "unequal_bets"), (3, {2: 10}, "no_partner")],
)
def test_v6_a_pair_is_bet_on_whole_and_equally(boxes, bets, reason):
    assert refusal(Round.deal, presets.SWITCH.replace(max_boxes=boxes), bets)[0] == reason


def test_v6_needs_two_boxes():
    with pytest.raises(RulesError, match="switch: needs max_boxes of at least 2"):
        presets.POWER.replace(switch=True)


@pytest.mark.parametrize(
    ("changes", "cards", "actions", "expected"),
    [
        ({}, "T A 5 6 K", "hit", [("push", 0)]),
        ({}, "T A K Q", "stand", [("lose", -10)]),
        ({}, "5 T 6 K A", "double", [("push", 0)]),
        ({"charlie": 5}, "2 T 3 4 5 7 A", "hit hit hit", [("push", 0)]),
        ({"dealer_wins_ties": True}, "T A 5 6 K", "hit", [("lose", -10)]),
        ({"original_bets_only": True}, "5 T 6 K A", "double", [("lose", -10)]),
        (
            {"auto_stand_21": False, "surrender": "late", "surrender_any_cards": True},
            "T A 5 6 K",
            "hit surrender",
            [("lose", -10)],
        ),
    ],
)
def test_v7_a_21_ties_with_a_dealer_natural(changes, cards, actions, expected):
    rules = NO_HOLE_CARD.replace(natural_ties_21=True, insurance=False, **changes)
    assert results(play(rules, cards, actions)) == expected


def test_x1_soft_hands_and_longer_hands_may_double():
    rules = Rules(double_totals="9-11")
    assert "double" not in legal(play(rules, "A 6 8 T"))
    assert "double" in legal(play(rules.replace(double_soft=True), "A 6 8 T"))
    assert "double" in legal(play(rules.replace(double_any_cards=True), "2 6 3 T 5", "hit"))


def test_x2_each_double_adds_all_that_is_riding_and_there_is_no_hit():
    game = play(Rules(max_doubles=2), "2 6 3 T 4 T T", "double")
    assert (legal(game), game.cost("double")) == ("stand double", 20)
    assert refusal(game.apply, "hit")[0] == "after_double"
    assert results(game.apply("double")) == [("win", 40)]


def test_x3_a_rescue_takes_the_double_back_and_forfeits_the_rest():
    game = play(Rules(double_rescue=True), "5 6 6 T 2", "double")
    assert (legal(game), refusal(game.apply, "double")[0]) == ("stand rescue", "max_doubles")
    game = game.apply("rescue")
    assert (results(game), booked(game.events)) == ([("rescue", -10)], [-10, -10, 10])
    assert ranks(game.dealer) == "6 T"


def test_x4_a_double_and_insurance_may_be_for_less():
    game = play(FOR_LESS, "5 A 6 7 2 8").apply("insure", amount=2).apply("double", amount=3)
    assert game.cost("double") == 13
    game = game.apply("double")
    assert results(game) == [("win", 26), ("lose", -2)]
    assert settle(FOR_LESS, game.boxes, game.dealer) == game.settlement


@pytest.mark.parametrize(
    ("rules", "action", "amount", "reason"),
    [
        (FOR_LESS, "double", 11, "above_full_amount"),
        (FOR_LESS, "double", "0.5", "not_a_multiple"),
        (FOR_LESS, "double", 0, "not_an_amount"),
        (FOR_LESS, "double", 2.0, "not_an_amount"),
        (FOR_LESS, "hit", 1, "not_for_less"),
        (FOR_LESS.replace(free_double_totals=[11]), "double", 1, "not_for_less"),
        (FOR_LESS.replace(power_double_totals=[11]), "power_double", 1, "not_for_less"),
        (Rules(), "double", 5, "not_for_less"),
    ],
)
def test_x4_a_wrong_amount_is_refused(rules, action, amount, reason):
    assert refusal(play(rules, "5 6 6 T 2").apply, action, amount=amount)[0] == reason


def test_x4_the_full_amount_is_no_different_from_none():
    game = play(FOR_LESS, "5 6 6 T 2")
    assert game.apply("double", amount=10) == game.apply("double")


@pytest.mark.parametrize(("last", "result"), [("T", ("win", 20)), ("5", ("lose", -10))])
def test_x5_a_free_double_is_paid_but_never_lost_or_returned(last, result):
    game = play(presets.FREE_BET, f"5 6 6 T 9 {last}")
    assert [(c.cost, c.free) for c in game.view().choices if c.action == "double"] == [(0, 10)]
    game = game.apply("double")
    assert FreeAmountAdded(0, 0, Decimal(10)) in game.events
    assert (results(game), booked(game.events)) == ([result], [-10, 10 + result[1]])
    assert (game.settlement.staked, game.settlement.wagers[0].free) == (10, 10)


def test_x5_a_free_double_cannot_be_rescued():
    game = play(presets.FREE_BET.replace(double_rescue=True, max_doubles=2), "5 6 6 T 2", "double")
    assert (legal(game), game.cost("double")) == ("stand double", 20)


def test_x6_a_free_split_stakes_nothing_but_tens_are_paid_for():
    game = play(presets.FREE_BET, "8 T 8 T T 9", "split stand stand")
    assert results(game) == [("lose", -10), ("lose", 0)]
    assert play(presets.FREE_BET, "K 6 Q T").cost("split") == 10
    assert play(presets.FREE_BET.replace(free_splits="all"), "K 6 Q T").cost("split") == 0
    assert play(presets.POWER.replace(free_splits="all"), "8 6 8").cost("power_split") == 10


@pytest.mark.parametrize(
    ("rules", "box", "cause"),
    [
        (presets.SPANISH_21, Box.of("TS 9S", 10), "have no T"),
        (Rules(), Box(bet=10, hands=["KS 9S"], switched=True), "only with its partner"),
        (Rules(), Box.of(PlayerHand("5S 6S 2S", doubled=True, rescued=True), 10), "is rescued"),
        (Rules(), Box.of(PlayerHand("2S 3S 4S 5S", doubles=2), 10), "may not double"),
        (Rules(), Box.of(PlayerHand("5S 6S 9S", doubled_for=[4]), 10), "not allowed"),
        (FOR_LESS, Box.of(PlayerHand("5S 6S 9S", doubled_for=[11]), 10), "not allowed"),
        (FOR_LESS, Box.of(PlayerHand("5S 6S 9S", doubles=2), 10), "too few cards"),
        (Rules(), Box(bet=10, hands=["KS 9S"], insured_for=2), "insured for an amount"),
    ],
)
def test_settle_refuses_what_the_rules_rule_out(rules, box, cause):
    with pytest.raises(SettlementError, match=cause):
        settle(rules, [box], "AD 8D")


@pytest.mark.parametrize(("action", "option"), [("rescue", "double_rescue"), ("switch", "switch")])
def test_an_action_that_the_rules_lack_is_told_from_one_that_is_not_on_offer(action, option):
    for is_on, reason in ((False, "not_in_rules"), (True, "not_offered")):
        game = Round.deal(Rules(**{option: is_on}), [10, 10], Shoe.stacked("9S 9H 6D 7S 7H 8C"))
        with pytest.raises(IllegalActionError) as refusal:
            (game.apply("decline") if "decline" in game.legal_actions else game).apply(action)
        assert refusal.value.reason == reason


def test_only_a_doubled_hand_can_have_been_rescued():
    with pytest.raises(SettlementError, match="rescued but not doubled"):
        settle(
            presets.SPANISH_21, [Box(bet=10, hands=[PlayerHand("5S 6S 2D", rescued=True)])], "9S 8S"
        )


def test_a_hands_doubles_and_their_amounts_must_agree():
    with pytest.raises(InputError, match="an amount for each of 2 doubles"):
        PlayerHand("5S 4S 2D 9C", doubles=2, doubled_for=[5])


def test_bets_may_be_a_numpy_array():
    bets = pytest.importorskip("numpy").array([10, 20])
    assert [box.bet for box in Round.deal(Rules(), bets).boxes] == [10, 20]


def test_a_box_shows_its_side_bets():
    (box,) = Round.deal(Rules(side_bets=["buster"]), [5], side_bets={0: {"buster": 1}}).boxes
    assert repr(box.side_bets) == "{'buster': Decimal('1')}"


@pytest.mark.parametrize(("dealer", "may"), [("A 7", False), ("A A", False), ("7 A", True)])
def test_v1_the_first_of_two_exposed_cards_is_the_upcard_that_bars_surrender(dealer, may):
    rules = Rules(hole_card="exposed", surrender="late", surrender_vs_ace=False)
    game = play(rules, "T {} 6 {}".format(*dealer.split()))
    surrendered = [Box.of("T 6", 10, surrendered=True)]
    assert ("surrender" in game.legal_actions) == may
    if may:
        assert settle(rules, surrendered, dealer).net == -5
    else:
        assert refusal(game.apply, "surrender")[0] == "against_ace"
        with pytest.raises(SettlementError, match="against an ace"):
            settle(rules, surrendered, dealer)
