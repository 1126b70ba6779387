"""Clauses T, through the stand-alone settle."""

import pytest

from blackjack_rules import (
    Box,
    Hand,
    InputError,
    PlayerHand,
    Rules,
    SettlementError,
    TooEarlyError,
    presets,
    settle,
)
from tests.helpers import booked, play, results, suited

GAME = Rules(dealer_22_pushes=True, charlie=5, surrender="late", hole_card="none")
EARLY = GAME.replace(surrender="early")


def box(cards, **flags):
    return Box.of(suited(cards), 10, **flags)


def split(*hands):
    return Box(bet=10, hands=[suited(h) if isinstance(h, str) else h for h in hands])


@pytest.mark.parametrize(
    ("clause", "rules", "given", "dealer", "outcome", "net"),
    [
        ("T1", GAME, box("T 6 6"), "T 6 6", "bust", -10),
        ("T1", GAME, box("T 6 K", doubled=True), "A K", "bust", -20),
        ("T2", GAME, box("A K", even_money=True), "A K", "even_money", 10),
        ("T3", GAME, box("T 6", surrendered=True), "T 9", "surrender", -5),
        ("T3", EARLY, box("T 6", surrendered=True), "T A", "surrender", -5),
        ("T4", GAME, box("A K"), "T A", "push", 0),
        ("T5", GAME, box("A K"), "T 6 6", "blackjack", 15),
        ("T5", GAME, box("A K"), "T 6 5", "blackjack", 15),
        ("T5", Rules(blackjack_pays="6:5"), box("A K"), "9", "blackjack", 12),
        ("T6", GAME, box("T 6", surrendered=True), "T A", "lose", -10),
        ("T6", GAME, box("5 6 T", doubled=True), "T A", "lose", -20),
        ("T6", GAME, box("2 2 2 2 2"), "T A", "lose", -10),
        ("T7", GAME, box("2 2 2 2 2"), "T 6 6", "charlie", 10),
        ("T7", GAME, box("2 2 2 2 2"), "T 6 5", "charlie", 10),
        ("T8", GAME, box("7 7 7"), "T 6 6", "push_22", 0),
        ("T9", Rules(), box("T 2"), "T 6 6", "win", 10),
        ("T9", GAME, box("T 2"), "T 6 7", "win", 10),
        ("T9", GAME, box("T 8"), "T 7", "win", 10),
        ("T10", GAME, box("7 7 7"), "T 6 5", "push", 0),
        ("T11", GAME, box("T 7"), "T 8", "lose", -10),
    ],
)
def test_the_first_line_that_fits_decides(clause, rules, given, dealer, outcome, net):
    (wager,) = settle(rules, [given], suited(dealer)).wagers
    assert (wager.outcome, wager.net, wager.returned) == (outcome, net, wager.stake + net), clause


@pytest.mark.parametrize(("dealer", "result"), [("A K", ("win", 10)), ("A 5 5", ("lose", -5))])
def test_t12_insurance_pays_2_to_1_whatever_became_of_the_hand(dealer, result):
    wager = settle(GAME, [box("T 6 K", insured=True)], Hand(suited(dealer))).wagers[1]
    assert (wager.outcome, wager.net) == result


def test_wagers_come_box_by_box_hands_then_insurance():
    hands = ["8S TD", PlayerHand("8H 3C 9D", doubled=True)]
    boxes = [Box(3, bet=10, hands=hands, insured=True), Box.of("AS KD", 4, number=1)]
    settlement = settle(GAME, boxes, "AS 7S")
    assert [(w.box, w.hand, w.kind, w.stake, w.returned) for w in settlement.wagers] == [
        (3, 0, "hand", 10, 10),
        (3, 1, "hand", 20, 40),
        (3, None, "insurance", 5, 0),
        (1, 0, "hand", 4, 10),
    ]
    assert (settlement.staked, settlement.returned, settlement.net) == (39, 60, 21)


def test_t13_voiding_in_play_returns_every_stake():
    game = play(Rules(), "8 A 8 9 3 T 2", "insure split double").void()
    assert results(game) == [("void", 0)] * 3
    assert booked(game.events) == [-10, -5, -10, -10, 20, 10, 5]
    assert (game.is_void, game.legal_actions, game.step) == (True, (), 4)


def test_t13_voiding_a_settled_round_takes_its_payouts_back_once():
    paid = play(Rules(), "A T 9 K 6 8", "stand", bets=[10, 10])
    game = paid.void()
    assert booked(game.events_since(paid.step)) == [-15, 10]
    assert (game.void(), game.settlement.net, paid.settlement.net) == (game, 0, 5)


