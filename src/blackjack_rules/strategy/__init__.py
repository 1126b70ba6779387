"""Strategy charts, and drills and reviews by them. NumPy is loaded only for new charts or costs."""

from .._base.records import publish as _publish
from ..analysis._policies import Policy, as_policy
from ._basic import basic_strategy
from ._chart import Cell, Chart
from ._training.drill import drill
from ._training.review import Decision, review

__all__ = ["Cell", "Chart", "Decision", "Policy", "as_policy", "basic_strategy", "drill", "review"]

_publish(__name__, *map(globals().get, __all__))
