"""Changing the game or the limits at a table, and saying whose piles that clears."""

from decimal import Decimal

import pytest

from blackjack_rules import (
    AmountError,
    InputError,
    Rules,
    SharedTable,
    StaleStepError,
    Table,
    presets,
)
from tests.helpers import refusal

WITH_SIDE_BETS = Rules(max_boxes=5, side_bets=["21+3", "buster"])


def after_a_round(rules=presets.CLASSIC, **options):
    table = Table(rules, 100, seed=1, **options)
    table.bet(10)
    table.deal()
    while table.legal_actions:
        table.act(table.round.default_action)
    return table


def seated(rules=WITH_SIDE_BETS, **options):
    table = SharedTable(rules, **options)
    for player in ("north", "south"):
        table.join(player, 100)
    return table


def reloaded(table):
    return type(table).from_json(table.to_json())


def test_the_balance_and_the_steps_go_on_so_an_old_click_is_refused():
    table = after_a_round()
    balance, step = table.balance, table.step
    assert table.set_rules(presets.POWER, step=step) == 0
    assert (table.rules, table.balance, table.step) == (presets.POWER, balance, step + 1)
    with pytest.raises(StaleStepError):
        table.bet(10, step=step)
    table.bet(10)
    table.deal()
    assert (table.round.rules, table.round.shoe.decks) == (presets.POWER, 6)


def test_the_shoe_is_revealed_and_the_last_receipt_can_still_be_checked():
    table = after_a_round(presets.CLASSIC.replace(penetration=0.75))
    commitment, receipt = table.view().commitment, table.receipt()
    table.set_rules(presets.POWER)
    table.set_rules(presets.SPANISH_21)
    for each in (table, reloaded(table)):
        view = each.view()
        assert (view.round, view.last_reveal.commitment) == (None, commitment)
        assert (each.receipt(), receipt.verify(view.last_reveal)) == (receipt, ())
        assert refusal(each.rebet)[0] == "no_last_bets"
        assert refusal(each.void, settled=True)[0] == "no_round"


def test_it_is_refused_during_a_round_and_for_what_is_not_rules():
    table = after_a_round()
    with pytest.raises(InputError, match=r"presets\.CLASSIC"):
        table.set_rules("power")
    table.change_shoe(presets.CLASSIC.new_shoe(top="T 9 6 8"))
    table.rebet_and_deal()
    assert refusal(table.set_rules, presets.POWER)[0] == "round_in_play"


def test_piles_that_no_longer_fit_are_cleared_and_reported_by_player():
    table = seated()
    table.bet("north", 10, 0)
    table.side_bet("north", "21+3", 2, 0)
    table.side_bet("north", "buster", 3, 0)
    table.bet("south", 20, 4)
    step = table.step
    assert table.set_rules(Rules(max_boxes=3, side_bets=["21+3"])) == {"north": 3, "south": 20}
    assert (table.players, table.view("north").free_balance) == (("north", "south"), 88)
    assert refusal(table.bet, "south", 5, step=step)[0] == "stale_step"
    assert reloaded(table).view("north") == table.view("north")


def test_two_players_whose_boxes_become_one_pair_do_not_both_keep_theirs():
    table = seated()
    table.bet("north", 10, 0)
    table.bet("south", 20, 1)
    table.bet("south", 5, 4)
    assert table.set_rules(presets.SWITCH.replace(max_boxes=5)) == {"south": 25}
    assert reloaded(table).bad_bets == {"north": "unequal_bets"}


def test_a_money_unit_that_would_strand_a_balance_is_refused():
    table = Table(Rules(), "102.5")
    facts = {"amount": "102.5", "unit": "1"}
    assert refusal(table.set_rules, Rules(money_unit=1)) == ("not_a_multiple", facts)
    table.cash_out("0.5")
    table.set_rules(Rules(money_unit=1))
    shared = seated()
    shared.buy_in("south", "0.25")
    shared.leave("south")
    with pytest.raises(AmountError, match="balance of 'south'") as caught:
        shared.set_rules(Rules(money_unit="0.5"))
    assert "100" not in f"{caught.value} {dict(caught.value.facts)}"


def test_chips_and_piles_that_a_new_unit_cannot_pay_go():
    table = Table(Rules(), 100, chips=["0.5", 5])
    table.add_chip(chip="0.5")
    table.add_chip(box=1, chip=5)
    assert table.set_rules(Rules(money_unit=1)) == Decimal("0.5")
    assert (table.view().chips, table.view().selected_chip) == ((5,), 5)
    assert table.set_rules(Rules(money_unit=2)) == 5
    assert table.view().chips == (2, 10, 50, 200)


def test_limits_that_the_new_game_cannot_have_are_refused():
    with pytest.raises(AmountError, match="set_limits"):
        Table(Rules(), 100, min_bet=5).set_rules(Rules(money_unit=2))
    with pytest.raises(InputError, match="max_boxes_per_player, which set_limits"):
        seated(max_boxes_per_player=1).set_rules(presets.SWITCH)


@pytest.mark.parametrize("limit", [5, {"buster": 5}])
def test_a_side_bets_limit_holds_again_when_its_game_comes_back(limit):
    table = Table(WITH_SIDE_BETS, 100, max_side_bet=limit)
    table.set_rules(presets.CLASSIC)
    table = reloaded(table)
    table.set_rules(Rules(side_bets=["buster"]))
    assert refusal(table.side_bet, "buster", 6)[0] == "above_maximum"


def test_a_table_on_wallets_changes_its_game():
    table = SharedTable(Rules(money_unit=1), funds={"north": 100}.get)
    table.join("north")
    table.bet("north", 10)
    assert table.set_rules(presets.POWER.replace(money_unit=1)) == {}
    table.deal()
    assert table.round.rules.dealer_22_pushes


def test_piles_that_new_limits_clear_are_reported():
    table = seated()
    table.bet("north", 50)
    table.bet("south", 10)
    assert (table.set_limits(max_bet=20), table.set_limits(max_bet=10)) == ({"north": 50}, {})
    alone = Table(Rules(), 100)
    alone.bet(50)
    assert (alone.set_limits(max_bet=50), alone.set_limits(max_bet=20)) == (0, 50)