def test_there_is_no_settlement_until_the_round_is_over():
    with pytest.raises(TooEarlyError, match="box 0 may hit, stand"):
        _ = play(Rules(), "T 9 6 8").settlement


DOUBLED = PlayerHand("8S 3S TS", doubled=True)
RESPLITS = presets.POWER.replace(resplit_after_power_split=True)


@pytest.mark.parametrize(
    ("rules", "boxes", "dealer", "cause"),
    [
        (GAME, [], "T 7", "no boxes"),
        (GAME, [box("T T"), box("T 9")], "T 7", "same number"),
        (presets.POWER, [box("T T", number=1)], "T 7", "boxes 0 to 0"),
        (GAME, [box("T T")], "", "no upcard"),
        (GAME, [box("T T")], "T 6", "must draw another"),
        (GAME, [box("A K")], "T", "must draw another"),
        (Rules(dealer_hits_soft_17=True), [box("T T")], "A 6", "must draw another"),
        (GAME, [box("T T")], "A 6 2", "stands on 17"),
        (GAME, [box("T T")], "A 6 5 5", "stands on 17"),
        (GAME, [box("T")], "T 7", "fewer than two cards"),
        (GAME, [box("T T 5 2")], "T 7", "after a bust"),
        (GAME, [box("2 2 2 2 2 2")], "T 7", "or a Charlie"),
        (GAME, [box("5 6", doubled=True)], "T 7", "exactly three"),
        (GAME, [box("2 3 4 5", doubled=True)], "T 7", "exactly three"),
        (GAME, [box("A K 5", doubled=True)], "T 7", "may not double"),
        (presets.EUROPEAN, [box("2 3 4", doubled=True)], "T 7", "may not double"),
        (presets.CLASSIC, [split(DOUBLED, "8 T")], "T 7", "may not double"),
        (Rules(), [box("T 6", surrendered=True)], "T 7", "may not surrender"),
        (GAME, [box("T 2 4", surrendered=True)], "T 7", "may not surrender"),
        (Rules(surrender="early"), [box("A K", surrendered=True)], "T 7", "may not surrender"),
        (
            Rules(surrender="early"),
            [split(PlayerHand("8S 8H", surrendered=True), "8 T")],
            "T 7",
            "may not surrender",
        ),
        (GAME, [box("T T", insured=True)], "T 7", "not offered insurance"),
        (GAME, [box("A K", insured=True)], "A 7", "not offered insurance"),
        (
            Rules(surrender="early"),
            [box("T 6", surrendered=True, insured=True)],
            "A 7",
            "not offered",
        ),
        (GAME, [box("T T", even_money=True)], "A 7", "even money"),
        (presets.CLASSIC, [split("8 T", "8 T", "8 T")], "T 7", "3 hands"),
        (GAME, [split("A K", "9 T")], "T 7", "no split leads"),
        (presets.POWER, [split("T 9", "T 9", "6 T")], "T 7", "no split leads"),
        (RESPLITS, [split("T 9", "7 9", "6 T")], "T 7", "no split leads"),
        (presets.POWER, [split("A T", "A T", "A T")], "T 7", "no split leads"),
        (presets.POWER, [split("A 5 5", "A T")], "T 7", "may not hit"),
        (presets.POWER, [box("A K 5")], "T 7", "may not hit"),
        (Rules(), [box("6 5 9", doubled=True)], "A K", "at the peek"),
        (Rules(), [split("8 T", "8 T")], "A K", "at the peek"),
    ],
)
def test_settle_refuses_what_the_rules_rule_out(rules, boxes, dealer, cause):
    with pytest.raises(SettlementError, match=cause):
        settle(rules, boxes, suited(dealer))


def test_settle_takes_a_dealer_who_drew_for_other_players():
    assert settle(GAME, [box("T 6 K")], "5S 5S 9S").net == -10


def test_settle_takes_power_splits():
    assert settle(RESPLITS, [split("T 9", "T 9", "6 T")], "TS 7S").net == 10


def test_settle_refuses_what_is_not_boxes():
    with pytest.raises(InputError, match="boxes must be a list"):
        settle(GAME, box("T T"), "TS 7S")
    with pytest.raises(InputError, match="each box must be of type Box"):
        settle(GAME, ["TS TD"], "TS 7S")
