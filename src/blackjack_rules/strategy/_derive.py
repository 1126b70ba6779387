"""Working out a chart.

A cell stands for many hands, so it takes the play with the best value on average, with each hand
weighted by how often it comes up. Both depend on the other cells, so the chart starts from best
play and is worked out again under itself until it stays the same.
"""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from .._model.actions import Action
from .._model.hands import PlayerHand, make_hand
from .._play import legal
from .._rules.rules import Rules
from ..analysis._counts import CARDS, Floats
from ..analysis._game import Game
from ..analysis._hands import levels
from ..analysis._lattice import lattice
from ..analysis._openings import Openings, every_opening
from ._chart import Chart
from ._rows import Kind, Row, card_name, cell_of, pair_row, power_split_row

_MOST_PASSES = 6
_RARE = 1e-9  # The weight of a hand that the row does not normally get, in case no other comes.
_TIE = 1e-12
_CHARLIE_REACH = 3  # With more cards than this to go, a Charlie is too far off to matter.
_TWO_CARD_PLAYS = (Action.POWER_DOUBLE, Action.DOUBLE, Action.SURRENDER)


def derive_chart(rules: Rules) -> Chart:
    game = Game(rules, upcards=CARDS)
    chart = _Pass(every_opening(game, None)).chart()
    for _ in range(_MOST_PASSES):
        chart, before = _Pass(every_opening(game, chart)).chart(), chart
        if chart == before:
            break
    return chart


