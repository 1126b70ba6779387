"""Choosing a path, and sharing a run out among threads, processes or the caller's executor.

What a chunk of a run plays depends on the seed alone, so the workers never change the report.
"""

import os
import pickle
import signal
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import AbstractContextManager, nullcontext
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from .. import __version__
from .._base import checks
from .._base.errors import BlackjackError, InputError, MissingExtraError, SimulationError
from .._base.extras import require_extra
from .._base.text import show

T = TypeVar("T")
Path: TypeAlias = Literal["engine", "compiled"]

# Each is under a second's work, so that progress is smooth and a stop is prompt.
CHUNK_ROUNDS: dict[Path, int] = {"engine": 5_000, "compiled": 1_000_000}

_WORKERS_OF_AN_EXECUTOR = 64
_HOW_TO_SEND = (
    "Define each function at the top level of a module, or pass "
    "executor=loky.get_reusable_executor(), which can send any; or pass no workers and no executor"
)


class Chunk(NamedTuple):
    """Some of a run's rounds, or some of its sessions."""

    first: int
    size: int


def choose_path(asked: object, needs_engine: str | None) -> Path:
    """Return the path that was asked for, or for ``auto`` the fastest that can play.

    ``needs_engine`` names whatever in the run the compiled path cannot play.
    """
    if asked not in ("auto", "engine", "compiled"):
        raise InputError(f"path must be 'auto', 'engine' or 'compiled', not {show(asked)}")
    if asked == "compiled" and needs_engine:
        raise InputError(f"the compiled path cannot play {needs_engine}: pass path='engine'")
    if asked == "engine" or needs_engine:
        return "engine"
    try:
        require_extra("fast")
    except MissingExtraError:
        if asked == "compiled":
            raise
        return "engine"
    return "compiled"


def read_progress(progress: Callable[[int, int], object] | None) -> Callable[[int, int], object]:
    """Return the function to tell of progress, which does nothing if the caller gave none."""
    if not (progress is None or callable(progress)):
        raise InputError(f"progress must be a function, not {type(progress).__name__}")
    return (lambda done, total: None) if progress is None else progress


class Workers:
    """What plays a run's chunks: this thread, a pool on this machine, or the caller's executor."""

    def __init__(self, path: Path, workers: int | None, executor: Executor | None) -> None:
        if not (executor is None or hasattr(executor, "submit")):
            raise InputError(f"executor must be an Executor, not {type(executor).__name__}")
        if workers is None and executor is not None:
            workers = _WORKERS_OF_AN_EXECUTOR
        elif workers is None:  # A new process may run the user's script again, and a thread cannot.
            workers = _local_cores() if path == "compiled" else 1
        self._path = path
        self._number = checks.whole_number(workers, "workers", 1, 100_000)
        self._executor = executor

    def results(
        self, play: Callable[[Chunk], T], chunks: Iterable[Chunk], most_chunks: int
    ) -> Generator[T, None, None]:
        """Yield what each chunk gives, in order. Closing this leaves no local worker behind."""
        number = min(self._number, most_chunks)
        if number == 1 and self._executor is None:
            yield from map(play, chunks)
            return
        pending: deque[Future[T]] = deque()
        with self._pool(play, number) as pool:
            try:
                for chunk in chunks:
                    pending.append(pool.submit(_play_if_same_release, __version__, play, chunk))
                    if len(pending) >= 2 * number:  # So that memory stays flat.
                        yield pending.popleft().result()
                while pending:
                    yield pending.popleft().result()
            except Exception as error:
                if advice := _explain(error, pool, play):
                    raise SimulationError(advice) from error
                raise
            finally:
                for future in pending:
                    future.cancel()

    def _pool(self, play: Callable[[Chunk], T], number: int) -> AbstractContextManager[Executor]:
        if self._executor is not None:
            return nullcontext(self._executor)
        if self._path == "compiled":  # The kernel lets go of the interpreter, so threads do.
            play(Chunk(0, 0))  # This compiles it, once and where Ctrl-C can stop that.
            return ThreadPoolExecutor(number)
        # Ctrl-C reaches the workers too. They just end, and leave it to this process to say so.
        on_ctrl_c = signal.SIGINT, signal.SIG_DFL
        return ProcessPoolExecutor(number, initializer=signal.signal, initargs=on_ctrl_c)


def _local_cores() -> int:
    """Return how many cores this process may use."""
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


def _play_if_same_release(release: str, play: Callable[[Chunk], T], chunk: Chunk) -> T:
    """Play a chunk in a worker. Another release may lay its sums out in another way."""
    if release != __version__:
        raise SimulationError(
            f"a worker has blackjack-rules {__version__}: install {release} there"
        )
    return play(chunk)


def _explain(error: Exception, executor: Executor, play: object) -> str | None:
    """Say what to do about an executor's failure, if it is of a known kind."""
    if isinstance(error, BlackjackError):
        return None
    # A fork server that dies shows only as a lost connection.
    lost = (ConnectionError, EOFError) if isinstance(executor, ProcessPoolExecutor) else ()
    if isinstance(error, (BrokenExecutor, *lost)):
        return (
            f'a worker died. In a script, simulate under if __name__ == "__main__". {_HOW_TO_SEND}'
        )
    try:  # Only now, since threads need no pickle and some executors can send what it cannot.
        pickle.dumps(play)
    except Exception as refusal:  # Each object refuses in its own way.
        if isinstance(error, (pickle.PicklingError, type(refusal))):
            return f"a function cannot be sent to the workers ({error}). {_HOW_TO_SEND}"
    return None
