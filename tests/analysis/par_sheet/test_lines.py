"""A par sheet's hit frequency, and each line's odds and share of the return."""

import csv
import json
import math
import pickle
from collections import Counter
from fractions import Fraction

import pytest

from blackjack_rules import Action, Rules, presets
from blackjack_rules.analysis import par_sheet
from blackjack_rules.strategy import basic_strategy
from tests.analysis.tiny_shoe import BET, TinyShoe
from tests.helpers import DATA

pytest.importorskip("numpy")


def lines_of(sheet, side_bet=None):
    return {line.name: line for line in sheet.lines if line.side_bet == side_bet}


def test_a_side_bet_by_plain_counting():
    rules = presets.CLASSIC.replace(side_bets=["perfect_pairs"])
    sheet = par_sheet(rules)
    # Of the 103 other cards in two decks: the same card, its colour, the other colour, the rest.
    cards = {25: 1, 12: 2, 6: 4, -1: 96}
    lines = lines_of(sheet, "perfect_pairs").values()
    assert [line.pays for line in lines] == list(cards)
    for line, (pays, count) in zip(lines, cards.items(), strict=True):
        expected = count / 103, 103 / count, (pays + 1) * count / 103
        assert (line.chance, line.one_in, line.return_share) == pytest.approx(expected)
    mean, square = (sum(pays**k * n for pays, n in cards.items()) / 103 for k in (1, 2))
    spread = math.sqrt(square - mean**2)
    assert sheet.side_bet_standard_deviations["perfect_pairs"] == pytest.approx(spread)
    assert sheet.side_bet_hit_frequencies["perfect_pairs"] == pytest.approx(7 / 103)

    for text in (str(sheet), sheet._repr_html_()):
        figures = "Perfect Pairs", "25 to 1", "103.00", f"{26 / 103:.4%}", f"{spread:.4f}"
        assert all(figure in text for figure in (*figures, f"{sheet.hit_frequency:.4%}"))
        assert "perfect_pairs" not in text
    cells = {(section, name): v for section, name, v in csv.reader(sheet.to_csv().splitlines())}
    assert float(cells["summary", "hit_frequency"]) == sheet.hit_frequency
    assert float(cells["side_bet_standard_deviations", "perfect_pairs"]) == pytest.approx(spread)
    top = next(iter(lines))
    assert float(cells["return_share by line of perfect_pairs", top.name]) == top.return_share
    assert json.loads(json.dumps(sheet.to_dict()))["lines"][-1]["pays"] == -1


@pytest.mark.long
def test_the_main_bet_against_every_deal_of_a_tiny_shoe():
    bonus = {"name": "drawn_21", "pays": "5:2", "totals": [21], "min_cards": 3}
    rules = Rules(
        infinite_deck=True, removed_ranks="2 3 4 5", max_hands=1,
        hole_card="none", insurance=False, bonuses=[bonus],
    )  # fmt: skip
    tiny = TinyShoe(rules, "A6789TTTT", chart := basic_strategy(presets.SPANISH_21))
    tiny.house_edge()
    chances, returns, staked = Counter(), Counter(), 0
    for chance, settlement in tiny.endings:
        (wager,) = settlement.wagers
        chances[wager.line or wager.outcome] += chance
        returns[wager.line or wager.outcome] += chance * Fraction(wager.stake + wager.net) / BET
        staked += chance * Fraction(wager.stake) / BET
    sheet = par_sheet(rules, chart)
    assert {"drawn_21", "push"} <= set(chances) == set(lines_of(sheet))
    for name, line in lines_of(sheet).items():
        expected = float(chances[name]), float(returns[name] / staked)
        assert (line.chance, line.return_share) == pytest.approx(expected, abs=1e-12)
    hits = sum(chance for chance, settlement in tiny.endings if settlement.net > 0)
    assert sheet.hit_frequency == pytest.approx(float(hits), abs=1e-12)


class AlwaysInsures:
    def choose(self, hand, upcard, legal_actions):
        return next(a for a in (Action.INSURE, Action.STAND, Action.DECLINE) if a in legal_actions)


PUSHING = {
    "of": "hand",
    "natural_pushes": True,
    "lines": [
        {"name": "push", "pays": 0, "totals": [20]},
        {"name": "=<b>", "pays": 9, "totals": [12]},
    ],
}


@pytest.mark.parametrize(
    ("rules", "policy", "bet"),
    [
        (Rules(max_hands=2, money_unit=1, side_bets={"mine": PUSHING}), None, 5),
        (Rules(max_hands=1), AlwaysInsures(), None),
        pytest.param(presets.SPANISH_21, None, None, marks=pytest.mark.long),
        pytest.param(presets.FREE_BET, None, None, marks=pytest.mark.long),
    ],
)
def test_the_shares_add_up_with_pushes_included(rules, policy, bet):
    sheet = par_sheet(rules, policy, bet=bet)
    main = lines_of(sheet)
    assert main["push"].return_share > 0
    assert sum(line.return_share for line in main.values()) == pytest.approx(sheet.return_on_stake)
    hands = sum(line.chance for line in main.values() if line.kind != "insurance")
    assert (hands, "insurance" in main) == (pytest.approx(sheet.hands_per_round), bool(policy))
    for name, edge in sheet.side_bet_edges.items():
        lines = [line for line in sheet.lines if line.side_bet == name]
        assert sum(line.return_share for line in lines) == pytest.approx(1 - edge)
        assert sum(line.chance for line in lines) == pytest.approx(1)
        assert [line.kind for line in lines if line.name == "push"] == ["line", "outcome"]
        assert sheet.side_bet_hit_frequencies[name] == sheet.side_bet_lines[name]["=<b>"]
        assert ("<b>" in sheet._repr_html_(), ",=" in sheet.to_csv()) == (False, False)


def test_a_sheet_that_1_1_pickled_gives_what_it_can():
    sheet, *_ = pickle.loads((DATA / "pickles" / "1.1.pickle").read_bytes())["figures"]
    assert 0.4 < sheet.hit_frequency < 0.45
    assert "Hit frequency" in str(sheet)
    assert json.loads(json.dumps(sheet.to_dict()))["lines"] == []
