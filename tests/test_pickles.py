"""Pickles that a release wrote. They must load in every later one, so never regenerate them."""

import io
import pickle
import pickletools

import attrs
import pytest

from blackjack_rules import ChartError, Round, Rules, RuleText, analysis, presets, strategy
from tests.docs.snippets import snippets
from tests.helpers import DATA, refusal, run_python
from tests.stored import values_of_1_0, values_of_1_1, values_of_1_2, values_of_2_0

pytest.importorskip("numpy")  # The report is of a game whose chart has to be worked out.

GOLDEN = DATA / "pickles" / "1.0.pickle"
LATER = DATA / "pickles" / "1.1.pickle"
TODAY, LATER_TODAY = values_of_1_0(), values_of_1_1()
LATEST, LATEST_TODAY = DATA / "pickles" / "1.2.pickle", values_of_1_2()


def facts(value):
    """All that a value holds, so that a field which a pickle left unset is an error."""
    if isinstance(value, tuple):
        return list(map(facts, value))
    if isinstance(value, Exception):
        return type(value), value.args, getattr(value, "reason", None)
    if isinstance(value, RuleText) and value.code in ("pay_line", "side_bet"):
        return value.code, value.facts  # Today's sentences differ. A test below has 1.1's own.
    if hasattr(value, "to_json"):
        return value.to_json()
    return (value, len(attrs.astuple(value))) if attrs.has(type(value)) else value


def test_the_report_of_1_0_keeps_its_figures():
    # Its tags are unbalanced. Their true count drifted then, so today's run bets otherwise.
    old, today = pickle.loads(GOLDEN.read_bytes())["report"], TODAY["report"]
    assert (old.house_edge, old.average_bet, old.win_rate) == (-32.5 / 89, 1.78, 65)
    assert [row.rounds for row in old.by_true_count] == [14, 11, 12, 12, 1]
    assert (old.outcomes, old.cards_per_round) == (today.outcomes, today.cards_per_round)
    assert (old.seed, old.to_dict().keys()) == (today.seed, today.to_dict().keys())
    assert "Average bet         1.780" in str(old)
    assert 0 < old.risk_of_ruin(10, rounds=10) < old.risk_of_ruin(10) < 1


@pytest.mark.parametrize("name", [name for name in TODAY if name != "report"])
def test_a_pickle_of_1_0_loads_as_the_same_value(name):
    assert facts(pickle.loads(GOLDEN.read_bytes())[name]) == facts(TODAY[name])


@pytest.mark.parametrize("name", LATER_TODAY)
def test_a_pickle_of_1_1_loads_as_the_same_value(name):
    assert facts(pickle.loads(LATER.read_bytes())[name]) == facts(LATER_TODAY[name])


@pytest.mark.parametrize("name", LATEST_TODAY)
def test_a_pickle_of_1_2_loads_as_the_same_value(name):
    assert facts(pickle.loads(LATEST.read_bytes())[name]) == facts(LATEST_TODAY[name])


def test_a_pickled_rule_sheet_keeps_its_own_sentences():
    stored = pickle.loads(LATER.read_bytes())["rules"]
    assert {line.text for line in stored if isinstance(line, RuleText)} >= {
        "Side bet buster, on the dealer's final cards:",
        "bust pays 2:1: at most 4 cards, a total of 22, 23, 24, 25 or 26.",
    }


def test_a_pickle_of_2_0_loads_as_the_same_values():
    old, today = pickle.loads((DATA / "pickles" / "2.0.pickle").read_bytes()), values_of_2_0()
    assert facts(tuple(old.values())) == facts(tuple(today.values()))
    assert refusal(Round.deal, presets.CLASSIC, [10], old["retired shoe"])[0] == "known_cards"


