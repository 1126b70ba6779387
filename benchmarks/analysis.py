"""house_edge from a cold cache, in the time of so many blackjack21 rounds, and its memory."""

import json
import os
import subprocess
import sys
from statistics import median

from peer import peak_megabytes, peer_rounds_per_second, seconds

RUNS = 9


def measure(name):
    """Runs in a new process, so that nothing is cached."""
    from blackjack_rules import Rules, presets
    from blackjack_rules.analysis import action_values, house_edge

    rules = Rules() if name == "Rules()" else presets.get(name)
    numpy = seconds(lambda: __import__("numpy"))
    edge = seconds(lambda: house_edge(rules))
    first = seconds(lambda: action_values(rules, "TS 6D", "KH"))
    again = seconds(lambda: [action_values(rules, "TS 6D", "KH") for _ in range(1000)]) / 1000
    speed = peer_rounds_per_second()
    print(json.dumps([edge, edge * speed, numpy, first, again, peak_megabytes()]))


def main():
    one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    for name in ("Rules()", "POWER", "CLASSIC"):
        command = [sys.executable, __file__, name]
        runs = [json.loads(subprocess.check_output(command, env=one_core)) for _ in range(RUNS)]
        edge, rounds, numpy, first, again, memory = map(median, zip(*runs, strict=True))
        print(
            f"house_edge({name}): {edge:.2f} s, as long as {rounds:,.0f} blackjack21 rounds, "
            f"after {numpy:.2f} s to import NumPy; peak {memory:.0f} MB\n"
            f"  action_values: {first * 1000:.1f} ms, then {again * 1000:.3f} ms when repeated"
        )


if __name__ == "__main__":
    measure(sys.argv[1]) if sys.argv[1:] else main()
