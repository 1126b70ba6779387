"""What the schema of a rules file says of bonuses and side bets."""

from typing import get_args

from .._values.pay_lines import BetOn
from . import built_in_lines, pay_tables
from . import option_values as values
from . import value_schemas as schemas
from .value_schemas import Schema


def _has(*keys: str) -> Schema:
    """Match a line that sets any of these keys."""
    is_set: Schema = {"not": {"enum": [None, False, [], "", "none"]}}
    return {"anyOf": [{"required": [key], "properties": {key: is_set}} for key in keys]}


def _not_for(of: str | None) -> Schema:
    """Match a line with no key that is only for other tables."""
    barred = [key for key, (tables, _) in pay_tables.ONLY_FOR.items() if of not in tables]
    if of == "pair":
        return {"not": _has(*barred)}
    # Only a pair's four cards can make more than 31.
    low = {"items": {"maximum": 31}, "not": {"type": "string", "pattern": "3[2-9]|40"}}
    return {"not": _has(*barred), "properties": {"totals": low, "hard_totals": low}}


def _lines(readers: dict[str, values.Reader]) -> Schema:
    """A schema can say all that loading checks, except that a line can never fit."""
    needed = {key: readers[key].schema for key in ("name", "pays")}
    others = {
        key: {"anyOf": [reader.schema, {"enum": [None, False]}]}
        for key, reader in readers.items()
        if key not in needed
    }
    has_a_condition = _has(*(key for key in others if key != "always"))
    line = schemas.closed(needed | others, *needed) | has_a_condition
    return {"type": "array", "items": line, "maxItems": pay_tables.MOST_LINES, "uniqueItems": True}


def bonuses() -> Schema:
    most = pay_tables.MOST_CARDS_BY_FACES
    few_ranks = {"maxItems": most, "pattern": rf"^[, ]*(\w+([, ]+|$)){{1,{most}}}$"}
    limits = [
        _has("max_cards") | {"properties": {"max_cards": {"maximum": most}}},
        _has("ranks") | {"properties": {"ranks": few_ranks}},
        _has("natural"),
    ]
    lines = _lines(pay_tables.LINE_READERS)
    lines["items"] |= {"allOf": [_not_for(None)]}
    lines["items"] |= {"if": _has("ranks", "same", "suit", "run"), "then": {"anyOf": limits}}
    return lines


def _own_bet() -> Schema:
    keys = {
        "of": values.one_of(BetOn).schema,
        "lines": _lines(pay_tables.SIDE_LINE_READERS) | {"minItems": 1},
        "natural_pushes": values.flag.schema,
    }
    by_kind = [
        {"properties": {"of": {"const": of}, "lines": {"items": _not_for(of)}}}
        for of in get_args(BetOn)
    ]
    return schemas.closed(keys, "of", "lines") | {"anyOf": by_kind}


def side_bets() -> Schema:
    """A later built-in bet's name takes either new odds, or a whole bet in its place."""
    most, reserved, later = pay_tables.MOST_SIDE_BETS, {}, {}
    for name, bet in built_in_lines.SIDE_BETS.items():
        odds = {line["name"]: values.odds_or_push.schema for line in bet["lines"]}
        changed = schemas.closed({"pays": schemas.closed(odds)})
        if name in built_in_lines.RESERVED_NAMES:
            reserved[name] = changed
        else:
            later[name] = {"anyOf": [changed, {"$ref": "#/$defs/OwnBet"}]}
    names = {"type": "array", "items": {"enum": [*reserved, *later]}, "maxItems": most}
    by_name = {
        "type": "object",
        "properties": reserved | later,
        "additionalProperties": {"$ref": "#/$defs/OwnBet"},
        "propertyNames": pay_tables.NAME_SCHEMA,
        "maxProperties": most,
        "anyOf": [
            {"maxProperties": pay_tables.MOST_OWN_BETS},
            *({"required": [name]} for name in built_in_lines.SIDE_BETS),
        ],
    }
    return {"anyOf": [names, by_name]}


def definitions() -> Schema:
    """Return the parts that :func:`side_bets` refers to."""
    return {"OwnBet": _own_bet()}


def with_no_bet_on_a_pair() -> Schema:
    """Match side bets that need no switch."""
    bets = built_in_lines.SIDE_BETS
    on_a_pair = [name for name in bets if bets[name]["of"] == "pair"]
    of_another = {"properties": {"of": {"not": {"const": "pair"}}}}
    return {
        "items": {"not": {"enum": on_a_pair}},
        "properties": {name: of_another | {"required": ["of"]} for name in on_a_pair},
        "patternProperties": {"": of_another},
    }
