"""The rule options. Each is declared once, with its default, its reader and its meaning."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, TypeAlias

import attrs
from typing_extensions import TypedDict

from .._base import checks
from .._base.errors import MOST_SHOWN, InputError
from .._base.records import EMPTY
from .._base.text import show
from .._values import money
from .._values.boxes import MOST_BOXES, MOST_HANDS
from .._values.cards import Rank
from .._values.decks import MOST_DECKS, Makeup
from .._values.hands import MOST_DOUBLES
from .._values.money import ZERO
from .._values.pay_lines import PayLine, SideBet
from . import option_values as values
from . import pay_table_schemas, pay_tables

HoleCard: TypeAlias = Literal["peek", "peek_ace", "none", "exposed"]
Surrender: TypeAlias = Literal["none", "late", "early"]
FreeSplits: TypeAlias = Literal["none", "except_tens", "all"]
SplitBy: TypeAlias = Literal["value", "rank"]
Totals: TypeAlias = Iterable[int] | str
Problems: TypeAlias = list[tuple[str, str]]

_BONUSES = values.Reader(pay_tables.read_bonuses, pay_table_schemas.bonuses())
_SIDE_BETS = values.Reader(pay_tables.read_side_bets, pay_table_schemas.side_bets())


def _option(
    default: object,
    read: values.Reader,
    write: Callable[[Any], object] = values.plain,
    eq: bool = True,
) -> Any:
    return attrs.field(default=default, eq=eq, metadata={"read": read, "write": write})


@attrs.frozen(kw_only=True, repr=False, slots=False)
class Options:
    """The stored value of every option."""

    name: str = _option("Custom", values.text(200), eq=False)
    """A title of up to 200 characters. It has no part in equality."""
    decks: int = _option(6, values.between(1, MOST_DECKS))
    """Decks in the shoe, from 1 to 12."""
    penetration: float = _option(0.0, values.penetration)
    """The share of the shoe dealt before a shuffle, up to 0.9. 0 shuffles before every round."""
    max_boxes: int = _option(7, values.between(1, MOST_BOXES))
    """Boxes at the table, from 1 to 7."""
    hole_card: HoleCard = _option("peek", values.one_of(HoleCard))
    """``"peek"`` under an ace or a ten, ``"peek_ace"`` under an ace only, ``"none"`` dealt, or
    ``"exposed"`` face up."""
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
    money_unit: Decimal = _option(ZERO, values.amount_or_zero)
    """The smallest amount that can be paid. With 0 nothing is rounded."""
    removed_ranks: tuple[Rank, ...] = _option((), values.removed_ranks)
    """Up to four ranks from 2 to Q that each deck lacks, as ``["T"]``."""
    burn_cards: int = _option(0, values.between(0, 10))
    """Cards set aside unseen before a shuffled shoe's first round, up to 10."""
    infinite_deck: bool = _option(False, values.flag)
    """Whether each card is drawn afresh from one full deck."""
    dealer_wins_ties: bool = _option(False, values.flag)
    """Whether equal totals lose instead of pushing."""
    blackjack_always_wins: bool = _option(False, values.flag)
    """Whether a natural beats a dealer natural."""
    twenty_one_wins: bool = _option(False, values.flag)
    """Whether any 21 wins at once, whatever the dealer has."""
    original_bets_only: bool = _option(False, values.flag)
    """Whether a dealer natural takes only the opening bet of a box that doubled or split."""
    switch: bool = _option(False, values.flag)
    """Whether boxes are bet on in pairs, which may swap their second cards."""
    double_soft: bool = _option(False, values.flag)
    """Whether a soft hand meets ``double_totals`` by its hard total."""
    double_any_cards: bool = _option(False, values.flag)
    """Whether a hand of more than two cards may double."""
    max_doubles: int = _option(1, values.between(1, MOST_DOUBLES))
    """How often one hand may double, from 1 to 3."""
    double_rescue: bool = _option(False, values.flag)
    """Whether a doubled hand may take the double back and give up the rest of its stake."""
    double_for_less: bool = _option(False, values.flag)
    """Whether a double may stake less than the full amount."""
    insure_for_less: bool = _option(False, values.flag)
    """Whether insurance may stake less than half the bet."""
    free_double_totals: tuple[int, ...] = _option((), values.totals)
    """Hard two-card totals from 4 to 20 on which the house pays for the double."""
    free_splits: FreeSplits = _option("none", values.one_of(FreeSplits))
    """The splits that the house pays for: ``"none"``, ``"except_tens"`` or ``"all"``."""
    bonuses: tuple[PayLine, ...] = _option((), _BONUSES, pay_tables.plain_bonuses)
    """Pay lines that raise the odds of a winning hand that has not doubled, or make it win."""
    side_bets: Mapping[str, SideBet] = _option(EMPTY, _SIDE_BETS, pay_tables.plain_side_bets)
    """The side bets on offer: a list of built-in names, or a mapping that defines them."""
    surrender_any_cards: bool = _option(False, values.flag)
    """Whether a hand that has hit or split may still surrender. It needs ``surrender`` too."""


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
    removed_ranks: Iterable[str | int]
    burn_cards: int
    infinite_deck: bool
    dealer_wins_ties: bool
    blackjack_always_wins: bool
    twenty_one_wins: bool
    original_bets_only: bool
    switch: bool
    double_soft: bool
    double_any_cards: bool
    max_doubles: int
    double_rescue: bool
    double_for_less: bool
    insure_for_less: bool
    free_double_totals: Totals
    free_splits: FreeSplits
    bonuses: Iterable[PayLine | Mapping[str, object]]
    side_bets: Iterable[str] | Mapping[str, SideBet | Mapping[str, object]]
    surrender_any_cards: bool


