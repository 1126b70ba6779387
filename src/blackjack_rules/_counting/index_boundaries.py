"""Which side of its index a play is on, where a table leaves that to the reader.

An index is the boundary between two plays. As the count rises the shoe holds more tens, so
hands hit less, and stand, double, split and surrender more. Published tables rely on that.
"""

from typing import NamedTuple

from .._values.actions import Action
from ..strategy._for_counting import Change, Kind, Stage

_ACE = 1
_WEAK_UPCARDS = range(2, 7)
# Of two plays, the one with the higher rank is for the higher counts.
_RANKS = {
    Action.HIT: 0,
    Action.STAND: 1,
    Action.DOUBLE: 2,
    Action.POWER_DOUBLE: 2,
    Action.SPLIT: 2,
    Action.SURRENDER: 3,
}


class Side(NamedTuple):
    below: bool
    other: Action | None  # The play across the boundary, if it is not left to the chart.


def usual_side(change: Change, index: int) -> Side | None:
    """Return the side on which a play is made, or ``None`` if it could be either."""
    action, other = change.action, change.instead_of
    if action not in _RANKS or _can_run_backwards(change, index):
        return None
    if other in (None, action):
        other = _bolder_play(change) if action is Action.STAND else None
    if other is None:
        return Side(action is Action.HIT, None)
    if _RANKS.get(other) in (None, _RANKS[action]):
        return None
    if {action, other} == {Action.STAND, Action.SURRENDER}:  # Both gain as the count rises.
        return None
    return Side(_RANKS[action] < _RANKS[other], other)


def _bolder_play(change: Change) -> Action | None:
    """Return what a hand does in place of standing, if it is too good ever to hit."""
    row = change.row
    if row.kind is Kind.PAIR:
        return Action.SPLIT if row.number in (9, 10) else None
    is_good = row.number > 18 or (row.number == 18 and change.column in _WEAK_UPCARDS)
    return Action.DOUBLE if row.is_soft and is_good else None


def _can_run_backwards(change: Change, index: int) -> bool:
    """Tell whether this is one of the hands for which no custom settles the side."""
    row, plays = change.row, {change.action, change.instead_of}
    if row.stage >= Stage.DOUBLED:
        return True
    if row.kind is Kind.PAIR:
        # These splits are defensive, and tens in the shoe can spoil them.
        is_defensive = row.number in (3, 6, 8) and change.column not in _WEAK_UPCARDS
        return is_defensive and (Action.SURRENDER not in plays or change.column == _ACE)
    if (row.is_soft, row.number, change.column) == (False, 17, _ACE):
        # It surrenders at low counts, so a stand from 0 up may be in place of that.
        return Action.SURRENDER in plays or (Action.HIT not in plays and index >= 0)
    return False
