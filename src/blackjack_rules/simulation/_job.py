"""What is to be simulated."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple, TypeAlias

import attrs

from .._base.actions import Action
from .._counting.count import Count
from .._counting.system import CountingSystem, step_at
from .._options.rules import Rules
from .._round.views import RoundView
from ..strategy import Chart

Strategy: TypeAlias = (
    Chart | Callable[[RoundView], Action | str] | Callable[[RoundView, Count], Action | str]
)


class Seating(NamedTuple):
    """The boxes of one round. Other players come first."""

    others: int
    own: int
    units: int  # The bet on each of one's own, in base bets.


@attrs.frozen
class Job:
    rules: Rules
    strategy: Strategy
    boxes: int
    bet: Decimal
    counting: CountingSystem
    # Each with its base bets, on every box of one's own.
    side_bets: tuple[tuple[str, int], ...] = ()
    others: int = 0
    others_chart: Chart | None = None

    def seating(self, count: int) -> Seating:
        """Seat a round. One who sits out alone has a stand-in, so that the shoe moves on."""
        if units := self.counting.bet_units(count):
            return Seating(self.others, step_at(self.counting._boxes, count, self.boxes), units)
        return Seating(self.others or 1 + self.rules.switch, 0, 0)
