"""What a round pays, wager by wager."""

from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

import attrs

from .._base.records import Record
from .._rulebook.payouts import Outcome, Result, amount_returned
from .._rules.rules import Rules
from .._things import money
from .._things.plain import to_plain


class WagerKind(StrEnum):
    """What a wager is on."""

    HAND = "hand"
    INSURANCE = "insurance"


@attrs.frozen(slots=False)
class Wager(Record):
    """One stake and what became of it."""

    box: int
    """The box's number."""
    hand: int | None
    """The hand's place in the box, from 0. Only a wager on a hand has one."""
    kind: WagerKind
    """What the wager is on."""
    outcome: Outcome
    """How it ended."""
    stake: Decimal
    """What was staked, a double included."""
    returned: Decimal
    """What the player gets back, the stake included."""
    net: Decimal
    """The player's gain: ``returned`` less ``stake``."""


@attrs.frozen(slots=False)
class Settlement(Record):
    """What a round pays."""

    wagers: tuple[Wager, ...]
    """Box by box: its hands from left to right, then its insurance."""
    staked: Decimal
    """All the stakes together."""
    returned: Decimal
    """All that the player gets back, stakes included."""
    net: Decimal
    """The player's gain: ``returned`` less ``staked``."""

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`. Amounts are text."""
        return to_plain(self)


class Stake(NamedTuple):
    """The money on a wager that is not yet decided."""

    box: int
    kind: WagerKind
    paid: tuple[Decimal, ...]  # The first stake, and then each double.

    @property
    def amount(self) -> Decimal:
        return self.paid[0] if len(self.paid) == 1 else money.total(self.paid)


def count_out(rules: Rules, *decided: tuple[Stake, Result]) -> Settlement:
    """Pay wagers that come in a settlement's order."""
    wagers: list[Wager] = []
    for stake, result in decided:
        place = sum(wager.box == stake.box for wager in wagers)
        hand = place if stake.kind is WagerKind.HAND else None
        back = amount_returned(rules, result, stake.paid)
        net = money.subtract(back, stake.amount)
        wagers.append(Wager(stake.box, hand, stake.kind, result.outcome, stake.amount, back, net))
    return add_up(tuple(wagers))


def called_off(settlement: Settlement) -> Settlement:
    """Return the same wagers with every stake given back (T13)."""
    return add_up(
        tuple(
            attrs.evolve(wager, outcome=Outcome.VOID, returned=wager.stake, net=money.ZERO)
            for wager in settlement.wagers
        )
    )


def add_up(wagers: tuple[Wager, ...]) -> Settlement:
    staked = money.total(wager.stake for wager in wagers)
    returned = money.total(wager.returned for wager in wagers)
    return Settlement(wagers, staked, returned, money.subtract(returned, staked))
