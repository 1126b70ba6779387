"""What the schema of a rules file says of bonuses and side bets."""

from typing import get_args

from .._base import checks
from .._options import built_in_lines, pay_tables
from .._options import option_values as values
from .._values.pay_lines import BetOn
from .values import Schema, any_of, closed, having, list_of, schema_of, text

_OWN_BET = {"$ref": "#/$defs/OwnBet"}


def _sets(*keys: str) -> Schema:
    """Match a line that sets any of these keys."""
    is_set: Schema = {"not": {"enum": [None, False, [], "", "none"]}}
    return any_of(*(having(key, is_set) for key in keys))


def _barred_from(of: str | None) -> Schema:
    """Match a line that asks for what only other tables may."""
    barred = _sets(*(key for key, (tables, _) in pay_tables.ONLY_FOR.items() if of not in tables))
    if of == "pair":
        return barred
    # Only a pair's four cards can make more than 31.
    high = any_of(
        {"type": "array", "contains": {"type": "integer", "minimum": 32}}, text("3[2-9]|40")
    )
    return any_of(barred, having("totals", high), having("hard_totals", high))


def _lines(readers: dict[str, values.Reader]) -> Schema:
    """A schema can say all that loading checks, except that a line can never fit."""
    needed = {key: schema_of(readers[key]) for key in ("name", "pays")}
    others = {
        key: any_of(schema_of(reader), {"enum": [None, False]})
        for key, reader in readers.items()
        if key not in needed
    }
    has_a_condition = _sets(*(key for key in others if key != "always"))
    line = closed(needed | others, *needed) | has_a_condition
    return list_of(line, maxItems=pay_tables.MOST_LINES, uniqueItems=True)


def bonuses() -> Schema:
    most = pay_tables.MOST_CARDS_BY_FACES
    few_ranks = any_of(
        {"type": "array", "minItems": 1, "maxItems": most},
        text(rf"^[, ]*(\w+([, ]+|$)){{1,{most}}}$"),
    )
    has_few_cards = any_of(
        having("max_cards", {"type": "integer", "maximum": most}),
        having("ranks", few_ranks),
        _sets("natural"),
    )
    lines = _lines(pay_tables.LINE_READERS)
    lines["items"] |= {"not": _barred_from(None)}
    lines["items"] |= {"if": _sets(*pay_tables.FACE_KEYS), "then": has_few_cards}
    return lines


def _own_bet() -> Schema:
    keys = {
        "of": schema_of(values.one_of(BetOn)),
        "lines": _lines(pay_tables.SIDE_LINE_READERS) | {"minItems": 1},
        "natural_pushes": schema_of(checks.flag),
    }
    by_kind = (
        {"properties": {"of": {"const": of}, "lines": list_of({"not": _barred_from(of)})}}
        for of in get_args(BetOn)
    )
    return closed(keys, "of", "lines") | any_of(*by_kind)


def side_bets() -> Schema:
    """A built-in bet's name takes new odds. Unless it is reserved, it also takes a whole bet."""
    most, built_in = pay_tables.MOST_SIDE_BETS, {}
    for name, bet in built_in_lines.SIDE_BETS.items():
        odds = {line["name"]: schema_of(values.odds_or_push) for line in bet["lines"]}
        changed = closed({"pays": closed(odds)})
        is_reserved = name in built_in_lines.RESERVED_NAMES
        built_in[name] = changed if is_reserved else any_of(changed, _OWN_BET)
    by_name = {
        "type": "object",
        "properties": built_in,
        "additionalProperties": _OWN_BET,
        "propertyNames": schema_of(pay_tables.read_name),
        "maxProperties": most,
        **any_of({"maxProperties": pay_tables.MOST_OWN_BETS}, *map(having, built_in)),
    }
    return any_of(list_of({"enum": list(built_in)}, maxItems=most), by_name)


def definitions() -> Schema:
    """Return the parts that :func:`side_bets` refers to."""
    return {"OwnBet": _own_bet()}


def with_a_bet_on_a_pair() -> Schema:
    """Match side bets that need a switch."""
    built_in = [name for name, bet in built_in_lines.SIDE_BETS.items() if bet["of"] == "pair"]
    none_of_ones_own = {"additionalProperties": {"not": having("of", {"const": "pair"})}}
    return any_of(
        {"type": "array", "contains": {"enum": built_in}},
        *(having(name, {"not": having("of")}) for name in built_in),
        {"type": "object", "not": none_of_ones_own},
    )
