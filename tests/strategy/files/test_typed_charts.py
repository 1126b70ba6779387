"""Charts as people type them. Each is one of our own, retyped."""

import random
import re

import pytest

from blackjack_rules import ChartError, InputError, Rules, presets
from blackjack_rules.strategy import Chart, basic_strategy
from blackjack_rules.strategy._basic import SHIPPED
from tests.helpers import long_except
from tests.strategy.charts import random_chart

pytestmark = pytest.mark.filterwarnings("error")

CHART = basic_strategy(presets.ATLANTIC_CITY)
CSV = CHART.to_csv()
POWER = basic_strategy(presets.POWER)
NO_DOUBLE_AFTER_SPLIT = Rules(double_after_split=False)

LABELS = {
    "hard": ["hard {n}", "{n}", "H{n}", "{n}H", "Hard-{n}", "{n}.0", "**{n}**"],
    "soft": ["soft {n}", "A{c}", "A,{c}", "A-{c}", "A:{c}", "{c}, A", "S{n}", "{n}S", "{n} soft"],
    "pair": ["pair {c}", "{c}{c}", "{c},{c}", "{c}-{c}", "{c}/{c}", "P{c}", "Pair of {c}s", "{c}s"],
}
LABELS["pair"] += ["{c}:{c}", "P{c},{c}"]
TITLES = {
    "hard": ["Hard totals", "HARD", "## Hard hands"],
    "soft": ["Soft totals", "Soft", "Table 2: Soft hands (with an ace)"],
    "pair": ["Pairs", "Splits", "**Pair splitting**"],
}
CELLS = [
    {},
    {"Dh": "D", "Rh": "R", "P": "SP"},
    {"Dh": "DD", "Ds": "D", "Rh": "Sr"},
    {"Dh": "D/H", "Ds": "D / S", "Rh": "R/H"},
    {"Dh": "D-H", "Ds": "D-S", "Rh": "U-H"},
    {"Rh": "Uh"},
    {"H": "Hit", "S": "Stand", "P": "Split", "Dh": "Double", "Ds": "Double or stand"},
    {"Dh": "Double down", "Ds": "Double if allowed else stand", "Rh": "Surrender"},
]
HEADERS = [
    "2 3 4 5 6 7 8 9 10 A",
    "2 3 4 5 6 7 8 9 T 11",
    "2 3 4 5 6 7 8 9 10 J Q K A",
    "Two Three Four Five Six Seven Eight Nine Ten Ace",
]
LAYOUTS = [
    ",".join,
    ";".join,
    "\t".join,
    lambda cells: ",".join(f'"{cell}"' for cell in cells),
    lambda cells: f"| {' | '.join(cells)} |",
    lambda cells: " ".join(cell.ljust(5) for cell in cells),
]


def retype(seed):
    """Type the chart with a mix of habits."""
    pick = random.Random(seed).choice
    layout, words, upcards = pick(LAYOUTS), pick(CELLS), pick(HEADERS).split()
    has_header, has_titles, is_short, has_yes_no = (pick([True, False]) for _ in range(4))
    header = [layout([pick(["hand", "", "Your hand"]), *upcards])] * has_header
    header += [layout(["---"] * (len(upcards) + 1))] * pick([0, has_header])
    lines = [pick(["", "6 decks, dealer stands on soft 17", '# Sam said,"never insure'])]
    lines += header * (not has_titles)
    for kind in LABELS:
        label = pick(LABELS[kind] + ["{n}"] * 3 * has_titles)
        rows = {}
        for name, plays in CHART.to_dict().items():
            if name.startswith(kind) and name != "soft 12":
                n = name.split()[1]
                rows[name] = label.format(n=n, c=int(n) - 11 if kind == "soft" else n), plays
        if is_short and kind == "hard":
            rows = {f"hard {n}": rows[f"hard {n}"] for n in range(8, 18)}
            rows["hard 8"] = pick(["8", "5-8", "8 or less", "≤8"]), rows["hard 8"][1]
            rows["hard 17"] = pick(["17", "17+", "17 to 20", "17 and up"]), rows["hard 17"][1]
        lines += ["", pick(TITLES[kind]), *header] * has_titles
        for name, plays in list(rows.values())[:: pick([1, -1])]:
            cells = [words.get(cell, cell) for cell in plays.values()]
            if kind == "pair" and has_yes_no:
                cells = ["Y" if cell == "P" else "N" for cell in plays.values()]
            lines.append(layout([name, *cells[:9], *cells[8:9] * (len(upcards) - 10), cells[9]]))
    lines.append(pick(["", "H = hit, S = stand, D = double", "Key: P split", "Checked, in May"]))
    return pick([str, str.lower, str.upper])("\n".join(lines))


