"""Exact money.

Arithmetic goes through a private context, never Python's operators, so that the host's
decimal context has no effect on it.
"""

import decimal
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import SupportsIndex, TypeAlias

from .._base import checks
from .._base.errors import AmountError
from .._base.text import show

Amount: TypeAlias = int | Decimal | str | SupportsIndex

ZERO = Decimal(0)
DIGITS = 24
PLACES = 18
LIMIT = 10**DIGITS

# Far more digits than any sum or payout of valid amounts has. Rounding would be a bug.
_EXACT = decimal.Context(
    prec=300,
    rounding=decimal.ROUND_DOWN,
    Emin=-999_999,
    Emax=999_999,
    clamp=0,
    traps=[decimal.Inexact, decimal.InvalidOperation, decimal.DivisionByZero],
)
_NUMBER = re.compile(r"[+-]?(\d{1,150}(\.\d{0,150})?|\.\d{1,150})([eE][+-]?\d{1,9})?", re.ASCII)

# A Decimal is slow to hash the first time, so the usual bets are shared.
_whole_amount = lru_cache(maxsize=256)(Decimal)


def to_amount(value: object, what: str, *, allow_zero: bool = False) -> Decimal:
    """Read a caller's amount, which must be above zero unless ``allow_zero`` is set."""
    if type(value) is int and 0 < value < LIMIT:
        return _whole_amount(value)
    amount = to_decimal(value, what)
    if amount < 0 or not (amount or allow_zero):
        least = "0 or more" if allow_zero else "above 0"
        raise AmountError(f"{what} must be {least}, not {show(value)}", value=show(value))
    return amount


def to_decimal(value: object, what: str, digits: int = DIGITS, places: int = PLACES) -> Decimal:
    """Read an exact number of either sign, within the given digits and decimal places."""
    if (whole := checks.integer(value)) is not None:
        value = whole
    if isinstance(value, bool) or not isinstance(value, int | Decimal | str):
        raise AmountError(
            f"{what} must be an int, a Decimal or text such as '2.50', "
            f"not the {type(value).__name__} {show(value)}",
            value=show(value),
        )
    if isinstance(value, str) and not _NUMBER.fullmatch(value.strip()):
        raise AmountError(
            f"{what} must be a number such as 10 or 2.50, not {show(value)}", value=show(value)
        )
    number = Decimal(value) if isinstance(value, str) else value
    if isinstance(number, Decimal) and not number.is_finite():
        raise AmountError(f"{what} must be a finite number, not {show(value)}", value=show(value))
    if not -(10**digits) < number < 10**digits:
        raise AmountError(f"{what} must be below 10^{digits}, not {show(value)}", value=show(value))
    try:
        return _tidy(_EXACT.quantize(Decimal(number), Decimal(f"1e-{places}")))
    except decimal.Inexact:
        raise AmountError(
            f"{what} must have at most {places} decimal places, not {show(value)}",
            value=show(value),
        ) from None


def _tidy(amount: Decimal) -> Decimal:
    """Give the one spelling of a number: 15 and 7.5, never 1.5E+1, 7.50 or -0."""
    whole = int(amount)
    return Decimal(whole) if whole == amount else _EXACT.normalize(amount)


def add(first: Decimal, second: Decimal) -> Decimal:
    return _tidy(_EXACT.add(first, second))


def subtract(first: Decimal, second: Decimal) -> Decimal:
    return _tidy(_EXACT.subtract(first, second))


def total(amounts: Iterable[Decimal]) -> Decimal:
    result = ZERO
    for amount in amounts:
        result = _EXACT.add(result, amount)
    return _tidy(result)


def times(amount: Decimal, count: int) -> Decimal:
    return _tidy(_EXACT.multiply(amount, count))


def divide(amount: Decimal, unit: Decimal) -> tuple[int, Decimal]:
    """Return how many whole units an amount holds, and what is left over."""
    count, rest = _EXACT.divmod(amount, unit)
    return int(count), _tidy(rest)


def round_down(amount: Fraction, unit: Decimal) -> Decimal:
    """Return an amount exactly with no unit (M1), and else rounded down to one (M2)."""
    if unit:
        return times(unit, amount // Fraction(unit))
    return _tidy(_EXACT.divide(amount.numerator, amount.denominator))


def to_text(amount: Decimal) -> str:
    """Write an amount with no exponent, however small it is."""
    return format(amount, "f")
