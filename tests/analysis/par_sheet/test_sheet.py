"""A game's par sheet, and what each rule is worth."""

import csv
import html
import json

import pytest

from blackjack_rules import AmountError, Rules, __version__, presets
from blackjack_rules.analysis import compare_rules, house_edge, par_sheet, side_bet_edge
from blackjack_rules.simulation import simulate
from blackjack_rules.strategy import Chart, as_policy, basic_strategy
from tests.analysis.tiny_shoe import TinyShoe
from tests.generators import random_rules
from tests.helpers import long_except
from tests.strategy.charts import random_chart

pytest.importorskip("numpy")

GAMES = [
    presets.CLASSIC,
    presets.POWER,
    presets.SPANISH_21,
    presets.FREE_BET,
    presets.DOUBLE_EXPOSURE,
]


def mean(sheet):
    return sum(net * chance for net, chance in sheet.distribution.items())


def test_the_published_distribution():
    # Wizard of Odds, with a cut card.
    published = {
        -4: 0.00048, -3: 0.00208, -2: 0.04181, -1: 0.40171, -0.5: 0.04471, 0: 0.08483,
        1: 0.31698, 1.5: 0.04530, 2: 0.05844, 3: 0.00260, 4: 0.00076,
    }  # fmt: skip
    rules = Rules(surrender="late", resplit_aces=True)
    sheet = par_sheet(rules, basic_strategy(rules))
    assert {net: sheet.distribution[net] for net in published} == pytest.approx(
        published, abs=0.001
    )
    assert sheet.standard_deviation == pytest.approx(1.1415, abs=0.001)
    assert (sheet.most_lost, sheet.most_won) == (8, 8)


@pytest.mark.parametrize(
    "rules",
    long_except([*GAMES, presets.SWITCH], presets.CLASSIC, presets.POWER),
    ids=lambda rules: rules.name,
)
def test_the_sheet_adds_up(rules):
    sheet = par_sheet(rules)
    assert sheet.house_edge == pytest.approx(house_edge(rules), abs=1e-10)
    assert -mean(sheet) == pytest.approx(sheet.house_edge, abs=0.00002)
    assert sum(sheet.distribution.values()) == pytest.approx(1) == sum(sheet.outcomes.values())
    assert sheet.edge_on_stake * sheet.average_stake == pytest.approx(1 - sheet.return_to_player)
    assert -sheet.most_lost <= min(sheet.distribution) < max(sheet.distribution) <= sheet.most_won


@pytest.mark.parametrize("seed", long_except(range(4), 1))
def test_it_adds_up_for_odd_rules_and_odd_charts(seed):
    rules = random_rules(seed, max_hands=2, switch=False, side_bets=())
    sheet = par_sheet(rules, random_chart(seed))
    assert sheet.house_edge == pytest.approx(house_edge(rules, random_chart(seed)), abs=1e-10)
    assert sum(sheet.distribution.values()) == pytest.approx(1)


@pytest.mark.long
def test_with_no_split_it_is_exact():
    rules = presets.SPANISH_21.replace(
        infinite_deck=True,
        removed_ranks="2 3 4 5",
        max_hands=1,
        bonuses=presets.SPANISH_21.bonuses[3:4],
    ).replace(hole_card="none", insurance=False)
    tiny = TinyShoe(rules, "A6789TTTT", chart := basic_strategy(presets.SPANISH_21))
    tiny.house_edge()
    sheet = par_sheet(rules, chart)

    def average(of):
        return pytest.approx(
            sum(float(p) * float(of(s.wagers[0])) for p, s in tiny.endings), abs=1e-10
        )

    for net, chance in sheet.distribution.items():
        assert chance == average(lambda wager, net=net: wager.net / 5 == net)
    for outcome, share in sheet.outcomes.items():
        assert share == average(lambda wager, outcome=outcome: wager.outcome == outcome)
    assert sheet.average_stake == average(lambda wager: wager.stake / 5)
    assert 0 < sheet.bonus_lines["mixed_678"] == average(lambda wager: bool(wager.line))


@pytest.mark.long
@pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
def test_the_spread_and_the_outcomes_are_those_of_a_long_run(rules):
    pytest.importorskip("numba")
    sheet, report = par_sheet(rules, basic_strategy(rules)), simulate(rules, 20_000_000, seed=1)
    assert sheet.standard_deviation == pytest.approx(report.standard_deviation, abs=0.001)
    assert sheet.outcomes == pytest.approx(report.outcomes, abs=0.0005)


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "most"),
    [
        (presets.CLASSIC, (2, 2)),
        (presets.POWER, (6, 6)),
        (Rules(max_hands=1, max_doubles=3), (8, 8)),
    ],
)
def test_the_most_that_a_box_can_lose_and_win(rules, most):
    assert (par_sheet(rules).most_lost, par_sheet(rules).most_won) == most


SUITED_777 = {"name": "sevens", "pays": 100, "ranks": "7 7 7", "same": ["suit"]}


