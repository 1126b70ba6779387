"""Strategy charts: advice, files and pictures. NumPy is loaded only to compute a new chart."""

from ._basic import basic_strategy
from ._chart import Chart

__all__ = ["Chart", "basic_strategy"]
