"""The command that checks receipts."""

import json
from pathlib import Path

import pytest

from blackjack_rules import Rules
from tests.helpers import play_out_shoe
from tests.round.test_receipts import GOLDEN, SEED
from tests.saving import edited


def write(name, text):
    Path(name).write_text(text, "utf-8")


def test_it_prints_the_rules_the_round_and_the_verdict(command):
    write("r.json", GOLDEN)
    lines = command.text(f"verify r.json --seed {SEED}").splitlines()
    assert any("3:2" in line for line in lines)
    assert any(line.startswith("Box 0 (north) bet 10: ") for line in lines)
    assert any(line.startswith("VERIFIED") for line in lines)
    assert "earlier receipts" in lines[-1]
    verdict = command.json(f"verify r.json --seed {SEED}")
    assert verdict == {"verified": True, "start": 9, "differences": []}


def test_a_difference_has_an_exit_status_of_its_own(command):
    write("r.json", edited(GOLDEN, {"settlement.net": "999"}))
    status, output, errors = command(f"verify r.json --seed {SEED}")
    assert (status, errors) == (3, "")
    assert "NOT VERIFIED\n- the round's total net is 999" in output
    status, output, _ = command("verify r.json --seed 1 --json")
    assert (status, json.loads(output)["verified"]) == (3, False)


def test_several_receipts_show_that_no_card_was_skipped(command):
    rules = Rules(decks=1, penetration=0.5)
    for number, game in enumerate(play_out_shoe(rules, rules.new_shoe(1), 1)):
        write(f"{number}.json", game.receipt().to_json())
    assert "earlier receipts" not in command.text("verify 2.json 0.json 1.json --seed 1")
    latecomers = command.text("verify 1.json 2.json --seed 1")
    assert ("earlier receipts" in latecomers, "No player gave a seed" in latecomers) == (True, True)
    status, output, _ = command("verify 0.json 2.json --seed 1")
    assert (status, "are in no receipt" in output) == (3, True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("missing.json --seed 1", "missing.json"),
        ("bad.toml --seed 1", "bad.toml: the receipt"),
        ("r.json --seed abc", "64 hex digits"),
    ],
)
def test_what_cannot_be_checked_is_an_error_and_no_verdict(command, line, cause):
    write("r.json", GOLDEN)
    status, output, errors = command(f"verify {line}")
    assert (status, output, cause in errors) == (1, "", True)