@pytest.mark.parametrize(
    ("options", "most"),
    [
        ({"decks": 2, "bonuses": [SUITED_777]}, (8, 8)),
        ({"decks": 3, "bonuses": [SUITED_777], "max_hands": 1}, (2, 100)),
        ({"removed_ranks": "7", "bonuses": [SUITED_777], "max_hands": 1}, (2, 2)),
        # One deck has four cards of a rank to split.
        ({"decks": 1, "max_hands": 6, "split_by": "rank"}, (8, 8)),
        # The longest 21 of one deck is four aces, four twos and three threes.
        (
            {"decks": 1, "max_hands": 1, "bonuses": [{"name": "x", "pays": 9, "min_cards": 12}]},
            (2, 2),
        ),
    ],
)
def test_the_extremes_need_cards_that_the_shoe_holds(options, most):
    sheet = par_sheet(Rules(**options))
    assert (sheet.most_lost, sheet.most_won) == most


def test_the_sheet_says_what_its_extremes_leave_out():
    sheet = par_sheet(Rules(side_bets=["royal_match"]))
    for text in (str(sheet), sheet.to_csv(), sheet._repr_html_(), str(sheet.to_dict())):
        assert "are bounds" in text
        assert "leave out insurance and side bets." in text
    assert par_sheet(Rules(max_hands=1, insurance=False)).notes == ()


def test_the_sheet_states_its_rules_its_strategy_and_the_version():
    rules = presets.CLASSIC.replace(blackjack_pays="6:5")
    sheet = par_sheet(rules)
    for text in (str(sheet), sheet._repr_html_()):
        assert all(html.escape(rule.text, False) in text for rule in rules.rule_sheet())
        assert "best play" in text
        assert f"blackjack-rules {__version__}" in text
    filed = json.loads(json.dumps(sheet.to_dict()))
    assert (Rules.from_dict(filed["rules"]), filed["version"]) == (rules, __version__)
    rows = list(csv.reader(sheet.to_csv().splitlines()))
    assert Rules(**{k: json.loads(v) for section, k, v in rows if section == "rules"}) == rules
    assert ["summary", "version", __version__] in rows
    assert ["summary", "strategy", sheet.strategy] in rows
    assert all(isinstance(row["value"], float | int | None) for row in sheet.to_rows())


def test_the_sheet_holds_its_chart_or_names_its_policy():
    def always_stand(hand, upcard):
        return "stand"

    chart = basic_strategy(presets.CLASSIC)
    sheet = par_sheet(presets.CLASSIC, chart)
    assert Chart(sheet.to_dict()["chart"]) == chart
    assert "hard 12 H H S S S H H H H H" in " ".join(str(sheet).split())
    assert '"chart, hard 12",4,S' in sheet.to_csv()
    sheet = par_sheet(presets.CLASSIC, as_policy(always_stand))
    assert ("always_stand" in sheet.strategy, sheet.chart) == (True, None)


def test_a_bet_has_its_payouts_rounded():
    rules = Rules(money_unit=1, surrender="late", max_hands=1, double_totals=[11])
    plain, sheet = par_sheet(rules), par_sheet(rules, None, bet=5)
    assert sheet.house_edge == pytest.approx(house_edge(rules, bet=5), abs=1e-10)
    assert -mean(sheet) == pytest.approx(sheet.house_edge, abs=1e-10)
    # A surrender would now lose 3 of the 5, so best play never makes one.
    assert (set(sheet.distribution), -0.5 in plain.distribution) == ({-2, -1, 0, 1, 1.4, 2}, True)
    assert sheet.distribution[1.4] == pytest.approx(plain.distribution[1.5])
    assert ("not rounded" in plain.notes[-1], "bet of 5" in sheet.notes[-1]) == (True, True)
    assert par_sheet(rules.replace(blackjack_pays="5:2"), bet=5).most_won == 2.4
    with pytest.raises(AmountError):
        par_sheet(rules, bet="2.5")


def test_it_prints_converts_and_keeps_a_name_as_text():
    rules = presets.CLASSIC.replace(name="=<b>\x1b", side_bets=["royal_match"])
    sheet = par_sheet(rules)
    assert sheet.side_bet_edges == {"royal_match": side_bet_edge(rules, "royal_match")}
    assert f"{sheet.house_edge:.4%}" in str(sheet)
    assert "\x1b" not in str(sheet) + repr(sheet)
    assert "=&lt;b&gt;" in sheet._repr_html_()
    assert json.loads(json.dumps(sheet.to_dict()))["distribution"]["1.5"] == sheet.distribution[1.5]
    cells = {(section, name): v for section, name, v in csv.reader(sheet.to_csv().splitlines())}
    assert float(cells["distribution", "-1"]) == sheet.distribution[-1]
    assert float(cells["lines of royal_match", "royal"]) > 0
    assert cells["summary", "name"].startswith("'=")


def test_the_effects_of_the_options_add_up_to_the_difference():
    other = Rules(decks=2, blackjack_pays="4:3", money_unit=1, max_hands=2, name="Other")
    effects = {effect.option: effect for effect in compare_rules(Rules(), other)}
    assert list(effects) == ["decks", "max_hands", "money_unit", "blackjack_pays"]
    total = sum(effect.in_turn for effect in effects.values())
    assert total == pytest.approx(house_edge(other) - house_edge(Rules()))
    assert effects["max_hands"].alone == house_edge(Rules(max_hands=2)) - house_edge(Rules())
    assert (effects["blackjack_pays"].alone, effects["decks"].after) == (None, 2)
