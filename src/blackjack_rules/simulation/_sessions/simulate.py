"""The function :func:`simulate_sessions`, which runs the chunks and gathers their ledgers."""

from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Literal

from ..._base import checks
from ..._base.extras import require_extra
from ..._counting.system import CountingSystem
from ..._options.rules import Rules
from ..._values import money
from ..._values.money import Amount
from ..._values.shuffle import Seed, derive_seed, to_seed
from .._figures import how_many
from .._job import Strategy, make_job
from .._workers import CHUNK_ROUNDS, Chunk, Path, Workers, choose_path, read_progress
from . import on_engine
from .ledger import Digest, digest
from .plan import Plan, make_plan
from .progressions import Progression, StepFunction
from .report import SESSIONS_IN_THE_FAN, Gathered, SessionReport

_MOST_SESSIONS = 10**7
_MOST_IN_A_CHUNK = 2_000  # So that their ledgers take little memory.


def simulate_sessions(
    rules: Rules,
    sessions: float,
    *,
    bankroll: Amount,
    bet: Amount,
    rounds: float,
    progression: Progression | str | StepFunction | None = None,
    max_bet: Amount | None = None,
    stop_win: Amount | None = None,
    stop_loss: Amount | None = None,
    strategy: Strategy | None = None,
    counting: CountingSystem | str | None = None,
    seed: Seed | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    path: Path | Literal["auto"] = "auto",
    progress: Callable[[int, int], object] | None = None,
) -> SessionReport:
    """Play many sessions, each from the same bankroll, and report how they ended.

    >>> from blackjack_rules import Rules
    >>> report = simulate_sessions(Rules(), 20, bankroll=500, bet=10, rounds=30, path="engine")
    >>> len(report.finals)
    20

    A session starts on a new shoe, and plays one box, or one pair in a game with a switch. It ends
    after ``rounds`` rounds, at a stop, or when it is *broke* and cannot cover ``bet``. No round
    stakes more than ``max_bet``, or than the largest multiple of ``bet`` that is left. A double, a
    split or insurance that the rest cannot cover in full is not legal.

    :param rules: The game.
    :param sessions: How many sessions to play, as ``100_000`` or ``1e5``.
    :param bankroll: The money that each session starts with.
    :param bet: The base bet, in money.
    :param rounds: The most rounds in a session, including any that a ramp sits out.
    :param progression: How the stake follows wins and losses. Give a name from
        :data:`PROGRESSIONS`, a :class:`Progression`, or a function that is called before each round
        as ``progression(nets, bankroll)``. It gets the net of each of the session's rounds so far
        and the money that is left, and returns a whole number of base bets. A function needs the
        engine path. The default is the same bet in every round.
    :param max_bet: The table's maximum for an opening bet.
    :param stop_win: End a session when it is at least this much ahead of ``bankroll``.
    :param stop_loss: End a session when it is at least this much behind.
    :param strategy: How to play, as for :func:`simulate`.
    :param counting: A counting system, whose ramp sets the stake in place of a progression. Its
        index plays and insurance are followed too.
    :param seed: The same seed and ``path`` give the same report, however many workers there are.
    :param workers: How many cores to use, as for :func:`simulate`.
    :param executor: An executor to run the work, as for :func:`simulate`.
    :param path: What plays the rounds, as for :func:`simulate`.
    :param progress: A function to call as ``progress(done, total)``, in sessions.
    :raises SimulationError: If the strategy or the progression fails.
    """
    checks.instance(rules, Rules, "rules")
    sessions = how_many(sessions, "sessions", _MOST_SESSIONS)
    tell = read_progress(progress)
    run_seed = to_seed(seed)
    plan = make_plan(
        make_job(rules, strategy, money.to_amount(bet, "bet"), counting),
        bankroll=bankroll,
        rounds=rounds,
        progression=progression,
        max_bet=max_bet,
        stop_win=stop_win,
        stop_loss=stop_loss,
    )
    path = choose_path(path, plan.needs_engine)

    size = max(min(CHUNK_ROUNDS[path] // plan.limits.marks[-1], _MOST_IN_A_CHUNK), 1)
    firsts = range(0, sessions, size)
    chunks = (Chunk(first, min(size, sessions - first)) for first in firsts)
    play = partial(_play_chunk, plan, path, run_seed, size)
    gathered = Gathered(plan)
    with closing(Workers(path, workers, executor).results(play, chunks, len(firsts))) as results:
        for first, result in zip(firsts, results, strict=True):
            gathered.add(result)
            tell(min(first + size, sessions), sessions)
    return gathered.report(path, run_seed)


def _play_chunk(plan: Plan, path: Path, run_seed: bytes, size: int, chunk: Chunk) -> Digest:
    """Play a chunk of sessions, which has a seed of its own."""
    seed = derive_seed(run_seed, chunk.first // size)
    if path == "engine":
        ledgers = on_engine.play_chunk(plan, seed, chunk.size)
    else:
        require_extra("fast")
        from . import on_kernel

        ledgers = on_kernel.play_chunk(plan, seed, chunk.size)
    return digest(plan.limits, ledgers, courses=max(SESSIONS_IN_THE_FAN - chunk.first, 0))
