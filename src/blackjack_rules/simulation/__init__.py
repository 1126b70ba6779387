"""Many rounds, on one core or many machines, with card counting."""

from .._base.records import publish as _publish
from .._counting.count import Count
from .._counting.find_indices import index_plays
from .._counting.index_plays import IndexPlay, IndexPlays
from .._counting.named_systems import HI_LO
from .._counting.system import CountingSystem
from ._figures import Estimate
from ._report import Report, TrueCountRow
from ._simulate import simulate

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
