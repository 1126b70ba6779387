"""Index plays: worked out, typed, saved and played."""

import pickle

import pytest

from blackjack_rules import ChartError, InputError, Rules, presets
from blackjack_rules.analysis import house_edge
from blackjack_rules.simulation import (
    Count,
    CountingSystem,
    IndexPlay,
    IndexPlays,
    index_plays,
    simulate,
)
from blackjack_rules.strategy import Chart, basic_strategy
from tests.helpers import play

GAME = Rules(surrender="late", resplit_aces=True, penetration=0.75)
CHART = basic_strategy(presets.ATLANTIC_CITY)
TYPED = (
    "row,upcard,action,index,when\ninsurance,A,insure,3,\n16,T,stand,0,from\n13,2,hit,-1,below\n"
)
PLAYS = IndexPlays.from_csv(TYPED)


@pytest.fixture(scope="module")
def hi_lo():
    pytest.importorskip("numpy")
    return index_plays(GAME, "hi_lo")


@pytest.mark.long
@pytest.mark.parametrize(
    ("row", "upcard", "action", "published"),
    [
        ("insurance", "A", "insure", 3),
        ("hard 16", "10", "stand", 0),
        ("hard 12", "3", "stand", 2),
        ("hard 9", "2", "double", 1),
        ("pair 10", "5", "split", 5),
        ("hard 14", "10", "surrender", 3),
    ],
)
def test_hi_los_are_those_that_don_schlesinger_published(hi_lo, row, upcard, action, published):
    (found,) = (p for p in hi_lo if (p.row, p.upcard, p.action) == (row, upcard, action))
    assert (abs(found.index - published) <= 1, found.below) == (True, False)


def test_the_most_valuable_come_first_and_they_save(hi_lo, tmp_path):
    assert [p.gain for p in hi_lo] == sorted((p.gain for p in hi_lo), reverse=True)
    assert "insurance" in [p.row for p in hi_lo[:3]]
    hi_lo.save(tmp_path / "plays.csv")
    assert IndexPlays.load(tmp_path / "plays.csv") == hi_lo == pickle.loads(pickle.dumps(hi_lo))


@pytest.mark.long
@pytest.mark.parametrize("name", ["power", "european", "spanish_21", "free_bet", "double_exposure"])
def test_a_game_allows_all_the_plays_that_are_found_for_it(name):
    pytest.importorskip("numpy")
    rules = presets.get(name).replace(penetration=0.75)
    plays = index_plays(rules, "hi_lo")
    assert IndexPlays.from_csv(plays.to_csv(), rules=rules) == plays
    chart = plays.chart_at(basic_strategy(rules), 8)
    assert Chart.from_csv(chart.to_csv(), rules=rules) == chart


@pytest.mark.parametrize("count", [-1, 0, 6])
def test_a_stand_never_overrides_a_better_surrender(hi_lo, count):
    for plays in (hi_lo, PLAYS):
        chart = plays.chart_at(CHART, count)
        assert chart.choose("T 6", "T", ["hit", "stand", "surrender"]) == "surrender"
        assert chart.choose("T 4 2", "T", ["hit", "stand"]) == ("stand" if count >= 0 else "hit")


@pytest.mark.long
def test_the_chart_at_a_count_is_better_for_a_shoe_of_that_count(hi_lo):
    gone = list("23456") * 14 + list("789") * 12 + list("ATJQK") * 10
    count = Count(GAME, seen=gone).playing_count
    basic, best = basic_strategy(GAME), basic_strategy(GAME, removed=gone)
    edges = [house_edge(GAME, c, removed=gone) for c in (best, hi_lo.chart_at(basic, count), basic)]
    assert (count, edges) == (6, sorted(edges))
    assert edges[1] - edges[0] < 0.05 * (edges[2] - edges[0])


