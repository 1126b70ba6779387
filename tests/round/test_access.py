"""What the environment asks of a round."""

from decimal import Decimal

import pytest

from blackjack_rules import Hand, InputError, Phase, Round, presets
from blackjack_rules._round.access import deal_from_seed, deal_on, face_up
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


@pytest.mark.parametrize("name", ["classic", "switch", "spanish_21"])
def test_dealing_on_is_dealing_from_the_next_shoe(name):
    rules = presets.get(name).replace(penetration=0.5, burn_cards=1)
    bets = dict.fromkeys(range(1 + rules.switch), Decimal(10))
    last = walk_away(deal_from_seed(rules, bets, bytes(32)))
    while not last.retires_shoe:
        games = deal_on(last), Round.deal(rules, bets, last.next_shoe())
        for quick, plain in (games, map(walk_away, games)):
            assert (quick, quick.view(), quick.shoe) == (plain, plain.view(), plain.shoe)
            assert (quick.events, quick.to_json()) == (plain.events, plain.to_json())
        last = quick


def test_h7_a_host_is_refused_the_cards_that_an_environment_dealt_on_from():
    last = walk_away(Round.deal(presets.CLASSIC.replace(penetration=0.5), [10]))
    assert deal_on(last) == deal_on(last)
    with pytest.raises(InputError, match="already been dealt"):
        Round.deal(last.rules, [10], last.next_shoe())
