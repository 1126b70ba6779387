"""The cards on the table leave the shoe once, whether the others are given as seen or removed."""

import random
from collections import Counter

import pytest

from blackjack_rules import Card, CardError, InputError, Round, Rules, Shoe, presets
from blackjack_rules.analysis import action_values, dealer_odds, house_edge
from blackjack_rules.simulation import Count
from tests.round.test_properties import random_course

pytest.importorskip("numpy")
pytestmark = pytest.mark.filterwarnings("error")

ONE_DECK, SIX_DECKS, FIVE = Rules(decks=1), Rules(), Card.parse("5C")
COPIES = [
    list,
    set,
    Counter,
    iter,
    reversed,
    lambda seen: sorted(seen, key=str),
    lambda seen: " ".join(map(str, seen)),
]


def dealt(rules, top="TS KH 6D 9C", boxes=1):
    game = Round.deal(rules, [10] * boxes, rules.new_shoe(1, top=top))
    return game, Count(rules).observe(game.events).seen


def questions(game):
    return [game.view()], ["TS 6D", "KH"], ["T 6", "K"]


@pytest.mark.parametrize(
    "copy",
    [*COPIES, lambda seen: [card.rank for card in seen], lambda seen: [c.value for c in seen]],
)
def test_seen_is_read_in_any_order_with_or_without_suits(copy):
    rules = presets.CLASSIC
    game, seen = dealt(rules)
    seen = (*seen, *map(Card, ["TH", "6C", "KD"]))
    for question in questions(game):
        assert action_values(rules, *question, seen=copy(seen))["hit"] == pytest.approx(
            -0.5065, abs=5e-5
        )
    assert dealer_odds(rules, "KH", seen=copy(seen)) == dealer_odds(rules, "K", removed="T 6 T 6 K")


def test_a_t_on_the_table_is_found_among_court_cards():
    values = action_values(SIX_DECKS, "T 6", "T", seen="KS 6D QH 5C")
    assert values == action_values(SIX_DECKS, "K 6", "Q", removed="5")


@pytest.mark.parametrize("seen", ["", "5C 4D", "TS 6D", "TS 6D KS", "T 6 Q"])
def test_seen_that_lacks_a_card_of_the_table_is_refused(seen):
    game, _ = dealt(SIX_DECKS)
    for question in questions(game)[:2]:
        with pytest.raises(CardError, match=r"lacks .*KH"):
            action_values(SIX_DECKS, *question, seen=seen)
    with pytest.raises(CardError, match="lacks 9"):
        dealer_odds(SIX_DECKS, "9", seen=seen)


def test_seen_must_hold_the_other_boxes_of_a_view():
    game, _ = dealt(SIX_DECKS, "TS 2C KH 6D 3C 9C", boxes=2)
    with pytest.raises(CardError, match="lacks 2C 3C"):
        action_values(SIX_DECKS, game.view(), seen="TS 6D KH")


def test_seen_and_removed_together_are_refused():
    with pytest.raises(InputError, match="not both"):
        action_values(SIX_DECKS, "T 6", "K", seen="T 6 K", removed="5")


def test_the_count_of_an_infinite_deck_has_no_cards_to_lack():
    rules = Rules(infinite_deck=True)
    game, seen = dealt(rules)
    assert action_values(rules, game.view(), seen=seen) == action_values(rules, game.view())


def test_an_infinite_deck_misses_no_card():
    rules = Rules(infinite_deck=True)
    assert house_edge(rules, removed={"5": 20}) == pytest.approx(house_edge(rules), abs=1e-12)


def test_seen_tells_the_suits_of_a_hand_that_could_win_a_bonus_or_else_is_refused():
    rules = presets.SPANISH_21
    assert action_values(rules, "6 7", "5", seen="7S 5H 6S") == action_values(rules, "6S 7S", "5H")
    with pytest.raises(CardError, match="6S 6H"):
        action_values(rules, "6 7", "5", seen="7S 5H 6S 6H")


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("rules", [ONE_DECK, presets.CLASSIC, SIX_DECKS])
def test_removed_that_is_just_the_tables_cards_is_refused(rules, copy):
    game, seen = dealt(rules)
    for question in questions(game):
        with pytest.raises(InputError, match="seen="):
            action_values(rules, *question, removed=copy(seen))


def test_removed_that_ends_with_the_deal_is_refused():
    game, seen = dealt(SIX_DECKS)
    for question in questions(game):
        with pytest.raises(InputError, match="seen="):
            action_values(SIX_DECKS, *question, removed=[FIVE, *seen])


