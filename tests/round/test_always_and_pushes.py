"""Late surrenders, bonuses that always win, and side bets that push or are on a pair."""

import pytest

from blackjack_rules import Box, PlayerHand, Round, Rules, SettlementError, presets, settle
from tests.helpers import booked, legal, play, refusal, results

FUN = presets.SUPER_FUN_21
SIX_CARDS = {"name": "six_cards", "pays": 1, "min_cards": 6, "always": True}
SEVENS = {"name": "sevens", "pays": 1, "ranks": "7 7", "always": True}
SUPER_MATCH = presets.SWITCH.replace(side_bets=["super_match", "bust_it"])


def lines(game):
    return [(wager.outcome, wager.line, wager.net) for wager in game.settlement.wagers]


def test_s2_a_hand_may_surrender_wherever_it_may_hit():
    assert results(play(FUN, "T T 2 9 4", "hit surrender")) == [("surrender", -5)]
    assert "surrender" not in legal(play(FUN, "5 T 4 9 2", "double"))
    one_card = play(FUN.replace(hit_split_aces=False), "A T A 9 A", "split")
    assert refusal(one_card.apply, "surrender")[0] == "split_aces"
    barred = play(FUN.replace(surrender_vs_ace=False), "T A 2 9 4", "decline hit")
    assert refusal(barred.apply, "surrender")[0] == "against_ace"


def test_s2_a_free_hand_that_surrenders_loses_nothing():
    game = play(FUN.replace(free_splits="all"), "8 T 8 9 7 7", "split surrender surrender")
    assert results(game) == [("surrender", -5), ("surrender", 0)]


def test_s2_a_box_that_declined_an_early_surrender_may_insure_and_surrender_later():
    game = play(FUN.replace(surrender="early"), "T A 2 9 4", "decline insure hit surrender")
    assert results(game) == [("surrender", -5), ("lose", -5)]
    assert settle(game.rules, game.boxes, game.dealer) == game.settlement


def test_l6_a_line_that_always_wins_beats_a_natural_and_needs_no_dealer_card():
    assert lines(play(Rules(bonuses=[SEVENS]), "7 T 7 A")) == [("win", "sevens", 10)]
    rules = Rules(hole_card="none", charlie=6, bonuses=[SIX_CARDS])
    game = play(rules, "2 T 2 2 2 2 3", "hit hit hit hit")
    assert (lines(game), len(game.dealer.cards)) == ([("charlie", "six_cards", 10)], 1)


def test_l6_it_does_not_finish_a_hand_and_is_lost_by_a_double_or_a_surrender():
    game = play(FUN, "2 T 2 T 2 2 2 3 2", "hit hit hit hit")
    assert lines(game.apply("stand")) == [("win", "six_cards", 10)]
    assert lines(game.apply("surrender")) == [("surrender", None, -5)]
    assert lines(game.apply("double").apply("stand")) == [("lose", None, -20)]


def test_l6_original_bets_only_comes_first_for_a_box_that_has_split():
    rules = Rules(hole_card="none", original_bets_only=True, max_hands=2, bonuses=[SEVENS])
    game = play(rules, "7 T 7 7 7 A", "split stand stand")
    assert lines(game) == [("lose", None, -10), ("push", None, 0)]


@pytest.mark.parametrize(
    "hand", [PlayerHand("2S 2S 2S 2S 2S 3S"), PlayerHand("TS 2S 4S", False, True)]
)
def test_d4_settle_refuses_a_hit_after_the_peek_where_it_could_be_paid_for(hand):
    with pytest.raises(SettlementError, match="ended the round at the peek"):
        settle(FUN, [Box(bet=10, hands=[hand])], "KS AS")


def test_l1_a_bonus_can_be_for_unsplit_hands_only():
    rules = Rules(bonuses=[{"name": "twenty", "pays": 2, "hard_totals": [20], "unsplit": True}])
    assert lines(play(rules, "T 9 T 9", "stand")) == [("win", "twenty", 20)]
    assert lines(play(rules, "A 9 9 9", "stand")) == [("win", None, 10)]
    assert lines(play(rules, "T 9 T 9 T T", "split stand stand")) == [("win", None, 10)] * 2


def test_l7_a_line_that_pays_0_pushes():
    rules = Rules(side_bets={"perfect_pairs": {"pays": {"mixed": 0}}})
    game = play(rules, "TS 9 TH 9", "stand", side_bets={0: {"perfect_pairs": 1}})
    assert lines(game)[1] == ("push", "mixed", 0)


def test_l7_a_natural_returns_the_bet_at_once_and_the_dealer_does_not_draw_for_it():
    game = play(SUPER_MATCH, "A 9 6 K 7 5 T", bets=[10, 10], side_bets={0: {"bust_it": 2}})
    assert booked(game.events) == [-10, -10, -2, 2]
    switched = game.apply("switch").apply("stand").apply("stand")
    assert lines(switched)[1] == ("push", None, 0)
    assert settle(SUPER_MATCH, switched.boxes, switched.dealer) == switched.settlement
    alone = play(Rules(side_bets=["bust_it"]), "A 6 K 5", side_bets={0: {"bust_it": 2}})
    assert (lines(alone)[1], len(alone.dealer.cards)) == (("push", None, 0), 2)


def test_l3_a_bet_on_a_pair_goes_by_the_four_cards_as_dealt():
    game = play(SUPER_MATCH, "9 5 T 5 9 8", bets=[10, 10], side_bets={1: {"super_match": 1}})
    game = game.apply("switch").apply("stand").apply("stand")
    assert lines(game)[2] == ("win", "two_pair", 8)
    loaded = Round.from_json(game.to_json())
    assert settle(SUPER_MATCH, loaded.boxes, loaded.dealer) == game.settlement
    with pytest.raises(SettlementError, match="its partner must be settled with it"):
        settle(SUPER_MATCH, game.boxes[1:], game.dealer)
    with pytest.raises(SettlementError, match="in box 0, its side bets need dealt="):
        settle(SUPER_MATCH, [Box(bet=10, hands=["9S 9S"], switched=True), game.boxes[1]], "T 8")
