"""The job: everything that a worker needs to play its share of a run, but for the seed."""

from collections.abc import Callable
from decimal import Decimal
from typing import NamedTuple, TypeAlias

import attrs

from .._counting.count import Count
from .._counting.system import CountingSystem, boxes_played
from .._options.rules import Rules
from .._round.views import RoundView
from .._values.actions import Action
from ..analysis._policies import Policy
from ..strategy import Chart

Strategy: TypeAlias = (
    Chart
    | Policy
    | Callable[[RoundView], Action | str]
    | Callable[[RoundView, Count], Action | str]
)


class Seating(NamedTuple):
    """The boxes of one round. Other players come first."""

    others: int
    own: int
    units: int  # The bet on each of one's own, in base bets.


@attrs.frozen
class Job:
    """The arguments of :func:`simulate`, checked and with their defaults filled in."""

    rules: Rules
    strategy: Strategy
    boxes: int
    bet: Decimal
    counting: CountingSystem
    # Each side bet's name, and the base bets that go on it at every box of one's own.
    side_bets: tuple[tuple[str, int], ...] = ()
    others: int = 0
    others_chart: Chart | None = None

    @property
    def needs_engine(self) -> str | None:
        """What in the job the compiled path cannot play, if anything."""
        return None if isinstance(self.strategy, Chart) else "a strategy that is not a Chart"

    def seating(self, count: int) -> Seating:
        """Seat a round. One who sits out alone has a stand-in, so that the shoe moves on."""
        units = self.counting.bet_units(count)
        if units:
            return Seating(self.others, boxes_played(self.counting, count, self.boxes), units)
        stand_in_boxes = 2 if self.rules.switch else 1
        return Seating(others=self.others or stand_in_boxes, own=0, units=0)