def test_figures_that_1_2_pickled_are_still_tables():
    sheet, report, decisions = pickle.loads(LATEST.read_bytes())["figures"]
    assert sum(line.return_share for line in sheet.lines) == pytest.approx(sheet.return_on_stake)
    assert report.by_true_count.to_csv().startswith("true_count,")
    assert decisions.to_csv().splitlines()[1].startswith("0,hit,hit,")


def test_pickled_figures_keep_their_values():
    sheet, report, (effect,) = pickle.loads(LATER.read_bytes())["figures"]
    assert (f"{sheet.standard_deviation:.4f}", sheet.to_dict()["most_lost"]) == ("1.1351", 2)
    assert (report.house_edge, report.to_dict()["side_bet_edges"]["21+3"]["value"]) == (
        -0.03075,
        0.157,
    )
    assert (effect.option, f"{effect.alone:.4%}") == ("decks", "-0.3444%")


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
def test_pickles_that_name_private_modules_load_whole(release):
    old = pickle.loads((DATA / "pickles" / f"{release}-moved.pickle").read_bytes())
    assert old["chart"] == strategy.basic_strategy(presets.CLASSIC)
    assert (old["report"].rounds, old["report"].house_edge) == (200, -0.0743801652892562)
    functions = analysis.house_edge, analysis.action_values, analysis.dealer_odds
    assert old["functions"] == (*functions, strategy.basic_strategy)
    assert list(map(str, old["seen"])) == ["TS", "9D", "6H"]
    if release != "1.0":
        assert old["side bets"] == Rules(side_bets=["21+3"]).side_bets
        values = analysis.action_values(presets.CLASSIC, "TS 6H", "9D", removed=old["seen"])
        assert values == analysis.action_values(presets.CLASSIC, "TS 6H", "9D")


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])  # 1.1's is of protocol 2.
@pytest.mark.parametrize(("may_double", "play"), [(True, "P"), (False, "H")])
def test_a_chart_with_published_marks_loads_by_the_manuals_recipe(release, may_double, play):
    path = DATA / "pickles" / f"{release}-marked-chart.pickle"
    with pytest.raises(ChartError, match="for a pickle, see"):
        pickle.loads(path.read_bytes())
    (recipe,) = [s.text for s in snippets("docs/reference/chart-files.md") if "pickle" in s.text]
    exec(recipe, names := {})
    stored = names["unpickle_with"](Rules(double_after_split=may_double), path)

    rows = strategy.basic_strategy(presets.CLASSIC).to_dict()
    for pair, upcards in {"pair 2": "23", "pair 3": "23", "pair 4": "56"}.items():
        rows[pair] |= dict.fromkeys(upcards, play)
    assert stored == {"chart": strategy.Chart(rows), "score": 7}
    assert pickle.loads(pickle.dumps(stored)) == stored


def test_it_loads_in_a_program_that_has_imported_nothing():
    code = f"import pickle; print(pickle.load(open({str(GOLDEN)!r}, 'rb'))['table'].balance)"
    assert run_python(code).stdout == "100\n"


def test_a_new_pickle_names_no_private_module_that_could_move():
    pickler = pickle.Pickler(data := io.BytesIO())
    pickler.dispatch_table = {}  # Once Dask is imported, the shared one adds errors' tracebacks.
    pickler.dump([TODAY, LATER_TODAY, LATEST_TODAY, values_of_2_0()])
    names = {str(argument) for _, argument, _ in pickletools.genops(data.getvalue())}
    assert {name for name in names if name.startswith("blackjack_rules")} == {
        "blackjack_rules",
        "blackjack_rules.simulation",
        "blackjack_rules.strategy",
    }


def test_every_private_name_that_an_old_pickle_can_hold_is_found_in_a_new_program():
    code = f"""
        import io, pickle
        for line in open({str(DATA / "pickles" / "private_names.txt")!r}):
            module, name = line.split()
            print(pickle.Unpickler(io.BytesIO()).find_class(module, name).__name__ == name)
    """
    found = run_python(code)
    assert (set(found.stdout.split()), found.stderr) == ({"True"}, "")
