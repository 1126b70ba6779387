"""Working out a chart.

A cell stands for many hands, so it takes the play with the best value on average, with each hand
weighted by how often it comes up. Both depend on the other cells, so the chart starts from best
play and is worked out again under itself until it stays the same.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from .._base.actions import Action
from .._options.rules import Rules
from .._rulebook.hand import HandState
from .._rulebook.numbered import Floats, Numbered
from .._values.cards import Card
from ..analysis._decision_table import RARE, DecisionTable, whole_shoe
from ._chart import Chart, policy_of
from ._columns import column_name, column_of
from ._rows import REQUIRED_ROWS, Kind, Row, Stage, cell_of, rows_of, worth_rows_of

_MOST_PASSES = 6
_TIE = 1e-12
_REACH = 3  # A difference between two hands that is more cards away is too far off to matter.
_HIT_OR_STAND = (Action.HIT, Action.STAND)
_OTHER_PLAYS = (Action.POWER_DOUBLE, Action.DOUBLE, Action.SURRENDER, Action.RESCUE)

Ranking = list[Action]  # Best first, down to a play that is always legal.


def derive_chart(rules: Rules, gone: tuple[Card, ...] = ()) -> Chart:
    shoe = whole_shoe(rules, gone)
    found = DecisionTable(rules, shoe, None, column_of)
    likeness = _likeness(found.game)
    chart = _Pass(found, likeness).chart()
    for _ in range(_MOST_PASSES):
        found = DecisionTable(rules, shoe, policy_of(chart), column_of)
        chart, before = _Pass(found, likeness).chart(), chart
        if chart == before:
            break
    return chart


def _likeness(game: Numbered) -> Sequence[Hashable]:
    """Give one number to the states that hitting and standing pay alike, some cards ahead."""
    states = range(len(game.states))
    draws = [{a for a in (Action.HIT, Action.DOUBLE) if a in game.moves.get(s, ())} for s in states]
    # Where a hand's next card comes from: its hit or, once it has doubled, its next double.
    drawing = [
        game.after(s, max(actions, default=Action.STAND))
        for s, actions in zip(states, draws, strict=True)
    ]
    pays = numbers = np.unique(game.standing_payoff, axis=0, return_inverse=True)[1].ravel()
    for _ in range(_REACH):
        following = np.where(np.c_[list(map(bool, draws))], numbers[game.next[drawing]], -1)
        ahead = np.c_[pays, following]
        numbers = np.unique(ahead, axis=0, return_inverse=True)[1].ravel()
    return list(numbers)


class _Pass:
    """The best chart, given how the hands that follow are played."""

    def __init__(self, found: DecisionTable, likeness: Sequence[Hashable]) -> None:
        self._found, self._likeness, self._hands = found, likeness, found.game.states
        self._states: dict[Row, list[int]] = defaultdict(list)
        for state in np.flatnonzero(found.chances.any(axis=1)).tolist():
            for row in _own_rows(self._hands[state]):
                self._states[row].append(state)

    def chart(self) -> Chart:
        names = list(map(column_name, self._found.shown))
        # Where a deck lacks some ranks, a row may have no hand.
        rows = {row: [_cell_with_no_hand(row)] * len(names) for row in REQUIRED_ROWS}
        for row, states in self._states.items():
            if row.kind is Kind.TOTAL:
                sizes = {self._hands[state].size for state in states}
                own = dict(self._total_rows(row, states))
                rows.update(_with_long_hands_merged(own, row, max(sizes)))
            elif row.kind is Kind.PAIR:
                rankings = self._rankings(states, Action.SPLIT)
                rows[row] = [cell_of(_up_to(Action.SPLIT, ranking)) for ranking in rankings]
            elif row.kind is Kind.KEEP:
                rows[row] = self._keep_cells(states)
            elif row.kind is Kind.POWER_SPLIT and self._gain(states, Action.POWER_SPLIT).any():
                rankings = self._rankings(states, Action.SPLIT, Action.POWER_SPLIT)
                rows[row] = list(map(_power_split_cell, rankings))
        if self._found.game.rules.switch:
            rows.update(self._worth_rows())
        return Chart({str(row): dict(zip(names, rows[row], strict=True)) for row in rows})

    def _total_rows(self, total: Row, states: list[int]) -> Iterator[tuple[Row, list[str]]]:
        """Yield a total's row, and those of its hands that the rules make play otherwise."""
        weights = self._found.chances.sum(axis=1)
        by_likeness: dict[Hashable, list[int]] = defaultdict(list)
        for state in states:
            by_likeness[self._likeness[state]].append(state)
        fewest = min(self._hands[state].size for state in states)
        usual = max(
            by_likeness.values(),
            key=lambda alike: sum(weights[s] for s in alike if self._hands[s].size == fewest),
        )
        rankings = self._rankings(usual, pairs=RARE)
        goes_unsaid = total.stage >= Stage.DOUBLED or (total.number == 21 and not total.is_soft)
        if (
            not goes_unsaid
            or total.stage is Stage.FREE_DOUBLED
            or rankings != [[Action.STAND]] * len(rankings)
        ):
            yield total, list(map(cell_of, rankings))
        others = (_own_rows(self._hands[state]) for state in states if state not in usual)
        for row in {
            row for rows in others for row in rows if row.kind in (Kind.CARDS, Kind.TWO_CARDS)
        }:
            has = {a for a in _OTHER_PLAYS if self._gain(self._states[row], a).any()}
            plain = [[a for a in plays if a in has or a in _HIT_OR_STAND] for plays in rankings]
            comes_up = self._found.chances[self._states[row]].sum(axis=0)
            found = zip(comes_up, self._rankings(self._states[row]), plain, strict=True)
            if (own := [new if is_met else old for is_met, new, old in found]) != plain:
                yield row, list(map(cell_of, own))

    def _gain(
        self, states: list[int], action: Action, over: Action = Action.STAND, pairs: float = 1
    ) -> Floats:
        """Return an action's mean gain over another where both are legal, [column]."""
        sums = self._found.action_nets
        if action not in sums:
            return np.zeros(len(self._found.shown))
        gains = sums[action][states] - sums[over][states]
        # A pair has a row of its own, so it has next to no say in its total's.
        is_pair = [any(r.kind is Kind.PAIR for r in rows_of(self._hands[s])) for s in states]
        says = np.where(np.c_[is_pair], pairs, 1) * ~np.isnan(gains)
        weights = (says * self._found.chances[states]).sum(axis=0)
        return np.asarray(np.nansum(says * gains, axis=0) / np.where(weights, weights, 1))

    def _rankings(self, states: list[int], *splits: Action, pairs: float = 1) -> list[Ranking]:
        """Rank the plays that these hands can have, down to the better of hitting and standing."""
        hits = self._gain(states, Action.HIT, pairs=pairs) > _TIE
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

    def _worth_rows(self) -> Iterator[tuple[Row, list[str]]]:
        """Yield what each two cards are worth: by total, but for those that it does not tell."""
        found, by_row = self._found, defaultdict(list)
        for state in np.flatnonzero(found.dealt_chances.any(axis=1)).tolist():
            own, *total = worth_rows_of(self._hands[state])
            by_row[own].append(state)
            if own.kind is Kind.TWO_CARDS:
                by_row[total[0]].append(state)
        for row, states in by_row.items():
            if row.kind is Kind.TWO_CARDS:
                alike = by_row[worth_rows_of(self._hands[states[0]])[-1]]
                is_told = len({self._likeness[state] for state in alike}) == 1
                if is_told and not self._gain(states, Action.POWER_SPLIT).any():
                    continue
            nets, chances = (
                found.dealt_nets[states].sum(axis=0),
                found.dealt_chances[states].sum(axis=0),
            )
            yield row, [str(round(1000 * net)) for net in nets / np.where(chances, chances, 1)]

    def _keep_cells(self, states: list[int]) -> list[str]:
        """Return the lowest total that it pays to keep."""
        gains = (
            self._found.action_nets[Action.KEEP][states]
            - self._found.action_nets[Action.REPLACE][states]
        )
        totals = np.array([self._hands[state].total for state in states])
        lowest = sorted({*totals[totals <= 21].tolist(), 22})
        kept = [gains[(low <= totals) & (totals <= 21)].sum(axis=0) for low in lowest]
        # Where no card can make 17, keeping is as good as replacing, and rounding must not choose.
        enough = np.max(kept, axis=0) - _TIE * self._found.chances[states].sum(axis=0)
        return [str(lowest[best]) for best in np.argmax(kept >= enough, axis=0)]


