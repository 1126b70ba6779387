"""The cards on the table leave the shoe once, however a count's cards are passed."""

from collections import Counter

import pytest

from blackjack_rules import BlackjackWarning, Card, Round, Rules
from blackjack_rules.analysis import action_values, dealer_odds
from blackjack_rules.simulation import Count

pytest.importorskip("numpy")
pytestmark = pytest.mark.filterwarnings("error")

ONE_DECK, SIX_DECKS, FIVE = Rules(decks=1), Rules(), Card.parse("5C")


def dealt(rules, top="TS KH 6D 9C", boxes=1):
    game = Round.deal(rules, [10] * boxes, rules.new_shoe(1, top=top))
    return game, Count(rules).observe(game.events).seen


@pytest.mark.parametrize(
    "copy", [list, tuple, set, Counter, iter, reversed, lambda seen: " ".join(map(str, seen))]
)
def test_any_copy_of_a_count_of_one_deck(copy):
    game, seen = dealt(ONE_DECK)
    for question in ([game.view()], ["TS 6D", "KH"]):
        values = action_values(ONE_DECK, *question, removed=copy(seen))
        assert values["hit"] == pytest.approx(-0.5069, abs=5e-5)
    assert dealer_odds(ONE_DECK, "KH", removed=copy(seen)) == dealer_odds(
        ONE_DECK, "K", removed="T 6"
    )


@pytest.mark.parametrize("rules", [ONE_DECK, SIX_DECKS])
def test_a_count_with_a_card_added(rules):
    game, seen = dealt(rules)
    expected = action_values(rules, "T 6", "K", removed="5")
    for removed in (seen + (FIVE,), (FIVE,) + seen, seen + ("5",)):
        for question in ([game.view()], ["TS 6D", "KH"], ["T 6", "K"]):
            assert action_values(rules, *question, removed=removed) == expected
        assert dealer_odds(rules, "K", removed=removed) == dealer_odds(rules, "K", removed="T 6 5")


def test_a_count_adds_as_a_tuple_does():
    _, seen = dealt(ONE_DECK)
    assert (seen + (FIVE,), (FIVE,) + seen) == ((*seen, FIVE), (FIVE, *seen))
    assert Count(1).seen + (FIVE,) == (FIVE,)
    with pytest.raises(TypeError):
        [FIVE] + seen


def test_a_count_that_has_not_seen_the_last_card():
    game, seen = dealt(SIX_DECKS, "TS KH 2D 9C 4H")
    expected = action_values(SIX_DECKS, "T 2 4", "K")
    for removed in (seen, seen + (Card.parse("4H"),)):
        for question in ([game.apply("hit").view()], ["T 2 4", "K"]):
            assert action_values(SIX_DECKS, *question, removed=removed) == expected


def test_a_list_from_several_decks_is_known_by_its_order():
    game, seen = dealt(SIX_DECKS)
    expected = action_values(SIX_DECKS, "T 6", "K", removed="5 5")
    for question in ([game.view()], ["TS 6D", "KH"], ["T 6", "K"]):
        with pytest.warns(BlackjackWarning, match="taken out only once"):
            assert action_values(SIX_DECKS, *question, removed=[FIVE, *seen, FIVE]) == expected


def test_a_list_with_other_boxes_in_it_warns():
    _, seen = dealt(SIX_DECKS, "TS 2C KH 6D 3C 9C", boxes=2)
    with pytest.warns(BlackjackWarning, match="taken out twice"):
        action_values(SIX_DECKS, "TS 6D", "KH", removed=list(seen))


@pytest.mark.parametrize(
    ("rules", "removed"),
    [(ONE_DECK, "T K 6"), (ONE_DECK, "TH KS 6C"), (SIX_DECKS, "TS 6D KH")],
)
def test_other_cards_of_the_same_ranks_are_still_taken_out(rules, removed):
    values = action_values(rules, "TS 6D", "KH", removed=removed)
    assert values == action_values(rules, "T 6", "K", removed="T K 6")
    assert values != action_values(rules, "T 6", "K")
