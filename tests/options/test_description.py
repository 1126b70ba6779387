import json

import pytest

from blackjack_rules import Rules, presets
from tests.generators import CHOICES


def test_the_power_sheet():
    assert presets.POWER.describe().splitlines() == [
        "Power Blackjack",
        "- 6 decks, shuffled before every round.",
        "- The dealer stands on soft 17.",
        "- The dealer takes no hole card. A dealer blackjack takes doubles and splits in full.",
        "- A dealer total of 22 pushes. A blackjack still wins and a bust still loses.",
        "- Blackjack pays 3:2. Other wins pay 1:1, and ties push.",
        "- Charlie: 8 cards without a bust beat everything but a dealer blackjack.",
        "- Insurance costs half the bet and pays 2:1.",
        "- Power Double on two cards that make 9, 10 or 11 (counting an ace as 1): double, see the"
        " card, then keep it or replace it with the next.",
        "- Double on any other two cards.",
        "- No Power Double after a split, only a double.",
        "- Split two cards of the same rank, to make up to 3 hands.",
        "- Split aces get one card each, and cannot be split again. 21 on a split hand is not a"
        " blackjack.",
        "- Power Split: split any first two cards without an ace that make 15 or 16. No further"
        " split follows.",
        "- No surrender.",
        "- A total of 21 stands by itself.",
    ]


@pytest.mark.parametrize("key", CHOICES)
def test_every_option_shows_in_the_sheet(key):
    base = presets.POWER.replace(surrender="late", money_unit=1, max_boxes=2)
    if key in ("double_soft", "free_double_totals"):  # Power's own doubles would make these moot.
        base = base.replace(power_double_totals=[], double_totals="9-11")
    if key == "side_bets":  # Some are on a pair of boxes.
        base = base.replace(switch=True)
    games = {base.replace(**{key: value}) for value in CHOICES[key]}
    assert len({game.describe() for game in games}) == len(games) > 1


def test_moot_options_are_left_out():
    sheet = Rules(max_hands=1, double_totals=[], blackjack_pays="6:5", resplit_aces=True).describe()
    assert "- No doubling.\n- No splitting.\n" in sheet
    assert "even money" not in sheet
    assert "aces" not in sheet


def test_the_rule_sheet_is_the_description_with_codes_and_facts():
    sheet = json.loads(json.dumps([rule.to_dict() for rule in presets.SPANISH_21.rule_sheet()]))
    lines = presets.SPANISH_21.describe().splitlines()[1:]
    assert [rule["text"] for rule in sheet] == [line.strip().removeprefix("- ") for line in lines]
    assert (sheet[1]["code"], sheet[1]["facts"]) == ("removed_ranks", {"ranks": ["T"]})
