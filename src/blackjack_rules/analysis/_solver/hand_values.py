"""Some hands at a decision: the value of each action, splits included, and the one taken."""

from collections.abc import Callable, Iterable

import numpy as np

from ..._base.progress import part, steps
from ..._rulebook.numbered import Floats, Ints
from ..._values.actions import Action
from .._priced_policies import AnyPolicy, CardPolicy, Values
from .._shoe.card_sets import NO_CARDS
from .._shoe.shoe_odds import ShoeOdds
from .asking import policy_choices
from .followed_plan import FollowedPlan
from .hand_layout import HandLayout, SplitName, split_groups
from .plan import Plan, allowed_actions


class HandValues:
    """A layout's hands in one shoe. Arrays are [hand, column], and nets are weighted.

    ``by_action`` has each action's net, which means nothing where it is not legal. ``takes``
    marks the action that is played, and ``nets`` has its net. ``rooms`` says how far each split
    is resplit, as a place in ``Split.rooms`` for each column.

    :param held: The values of the cards of a layout's only hand, if they have left the shoe.
    :param any_first_action: Whether to follow every legal first action, and not only the policy's.
    """

    def __init__(
        self,
        layout: HandLayout,
        shoe: ShoeOdds,
        policy: AnyPolicy | None,
        held: Values = (),
        *,
        any_first_action: bool = False,
    ) -> None:
        self.layout, self.shoe = layout, shoe
        first_policy = None if any_first_action else policy
        allowed = allowed_actions(shoe, first_policy, layout.states, layout.hands_in_box)
        if isinstance(policy, CardPolicy):
            with part(0.7):
                chosen = policy_choices(layout, shoe, policy, allowed, held)
            with part(0.3):
                self.plan = Plan(shoe, layout.trees, None, chosen)
        else:
            with part(0.3):
                self.plan = Plan(shoe, layout.trees, policy)
        self.by_action = self.plan.first_actions(layout.roots)
        self.rooms: dict[SplitName, Ints] = {}
        for name, nets in self._split_nets(layout.splits, NO_CARDS).items():
            by_room = nets[:, 0]
            if policy is None:
                self.rooms[name] = by_room.argmax(axis=0)
            else:
                # A chart has an answer for every hand, but another policy need not.
                to_ask = allowed[name.action][name.hand] | (not isinstance(policy, CardPolicy))
                self.rooms[name] = layout.splits[name].rooms_played(shoe, policy, to_ask)
            if name.action not in self.by_action:
                self.by_action[name.action] = np.zeros_like(self.by_action[Action.STAND])
            self.by_action[name.action][name.hand] = np.choose(self.rooms[name], by_room)

        options = np.array([np.where(allowed[a], n, -np.inf) for a, n in self.by_action.items()])
        self.nets: Floats = options.max(axis=0)
        best = options.argmax(axis=0)
        self.takes = {action: best == at for at, action in enumerate(self.by_action)}

    def _split_nets(
        self, names: Iterable[SplitName], partner_cards: Ints
    ) -> dict[SplitName, Floats]:
        """Value some splits, [room, partner, column], together where they have the same values."""
        layout, nets = self.layout, {}
        groups = split_groups(layout, names, partner_cards, lambda n: layout.card_sets[n.hand])
        for group in steps(groups, lambda group: len(group.elsewhere)):
            if group.elsewhere.any() and self.shoe.discards is None:
                root_nets = FollowedPlan(self.plan, group.roots, group.elsewhere).nets()
            else:  # In a shoe that could run out, no hand is charged for the others' cards.
                root_nets = self.plan.nets[group.roots, None].repeat(len(group.elsewhere), axis=1)
            for name in group.names:
                own = root_nets[group.places(name)]
                nets[name] = layout.splits[name].nets(self.shoe, partner_cards, own)
        return nets

    @property
    def splits_taken(self) -> list[SplitName]:
        """The splits that are made in at least one column."""
        return [name for name in self.layout.splits if self.takes[name.action][name.hand].any()]

    def splits_tens(self) -> bool:
        """Whether the play ever splits two tens, or parts a ten that could be split again."""
        game, layout = self.shoe.game, self.layout
        tens = layout.taken @ (game.face_values == 10)
        fewest = 1 if game.rules.resplit_after_power_split else 2
        return any(tens[name.hand] >= fewest for name in self.splits_taken)

    def nets_beside(self, partner_cards: Ints) -> Floats:
        """Return the nets of the same play with a partner's cards gone, [hand, partner, column]."""
        if not partner_cards.any():
            return self.nets[:, None]
        with part(1 / self.shoe.game.rules.max_hands**2):  # The splits are the rest.
            nets = FollowedPlan(self.plan, self.layout.roots, partner_cards).nets()
        for name, by_room in self._split_nets(self.splits_taken, partner_cards).items():
            split = np.choose(self.rooms[name], by_room)
            nets[name.hand] = np.where(self.takes[name.action][name.hand], split, nets[name.hand])
        return nets

    def peek_nets(self, partner_cards: Ints = NO_CARDS) -> Floats:
        """Return what the deals that the peek ends add to a net, [hand, partner, column]."""
        return self._nets_after([Action.STAND], self.shoe.peek_nets, partner_cards)

    def offer_nets(self, *offers: Action, partner_cards: Ints = NO_CARDS) -> Floats:
        """Return the whole net of an offer that finishes a hand, [hand, partner, column].

        Each hand takes whichever of these offers it can have before the peek.
        """
        past_peek = self._nets_after(offers, self.shoe.weighted_nets, partner_cards)
        return past_peek + self._nets_after(offers, self.shoe.peek_nets, partner_cards)

    def _nets_after(
        self,
        actions: Iterable[Action],
        nets_of: Callable[[Ints, Ints], Floats],
        partner_cards: Ints,
    ) -> Floats:
        states = self.layout.states_after(self.shoe.game, *actions).repeat(len(partner_cards))
        nets = nets_of(states, (self.layout.card_sets[:, None] + partner_cards).ravel())
        return nets.reshape(-1, len(partner_cards), nets.shape[1])
