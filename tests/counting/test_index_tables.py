"""Tables of index plays as people publish them, most with no direction."""

import itertools
import pickle

import pytest

from blackjack_rules import BlackjackWarning, ChartError, InputError, Rules, presets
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


@pytest.mark.parametrize("line", ["13,2,stand,-1,from", "15,10,surrender,0,from"])
def test_a_play_that_the_chart_always_makes_warns_once(line):
    plays = IndexPlays.from_csv(f"row,upcard,action,index,when\n{line}")
    with pytest.warns(BlackjackWarning, match="changes nothing") as caught:
        assert set(charts_of(plays)) == {CHART}
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("play", "rival"),
    [
        (IndexPlay("15", "10", "hit", 0, below=True), "surrender"),
        (IndexPlay("10", "10", "double", 4, instead_of="stand"), "hit"),
    ],
)
def test_a_play_that_would_never_be_made_is_refused(play, rival):
    with pytest.raises(InputError, match=f"instead_of='{rival}'"):
        IndexPlays([play]).chart_at(CHART, 0)


@pytest.mark.parametrize("line", ["A7;2;1;double", "A7\t2\t1\tdouble", "A,7,2,1,double"])
def test_a_line_with_another_separator_is_read(line):
    expected = IndexPlays.from_csv(BARE + "soft 18,2,1,double")
    assert IndexPlays.from_csv(f"{BARE}From a book; page 3; revised\n{line}") == expected
    assert IndexPlays.from_csv("type," + BARE + "Soft,18,2,1+,D") == expected


STAND = "16,10,0,stand\n"


@pytest.mark.parametrize(
    "line",
    [
        "12 3 2 stand",
        "12v3 stand at 2",
        "stand 12 3 +2",
        "Stand on 12 against a 3",
        "Double soft 19 when the dealer shows a 5",
        "At +3, take insurance",
        "Take insurance at 3",
        "12/3 stand 2",
        "12x3 S 2",
        "12-3: +2",
        "Stand 12 on 3 from 2",
        "Ins. +3",
        "Take insurance at three or more",
        "Always take insurance",
        "Stand on 12 if the dealer's upcard is a 3 and the count is 2 or more",
        "Insurance,A,,",
        "12,3,2,stand,,12,2,3,stand",
    ],
)
def test_a_play_that_is_not_read_is_refused_by_its_line(line):
    with pytest.raises(ChartError, match=r"^line 3: "):
        IndexPlays.from_csv(BARE + STAND + line)
    for mark in ("#", "# "):
        assert len(IndexPlays.from_csv(BARE + STAND + mark + line)) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("12,3,2,stand\n" + BARE + STAND, "line 1: .*above the header"),
        (BARE, "line 1: .*no plays"),
        (f"{BARE.strip()},,{BARE}{STAND.strip()},,12,3,2,stand", "line 1: has two columns"),
        (f"{BARE.strip()},,,,,\n{STAND.strip()},,12,3,2,stand", "line 2: .*under no heading"),
        ("Index,hand,dealer,TC,play\n1," + STAND, r"line 1: .*columns=\{'TC': 'index'\}"),
        (f"side,{BARE}player,{STAND}", "line 2: the column 'side' .*not 'player'"),
        (f"{BARE}{STAND}Wong, Professional Blackjack, 12, 1994", "line 3: .*with #"),
        (f"{BARE}{STAND}Wong, Professional Blackjack, Pi Yee, 1994, 12", "line 3: .*with #"),
        (f"soft?,{BARE}yes,19,5,1,double", "line 1: "),
        (f"#,{BARE}1,{STAND}#2,12,3,2,stand", "line 3: .*numbered row or a note"),
        (BARE + STAND + "16,10,4,stand", "line 3: .*line 2 another index"),
        (BARE + "Hands with an ace\n19,5,1,double", "line 3: .*what kind of hand"),
        (BARE + "Soft totals\n19,5,1,double\nThe rest\n" + STAND, "line 5: .*what kind of hand"),
    ],
)
def test_a_table_with_two_readings_or_none_is_refused(text, cause):
    with pytest.raises(ChartError, match=cause):
        IndexPlays.from_csv(text)


@pytest.mark.parametrize(
    "note",
    [
        "Source: Schlesinger, Blackjack Attack, 3rd ed., p. 213",
        "Wong, Professional Blackjack, 1994",
        "6 decks, dealer hits soft 17, double after split, insurance pays 2:1",
        "Dealer stands on soft 17, split pairs up to 4 hands, no resplitting aces",
        "Stand at or above the index, otherwise hit",
        "Illustrious 18 and Fab 4 surrender",
    ],
)
def test_a_note_changes_no_play(note):
    plays = IndexPlays.from_csv(f"{note}\n{BARE}{note}\n{STAND}{note}")
    assert plays == IndexPlays.from_csv(BARE + STAND)


