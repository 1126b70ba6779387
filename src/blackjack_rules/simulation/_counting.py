"""Card counting, for simulations and for hosts."""

import math
from collections.abc import Iterable, Mapping
from types import MappingProxyType
from typing import Final

import attrs

from .._model import checks
from .._model.cards import CARD_OF_RANK, CARD_OF_VALUE, DECK, Card, Cards, Rank, to_cards
from .._model.errors import InputError
from .._model.hands import read_upcard
from .._model.shuffle import MOST_DECKS
from .._model.text import show
from .._play import events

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

    _tags: tuple[float, ...]  # By rank. Tuples keep the system hashable.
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

    @property
    def tags(self) -> Mapping[str, float]:
        """The tag of each :class:`~blackjack_rules.Rank`."""
        return dict(zip(Rank, self._tags, strict=True))

    @property
    def ramp(self) -> Mapping[int, int]:
        """The bet from each true count upwards, lowest count first."""
        return dict(self._ramp)

    def bet_units(self, true_count: float) -> int:
        """Return the bet at a true count, in base bets."""
        if not isinstance(true_count, int | float):
            raise InputError(f"a true count must be a number, not {show(true_count)}")
        return next((units for count, units in reversed(self._ramp) if true_count >= count), 1)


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


@attrs.frozen(init=False)
class Count:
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
    """Every card that has been face up since the shuffle."""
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
        cards = to_cards(seen)
        checks.whole_number(len(cards), "the number of cards seen", 0, decks * len(DECK))
        latest = checks.whole_number(seen_this_round, "seen_this_round", 0, len(cards))
        tags = system.tags
        self.__attrs_init__(decks, system, cards, latest, math.fsum([tags[c.rank] for c in cards]))

    def observe(self, new_events: Iterable[events.Event]) -> "Count":
        """Return the count after some more events. Give each event once, in order.

        It starts again from nothing when a shoe is retired, and when a round starts a new one.
        """
        seen, start = list(self.seen), len(self.seen) - self.seen_this_round
        for event in checks.items(new_events, "events"):
            match checks.instance(event, events.Event, "each event"):
                case (
                    events.CardDealt(card=card)
                    | events.DealerDrew(card)
                    | events.HoleCardRevealed(card)
                ):
                    seen.append(card)
                case events.RoundStarted(new_shoe=True) | events.ShoeRetired():
                    seen, start = [], 0
                case events.RoundStarted():
                    start = len(seen)
                case events.DiscardsShuffled():
                    seen, start = seen[start:], 0
        return Count(self.decks, self.system, seen=seen, seen_this_round=len(seen) - start)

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
