"""Sharing a run out. It is cut into chunks that depend on the seed alone, never on the workers."""

import multiprocessing
import os
import pickle
import signal
import threading
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import contextmanager
from typing import Any, NamedTuple

from .._model.errors import SimulationError
from .._model.extras import require_extra
from .._model.shuffle import derive_seed
from . import _engine_path
from ._job import Job
from ._report import Path

# Each is under a second's work, so that progress is smooth and a stop is prompt.
CHUNK_ROUNDS: dict[Path, int] = {"engine": 5_000, "compiled": 1_000_000}

_stop: Any = None  # In a worker process: the flag that its parent raises to end the run.


class Chunk(NamedTuple):
    job: Job
    path: Path
    seed: bytes
    rounds: int


def cut_into_chunks(job: Job, path: Path, seed: bytes, rounds: int) -> Iterator[Chunk]:
    size = CHUNK_ROUNDS[path]
    for number, start in enumerate(range(0, rounds, size)):
        yield Chunk(job, path, derive_seed(seed, number), min(size, rounds - start))


def play_chunk(chunk: Chunk) -> list[float]:
    job, path, seed, rounds = chunk
    if path == "engine":
        return _engine_path.play_chunk(job, seed, rounds, lambda: _stop is not None and _stop.value)
    require_extra("fast")
    from . import _kernel

    return _kernel.play_chunk(job, seed, rounds)


def local_cores() -> int:
    usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
    return len(usable) or os.cpu_count() or 1


@contextmanager
def local_executor(job: Job, path: Path, workers: int) -> Iterator[Executor | None]:
    """Start workers on this machine, and leave none behind. ``None`` means: work right here."""
    if workers == 1 or (path == "engine" and not _can_go_to_a_process(job)):
        yield None
    elif path == "compiled":
        # The kernel lets go of the interpreter, so threads do. It is compiled once, up front.
        play_chunk(Chunk(job, path, bytes(8), 0))
        with ThreadPoolExecutor(workers) as threads:
            yield threads
    else:
        stop = multiprocessing.RawValue("b", 0)
        with ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(stop,)) as processes:
            try:
                yield processes
            finally:
                stop.value = 1


def _can_go_to_a_process(job: Job) -> bool:
    if multiprocessing.current_process().daemon:  # It may not have children.
        return False
    try:
        pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError):
        return False
    return True


def _start_worker(stop: Any) -> None:
    global _stop
    _stop = stop
    # Ctrl-C reaches the whole process group. The parent reports it; workers just end.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)


def play_in_order(
    chunks: Iterable[Chunk], executor: Executor | None, at_once: int
) -> Generator[list[float], None, None]:
    """Yield each chunk's tally, with a bounded number submitted so that memory stays flat."""
    if executor is None:
        yield from map(play_chunk, chunks)
        return
    pending: deque[Future[list[float]]] = deque()
    try:
        for chunk in chunks:
            pending.append(executor.submit(play_chunk, chunk))
            if len(pending) >= at_once:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except pickle.PicklingError as error:
        raise SimulationError(f"the strategy cannot be sent to the workers: {error}") from error
    except BrokenExecutor as error:
        raise SimulationError(
            'a worker died. In a script, call simulate under if __name__ == "__main__"; '
            "for a strategy that workers cannot import, pass workers=1"
        ) from error
    finally:
        for future in pending:
            future.cancel()