def plays_of(chart):
    hands = [f"{a} {b}" for a in "A23456789T" for b in "A23456789T" if a <= b]
    choices = (["hit", "stand"], ["hit", "stand", "double", "split", "surrender"])
    return [
        chart.choose(hand, upcard, actions)
        for hand in hands
        for upcard in "A23456789T"
        for actions in choices
    ]


def with_row(name, cell, label=None, text=CSV):
    """Give a row one play against a 2, and perhaps another label."""
    changed, count = re.subn(rf"(?m)^{name},\w+", f"{label or name},{cell}", text)
    assert count == 1
    return changed


def problems_in(text):
    with pytest.raises(ChartError) as caught:
        Chart.from_csv(text)
    return [f"{place}: {cause}" for place, cause in caught.value.problems]


@pytest.mark.parametrize(
    "seeds", long_except((range(at, at + 30) for at in range(0, 300, 30)), range(30))
)
def test_any_mix_of_habits_plays_like_the_clean_chart(seeds):
    expected = plays_of(CHART)
    for chart, seed in {Chart.from_csv(retype(seed)): seed for seed in seeds}.items():
        assert plays_of(chart) == expected, retype(seed)


@pytest.mark.parametrize("color", [False, True])
@pytest.mark.parametrize("name", SHIPPED)
def test_a_printed_chart_reads_back(name, color):
    chart = basic_strategy(SHIPPED[name])
    assert Chart.from_csv(chart.to_text(color=color)) == chart


@pytest.mark.parametrize("seed", range(5))
def test_every_kind_of_row_reads_back_printed_or_with_no_header(seed):
    chart = random_chart(seed)
    assert Chart.from_csv(str(chart)) == Chart.from_csv(chart.to_csv().partition("\n")[2]) == chart


@pytest.mark.parametrize(
    ("name", "typed", "cell"),
    [
        ("hard 11", "D", "Dh"),
        ("soft 17", "D", "Dh"),
        ("soft 18", "D", "Ds"),
        ("soft 19", "Double", "Ds"),
        ("hard 16", "R", "Rh"),
        ("hard 16", "Sr", "Rh"),
        ("hard 17", "R", "Rs"),
        ("pair 8", "Surrender or split", "Rp"),
        ("pair 8", "Up", "Rp"),
        ("pair 8", "Usp", "Rp"),
        ("hard 17", "U", "Rs"),
        ("pair 8", "yes", "P"),
        ("pair 5", "D", "D"),
        ("hard 11", "Power double/D/H", "Wdh"),
    ],
)
def test_what_a_cell_means(name, typed, cell):
    assert Chart.from_csv(with_row(name, typed)).to_dict()[name]["2"] == cell


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("hard 16", "S/R"),
        ("hard 16", "H/S"),
        ("hard 16", "Y"),
        ("hard 16", "Rh*"),
        ("hard 17", "D"),
        ("hard 11", "W"),
        ("pair 8", "Sr"),
        ("pair 8", "S/P"),
    ],
)
def test_an_ambiguous_cell_is_named(name, typed):
    (problem,) = problems_in(with_row(name, typed))
    assert problem.startswith(f"row '{name}', column 2: '{typed}' ")


@pytest.mark.parametrize(
    ("typed", "without"), [("Ph", "H"), ("Pd", "Dh"), ("Ps", "S"), ("P/H", "H"), ("Y/N", "N")]
)
def test_the_rules_settle_a_split_that_needs_double_after_split(typed, without, tmp_path):
    (path := tmp_path / "chart.csv").write_text(with_row("pair 4", typed))
    assert Chart.load(path, rules=Rules()).to_dict()["pair 4"]["2"] == "P"
    assert Chart.load(path, rules=NO_DOUBLE_AFTER_SPLIT).to_dict()["pair 4"]["2"] == without


