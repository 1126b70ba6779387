"""Ordinary slips that would give a table's cards away: copies, forks, backups and old shoes."""

import copy
import json
import pickle
from functools import partial

import pytest

from blackjack_rules import (
    InputError,
    Round,
    RoundStarted,
    Rules,
    SaveError,
    SharedTable,
    Shoe,
    Table,
    TableError,
)
from tests.helpers import DATA, as_if_forked, in_a_fork, refusal
from tests.saving import edited

LASTING = Rules(penetration=0.5)
COPIES = [copy.copy, copy.deepcopy]


def play_a_round(table):
    table.bet(1)
    events = table.deal()
    table.void(settled=True)
    return events


def in_mid_round(rules=LASTING):
    table = Table(rules, 100)
    table.change_shoe(rules.new_shoe(top="T 9 6 8"))
    table.bet(10)
    table.deal()
    return table


def next_commitments(table):
    return {
        table.view().commitment,
        *(table.change_shoe() and table.view().commitment for _ in "ab"),
    }


def reloaded(table):
    return type(table).from_json(table.to_json())


# Copies


@pytest.mark.parametrize("duplicate", COPIES)
@pytest.mark.parametrize("rounds", [0, 1])
def test_copies_have_shoes_of_their_own(duplicate, rounds):
    table = Table(LASTING, 100, min_bet=1)
    for _ in range(rounds):
        play_a_round(table)
    table.bet(5)
    tables = [table, duplicate(table), duplicate(table)]
    assert {(each.balance, each.view().piles[0].amount) for each in tables} == {(100, 5)}
    assert len(set().union(*map(next_commitments, tables))) == 9


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_never_reveals_the_originals_shoe_and_can_be_saved(duplicate):
    table = Table(LASTING, 100)
    play_a_round(table)
    twin = reloaded(duplicate(table))
    play_a_round(twin)
    twin.change_shoe()
    assert twin.view().last_reveal.commitment != table.view().commitment
    assert play_a_round(table)[0] == RoundStarted(new_shoe=False)


@pytest.mark.parametrize("duplicate", COPIES)
def test_a_copy_during_a_round_is_refused(duplicate):
    assert refusal(duplicate, in_mid_round())[0] == "round_in_play"


@pytest.mark.parametrize("load", [lambda table: table, reloaded])
def test_a_copy_of_a_seeded_table_repeats_it(load):
    table = load(Table(LASTING, 100, seed=1))
    twin = copy.deepcopy(table)
    assert play_a_round(twin) == play_a_round(table)
    assert next_commitments(twin) == next_commitments(table)


def test_a_copy_keeps_the_cards_that_the_host_chose_or_burned():
    table = Table(Rules(), 100)
    for shoe in (
        Shoe.stacked("2C 8S 6D 8H 9C").draw()[1],
        Shoe.shuffled(6, top="2C 8S 6D 8H").draw()[1],
    ):
        table.change_shoe(shoe)
        twin = reloaded(copy.copy(table))
        assert play_a_round(twin)[0] == RoundStarted(new_shoe=True)
        assert str(twin.round.boxes[0].hands[0]) == "8S 8H"


def test_a_copy_of_a_shared_table_drops_the_seeds_that_went_into_the_originals_shoe():
    table = SharedTable(LASTING)
    table.join("north", 100)
    table.set_player_seed("north", "mine")
    twin = reloaded(copy.copy(table))
    assert twin.view(None).commitment != table.view(None).commitment
    assert json.loads(twin.to_json())["player_seeds"] == {}


def test_two_tables_do_not_both_get_one_secret_shoe():
    shoe, first, second = Shoe(6), Table(LASTING, 100), Table(LASTING, 100)
    for _ in range(2):
        first.change_shoe(shoe)
    assert refusal(second.change_shoe, shoe)[0] == "known_cards"
    first = reloaded(first)
    play_a_round(first)
    assert refusal(second.change_shoe, reloaded(first).round.next_shoe())[0] == "known_cards"


def test_a_table_does_not_deal_a_shoe_that_has_since_been_dealt_elsewhere():
    shoe, table = Shoe(6), Table(Rules(), 100)
    table.change_shoe(shoe)
    Round.deal(Rules(), [10], shoe)
    with pytest.raises(InputError, match=r"change_shoe\(\)"):
        play_a_round(table)
    assert table.balance == 100


# Forks


@pytest.mark.parametrize("rounds", [0, 1])
def test_each_forked_worker_takes_new_shoes(rounds):
    table = Table(LASTING, 100)
    for _ in range(rounds):
        play_a_round(table)

    def work():
        play_a_round(table)
        return table.round.shoe.commitment

    assert len({in_a_fork(work), in_a_fork(work), work()}) == 3


@pytest.mark.parametrize("is_fork", [False, True])
def test_a_copy_that_drops_a_players_seed_makes_their_step_stale(is_fork, monkeypatch):
    table, shared = Table(LASTING, 100), SharedTable(LASTING)
    table.bet(10), table.set_player_seed("mine")
    shared.join("a", 100), shared.bet("a", 10), shared.set_player_seed("a", "mine")
    step, shared_step = table.step, shared.step
    if is_fork:
        as_if_forked(monkeypatch)
    else:
        table, shared = copy.copy(table), copy.copy(shared)
    assert refusal(table.deal, step=step)[0] == "stale_step"
    assert refusal(shared.bet, "a", 20, step=shared_step)[0] == "stale_step"
    assert table.deal(step=table.step)


