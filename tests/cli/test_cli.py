import errno
import os
import subprocess
import sys

import pytest

from blackjack_rules import Rules, __version__
from blackjack_rules._cli.arguments import make_parser
from tests.helpers import ROOT, run_python

SUBCOMMANDS = make_parser()._subparsers._group_actions[0].choices
WITH_A_GAME = [
    name
    for name, parser in SUBCOMMANDS.items()
    if any(argument.dest == "game" for argument in parser._actions)
]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "required"),
        ("rules pwer", "did you mean 'power'"),
        ("edge gone.toml", "gone.toml: cannot be read"),
        ("chart bad.toml", "bad.toml: dekcs: unknown option"),
        ("rules power --json --toml", "not allowed with"),
        ("simulate power --rounds many", "not a whole number"),
        ("simulate power --boxes 2", "boxes must be"),
        ("simulate power --ramp 2", "write it like 2:4"),
        ("rules power --js", "unrecognized"),
        ("simulate power --penetration 1", "penetration"),
    ],
)
def test_an_error_is_one_line_on_standard_error(command, line, cause):
    status, output, errors = command(line)
    assert (status > 0, output, errors.count("\n")) == (True, "", 1)
    assert cause in errors


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("rules power --set decks", 2, "write it like decks=8"),
        ("rules power --set double_totals=", 2, "write it like decks=8"),
        ("rules power --set dekcs=2", 1, "--set: dekcs: unknown option (did you mean 'decks'?)"),
        ("rules power --set decks=2 --set Decks=3", 1, "Decks: is given twice"),
        ("rules power --set extends=classic", 1, "extends: is for a rules file"),
        ("rules power --set decks.a=1 --set charlie=2", 1, "with dots; charlie: must be"),
        ("rules power --set 'decks=2\ncharlie=5'", 1, "decks: must be a whole number"),
        ("rules power --set bonuses=[{name=x}]", 1, "text needs quotes"),
        ("rules power --set bonuses=" + "[" * 2000, 1, "nested deeper"),
        ("rules power --set side_bets.a=1 --set side_bets.a.b=1", 1, "'a' has no keys"),
        ("schema rule", 1, "did you mean 'rules'"),
        ("edge classic --removed 5:x", 2, "write it like 5,KH"),
        ("edge classic --removed X:2", 2, "write it like 5,KH"),
        ("edge classic --removed T:33", 1, "holds 32 cards worth ten, and 33 are given"),
        ("chart classic --count 2", 1, "--indices and --count go together"),
        ("chart classic --indices plays.csv", 1, "--indices and --count go together"),
        ("hand classic 16 T", 2, "write it like T,6"),
        ("hand double_exposure T,6 5", 1, "both of the dealer's cards"),
        ("side-bets classic bustr", 1, "did you mean 'buster'"),
        ("compare classic", 1, "give a second game, or --set"),
        ("removal classic --set infinite_deck=yes", 1, "finite shoe"),
        ("indices classic --tags kox", 2, "did you mean 'ko'"),
        ("indices classic --top 0", 2, "from 1 to"),
        ("indices classic --tags ko --rounding round", 1, "rounding is for --mode true"),
        ("indices classic --mode true --start 2", 1, "start is for --mode running"),
        ("simulate classic --tags 5", 2, "write it like 5:1"),
        ("simulate classic --bankroll nan", 2, "a number above 0"),
        ("simulate classic --bankroll lots", 2, "a number above 0"),
        ("simulate classic --spread 0", 2, "from 1 to"),
        ("simulate classic --side-bet buster:0", 2, "from 1 to"),
        ("simulate classic --others 5", 1, "max_boxes"),
        ("simulate classic --penetration .5 --indices gone.csv", 1, "gone.csv: cannot be read"),
        ("simulate classic --penetration .5 --set penetration=.6", 1, "not both"),
    ],
    ids=lambda value: str(value)[:60],
)
def test_bad_input_has_its_status_and_names_its_cause(command, line, status, cause):
    found, output, errors = command(line)
    assert (found, output, errors.count("\n")) == (status, "", 1)
    assert cause in errors


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_each_subcommand_has_help_and_a_section_of_the_manual(command, name):
    assert command.text(f"{name} --help").startswith(f"usage: blackjack-rules {name} ")
    assert f"{{command-help}} {name}\n" in (ROOT / "docs/reference/command.md").read_text("utf-8")


