"""Many rounds or whole sessions, on one core or many machines, with card counting."""

from .._base.records import publish as _publish
from .._counting.count import Count
from .._counting.find_indices import index_plays
from .._counting.index_plays import IndexPlay, IndexPlays
from .._counting.named_systems import HI_LO
from .._counting.system import CountingSystem
from ._figures import Estimate
from ._report import Report, TrueCountRow
from ._sessions.progressions import PROGRESSIONS, Progression
from ._sessions.report import SessionReport
from ._sessions.simulate import simulate_sessions
from ._simulate import simulate

__all__ = [
    "HI_LO",
    "PROGRESSIONS",
    "Count",
    "CountingSystem",
    "Estimate",
    "IndexPlay",
    "IndexPlays",
    "Progression",
    "Report",
    "SessionReport",
    "TrueCountRow",
    "index_plays",
    "simulate",
    "simulate_sessions",
]

_publish(__name__, *map(globals().get, __all__))
