"""Working out a chart.

A cell stands for many hands, so it takes the play with the best value on average, with each hand
weighted by how often it comes up. Both depend on the other cells, so the chart starts from best
play and is worked out again under itself until it stays the same.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from ..._base.progress import part
from ..._options.rules import Rules
from ..._rulebook.hand import HandState
from ..._rulebook.numbered import Floats, Ints, Numbered
from ..._values.actions import SPLITS, Action
from ..._values.cards import Card
from ...analysis._solver.decision_table import RARE, DecisionTable
from ...analysis._solver.whole_game import whole_shoe
from .._chart import Chart, policy_of
from .._columns import column_name, column_of
from .._rows import REQUIRED_ROWS, Kind, Row, Stage, cell_of, letter_of, rows_of, worth_rows_of
from .chartable import refuse_actions_with_no_letter

_MOST_PASSES = 6
_TIE = 1e-12  # Values that are closer than this are equal but for rounding.
_CARDS_AHEAD = 3  # A difference between two hands that is more cards away is too far off to matter.
_HIT_OR_STAND = (Action.HIT, Action.STAND)
# Every other play with a letter, but for the splits, which have rows of their own. The order
# settles ties.
_OTHER_PLAYS = sorted(
    (a for a in Action if letter_of(a) and a not in _HIT_OR_STAND and a not in SPLITS),
    key=lambda play: play is not Action.POWER_DOUBLE,
)

Ranking = list[Action]  # Best first, down to a play that is always legal.


def derive_chart(rules: Rules, gone: tuple[Card, ...] = ()) -> Chart:
    """Work out the best chart for a shoe that lacks some cards."""
    refuse_actions_with_no_letter(rules)
    shoe = whole_shoe(rules, gone)
    with part(0.25):
        best_play = DecisionTable(rules, shoe, None, column_of)
    likeness = _likeness(best_play.game)
    chart = _ChartWriter(best_play, likeness).chart()
    for _ in range(_MOST_PASSES):
        before = chart
        with part(0.5):  # Most charts stay the same after a pass or two.
            table = DecisionTable(rules, shoe, policy_of(before), column_of)
        chart = _ChartWriter(table, likeness).chart()
        if chart == before:
            break
    return chart


def _likeness(game: Numbered) -> Sequence[Hashable]:
    """Number the states so that those which the rules treat alike have one number.

    Two states are alike if standing pays them alike, now and after any next few cards. A hand
    that is one card from a Charlie, say, is unlike the others of its total.
    """
    # A hand's next card comes from its hit or, once it has doubled, from its next double.
    can_draw, drawing = [], []
    for state in range(len(game.states)):
        draws = [a for a in (Action.HIT, Action.DOUBLE) if a in game.moves.get(state, ())]
        can_draw.append(bool(draws))
        drawing.append(game.after(state, draws[0] if draws else Action.STAND))
    numbers = by_standing = _number_rows(game.standing_payoff)
    for _ in range(_CARDS_AHEAD):
        after_a_card = np.where(np.array(can_draw)[:, None], numbers[game.next[drawing]], -1)
        numbers = _number_rows(np.column_stack([by_standing, after_a_card]))
    return list(numbers)


def _number_rows(table: Ints) -> Ints:
    """Give equal rows equal numbers."""
    return np.unique(table, axis=0, return_inverse=True)[1].ravel()


class _ChartWriter:
    """Writes the best chart for a decision table, which says how later hands are played."""

    def __init__(self, table: DecisionTable, likeness: Sequence[Hashable]) -> None:
        self._table, self._likeness, self._hands = table, likeness, table.game.states
        self._states: dict[Row, list[int]] = defaultdict(list)
        for state in np.flatnonzero(table.chances.any(axis=1)).tolist():
            for row in _own_rows(self._hands[state]):
                self._states[row].append(state)

    def chart(self) -> Chart:
        names = list(map(column_name, self._table.shown))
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
        if self._table.game.rules.switch:
            rows.update(self._worth_rows())
        return Chart({str(row): dict(zip(names, rows[row], strict=True)) for row in rows})

    def _total_rows(self, total: Row, states: list[int]) -> Iterator[tuple[Row, list[str]]]:
        """Yield a total's row, and those of its hands that the rules make play otherwise."""
        usual = self._usual_states(states)
        # A pair has a row of its own, so it has next to no say in its total's.
        rankings = self._rankings(usual, pair_weight=RARE)
        always_stands = all(ranking == [Action.STAND] for ranking in rankings)
        stands_with_no_row = total.stage is not Stage.FREE_DOUBLED and (
            total.stage >= Stage.DOUBLED or (total.number == 21 and not total.is_soft)
        )
        if not (always_stands and stands_with_no_row):
            yield total, list(map(cell_of, rankings))

        unusual = (self._hands[state] for state in states if state not in usual)
        exceptions = {row for hand in unusual for row in _own_rows(hand)}
        for row in exceptions:
            if row.kind in (Kind.CARDS, Kind.TWO_CARDS):
                yield from self._row_if_different(row, rankings)

    def _usual_states(self, states: list[int]) -> list[int]:
        """Return those of a total's states that are like the commonest of its shortest hands."""
        chances = self._table.chances.sum(axis=1)
        by_likeness: dict[Hashable, list[int]] = defaultdict(list)
        for state in states:
            by_likeness[self._likeness[state]].append(state)
        fewest = min(self._hands[state].size for state in states)
        return max(
            by_likeness.values(),
            key=lambda alike: sum(chances[s] for s in alike if self._hands[s].size == fewest),
        )

    def _row_if_different(
        self, row: Row, totals_rankings: list[Ranking]
    ) -> Iterator[tuple[Row, list[str]]]:
        """Yield a row, unless its hands are played as well by their total's."""
        states = self._states[row]
        legal = {*_HIT_OR_STAND, *(a for a in _OTHER_PLAYS if self._gain(states, a).any())}
        by_total = [[play for play in ranking if play in legal] for ranking in totals_rankings]
        comes_up = self._table.chances[states].sum(axis=0)
        own = [
            ranking if comes_up[column] else by_total[column]
            for column, ranking in enumerate(self._rankings(states))
        ]
        if own != by_total:
            yield row, list(map(cell_of, own))

    def _gain(
        self, states: list[int], action: Action, over: Action = Action.STAND, pair_weight: float = 1
    ) -> Floats:
        """Return an action's mean gain over another where both are legal, [column]."""
        nets = self._table.action_nets
        if action not in nets:
            return np.zeros(len(self._table.shown))
        gains = nets[action][states] - nets[over][states]
        is_pair = [any(r.kind is Kind.PAIR for r in rows_of(self._hands[s])) for s in states]
        weights = np.where(is_pair, pair_weight, 1)[:, None] * ~np.isnan(gains)
        chances = (weights * self._table.chances[states]).sum(axis=0)
        return np.asarray(np.nansum(weights * gains, axis=0) / np.where(chances, chances, 1))

    def _rankings(
        self, states: list[int], *splits: Action, pair_weight: float = 1
    ) -> list[Ranking]:
        """Rank these hands' plays in each column, down to the better of hitting and standing."""
        hits = self._gain(states, Action.HIT, Action.STAND, pair_weight) > _TIE
        gains = {}  # Over that better one.
        for play in (*_OTHER_PLAYS, *splits):
            over_hit = self._gain(states, play, Action.HIT, pair_weight)
            over_stand = self._gain(states, play, Action.STAND, pair_weight)
            gains[play] = np.where(hits, over_hit, over_stand)
        rankings = []
        for column, hit in enumerate(hits):
            rounded = {play: round(gain[column] / _TIE) for play, gain in gains.items()}
            better = [play for play, gain in rounded.items() if gain > 1]
            better.sort(key=rounded.__getitem__, reverse=True)
            rankings.append([*better, Action.HIT if hit else Action.STAND])
        return rankings

    def _worth_rows(self) -> Iterator[tuple[Row, list[str]]]:
        """Yield what each two cards are worth for a switch, in thousandths of a bet.

        Two cards have a row of their own only where their total does not tell their worth.
        """
        table, by_row = self._table, defaultdict(list)
        for state in np.flatnonzero(table.dealt_chances.any(axis=1)).tolist():
            own, *fallbacks = worth_rows_of(self._hands[state])
            by_row[own].append(state)
            if own.kind is Kind.TWO_CARDS:
                by_row[fallbacks[0]].append(state)
        for row, states in by_row.items():
            if row.kind is Kind.TWO_CARDS:
                same_total = by_row[worth_rows_of(self._hands[states[0]])[-1]]
                are_all_alike = len({self._likeness[state] for state in same_total}) == 1
                if are_all_alike and not self._gain(states, Action.POWER_SPLIT).any():
                    continue
            nets = table.dealt_nets[states].sum(axis=0)
            chances = table.dealt_chances[states].sum(axis=0)
            yield row, [str(round(1000 * net)) for net in nets / np.where(chances, chances, 1)]

    def _keep_cells(self, states: list[int]) -> list[str]:
        """Return the lowest total that it pays to keep."""
        gains = (
            self._table.action_nets[Action.KEEP][states]
            - self._table.action_nets[Action.REPLACE][states]
        )
        totals = np.array([self._hands[state].total for state in states])
        lowest = sorted({*totals[totals <= 21].tolist(), 22})
        kept = [gains[(low <= totals) & (totals <= 21)].sum(axis=0) for low in lowest]
        # Where no card can make 17, keeping is as good as replacing, and rounding must not choose.
        enough = np.max(kept, axis=0) - _TIE * self._table.chances[states].sum(axis=0)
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

    def with_cards(size: int) -> Row:
        return total._replace(kind=Kind.CARDS, extra=size)

    cells, fewest = rows.get(with_cards(most)), most
    while cells is not None and rows.get(with_cards(fewest - 1)) == cells:
        fewest -= 1
    if cells is None or fewest == most:
        return rows
    alike = set(map(with_cards, range(fewest, most + 1)))
    merged = {with_cards(fewest)._replace(or_more=True): cells}
    return {row: rows[row] for row in rows if row not in alike} | merged


def _cell_with_no_hand(row: Row) -> str:
    play = Action.HIT if row.number < 17 else Action.STAND
    return cell_of([] if row.kind is Kind.PAIR else [play])


def _up_to(split: Action, ranking: Ranking) -> Ranking:
    """Cut a ranking off after a split. Where that is not legal, the next row takes over."""
    return ranking[: ranking.index(split) + 1] if split in ranking else ranking


def _power_split_cell(ranking: Ranking) -> str:
    """Write the plays down to a Power Split, or none unless it beats a hit, a stand and a split."""
    plays = _up_to(Action.POWER_SPLIT, ranking)
    return cell_of(plays if plays[-1] is Action.POWER_SPLIT and Action.SPLIT not in plays else [])
