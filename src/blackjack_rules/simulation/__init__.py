"""Many rounds, on one core or many machines, with card counting."""

from .._base.records import publish as _publish
from ._counting import HI_LO, Count, CountingSystem
from ._report import Report, TrueCountRow
from ._simulate import simulate

__all__ = ["HI_LO", "Count", "CountingSystem", "Report", "TrueCountRow", "simulate"]

_publish(__name__, *map(globals().get, __all__))
