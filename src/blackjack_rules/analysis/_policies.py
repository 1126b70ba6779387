"""What a policy is, and how a decision is put to one, by the analysis and a simulation alike."""

import inspect
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache
from types import SimpleNamespace
from typing import Any, NoReturn, Protocol, TypeAlias, TypeVar, overload, runtime_checkable

import attrs

from .._base.errors import InputError
from .._base.records import built
from .._round.views import HandView, RoundView
from .._round.wagers import default_action
from .._rulebook.hand import HandState
from .._values.actions import Action
from .._values.cards import Card
from .._values.hands import count

ViewFunction: TypeAlias = Callable[[RoundView], Action | str]
F = TypeVar("F", bound=Callable[..., object])

_ACTIONS = tuple(Action)
_DECLINE, _STAND = Action.DECLINE, Action.STAND  # Looking them up is slow before Python 3.12.


@runtime_checkable
class Policy(Protocol):
    """A way of playing that decides from one hand and the dealer's upcard.

    Any object with the method :meth:`choose` is a policy. A :class:`Chart` is one, and
    :func:`as_policy` makes one from a function.
    """

    def choose(
        self, hand: HandView, upcard: Card, legal_actions: tuple[Action, ...], /
    ) -> Action | str:
        """Return one of the legal actions, or its name.

        :param hand: The hand. Its ``stake`` and ``free`` are in opening bets.
        :param upcard: The dealer's upcard. In a game that shows both of the dealer's cards, it is
            a tuple of the two, so annotate it there as ``Card | tuple[Card, ...]``.
        :param legal_actions: What the hand may do. For an offer, such as insurance, they are the
            offered action and ``DECLINE``. Any other action then declines too.
        """


@overload
def as_policy(function: Callable[[HandView, Card], Action | str]) -> Policy: ...
@overload
def as_policy(function: Callable[[HandView, Card, tuple[Action, ...]], Action | str]) -> Policy: ...
def as_policy(function: Callable[..., Action | str]) -> Policy:
    """Make a :class:`Policy` from ``function(hand, upcard)``, which returns an action or its name.

    An action that is not legal is an error. If the function takes a third argument, it gets the
    legal actions, and so can tell whether a hand may double or split. If that argument has a
    default, name it ``legal_actions``.

    The function is never called at an offer, even if it takes the legal actions. Insurance, even
    money, an early surrender and a switch are all declined, and a Power Double's card is kept. To
    decide those, pass an object with a method ``choose``, which is called at every decision.

    >>> from blackjack_rules import presets
    >>> from blackjack_rules.analysis import house_edge
    >>> like_the_dealer = as_policy(lambda hand, upcard: "hit" if hand.total < 17 else "stand")
    >>> f"{house_edge(presets.CLASSIC, like_the_dealer):.2%}"
    '5.68%'
    """
    if not callable(function) or not (_takes(function, 2) or _takes(function, 3)):
        raise InputError(
            "as_policy needs a function of (hand, upcard), or of (hand, upcard, legal_actions), "
            f"not {name_of(function)}"
        )
    return _FunctionPolicy(function, needs_legal_actions=_wants(function, 2, "legal_actions"))


@attrs.frozen(repr=False)
class _FunctionPolicy:
    function: Callable[..., Action | str]
    needs_legal_actions: bool

    def choose(
        self, hand: HandView, upcard: Card, legal_actions: tuple[Action, ...]
    ) -> Action | str:
        if _STAND not in legal_actions:  # It is an offer, or a card to keep or replace.
            return default_action(legal_actions) or _STAND
        if self.needs_legal_actions:
            return self.function(hand, upcard, legal_actions)
        answer = self.function(hand, upcard)
        if answer not in legal_actions and answer in _ACTIONS:
            raise InputError(
                f"the function chose {answer} on {hand}, where the legal actions are "
                f"{', '.join(legal_actions)}: give it a third argument, and it is passed them"
            )
        return answer

    def __repr__(self) -> str:
        return f"as_policy({name_of(self.function)})"


def sees_only_values(choose: F) -> F:
    """Mark a ``choose`` of the library's that passes on no suit, rank or order of the cards."""
    vars(choose)["sees_only_values"] = True
    return choose


def name_of(given: object) -> str:
    """Name a function or a policy for a person, with no address in memory."""
    if isinstance(given, _FunctionPolicy):
        return repr(given)
    return str(getattr(given, "__name__", type(given).__name__))


