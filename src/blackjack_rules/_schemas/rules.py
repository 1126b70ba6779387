"""The JSON Schema of a rules file."""

from .._options.options import CLASHES, DEFAULTS, READERS, Options
from .._options.pay_tables import read_bonuses, read_side_bets
from .._options.preset_options import PRESET_OPTIONS
from . import pay_tables
from .docstrings import field_meanings
from .values import Schema, closed, having, schema_of


def rules_schema() -> Schema:
    meanings = field_meanings(Options)
    tables: dict[object, Schema] = {
        read_bonuses: pay_tables.bonuses(),
        read_side_bets: pay_tables.side_bets(),
    }
    options = {
        key: (tables.get(reader) or schema_of(reader))
        | {"default": DEFAULTS[key], "description": meanings.get(key, "")}
        for key, reader in READERS.items()
    }
    start: dict[str, Schema] = {
        "$schema": {"type": "string"},
        "extends": {"enum": list(PRESET_OPTIONS), "description": "The preset to start from."},
    }
    no_clashes = [
        {"not": {"allOf": [_ends_up_as(key, value) for key, value in clash.items()]}}
        for clash, _ in CLASHES
    ]
    pairs_need_a_switch = {
        "if": _ends_up_as("switch", False),
        "then": {"not": having("side_bets", pay_tables.with_a_bet_on_a_pair())},
    }
    return {
        "title": "Rules",
        **closed(start | options),
        "allOf": [*no_clashes, pairs_need_a_switch],
    }


def _ends_up_as(key: str, value: object) -> Schema:
    """Match a file that gives an option this value, or leaves it to a start that does."""
    starts: dict[str | None, Schema] = {None: DEFAULTS}
    starts |= {name: DEFAULTS | dict(options) for name, options in PRESET_OPTIONS.items()}
    sources: list[Schema] = [having(key)]
    sources += [_starts_from(name) for name, start in starts.items() if start[key] == value]
    return {"properties": {key: {"const": value}}, "anyOf": sources}


def _starts_from(preset: str | None) -> Schema:
    return having("extends", {"const": preset}) if preset else {"not": having("extends")}