@pytest.mark.parametrize("typed", ["Y/N", "P/H", "Split or hit"])
def test_other_spellings_of_it_ask_for_the_rules(typed):
    assert problems_in(with_row("pair 4", typed)) == [
        f"row 'pair 4', column 2: '{typed}' depends on double after split: "
        "pass rules= to Chart.load, or write P, H or N (line 30)"
    ]
    with pytest.raises(InputError, match="rules must be of type Rules"):
        Chart.from_csv(CSV, rules="classic")


@pytest.mark.parametrize(("typed", "advice"), [("Ph", "rules="), ("Pd", "rules="), ("R", "Rp")])
def test_a_pair_with_two_readings_is_refused(typed, advice):
    text = with_row("pair 8", typed, "88", text=with_row("pair 4", typed))
    assert [advice in problem for problem in problems_in(text)] == [True, True]
    rows = CHART.to_dict()
    rows["pair 7"]["8"] = typed
    with pytest.raises(ChartError, match=advice):
        Chart(rows)


@pytest.mark.parametrize(("mark", "without"), [("Ph", "H"), ("Pd", "Dh"), ("Ps", "S")])
def test_the_rules_settle_a_mark_in_a_file_that_the_library_saved_too(mark, without):
    text = with_row("pair 6", mark)
    charts = [Chart.from_csv(text, rules=rules) for rules in (None, Rules(), NO_DOUBLE_AFTER_SPLIT)]
    assert [chart.to_dict()["pair 6"]["2"] for chart in charts] == [mark, "P", without]


def test_a_published_mark_is_refused_in_a_file_that_the_library_saved_too():
    text = CSV.replace("pair 4,H,H,H,P,P", "pair 4,H,H,H,Ph,Ph")
    assert ["pass rules=" in problem for problem in problems_in(text)] == [True, True]


@pytest.mark.parametrize("rules", [None, Rules(), NO_DOUBLE_AFTER_SPLIT])
def test_a_split_of_tens_does_not_depend_on_the_game(rules):
    chart = Chart.from_csv(with_row("pair 10", "Ps", "TT"), rules=rules)
    assert chart.choose("T T", "2", ["hit", "stand", "split"]) == "split"


@pytest.mark.parametrize(("typed", "otherwise"), [("Phs", "hit"), ("Psh", "stand")])
def test_a_third_letter_makes_the_second_a_plain_fallback(typed, otherwise):
    chart = Chart.from_csv(with_row("pair 7", typed, "77"), rules=NO_DOUBLE_AFTER_SPLIT)
    assert chart.choose("7 7", "2", ["hit", "stand", "split"]) == "split"
    assert chart.choose("7 7", "2", ["hit", "stand"]) == otherwise


@pytest.mark.parametrize("cell", ["S", "see notes"])
def test_a_court_card_that_differs_from_the_ten_is_refused(cell):
    text = CSV.replace(",A\n", ",A,J,Q,K\n").replace("\nhard 13", f",H,,{cell}\nhard 13")
    (problem,) = problems_in(text)
    assert re.fullmatch(r"row 'hard 12', column K: .*\(line 10\)", problem)


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("13-15", "hard 13, hard 14, hard 15"),
        ("9\N{EN DASH}11", "hard 9, hard 10, hard 11"),
        ("10-11", "hard 10, hard 11"),
        ("A2-A3", "soft 13, soft 14"),
        ("soft 13-14", "soft 13, soft 14"),
        ("A,8+", "soft 19, soft 20"),
        ("22-33", "pair 2, pair 3"),
        ("K,Q", "pair 10"),
        ("Aces", "pair A"),
        ("1111", "pair A"),
    ],
)
def test_what_a_label_stands_for(label, names):
    rows = {name: row for name, row in CHART.to_dict().items() if name not in names.split(", ")}
    plays = dict.fromkeys(rows["hard 4"], "Wds")
    chart = Chart(rows | {label: plays})
    assert ", ".join(name for name, row in chart.to_dict().items() if row == plays) == names


@pytest.mark.parametrize("label", ["10-6", "10,6", "3", "23", "A", "88+", "16 (2 cards)"])
def test_a_label_that_is_no_row_is_named(label):
    (problem,) = problems_in(CSV + f'"{label}",,,,,,,,,R,R\n')
    assert problem.startswith(f"row '{label}': unknown row")


