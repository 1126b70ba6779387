"""What the environment reads from a round."""

from blackjack_rules import Hand, Phase, presets
from blackjack_rules._round.access import face_up
from tests.helpers import play, ranks


def test_what_is_face_up_is_what_the_view_shows():
    game = play(presets.CLASSIC, "8 6 8 9 T 3", "split stand")
    seen, view = face_up(game), game.view()
    assert (seen.phase, seen.cards) == (view.phase, view.active_hand.cards)
    assert (seen.box, seen.place, seen.hands_in_box, seen.pair) == (0, 1, 2, ())
    assert (seen.dealer_cards, tuple(seen.cards_dealt)) == (view.dealer.cards, view.cards_dealt)


def test_both_hands_show_while_they_may_switch():
    seen = face_up(play(presets.SWITCH, "K 6 9 5 Q 8", bets=[10, 10]))
    assert (seen.phase, ranks(Hand(seen.pair))) == (Phase.SWITCH, "K 5 6 Q")