def test_a_fork_can_reveal_only_a_round_that_was_over_before_it(monkeypatch):
    playing, finished = in_mid_round(Rules()), in_mid_round(Rules())
    finished.act("stand")
    as_if_forked(monkeypatch)
    playing.void()
    assert refusal(playing.round.reveal)[0] == "known_cards"
    assert finished.round.reveal() == finished.view().last_reveal


def test_a_seeded_table_repeats_in_a_fork():
    table = Table(LASTING, 100, seed=1)
    assert in_a_fork(partial(play_a_round, table)) == play_a_round(table)


@pytest.mark.parametrize("rules", [LASTING, Rules()])
def test_a_round_that_was_forked_can_only_be_voided_and_gives_no_seed_away(rules, monkeypatch):
    table = in_mid_round(rules)
    inherited = table.view().commitment
    as_if_forked(monkeypatch)
    assert refusal(table.act, "hit")[0] == "known_cards"
    table.void()
    assert (table.balance, table.view().last_reveal) == (100, None)
    play_a_round(table)
    assert table.round.shoe.commitment != inherited


# Saves


def test_two_loads_of_one_save_share_one_shoe_at_most():
    save = Table(Rules(), 100).to_json()
    first, second = (next_commitments(Table.from_json(save)) for _ in "ab")
    assert len(first & second) == 1


def test_a_save_of_1_2_goes_on_to_the_shoe_that_it_had_drawn_and_no_further():
    save = (DATA / "files" / "1.2" / "next_seed.json").read_text("utf-8")
    drawn = Shoe(6, json.loads(save)["next_seed"]).commitment
    first, second = Table.from_json(save), reloaded(Table.from_json(save))
    for table in (first, second):
        table.change_shoe()
        assert (table.view().commitment, "next_seed" in table.to_json()) == (drawn, False)
    assert next_commitments(first) & next_commitments(second) == {drawn}
    assert drawn not in next_commitments(copy.copy(Table.from_json(save)))
    with pytest.raises(SaveError, match="unknown settings"):
        Table.from_json(edited(save, {"rules.needs_a_later_release": {"tips": True}}))


@pytest.mark.parametrize("load", [lambda table: table, reloaded])
def test_the_shoe_of_a_tables_round_deals_no_round_elsewhere(load):
    table = load(in_mid_round())
    assert refusal(Round.deal, LASTING, [10], table.round.shoe)[0] == "known_cards"
    table.act("stand")
    table = load(table)
    rest = table.round.next_shoe()
    table.change_shoe()
    assert refusal(Round.deal, LASTING, [10], rest)[0] == "known_cards"
    after = load(table).round.next_shoe()
    assert refusal(Round.deal, LASTING, [10], after)[0] == "known_cards"


# Shoes that the host brings


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize("rounds_since", [0, 2])
def test_a_shoe_that_the_table_has_revealed_is_refused(seed, rounds_since):
    table = Table(Rules(), 100, seed=seed)
    play_a_round(table)
    revealed = table.view().last_reveal.seed
    for _ in range(rounds_since):
        play_a_round(table)
    if seed:  # Only a table's own seed tells it, after a save, which shoes it has dealt.
        table = reloaded(table)
    for shoe in (Shoe(6, revealed), Shoe(6, revealed).with_player_seed("new")):
        with pytest.raises(TableError, match=r"revealed, so write change_shoe\(\)"):
            table.change_shoe(shoe)


def test_a_stacked_shoe_does_not_make_a_table_forget_its_last_reveal():
    table = Table(Rules(), 100)
    play_a_round(table)
    revealed = table.view().last_reveal.seed
    table.change_shoe(Shoe.stacked("T 9 6 8"))
    play_a_round(table)
    assert refusal(reloaded(table).change_shoe, Shoe(6, revealed))[0] == "shoe_in_use"


def test_a_shoe_that_no_round_could_be_dealt_from_is_refused():
    table, used = Table(Rules(), 100), Shoe(6)
    Round.deal(Rules(), [10], used)
    before = table.to_json()
    assert refusal(table.change_shoe, used)[0] == "known_cards"
    assert refusal(table.change_shoe, Shoe(8))[0] == "wrong_decks"
    assert table.to_json() == before


def test_a_players_seed_does_not_push_out_one_that_came_with_the_shoe():
    table = SharedTable(Rules())
    table.join("north")
    table.change_shoe(Shoe(6).with_player_seed("south's"))
    assert refusal(table.set_player_seed, "north", "mine")[0] == "shoe_in_use"


def test_a_pickle_during_a_round_is_a_save_and_goes_on():
    table = pickle.loads(pickle.dumps(in_mid_round()))
    table.act("stand")
    assert table.balance == 90


def test_offers_given_as_a_mapping_are_refused():
    table = in_mid_round()
    with pytest.raises(InputError, match="must be a list"):
        table.accept_offers({0: False, 1: True})
