"""No round is dealt from the wrong decks (H6), or from cards that a player could know (H7)."""

import copy
import pickle
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from blackjack_rules import (
    AmountError,
    BlackjackError,
    InputError,
    Round,
    Rules,
    Shoe,
    mix_player_seeds,
    presets,
)
from tests.helpers import DATA, as_if_forked, in_a_fork, play_out_shoe, refusal, walk_away

ONE_ROUND, LASTING = Rules(), Rules(penetration=0.5)
NO_NATURAL = "T 9 6 8"


def deal(shoe, rules=LASTING):
    return Round.deal(rules, [10], shoe)


def pickled(value):
    return pickle.loads(pickle.dumps(value))


def saved(game):
    return Round.from_json(game.to_json())


def assert_is_known(shoe, advice="next_shoe", rules=LASTING):
    with pytest.raises(InputError, match=advice) as caught:
        deal(shoe, rules)
    assert caught.value.reason == "known_cards"


SECRET_SHOES = {
    "new": lambda: Shoe(6),
    "the rules'": LASTING.new_shoe,
    "with cards on top": lambda: Shoe(6, top=NO_NATURAL),
    "with a player's seed": lambda: Shoe(6).with_player_seed("mine"),
    "after a retired one": lambda: walk_away(deal(None, ONE_ROUND)).next_shoe(),
    "part used": lambda: walk_away(deal(None)).next_shoe(),
    "from a save": lambda: saved(walk_away(deal(Shoe(6, seed=1)))).next_shoe(),
    "from a pickle": lambda: pickled(Shoe(6, seed=1)),
}


@pytest.mark.parametrize("make", SECRET_SHOES.values(), ids=SECRET_SHOES)
def test_h7_a_secret_shoe_deals_one_round(make):
    shoe = make()
    copies = [copy.copy(shoe), copy.deepcopy(shoe), shoe.draw()[1]]
    deal(shoe)
    for same in (shoe, *copies, pickled(shoe)):
        assert_is_known(same)


def test_h7_a_players_seed_does_not_make_a_used_shoe_new():
    shoe = Shoe(6)
    deal(shoe)
    assert_is_known(shoe.with_player_seed("mine"))


def test_h7_asking_twice_for_the_next_shoe_gives_one_deal():
    game = walk_away(deal(None))
    deal(game.next_shoe())
    for same in (game, copy.copy(game), copy.deepcopy(game), walk_away(game.at(0))):
        assert_is_known(same.next_shoe())


@pytest.mark.parametrize("load", [lambda game: game, saved, pickled])
def test_h7_the_shoe_of_a_round_in_play_is_refused(load):
    game = load(deal(Shoe(6, top=NO_NATURAL)))
    for shoe in (game.shoe, game.shoe.draw()[1], pickled(game.shoe)):
        assert_is_known(shoe, "still in play")


@pytest.mark.parametrize("load", [lambda game: game, saved, pickled])
def test_h7_a_retired_shoe_is_refused(load):
    game = load(walk_away(deal(None, ONE_ROUND)))
    for shoe in (game.shoe, pickled(game.shoe)):
        assert_is_known(shoe, "retired")


def test_h7_a_shoe_that_ran_out_in_mid_round_is_retired():
    rules = Rules(decks=1, penetration=0.9)
    shoes = (play_out_shoe(rules, pickled(rules.new_shoe(seed)), 7) for seed in range(100))
    last = next(rounds[-1] for rounds in shoes if rounds[-1].view().discards_shuffled)
    assert_is_known(last.shoe, "retired", rules)


def test_h7_a_revealed_seed_does_not_come_back():
    game = walk_away(deal(Shoe(6, seed=1), ONE_ROUND))
    deal(game.next_shoe(1))  # The host chose it, and no player has been told.
    seed = game.reveal().seed
    assert [refusal(game.next_shoe, again)[0] for again in (seed, 1)] == ["known_cards"] * 2
    assert_is_known(game.shoe, "revealed")


def test_h7_no_branch_of_a_round_deals_on_from_a_shoe_that_another_has_revealed():
    rules = Rules(decks=1, penetration=0.1)
    game = deal(rules.new_shoe(top="2 T 2 T 2 2"), rules)
    short, long = game.apply("stand"), game.apply("hit").apply("hit").apply("stand")
    assert (short.retires_shoe, long.retires_shoe) == (False, True)
    long.reveal()
    assert_is_known(short.next_shoe(), "revealed", rules)


