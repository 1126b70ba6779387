"""Ways of playing that the analysis can price, other than best play.

A chart decides from a hand's state, so it is a :class:`StatePolicy`. Any other object with
``choose`` may look at the cards themselves, so :class:`CardPolicy` asks it about each set of them.
"""

from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from typing import Any, Protocol, runtime_checkable

from .._base.actions import Action
from .._base.errors import InputError, warn
from .._base.progress import unreported
from .._base.text import show
from .._round.views import HandView
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState, Status
from .._values.cards import CARD_OF_VALUE, Card, Rank, cards_text
from .._values.hands import count

_ASKED_TWICE = 20  # One question in so many, to catch a policy that cannot be priced.
_INSURING = {Action.INSURE, Action.EVEN_MONEY}


@runtime_checkable
class Policy(Protocol):
    """A chart, or anything else with its ``choose``."""

    def choose(self, hand: Any, upcard: Any, legal_actions: Any, /) -> Action | str: ...


class StatePolicy(Hashable, Protocol):
    """Decides from a hand's state, against each of several things that the dealer may show."""

    @property
    def goes_by_upcard(self) -> bool:
        """Whether, where the dealer shows two cards, it matters which of them came first."""

    def plays(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return one of the legal actions for each member of ``shown``."""

    def switch_worths(self, hand: HandState, shown: Sequence[DealerState]) -> list[int]:
        """Return what two cards are worth against each. Two hands switch if that adds worth."""


class _BothCards(tuple[Card, ...]):
    """The dealer's two face-up cards. Release 1.1 passed only the first, so they read as it too."""

    @property
    def value(self) -> int:
        return self[0].value

    @property
    def rank(self) -> Rank:
        return self[0].rank


def ask(
    policy: Policy,
    cards: tuple[Card, ...],
    state: HandState,
    dealer: tuple[Card, ...],
    legal: tuple[Action, ...],
) -> Action | str:
    """Put a decision to a policy, as both the analysis and a simulation do.

    An offer is declined unless the policy names it, so one that knows no offers can still play.
    """
    hand = HandView(
        cards,
        *count(cards),
        doubled=bool(state.doubles),
        surrendered=False,
        doubles=state.doubles,
        stake=Decimal(sum(state.stakes)),
        is_active=True,
        result=None,
        free=Decimal(state.free),
    )
    answer = policy.choose(hand, dealer[0] if len(dealer) == 1 else _BothCards(dealer), legal)
    return Action.DECLINE if Action.DECLINE in legal and answer not in legal else answer


class CardPolicy:
    """Asks a policy about hands whose cards are known by value, and keeps its answers."""

    goes_by_upcard = True

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._answers: dict[object, Action] = {}
        self._warnings: set[str] = set()

    def plays(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return the play of a two-card hand against each thing that the dealer may show."""
        values = tuple(face.value for face in hand.opening)
        return [self.play(hand, values, dealer, legal) for dealer in shown]

    def play(
        self,
        hand: HandState,
        values: tuple[int, ...],
        shown: DealerState,
        legal: tuple[Action, ...],
    ) -> Action:
        question = values, hand.stakes, hand.free, shown, legal
        if question not in self._answers:
            answer = self._answers[question] = self._ask(hand, values, shown, legal)
            if len(self._answers) % _ASKED_TWICE == 0:
                is_last_card_new = hand.status is Status.REVIEWING
                turned = (*values[1::-1], *values[2:]) if is_last_card_new else values[::-1]
                if self._ask(hand, turned, shown, legal) is not answer:
                    self.warn("it is random, or goes by the order of a hand's cards")
        return self._answers[question]

    def warn(self, why: str) -> None:
        if why not in self._warnings:
            self._warnings.add(why)
            warn(f"the figures for this policy are not exact, since {why}")

    def _ask(
        self,
        hand: HandState,
        values: tuple[int, ...],
        shown: DealerState,
        legal: tuple[Action, ...],
    ) -> Action:
        if shown.ending.is_natural:  # The round is over, so any answer will do.
            return default_action(legal) or legal[0]
        dealer_values = [shown.upcard, shown.hard - shown.upcard][: shown.size]
        cards, dealer = _cards_of(values), _cards_of(dealer_values)
        try:
            with unreported():
                answer = ask(self._policy, cards, hand, dealer, legal)
        except Exception as error:
            if _INSURING.isdisjoint(legal):
                raise
            # Release 1.1 never asked about insurance, so a policy written for it may not cope.
            self.warn(f"it raised {type(error).__name__} when offered insurance, and so declines")
            return Action.DECLINE
        if answer not in legal:
            raise InputError(
                f"the policy chose {show(answer)} on {cards_text(cards)} against "
                f"{cards_text(dealer)}, where the legal actions are {', '.join(legal)}"
            )
        return Action(answer)


def _cards_of(values: Iterable[int]) -> tuple[Card, ...]:
    return tuple([CARD_OF_VALUE[value] for value in values])


AnyPolicy = StatePolicy | CardPolicy


def read_policy(chart: Policy | None) -> AnyPolicy | None:
    """Return how the analysis plays a policy. ``None`` is best play, here and throughout."""
    if chart is None:
        return None
    if not isinstance(chart, Policy):
        kind = type(chart).__name__
        raise InputError(f"chart must be a Chart, or an object with its choose method, not {kind}")
    own: StatePolicy | None = getattr(chart, "_state_policy", None)  # A Chart brings its own.
    return own or CardPolicy(chart)