def test_rows_may_overlap_only_where_they_agree():
    assert Chart.from_csv(CSV + "17+" + ",S" * 10) == CHART
    assert problems_in(CSV + "16+" + ",S" * 10) == [
        "row '16+': is given twice for hard 16 (line 38)"
    ]
    assert problems_in(CSV + "22" + ",S" * 10) == ["row '22' (pair 2): is given twice (line 38)"]


def test_pairs_by_their_totals_are_refused():
    text = re.sub(r"pair (\d+)", lambda card: str(2 * int(card[1])), CSV)
    assert problems_in(text.replace("\n4,", "\nPairs\n4,"))[0].startswith("row '12': unknown")


@pytest.mark.parametrize("name", ["hard 8", "hard 17", "soft 13", "soft 20", "pair 9"])
def test_other_rows_do_not_go_without_saying(name):
    assert problems_in(re.sub(f"{name},.*", "", CSV)) == [f"row '{name}': is missing"]


def test_each_table_may_order_its_columns_in_its_own_way():
    totals, mark, pairs = CSV.partition("pair 2,")
    rows = [
        line.split(",") for line in ["Pairs,2,3,4,5,6,7,8,9,10,A", *(mark + pairs).splitlines()]
    ]
    pairs = "\n".join(",".join([row[0].removeprefix("pair "), *row[:0:-1]]) for row in rows)
    assert Chart.from_csv(totals + pairs) == CHART
    assert Chart.from_csv(CSV.removeprefix("hand,")) == CHART


@pytest.mark.parametrize("name", ["Notes", "Two", "J"])
def test_an_empty_extra_column_is_skipped(name):
    assert Chart.from_csv(CSV.replace(",A\n", f",A,{name}\n")) == CHART


def test_columns_in_another_order_need_a_header():
    ace_first = re.sub(r"(?m)^([^,]+)(,.*)(,\w+)$", r"\1\3\2", CSV)
    assert Chart.from_csv(ace_first) == CHART
    assert "needs a header" in problems_in(ace_first.partition("\n")[2])[0]


@pytest.mark.parametrize("text", [str(POWER), POWER.to_csv().partition("\n")[2]])
@pytest.mark.parametrize("row", ["split 6\\+9", "keep hard 9"])
@pytest.mark.parametrize("cells", [r"\1", r"\1\2\2", r"\1\2?"], ids=["short", "long", "unknown"])
def test_a_mistake_in_an_optional_row_is_not_taken_for_a_note(text, row, cells):
    assert problems_in(re.sub(rf"({row})([ ,]+\w+)", cells, text))


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ('# Sam said,"never insure', ""),
        ('# Sam said,"never insure', '# and so on"'),
        ('"Never insure', '"Checked"'),
        ('"A note\nof two lines, hit\nor three",,', ""),
        ("16\n17+,,,\nA7\n2024", "Pair two"),
        ("Dealer shows 2 3 4 5 6 7 8 9 10 A", "# hard 16" + ",S" * 10),
    ],
)
def test_a_note_hides_no_rows(first, last):
    text = POWER.to_csv().replace("power split 5+10", f"{first}\npower split 5+10") + last
    assert Chart.from_csv(text) == POWER


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("{row}\n{chart}", 1),
        ('{chart}"It was\n{row}\nuntil May"', 39),
        ("{chart}12v3 stand", 38),
        ("Surrender 17 against an ace\n{chart}", 1),
        ("{chart}\nSurrender hard 17 if the dealer shows an ace", 39),
        ("{chart}hard 18: hit", 38),
        ("{chart}" + "soft 21" + ";H" * 10, 38),
        ("hand,2,3,4,5,6,7,8,9,10,A\n", 1),
    ],
)
def test_a_play_that_is_not_read_is_refused_by_its_line(text, line):
    (problem,) = problems_in(text.format(row="hard 16" + ",S" * 10, chart=CSV))
    assert re.search(rf"line {line}\b", problem)


