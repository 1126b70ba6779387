"""The function :func:`simulate`, which checks its arguments, runs the chunks and adds them up."""

import operator
from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Literal

from .._base import checks
from .._base.extras import require_extra
from .._counting.system import CountingSystem
from .._options.rules import Rules
from .._values.money import Amount
from .._values.shuffle import Seed, derive_seed, to_seed
from . import _engine_path, _tally
from ._figures import how_many
from ._job import Job, Strategy, make_job
from ._report import Report, make_report
from ._workers import CHUNK_ROUNDS, Chunk, Path, Workers, choose_path, read_progress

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
    :param bet: The base bet in money, which a ramp multiplies. The report's figures are in base
        bets. The default is a bet on which no payout is rounded.
    :param counting: A counting system or its name. The default is Hi-Lo with the same bet at every
        count. That changes no play, but lets the report give the edge at each true count.
    :param side_bets: The side bets to place on each box. Give their names to stake one base bet on
        each, or a dict from each name to a number of base bets. The counting system's
        ``side_bets_at`` can hold one back until the count is high.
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
    rounds = how_many(rounds, "rounds", _MOST_ROUNDS)
    tell = read_progress(progress)
    run_seed = to_seed(seed)
    job = make_job(rules, strategy, bet, counting, boxes=boxes, side_bets=side_bets, others=others)
    path = choose_path(path, job.needs_engine)

    size = CHUNK_ROUNDS[path]
    firsts = range(0, rounds, size)
    chunks = (Chunk(first, min(size, rounds - first)) for first in firsts)
    play = partial(_play_chunk, job, path, run_seed, size)
    total = [0.0] * _tally.SIZE
    with closing(Workers(path, workers, executor).results(play, chunks, len(firsts))) as tallies:
        for first, tally in zip(firsts, tallies, strict=True):
            total = list(map(operator.add, total, tally))
            tell(min(first + size, rounds), rounds)
    return make_report(total, job, path, run_seed, None if bet is None else job.bet)


def _play_chunk(job: Job, path: Path, run_seed: bytes, size: int, chunk: Chunk) -> list[float]:
    """Play a chunk, which starts a new shoe and has a seed of its own, and return its tally."""
    seed = derive_seed(run_seed, chunk.first // size)
    if path == "engine":
        return _engine_path.play_chunk(job, seed, chunk.size)
    require_extra("fast")
    from ._compiled import kernel

    return kernel.play_chunk(job, seed, chunk.size)
