"""Ways of playing that the analysis can price, other than best play.

A chart decides from a hand's state, so it is a :class:`StatePolicy`. Any other policy may look at
the cards themselves, so :class:`CardPolicy` asks it about each set of them. The analysis knows
cards only by value and in no order, so it refuses a policy that it finds to go by more.
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from itertools import permutations, product
from typing import Any, NoReturn, Protocol, TypeAlias

from .._base.errors import CardError, InputError
from .._base.progress import unreported
from .._base.records import built
from .._base.text import show
from .._round.engine import Phase
from .._round.views import HandView, RoundView
from .._round.wagers import default_action
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState, Status
from .._values.actions import Action
from .._values.cards import CARD_OF_VALUE, DECK, Card, cards_text
from .._values.hands import make_hand
from ._policies import (
    Policy,
    PolicyHand,
    ViewFunction,
    ask,
    ask_about,
    hand_fields,
    read_policy,
    takes_count,
)

Values: TypeAlias = tuple[int, ...]
Deal: TypeAlias = tuple[tuple[Card, ...], tuple[Card, ...]]  # A hand's cards, and the dealer's.

_CHECKS = 8  # The fewest of an answer for two cards, or for all the hands of a total.
_LONG_HAND = 5  # From so many cards up, hands are many and rare, so each is checked only once.
# Four real cards of each value, which between them have every suit and every kind of ten.
_ALIKE = {value: [card for card in DECK if card.value == value] for value in range(1, 10)}
_ALIKE[10] = [Card(name) for name in ("TS", "JH", "QD", "KC")]
_SPLIT, _REVIEWING = Action.SPLIT, Status.REVIEWING  # Looking them up is slow before Python 3.12.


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


def not_exact(why: str) -> InputError:
    return InputError(
        f"this policy cannot be priced exactly, since {why}. "
        "To estimate what it wins, write simulate(rules, strategy=policy)"
    )


class CardPolicy:
    """Asks a policy about hands whose cards are known by value, and keeps its answers.

    Each answer is checked by asking again, with real cards of the same values in other orders.
    """

    goes_by_upcard = True

    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._sees_only_values: bool = getattr(policy.choose, "sees_only_values", False)
        self._answers: dict[object, Action] = {}

    def plays(
        self, hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        """Return the play of a two-card hand against each thing that the dealer may show."""
        values = tuple(sorted(face.value for face in hand.opening))
        return [self.play(hand, values, dealer, legal) for dealer in shown]

    def play(
        self, hand: HandState, values: Values, shown: DealerState, legal: tuple[Action, ...]
    ) -> Action:
        """Return a hand's play. A card that is to be kept or replaced is the last of ``values``."""
        by_total = hand.hard, hand.soft, len(values), hand.stakes, hand.free, shown, legal
        if answer := self._answers.get(by_total) or self._answers.get((by_total, values)):
            return answer
        if shown.ending.is_natural:  # The round is over, so any answer will do.
            return default_action(legal) or legal[0]
        dealer = (shown.upcard, shown.hard - shown.upcard)[: shown.size]
        with unreported():
            answer, goes_by_cards = self._ask_and_check(hand, values, dealer, legal)
        self._answers[(by_total, values) if goes_by_cards else by_total] = answer
        return answer

    def _ask_and_check(
        self, hand: HandState, values: Values, dealer: Values, legal: tuple[Action, ...]
    ) -> tuple[Action, bool]:
        """Return the policy's answer, and whether it looked at the hand's cards to give it."""
        bare = _bare(values), _bare(dealer)
        fields = hand_fields(bare[0], hand)
        asked = built(PolicyHand, fields.copy())
        try:
            answer = ask_about(self._policy, asked, bare[1], legal)
        except CardError as error:  # A card with no suit raises this when asked for one.
            # If it is a mistake, real cards raise it again.
            ask(self._policy, _real(values, 0), hand, _real(dealer, 0), legal)
            raise not_exact(f"it needs the suits of {_text(bare)}") from error
        if answer not in legal:
            raise _illegal(answer, bare, legal)

        goes_by_cards = asked.cards_were_read
        for cards, shown in self._real_deals(hand, values, dealer, legal, goes_by_cards):
            asked = built(PolicyHand, {**fields, "cards": cards})
            if (other := ask_about(self._policy, asked, shown, legal)) != answer:
                raise not_exact(
                    f"it chose {answer} on {_text(bare)}, but {other} on {_text((cards, shown))}. "
                    "Its choice must not depend on the order of the cards, their suits, which "
                    "kind of ten a card is, earlier hands or chance"
                )
            goes_by_cards |= asked.cards_were_read
        return Action(answer), goes_by_cards

    def _real_deals(
        self,
        hand: HandState,
        values: Values,
        dealer: Values,
        legal: tuple[Action, ...],
        goes_by_cards: bool,
    ) -> list[Deal]:
        """Return deals of real cards, in several orders, that must all get the same answer."""
        orders = _orders(values, hand.status is _REVIEWING)
        first = hash((values, dealer)) % (_CHECKS * len(orders))  # It varies, but is not random.
        if len(values) == 2 or not goes_by_cards:
            checks = _CHECKS
        elif self._sees_only_values:  # Only chance could change its answer, so a sample will do.
            checks = int(first % _CHECKS == 0)
        else:
            checks = len(orders) if len(values) < _LONG_HAND else 1
        pairs_by_rank = _SPLIT in legal and isinstance(hand.opening[0].pairs_as, str)
        deals = []
        for turn in range(first, first + checks):
            step = 0 if pairs_by_rank else turn // 4 % 2
            cards = _real(orders[turn % len(orders)], turn % 4, step)
            deals.append((cards, _real(dealer, (turn + step) % 4)))
        if len(values) == 2 and not self._sees_only_values:
            deals += _mixes_of_tens(values, dealer, pairs_by_rank)
        return deals


