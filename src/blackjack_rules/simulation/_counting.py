"""Card counting, for simulations and for hosts."""

import math
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Final

import attrs

from .._model import checks
from .._model.cards import CARD_OF_RANK, CARD_OF_VALUE, DECK, Card, Rank
from .._model.errors import InputError, show
from .._model.shuffle import MOST_DECKS
from .._play import events
from ..analysis._position import read_upcard

HIGHEST_COUNT = 20  # Ramps and reports go from minus this to this.
_CARDS_IN_A_DECK = len(DECK)
_RANKS = tuple(Rank)

HI_LO: Final[Mapping[str, float]] = MappingProxyType(
    {"2": 1, "3": 1, "4": 1, "5": 1, "6": 1, "T": -1, "A": -1}
)
"""The tags of the Hi-Lo count."""


def true_count(running_count: float, unseen_cards: int) -> float:
    """The running count for each deck not yet seen. The kernel compiles this too."""
    return running_count * _CARDS_IN_A_DECK / max(unseen_cards, 1)


def whole_count(count: float) -> int:
    """Round a true count down, into the range of ramps and reports. Also compiled."""
    return max(-HIGHEST_COUNT, min(math.floor(count), HIGHEST_COUNT))


@attrs.frozen(init=False)
class CountingSystem:
    """How to count cards, and what to do with the count.

    >>> CountingSystem(HI_LO, ramp={2: 4, 4: 8}, insure_at=3).bet_units(2.5)
    4

    :param tags: What each rank adds to the count, in steps of a half. A rank that is left out
        counts 0, but jacks, queens and kings follow the ten.
    :param ramp: From each whole true count upwards, the bet in base bets. Below them all it is 1.
    :param insure_at: The true count from which insurance and even money are taken. By default
        they are left to the strategy.
    """

    tags: tuple[float, ...]
    """The tag of each :class:`~blackjack_rules.Rank`, from ace to king."""
    ramp: tuple[tuple[int, int], ...]
    """The ramp's true counts and bets, lowest count first."""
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

    def bet_units(self, true_count: float) -> int:
        """Return the bet at a true count, in base bets."""
        return next((units for count, units in reversed(self.ramp) if true_count >= count), 1)


def _mapping(value: object, what: str) -> Mapping[object, object]:
    if not isinstance(value, Mapping):
        raise InputError(f"{what} must be a mapping, not {type(value).__name__}")
    return value


def _number(value: object, what: str) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and abs(value) <= 1000:
        return float(value)
    raise InputError(f"{what} must be a number from -1000 to 1000, not {show(value)}")


def _read_tags(tags: object) -> tuple[float, ...]:
    given = {
        read_upcard(str(rank)): _number(t, "a tag") for rank, t in _mapping(tags, "tags").items()
    }
    # Halves add up exactly in floating point, in whatever order the cards are seen.
    if not all((2 * tag).is_integer() for tag in given.values()):
        raise InputError("each tag must be a multiple of 0.5")
    return tuple(
        given.get(card, given.get(CARD_OF_VALUE[card.value], 0.0)) for card in CARD_OF_RANK.values()
    )


@attrs.frozen
class Count:
    """What a player who watches the table knows about a shoe. Immutable.

    >>> from blackjack_rules import Round, Rules, Shoe
    >>> game = Round.deal(Rules(decks=1), [10], Shoe.shuffled(1, top="2S 6D 3H KC"))
    >>> Count(decks=1).observe(game.events).running_count  # The king is face down.
    3.0
    """

    decks: int = attrs.field(
        validator=lambda _, __, decks: checks.whole_number(decks, "decks", 1, MOST_DECKS)
    )
    """The number of decks in the shoe."""
    system: CountingSystem = attrs.field(
        default=CountingSystem(),
        validator=lambda _, __, system: checks.instance(system, CountingSystem, "system"),
    )
    """The tags, the ramp and the insurance threshold. The default is Hi-Lo with flat bets."""
    running_count: float = attrs.field(default=0.0, kw_only=True)
    """The sum of the tags of the cards seen."""
    cards_seen: int = attrs.field(default=0, kw_only=True)
    """How many cards have been face up since the shuffle."""
    on_table: tuple[Card, ...] = attrs.field(default=(), kw_only=True, repr=False)
    """The cards seen in this round, which stay out if the discards are shuffled."""

    def observe(self, new_events: Iterable[events.Event]) -> "Count":
        """Return the count after some more events. Give each event once, in order."""
        running, seen, on_table = self.running_count, self.cards_seen, self.on_table
        for event in checks.items(new_events, "events"):
            match checks.instance(event, events.Event, "each event"):
                case (
                    events.CardDealt(card=card)
                    | events.DealerDrew(card)
                    | events.HoleCardRevealed(card)
                ):
                    running, seen, on_table = running + self._tag(card), seen + 1, (*on_table, card)
                case events.RoundStarted(new_shoe=True) | events.ShoeRetired():
                    running, seen, on_table = 0.0, 0, ()
                case events.RoundStarted():
                    on_table = ()
                case events.DiscardsShuffled():
                    running, seen = math.fsum(map(self._tag, on_table)), len(on_table)
        return Count(
            self.decks, self.system, running_count=running, cards_seen=seen, on_table=on_table
        )

    def _tag(self, card: Card) -> float:
        return self.system.tags[_RANKS.index(card.rank)]

    @property
    def true_count(self) -> float:
        """The running count for each deck not yet seen, unrounded."""
        return true_count(self.running_count, self.decks * len(DECK) - self.cards_seen)

    @property
    def bet_units(self) -> int:
        """What the ramp bets now, in base bets."""
        return self.system.bet_units(self.true_count)

    @property
    def insures(self) -> bool:
        """Whether the count has reached the system's threshold for insurance."""
        return self.system.insure_at is not None and self.true_count >= self.system.insure_at
