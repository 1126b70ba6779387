"""The chips on a box before the deal."""

from collections.abc import Iterable
from decimal import Decimal

import attrs

from .._values import money

# Past this a dealer would change the pile up, which also keeps views and saves small.
MOST_STACKS = 100


@attrs.frozen
class ChipStack:
    """Chips of one value that lie together in a pile."""

    value: Decimal
    """What each chip is worth."""
    count: int
    """How many there are."""


Pile = tuple[ChipStack, ...]  # From the bottom up.


def pile_amount(pile: Pile) -> Decimal:
    return money.total(money.times(stack.value, stack.count) for stack in pile)


def make_pile(amount: Decimal, chips: Iterable[Decimal]) -> Pile:
    """Count out an amount, largest chips first. What no chip covers lies on top as one."""
    stacks = []
    for value in sorted(chips, reverse=True):
        count, amount = money.divide(amount, value)
        if count:
            stacks.append(ChipStack(value, count))
    return (*stacks, ChipStack(amount, 1)) if amount else tuple(stacks)


def with_chip(pile: Pile, value: Decimal, chips: Iterable[Decimal]) -> Pile:
    if pile and pile[-1].value == value:
        return (*pile[:-1], ChipStack(value, pile[-1].count + 1))
    if len(pile) >= MOST_STACKS:
        pile = make_pile(pile_amount(pile), chips)
    return (*pile, ChipStack(value, 1))


def without_last_chip(pile: Pile) -> Pile:
    top = pile[-1]
    return (*pile[:-1], ChipStack(top.value, top.count - 1)) if top.count > 1 else pile[:-1]


def doubled(pile: Pile) -> Pile:
    return tuple(ChipStack(stack.value, 2 * stack.count) for stack in pile)
