"""The subcommands that run a simulation."""

import math
from argparse import Namespace
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any, TypeVar

from .. import simulation
from .._base.errors import InputError
from .._base.text import printable
from .._options.options import penetration_of
from .._options.rules import Rules
from .._values.money import to_amount
from ..simulation import CountingSystem, Report
from ..simulation._figures import as_dict
from ..simulation._report import base_bet_in, check_rounds_for_a_ramp
from .bars import bar, progress_bar, status_line
from .charting import plays_from_file
from .counting import by_key, system_of, work_out_indices
from .games import chart_of, game_of, offering, side_bet_name
from .output import answer, as_json

T = TypeVar("T")


def simulate(options: Namespace) -> str:
    game = game_of(options)
    _check_questions(options, game)
    report = _run(options, game)
    data = {"name": game.name, **report.to_dict()}
    lines = []
    for figures, line in _answers(options, report):
        data |= figures
        lines.append(line)
    parts = printable(game.name), str(report), "\n".join(lines)
    return answer(options, data, _rows(data), "\n\n".join(filter(None, parts)))


def sessions(options: Namespace) -> str:
    game = game_of(options)
    run = partial(
        simulation.simulate_sessions,
        game,
        bankroll=options.bankroll,
        bet=options.bet,
        rounds=options.rounds,
        progression=options.progression,
        max_bet=options.max_bet,
        stop_win=options.stop_win,
        stop_loss=options.stop_loss,
        strategy=chart_of(options, game),
        seed=options.seed,
        workers=options.workers,
        path=options.path,
    )
    report = _watched(options, game, run, partial(system_of, options), options.sessions, "sessions")
    if options.svg:
        return report.to_svg()
    if options.json:
        return as_json({"name": game.name, **report.to_dict()})
    return report.to_csv().rstrip("\n") if options.csv else f"{printable(game.name)}\n\n{report}"


def _check_questions(options: Namespace, game: Rules) -> None:
    """Refuse before the wait what the report would refuse after it."""
    if options.trip is not None and not (options.bankroll or options.risk):
        raise InputError("--trip is for --bankroll or --risk: give one of them")
    if options.bankroll or options.risk or options.per_hour:
        base_bet_in(options.unit, options.bet and to_amount(options.bet, "a bet"))
        if options.side_bet or options.side_bet_at:
            raise InputError("--bankroll, --risk and --per-hour cannot allow for side bets")
    if options.spread:
        if not penetration_of(game):
            raise InputError("--spread needs a shoe that is dealt down, as by --penetration 0.75")
        check_rounds_for_a_ramp(options.rounds)


def _answers(options: Namespace, report: Report) -> Iterator[tuple[dict[str, Any], str]]:
    """Yield the answer to each question about the report, as data and as a line of text."""
    bets = "" if options.unit == "money" else " base bets"
    trip = f" in {options.trip:,} rounds" if options.trip else ""
    if options.per_hour:
        win, deviation = report.per_hour(options.per_hour, unit=options.unit)
        yield (
            {"hourly_win": as_dict(win), "hourly_deviation": deviation},
            f"Win in an hour: {win:,.2f} +/- {win.standard_error:,.2f}{bets}, "
            f"with a standard deviation of {deviation:,.2f}",
        )
    if options.bankroll:
        risk = report.risk_of_ruin(options.bankroll, options.trip, unit=options.unit)
        yield (
            {"bankroll": options.bankroll, "risk_of_ruin": as_dict(risk)},
            f"Risk of ruin for {options.bankroll:,.12g}{bets}{trip}: "
            f"{risk:.2%} +/- {risk.standard_error:.2%}",
        )
    if options.risk:
        needed = report.bankroll_for(options.risk, options.trip, unit=options.unit)
        amount = f"{needed:,.0f} +/- {needed.standard_error:,.0f}{bets}"
        yield (
            {"risk": options.risk, "bankroll_for": as_dict(needed)},
            f"Bankroll for a risk of {options.risk:.2%}{trip}: "
            f"{amount if math.isfinite(needed) else 'none lasts in a losing game'}",
        )
    if options.spread:
        ramp = report.best_ramp(options.spread)
        steps = ",".join(f"{count}:{bet}" for count, bet in ramp.items())
        advice = f"--ramp {steps}" if ramp else "flat bets"
        yield (
            {"spread": options.spread, "best_ramp": ramp},
            f"Best ramp from 1 to {options.spread:,}: {advice}",
        )


def _run(options: Namespace, game: Rules) -> Report:
    """Run the simulation that the flags describe."""
    side_bets = _by_side_bet(game, options.side_bet, "--side-bet")
    side_bets_at = _by_side_bet(game, options.side_bet_at, "--side-bet-at")
    placed = side_bets | side_bets_at
    run = partial(
        simulation.simulate,
        offering(game, placed) if placed else game,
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
    system = partial(system_of, options, boxes_at=boxes, side_bets_at=side_bets_at)
    return _watched(options, game, run, system, options.rounds, "rounds")


def _by_side_bet(game: Rules, pairs: list[tuple[str, int]], flag: str) -> dict[str, int]:
    return by_key(((side_bet_name(game, name), number) for name, number in pairs), flag)


def _watched(
    options: Namespace,
    game: Rules,
    run: Callable[..., T],
    system: Callable[..., CountingSystem],
    size: int,
    things: str,
) -> T:
    """Run so many rounds or sessions with the index plays asked for, under a progress bar."""
    system = partial(system, insure_at=options.insure_at)
    if options.indices == "auto":
        counting = system()
        with progress_bar("Getting ready"):
            run(min(size, 1), counting=counting)  # To find bad input before the wait.
        plays = work_out_indices(game, counting)
    else:
        plays = plays_from_file(options, game)
    # Before the first round, the run may have to work out a chart.
    with progress_bar("Getting ready"), status_line() as show:
        return run(
            size,
            counting=system(plays=plays),
            progress=lambda done, total: show(bar(done, total, f"{done:,} {things}")),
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
    sections = "outcomes", "side_bet_edges", "ramp", "boxes_at", "best_ramp"
    tables = {key: figures.pop(key, {}) for key in sections}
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
