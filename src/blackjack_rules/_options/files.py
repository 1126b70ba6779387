"""Rules files, read as people write them."""

import os
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, Literal, TypeAlias, get_origin, get_type_hints

from .._base import checks, documents
from .._base.errors import InputError, RulesError
from .._base.text import show
from .options import OptionArguments, Problems, Totals, read_options
from .preset_options import PRESET_OPTIONS, find_preset, to_key
from .toml_writer import toml_key, toml_text

LARGEST_FILE = 64 * 1024

_YES = ("yes", "y", "true", "on", "1")
_NUMBER = r"[+-]?\d[\d_]{0,40}(\.[\d_]{1,40})?([eE][+-]?\d{1,2})?"
_QUOTES = "\"'"
_CHOICES = {
    key for key, kind in get_type_hints(OptionArguments).items() if get_origin(kind) is Literal
}
_TABLES = ("bonuses", "side_bets")
_LINE_KINDS = {
    **dict.fromkeys(("min_cards", "max_cards", "matches", "suited_matches"), int),
    **dict.fromkeys(("run", "natural", "dealer_natural", "unsplit", "always"), bool),
    **dict.fromkeys(("totals", "hard_totals", "sets"), Totals),
    "natural_pushes": bool,
}
_NO = ("no", "n", "false", "off", "0", "none")

Entries: TypeAlias = Iterable[tuple[object, object]]


def options_from_file(path: documents.Path) -> dict[str, Any]:
    source = documents.path_text(path)
    extension = os.path.splitext(source)[1].lower()
    try:
        text = documents.decode(documents.read_file(source, LARGEST_FILE), LARGEST_FILE)
        if not text.strip():  # A failed export must not pass for the default game.
            raise InputError("is empty")
        is_json = extension == ".json" or (extension != ".toml" and text.lstrip()[:1] == "{")
        entries, problems = (_json_entries(text), []) if is_json else _toml_entries(text)
    except InputError as error:
        raise RulesError([("", str(error))], source) from error.__cause__
    return options_from_entries(entries, problems, source)


def options_from_toml(text: str) -> dict[str, Any]:
    try:
        entries, problems = _toml_entries(documents.decode(text, LARGEST_FILE))
    except InputError as error:
        raise RulesError([("", f"the TOML {error}")]) from None
    return options_from_entries(entries, problems)


def options_from_entries(
    entries: Entries, earlier: Iterable[tuple[str, str]] = (), source: str | None = None
) -> dict[str, Any]:
    """Read keys and values in any of their spellings, and report all problems together."""
    problems = list(earlier)
    given: dict[str, object] = {}
    for written_key, value in entries:
        key = to_key(written_key) if isinstance(written_key, str) else show(written_key)
        if key == "$schema":  # It is for an editor.
            continue
        if key in given:
            problems.append((key, "is given twice"))
        else:
            try:
                given[key] = _respell(key, value)
            except InputError as error:
                problems.append((key, str(error)))
    if "extends" in given:
        try:
            given = {**PRESET_OPTIONS[find_preset(given.pop("extends"), "extends")], **given}
        except RulesError as error:
            problems += error.problems
    options, bad_values = read_options(given)
    if problems or bad_values:
        raise RulesError(problems + bad_values, source)
    return options


