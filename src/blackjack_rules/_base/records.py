"""Immutable public values: their old pickles, and their public names."""

import inspect
from collections.abc import Mapping
from typing import Any

import attrs

# The module that each public class was written in, for the docs to find its comments.
HOMES: dict[type, str] = {}


class Record:
    """The base of a frozen class that may gain fields. An older pickle gets their defaults."""

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self.__dict__.update(state)
        for field in attrs.fields(type(self)):  # type: ignore[arg-type]
            default = field.default
            if field.name not in state and default is not attrs.NOTHING:
                is_derived = isinstance(default, attrs.Factory)  # type: ignore[arg-type]
                self.__dict__[field.name] = default.factory(self) if is_derived else default


def publish(module: str, *values: object) -> None:
    """Make tracebacks, reprs and pickles name these by their public module."""
    for value in values:
        if inspect.isclass(value):
            HOMES.setdefault(value, value.__module__)
            methods = [m.__func__ for m in vars(value).values() if isinstance(m, staticmethod)]
            publish(module, *methods)
        if inspect.isclass(value) or inspect.isfunction(value):
            value.__module__ = module
