"""Each shortcut that a round takes for speed gives all that the general path does."""

import gc
import weakref
from decimal import Decimal

import pytest
from hypothesis import given

from blackjack_rules import PlayerHand, Round, Rules, presets
from blackjack_rules._options.options import makeup_of
from blackjack_rules._round.dealing import ShoePlay
from blackjack_rules._round.wagers import count_out
from blackjack_rules._rulebook.graph import DealerNode, Graph, graph_of
from blackjack_rules._values.hands import flags_of
from blackjack_rules._values.shuffle import Order, to_seed
from tests.generators import any_rules, random_cards, seeds, side_bets_for
from tests.helpers import refusal, walk_away
from tests.round.test_properties import courses, random_course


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


def test_a_shoe_that_is_made_for_one_round_is_refused_as_one_that_was_given():
    def refusals(shoe):
        game = Round.deal(Rules(), [10], shoe).void()
        game.reveal()
        shoes = game.shoe, game.at(0).shoe, game.shoe.draw()[1]
        reasons = [refusal(Round.deal, Rules(), [10], shoe) for shoe in shoes]
        Round.deal(Rules(), [10], game.next_shoe())
        return reasons, refusal(game.next_shoe, game.reveal().seed)

    assert refusals(None) == refusals(None) == refusals(Rules().new_shoe())


@given(courses())
def test_a_hand_that_is_kept_or_built_without_checks_is_as_one_that_is_made(course):
    for game in (*course, course[0].void()):
        for box, shown in zip(game.boxes, game.view().boxes, strict=True):
            for hand, seen in zip(box.hands, shown.hands, strict=True):
                assert vars(hand) == vars(PlayerHand(seen.cards, **flags_of(seen)))


class CarefulDealer(DealerNode):
    def __init__(self, graph, state):
        super().__init__(graph, state)
        self.has_offers, self.goes_straight_on = True, False


class CardByCard(ShoePlay):
    def deal_one_box(self):
        pass

    def deal(self):
        while self.receiver:
            self.receiver(self, self.draw())
        super().deal()


def assert_is_as_the_plain_path(course):
    play = course[-1]._play
    graph = Graph(play.rules)
    graph.dealers = type(graph.dealers)(lambda state: CarefulDealer(graph, state))
    graph.no_dealer_cards = graph.dealers[graph.no_dealer_cards.state]
    plain = CardByCard(play.rules, graph, play.bets, play.side_bets, play.start)
    plain.log, plain.step_starts = play.log, play.step_starts
    for step, game in enumerate(course):
        again = Round._of(plain.replay(step))
        assert (again.view(), again.events, again.shoe) == (game.view(), game.events, game.shoe)


@given(courses())
def test_looking_for_every_offer_and_drawing_every_card_changes_nothing(course):
    assert_is_as_the_plain_path(course)


@given(any_rules, seeds)
def test_one_box_is_dealt_and_paid_as_it_would_be_card_by_card_among_other_wagers(rules, seed):
    rules = rules.replace(decks=max(rules.decks, 6))
    box = seed % (rules.max_boxes - rules.switch)
    bets = dict.fromkeys([0, 1] if rules.switch else [box], rules.money_unit or 10)
    sides = side_bets_for(rules, bets, seed)
    shoe = rules.new_shoe(seed, top=random_cards(seed, 4 + seed % 3, rules.removed_ranks))
    course = random_course(Round.deal(rules, bets, shoe, side_bets=sides), seed)
    assert_is_as_the_plain_path(course)
    play = course[-1]._play
    assert play.settlement == count_out(rules.money_unit, *play.decided())


def test_a_game_that_is_no_longer_played_is_forgotten_even_if_its_rules_are_kept():
    games, graphs = [Rules(penetration=n / 1000) for n in range(1, 101)], []
    for rules in games:
        game = Round.deal(rules, [10])
        game.view(), walk_away(game).view()
        graphs.append(weakref.ref(graph_of(rules)))
    gc.collect()
    assert [bool(graph()) for graph in graphs] == [False] * 68 + [True] * 32
    assert walk_away(Round.deal(games[0], [10])).is_over
