"""A game's states, each made once, with the rule functions' answers kept as they are asked for."""

import weakref
from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, TypeVarTuple

from .._base import checks
from .._options.options import cards_burned, makeup_of, penetration_of
from .._options.rules import Rules
from .._values.actions import Action
from .._values.cards import Card
from . import checked, dealer, hand, payouts
from .dealer import DealerState, Ending, Need
from .hand import Face, HandState, Move, Setting
from .payouts import Result

K = TypeVar("K")
V = TypeVar("V")
A = TypeVarTuple("A")

_GAMES_KEPT = 32
_ANSWERS_KEPT = 1024  # For each function of a game. They go by amounts, of which there is no end.


class Memo(dict[K, V]):
    """A function's answers, each worked out when it is first looked up."""

    def __init__(self, answer: Callable[[K], V]) -> None:
        self._answer = answer

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._answer(key))


class HandNode:
    """A hand's state, and what follows from it."""

    __slots__ = (
        "after",
        "is_natural",
        "is_reviewing",
        "is_split",
        "legal",
        "moves",
        "need",
        "results",
        "shown",
        "state",
    )

    def __init__(self, graph: "Graph", state: HandState) -> None:
        rules = graph.rules
        self.state, self.is_reviewing = state, state.status is hand.Status.REVIEWING
        self.is_natural, self.is_split = state.is_natural, state.is_split
        by_face = Memo[Face, HandNode](lambda face: graph.hands[hand.add_card(rules, state, face)])
        self.after = Memo[Card, HandNode](lambda card: by_face[graph.faces[card]])
        self.legal = Memo[Setting, tuple[Action, ...]](partial(checked.legal_actions, rules, state))

        def move_and_node(action: Action) -> tuple[Move, HandNode]:
            made = checked.move(rules, state, action)
            return made, graph.hands[made.hand]

        self.moves = Memo(move_and_node)
        self.results = Memo[Ending, Result](partial(checked.result, rules, state))
        self.need = payouts.need_of(self.results.__getitem__)
        self.shown: dict[str, Any] | None = None  # Kept here by the round's views.


class DealerNode:
    """The dealer's state, and what follows from it."""

    __slots__ = (
        "after",
        "draws",
        "ending",
        "goes_straight_on",
        "has_offers",
        "natural_ends_round",
        "offers",
        "settings",
        "state",
    )

    def __init__(self, graph: "Graph", state: DealerState) -> None:
        rules = graph.rules
        self.state, self.ending = state, state.ending
        self.after = Memo[int, DealerNode](lambda value: graph.dealers[state.after(value)])
        self.draws = [dealer.draws(rules, state, need) for need in Need]
        self.natural_ends_round = dealer.natural_ends_round(rules, state)
        self.settings = [hand.setting(rules, state, hands) for hands in range(rules.max_hands + 1)]
        self.has_offers = hand.has_offers(rules, state)
        self.goes_straight_on = not (self.has_offers or self.natural_ends_round or rules.switch)
        self.offers = Memo[HandNode, tuple[Action | None, Action | None]](
            lambda node: (
                hand.early_surrender_offer(rules, node.state, state),
                hand.insurance_offer(rules, node.state, state),
            )
        )


class Graph:
    """The states of one game that play has reached so far."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.faces = Memo[Card, Face](partial(hand.face_of, rules))
        self.hands = Memo[HandState, HandNode](partial(HandNode, self))
        self.dealers = Memo[DealerState, DealerNode](partial(DealerNode, self))
        self.no_cards, self.no_dealer_cards = self.hands[HandState()], self.dealers[DealerState()]
        self.has_hole_card = dealer.has_hole_card(rules)
        self.cards_shown = dealer.cards_shown(rules)
        self.makeup, self.penetration = makeup_of(rules), penetration_of(rules)
        self.cards_burned = cards_burned(rules)
        self.caches = Memo[Any, Any](lambda f: lru_cache(_ANSWERS_KEPT)(partial(f, self)))


def cached_in_graph(function: Callable[[Graph, *A], V]) -> Callable[[Graph, *A], V]:
    """Keep a function's latest answers in its graph. A global cache would keep old games alive."""

    @wraps(function)
    def cached(graph: Graph, *arguments: *A) -> V:
        answer: V = graph.caches[function](*arguments)
        return answer

    return cached


_recent_graph = lru_cache(_GAMES_KEPT)(Graph)


def graph_of(rules: Rules) -> Graph:
    """Return a game's graph. Only its rounds and the list of recent games keep it alive.

    The rules remember it, since comparing equal rules is slow. They do so weakly, since a graph
    is a hundred times their size.
    """
    if type(rules) is not Rules:
        checks.instance(rules, Rules, "rules")
    remembered: weakref.ref[Graph] | None = rules.__dict__.get("_graph")
    graph = remembered() if remembered else None
    if graph is None:
        graph = _recent_graph(rules)
        rules.__dict__["_graph"] = weakref.ref(graph)
    return graph
