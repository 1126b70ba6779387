"""Bonuses and side bets in play: clauses L1, L2, L4 and L5."""

import itertools
import random

import pytest

from blackjack_rules import Box, Card, Hand, Round, Rules, SettlementError, presets, settle
from tests.helpers import booked, long, play, ranks, refusal, results

HOUSE = Rules(side_bets="perfect_pairs 21+3 lucky_ladies buster")


def side_bet(rules, name, cards, actions=""):
    return play(rules, cards, actions, side_bets={0: {name: 2}})


def fits(line, cards):
    """L1 read straight off the cards, to set against the library's marks."""
    hand, names = Hand(cards), [card.rank for card in cards]
    colours = {card.suit in "HD" for card in cards}
    shared = {"rank": set(names), "suit": {card.suit for card in cards}, "colour": colours}
    runs = [sorted("A23456789TJQKA"[at : at + len(cards)]) for at in range(14)]
    return (
        line.get("min_cards", 0) <= len(cards) <= line.get("max_cards", 99)
        and hand.total in line.get("totals", [hand.total])
        and sorted(names) == sorted(line["ranks"].split() if "ranks" in line else names)
        and all(len(shared[likeness]) == 1 for likeness in line.get("same", ()))
        and all(card.suit == line.get("suit", card.suit) for card in cards)
        and (not line.get("run") or sorted(names) in runs)
    )


@pytest.mark.parametrize(
    "conditions",
    [
        long({"run": True}),
        {"run": True, "same": ["colour"]},
        long({"same": ["rank"]}),
        long({"same": ["rank", "suit"]}),
        {"suit": "H", "totals": [13, 21, 22]},
        long({"ranks": "A K K"}),
        {"ranks": "2 3 A", "same": ["suit"], "min_cards": 3, "max_cards": 3},
    ],
    ids=str,
)
def test_l1_a_line_fits_exactly_the_cards_that_meet_its_conditions(conditions):
    line = {"name": "line", "pays": 9, **conditions}
    rules = Rules(side_bets={"own": {"of": "hand_and_upcard", "lines": [line]}})
    deck = [Card(rank, suit) for rank in "A23QK" for suit in "SHD"]
    found = set()
    for cards in itertools.product(deck, repeat=3):
        game = side_bet(rules, "own", f"{' '.join(map(str, cards))} 9C 9C")
        found.add(paid := game.view().boxes[0].side_bets[0].result.line == "line")
        assert paid == fits(line, cards), cards
    assert found == {True, False}


def test_l1_lines_on_the_dealers_cards_fit_as_they_say():
    lines = [
        {"name": "run", "pays": 9, "run": True},
        {"name": "red", "pays": 4, "same": ["colour"], "min_cards": 3, "max_cards": 4},
        {"name": "long", "pays": 2, "min_cards": 5, "totals": [17, 18, 22]},
    ]
    rules = Rules(insurance=False, side_bets={"own": {"of": "dealer", "lines": lines}})
    chance, found = random.Random(1), set()
    for _ in range(1500):
        cards = " ".join(chance.choice("A234567") + chance.choice("HDS") for _ in range(12))
        game = side_bet(rules, "own", f"TS {cards[:2]} TS {cards[3:]}", "stand")
        line = next((n["name"] for n in lines if fits(n, game.dealer.cards)), None)
        assert game.settlement.wagers[1].line == line, game
        found.add(line)
    assert found == {"run", "red", "long", None}


def test_l1_the_line_that_pays_most_counts_and_of_equals_the_first():
    lines = [{"name": name, "pays": 2 + (name > "a"), "totals": [20]} for name in "abc"]
    assert play(Rules(bonuses=lines), "T 9 T 9", "stand").settlement.wagers[0].line == "b"


@pytest.mark.parametrize(
    ("cards", "actions", "line", "net"),
    [
        ("6H K 7D 9 8C", "hit", "mixed_678", 15),
        ("8H K 6H 9 7H", "hit", "suited_678", 20),
        ("7S K 7S 9 7S", "hit", "spaded_777", 30),
        ("2 K 3 9 4 5 7", "hit hit hit", "five_card_21", 15),
        ("2 K 2 9 2 3 4 4 4", "hit hit hit hit hit", "seven_card_21", 30),
        ("6H K 7H 9 8H", "double", None, 20),
    ],
)
def test_l2_the_spanish_bonuses_pay_unless_doubled(cards, actions, line, net):
    (wager,) = play(presets.SPANISH_21, cards, actions).settlement.wagers
    assert (wager.outcome, wager.line, wager.net) == ("win", line, net)


def test_l2_a_bonus_counts_only_on_a_win_and_where_it_pays_more():
    rules = Rules(bonuses=[{"name": "small", "pays": "6:5", "totals": [20, 21]}])
    assert results(play(rules, "A 9 K 9")) == [("blackjack", 15)]
    assert results(play(rules, "T T T T", "stand")) == [("push", 0)]
    assert results(play(rules, "T 9 T 9", "stand")) == [("win", 12)]


def test_l4_a_bet_on_cards_that_show_is_paid_straight_after_the_deal():
    game = side_bet(HOUSE, "perfect_pairs", "8H 6 8D T 5")
    assert (booked(game.events), game.is_over) == ([-10, -2, 26], False)
    assert booked(game.void().events_since(0)) == [10, -24]
    game = game.apply("stand")
    assert [(w.kind, w.name, w.line, w.net) for w in game.settlement.wagers] == [
        ("hand", None, None, -10),
        ("side_bet", "perfect_pairs", "coloured", 24),
    ]
    assert sum(booked(game.events)) == 14


def test_l4_a_bet_that_hangs_on_the_hole_card_waits_for_it():
    game = side_bet(HOUSE, "lucky_ladies", "QH A QH K")
    assert game.view().boxes[0].side_bets[0].result is None
    assert game.apply("decline").settlement.wagers[1].net == 2000


def test_l5_a_bet_on_the_dealer_makes_the_dealer_draw():
    game = side_bet(HOUSE, "buster", "T 6 6 T T T", "hit")
    assert (ranks(game.dealer), results(game)) == ("6 T T", [("bust", -10), ("win", 4)])


def test_l5_a_line_with_a_dealer_natural_is_a_reason_for_one_card():
    rules = HOUSE.replace(hole_card="none")
    assert ranks(side_bet(rules, "lucky_ladies", "QH T QH 5 2", "hit").dealer) == "T 2"
    assert ranks(side_bet(rules, "lucky_ladies", "QH T QS 5", "hit").dealer) == "T"


@pytest.mark.parametrize(
    ("side_bets", "reason"),
    [
        ({0: {"21+4": 1}}, "unknown_side_bet"),
        ({1: {"21+3": 1}}, "no_bet"),
        ({0: {"21+3": 0.5}}, "not_an_amount"),
        ({0: ["21+3"]}, "bad_input"),
    ],
)
def test_l4_a_side_bet_that_cannot_be_placed_is_refused(side_bets, reason):
    assert refusal(Round.deal, HOUSE, [10], side_bets=side_bets)[0] == reason


def test_settle_needs_the_cards_as_dealt_where_a_resplit_hides_them():
    box = {"bet": 10, "hands": ["8H TS", "8S TS", "8D TS"], "side_bets": {"perfect_pairs": 1}}
    with pytest.raises(SettlementError, match="need dealt="):
        settle(HOUSE, [Box(**box)], "TD 9D")
    assert settle(HOUSE, [Box(**box, dealt="8H 8D")], "TD 9D").wagers[-1].line == "coloured"
