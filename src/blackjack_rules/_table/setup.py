"""What a table is opened with, and never changes (B1)."""

from decimal import Decimal

import attrs

from .._base import checks
from .._base.errors import AmountError
from .._round.bets import read_bet
from .._rules.rules import Rules
from .._things import money

MOST_CHIPS = 32


@attrs.frozen
class Setup:
    rules: Rules
    min_bet: Decimal | None
    max_bet: Decimal | None
    chips: tuple[Decimal, ...]


def read_setup(rules: object, min_bet: object, max_bet: object, chips: object) -> Setup:
    rules = checks.instance(rules, Rules, "rules")
    low = None if min_bet is None else read_bet(rules, min_bet, "min_bet")
    high = None if max_bet is None else read_bet(rules, max_bet, "max_bet")
    if low and high and low > high:
        raise AmountError(f"min_bet {money.to_text(low)} is above max_bet {money.to_text(high)}")
    if chips is None:
        return Setup(rules, low, high, _default_chips(rules.money_unit, high))
    values = {read_bet(rules, chip, "a chip") for chip in checks.items(chips, "chips")}
    if not 1 <= len(values) <= MOST_CHIPS:
        raise AmountError(f"a table has 1 to {MOST_CHIPS} chip values, not {len(values)}")
    return Setup(rules, low, high, tuple(sorted(values)))


def _default_chips(unit: Decimal, max_bet: Decimal | None) -> tuple[Decimal, ...]:
    one = Decimal(1)
    smallest = unit if unit and money.divide(one, unit)[1] else one
    larger = (money.times(smallest, count) for count in (5, 25, 100))
    return smallest, *(chip for chip in larger if chip < money.LIMIT and chip <= (max_bet or chip))
