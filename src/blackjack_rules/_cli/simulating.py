"""The subcommand that runs a simulation."""

from argparse import Namespace
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from .. import simulation
from .._base.errors import warn
from .._base.text import printable
from .._options.options import penetration_of
from .._options.rules import Rules
from ..simulation import Report
from ..simulation._report import estimate_as_dict
from .bars import bar, progress_bar, status_line
from .charting import plays_from_file
from .counting import by_key, system_of, work_out_indices
from .games import chart_of, game_of, offering, side_bet_name
from .output import answer


def simulate(options: Namespace) -> str:
    game = game_of(options)
    report = _run(options, game)
    data = {"name": game.name, **report.to_dict()}
    lines = []
    if options.bankroll:
        risk = report.risk_of_ruin(options.bankroll)
        data |= {"bankroll": options.bankroll, "risk_of_ruin": estimate_as_dict(risk)}
        error = f"+/- {risk.standard_error:.2%}" if report.score else "(this run did not win)"
        lines.append(f"Risk of ruin for {options.bankroll:,.12g} base bets: {risk:.2%} {error}")
    if options.spread:
        ramp = report.best_ramp(options.spread)
        data |= {"spread": options.spread, "best_ramp": ramp}
        steps = ",".join(f"{count}:{bet}" for count, bet in ramp.items())
        advice = f"--ramp {steps}" if ramp else "flat bets"
        lines.append(f"Best ramp from 1 to {options.spread:,}: {advice}")
    parts = printable(game.name), str(report), "\n".join(lines)
    return answer(options, data, _rows(data), "\n\n".join(filter(None, parts)))


def _run(options: Namespace, game: Rules) -> Report:
    """Run the simulation that the flags describe, with a progress bar on a terminal."""
    named = ((side_bet_name(game, name), bets) for name, bets in options.side_bet)
    side_bets = by_key(named, "--side-bet")
    run = partial(
        simulation.simulate,
        offering(game, side_bets) if side_bets else game,
        strategy=chart_of(options, game),
        boxes=options.boxes,
        bet=options.bet,
        side_bets=side_bets,
        others=options.others,
        seed=options.seed,
        workers=options.workers,
        path=options.path,
    )
    boxes = by_key(options.boxes_at, "--boxes-at")
    system = partial(system_of, options, insure_at=options.insure_at, boxes_at=boxes)
    for flag in ("indices", "spread"):
        if getattr(options, flag) and not penetration_of(game):
            warn(f"--{flag} has little to go by when every round has a new shoe: set --penetration")
    if options.indices == "auto":
        counting = system()
        with progress_bar("Getting ready"):
            run(min(options.rounds, 1), counting=counting)  # To find bad input before the wait.
        plays = work_out_indices(game, counting)
    else:
        plays = plays_from_file(options, game)
    # Before the first round, the run may have to work out a chart.
    with progress_bar("Getting ready"), status_line() as show:
        return run(
            options.rounds,
            counting=system(plays=plays),
            progress=lambda done, rounds: show(bar(done, rounds, f"{done:,} rounds")),
        )


def _rows(data: Mapping[str, Any]) -> Iterator[tuple[object, ...]]:
    """Lay the JSON out as one table, in which each series is a run of rows that can be plotted."""
    yield "section", "name", "value", "standard_error"
    figures = {
        **data,
        "house_edge": {"value": data["house_edge"], "standard_error": data["standard_error"]},
    }
    del figures["standard_error"]
    counts = figures.pop("by_true_count")
    tables = {key: figures.pop(key, {}) for key in ("outcomes", "side_bet_edges", "best_ramp")}
    for section, table in {"summary": figures, **tables}.items():
        for name, value in table.items():
            if isinstance(value, dict):
                yield section, name, value["value"], value["standard_error"]
            else:
                yield section, name, value, None
    for row in counts:
        yield "rounds_by_count", row["true_count"], row["rounds"], None
    for row in counts:
        yield "house_edge_by_count", row["true_count"], row["house_edge"], row["standard_error"]
