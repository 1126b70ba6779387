"""Tables of index plays as people publish them, most with no direction."""

import itertools
import pickle

import pytest

from blackjack_rules import BlackjackWarning, ChartError, InputError, presets
from blackjack_rules.simulation import IndexPlay, IndexPlays
from blackjack_rules.strategy import Chart, basic_strategy

pytestmark = pytest.mark.filterwarnings("error")

CHART = basic_strategy(presets.ATLANTIC_CITY)
BARE = "hand,dealer,count,play\n"
# The hand, upcard and index; the plays below it and from it; and whether the chart makes the first.
TABLE = [
    ("16", "9", 5, "hit", "stand", True),
    ("12", "2", 3, "hit", "stand", True),
    ("13", "3", -2, "hit", "stand", False),
    ("12", "5", -2, "hit", "stand", False),
    ("9", "7", 3, "hit", "double", True),
    ("9", "3", -1, "hit", "double", False),
    ("A8", "6", 1, "stand", "double", True),
    ("TT", "6", 4, "stand", "split", True),
    ("99", "2", -3, "stand", "split", False),
    ("15", "9", 2, "hit", "surrender", True),
    ("15", "10", 0, "hit", "surrender", False),
]


def charts_of(plays, chart=CHART):
    return [plays.chart_at(chart, count) for count in range(-4, 7)]


def ways_played(plays):
    """What each hand of the table does at each count, with every choice and with few."""
    cards = {"16": "T 6", "15": "T 5", "13": "T 3", "12": "T 2", "9": "5 4"}
    return [
        chart.choose(cards.get(hand) or " ".join(hand), upcard, legal)
        for chart in charts_of(plays)
        for hand, upcard, *_ in TABLE
        for legal in (["hit", "stand"], ["hit", "stand", "double", "split", "surrender"])
    ]


def line_of(habit, hand, upcard, index, low, high, chart_plays_low):
    basic, departure = (low, high) if chart_plays_low else (high, low)
    sign, last = (">=", index) if chart_plays_low else ("<=", index - 1)
    threshold = {"double": "Double/Hit" if low == "hit" else "D/S"}.get(high, high.title())
    return {
        "departure": {"count": index, "play": departure},
        "threshold": {"True Count": f"{index:+}", "Play": threshold},
        "both plays": {"Index": index, "Basic Play": basic, "Deviation": departure},
        "basic and threshold": {"TC": index, "Basic": basic, "Action": threshold},
        "signs": {"direction": sign, "count": last, "play": departure},
        "signed threshold": {"direction": ">", "count": index - 1, "play": threshold},
        "signed index": {"index": f"{sign} {last}", "play": departure},
    }[habit]


HABITS = ["departure", "threshold", "both plays", "basic and threshold"]
HABITS += ["signs", "signed threshold", "signed index"]
LAYOUTS = [",".join, ";".join, lambda cells: f"| {' | '.join(cells)} |"]


@pytest.mark.parametrize("habit", HABITS)
def test_any_mix_of_habits_plays_like_the_plays_spelt_out(habit):
    expected = ways_played(
        IndexPlays(
            IndexPlay(hand, upcard, high, index, instead_of=low)
            if chart_plays_low
            else IndexPlay(hand, upcard, low, index, below=True, instead_of=high)
            for hand, upcard, index, low, high, chart_plays_low in TABLE
        )
    )
    for layout, is_joined in itertools.product(LAYOUTS, [False, True]):
        lines = [
            ({"Hand": f"{row[0]} vs {row[1]}"} if is_joined else {"Player": row[0], "vs": row[1]})
            | line_of(habit, *row)
            for row in TABLE
        ]
        rows = [lines[0], ["---"] * len(lines[0]), *(line.values() for line in lines)]
        plays = IndexPlays.from_csv("\n".join(layout(list(map(str, row))) for row in rows))
        assert ways_played(plays) == expected
        assert IndexPlays.from_csv(plays.to_csv()) == plays == pickle.loads(pickle.dumps(plays))


@pytest.mark.parametrize("cell", ["H", "Dh"])
def test_a_boundary_holds_whichever_play_the_chart_makes(cell):
    rows = CHART.to_dict()
    rows["hard 11"]["A"] = cell
    plays = IndexPlays.from_csv(BARE + "11,A,1,double")
    cells = [plays.chart_at(Chart(rows), count).to_dict()["hard 11"]["A"] for count in (0, 1)]
    assert (cells, str(plays)) == (["H", "Dh"], "hard 11 against A: double only from +1")


@pytest.mark.parametrize(
    ("lines", "row", "cells"),
    [
        ("16,10,0,stand\n16,10,0,hit", "hard 16", ["Rh", "Rs", "Rs"]),
        ("15,10,4,stand\n15,10,0,surrender", "hard 15", ["H", "Rh", "Rs"]),
        ("15,10,4,stand\n15,10,0,hit", "hard 15", ["H", "Rh", "Rs"]),
    ],
)
def test_two_plays_share_a_cell(lines, row, cells):
    plays = IndexPlays.from_csv(BARE + lines)
    assert [plays.chart_at(CHART, n).to_dict()[row]["10"] for n in (-1, 0, 4)] == cells


@pytest.mark.parametrize(
    "line", ["88,10,8,split,", "66,7,-4,hit,", "17,A,2,surrender,", "16,9,5,stand,surrender"]
)
def test_what_could_run_either_way_is_refused_by_line(line):
    with pytest.raises(ChartError, match=r"line 3: .*add a column 'when'"):
        IndexPlays.from_csv(f"hand,dealer,count,play,basic play\n12,2,3,stand,\n{line}")


@pytest.mark.parametrize(
    "line", ["13,2,stand,-1,from", "15,10,hit,0,below", "15,10,surrender,0,from"]
)
def test_a_stated_direction_is_kept_and_an_idle_play_warns_once(line):
    plays = IndexPlays.from_csv(f"row,upcard,action,index,when\n{line}")
    with pytest.warns(BlackjackWarning, match="changes nothing") as caught:
        assert set(charts_of(plays)) == {CHART}
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("line", ["A7;2;1;double", "A7\t2\t1\tdouble", "A,7,2,1,double"])
def test_a_line_with_another_separator_is_read(line):
    expected = IndexPlays.from_csv(BARE + "soft 18,2,1,double")
    assert IndexPlays.from_csv(f"{BARE}From a book; page 3; revised\n{line}") == expected
    assert IndexPlays.from_csv("type," + BARE + "Soft,18,2,1+,D") == expected


def test_a_line_that_cannot_be_split_warns():
    with pytest.warns(BlackjackWarning, match="line 2 is not read"):
        assert not IndexPlays.from_csv(BARE + "16 10 0 stand")


@pytest.mark.parametrize(
    "line", ["Insurance,,+3,Take Insurance", "insurance vs A,,3+,Yes", "insurance,11,3,Decline"]
)
def test_insurance_as_people_write_it(line):
    assert list(IndexPlays.from_csv(BARE + line)) == [IndexPlay("insurance", "A", "insure", 3)]


def test_what_is_no_table_of_boundaries_is_refused():
    with pytest.raises(ChartError, match="save its sheet as CSV"):
        IndexPlays.from_csv(b"PK\x03\x04\x14\x00")
    with pytest.raises(InputError, match="cannot be a boundary"):
        IndexPlay("keep hard 11", "10", "keep", 1, total=19, boundary=True)
