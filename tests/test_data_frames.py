"""Each table-shaped result in a notebook, a data frame and a CSV file."""

import io
import pickle
import re
from functools import cache

import pytest

from blackjack_rules import Round, Rules, Shoe, presets
from blackjack_rules.analysis import compare_rules, dealer_odds, par_sheet, removal_effects
from blackjack_rules.simulation import IndexPlay, IndexPlays, simulate
from blackjack_rules.strategy import basic_strategy, review
from tests.helpers import DATA, play

pandas = pytest.importorskip("pandas")

GAME = presets.CLASSIC


@cache
def report():
    rules = GAME.replace(penetration=0.7, side_bets=["21+3"])
    chart = basic_strategy(GAME)
    return simulate(
        rules, 300, strategy=chart, side_bets=["21+3"], seed=1, path="engine", workers=1
    )


def decisions():
    return review(Round.deal(GAME, [10], Shoe.stacked("TS 9D QH 8C 5D")).apply("hit"))


RESULTS = {  # Each with one of its columns.
    "report": (report, "value"),
    "counts": (lambda: report().by_true_count, "house_edge"),
    "plays": (lambda: IndexPlays([IndexPlay("16", "T", "stand", 1, gain=0.25)]), "gain"),
    "effects": (lambda: compare_rules(GAME, GAME.replace(blackjack_pays="6:5")), "in_turn"),
    "lines": (lambda: par_sheet(GAME).lines, "return_share"),
    "chart": (lambda: basic_strategy(GAME), "10"),
    "review": (decisions, "cost"),
}


@pytest.mark.parametrize("name", RESULTS)
def test_the_frame_holds_what_the_csv_does(name):
    make, column = RESULTS[name]
    result = pickle.loads(data := pickle.dumps(make()))
    frame = pandas.DataFrame(result.to_rows() if hasattr(result, "to_rows") else result)
    read = pandas.read_csv(io.StringIO(result.to_csv()))
    assert len(frame) > 0
    assert list(frame[column]) == pytest.approx(list(read[column]), nan_ok=True)
    assert ("<table" in result._repr_html_(), len(repr(result)) < 200) == (True, True)
    assert not re.search(rb"blackjack_rules[\w.]*\._", data)


@pytest.mark.parametrize("name", RESULTS)
def test_a_polars_frame_holds_what_a_pandas_frame_does(name):
    polars, result = pytest.importorskip("polars"), RESULTS[name][0]()
    rows = result.to_rows() if hasattr(result, "to_rows") else result
    for some in (rows, list(rows)[:1]):
        frame = pandas.DataFrame(some).astype(object)
        expected = frame.where(frame.notna(), None).to_dict("records")
        assert polars.DataFrame(some).fill_nan(None).to_dicts() == expected
    assert len(polars.read_csv(result.to_csv().encode())) == len(rows)


@pytest.mark.parametrize("figures", [lambda: dealer_odds(GAME, "6"), lambda: removal_effects(GAME)])
def test_a_single_column_and_a_rounds_wagers(figures):
    polars, column = pytest.importorskip("polars"), figures()
    assert pandas.Series(column).to_dict() == column
    assert dict(polars.DataFrame(list(column.items()), orient="row").rows()) == column
    wagers = play(GAME, "T 9 T 9", "stand").settlement.to_dict()["wagers"]
    assert polars.DataFrame(wagers).to_dicts() == wagers
    assert pandas.DataFrame(wagers)["net"].to_list() == ["10"]


def test_a_notebook_shows_tables_and_pictures():
    show = pytest.importorskip("IPython.core.formatters").DisplayFormatter().format
    for make, _ in RESULTS.values():
        assert "<table" in show(make())[0]["text/html"]
    game = play(GAME, "T 9 T 9")
    hand = game.view().active_hand
    for drawn in (game, game.view(), hand, hand.cards[0]):
        assert show(drawn)[0]["image/svg+xml"].startswith("<svg")


def test_a_sheet_has_a_row_for_each_figure():
    sheet = par_sheet(GAME)
    values = pandas.DataFrame(sheet.to_rows()).set_index(["section", "name"])["value"]
    assert (values.dtype, values["distribution", "1.5"]) == (float, sheet.distribution[1.5])


def test_odds_are_not_written_as_a_time_of_day():
    effects = compare_rules(GAME, GAME.replace(blackjack_pays="6:5"))
    assert effects.to_csv().splitlines()[1].startswith('blackjack_pays,"""3:2""","""6:5""",')
    assert compare_rules(Rules(), Rules()).to_csv() == "option,before,after,alone,in_turn\n"


def test_a_report_that_1_1_pickled_has_its_table():
    _, old, _ = pickle.loads((DATA / "pickles" / "1.1.pickle").read_bytes())["figures"]
    assert old.by_true_count.to_csv().startswith("true_count,rounds,")
