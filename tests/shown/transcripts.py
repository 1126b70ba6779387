"""Playing and recording transcripts, with only what release 1.0 had.

This made the files in tests/data/transcripts, with the source of that release on the path:

    PYTHONPATH=release-1.0/src python tests/shown/transcripts.py tests/data/transcripts
"""

import gzip
import json
import random
import sys
from pathlib import Path

import blackjack_rules
from blackjack_rules import Round, Shoe, Table, presets

CHANGED_GAMES = [
    ("classic", {"surrender": "early", "max_hands": 4, "resplit_aces": True, "charlie": 5}),
    ("classic", {"hole_card": "peek_ace", "auto_stand_21": False, "double_after_split": True}),
    ("classic", {"blackjack_pays": "6:5", "money_unit": 5, "dealer_hits_soft_17": True}),
    ("european", {"surrender": "late", "surrender_vs_ace": False, "decks": 1}),
    ("power", {"max_boxes": 3, "power_double_after_split": True, "even_money": True}),
    ("power", {"resplit_after_power_split": True, "max_hands": 4, "hole_card": "peek"}),
]
TABLE_GAMES = [("classic", {"decks": 1, "penetration": 0.5}), ("power", {}), ("atlantic_city", {})]
SEEDS_TRIED, TABLE_CALLS = 1500, 150


def rules_of(case):
    return presets.get(case["preset"]).replace(**case["changes"])


def dicts(events):
    return [event.to_dict() for event in events]


# Playing a case, in this release or in that one


def deal(case):
    rules, bets = rules_of(case), dict(case["bets"])
    return Round.deal(rules, bets, Shoe.shuffled(rules.decks, case["seed"]))


def round_shown(case):
    """Return the view and the new events of each step."""
    game = deal(case)
    steps = [{"view": game.view().to_dict(), "events": dicts(game.events)}]
    for action in case["actions"]:
        known = len(game.events)
        game = game.void() if action == "void" else game.apply(action)
        steps.append({"view": game.view().to_dict(), "events": dicts(game.events[known:])})
    return steps


def open_table(case):
    return Table(rules_of(case), 120, min_bet=5, max_bet=50, chips=[1, 5, 25], seed=case["seed"])


def table_shown(case):
    """Return the view after each call, and the events of a call that plays."""
    table = open_table(case)
    steps = [{"view": table.view().to_dict(), "events": []}]
    for call, arguments in case["calls"]:
        if call == "void" and not blackjack_rules.__version__.startswith("1."):
            arguments = {"settled": True}  # The upgrade step for a void after the settlement.
        returned = getattr(table, call)(**arguments)
        events = dicts(returned) if call in ("deal", "rebet_and_deal", "act", "void") else []
        steps.append({"view": table.view().to_dict(), "events": events})
    return steps


# Choosing the cases


def round_cases(preset, changes):
    """Play rounds at random, and keep each that has an action or an ending that is new."""
    covered = set()
    for seed in range(SEEDS_TRIED):
        chance, case = random.Random(seed), {"preset": preset, "changes": changes, "seed": seed}
        boxes = range(rules_of(case).max_boxes)
        boxes = sorted(chance.sample(boxes, min(len(boxes), chance.choice([1, 1, 2, 3]))))
        case |= {"bets": [[box, chance.choice([5, 10, 25])] for box in boxes], "actions": []}
        game = deal(case)
        while not game.is_over:
            action = "void" if chance.random() < 0.01 else str(chance.choice(game.legal_actions))
            game = game.void() if action == "void" else game.apply(action)
            case["actions"].append(action)
        hands = [hand for box in game.boxes for hand in box.hands]
        features = {
            *case["actions"],
            *(f"{wager.kind} {wager.outcome}" for wager in game.settlement.wagers),
            *(f"a box of {len(box.hands)} hands" for box in game.boxes),
            *(f"a bust with {hand.total}" for hand in hands if hand.is_bust),
            f"{len(boxes)} boxes",
        }
        if not features <= covered:
            covered |= features
            yield case | {"shown": round_shown(case)}


def table_case(preset, changes):
    """Press buttons at random, and keep the calls that the table accepts."""
    chance, case = random.Random(1), {"preset": preset, "changes": changes, "seed": 1, "calls": []}
    table = open_table(case)
    while len(case["calls"]) < TABLE_CALLS:
        call, arguments = random_call(table, chance)
        try:
            getattr(table, call)(**arguments)
        except blackjack_rules.TableError:
            continue
        case["calls"].append([call, arguments])
    return case | {"shown": table_shown(case)}


def random_call(table, chance):
    if table.legal_actions and chance.random() < 0.9:
        return "act", {"action": str(chance.choice(table.legal_actions))}
    box = chance.randrange(table.rules.max_boxes)
    plain = ["deal"] * 6 + ["rebet", "rebet_and_deal", "double_bet", "clear_bets", "change_shoe"]
    calls = [
        ("select_chip", {"chip": chance.choice([1, 5, 25])}),
        ("add_chip", {"box": box}),
        ("remove_chip", {"box": box}),
        ("bet", {"amount": chance.randint(5, 40), "box": box}),
        ("buy_in", {"amount": 30}),
        ("cash_out", {"amount": 10}),
        ("set_player_seed", {"player_seed": "lucky"}),
        *((call, {}) for call in plain),
    ]
    return ("void", {}) if chance.random() < 0.02 else chance.choice(calls)


def write(path, cases):
    lines = "".join(json.dumps(case, separators=(",", ":")) + "\n" for case in cases)
    path.write_bytes(gzip.compress(lines.encode(), mtime=0))


def record(folder):
    if not blackjack_rules.__version__.startswith("1.0."):
        sys.exit(f"transcripts come from release 1.0, not {blackjack_rules.__version__}")
    games = [(name, {}) for name in presets.names()] + CHANGED_GAMES
    write(folder / "rounds-1.0.jsonl.gz", [case for game in games for case in round_cases(*game)])
    write(folder / "tables-1.0.jsonl.gz", [table_case(*game) for game in TABLE_GAMES])


if __name__ == "__main__":
    record(Path(sys.argv[1]))
