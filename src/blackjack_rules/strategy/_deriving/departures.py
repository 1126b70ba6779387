"""Every change that could be made to a chart, and what it gains in some shoes."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..._base.progress import part, steps
from ..._options.rules import Rules
from ..._rulebook.hand import HandState
from ..._rulebook.numbered import Floats
from ..._values.actions import Action
from ..._values.cards import Card
from ...analysis._solver.decision_table import DecisionTable
from .._cell_policy import CellPolicy
from .._changes import Change
from .._chart import Chart, policy_of
from .._columns import column_of
from .._rows import Cells, Kind, Row, first_legal, rows_of
from .chartable import refuse_actions_with_no_letter

_RAREST = 1e-7  # The chance of a decision that is not worth a play.
_OWN_ROWS = {Action.SPLIT: Kind.PAIR, Action.POWER_SPLIT: Kind.POWER_SPLIT}


class Departure(NamedTuple):
    """Arrays are by shoe. ``tags`` and ``cards`` are those out at the decision, on average."""

    change: Change
    gains: Floats  # For each round, in bets.
    is_best: Floats  # Above 0 where no action does better for over 1% of its hands.
    tags: Floats
    cards: float


class _Decision(NamedTuple):
    """What makes hands alike, for a chart and for any change to it."""

    rows: tuple[Row, ...]
    total: int
    legal: tuple[Action, ...]


class _Effect(NamedTuple):
    """What a change does for the hands of one decision. Arrays are by shoe."""

    states: list[int]
    gains: Floats
    chance_if_best: Floats  # How often they come up, or 0 where another action does better.


def departures(
    rules: Rules, chart: Chart, shoes: Sequence[Mapping[Card, float]], tags: Mapping[Card, float]
) -> list[Departure]:
    """Price every change in each shoe. The middle shoe says which decisions come up."""
    refuse_actions_with_no_letter(rules)
    policy = policy_of(chart)
    with part(0.9):
        tables = [DecisionTable(rules, shoe, policy, column_of, tags) for shoe in steps(shoes)]
    columns = steps(range(len(tables[0].shown)))
    return [departure for column in columns for departure in _in_column(policy, tables, column)]


def _in_column(policy: CellPolicy, tables: list[DecisionTable], column: int) -> Iterator[Departure]:
    middle = tables[len(tables) // 2]
    hands, shown = middle.game.states, list(middle.shown.values())[column]
    # Arrays are [shoe, state].
    chances = np.array([table.chances[:, column] for table in tables])
    tags_out = np.array([table.tags_out[:, column] for table in tables])
    action_nets = {
        action: np.nan_to_num([table.action_nets[action][:, column] for table in tables])
        for action in middle.action_nets
    }

    effects: dict[Change, list[_Effect]] = defaultdict(list)
    for decision, states in _decisions(middle, column).items():
        hand, legal = hands[states[0]], decision.legal
        (usual,) = policy.plays(hand, [shown], legal)
        nets = {action: action_nets[action][:, states].sum(axis=1) for action in legal}
        best_net, chance = np.max(list(nets.values()), axis=0), chances[:, states].sum(axis=1)
        for action, net in nets.items():
            if action is not usual:
                change = _change(policy.cells, hand, column_of(shown), legal, usual, action)
                effects[change].append(
                    _Effect(states, net - nets[usual], (net >= best_net) * chance)
                )

    for change, its_effects in effects.items():
        states = [state for effect in its_effects for state in effect.states]
        usual_chances = middle.chances[states, column]
        if usual_chances.sum() > _RAREST:
            chance = chances[:, states].sum(axis=1)
            chance_best = np.sum([effect.chance_if_best for effect in its_effects], axis=0)
            sizes = [hands[state].size + shown.size for state in states]
            yield Departure(
                change,
                gains=np.sum([effect.gains for effect in its_effects], axis=0),
                is_best=chance_best - chance / 100,
                tags=tags_out[:, states].sum(axis=1) / np.maximum(chance, 1e-300),
                cards=float(np.average(sizes, weights=usual_chances)),
            )


def _decisions(table: DecisionTable, column: int) -> dict[_Decision, list[int]]:
    """Group the states that come up in a column."""
    nets, found = table.action_nets, defaultdict(list)
    actions = [action for action in Action if action in nets]
    for state in np.flatnonzero(table.chances[:, column]).tolist():
        hand = table.game.states[state]
        legal = tuple(action for action in actions if not np.isnan(nets[action][state, column]))
        found[_Decision(rows_of(hand), hand.total, legal)].append(state)
    return found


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
    deciding = [row for row in rows if row in cells and first_legal(cells[row][column], legal)]
    totals = [row for row in rows if row.kind is Kind.TOTAL]
    row = (deciding or totals)[0]
    if action in _OWN_ROWS:  # A split goes in its own row, unless an earlier one decides.
        own = next(row for row in rows if row.kind is _OWN_ROWS[action])
        row = min(row, own, key=rows.index)
    return Change(row, column, action, usual)
