"""How long importing the library takes, beside importing attrs, each in a new interpreter."""

import os
import subprocess
import sys
from statistics import median

RUNS = 31


def import_seconds(module):
    code = f"import time; t = time.perf_counter(); import {module}; print(time.perf_counter() - t)"
    cached = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # As an installed package is.
    return float(subprocess.check_output([sys.executable, "-c", code], env=cached))


def main():
    runs = [(import_seconds("blackjack_rules"), import_seconds("attrs")) for _ in range(RUNS)]
    ours, attrs = map(median, zip(*runs, strict=True))
    print(f"import: {ours * 1000:.0f} ms, attrs {attrs * 1000:.0f} ms: {ours / attrs:.2f} times")


if __name__ == "__main__":
    main()
