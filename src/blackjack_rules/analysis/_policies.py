"""Ways of playing that the analysis can price, other than best play.

A chart decides from a hand's state, so it is a :class:`StatePolicy`. Any other object with
``choose`` may look at the cards themselves, so :class:`CardPolicy` asks it about each set of them.
"""

from collections.abc import Hashable, Iterable, Sequence
from decimal import Decimal
from inspect import getattr_static, isfunction
from itertools import cycle
from typing import Any, Protocol, runtime_checkable

from .._base.errors import InputError, warn
from .._base.progress import unreported
from .._base.text import show
from .._round.views import HandView
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState, Status
from .._values.actions import Action
from .._values.cards import CARD_OF_RANK, CARD_OF_VALUE, Card, Rank, cards_text
from .._values.hands import count

_ASKED_TWICE = 20  # One question in so many, to catch a policy that cannot be priced.
_TEN = CARD_OF_VALUE[10]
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
    if Action.DECLINE not in legal or answer in legal:
        return answer
    if answer not in tuple(Action):
        warn(
            f"the policy answered an offer with {show(answer)}, which is no action, so it declines"
        )
    return Action.DECLINE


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
            self._answers[question] = self._ask_and_check(hand, values, shown, legal)
        return self._answers[question]

    def _ask_and_check(
        self,
        hand: HandState,
        values: tuple[int, ...],
        shown: DealerState,
        legal: tuple[Action, ...],
    ) -> Action:
        """Ask, and now and then ask again with other cards that must get the same answer."""
        if shown.ending.is_natural:  # The round is over, so any answer will do.
            return default_action(legal) or legal[0]
        cards = _cards_of(values)
        dealer = _cards_of([shown.upcard, shown.hard - shown.upcard][: shown.size])
        answer = self._ask(hand, cards, dealer, legal)
        is_sampled = (len(self._answers) + 1) % _ASKED_TWICE == 0
        if is_sampled:
            is_last_card_new = hand.status is Status.REVIEWING
            turned = (*cards[1::-1], *cards[2:]) if is_last_card_new else cards[::-1]
            if self._ask(hand, turned, dealer, legal) is not answer:
                self.warn("it is random, or goes by the order of a hand's cards")
                return answer
        if (is_sampled or len(cards) == 2) and _TEN in cards + dealer:
            must_match = Action.SPLIT in legal and isinstance(hand.opening[0].pairs_as, str)
            courts = _as_courts(cards, "K" if must_match else "KQJ"), _as_courts(dealer, "JQ")
            if self._ask(hand, *courts, legal) is not answer:
                self.warn("it is random, or tells a ten from a jack, a queen or a king")
        return answer

    def warn(self, why: str) -> None:
        if why not in self._warnings:
            self._warnings.add(why)
            warn(f"the figures for this policy are not exact, since {why}")

    def _ask(
        self,
        hand: HandState,
        cards: tuple[Card, ...],
        dealer: tuple[Card, ...],
        legal: tuple[Action, ...],
    ) -> Action:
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


def _as_courts(cards: tuple[Card, ...], ranks: str) -> tuple[Card, ...]:
    """Put court cards of these ranks, in turn, in the places of the tens."""
    courts = cycle(ranks)
    return tuple([CARD_OF_RANK[next(courts)] if card is _TEN else card for card in cards])


AnyPolicy = StatePolicy | CardPolicy


def read_policy(chart: Policy | None) -> AnyPolicy | None:
    """Return how the analysis plays a policy. ``None`` is best play, here and throughout."""
    if chart is None:
        return None
    if isinstance(chart, type) and isfunction(getattr_static(chart, "choose", None)):
        raise InputError(f"give an object of the class, as in {chart.__name__}(), not the class")
    if not isinstance(chart, Policy):
        hint = "; wrap a function of an observation in gym.LearnedPolicy" * callable(chart)
        raise InputError(
            "chart must be a Chart, or an object with its choose method, "
            f"not {type(chart).__name__}{hint}"
        )
    own: StatePolicy | None = getattr(chart, "_state_policy", None)  # A Chart brings its own.
    return own or CardPolicy(chart)
