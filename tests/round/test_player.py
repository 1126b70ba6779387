"""Clauses P, S and W."""

import pytest

from blackjack_rules import (
    Action,
    IllegalActionError,
    InputError,
    Rules,
    StaleStepError,
    presets,
)
from tests.helpers import legal, play, ranks, results

POWER = presets.POWER
LATE = Rules(surrender="late")


def hands(game):
    return [ranks(hand) for box in game.boxes for hand in box.hands]


def test_p1_boxes_play_in_order_and_hands_from_the_left():
    game = play(Rules(), "8 T 6 8 9 T 2 3 K", "split", bets=[10, 10])
    order = []
    while not game.is_over:
        order.append((game.active_box.number, ranks(game.active_hand)))
        game = game.apply("stand")
    assert order == [(0, "8 2"), (0, "8 3"), (1, "T 9")]


def test_p2_hit_draws_and_stand_finishes():
    game = play(Rules(), "2 T 3 7 4", Action.HIT)
    assert (hands(game), legal(game), game.step) == (["2 3 4"], "hit stand", 1)
    assert game.apply(Action.STAND).is_over


def test_p3_a_bust_a_charlie_and_21_finish_by_themselves():
    assert results(play(Rules(), "T T 6 7 6", "hit")) == [("bust", -10)]
    assert results(play(Rules(charlie=5), "2 T 2 T 2 2 2", "hit hit hit")) == [("charlie", 10)]
    assert results(play(Rules(charlie=5), "2 T 2 T 2 6 T", "hit hit hit")) == [("bust", -10)]
    assert play(Rules(), "T T 6 7 5", "hit").is_over
    assert play(Rules(), "A T 5 7 5", "hit").is_over


def test_p3_without_auto_stand_21_plays_on():
    rules = Rules(auto_stand_21=False)
    assert legal(play(rules, "T T 6 7 5", "hit")) == "hit stand"
    assert legal(play(rules, "T 9 T 7 A", "split")) == "hit stand double"


def test_p4_a_double_takes_one_card_for_twice_the_stake():
    game = play(Rules(), "2 T 3 7 2")
    assert (game.cost("double"), game.cost("hit")) == (10, 0)
    assert (hands(game.apply("double")), results(game.apply("double"))) == (
        ["2 3 2"],
        [("lose", -20)],
    )


def test_p5_p6_a_split_hand_waits_for_its_second_card():
    game = play(Rules(), "8S 6 8H T 8D 2 3", "split")
    assert [str(hand) for hand in game.boxes[0].hands] == ["8S 8D", "8H"]
    assert game.cost("split") == 10
    assert [str(hand) for hand in game.apply("split").boxes[0].hands] == ["8S 2S", "8D", "8H"]


def test_p5_pairs_by_value_or_by_rank():
    assert "split" in play(Rules(), "K 6 Q T").legal_actions
    assert "split" in play(Rules(split_by="rank"), "K 6 KH T").legal_actions


def test_p7_split_aces_take_one_card_and_are_no_naturals():
    game = play(Rules(), "A T A 9 K A", "split")
    assert (hands(game), results(game)) == (["A K", "A A"], [("win", 10), ("lose", -10)])


def test_p7_where_aces_may_resplit_the_choice_is_split_or_stand():
    game = play(Rules(resplit_aces=True, max_hands=3), "A T A 9 A A 5 6", "split")
    assert legal(game) == "stand split"
    assert hands(game.apply("split")) == ["A A", "A 5", "A 6"]


def test_p7_aces_that_may_be_hit_play_like_any_hand():
    assert legal(play(Rules(hit_split_aces=True), "A T A 9 A", "split")) == "hit stand double"


def test_p7_an_ace_as_second_card_is_no_split_ace():
    assert legal(play(Rules(), "8 T 8 9 A", "split")) == "hit stand double"


def test_s1_surrender_finishes_the_hand_and_insurance_stands():
    game = play(LATE, "T A 6 9", "insure surrender")
    assert results(game) == [("surrender", -5), ("lose", -5)]
    assert "surrender" in play(LATE.replace(surrender_vs_ace=False), "T T 6 9").legal_actions


@pytest.mark.parametrize(
    ("changes", "cards", "actions", "offered"),
    [
        ({}, "4 6 5", "", "power_double"),
        ({}, "A 6 8", "", "power_double"),
        ({"double_totals": []}, "5 6 6", "", "power_double"),
        ({}, "3 6 5", "", "double"),
        ({"power_double_soft": False}, "A 6 8", "", "double"),
        ({}, "8 6 8 2", "split", "double"),
        ({"power_double_after_split": True}, "8 6 8 2", "split", "power_double"),
        ({"power_double_after_split": True, "double_after_split": False}, "8 6 8 2", "split", ""),
    ],
)
def test_w1_power_double_takes_the_place_of_double(changes, cards, actions, offered):
    game = play(POWER.replace(**changes), cards, actions)
    assert " ".join(a for a in game.legal_actions if a.endswith("double")) == offered


@pytest.mark.parametrize("card", ["2", "9", "K"])
def test_w2_keep_or_replace_whatever_the_card(card):
    game = play(POWER.replace(power_double_totals=[12]), f"T 9 2 {card} 8 T", "power_double")
    assert (game.phase, legal(game), game.default_action) == (
        "keep_or_replace",
        "keep replace",
        "keep",
    )
    replaced = game.apply("replace")
    assert (hands(replaced), results(replaced), replaced.shoe.remaining) == (
        ["T 2 8"],
        [("win", 20)],
        0,
    )
    assert hands(game.apply("keep")) == [f"T 2 {card}"]


