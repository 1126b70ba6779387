"""Ajv, which most JavaScript clients check JSON with, takes every schema in its strict mode."""

import json
from pathlib import Path

import pytest

from blackjack_rules import Rules, SharedTable, Table, json_schema, presets
from blackjack_rules._schemas.sent import NAMES
from tests.generators import LATER_BETS, LATER_BONUSES, PAIR_BETS
from tests.node import run_node
from tests.round.test_receipts import GOLDEN

pytestmark = pytest.mark.long


def ajv(schema, values):
    script = Path(__file__).with_name("validate.js")
    return run_node(script, input=json.dumps({"schema": schema, "values": values}))


def examples():
    """Return some values that each schema describes."""
    rules = presets.SPANISH_21.replace(side_bets=["buster"])
    table, shared = Table(rules, 100, seed=1), SharedTable(rules, seed=1)
    table.bet(10)
    table.side_bet("buster", 5)
    events = list(table.deal())
    while table.view().in_play:
        events += table.act(table.view().round.default_action)
    shared.join("north", 20)
    shared.bet("north", 10)
    shared.deal()
    view = table.view()
    receipts = [json.loads(text) for text in (table.receipt().to_json(), GOLDEN)]
    sent = {
        "round_view": [view.round, shared.view("north").round],
        "table_view": [view],
        "shared_table_view": [shared.view("north")],
        "settlement": [view.round.settlement],
        "reveal": [view.last_reveal],
        "event": events,
        "rules": [
            *map(presets.get, presets.names()),
            Rules(side_bets=LATER_BETS, bonuses=LATER_BONUSES),
            presets.SWITCH.replace(side_bets=PAIR_BETS),
        ],
    }
    dicts = {name: [value.to_dict() for value in values] for name, values in sent.items()}
    return dicts | {"receipt": receipts}


@pytest.mark.parametrize("name", NAMES)
def test_a_schema_compiles_and_tells_right_values_from_a_wrong_one(name):
    right = examples()[name]
    wrong = {key: [[]] for key in right[0]}
    run = ajv(json_schema(name), [*right, wrong])
    assert run.stderr == ""
    assert json.loads(run.stdout) == [True] * len(right) + [False]


def test_the_mode_is_strict():
    assert "strict mode" in ajv({"minimum": 0}, []).stderr
