"""Every decision of a game: how often it comes up, and what each action is worth there.

It is all that charts and index plays need of the analysis.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping

import numpy as np

from ..._options.rules import Rules
from ..._rulebook.dealer import DealerState
from ..._rulebook.numbered import Bools, Floats, Ints, numbered
from ..._values.actions import Action
from ..._values.cards import Card
from .._priced_policies import StatePolicy
from .._shoe.arrays import add_rows_at
from .plan import allowed_actions, child_chances
from .whole_game import Deals, all_deals, by_face

RARE = 1e-9  # The weight of a hand that play does not reach, in case its row has no other.


class DecisionTable:
    """Sums over all the hands that share a state, each weighted by how often it comes up.

    Arrays are [state, column], with a chart's columns. Divide by the chances for an average.

    :param cards: The shoe.
    :param policy: How hands are played, which decides what comes up and what follows an action.
    :param column_of: Names the chart's column for what the dealer shows.
    :param tags: What each card adds to a count.
    """

    def __init__(
        self,
        rules: Rules,
        cards: Mapping[Card, float],
        policy: StatePolicy | None,
        column_of: Callable[[DealerState], int],
        tags: Mapping[Card, float] | None = None,
    ) -> None:
        self.game = game = numbered(rules)
        self.shown = {column_of(s): s for s in game.shown if not s.ending.is_natural}
        shape = len(game.states), len(self.shown)
        self.chances = np.zeros(shape)  # How often the decision comes up,
        self.tags_out = np.zeros(shape)  # and the tags of the hand's and the dealer's cards.
        self.dealt_chances = np.zeros(shape)  # How often two cards are dealt and pass the peek,
        self.dealt_nets = np.zeros(shape)  # and their weighted nets as they are played.
        self._nets: dict[Action, Floats] = defaultdict(lambda: np.zeros(shape))
        self._is_legal: dict[Action, Floats] = defaultdict(lambda: np.zeros(shape))

        # Most cards are known only by value, so each face takes the mean tag of its value.
        counts = by_face(game, cards)
        tagged = by_face(game, {card: tag * cards[card] for card, tag in (tags or {}).items()})
        same_value = np.equal.outer(game.face_values, game.face_values)
        self._tags = (same_value @ tagged) / np.maximum(same_value @ counts, RARE)

        for deals in all_deals(game, counts, policy, for_a_chart=True):
            columns = list(map(column_of, deals.shoe.shown))
            # Multiplying by this adds the shoe's columns up into the chart's.
            self._to_chart = np.equal.outer(columns, list(self.shown)).astype(float)
            dealt = deals.chances + RARE * RARE
            self._add_first_hands(deals, dealt)
            self._add_decisions(deals, *self._add_splits(deals, dealt))
        # Each action's weighted net, or NaN where it is not legal.
        self.action_nets = {
            action: np.where(is_legal, self._nets[action], np.nan)
            for action, is_legal in self._is_legal.items()
        }

    def _add(self, total: Floats, states: Ints, amounts: Floats | Bools) -> None:
        add_rows_at(total, states, amounts @ self._to_chart)

    def _add_action(self, action: Action, states: Ints, nets: Floats, is_legal: Bools) -> None:
        self._add(self._nets[action], states, np.where(is_legal, nets, 0))
        self._add(self._is_legal[action], states, is_legal)

    def _add_first_hands(self, deals: Deals, dealt: Floats) -> None:
        hands, shoe, layout = deals.hands, deals.shoe, deals.hands.layout
        passes_peek = 1 - shoe.natural_chance(layout.card_sets) * shoe.peeks
        self._add(self.dealt_chances, layout.states, dealt * passes_peek)
        self._add(self.dealt_nets, layout.states, dealt * hands.nets)
        if deals.may_surrender.any():  # It also saves on the deals that the peek ends.
            nets = (hands.offer_nets(Action.SURRENDER) - hands.peek_nets())[:, 0]
            self._add_action(Action.SURRENDER, layout.states, dealt * nets, deals.may_surrender)

    def _add_splits(self, deals: Deals, dealt: Floats) -> tuple[Floats, Floats]:
        """Add each split's net. Returns how often each root comes up, and how often it splits."""
        hands, layout = deals.hands, deals.hands.layout
        reached, split = np.zeros_like(hands.plan.nets), np.zeros_like(hands.plan.nets)
        add_rows_at(reached, layout.roots, dealt)
        for (hand, action), roots in layout.split_roots.items():
            own, takes = slice(hand, hand + 1), hands.takes[action][hand]
            nets = dealt[own] * hands.by_action[action][own]
            self._add_action(action, layout.states[own], nets, dealt[own] > 0)
            split[layout.roots[hand]] += dealt[hand] * takes
            second_cards = deals.shoe.next_card_chances(layout.taken[hand], by_face=True)
            chances = dealt[hand] * (takes + RARE) * second_cards
            add_rows_at(reached, roots, np.tile(chances, (len(roots) // len(chances), 1)))
        return reached, split

    def _add_decisions(self, deals: Deals, reached: Floats, split: Floats) -> None:
        """Pass the roots' chances down the trees, and add every other action on the way."""
        shoe, plan, trees = deals.shoe, deals.hands.plan, deals.hands.layout.trees
        decides = ~trees.is_leaf
        deciding = np.unique(trees.states[decides])
        legal = allowed_actions(shoe, None, deciding, self.game.rules.max_hands)
        for step, takes, nets in zip(trees.steps, plan.takes, plan.step_nets, strict=True):
            states, chances = trees.states[step.nodes], reached[step.nodes]
            is_legal = legal[step.action][deciding.searchsorted(states)]
            self._add_action(step.action, states, chances * nets, is_legal)
            if step.draws:
                onward = np.maximum(chances - split[step.nodes], 0) * takes + chances * RARE
                add_rows_at(
                    reached,
                    step.children,
                    onward[:, None] * child_chances(plan.shoe, plan.trees, step),
                )
        tags = (trees.taken[decides] @ self._tags)[:, None] + self._tags @ shoe.shown_faces
        self._add(self.chances, trees.states[decides], reached[decides])
        self._add(self.tags_out, trees.states[decides], reached[decides] * tags)
