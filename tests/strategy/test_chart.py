import pickle
import re
from html.parser import HTMLParser
from itertools import product

import pytest
from hypothesis import given

from blackjack_rules import Action, ChartError, Hand, InputError, PlayerHand, Rules, presets
from blackjack_rules._rulebook.dealer import DealerState
from blackjack_rules._rulebook.from_cards import state_as_told
from blackjack_rules.strategy import Chart, basic_strategy
from blackjack_rules.strategy._chart import policy_of
from tests.generators import seeds
from tests.helpers import play
from tests.round.test_properties import courses
from tests.strategy.charts import random_chart

POWER = basic_strategy(presets.POWER)
CSV = POWER.to_csv()


@pytest.mark.parametrize(
    ("cards", "actions", "advice"),
    [
        ("5 6 6", "", "power_double"),
        ("8 6 8 3", "split", "double"),
        ("8 T 8 3", "split", "hit"),
        ("2 6 3 6", "hit", "hit"),
        ("A 6 8", "", "power_double"),
        ("A 6 2 6", "hit", "stand"),
        ("T 6 6", "", "power_split"),
        ("8 6 8", "", "split"),
        ("8 6 8 8", "power_split", "stand"),
        ("6 T 9", "", "hit"),
        ("5 6 6 8", "power_double", "keep"),
        ("5 6 6 7", "power_double", "replace"),
        ("2 T 2 2 2 2 3 4", "hit hit hit hit hit", "hit"),
        ("T T 7", "", "stand"),
        ("T A T", "", "decline"),
    ],
)
def test_advice(cards, actions, advice):
    assert POWER.advise(play(presets.POWER, cards, actions).view()) == advice


def test_an_early_surrender_follows_the_cells_first_letter():
    chart, rules = basic_strategy(presets.ATLANTIC_CITY), Rules(surrender="early")
    assert chart.advise(play(rules, "T T 6 9").view()) == "surrender"
    assert chart.advise(play(rules, "8 T 8 9").view()) == "decline"


@given(courses(), seeds)
def test_any_chart_gives_a_legal_action_in_any_game(course, seed):
    for chart in (POWER, random_chart(seed % 20)):
        for game in course[:-1]:
            assert chart.advise(game.view()) in game.legal_actions


@pytest.mark.parametrize(
    ("doubles", "legal"),
    [(0, "hit stand double"), (0, "hit stand split power_split surrender"), (1, "stand rescue")],
)
def test_a_charts_sorted_memory_of_a_hand_plays_as_the_cards_in_their_own_order(doubles, legal):
    chart, legal = random_chart(3), tuple(sorted(map(Action, legal.split()), key=[*Action].index))
    for size in (2 + doubles, 3 + doubles):
        for values in product((1, 2, 5, 6, 10), repeat=size):
            hand = PlayerHand(values, doubles=doubles)
            state = state_as_told(Rules(), hand.cards, doubles=doubles)
            for upcard in ("4", "T"):
                plain = policy_of(chart).plays(state, [DealerState.of(Hand(upcard).cards)], legal)
                assert [chart.choose(hand, upcard, legal)] == plain


def test_what_cannot_be_advised_is_refused():
    with pytest.raises(InputError, match="over"):
        POWER.advise(play(Rules(), "A 9 K 8").view())
    with pytest.raises(InputError, match="RoundView"):
        POWER.advise(play(Rules(), "T 9 6 8"))
    with pytest.raises(InputError, match="not the legal actions"):
        POWER.choose("T 6", "T", ["hit", "fold"])
    with pytest.raises(InputError, match="not the legal actions"):
        POWER.choose("T 6", "T", ["stand", ["hit"]])


def test_round_trips(tmp_path):
    POWER.save(tmp_path / "chart.csv")
    copies = (
        Chart.load(tmp_path / "chart.csv"),
        Chart(POWER.to_dict()),
        pickle.loads(pickle.dumps(POWER)),
    )
    assert set(copies) == {POWER}