@pytest.mark.parametrize(
    "line",
    [
        "Surrender 16 on 9, 10, A",
        "Surrender 17 if the dealer's upcard is an ace",
        "* Double soft 19 when the upcard is a 6",
        "Double 8 on 5 and 6",
        "Double 10 or 11 on 9",
        "Always double 10 and 11",
        "Stand on 16 with 3 or more cards",
        "Always split aces and eights",
        "Never split 10s",
        "Split A,A",
        "Remember to split a pair of 8s",
        "Surrender sixteen against nine",
        "Hit soft 17 if the upcard is a 7",
        "16 of three cards: stand",
        "Player 17, dealer A: surrender",
        "Dealer 10, player 16: stand",
        "You have 12, dealer shows a 3: stand",
        "Player stands on 16 when dealer shows 10",
        "Player hits 12 when dealer shows 4",
    ],
)
def test_a_play_in_words_is_refused_unless_it_is_made_a_note(line):
    with pytest.raises(ChartError, match=r"^line 38: .* as a row .* with #"):
        Chart.from_csv(CSV + line)
    assert Chart.from_csv(f"{CSV}# {line}") == CHART


@pytest.mark.parametrize(
    "note",
    [
        "H = Hit",
        "Dh = Double if allowed, else hit",
        "Table 4: Surrender",
        "Dealer hits soft 17, double after split, 6 decks",
        "4-8 decks / stand on soft 17 / late surrender 3:2",
        "Dealer must draw to 16 and stand on all 17s",
        "Double on 9, 10, 11 only",
        "Double on any two cards",
        "Split up to 4 hands, split aces once, no hit split aces",
        "Split aces get one card",
        "Aces may be split once",
        "21 after split is no blackjack",
        "Player 21 always wins, double after split",
        "Dealer stands on 17, and peeks if the dealer shows an ace",
    ],
)
def test_legends_titles_and_house_rules_are_skipped(note):
    assert Chart.from_csv(f"{note}\n{CSV}{note}") == CHART


def test_a_column_of_remarks_may_put_its_row_in_words():
    text = CSV.replace(",A\n", ",A,Notes\n").replace("\npair 9", ",Always split 8s\npair 9")
    assert Chart.from_csv(text) == CHART


@pytest.mark.parametrize("mark", ["#", "# "])
def test_a_row_may_be_made_a_note(mark):
    assert Chart.from_csv(f"{mark}16" + ",S" * 10 + f"\n{CSV}{mark}12v3 stand") == CHART


@pytest.mark.parametrize("heading", ["hand,2,3,4,5,6,7,8,9,10,A", "", "Notes" + ",Notes" * 10])
def test_tables_side_by_side_are_refused(heading):
    text = CSV.replace(",A\n", f",A,,{heading}\n").replace(
        "\nhard 5", ",,soft 21" + ",H" * 10 + "\nhard 5"
    )
    assert re.search(r"line [12]\b", problems_in(text)[0])


@pytest.mark.parametrize("label", ["17+", "17 and up", ">=17", "17-21"])
@pytest.mark.parametrize(
    "table", ["{}" + ",S" * 9 + ",Rs", "17" + ",S" * 10 + "\nSurrender\n{},,,,,,,,,,R"]
)
def test_a_surrender_in_an_open_ended_row_is_for_its_first_total(label, table):
    rows = Chart.from_csv(re.sub("hard (17|18|19|20),.*", "", CSV) + table.format(label)).to_dict()
    assert [rows[f"hard {total}"]["A"] for total in range(17, 21)] == ["Rs", "S", "S", "S"]


def test_fives_and_tens_with_no_row_are_played_as_their_totals():
    assert plays_of(Chart.from_csv(re.sub("pair (5|10),.*", "", CSV))) == plays_of(CHART)


def test_labels_may_name_the_play_or_carry_a_remark():
    text = re.sub(r"soft (1[3-9]|20)", lambda m: f"A-{int(m[1]) - 11} ({m[1]})", NO_SURRENDERS)
    text = text.replace("pair ", "split").replace(",P", ",Y")
    text += "surrender15" + ",N" * 8 + ",Y,N\nsurrender16" + ",N" * 7 + ",Y,Y,Y"
    assert Chart.from_csv(text) == CHART


def test_headings_may_name_the_dealer_or_be_mapped():
    header, _, rows = CSV.partition("\n")
    assert Chart.from_csv(header.replace(",", ",Dealer ") + "\n" + rows) == CHART
    assert Chart.from_csv(f"{header}s\n{rows}", columns={"As": "A"}) == CHART


def test_a_wide_header_and_blank_lines_are_read():
    assert Chart.from_csv(CSV.replace("\n", "," * 100_000 + "\n" * 100_000, 1)) == CHART


