"""What the docs state outside their snippets."""

import importlib
import re
import tomllib

import pytest

from blackjack_rules import DiscardsShuffled, Round, Rules, Shoe, presets
from blackjack_rules.analysis import house_edge
from tests.docs.snippets import snippets
from tests.helpers import ROOT, play_out_shoe
from tests.test_public_api import MODULES

DOCS = ROOT / "docs"


def test_the_standard_library_verifier_agrees_with_the_engine():
    (code,) = [s.text for s in snippets("docs/guides/fairness.md") if "def verify(" in s.text]
    assert "blackjack_rules" not in code
    exec(code, names := {})
    ran_out = 0
    for seed in range(30):
        rules = Rules(decks=seed % 3 + 1, penetration=0.9)
        games = play_out_shoe(rules, Shoe.shuffled(rules.decks, seed).with_player_seed("é♠"), 6)
        ran_out += DiscardsShuffled() in games[-1].events
        proof = games[-1].reveal().to_dict()
        proof["rounds"] = [game.view().to_dict()["cards_dealt"] for game in games]
        assert names["verify"](**proof)
        assert not names["verify"](**proof | {"player_seed": "e"})
        assert not names["verify"](**proof | {"commitment": "0" * 64})
        assert not names["verify"](**proof | {"rounds": proof["rounds"][1:]})
    assert ran_out > 5


@pytest.mark.long
def test_the_effect_of_each_other_reading():
    pytest.importorskip("numpy")
    _, *sections = (DOCS / "games" / "readings.md").read_text("utf-8").split("## ")
    for rules, section in zip((presets.CLASSIC, presets.POWER), sections, strict=True):
        rows = re.findall(r"`(\w+)=(\S+)` \(([-+]?\d\.(\d+))\)", section)
        assert rows
        for option, value, effect, decimals in rows:
            change = house_edge(rules.replace(**{option: eval(value)})) - house_edge(rules)
            assert round(100 * change, len(decimals)) == float(effect), option


def test_every_preset_has_a_page():
    for name in presets.names():
        assert (DOCS / "games" / f"{name}.md").is_file()


def test_every_public_name_is_in_the_reference():
    pages = "".join(path.read_text("utf-8") for path in (DOCS / "reference" / "api").iterdir())
    documented = set(re.findall(r"^\.\. \w+:: (?:blackjack_rules\.)?(\w+)", pages, re.MULTILINE))
    for module in set(MODULES) - {"blackjack_rules.presets"}:  # That one is listed whole.
        assert set(importlib.import_module(module).__all__) <= documented


def test_every_clause_that_the_code_names_is_in_the_rule_book():
    book = (DOCS / "games" / "rule-book.md").read_text("utf-8")
    clauses = set(re.findall(r"^(?:\| )?([A-Z]\d+)\b", book, re.MULTILINE))
    code = "".join(path.read_text("utf-8") for path in (ROOT / "src").rglob("*.py"))
    cited = set(re.findall(r'(?<!")\b[BCDEHLMPSTVWX]\d\d?\b', code))
    assert set() < cited <= clauses


def test_the_packages_description_has_no_link_to_break():
    readme = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["readme"]
    assert not re.search(r"\]\(|<img|https?:", (ROOT / readme).read_text("utf-8"))


def test_the_readmes_picture_is_what_the_library_draws():
    game = Round.deal(presets.CLASSIC, [10], Shoe.stacked("5S 9D 7H 8C 8D"))
    drawn = game.apply("hit").apply("stand").view().to_svg()
    assert (DOCS / "_static" / "round.svg").read_text("utf-8").strip() == drawn
