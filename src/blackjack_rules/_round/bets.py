"""The opening bets of a round."""

from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TypeAlias

from .._base import checks
from .._base.errors import AmountError, InputError
from .._base.reasons import Reason
from .._base.text import show
from .._options.rules import Rules
from .._values import money
from .._values.boxes import box_number

Bets: TypeAlias = Mapping[int, Decimal]  # By box, in the order of the deal.
SideBets: TypeAlias = Mapping[tuple[int, str], Decimal]  # By box and name, in that order.


def read_bets(rules: Rules, bets: object) -> Bets:
    numbered: Iterable[tuple[object, object]]
    if type(bets) is list and len(bets) == 1 and not rules.switch:  # Most are, and it is faster.
        bet = bets[0]
        return {0: read_bet(rules, bet) if rules.money_unit else money.to_amount(bet, "a bet")}
    if isinstance(bets, Mapping):
        numbered = bets.items()
    elif isinstance(bets, Sequence) and not isinstance(bets, str | bytes | bytearray):
        bets = checks.items(bets, "bets")
        numbered = enumerate(bets)
    elif hasattr(bets, "__array_interface__") and hasattr(bets, "tolist"):
        return read_bets(rules, bets.tolist())
    else:
        raise AmountError(f"bets must be like [10] or {{0: 10, 2: 5}}, not {show(bets)}")
    boxes = rules.max_boxes
    if not 1 <= len(bets) <= boxes:
        message = f"these rules take 1 to {boxes} bets, not {len(bets)}"
        raise AmountError(
            message, reason=Reason.UNKNOWN_BOX if bets else Reason.NO_BET, boxes=boxes
        )
    amounts = {}
    for box, bet in numbered:
        amounts[box_number(box, boxes)] = read_bet(rules, bet)
    if rules.switch and (fault := unpaired(rules, amounts)):
        box, reason = fault
        raise AmountError(f"box {box}: {reason.text}", reason=reason, box=box)
    return dict(sorted(amounts.items()))


def partner_of(rules: Rules, box: int) -> int | None:
    """Return the box that one is paired with in a game with a switch, if it has one (V6)."""
    partner = box - 1 if box % 2 else box + 1
    return partner if rules.switch and partner < rules.max_boxes else None


def unpaired(rules: Rules, bets: Bets) -> tuple[int, Reason] | None:
    """Return the first box that is not bet on equally with its partner, and why (V6)."""
    for box, bet in bets.items() if rules.switch else ():
        if (partner := partner_of(rules, box)) is None:
            return box, Reason.NO_PARTNER
        if bets.get(partner) != bet:
            return box, Reason.UNEQUAL_BETS
    return None


def read_bet(rules: Rules, bet: object, what: str = "a bet") -> Decimal:
    amount, unit = money.to_amount(bet, what), rules.money_unit
    if unit and money.divide(amount, unit)[1]:  # M2
        texts = {"amount": money.to_text(amount), "unit": money.to_text(unit)}
        message = "{what} must be a multiple of the money unit {unit}, not {amount}"
        raise AmountError(message.format(what=what, **texts), reason=Reason.NOT_A_MULTIPLE, **texts)
    return amount


def side_bet_name(rules: Rules, name: object) -> str:
    if not isinstance(name, str) or name not in rules.side_bets:
        known = list(rules.side_bets)
        message = (
            f"these rules have no side bet {show(name)} (side bets: {', '.join(known) or 'none'})"
        )
        raise InputError(message, reason=Reason.UNKNOWN_SIDE_BET, side_bets=known, value=show(name))
    return name


def read_side_bets(rules: Rules, bets: Bets, side_bets: object) -> SideBets:
    """Read amounts by box and then by name. Each box needs a bet (L4)."""
    amounts = {}
    for given, by_name in checks.mapping(side_bets, "side_bets").items():
        box = box_number(given, rules.max_boxes)
        for name, amount in checks.mapping(by_name, "a box's side bets").items():
            if box not in bets:
                raise AmountError(
                    f"box {box} has a side bet but no bet", reason=Reason.NO_BET, box=box
                )
            amounts[box, side_bet_name(rules, name)] = read_bet(rules, amount, "a side bet")
    return dict(sorted(amounts.items()))
