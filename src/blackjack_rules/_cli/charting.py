"""The subcommand that prints a chart."""

import os
import sys
from argparse import Namespace

from .._base.errors import InputError
from ..simulation import IndexPlays
from ..strategy import basic_strategy
from .bars import progress_bar
from .games import game_of, removed_from
from .output import as_json


def chart(options: Namespace) -> str:
    game = game_of(options)
    if (options.indices is None) != (options.count is None):
        raise InputError("--indices and --count go together")
    plays = IndexPlays() if options.indices is None else IndexPlays.load(options.indices)
    with progress_bar("Working out the chart"):
        basic = basic_strategy(game, removed=removed_from(options, game))
    found = plays.chart_at(basic, options.count or 0)
    if options.json:
        return as_json(found.to_dict())
    if options.csv:
        return found.to_csv().rstrip()
    if options.html:
        return found.to_html()
    return found.to_text(color=sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