def test_an_error_stays_short():
    with pytest.raises(ChartError, match=r"; and \d+ more$") as caught:
        Chart.from_csv(CSV.replace(",H", ",\a" + "?" * 500))
    assert len(str(caught.value)) < 1000
    assert str(caught.value).isprintable()
    assert "more rows than the limit" in problems_in(CSV + "5,H\n" * 1000)[0]


def test_rows_for_hard_2_and_3_are_skipped():
    assert Chart.from_csv(CSV + "2" + ",H" * 10 + "\nhard 3" + ",Hit" * 10) == CHART


@pytest.mark.parametrize("layout", LAYOUTS[:-1])
def test_a_line_for_each_cell(layout):
    rows = CHART.to_dict()
    lines = [[play, name, upcard] for name in rows for upcard, play in rows[name].items()]
    text = "\n".join(map(layout, [["Action", "Player", "Dealer card"], *lines]))
    assert Chart.from_csv(text) == CHART
    assert "column A: the cell is empty" in problems_in(text.rpartition("\n")[0])[0]
    assert "given twice" in problems_in(f"{text}\n{layout(['S', 'AA', '11'])}")[0]


NO_SURRENDERS = CSV.replace("Rh", "H")


@pytest.mark.parametrize(
    "table",
    [
        "Late surrender\n15,,,,,,,,,SUR,\n16,,,,,,,,SUR,SUR,SUR\n",
        "Surrender,2,3,4,5,6,7,8,9,T,A\n15,N,N,N,N,N,N,N,N,Y,N\n16,N,N,N,N,N,N,N,Y,Y,Y\n",
        "Surrender\nhand,A,10,9\n14,,,\n15,-,R,-\nhard 16,R,R,R\n",
    ],
)
def test_a_table_of_surrenders_adds_to_the_others(table):
    header, _, rows = NO_SURRENDERS.partition("\n")
    assert Chart.from_csv(NO_SURRENDERS.replace("pair 2", "Pairs\n2") + table) == CHART
    assert Chart.from_csv(f"{header}\n{table}Hard totals\n{rows}") == CHART


def test_aligned_surrenders_need_a_mark_in_every_column():
    text = str(Chart.from_csv(NO_SURRENDERS)) + "\nSurrender\n"
    assert Chart.from_csv(text + "hand 9 10 A\n15 - R -\n16 R R R") == CHART
    assert "needs one mark" in problems_in(text + "15            R")[0]


def test_a_title_about_surrender_may_be_for_the_whole_chart():
    assert Chart.from_csv("Late surrender\n" + CSV.replace(",P", ",Y")) == CHART
    noted = CSV.replace("pair 8" + ",P" * 10, "Pairs\nSurrender is late\n8" + ",Y" * 10)
    assert Chart.from_csv(noted) == CHART


@pytest.mark.parametrize(
    ("name", "typed", "rules", "meaning"),
    [
        ("pair 8", "X", Rules(), "X means power_split"),
        ("pair 8", "X", None, "'X' is a Power Split"),
        ("pair 9", "X", presets.POWER, "X means power_split"),
        ("hard 16", "Xh", Rules(), "X means power_split"),
        ("hard 11", "Wh", Rules(), "W means power_double"),
    ],
)
def test_a_letter_that_may_not_be_a_power_move_is_refused(name, typed, rules, meaning):
    with pytest.raises(ChartError, match=f"row '{name}', column 2.*: {meaning}"):
        Chart.from_csv("My chart\n" + with_row(name, typed), rules=rules)


@pytest.mark.parametrize("rules", SHIPPED.values(), ids=SHIPPED)
def test_a_games_own_chart_and_usual_fallbacks_are_taken(rules):
    assert Chart.from_csv(basic_strategy(rules).to_csv(), rules=rules) == basic_strategy(rules)
    if rules.max_hands > 1:  # The usual chart splits.
        assert Chart.from_csv(CSV, rules=rules) == CHART


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (CSV.replace(",H", ",0").replace(",S", ",1"), "replace your own codes"),
        (re.sub(",[A-Z]h?", ",zz", CSV.partition("\n")[2]), "replace your own codes"),
        (b"PK\x03\x04\x14\x00", "save its sheet as CSV"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "save its sheet as CSV"),
    ],
    ids=["numbers", "no header", "xlsx", "xls"],
)
def test_a_private_code_or_a_workbook_is_told_what_to_do(data, advice):
    assert advice in problems_in(data)[0]
