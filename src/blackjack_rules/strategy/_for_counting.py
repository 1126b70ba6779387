"""What ``strategy`` offers to ``_counting``, which imports nothing else that is private here.

An index play is a change to one cell of a chart. Counting needs to read such changes from files,
to make them, and to know what each would gain.
"""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from .._options.rules import Rules
from .._values.cards import Card
from ._changes import (
    Change,
    cell_after,
    cell_in,
    changed,
    check_allowed,
    played_before,
    read_change,
)
from ._chart import Chart
from ._files.cells import letters_of
from ._files.headings import HINT_OF_A_SIDE, Layout, how_to_skip, read_columns
from ._files.lines import OR_MAKE_IT_A_NOTE, Line, blaming, load, read_lines, save
from ._files.lists import Entry, read_list
from ._files.notes import is_hand
from ._rows import Kind, Stage
from ._words import read_card, tidy

if TYPE_CHECKING:
    from ._deriving.departures import Departure

__all__ = [  # noqa: RUF022
    # Changes to a chart's cells.
    "Change",
    "Kind",
    "Stage",
    "cell_after",
    "cell_in",
    "changed",
    "check_allowed",
    "departures",
    "played_before",
    "read_change",
    # Files that have a line for each play.
    "OR_MAKE_IT_A_NOTE",
    "Entry",
    "HINT_OF_A_SIDE",
    "Layout",
    "Line",
    "blaming",
    "how_to_skip",
    "load",
    "read_columns",
    "read_lines",
    "read_list",
    "save",
    # The words in their cells.
    "is_hand",
    "letters_of",
    "read_card",
    "tidy",
]


def departures(
    rules: Rules, chart: Chart, shoes: Sequence[Mapping[Card, float]], tags: Mapping[Card, float]
) -> "list[Departure]":
    """Price every change to a chart in each shoe. Only this needs NumPy."""
    from ._deriving.departures import departures

    return departures(rules, chart, shoes, tags)
