"""What is to be simulated."""

from collections.abc import Callable
from decimal import Decimal
from typing import TypeAlias

import attrs

from .._base.actions import Action
from .._round.views import RoundView
from .._rules.rules import Rules
from ..strategy import Chart
from ._counting import CountingSystem

Strategy: TypeAlias = Chart | Callable[[RoundView], Action | str]


@attrs.frozen
class Job:
    rules: Rules
    strategy: Strategy
    boxes: int
    bet: Decimal
    counting: CountingSystem

    def in_bets(self, amount: Decimal) -> float:
        """Express money in base bets."""
        return float(amount) / float(self.bet)