def read_policy(given: object, what: str) -> Policy | Callable[..., Action | str]:
    """Check an argument that says how to play, and return what is to be asked.

    It is a :class:`Policy`, or else a plain function. That always takes a view, and a count too if
    :func:`takes_count` says so. ``what`` is the argument's name.
    """
    if isinstance(given, type) and inspect.isfunction(inspect.getattr_static(given, "choose", 0)):
        raise InputError(f"give an object of the class, as in {given.__name__}(), not the class")
    if isinstance(given, Policy):
        # A chart is played from its cells, so a subclass or a wrapper must not pass for one.
        is_charts_own = getattr(given.choose, "__qualname__", "") == "Chart.choose"
        if hasattr(given, "_state_policy") and not is_charts_own:
            return SimpleNamespace(choose=given.choose)
        return given
    if not callable(given):
        raise InputError(
            f"{what} must be a Chart, a Policy or a function of a view, not {type(given).__name__}"
        )
    if takes_count(given) and (
        not _takes(given, 2) or {"hand", "upcard"} & inspect.signature(given).parameters.keys()
    ):
        raise InputError(
            f"a plain function as {what} is given a view: for a function of a hand and an upcard, "
            "write strategy.as_policy(function)"
        )
    return given


def takes_count(given: object) -> bool:
    """Tell whether this is a plain function that needs a count as well as a view."""
    return callable(given) and not isinstance(given, Policy) and _wants(given, 1, "count")


def _wants(function: Callable[..., object], usual: int, name: str) -> bool:
    """Tell whether a function is to get one more argument than usual, which we call ``name``.

    An optional parameter may be the function's own, as in ``limit=17``, so its name decides.
    """
    if not _takes(function, usual):
        return True
    if not _takes(function, usual + 1):
        return False
    try:
        extra = list(inspect.signature(function).parameters.values())[usual]
    except (ValueError, IndexError):  # It is built in, or takes any number of arguments.
        return False
    if extra.kind is extra.KEYWORD_ONLY:
        return False
    if set(extra.name.split("_")) & set(name.split("_")):
        return True
    if extra.default is None or (isinstance(extra.default, tuple | list) and not extra.default):
        raise InputError(
            f"the parameter {extra.name!r} of {name_of(function)} is optional, so it is unclear "
            f"whether to pass it the {name.replace('_', ' ')}: if so, name it {name}, and if not, "
            "put * before it"
        )
    return False


def _takes(function: Callable[..., object], arguments: int) -> bool:
    """Tell whether a function can be called with so many arguments."""
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions have no signature.
        pass
    return True


class PolicyHand(HandView):
    """A hand as a policy sees it, with nothing of the box's other hands.

    It notes whether its cards were looked at. If they were not, their order cannot have mattered.
    """

    cards_were_read = False

    @property
    def cards(self) -> tuple[Card, ...]:
        fields = self.__dict__
        fields["cards_were_read"] = True
        cards: tuple[Card, ...] = fields["cards"]
        return cards

    @property
    def hand_id(self) -> NoReturn:
        raise InputError(
            "a policy is not told a hand's place in its box: to go by hand_id or "
            "from_power_split, pass simulate a function of a view"
        )

    from_power_split = hand_id

    def __repr__(self) -> str:
        return f"<Hand {self}, stake {self.stake}, free {self.free}, doubles {self.doubles}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PolicyHand) and repr(self) == repr(other)

    def __hash__(self) -> int:
        return hash(repr(self))


@lru_cache(maxsize=16)  # The analysis asks about one hand for each upcard in turn.
def hand_fields(cards: tuple[Card, ...], state: HandState) -> dict[str, Any]:
    """Return the fields of a :class:`PolicyHand`. They are shared, and so must be copied."""
    total, hard_total, is_soft, is_bust = count(cards)
    return {
        "cards": cards,
        "total": total,
        "hard_total": hard_total,
        "is_soft": is_soft,
        "is_bust": is_bust,
        "doubled": bool(state.doubles),
        "doubles": state.doubles,
        "doubled_for": (),
        "surrendered": False,
        "rescued": False,
        "stake": _in_bets(sum(state.stakes)),
        "free": _in_bets(state.free),
        "is_active": True,
        "result": None,
    }


@lru_cache(maxsize=64)
def _in_bets(bets: float) -> Decimal:
    return Decimal(f"{float(bets):.12g}")  # After a double for less it is no whole number.


def ask(
    policy: Policy,
    cards: tuple[Card, ...],
    state: HandState,
    dealer: tuple[Card, ...],
    legal: tuple[Action, ...],
) -> Action | str:
    """Put a decision to a policy. The caller checks that the answer is legal."""
    return ask_about(policy, built(PolicyHand, hand_fields(cards, state).copy()), dealer, legal)


def ask_about(
    policy: Policy, hand: PolicyHand, dealer: tuple[Card, ...], legal: tuple[Action, ...]
) -> Action | str:
    """Any action but the offered one declines an offer, so a policy need know nothing of offers."""
    upcard: Any = dealer[0] if len(dealer) == 1 else dealer
    answer = policy.choose(hand, upcard, legal)
    if _DECLINE in legal and answer not in legal and answer in _ACTIONS:
        return _DECLINE
    return answer
