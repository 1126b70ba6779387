"""Several players at one table."""

import copy
import json
import pickle

import pytest
from hypothesis import given

from blackjack_rules import (
    Rules,
    SaveError,
    SharedTable,
    Shoe,
    Table,
    TableError,
    mix_player_seeds,
    presets,
    verify_shuffle,
)
from tests.helpers import booked, refusal, suited
from tests.saving import edited, mangled

PLAYERS = ("north", "south")


def seated(rules=presets.CLASSIC, **options):
    table = SharedTable(rules, **options)
    table.join("north", 100)
    table.join("south", 777)
    return table


def dealt(cards, rules=presets.CLASSIC):
    """The cards go north, south, upcard, north, south, hole card."""
    table = seated(rules, seed=1)
    table.change_shoe(Shoe.stacked(suited(cards)))
    for player in PLAYERS:
        table.bet(player, 10)
    table.deal()
    return table


def test_each_player_is_paid_from_one_dealer():
    table = dealt("T T 9 T 8 T")
    assert (table.waiting_for, table.legal_actions("south")) == (("north",), ())
    table.act("north", "stand")
    assert booked(table.act("south", "stand")) == [20, 0]
    assert list(map(table.balance, PLAYERS)) == [110, 767]
    assert repr(table) == "<SharedTable: Classic Blackjack, 2 players, step 8>"


def test_only_a_boxs_owner_acts_on_it():
    table = dealt("T T 9 T 8 T")
    assert refusal(table.act, "south", "stand")[0] == "other_box"
    assert refusal(table.act, "south", "stand", box=0)[0] == "other_box"
    assert refusal(table.act, "west", "stand")[0] == "not_seated"
    assert refusal(table.act, "north", "surrender")[0] == "not_in_rules"
    assert refusal(seated().act, "north", "stand")[0] == "no_round"


def test_a_box_with_a_pile_is_taken_and_so_is_its_partner():
    table = seated(presets.SWITCH.replace(max_boxes=5))
    table.bet("north", 10, 1)
    assert refusal(table.bet, "south", 10, 0) == ("box_taken", {"box": 0})
    table.add_chip("south")
    assert table.view("north").owners == (None, "north", "south", "south", None)
    assert refusal(table.bet, "south", 10, 4) == ("no_partner", {"box": 4})
    assert refusal(table.deal) == ("unequal_bets", {"box": 1, "player": "north"})
    table.join("west", 5)
    assert refusal(table.bet, "west", 5)[0] == "table_full"


def test_a_player_keeps_their_box_from_round_to_round():
    table = dealt("T T 9 T 8 T")
    for player in PLAYERS:
        table.time_out(player)
    table.join("west", 50)
    for player in ("west", "south"):
        table.bet(player, 5)
    assert table.view("west").owners[1:3] == ("south", "west")


def test_offers_are_answered_in_any_order():
    table = dealt("T T A 9 9 K")
    assert table.waiting_for == PLAYERS
    assert table.act("south", "insure") == ()
    assert refusal(table.act, "south", "decline")[0] == "not_offered"
    assert refusal(table.act, "south", "decline", box=0)[0] == "other_box"
    assert (table.waiting_for, table.view("south").free_balance) == (("north",), 762)
    table = SharedTable.from_json(table.to_json())
    assert booked(table.accept_offers("north", [])) == [-5, 0, 0, 15]
    assert list(map(table.balance, PLAYERS)) == [90, 777]


def test_a_leavers_hands_take_the_default_and_their_winnings_wait():
    table = dealt("T T A 2 T 7")
    table.leave("south")
    table.act("north", "decline")
    assert (table.players, refusal(table.cash_out, "south")[0]) == (("north",), "round_in_play")
    table.time_out("north")
    assert table.round.actions == ("decline", "decline", "stand", "stand")
    assert table.cash_out("south") == 787
    table.join("south", 1)
    assert (table.balance("south"), refusal(table.join, "south")[0]) == (1, "already_seated")


def test_a_leaver_with_nothing_owed_is_forgotten_and_there_is_a_limit_to_players():
    table = SharedTable(Rules())
    for number in range(100):
        table.join(str(number))
    assert refusal(table.join, "one more") == ("table_full", {"players": 100})
    assert refusal(table.join, "")[0] == "bad_text"
    table.leave("0")
    table.join("one more")
    table.leave("1")
    table.change_shoe()
    assert {refusal(table.balance, player)[0] for player in "01"} == {"not_seated"}


def test_a_time_out_that_comes_late_does_nothing():
    table = dealt("2 T A 3 T 7 4")
    table.time_out("south")
    table.act("north", "decline")
    clock = table.step
    table.act("north", "hit")
    assert refusal(table.time_out, "north", step=clock)[0] == "stale_step"
    assert refusal(table.time_out, "south")[0] == "not_waiting"


