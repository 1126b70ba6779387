"""Ordinary mistakes that would give a shoe away."""

import copy
import pickle

import pytest

from blackjack_rules import BlackjackWarning, RoundStarted, Rules, Shoe, Table


def play_a_round(table):
    table.bet(1)
    events = table.deal()
    table.void()
    return events


def next_commitments(table):
    return {
        table.view().commitment,
        *(table.change_shoe() and table.view().commitment for _ in "ab"),
    }


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy])
def test_copies_of_a_template_have_shoes_of_their_own(duplicate):
    template = Table(Rules(), 100, min_bet=1)
    template.bet(5)
    tables = [template, duplicate(template), duplicate(template)]
    assert {(table.balance, table.view().piles[0].amount) for table in tables} == {(100, 5)}
    assert len(set().union(*map(next_commitments, tables))) == 9


def test_a_copy_warns_of_the_shoe_that_it_has_to_share():
    table = Table(Rules(penetration=0.5), 100)
    play_a_round(table)
    with pytest.warns(BlackjackWarning, match="shares the shoe in use"):
        twin = copy.copy(table)
    assert twin.view() == table.view()
    assert len(next_commitments(table) & next_commitments(twin)) == 1


def test_a_copy_of_a_seeded_table_repeats_it_and_warns():
    table = Table(Rules(), seed=1)
    with pytest.warns(BlackjackWarning, match="with a seed"):
        twin = copy.deepcopy(table)
    assert next_commitments(twin) == next_commitments(table)


def test_a_copy_keeps_the_cards_that_the_host_chose_or_burned():
    table = Table(Rules(), 100)
    for shoe in (
        Shoe.stacked("2C 8S 6D 8H 9C").draw()[1],
        Shoe.shuffled(6, top="2C 8S 6D 8H").draw()[1],
    ):
        table.change_shoe(shoe)
        twin = Table.from_json(copy.copy(table).to_json())
        assert play_a_round(twin)[0] == RoundStarted(new_shoe=True)
        assert str(twin.round.boxes[0].hands[0]) == "8S 8H"


@pytest.mark.parametrize("seed", [None, 1])
def test_a_shoe_that_was_revealed_some_rounds_ago_warns(seed):
    table = Table(Rules(), 100, seed=seed)
    play_a_round(table)
    revealed = bytes.fromhex(table.view().last_reveal.seed)
    play_a_round(table)
    if seed:  # Only a table's own seed tells it, after a save, which shoes it has dealt.
        table = Table.from_json(table.to_json())
    with pytest.warns(BlackjackWarning, match="has been revealed"):
        table.change_shoe(Shoe.shuffled(6, revealed))


def test_offers_given_as_switches_are_read_as_switches():
    table = Table(Rules(), 100)
    table.change_shoe(Shoe.stacked("9S 9S AS 9S 9S 2S"))
    table.bet(10, 0)
    table.bet(10, 1)
    table.deal()
    table.accept_offers({0: False, 1: True})
    assert [box.insured for box in table.round.boxes] == [False, True]


def test_a_revealed_seed_is_pickled_as_plain_text():
    table = Table(Rules(), 100)
    play_a_round(table)
    seed = table.view().last_reveal.seed
    assert (type(copied := pickle.loads(pickle.dumps(seed))), copied) == (str, seed)
