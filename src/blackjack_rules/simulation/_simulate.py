"""Running a simulation."""

import operator
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing, nullcontext
from typing import Literal

from .._base import checks
from .._base.errors import InputError, MissingExtraError, warn
from .._base.extras import require_extra
from .._base.text import show
from .._round.bets import read_bet
from .._rulebook.payouts import unrounded_bet
from .._rules.rules import Rules
from .._things import money
from .._things.money import Amount
from .._things.shuffle import Seed, to_seed
from ..strategy import Chart, basic_strategy
from . import _tally, _workers
from ._counting import CountingSystem
from ._job import Job, Strategy
from ._report import Path, Report, make_report

_MOST_ROUNDS = 10**15  # Floats count exactly up to here.
_WORKERS_OF_AN_EXECUTOR = 64


def simulate(
    rules: Rules,
    rounds: float = 100_000,
    *,
    strategy: Strategy | None = None,
    boxes: int = 1,
    bet: Amount | None = None,
    counting: CountingSystem | None = None,
    seed: Seed | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    path: Path | Literal["auto"] = "auto",
    progress: Callable[[int, int], object] | None = None,
) -> Report:
    """Play many rounds and report the house edge.

    >>> from blackjack_rules import presets
    >>> simulate(presets.POWER, rounds=1_000, seed=1, path="engine").rounds
    1000

    :param rules: The game.
    :param rounds: How many rounds to play, as ``1_000_000`` or ``1e6``.
    :param strategy: A chart, or a function from a view to an action. The default is
        :func:`~blackjack_rules.strategy.basic_strategy`.
    :param boxes: How many boxes to play in each round, all with the same bet.
    :param bet: The base bet. The default is one on which no payout is rounded.
    :param counting: The tags, bet ramp and insurance threshold. The default is Hi-Lo with flat
        bets, which only sorts the report by true count.
    :param seed: The same seed and path give the same report, whatever the workers.
    :param workers: How many cores to use, by default all. With an ``executor``, how many of its
        workers to keep busy, by default 64.
    :param executor: Runs the work instead of this machine's cores. It is left open.
    :param path: ``"auto"`` is ``"compiled"`` for a chart when the extra ``fast`` is installed,
        and otherwise ``"engine"``.
    :param progress: Called with the rounds done and the rounds in all, as the run goes.
    :raises SimulationError: If the strategy raises or returns an illegal action.
    """
    checks.instance(rules, Rules, "rules")
    if isinstance(rounds, float) and rounds.is_integer():  # As 1e6 is.
        rounds = int(rounds)
    rounds = checks.whole_number(rounds, "rounds", 1, _MOST_ROUNDS)
    if workers is None:
        workers = _workers.local_cores() if executor is None else _WORKERS_OF_AN_EXECUTOR
    workers = checks.whole_number(workers, "workers", 1, 100_000)
    if not (executor is None or hasattr(executor, "submit")):
        raise InputError(f"executor must be an Executor, not {type(executor).__name__}")
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {type(progress).__name__}")
    run_seed = to_seed(seed)
    job = _make_job(rules, strategy, boxes, bet, counting)
    path = _choose_path(path, job.strategy)

    size = _workers.CHUNK_ROUNDS[path]
    chunks = _workers.cut_into_chunks(job, path, run_seed, rounds)
    workers = min(workers, -(-rounds // size))
    pool = (
        _workers.local_executor(job, path, workers) if executor is None else nullcontext(executor)
    )
    total = [0.0] * _tally.SIZE
    with pool as running, closing(_workers.play_in_order(chunks, running, 2 * workers)) as tallies:
        for done, tally in enumerate(tallies, start=1):
            total = list(map(operator.add, total, tally))
            if progress is not None:
                progress(min(done * size, rounds), rounds)
    return make_report(total, path, run_seed)


def _make_job(
    rules: Rules,
    strategy: Strategy | None,
    boxes: int,
    bet: Amount | None,
    counting: CountingSystem | None,
) -> Job:
    boxes = checks.whole_number(boxes, "boxes", 1, rules.max_boxes)
    system = CountingSystem() if counting is None else counting
    checks.instance(system, CountingSystem, "counting")
    base_bet = read_bet(rules, unrounded_bet(rules) if bet is None else bet)
    for units in system.ramp.values():
        read_bet(rules, money.times(base_bet, units), "the ramp's bet")
    if system.ramp and not rules.penetration:
        warn(
            "a bet ramp never acts with penetration 0, since every round is bet on a new shoe: "
            "set penetration in the rules (--penetration in the command)"
        )
    if strategy is None:
        strategy = basic_strategy(rules)
    elif not (isinstance(strategy, Chart) or callable(strategy)):
        raise InputError(f"strategy must be a Chart or a function, not {type(strategy).__name__}")
    return Job(rules, strategy, boxes, base_bet, system)


def _choose_path(asked: object, strategy: Strategy) -> Path:
    if asked not in ("auto", "engine", "compiled"):
        raise InputError(f"path must be 'auto', 'engine' or 'compiled', not {show(asked)}")
    if asked == "compiled" and not isinstance(strategy, Chart):
        raise InputError("the compiled path plays only a Chart, not a function")
    if asked == "engine" or not isinstance(strategy, Chart):
        return "engine"
    try:
        require_extra("fast")
    except MissingExtraError:
        if asked == "compiled":
            raise
        return "engine"
    return "compiled"