def test_a_double_click_acts_once_and_anothers_bet_makes_no_step_stale():
    table = seated()
    step = table.view("north").step
    table.add_chip("south", step=step)
    table.add_chip("north", step=step)
    assert refusal(table.add_chip, "north", step=step)[0] == "stale_step"
    step = table.step
    table.deal()
    assert refusal(table.buy_in, "north", 5, step=step)[0] == "stale_step"


def test_a_view_shows_no_other_balance_and_no_other_choices():
    table = dealt("T T 9 T 8 T")
    north, south = map(table.view, PLAYERS)
    assert "767" not in json.dumps(north.to_dict()) + repr(north) + repr(table)
    assert (north.balance, south.balance, south.player) == (90, 767, "south")
    assert (north.round.legal_actions[0], south.round.choices) == ("hit", ())


def test_every_player_adds_to_the_seed_and_can_check_the_shoe():
    table = seated(seed=1)
    commitment = table.view("north").commitment
    for player, words in (("south", "old"), ("north", "mine"), ("south", "hers")):
        table.set_player_seed(player, words)
        table.bet(player, 5)
    table = SharedTable.from_json(table.to_json())
    assert table.view("north").player_seeds == ("mine", "hers")
    table.deal()
    while table.waiting_for:
        table.time_out(table.waiting_for[0])
    view = table.view("south")
    assert (view.last_reveal.commitment, view.player_seeds) == (commitment, ())
    assert view.last_reveal.player_seed == mix_player_seeds(["mine", "hers"])
    assert verify_shuffle(**view.last_reveal.to_dict(), rounds=[view.round.cards_dealt])


def test_a_copy_has_shoes_of_its_own():
    table = seated()
    assert copy.deepcopy(table).view("north").commitment != table.view("north").commitment


WAITING = dealt("T T A 9 9 K")
WAITING.act("south", "insure")
SAVES = [seated(seed=1).to_json(), WAITING.to_json()]


@pytest.mark.parametrize(
    "changes",
    [
        {"owners.1": "west"},
        {"owners.1": None},
        {"answers.0.box": 0},
        {"answers.0.action": "hit"},
        {"seats.0.has_left": True},
        {"seats.1.player": "north"},
        {"seats.1.balance": "4"},
        {"player_seeds": {"north": "mine"}},
    ],
    ids=str,
)
def test_a_save_that_does_not_add_up_is_refused(changes):
    with pytest.raises(SaveError):
        SharedTable.from_json(edited(SAVES[1], changes))


@given(mangled(SAVES))
def test_a_mangled_save_is_refused_or_can_be_used(save):
    try:
        table = SharedTable.from_json(save)
    except SaveError:
        return
    again = SharedTable.from_json(table.to_json())
    assert list(map(again.view, table.players)) == list(map(table.view, table.players))


def test_each_player_has_the_chips_and_shortcuts_of_a_table():
    table = seated(presets.CLASSIC.replace(side_bets=["buster"]), chips=[1, 5], seed=1)
    table.select_chip("north", 5)
    for _ in range(3):
        table.add_chip("north")
    table.remove_chip("north")
    table.side_bet("north", "buster", 2)
    table.double_bet("north")
    assert (table.view("north").free_balance, table.view("south").free_balance) == (76, 777)
    table.deal()
    table.void()
    table.rebet("north")
    copied = pickle.loads(pickle.dumps(table))
    table.clear_bets("north")
    assert (copied.view("north").free_balance, table.view("north").free_balance) == (76, 100)


def test_a_box_with_no_offer_is_not_waited_for():
    table = dealt("T A A 6 K 5", Rules(surrender="early"))
    assert table.waiting_for == ("north",)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    "fidget",
    [
        lambda table: table.select_chip("south", 5),
        lambda table: table.buy_in("south", 1),
        lambda table: (table.leave("south"), table.join("south")),
    ],
)
def test_only_a_decision_stops_a_players_clock(fidget, restarts):
    table = dealt("T T A 9 9 7")
    clock = table.step
    fidget(table)
    table = SharedTable.from_json(table.to_json()) if restarts else table
    assert refusal(table.act, "south", "insure", step=clock)[0] == "stale_step"
    table.time_out("south", step=clock)
    assert table.waiting_for == ("north",)
    assert refusal(table.time_out, "south", step=clock)[0] == "stale_step"


def test_the_seeds_of_forgotten_players_do_not_pile_up():
    table = seated(seed=1)
    table.set_player_seed("north", "mine")
    for number in range(150):
        table.join(visitor := f"visitor {number}")
        table.set_player_seed(visitor, "theirs")
        table.leave(visitor)
    view = SharedTable.from_json(table.to_json()).view("north")
    assert (view.player_seeds[0], len(view.player_seeds) <= 100) == ("mine", True)
    assert view.player_seed == mix_player_seeds(view.player_seeds)


def test_a_save_in_which_seeds_did_pile_up_loads():
    seeds = {f"{number:04}": "🂡" * 256 for number in range(800)}
    mixed = mix_player_seeds(seeds.values())
    save = edited(SAVES[0], {"player_seeds": seeds, "shoe.player_seed": mixed})
    assert len(save) > 2**21
    assert len(SharedTable.from_json(save).view("north").player_seeds) == 800


