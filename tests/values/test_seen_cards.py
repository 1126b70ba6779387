import pytest

from blackjack_rules import Card
from blackjack_rules._values.seen_cards import Seen

TWO, FIVE, KING = map(Card.parse, ["2S", "5C", "KH"])


def test_a_card_added_last_is_in_play_only_during_a_round():
    during = Seen([TWO, KING], in_play=1) + (FIVE,)
    assert (during, during.in_play) == ((TWO, KING, FIVE), (KING, FIVE))
    between = Seen([TWO, KING]) + (FIVE,)
    assert (between, type(between)) == ((TWO, KING, FIVE), tuple)


def test_a_card_added_first_is_of_an_earlier_round():
    seen = (FIVE,) + Seen([TWO, KING], in_play=1)
    assert (seen, seen.in_play) == ((FIVE, TWO, KING), (KING,))
    with pytest.raises(TypeError):
        [FIVE] + seen
