"""Many rounds, on one core or many machines, with card counting."""

from .._base.records import publish as _publish
from ._bankroll import Estimate
from ._count import Count
from ._counting import CountingSystem
from ._index_plays import index_plays
from ._plays import IndexPlay, IndexPlays
from ._report import Report, TrueCountRow
from ._simulate import simulate
from ._systems import HI_LO

__all__ = [
    "HI_LO",
    "Count",
    "CountingSystem",
    "Estimate",
    "IndexPlay",
    "IndexPlays",
    "Report",
    "TrueCountRow",
    "index_plays",
    "simulate",
]

_publish(__name__, *map(globals().get, __all__))