def _own_rows(hand: HandState) -> list[Row]:
    """Return a hand's rows but for those that it only falls back on."""
    rows = rows_of(hand)
    stage = max(row.stage for row in rows)
    return [row for row in rows if row.stage is stage and not row.or_more]


def _with_long_hands_merged(
    rows: dict[Row, list[str]], total: Row, most: int
) -> dict[Row, list[str]]:
    """Write a total's rows for the most cards as one, where they are alike."""
    alike = [total._replace(kind=Kind.CARDS, extra=most)]
    while (
        alike[0] in rows
        and rows.get(row := alike[-1]._replace(extra=alike[-1].extra - 1)) == rows[alike[0]]
    ):
        alike.append(row)
    if len(alike) == 1:
        return rows
    merged = {alike[-1]._replace(or_more=True): rows[alike[0]]}
    return {row: rows[row] for row in rows if row not in alike} | merged


def _cell_with_no_hand(row: Row) -> str:
    play = Action.HIT if row.number < 17 else Action.STAND
    return cell_of([] if row.kind is Kind.PAIR else [play])


def _up_to(split: Action, ranking: Ranking) -> Ranking:
    """Where a split is not legal, the next row takes over."""
    return ranking[: ranking.index(split) + 1] if split in ranking else ranking


def _power_split_cell(ranking: Ranking) -> str:
    plays = _up_to(Action.POWER_SPLIT, ranking)
    return cell_of(plays if plays[-1] is Action.POWER_SPLIT and Action.SPLIT not in plays else [])
