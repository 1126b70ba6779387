"""The values that each rule option takes."""

import math
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from numbers import Real
from typing import Any, Literal, TypeAlias, get_args

from typing_extensions import TypedDict

from .._model import checks, money
from .._model.boxes import MOST_BOXES, MOST_HANDS
from .._model.errors import MOST_SHOWN, InputError
from .._model.shuffle import MOST_DECKS
from .._model.text import show

HoleCard: TypeAlias = Literal["peek", "peek_ace", "none"]
Surrender: TypeAlias = Literal["none", "late", "early"]
SplitBy: TypeAlias = Literal["value", "rank"]
Totals: TypeAlias = Iterable[int] | str
Problems: TypeAlias = list[tuple[str, str]]


class Options(TypedDict, total=False):
    """What callers may pass for each option, so that a type checker catches a misspelt one."""

    name: str
    decks: int
    penetration: float | Decimal | Fraction
    max_boxes: int
    hole_card: HoleCard
    dealer_hits_soft_17: bool
    dealer_22_pushes: bool
    blackjack_pays: str | float | Decimal | Fraction
    insurance: bool
    even_money: bool
    surrender: Surrender
    surrender_vs_ace: bool
    double_totals: Totals
    double_after_split: bool
    split_by: SplitBy
    max_hands: int
    resplit_aces: bool
    hit_split_aces: bool
    power_double_totals: Totals
    power_double_soft: bool
    power_double_after_split: bool
    power_split_totals: Totals
    resplit_after_power_split: bool
    charlie: int
    auto_stand_21: bool
    money_unit: money.Amount


def _choice(value: object, what: str, *, among: tuple[str, ...]) -> str:
    if isinstance(value, str) and value in among:
        return among[among.index(value)]
    raise InputError(f"{what} must be one of {', '.join(map(repr, among))}, not {show(value)}")


def _penetration(value: object, what: str) -> float:
    if isinstance(value, Real | Decimal) and not isinstance(value, bool):
        try:
            share = float(value)
        except (OverflowError, ValueError):
            share = math.nan
        if 0 <= share <= 0.9:
            return abs(share)
    raise InputError(f"{what} must be a share of the shoe from 0 to 0.9, not {show(value)}")


def _payout(value: object, what: str) -> Fraction:
    term = r"(\d{1,18}(?:\.\d{1,17})?)"
    is_endless = isinstance(value, float) and value != round(value, 9)  # As 4 / 3 is.
    if isinstance(value, str | Real | Decimal) and not is_endless:
        try:
            written = str(value)
        except ValueError:
            written = ""
        match = re.fullmatch(rf"{term}(?:\s*(?::|/|to)\s*{term})?", written.strip().lower())
        if match and (stake := Fraction(match[2] or 1)):
            ratio = Fraction(match[1]) / stake
            if 1 <= ratio <= 3 and ratio.numerator < 10**18:
                return ratio
    raise InputError(f"{what} must be a ratio from 1:1 to 3:1, such as '3:2', not {show(value)}")


def _totals(value: object, what: str) -> tuple[int, ...]:
    if isinstance(value, str):
        value = _parse_totals(value, what)
    totals = checks.items(value, what)
    return tuple(sorted({checks.whole_number(total, "each total", 4, 20) for total in totals}))


def _parse_totals(text: str, what: str) -> list[int]:
    """Read text such as ``9-11`` or ``9, 10, 11``."""
    totals: list[int] = []
    for part in (
        re.sub("\\s?(?:-|\u2013|to)\\s?", "-", " ".join(text.split())).replace(",", " ").split()
    ):
        match = re.fullmatch(r"(\d{1,2})(?:-(\d{1,2}))?", part)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
        if not span:
            raise InputError(f"{what} must be totals such as [9, 10] or '9-11', not {show(text)}")
        totals += span
    return totals


def _totals_or_any(value: object, what: str) -> str | tuple[int, ...]:
    return "any" if isinstance(value, str) and value == "any" else _totals(value, what)


def _charlie(value: object, what: str) -> int:
    try:
        cards = checks.whole_number(value, what, 0, 10)
    except InputError:
        cards = -1
    if cards != 0 and cards < 5:
        raise InputError(f"{what} must be 0 (off) or 5 to 10 cards, not {show(value)}")
    return cards


_READERS: dict[str, Callable[[object, str], object]] = {
    **{key: checks.flag for key, kind in Options.__annotations__.items() if kind is bool},
    "name": partial(checks.text, longest=200),
    "decks": partial(checks.whole_number, low=1, high=MOST_DECKS),
    "penetration": _penetration,
    "max_boxes": partial(checks.whole_number, low=1, high=MOST_BOXES),
    "hole_card": partial(_choice, among=get_args(HoleCard)),
    "blackjack_pays": _payout,
    "surrender": partial(_choice, among=get_args(Surrender)),
    "double_totals": _totals_or_any,
    "split_by": partial(_choice, among=get_args(SplitBy)),
    "max_hands": partial(checks.whole_number, low=1, high=MOST_HANDS),
    "power_double_totals": _totals,
    "power_split_totals": _totals,
    "charlie": _charlie,
    "money_unit": partial(money.to_amount, allow_zero=True),
}


def read_options(given: Mapping[str, object]) -> tuple[dict[str, Any], Problems]:
    """Return the options in their stored form, and every problem with them."""
    values: dict[str, Any] = {}
    problems: Problems = []
    for key, value in given.items():
        if key not in _READERS:
            is_worth_a_hint = key != "extends" and len(problems) < MOST_SHOWN
            hint = checks.did_you_mean(key, [*_READERS, "extends"]) if is_worth_a_hint else ""
            problems.append((key if key.isidentifier() else show(key), f"unknown option{hint}"))
            continue
        try:
            values[key] = _READERS[key](value, key)
        except InputError as error:
            problems.append((key, str(error).removeprefix(f"{key} ")))
    pays = values.get("blackjack_pays")
    has_no_unit = "money_unit" not in given or values.get("money_unit") == 0
    if pays and has_no_unit and not _has_finite_decimals(pays):  # M3
        cause = f"{ratio_text(pays)} has no exact decimal form, so it needs a money_unit"
        problems.append(("blackjack_pays", cause))
    return values, problems


def _has_finite_decimals(ratio: Fraction) -> bool:
    return pow(10, ratio.denominator.bit_length(), ratio.denominator) == 0


def ratio_text(ratio: Fraction) -> str:
    return f"{ratio.numerator}:{ratio.denominator}"


def plain_option(value: object) -> object:
    """Give a stored value as a file holds it."""
    if isinstance(value, Fraction):
        return ratio_text(value)
    if isinstance(value, Decimal):
        return money.to_text(value)
    return list(value) if isinstance(value, tuple) else value
