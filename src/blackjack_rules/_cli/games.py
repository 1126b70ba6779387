"""The game that a command line asks about: its rules, its chart, its side bets and its shoe."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from .. import presets
from .._base import checks, documents
from .._base.errors import InputError, RulesError
from .._base.text import show
from .._options.built_in_lines import SIDE_BETS
from .._options.preset_options import to_key
from .._options.rules import Rules
from ..strategy import Chart


def game_of(options: Namespace) -> Rules:
    """Return the named preset or rules file, as ``--set`` and ``--penetration`` change it."""
    game = changed(presets.get_or_load(options.game), options.set)
    if getattr(options, "penetration", None) is None:
        return game
    if any(to_key(key) == "penetration" for key, _ in options.set):
        raise InputError("give --penetration or --set penetration, not both")
    return Rules.from_dict(game.to_dict() | {"penetration": options.penetration})


def changed(game: Rules, settings: Iterable[tuple[str, str]]) -> Rules:
    """Apply each ``--set``. They are checked together, since one may need another."""
    written = game.to_dict()
    problems = []
    paths: list[list[str]] = []
    for dotted, text in settings:
        first, *rest = (part.strip(" \"'") for part in dotted.split("."))
        path = [to_key(first), *rest]
        try:
            if path[0] in ("extends", "$schema"):
                raise InputError("is for a rules file, and is not an option")
            if any(earlier[: len(path)] == path for earlier in paths):
                raise InputError("is given twice")
            _put(written, path, text)
        except InputError as error:
            problems.append((dotted, str(error)))
        paths.append(path)
    try:
        game = Rules.from_dict(written) if paths else game
    except RulesError as error:
        problems += error.problems
    if problems:
        raise RulesError(problems, "--set")
    return game


def _put(written: dict[str, Any], path: list[str], text: str) -> None:
    """Set the option at a dotted path in rules that are written as a dict."""
    table, value = written, _value(text)
    if path == ["name"] and not (isinstance(value, str) and text.startswith(("'", '"'))):
        value = text
    if len(path) > 1:
        if path[0] != "side_bets":
            raise InputError("only side_bets has keys with dots")
        written["side_bets"] = _by_name(written["side_bets"])
    for key in path[:-1]:
        table = table.setdefault(key, {})
        if not isinstance(table, dict):
            raise InputError(f"{show(key)} has no keys, so set it whole")
    table[path[-1]] = value


def _value(text: str) -> object:
    """Read a value of TOML, whose quotes the shell may have taken."""
    table = documents.parse_toml(f"value = {text}")
    if table and len(table) == 1:
        return table["value"]
    if "{" in text and text.startswith(("{", "[")):
        raise InputError(f"is not valid TOML, in which text needs quotes: {show(text)}")
    # Each option that takes a list of words also takes them as one text.
    return text[1:-1] if text.startswith("[") and text.endswith("]") else text


def _by_name(side_bets: object) -> dict[str, Any]:
    """Return side bets as a table by name, even if they were written as a list of names."""
    if isinstance(side_bets, dict):
        return side_bets
    offering_them = Rules.from_dict({"side_bets": side_bets, "switch": True})  # It takes any bet.
    return {name: {} for name in offering_them.side_bets}


def side_bet_name(game: Rules, name: str) -> str:
    """Find a bet among the game's own and those that are built in."""
    known = list(dict.fromkeys([*game.side_bets, *SIDE_BETS]))
    for spell in (str, to_key):
        for bet in known:
            if spell(bet) == spell(name):
                return bet
    hint = checks.did_you_mean(name, known)
    raise InputError(f"unknown side bet {show(name)}{hint}: the bets are {', '.join(known)}")


def offering(game: Rules, names: Iterable[str]) -> Rules:
    """Return the game with just these side bets, at its own odds where it lists them."""
    return game.replace(side_bets={name: game.side_bets.get(name, {}) for name in names})


def chart_of(options: Namespace, game: Rules) -> Chart | None:
    return None if options.chart is None else Chart.load(options.chart, rules=game)