@pytest.mark.parametrize(
    "title",
    [
        "Ace hands",
        "A-x hands",
        "Hard and soft totals",
        "What to do at a high count with a hand that is soft",
        "The deviations for soft totals are left out",
    ],
)
def test_a_bare_number_is_refused_under_a_title_that_leaves_it_in_doubt(title):
    with pytest.raises(ChartError, match=r"^line 3: .*what kind of hand"):
        IndexPlays.from_csv(f"{title}\n{BARE}19,5,1,double")
    assert len(IndexPlays.from_csv(f"{title}\n{BARE}A8,5,1,double")) == 1


@pytest.mark.parametrize("first", [0, 1])
def test_row_numbers_are_not_taken_for_indices(first):
    cells = ["15,10", "15,A", "15,9", "14,10"]
    rows = "".join(f"\n{number},{cell},surrender" for number, cell in enumerate(cells, first))
    with pytest.raises(ChartError, match=r"row numbers in its column 'Index', from line 2"):
        IndexPlays.from_csv("Index,hand,dealer,play" + rows)
    plays = IndexPlays.from_csv("count,hand,dealer,play" + rows)
    assert [play.index for play in plays] == list(range(first, first + 4))
    assert IndexPlays.from_csv("Index,hand,dealer,play" + rows, columns={"Index": "index"}) == plays
    assert IndexPlays.from_csv(plays.to_csv()) == plays


@pytest.mark.parametrize("heading", ["side", "Condition", "when", "below", "Total", "gain"])
def test_the_error_for_a_column_in_another_sense_shows_how_to_skip_it(heading):
    text, columns = f"{heading},{BARE}left,{STAND}", {heading: "notes"}
    with pytest.raises(ChartError, match=f"the column '{heading}' .*columns={columns}"):
        IndexPlays.from_csv(text)
    assert IndexPlays.from_csv(text, columns=columns) == IndexPlays.from_csv(BARE + STAND)


@pytest.mark.parametrize(
    "title",
    [
        "Soft totals",
        "SOFT,,,",
        "Soft,,,,checked",
        "## Soft hands",
        "# Soft totals: double from +1",
        "Table 2: Index plays for soft totals, 6 decks, H17",
        "These are the deviations for the soft totals:",
        "Deviations for soft hands when dealer hits soft 17",
    ],
)
def test_a_title_says_what_a_bare_number_is(title):
    text = (
        f"Dealer hits soft 17\n{BARE}{STAND}{title}\n19,5,1,double\n#19,6,1,double\n19,4,3,double"
    )
    plays = IndexPlays.from_csv(text + "\nPairs\n10,5,5,split\nSurrenders\n14,10,3,surrender")
    assert [play.row for play in plays] == ["hard 16", "soft 19", "soft 19", "pair 10", "hard 14"]


@pytest.mark.parametrize(
    "text",
    [
        "Player Hand,Dealer Up Card,True Count Threshold,Action\n12,2,3,Stand\n9,7,3,Double",
        "| # | Play | Index (TC) | Deviation (at or above the index) |\n|-|-|-|-|\n"
        "| 1 | 12 vs 2 (hard) | **+3** | Stand (else hit) |\n| 2 | 9 v 7 | 3 | D instead of H |",
        "# Mine\n| Play | Basic | Deviation | Index |\n| 12 vs 2 | Hit | Stand | TC ≥ +3 |\n"
        "## Doubles\n| Index | Hand | Action |\n| 3+ | 9 vs 7 | Double |",
        ",hand,dealer,TC,play\n0,12,2,3,stand\n1,9,7,3,double",
    ],
)
def test_headings_and_remarks_as_people_write_them(text):
    expected = IndexPlays.from_csv(BARE + "12,2,3,stand\n9,7,3,double")
    assert charts_of(IndexPlays.from_csv(text)) == charts_of(expected)


@pytest.mark.parametrize(
    ("header", "columns"),
    [
        ("hand,dealer,Trigger,play", {"Trigger": "index"}),
        ("hand,Bank,count,play", {"Bank": "upcard"}),
        ("hand,dealer,count,play,Author", {"Author": "notes"}),
        ("hand,dealer,TC,play,Index", {"Index": "index"}),
    ],
)
def test_the_error_for_a_heading_shows_a_call_that_names_it(header, columns, tmp_path):
    (path := tmp_path / "plays.csv").write_text(
        f"{header}\n16,10,0,stand" + ",0" * (header.count(",") - 3)
    )
    with pytest.raises(ChartError) as caught:
        IndexPlays.load(path)
    assert f"IndexPlays.load(path, columns={columns})" in str(caught.value)
    assert IndexPlays.load(path, columns=columns) == IndexPlays.from_csv(BARE + STAND)


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Hand (soft),dealer,TC,play\n19,5,1,double", "soft 19,5,1,double"),
        ("Player hand (soft totals),dealer,TC,play\n19,5,1,double", "soft 19,5,1,double"),
        ("Hand (pair),dealer,TC,play\n10,6,4,split", "pair 10,6,4,split"),
        (f"{BARE}Softs\n19,5,1,double", "soft 19,5,1,double"),
        ("hand,dealer,TC (at most),play\n13,2,-2,hit", "13,2,-1,hit"),
        ("hand,dealer,TC (max),play\n13,2,-2,hit", "13,2,-1,hit"),
        ("hand,dealer,TC (exceeds),play\n12,2,2,stand", "12,2,3,stand"),
        ("hand,dealer,TC (or fewer),play\n13,2,-2,hit", "13,2,-1,hit"),
        ("hand,dealer,TC (greater than),play\n12,2,2,stand", "12,2,3,stand"),
        ("hand (total),dealer (up card),TC (Hi-Lo; 6 decks),play (H17)\n12,2,3,S", "12,2,3,stand"),
        ("Play at or below the count\nhand,dealer,TC,play\n13,2,<=-2,hit", "13,2,-1,hit"),
        (f"Stand at a count greater than or equal to this\n{BARE}12,2,3,S", "12,2,3,stand"),
        (f"# Play at or below the count\n{BARE}13,2,-1,hit", "13,2,-1,hit"),
    ],
)
def test_words_in_brackets_are_read(text, meant):
    assert IndexPlays.from_csv(text) == IndexPlays.from_csv(BARE + meant)


