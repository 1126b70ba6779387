"""What each subcommand prints."""

import json
import os
import sys
from argparse import Namespace

from .. import presets, simulation
from .._base.text import printable
from .._rules.rules import Rules
from .._rules.toml_writer import escape_toml
from ..analysis import house_edge
from ..strategy import Chart, basic_strategy

_BAR_WIDTH = 30


def _chart(path: str | None, game: Rules) -> Chart | None:
    return None if path is None else Chart.load(path, rules=game)


def _json(value: object) -> str:
    return json.dumps(value, indent=2)


def rules(options: Namespace) -> str:
    game = presets.get_or_load(options.game)
    if options.json:
        return _json(game.to_dict())
    if not options.toml:
        return game.describe()
    # TOML is UTF-8, so in any other encoding only ASCII reads back the same.
    is_utf8 = (sys.stdout.encoding or "").lower().replace("-", "") == "utf8"
    return escape_toml(game.to_toml().rstrip(), lambda letter: is_utf8 or letter.isascii())


def edge(options: Namespace) -> str:
    game = presets.get_or_load(options.game)
    chart = _chart(options.chart, game)
    value = house_edge(game, chart, bet=options.bet)
    if value < 0:
        print(f"warning: the player has the advantage, by {-value:.4%}", file=sys.stderr)
    play = "best play" if chart is None else "chart"
    if options.json:
        return _json({"name": game.name, "play": play, "house_edge": value})
    return f"{printable(game.name)}: house edge {value:.4%} of the opening bet ({play})"


def chart(options: Namespace) -> str:
    basic = basic_strategy(presets.get_or_load(options.game))
    if options.json:
        return _json(basic.to_dict())
    if options.csv:
        return basic.to_csv().rstrip()
    if options.html:
        return basic.to_html()
    return basic.to_text(color=sys.stdout.isatty() and not os.environ.get("NO_COLOR"))


def simulate(options: Namespace) -> str:
    game = presets.get_or_load(options.game)
    if options.penetration is not None:
        game = Rules.from_dict(game.to_dict() | {"penetration": options.penetration})
    counting = simulation.CountingSystem(
        options.tags or simulation.HI_LO, ramp=options.ramp, insure_at=options.insure_at
    )
    on_terminal = sys.stderr.isatty()
    try:
        report = simulation.simulate(
            game,
            options.rounds,
            strategy=_chart(options.chart, game),
            boxes=options.boxes,
            bet=options.bet,
            counting=counting,
            seed=options.seed,
            workers=options.workers,
            path=options.path,
            progress=_draw_bar if on_terminal else None,
        )
    finally:
        if on_terminal:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
    return (
        _json({"name": game.name, **report.to_dict()})
        if options.json
        else f"{printable(game.name)}\n\n{report}"
    )


def _draw_bar(done: int, rounds: int) -> None:
    bar = ("#" * (_BAR_WIDTH * done // rounds)).ljust(_BAR_WIDTH, "-")
    print(f"\r[{bar}] {done / rounds:4.0%} {done:,} rounds", end="", file=sys.stderr, flush=True)
