"""A table in other games: side bets, free moves, for less and pairs of boxes."""

import pytest

from blackjack_rules import InputError, Rules, Shoe, Table, presets
from tests.helpers import refusal, suited

HOUSE = Rules(side_bets=["21+3", "perfect_pairs"], max_boxes=2)


def dealt(rules, balance, cards, **side_bets):
    table = Table(rules, balance)
    table.change_shoe(Shoe.stacked(suited(cards)))
    table.bet(10)
    for name, amount in side_bets.items():
        table.side_bet(name, amount)
    table.deal()
    return table


def piles(table):
    view = table.view()
    sides = {(pile.box, pile.name): pile.amount for pile in view.side_piles if pile.amount}
    return {pile.box: pile.amount for pile in view.piles if pile.amount} | sides


def test_side_bets_have_limits_of_their_own():
    table = Table(HOUSE, 500, min_bet=10, max_bet=20, min_side_bet=2, max_side_bet={"21+3": 25})
    table.side_bet("perfect_pairs", 100)
    assert refusal(table.side_bet, "21+3", 26, 1) == (
        "above_maximum",
        {"amount": "26", "limit": "25", "box": 1, "side_bet": "21+3"},
    )
    assert refusal(table.deal) == ("no_bet", {"box": 0, "side_bet": "perfect_pairs"})
    table.bet(10)
    table.add_chip(side_bet="21+3")
    assert refusal(table.deal)[0] == "below_minimum"
    table.remove_chip(side_bet="21+3")
    table.side_bet("perfect_pairs", 0)
    assert piles(table) == {0: 10}
    assert [(p.name, p.min_bet, p.max_bet) for p in table.view().side_piles[:2]] == [
        ("21+3", 2, 25),
        ("perfect_pairs", 2, None),
    ]


@pytest.mark.parametrize(
    "limits", [{"min_side_bet": 5, "max_side_bet": 2}, {"max_side_bet": {"buster": 5}}]
)
def test_limits_that_cannot_be_met_are_refused(limits):
    with pytest.raises(InputError, match=r"side_bet|side bet"):
        Table(HOUSE, **limits)


def test_b4_b5_rebet_double_bet_and_clear_include_side_bets():
    table = dealt(HOUSE, 100, "T 9 9 T", perfect_pairs=3)
    table.act("stand")
    table.rebet()
    assert piles(table) == {0: 10, (0, "perfect_pairs"): 3}
    table.double_bet()
    assert piles(Table.from_json(table.to_json())) == {0: 20, (0, "perfect_pairs"): 6}
    table.clear_bets(box=0)
    assert piles(table) == {}


def test_l4_a_side_bets_winnings_can_pay_for_a_double():
    table = dealt(HOUSE, 12, "5H 6 5S T 9 T", perfect_pairs=2)
    table.act("double")
    assert table.balance == 4 + 40


def test_t13_a_void_takes_a_side_bets_winnings_back():
    table = dealt(HOUSE, 12, "5H 6 5S T", perfect_pairs=2)
    table.void()
    assert table.balance == 12


def test_x5_x6_a_free_move_needs_no_balance():
    table = dealt(presets.FREE_BET, 10, "5 6 5 T 9 T")
    assert table.legal_actions == ("hit", "stand", "double", "split")
    table.act("double")
    assert table.balance == 30


def test_x4_for_less_is_what_a_short_balance_can_still_do():
    table = dealt(Rules(double_for_less=True), 13, "5 6 5 T 9 T")
    assert table.legal_actions == ("hit", "stand", "double")
    assert [choice.action for choice in table.view().unaffordable] == ["split"]
    assert refusal(table.act, "double")[1]["limit"] == "3"
    table.act("double", amount=3)
    assert table.balance == 26
    assert "double" not in dealt(Rules(double_for_less=True), 10, "5 6 5 T").legal_actions


def test_v6_piles_may_differ_until_the_deal():
    table = Table(presets.SWITCH, 100)
    table.bet(10, 2)
    assert refusal(table.deal) == ("unequal_bets", {"box": 2})
    table.bet(10, 3)
    assert "deal" in table.available


def test_l7_a_bet_that_a_natural_pushes_is_back_in_the_balance_at_once():
    table = Table(Rules(side_bets=["bust_it"]), 30)
    table.change_shoe(Shoe.stacked(suited("A 6 9 K 5 8 T")))
    table.bet(10)
    table.bet(10, 1)
    table.side_bet("bust_it", 10)
    table.deal()
    table = Table.from_json(table.to_json())
    assert table.balance == 10
    table.act("double")
    assert table.balance == 65


@pytest.mark.parametrize("boxes", [[0], [1], [0, 1]])
def test_l3_super_match_goes_on_either_box_and_outlasts_a_switch(boxes):
    table = Table(presets.SWITCH.replace(side_bets=["super_match"]), 100)
    table.change_shoe(Shoe.stacked(suited("T 9 T 9 T 9")))
    table.bet(10)
    table.bet(10, 1)
    for box in boxes:
        table.side_bet("super_match", 1, box)
    table.deal()
    assert table.balance == 80 + 8 * len(boxes)
    for action in ("switch", "stand", "stand"):
        table = Table.from_json(table.to_json())
        table.act(action)
    assert (table.balance, table.round.audit()) == (100 + 8 * len(boxes), ())
