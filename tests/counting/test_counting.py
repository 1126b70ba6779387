import pytest

from blackjack_rules import InputError, Round, Rules, Shoe, presets
from blackjack_rules.simulation import Count, CountingSystem, simulate
from tests.helpers import play, walk_away

DEALT_DOWN = Rules(decks=1, penetration=0.9)


def deal(top, rules=DEALT_DOWN):
    return Round.deal(rules, [10], Shoe.shuffled(1, 0, top=top))


def test_the_hole_card_counts_only_once_it_is_turned_over():
    game = deal("2S 6D 3H KC 4S")
    count = Count(1).observe(game.events)
    assert (count.running_count, len(count.seen), count.true_count) == (3, 3, 3 * 52 / 49)
    assert count.observe(game.void().events_since(0)) == count
    assert count.observe(game.apply("stand").events_since(0)).running_count == 3


def test_a_replaced_card_was_seen_once():
    game = play(presets.POWER, "6 9 5 2 3", "power_double")
    assert Count(6).observe(game.events).running_count == 3


def test_the_count_is_back_at_zero_before_a_new_shoes_first_bet():
    game = deal("2S 6D 3H 5C 6S", Rules(decks=1)).apply("stand")
    assert Count(1).observe(game.events[:-1]).running_count == 5
    assert Count(1).observe(game.events) == Count(1)


def test_shuffled_discards_are_unseen_again():
    shoe = Shoe.shuffled(1, 0)
    for _ in range(50):
        shoe = shoe.draw()[1]
    game = walk_away(Round.deal(DEALT_DOWN, [10], shoe))
    count = Count(1, seen=["2S"] * 50, seen_this_round=4).observe(game.events[:-1])
    assert sorted(map(str, count.seen)) == sorted(map(str, game.view().cards_dealt))


def test_the_ramp_and_the_insurance_threshold():
    system = CountingSystem(ramp={4: 8, 2: 4}, insure_at=3)
    counts = [Count(2, system, seen="2S " * n + "7S " * (52 - n)) for n in (1, 2, 3, 4)]
    assert [(c.bet_units, c.takes_insurance) for c in counts] == [
        (1, False),
        (4, False),
        (4, True),
        (8, True),
    ]
    assert not Count(1, seen="2S " * 20).takes_insurance


def test_court_cards_follow_the_ten_unless_they_have_a_tag():
    system = CountingSystem({"10": -1, "k": 0.5, 5: 2}, ramp={1: 2}, mode="true")
    tagged = {rank: tag for rank, tag in system.tags.items() if tag}
    assert tagged == {"5": 2, "T": -1, "J": -1, "Q": -1, "K": 0.5}
    assert CountingSystem(system.tags, ramp=system.ramp, mode="true") == system


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: CountingSystem({"5": 0.3}), "multiple of 0.5"),
        (lambda: CountingSystem({"X": 1}), "not a card"),
        (lambda: CountingSystem([1]), "must be a mapping"),
        (lambda: CountingSystem(ramp={2: -1}), "a ramp's bet"),
        (lambda: CountingSystem(insure_at=float("nan")), "insure_at"),
        (lambda: Count(1, CountingSystem("red_7"), seen="7"), "give the suit of 7"),
        (lambda: Count(0), "decks"),
        (lambda: Count(1, seen="2S " * 53), "cards seen"),
        (lambda: Count(1).observe(["AS"]), "each event"),
    ],
)
def test_bad_counting_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_tag_with_a_suit_counts_that_card_alone():
    red_seven = CountingSystem({"7H": 1, "7D": 1, "2": 1}, mode="true")
    counts = [
        Count(1, red_seven, seen=[card]).running_count for card in ("7S", "7H", "7D", "7C", 2)
    ]
    assert counts == [0, 1, 1, 0, 1]
    assert CountingSystem(red_seven.tags, mode="true") == red_seven


@pytest.mark.parametrize("second", [1, -1])
def test_a_rank_that_is_tagged_twice_is_refused(second):
    with pytest.raises(InputError, match="name T twice"):
        CountingSystem({"T": 1, "10": second}, mode="true")


@pytest.mark.parametrize(
    "bets", [{"ramp": {1: 4}}, {"boxes_at": {1: 2}}, {"side_bets_at": {"buster": 1}}]
)
def test_bets_that_follow_the_count_need_a_shoe_that_is_dealt_down(bets):
    rules, system = Rules(side_bets=["buster"]), CountingSystem(**bets)
    with pytest.raises(InputError, match=rf"{next(iter(bets))} cannot act.*penetration=0\.75"):
        simulate(rules, 100, counting=system)
    with pytest.raises(InputError, match="infinite_deck"):
        simulate(rules.replace(infinite_deck=True, penetration=0.75), 100, counting=system)


@pytest.mark.parametrize("ramp", [{0: 10, 1: 20, 2: 40}, {-1: 2}, {-20: 2}])
def test_a_ramp_that_reads_as_money_is_refused(ramp):
    with pytest.raises(InputError, match=r"divide it by \d+ and pass bet="):
        CountingSystem(ramp=ramp)
    assert CountingSystem("ko", ramp=ramp).bet_units(-50) == 1
    assert CountingSystem(ramp=ramp | {max(min(ramp) - 1, -20): 1}).bet_units(-50) == 1


@pytest.mark.parametrize(
    ("nearest", "blanks", "decks"),
    [(None, 30, 68 / 52), (1, 30, 1), (0.5, 30, 1.5), (0.25, 30, 1.25), (1, 20, 2), (0.5, 95, 0.5)],
)
def test_the_decks_that_are_left_may_be_estimated(nearest, blanks, decks):
    count = Count(2, CountingSystem(decks_to_nearest=nearest), seen="5 " * 6 + "8 " * blanks)
    assert (count.true_count, count.playing_count) == (pytest.approx(6 / decks), int(6 / decks))


def test_numpy_numbers_are_taken_as_numbers():
    np = pytest.importorskip("numpy")
    system = CountingSystem(
        {np.int8(5): np.int64(1), "A": np.float32(-1)}, ramp={np.int64(1): np.int8(2)}
    )
    assert system == CountingSystem({"5": 1, "A": -1}, ramp={1: 2})
    assert system.bet_units(np.int64(1)) == 2
    rules = Rules(decks=np.int8(2), blackjack_pays=np.int64(2), money_unit=np.int32(1))
    assert Rules.from_dict({"decks": np.int8(2), "blackjack_pays": 2, "money_unit": 1}) == rules
    game = Round.deal(rules, np.array([10, 5]), Shoe.shuffled(np.int64(2), np.uint64(7)))
    assert game == Round.deal(rules, [np.int16(10), 5], Shoe.shuffled(2, 7))
