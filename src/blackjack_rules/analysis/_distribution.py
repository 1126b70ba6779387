"""How a box's round can end: the expected number of each payoff, and the chance of each net.

All of it is exact but the chance of a split box's net. Its hands share a dealer, and are taken
as independent of each other once the dealer's ending is given.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import reduce
from typing import TypeAlias

import numpy as np

from .._base.actions import Action
from .._rulebook.hand import HandState
from .._rulebook.numbered import Floats, Ints
from ._extremes import extremes
from ._hand_values import SplitName, grouped
from ._plan import Branch, Endings
from ._shoe_odds import NATURAL_AT
from ._splits import courses, known_cards
from ._whole_game import Deal

Spread: TypeAlias = dict[float, Floats]  # The chance of each net, [column, ending].

_OTHERS_AT_ONCE = 14


class Distribution:
    def __init__(self, deals: Iterable[Deal]) -> None:
        self.nets: dict[float, float] = defaultdict(float)
        counts = []
        for self._deal in deals:
            self.game = self._deal.supply.game
            self._nets = self.game.nets(self._deal.supply.bet).round(10)
            self._counts = np.zeros(len(self.game.payoffs))
            self._add_deal()
            counts.append(self._counts)
        self.payoffs: Floats = np.sum(counts, axis=0)  # How often each comes up in a round.
        self.extremes = extremes(self._deal.hands.layout, self._deal.supply)

    def _add_deal(self) -> None:
        deal, hands = self._deal, self._deal.hands
        supply, layout, (plays, stays, surrenders) = deal.supply, hands.layout, deal.weights
        keys = layout.keys[:, None] + deal.others
        natural = supply.natural_chance(keys.ravel()).reshape(plays.shape)
        for action, weights in (
            (Action.STAND, stays * supply.ends),
            (Action.SURRENDER, surrenders),
        ):
            payoffs = self.game.payoff[layout.after(self.game, action)]
            self._add_unsplit(payoffs[:, NATURAL_AT], (weights * natural).sum(axis=(1, 2)))
        self._add_unsplit(payoffs[:, 0], (surrenders * (1 - natural)).sum(axis=(1, 2)))
        splitting = sum(hands.takes[action] for action in {action for _, action in layout.splits})
        unsplit = plays * (1 - np.array(splitting, ndmin=2))[:, None]
        found = self._follow(layout.roots, deal.others, [unsplit])
        self._add_unsplit(self.game.payoff.ravel(), found[0].sum(axis=1).ravel())

        def likeness(name: SplitName) -> Hashable:
            split, (row, action) = layout.splits[name], name
            first = self.game.states[layout.states[row]].opening[0].value
            return layout.keys[row], first, action, split.waiting[0], len(split.rooms)

        goes_on = plays * (1 - natural * supply.ends)
        for group in grouped(hands.splits_taken, likeness):
            chance = sum(
                (goes_on[row] * hands.takes[action][row]).sum(axis=0) for row, action in group
            )
            self._add_splits(group, plays, np.asarray(chance))

    def _add_unsplit(self, payoffs: Ints, chances: Floats) -> None:
        counts = np.bincount(payoffs, chances, minlength=len(self._counts))
        self._counts += counts
        for net, chance in zip(self._nets.tolist(), counts.tolist(), strict=True):
            self.nets[net] += chance

    def _follow(self, roots: Ints, extras: Ints, weights: list[Floats]) -> Floats:
        """Return [each of the weights, state, column, ending]."""
        found = []
        for some in np.array_split(np.arange(len(extras)), -(-len(extras) // _OTHERS_AT_ONCE)):
            branch = Branch(self._deal.hands.plan, roots, extras[some])
            found.append([branch.endings(each[:, some]) for each in weights])
        totals = (
            [np.sum(each, axis=0) for each in zip(*parts, strict=True)]
            for parts in zip(*found, strict=True)
        )
        return np.array([Endings(*total).chances() for total in totals])

    def _add_splits(self, group: list[SplitName], plays: Floats, chance: Floats) -> None:
        """Add splits of the same two values. ``chance`` is that they are made, by column."""
        hands, others, supply = self._deal.hands, self._deal.others, self._deal.supply
        layout = hands.layout
        roots, extras = layout.roots_and_extras(group, others)
        by_type: dict[HandState, Floats] = defaultdict(
            lambda: np.zeros((len(roots), len(extras), len(chance)))
        )
        boxes: dict[tuple[HandState, ...], Floats] = defaultdict(lambda: np.zeros(len(chance)))
        for name in group:
            split, rooms = layout.splits[name], hands.rooms[name]
            made = plays[name[0]] * hands.takes[name[1]][name[0]]  # [other, column]
            # Hands that differ only in suit or rank are taken together.
            types = [self.game.states[kind]._replace(opening=(), marks=()) for kind in split.kinds]
            rows, columns = layout.places(name, roots, extras, others)
            weights = split.weights(supply, others, rooms)
            for kind, own in zip(types, np.split(np.arange(len(rows)), len(types)), strict=True):
                np.add.at(by_type[kind], (rows[own], columns), weights[own] * made)
            for room in set(rooms.tolist()):
                for course, ways in courses(
                    split.waiting, split.rooms[room], split.offspring
                ).items():
                    signs = known_cards(course)
                    chances, _ = split.chances(supply, others, list(signs))
                    share = np.tensordot(list(signs.values()), chances, 1)
                    box = tuple(sorted(types[start.kind] for start, _ in course.hands))
                    boxes[box] += ways * (share * made).sum(axis=0) * (rooms == room)
        found = dict(zip(by_type, self._follow(roots, extras, list(by_type.values())), strict=True))
        spreads = {kind: self._spread(chances) for kind, chances in found.items()}
        endings = sum(found.values(), np.zeros(1)).sum(axis=0)
        endings *= (chance / _nonzero(endings.sum(axis=1) * sum(boxes.values())))[:, None]
        for box, share in boxes.items():
            for net, chances in reduce(_convolve, (spreads[kind] for kind in box)).items():
                self.nets[net] += float((chances * endings * share[:, None]).sum())

    def _spread(self, chances: Floats) -> Spread:
        """Count one type of hand's payoffs, and return its nets given the column and the ending."""
        by_payoff = np.zeros((len(self._nets), *chances.shape[1:]))
        for ending, payoffs in enumerate(self.game.payoff.T):
            np.add.at(by_payoff[..., ending], payoffs, chances[..., ending])
        self._counts += by_payoff.sum(axis=(1, 2))
        by_payoff /= _nonzero(by_payoff.sum(axis=0))
        nets = set(self._nets[by_payoff.any(axis=(1, 2))].tolist())
        return {net: by_payoff[self._nets == net].sum(axis=0) for net in nets}


def _convolve(first: Spread, second: Spread) -> Spread:
    both: Spread = {}
    for net, chances in first.items():
        for more, given in second.items():
            total = round(net + more, 10)
            both[total] = both.get(total, 0) + chances * given
    return both


def _nonzero(amounts: Floats) -> Floats:
    return np.where(abs(amounts) > 1e-200, amounts, np.inf)
