"""Working out a chart.

A cell stands for many hands, so it takes the play with the best value on average, with each hand
weighted by how often it comes up. Both depend on the other cells, so the chart starts from best
play and is worked out again under itself until it stays the same.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from .._base.actions import Action
from .._rulebook.hand import Status
from .._rulebook.numbered import Floats, Numbered
from .._rules.rules import Rules
from ..analysis._survey import RARE, Survey, survey
from ._chart import Chart
from ._rows import REQUIRED_ROWS, Kind, Row, cell_of, rows_of
from ._words import card_name

_MOST_PASSES = 6
_TIE = 1e-12
_REACH = 3  # A difference between two hands that is more cards away is too far off to matter.
_HIT_OR_STAND = (Action.HIT, Action.STAND)
_OTHER_PLAYS = (Action.POWER_DOUBLE, Action.DOUBLE, Action.SURRENDER)

Ranking = list[Action]  # Best first, down to a play that is always legal.


def derive_chart(rules: Rules) -> Chart:
    found = survey(rules, None)
    likeness = _likeness(found.game)
    chart = _Pass(found, likeness).chart()
    for _ in range(_MOST_PASSES):
        chart, before = _Pass(survey(rules, chart._play), likeness).chart(), chart
        if chart == before:
            break
    return chart


def _likeness(game: Numbered) -> Sequence[Hashable]:
    """Give one number to the states that hitting and standing pay alike, some cards ahead."""
    states = range(len(game.states))
    stood = [game.after(state, Action.STAND) for state in states]
    may_hit = np.array([[Action.HIT in game.moves.get(state, ())] for state in states])
    pays = numbers = np.unique(game.payoff[stood], axis=0, return_inverse=True)[1].ravel()
    for _ in range(_REACH):
        ahead = np.c_[pays, np.where(may_hit, numbers[game.next], -1)]
        numbers = np.unique(ahead, axis=0, return_inverse=True)[1].ravel()
    return list(numbers)


class _Pass:
    """The best chart, given how the hands that follow are played."""

    def __init__(self, found: Survey, likeness: Sequence[Hashable]) -> None:
        self._found, self._likeness, self._hands = found, likeness, found.game.states
        self._states: dict[Row, list[int]] = defaultdict(list)
        for state in np.flatnonzero(found.weights.any(axis=1)).tolist():
            for row in rows_of(self._hands[state]):
                self._states[row].append(state)

    def chart(self) -> Chart:
        names = [card_name(shown.hard) for shown in self._found.shown]
        # Where a deck lacks some ranks, a row may have no hand.
        rows = {row: ["H" if row.number < 17 else "S"] * len(names) for row in REQUIRED_ROWS}
        for row, states in self._states.items():
            if row.kind is Kind.TOTAL:
                rows.update(self._total_rows(row, states))
            elif row.kind is Kind.PAIR:
                rankings = self._rankings(states, Action.SPLIT)
                rows[row] = [cell_of(_up_to(Action.SPLIT, ranking)) for ranking in rankings]
            elif row.kind is Kind.KEEP:
                rows[row] = self._keep_cells(states)
            elif row.kind is Kind.POWER_SPLIT and self._gain(states, Action.POWER_SPLIT).any():
                rankings = self._rankings(states, Action.SPLIT, Action.POWER_SPLIT)
                rows[row] = list(map(_power_split_cell, rankings))
        return Chart({str(row): dict(zip(names, rows[row], strict=True)) for row in rows})

    def _total_rows(self, total: Row, states: list[int]) -> Iterator[tuple[Row, list[str]]]:
        """Yield a total's row, and those of its hands that the rules make play otherwise."""
        weights = self._found.weights.sum(axis=1)
        by_likeness: dict[Hashable, list[int]] = defaultdict(list)
        for state in states:
            by_likeness[self._likeness[state]].append(state)
        fewest = min(self._hands[state].size for state in states)
        usual = max(
            by_likeness.values(),
            key=lambda alike: sum(weights[s] for s in alike if self._hands[s].size == fewest),
        )
        rankings = self._rankings(usual, pairs=RARE)
        if total.is_soft or total.number < 21 or rankings != [[Action.STAND]] * len(rankings):
            yield total, list(map(cell_of, rankings))
        others = (rows_of(self._hands[state]) for state in states if state not in usual)
        for row in {rows[-2] for rows in others if all(row.kind is not Kind.PAIR for row in rows)}:
            has = {a for a in _OTHER_PLAYS if self._gain(self._states[row], a).any()}
            plain = [[a for a in plays if a in has or a in _HIT_OR_STAND] for plays in rankings]
            comes_up = self._found.weights[self._states[row]].sum(axis=0)
            found = zip(comes_up, self._rankings(self._states[row]), plain, strict=True)
            if (own := [new if is_met else old for is_met, new, old in found]) != plain:
                yield row, list(map(cell_of, own))

    def _gain(
        self, states: list[int], action: Action, over: Action = Action.STAND, pairs: float = 1
    ) -> Floats:
        """Return an action's mean gain over another where both are legal, [column]."""
        sums = self._found.sums
        if action not in sums:
            return np.zeros(len(self._found.shown))
        gains = sums[action][states] - sums[over][states]
        # A pair has a row of its own, so it has next to no say in its total's.
        is_pair = [any(r.kind is Kind.PAIR for r in rows_of(self._hands[s])) for s in states]
        says = np.where(np.c_[is_pair], pairs, 1) * ~np.isnan(gains)
        weights = (says * self._found.weights[states]).sum(axis=0)
        return np.asarray(np.nansum(says * gains, axis=0) / np.where(weights, weights, 1))

    def _rankings(self, states: list[int], *splits: Action, pairs: float = 1) -> list[Ranking]:
        """Rank the plays that these hands can have, down to the better of hitting and standing."""
        hits = self._gain(states, Action.HIT, pairs=pairs) > 0
        gains = {
            play: np.where(hits, *(self._gain(states, play, last, pairs) for last in _HIT_OR_STAND))
            for play in (*_OTHER_PLAYS, *splits)
        }
        rankings = []
        for column, hit in enumerate(hits):
            better = {play: -round(gain[column] / _TIE) for play, gain in gains.items()}
            plays = sorted((play for play in better if better[play] < -1), key=better.__getitem__)
            rankings.append([*plays, Action.HIT if hit else Action.STAND])
        return rankings

    def _keep_cells(self, states: list[int]) -> list[str]:
        """Return the lowest total that it pays to keep."""
        assert all(self._hands[state].status is Status.REVIEWING for state in states)
        gains = self._found.sums[Action.KEEP][states] - self._found.sums[Action.REPLACE][states]
        totals = np.array([self._hands[state].total for state in states])
        lowest = sorted({*totals[totals <= 21].tolist(), 22})
        kept = [gains[(low <= totals) & (totals <= 21)].sum(axis=0) for low in lowest]
        return [str(lowest[best]) for best in np.argmax(kept, axis=0)]


def _up_to(split: Action, ranking: Ranking) -> Ranking:
    """Where a split is not legal, the next row takes over."""
    return ranking[: ranking.index(split) + 1] if split in ranking else ranking


def _power_split_cell(ranking: Ranking) -> str:
    plays = _up_to(Action.POWER_SPLIT, ranking)
    return cell_of(plays if plays[-1] is Action.POWER_SPLIT and Action.SPLIT not in plays else [])
