"""Holding what the library shows against what is expected, with no field left out."""

from decimal import Decimal
from functools import cache

import attrs

from blackjack_rules import Card
from tests.shown.expected.dicts import sent


@cache
def public_names(kind):
    """Return a class's fields and properties, so that a new one is compared from its first day."""
    properties = [name for name in dir(kind) if isinstance(getattr(kind, name, 0), property)]
    return [name for name in [*attrs.fields_dict(kind), *properties] if not name.startswith("_")]


def fields_of(value):
    """Turn a view into dicts and lists. Amounts stay amounts, and cards and codes become text."""
    if value is None or isinstance(value, int | Decimal):
        return value
    if isinstance(value, Card | str):
        return str(value)
    if isinstance(value, tuple):
        return [fields_of(member) for member in value]
    return {name: fields_of(getattr(value, name)) for name in public_names(type(value))}


def differences(shown, expected, path, allow_new_keys=False):
    """Yield a line for each difference. Types count, so 1 is not True."""
    if isinstance(shown, dict) and isinstance(expected, dict):
        if not allow_new_keys:
            yield from (f"{path}.{key} is not checked" for key in shown if key not in expected)
        for key in expected:
            if key in shown:
                yield from differences(shown[key], expected[key], f"{path}.{key}", allow_new_keys)
            else:
                yield f"{path}.{key} is missing"
    elif isinstance(shown, list) and isinstance(expected, list) and len(shown) == len(expected):
        for place, pair in enumerate(zip(shown, expected, strict=True)):
            yield from differences(*pair, f"{path}[{place}]", allow_new_keys)
    elif type(shown) is not type(expected) or shown != expected:
        yield f"{path} is {shown!r}, not {expected!r}"


def assert_same(shown, expected, what, allow_new_keys=False):
    found = list(differences(shown, expected, what, allow_new_keys))
    assert not found, "\n".join(found)


def assert_shows(view, expected):
    """Check every field of a view, and of its dict."""
    assert_same(fields_of(view), expected, "view")
    assert_same(view.to_dict(), sent(expected), "view.to_dict()")