def test_h7_only_one_of_several_threads_deals():
    def attempt(shoe):
        try:
            return bool(deal(shoe))
        except BlackjackError:
            return False

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            dealt = [sum(pool.map(attempt, [Shoe(6)] * 4)) for _ in range(100)]
    finally:
        sys.setswitchinterval(interval)
    assert set(dealt) == {1}


def test_h7_a_deal_that_another_overtakes_is_refused(monkeypatch):
    shoe = Shoe(6)
    deal(shoe)
    monkeypatch.setattr("blackjack_rules._round.round.check_shoe", lambda *_: None)
    assert_is_known(shoe)


def test_h7_a_forked_child_is_refused_a_secret_shoe_and_its_parent_is_not():
    secret, seeded = Shoe(6), Shoe(6, seed=1)
    assert "before the process forked" in str(in_a_fork(lambda: deal(secret)))
    assert in_a_fork(lambda: deal(seeded)) == deal(seeded)
    assert isinstance(in_a_fork(lambda: deal(Shoe(6))), Round)
    deal(secret)


def test_h7_so_is_the_rest_of_a_shoe(monkeypatch):
    game = walk_away(deal(None))
    as_if_forked(monkeypatch)
    assert_is_known(game.next_shoe(), "forked")


def test_a_refused_or_failed_deal_uses_no_shoe_up():
    shoe = Shoe(6)
    with pytest.raises(AmountError):
        Round.deal(LASTING, [0.5], shoe)
    assert refusal(deal, shoe, presets.CLASSIC)[0] == "wrong_decks"
    assert deal(shoe).shoe.commitment == shoe.commitment


@pytest.mark.parametrize("shoe", [Shoe(6, seed=1), Shoe.stacked(NO_NATURAL + " 5" * 20)])
def test_a_shoe_that_the_host_fixed_repeats(shoe):
    game = deal(shoe)
    assert deal(shoe) == game
    assert deal(game.shoe) == deal(game.shoe)


def test_going_back_within_a_round_is_no_new_round():
    game = walk_away(deal(Shoe(6, top=NO_NATURAL)))
    for _ in range(2):
        assert walk_away(game.at(0)) == game
        assert walk_away(game.at(0).resample(1)).is_over
        assert game.audit() == ()
    deal(game.next_shoe())


@pytest.mark.parametrize("load", [saved, pickled])
def test_a_host_that_saves_and_loads_at_every_step_hears_nothing(load):
    rules, shoe, commitments = Rules(decks=1, penetration=0.5), None, []
    while len(set(commitments)) < 3:
        game = load(deal(shoe, rules))
        while not game.is_over:
            game = load(game.apply(game.default_action))
        commitments.append(game.shoe.commitment)
        shoe = pickled(game.next_shoe())
    assert commitments.count(commitments[0]) > 1


def test_a_second_players_seed_is_refused():
    shoe = Shoe(1).with_player_seed("north")
    with pytest.raises(InputError, match="mix_player_seeds"):
        shoe.with_player_seed("south")
    assert shoe.with_player_seed("north") == shoe
    assert Shoe(1).with_player_seed(mix_player_seeds(["north", "south"])).remaining == 52


@pytest.mark.parametrize(
    ("rules", "shoe"),
    [
        (presets.CLASSIC, Shoe(8)),
        (presets.CLASSIC, Shoe(1, seed=1)),
        (Rules(), presets.SPANISH_21.new_shoe()),
        (Rules(), Rules(infinite_deck=True).new_shoe()),
        (Rules(infinite_deck=True), Shoe(6)),
    ],
)
def test_h6_a_shoe_of_other_decks_is_refused(rules, shoe):
    with pytest.raises(InputError, match=r"rules\.new_shoe\(\)") as caught:
        deal(shoe, rules)
    assert caught.value.reason == "wrong_decks"


def test_h6_a_round_that_1_2_dealt_from_other_decks_still_opens_and_its_audit_says_so():
    game = Round.from_json((DATA / "files" / "1.2" / "other_decks.json").read_text("utf-8"))
    assert game.audit() == ("shoe: it has 1 deck(s) and the rules have 8 deck(s)",)
    assert walk_away(game).next_shoe().decks == 8
