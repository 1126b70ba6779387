"""What a table is opened with: its game, limits and chips (B1)."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

import attrs

from .._base import checks
from .._base.errors import AmountError
from .._base.records import FrozenMap
from .._options.rules import Rules
from .._round.bets import read_bet, side_bet_name
from .._values import money
from .._values.boxes import MOST_BOXES

MOST_CHIPS = 32


class Limits(NamedTuple):
    least: Decimal | None
    most: Decimal | None


@attrs.frozen
class Setup:
    rules: Rules
    min_bet: Decimal | None
    max_bet: Decimal | None
    chips: tuple[Decimal, ...]
    min_side_bets: Mapping[str, Decimal]  # By name, for those that have a limit.
    max_side_bets: Mapping[str, Decimal]
    max_boxes_per_player: int | None = None
    holds_money: bool = True  # Otherwise it plays on the host's wallets.

    def limits(self, side_bet: str) -> Limits:
        """Return the least and the most of a side bet or, with no name, of a box's bet."""
        if side_bet:
            return Limits(self.min_side_bets.get(side_bet), self.max_side_bets.get(side_bet))
        return Limits(self.min_bet, self.max_bet)


def read_setup(
    rules: object,
    min_bet: object,
    max_bet: object,
    chips: object,
    min_side_bet: object = None,
    max_side_bet: object = None,
    max_boxes_per_player: object = None,
    holds_money: bool = True,
) -> Setup:
    rules = checks.instance(rules, Rules, "rules")
    high = None if max_bet is None else read_bet(rules, max_bet, "max_bet")
    setup = Setup(
        rules,
        None if min_bet is None else read_bet(rules, min_bet, "min_bet"),
        high,
        _default_chips(rules.money_unit, high) if chips is None else _read_chips(rules, chips),
        _read_side_limits(rules, min_side_bet, "min_side_bet"),
        _read_side_limits(rules, max_side_bet, "max_side_bet"),
        _read_box_limit(rules, max_boxes_per_player),
        holds_money,
    )
    for name in ("", *rules.side_bets):
        (low, high), bet = setup.limits(name), "side_bet" if name else "bet"
        if low and high and low > high:
            raise AmountError(
                f"min_{bet} {money.to_text(low)} is above max_{bet} {money.to_text(high)}"
            )
    return setup


def with_limits(setup: Setup, changes: Mapping[str, object]) -> Setup:
    """Change some limits, by the names of a table's arguments. One that is ``...`` stays."""
    limits: dict[str, Any] = {
        "min_bet": setup.min_bet,
        "max_bet": setup.max_bet,
        "min_side_bet": setup.min_side_bets,
        "max_side_bet": setup.max_side_bets,
        "max_boxes_per_player": setup.max_boxes_per_player,
    }
    limits |= {name: limit for name, limit in changes.items() if limit is not ...}
    return read_setup(setup.rules, chips=setup.chips, holds_money=setup.holds_money, **limits)


def _read_box_limit(rules: Rules, boxes: object) -> int | None:
    if boxes is None:
        return None
    fewest = 2 if rules.switch else 1  # Boxes are then bet on in pairs.
    return checks.whole_number(boxes, "max_boxes_per_player", fewest, MOST_BOXES)


def _read_side_limits(rules: Rules, limits: object, what: str) -> Mapping[str, Decimal]:
    if not isinstance(limits, Mapping):
        limit = None if limits is None else read_bet(rules, limits, what)
        limits = dict.fromkeys(rules.side_bets if limit else (), limit)
    return FrozenMap(
        (side_bet_name(rules, name), read_bet(rules, limits[name], what)) for name in limits
    )


def _read_chips(rules: Rules, chips: object) -> tuple[Decimal, ...]:
    values = {read_bet(rules, chip, "a chip") for chip in checks.items(chips, "chips")}
    if not 1 <= len(values) <= MOST_CHIPS:
        raise AmountError(f"a table has 1 to {MOST_CHIPS} chip values, not {len(values)}")
    return tuple(sorted(values))


def _default_chips(unit: Decimal, max_bet: Decimal | None) -> tuple[Decimal, ...]:
    one = Decimal(1)
    smallest = unit if unit and money.divide(one, unit)[1] else one
    larger = (money.times(smallest, count) for count in (5, 25, 100))
    return smallest, *(chip for chip in larger if chip < money.LIMIT and chip <= (max_bet or chip))
