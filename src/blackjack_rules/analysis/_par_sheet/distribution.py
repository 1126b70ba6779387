"""How a box's round can end: the expected number of each payoff, and the chance of each net.

All of it is exact but the chance of a split box's net. Its hands share a dealer, and are taken
as independent of each other once the dealer's ending is given.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import reduce
from typing import TypeAlias

import numpy as np

from ..._base.progress import part, steps
from ..._rulebook.dealer import ENDINGS
from ..._rulebook.hand import HandState
from ..._rulebook.numbered import Floats, Ints
from ..._values.actions import Action
from .._shoe.arrays import in_batches
from .._shoe.shoe_odds import NATURAL_AT
from .._solver.followed_plan import Finishes, FollowedPlan
from .._solver.hand_layout import SplitGroup, SplitName, split_groups
from .._solver.splits import Split, filled_boxes, pair_card_terms
from .._solver.whole_game import FINISHING_OFFERS, PARTNERS_AT_ONCE, Deals
from .extremes import extremes

NetChances: TypeAlias = dict[float, Floats]  # The chance of each net, given [column, ending].
HandTypes: TypeAlias = tuple[HandState, ...]  # One-card split hands, with no suit or rank.

_NO_NATURAL_AT = 0  # Any other ending would do, for a hand that the dealer does not play against.


class Distribution:
    """``nets`` has each net's chance, and ``payoffs`` how often each comes up in a round.

    ``insured`` is the chance that the box is insured, and ``insurance_net`` what that adds.
    """

    def __init__(self, all_deals: Iterable[Deals]) -> None:
        self.nets: dict[float, float] = defaultdict(float)
        self.insured = self.insurance_net = 0.0
        counts = []
        for deals in all_deals:
            self.game = deals.shoe.game
            self._payoff_nets = self.game.nets(deals.shoe.bet).round(10)
            self._counts = np.zeros(len(self.game.payoffs))
            with part(0.3 if self.game.rules.switch else 0):
                deals.nets  # noqa: B018 (worked out here, it is shared by the copies below)
            if deals.insures.any():
                with part(0.5):
                    self._add_deals(deals.only(deals.insures), deals.insurance_nets)
                self.insured += float((deals.chances * deals.insures).sum())
                self.insurance_net += deals.insurance_net()
            self._add_deals(deals.only(~deals.insures), np.zeros(len(ENDINGS)))
            counts.append(self._counts)
        self.payoffs: Floats = np.sum(counts, axis=0)
        self.extremes = extremes(self._deals.hands.layout, self._deals.shoe)

    def _add_deals(self, deals: Deals, insurance_nets: Floats) -> None:
        """Add deals on all of which insurance wins the same, by the dealer's ending."""
        self._deals, self._insurance_nets = deals, insurance_nets
        hands, shoe = deals.hands, deals.shoe
        with part(0.02):
            layout, weights = hands.layout, deals.weights
        gone = layout.card_sets[:, None] + deals.partner_cards
        natural = shoe.natural_chance(gone.ravel()).reshape(weights.played.shape)

        # The hands that are never played.
        self._add_unplayed([Action.STAND], NATURAL_AT, weights.peeked * shoe.peeks * natural)
        self._add_unplayed(FINISHING_OFFERS, NATURAL_AT, weights.surrendered * natural)
        self._add_unplayed(FINISHING_OFFERS, _NO_NATURAL_AT, weights.surrendered * (1 - natural))

        # Those that are played with no split.
        splits = sum(hands.takes[action] for action in {name.action for name in layout.splits})
        unsplit = weights.played * (1 - np.array(splits, ndmin=2))[:, None]
        with part(1 / self.game.rules.max_hands**2):  # The splits are the rest.
            (finishes,) = self._follow(layout.roots, deals.partner_cards, [unsplit])
        for ending, chances in enumerate(finishes.sum(axis=1).T):
            self._add_single_hands(self.game.payoff[:, ending], ending, chances)

        # And the splits, together where they are of the same two values and fill a box alike.
        def likeness(name: SplitName) -> Hashable:
            split = layout.splits[name]
            first_value = self.game.states[layout.states[name.hand]].opening[0].value
            cards = layout.card_sets[name.hand]
            return cards, first_value, name.action, split.waiting[0], len(split.rooms)

        past_peek = weights.played * (1 - natural * shoe.peeks)
        groups = split_groups(layout, hands.splits_taken, deals.partner_cards, likeness)
        for group in steps(groups, lambda group: len(group.elsewhere)):
            chance = sum(
                (past_peek[hand] * hands.takes[action][hand]).sum(axis=0)
                for hand, action in group.names
            )
            self._add_splits(group, np.asarray(chance))

    def _add_unplayed(self, actions: Iterable[Action], ending: int, chances: Floats) -> None:
        """Add the dealt hands as actions leave them. ``chances`` is [hand, partner, column]."""
        states = self._deals.hands.layout.states_after(self.game, *actions)
        self._add_single_hands(self.game.payoff[states, ending], ending, chances.sum(axis=(1, 2)))

    def _add_single_hands(self, payoffs: Ints, ending: int, chances: Floats) -> None:
        """Add boxes of one hand, whose net is that of the hand's payoff."""
        counts = np.bincount(payoffs, chances, minlength=len(self._counts))
        self._counts += counts
        for net, chance in zip(self._payoff_nets.tolist(), counts.tolist(), strict=True):
            self._add_net(net, ending, chance)

    def _add_net(self, net: float, ending: int, chance: float) -> None:
        self.nets[round(net + float(self._insurance_nets[ending]), 10)] += chance

    def _follow(self, roots: Ints, elsewhere: Ints, weights: list[Floats]) -> list[Floats]:
        """Turn each array of [root, elsewhere, column] into one of [state, column, ending]."""
        found: list[list[Finishes]] = [[] for _ in weights]
        for batch in steps(in_batches(np.arange(len(elsewhere)), PARTNERS_AT_ONCE)):
            followed = FollowedPlan(self._deals.hands.plan, roots, elsewhere[batch])
            for by_batch, root_chances in zip(found, weights, strict=True):
                by_batch.append(followed.finishes(root_chances[:, batch]))
        return [_total(by_batch).chances() for by_batch in found]

    def _add_splits(self, group: SplitGroup, chance: Floats) -> None:
        """Add a group of splits. ``chance`` is that one of them is made, by column."""
        deals, hands = self._deals, self._deals.hands
        shape = len(group.roots), len(group.elsewhere), len(chance)
        # How much each type of hand starts from each root, and the chance of each box of types.
        starts: dict[HandState, Floats] = defaultdict(lambda: np.zeros(shape))
        boxes: dict[HandTypes, Floats] = defaultdict(lambda: np.zeros(len(chance)))
        for name in group.names:
            split, rooms = hands.layout.splits[name], hands.rooms[name]
            made = deals.weights.played[name.hand] * hands.takes[name.action][name.hand]
            types = tuple(self.game.states[k]._replace(opening=(), marks=()) for k in split.kinds)
            roots, elsewhere = group.places(name)
            weights = split.root_weights(deals.shoe, deals.partner_cards, rooms)
            roots_by_kind = np.split(np.arange(len(roots)), len(types))
            for hand_type, own in zip(types, roots_by_kind, strict=True):
                np.add.at(starts[hand_type], (roots[own], elsewhere), weights[own] * made)
            self._count_boxes(boxes, split, types, rooms, made)

        with part(0.9):
            finishes = self._follow(group.roots, group.elsewhere, list(starts.values()))
        nets = dict(zip(starts, map(self._add_split_hands, finishes), strict=True))
        # The dealer's odds, [column, ending], scaled so that the boxes add up to `chance`.
        endings = sum(finishes, np.zeros(1)).sum(axis=0)
        endings *= (chance / _as_divisor(endings.sum(axis=1) * sum(boxes.values())))[:, None]
        for box, share in steps(boxes.items()):
            for net, chances in reduce(_sum_of_two, (nets[hand] for hand in box)).items():
                by_ending = (chances * endings * share[:, None]).sum(axis=0)
                for ending, ending_chance in enumerate(by_ending.tolist()):
                    self._add_net(net, ending, ending_chance)

    def _count_boxes(
        self,
        boxes: dict[HandTypes, Floats],
        split: Split,
        types: HandTypes,
        rooms: Ints,
        made: Floats,
    ) -> None:
        """Add the chance of each box that a split fills. ``made`` is its own, [partner, column]."""
        shoe, partner_cards = self._deals.shoe, self._deals.partner_cards
        for room in set(rooms.tolist()):
            filled = filled_boxes(split.waiting, split.rooms[room], split.resplit_kinds)
            for box, ways in filled.items():
                terms = pair_card_terms(box)
                chances = split.pair_card_chances(shoe, partner_cards, list(terms))
                chance = np.tensordot(list(terms.values()), chances, 1)
                held = tuple(sorted(types[hand.kind] for hand in box.hands))
                boxes[held] += ways * (chance * made).sum(axis=0) * (rooms == room)

    def _add_split_hands(self, finishes: Floats) -> NetChances:
        """Count one type of hand's payoffs, and return its nets given the column and the ending."""
        by_payoff = np.zeros((len(self._payoff_nets), *finishes.shape[1:]))
        for ending, payoffs in enumerate(self.game.payoff.T):
            np.add.at(by_payoff[..., ending], payoffs, finishes[..., ending])
        self._counts += by_payoff.sum(axis=(1, 2))
        by_payoff /= _as_divisor(by_payoff.sum(axis=0))
        nets = set(self._payoff_nets[by_payoff.any(axis=(1, 2))].tolist())
        return {net: by_payoff[self._payoff_nets == net].sum(axis=0) for net in nets}


def _total(batches: list[Finishes]) -> Finishes:
    return Finishes(*(np.sum(part, axis=0) for part in zip(*batches, strict=True)))


def _sum_of_two(first: NetChances, second: NetChances) -> NetChances:
    """Return the chance of each sum of two independent nets."""
    both: NetChances = {}
    for first_net, first_chances in first.items():
        for second_net, second_chances in second.items():
            net = round(first_net + second_net, 10)
            both[net] = both.get(net, 0) + first_chances * second_chances
    return both


def _as_divisor(amounts: Floats) -> Floats:
    """Make dividing by nothing give 0."""
    return np.where(abs(amounts) > 1e-200, amounts, np.inf)
