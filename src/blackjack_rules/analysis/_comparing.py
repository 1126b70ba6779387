"""What each rule is worth."""

import json
from collections.abc import Iterator
from typing import Any

import attrs

from .._base import checks
from .._base.errors import RulesError
from .._base.progress import Progress, reporting, steps
from .._display.rows import Row, Rows, with_columns
from .._options.rules import Rules
from ._questions import house_edge


@with_columns
@attrs.frozen(slots=False)
class RuleEffect(Row):
    """One option that differs between two games, and what it adds to the house edge."""

    option: str
    """The option's name."""
    before: Any = attrs.field(hash=False)
    """The option's value in the first game, written as in a rules file."""
    after: Any = attrs.field(hash=False)
    """The option's value in the second game."""
    alone: float | None
    """What the edge gains if only this option changes, or ``None`` if those rules are invalid."""
    in_turn: float
    """What the edge gains if this option changes after the options listed before it.

    These effects add up to the whole difference between the two games.
    """

    _FORMATS = dict.fromkeys(["alone", "in_turn"], "+z.4%")

    def _brief(self) -> str:
        return f"{self.option} {self.in_turn:+z.3%}"

    def _for_a_file(self, column: str) -> object:
        # As JSON, 3:2 keeps its quotes, and so a spreadsheet does not take it for a time of day.
        value = getattr(self, column)
        return json.dumps(value) if column in ("before", "after") else value


def compare_rules(
    rules: Rules, other: Rules, *, progress: Progress | None = None
) -> Rows[RuleEffect]:
    """Return how much each option that differs between two games adds to the house edge.

    The edges are for best play. The result is a tuple of :class:`RuleEffect`, which also works as
    :ref:`a table <results-as-tables>`.

    >>> (effect,) = compare_rules(Rules(), Rules(blackjack_pays="6:5"))
    >>> effect.option, f"{effect.alone:+.2%}"
    ('blackjack_pays', '+1.36%')

    :param rules: The game to start from.
    :param other: The game to compare with it.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
    """
    before: dict[str, Any] = dict(checks.instance(rules, Rules, "rules").to_dict())
    after: dict[str, Any] = dict(checks.instance(other, Rules, "other").to_dict())
    keys = [key for key in before if key != "name" and before[key] != after[key]]
    alone = {key: _changed(rules, key, after[key]) for key in keys}
    in_turn = dict(_changed_in_turn(rules, {key: after[key] for key in keys}))
    games = dict.fromkeys(filter(None, [rules, *alone.values(), *in_turn.values()] if keys else []))
    with reporting(progress):
        edges = {game: house_edge(game) for game in steps(games)}
    effects, so_far = [], rules
    for key, game in in_turn.items():
        only_it = alone[key]
        gain = only_it and edges[only_it] - edges[rules]
        effects.append(RuleEffect(key, before[key], after[key], gain, edges[game] - edges[so_far]))
        so_far = game
    return RuleEffect._rows(effects)


def _changed_in_turn(rules: Rules, changes: dict[str, Any]) -> Iterator[tuple[str, Rules]]:
    """Yield each option with the game that it makes, after the changes before it."""
    waiting = list(changes)
    while waiting:
        # Some options are valid only once another has changed, as 4:3 is with a money unit.
        tries = [(key, _changed(rules, key, changes[key])) for key in waiting]
        key, rules = next((key, game) for key, game in tries if game)
        waiting.remove(key)
        yield key, rules


def _changed(rules: Rules, key: str, value: Any) -> Rules | None:
    try:
        return rules.replace(**{key: value})
    except RulesError:
        return None