@pytest.mark.parametrize(("game", "name"), [("power", "ko"), ("free_bet", "zen")])
@pytest.mark.long
def test_they_gain_about_what_they_say_in_other_games(game, name):
    pytest.importorskip("numba")
    rules = presets.get(game).replace(decks=2, penetration=0.7)
    plays = index_plays(rules, name)
    plain, with_plays = (
        simulate(rules, 2e7, counting=CountingSystem(name, plays=used), seed=1)
        for used in ((), plays)
    )
    gain, error = plain.house_edge - with_plays.house_edge, plain.standard_error * 2**0.5
    assert 3 * error < gain == pytest.approx(sum(p.gain for p in plays), abs=3 * error)


def test_a_trainer_asks_for_the_play_at_a_count():
    system, view = CountingSystem(plays=PLAYS), play(Rules(), "T 2 3 9").view()
    counts = [Count(1, system, seen=seen) for seen in ("K K", "", "2 3 4")]
    assert [count.advise(CHART, view) for count in counts] == ["hit", "stand", "stand"]
    view = play(Rules(), "T A 3 9").view()
    assert [count.advise(CHART, view) for count in counts] == ["decline", "decline", "insure"]
    assert str(PLAYS).splitlines()[1:] == [
        "hard 16 against 10: stand from 0",
        "hard 13 against 2: hit below -1",
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(",", ";").replace("-1", "\u22121").encode("utf-16"),
        lambda text: "# My plays\n\n" + text.title().replace(",", " , ") + ",,,,\n",
        lambda text: text.replace("row,upcard,action,index", "Hand,Dealer,Play,Count"),
        lambda text: text.replace(",3,", ",+3.0,").replace("stand", "S"),
    ],
)
def test_a_file_as_people_save_it(save):
    assert IndexPlays.from_csv(save(TYPED)) == PLAYS


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("16,T,stand,0.5", "whole number"),
        ("16,T,stand,", "must be a number"),
        ("16,T,split,0", "not a play of the row hard 16"),
        ("16,X,stand,0", "not a column"),
        ("12-16,T,stand,0", "not one row"),
        ("16,T,stand,0,over", "the column 'when' must be"),
        ("16,T,stand,0,from,more", "more cells"),
        ("insurance,T,insure,3", "insurance is written"),
        ("keep hard 11,T,stand,3", "keep or replace"),
    ],
)
def test_a_bad_play_is_refused_with_its_line(line, cause):
    with pytest.raises(ChartError, match=f"line 5: .*{cause}"):
        IndexPlays.from_csv(TYPED + line)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: IndexPlays.from_csv("16,T,stand,0"), "no header"),
        (lambda: IndexPlays.load("missing.csv"), "missing.csv"),
        (lambda: index_plays(Rules(infinite_deck=True), "hi_lo"), "infinite_deck"),
        (lambda: index_plays(Rules(), {}), "all alike"),
        (lambda: CountingSystem(plays=[IndexPlay("16", "T", "stand", 30)]), "index of hard 16"),
        (lambda: IndexPlays([IndexPlay("16", "H17", "hit", 0)]).chart_at(CHART, 0), "no column"),
        (
            lambda: simulate(GAME, strategy=CHART.advise, counting=CountingSystem(plays=PLAYS)),
            "Chart",
        ),
    ],
)
def test_what_cannot_be_played_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        make()


def test_a_column_never_drops_out_without_a_word():
    header = "row,upcard,action,index"
    plays = IndexPlays.from_csv(f"{header},below,notes\n13,2,hit,-1,TRUE,x\n16,T,stand,0,false,")
    assert [play.below for play in plays] == [True, False]
    with pytest.raises(ChartError, match="column 'under' is unknown"):
        IndexPlays.from_csv(f"{header},under\n13,2,hit,-1,true")
    for cells in ("maybe,", "true,from"):
        with pytest.raises(ChartError, match="below"):
            IndexPlays.from_csv(f"{header},below,when\n13,2,hit,-1,{cells}")
