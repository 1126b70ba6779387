"""Immutable public values: their old pickles, and their public names."""

import inspect
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, TypeVar

import attrs

# The module that each public class was written in, for the docs to find its comments.
HOMES: dict[type, str] = {}


V = TypeVar("V")
new, _set = object.__new__, object.__setattr__


class FrozenMap(Mapping[str, V]):
    """A mapping that cannot change, in order of key."""

    def __init__(self, pairs: Iterable[tuple[str, V]] = ()) -> None:
        self._values = dict(sorted(pairs, key=lambda pair: pair[0]))

    def __getitem__(self, key: str) -> V:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


EMPTY: FrozenMap[Any] = FrozenMap()


class Record:
    """The base of a frozen class that may gain fields. An older pickle gets their defaults."""

    def __getstate__(self) -> dict[str, Any]:
        # A pickle names only public classes, since the others may move.
        return {k: dict(v) if isinstance(v, FrozenMap) else v for k, v in vars(self).items()}

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        self.__dict__.update(state)
        for field in attrs.fields(type(self)):  # type: ignore[arg-type]
            default = field.default
            if default is EMPTY:
                self.__dict__[field.name] = FrozenMap(state.get(field.name, EMPTY).items())
            elif field.name not in state and default is not attrs.NOTHING:
                is_derived = isinstance(default, attrs.Factory)  # type: ignore[arg-type]
                self.__dict__[field.name] = default.factory(self) if is_derived else default


def built(kind: type[V], fields: dict[str, Any]) -> V:
    """Make a record of all its fields, in a fraction of the time that a frozen class takes."""
    record = new(kind)
    _set(record, "__dict__", fields)
    return record


def publish(module: str, *values: object) -> None:
    """Make tracebacks, reprs and pickles name these by their public module."""
    for value in values:
        if inspect.isclass(value):
            HOMES.setdefault(value, value.__module__)
            methods = [m.__func__ for m in vars(value).values() if isinstance(m, staticmethod)]
            publish(module, *methods)
        if inspect.isclass(value) or inspect.isfunction(value):
            value.__module__ = module
