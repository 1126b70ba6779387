"""What ``strategy`` offers to ``_counting``, which imports nothing else that is private here.

An index play is a change to one cell of a chart. Counting needs to read such changes from files,
to make them, and to know what each would gain.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .._options.rules import Rules
from .._values.cards import Card
from ._changes import Change, cell_after, cell_in, changed, read_change
from ._chart import Chart
from ._files.cells import letters_of
from ._files.charts import load, save
from ._files.lines import read_as_text
from ._files.lists import read_list
from ._rows import Kind, Stage
from ._words import read_card, tidy

if TYPE_CHECKING:
    from ._deriving.departures import Departure

__all__ = [
    "Change",
    "Kind",
    "Stage",
    "cell_after",
    "cell_in",
    "changed",
    "departures",
    "letters_of",
    "load",
    "read_as_text",
    "read_card",
    "read_change",
    "read_list",
    "save",
    "tidy",
]


def departures(
    rules: Rules, chart: Chart, shoes: Sequence[Mapping[Card, float]], tags: Mapping[Card, float]
) -> "list[Departure]":
    """Price every change to a chart in each shoe. Only this needs NumPy."""
    from ._deriving.departures import departures

    return departures(rules, chart, shoes, tags)