READERS: dict[str, values.Reader] = {f.name: f.metadata["read"] for f in attrs.fields(Options)}


def write_options(options: Options) -> dict[str, Any]:
    """Give every option as a file holds it."""
    return {f.name: f.metadata["write"](getattr(options, f.name)) for f in attrs.fields(Options)}


DEFAULTS = write_options(Options())
# The options of the first release, which every save holds.
FIRST_OPTIONS = list(DEFAULTS)[: list(DEFAULTS).index("money_unit") + 1]


def stored_options(options: Options) -> dict[str, Any]:
    """Leave out later options that are off, so that an earlier release reads what it can play."""
    return {
        k: v for k, v in write_options(options).items() if k in FIRST_OPTIONS or v != DEFAULTS[k]
    }


# Values that cannot go together, and what is then wrong with the first of them.
CLASHES: list[tuple[dict[str, object], str]] = [
    (
        {"original_bets_only": True, "twenty_one_wins": True},
        "cannot go with twenty_one_wins: houses differ on what it means",
    ),
    (
        {"original_bets_only": True, "double_rescue": True},
        "cannot go with double_rescue: houses differ on what it means",
    ),
    ({"switch": True, "max_boxes": 1}, "needs max_boxes of at least 2"),
]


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
    unread = {key for key, _ in problems}
    return stored, problems + list(_clashes(Options(**stored), "money_unit" not in unread))


def _clashes(rules: Options, knows_unit: bool) -> Iterator[tuple[str, str]]:
    """Yield the few combinations of valid values that are no game (M3, V5, V6, L3)."""
    for key, odds in all_odds(rules) if knows_unit and not rules.money_unit else ():
        if not values.has_finite_decimals(odds):
            text = values.ratio_text(odds)
            yield key, f"{text} has no exact decimal form, so it needs a money_unit"
    for clash, problem in CLASHES:
        if all(getattr(rules, key) == value for key, value in clash.items()):
            yield next(iter(clash)), problem
    for name, bet in rules.side_bets.items():
        if bet.of == "pair" and not rules.switch:
            yield "side_bets", f"{show(name)} is on a pair of boxes, so it needs switch"


# What follows from several options together


def all_odds(rules: Options) -> Iterator[tuple[str, Fraction]]:
    """Yield every odds that the options set, each with its option. A new one needs no entry."""
    for key in READERS:
        for odds in _odds_in(getattr(rules, key)):
            yield key, odds


def _odds_in(value: object) -> Iterator[Fraction]:
    """Options store odds, and nothing else, as fractions."""
    if isinstance(value, Fraction):
        yield value
    elif isinstance(value, PayLine):
        yield value.pays
    elif isinstance(value, SideBet):
        yield from _odds_in(value.lines)
    elif isinstance(value, tuple | Mapping):
        for member in value.values() if isinstance(value, Mapping) else value:
            yield from _odds_in(member)


def natural_always_wins(rules: Options) -> bool:
    """Whether a natural beats the dealer's (V3, V4)."""
    return rules.blackjack_always_wins or rules.twenty_one_wins


def has_even_money(rules: Options) -> bool:
    """Whether the game offers even money at all (D3, V1, V3)."""
    is_moot = natural_always_wins(rules) or rules.hole_card == "exposed"
    return rules.even_money and rules.blackjack_pays >= Fraction(3, 2) and not is_moot


def makeup_of(rules: Options) -> Makeup:
    """Return what the game's shoe holds (H3, H5)."""
    decks = 1 if rules.infinite_deck else rules.decks
    return Makeup(decks, rules.removed_ranks, rules.infinite_deck)


def penetration_of(rules: Options) -> float:
    """Return the share of a shoe that is dealt. An infinite deck is always new (H1, H5)."""
    return 0.0 if rules.infinite_deck else rules.penetration


def cards_burned(rules: Options) -> int:
    """Return how many cards a shuffled shoe's first round sets aside (H4, H5)."""
    return 0 if rules.infinite_deck else rules.burn_cards