def test_money_events_name_their_player_only_at_a_shared_table():
    events = dealt("T T 9 T 8 T").void()
    assert [event.to_dict()["player"] for event in events if booked([event])] == list(PLAYERS)
    alone = Table(Rules(), 10)
    alone.bet(10)
    assert {event.player for event in alone.deal() if booked([event])} == {None}


def test_b3_the_host_can_deal_without_a_bet_that_is_too_small():
    table = seated(min_bet=5, seed=1)
    table.bet("south", 1)
    assert refusal(table.deal, skip_bad_bets=True)[0] == "no_bet"
    table.bet("north", 5)
    assert (table.bad_bets, refusal(table.deal)[0]) == ({"south": "below_minimum"}, "below_minimum")
    table.deal(skip_bad_bets=True)
    assert (table.view(None).owners[:2], table.balance("south")) == ((None, "north"), 777)


@pytest.mark.parametrize("rules", [presets.CLASSIC, presets.SWITCH], ids=["classic", "switch"])
def test_a_player_may_be_held_to_some_boxes(rules):
    table = seated(rules, max_boxes_per_player=2)
    table.bet("north", 1, 0)
    table.bet("north", 1, 1)
    table = SharedTable.from_json(table.to_json())
    assert refusal(table.bet, "north", 1, 2) == ("too_many_boxes", {"boxes": 2})
    assert [pile.can_add_chip for pile in table.view("north").piles[:3]] == [True, True, False]
    assert refusal(seated, rules, max_boxes_per_player=int(rules.switch))[0] == "bad_input"


def test_leavers_who_are_owed_are_listed_and_take_no_seat(monkeypatch):
    table = dealt("T T 9 T 8 T")
    table.leave("south")
    assert table.balances == {"north": 90, "south": 767}
    table.leave("north")
    table.cash_out("south")
    assert table.balances == {"north": 110}
    table.join("west", 5)
    table.bet("west", 5)
    table.deal()
    table.void()
    for number in range(120):
        table.join(str(number), 1)
        table.leave(str(number))
    table = SharedTable.from_json(table.to_json())
    assert (table.players, len(table.balances), table.cash_out("north")) == (("west",), 122, 110)
    monkeypatch.setattr("blackjack_rules._table.players.MOST_LEAVERS", 20)
    with pytest.raises(TableError, match="cash out those in balances"):
        table.join("one more")


def test_t13_a_void_that_a_cash_out_blocks_names_the_player_and_not_their_balance():
    table = dealt("T T 9 T 8 T")
    for player in PLAYERS:
        table.time_out(player)
    table.cash_out("north", 103)
    with pytest.raises(TableError, match=r"cover it \('north' would have to pay 10\)$") as caught:
        table.void(settled=True)
    assert caught.value.facts == {"player": "north", "amount": "10", "limit": None}


def test_a_spectator_sees_the_cards_and_the_piles_and_has_nothing_to_do():
    table = dealt("T T A 9 9 K")
    seen, north = table.view(None), table.view("north")
    assert (seen.player, seen.balance, seen.available, seen.round.choices) == (None, 0, (), ())
    assert (seen.round.cards_dealt, seen.owners) == (north.round.cards_dealt, north.owners)
    assert (seen.waiting_for, "767" in json.dumps(seen.to_dict())) == (PLAYERS, False)
    table.void()
    table.bet("south", 5)
    assert [(p.amount, p.can_add_chip) for p in table.view(None).piles[:2]] == [
        (0, False),
        (5, False),
    ]


@pytest.mark.parametrize(("boxes", "hint"), [(1, ": for more, .*max_boxes=7.*"), (7, r"\)")])
def test_a_full_table_says_how_many_boxes_the_game_has(boxes, hint):
    table = seated(presets.POWER.replace(max_boxes=boxes))
    for box in range(boxes):
        table.bet("north", 1, box)
    with pytest.raises(TableError, match=f"this game has {boxes}{hint}$"):
        table.bet("south", 5)


def test_b1_limits_change_between_rounds():
    table = seated(min_bet=5, max_bet=50, max_boxes_per_player=2)
    table.bet("north", 5)
    table.bet("south", 50)
    table = SharedTable.from_json(table.to_json())
    assert refusal(table.set_limits, min_bet=60)[0] == "not_an_amount"
    table.set_limits(max_bet=20, min_bet=None)
    view = SharedTable.from_json(table.to_json()).view("north")
    assert (view.min_bet, view.max_bet, [p.amount for p in view.piles[:2]]) == (None, 20, [5, 0])
    table.bet("north", 1, 1)
    assert refusal(table.bet, "north", 1, 2)[0] == "too_many_boxes"
    assert refusal(dealt("T T 9 T 8 T").set_limits, min_bet=1)[0] == "round_in_play"
    alone = Table(Rules(side_bets=["buster"]), 100, max_side_bet=5)
    alone.set_limits(min_bet=10)
    assert (alone.view().min_bet, alone.view().side_piles[0].max_bet) == (10, 5)
