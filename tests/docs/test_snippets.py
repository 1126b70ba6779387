"""Every snippet runs, prints what its page shows, and passes mypy --strict and pyright."""

import ast
import doctest
import importlib
import inspect
import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from blackjack_rules import MissingExtraError
from blackjack_rules._cli import main
from tests.docs.snippets import PAGES, snippets
from tests.helpers import ROOT, long
from tests.node import MODULES, run_node

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
EXTRAS = {
    "aiosqlite": "aiosqlite",
    "analysis": "numpy",
    "rules edge": "numpy",
    "compiled": "numba",
    "distributed": "distributed",
    "fastapi": "fastapi",
    "gym": "gymnasium",
    "loky": "loky",
    "pandas": "pandas",
    "polars": "polars",
    "pydantic": "pydantic",
    "resvg": "resvg_py",
}
SLOW_PAGES = (
    "command.md",
    "counting.md",
    "designing.md",
    "learning.md",
    "sessions.md",
    "simulation.md",
)
DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef
SOURCE = ROOT / "src"
WITH_EXAMPLES = [
    ".".join(path.relative_to(SOURCE).with_suffix("").parts)
    for path in sorted(SOURCE.rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


def run_doctest(test):
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    if MissingExtraError.__name__ in "".join(report):
        pytest.importorskip("numpy")
    assert result.failed == 0, "".join(report)
    return result.attempted


def run_commands(text, capsys):
    for command, expected in re.findall(r"^\$ blackjack-rules (.*)\n([^$]*)", text, re.MULTILINE):
        capsys.readouterr()
        assert main(shlex.split(command)) == 0
        output = capsys.readouterr().out
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), output


@pytest.mark.parametrize(
    "page", [long(page) if page.endswith(SLOW_PAGES) else page for page in PAGES]
)
def test_a_pages_snippets_run_in_order(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for language, file_name, text in snippets(page):
        for word, package in EXTRAS.items():
            if word in text and language != "sh":
                pytest.importorskip(package)
        if file_name:
            (tmp_path / file_name).write_text(text, "utf-8")
        elif language == "python":
            exec(compile(text, page, "exec"), names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            run_doctest(test)
            names |= test.globs
        elif language == "console":
            run_commands(text, capsys)
        else:
            assert language == "sh"  # Installing and make, which CI itself runs.


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_docstring_examples(module):
    # Read from the source: doctest's own finder skips a class that goes by its public module.
    module, parser = importlib.import_module(module), doctest.DocTestParser()
    nodes = ast.walk(ast.parse(inspect.getsource(module)))
    texts = [ast.get_docstring(node) or "" for node in nodes if isinstance(node, DOCUMENTED)]
    tests = [parser.get_doctest(text, vars(module), module.__name__, None, 0) for text in texts]
    assert sum(map(run_doctest, tests)) > 0


@pytest.fixture
def programs(tmp_path):
    """A folder with each page's snippets as one program, and a program with four mistakes."""
    for package in ("mypy", *EXTRAS.values()):
        pytest.importorskip(package)
    for page in PAGES:
        code = ""
        for language, _, text in snippets(page):
            if language == "python":
                code += text
            elif language == "pycon":
                code += "".join(
                    example.source for example in doctest.DocTestParser().get_examples(text)
                )
        (tmp_path / f"{re.sub(r'[^a-zA-Z]', '_', page)}.py").write_text(code, "utf-8")
    (tmp_path / "misspelt.py").write_text(
        "from blackjack_rules import Round, Rules\n"
        "Rules(dekcs=2)\nRules().replace(dekcs=2)\n"
        "Rules(surrender='lat')\nRound.deal(Rules(), [1.5])\n"
    )
    return tmp_path


MISTAKES = [f"misspelt.py:{line}" for line in (2, 3, 4, 5)]


@pytest.mark.long
def test_every_documented_call_passes_mypy_and_a_misspelt_option_does_not(programs):
    (programs / "mypy.ini").write_text(
        "[mypy]\n[mypy-distributed.*,loky.*,pandas.*]\n"
        "follow_imports = skip\nignore_missing_imports = True\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "."]
    output = subprocess.run(command, cwd=programs, capture_output=True, text=True).stdout
    places = re.findall(r"^(\S+?:\d+): error", output, re.MULTILINE)
    assert places == MISTAKES, output


@pytest.mark.long
def test_and_likewise_pyright(programs):
    pyright = MODULES / "pyright" / "index.js"
    run = run_node(pyright, "--outputjson", "--pythonpath", sys.executable, cwd=programs)
    errors = {
        f"{Path(found['file']).name}:{found['range']['start']['line'] + 1}": found["message"]
        for found in json.loads(run.stdout)["generalDiagnostics"]
        if found["severity"] == "error"
    }
    assert list(errors) == MISTAKES, json.dumps(errors, indent=1)
