"""Seeded games show what they showed in release 1.0, on every key that it had."""

import gzip
import json

import pytest

from tests.helpers import DATA
from tests.shown.comparing import assert_same
from tests.shown.transcripts import round_shown, table_shown


def read(name):
    lines = gzip.decompress((DATA / "transcripts" / name).read_bytes()).splitlines()
    return [json.loads(line) for line in lines]


ROUNDS, TABLES = read("rounds-1.0.jsonl.gz"), read("tables-1.0.jsonl.gz")


def check(steps, case):
    where = f"{case['preset']} {case['changes']} seed {case['seed']}: step"
    assert_same(steps, case["shown"], where, allow_new_keys=True)


@pytest.mark.parametrize("preset", sorted({case["preset"] for case in ROUNDS}))
def test_rounds(preset):
    for case in ROUNDS:
        if case["preset"] == preset:
            check(round_shown(case), case)


@pytest.mark.parametrize("case", TABLES, ids=lambda case: case["preset"])
def test_a_table(case):
    check(table_shown(case), case)
