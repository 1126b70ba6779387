"""What the environment asks of a round."""

from decimal import Decimal

import pytest

from blackjack_rules import Hand, Phase, Round, presets
from blackjack_rules._round.access import deal_from_seed, face_up
from tests.helpers import play, ranks, walk_away


def test_what_is_face_up_is_what_the_view_shows():
    game = play(presets.CLASSIC, "8 6 8 9 T 3", "split stand")
    seen, view = face_up(game), game.view()
    assert (seen.phase, seen.cards) == (view.phase, view.active_hand.cards)
    assert (seen.box, seen.place, seen.hands_in_box, seen.pair) == (0, 1, 2, ())
    assert (seen.dealer_cards, tuple(seen.cards_dealt)) == (view.dealer.cards, view.cards_dealt)


def test_both_hands_show_while_they_may_switch():
    seen = face_up(play(presets.SWITCH, "K 6 9 5 Q 8", bets=[10, 10]))
    assert (seen.phase, ranks(Hand(seen.pair))) == (Phase.SWITCH, "K 5 6 Q")


@pytest.mark.parametrize("name", presets.names())
def test_dealing_from_a_seed_is_dealing_from_its_shoe(name):
    rules = presets.get(name).replace(penetration=0.5, burn_cards=1)
    bets = dict.fromkeys(range(1 + rules.switch), Decimal(10))
    for seed in (bytes([number] * 32) for number in range(10)):
        games = (
            deal_from_seed(rules, bets, seed),
            Round.deal(rules, bets, rules.new_shoe(seed)),
        )
        for quick, plain in (games, map(walk_away, games)):
            assert (quick, quick.view(), quick.shoe) == (plain, plain.view(), plain.shoe)
            assert (quick.events, quick.to_json()) == (plain.events, plain.to_json())
