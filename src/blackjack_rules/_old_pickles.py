"""The private modules that pickles of earlier releases name, and that have since moved.

This is the one place that knows the old names.
"""

import sys
from importlib import import_module
from types import ModuleType

from ._base.errors import BlackjackError
from ._values.shoe import Shoe

_MODEL = ("actions", "boxes", "cards", "errors", "fairness", "hands", "shoe")
_VECTOR = ("hands", "rounds", "shoes", "tables")
_PLAY = ("engine", "events", "round", "settle", "settlement", "views")
# Each old module, and where its names are today. Most are at the top of the package.
_MOVED = {
    **dict.fromkeys(("_model", "_play", "_rules", "_rules.rules", "_things"), "."),
    **{f"_model.{name}": "." for name in _MODEL},
    **{f"_play.{name}": "." for name in _PLAY},
    **{f"gym._vector_{name}": f".gym._vector.{name}" for name in _VECTOR},
    "_things.seen": "._values.seen_cards",
    "simulation._counting": ".simulation",
}
_HELPERS = {"_blank_error": BlackjackError._blank, "_unpickle": Shoe._restore}


class _OldModule(ModuleType):
    """It looks each name up only when a pickle asks, so it costs nothing to import."""

    def __getattr__(self, name: str) -> object:
        if name in _HELPERS:
            return _HELPERS[name]
        if name.startswith("_"):
            raise AttributeError(name)
        old_name = self.__name__.removeprefix(f"{__package__}.")
        return getattr(import_module(_MOVED[old_name], __package__), name)


for _name in _MOVED:
    sys.modules[f"{__package__}.{_name}"] = _OldModule(f"{__package__}.{_name}")
