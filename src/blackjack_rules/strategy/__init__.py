"""Strategy charts: advice, files and pictures. NumPy is loaded only to compute a new chart."""

from .._base.records import publish as _publish
from ._basic import basic_strategy
from ._chart import Chart

__all__ = ["Chart", "basic_strategy"]

_publish(__name__, *map(globals().get, __all__))
