"""Answers to a newcomer's first guesses at a name."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, NoReturn


class Hinting:
    """The base of a class that says what to write in place of an attribute that it lacks.

    Each guess gets an attribute that refuses to be read. A ``__getattr__`` would be simpler, but it
    slows down the reading of every other attribute.
    """

    __slots__ = ()

    # What to write, for each group of guesses. `{name}` stands for the guess.
    _hints: ClassVar[Mapping[tuple[str, ...], str]] = {}

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for guesses, hint in vars(cls).get("_hints", {}).items():
            for name in map(str, guesses):
                setattr(cls, name, _Hint(name, hint))

    def __dir__(self) -> Iterable[str]:
        guesses = {name for group in self._hints for name in group}
        return [name for name in super().__dir__() if name not in guesses]


class _Hint:
    def __init__(self, name: str, hint: str) -> None:
        self.problem = f"has no attribute {name!r}: {hint.format(name=name)}"

    def __get__(self, instance: object, kind: type[Any]) -> NoReturn:
        raise AttributeError(f"{kind.__name__!r} object {self.problem}")
