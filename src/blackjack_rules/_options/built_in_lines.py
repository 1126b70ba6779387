"""The pay tables that come with the library, as a rules file would write them."""

from typing import Any

_PAIR, _TWENTY = {"same": ["rank"]}, {"totals": [20]}
_SUITED, _BUST = {"same": ["suit"]}, {"totals": [22, 23, 24, 25, 26]}
_QUEENS_OF_HEARTS = {"ranks": "Q Q", "suit": "H"}


def _lines(**lines: tuple[int | str, dict[str, Any]]) -> list[dict[str, Any]]:
    return [{"name": name, "pays": pays, **needs} for name, (pays, needs) in lines.items()]


SPANISH_BONUSES = _lines(
    five_card_21=("3:2", {"min_cards": 5, "max_cards": 5, "totals": [21]}),
    six_card_21=(2, {"min_cards": 6, "max_cards": 6, "totals": [21]}),
    seven_card_21=(3, {"min_cards": 7, "totals": [21]}),
    mixed_678=("3:2", {"ranks": "6 7 8"}),
    suited_678=(2, {"ranks": "6 7 8", **_SUITED}),
    spaded_678=(3, {"ranks": "6 7 8", "suit": "S"}),
    mixed_777=("3:2", {"ranks": "7 7 7"}),
    suited_777=(2, {"ranks": "7 7 7", **_SUITED}),
    spaded_777=(3, {"ranks": "7 7 7", "suit": "S"}),
)

SUPER_FUN_BONUSES = _lines(
    diamond_blackjack=(2, {"natural": True, "suit": "D"}),
    five_card_21=(2, {"min_cards": 5, "totals": [21], "always": True}),
    six_cards=(1, {"min_cards": 6, "always": True}),
)

SIDE_BETS: dict[str, dict[str, Any]] = {
    "perfect_pairs": {
        "of": "hand",
        "lines": _lines(
            perfect=(25, {"same": ["rank", "suit"]}),
            coloured=(12, {"same": ["rank", "colour"]}),
            mixed=(6, _PAIR),
        ),
    },
    "21+3": {
        "of": "hand_and_upcard",
        "lines": _lines(
            suited_trips=(100, {"same": ["rank", "suit"]}),
            straight_flush=(40, {"run": True, **_SUITED}),
            trips=(30, _PAIR),
            straight=(10, {"run": True}),
            flush=(5, _SUITED),
        ),
    },
    "lucky_ladies": {
        "of": "hand",
        "lines": _lines(
            queens_and_natural=(1000, {**_QUEENS_OF_HEARTS, "dealer_natural": True}),
            queens_of_hearts=(125, _QUEENS_OF_HEARTS),
            matched_20=(19, {**_TWENTY, "same": ["rank", "suit"]}),
            suited_20=(9, _TWENTY | _SUITED),
            any_20=(4, _TWENTY),
        ),
    },
    "lucky_lucky": {
        "of": "hand_and_upcard",
        "lines": _lines(
            suited_777=(200, {"ranks": "7 7 7", **_SUITED}),
            suited_678=(100, {"ranks": "6 7 8", **_SUITED}),
            mixed_777=(50, {"ranks": "7 7 7"}),
            mixed_678=(30, {"ranks": "6 7 8"}),
            suited_21=(15, {"totals": [21], **_SUITED}),
            any_21=(3, {"totals": [21]}),
            any_20=(2, _TWENTY),
            any_19=(2, {"totals": [19]}),
        ),
    },
    "royal_match": {
        "of": "hand",
        "lines": _lines(royal=(25, {"ranks": "Q K", **_SUITED}), suited=("5:2", _SUITED)),
    },
    "buster": {
        "of": "dealer",
        "lines": _lines(
            eight_cards=(250, {**_BUST, "min_cards": 8}),
            seven_cards=(50, {**_BUST, "min_cards": 7, "max_cards": 7}),
            six_cards=(12, {**_BUST, "min_cards": 6, "max_cards": 6}),
            five_cards=(4, {**_BUST, "min_cards": 5, "max_cards": 5}),
            bust=(2, {**_BUST, "max_cards": 4}),
        ),
    },
    "push_22": {"of": "dealer", "lines": _lines(dealer_22=(11, {"totals": [22]}))},
    "match_the_dealer": {
        "of": "hand_and_upcard",
        "lines": _lines(
            two_suited=(22, {"suited_matches": 2}),
            suited_and_unsuited=(15, {"matches": 2, "suited_matches": 1}),
            suited=(11, {"suited_matches": 1}),
            two_unsuited=(8, {"matches": 2}),
            unsuited=(4, {"matches": 1}),
        ),
    },
    "over_13": {"of": "hand", "lines": _lines(over=(1, {"hard_totals": "14-20"}))},
    "under_13": {"of": "hand", "lines": _lines(under=(1, {"hard_totals": "2-12"}))},
    "hot_3": {
        "of": "hand_and_upcard",
        "lines": _lines(
            three_sevens=(100, {"ranks": "7 7 7"}),
            suited_21=(20, {"totals": [21], **_SUITED}),
            any_21=(4, {"totals": [21]}),
            any_20=(2, _TWENTY),
            any_19=(1, {"totals": [19]}),
        ),
    },
    "bust_it": {
        "of": "dealer",
        "natural_pushes": True,
        "lines": _lines(
            eight_cards=(250, {**_BUST, "min_cards": 8}),
            seven_cards=(100, {**_BUST, "min_cards": 7}),
            six_cards=(50, {**_BUST, "min_cards": 6}),
            five_cards=(9, {**_BUST, "min_cards": 5}),
            four_cards=(2, {**_BUST, "min_cards": 4}),
            three_cards=(1, {**_BUST, "min_cards": 3}),
        ),
    },
    "super_match": {
        "of": "pair",
        "lines": _lines(
            four_of_a_kind=(40, {"sets": [4]}),
            two_pair=(8, {"sets": [2, 2]}),
            three_of_a_kind=(5, {"sets": [3]}),
            pair=(1, {"sets": [2]}),
        ),
    },
}
# A rules file may define a bet of its own under any later name, so that a new one breaks none.
RESERVED_NAMES = tuple(SIDE_BETS)[: list(SIDE_BETS).index("push_22") + 1]
