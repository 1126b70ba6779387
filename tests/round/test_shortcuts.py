"""Each shortcut that a round takes for speed gives all that the general path does."""

import gc
import weakref
from decimal import Decimal

import pytest
from hypothesis import given

from blackjack_rules import Round, Rules, presets
from blackjack_rules._options.options import makeup_of
from blackjack_rules._round.dealing import ShoePlay
from blackjack_rules._rulebook.graph import DealerNode, Graph, graph_of
from blackjack_rules._values.shuffle import Order, to_seed
from tests.generators import any_rules, seeds
from tests.helpers import refusal, walk_away
from tests.round.test_properties import courses


@pytest.mark.parametrize("rules", [Rules(), Rules(money_unit=5), presets.SWITCH])
@pytest.mark.parametrize("bet", [10, 7, "2.5", Decimal(5), 0, -1, True, 1.5, None, 10**24])
def test_a_list_of_one_bet_is_read_as_any_other_sequence(rules, bet):
    def dealt(bets):
        try:
            return Round.deal(rules, bets, rules.new_shoe(1))
        except ValueError:
            return refusal(Round.deal, rules, bets)

    assert dealt([bet]) == dealt((bet,))


@given(any_rules, seeds)
def test_a_shoe_that_is_shuffled_ahead_has_the_same_cards(rules, seed):
    ahead, plain = (make(makeup_of(rules), to_seed(seed)) for make in (Order.started, Order))
    assert list(map(ahead.card, range(30))) == list(map(plain.card, range(30)))


class CarefulDealer(DealerNode):
    def __init__(self, graph, state):
        super().__init__(graph, state)
        self.has_offers, self.goes_straight_on = True, False


class CardByCard(ShoePlay):
    def deal(self):
        while self.receiver:
            self.receiver(self, self.draw())
        super().deal()


@given(courses())
def test_looking_for_every_offer_and_drawing_every_card_changes_nothing(course):
    play = course[-1]._play
    graph = Graph(play.rules)
    graph.dealers = type(graph.dealers)(lambda state: CarefulDealer(graph, state))
    graph.no_dealer_cards = graph.dealers[graph.no_dealer_cards.state]
    plain = CardByCard(play.rules, graph, play.bets, play.side_bets, play.start)
    plain.log, plain.step_starts = play.log, play.step_starts
    for step, game in enumerate(course):
        again = Round._of(plain.replay(step))
        assert (again.view(), again.events, again.shoe) == (game.view(), game.events, game.shoe)


def test_a_game_that_is_no_longer_played_is_forgotten_even_if_its_rules_are_kept():
    games, graphs = [Rules(penetration=n / 1000) for n in range(1, 101)], []
    for rules in games:
        game = Round.deal(rules, [10])
        game.view(), walk_away(game).view()
        graphs.append(weakref.ref(graph_of(rules)))
    gc.collect()
    assert [bool(graph()) for graph in graphs] == [False] * 68 + [True] * 32
    assert walk_away(Round.deal(games[0], [10])).is_over
