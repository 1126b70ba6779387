"""The graph as arrays says what the engine does."""

from decimal import Decimal
from fractions import Fraction
from functools import reduce

import pytest

from blackjack_rules import Card, Rules, presets
from blackjack_rules._rulebook import payouts
from blackjack_rules._rulebook.dealer import ENDINGS, Ending
from tests.helpers import play

numbered = pytest.importorskip("blackjack_rules._rulebook.numbered", exc_type=ImportError)


def faces(graph, cards):
    return [graph.face_of[Card.parse(card)] for card in cards.split()]


def test_a_switch_leads_to_the_state_that_the_engine_has():
    graph = numbered.Numbered(presets.SWITCH)
    game = play(presets.SWITCH, "A 9 6 5 K 7", "switch", bets=[10, 10])
    left = game._play.hands[0].node
    assert graph.states[graph.switched[*faces(graph, "AS 5S KS")]] == left.state


@pytest.mark.parametrize(
    ("name", "deal", "cards"),
    [("21+3", "KS 5S 9S 7H TD", "KS 9S 5S"), ("buster", "KS 5S 9S 7H TD", "5S 7H TD")],
)
def test_a_side_bets_cards_lead_to_the_line_that_is_paid(name, deal, cards):
    rules = Rules(side_bets=[name])
    graph = numbered.NumberedSideBet(rules, rules.side_bets[name])
    state = reduce(lambda state, face: graph.next[state, face], faces(graph, cards), 0)
    paid = play(rules, deal, "stand", side_bets={0: {name: 1}}).settlement.wagers[-1]
    assert graph.is_final[state]
    assert graph.results[graph.result[state, 0]].line == paid.line is not None


def test_nets_are_rounded_only_for_a_bet_that_is_known():
    rules = Rules(money_unit=1)
    graph = numbered.Numbered(rules)
    natural = graph.payoff[graph.dealt()[*faces(graph, "AS KS")], ENDINGS.index(Ending(20))]
    assert (graph.nets(None)[natural], graph.nets(Decimal(5))[natural]) == (1.5, 1.4)
    shares = [payouts.insured_share(rules, bet) for bet in (None, Decimal(5))]
    assert shares == [Fraction(1, 2), Fraction(2, 5)]


def test_the_dealer_must_play_out_for_a_standing_hand_and_not_for_a_bust():
    graph = numbered.Numbered(Rules())
    games = play(Rules(), "T 9 6 8"), play(Rules(), "T 9 6 8 K", "hit")
    standing, bust = (graph.numbers[game._play.hands[0].node.state] for game in games)
    assert graph.standing_need[standing] == max(payouts.Need)
    assert graph.standing_need[bust] == min(payouts.Need)
