"""Removed cards may leave out a suit, or which ten they are, only where that changes nothing."""

import pytest

from blackjack_rules import CardError, Rules, presets
from blackjack_rules.analysis import (
    action_values,
    dealer_odds,
    house_edge,
    side_bet_edge,
    side_bet_odds,
)
from blackjack_rules.strategy import as_policy, basic_strategy

pytest.importorskip("numpy")

TWENTY_TENS = dict.fromkeys("TJQK", 5)
ANY_PAIR = {"of": "hand", "lines": [{"name": "pair", "pays": 11, "same": ["rank"]}]}
BETS = Rules(side_bets={"perfect_pairs": {}, "over_13": {}, "any_pair": ANY_PAIR})


@pytest.mark.parametrize("rules", [presets.CLASSIC, presets.POWER], ids=lambda rules: rules.name)
def test_t_is_any_ten_where_the_ranks_make_no_difference(rules):
    assert house_edge(rules, removed={"T": 20}) == house_edge(rules, removed=TWENTY_TENS)
    for ask in (
        lambda removed: action_values(rules, "T 6", "T", removed=removed),
        lambda removed: dealer_odds(rules, "T", removed=removed),
    ):
        assert ask({"T": 20}) == pytest.approx(ask({"K": 7, "Q": 7, "J": 6}), abs=1e-12)


def test_more_tens_than_the_shoe_holds_are_refused():
    with pytest.raises(CardError, match="holds 16 cards worth ten, and 17"):
        action_values(Rules(decks=1), "T 6", "K", removed={"T": 15})
    with pytest.raises(CardError, match="rank T"):
        house_edge(Rules(decks=1), removed={"T": 5, "K": 1})


def test_open_tens_are_refused_where_tens_are_split_by_rank():
    rules = Rules(split_by="rank", max_hands=3)
    splitter = as_policy(lambda hand, up, legal: "split" if "split" in legal else "stand")
    with pytest.raises(CardError, match="bare T"):
        house_edge(rules, splitter, removed={"T": 20})
    with pytest.raises(CardError, match="bare T"):
        action_values(rules, "K K", "6", removed={"T": 20})
    edges = [house_edge(rules, splitter, removed=cards) for cards in (TWENTY_TENS, {"K": 20})]
    assert edges[0] != pytest.approx(edges[1], abs=1e-4)


@pytest.mark.parametrize("price", [side_bet_edge, side_bet_odds])
@pytest.mark.parametrize(
    ("bet", "removed", "cause"),
    [
        ("perfect_pairs", {"T": 20}, "suit"),
        ("perfect_pairs", TWENTY_TENS, "suit"),
        ("perfect_pairs", "5S 5", "suit"),
        ("any_pair", {"T": 20}, "bare T"),
        ("any_pair", {"T": 24}, "bare T"),
    ],
)
def test_a_side_bet_refuses_cards_that_leave_open_what_it_goes_by(price, bet, removed, cause):
    with pytest.raises(CardError, match=cause):
        price(BETS, bet, removed=removed)


def test_a_side_bet_takes_cards_that_say_all_that_it_goes_by():
    def edge(bet, removed):
        return pytest.approx(side_bet_edge(BETS, bet, removed=removed), abs=1e-12)

    pairs = 9 * 24 * 23 + 4 * 19 * 18
    assert edge("any_pair", TWENTY_TENS) == 1 - 12 * pairs / (292 * 291)
    assert side_bet_edge(BETS, "over_13", removed={"T": 20}) == edge("over_13", {"K": 20})
    every_five = {f"5{suit}": 6 for suit in "SHDC"}
    assert side_bet_edge(BETS, "perfect_pairs", removed={"5": 24}) == edge(
        "perfect_pairs", every_five
    )


def test_a_bonus_by_suit_needs_the_suits_of_the_cards_that_could_win_it():
    rules = presets.SPANISH_21
    for ask in (house_edge, basic_strategy):
        with pytest.raises(CardError, match="'7S"):
            ask(rules, removed="5 7")
    with pytest.raises(CardError, match="'8S"):
        action_values(rules, "6S 7S", "5", removed="8")
    assert action_values(rules, "K 6", "5", removed="8 T") == pytest.approx(
        action_values(rules, "K 6", "5", removed="8S JD"), abs=1e-12
    )
