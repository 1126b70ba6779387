"""The subcommand that prints a chart, and the file of index plays that may change one."""

import os
import re
import sys
from argparse import Namespace

from .._base.errors import ChartError, InputError
from .._options.rules import Rules
from ..simulation import IndexPlays
from ..strategy import basic_strategy
from .bars import progress_bar
from .counting import by_key
from .games import game_of
from .output import as_json

# The call that an error of the library advises. The command advises its own flag.
_CALL = re.compile(r"IndexPlays\.load\(path, columns=\{.(.*).: '(\w+)'\}\)")


def plays_from_file(options: Namespace, game: Rules) -> IndexPlays:
    """Return the plays of the file that ``--indices`` names, or none if it names no file."""
    if options.indices is None:
        if options.column:
            raise InputError("--column is for the file that --indices names")
        return IndexPlays()
    columns = by_key(options.column, "--column")
    try:
        return IndexPlays.load(options.indices, rules=game, columns=columns)
    except ChartError as error:
        problems = [(at, _CALL.sub(r"--column '\1=\2'", cause)) for at, cause in error.problems]
        raise ChartError(problems, error.source) from None


def chart(options: Namespace) -> str:
    game = game_of(options)
    if (options.indices is None) != (options.count is None):
        raise InputError("--indices and --count go together")
    plays = plays_from_file(options, game)
    with progress_bar("Working out the chart"):
        basic = basic_strategy(game, removed=options.removed)
    found = plays.chart_at(basic, options.count or 0)
    if options.json:
        return as_json(found.to_dict())
    if options.csv:
        return found.to_csv().rstrip()
    if options.html:
        return found.to_html()
    return found.to_text(color=sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
