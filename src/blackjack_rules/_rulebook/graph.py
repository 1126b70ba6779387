"""A game's states, each made once, with the rule functions' answers kept as they are asked for."""

from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from typing import TypeVar

from .._base.actions import Action
from .._rules.options import cards_burned, makeup_of, penetration_of
from .._rules.rules import Rules
from .._things.cards import Card
from . import dealer, hand, payouts
from .dealer import DealerState, Ending, Need
from .hand import HandState, Move, Setting
from .payouts import Result

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's answers, each worked out when it is first looked up."""

    def __init__(self, answer: Callable[[K], V]) -> None:
        self._answer = answer

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._answer(key))


class HandNode:
    """A hand's state, and what follows from it."""

    def __init__(self, graph: "Graph", state: HandState) -> None:
        rules = graph.rules
        self.state, self.is_reviewing = state, state.status is hand.Status.REVIEWING
        self.after = Memo[Card, HandNode](
            lambda card: graph.hands[hand.add_card(rules, state, hand.face_of(rules, card))]
        )
        self.legal = Memo[Setting, tuple[Action, ...]](partial(hand.legal_actions, rules, state))
        self.moves = Memo[Action, tuple[Move, HandNode]](
            lambda action: (made := hand.move(rules, state, action), graph.hands[made.hand])
        )
        self.results = Memo[Ending, Result](partial(payouts.result, rules, state))

    @cached_property
    def need(self) -> Need:
        return payouts.need_of(self.results.__getitem__)


class DealerNode:
    """The dealer's state, and what follows from it."""

    def __init__(self, graph: "Graph", state: DealerState) -> None:
        rules = graph.rules
        self.state, self.ending = state, state.ending
        self.after = Memo[Card, DealerNode](lambda card: graph.dealers[state.after(card.value)])
        self.draws = [dealer.draws(rules, state, need) for need in Need]
        self.natural_ends_round = dealer.natural_ends_round(rules, state)
        self.settings = Memo[int, Setting](partial(hand.setting, rules, state))  # By hands in box.
        self.has_offers = hand.has_offers(rules, state)


class Graph:
    """The states of one game that play has reached so far."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.hands = Memo[HandState, HandNode](partial(HandNode, self))
        self.dealers = Memo[DealerState, DealerNode](partial(DealerNode, self))
        self.no_cards, self.no_dealer_cards = self.hands[HandState()], self.dealers[DealerState()]
        self.has_hole_card = dealer.has_hole_card(rules)
        self.cards_shown = dealer.cards_shown(rules)
        self.makeup, self.penetration = makeup_of(rules), penetration_of(rules)
        self.cards_burned = cards_burned(rules)


_shared_graph = lru_cache(maxsize=32)(Graph)


def graph_of(rules: Rules) -> Graph:
    """Return a game's graph. It is kept on the value, since comparing equal rules is slow."""
    kept: dict[str, Graph] = rules.__dict__
    return kept.get("_graph") or kept.setdefault("_graph", _shared_graph(rules))
