"""The opening bets of a round."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from .._base import checks
from .._base.errors import AmountError
from .._base.text import show
from .._rules.rules import Rules
from .._things import money


def read_bets(rules: Rules, bets: object) -> dict[int, Decimal]:
    """Return each box's bet by its number, in the order of the deal."""
    numbered: Iterable[tuple[object, object]]
    if hasattr(bets, "__array_interface__") and hasattr(bets, "tolist"):
        bets = bets.tolist()
    if type(bets) is list:
        numbered = enumerate(bets)
    elif isinstance(bets, Mapping):
        numbered = bets.items()
    elif isinstance(bets, Sequence) and not isinstance(bets, str | bytes | bytearray):
        numbered = enumerate(bets := checks.items(bets, "bets"))
    else:
        raise AmountError(f"bets must be like [10] or {{0: 10, 2: 5}}, not {show(bets)}")
    if not 1 <= len(bets) <= rules.max_boxes:
        raise AmountError(f"these rules take 1 to {rules.max_boxes} bets, not {len(bets)}")
    stakes = [(box_number(rules, box), read_bet(rules, bet)) for box, bet in numbered]
    return dict(sorted(stakes))


def box_number(rules: Rules, box: object) -> int:
    return checks.whole_number(box, "a box number", 0, rules.max_boxes - 1)


def read_bet(rules: Rules, bet: object, what: str = "a bet") -> Decimal:
    amount, unit = money.to_amount(bet, what), rules.money_unit
    if unit and money.divide(amount, unit)[1]:  # M2
        raise AmountError(
            f"{what} must be a multiple of the money unit {money.to_text(unit)}, "
            f"not {money.to_text(amount)}"
        )
    return amount
