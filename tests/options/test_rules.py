import json
import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import count

import attrs
import pytest
from hypothesis import given

from blackjack_rules import Rules, RulesError, presets
from blackjack_rules._options.options import OptionArguments
from tests.generators import CHOICES, any_rules


def test_the_defaults():
    released = {
        "name": "Custom", "decks": 6, "penetration": 0, "max_boxes": 7, "hole_card": "peek",
        "dealer_hits_soft_17": False, "dealer_22_pushes": False, "blackjack_pays": "3:2",
        "insurance": True, "even_money": True, "surrender": "none", "surrender_vs_ace": True,
        "double_totals": "any", "double_after_split": True, "split_by": "value", "max_hands": 4,
        "resplit_aces": False, "hit_split_aces": False, "power_double_totals": [],
        "power_double_soft": False, "power_double_after_split": False, "power_split_totals": [],
        "resplit_after_power_split": False, "charlie": 0, "auto_stand_21": True, "money_unit": "0",
        # Saves leave these out at these values, so none of them can ever change.
        "removed_ranks": [], "burn_cards": 0, "infinite_deck": False, "dealer_wins_ties": False,
        "blackjack_always_wins": False, "twenty_one_wins": False, "original_bets_only": False,
        "switch": False, "double_soft": False, "double_any_cards": False, "max_doubles": 1,
        "double_rescue": False, "double_for_less": False, "insure_for_less": False,
        "free_double_totals": [], "free_splits": "none", "bonuses": [], "side_bets": [],
        "surrender_any_cards": False, "natural_ties_21": False,
    }  # fmt: skip
    defaults = Rules().to_dict()
    assert {key: defaults[key] for key in released} == released


def test_the_presets():
    released = [
        Rules(decks=2, max_boxes=5, double_after_split=False, max_hands=2, hit_split_aces=True),
        Rules(
            max_boxes=1, hole_card="none", dealer_22_pushes=True, even_money=False,
            split_by="rank", max_hands=3, power_double_totals=[9, 10, 11], power_double_soft=True,
            power_split_totals=[15, 16], charlie=8,
        ),
        Rules(decks=8, surrender="late"),
        Rules(decks=4),
        Rules(hole_card="none", double_totals=[9, 10, 11], max_hands=2),
        Rules(
            dealer_hits_soft_17=True, dealer_22_pushes=True, power_double_totals=[10, 11],
            power_split_totals=[15, 16],
        ),
        Rules(
            removed_ranks=["T"], twenty_one_wins=True, surrender="late", resplit_aces=True,
            hit_split_aces=True, double_any_cards=True, double_rescue=True,
            bonuses=presets.SPANISH_21.bonuses,
        ),
        Rules(
            dealer_hits_soft_17=True, dealer_22_pushes=True, resplit_aces=True,
            free_double_totals=[9, 10, 11], free_splits="except_tens",
        ),
        Rules(
            decks=8, hole_card="exposed", dealer_wins_ties=True, blackjack_always_wins=True,
            blackjack_pays="1:1", double_totals=[9, 10, 11], double_soft=True, max_hands=2,
        ),
        Rules(
            switch=True, max_boxes=6, dealer_hits_soft_17=True, dealer_22_pushes=True,
            blackjack_pays="1:1",
        ),
    ]  # fmt: skip
    assert [presets.get(name) for name in presets.names()[: len(released)]] == released
    assert all(getattr(presets, name.upper()) is presets.get(name) for name in presets.names())
    assert (presets.CLASSIC.name, presets.POWER.name) == ("Classic Blackjack", "Power Blackjack")


def test_presets_are_found_by_any_spelling():
    assert presets.get(" Power-Las Vegas ") is presets.POWER_LAS_VEGAS
    assert presets.get("power blackjack") is presets.POWER
    with pytest.raises(RulesError, match="did you mean 'power'"):
        presets.get("pwer")
    with pytest.raises(RulesError, match="the presets are classic"):
        presets.get(None)


