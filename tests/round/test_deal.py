"""Clauses D1 to D4. A stacked shoe runs: boxes, upcard, boxes, hole card, then the draws."""

import pytest

from blackjack_rules import DealerPeeked, InputError, Phase, Round, Rules
from tests.helpers import legal, play, ranks, results

EARLY = Rules(surrender="early")


def test_d1_the_order_of_the_deal():
    game = play(Rules(), "2 3 4 5 6 7 8", bets={4: 5, 1: 10})
    assert [(box.number, box.bet, ranks(box.hands[0])) for box in game.boxes] == [
        (1, 10, "2 5"),
        (4, 5, "3 6"),
    ]
    assert (ranks(game.dealer), game.shoe.remaining, game.active_box.number) == ("4", 1, 1)


def test_d1_no_hole_card_is_dealt_without_one():
    game = play(Rules(hole_card="none"), "2 3 4 5")
    assert (game.shoe.remaining, game.view().hole_card_down) == (1, False)


@pytest.mark.parametrize("auto_stand_21", [True, False])
def test_d1_a_round_decided_on_the_deal_is_over_at_once(auto_stand_21):
    game = play(Rules(auto_stand_21=auto_stand_21), "A 9 K 8")
    assert (game.is_over, game.legal_actions, game.step, game.phase) == (True, (), 0, Phase.OVER)
    assert (game.active_box, game.active_hand, game.default_action) == (None, None, None)


@pytest.mark.parametrize(
    ("bets", "cause"),
    [
        ("10", "bets must be like"),
        (10, "bets must be like"),
        ({10}, "bets must be like"),
        ([], "1 to 3 bets, not 0"),
        ([1] * 4, "1 to 3 bets, not 4"),
        ({3: 10}, "from 0 to 2, not 3"),
        ({-1: 10}, "from 0 to 2, not -1"),
        ({"0": 10}, "from 0 to 2"),
    ],
)
def test_bad_bets_are_refused(bets, cause):
    with pytest.raises(InputError, match=cause):
        Round.deal(Rules(max_boxes=3), bets)


def test_wrong_arguments_are_refused():
    with pytest.raises(InputError, match="rules must be of type Rules"):
        Round.deal("power", [10])
    with pytest.raises(InputError, match="shoe must be of type Shoe"):
        Round.deal(Rules(), [10], "AS KD")
    with pytest.raises(InputError, match=r"Round\.deal"):
        Round()


def test_d2_early_surrender_comes_before_the_peek_and_skips_naturals():
    game = play(EARLY, "A T T K 6 A", bets=[10, 10])
    assert (game.phase, game.active_box.number, legal(game)) == (
        "early_surrender",
        1,
        "surrender decline",
    )
    assert results(game.apply("surrender")) == [("push", 0), ("surrender", -5)]


def test_d2_early_surrender_is_not_offered_again():
    assert legal(play(EARLY, "T T 6 9", "decline")) == "hit stand double"


@pytest.mark.parametrize(
    ("rules", "upcard"),
    [
        (EARLY, "9"),
        (EARLY.replace(hole_card="peek_ace"), "T"),
        (EARLY.replace(hole_card="none"), "T"),
    ],
)
def test_d2_without_a_peek_surrender_is_a_playing_decision(rules, upcard):
    assert legal(play(rules, f"T {upcard} 6 9")) == "hit stand double surrender"


def test_d2_follows_surrender_vs_ace():
    game = play(EARLY.replace(surrender_vs_ace=False), "T A 6 9")
    assert (legal(game), legal(game.apply("decline"))) == ("insure decline", "hit stand double")


def test_d3_a_surrendered_box_is_not_asked_and_does_not_play():
    game = play(EARLY, "T T A 6 7 9", "surrender decline", bets=[10, 10])
    assert (game.active_box.number, legal(game)) == (1, "insure decline")
    assert game.apply("decline").active_box.number == 1


@pytest.mark.parametrize(
    ("changes", "offer"),
    [
        ({}, "even_money decline"),
        ({"insurance": False}, "even_money decline"),
        ({"blackjack_pays": "2:1"}, "even_money decline"),
        ({"blackjack_pays": "7:5"}, "insure decline"),
        ({"even_money": False}, "insure decline"),
        ({"even_money": False, "insurance": False}, ""),
    ],
)
def test_d3_what_a_natural_is_offered(changes, offer):
    assert legal(play(Rules(**changes), "A A K 9")) == offer


def test_d3_insurance_stakes_half_the_bet_and_only_against_an_ace():
    assert play(Rules(), "T A 6 9", bets=[15]).cost("insure") == 7.5
    assert play(Rules(), "T K 6 9").phase is Phase.PLAYING
    assert play(Rules(insurance=False), "T A 6 9").phase is Phase.PLAYING


def test_d3_a_view_shows_every_offer_still_open():
    game = play(Rules(), "T T A A 6 7 K 9", "decline", bets=[10, 20, 30])
    offers = [box.offer and (box.offer.action, box.offer.cost) for box in game.view().boxes]
    assert offers == [None, ("insure", 10), ("even_money", 0)]


@pytest.mark.parametrize(
    ("hole_card", "cards", "ends"),
    [
        ("peek", "9 A 9 K", True),
        ("peek", "9 K 9 A", True),
        ("peek", "9 K 9 K", False),
        ("peek_ace", "9 A 9 K", True),
        ("peek_ace", "9 K 9 A", False),
        ("none", "9 A 9 K", False),
    ],
)
def test_d4_a_natural_at_the_peek_ends_the_round(hole_card, cards, ends):
    assert play(Rules(hole_card=hole_card, insurance=False), cards).is_over is ends


@pytest.mark.parametrize("upcard", "23456789")
def test_d4_there_is_no_peek_under_other_cards(upcard):
    assert DealerPeeked() not in play(Rules(), f"9 {upcard} 9 A").events
