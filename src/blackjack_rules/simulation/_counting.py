"""Card counting, for simulations and for hosts."""

import math
from collections.abc import Iterable, Mapping
from functools import lru_cache
from numbers import Real
from types import MappingProxyType
from typing import Any, Final

import attrs

from .._base import checks
from .._base.errors import CardError, InputError, warn
from .._base.records import Record
from .._base.text import show
from .._round import events
from .._things.cards import CARD_OF_RANK, CARD_OF_VALUE, DECK, Card, Cards, to_card, to_cards
from .._things.seen import Seen
from .._things.shuffle import MOST_DECKS

HIGHEST_COUNT = 20  # Ramps and reports go from minus this to this.
_CARDS_IN_A_DECK = len(DECK)

HI_LO: Final[Mapping[str, float]] = MappingProxyType(
    {"2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "T": -1, "A": -1}
)
"""The tags of the Hi-Lo count."""


def true_count(running_count: float, unseen_cards: int) -> float:
    """The running count divided by the decks not yet seen. The kernel compiles this too."""
    return running_count * _CARDS_IN_A_DECK / max(unseen_cards, 1)


def whole_count(count: float) -> int:
    """Round a true count down, into the range of ramps and reports. Also compiled."""
    return max(-HIGHEST_COUNT, min(math.floor(count), HIGHEST_COUNT))


@attrs.frozen(init=False, slots=False)
class CountingSystem(Record):
    """How to count cards, and what to do with the count.

    >>> CountingSystem(HI_LO, ramp={2: 4, 4: 8}, insure_at=3).bet_units(2.5)
    4

    :param tags: What each rank adds to the count, in steps of a half. A rank that is left out
        counts 0, but jacks, queens and kings follow the ten. A card with its suit, such as
        ``"7H"``, has a tag of its own.
    :param ramp: From each whole true count upwards, the bet in base bets. Below them all it is 1.
    :param insure_at: The true count from which insurance and even money are taken. By default
        they are left to the strategy.
    """

    _tags: tuple[float, ...]  # By card of the deck. Tuples keep the system hashable.
    _ramp: tuple[tuple[int, int], ...]
    insure_at: float | None
    """The true count from which insurance and even money are taken."""

    def __init__(
        self,
        tags: Mapping[str, float] = HI_LO,
        *,
        ramp: Mapping[int, int] | None = None,
        insure_at: float | None = None,
    ) -> None:
        steps = [
            (
                checks.whole_number(count, "a ramp's true count", -HIGHEST_COUNT, HIGHEST_COUNT),
                checks.whole_number(units, "a ramp's bet", 1, 10_000),
            )
            for count, units in _mapping({} if ramp is None else ramp, "ramp").items()
        ]
        threshold = None if insure_at is None else _number(insure_at, "insure_at")
        self.__attrs_init__(_read_tags(tags), tuple(sorted(steps)), threshold)

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        tags = state["_tags"]  # Release 1.0 kept one for each rank.
        super().__setstate__({**state, "_tags": tags * (len(DECK) // len(tags))})

    @property
    def tags(self) -> Mapping[str, float]:
        """The tag of each :class:`~blackjack_rules.Rank`, and of any card that differs from it."""
        tags: dict[str, float] = {}
        for card, tag in zip(DECK, self._tags, strict=True):
            if tags.setdefault(card.rank, tag) != tag:
                tags[str(card)] = tag
        return tags

    @property
    def ramp(self) -> Mapping[int, int]:
        """The bet from each true count upwards, lowest count first."""
        return dict(self._ramp)

    def bet_units(self, true_count: float) -> int:
        """Return the bet at a true count, in base bets."""
        if not isinstance(true_count, Real):
            raise InputError(f"a true count must be a number, not {show(true_count)}")
        return next((units for count, units in reversed(self._ramp) if true_count >= count), 1)


def _mapping(value: object, what: str) -> Mapping[object, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a mapping, not {type(value).__name__}")
    return value


def _number(value: object, what: str) -> float:
    if isinstance(value, Real) and not isinstance(value, bool) and -1000 <= value <= 1000:  # type: ignore[operator]
        return float(value)
    raise InputError(f"{what} must be a number from -1000 to 1000, not {show(value)}")


def _read_tags(tags: object) -> tuple[float, ...]:
    given: dict[Card, float] = {}
    for name, written in _mapping(tags, "tags").items():
        card, tag = to_card(name, suits_optional=True), _number(written, "a tag")
        if given.get(card, tag) != tag:
            warn(f"the tags name {card} twice, and only the last counts")
        given[card] = tag
    # Halves add up exactly in floating point, in whatever order the cards are seen.
    if not all((2 * tag).is_integer() for tag in given.values()):
        raise InputError("each tag must be a multiple of 0.5")
    by_rank = {
        card.rank: given.get(card, given.get(CARD_OF_VALUE[card.value], 0.0))
        for card in CARD_OF_RANK.values()
    }
    return tuple(given.get(card, by_rank[card.rank]) for card in DECK)


@lru_cache(maxsize=64)
def card_tags(system: CountingSystem) -> dict[Card, float]:
    """Return the tag of each card, and of each bare rank whose suits count alike."""
    tags = dict(zip(DECK, system._tags, strict=True))
    for bare in CARD_OF_RANK.values():
        if len(alike := {tags[card] for card in DECK if card.rank is bare.rank}) == 1:
            (tags[bare],) = alike
    return tags


@attrs.frozen(init=False, slots=False)
class Count(Record):
    """What a player who watches the table knows about a shoe. Immutable.

    >>> from blackjack_rules import Round, Rules, Shoe
    >>> game = Round.deal(Rules(decks=1), [10], Shoe.shuffled(1, top="2S 6D 3H KC"))
    >>> Count(decks=1).observe(game.events).running_count  # The king is face down.
    3.0

    To store a count, keep its ``seen`` and ``seen_this_round`` and pass them back.
    """

    decks: int
    """The number of decks in the shoe."""
    system: CountingSystem
    """The tags, the ramp and the insurance threshold. The default is Hi-Lo with flat bets."""
    seen: tuple[Card, ...] = attrs.field(repr=False)
    """Every card that has been face up since the shuffle. The analysis takes it as ``removed``."""
    seen_this_round: int = attrs.field(repr=False)
    """How many of those, from the end, came in the latest round."""
    running_count: float
    """The sum of their tags."""

    def __init__(
        self,
        decks: int,
        system: CountingSystem | None = None,
        *,
        seen: Cards = (),
        seen_this_round: int = 0,
    ) -> None:
        decks = checks.whole_number(decks, "decks", 1, MOST_DECKS)
        system = checks.instance(
            CountingSystem() if system is None else system, CountingSystem, "system"
        )
        cards = to_cards(seen, suits_optional=True)
        checks.whole_number(len(cards), "the number of cards seen", 0, decks * len(DECK))
        latest = checks.whole_number(seen_this_round, "seen_this_round", 0, len(cards))
        tags = card_tags(system)
        if bare := [card for card in cards if card not in tags]:
            raise CardError(f"these tags go by suit, so give the suit of {bare[0]}")
        in_play = min(latest, len(seen.in_play)) if isinstance(seen, Seen) else latest
        running = math.fsum([tags[card] for card in cards])
        self.__attrs_init__(decks, system, Seen(cards, in_play), latest, running)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "seen": tuple(self.seen), "in_play": len(self.seen.in_play)}  # type: ignore[attr-defined]

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        fields = dict(state)
        fields["seen"] = Seen(state["seen"], fields.pop("in_play", state["seen_this_round"]))
        super().__setstate__(fields)

    def observe(self, new_events: Iterable[events.Event]) -> "Count":
        """Return the count after some more events. Give each event once, in order.

        It starts again from nothing when a shoe is retired, and when a round starts a new one.
        """
        seen, start = list(self.seen), len(self.seen) - self.seen_this_round
        in_play = bool(getattr(self.seen, "in_play", ()))
        for event in checks.items(new_events, "events"):
            match checks.instance(event, events.Event, "each event"):
                case (
                    events.CardDealt(card=card)
                    | events.DealerDrew(card)
                    | events.HoleCardRevealed(card)
                ):
                    seen.append(card)
                    in_play = True
                case events.WagerSettled() | events.WagerVoided():
                    in_play = False
                case events.RoundStarted(new_shoe=True) | events.ShoeRetired():
                    seen, start = [], 0
                case events.RoundStarted():
                    start = len(seen)
                case events.DiscardsShuffled():
                    seen, start = seen[start:], 0
        latest = len(seen) - start
        cards = Seen(seen, latest * in_play)
        return Count(self.decks, self.system, seen=cards, seen_this_round=latest)

    @property
    def true_count(self) -> float:
        """The running count divided by the decks not yet seen, unrounded."""
        return true_count(self.running_count, self.decks * len(DECK) - len(self.seen))

    @property
    def bet_units(self) -> int:
        """What the ramp bets now, in base bets."""
        return self.system.bet_units(self.true_count)

    @property
    def takes_insurance(self) -> bool:
        """Whether the count has reached the system's threshold for insurance."""
        return self.system.insure_at is not None and self.true_count >= self.system.insure_at
