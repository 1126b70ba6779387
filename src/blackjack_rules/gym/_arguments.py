"""The arguments that say which game an environment plays, for how much, and with what seed."""

from collections.abc import Mapping
from decimal import Decimal
from typing import TypeAlias

from .. import presets
from .._base import checks
from .._base.errors import InputError
from .._base.text import show
from .._options.rules import Rules
from .._round.bets import read_bet
from .._rulebook import payouts
from .._values.money import Amount

Game: TypeAlias = Rules | str | Mapping[str, object]


def read_rules(rules: Game) -> Rules:
    """Take a name or a dict too, since Gymnasium writes an environment's arguments as JSON."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, str):
        return presets.get(rules)
    if isinstance(rules, Mapping):
        return Rules.from_dict(rules)
    raise InputError(
        "rules must be of type Rules, a preset's name or a dict of options, "
        f"not {type(rules).__name__}"
    )


def opening_bet(rules: Rules, bet: Amount | None) -> Decimal:
    """Return the bet that was asked for, or else one on which no payout is rounded."""
    return payouts.unrounded_bet(rules) if bet is None else read_bet(rules, bet)


def read_seed(seed: object, advice: str = "") -> int:
    number = checks.integer(seed)
    if number is None or number < 0:
        raise InputError(f"seed must be one whole number from 0 up, not {show(seed)}{advice}")
    return number


def boxes_played(rules: Rules) -> int:
    """An episode is played on one box, or on a pair where they may switch."""
    return 2 if rules.switch else 1
