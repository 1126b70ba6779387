"""The catalogue of tables: each file loads, fits the schema, and has its published edges."""

import csv
import tomllib

import pytest

from blackjack_rules import Rules, json_schema, presets
from blackjack_rules.analysis import house_edge, side_bet_edge
from tests.helpers import ROOT, long_except, play, read_lines, rules_of

FOLDER = ROOT / "examples" / "tables"
TABLES = sorted(path.stem for path in FOLDER.glob("*.toml"))
PUBLISHED = {
    f"{row['table']} {row['bet']}".strip(): row
    for row in csv.DictReader((FOLDER / "published.csv").read_text("utf-8").splitlines())
}


def load(table):
    return Rules.load(FOLDER / f"{table}.toml")


def test_there_are_a_dozen_tables_with_names_of_their_own():
    assert len({load(table).name for table in TABLES}) == len(TABLES) >= 12


@pytest.mark.parametrize("table", TABLES)
def test_a_table_opens_with_a_comment_and_fits_the_schema(table):
    text = (FOLDER / f"{table}.toml").read_text("utf-8")
    assert text.startswith("# ")  # The catalogue's page shows it.
    validator = pytest.importorskip("jsonschema").Draft202012Validator(json_schema("rules"))
    validator.validate(tomllib.loads(text))


@pytest.mark.parametrize("figure", long_except(PUBLISHED, "over_under over_13"))
def test_an_edge_is_near_its_published_figure(figure):
    pytest.importorskip("numpy")
    row = PUBLISHED[figure]
    rules = load(row["table"])
    edge = side_bet_edge(rules, row["bet"]) if row["bet"] else house_edge(rules)
    assert 100 * edge == pytest.approx(float(row["edge_pct"]), abs=float(row["within"]))


def test_the_live_dealers_game_is_one_that_the_independent_analyzer_priced():
    priced = [rules_of(case) for case in read_lines("computed_table_edges.jsonl")]
    assert load("live_dealer").replace(name="Custom", side_bets=[]) in priced


def test_the_live_dealers_six_cards_beat_a_blackjack():
    game = play(load("live_dealer"), "2 K 2 A 2 3 3 4", "hit hit hit hit")
    assert game.settlement.net == 10


def test_the_european_three_sevens_are_paid_before_the_dealer_can_draw_a_blackjack():
    game = play(load("european_sevens"), "7 K 7 7 A", "hit")
    assert game.settlement.net == 15


@pytest.mark.parametrize(
    ("cards", "actions", "here", "in_the_preset"),
    [("6 9 7 9 8", "hit", 30, 30), ("8 9 8 9 6 7 K", "split hit stand", 10, 30)],
)
def test_the_spanish_table_pays_no_bonus_after_a_split(cards, actions, here, in_the_preset):
    assert play(load("spanish_21_match"), cards, actions).settlement.net == here
    assert play(presets.SPANISH_21, cards, actions).settlement.net == in_the_preset