class _JsonObject(dict[str, object]):
    """An object that keeps its pairs, since a dict alone would hide a key that is given twice."""

    def __init__(self, pairs: list[tuple[str, object]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def _json_entries(text: str) -> Entries:
    # Fractions stay as text, so that 0.01 never passes through a float.
    entries = documents.parse_json(text, object_pairs_hook=_JsonObject, parse_float=str)
    if not isinstance(entries, _JsonObject):
        raise InputError('must hold one JSON object, such as {"decks": 2}')
    return entries.pairs


def _toml_entries(text: str) -> tuple[Entries, Problems]:
    table = documents.parse_toml(text)
    return _lenient_entries(text) if table is None else (table.items(), [])


def _lenient_entries(text: str) -> tuple[Entries, Problems]:
    """Parse each statement alone, so that one mistake does not hide the others."""
    entries: list[tuple[object, object]] = []
    problems: Problems = []
    tables: list[str] = []  # The statements about pay tables, made valid.
    first_line, in_section = 1, False
    for statement in documents.split_statements(text):
        line = first_line + statement[: -len(statement.lstrip())].count("\n")
        first_line += statement.count("\n") + 1
        key, equals, value = (part.strip() for part in statement.partition("="))
        if key.startswith("#") or not (key or equals):
            continue
        is_of_table = key.lstrip("[ ").startswith(_TABLES)
        if is_of_table and key.startswith("["):
            tables.append(statement)
            in_section = True
        elif not (key and equals):
            cause = (
                f"expected key = value, and no [sections] but for pay tables: {show(key or value)}"
            )
            problems.append((f"line {line}", cause))
        elif (parsed := _toml_value(value)) is None:
            problems.append((to_key(key), f"cannot read the value {show(value)} on line {line}"))
        elif in_section or (is_of_table and "." in key):
            written = toml_text(parsed) if isinstance(parsed, str) else value
            tables.append(f"{key if '.' in key else toml_key(key.strip(_QUOTES))} = {written}")
        else:
            entries.append((key.strip(_QUOTES), parsed))
    if (sections := documents.parse_toml("\n".join(tables))) is None:
        problems.append(("", "the pay tables are not valid TOML, or give a key twice"))
    return [*entries, *(sections or {}).items()], problems


def _toml_value(text: str) -> object:
    if table := documents.parse_toml(f"value = {text.strip()}"):
        return table["value"]
    # TOML wants quotes around yes, 3:2 and late, but they can mean only one thing without.
    bare = text.partition("#")[0].strip()
    return bare if re.fullmatch(r"[\w .,:/%-]{1,200}", bare) else None


def _respell_number(value: object) -> object:
    """Give a number of TOML, JSON or NumPy as an int, or as digits with no exponent."""
    if type(value).__name__ == "time":  # From TOML 1.1 on, the odds 11:10 are a time of day.
        return re.sub(":00$", "", str(value))
    if isinstance(value, str) and re.fullmatch(_NUMBER, value.strip(), re.ASCII):
        return format(Decimal(value.replace("_", "")), "f")
    whole = checks.integer(value)
    return value if whole is None else whole


def _respell(key: str, value: object) -> object:
    """Turn another spelling of a value into the plain one. What is not understood stays as is."""
    if key in _TABLES:
        return _respell_table(value)
    kind: Any = OptionArguments.__annotations__.get(key, _LINE_KINDS.get(key))
    if key != "name" or not isinstance(value, str):
        value = _respell_number(value)
    if kind is Totals and isinstance(value, list):
        return [_respell("decks", total) for total in value]
    if key == "removed_ranks" and isinstance(value, dict):  # Such as {T = true, J = false}.
        is_ticked = all(isinstance(tick, bool) for tick in value.values())
        return [rank for rank, tick in value.items() if tick] if is_ticked else value
    if key == "name" or not (
        isinstance(value, str) or (isinstance(value, int) and abs(value) < 99)
    ):
        return value
    word = str(value).strip().lower()
    if kind is bool:
        return word in _YES if word in _YES + _NO else value
    if key in _CHOICES:
        return "none" if word in _NO else to_key(word)
    if key == "removed_ranks":
        return [] if word in _NO else word
    if key == "charlie" and word in _NO:
        return 0
    if kind is Totals:
        return [] if word in _NO else word
    if kind is int and re.fullmatch(r"[+-]?\d{1,9}(\.0*)?", word):
        return int(word.partition(".")[0])
    if key == "penetration" and (
        match := re.fullmatch(r"([+-]?\d*\.?\d+(?:e-\d+)?) ?(%?)", word[:40])
    ):
        return float(match[1]) / (100 if match[2] else 1)
    return value


def _respell_table(value: object, depth: int = 0) -> object:
    """Respell what is in a table of bonuses or side bets. Their names stay as they are."""
    if depth > documents.DEEPEST_NESTING:
        raise InputError("is nested too deeply")
    if isinstance(value, list):
        return [_respell_table(member, depth + 1) for member in value]
    if not isinstance(value, dict):
        return [] if not depth and str(value).lower() in _NO else _respell_number(value)
    pairs = value.pairs if isinstance(value, _JsonObject) else list(value.items())
    is_flat = not any(isinstance(member, dict) for _, member in pairs)
    is_line = is_flat and any(to_key(str(key)) == "name" for key, _ in pairs)
    table = {}
    for written, member in pairs:
        is_a_bets_flag = depth == 1 and to_key(str(written)) == "natural_pushes"
        is_value = is_line or is_a_bets_flag
        key = to_key(str(written)) if is_value else written
        if key in table:
            raise InputError(f"{show(key)} is given twice")
        table[key] = _respell(key, member) if is_value else _respell_table(member, depth + 1)
    return table