def _mixes_of_tens(values: Values, dealer: Values, pairs_by_rank: bool) -> list[Deal]:
    """Return a two-card deal with every mix of the kinds of ten, if it has several tens."""
    if (values + dealer).count(10) < 2:
        return []
    choices = [_ALIKE[value][: 4 if value == 10 else 1] for value in values + dealer]
    deals = [(cards[:2], cards[2:]) for cards in product(*choices)]
    return [(own, shown) for own, shown in deals if own[0] is own[1] or not pairs_by_rank]


@lru_cache(maxsize=16)  # One hand is asked about for each upcard in turn.
def _orders(values: Values, is_last_card_new: bool) -> list[Values]:
    """Return every order of a short hand. In a longer one, each value comes first and last."""
    if is_last_card_new:
        return [values, (*values[1::-1], *values[2:])]
    if len(values) <= 3:
        return list(dict.fromkeys(permutations(values)))
    starts = {values.index(value) for value in values} - {0}
    return [values[::-1], *(values[start:] + values[:start] for start in starts)]


@lru_cache(maxsize=256)
def _real(values: Values, start: int, step: int = 0) -> tuple[Card, ...]:
    """Give cards their suits, and tens their ranks. With no step they are all alike in those."""
    return tuple([_ALIKE[value][(start + step * at) % 4] for at, value in enumerate(values)])


@lru_cache(maxsize=32)
def _bare(values: Values) -> tuple[Card, ...]:
    return tuple([CARD_OF_VALUE[value] for value in values])


def _text(deal: Deal) -> str:
    return " against ".join(map(cards_text, deal))


def _illegal(answer: object, deal: Deal, legal: tuple[Action, ...]) -> InputError:
    return InputError(
        f"the policy chose {show(answer)} on {_text(deal)}, "
        f"where the legal actions are {', '.join(legal)}"
    )


class _ViewPolicy:
    """Plays a function of a view, by showing it only what a policy is told."""

    def __init__(self, function: ViewFunction) -> None:
        self._function = function

    def choose(self, hand: HandView, upcard: Any, legal: tuple[Action, ...]) -> Action | str:
        dealer = upcard if isinstance(upcard, tuple) else (upcard,)
        answer = self._function(_PolicyView(hand, dealer, legal))
        if answer not in legal:  # Unlike a policy, it has to decline an offer in so many words.
            raise _illegal(answer, (hand.cards, dealer), legal)
        return answer


class _PolicyView(RoundView):
    """A view that holds one decision, and refuses to tell anything else of the round."""

    def __init__(self, hand: HandView, dealer: tuple[Card, ...], legal: tuple[Action, ...]) -> None:
        vars(self).update(
            _hand=hand,
            dealer=make_hand(dealer),
            legal_actions=legal,
            default_action=default_action(legal),
            phase=phase_with(legal),
            is_over=False,
        )

    @property
    def active_hand(self) -> HandView:
        hand: HandView = vars(self)["_hand"]
        return hand

    def __getattr__(self, name: str) -> NoReturn:
        if name not in RoundView.__annotations__ and not hasattr(RoundView, name):
            raise AttributeError(f"a plain function is given a view, which has no {name!r}")
        raise not_exact(
            f"it reads view.{name}, and may read only active_hand, dealer, phase, legal_actions "
            "and default_action"
        )

    def __getitem__(self, key: object) -> NoReturn:
        raise InputError("wrap a function of an observation in gym.LearnedPolicy")


@lru_cache(maxsize=256)
def phase_with(legal: tuple[Action, ...]) -> Phase:
    """Return the phase of a decision. Each phase has actions of its own."""
    if Action.KEEP in legal:
        return Phase.KEEP_OR_REPLACE
    if Action.DECLINE not in legal:
        return Phase.PLAYING
    if Action.SWITCH in legal:
        return Phase.SWITCH
    return Phase.EARLY_SURRENDER if Action.SURRENDER in legal else Phase.INSURANCE


AnyPolicy: TypeAlias = StatePolicy | CardPolicy


def accepts(policy: AnyPolicy, offer: Action, hand: HandState, shown: DealerState) -> bool:
    """Ask a policy whether a two-card hand takes an offer."""
    answers = tuple(answer for answer in Action if answer in (offer, Action.DECLINE))
    return policy.plays(hand, [shown], answers) == [offer]


def priced_policy(given: object, what: str) -> AnyPolicy | None:
    """Return how the analysis plays an argument. ``None`` is best play, here and throughout."""
    if given is None:
        return None
    policy = read_policy(given, what)
    if takes_count(policy):
        raise InputError(
            "a plain function of two arguments is given a view and a count, so only simulate can "
            "play it: for a function of a hand and an upcard, write strategy.as_policy(function)"
        )
    if not isinstance(policy, Policy):
        return CardPolicy(_ViewPolicy(policy))
    own: StatePolicy | None = getattr(policy, "_state_policy", None)  # A Chart brings its own.
    return own or CardPolicy(policy)
