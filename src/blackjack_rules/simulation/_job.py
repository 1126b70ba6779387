"""The job: what is played in each round of a run, and the checking of that."""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple, TypeAlias

import attrs

from .._base import checks
from .._base.errors import InputError
from .._counting.count import Count
from .._counting.index_plays import INSURANCE
from .._counting.system import CountingSystem, boxes_played, read_system
from .._counting.true_count import HIGHEST_COUNT
from .._options.options import penetration_of
from .._options.rules import Rules
from .._round.bets import read_bet, side_bet_name
from .._round.views import RoundView
from .._rulebook.payouts import unrounded_bet
from .._values import money
from .._values.actions import Action
from .._values.boxes import MOST_BOXES
from .._values.money import Amount
from ..analysis._policies import Policy, read_policy, takes_count
from ..strategy import Chart, basic_strategy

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
    """All that a worker needs to play a round, checked and with the defaults filled in."""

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
        return None if is_chart(self.strategy) else "a strategy that is not a Chart"

    def side_bet_from(self, name: str) -> int:
        """Return the lowest whole count at which a side bet is placed."""
        return self.counting.side_bets_at.get(name, -HIGHEST_COUNT)

    def seating(self, count: int) -> Seating:
        """Seat a round. One who sits out alone has a stand-in, so that the shoe moves on."""
        units = self.counting.bet_units(count)
        if units:
            return Seating(self.others, boxes_played(self.counting, count, self.boxes), units)
        stand_in_boxes = 2 if self.rules.switch else 1
        return Seating(others=self.others or stand_in_boxes, own=0, units=0)


def make_job(
    rules: Rules,
    strategy: Strategy | None,
    bet: Amount | None,
    counting: CountingSystem | str | None,
    *,
    boxes: int = 1,
    side_bets: object = (),
    others: int = 0,
) -> Job:
    """Check what is to be played, and fill in the defaults."""
    system = read_system(counting, "counting")
    fewest_boxes = 2 if rules.switch else 1
    boxes = max(checks.whole_number(boxes, "boxes", 1, rules.max_boxes), fewest_boxes)
    others = checks.whole_number(others, "others", 0, MOST_BOXES - 1)
    for own in (boxes, *system.boxes_at.values()):
        if others + own > rules.max_boxes:
            raise InputError(
                f"{own} boxes and {others} others need a max_boxes above {rules.max_boxes}"
            )
        if rules.switch and (own % 2 or others % 2):
            raise InputError("in a game with a switch, boxes and others must be even")
    base_bet = read_bet(rules, unrounded_bet(rules) if bet is None else bet)
    sides = _read_side_bets(rules, list(system.side_bets_at)) | _read_side_bets(rules, side_bets)
    for units in filter(None, [*system.ramp.values(), *sides.values()]):
        read_bet(rules, money.times(base_bet, units), "the largest bet")
    _check_that_counts_vary(rules, system)
    strategy = _read_strategy(rules, strategy, system)
    sits_out = 0 in system.ramp.values()  # A stand-in then plays, as another player does.
    return Job(
        rules=rules,
        strategy=strategy,
        boxes=boxes,
        bet=base_bet,
        counting=system,
        side_bets=tuple(sorted(sides.items())),
        others=others,
        others_chart=basic_strategy(rules) if others or sits_out else None,
    )


def _check_that_counts_vary(rules: Rules, system: CountingSystem) -> None:
    """Refuse bets that follow the count, in a game where every round is bet on the same count."""
    for name in ("ramp", "boxes_at", "side_bets_at"):
        if getattr(system, name) and not penetration_of(rules):
            if rules.infinite_deck:
                raise InputError(f"{name} cannot act with infinite_deck, which has no count")
            raise InputError(
                f"{name} cannot act when every round has a new shoe: "
                "give the rules a cut card, such as penetration=0.75"
            )


def _read_strategy(rules: Rules, strategy: Strategy | None, system: CountingSystem) -> Strategy:
    """Return the strategy to play, unless it could not follow the system's index plays."""
    if strategy is None:
        return basic_strategy(rules)
    read_policy(strategy, "strategy")
    changes_plays = any(play.row != INSURANCE for play in system.plays)
    if changes_plays and not (is_chart(strategy) or takes_count(strategy)):
        raise InputError(
            "index plays change a Chart: in a function, call count.advise(chart, view)"
        )
    return strategy


def is_chart(strategy: Strategy) -> bool:
    """Tell whether a strategy plays by a chart's cells. A subclass may choose in its own way."""
    return getattr(type(strategy), "choose", None) is Chart.choose


def _read_side_bets(rules: Rules, side_bets: object) -> dict[str, int]:
    """Return the base bets on each side bet. One that is only named gets 1."""
    if not isinstance(side_bets, Mapping):
        names = [side_bet_name(rules, name) for name in checks.items(side_bets, "side_bets")]
        side_bets = dict.fromkeys(names, 1)
        if len(side_bets) < len(names):
            raise InputError("side_bets names a bet twice: to stake more, write {name: 2}")
    return {
        side_bet_name(rules, name): checks.whole_number(units, "a side bet's base bets", 1, 10_000)
        for name, units in side_bets.items()
    }
