"""The cache of compiled code, tried on a small function in a copy of the library."""

import os
import shutil
from pathlib import Path

import pytest

import blackjack_rules
from tests.helpers import run_python

pytest.importorskip("numba")

PROBE = """
from ._compiled.compiling import Compiled
from ._offset import OFFSET

@Compiled
def probe(out):
    out[0] = OFFSET
"""
RUN = """
import numpy
from blackjack_rules.simulation._probe import probe
probe(out := numpy.zeros(1, int))
print(out[0], "cached" if probe._machine_code.stats.cache_hits else "compiled")
"""


@pytest.fixture
def folder(tmp_path):
    library = tmp_path / "blackjack_rules"
    source = Path(blackjack_rules.__file__).parent
    shutil.copytree(source, library, ignore=shutil.ignore_patterns("__pycache__"))
    (library / "simulation" / "_probe.py").write_text(PROBE)
    (library / "simulation" / "_offset.py").write_text("OFFSET = 4")
    return library / "simulation"


def run(folder):
    environment = {key: value for key, value in os.environ.items() if key != "NUMBA_CACHE_DIR"}
    result = run_python(RUN, cwd=folder.parent.parent, env=environment)
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.mark.long
def test_a_change_in_another_file_is_compiled_in(folder):
    assert (run(folder), run(folder)) == ("4 compiled", "4 cached")
    (folder / "_offset.py").write_text("OFFSET = 55")
    assert run(folder) == "55 compiled"
    assert len(list(folder.glob("__pycache__/*.nbc"))) == 1


@pytest.mark.long
def test_a_cache_that_cannot_be_read_is_done_without(folder):
    run(folder)
    (path,) = folder.glob("__pycache__/*.nbi")
    path.write_bytes(path.read_bytes()[:20])
    assert run(folder) == "4 compiled"


@pytest.mark.long
def test_a_cache_that_cannot_be_written_is_done_without(folder):
    run(folder)
    (path,) = folder.glob("__pycache__/*.nbc")
    path.unlink()
    path.mkdir()  # It stops root too, as permissions would not.
    assert run(folder) == "4 compiled"
