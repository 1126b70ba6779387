"""What a table is opened with: its game, limits and chips (B1)."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any, NamedTuple

import attrs

from .._base import checks
from .._base.errors import AmountError
from .._base.records import EMPTY, FrozenMap
from .._options.rules import Rules
from .._round.bets import read_bet, side_bet_name
from .._values import money
from .._values.boxes import MOST_BOXES

MOST_CHIPS = 32
EVERY_SIDE_BET = ""  # In place of a name, for a limit that holds for those of any rules.


class Limits(NamedTuple):
    least: Decimal | None
    most: Decimal | None


@attrs.frozen
class Setup:
    rules: Rules
    min_bet: Decimal | None = None
    max_bet: Decimal | None = None
    chips: tuple[Decimal, ...] = ()
    min_side_bets: Mapping[str, Decimal] = EMPTY  # By name, for those that have a limit.
    max_side_bets: Mapping[str, Decimal] = EMPTY
    max_boxes_per_player: int | None = None
    holds_money: bool = True  # Otherwise it plays on the host's wallets.

    def limits(self, side_bet: str) -> Limits:
        """Return the least and the most of a side bet or, with no name, of a box's bet."""
        if side_bet:
            least, most = self.min_side_bets, self.max_side_bets
            return Limits(*(each.get(side_bet, each.get(EVERY_SIDE_BET)) for each in (least, most)))
        return Limits(self.min_bet, self.max_bet)


def read_setup(
    rules: object, limits: Mapping[str, object], chips: object, holds_money: bool = True
) -> Setup:
    """Read a table's arguments. ``limits`` has those that :func:`with_limits` can change."""
    rules = checks.instance(rules, Rules, "rules")
    setup = with_limits(Setup(rules, holds_money=holds_money), limits)
    if chips is None:
        return attrs.evolve(setup, chips=_default_chips(rules.money_unit, setup.max_bet))
    return attrs.evolve(setup, chips=_read_chips(rules, chips))


def with_limits(setup: Setup, changes: Mapping[str, object]) -> Setup:
    """Change some limits, by the names of a table's arguments. One that is ``...`` stays."""
    rules, limits = setup.rules, dict[str, Any]()
    for name, limit in changes.items():
        if limit is ...:
            continue
        if name == "max_boxes_per_player":
            limits[name] = _read_box_limit(rules, limit, name)
        elif name in ("min_side_bet", "max_side_bet"):
            if isinstance(limit, Mapping):
                limit = {side_bet_name(rules, bet): amount for bet, amount in limit.items()}
            limits[f"{name}s"] = read_side_limits(rules, limit, name)
        else:
            limits[name] = None if limit is None else read_bet(rules, limit, name)
    return checked_limits(attrs.evolve(setup, **limits))


def checked_limits(setup: Setup) -> Setup:
    for name in ("", *setup.rules.side_bets):
        (low, high), bet = setup.limits(name), "side_bet" if name else "bet"
        if low and high and low > high:
            raise AmountError(
                f"min_{bet} {money.to_text(low)} is above max_{bet} {money.to_text(high)}"
            )
    return setup


def with_rules(setup: Setup, rules: Rules) -> Setup:
    """Keep the limits for another game, and the chips that its money unit can pay."""
    sides = *setup.min_side_bets.values(), *setup.max_side_bets.values()
    for limit in filter(None, (setup.min_bet, setup.max_bet, *sides)):
        read_bet(rules, limit, "each limit, which set_limits can change first,")
    what = "max_boxes_per_player, which set_limits can change first,"
    _read_box_limit(rules, setup.max_boxes_per_player, what)
    chips = tuple(chip for chip in setup.chips if is_payable(rules, chip))
    chips = chips or _default_chips(rules.money_unit, setup.max_bet)
    return checked_limits(attrs.evolve(setup, rules=rules, chips=chips))


def is_payable(rules: Rules, amount: Decimal) -> bool:
    """Whether an amount is a whole number of the rules' money unit, if they have one."""
    return not (rules.money_unit and money.divide(amount, rules.money_unit)[1])


def _read_box_limit(rules: Rules, boxes: object, what: str) -> int | None:
    if boxes is None:
        return None
    fewest = 2 if rules.switch else 1  # Boxes are then bet on in pairs.
    return checks.whole_number(boxes, what, fewest, MOST_BOXES)


def read_side_limits(rules: Rules, limits: object, what: str) -> Mapping[str, Decimal]:
    if limits is None:
        return EMPTY
    by_name = limits if isinstance(limits, Mapping) else {EVERY_SIDE_BET: limits}
    return FrozenMap((name, read_bet(rules, limit, what)) for name, limit in by_name.items())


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
