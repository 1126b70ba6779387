import hashlib
import itertools
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_rules import CardError, EmptyShoeError, InputError, Rank, Rules, Shoe, Suit

DECK = [rank + suit for suit in Suit for rank in Rank]


def deal(shoe, count=None):
    cards = []
    for _ in range(shoe.remaining if count is None else count):
        card, shoe = shoe.draw()
        cards.append(str(card))
    return cards


def by_the_book(decks, seed):
    """The shuffle as its page words it: the whole shoe at once, with nothing shared."""
    blocks = (hashlib.sha256(bytes(4) + n.to_bytes(4, "big") + seed).digest() for n in range(99))
    words = (
        int.from_bytes(block[at : at + 2], "big") for block in blocks for at in range(0, 32, 2)
    )
    cards, rejected = DECK * decks, 0
    for place in range(len(cards)):
        left = len(cards) - place
        while (word := next(words)) >= 65536 // left * left:
            rejected += 1
        pick = place + word % left
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards, rejected


@pytest.mark.parametrize(
    ("decks", "seed", "player_seed", "first_cards"),
    [
        (1, 0, "", "7D AS AH 4H KC 2D AC 2H 4C 3S"),
        (6, 0, "", "7D KC AH 9C 6D TD 4S 6D 2H 6S"),
        (6, 0, "lucky 7", "JH 4C 2H JS 6S 3H TS QH AD 9D"),
        (2, "f" * 64, "é♠", "2S 7D 5D 9S TC 5D 6S AD 9H 8C"),
    ],
)
def test_fixed_vectors(decks, seed, player_seed, first_cards):
    shoe = Shoe.shuffled(decks, seed).with_player_seed(player_seed)
    assert deal(shoe, 10) == first_cards.split()


def test_the_lazy_shuffle_is_the_whole_one_rejections_included():
    rejections = 0
    for number in range(24):
        seed, decks = number.to_bytes(32, "big"), number % 12 + 1
        cards, rejected = by_the_book(decks, seed)
        rejections += rejected
        assert deal(Shoe.shuffled(decks, seed)) == cards
    assert rejections > 0


def place_by_card_chi_square(shuffles):
    seen = Counter(pair for cards in shuffles for pair in enumerate(cards))
    expected = len(shuffles) / 52
    return sum((seen[at, card] - expected) ** 2 / expected for at in range(52) for card in DECK)


def biased(seed, lowest_pick):
    chance, cards = random.Random(seed), DECK.copy()
    for place in range(51):
        pick = chance.randrange(lowest_pick(place), 52)
        cards[place], cards[pick] = cards[pick], cards[place]
    return cards


@pytest.mark.long
def test_every_card_is_as_likely_in_every_place_and_biased_shuffles_fail_this():
    # The statistic has a mean of 52 * 51 and a deviation of 73.5: these are four either side.
    low, high = 2358, 2946
    seeds = range(5000)
    assert low < place_by_card_chi_square([deal(Shoe.shuffled(1, seed)) for seed in seeds]) < high
    swap_with_any, never_stay = (lambda place: 0), (lambda place: place + 1)
    for mistake in (swap_with_any, never_stay):
        assert place_by_card_chi_square([biased(seed, mistake) for seed in seeds]) > high


def test_a_seed_has_three_spellings():
    assert Shoe.shuffled(2, 255) == Shoe.shuffled(2, bytes(31) + b"\xff")
    assert Shoe.shuffled(2, 255) == Shoe.shuffled(2, "0" * 62 + "FF") != Shoe.shuffled(2, 254)
    assert Shoe.shuffled(2, 255) != "a shoe"


def test_default_seeds_differ_and_leave_the_global_generator_alone():
    before = random.getstate()
    assert len({Shoe.shuffled(1) for _ in range(20)}) == 20
    assert random.getstate() == before


@pytest.mark.parametrize("seed", [-1, 2**256, True, 1.0, "hunter2", b"hunter2", "ab" * 31])
def test_a_bad_seed_is_refused_without_being_shown(seed):
    with pytest.raises(InputError, match="a seed must be") as caught:
        Shoe.shuffled(1, seed)
    assert "hunter2" not in str(caught.value)


@pytest.mark.parametrize("decks", [0, 13, True, "6", 6.0])
def test_bad_decks_are_refused(decks):
    with pytest.raises(InputError, match="decks must be a whole number from 1 to 12"):
        Shoe.shuffled(decks)


def test_any_kind_of_integer_will_do():
    class Two:
        def __index__(self):
            return 2

    assert Shoe.shuffled(Two()).decks == 2


def test_cards_on_top_come_out_of_the_shoe():
    cards = deal(Shoe.shuffled(2, 7, top="AS AS 8D"))
    assert cards[:3] == ["AS", "AS", "8D"]
    assert sorted(cards) == sorted(DECK * 2)
    assert deal(Shoe.shuffled(1, 7, top=DECK)) == DECK
    with pytest.raises(CardError, match="that many of AS"):
        Shoe.shuffled(1, top="AS AS")


def test_drawing_leaves_the_shoe_as_it_was():
    shoe = Shoe.stacked("AS 2D")
    card, rest = shoe.draw()
    assert (str(card), shoe.remaining, rest.remaining, rest.size, rest.decks) == (
        "AS",
        2,
        1,
        2,
        None,
    )
    with pytest.raises(EmptyShoeError):
        rest.draw()[1].draw()


def test_a_shoe_pickles_and_prints_no_secret():
    for shoe in (Shoe.shuffled(1, top="2S").with_player_seed("x"), Shoe.stacked(DECK)):
        rest = shoe.draw()[1]
        assert deal(pickle.loads(pickle.dumps(rest))) == deal(rest)
        assert repr(rest) == "<Shoe: 51 of 52 cards left>"


def test_threads_that_share_a_shoe_see_the_same_cards():
    shoe = Shoe.shuffled(8, 3)
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(deal, [shoe] * 8)) == [deal(Shoe.shuffled(8, 3))] * 8


def test_what_cannot_make_a_shoe_is_refused():
    with pytest.raises(InputError, match=r"Shoe\.shuffled"):
        Shoe()
    with pytest.raises(InputError, match="at most 100,000"):
        Shoe.stacked(itertools.repeat("AS"))


def test_an_infinite_deck_can_be_topped_with_any_number_of_one_card():
    shoe = Rules(infinite_deck=True).new_shoe(1, top="AS AS")
    assert str(shoe.draw()[1].draw()[0]) == "AS"
