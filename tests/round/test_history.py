"""Going back through a round, reading it, and drawing its hidden cards again."""

import json
import pickle
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_rules import InputError, Round, Rules, ShoeRetired, presets
from blackjack_rules._round import resampling
from tests.generators import seeds
from tests.helpers import play, play_out_shoe, walk_away
from tests.round.test_properties import courses


@given(courses())
def test_at_gives_each_earlier_round(course):
    game = course[-1].void()
    assert [game.at(step) for step in range(len(course))] == course
    assert (game.at(game.step), len(game.actions)) == (game, len(course) - 1)
    with pytest.raises(InputError, match="step"):
        game.at(game.step + 1)


def test_a_history():
    rules = presets.POWER.replace(side_bets=["perfect_pairs"], free_splits="all", name="Café\n")
    rules = rules.replace(power_double_after_split=True)
    sides = {0: {"perfect_pairs": 1}}
    game = play(rules, "8H A 8D 3 2 T K 7", "insure split power_double replace stand", [10], sides)
    assert game.actions == ("insure", "split", "power_double", "replace", "stand")
    assert game.history().splitlines() == [
        "Café\\n",
        "Deal: box 0 bets 10, box 0 bets 1 on Perfect Pairs, 8H to box 0, AS to dealer, "
        "8D to box 0",
        "1: box 0 insure, stakes 5",
        "2: box 0 split, gets 10 free, 3S to box 0",
        "3: box 0 Power Double, stakes 10, 2S to box 0",
        "4: box 0 replace, discards 2S, TS to box 0, KS to box 0 hand 1",
        "5: box 0 hand 1 stand, 7S to dealer",
        "Dealer: AS 7S (18)",
        "Box 0: 8H 3S TS (21) for 20, win +20",
        "Box 0 hand 1: 8D KS (18) for 0, push",
        "Box 0: insurance for 5, lose -5",
        "Box 0: Perfect Pairs for 1, win by Coloured +12",
        "Net: +27",
    ]


@pytest.mark.parametrize(
    ("rules", "cards", "action", "words"),
    [
        (presets.POWER, "T 6 Q T 6", "stand", "for 10, push on 22\n"),
        (Rules(), "A A K 8", "even_money", "even money +10"),
        (presets.SPANISH_21, "6S 9D 7S 8C 8S", "hit", "win by 6-7-8 in spades +30"),
    ],
)
def test_a_history_has_words_and_no_codes(rules, cards, action, words):
    history = walk_away(play(rules, cards, action)).history()
    assert (words in history, "_" in history) == (True, False)


def test_a_history_shows_burned_cards_the_hole_card_once_turned_and_a_void():
    rules = Rules(burn_cards=1)
    game = Round.deal(rules, [10], rules.new_shoe(1, top="2C TS 9S TD 8H"))
    assert game.history().endswith("1 burned, TS to box 0, 9S to dealer, TD to box 0, hole card")
    assert "1: box 0 stand, hole card is 8H\n2: void\n" in game.apply("stand").void().history()


@given(courses(), st.data(), seeds)
def test_a_resampled_round_looks_the_same_and_plays_on(course, data, seed):
    game = data.draw(st.sampled_from(course))
    twin = game.resample(seed)
    assert (twin.view(), twin) == (game.view(), game.resample(seed))
    # A stack gives way to the rules' decks, whose cut card is elsewhere.
    apart = () if game.shoe.commitment else (ShoeRetired(),)
    assert [e for e in twin.events if e not in apart] == [e for e in game.events if e not in apart]
    assert walk_away(Round.from_json(twin.to_json())) == walk_away(twin)


def test_the_hole_card_is_redrawn_evenly_from_what_the_peek_and_earlier_rounds_leave():
    rules = Rules(decks=1, penetration=0.9)
    earlier = Round.deal(rules, [10], rules.new_shoe(1, top="9S 9H 9D 9C KS TS 8S 7S"))
    game = Round.deal(rules, [10], earlier.apply("stand").shoe)
    left = 52 - 7 - 4  # Those not seen, less the aces.
    holes = Counter(game.resample(seed).apply("stand").dealer.cards[1] for seed in range(left * 60))
    assert {card.rank for card in holes} == set("2345678TJQK")
    assert (len(holes), 30 < min(holes.values()) < max(holes.values()) < 90) == (left, True)


def test_resampling_owes_nothing_to_the_real_hidden_cards():
    rules = Rules(decks=1)
    games = [Round.deal(rules, [10], rules.new_shoe(s, top=f"KS 6S 2S {s}D")) for s in (3, 9)]
    assert games[0].resample(5) == games[1].resample(5)
    assert games[0].resample() != games[0].resample()


@pytest.mark.parametrize("seed", range(30))
def test_a_round_in_which_the_shoe_ran_out_is_resampled_with_no_card_twice(seed):
    rules = Rules(decks=1, penetration=0.9, burn_cards=seed % 3)
    last = play_out_shoe(rules, rules.new_shoe(seed), 3 + seed % 5)[-1]
    for game in map(last.at, range(last.step + 1)):
        twin = game.resample(seed)
        cards = list(filter(None, walk_away(twin).view().cards_dealt))
        assert (twin.view(), len(set(cards))) == (game.view(), len(cards))


def test_an_infinite_deck_is_resampled_from_every_card():
    rules = Rules(infinite_deck=True)
    game = Round.deal(rules, [10], rules.new_shoe(1, top="9S 9S 9S"))
    assert len({game.resample(seed).apply("stand").dealer.cards[1] for seed in range(400)}) == 52


@pytest.mark.parametrize("keep", [lambda game: game, pickle.dumps, Round.to_json])
def test_a_voided_rounds_hole_card_is_as_unseen_as_its_peek_leaves_it(keep):
    rules = Rules(decks=1, penetration=0.9)
    voided = Round.deal(rules, [10], rules.new_shoe(1, top="9S KS 9D 5H 2S 6S 3S")).void()
    game = Round.deal(rules, [10], pickle.loads(pickle.dumps(voided.next_shoe())))
    game = {bytes: pickle.loads, str: Round.from_json, Round: keep}[type(keep(game))](keep(game))
    twins = [game.resample(seed) for seed in range(300)]
    assert "5H" in {str(twin.apply("stand").dealer.cards[1]) for twin in twins}
    earlier = {json.loads(twin.to_json())["shoe"]["top"].split()[3][0] for twin in twins}
    assert earlier == set("23456789TJQK")


def test_resampling_owes_nothing_to_a_voided_rounds_hole_card():
    rules = Rules(decks=1, penetration=0.9)
    shoes = (rules.new_shoe(1, top=f"9S 7S 9D {hole} 2S 6S 3S") for hole in ("5H", "KD"))
    first, second = (Round.deal(rules, [10], Round.deal(rules, [10], s).void().shoe) for s in shoes)
    assert first.resample(5) == second.resample(5)
    assert first.resample(5).resample(6) == first.resample(6)


def test_resampling_that_runs_out_of_tries_still_looks_the_same(monkeypatch):
    monkeypatch.setattr(resampling, "_MOST_TRIES", 1)
    rules = Rules(decks=1, penetration=0.9)
    voided = Round.deal(rules, [10], rules.new_shoe(1, top="9S KS 9D 5H 2S 6S 3S")).void()
    game = Round.deal(rules, [10], voided.next_shoe())
    twins = [game.resample(seed) for seed in range(60)]
    assert {twin.view() for twin in twins} == {game.view()}
    earlier = {json.loads(twin.to_json())["shoe"]["top"].split()[3][0] for twin in twins}
    assert "A" in earlier  # The peek ruled it out, so the one try was not enough.
