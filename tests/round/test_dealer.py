"""Clauses E and H."""

import contextlib

import pytest

from blackjack_rules import (
    DiscardsShuffled,
    EmptyShoeError,
    Round,
    Rules,
    Shoe,
    ShoeRetired,
    TooEarlyError,
)
from tests.helpers import play, ranks, walk_away

H17 = Rules(dealer_hits_soft_17=True)
NO_HOLE = Rules(hole_card="none", charlie=5, surrender="late")


def test_e1_the_hole_card_is_turned_over_unless_the_round_is_voided():
    assert ranks(play(Rules(), "T 2 6 3 K", "hit").dealer) == "2 3"
    voided = play(Rules(), "T 2 6 3 K").void()
    assert (ranks(voided.dealer), voided.view().hole_card_down) == ("2", True)


@pytest.mark.parametrize(
    ("rules", "dealer"),
    [
        (Rules(), "A 4 7 5"),
        (Rules(), "T 6 A"),
        (Rules(), "A 6"),
        (H17, "A 6 A"),
        (H17, "6 A 5 5"),
        (H17, "6 T A"),
        (H17, "A 7"),
    ],
)
def test_e2_the_dealer_draws_to_17(rules, dealer):
    upcard, rest = dealer.split(" ", 1)
    game = play(rules.replace(insurance=False), f"T {upcard} T {rest} 2 2", "stand")
    assert (ranks(game.dealer), game.shoe.remaining) == (dealer, 2)


def test_e2_one_contested_hand_is_enough():
    assert ranks(play(Rules(), "T T 2 6 6 3 K K 2", "hit stand", [10, 10]).dealer) == "2 3 K 2"


@pytest.mark.parametrize(
    ("cards", "actions"),
    [
        ("8 2 8 3 T T T T", "split hit hit"),
        ("A 2 K 3", ""),
        ("T 2 6 3", "surrender"),
        ("2 2 2 3 2 2 2", "hit hit hit"),
    ],
)
def test_e3_with_no_contested_hand_the_dealer_draws_nothing(cards, actions):
    game = play(Rules(charlie=5, surrender="late"), cards, actions)
    assert (game.is_over, ranks(game.dealer)) == (True, "2 3")


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "dealer"),
    [
        (NO_HOLE, "T A 6 K", "insure hit", "A 2"),
        (NO_HOLE, "A T K", "", "T 2"),
        (NO_HOLE, "A A K", "decline", "A 2"),
        (NO_HOLE, "2 T 2 2 2 2", "hit hit hit", "T 2"),
        (NO_HOLE, "T T 6", "surrender", "T 2"),
        (NO_HOLE, "T A 6 K", "decline hit", "A"),
        (NO_HOLE, "A A K", "even_money", "A"),
        (NO_HOLE, "A 9 K", "", "9"),
        (NO_HOLE.replace(surrender="early"), "T T 6", "surrender", "T"),
    ],
)
def test_e3_one_card_when_a_wager_hangs_on_a_natural(rules, cards, actions, dealer):
    assert ranks(play(rules, f"{cards} 2 2", actions).dealer) == dealer


def test_h1_without_penetration_every_round_has_a_new_shoe():
    game = walk_away(Round.deal(Rules(decks=2), [10]))
    assert (game.shoe.size, game.next_shoe().remaining, game.events[-1]) == (
        104,
        104,
        ShoeRetired(),
    )


@pytest.mark.parametrize(("size", "retired"), [(40, True), (41, False)])
def test_h1_a_shoe_is_retired_at_exactly_its_share(size, retired):
    # As a float, 0.1 is a little over a tenth.
    game = play(Rules(penetration=0.1), "A 9 K 8" + " 2" * (size - 4))
    assert game.retires_shoe is retired
    assert (game.next_shoe() == game.shoe) is not retired


def test_h1_a_share_need_not_be_a_decimal():
    assert play(Rules(penetration=5 / 6), "2 9 3 8 T 2", "double").retires_shoe


def test_h1_the_cut_card_in_mid_round_waits_for_the_end():
    game = Round.deal(Rules(decks=1, penetration=0.05), [10], Shoe.shuffled(1, top="TS 9S TH 8S"))
    assert not game.retires_shoe
    with pytest.raises(TooEarlyError, match="never replaced during a round"):
        game.next_shoe()
    assert game.apply("stand").next_shoe().remaining == game.void().next_shoe().remaining == 52


def test_h1_a_given_shoe_is_used_as_it_is():
    shoe = Shoe.shuffled(1, 1).draw()[1]
    game = Round.deal(Rules(decks=1), [10], shoe)
    assert game.boxes[0].hands[0].cards[0] == shoe.draw()[0]


@pytest.mark.parametrize("seed", range(20))
def test_h2_a_shoe_that_runs_out_goes_on_with_earlier_rounds_cards(seed):
    shoe, earlier = Shoe.shuffled(1, seed), set()
    for _ in range(40):
        card, shoe = shoe.draw()
        earlier.add(card)
    game = walk_away(Round.deal(Rules(decks=1, penetration=0.9), [10] * 7, shoe))
    cards = game.view().cards_dealt
    assert len(set(cards)) == len(cards)
    assert [card in earlier for card in cards] == [False] * 12 + [True] * (len(cards) - 12)
    assert DiscardsShuffled() in game.events
    assert game.next_shoe().remaining == 52


def test_h2_with_no_earlier_cards_the_action_is_refused():
    rules = Rules(
        decks=1, max_hands=8, hole_card="none", insurance=False, power_split_totals="4-20"
    )
    game = Round.deal(rules.replace(auto_stand_21=False), [10] * 7, Shoe.shuffled(1, 2))
    with contextlib.suppress(EmptyShoeError):
        while True:
            game = game.apply("power_split" if "power_split" in game.legal_actions else "hit")
    assert len(set(game.view().cards_dealt)) == 52 - game.shoe.remaining > 45
    assert game.void().settlement.net == 0


def test_h2_a_stacked_shoe_refuses_and_the_round_is_unchanged():
    game = play(Rules(), "T 2 6 3")
    before = game.to_json()
    for action in game.legal_actions:
        with pytest.raises(EmptyShoeError, match="void"):
            game.apply(action)
    assert game.to_json() == before
    assert game.void().is_over
    with pytest.raises(EmptyShoeError):
        play(Rules(), "T 2 6")
