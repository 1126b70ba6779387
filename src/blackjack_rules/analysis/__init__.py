"""Exact odds for any rules, by combinatorial analysis of a finite shoe.

These functions need the extra ``analysis``, and raise
:class:`~blackjack_rules.MissingExtraError` without it.
"""

from .._base.records import publish as _publish
from ._questions import action_values, dealer_odds, house_edge

__all__ = ["action_values", "dealer_odds", "house_edge"]

_publish(__name__, *map(globals().get, __all__))
