"""A shared table's round as everyone may see it, with the names of those who played it."""

from .._base import checks
from .._base.errors import TableError
from .._base.reasons import Reason
from .._round import history
from .._round.players import Player
from .players import LONGEST_NAME
from .state import State
from .views import view_shared_table


def tell(state: State, names: object) -> str:
    if state.round is None:
        raise TableError(Reason.NO_ROUND)
    game = state.round
    return history.tell(game.rules, game.events, game.view(), _players(state, names))


def draw(state: State, names: object) -> str:
    from .._round.picture import round_svg  # Few hosts draw, so it stays out of the import time.

    view = view_shared_table(state, None).round
    if view is None:
        raise TableError(Reason.NO_ROUND)
    return round_svg(view.to_dict(), _players(state, names))


def _players(state: State, names: object) -> list[Player]:
    """Return who was dealt into the round, in order of box, whoever has bet on a box since."""
    shown = {} if names is None else checks.mapping(names, "names")
    for player in shown:  # A user id as a number would match no player, and say nothing.
        checks.text(player, "each player in names", LONGEST_NAME)
    boxes: dict[str, list[int]] = {}
    for box, player in sorted(state.owners.items()):
        boxes.setdefault(player, []).append(box)
    return [
        Player(
            name=checks.text(shown.get(player, player), "a name to show", LONGEST_NAME),
            boxes=tuple(own),
            net=state.net(player),
            has_a_decision=player in state.waiting_for,
        )
        for player, own in boxes.items()
    ]
