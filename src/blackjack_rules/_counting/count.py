"""A count that is kept as a shoe is dealt, for simulations and for hosts."""

import math
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import attrs

from .._base import checks
from .._base.errors import CardError
from .._base.records import Record, built
from .._options.options import makeup_of
from .._options.rules import Rules
from .._round import events
from .._round.engine import Phase
from .._round.views import RoundView
from .._round.wagers import WagerKind
from .._values.actions import Action
from .._values.cards import Card, Cards, to_cards
from .._values.decks import Makeup, read_makeup
from .._values.seen_cards import Seen
from ..strategy import Chart
from . import true_count
from .system import CountingSystem, insurance_index, read_system, scale_of, tags_in

_SHOWING = (events.CardDealt, events.DealerDrew, events.HoleCardRevealed)
_ABOUT_THE_SHOE = (events.RoundStarted, events.DiscardsShuffled, events.ShoeRetired)
_HAND = WagerKind.HAND


@attrs.frozen(init=False, slots=False)
class Count(Record):
    """The count of one shoe, as a player who watches the table would keep it.

    A count is immutable. Pass a round's or a table's events to :meth:`observe`, and keep the new
    count that it returns.

    >>> from blackjack_rules import Round, Rules
    >>> rules = Rules(decks=1)
    >>> game = Round.deal(rules, [10], rules.new_shoe(top="2S 6D 3H KC"))
    >>> Count(rules).observe(game.events).running_count  # The king is face down.
    3.0

    To store a count, save its ``seen`` and ``seen_this_round``, and pass them to ``Count`` later.

    :param decks: The game's rules. For a shoe of ordinary decks, the number of decks will do.
    :param system: A counting system or its name. The default is Hi-Lo, with the same bet at every
        count.
    :param seen: The cards that have already been seen since the shuffle.
    :param seen_this_round: How many of the last cards in ``seen`` came in the latest round.
    """

    decks: int
    """The number of decks in the shoe."""
    system: CountingSystem
    """The counting system, which holds the tags and says how to bet and play at each count."""
    seen: tuple[Card, ...] = attrs.field(repr=False)
    """Every card that has been face up since the shuffle.

    Pass it to :mod:`blackjack_rules.analysis` as ``seen``, or between rounds as ``removed``.
    """
    seen_this_round: int = attrs.field(repr=False)
    """How many of the last cards in ``seen`` came in the latest round."""
    running_count: float
    """The sum of the tags of the cards seen, plus the system's start if its mode is running."""
    _makeup: Makeup = attrs.field(
        repr=False, default=attrs.Factory(lambda count: Makeup(count.decks), takes_self=True)
    )

    def __init__(
        self,
        decks: Rules | int,
        system: CountingSystem | str | None = None,
        *,
        seen: Cards = (),
        seen_this_round: int = 0,
    ) -> None:
        makeup = makeup_of(decks) if isinstance(decks, Rules) else read_makeup(decks)
        system = read_system(system, "system")
        cards = to_cards(seen, suits_optional=True)
        latest = checks.whole_number(seen_this_round, "seen_this_round", 0, len(cards))
        in_play = min(latest, len(seen.in_play)) if isinstance(seen, Seen) else latest
        vars(self).update(decks=makeup.decks, system=system, _makeup=makeup)
        self._see(Seen(cards, in_play), latest, self._scale.start, cards)

    def _see(self, seen: Seen, latest: int, count: float, new: Iterable[Card]) -> None:
        """Finish a count that is being made, adding the tags of the ``new`` cards to ``count``."""
        tags = self._tags
        if self._makeup.is_infinite:  # No card tells anything of the next.
            seen, latest, new = Seen(), 0, ()
        checks.whole_number(len(seen), "the number of cards seen", 0, self._scale.shoe_size)
        for card in new:
            if card not in tags:
                raise CardError(f"these tags go by suit, so give the suit of {card}")
            count += tags[card]
        vars(self).update(seen=seen, seen_this_round=latest, running_count=count)

    def __getstate__(self) -> dict[str, Any]:
        in_play = len(getattr(self.seen, "in_play", ()))
        cached = ("_scale", "_tags")
        return {
            **{name: value for name, value in vars(self).items() if name not in cached},
            "seen": tuple(self.seen),
            "in_play": in_play,
            "_makeup": tuple(self._makeup),
        }

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        fields = dict(state)
        fields["seen"] = Seen(state["seen"], fields.pop("in_play", state["seen_this_round"]))
        fields["_makeup"] = Makeup(*state.get("_makeup", [state["decks"]]))
        super().__setstate__(fields)

    def observe(self, new_events: Iterable[events.Event]) -> "Count":
        """Return a new count that includes these events. Pass each event once, in order.

        The count starts afresh when a shoe is retired, and when a round is dealt from a new shoe.
        """
        given = checks.items(new_events, "events")
        return count_after(
            self, [checks.instance(event, events.Event, "each event") for event in given]
        )

    @cached_property
    def _scale(self) -> true_count.Scale:
        return scale_of(self.system, self._makeup)

    @cached_property
    def _tags(self) -> dict[Card, float]:
        return tags_in(self.system, self._makeup)

    @property
    def _tags_and_unseen(self) -> tuple[float, int]:
        return self.running_count - self._scale.start, self._scale.shoe_size - len(self.seen)

    @property
    def true_count(self) -> float:
        """The sum of the tags divided by the number of decks not yet seen, unrounded.

        An ordinary mix of cards reads 0. If the tags of one of the game's decks do not add up to 0,
        as with KO or in Spanish 21, the sum drifts as the shoe is dealt, and that is subtracted.
        The decks are estimated if the system has ``decks_to_nearest``.
        """
        return true_count.true_count(self._scale, *self._tags_and_unseen)

    @property
    def playing_count(self) -> int:
        """The whole number that decides bets and plays.

        It is the rounded true count, or the running count if the system's mode is ``"running"``.
        """
        return math.floor(self._exact)

    @property
    def _exact(self) -> float:
        return true_count.playing_count(self._scale, *self._tags_and_unseen)

    @property
    def bet_units(self) -> int:
        """How many base bets the system's ramp bets at this count."""
        return self.system.bet_units(self._exact)

    @property
    def takes_insurance(self) -> bool:
        """Whether the count has reached the system's threshold for insurance."""
        index = insurance_index(self.system)
        return index is not None and self._exact >= index

    def advise(self, chart: Chart, view: RoundView) -> Action:
        """Return the play for a view: the chart's, unless the system changes it at this count.

        The system's index plays are applied, and insurance is taken if the count is high enough.
        First let the count observe the round's events up to this view.
        """
        checks.instance(view, RoundView, "view")
        if view.phase is Phase.INSURANCE and self.takes_insurance:
            return next(iter(view.legal_actions), Action.DECLINE)
        return self.system.plays.chart_at(chart, self.playing_count).advise(view)


