import decimal
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from blackjack_rules import AmountError, Box, Round, Rules, Table, settle
from blackjack_rules._values import money
from tests.helpers import play, results

LARGEST = "9" * 24 + "." + "9" * 18


@pytest.mark.parametrize(
    ("given_as", "comes_out"),
    [
        (10, "10"),
        (1, "1"),
        (10**24 - 1, "9" * 24),
        ("10.50", "10.5"),
        (" 1e1 ", "10"),
        (".5", "0.5"),
        (Decimal("1E+3"), "1000"),
        (Decimal("2." + "0" * 40), "2"),
        (LARGEST, LARGEST),
    ],
)
def test_amounts_come_out_in_one_spelling(given_as, comes_out):
    assert str(Box.of("AS KD", given_as).bet) == comes_out


@pytest.mark.parametrize(
    ("bet", "cause"),
    [
        (0, "above 0"),
        (-1, "above 0"),
        ("-0", "above 0"),
        (2.01, "float"),
        (True, "bool"),
        (None, "NoneType"),
        (Fraction(1, 2), "Fraction"),
        ("NaN", "must be a number"),
        ("1_000", "must be a number"),
        ("1,5", "must be a number"),
        (Decimal("Infinity"), "finite"),
        (Decimal("sNaN"), "finite"),
        ("1e999999", r"below 10\^24"),
        ("-1e999999", r"below 10\^24"),
        (10**24, r"below 10\^24"),
        (-(10**24), r"below 10\^24"),
        pytest.param(10**9000, r"below 10\^24", id="thousands of digits"),
        ("1e-19", "18 decimal places"),
        ("1e-999999999", "18 decimal places"),
    ],
)
def test_a_bad_bet_is_refused_with_its_cause(bet, cause):
    with pytest.raises(AmountError, match=cause) as caught:
        play(Rules(), "T 9 T 8", bets=[bet])
    assert len(str(caught.value)) < 150


def test_m1_nothing_is_rounded():
    assert str(play(Rules(), "A 9 K 8", bets=[5]).settlement.net) == "7.5"
    net = play(Rules(), "A 9 K 8", bets=[LARGEST]).settlement.net
    assert Fraction(net) == Fraction(LARGEST) * Fraction(3, 2)


def test_the_largest_stakes_and_losses_load_again():
    game = play(Rules(), "2 T 3 T 2", "double", bets=[LARGEST])
    assert Round.from_json(game.to_json()).settlement == game.settlement
    assert money.to_decimal("-" + "9" * 24, "a loss") == 1 - 10**24


def test_a_push_nets_a_plain_zero():
    assert str(play(Rules(), "T T T T", "stand", bets=["2.50"]).settlement.net) == "0"


def test_tiny_amounts_are_written_without_an_exponent():
    assert play(Rules(), "A 9 K 8", bets=["2e-18"]).settlement.to_dict()["net"] == f"0.{3:018}"


def test_m2_returns_and_insurance_round_down_to_the_unit():
    rules = Rules(money_unit=1, surrender="late")
    assert play(rules, "A 9 K 8", bets=[5]).settlement.returned == 12
    assert play(rules, "T 9 6 8", "surrender", bets=[5]).settlement.returned == 2
    assert play(rules, "T A 6 K", bets=[5]).cost("insure") == 2
    assert results(play(rules, "T A 6 K", "insure", bets=[5])) == [("lose", -5), ("win", 4)]


def test_m2_a_unit_need_not_be_a_power_of_ten():
    assert play(Rules(money_unit="0.25"), "A 9 K 8", bets=["0.75"]).settlement.returned == 1.75


def test_m2_insurance_that_would_stake_nothing_is_not_offered():
    assert "insure" not in play(Rules(money_unit=1), "T A 6 9", bets=[1]).legal_actions


def test_m2_bets_are_multiples_of_the_unit():
    with pytest.raises(AmountError, match="multiple of the money unit 5, not 12"):
        play(Rules(money_unit=5), "T 9 T 8", bets=[12])
    with pytest.raises(AmountError, match="multiple"):
        settle(Rules(money_unit=5), [Box.of("TS TD", 12)], "TS 7S")


def test_m3_an_endless_payout_rounds_to_the_unit():
    rules = Rules(blackjack_pays="4:3", money_unit="0.01")
    assert str(play(rules, "A 9 K 8").settlement.net) == "13.33"


def test_the_hosts_decimal_context_has_no_effect_and_is_left_alone():
    every_trap = list(decimal.getcontext().traps)
    with decimal.localcontext(decimal.Context(prec=1, Emax=2, Emin=-2, traps=every_trap)) as host:
        game = play(
            Rules(), "A 5 A K 6 9 T", "decline insure double", bets=["12345.67", "98765.43"]
        )
        table = Table(Rules(money_unit="0.01"), "1234567.89", chips=["0.07"])
        table.bet("1234.56")
        table.double_bet()
        taken = Table.from_json(table.to_json()).cash_out()
        assert not any(host.flags.values())
    assert game.settlement.net == Decimal("166666.65")
    assert taken == Decimal("1232098.77")


@given(
    st.decimals(min_value="0.000001", max_value=10**20, places=6),
    st.fractions(min_value=0, max_value=4, max_denominator=50),
    st.decimals(min_value="0.01", max_value=100, places=2),
)
def test_a_rounded_share_is_the_exact_one_floored(amount, ratio, unit):
    floored = Fraction(amount) * ratio // Fraction(unit) * Fraction(unit)
    assert Fraction(money.round_down(Fraction(amount) * ratio, unit)) == floored
