"""The opening bets of a round."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal

from .._model import checks, money
from .._model.errors import AmountError, show
from .._rules.rules import Rules


def read_bets(rules: Rules, bets: object) -> list[tuple[int, Decimal]]:
    """Return each box's number and bet, in the order of the deal."""
    numbered: Iterable[tuple[object, object]]
    if isinstance(bets, list | Sequence) and not isinstance(bets, str | bytes | bytearray):
        numbered = enumerate(bets)
    elif isinstance(bets, Mapping):
        numbered = bets.items()
    else:
        raise AmountError(f"bets must be like [10] or {{0: 10, 2: 5}}, not {show(bets)}")
    if not 1 <= len(bets) <= rules.max_boxes:
        raise AmountError(f"these rules take 1 to {rules.max_boxes} bets, not {len(bets)}")
    return sorted([(box_number(rules, box), read_bet(rules, bet)) for box, bet in numbered])


def box_number(rules: Rules, box: object) -> int:
    return checks.whole_number(box, "a box number", 0, rules.max_boxes - 1)


def read_bet(rules: Rules, bet: object, what: str = "a bet") -> Decimal:
    return money.check_multiple(money.to_amount(bet, what), rules.money_unit, what)
