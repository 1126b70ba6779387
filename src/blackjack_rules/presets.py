"""Ready-made games. To vary one, use :meth:`~blackjack_rules.Rules.replace`."""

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
    "SUTTON_BARTO",
    "SWITCH",
    "VEGAS_STRIP",
    "get",
    "get_or_load",
    "names",
]

_PRESETS = {key: Rules(**options) for key, options in PRESET_OPTIONS.items()}

CLASSIC: Final[Rules] = _PRESETS["classic"]
"""Plain blackjack with two decks and five boxes. A box may split once, and not double after."""
POWER: Final[Rules] = _PRESETS["power"]
"""Power Blackjack, with six decks and one box. The player has the Power Double, the Power Split
and an eight-card Charlie. The dealer has no hole card, and a dealer's 22 pushes."""
ATLANTIC_CITY: Final[Rules] = _PRESETS["atlantic_city"]
"""The default rules, but with eight decks and late surrender."""
VEGAS_STRIP: Final[Rules] = _PRESETS["vegas_strip"]
"""The default rules, but with four decks."""
EUROPEAN: Final[Rules] = _PRESETS["european"]
"""The dealer has no hole card. Only a hard 9, 10 or 11 may double, and a box may split once."""
POWER_LAS_VEGAS: Final[Rules] = _PRESETS["power_las_vegas"]
"""A form of Power Blackjack with the Power Double on hard 10 and 11 only, and the Power Split.
The dealer peeks and hits soft 17, and a dealer's 22 pushes."""
SPANISH_21: Final[Rules] = _PRESETS["spanish_21"]
"""The decks have no 10s, but keep their jacks, queens and kings. A player's 21 always wins, and
some 21s pay a bonus. A hand may double on any number of cards, and be rescued afterwards."""
FREE_BET: Final[Rules] = _PRESETS["free_bet"]
"""The house pays for doubles on hard 9 to 11, and for every split but that of tens. In return, a
dealer's 22 pushes."""
DOUBLE_EXPOSURE: Final[Rules] = _PRESETS["double_exposure"]
"""Both of the dealer's cards are face up. In return, the dealer wins ties and a natural pays
1:1."""
SWITCH: Final[Rules] = _PRESETS["switch"]
"""A player has two boxes, and may swap their second cards. In return, a dealer's 22 pushes and a
natural pays 1:1."""
SUPER_FUN_21: Final[Rules] = _PRESETS["super_fun_21"]
"""A game of one deck, in which a hand may double or surrender on any number of cards. A natural
always wins, and so do some hands of five or more cards. In return, most naturals pay 1:1."""
SUTTON_BARTO: Final[Rules] = _PRESETS["sutton_barto"]
"""The game of Sutton and Barto's textbook, and of Gymnasium's ``Blackjack-v1``. The deck is
infinite, a hand may only hit or stand, a natural pays 1:1, and a 21 ties with a dealer natural."""


def get(name: str) -> Rules:
    """Return the preset with this name. Any letter case will do, as will dashes or spaces.

    >>> get("Atlantic City").decks
    8
    """
    return _PRESETS[find_preset(name)]


def get_or_load(name_or_path: str) -> Rules:
    """Return the preset of this name, or else read the rules file at this path.

    This is meant for a command-line argument. It opens files, so do not pass it text from players.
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
