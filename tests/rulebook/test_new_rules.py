"""Trial changes to the rule book alone. Each reader must follow the new rule, or refuse it."""

from fractions import Fraction
from itertools import count

import attrs
import pytest

from blackjack_rules import Action, Box, Reason, Rules, RulesError, settle
from blackjack_rules._options import options
from blackjack_rules._rulebook import dealer, hand, payouts
from blackjack_rules._rulebook.hand import HandState, Move, Price, Status
from blackjack_rules.analysis import action_values, dealer_odds, house_edge, side_bet_edge
from blackjack_rules.simulation import simulate
from blackjack_rules.strategy import basic_strategy
from tests.helpers import play, results

pytest.importorskip("numba")

CHART = basic_strategy(Rules())
PRICES = {
    "edge": house_edge,
    "values": lambda rules: action_values(rules, "2 3", "6"),
    "chart": basic_strategy,
    "kernel": lambda rules: simulate(rules, 10, strategy=CHART, path="compiled", workers=1),
}
each_price = pytest.mark.parametrize("price", PRICES.values(), ids=PRICES)
_TRIALS = count(1)


@pytest.fixture
def rules():
    """A game that no other test plays, since the rule functions' answers are kept by game."""
    trial = next(_TRIALS)
    moot = [total for total in range(4, 21) if trial >> (total - 4) & 1]  # No hand may split.
    return Rules(max_hands=1, power_split_totals=moot, charlie=9)


def dealer_stands_on(monkeypatch, lowest):
    def draws(rules, state, need=dealer.Need.PLAYED_OUT):
        return state.total < lowest and need is dealer.Need.PLAYED_OUT

    monkeypatch.setattr(dealer, "draws", draws)


def with_action(monkeypatch, action, effect):
    """Let every open hand take an action, with this effect."""
    usual = hand.move
    monkeypatch.setitem(hand._CHECKS[Status.OPEN], action, lambda *_: None)
    monkeypatch.setattr(hand, "move", lambda r, h, a: effect(h) if a is action else usual(r, h, a))


def test_the_engine_follows_a_dealer_who_stands_on_16(monkeypatch, rules):
    dealer_stands_on(monkeypatch, 16)
    assert results(play(rules, "T T 6 6", "stand")) == [("push", 0)]
    assert settle(rules, [Box.of("T 7", 10)], "T 6").net == 10


@each_price
def test_the_odds_refuse_a_dealer_who_stands_on_16(monkeypatch, rules, price):
    dealer_stands_on(monkeypatch, 16)
    with pytest.raises(RulesError, match="the dealer stands on 16"):
        price(rules)


def test_side_bets_and_endings_refuse_a_dealer_who_draws_on_17(monkeypatch, rules):
    dealer_stands_on(monkeypatch, 18)
    with pytest.raises(RulesError, match="the dealer draws on hard 17"):
        dealer_odds(rules, "6")
    with pytest.raises(RulesError, match="the dealer draws on hard 17"):
        side_bet_edge(rules.replace(side_bets=["buster"]), "buster")


@pytest.mark.parametrize(
    "reader",
    [
        *PRICES.values(),
        lambda rules: play(rules, "2 T 2 7 3", "hit"),
        lambda rules: settle(rules, [Box.of("2 3", 10)], "T 7"),
    ],
    ids=[*PRICES, "engine", "settle"],
)
def test_a_hand_that_must_hit_is_refused(monkeypatch, rules, reader):
    def why_not_stand(rules, state, table):
        return Reason.WRONG_TOTAL if state.total < 15 else None

    monkeypatch.setitem(hand._CHECKS[Status.OPEN], Action.STAND, why_not_stand)
    with pytest.raises(RulesError, match="may neither stand nor keep"):
        reader(rules)


@each_price
def test_the_odds_refuse_an_action_that_replaces_the_hand(monkeypatch, rules, price):
    with_action(monkeypatch, Action.REPLACE, lambda state: Move(HandState(), draws=True))
    with pytest.raises(RulesError, match="replace changes a hand's cards"):
        price(rules)


@pytest.mark.parametrize(
    ("effect", "refusal"),
    [
        (lambda state: Move(HandState(), draws=True), "changes a hand's cards"),
        (lambda state: Move(state), "draws no card and leaves the hand unfinished"),
        (lambda state: Move(state._replace(stakes=(3,)), draws=True), "changes a hand's stakes"),
        (lambda state: Move(state, draws=True, price=Price.RIDING), "changes a hand's stakes"),
    ],
)
def test_the_engine_refuses_an_action_that_it_cannot_copy(monkeypatch, rules, effect, refusal):
    with_action(monkeypatch, Action.REPLACE, effect)
    with pytest.raises(RulesError, match=f"replace {refusal}"):
        play(rules, "2 T 2 7 3 4", "replace")


def test_a_new_action_is_played_and_valued_but_a_chart_with_no_letter_refuses(monkeypatch, rules):
    def last_card(state):
        return Move(state._replace(status=Status.STOOD, opening=()), draws=True)

    with_action(monkeypatch, Action.REPLACE, last_card)
    assert results(play(rules, "5 T 6 7 9", "replace")) == [("win", 10)]
    values = action_values(rules, "5 6", "6")
    assert values[Action.REPLACE] == pytest.approx(values[Action.DOUBLE] / 2)
    with pytest.raises(RulesError, match="replace"):
        basic_strategy(rules)


def test_odds_of_4_to_3_in_a_rule_need_a_money_unit(monkeypatch, rules):
    monkeypatch.setattr(payouts, "_WIN", payouts.Result(payouts.Outcome.WIN, Fraction(4, 3)))
    for reader in (house_edge, lambda rules: play(rules, "T T T 7", "stand")):
        with pytest.raises(RulesError, match="money_unit: odds of 4:3"):
            reader(rules)
    assert results(play(rules.replace(money_unit=1), "T T T 7", "stand")) == [("win", 13)]


def test_a_new_option_with_odds_is_found_with_no_entry(monkeypatch):
    @attrs.frozen(kw_only=True, slots=False)
    class MoreOptions(options.Options):
        charlie_pays: Fraction = Fraction(1)

    monkeypatch.setattr(options, "Options", MoreOptions)
    monkeypatch.setitem(options.READERS, "charlie_pays", options.values.odds)
    _, problems = options.read_options({"charlie_pays": "4:3"})
    assert problems == [("charlie_pays", "4:3 has no exact decimal form, so it needs a money_unit")]
