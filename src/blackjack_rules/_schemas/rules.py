"""The JSON Schema of a rules file. Each option's reader declares its own part."""

from .._options import pay_table_schemas
from .._options.options import CLASHES, DEFAULTS, READERS, Options
from .._options.preset_options import PRESET_OPTIONS
from .._options.value_schemas import Schema, closed
from .docstrings import field_meanings


def rules_schema() -> Schema:
    meanings = field_meanings(Options)
    options = {
        key: {**reader.schema, "default": DEFAULTS[key], "description": meanings.get(key, "")}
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
        "then": {"properties": {"side_bets": pay_table_schemas.with_no_bet_on_a_pair()}},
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
    sources: list[Schema] = [{"required": [key]}]
    sources += [_starts_from(name) for name, start in starts.items() if start[key] == value]
    return {"properties": {key: {"const": value}}, "anyOf": sources}


def _starts_from(preset: str | None) -> Schema:
    given = {"required": ["extends"]}
    return {**given, "properties": {"extends": {"const": preset}}} if preset else {"not": given}