@pytest.mark.parametrize("copy", COPIES)
def test_removed_that_holds_the_table_among_an_earlier_round_is_refused(copy):
    game, seen = dealt(presets.CLASSIC)
    seen = (*map(Card, ["TH", "6C", "QS"]), *seen)
    for question in questions(game)[:2]:
        with pytest.raises(InputError, match="seen="):
            action_values(presets.CLASSIC, *question, removed=copy(seen))


@pytest.mark.parametrize(
    ("decks", "hand", "most"),
    # In two decks, n others hold all three with a chance of n(n-1)(n-2) / (101 * 100 * 99).
    # In four, they hold both other eights and another king with one of 0.99% for n = 33.
    [(2, "TS 6D", 22), (4, "8S 8S", 33)],
)
def test_removed_is_literal_once_chance_could_explain_the_tables_cards(decks, hand, most):
    rules, table = Rules(decks=decks), [*hand.split(), "KH"]
    others = [rank + suit for rank in "A234579Q" for suit in "SHDC"]
    with pytest.raises(InputError, match="seen="):
        action_values(rules, hand, "KH", removed=(table + others)[:most])
    removed = (table + others)[: most + 1]
    values = action_values(rules, hand, "KH", removed=removed)
    assert values == action_values(rules, hand, "KH", seen=removed + table)


def test_one_removed_copy_of_the_upcard_is_literal_in_six_decks():
    assert dealer_odds(SIX_DECKS, "6S", removed="6S") == dealer_odds(SIX_DECKS, "6", seen="6 6")


def test_removed_that_holds_the_only_copy_of_a_card_on_the_table_is_refused():
    with pytest.raises(InputError, match="seen="):
        action_values(ONE_DECK, "TS 6D", "KH", removed="6D 2C")
    with pytest.raises(InputError, match="seen="):
        dealer_odds(ONE_DECK, "KH", removed="KH 2C")


@pytest.mark.parametrize(
    ("rules", "removed"),
    [(ONE_DECK, "T K 6 5"), (ONE_DECK, "5C TH KS 6C"), (SIX_DECKS, "TS KS 6D 5C")],
)
def test_removed_is_otherwise_literal(rules, removed):
    values = action_values(rules, "TS 6D", "KH", removed=removed)
    assert values == action_values(rules, "T 6", "K", seen="T T K K 6 6 5")
    assert values != action_values(rules, "T 6", "K", removed="5")


@pytest.mark.parametrize("rules", [ONE_DECK, SIX_DECKS])
def test_a_counts_own_seen_may_be_removed_even_with_a_card_added(rules):
    game, seen = dealt(rules)
    expected = action_values(rules, "T 6", "K", removed="5")
    for removed in (seen + (FIVE,), (FIVE,) + seen, seen + ("5",)):
        for question in questions(game):
            assert action_values(rules, *question, removed=removed) == expected
        assert dealer_odds(rules, "K", removed=removed) == dealer_odds(rules, "K", removed="T 6 5")


def test_a_count_that_has_not_seen_the_last_card():
    game, seen = dealt(SIX_DECKS, "TS KH 2D 9C 4H")
    expected = action_values(SIX_DECKS, "T 2 4", "K")
    for removed in (seen, seen + (Card.parse("4H"),)):
        for question in ([game.apply("hit").view()], ["T 2 4", "K"]):
            assert action_values(SIX_DECKS, *question, removed=removed) == expected


def test_a_count_of_earlier_rounds_is_literal_even_if_they_ended_with_the_same_cards():
    game, seen = dealt(SIX_DECKS)
    earlier = Count(SIX_DECKS, seen=list(seen)).seen
    values = action_values(SIX_DECKS, game.view(), removed=earlier)
    assert values == action_values(SIX_DECKS, "T 6", "K", removed="T K 6")


def test_a_count_of_one_deck_may_have_seen_the_round_to_its_end():
    rules = ONE_DECK.replace(penetration=0.75)
    game, _ = dealt(rules)
    seen = Count(rules).observe(game.apply("stand").events).seen
    values = action_values(rules, game.view(), removed=seen)
    assert values == action_values(rules, game.view(), removed="9")


def test_all_through_a_shoe_each_way_of_giving_the_cards_has_the_same_values():
    rules, shoe = Rules(decks=2, penetration=0.75), Shoe.shuffled(2, 1)
    earlier, decisions = Count(rules), 0
    for seed in range(6):
        *course, last = random_course(Round.deal(rules, [10, 10], shoe), seed)
        for game in course:
            view, seen = game.view(), earlier.observe(game.events).seen
            shuffled = random.Random(seed).sample(seen, len(seen))
            expected = action_values(rules, view, removed=list(earlier.seen))
            assert action_values(rules, view, seen=shuffled) == expected
            assert action_values(rules, view, removed=seen) == expected
            decisions += 1
        shoe, earlier = last.next_shoe(), earlier.observe(last.events)
    assert decisions > 10
