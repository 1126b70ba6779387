"""Clauses B1 to B7, and H1 and T13 at a table."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal

import pytest

from blackjack_rules import (
    AmountError,
    EmptyShoeError,
    IllegalActionError,
    InputError,
    Rules,
    Shoe,
    ShoeRetired,
    StaleStepError,
    Table,
    TableError,
    presets,
    verify_shuffle,
)
from tests.helpers import booked, suited

WIN, PUSH, LOSE = "T 9 T 8", "T T T T", "T T 9 T"


def sit(balance=100, rules=None, **options):
    options = {"min_bet": 5, "max_bet": 50, "chips": [1, 5, 25]} | options
    return Table(rules or Rules(max_boxes=3), balance, **options)


def deal(table, cards, *bets):
    table.change_shoe(Shoe.stacked(suited(cards)))
    for box, bet in enumerate(bets):
        table.bet(bet, box)
    return table.deal()


def finish(table):
    while table.legal_actions:
        table.act(table.round.default_action)
    return table


def after_a_round(cards=PUSH, bet=10, **options):
    table = sit(**options)
    deal(table, cards, bet)
    return finish(table)


def piles(table):
    return [pile.amount for pile in table.view().piles]


def refused(table, reason, call, *arguments):
    before = table.to_json()
    with pytest.raises((TableError, IllegalActionError)) as caught:
        call(*arguments)
    assert (caught.value.reason, table.to_json()) == (reason, before)
    return caught.value


def test_b1_chips_and_the_selected_one():
    table = sit()
    table.add_chip()
    table.select_chip(25)
    table.add_chip()
    table.add_chip(chip=5)
    assert (piles(table), table.view().selected_chip) == ([31, 0, 0], 25)
    with pytest.raises(AmountError, match="the chips here are 1, 5, 25, not 2"):
        table.select_chip(2)


@pytest.mark.parametrize(
    ("unit", "max_bet", "chips"),
    [(0, None, [1, 5, 25, 100]), ("0.01", 30, [1, 5, 25]), (10, None, [10, 50, 250, 1000])],
)
def test_b1_default_chips_suit_the_money_unit(unit, max_bet, chips):
    assert list(Table(Rules(money_unit=unit), max_bet=max_bet).view().chips) == chips


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"balance": -1}, "balance must be 0 or more"),
        ({"balance": 1.5}, "float"),
        ({"min_bet": 51}, "above max_bet"),
        ({"chips": []}, "1 to 32 chip values"),
        ({"chips": "25"}, "must be a list"),
        ({"rules": Rules(money_unit=5)}, "a chip must be a multiple"),
        ({"rules": "power"}, "of type Rules"),
        ({"seed": "x"}, "a seed must be"),
    ],
)
def test_a_bad_table_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        sit(**options)


def test_b2_the_last_chip_comes_off_first():
    table = sit()
    for chip in (5, 5, 25, 1):
        table.add_chip(box=2, chip=chip)
    seen = []
    while table.view().piles[2].can_remove_chip:
        table.remove_chip(box=2)
        seen.append(piles(table)[2])
    assert seen == [35, 10, 5, 0]
    refused(table, "no_bet", lambda: table.remove_chip(box=2))


def test_b2_an_amount_is_counted_out_in_chips():
    table = sit()
    table.bet("36.5")
    stacks = [(stack.value, stack.count) for stack in table.view().piles[0].stacks]
    assert stacks == [(25, 1), (5, 2), (1, 1), (0.5, 1)]


def test_b2_a_tall_pile_is_changed_up_and_keeps_its_amount():
    table = sit(10_000, max_bet=None)
    for chip in [1, 5] * 51:
        table.add_chip(chip=chip)
    assert (piles(table)[0], len(table.view().piles[0].stacks)) == (306, 3)


def test_b2_boxes_keep_their_numbers_and_clear():
    table = sit()
    for box in range(3):
        table.bet(10, box)
    table.clear_bets(box=1)
    table.deal()
    assert [box.number for box in table.round.boxes] == [0, 2]
    finish(table).rebet()
    table.clear_bets()
    assert piles(table) == [0, 0, 0]
    with pytest.raises(InputError, match="from 0 to 2"):
        table.bet(10, 3)


def test_b2_piles_stay_within_the_maximum_and_the_balance():
    table = sit(60)
    table.bet(50)
    assert "51 against a maximum of 50" in str(refused(table, "above_maximum", table.add_chip))
    table.bet(10, 1)
    refused(table, "low_balance", lambda: table.add_chip(box=2))
    assert (table.balance, table.view().free_balance) == (60, 0)


def test_b2_with_no_maximum_a_pile_is_still_a_valid_bet():
    table = Table(Rules(), 9 * 10**23)
    table.buy_in(9 * 10**23)
    table.bet(5 * 10**23)
    refused(table, "above_maximum", table.double_bet)


def test_b3_deal_needs_bets_within_the_limits():
    table = sit()
    refused(table, "no_bet", table.deal)
    table.bet(5)
    table.bet(4, 1)
    refused(table, "below_minimum", table.deal)


def test_b3_limits_do_not_bind_doubles():
    table = sit()
    deal(table, "5 9 6 8 T", 50)
    assert booked(table.act("double")) == [-50, 200]


def test_b4_rebet_restores_the_opening_bets():
    table = sit()
    refused(table, "no_last_bets", table.rebet)
    deal(table, "5 T 9 6 T 8 T", 10, 5)
    table.act("double")
    finish(table).bet(30, 2)
    table.rebet()
    assert (piles(table), table.round.is_over) == ([10, 5, 0], True)
    step = table.step
    assert booked(table.rebet_and_deal())[:2] == [-10, -5]
    assert table.step == step + 1


def test_b4_both_need_the_balance():
    table = after_a_round(LOSE, balance=19)
    refused(table, "low_balance", table.rebet)
    refused(table, "low_balance", table.rebet_and_deal)


def test_b5_double_bet_doubles_the_piles_or_the_last_bets():
    table = after_a_round()
    table.double_bet()
    assert piles(table) == [20, 0, 0]
    table.bet(3, 1)
    table.double_bet()
    assert piles(table) == [40, 6, 0]
    refused(table, "above_maximum", table.double_bet)
    poor = after_a_round(balance=19)
    refused(poor, "low_balance", poor.double_bet)


@pytest.mark.parametrize(("cards", "balance"), [(LOSE, 0), (PUSH, 100), (WIN, 200)])
def test_b6_a_stake_leaves_the_balance_at_the_deal(cards, balance):
    table = sit(max_bet=100)
    deal(table, cards, 100)
    assert table.balance == 0
    assert finish(table).balance == balance


def test_b6_what_the_balance_cannot_cover_is_not_legal():
    table = sit(1, min_bet=1)
    deal(table, "5 9 5 8 T", 1)
    error = refused(table, "low_balance", table.act, "double")
    view = table.view().round
    assert error.legal_actions == table.legal_actions == view.legal_actions == ("hit", "stand")
    assert [choice.action for choice in view.choices] == ["hit", "stand"]
    assert refused(table, "not_in_rules", table.act, "surrender").legal_actions == ("hit", "stand")


def test_b6_a_double_after_a_split_costs_exactly_one_bet():
    table = sit(30)
    deal(table, "8 9 8 8 3 T T", 10)
    table.act("split")
    assert (booked(table.act("double")), table.balance) == ([-10], 0)


def test_b7_money_comes_at_any_time_and_leaves_between_rounds():
    table = sit(10)
    deal(table, "5 9 6 8 T", 10)
    table.buy_in(10)
    refused(table, "round_in_play", table.cash_out, 1)
    table.act("double")
    table.bet(15)
    refused(table, "low_balance", table.cash_out, 26)
    assert (table.cash_out("0.5"), table.cash_out(), table.balance) == (0.5, 24.5, 15)


def test_offers_are_answered_all_at_once_or_not_at_all():
    table = sit(69)
    refused(table, "not_offered", table.accept_offers, [])
    deal(table, "T A T A 9 K 8 K", 20, 20, 20)
    assert (table.can_accept_offers([0]), table.can_accept_offers([1])) == (False, True)
    table.buy_in(1)
    refused(table, "low_balance", table.accept_offers, [0, 2])
    assert booked(table.accept_offers({1, 2})) == [-10, 0, 40, 0, 30]


def test_only_boxes_with_an_offer_can_accept():
    table = sit()
    deal(table, "T A 9 K", 10)
    refused(table, "not_offered", table.accept_offers, [1])


def test_nothing_but_play_and_buying_in_happens_during_a_round():
    table = sit()
    refused(table, "no_round", table.act, "hit")
    refused(table, "no_round", table.void)
    deal(table, "T T 9 6 6 8", 10, 10)
    assert (table.available, table.view().available) == (("buy_in", "void"), ("buy_in",))
    assert table.view().round.step == table.step
    for call in (table.add_chip, table.clear_bets, table.rebet, table.deal, table.change_shoe):
        refused(table, "round_in_play", call)
    refused(table, "other_box", lambda: table.act("hit", box=1))


def test_a_deal_that_runs_out_of_cards_takes_nothing():
    table = sit()
    with pytest.raises(EmptyShoeError):
        deal(table, "T 9", 10)
    assert (table.balance, piles(table)[0], table.round) == (100, 10, None)


def test_t13_a_void_gives_back_stakes_and_takes_back_payouts():
    table = sit()
    deal(table, "8 9 8 8 3", 10)
    table.act("split")
    assert (booked(table.void()), table.balance) == ([10, 10], 100)
    refused(table, "already_void", table.void)
    winner = after_a_round(WIN)
    commitment = winner.view().commitment
    assert booked(winner.void(settled=True)) == [-10]
    assert (winner.balance, winner.view().commitment) == (100, commitment)


def test_t13_a_void_at_shutdown_leaves_the_last_win_alone():
    table = after_a_round(WIN)
    assert "void" not in table.available
    with pytest.raises(TableError, match=r"void\(settled=True\)") as caught:
        table.void()
    assert (caught.value.reason, table.balance) == ("already_settled", 110)


def test_t13_a_void_is_refused_once_the_payout_is_gone():
    table = after_a_round(WIN)
    table.cash_out(101)
    refused(table, "low_balance", lambda: table.void(settled=True))
    table.buy_in(1)
    table.bet(5)
    table.void(settled=True)
    assert (table.balance, piles(table)) == (0, [0, 0, 0])


def test_h1_a_shoe_lasts_to_its_cut_card_and_is_then_revealed():
    table = Table(Rules(decks=1, penetration=0.5), 1000, seed=4)
    commitment = table.view().commitment
    table.set_player_seed("mine")
    rounds = []
    while table.view().commitment == commitment:
        assert table.view().last_reveal is None
        table.bet(1)
        table.deal()
        rounds.append(finish(table).view().round.cards_dealt)
    view = table.view()
    assert sum(map(len, rounds[:-1])) < 26 <= sum(map(len, rounds))
    assert (view.last_reveal.commitment, view.last_reveal.player_seed, view.player_seed) == (
        commitment,
        "mine",
        "",
    )
    assert verify_shuffle(**view.last_reveal.to_dict(), rounds=rounds)


def test_a_player_seed_needs_an_undealt_shoe_and_a_revealed_shoe_cannot_return():
    table = Table(Rules(penetration=0.5), 100)
    table.bet(1)
    table.deal()
    refused(finish(table), "shoe_in_use", table.set_player_seed, "late")
    refused(table, "shoe_in_use", table.change_shoe, table.round.shoe)
    assert table.change_shoe() == table.change_shoe() == (ShoeRetired(),)
    assert table.view().last_reveal.commitment == table.round.shoe.commitment
    refused(table, "shoe_in_use", table.change_shoe, table.round.shoe)
    with pytest.raises(InputError, match="the shoe has 8"):
        table.change_shoe(Shoe.shuffled(8))
    table.set_player_seed("in time")
    assert table.view().player_seed == "in time"


def commitments(table):
    seen = []
    for _ in range(4):
        seen.append(table.view().commitment)
        table.bet(5)
        table.deal()
        table.void(settled=True)
    return seen


def test_a_table_seed_repeats_every_shoe_and_is_never_revealed():
    table = sit(seed=7)
    seen = commitments(table)
    assert seen == commitments(sit(seed=7))
    assert (
        len({*seen, *commitments(sit()), *commitments(sit()), Shoe.shuffled(6, 7).commitment}) == 13
    )
    revealed = table.view().last_reveal.seed
    assert not {*commitments(sit(seed=revealed))} & {*seen, *commitments(table)}


def test_a_stale_step_is_refused_across_rounds():
    table = after_a_round()
    with pytest.raises(StaleStepError):
        table.rebet_and_deal(step=0)
    table.rebet(step=4)
    assert repr(table) == "<Table: Custom, balance 100, step 5>"


def test_threads_lose_no_call_and_a_double_click_acts_once():
    table, together = Table(presets.POWER), threading.Barrier(8)

    def click(_):
        together.wait()
        try:
            table.buy_in(1000, step=0)
        except StaleStepError:
            for _ in range(200):
                table.buy_in("0.01")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as threads:
            list(threads.map(click, range(8)))
    finally:
        sys.setswitchinterval(interval)
    assert (table.balance, table.step) == (Decimal(1014), 1401)