def count_after(count: Count, log: Iterable[events.Event]) -> Count:
    """Return the count after some events, like :meth:`Count.observe` but without checking them."""
    start = count._scale.start
    counted = count.seen  # The cards whose tags are in the running count,
    running = count.running_count
    new: list[Card] = []  # and those whose tags are still to be added.
    this_round = count.seen_this_round
    is_in_play = bool(getattr(counted, "in_play", ()))  # The round's cards are on the table.
    for event in log:
        if isinstance(event, _SHOWING):
            new.append(event.card)
            this_round += 1
            is_in_play = True
        elif isinstance(event, events.MoneyEvent):
            if event.kind is _HAND and not isinstance(event, events.StakePlaced):
                is_in_play = False  # Hands are being settled.
        elif not isinstance(event, _ABOUT_THE_SHOE):
            continue
        elif isinstance(event, events.DiscardsShuffled):  # Only this round's cards stay out.
            cards = [*counted, *new]
            new = cards[len(cards) - this_round :]
            counted = ()
            running = start
        elif isinstance(event, events.RoundStarted) and not event.new_shoe:
            this_round = 0
        else:  # The shoe is retired, or a new one starts.
            counted = ()
            running = start
            new = []
            this_round = 0
    seen = Seen((*counted, *new), this_round if is_in_play else 0)
    after = built(Count, vars(count).copy())
    after._see(seen, this_round, running, new)
    return after


def whole_count_of(count: Count) -> int:
    """Return the playing count, held within the range of ramps and reports."""
    return true_count.whole_count(count._scale, count._exact)
