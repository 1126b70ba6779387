import re
import sys

import pytest

from blackjack_rules._base.errors import warn
from blackjack_rules._cli import odds

pytest.importorskip("numpy")

SMALL = "classic --set max_hands=2 --set charlie=5 --set removed_ranks=[2,3,4]"
WIPE = "\r\x1b[K"


@pytest.fixture
def on_terminal(command, monkeypatch):
    def run(line):
        with monkeypatch.context() as patch:
            patch.setattr(sys.stderr, "isatty", lambda: True)
            return command(line)

    return run


@pytest.mark.parametrize(
    "line",
    [
        f"edge {SMALL} --set decks=3",
        f"chart {SMALL} --set decks=4",
        f"par-sheet {SMALL} --set decks=5",
        f"removal {SMALL} --set decks=7",
        f"simulate {SMALL} --set decks=9 --path engine --rounds 9 --seed 1",
        "compare classic --set charlie=5 --set decks=11",
        "side-bets switch super_match",
        pytest.param(f"indices {SMALL} --set decks=10", marks=pytest.mark.long),
    ],
)
def test_slow_work_draws_a_bar_on_a_terminal_and_never_in_a_pipe(line, command, on_terminal):
    status, output, errors = on_terminal(line)
    assert len(set(re.findall(r"\r\[[#-]{30}\] +([\d.]+)% ", errors))) > 5
    piped = command(line)
    assert piped[:2] == (0, output) == (status, output)
    assert "\r" not in piped[2]
    assert errors.rpartition(WIPE)[2] == piped[2]  # Only a warning may be left.


def test_a_bar_makes_way_for_a_warning_and_for_ctrl_c(on_terminal, monkeypatch):
    def house_edge(*arguments, **options):
        warn("take care")
        raise KeyboardInterrupt

    monkeypatch.setattr(odds.analysis, "house_edge", house_edge)
    status, _, errors = on_terminal("edge classic")
    assert status == 130
    assert errors.endswith(f"{WIPE}warning: take care\nblackjack-rules: interrupted\n")


def test_a_bar_fits_a_narrow_terminal(on_terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", "40")
    assert max(map(len, re.findall("\r(.*?)\x1b", on_terminal(f"edge {SMALL}")[2]))) == 39
