import hashlib
import json
import pickle

import pytest

from blackjack_rules import (
    DiscardsShuffled,
    InputError,
    Round,
    RoundStarted,
    Rules,
    Shoe,
    TooEarlyError,
    mix_player_seeds,
    verify_shuffle,
)
from tests.helpers import play, play_out_shoe, walk_away

CROWDED = Rules(decks=1, penetration=0.9)


def proof(rounds):
    seeds = rounds[-1].reveal().to_dict()
    return json.loads(
        json.dumps(seeds | {"rounds": [r.view().to_dict()["cards_dealt"] for r in rounds]})
    )


def test_the_commitment_is_the_hash_of_the_seed_whatever_the_player_adds():
    shoe = Shoe.shuffled(6, b"k" * 32)
    mixed = shoe.with_player_seed("lucky")
    assert shoe.commitment == mixed.commitment == hashlib.sha256(b"k" * 32).hexdigest()
    assert Round.deal(Rules(), [1] * 3, shoe).boxes != Round.deal(Rules(), [1] * 3, mixed).boxes
    assert Shoe.stacked("AS").commitment is None


def test_a_whole_shoe_verifies_reshuffled_discards_included():
    rounds = play_out_shoe(CROWDED, Shoe.shuffled(1, 5).with_player_seed("é♠"), boxes=6)
    assert DiscardsShuffled() in rounds[-1].events
    assert verify_shuffle(**proof(rounds))


@pytest.mark.parametrize(
    "change",
    [{"commitment": "0" * 64}, {"seed": "0" * 64}, {"player_seed": "other"}, {"decks": 2}],
)
def test_each_of_the_three_is_checked(change):
    rounds = play_out_shoe(CROWDED, Shoe.shuffled(1, 5).with_player_seed("mine"), boxes=2)
    assert not verify_shuffle(**proof(rounds) | change)


def test_a_swapped_card_or_too_many_cards_fail():
    honest = proof(play_out_shoe(CROWDED, Shoe.shuffled(1, 5), boxes=6))
    *earlier, last = honest["rounds"]
    assert verify_shuffle(**honest | {"rounds": [*earlier, " ".join(last)]})
    assert not verify_shuffle(**honest | {"rounds": [*earlier, [*last[:-2], last[-1], last[-2]]]})
    assert not verify_shuffle(**honest | {"rounds": [[earlier[0][0], *[None] * 52]]})


def test_a_hole_card_that_was_never_shown_matches_any():
    game = Round.deal(Rules(), [10], Shoe.shuffled(6, 1)).void()
    assert game.view().cards_dealt[3] is None
    assert verify_shuffle(**proof([game]))


def test_a_check_of_no_cards_is_refused_instead_of_passed():
    honest = proof([walk_away(Round.deal(Rules(), [10]))])
    with pytest.raises(InputError, match="no cards"):
        verify_shuffle(**honest | {"rounds": [[None]]})


def test_the_seed_is_revealed_only_once_the_shoe_is_retired():
    rounds = play_out_shoe(CROWDED, Shoe.shuffled(1, 5), boxes=1)
    for game in (Round.deal(Rules(), [10], Shoe.shuffled(6, 1)), *rounds[:-1]):
        with pytest.raises(TooEarlyError):
            game.reveal()
    assert rounds[-1].reveal().seed == f"{5:064x}"
    assert f"{5:064x}" not in repr(rounds[-1].reveal())
    with pytest.raises(InputError, match="stacked"):
        play(Rules(), "A 9 K 8").reveal()


def test_the_next_shoe_owes_nothing_to_the_last_seed():
    game = walk_away(Round.deal(Rules(), [10], Shoe.shuffled(6, 1)))
    assert game.next_shoe() != game.next_shoe()
    assert game.next_shoe(seed=9) == Shoe.shuffled(6, 9)


@pytest.mark.parametrize(
    ("shoe", "text", "cause"),
    [
        (Shoe.shuffled(1).draw()[1], "late", "no card drawn"),
        (Shoe.stacked("AS"), "x", "shuffled shoe"),
        (Shoe.shuffled(1), "x" * 257, "at most 256"),
        (Shoe.shuffled(1), 7, "must be text"),
        (Shoe.shuffled(1), "\ud800", "valid Unicode"),
    ],
    ids=range(5),
)
def test_a_bad_player_seed_is_refused(shoe, text, cause):
    with pytest.raises(InputError, match=cause):
        shoe.with_player_seed(text)


def test_every_one_of_several_seeds_counts():
    lists = [["a", "b"], ["b", "a"], ["ab"], ["a", "b", ""], ["a", "c"], ["c", "b"]]
    assert len(set(map(mix_player_seeds, lists))) == len(lists)


def test_a_shoe_is_new_until_a_round_is_dealt_from_it():
    rules, (_, burned) = Rules(penetration=0.5), Shoe.shuffled(6, 1).draw()
    game = Round.deal(rules, [10], pickle.loads(pickle.dumps(burned)))
    assert game.events[0] == Round.from_json(game.to_json()).events[0] == RoundStarted(True)
    _, used = walk_away(game).next_shoe().draw()
    assert Round.deal(rules, [10], used).events[0] == RoundStarted(False)
