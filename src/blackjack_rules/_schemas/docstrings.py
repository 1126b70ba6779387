"""What classes and their fields mean, as their docstrings say it."""

import ast
import inspect
import re
import sys
from functools import cache
from itertools import pairwise

from .._base.records import HOMES


def summary(documented: object) -> str:
    """Return the first line of a docstring, as plain text."""
    return _plain((documented.__doc__ or "").partition("\n")[0])


def field_meanings(kind: type) -> dict[str, str]:
    """Return the docstring of each field that has one, inherited fields included."""
    meanings: dict[str, str] = {}
    for base in reversed(kind.__mro__):
        meanings |= _meanings_in(HOMES.get(base, base.__module__)).get(base.__name__, {})
    return meanings


@cache
def _meanings_in(module: str) -> dict[str, dict[str, str]]:
    """Python does not keep a field's docstring, so it is read from the source, if that is there."""
    try:
        statements = ast.parse(inspect.getsource(sys.modules[module])).body
    except (OSError, TypeError):
        return {}
    return {node.name: _fields_of(node) for node in statements if isinstance(node, ast.ClassDef)}


def _fields_of(kind: ast.ClassDef) -> dict[str, str]:
    meanings = {}
    for pair in pairwise(kind.body):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                meanings[name] = _plain(text)
    return meanings


def _plain(text: str) -> str:
    return " ".join(re.sub(r":\w+:(?=`)|`", "", text).split())
