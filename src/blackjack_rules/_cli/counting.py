"""The count that a command line describes, and the subcommands that work one out."""

from argparse import Namespace
from collections.abc import Iterable
from typing import Any, TypeVar

import attrs

from .. import analysis, simulation
from .._base.errors import InputError
from .._counting.named_systems import SYSTEMS
from .._options.rules import Rules
from ..simulation import CountingSystem, IndexPlays
from .bars import progress_bar
from .games import game_of
from .output import answer, as_json, titled

K = TypeVar("K")
V = TypeVar("V")


def by_key(pairs: Iterable[tuple[K, V]], flag: str) -> dict[K, V]:
    """Make a dict of a flag's pairs, and refuse a key that is given twice."""
    found: dict[K, V] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"{flag} names {key} twice: give it once")
        found[key] = value
    return found


def _tags_of(options: Namespace) -> str | dict[str, float]:
    return options.tags if isinstance(options.tags, str) else by_key(options.tags, "--tags")


def system_of(options: Namespace, **more: Any) -> CountingSystem:
    """Return the counting system that the flags describe, with any more of its arguments."""
    return CountingSystem(
        _tags_of(options),
        ramp=by_key(options.ramp, "--ramp"),
        mode=options.mode,
        start=options.start,
        rounding=options.rounding or "floor",
        decks_to_nearest=options.decks_to_nearest,
        **more,
    )


def work_out_indices(game: Rules, system: CountingSystem) -> IndexPlays:
    with progress_bar("Working out the indices"):
        return simulation.index_plays(game, system)


def indices(options: Namespace) -> str:
    game, system = game_of(options), system_of(options)
    plays = work_out_indices(game, system)[: options.top]
    if options.json:
        listed = list(map(attrs.asdict, plays))
        return as_json({"name": game.name, "mode": system.mode, "plays": listed})
    if options.csv:
        return plays.to_csv().rstrip("\n")
    rows = [(str(play), f"{100 * play.gain:.4f}") for play in plays]
    return titled(
        f"{game.name}: indices by the {system.mode} count",
        [("Play", "Bets gained in 100 rounds"), *rows],
    )


def removal(options: Namespace) -> str:
    game = game_of(options)
    asked: dict[str, Any] = {name: name for name in SYSTEMS}
    if options.tags:
        asked = {options.tags if isinstance(options.tags, str) else "custom": _tags_of(options)}
    # The mode has no part in a correlation, but unbalanced tags need one.
    systems = {name: CountingSystem(tags, mode="true") for name, tags in asked.items()}
    # Insurance is quick, so it goes first and finds bad input.
    insurance = {name: system.insurance_correlation(game) for name, system in systems.items()}
    with progress_bar("Working out the effects of removal"):
        effects = analysis.removal_effects(game)
    betting = {name: system.betting_correlation(game) for name, system in systems.items()}
    sections = {
        "effects": effects,
        "betting_correlation": betting,
        "insurance_correlation": insurance,
    }
    return answer(
        options,
        {"name": game.name, **sections},
        [
            ("section", "name", "value"),
            *((section, *row) for section, rows in sections.items() for row in rows.items()),
        ],
        titled(
            game.name,
            [
                ("Card removed", "Player's gain"),
                *((rank, f"{gain:+.4%}") for rank, gain in effects.items()),
            ],
            [
                ("Count", "Betting correlation", "Insurance correlation"),
                *((name, f"{betting[name]:.3f}", f"{insurance[name]:.3f}") for name in systems),
            ],
        ),
    )
