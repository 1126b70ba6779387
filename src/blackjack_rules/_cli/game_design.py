"""The subcommands for designing a game: its par sheet, and what each change of rule costs."""

import json
from argparse import Namespace

import attrs

from .. import analysis, presets
from .._base.errors import InputError
from .._base.text import clip
from .bars import progress_bar
from .games import changed, chart_of, game_of
from .output import answer, as_json, titled

_WIDEST_VALUE = 20


def par_sheet(options: Namespace) -> str:
    game = game_of(options)
    with progress_bar("Working out the sheet"):
        found = analysis.par_sheet(game, chart_of(options, game), bet=options.bet)
    if options.json:
        return as_json(found.to_dict())
    return found.to_csv().rstrip("\n") if options.csv else str(found)


def compare(options: Namespace) -> str:
    if options.other is None and not options.set:
        raise InputError("give a second game, or --set to change the first")
    game = presets.get_or_load(options.game)
    other = game if options.other is None else presets.get_or_load(options.other)
    other = changed(other, options.set)
    with progress_bar("Pricing each option"):
        effects = analysis.compare_rules(game, other)
        # These are remembered by now, unless the games are the same.
        before, after = analysis.house_edge(game), analysis.house_edge(other)
    # As JSON, 3:2 keeps its quotes, and so a spreadsheet does not take it for a time of day.
    rows = [
        (
            effect.option,
            json.dumps(effect.before),
            json.dumps(effect.after),
            effect.alone,
            effect.in_turn,
        )
        for effect in effects
    ]
    lines = [
        (
            effect.option,
            _brief(effect.before),
            _brief(effect.after),
            _change(effect.alone),
            _change(effect.in_turn),
        )
        for effect in effects
    ]
    return answer(
        options,
        {
            "before": {"name": game.name, "house_edge": before},
            "after": {"name": other.name, "house_edge": after},
            "options": list(map(attrs.asdict, effects)),
        },
        [
            ("option", "before", "after", "alone", "in_turn"),
            *rows,
            ("house_edge", before, after, None, after - before),
        ],
        titled(
            f"From {game.name} to {other.name}" if options.other else game.name,
            [
                ("Option", "Before", "After", "Alone", "In turn"),
                *lines,
                ("House edge", f"{before:.4%}", f"{after:.4%}", "", _change(after - before)),
            ],
        ),
    )


def _change(effect: float | None) -> str:
    return "no game" if effect is None else f"{effect:+z.4%}"


def _brief(value: object) -> str:
    """Return an option's value, short enough for a column of a table."""
    if isinstance(value, list | dict):
        if any(isinstance(member, dict) for member in value):
            return "1 line" if len(value) == 1 else f"{len(value)} lines"
        return clip(",".join(map(str, value)) or "none", _WIDEST_VALUE)
    return str(value).lower() if isinstance(value, bool) else str(value)
