"""One round whose cards come from a scanner, a camera or a person."""

from collections.abc import Mapping, Sequence
from typing import Any, final

from .._base import checks
from .._base.errors import InputError, TooEarlyError
from .._rulebook.graph import graph_of
from .._rules.rules import Rules
from .._things.cards import Card, to_card
from .._things.money import Amount
from .._things.shuffle import Seed, to_seed
from . import envelope, saves
from .any_round import _AnyRound
from .bets import read_bets, read_side_bets
from .events import Event
from .live_play import Awaiting, LivePlay
from .resampling import resampled
from .round import Round

_FORMAT = "blackjack-rules/live-round"


@final
class LiveRound(_AnyRound[LivePlay]):
    """A round with no shoe. It says who gets the next card, and waits.

    Otherwise it reads, acts and saves as a :class:`Round` does, and is as immutable.

    >>> from blackjack_rules import presets
    >>> game = LiveRound.deal(presets.POWER, [10]).feed("TS").feed("9D")
    >>> print(game.awaiting)
    a card for box 0, hand 0
    >>> game.feed("QH").apply("stand").feed("8C").settlement.net
    Decimal('10')
    """

    __slots__ = ()

    def __init__(self) -> None:
        raise InputError("make a LiveRound with LiveRound.deal(rules, bets) or from_json(text)")

    @staticmethod
    def deal(
        rules: Rules,
        bets: Sequence[Amount] | Mapping[int, Amount],
        *,
        side_bets: Mapping[int, Mapping[str, Amount]] | None = None,
        new_shoe: bool = False,
    ) -> "LiveRound":
        """Stake the bets, as :meth:`Round.deal` does, and wait for the first card.

        :param new_shoe: Whether the dealer has just shuffled, for whatever counts cards.
        """
        stakes = read_bets(checks.instance(rules, Rules, "rules"), bets)
        sides = {} if side_bets is None else read_side_bets(rules, stakes, side_bets)
        is_new = checks.flag(new_shoe, "new_shoe")
        return LiveRound._of(LivePlay(rules, graph_of(rules), stakes, sides, is_new))

    @property
    def awaiting(self) -> Awaiting | None:
        """Who gets the next card, or ``None`` at a decision and once the round is over."""
        return self._play.awaiting

    @property
    def point(self) -> int:
        """How many cards, peeks and actions have been entered. A void counts as one more."""
        return len(self._play.entries) + self._play.is_void

    def feed(self, card: Card | str | None, *, point: int | None = None) -> "LiveRound":
        """Return the round after the card that is awaited. Burned cards are not fed.

        :param card: ``None`` stands for a hole card that has not been seen.
        :param point: The :attr:`point` that the card was read at, to refuse a repeat.
        :raises StaleStepError: If ``point`` is not the current one. Its steps are then points.
        :raises CardError: If the decks cannot hold it with this round's other cards, or it is a
            hole card that does not agree with the peek.
        """
        if point is not None:
            checks.current_step(point, self.point)
        return self._fed(None if card is None else to_card(card))

    def peek(self, is_natural: bool) -> "LiveRound":
        """Return the round after the dealer has looked at an unknown hole card."""
        return self._fed(checks.flag(is_natural, "is_natural"))

    def _fed(self, value: Card | bool | None) -> "LiveRound":
        play = self._play.copy()
        play.feed(value)
        return self._of(play)

    def events_since(
        self, step: int | None = None, *, point: int | None = None
    ) -> tuple[Event, ...]:
        """Return the events since an earlier :attr:`point`, or since the end of a ``step``.

        Go by points to get each event once: a step takes in the cards that are fed after it.
        """
        if step is not None and point is None:
            return super().events_since(step)
        if step is not None or point is None:
            raise InputError("events_since takes either a step or a point")
        return self.events[len(self.rewind(point)._play.log) :]

    def correct(self, place: int, card: Card | str) -> "LiveRound":
        """Return the round with a misread card put right. Its stakes and payouts may differ.

        :param place: The card's index in :attr:`RoundView.cards_dealt`.
        :raises CorrectionError: If a later card would go elsewhere, or a later action be illegal.
        """
        place = checks.whole_number(place, "place", 0, max(len(self._play.cards) - 1, 0))
        return self._of(self._play.corrected(place, to_card(card)))

    def rewind(self, point: int) -> "LiveRound":
        """Return the round as it was at an earlier :attr:`point`."""
        point = checks.whole_number(point, "point", 0, self.point)
        return self if point == self.point else self._of(self._play.rewound(point))

    def resample(self, seed: Seed | None = None) -> Round:
        """Return a :class:`Round` at the same decision, with the rest of the decks shuffled.

        :raises TooEarlyError: While a card is awaited.
        """
        if self.awaiting or self.is_void:
            raise TooEarlyError("only a round that is at a decision, or settled, can be resampled")
        return Round._of(resampled(self._play, to_seed(seed)))

    def to_json(self) -> str:
        """Save the round. A save holds the hole card if it was fed: keep it from players."""
        return envelope.seal(_FORMAT, saves.write_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "LiveRound":
        """Load a save.

        :raises SaveError: If it is damaged, inconsistent or from a newer release.
        """
        return LiveRound._of(envelope.unseal(_FORMAT, text, saves.read_live_round))

    def _waiting_for(self) -> str:
        return f"awaiting {self.awaiting}" if self.awaiting else super()._waiting_for()

    def _source(self) -> object:
        return tuple([entry.value for entry in self._play.entries])

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveRound.from_json, (self.to_json(),)
