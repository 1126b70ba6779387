"""Answers to a newcomer's first guesses at a name."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, ClassVar, NoReturn


class Hinting:
    """The base of a class that says what to write in place of an attribute that it lacks."""

    __slots__ = ()

    # What to write, for each group of guesses. `{name}` stands for the guess.
    _hints: ClassVar[Mapping[tuple[str, ...], str]] = {}

    # A type checker must still refuse unknown names.
    if not TYPE_CHECKING:  # pragma: no branch

        def __getattr__(self, name: str) -> NoReturn:
            message = f"{type(self).__name__!r} object has no attribute {name!r}"
            for guesses, hint in self._hints.items():
                if name in guesses:
                    raise AttributeError(f"{message}: {hint.format(name=name)}")
            raise AttributeError(message, name=name, obj=self)
