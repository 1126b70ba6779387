import pytest

from blackjack_rules import Box, InputError, Rules, presets
from tests.helpers import play


def told(events):
    keys = ("type", "new_shoe", "box", "hand", "kind", "card", "action", "amount", "outcome")
    return [
        " ".join(str(d[key]) for key in keys if key in d) for d in (e.to_dict() for e in events)
    ]


def test_the_events_of_a_round_with_a_split_and_insurance():
    assert told(play(Rules(), "8S A 8H 5 3 T K 2", "insure split double stand").events) == [
        "round_started True",
        "stake_placed 0 0 hand -10",
        "card_dealt 0 0 8S",
        "dealer_drew AS",
        "card_dealt 0 0 8H",
        "hole_card_dealt",
        "action_taken 0 0 insure",
        "stake_placed 0 None insurance -5",
        "dealer_peeked",
        "action_taken 0 0 split",
        "stake_placed 0 1 hand -10",
        "card_dealt 0 0 3S",
        "action_taken 0 0 double",
        "stake_placed 0 0 hand -10",
        "card_dealt 0 0 TS",
        "card_dealt 0 1 KS",
        "action_taken 0 1 stand",
        "hole_card_revealed 5S",
        "dealer_drew 2S",
        "wager_settled 0 0 hand 40 win",
        "wager_settled 0 1 hand 10 push",
        "wager_settled 0 None insurance 0 lose",
        "shoe_retired",
    ]


def test_events_since_a_step():
    game = play(presets.POWER, "6 9 5 2 K 8", "power_double replace").void()
    assert told(game.events_since(1)) == [
        "action_taken 0 0 replace",
        "card_discarded 0 0 2S",
        "card_dealt 0 0 KS",
        "dealer_drew 8S",
        "wager_settled 0 0 hand 40 win",
        "shoe_retired",
        "wager_voided 0 0 hand -20",
    ]
    assert (len(game.events_since(2)), game.events_since(3)) == (1, ())
    with pytest.raises(InputError, match="from 0 to 3"):
        game.events_since(4)


def test_a_view_as_a_dict():
    hand = {"cards": ["AS", "6S"], "total": 17, "hard_total": 7, "is_soft": True, "is_bust": False}
    insure = {"action": "insure", "cost": "2.5", "free": "0", "can_be_less": False}
    assert play(Rules(), "A A 6 K", bets={2: 5}).view().to_dict() == {
        "step": 0,
        "phase": "insurance",
        "is_over": False,
        "is_void": False,
        "boxes": [
            {
                "number": 2,
                "bet": "5",
                "hands": [
                    hand
                    | {"label": "7/17", "doubled": False, "surrendered": False, "stake": "5"}
                    | {"is_active": True, "result": None, "free": "0", "hand_id": 0}
                    | {"doubles": 0, "doubled_for": [], "rescued": False, "from_power_split": False}
                ],
                "is_natural": False,
                "power_split": False,
                "even_money": False,
                "insurance": "0",
                "insurance_result": None,
                "offer": insure,
                "switched": False,
                "side_bets": [],
            }
        ],
        "dealer": hand | {"cards": ["AS"], "total": 11, "hard_total": 1, "label": "1/11"},
        "dealer_has_natural": False,
        "hole_card_down": True,
        "legal_actions": ["insure", "decline"],
        "choices": [insure, insure | {"action": "decline", "cost": "0"}],
        "default_action": "decline",
        "cards_dealt": ["AS", "AS", "6S", None],
        "settlement": None,
        "discards_shuffled": False,
        "dealer_has_push_22": False,
    }


def test_a_finished_view_puts_each_result_beside_its_wager():
    view = play(Rules(), "A T A K 6 K", "decline insure", bets=[10, 20]).view()
    first, second = view.boxes
    assert (first.hands[0].result.outcome, first.insurance_result) == ("push", None)
    assert (second.hands[0].result.net, second.insurance, second.insurance_result.net) == (
        -20,
        10,
        20,
    )
    assert (view.dealer_has_natural, view.active_box, view.active_hand) == (True, None, None)


def test_a_round_prints_what_a_player_sees():
    game = play(Rules(), "8 T 8 9 T T", "split")
    assert repr(game) == "<Round: 8S TS | 8S against TS; box 0 may hit, stand, double>"
    assert repr(game.apply("stand").apply("stand")).endswith("against TS 9S; net -20>")
    assert repr(game.void()).endswith("; void>")
    assert game != repr(game)


def test_a_hands_view_serves_as_a_hand():
    game = play(Rules(), "5 9 6 8 T", "double")
    hand = game.view().boxes[0].hands[0]
    assert (str(hand), Box.of(hand, 10)) == ("5S 6S TS", game.boxes[0])
