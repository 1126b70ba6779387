"""Ready-made games. Change one with :meth:`~blackjack_rules.Rules.replace`."""

import os
from typing import TYPE_CHECKING, Final, NoReturn

from ._base.documents import path_text
from ._base.errors import RulesError
from ._options.preset_options import PRESET_OPTIONS, find_preset
from ._options.rules import Rules

__all__ = [
    "ATLANTIC_CITY",
    "CLASSIC",
    "DOUBLE_EXPOSURE",
    "EUROPEAN",
    "FREE_BET",
    "POWER",
    "POWER_LAS_VEGAS",
    "SPANISH_21",
    "SUPER_FUN_21",
    "SWITCH",
    "VEGAS_STRIP",
    "get",
    "get_or_load",
    "names",
]

_PRESETS = {key: Rules(**options) for key, options in PRESET_OPTIONS.items()}

CLASSIC: Final[Rules] = _PRESETS["classic"]
"""Two decks, five boxes, one split and no doubling after it."""
POWER: Final[Rules] = _PRESETS["power"]
"""Six decks, no hole card, dealer 22 pushes, Power Split, Power Double, eight-card Charlie."""
ATLANTIC_CITY: Final[Rules] = _PRESETS["atlantic_city"]
"""Eight decks and late surrender."""
VEGAS_STRIP: Final[Rules] = _PRESETS["vegas_strip"]
"""Four decks."""
EUROPEAN: Final[Rules] = _PRESETS["european"]
"""No hole card, doubling on 9 to 11 only, one split."""
POWER_LAS_VEGAS: Final[Rules] = _PRESETS["power_las_vegas"]
"""Dealer hits soft 17 and pushes on 22, Power Double on 10 and 11, Power Split."""
SPANISH_21: Final[Rules] = _PRESETS["spanish_21"]
"""No ten-spots, 21 always wins, doubling on any cards with a rescue, and bonuses for some 21s."""
FREE_BET: Final[Rules] = _PRESETS["free_bet"]
"""The house pays for doubles on 9 to 11 and most splits, and the dealer's 22 pushes."""
DOUBLE_EXPOSURE: Final[Rules] = _PRESETS["double_exposure"]
"""Both dealer cards show, the dealer wins ties, and a natural pays 1:1."""
SWITCH: Final[Rules] = _PRESETS["switch"]
"""Two boxes may swap their second cards, the dealer's 22 pushes, and a natural pays 1:1."""
SUPER_FUN_21: Final[Rules] = _PRESETS["super_fun_21"]
"""One deck, doubling and surrender on any cards, long hands that always win, and 1:1 naturals."""


def get(name: str) -> Rules:
    """Return a preset by name, in any letter case and with dashes or spaces.

    >>> get("Atlantic City").decks
    8
    """
    return _PRESETS[find_preset(name)]


def get_or_load(name_or_path: str) -> Rules:
    """Return the preset of this name, or else read the rules file at this path.

    It suits a command line. Do not pass it text from players, since it opens files.
    """
    try:
        return get(name_or_path)
    except RulesError:
        path = path_text(name_or_path)
        if os.path.exists(path) or set(path) & {".", "/", os.sep}:
            return Rules.load(path)
        raise


def names() -> tuple[str, ...]:
    """Return the name of every preset, as :func:`get` and ``extends`` take it."""
    return tuple(_PRESETS)


if not TYPE_CHECKING:

    def __getattr__(name: str) -> NoReturn:
        presets = ", ".join(key.upper() for key in _PRESETS)
        raise AttributeError(f"there is no preset {name!r}: the presets are {presets}")
