"""Shoes that lack ranks, burn cards or never run out: clauses H3 to H5."""

from collections import Counter

import pytest

from blackjack_rules import (
    CardsBurned,
    Round,
    Rules,
    RulesError,
    Shoe,
    presets,
    verify_shuffle,
)
from tests.helpers import play, play_out_shoe, refusal, walk_away


def drawn(shoe, count):
    cards = []
    for _ in range(count):
        card, shoe = shoe.draw()
        cards.append(card)
    return cards


def test_h3_a_spanish_shoe_has_no_ten_spots():
    shoe = presets.SPANISH_21.new_shoe(1)
    assert shoe.size == 6 * 48
    assert Counter(card.rank for card in drawn(shoe, 288)) == dict.fromkeys("A23456789JQK", 24)


@pytest.mark.parametrize("shoe", [Shoe.shuffled(6), Shoe.stacked("2S 3S 4S 5S TD")])
def test_h3_a_shoe_with_a_rank_that_the_game_lacks_is_refused(shoe):
    assert refusal(Round.deal, presets.SPANISH_21, [10], shoe)[0] == "not_in_shoe"


@pytest.mark.parametrize("removed", [["A"], ["K"], "2 3 4 5 6", ["TS"], ["X"]])
def test_h3_only_four_ranks_from_2_to_queen_can_go(removed):
    with pytest.raises(RulesError, match="removed_ranks"):
        Rules(removed_ranks=removed)


def test_h4_only_a_shuffled_shoes_first_round_burns_cards():
    rules = Rules(burn_cards=3, penetration=0.5)
    first, second, *_ = play_out_shoe(rules, rules.new_shoe(1), 1)
    assert first.view().cards_dealt[:4] == (None, None, None, drawn(rules.new_shoe(1), 4)[3])
    assert (first.events.count(CardsBurned(3)), second.events.count(CardsBurned(3))) == (1, 0)
    assert None not in play(rules, "T 9 T 9", "stand").view().cards_dealt


def test_h5_an_infinite_deck_repeats_cards_and_is_new_for_each_round():
    rules = Rules(infinite_deck=True, decks=1, penetration=0.9, burn_cards=5)
    counts = Counter(drawn(rules.new_shoe(1), 5200))
    assert (len(counts), 60 < min(counts.values()) < max(counts.values()) < 140) == (52, True)
    game = walk_away(Round.deal(rules, [10]))
    assert (game.retires_shoe, None in game.view().cards_dealt) == (True, False)


@pytest.mark.parametrize(
    "changes",
    [{"removed_ranks": ["T"]}, {"burn_cards": 4}, {"infinite_deck": True, "removed_ranks": [2]}],
    ids=str,
)
def test_a_player_can_check_each_kind_of_shoe(changes):
    rules = Rules(decks=1, penetration=0.9, **changes)
    games = play_out_shoe(rules, rules.new_shoe(3).with_player_seed("mine"), 5)
    rounds, seeds = [game.view().cards_dealt for game in games], games[-1].reveal().to_dict()
    assert verify_shuffle(**seeds, rounds=rounds)
    assert not verify_shuffle(**seeds | {"removed_ranks": ["3"]}, rounds=rounds)
    assert not verify_shuffle(**seeds, rounds=[rounds[0][1:]])
