"""The function :func:`simulate`, which checks its arguments, runs the chunks and adds them up."""

import operator
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Literal

from .._base import checks
from .._base.errors import InputError, warn
from .._base.extras import require_extra
from .._counting.index_plays import INSURANCE
from .._counting.system import CountingSystem, read_system
from .._options.options import penetration_of
from .._options.rules import Rules
from .._round.bets import read_bet, side_bet_name
from .._rulebook.payouts import unrounded_bet
from .._values import money
from .._values.boxes import MOST_BOXES
from .._values.money import Amount
from .._values.shuffle import Seed, derive_seed, to_seed
from ..analysis._policies import Policy
from ..strategy import Chart, basic_strategy
from . import _engine_path, _tally
from ._engine_path import takes_count
from ._job import Job, Strategy
from ._report import Report, make_report
from ._workers import CHUNK_ROUNDS, Chunk, Path, Workers, choose_path

_MOST_ROUNDS = 10**15  # Floats count exactly up to here.


def simulate(
    rules: Rules,
    rounds: float = 100_000,
    *,
    strategy: Strategy | None = None,
    boxes: int = 1,
    bet: Amount | None = None,
    counting: CountingSystem | str | None = None,
    side_bets: Iterable[str] | Mapping[str, int] = (),
    others: int = 0,
    seed: Seed | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    path: Path | Literal["auto"] = "auto",
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Play many rounds, and report the house edge and the other figures that they showed.

    >>> from blackjack_rules import presets
    >>> simulate(presets.POWER, rounds=1_000, seed=1, path="engine").rounds
    1000

    :param rules: The game.
    :param rounds: How many rounds to play, as ``1_000_000`` or ``1e6``.
    :param strategy: How to play. Give a chart, a policy with a method ``choose`` like a chart's, or
        a function that takes a view and returns an action. If the function needs a second argument,
        it gets the :class:`Count`. The default is :func:`~blackjack_rules.strategy.basic_strategy`.
    :param boxes: How many boxes to play in each round, all with the same bet. In a game with a
        switch they come in pairs, and 1 means one pair.
    :param bet: The base bet, which a ramp multiplies and in which the report measures money. The
        default is a bet on which no payout is rounded.
    :param counting: A counting system or its name. The default is Hi-Lo with the same bet at every
        count. That changes no play, but lets the report give the edge at each true count.
    :param side_bets: The side bets to place on each box. Give their names to stake one base bet on
        each, or a dict from each name to a number of base bets.
    :param others: How many boxes other players have. They act first, and play basic strategy.
    :param seed: The same seed and ``path`` give the same report, however many workers there are.
    :param workers: How many cores to use. The default is all of them on the compiled path, and one
        on the engine path, where more need a ``__main__`` guard in a script. With an ``executor``,
        it is how many of the executor's workers to keep busy, and the default is 64.
    :param executor: An executor, such as a cluster's, to run the work in place of this machine's
        cores. It is not shut down afterwards.
    :param path: What plays the rounds. ``"engine"`` plays ordinary rounds, with any strategy.
        ``"compiled"`` is far faster, but plays only a chart and needs the extra ``fast``.
        ``"auto"`` takes the compiled path whenever it can.
    :param progress: A function to call as ``progress(done, total)``, in rounds, as the run goes on.
    :raises SimulationError: If the strategy raises an exception or returns an illegal action.
    """
    checks.instance(rules, Rules, "rules")
    if isinstance(rounds, float) and rounds.is_integer():  # As 1e6 is.
        rounds = int(rounds)
    rounds = checks.whole_number(rounds, "rounds", 1, _MOST_ROUNDS)
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {type(progress).__name__}")
    run_seed = to_seed(seed)
    job = _make_job(rules, strategy, boxes, bet, counting, side_bets, others)
    path = choose_path(path, job.needs_engine)

    size = CHUNK_ROUNDS[path]
    firsts = range(0, rounds, size)
    chunks = (Chunk(first, min(size, rounds - first)) for first in firsts)
    play = partial(_play_chunk, job, path, run_seed, size)
    total = [0.0] * _tally.SIZE
    with closing(Workers(path, workers, executor).results(play, chunks, len(firsts))) as tallies:
        for first, tally in zip(firsts, tallies, strict=True):
            total = list(map(operator.add, total, tally))
            if progress is not None:
                progress(min(first + size, rounds), rounds)
    return make_report(total, job, path, run_seed)


def _play_chunk(job: Job, path: Path, run_seed: bytes, size: int, chunk: Chunk) -> list[float]:
    """Play a chunk, which starts a new shoe and has a seed of its own, and return its tally."""
    seed = derive_seed(run_seed, chunk.first // size)
    if path == "engine":
        return _engine_path.play_chunk(job, seed, chunk.size)
    require_extra("fast")
    from ._compiled import kernel

    return kernel.play_chunk(job, seed, chunk.size)


def _make_job(
    rules: Rules,
    strategy: Strategy | None,
    boxes: int,
    bet: Amount | None,
    counting: CountingSystem | str | None,
    side_bets: object,
    others: int,
) -> Job:
    """Check what is to be played, and fill in the defaults."""
    system = read_system(counting, "counting")
    fewest_boxes = 2 if rules.switch else 1
    boxes = max(checks.whole_number(boxes, "boxes", 1, rules.max_boxes), fewest_boxes)
    others = checks.whole_number(others, "others", 0, MOST_BOXES - 1)
    for own in (boxes, *system.boxes_at.values()):
        if others + own > rules.max_boxes:
            raise InputError(
                f"{own} boxes and {others} others need a max_boxes above {rules.max_boxes}"
            )
        if rules.switch and (own % 2 or others % 2):
            raise InputError("in a game with a switch, boxes and others must be even")
    base_bet = read_bet(rules, unrounded_bet(rules) if bet is None else bet)
    sides = _read_side_bets(rules, side_bets)
    for units in filter(None, [*system.ramp.values(), *sides.values()]):
        read_bet(rules, money.times(base_bet, units), "the largest bet")
    if (system.ramp or system.boxes_at) and not penetration_of(rules):
        warn(
            "a bet ramp never acts with penetration 0, since every round is bet on a new shoe: "
            "set penetration in the rules (--penetration in the command)"
        )
    strategy = _read_strategy(rules, strategy, system)
    sits_out = 0 in system.ramp.values()  # A stand-in then plays, as another player does.
    return Job(
        rules=rules,
        strategy=strategy,
        boxes=boxes,
        bet=base_bet,
        counting=system,
        side_bets=tuple(sorted(sides.items())),
        others=others,
        others_chart=basic_strategy(rules) if others or sits_out else None,
    )


def _read_strategy(rules: Rules, strategy: Strategy | None, system: CountingSystem) -> Strategy:
    """Return the strategy to play, unless it could not follow the system's index plays."""
    if strategy is None:
        return basic_strategy(rules)
    if isinstance(strategy, Chart):
        return strategy
    if not callable(strategy) and not isinstance(strategy, Policy):
        kinds = "a Chart or a function, or an object with a chart's choose method"
        raise InputError(f"strategy must be {kinds}, not {type(strategy).__name__}")
    changes_plays = any(play.row != INSURANCE for play in system.plays)
    if changes_plays and not takes_count(strategy):
        raise InputError(
            "index plays change a Chart: in a function, call count.advise(chart, view)"
        )
    return strategy


def _read_side_bets(rules: Rules, side_bets: object) -> dict[str, int]:
    """Return the base bets on each side bet. One that is only named gets 1."""
    if not isinstance(side_bets, Mapping):
        names = [side_bet_name(rules, name) for name in checks.items(side_bets, "side_bets")]
        side_bets = dict.fromkeys(names, 1)
    return {
        side_bet_name(rules, name): checks.whole_number(units, "a side bet's base bets", 1, 10_000)
        for name, units in side_bets.items()
    }
