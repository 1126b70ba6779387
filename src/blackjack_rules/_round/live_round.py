"""A round that follows the cards of a real table."""

from collections.abc import Mapping, Sequence
from typing import Any, Never, NoReturn, final

import attrs

from .._base import checks
from .._base.errors import InputError, TooEarlyError
from .._options.rules import Rules
from .._rulebook.graph import graph_of
from .._values.cards import Card, to_card
from .._values.money import Amount
from .._values.shuffle import Seed, to_seed
from . import envelope, saves
from .bets import read_bets, read_side_bets
from .events import Event
from .live_play import Awaiting, LivePlay
from .resampling import resampled
from .round import Round, _AnyRound
from .views import RoundView

_FORMAT = "blackjack-rules/live-round"


@final
class LiveRound(_AnyRound[LivePlay]):
    """A round that follows real cards, which you enter one at a time.

    It has no shoe. :attr:`awaiting` says who gets the next card, and you give that card to
    :meth:`feed`. In all other ways you use it as you use a :class:`Round`. It never changes, so
    each call returns a new round.

    >>> from blackjack_rules import presets
    >>> game = LiveRound.deal(presets.POWER, [10]).feed("TS").feed("9D")
    >>> print(game.awaiting)
    a card for box 0, hand 0
    >>> game.feed("QH").apply("stand").feed("8C").settlement.net
    Decimal('10')
    """

    __slots__ = ()

    def __init__(self, *arguments: Never, **options: Never) -> None:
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

        :param new_shoe: Whether the dealer has just shuffled. The round's first event reports this,
            so that a card count knows to start again.
        """
        stakes = read_bets(checks.instance(rules, Rules, "rules"), bets)
        sides = {} if side_bets is None else read_side_bets(rules, stakes, side_bets)
        is_new = checks.flag(new_shoe, "new_shoe")
        return LiveRound._of(LivePlay(rules, graph_of(rules), stakes, sides, is_new))

    @property
    def awaiting(self) -> Awaiting | None:
        """The card or peek that the round needs next, or ``None`` at a decision or the end."""
        return self._play.awaiting

    @property
    def point(self) -> int:
        """How many cards, peeks and actions have been entered. A void counts as one more.

        After a correction or a rewind it skips ahead, so that no point is used twice.
        """
        return self._play.points.latest(self._play.point_count)

    @property
    def step(self) -> int:
        """How many actions have been applied. It skips ahead as :attr:`point` does."""
        return self._play.steps.latest(len(self._play.step_starts))

    @property
    def events(self) -> tuple[Event, ...]:
        """All that has happened so far, in order. Later entries only add events to the end."""
        first = self._play.steps.first
        return tuple([attrs.evolve(event, step=first(event.step)) for event in super().events])

    def view(self) -> RoundView:
        """Return what a player may see. It holds no hidden card, so it is safe to send."""
        return attrs.evolve(super().view(), step=self.step)

    def at(self, step: int) -> "LiveRound":
        """Return the round as it was at an earlier :attr:`step`, to try another action."""
        steps, points = self._play.steps, self._play.points
        count = steps.count_at(checks.whole_number(step, "step", 0, self.step))
        if count == len(self._play.step_starts):
            return self
        play = self._play.replay(count)
        play.steps, play.points = steps.up_to(count), points.up_to(play.point_count)
        return self._of(play)

    def feed(self, card: Card | str | None, *, point: int | None = None) -> "LiveRound":
        """Enter the card that the round is :attr:`awaiting`, and return the round after it.

        Do not feed burned cards.

        :param card: The card, with its suit, or ``None`` for a hole card that has not been seen.
        :param point: The round's :attr:`point` when the card was read. Pass it, so that a card that
            is sent twice is entered once.
        :raises StaleStepError: If ``point`` is not the current one. The error's ``step`` and
            ``current_step`` then hold points.
        :raises CardError: If the decks cannot hold this card as well as the round's other cards, or
            if it is a hole card that contradicts the peek.
        """
        if point is not None:
            checks.current_step(point, self.point)
        return self._fed(None if card is None else to_card(card))

    def peek(self, is_natural: bool) -> "LiveRound":
        """Enter whether the dealer's peek found a natural, and return the round after it.

        The round asks for this only if you fed ``None`` for the hole card.
        """
        return self._fed(checks.flag(is_natural, "is_natural"))

    def _fed(self, value: Card | bool | None) -> "LiveRound":
        play = self._play.copy()
        play.feed(value)
        return self._of(play)

    def events_since(
        self, step: int | None = None, *, point: int | None = None
    ) -> tuple[Event, ...]:
        """Return the events since an earlier :attr:`point`, or since the end of a ``step``.

        Give one or the other. To get each event once, use ``point``. Feeding a card does not change
        the step, so asking by step would miss the cards that were fed later in that step.

        :raises InputError: If a correction since that point has changed what was paid, since
            booking only the later events would leave a wallet wrong.
        """
        if step is not None and point is None:
            return self.events[len(self.at(step)._play.log) :]
        if step is not None or point is None:
            raise InputError("events_since takes either a step or a point")
        earlier = self.rewind(point)
        if point < self._play.repaid_at:
            raise InputError(
                "a correction since that point has changed what was paid. Book "
                "before.void().events_since(point=before.point) to undo the round as it was "
                "before the correction, and then book all of this round's events"
            )
        return self.events[len(earlier._play.log) :]

    def correct(self, place: int, card: Card | str) -> "LiveRound":
        """Return the round with a misread card put right. Its stakes and payouts may differ.

        Its :attr:`step` and :attr:`point` are new, so a click on the misread cards is refused.

        :param place: The misread card's index in :attr:`RoundView.cards_dealt`.
        :param card: The card that it really was.
        :raises CorrectionError: If a later card would then go to someone else, or a later action
            would be illegal.
        """
        place = checks.whole_number(place, "place", 0, max(len(self._play.cards) - 1, 0))
        return self._of(self._play.corrected(place, to_card(card)))

    def rewind(self, point: int) -> "LiveRound":
        """Return the round as it was at an earlier :attr:`point`."""
        count = self._play.points.count_at(checks.whole_number(point, "point", 0, self.point))
        if count == self._play.point_count:
            return self
        play = self._play.rewound(count)
        play.take_over_from(self._play)
        return self._of(play)

    def resample(self, seed: Seed | None = None) -> Round:
        """Return a :class:`Round` at the same decision, which deals from the unseen cards.

        Use it to play out what might happen next, as with :meth:`Round.resample`.

        :param seed: The same seed gives the same round. The default is a secret seed.
        :raises TooEarlyError: If the round is waiting for a card or the peek, or is void.
        """
        if self.awaiting or self.is_void:
            raise TooEarlyError("only a round that is at a decision, or settled, can be resampled")
        return Round._of(resampled(self._play, to_seed(seed)))

    def receipt(self) -> NoReturn:
        """Refuse, with :class:`InputError`, since real cards have no seed to be checked against."""
        raise InputError(
            "a LiveRound has no receipt, since its cards come from no seed: "
            "give players its history(), and check its payouts with settle"
        )

    def to_json(self) -> str:
        """Return a save of the round, as text for :meth:`from_json`.

        A save holds the hole card, if you fed it. Keep it from players.
        """
        return envelope.seal(_FORMAT, saves.write_live_round(self._play))

    @staticmethod
    def from_json(text: str | bytes) -> "LiveRound":
        """Load a live round from the text that :meth:`to_json` returned.

        :raises SaveError: If the save is damaged, inconsistent or from a newer release.
        """
        return LiveRound._of(envelope.unseal(_FORMAT, text, saves.read_live_round))

    def _waiting_for(self) -> str:
        return f"awaiting {self.awaiting}" if self.awaiting else super()._waiting_for()

    def _source(self) -> object:
        return tuple([entry.value for entry in self._play.entries])

    def __reduce__(self) -> tuple[Any, ...]:
        return LiveRound.from_json, (self.to_json(),)