@pytest.mark.parametrize("name", WITH_A_GAME)
def test_every_subcommand_that_takes_a_game_reads_set(command, name):
    needed = {"hand": "T,6 T", "sessions": "--bankroll 9 --bet 1 --rounds 1"}.get(name, "")
    status, _, errors = command(f"{name} classic {needed} --set decks=99")
    assert (status, "--set: decks: must be" in errors) == (1, True)


def test_what_needs_no_extra_loads_none():
    code = """
        from blackjack_rules._cli import main
        for line in ("presets", "rules power --set decks=8", "chart power", "schema rules"):
            assert main(line.split()) == 0
        assert not {"numpy", "numba"} & set(sys.modules)
    """
    result = run_python(code)
    assert (result.returncode, result.stderr) == (0, "")


def test_without_numpy_the_error_names_the_extra():
    lines = [f"{name} power" for name in ("edge", "dealer", "side-bets", "par-sheet", "removal")]
    lines += ["hand power T,6 T", "compare power classic", "chart power --removed 5"]
    lines += ["indices power", "simulate power --penetration .5 --indices auto"]
    code = f"from blackjack_rules._cli import main; print(*(main(n.split()) for n in {lines}))"
    result = run_python(code, without=["numpy", "numba"])
    assert result.stdout.split() == ["1"] * len(lines)
    assert result.stderr.count("blackjack-rules[analysis]") == len(lines)


def test_it_runs_as_a_module():
    code = "import runpy; runpy.run_module('blackjack_rules', run_name='__main__')"
    assert (
        run_python(f"sys.argv[1:] = ['--version']; {code}").stdout
        == f"blackjack-rules {__version__}\n"
    )


def test_a_rules_file_printed_in_another_encoding_reads_back_the_same(tmp_path):
    (tmp_path / "in.toml").write_text('name = "Café ♠ 🂡"', "utf-8")
    code = "from blackjack_rules._cli import main; main(['rules', 'in.toml', '--toml'])"
    printed = run_python(code, cwd=tmp_path, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert Rules.from_toml(printed.stdout).name == "Café ♠ 🂡"


@pytest.mark.parametrize("argument", ["presets", "--help"])
def test_a_closed_pipe_ends_it_quietly(argument):
    reading, writing = os.pipe()
    os.close(reading)
    line = [sys.executable, "-m", "blackjack_rules", argument]
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    done = subprocess.run(line, stdout=writing, stderr=subprocess.PIPE, env=buffered, timeout=60)
    os.close(writing)
    assert (done.returncode, done.stderr) == (141, b"")


def run_with_failing_output(script, arguments, number):
    code = f"""
        import io, os, runpy

        class Output(io.FileIO):
            def write(self, data):
                if os.path.samestat(os.fstat(1), os.stat(os.devnull)):
                    return len(data)
                raise OSError({number}, "cannot write")

        sys.stdout = io.TextIOWrapper(io.BufferedWriter(Output(1, "w", closefd=False)))
        sys.argv[1:] = {arguments}
        sys.path.insert(0, "examples")
        runpy.run_module({script!r}, run_name="__main__")
    """
    return run_python(code, cwd=ROOT, input="")


@pytest.mark.parametrize(
    ("script", "arguments", "status"),
    [("blackjack_rules", ["presets"], 141), ("terminal", ["power"], 0)],
)
def test_so_does_the_error_that_windows_gives_for_one_but_no_other(script, arguments, status):
    closed = run_with_failing_output(script, arguments, errno.EINVAL)
    assert (closed.returncode, closed.stderr) == (status, "")
    assert "cannot write" in run_with_failing_output(script, arguments, errno.ENOSPC).stderr


def test_a_name_starts_no_formula_where_a_spreadsheet_splits_on_semicolons(command, tmp_path):
    pytest.importorskip("numpy")
    name = "x;=4+4;y"
    bet = {"of": "hand", "lines": [{"name": name, "pays": 5, "same": ["rank"]}]}
    rules = Rules(name=name, infinite_deck=True, max_hands=1, side_bets={name: bet})
    (tmp_path / "named.toml").write_text(rules.to_toml())
    for subcommand in ("side-bets", "par-sheet"):
        text = command.text(f"{subcommand} named.toml --csv")
        assert ("x;'=4+4;y" in text, ";=" in text) == (True, False)
