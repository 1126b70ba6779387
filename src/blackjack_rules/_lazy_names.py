"""The public names that a plain round does without, so that they load only when they are used."""

from ._base.records import publish
from ._schemas import json_schema
from ._table.piles import ChipStack
from ._table.shared_table import SharedTable
from ._table.table import Table
from ._table.views import Command, PileView, SharedTableView, SidePileView, TableView

__all__ = [
    "ChipStack",
    "Command",
    "PileView",
    "SharedTable",
    "SharedTableView",
    "SidePileView",
    "Table",
    "TableView",
    "json_schema",
]

publish("blackjack_rules", *map(globals().get, __all__))
