import pytest

from blackjack_rules import Rules, presets
from blackjack_rules.analysis import house_edge
from blackjack_rules.strategy import Chart, basic_strategy
from blackjack_rules.strategy._basic import SHIPPED
from tests.helpers import long, long_except, read_rows

pytest.importorskip("numpy")


@pytest.mark.parametrize("name", long_except(SHIPPED, "classic", "power"))
def test_each_shipped_chart_is_what_the_code_computes(name):
    from blackjack_rules.strategy._deriving.derive import derive_chart

    assert derive_chart(SHIPPED[name]).to_csv() == basic_strategy(SHIPPED[name]).to_csv()


@pytest.mark.parametrize(
    ("published", "decks", "hits_soft_17", "double_after_split"),
    [
        ("2d_s17", 2, False, True),
        long("2d_s17", 2, False, False),
        long("4to8d_s17", 4, False, True),
        long("4to8d_s17", 8, False, False),
        ("4to8d_h17", 6, True, True),
        long("4to8d_h17", 8, True, False),
    ],
)
def test_published_charts(published, decks, hits_soft_17, double_after_split):
    rules = Rules(
        decks=decks,
        dealer_hits_soft_17=hits_soft_17,
        double_after_split=double_after_split,
        surrender="late",
    )
    ours, differences = basic_strategy(rules).to_dict(), []
    rows = [row for row in read_rows("published_charts.csv") if row["chart"] == published]
    for row in rows:
        label = f"{row['kind']} {row['total']}".replace("pair 11", "pair A")
        for upcard, cell in ours[label].items():
            if cell != row[upcard].replace("Ph", "P" if double_after_split else "H"):
                differences.append((label, upcard))
    assert len(rows) == 34
    assert differences == ([("soft 18", "A")] if decks == 2 else [])


def test_the_one_cell_that_differs_is_a_near_tie_in_our_favour():
    rules = Rules(decks=2, surrender="late")
    rows = basic_strategy(rules).to_dict()
    rows["soft 18"]["A"] = "H"
    assert 0 < house_edge(rules, Chart(rows)) - house_edge(rules, basic_strategy(rules)) < 0.00001


@pytest.mark.parametrize(
    ("rules", "most_points"),
    [
        (presets.CLASSIC, 0.02),
        (presets.POWER, 0.01),
        (Rules(max_hands=2, charlie=5, auto_stand_21=False), 0.01),
        long(Rules(max_hands=2, surrender="early"), 0.01),
        long(presets.POWER.replace(power_double_after_split=True, surrender="late"), 0.02),
    ],
)
def test_a_chart_gives_up_little_against_best_play(rules, most_points):
    assert 0 < 100 * (house_edge(rules, basic_strategy(rules)) - house_edge(rules)) < most_points


def test_a_card_is_kept_where_replacing_it_is_exactly_as_good():
    rows = basic_strategy(Rules(decks=1, max_hands=1, power_double_totals="4-5")).to_dict()
    assert set(rows["keep hard 4"].values()) == {"6"}
    assert set(rows["keep hard 5"].values()) == {"7"}
