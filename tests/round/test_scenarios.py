"""Whole rounds, with their results from an independent referee."""

from decimal import Decimal

import pytest

from blackjack_rules import Round, Shoe, settle
from tests.helpers import read_lines, rules_of

KINDS = ("", "-variants", "-tables", "-textbook")
SCENARIOS = [case for kind in KINDS for case in read_lines(f"scenarios{kind}.jsonl")]


def test_every_scenario_is_there():
    assert len(SCENARIOS) >= 358 + 416 + 300 + 60


@pytest.mark.parametrize("case", SCENARIOS, ids=lambda case: case["name"])
def test_scenario(case):
    rules, sides = (
        rules_of(case),
        {int(box): bets for box, bets in case.get("side_bets", {}).items()},
    )
    game = Round.deal(rules, case["bets"], Shoe.stacked(case["cards"]), side_bets=sides)
    for step in case["steps"]:
        assert sorted(game.legal_actions) == step["legal"]
        game = game.apply(step["action"], amount=step.get("amount"))

    expected = []
    for number, box in enumerate(case["boxes"]):
        expected += [(number, "hand", None, Decimal(h["net"]), h.get("line")) for h in box["hands"]]
        if "insurance_net" in box:
            expected.append((number, "insurance", None, Decimal(box["insurance_net"]), None))
        for bet in box.get("side_bets", ()):
            expected.append((number, "side_bet", bet["name"], Decimal(bet["net"]), bet.get("line")))
    hands = [hand for box in case["boxes"] for hand in box["hands"]]
    wagers = game.settlement.wagers

    assert [(w.box, w.kind, w.name, w.net, w.line) for w in wagers] == expected
    assert [w.outcome for w in wagers if w.kind == "hand"] == [hand["outcome"] for hand in hands]
    assert [str(h) for box in game.boxes for h in box.hands] == [hand["cards"] for hand in hands]
    assert str(game.dealer) == case["dealer"]
    assert game.settlement.net == Decimal(case["net"])
    assert game.shoe.remaining == 0
    assert settle(rules, game.boxes, game.dealer) == game.settlement
    assert Round.from_json(game.to_json()).view() == game.view()
