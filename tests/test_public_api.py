"""The public names and signatures, held to the snapshot in data/api.txt.

After a change to the API, run `python -m tests.test_public_api`, and read the snapshot's diff.
"""

import ast
import enum
import importlib
import inspect
from importlib.util import find_spec
from typing import Never

import attrs

from blackjack_rules._cli.arguments import make_parser
from blackjack_rules._options import rule_sheet
from tests.helpers import DATA, run_python

MODULES = [
    f"blackjack_rules{part}"
    for part in ("", ".presets", ".analysis", ".strategy", ".simulation", ".wire")
]
GYM = "blackjack_rules.gym"
HAS_GYM = bool(find_spec("gymnasium"))
SNAPSHOT = DATA / "api.txt"
INNER_BASES = {"Generic", "Hinting", "Options", "Record", "Reseeding", "Sendable"}
MADE_BY_HOSTS = {
    "BlackjackEnv",
    "BlackjackVectorEnv",
    "Box",
    "Card",
    "Chart",
    "Count",
    "CountingSystem",
    "Hand",
    "IndexPlay",
    "IndexPlays",
    "LearnedPolicy",
    "PlayerHand",
    "Rules",
    "SharedTable",
    "Shoe",
    "Table",
}


def signature(function):
    """Names, kinds and defaults. Annotations print differently from one Python to the next."""
    parameters = inspect.signature(function).parameters.values()
    bare = [
        p.replace(annotation=p.empty)
        for p in parameters
        if p.name not in ("self", "cls") and p.annotation is not Never  # That one only refuses.
    ]
    return str(inspect.Signature(bare))


def describe_class(name, kind):
    bases = [base.__name__ for base in kind.__mro__[1:-1] if not base.__name__.startswith("_")]
    bases = [base for base in bases if base not in INNER_BASES]
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
        return
    yield f"class {name}({', '.join(bases)})"
    if name in MADE_BY_HOSTS:
        yield name + signature(kind.__new__ if name == "Card" else kind.__init__)
    members = {field.name for field in attrs.fields(kind)} if attrs.has(kind) else set()
    for base in kind.__mro__:
        if base.__module__.startswith("blackjack_rules"):
            members |= {*vars(base), *inspect.get_annotations(base)}
    guesses = {name for group in getattr(kind, "_hints", ()) for name in group}
    for member in sorted(member for member in members - guesses if not member.startswith("_")):
        value = getattr(kind, member, None)
        yield f"{name}.{member}{signature(value) if inspect.isroutine(value) else ''}"


def describe_api():
    for module in map(importlib.import_module, [*MODULES, *[GYM] * HAS_GYM]):
        yield f"\n[{module.__name__}]"
        for name in sorted(module.__all__):
            value = getattr(module, name)
            if inspect.isclass(value):
                yield from describe_class(name, value)
            else:
                yield name + (signature(value) if inspect.isfunction(value) else "")
    yield "\n[rule sheet]"
    for node in ast.walk(ast.parse(inspect.getsource(rule_sheet))):
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "_rule":
            yield from (f"{node.args[0].value} {fact.arg}" for fact in node.keywords)
            yield node.args[0].value
    yield "\n[command]"
    for name, parser in make_parser()._subparsers._group_actions[0].choices.items():
        yield from (f"{name} {(a.option_strings or [a.dest])[-1]}" for a in parser._actions)


def by_module(lines):
    """Pair each line with the heading that it comes under."""
    module = None
    for line in filter(None, map(str.strip, lines)):
        if line.startswith("["):
            module = line
        elif HAS_GYM or module != f"[{GYM}]":
            yield module, line


def test_the_api_changes_only_on_purpose():
    assert list(by_module(describe_api())) == list(
        by_module(SNAPSHOT.read_text("utf-8").split("\n"))
    )


def test_tracebacks_reprs_and_pickles_name_public_modules():
    for module in map(importlib.import_module, MODULES):
        for value in (getattr(module, name) for name in module.__all__):
            if inspect.isclass(value) or inspect.isfunction(value):
                assert value.__module__ == module.__name__


def test_importing_loads_no_extra_and_none_of_the_optional_modules():
    code = "import blackjack_rules; print(*sys.modules)"
    loaded = set(run_python(code).stdout.split())
    assert "blackjack_rules.presets" in loaded
    assert not loaded & {"numpy", "numba", "tomllib", *MODULES[2:5]}


def test_without_the_extras_the_core_works_and_the_rest_names_what_it_needs():
    result = run_python(
        """
        from blackjack_rules import MissingExtraError, Rules, presets
        from blackjack_rules.analysis import action_values, dealer_odds, house_edge
        from blackjack_rules.simulation import simulate
        from blackjack_rules.strategy import basic_strategy

        print(simulate(presets.POWER.replace(penetration=0.5, money_unit=1), 50).path)
        for call in (
            lambda: house_edge(Rules()),
            lambda: action_values(Rules(), "T 6", "T"),
            lambda: dealer_odds(Rules()),
            lambda: basic_strategy(Rules(decks=3)),
            lambda: simulate(Rules(), path="compiled"),
        ):
            try:
                call()
            except MissingExtraError as error:
                print(error.extra)
        """,
        without=["numpy", "numba"],
    )
    assert result.stdout.split() == ["engine", *["analysis"] * 4, "fast"], result.stderr


if __name__ == "__main__":
    SNAPSHOT.write_text("\n".join(describe_api()).lstrip() + "\n", "utf-8")
