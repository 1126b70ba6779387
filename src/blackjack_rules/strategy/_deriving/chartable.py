"""Refusing a game whose play a chart could not write down."""

from ..._base.errors import RulesError
from ..._options.rules import Rules
from ..._rulebook.hand import Status
from ..._rulebook.numbered import numbered
from ..._values.actions import Action
from .._rows import letter_of

_IN_KEEP_ROWS = {Action.KEEP, Action.REPLACE}
# A chart takes an early surrender by its letter, and always declines even money.
_ANSWERED_OFFERS = {Action.SURRENDER, Action.EVEN_MONEY}


def refuse_actions_with_no_letter(rules: Rules) -> None:
    """Raise :class:`RulesError` if the game can offer an action that no cell could hold."""
    game = numbered(rules)
    lettered = set(filter(letter_of, Action))
    missing: set[Action] = set()
    for state, moves in game.moves.items():
        plays = {action for legal in game.legal.values() for action in legal[state]}
        is_reviewing = game.states[state].status is Status.REVIEWING
        missing |= plays - (_IN_KEEP_ROWS if is_reviewing else lettered)
        missing |= moves.keys() - plays - _ANSWERED_OFFERS
    if missing:
        raise RulesError(
            ("", f"the game offers the action '{action}' where a chart has no letter for it")
            for action in sorted(missing)
        )
