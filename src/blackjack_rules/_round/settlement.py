"""What a round pays, wager by wager."""

from decimal import Decimal
from enum import StrEnum
from functools import lru_cache, partial
from typing import cast

import attrs

from .._base.records import Record
from .._rulebook.payouts import Outcome, Result, amount_returned
from .._things import money
from .._things.money import ZERO
from .._things.plain import Sendable, to_plain
from ..wire import SettlementDict


class WagerKind(StrEnum):
    """What a wager is on."""

    HAND = "hand"
    INSURANCE = "insurance"
    SIDE_BET = "side_bet"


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
    free: Decimal = ZERO
    """What the house added for free doubles and splits. It can win, but is never returned."""
    name: str | None = None
    """The name of a side bet."""
    line: str | None = None
    """The name of the pay line that paid, for a side bet or a bonus."""


@attrs.frozen(slots=False)
class Settlement(Sendable):
    """What a round pays."""

    wagers: tuple[Wager, ...]
    """Box by box: its hands from left to right, its insurance, then its side bets by name."""
    staked: Decimal
    """All the stakes together."""
    returned: Decimal
    """All that the player gets back, stakes included."""
    net: Decimal
    """The player's gain: ``returned`` less ``staked``."""

    def to_dict(self) -> SettlementDict:
        """Return the fields, ready for :func:`json.dumps`. Amounts are text."""
        return cast(SettlementDict, to_plain(self))


@attrs.frozen(eq=False, repr=False)
class Stake:
    """The money on a wager that is not yet decided.

    Rounds share their stakes, so that caches can tell them by identity, which is fast.
    """

    box: int
    kind: WagerKind
    paid: tuple[Decimal, ...]  # The first stake, and then each double.
    free: Decimal = ZERO
    name: str | None = None
    doubles: tuple[Decimal, ...] = ()  # What each added, whoever paid for it.
    is_for_less: bool = False

    @property
    def amount(self) -> Decimal:
        return self.paid[0] if len(self.paid) == 1 else money.total(self.paid)

    @property
    def riding(self) -> Decimal:
        return money.add(self.amount, self.free) if self.free else self.amount

    @lru_cache(maxsize=1024)  # noqa: B019 (it is bounded)
    def doubled(self, is_free: bool, less: Decimal | None = None) -> "Stake":
        """Add as much as is riding, or less: from the player, or as a free amount (X2, X4, X5)."""
        added = less or self.riding
        return attrs.evolve(
            self,
            paid=(*self.paid, ZERO if is_free else added),
            free=money.add(self.free, added) if is_free else self.free,
            doubles=(*self.doubles, added),
            is_for_less=self.is_for_less or added < self.riding,
        )


@lru_cache(maxsize=1024)
def single_stake(
    box: int, kind: WagerKind, amount: Decimal, name: str | None = None, is_for_less: bool = False
) -> Stake:
    """Return the stake of insurance or of a side bet."""
    return Stake(box, kind, (amount,), name=name, is_for_less=is_for_less)


@lru_cache(maxsize=1024)
def hand_stake(box: int, bet: Decimal, is_free: bool = False) -> Stake:
    """Return a new hand's stake: the box's bet, or as much for free (P5, X6)."""
    paid, free = (ZERO, bet) if is_free else (bet, ZERO)
    return Stake(box, WagerKind.HAND, (paid,), free)


def count_out(money_unit: Decimal, *decided: tuple[Stake, Result]) -> Settlement:
    """Pay wagers that come in a settlement's order."""
    wagers: list[Wager] = []
    for stake, result in decided:
        place = sum(wager.box == stake.box for wager in wagers)
        hand = place if stake.kind is WagerKind.HAND else None
        wagers.append(paid_out(money_unit, stake, result, hand))
    return add_up(tuple(wagers))


def paid_out(money_unit: Decimal, stake: Stake, result: Result, hand: int | None = None) -> Wager:
    back = amount_returned(money_unit, result, stake.paid, stake.free)
    amounts = stake.amount, back, money.subtract(back, stake.amount), stake.free
    return Wager(stake.box, hand, stake.kind, result.outcome, *amounts, stake.name, result.line)


def called_off(settlement: Settlement) -> Settlement:
    """Return the same wagers with every stake given back (T13)."""
    void = partial(attrs.evolve, outcome=Outcome.VOID, net=ZERO, line=None)
    return add_up(tuple(void(wager, returned=wager.stake) for wager in settlement.wagers))


def add_up(wagers: tuple[Wager, ...]) -> Settlement:
    staked = money.total(wager.stake for wager in wagers)
    returned = money.total(wager.returned for wager in wagers)
    return Settlement(wagers, staked, returned, money.subtract(returned, staked))
