"""What each rule is worth."""

import json
from typing import Any

import attrs

from .._base import checks
from .._base.errors import RulesError
from .._base.rows import Row, Rows, with_columns
from .._options.rules import Rules
from ._questions import house_edge


@with_columns
@attrs.frozen(slots=False)
class RuleEffect(Row):
    """One option that differs between two games, and what it adds to the house edge."""

    option: str
    """The option's name."""
    before: Any = attrs.field(hash=False)
    """Its value in the first game, as a rules file holds it."""
    after: Any = attrs.field(hash=False)
    """Its value in the second."""
    alone: float | None
    """The effect of changing it alone, or ``None`` where that makes no valid game."""
    in_turn: float
    """The effect of changing it after those listed before it. These add up to the whole."""

    _FORMATS = dict.fromkeys(["alone", "in_turn"], "+z.4%")

    def _brief(self) -> str:
        return f"{self.option} {self.in_turn:+z.3%}"

    def _for_a_file(self, column: str) -> object:
        # As JSON, 3:2 keeps its quotes, and so a spreadsheet does not take it for a time of day.
        value = getattr(self, column)
        return json.dumps(value) if column in ("before", "after") else value


def compare_rules(rules: Rules, other: Rules) -> Rows[RuleEffect]:
    """Price each option that differs between two games, with best play.

    The result is a tuple that is also :ref:`a table <results-as-tables>`.

    >>> (effect,) = compare_rules(Rules(), Rules(blackjack_pays="6:5"))
    >>> effect.option, f"{effect.alone:+.2%}"
    ('blackjack_pays', '+1.36%')
    """
    before: dict[str, Any] = dict(checks.instance(rules, Rules, "rules").to_dict())
    after: dict[str, Any] = dict(checks.instance(other, Rules, "other").to_dict())
    waiting = [key for key in before if key != "name" and before[key] != after[key]]
    effects, so_far = [], rules
    while waiting:
        # Some options are valid only once another has changed, as 4:3 is with a money unit.
        steps = ((key, _changed(so_far, key, after[key])) for key in waiting)
        key, game = next((key, game) for key, game in steps if game)
        alone = _changed(rules, key, after[key])
        gain = alone and house_edge(alone) - house_edge(rules)
        effects.append(
            RuleEffect(key, before[key], after[key], gain, house_edge(game) - house_edge(so_far))
        )
        waiting.remove(key)
        so_far = game
    return RuleEffect._rows(effects)


def _changed(rules: Rules, key: str, value: Any) -> Rules | None:
    try:
        return rules.replace(**{key: value})
    except RulesError:
        return None
