"""A shared table that holds no money, and plays on the host's wallets."""

import asyncio
import copy
import json
import pickle
import threading
from decimal import Decimal
from functools import partial

import pytest

from blackjack_rules import (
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
from tests.helpers import as_if_forked, refusal, suited
from tests.saving import edited

COINS = Rules(money_unit=1)


class Wallets(dict):
    def pay(self, changes):
        for player, amount in changes.items():
            self[player] += amount

    def book(self, events):
        for event in events:
            if isinstance(event, MoneyEvent):
                self[event.player] += event.amount
        return events


def betting(cards="T T 9 T 8 T", rules=COINS, pays=False, **options):
    """The cards go north, south, upcard, north, south, hole card."""
    wallets = Wallets(north=100, south=777)
    pay = wallets.pay if pays else None
    table = SharedTable(rules, funds=wallets.__getitem__, **{"pay": pay, **options})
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
        table.void(settled=True)
    wallets["north"] = 10
    events = wallets.book(table.void(settled=True))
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
        Table.from_json(edited(Table(Rules()).to_json(), {"funds": True}))


def test_a_copy_or_a_pickle_keeps_the_function():
    table, _ = betting()
    for twin in (copy.copy(table), pickle.loads(pickle.dumps(table))):
        assert twin.view("south").free_balance == Decimal(767)


def test_the_functions_must_be_functions():
    with pytest.raises(InputError, match="funds must be a function, not a dict"):
        SharedTable(COINS, funds={})
    with pytest.raises(InputError, match="pay must be a function, not a dict"):
        SharedTable(COINS, funds=len, pay={})
    with pytest.raises(InputError, match="pay needs funds"):
        SharedTable(COINS, pay=print)


def test_rules_that_could_pay_part_of_a_coin_are_refused():
    with pytest.raises(InputError, match=r"rules.replace\(money_unit=1\)"):
        SharedTable(Rules(), funds=len)
    table, _ = betting()
    with pytest.raises(InputError, match="money_unit"):
        table.set_rules(Rules())


# Paying


def test_each_call_that_moves_money_pays_once_whatever_the_host_does_with_its_events():
    payments = []
    table, _ = betting(pay=payments.append)
    table.deal()
    table.act("north", "stand")
    table.leave("south")
    assert payments == [{"north": -10, "south": -10}, {"north": 20}]
    assert {type(amount) for changes in payments for amount in changes.values()} == {Decimal}
    table.void(settled=True)
    assert payments[2:] == [{"north": -10, "south": 10}]


@pytest.mark.parametrize("failure", [OSError, KeyboardInterrupt])
def test_a_payment_that_fails_leaves_the_table_and_its_shoe_as_they_were(failure):
    wallets, failures = Wallets(north=100), []

    def pay(changes):
        if failures:
            raise failures.pop()
        wallets.pay(changes)

    table = SharedTable(COINS, funds=wallets.get, pay=pay)
    table.change_shoe(COINS.new_shoe(top="T 9 T 8"))
    table.join("north")
    table.bet("north", 10)
    for call in (table.deal, partial(table.act, "north", "stand")):
        before = table.to_json()
        failures.append(failure)
        with pytest.raises(failure):
            call()
        assert table.to_json() == before
        call()
    assert wallets == {"north": 110}


def test_a_table_that_pays_is_not_loaded_as_one_that_does_not():
    table, wallets = betting(pays=True)
    with pytest.raises(SaveError, match="pass pay= again"):
        SharedTable.from_json(table.to_json(), funds=wallets.get)
    booking, _ = betting()
    for save in (table.to_json(), booking.to_json()):
        SharedTable.from_json(save, funds=wallets.get, pay=wallets.pay).deal()
    assert wallets == {"north": 80, "south": 757}


async def in_a_while(argument):
    return 100


class Remote:
    async def __call__(self, argument):
        return 100


@pytest.mark.parametrize("function", [in_a_while, partial(in_a_while), Remote()])
def test_an_async_function_is_refused(function):
    for functions in ({"funds": function}, {"funds": len, "pay": function}):
        with pytest.raises(InputError, match=r"must not be async.*'With asyncio'"):
            SharedTable(COINS, **functions)


def never_runs(changes):
    yield


async def never_runs_either(changes):
    yield


@pytest.mark.parametrize(
    "pay", [lambda changes: in_a_while(changes), never_runs, never_runs_either]
)
def test_so_is_one_that_hides_it(pay):
    table, _ = betting(pay=pay)
    with pytest.raises(InputError, match="pay must not be async"):
        table.deal()
    assert table.round is None


def test_a_payment_that_is_left_to_a_task_is_refused_and_never_made():
    async def later(changes):
        wallets.pay(changes)

    async def host():
        with pytest.raises(InputError, match="pay must not be async"):
            table.deal()
        await asyncio.sleep(0)

    table, wallets = betting(pay=lambda changes: asyncio.ensure_future(later(changes)))
    asyncio.run(host())
    assert wallets == {"north": 100, "south": 777}


@pytest.mark.parametrize("call", [SharedTable.deal, SharedTable.to_json, lambda t: t.view(None)])
def test_a_call_back_into_the_table_is_refused(call):
    table, _ = betting(pay=lambda _: call(table))
    assert (refusal(table.deal)[0], table.round) == ("called_back", None)
    nosy = SharedTable(COINS, funds=lambda _: call(nosy))
    nosy.join("north")
    assert refusal(nosy.bet, "north", 5)[0] == "called_back"


def test_so_is_a_call_back_by_way_of_an_event_loop():
    async def look():
        table.change_shoe()

    async def host():
        await asyncio.to_thread(table.deal)

    def pay(_):
        asyncio.run_coroutine_threadsafe(look(), runner.get_loop()).result(10)

    table, _ = betting(pay=pay)
    with asyncio.Runner() as runner:
        assert refusal(runner.run, host())[0] == "called_back"


def test_another_thread_may_look_while_a_payment_is_made():
    def pay(_):
        onlooker.start()
        onlooker.join(10)

    seen = []
    table, _ = betting(pay=pay)
    onlooker = threading.Thread(target=lambda: seen.append(table.round))
    table.deal()
    assert seen == [None]


class Host:
    def __init__(self):
        self.wallets = Wallets(north=100)
        self.table = SharedTable(COINS, funds=self.wallets.get, pay=partial(Host.pay, self))
        self.table.change_shoe(Shoe.stacked("T 9 T 8"))
        self.table.join("north")
        self.table.bet("north", 10)

    def pay(self, changes):
        self.wallets.pay(changes)


def test_a_deep_copy_of_a_host_plays_on_its_own_wallets():
    host = Host()
    twin = copy.deepcopy(host)
    twin.table.deal()
    assert (host.table.balance("north"), twin.table.balance("north")) == (100, 90)
    assert (host.wallets, twin.wallets) == ({"north": 100}, {"north": 90})
    booking, wallets = betting()
    twin = copy.deepcopy(booking)
    wallets["north"] = 0
    assert twin.balance("north") == 100


@pytest.mark.parametrize("pay", [lambda changes: None, print])
def test_a_deep_copy_that_would_pay_from_the_same_wallets_is_refused(pay):
    table, _ = betting(pay=pay)
    with pytest.raises(InputError, match="original's wallets, since pay cannot be copied"):
        copy.deepcopy(table)


@pytest.mark.parametrize("options", [{"pay": print}, {"pays": True}])
def test_so_is_a_pickle_that_would_read_or_pay_copied_wallets(options):
    table, _ = betting(**options)
    with pytest.raises(InputError, match=r"to_json\(\)"):
        pickle.dumps(table)


def test_a_copy_cannot_take_the_originals_round_back():
    table, wallets = betting(pays=True)
    table.deal(), table.time_out("north"), table.time_out("south")
    twin = SharedTable.from_json(copy.copy(table).to_json(), funds=wallets.get, pay=wallets.pay)
    assert (refusal(twin.void, settled=True)[0], twin.receipt()) == ("no_round", table.receipt())
    twin.rebet("north")


def test_a_forked_process_cannot_pay_the_round_that_it_inherited(monkeypatch):
    table, wallets = betting(pays=True)
    table.deal()
    as_if_forked(monkeypatch)
    for call in (table.void, partial(table.time_out, "north")):
        assert refusal(call)[0] == "known_cards"
    assert wallets == {"north": 90, "south": 767}


# One player's trouble is no one else's


@pytest.mark.parametrize("held", [99.5, None, True, "lots"])
def test_a_wallet_that_cannot_be_read_spoils_only_that_players_bet(held):
    table, wallets = betting("T 9 T 8", pays=True)
    wallets["south"] = held
    assert table.bad_bets == {"south": "unreadable_wallet"}
    for call in (table.deal, partial(table.view, "south"), partial(table.bet, "south", 5)):
        with pytest.raises(TableError, match=r"funds\('south'\)") as caught:
            call()
        assert (caught.value.facts["player"], str(held) in str(caught.value)) == (
            "south",
            held is None,  # Only its type is named.
        )
    table.deal(skip_bad_bets=True)
    table.leave("south")
    table.act("north", "stand")
    assert wallets == {"north": 110, "south": held}


def test_a_wallet_that_goes_bad_in_mid_round_can_stake_nothing_more_and_blocks_no_one():
    payments = []
    table, wallets = betting("T T A 9 9 7", pay=payments.append)
    table.deal()
    wallets["south"] = 0.5
    assert refusal(table.act, "south", "insure")[0] == "unreadable_wallet"
    assert refusal(table.accept_offers, "south", [1])[0] == "unreadable_wallet"
    table.act("south", "decline")
    table.leave("north")
    table.time_out("south")
    assert payments[-1] == {"north": 20, "south": 20}


def test_the_host_can_see_whose_wallets_the_table_may_still_ask_about():
    table, _ = betting("T T 9 T 8 T T 9 T 8", pays=True)
    table.join("west")
    table.deal()
    table.leave("south")
    table.leave("west")
    assert (table.players, table.accounts) == (("north",), ("north", "south"))
    table.act("north", "stand")
    table.bet("north", 10)
    assert table.accounts == ("north", "south")
    table.deal()
    assert table.accounts == ("north",)


def test_a_view_has_the_viewers_own_net():
    table, wallets = betting("T T T 9 T 8 8 T", pays=True)
    wallets["west"] = 100
    table.bet("south", 40, 2)
    table.join("west")

    def nets():
        return [table.view(player).net for player in ("north", "south", "west", None)]

    table.deal()
    assert nets() == [None] * 4
    table.time_out("north")
    table.time_out("south")
    assert (nets(), table.view("north").round.settlement.net) == ([10, -50, None, None], -40)
    assert table.view("south").to_dict()["net"] == "-50"
    table.void(settled=True)
    assert nets() == [None] * 4
