"""Exact odds for a game's rules, by combinatorial analysis of a finite shoe.

These functions need the extra ``analysis``, and raise
:class:`~blackjack_rules.MissingExtraError` without it.

The page "How the odds are worked out" (``docs/project/method.md``) explains the method, defines the
words that the code uses, and says which file does which step.
"""

from .._base.records import publish as _publish
from ._comparing import RuleEffect, compare_rules
from ._par_sheet.lines import ParLine
from ._par_sheet.sheet import ParSheet, par_sheet
from ._questions import (
    action_values,
    dealer_odds,
    house_edge,
    removal_effects,
    side_bet_edge,
    side_bet_odds,
)

__all__ = [
    "ParLine",
    "ParSheet",
    "RuleEffect",
    "action_values",
    "compare_rules",
    "dealer_odds",
    "house_edge",
    "par_sheet",
    "removal_effects",
    "side_bet_edge",
    "side_bet_odds",
]

_publish(__name__, *map(globals().get, __all__))