def test_a_name_is_a_preset_or_else_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "house").write_text("decks = 3")
    assert presets.get_or_load("power") is presets.POWER
    assert presets.get_or_load("house") == Rules(decks=3)
    with pytest.raises(RulesError, match="cannot be read"):
        presets.get_or_load("gone.toml")
    with pytest.raises(RulesError, match="unknown preset"):
        presets.get_or_load("gone")


def test_every_option_is_typed_stored_and_generated():
    stored = [field.name for field in attrs.fields(Rules) if field.init]
    assert stored == list(OptionArguments.__annotations__)
    assert set(stored) == {"name", *CHOICES}
    assert all(len(values) > 1 for values in CHOICES.values())


def test_the_name_has_no_part_in_equality():
    assert {Rules(name="Mine"), Rules()} == {Rules()}


@pytest.mark.parametrize(
    "pays", ["3:2", "3/2", "3 to 2", "1.5", "6:4", 1.5, Decimal("1.5"), Fraction(3, 2)]
)
def test_payouts_are_exact_ratios(pays):
    assert Rules(blackjack_pays=pays).blackjack_pays == Fraction(3, 2)


@pytest.mark.parametrize(
    "totals", [[11, 9, 10, 9], range(9, 12), {9, 10, 11}, "9-11", "9, 10 to 11"]
)
def test_totals_are_kept_sorted(totals):
    assert Rules(double_totals=totals).double_totals == (9, 10, 11)


@pytest.mark.parametrize(
    ("key", "good", "bad"),
    [
        ("name", ["", "x" * 200], [1, "x" * 201]),
        ("decks", [1, 12], [0, 13, True, 6.0, "6", None]),
        ("penetration", [0, 0.9], [-0.1, 0.91, float("nan"), 10**400, True, "0.5"]),
        ("max_boxes", [1, 7], [0, 8]),
        ("hole_card", ["peek_ace"], ["yes", None, []]),
        ("blackjack_pays", ["1:1", "3:1"], ["1:2", "4:1", "3:0", "x", 4 / 3, True, None, 10**5000]),
        ("insurance", [False], ["no", 0, None]),
        ("double_totals", [[], [4, 20], "any"], [[3], [21], "11-9", "some", 9, [True], count(4)]),
        ("power_split_totals", [[4]], ["any"]),
        ("max_hands", [1, 8], [0, 9]),
        ("charlie", [0, 5, 10], [1, 4, 11, False, Decimal("sNaN")]),
        ("money_unit", ["0", "0.01"], [0.01, -1, "NaN"]),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_options_range(key, good, bad):
    assert [Rules(**{key: value}).to_dict()[key] for value in good] == good
    for value in bad:
        with pytest.raises(RulesError, match=f"^{key}: "):
            Rules(**{key: value})


def test_m3_an_endless_payout_needs_a_money_unit():
    for no_unit in ({}, {"money_unit": 0}):
        with pytest.raises(RulesError, match=r"4:3 .* needs a money_unit"):
            Rules(blackjack_pays="4:3", **no_unit)
    assert Rules(blackjack_pays="1025:1024").money_unit == 0


def test_all_problems_are_reported_together():
    with pytest.raises(RulesError, match="did you mean 'decks'") as caught:
        presets.POWER.replace(dekcs=2, charlie=3)
    assert {key for key, _ in caught.value.problems} == {"dekcs", "charlie"}


def test_a_flood_of_problems_keeps_the_message_short():
    with pytest.raises(RulesError, match=r"; and 993 more$") as caught:
        Rules(self=1, **{f"option_{number}": 1 for number in range(1000)})
    assert len(caught.value.problems) == 1001


def test_replace_leaves_the_original_alone():
    assert (presets.POWER.replace(decks=8).decks, presets.POWER.decks) == (8, 6)
    with pytest.raises(AttributeError):
        presets.POWER.decks = 8


@given(any_rules)
def test_rules_survive_every_round_trip(rules):
    copies = [
        Rules.from_toml(rules.to_toml()),
        Rules.from_dict(json.loads(json.dumps(rules.to_dict()))),
        pickle.loads(pickle.dumps(rules)),
        eval(repr(rules)),
    ]
    assert {(copy, copy.name) for copy in copies} == {(rules, rules.name)}