def reordered(text):
    rows = [line.split(",") for line in text.splitlines()]
    return "\n".join(",".join([row[0], *row[:0:-1]]) for row in [rows[0], *rows[:0:-1]])


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.replace(",", ";").replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace(",", "\t").encode("utf-16"),
        lambda text: "sep=;\n" + text.replace(",", " ; "),
        lambda text: text.upper(),
        lambda text: text.lower().replace(",10,a", ",t,11").replace("pair 10", "pair T"),
        lambda text: (
            "My chart, 6 decks,,\n\n" + text.replace("\n", ",,\n,,,\n") + "Checked today\n"
        ),
        lambda text: re.sub(r"[^,\n]+", r'"\g<0>"', text),
        lambda text: "".join(f",{line}\n" for line in text.splitlines()),
        lambda text: text.replace(
            "soft 12", "Soft totals\n" + text.partition("\n")[0] + "\nsoft 12"
        ),
        lambda text: text.replace(",18", ",18.0"),
        reordered,
    ],
)
def test_a_spreadsheets_file_reads_like_a_clean_one(resave):
    assert resave(CSV) != CSV
    assert Chart.from_csv(resave(CSV)) == POWER


def test_every_bad_cell_is_named_by_row_and_column(tmp_path):
    text = CSV.replace("hard 4,H,H", "hard 4,,Q").replace("hard 5,H", "hard 5,P")
    text = text.replace("hard 8,", "hrad 8,").replace("keep hard 9,18", "keep hard 9,H")
    (tmp_path / "mine.csv").write_text(text + "pair 9,S,S,S,S,S,S,S,S,S\n")
    with pytest.raises(ChartError, match=r"mine\.csv: ") as caught:
        Chart.load(tmp_path / "mine.csv")
    assert [(place, cause[:17]) for place, cause in caught.value.problems] == [
        ("row 'hard 4', column 2", "the cell is empty"),
        ("row 'hard 4', column 3", "'Q' is not a play"),
        ("row 'hard 5', column 2", "'P' is not a play"),
        ("row 'hrad 8'", "unknown row: writ"),
        ("row 'keep hard 9', column 2", "'H' is not the lo"),
        ("row 'pair 9', column A", "the cell is empty"),
        ("row 'hard 8'", "is missing"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no header"),
        (CSV.replace(",10,A", ",10"), "one column for the upcard A"),
        (CSV.replace("hard 4,", "hard 4,S,"), "past the header"),
        ("x" * 300_000, "larger than the limit"),
        (CSV + '"' + "x" * 140_000, "field larger"),
    ],
    ids=range(5),
)
def test_a_file_that_is_no_chart_is_refused(text, cause):
    with pytest.raises(ChartError, match=cause):
        Chart.from_csv(text)


def test_files_that_cannot_be_used_are_refused(tmp_path):
    with pytest.raises(ChartError, match="cannot be read"):
        Chart.load(tmp_path / "gone.csv")
    with pytest.raises(ChartError, match="cannot be written"):
        POWER.save(tmp_path)
    with pytest.raises(ChartError, match="maps each row"):
        Chart({"hard 4": "HHHHHHHHHH"})


def test_text_reads_the_same_without_its_colour():
    plain, colored = str(POWER), POWER.to_text(color=True)
    assert "\x1b" not in plain
    assert re.sub(r"\x1b\[[\d;]*m", "", colored).split() == plain.split() != colored.split()
    assert re.search(r"hard 11 +Wdh( Wdh){7} Wh  Wh\n", plain)


def test_html_holds_every_cell_as_text():
    words = []
    parser = HTMLParser()
    parser.handle_data = words.append
    parser.feed(POWER._repr_html_())
    for label, cells in POWER.to_dict().items():
        at = words.index(label) + 1
        assert words[at : at + 10] == list(cells.values())
