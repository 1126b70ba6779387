"""Sharing a run out among threads, processes or the caller's executor.

The run is cut into chunks that depend on the seed alone, so the workers never change the report.
"""

import os
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import AbstractContextManager, nullcontext
from pickle import PicklingError
from typing import NamedTuple

from .._base.errors import BlackjackError, SimulationError
from .._base.extras import require_extra
from .._values.shuffle import derive_seed
from . import _engine_path, _processes
from ._job import Job
from ._report import Path

# Each is under a second's work, so that progress is smooth and a stop is prompt.
CHUNK_ROUNDS: dict[Path, int] = {"engine": 5_000, "compiled": 1_000_000}


class Chunk(NamedTuple):
    """A piece of a run, which starts with a new shoe and has a seed of its own."""

    job: Job
    path: Path
    seed: bytes
    rounds: int


def cut_into_chunks(job: Job, path: Path, seed: bytes, rounds: int) -> Iterator[Chunk]:
    size = CHUNK_ROUNDS[path]
    for number, start in enumerate(range(0, rounds, size)):
        yield Chunk(job, path, derive_seed(seed, number), min(size, rounds - start))


def play_chunk(chunk: Chunk) -> list[float]:
    """Play a chunk on its path, and return its tally."""
    job, path, seed, rounds = chunk
    if path == "engine":
        return _engine_path.play_chunk(job, seed, rounds, _processes.stopped)
    require_extra("fast")
    from ._compiled import kernel

    return kernel.play_chunk(job, seed, rounds)


def local_cores() -> int:
    """Return how many cores this process may use."""
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


def local_executor(job: Job, path: Path, workers: int) -> AbstractContextManager[Executor | None]:
    """Start workers on this machine, and leave none behind. ``None`` means: work right here."""
    if workers == 1:
        return nullcontext()
    if path == "engine":
        return _processes.start_pool(job, workers) or nullcontext()
    # The kernel lets go of the interpreter, so threads do. It is compiled once, up front.
    play_chunk(Chunk(job, path, bytes(8), 0))
    return ThreadPoolExecutor(workers)


def play_in_order(
    chunks: Iterable[Chunk], executor: Executor | None, at_once: int
) -> Generator[list[float], None, None]:
    """Yield each chunk's tally, with a bounded number submitted so that memory stays flat."""
    if executor is None:
        yield from map(play_chunk, chunks)
        return
    pending: deque[Future[list[float]]] = deque()
    chunk = None
    try:
        for chunk in chunks:
            pending.append(executor.submit(play_chunk, chunk))
            if len(pending) >= at_once:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except Exception as error:
        advice = None if chunk is None else _explain(error, executor, chunk.job)
        if advice:
            raise SimulationError(advice) from error
        raise
    finally:
        for future in pending:
            future.cancel()


def _explain(error: Exception, executor: Executor, job: Job) -> str | None:
    """Say what to do about an executor's failure, if it is of a known kind."""
    if isinstance(error, BlackjackError):
        return None
    # A fork server that dies shows only as a lost connection.
    lost = (ConnectionError, EOFError) if isinstance(executor, ProcessPoolExecutor) else ()
    if isinstance(error, (BrokenExecutor, *lost)):
        return (
            f"a worker died. In a script, {_processes.GUARD}; {_processes.IMPORTABLE}; "
            "or pass workers=1 and no executor"
        )
    # Asked only now, since threads need no pickle and some executors can send what it cannot.
    refusal = _processes.pack(job)
    if isinstance(error, PicklingError) or type(error) is type(refusal):
        return (
            f"the strategy cannot be sent to the workers ({error}): {_processes.IMPORTABLE}, "
            "or pass no executor"
        )
    return None
