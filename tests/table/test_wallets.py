"""A shared table that holds no money, and plays on the host's wallets."""

import copy
import json
import pickle
from decimal import Decimal

import pytest

from blackjack_rules import (
    AmountError,
    Event,
    InputError,
    MoneyEvent,
    Rules,
    SaveError,
    SharedTable,
    Shoe,
    Table,
    TableError,
)
from tests.helpers import refusal, suited
from tests.saving import edited


class Wallets(dict):
    def book(self, events):
        for event in events:
            if isinstance(event, MoneyEvent):
                self[event.player] += event.amount
        return events


def betting(cards="T T 9 T 8 T", rules=Rules(), **options):  # noqa: B008
    """The cards go north, south, upcard, north, south, hole card."""
    wallets = Wallets(north=100, south=777)
    table = SharedTable(rules, funds=wallets.__getitem__, **options)
    table.change_shoe(Shoe.stacked(suited(cards)))
    for player in wallets:
        table.join(player)
        table.bet(player, 10)
    return table, wallets


def test_the_table_only_reads_and_the_host_books_each_players_events():
    table, wallets = betting()
    events = table.deal()
    assert (wallets, table.balances) == ({"north": 100, "south": 777}, {})
    wallets.book(events)
    assert (table.balance("north"), table.view("south").balance) == (90, 767)
    wallets.book(table.act("north", "stand"))
    wallets.book(table.leave("south"))
    assert wallets == {"north": 110, "south": 767}


def test_there_is_no_cashier():
    table, _ = betting()
    calls = (table.join, "west", 5), (table.buy_in, "north", 5), (table.cash_out, "north")
    assert {refusal(*call)[0] for call in calls} == {"no_cashier"}
    assert not {"buy_in", "cash_out"} & set(table.view("north").available)


def test_b6_what_a_wallet_covers_is_asked_again_at_each_call():
    table, wallets = betting("5 T 9 6 8 T 9")
    wallets.book(table.deal())
    wallets["north"] = -3
    assert (table.legal_actions("north"), table.balance("north")) == (("hit", "stand"), 0)
    assert refusal(table.act, "north", "double")[0] == "low_balance"
    wallets["north"] = "10"
    assert table.act("north", "double")[1].amount == -10


def test_a_bet_that_is_no_longer_covered_is_not_dealt_and_can_be_taken_down():
    table, wallets = betting("T 9 T T")
    wallets["south"] = 7
    assert refusal(table.deal) == (
        "low_balance",
        {"player": "south", "amount": "10", "limit": None},
    )
    assert (table.bad_bets, table.view("south").free_balance) == ({"south": "low_balance"}, 0)
    assert refusal(table.bet, "south", 9)[0] == "low_balance"
    table.remove_chip("south")
    table.add_chip("south")
    assert table.bad_bets == {}
    wallets["south"] = 0
    wallets.book(table.deal(skip_bad_bets=True))
    assert (wallets, table.waiting_for) == ({"north": 90, "south": 0}, ("north",))


@pytest.mark.parametrize(("left", "answer", "after"), [(5, "insure", 15), (4, "decline", 4)])
def test_d3_insurance_that_waits_is_declined_if_the_wallet_no_longer_covers_it(left, answer, after):
    table, wallets = betting("T T A 9 9 K")
    wallets.book(table.deal())
    assert table.act("south", "insure") == ()
    wallets["south"] = left
    table = SharedTable.from_json(table.to_json(), funds=wallets.__getitem__)
    wallets.book(table.act("north", "decline"))
    assert (table.round.actions, wallets["south"]) == (("decline", answer), after)


def test_an_empty_wallet_can_still_decline_while_another_answer_waits():
    table, wallets = betting("T T T A 9 9 9 7")
    table.bet("south", 10, 2)
    wallets.book(table.deal())
    table.act("south", "insure", box=2)
    wallets["south"] = 0
    table.time_out("south")
    wallets.book(table.time_out("north"))
    assert (table.round.actions, wallets["south"]) == (("decline",) * 3, 0)


def test_t13_a_void_is_booked_to_who_played_and_refused_if_they_have_spent_their_winnings():
    table, wallets = betting()
    wallets.book(table.deal() + table.time_out("north") + table.time_out("south"))
    table.bet("south", 5, box=0)
    wallets["north"] = 7
    with pytest.raises(TableError, match=r"\('north' would have to pay 10\)$"):
        table.void()
    wallets["north"] = 10
    events = wallets.book(table.void())
    assert wallets == {"north": 0, "south": 777}
    assert [Event.from_dict(event.to_dict()).player for event in events] == ["north", "south"]


def test_only_the_wallets_that_a_call_needs_are_read():
    table, wallets = betting()
    wallets.book(table.deal())
    del wallets["south"]
    table.act("north", "stand")
    table.view(None), table.view("north")
    before = table.to_json()
    with pytest.raises(KeyError):
        table.act("south", "stand")
    assert table.to_json() == before


def test_funds_must_be_a_function_that_returns_an_exact_amount():
    with pytest.raises(InputError, match="funds must be a function of a player, not a dict"):
        SharedTable(Rules(), funds={})
    table, wallets = betting()
    wallets["north"] = 99.5
    with pytest.raises(AmountError, match=r"what funds\(\) returns must be"):
        table.deal()


def test_a_save_holds_no_money_and_is_loaded_only_as_what_it_was():
    table, wallets = betting()
    save = table.to_json()
    assert {seat["balance"] for seat in json.loads(save)["seats"]} == {"0"}
    assert SharedTable.from_json(save, funds=wallets.get).to_json() == save
    with pytest.raises(SaveError, match="pass funds= again"):
        SharedTable.from_json(save)
    with pytest.raises(SaveError, match="leave funds= out"):
        SharedTable.from_json(SharedTable(Rules()).to_json(), funds=wallets.get)
    with pytest.raises(SaveError, match="holds money"):
        SharedTable.from_json(edited(save, {"seats.0.balance": "5"}), funds=wallets.get)
    with pytest.raises(SaveError, match="only a shared table"):
        Table.from_json(
            edited(Table(Rules()).to_json(), {"rules.needs_a_later_release": {"funds": True}})
        )


def test_a_copy_or_a_pickle_keeps_the_function():
    table, _ = betting()
    for twin in (copy.copy(table), pickle.loads(pickle.dumps(table))):
        assert twin.view("south").free_balance == Decimal(767)
