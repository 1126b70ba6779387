import json
import os
import sys

import pytest

from blackjack_rules import Rules, __version__, presets
from blackjack_rules._cli import commands, main
from blackjack_rules.strategy import Chart, basic_strategy
from tests.helpers import run_python


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "loose.toml").write_text('extends = "power"\npower_double_after_split = true')
    (tmp_path / "bad.toml").write_text('dekcs = 2\n"a\\nb" = 1\ncharlie = 3')

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


def test_rules(command):
    assert command("rules Power") == (0, presets.POWER.describe() + "\n", "")
    assert Rules.from_dict(json.loads(command("rules classic --json")[1])) == presets.CLASSIC
    assert Rules.from_toml(command("rules loose.toml --toml")[1]).power_double_after_split


def test_edge_warns_when_the_player_has_the_advantage(command):
    pytest.importorskip("numpy")
    status, output, errors = command("edge power")
    assert (status, "0.1028%" in output, errors) == (0, True, "")
    status, output, errors = command("edge loose.toml --json")
    assert json.loads(output)["house_edge"] == pytest.approx(-0.01279353, abs=1e-8)
    assert (status, errors) == (0, "warning: the player has the advantage, by 1.2794%\n")


def test_edge_of_a_chart_file(command, tmp_path):
    pytest.importorskip("numpy")
    (tmp_path / "mine.csv").write_text(command("chart classic --csv")[1])
    assert "0.2021% of the opening bet (chart)" in command("edge classic --chart mine.csv")[1]


def test_chart(command, monkeypatch):
    chart = basic_strategy(presets.POWER)
    assert Chart(json.loads(command("chart power --json")[1])) == chart
    assert command("chart power --html")[1] == chart.to_html() + "\n"
    assert command("chart power")[1] == f"{chart}\n"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert command("chart power")[1] == chart.to_text(color=True) + "\n"


SIMULATE = "simulate classic --path engine --rounds 5e2 --seed 7 --boxes 2 --penetration 75%"


def test_simulate(command):
    status, output, errors = command(f"{SIMULATE} --ramp 1:2,3:4 --tags 5:1,A:-1 --json")
    report = json.loads(output)
    assert (status, errors, report["rounds"], int(report["seed"], 16)) == (0, "", 500, 7)
    assert report["average_bet"] > 2


def test_simulate_warns_of_a_ramp_on_a_shoe_that_is_never_dealt_down(command):
    assert "--penetration" in command("simulate power --path engine --rounds 9 --ramp 2:4")[2]


def test_simulate_draws_a_bar_on_a_terminal(command, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    _, output, errors = command(SIMULATE)
    assert "House edge" in output
    assert "#] 100% 500 rounds" in errors


def test_ctrl_c_is_one_line(command, monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr(commands.simulation, "simulate", interrupted)
    assert command(SIMULATE) == (130, "", "blackjack-rules: interrupted\n")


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
