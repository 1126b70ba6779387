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
from .._values.decks import MOST_DECKS, Makeup, read_removed_ranks
from .._values.hands import MOST_DOUBLES
from .._values.money import ZERO
from .._values.pay_lines import PayLine, SideBet
from . import option_values as values
from . import pay_tables

HoleCard: TypeAlias = Literal["peek", "peek_ace", "none", "exposed"]
Surrender: TypeAlias = Literal["none", "late", "early"]
FreeSplits: TypeAlias = Literal["none", "except_tens", "all"]
SplitBy: TypeAlias = Literal["value", "rank"]
Totals: TypeAlias = Iterable[int] | str
Problems: TypeAlias = list[tuple[str, str]]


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

    name: str = _option("Custom", values.Text(200), eq=False)
    """The game's title, of up to 200 characters. Rules that differ only in name are equal."""
    decks: int = _option(6, values.Between(1, MOST_DECKS))
    """Decks in the shoe, from 1 to 12."""
    penetration: float = _option(0.0, values.penetration)
    """The share of the shoe that is dealt before the next shuffle, from 0 to 0.9. With 0, the
    shoe is shuffled before every round."""
    max_boxes: int = _option(7, values.Between(1, MOST_BOXES))
    """How many boxes, or betting spots, the table has, from 1 to 7."""
    hole_card: HoleCard = _option("peek", values.one_of(HoleCard))
    """How the dealer's second card is dealt. With ``"peek"`` it lies face down, and the dealer
    checks it for a natural when the upcard is an ace or a ten. With ``"peek_ace"`` the dealer
    checks only when the upcard is an ace. With ``"none"`` the card is not dealt until the
    players have finished. With ``"exposed"`` it is dealt face up."""
    dealer_hits_soft_17: bool = _option(False, checks.flag)
    """Whether the dealer takes another card on a soft 17, such as ace-six."""
    dealer_22_pushes: bool = _option(False, checks.flag)
    """Whether a dealer's 22 is a push, or tie, instead of a bust. A player's natural or Charlie
    still wins, and a player's bust still loses."""
    blackjack_pays: Fraction = _option(Fraction(3, 2), values.natural_odds)
    """The odds that a natural wins, from ``"1:1"`` to ``"3:1"``. At ``"3:2"``, a bet of 10 wins
    15. Odds with no exact decimal form, such as ``"4:3"``, need a ``money_unit``."""
    insurance: bool = _option(True, checks.flag)
    """Whether insurance is offered when the upcard is an ace. Insurance is a bet that the dealer
    has a natural. It costs half the opening bet, and pays 2 to 1."""
    even_money: bool = _option(True, checks.flag)
    """Whether a natural may take a sure 1 to 1 when the upcard is an ace, instead of risking a
    push. The offer is made only if ``blackjack_pays`` is 3:2 or better."""
    surrender: Surrender = _option("none", values.one_of(Surrender))
    """Whether a player may give up the first two cards and get half the bet back. ``"none"``
    does not allow it. A ``"late"`` surrender does not help against a dealer natural, which still
    takes the whole bet. An ``"early"`` surrender saves half the bet even then."""
    surrender_vs_ace: bool = _option(True, checks.flag)
    """Whether a game that has surrender allows it when the upcard is an ace."""
    double_totals: Literal["any"] | tuple[int, ...] = _option("any", values.totals_or_any)
    """Which hands may double: ``"any"``, or only some hard totals from 4 to 20, as in ``"9-11"``
    or ``[9, 10, 11]``. An empty list allows no ordinary double."""
    double_after_split: bool = _option(True, checks.flag)
    """Whether a hand that came from a split may double."""
    split_by: SplitBy = _option("value", values.one_of(SplitBy))
    """What makes two cards a pair that may be split: the same ``"value"`` or the same
    ``"rank"``. A king and a queen are a pair by value, but not by rank."""
    max_hands: int = _option(4, values.Between(1, MOST_HANDS))
    """The most hands that one box may split into, from 1 to 8. With 1, there is no splitting."""
    resplit_aces: bool = _option(False, checks.flag)
    """Whether a split ace that draws another ace may split again."""
    hit_split_aces: bool = _option(False, checks.flag)
    """Whether split aces play like any other split hand. If not, each gets only one more card."""
    power_double_totals: tuple[int, ...] = _option((), values.totals)
    """The hard totals, from 4 to 20, on which two cards get a Power Double instead of an
    ordinary double. The player then sees the card that is drawn, and may replace it with the
    next one."""
    power_double_soft: bool = _option(False, checks.flag)
    """Whether a soft hand may Power Double. Its ace then counts 1, so ace-eight is a 9."""
    power_double_after_split: bool = _option(False, checks.flag)
    """Whether a hand that came from a split may Power Double. It needs ``double_after_split``
    too."""
    power_split_totals: tuple[int, ...] = _option((), values.totals)
    """The totals, from 4 to 20, on which a box's first two cards may be split even if they are
    not a pair. This is a Power Split. Neither card may be an ace."""
    resplit_after_power_split: bool = _option(False, checks.flag)
    """Whether a hand that came from a Power Split may split again if it draws a pair."""
    charlie: int = _option(0, values.charlie)
    """How many cards make a Charlie, from 5 to 10. A hand that reaches this many without busting
    wins, unless the dealer has a natural. With 0, the game has no such rule."""
    auto_stand_21: bool = _option(True, checks.flag)
    """Whether a hand that reaches 21 stands at once, without the player being asked."""
    money_unit: Decimal = _option(ZERO, values.amount_or_zero)
    """The smallest amount that the game deals in, such as ``"0.01"``. Bets must be multiples of
    it, and payouts are rounded down to a multiple. With 0, nothing is rounded."""
    removed_ranks: tuple[Rank, ...] = _option((), read_removed_ranks)
    """The ranks that are taken out of every deck: up to four, from 2 to Q. Spanish 21 has
    ``["T"]``, which takes out the 10s and leaves the jacks, queens and kings."""
    burn_cards: int = _option(0, values.Between(0, 10))
    """How many cards are put away unseen before a shuffled shoe's first round, from 0 to 10."""
    infinite_deck: bool = _option(False, checks.flag)
    """Whether every card is drawn from a full deck, so that cards already dealt never change the
    odds. ``decks``, ``penetration`` and ``burn_cards`` then have no effect."""
    dealer_wins_ties: bool = _option(False, checks.flag)
    """Whether a hand with the same total as the dealer's loses instead of pushing. This does not
    apply to a tie between two naturals."""
    blackjack_always_wins: bool = _option(False, checks.flag)
    """Whether a player's natural wins, instead of pushing, when the dealer has one too."""
    twenty_one_wins: bool = _option(False, checks.flag)
    """Whether a player's 21 finishes the hand and wins, whatever the dealer has."""
    original_bets_only: bool = _option(False, checks.flag)
    """Whether a box that doubled or split loses only its opening bet to a dealer natural. This
    matters where the dealer does not peek. It cannot be combined with ``twenty_one_wins`` or
    ``double_rescue``."""
    switch: bool = _option(False, checks.flag)
    """Whether boxes are played in pairs, with equal bets, and a pair may swap its second cards,
    as in Blackjack Switch. ``max_boxes`` must be at least 2."""
    double_soft: bool = _option(False, checks.flag)
    """Whether a soft hand may double when ``double_totals`` lists totals. Its ace then counts 1,
    so with ``"9-11"`` ace-eight may double as a 9."""
    double_any_cards: bool = _option(False, checks.flag)
    """Whether a hand of more than two cards may double."""
    max_doubles: int = _option(1, values.Between(1, MOST_DOUBLES))
    """How many times one hand may double, from 1 to 3."""
    double_rescue: bool = _option(False, checks.flag)
    """Whether a player who has doubled may see the card and then give the hand up. The last
    double comes back, and the rest of the stake is lost. A hand that has bust cannot be rescued."""
    double_for_less: bool = _option(False, checks.flag)
    """Whether a player may double for less than the full amount."""
    insure_for_less: bool = _option(False, checks.flag)
    """Whether a player may insure for less than half the opening bet."""
    free_double_totals: tuple[int, ...] = _option((), values.totals)
    """The hard totals, from 4 to 20, on which two cards double for free. The house puts up the
    extra stake, and the player gets what it wins."""
    free_splits: FreeSplits = _option("none", values.one_of(FreeSplits))
    """Which splits are free, so that the house puts up the second bet: ``"none"``,
    ``"except_tens"`` or ``"all"``. A Power Split is never free."""
    bonuses: tuple[PayLine, ...] = _option((), pay_tables.read_bonuses, pay_tables.plain_bonuses)
    """Pay lines that give special hands better odds, such as 2 to 1 for a 21 of five cards. A
    bonus is paid only on a hand that wins and has not doubled. A line that is marked ``always``
    also makes such a hand win, whatever the dealer has."""
    side_bets: Mapping[str, SideBet] = _option(
        EMPTY, pay_tables.read_side_bets, pay_tables.plain_side_bets
    )
    """The side bets that the game offers. Give a list of built-in bets, such as ``["21+3"]``. To
    change their odds or define your own, give a mapping from each name to its definition."""
    surrender_any_cards: bool = _option(False, checks.flag)
    """Whether a hand may still surrender after it has hit or split. This has an effect only in a
    game that has ``surrender``."""
    natural_ties_21: bool = _option(False, checks.flag)
    """Whether a player's 21 pushes against a dealer natural, instead of losing. This matters
    where the dealer does not peek. A player's natural still beats a dealer's 21 of three or more
    cards. ``dealer_wins_ties`` and ``original_bets_only`` take precedence."""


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
    natural_ties_21: bool


READERS: dict[str, values.Reader] = {f.name: f.metadata["read"] for f in attrs.fields(Options)}


def write_options(options: Options) -> dict[str, Any]:
    """Give every option as a file holds it."""
    return {f.name: f.metadata["write"](getattr(options, f.name)) for f in attrs.fields(Options)}


DEFAULTS = write_options(Options())
# The options that every save holds. Any other is at its default unless it is named.
FIRST_OPTIONS = list(DEFAULTS)[: list(DEFAULTS).index("money_unit") + 1]


def stored_options(options: Options) -> dict[str, Any]:
    """Give the options as they are stored, in a form that a new option does not change."""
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
