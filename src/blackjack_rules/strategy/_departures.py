"""Every change that could be made to a chart, and what it gains in some shoes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .._base.actions import Action
from .._options.rules import Rules
from .._rulebook.hand import HandState
from .._rulebook.numbered import Floats
from .._values.cards import Card
from ..analysis._decision_table import DecisionTable
from ._changes import Change
from ._chart import Chart, policy_of
from ._columns import column_of
from ._files.charts import Cells
from ._rows import Kind, Row, first_legal, rows_of

_RAREST = 1e-7  # The chance of a decision that is not worth a play.
_OWN_ROWS = {Action.SPLIT: Kind.PAIR, Action.POWER_SPLIT: Kind.POWER_SPLIT}


class Departure(NamedTuple):
    """Arrays are by shoe. ``tags`` and ``cards`` are those out at the decision, on average."""

    change: Change
    gains: Floats  # For each round, in bets.
    is_best: Floats  # Above 0 where no other change does better for some of its hands.
    tags: Floats
    cards: float


def departures(
    rules: Rules, chart: Chart, shoes: Sequence[Mapping[Card, float]], tags: Mapping[Card, float]
) -> Iterator[Departure]:
    policy = policy_of(chart)
    surveys = [DecisionTable(rules, shoe, policy, column_of, tags) for shoe in shoes]
    middle = surveys[len(surveys) // 2]
    weights, counted = (
        np.array([getattr(s, name) for s in surveys]) for name in ("chances", "tags_out")
    )
    sums = {
        a: np.array([survey.action_nets[a] for survey in surveys])
        for a in Action
        if a in middle.action_nets
    }
    hands = middle.game.states
    for column, (key, shown) in enumerate(middle.shown.items()):
        alike: dict[tuple[tuple[Row, ...], int, tuple[Action, ...]], list[int]] = defaultdict(list)
        for state in np.flatnonzero(middle.chances[:, column]).tolist():
            legal = tuple(a for a in sums if not np.isnan(middle.action_nets[a][state, column]))
            alike[rows_of(hands[state]), hands[state].total, legal].append(state)
        found: dict[Change, list[tuple[list[int], Floats, Floats]]] = defaultdict(list)
        for (_, _, legal), states in alike.items():
            (usual,) = policy.plays(hands[states[0]], [shown], legal)
            nets = {
                action: np.nan_to_num(sums[action][:, states, column]).sum(axis=1)
                for action in legal
            }
            for action in legal:
                if action is not usual:
                    change = _change(policy.cells, hands[states[0]], key, legal, usual, action)
                    is_best = nets[action] >= np.max(list(nets.values()), axis=0)
                    chance = weights[:, states, column].sum(axis=1)
                    found[change].append((states, nets[action] - nets[usual], is_best * chance))
        for change, groups in found.items():
            states = [state for some, _, _ in groups for state in some]
            chance = weights[:, states, column].sum(axis=1)
            if (usual_chances := middle.chances[states, column]).sum() > _RAREST:
                sizes = [hands[state].size + shown.size for state in states]
                yield Departure(
                    change,
                    np.sum([gains for _, gains, _ in groups], axis=0),
                    np.sum([is_best for _, _, is_best in groups], axis=0) - chance / 100,
                    counted[:, states, column].sum(axis=1) / np.maximum(chance, 1e-300),
                    float(np.average(sizes, weights=usual_chances)),
                )


def _change(
    cells: Cells,
    hand: HandState,
    column: int,
    legal: tuple[Action, ...],
    usual: Action,
    action: Action,
) -> Change:
    """Return the change that has a hand take an action, in the row that now decides it."""
    rows = rows_of(hand)
    if rows[0].kind is Kind.KEEP:
        return Change(rows[0], column, action, total=min(hand.total, 22))
    deciding = (r for r in rows if r in cells and first_legal(cells[r][column], legal))
    row = next(deciding, next(row for row in rows if row.kind is Kind.TOTAL))
    if action in _OWN_ROWS:
        own = next(row for row in rows if row.kind is _OWN_ROWS[action])
        row = min(row, own, key=rows.index)
    return Change(row, column, action, usual)
