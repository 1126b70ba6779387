"""The largest difference from each file of reference figures in tests/data."""

import sys
from pathlib import Path

from blackjack_rules import Rules
from blackjack_rules.analysis import action_values, house_edge, side_bet_edge

sys.path.insert(0, str(Path(__file__).parent.parent))

from tests.helpers import read_lines, read_rows, rules_of


def action_differences():
    for row in read_rows("computed_action_values.csv"):
        value = action_values(rules_of(row), row["cards"], row["upcard"])[row["action"]]
        yield "computed action values", value - float(row["value"])
    for row in read_rows("published_action_values.csv"):
        for column in filter(row.get, ("stand", "hit", "double", "split_nodas", "split_das")):
            rules = Rules(
                decks=int(row["decks"]),
                dealer_hits_soft_17=row["h17"] == "1",
                hole_card=row["hole"],
                double_after_split=column != "split_nodas",
            )
            action = column.partition("_")[0]
            value = action_values(rules, row["cards"], row["upcard"])[action]
            yield f"published action values, {action}", value - float(row[column])


def edge_differences():
    for origin in ("computed", "computed_variant", "computed_table", "published"):
        for case in read_lines(f"{origin}_edges.jsonl"):
            yield f"{origin} edges, in points", 100 * house_edge(rules_of(case)) - case["edge_pct"]


def side_bet_differences():
    for row in read_rows("computed_side_bets.csv"):
        rules = rules_of(row).replace(
            decks=int(row["decks"]),
            dealer_hits_soft_17=row["dealer_hits_soft_17"] == "1",
            side_bets=[row["bet"]],
        )
        edge = 100 * side_bet_edge(rules, row["bet"])
        yield "computed side bets, in points", edge - float(row["edge_pct"])


differences = {}
for name, difference in (*edge_differences(), *side_bet_differences(), *action_differences()):
    differences.setdefault(name, []).append(abs(difference))
for name, found in differences.items():
    print(f"{name}: {len(found)} figures, largest difference {max(found):.7f}")