def test_w3_power_split_goes_like_a_split():
    game = play(POWER, "T 6 5 9")
    assert (legal(game), game.cost("power_split")) == ("hit stand double power_split", 10)
    assert hands(game.apply("power_split")) == ["T 9", "5"]
    assert legal(play(POWER, "8 6 8")) == "hit stand double split power_split"


def test_w4_a_power_split_bars_resplits_in_its_own_box_only():
    allowed = POWER.replace(resplit_after_power_split=True)
    assert "split" in play(allowed, "8 6 8 8", "power_split").legal_actions
    game = play(
        POWER.replace(max_boxes=2), "9 8 6 7 8 T T 8", "power_split stand stand split", [10, 10]
    )
    assert "split" in game.legal_actions
    assert [box.power_split for box in game.view().boxes] == [True, False]


@pytest.mark.parametrize(
    ("rules", "cards", "before", "action", "reason"),
    [
        (Rules(), "T A 6 9", "", "hit", "offer_pending"),
        (Rules(), "A 9 K 8", "", "stand", "round_over"),
        (Rules(), "T 9 6 8", "", "insure", "not_offered"),
        (Rules(), "2 9 2 8 2", "hit", "split", "not_two_cards"),
        (Rules(), "2 9 2 8 2", "hit", "double", "not_two_cards"),
        (Rules(), "T 9 6 8", "", "split", "not_a_pair"),
        (Rules(), "T 9 6 8", "", "surrender", "not_in_rules"),
        (Rules(), "5 9 6 8", "", "power_double", "not_in_rules"),
        (Rules(), "T 9 6 8", "", "power_split", "not_in_rules"),
        (Rules(max_hands=1), "8 9 8 8", "", "split", "not_in_rules"),
        (Rules(max_hands=2), "8 9 8 8 8", "split", "split", "max_hands"),
        (Rules(double_totals=[]), "5 9 6 8", "", "double", "not_in_rules"),
        (Rules(double_totals=[11]), "5 9 5 8", "", "double", "wrong_total"),
        (Rules(double_totals=[9, 19]), "A 9 8 8", "", "double", "soft_hand"),
        (Rules(double_after_split=False), "8 9 8 8 3", "split", "double", "after_split"),
        (Rules(resplit_aces=True), "A 9 A 8 A", "split", "hit", "split_aces"),
        (Rules(resplit_aces=True), "A 9 A 8 A", "split", "double", "split_aces"),
        (Rules(hit_split_aces=True), "A 9 A 8 A", "split", "split", "split_aces"),
        (LATE, "8 9 8 8 3", "split", "surrender", "after_split"),
        (LATE, "2 9 2 8 2", "hit", "surrender", "not_two_cards"),
        (LATE.replace(surrender_vs_ace=False), "T A 6 9", "decline", "surrender", "against_ace"),
        (Rules(surrender="early"), "T T 6 9", "decline", "surrender", "not_offered"),
        (POWER, "5 9 6", "", "double", "power_double_instead"),
        (POWER, "5 9 7", "", "power_double", "wrong_total"),
        (POWER, "8 9 8 3", "split", "power_double", "after_split"),
        (presets.POWER_LAS_VEGAS, "A 9 9 8", "", "power_double", "soft_hand"),
        (POWER, "5 9 6 2", "power_double", "stand", "card_pending"),
        (POWER, "K 9 Q", "", "split", "not_a_pair"),
        (POWER, "A 9 5", "", "power_split", "soft_hand"),
        (POWER, "T 9 4", "", "power_split", "wrong_total"),
        (POWER, "9 9 9 7", "split", "power_split", "after_split"),
        (POWER, "8 9 8 8", "power_split", "split", "after_power_split"),
        (POWER.replace(max_hands=1), "T 9 6", "", "power_split", "not_in_rules"),
    ],
)
def test_a_refusal_says_why_and_what_is_legal(rules, cards, before, action, reason):
    game = play(rules, cards, before)
    for call in (game.apply, game.cost):
        with pytest.raises(IllegalActionError) as caught:
            call(action)
        error = caught.value
        assert (error.action, error.reason, error.legal_actions) == (
            action,
            reason,
            game.legal_actions,
        )
        assert str(error) == (
            f"cannot {action}: {error.reason.text} "
            f"(legal actions: {', '.join(game.legal_actions) or 'none'})"
        )


@pytest.mark.parametrize("action", ["fold", "", None, 1, ["hit"]])
def test_an_unknown_action_is_refused(action):
    with pytest.raises(IllegalActionError, match=r"no such action .*hit, stand") as caught:
        play(Rules(), "T 9 6 8").apply(action)
    assert caught.value.reason == "unknown_action"


def test_only_a_stale_step_can_refuse_stand_clicked_twice_after_a_split():
    game = play(Rules(), "8 T 8 7 T T", "split")
    once = game.apply("stand", step=1)
    assert "stand" in once.legal_actions
    with pytest.raises(StaleStepError) as caught:
        once.apply("stand", step=1)
    assert (caught.value.step, caught.value.current_step) == (1, 2)
    with pytest.raises(InputError, match="step must be"):
        once.apply("stand", step="2")


def test_another_boxs_turn_is_refused():
    game = play(Rules(), "T T 9 6 6 8", bets={2: 10, 5: 10})
    with pytest.raises(IllegalActionError, match="another box's turn"):
        game.apply("stand", box=5)
    over = game.apply("stand", box=2).apply("stand", box=5)
    with pytest.raises(IllegalActionError, match="the round is over"):
        over.apply("stand", box=2)


def test_a_player_who_walks_away_stakes_nothing_more():
    game = play(POWER, "5 A 6 2")
    assert (game.default_action, game.apply("decline").default_action) == ("decline", "stand")