class _Pass:
    """The best chart, given how the hands that follow are played."""

    def __init__(self, openings: Openings) -> None:
        self._openings, self._game, self._rules = openings, openings.game, openings.game.rules
        # A pair has a row of its own, so it has next to no say in its total's.
        rare = [
            hand.cards[0].value == hand.cards[1].value or hand.total == 21
            for hand in openings.hands
        ]
        self._chances = np.where(np.c_[rare], _RARE, 1) * (openings.chances() + _RARE)
        self._by_total: dict[tuple[bool, int], list[int]] = defaultdict(list)
        for place, hand in enumerate(openings.hands):
            self._by_total[hand.is_soft, hand.total].append(place)

    def chart(self) -> Chart:
        rows = [*self._total_rows(), *self._two_card_rows(), *self._keep_rows()]
        names = [card_name(upcard.value) for upcard in self._game.upcards]
        return Chart({str(row): dict(zip(names, cells, strict=True)) for row, cells in rows})

    def _hit_gains(self) -> Floats:
        """Return hitting's gain over standing, times how often it is faced, [shape, upcard]."""
        hands, values = lattice(), self._openings.hand_values
        reach = np.zeros_like(values.stand)
        np.add.at(reach, [hands.node(hand.cards) for hand in self._openings.hands], self._chances)
        assert values.plan.hits is not None
        for level in levels(values.nodes):
            nodes = values.nodes[level]
            hits = values.plan.hits[nodes]
            if hands.sizes[nodes[0]] == 2:
                hits = values.hit[nodes] > values.stand[nodes]
            onward = reach[nodes] * np.where(hits, 1, _RARE)
            np.add.at(
                reach, hands.children[nodes], onward[:, None] * self._game.draws(hands.keys[nodes])
            )
        gains = np.zeros((len(hands.examples), len(self._game.upcards)))
        np.add.at(gains, hands.shapes, (reach * (values.hit - values.stand))[:-1])
        return gains

    def _total_rows(self) -> Iterator[tuple[Row, list[str]]]:
        gains, charlie = self._hit_gains(), self._rules.charlie
        shapes: dict[tuple[bool, int], dict[int, int]] = defaultdict(dict)
        for shape, hand in enumerate(lattice().examples):
            if self._game.shape_may_hit[shape] or len(hand.cards) == 2:
                shapes[hand.is_soft, hand.total][len(hand.cards)] = shape
        for (is_soft, total), places in self._by_total.items():
            if total == 21 and self._rules.auto_stand_21:
                continue
            by_size = shapes[is_soft, total]
            near = [size for size in by_size if size > 2 and 0 < charlie <= size + _CHARLIE_REACH]
            usual = _hit_or_stand(sum(gains[by_size[size]] for size in by_size if size not in near))
            cells = [
                cell_of(self._ranking(places, column, _TWO_CARD_PLAYS, (last,)))
                for column, last in enumerate(usual)
            ]
            yield Row(Kind.TOTAL, is_soft, total), cells
            for size in near:
                gain = gains[by_size[size]]
                plays = [
                    new if g else old
                    for new, old, g in zip(_hit_or_stand(gain), usual, gain, strict=True)
                ]
                if plays != usual:
                    yield Row(Kind.CARDS, is_soft, total, size), [cell_of([play]) for play in plays]

    def _two_card_rows(self) -> Iterator[tuple[Row, list[str]]]:
        columns = range(len(self._game.upcards))
        plain = (Action.HIT, Action.STAND)
        for place, hand in enumerate(self._openings.hands):
            first, second = hand.cards
            if first not in CARDS or second not in CARDS:
                continue  # A ten stands for the court cards.
            if first is second:
                plays: tuple[Action, ...] = (*_TWO_CARD_PLAYS, Action.SPLIT)
                rankings = [self._ranking([place], column, plays, plain) for column in columns]
                yield pair_row(first.value), [cell_of(_up_to(Action.SPLIT, r)) for r in rankings]
            if Action.POWER_SPLIT in self._openings.legal[place][0]:
                plays = (*_TWO_CARD_PLAYS, Action.SPLIT, Action.POWER_SPLIT)
                rankings = [self._ranking([place], column, plays, plain) for column in columns]
                cells = [_power_split_cell(ranking) for ranking in rankings]
                yield power_split_row(first.value, second.value), cells

    def _ranking(
        self, places: list[int], column: int, plays: tuple[Action, ...], last: tuple[Action, ...]
    ) -> list[Action]:
        """Rank the plays that these hands can have, down to the best of ``last``."""
        weights = self._chances[places, column]
        values = {
            action: weights @ array[places, column] / weights.sum()
            for action, array in self._openings.values.items()
        }
        floor = max(last, key=values.__getitem__)
        possible = self._ever_legal(self._openings.hands[places[0]], column)
        better = [
            play for play in plays if play in possible and values[play] > values[floor] + _TIE
        ]
        return [*sorted(better, key=lambda play: -round(values[play] / _TIE)), floor]

    def _ever_legal(self, hand: PlayerHand, column: int) -> set[Action]:
        rules, upcard = self._rules, self._game.upcards[column]
        actions = set(legal.playing_actions(rules, hand, upcard))
        if rules.max_hands > 1:
            # The ace goes last, so that the limits on split aces hide nothing.
            actions.update(legal.playing_actions(rules, make_hand(hand.cards[::-1]), upcard, 2))
        if legal.offers_early_surrender(rules, upcard):
            actions.add(Action.SURRENDER)
        return actions

    def _keep_rows(self) -> Iterator[tuple[Row, list[str]]]:
        hands, values = lattice(), self._openings.hand_values
        for (is_soft, total), places in self._by_total.items():
            doubled = [self._openings.hands[place] for place in places]
            if Action.POWER_DOUBLE not in self._ever_legal(doubled[0], 0):
                continue
            nodes = np.array([hands.node(hand.cards) for hand in doubled])
            weights = self._chances[places][:, None] * self._game.draws(hands.keys[nodes])
            keeping = values.stand[hands.children[nodes]] - values.replacing(nodes)
            gains = (weights * keeping).sum(axis=0)  # [card drawn, upcard]
            totals = np.array([make_hand((*doubled[0].cards, card)).total for card in CARDS])
            lowest = sorted({*totals[totals <= 21].tolist(), 22})
            kept = [gains[(low <= totals) & (totals <= 21)].sum(axis=0) for low in lowest]
            yield Row(Kind.KEEP, is_soft, total), [str(lowest[i]) for i in np.argmax(kept, axis=0)]


def _hit_or_stand(gains: Floats | int) -> list[Action]:
    return [Action.HIT if gain > 0 else Action.STAND for gain in np.atleast_1d(gains)]


def _up_to(split: Action, ranking: list[Action]) -> list[Action]:
    """Where a split is not legal, the next row takes over."""
    return ranking[: ranking.index(split) + 1] if split in ranking else ranking


def _power_split_cell(ranking: list[Action]) -> str:
    plays = _up_to(Action.POWER_SPLIT, ranking)
    return cell_of(plays if plays[-1] is Action.POWER_SPLIT and Action.SPLIT not in plays else [])
