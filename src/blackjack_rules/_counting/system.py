"""A counting system: the tag of each card, and the bets and plays that follow the count."""

import math
import statistics
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Real
from typing import Any, Literal

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.progress import Progress
from .._base.records import Record
from .._base.text import show
from .._options.option_values import one_of
from .._options.options import makeup_of
from .._options.rules import Rules
from .._values.boxes import MOST_BOXES
from .._values.cards import CARD_OF_RANK, CARD_OF_VALUE, DECK, Card, Rank, to_card
from .._values.decks import Makeup
from ..analysis import removal_effects
from .index_plays import IndexPlay, IndexPlays
from .named_systems import HI_LO, Named, find_system
from .true_count import HIGHEST_COUNT, HIGHEST_TRUE_COUNT, ROUNDINGS, Scale, rounded

Mode = Literal["true", "running"]
Rounding = Literal["floor", "truncate", "round"]

_ESTIMATES = (1, 0.5, 0.25)


@attrs.frozen(init=False, slots=False, repr=False)
class CountingSystem(Record):
    """How to count cards, and how to bet and play at each count.

    This system bets 1 base bet below a true count of +2, 4 from +2, and 8 from +4:

    >>> CountingSystem("hi_lo", ramp={2: 4, 4: 8}, insure_at=3).bet_units(2.5)
    4

    :param tags: What each card adds to the count. Give the name of a known count: ``hi_lo``,
        ``ko``, ``red_7``, ``hi_opt_1``, ``hi_opt_2``, ``omega_2``, ``zen`` or ``halves``. Or give a
        tag for each rank, in multiples of 0.5, such as ``{"5": 1, "A": -1}``. A rank that you leave
        out counts 0, except that jacks, queens and kings take the ten's tag. A key with a suit,
        such as ``"7H"``, tags only that card.
    :param ramp: How many base bets to bet from each whole count upwards. Below the lowest count in
        the ramp, the bet is 1. A bet of 0 sits the round out. If the lowest count has a bet of 0,
        all counts below it sit out too. A ramp of true counts that starts at 0 or below must start
        with a bet of 0 or 1.
    :param insure_at: The count from which insurance and even money are taken. By default an
        insurance play in ``plays`` decides. If there is none, the strategy decides.
    :param plays: Departures from the chart, as :func:`index_plays` gives them.
    :param boxes_at: How many boxes to play from each whole count upwards, such as ``{3: 2}``.
    :param side_bets_at: The whole count from which each side bet is placed, such as
        ``{"lucky_ladies": 4}``.
    :param mode: Whether the counts in the arguments above are ``"true"`` or ``"running"`` counts.
        The default is ``"running"`` if ``tags`` is the name ``ko`` or ``red_7``, or if you give
        ``start``. It is ``"true"`` for tags that add up to 0 over a full deck. Other tags need one.
    :param start: The running count of a new shoe, when the mode is ``"running"``. The default is
        ``4 - 4 * decks`` for ``ko``, and ``-2 * decks`` for ``red_7``. For other tags it is
        ``1 - decks`` times the sum of one deck's tags.
    :param rounding: How a true count is made whole: ``"floor"`` rounds down, ``"truncate"`` rounds
        towards 0, and ``"round"`` rounds to the nearest.
    :param decks_to_nearest: How finely the decks that are left are estimated for a true count: 1,
        0.5 or 0.25. The estimate is never below that. By default every card is accounted for.
    """

    _tags: tuple[float, ...]  # By card of the deck. Tuples keep the system hashable.
    _ramp: tuple[tuple[int, int], ...]
    insure_at: float | None
    """The count from which insurance and even money are taken."""
    plays: IndexPlays = IndexPlays()
    """The departures from the chart."""
    _boxes: tuple[tuple[int, int], ...] = ()
    mode: Mode = "true"
    """Whether bets and plays go by the true count or the running count."""
    start: float | None = None
    """The running count of a new shoe, if one was given."""
    rounding: Rounding = "floor"
    """How a true count is made whole."""
    _ends_at: float | None = None
    decks_to_nearest: float | None = None
    """How finely the decks that are left are estimated, or ``None`` if they are known exactly."""
    _side_bets: tuple[tuple[str, int], ...] = ()

    def __init__(
        self,
        tags: Mapping[str, float] | str = HI_LO,
        *,
        ramp: Mapping[int, int] | None = None,
        insure_at: float | None = None,
        plays: Iterable[IndexPlay] = (),
        boxes_at: Mapping[int, int] | None = None,
        side_bets_at: Mapping[str, int] | None = None,
        mode: Mode | None = None,
        start: float | None = None,
        rounding: Rounding = "floor",
        decks_to_nearest: float | None = None,
    ) -> None:
        named = find_system(tags) if isinstance(tags, str) else Named(tags)
        by_card = _read_tags(named.tags)
        is_running = start is not None or named.ends_at is not None
        if mode is None and not is_running and sum(by_card) != 0:
            raise InputError(
                f"these tags are unbalanced, since a full deck adds up to {sum(by_card):+g}: pass "
                "mode='running' to play by the running count, or mode='true' by the true count"
            )
        chosen: Any = one_of(Mode)(mode or ("running" if is_running else "true"), "mode")
        if start is not None and chosen != "running":
            raise InputError("start is for mode='running': a true count starts from 0")
        if chosen == "running" and (rounding != "floor" or decks_to_nearest is not None):
            given = "rounding" if decks_to_nearest is None else "decks_to_nearest"
            raise InputError(f"{given} is for mode='true': a running count is not divided")
        highest = HIGHEST_COUNT if chosen == "running" else HIGHEST_TRUE_COUNT
        self.__attrs_init__(
            by_card,
            _read_steps(ramp, "ramp", highest, "a ramp's bet", 0, 10_000),
            None if insure_at is None else _number(insure_at, "insure_at"),
            IndexPlays(plays),
            _read_steps(boxes_at, "boxes_at", highest, "a number of boxes", 1, MOST_BOXES),
            chosen,
            None if start is None else _halves(start, "start"),
            one_of(Rounding)(rounding, "rounding"),  # type: ignore[arg-type]
            named.ends_at if chosen == "running" and start is None else None,
            _read_estimate(decks_to_nearest),
            _read_side_bets(side_bets_at, highest),
        )
        if chosen == "true" and self._ramp:
            _check_first_step(*self._ramp[0])
        for play in self.plays:
            checks.whole_number(play.index, f"the index of {play.row}", 1 - highest, highest)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        tags = state["_tags"]  # Release 1.0 kept one for each rank.
        super().__setstate__({**state, "_tags": tags * (len(DECK) // len(tags))})

    def __repr__(self) -> str:
        tags = " ".join(f"{card}:{tag:+g}" for card, tag in self.tags.items() if tag)
        insures = f", insures at {self.insure_at:g}" if self.insure_at is not None else ""
        ramp = f", ramp {self.ramp}" if self._ramp else ""
        plays = len(self.plays)
        return f"<CountingSystem: {tags}, {self.mode} count{ramp}{insures}, {plays} index plays>"

    @property
    def tags(self) -> Mapping[str, float]:
        """The tag of each :class:`~blackjack_rules.Rank`.

        If the suits of a rank differ, the cards that do not have the rank's tag are listed too.
        """
        tags: dict[str, float] = {}
        for card, tag in zip(DECK, self._tags, strict=True):
            if tags.setdefault(card.rank, tag) != tag:
                tags[str(card)] = tag
        return tags

    @property
    def ramp(self) -> Mapping[int, int]:
        """The bet from each count upwards, lowest count first."""
        return dict(self._ramp)

    @property
    def boxes_at(self) -> Mapping[int, int]:
        """The number of boxes from each count upwards, lowest count first."""
        return dict(self._boxes)

    @property
    def side_bets_at(self) -> Mapping[str, int]:
        """The count from which each side bet is placed."""
        return dict(self._side_bets)

    def bet_units(self, true_count: float) -> int:
        """Return how many base bets the ramp bets at a count, after applying :attr:`rounding`.

        If the system's mode is ``"running"``, pass the running count.
        """
        if not isinstance(true_count, Real):
            raise InputError(f"a true count must be a number, not {show(true_count)}")
        if math.isfinite(true_count):
            true_count = rounded(true_count, ROUNDINGS.index(self.rounding))
        bet_below = 1
        if self._ramp:
            _, lowest_bet = self._ramp[0]
            bet_below = min(lowest_bet, 1)  # A lowest step that sits out holds below it too.
        return _step_at(self._ramp, true_count, bet_below)

    def betting_correlation(self, rules: Rules, *, progress: Progress | None = None) -> float:
        """Return how well this count tells when to raise the bet, from -1 to 1, where 1 is best.

        It is the correlation between the tags and the game's effects of removal. Working those out
        needs the extra ``analysis``, and can take some seconds.

        :param rules: The game.
        :param progress: A function to call as ``progress(done, total)`` while the work goes on.
        """
        effects = removal_effects(rules, progress=progress)
        return self._correlation(
            rules, {CARD_OF_RANK[rank].value: effects[rank] for rank in effects}
        )

    def insurance_correlation(self, rules: Rules) -> float:
        """Return how well this count tells when to insure, from -1 to 1, where 1 is best.

        Insurance depends only on the share of ten-value cards that are left. So this is the
        correlation between the tags and those of a count of tens alone, in the game's decks.
        """
        return self._correlation(
            rules, {value: -1 if value == 10 else 0 for value in CARD_OF_VALUE}
        )

    def _correlation(self, rules: Rules, effects: Mapping[int, float]) -> float:
        deck = makeup_of(checks.instance(rules, Rules, "rules")).deck
        tags = card_tags(self)
        if rules.infinite_deck or len({tags[card] for card in deck}) == 1:
            raise InputError("a correlation needs a finite shoe, and tags that are not all alike")
        return statistics.correlation(
            [tags[card] for card in deck], [effects[card.value] for card in deck]
        )


def _check_first_step(count: int, bet: int) -> None:
    """Refuse a ramp that reads as if its first bet were the smallest, as a ramp in money does."""
    if count <= 0 and bet > 1:
        lower = max(count - 1, -HIGHEST_TRUE_COUNT)
        raise InputError(
            f"this ramp starts with a bet of {bet} at {count}, but a ramp is in base bets and bets "
            f"1 below its first count. If it is in money, divide it by {bet} and pass bet={bet}. "
            f"If you mean it, start it with the step {lower}:1"
        )


def read_system(system: object, what: str) -> CountingSystem:
    """Read a system or a count's name. The default is Hi-Lo with flat bets."""
    if system is None or isinstance(system, str):
        return CountingSystem(HI_LO if system is None else system)
    return checks.instance(system, CountingSystem, what)


def _step_at(steps: tuple[tuple[int, int], ...], count: float, below: int) -> int:
    """Return the value of the highest step that a count has reached, or else ``below``."""
    for lowest, value in reversed(steps):
        if count >= lowest:
            return value
    return below


def boxes_played(system: CountingSystem, count: float, usual: int) -> int:
    """Return how many boxes a system plays at a count, which is ``usual`` below all its steps."""
    return _step_at(system._boxes, count, usual)


def card_tags(system: CountingSystem) -> dict[Card, float]:
    """Return the tag of each card, and of each bare rank whose suits count alike."""
    return _by_card(system._tags)


@lru_cache(maxsize=64)
def _by_card(in_order: tuple[float, ...]) -> dict[Card, float]:
    tags = dict(zip(DECK, in_order, strict=True))
    for bare in CARD_OF_RANK.values():
        tags_of_suits = {tags[card] for card in DECK if card.rank is bare.rank}
        if len(tags_of_suits) == 1:
            tags[bare] = tags_of_suits.pop()
    return tags


def tags_in(system: CountingSystem, makeup: Makeup) -> dict[Card, float]:
    """Return the tags in one game, where a missing rank that is worth ten counts as a king."""
    tags = card_tags(system)
    if not makeup.removed_ranks:
        return tags
    king = statistics.fmean(tags[card] for card in DECK if card.rank is Rank.KING)
    missing = [card for card in tags if card.value == 10 and card.rank in makeup.removed_ranks]
    return tags | dict.fromkeys(missing, king)


def scale_of(system: CountingSystem, makeup: Makeup) -> Scale:
    """Return what it takes to work out a system's count in one shoe."""
    tags = card_tags(system)
    per_deck = sum(tags[card] for card in makeup.deck)
    is_running = system.mode == "running"
    ends_at = per_deck if system._ends_at is None else system._ends_at
    start = ends_at - per_deck * makeup.decks if system.start is None else system.start
    return Scale(
        is_running=is_running,
        start=float(start) if is_running else 0.0,
        rounding=ROUNDINGS.index(system.rounding),
        deck_size=len(makeup.deck),
        shoe_size=makeup.size,
        drift=0.0 if makeup.is_infinite else float(per_deck),
        highest=HIGHEST_COUNT if is_running else HIGHEST_TRUE_COUNT,
        estimate_to=(system.decks_to_nearest or 0.0) * len(makeup.deck),
    )


def _number(value: object, what: str) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and -1000 <= value <= 1000:  # type: ignore[operator]
        return float(value)
    raise InputError(f"{what} must be a number from -1000 to 1000, not {show(value)}")


def _halves(value: object, what: str) -> float:
    # Halves add up exactly in floating point, in whatever order the cards are seen.
    number = _number(value, what)
    if not (2 * number).is_integer():
        raise InputError(f"{what} must be a multiple of 0.5")
    return number


def _read_steps(
    steps: object, name: str, highest: int, what: str, low: int, high: int
) -> tuple[tuple[int, int], ...]:
    """Read a mapping from counts to whole numbers, as pairs with the lowest count first."""
    pairs = [
        (
            checks.whole_number(count, f"each count in {name}", -highest, highest),
            checks.whole_number(value, what, low, high),
        )
        for count, value in checks.mapping({} if steps is None else steps, name).items()
    ]
    return tuple(sorted(pairs))


def _read_estimate(decks: object) -> float | None:
    if decks is None:
        return None
    if not isinstance(decks, Real) or isinstance(decks, bool) or decks not in _ESTIMATES:
        raise InputError(f"decks_to_nearest must be 1, 0.5 or 0.25, not {show(decks)}")
    return float(decks)


def _read_side_bets(counts: object, highest: int) -> tuple[tuple[str, int], ...]:
    """Read the count for each side bet, as pairs in order of name."""
    pairs = [
        (
            checks.instance(name, str, "each name in side_bets_at"),
            checks.whole_number(count, "each count in side_bets_at", -highest, highest),
        )
        for name, count in checks.mapping({} if counts is None else counts, "side_bets_at").items()
    ]
    return tuple(sorted(pairs))


def _read_tags(tags: object) -> tuple[float, ...]:
    """Return a tag for each card of the deck: its own, or its rank's, or its value's, or 0."""
    given: dict[Card, float] = {}
    for name, written in checks.mapping(tags, "tags").items():
        card = to_card(name, suits_optional=True)
        if card in given:
            raise InputError(f"the tags name {card} twice: give each card one tag")
        given[card] = _halves(written, "each tag")
    by_rank = {
        card.rank: given.get(card, given.get(CARD_OF_VALUE[card.value], 0.0))
        for card in CARD_OF_RANK.values()
    }
    return tuple(given.get(card, by_rank[card.rank]) for card in DECK)


def insurance_index(system: CountingSystem) -> float | None:
    """Return the count from which a system takes insurance, if it ever does."""
    return system.plays._insurance if system.insure_at is None else system.insure_at
