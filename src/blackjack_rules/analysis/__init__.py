"""Exact odds for any rules, by combinatorial analysis of a finite shoe.

These functions need the extra ``analysis``, and raise
:class:`~blackjack_rules.MissingExtraError` without it.
"""

from ._questions import action_values, dealer_odds, house_edge

__all__ = ["action_values", "dealer_odds", "house_edge"]