@pytest.mark.parametrize(
    "header",
    [
        "hand,dealer,TC (per half deck),play",
        "hand (with an ace),dealer,TC,play",
        "hand (hard or soft),dealer,TC,play",
        "hand,dealer (both cards),TC,play",
        "hand,dealer,TC,play (never)",
    ],
)
def test_words_in_brackets_that_are_not_known_are_refused_until_the_column_is_named(header):
    text, names = f"{header}\n13,2,-1,hit", ("row", "upcard", "index", "action")
    with pytest.raises(ChartError, match=r"line 1: .*columns="):
        IndexPlays.from_csv(text)
    named = IndexPlays.from_csv(text, columns=dict(zip(header.split(","), names, strict=True)))
    assert named == IndexPlays.from_csv(BARE + "13,2,-1,hit")


@pytest.mark.parametrize(
    "note",
    ["Make these plays at or below the count shown", "Deviate when the count exceeds the index"],
)
def test_a_note_that_puts_the_index_on_its_other_side_is_refused(note):
    with pytest.raises(ChartError, match=r"line 1: .* 'direction'"):
        IndexPlays.from_csv(f"{note}\n{BARE}13,2,-2,hit")


def test_columns_must_map_to_known_ones():
    with pytest.raises(InputError, match="'trigger' is none of row, action, index"):
        IndexPlays.from_csv(BARE + STAND, columns={"count": "trigger"})


@pytest.mark.parametrize(
    ("line", "rules"),
    [
        ("15,10,0,surrender", Rules()),
        ("15,A,1,surrender", Rules(surrender="late", surrender_vs_ace=False)),
        ("9,2,1,double", Rules(double_totals=(10, 11))),
        ("TT,5,5,split", Rules(max_hands=1)),
        ("insurance,A,3,insure", Rules(insurance=False, even_money=False)),
    ],
)
def test_a_play_that_the_game_does_not_allow_is_refused(line, rules):
    text = BARE + STAND + line
    assert IndexPlays.from_csv(text, rules=Rules(surrender="late")) == IndexPlays.from_csv(text)
    with pytest.raises(ChartError, match=r"^line 3: these rules do not allow"):
        IndexPlays.from_csv(text, rules=rules)


def test_saved_plays_open_whole_even_if_there_are_none_or_two_for_one_thing():
    twice = [IndexPlay("TT", "5", "split", index, below=True) for index in (4, 5)]
    for plays in (IndexPlays(), IndexPlays(twice)):
        assert IndexPlays.from_csv(plays.to_csv()) == plays


def test_the_number_of_plays_and_of_lines_is_limited():
    assert len(IndexPlays.from_csv(BARE + STAND * 5000)) == 5000
    with pytest.raises(ChartError, match="more plays than the limit of 5,000"):
        IndexPlays.from_csv(BARE + STAND * 5001)
    with pytest.raises(ChartError, match="more lines than the limit of 20,000"):
        IndexPlays.from_csv(BARE + "x\n" * 20_000)


@pytest.mark.parametrize(
    "line",
    [
        "Insurance,,+3,Take Insurance",
        "insurance vs A,,3+,Yes",
        "insurance,11,3,Decline",
        "Insurance,-,TC >= 3,Take",
        "Any,A,3,Insurance",
    ],
)
def test_insurance_as_people_write_it(line):
    assert list(IndexPlays.from_csv(BARE + line)) == [IndexPlay("insurance", "A", "insure", 3)]


def test_what_is_no_table_of_boundaries_is_refused():
    with pytest.raises(ChartError, match="save its sheet as CSV"):
        IndexPlays.from_csv(b"PK\x03\x04\x14\x00")
    with pytest.raises(InputError, match="cannot be a boundary"):
        IndexPlay("keep hard 11", "10", "keep", 1, total=19, boundary=True)
