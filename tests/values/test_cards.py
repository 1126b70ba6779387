import copy
import pickle
from collections import Counter

import pytest

from blackjack_rules import (
    Box,
    Card,
    CardError,
    Hand,
    InputError,
    PlayerHand,
    Rank,
    Shoe,
    Suit,
)
from blackjack_rules._values.cards import to_cards
from blackjack_rules._values.hands import read_ranks, read_shown
from tests.helpers import suited


@pytest.mark.parametrize(
    "text",
    [
        "TS",
        "ts",
        "10s",
        "10♠",
        " 10S ",
        "T♤",
        "10♠\ufe0f",
        "0S",
        "S10",
        "sT",
        "♠10",
        "🂪",
        "Ten of Spades",
        "10 of spades",
        "ten_of_spades",
        "10 ♠",
    ],
)
def test_spellings_give_the_one_shared_card(text):
    assert Card.parse(text) is Card(Rank.TEN, Suit.SPADES)


def test_there_are_52_cards_and_copies_stay_shared():
    deck = {Card(rank, suit) for rank in Rank for suit in Suit}
    assert len(deck) == 52
    for card in deck:
        assert Card.parse(str(card)) is Card.parse(card.label) is eval(repr(card)) is card
        assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_a_card_is_written_two_ways():
    card = Card("T", "H")
    assert (str(card), card.label, card.rank, card.suit) == ("TH", "10♥", Rank.TEN, Suit.HEARTS)


@pytest.mark.parametrize(
    "bad", ["", "A", "1S", "11S", "AX", "ASS", "AS KD", "🂬", "SS", "of", None, 5, b"AS"]
)
def test_what_is_not_a_card_is_refused(bad):
    with pytest.raises(CardError, match="is not a card"):
        Card.parse(bad)


@pytest.mark.parametrize(
    ("value", "field"),
    [(Card("A", "S"), "value"), (Hand("AS"), "total"), (Box.of("AS KS", 1), "bet")],
)
def test_values_cannot_be_changed(value, field):
    with pytest.raises(AttributeError):
        setattr(value, field, 11)
    with pytest.raises(AttributeError):
        delattr(value, field)


def test_c1_card_values():
    assert [Card(rank, "S").value for rank in Rank] == [*range(1, 11), 10, 10, 10]


@pytest.mark.parametrize(
    ("cards", "label", "total", "hard_total", "is_soft", "is_bust"),
    [
        ("", "0", 0, 0, False, False),
        ("A 6", "7/17", 17, 7, True, False),
        ("A A A 6", "9/19", 19, 9, True, False),
        ("9 2 A 7 A", "20", 20, 20, False, False),
        ("A A Q", "12", 12, 12, False, False),
        ("A K", "21", 21, 11, True, False),
        ("K Q A", "21", 21, 21, False, False),
        ("K Q 2", "22", 22, 22, False, True),
    ],
)
def test_c1_totals(cards, label, total, hard_total, is_soft, is_bust):
    for hand in (Hand.parse(suited(cards)), PlayerHand(suited(cards))):
        facts = hand.label, hand.total, hand.hard_total, hand.is_soft, hand.is_bust
        assert facts == (label, total, hard_total, is_soft, is_bust)


def test_c2_a_natural_is_the_first_two_cards_of_a_box():
    assert Box.of("AS KD", 10).is_natural
    assert not Box.of("7S 7D 7H", 10).is_natural
    assert not Box(bet=10, hands=["AS KD", "AH QD"]).is_natural


def test_hands_take_cards_in_any_form():
    ace = Card.parse("AS")
    assert Hand("AS, 6D") == Hand([ace, "6d"]) == eval(repr(Hand("AS 6D")))
    assert Hand(ace).cards == (ace,)
    assert to_cards("10 a KD", suits_optional=True) == Hand([10, "A", "KD"]).cards
    with pytest.raises(CardError, match="cards must be text"):
        Hand(5)


def test_where_suits_do_not_matter_one_card_stands_for_each_rank():
    assert read_ranks(Hand("KD 10H")) == read_ranks("k T") == read_shown("K") + read_shown(10)


def test_a_player_hand_keeps_its_flags():
    hand = PlayerHand("5S 6D TH", doubled=True)
    assert eval(repr(hand)) == pickle.loads(pickle.dumps(hand)) == hand != PlayerHand("5S 6D TH")
    assert Box.of(hand, 10) == Box.of(Hand("5S 6D TH"), "10", doubled=True)
    assert Box.of(PlayerHand("TS 6D", surrendered=True), 10).hands[0].surrendered


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"number": 7}, "box number"),
        ({"number": True}, "box number"),
        ({"bet": 1.5}, "float"),
        ({"hands": []}, "at least one hand"),
        ({"hands": "AS KD"}, "must be a list"),
        ({"insured": "no"}, "true or false"),
    ],
)
def test_a_bad_box_is_refused(changes, cause):
    with pytest.raises(InputError, match=cause):
        Box(**{"bet": 10, "hands": ["AS KD"]} | changes)


def test_cards_as_other_programs_write_them():
    written = "0H SA D10 ♠A A❤️ 🂡🂾🃍🃛 Ace of Spades,King  OF hearts"
    assert str(Hand(written)) == "TH AS TD AS AH AS KH QD JC AS KH"


@pytest.mark.parametrize("cards", ["A 6", "ace six", [1, 6], [11, "6"], {"A": 1, 6: 1, "K": 0}])
def test_a_total_needs_no_suits(cards):
    hand = Hand(cards)
    assert (hand.label, str(hand)) == ("7/17", "A 6")
    assert pickle.loads(pickle.dumps(hand)) == eval(repr(hand)) == hand


def test_no_suit_is_made_up_for_a_bare_rank():
    (card,) = Hand("T").cards
    assert (card.label, repr(card)) == ("10", "<Card T, with no suit>")
    with pytest.raises(CardError, match="the suit of T matters here"):
        _ = card.suit
    for refuse in (lambda: Shoe.stacked([card]), lambda: Hand([12]), lambda: Hand([True])):
        with pytest.raises(CardError, match="is not a card"):
            refuse()


def test_a_mapping_of_cards_is_read_as_counts():
    assert Shoe.stacked(Counter(["AS", "AS", "KD"])) == Shoe.stacked("AS AS KD")
    for no_counts in (dict.fromkeys(["AS", "KD"]), {"AS": True, "2C": False}, {"AS": -1}):
        with pytest.raises(CardError, match="how many of each card"):
            Hand(no_counts)


@pytest.mark.parametrize("given", [Card("KH"), "KH", ["KH"]])
def test_an_upcard_reads_the_same_however_it_is_given(given):
    assert read_shown(given) == (Card("KH"),)
