"""The rule options. Each is declared once, with its default, its reader and its meaning."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from fractions import Fraction
from functools import partial
from typing import Any, Literal, TypeAlias

import attrs
from typing_extensions import TypedDict

from .._base import checks
from .._base.errors import MOST_SHOWN, InputError
from .._base.text import show
from .._things import money
from .._things.boxes import MOST_BOXES, MOST_HANDS
from .._things.cards import DECK, Card
from .._things.money import ZERO
from .._things.shuffle import MOST_DECKS
from . import option_values as values

HoleCard: TypeAlias = Literal["peek", "peek_ace", "none"]
Surrender: TypeAlias = Literal["none", "late", "early"]
SplitBy: TypeAlias = Literal["value", "rank"]
Totals: TypeAlias = Iterable[int] | str
Problems: TypeAlias = list[tuple[str, str]]


def _option(default: object, read: values.Reader, *, eq: bool = True) -> Any:
    return attrs.field(default=default, eq=eq, metadata={"read": read})


@attrs.frozen(kw_only=True, repr=False, slots=False)
class Options:
    """The stored value of every option."""

    name: str = _option("Custom", partial(checks.text, longest=200), eq=False)
    """A title of up to 200 characters. It has no part in equality."""
    decks: int = _option(6, values.between(1, MOST_DECKS))
    """Decks in the shoe, from 1 to 12."""
    penetration: float = _option(0.0, values.penetration)
    """The share of the shoe dealt before a shuffle, up to 0.9. 0 shuffles before every round."""
    max_boxes: int = _option(7, values.between(1, MOST_BOXES))
    """Boxes at the table, from 1 to 7."""
    hole_card: HoleCard = _option("peek", values.one_of(HoleCard))
    """``"peek"`` under an ace or a ten, ``"peek_ace"`` under an ace only, or ``"none"`` dealt."""
    dealer_hits_soft_17: bool = _option(False, values.flag)
    """Whether the dealer draws on soft 17."""
    dealer_22_pushes: bool = _option(False, values.flag)
    """Whether a dealer's 22 pushes instead of losing."""
    blackjack_pays: Fraction = _option(Fraction(3, 2), values.natural_odds)
    """What a natural wins, as a ratio from ``"1:1"`` to ``"3:1"``."""
    insurance: bool = _option(True, values.flag)
    """Whether insurance is offered against an ace."""
    even_money: bool = _option(True, values.flag)
    """Whether a natural that pays 3:2 or better is offered even money against an ace."""
    surrender: Surrender = _option("none", values.one_of(Surrender))
    """``"none"``, ``"late"`` (lost in full to a dealer natural) or ``"early"``."""
    surrender_vs_ace: bool = _option(True, values.flag)
    """Whether surrender is allowed against an ace."""
    double_totals: Literal["any"] | tuple[int, ...] = _option("any", values.totals_or_any)
    """``"any"`` two cards may double, or only these hard totals from 4 to 20."""
    double_after_split: bool = _option(True, values.flag)
    """Whether a split hand may double."""
    split_by: SplitBy = _option("value", values.one_of(SplitBy))
    """Whether a pair is two cards of one ``"value"`` or of one ``"rank"``."""
    max_hands: int = _option(4, values.between(1, MOST_HANDS))
    """Hands in one box, from 1 (no splitting) to 8."""
    resplit_aces: bool = _option(False, values.flag)
    """Whether split aces may split again."""
    hit_split_aces: bool = _option(False, values.flag)
    """Whether split aces play like any split hand, instead of taking one card."""
    power_double_totals: tuple[int, ...] = _option((), values.totals)
    """Hard totals from 4 to 20 that get a Power Double instead of a double."""
    power_double_soft: bool = _option(False, values.flag)
    """Whether a soft hand may Power Double, counting its ace as 1."""
    power_double_after_split: bool = _option(False, values.flag)
    """Whether a split hand may Power Double. It needs ``double_after_split`` too."""
    power_split_totals: tuple[int, ...] = _option((), values.totals)
    """Totals from 4 to 20 on which any two cards without an ace may be split."""
    resplit_after_power_split: bool = _option(False, values.flag)
    """Whether a pair may be split after a Power Split."""
    charlie: int = _option(0, values.charlie)
    """The number of cards, from 5 to 10, that wins by not busting. 0 is off."""
    auto_stand_21: bool = _option(True, values.flag)
    """Whether a total of 21 stands by itself."""
    money_unit: Decimal = _option(ZERO, partial(money.to_amount, allow_zero=True))
    """The smallest amount that can be paid. With 0 nothing is rounded."""


class OptionArguments(TypedDict, total=False):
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


READERS: dict[str, values.Reader] = {f.name: f.metadata["read"] for f in attrs.fields(Options)}
DEFAULTS = {field.name: values.plain(field.default) for field in attrs.fields(Options)}


def read_options(given: Mapping[str, object]) -> tuple[dict[str, Any], Problems]:
    """Return the options in their stored form, and every problem with them."""
    stored: dict[str, Any] = {}
    problems: Problems = []
    for key, value in given.items():
        if key not in READERS:
            is_worth_a_hint = key != "extends" and len(problems) < MOST_SHOWN
            hint = checks.did_you_mean(key, [*READERS, "extends"]) if is_worth_a_hint else ""
            problems.append((key if key.isidentifier() else show(key), f"unknown option{hint}"))
            continue
        try:
            stored[key] = READERS[key](value, key)
        except InputError as error:
            problems.append((key, str(error).removeprefix(f"{key} ")))
    pays = stored.get("blackjack_pays")
    has_no_unit = "money_unit" not in given or stored.get("money_unit") == 0
    if pays and has_no_unit and not values.has_finite_decimals(pays):  # M3
        cause = f"{values.ratio_text(pays)} has no exact decimal form, so it needs a money_unit"
        problems.append(("blackjack_pays", cause))
    return stored, problems


def has_even_money(rules: Options) -> bool:
    """Whether the game offers even money at all (D3)."""
    return rules.even_money and rules.blackjack_pays >= Fraction(3, 2)


def deck_of(rules: Options) -> tuple[Card, ...]:
    """Return the cards of one of the game's decks."""
    return DECK
