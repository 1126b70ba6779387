"""Starting and stopping the engine path's worker processes on this machine.

Where Python does not fork, a new worker runs the user's script again to find the strategy. So the
script is hidden from workers that do not need it. Where they need it and cannot safely run it, the
run stays on one core, with a warning.
"""

import ast
import copy
import inspect
import io
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager, nullcontext
from multiprocessing.process import BaseProcess
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple, TypeVar

from .._base.errors import warn
from .._base.text import clip
from ._job import Job

GUARD = 'call simulate under if __name__ == "__main__"'
IMPORTABLE = "define the strategy at the top level of a module that workers can import"

_MOST_ON_WINDOWS = 61
_T = TypeVar("_T")

_starting = threading.RLock()  # Starting a worker briefly changes what all threads share.
_stop: Any = None  # In a worker: the flag that its parent raises to end the run.


class Parcel(NamedTuple):
    """A pickled job, and the modules that it takes to read it."""

    data: bytes
    modules: set[str]


def pack(job: Job) -> Parcel | Exception:
    """Pickle the job, or return the reason why not."""
    file = io.BytesIO()
    modules = set()

    class Packer(pickle.Pickler):
        def reducer_override(self, part: object) -> Any:
            modules.add(str(getattr(part, "__module__", None) or "builtins"))
            return NotImplemented

    try:
        Packer(file).dump(job)
    except Exception as refusal:  # Each object refuses in its own way.
        return refusal
    return Parcel(file.getvalue(), modules)


def start_pool(job: Job, workers: int) -> Executor | None:
    """Start workers that can play the job, or return ``None`` if there can be none."""
    parcel = pack(job)
    if isinstance(parcel, Exception):
        return None
    if multiprocessing.current_process().daemon:  # A daemon may not have children.
        return None
    running = _modules_still_running()
    if "__mp_main__" in running:  # The script has this name when a new worker runs it again.
        sys.exit(f"a worker process cannot start: {GUARD}")

    packages = {name.partition(".")[0] for name in parcel.modules}
    being_imported = running - {"__main__"}
    forks = multiprocessing.get_start_method() == "fork"
    # The user's own code may count on anything that the script sets up. Ours does not.
    has_users_code = bool(packages - {"blackjack_rules", *sys.stdlib_module_names})
    runs_script = has_users_code and not forks
    if being_imported & (parcel.modules | packages):
        # The pool's thread that pickles would wait for the import, and the import for it.
        trouble = f"the strategy's module is still being imported: {GUARD}"
    elif runs_script and "__main__" in running and _script_has_no_guard():
        trouble = f"each worker would run this script again: {GUARD}"
    else:
        pool = _try_pool(parcel, workers, hide_script=not (forks or runs_script))
        if isinstance(pool, Executor):
            return pool
        trouble = pool
    warn(f"simulating on one core, since {trouble}, or pass workers=1")
    return None


def _try_pool(parcel: Parcel, workers: int, hide_script: bool) -> Executor | str:
    """Return a pool in which a worker has loaded the job, or else say what went wrong."""
    with ExitStack() as cleanup:
        try:
            pool = cleanup.enter_context(_Pool(workers, hide_script))
            error = pool.submit(_try_to_unpack, parcel.data).result()
        except Exception as failure:
            return f"workers cannot start ({type(failure).__name__}): in a script, {GUARD}"
        if error is not None:
            return f"workers cannot load the strategy ({error}): {IMPORTABLE}"
        cleanup.pop_all()  # The pool is now the caller's to shut down.
        return pool


def _modules_still_running() -> set[str]:
    """Return the names of the modules whose top level is waiting for this call to return."""
    return {
        frame.f_globals.get("__name__", "")
        for frame, _ in traceback.walk_stack(inspect.currentframe())
        if frame.f_code.co_name == "<module>"
    }


def _script_has_no_guard() -> bool:
    """Tell from its source whether the script's top level never mentions ``"__main__"``.

    That finds the plain case without running anything twice. A trial worker finds the rest.
    """
    script = sys.modules["__main__"]
    file = getattr(script, "__file__", None)
    name = getattr(script.__spec__, "name", "")
    if file is None or name.rpartition(".")[2] == "__main__":
        return False  # Workers run neither a notebook nor a package's __main__.
    try:
        statements = ast.parse(Path(file).read_bytes()).body
    except (OSError, SyntaxError, ValueError):  # There is no source to read.
        return False
    return not any(
        isinstance(node, ast.Constant) and node.value == "__main__"
        for statement in statements
        if not isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)
        for node in ast.walk(statement)
    )


def _context_that_lists(processes: list[BaseProcess]) -> Any:
    """Return the usual multiprocessing context, but one that adds each new process to a list."""
    usual = multiprocessing.get_context()

    def make_process(*args: Any, **options: Any) -> BaseProcess:
        process = usual.Process(*args, **options)
        processes.append(process)
        return process

    context: Any = copy.copy(usual)
    context.Process = make_process
    return context


class _Pool(ProcessPoolExecutor):
    """A pool whose workers drop their work when it is shut down, and end if their parent dies."""

    def __init__(self, workers: int, hide_script: bool) -> None:
        if sys.platform == "win32":
            workers = min(workers, _MOST_ON_WINDOWS)
        self.size = workers
        self._hide_script = hide_script
        self._children: list[BaseProcess] = []
        self._stop = multiprocessing.RawValue("b", 0)
        context = _context_that_lists(self._children)
        super().__init__(workers, context, initializer=_start_worker, initargs=(self._stop,))

    def submit(self, function: Callable[..., _T], /, *args: Any, **options: Any) -> Future[_T]:
        if len(self._children) == self.size:  # Until then, this call starts workers.
            return super().submit(function, *args, **options)
        script = _script_hidden() if self._hide_script else nullcontext()
        with _starting, script, warnings.catch_warnings():
            # The risk is a lock that another thread holds, and the engine takes none. Not to
            # fork would change the report of a strategy that reads the program's state.
            warnings.filterwarnings("ignore", r".*use of fork\(\)", DeprecationWarning)
            try:
                return super().submit(function, *args, **options)
            except OSError:  # Those that did start would wait for work for ever.
                for process in self._children:
                    if process.is_alive():
                        process.kill()
                        process.join()
                raise

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._stop.value = 1
        super().shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def _script_hidden() -> Iterator[None]:
    """New workers run the file behind ``__main__``, so show them a copy that has none."""
    script = sys.modules["__main__"]
    stand_in = ModuleType("__main__")
    vars(stand_in).update(vars(script), __file__=None, __spec__=None)
    try:
        sys.modules["__main__"] = stand_in
        yield
    finally:
        sys.modules["__main__"] = script


# What follows runs in the workers.


def stopped() -> bool:
    """Tell whether the parent has ended the run."""
    return _stop is not None and bool(_stop.value)


def _try_to_unpack(data: bytes) -> str | None:
    """Return why this worker cannot load a pickled job, or ``None`` if it can."""
    try:
        pickle.loads(data)
    except Exception as error:
        return clip(str(error), 200)
    return None


def _start_worker(stop: Any) -> None:
    global _stop
    _stop = stop
    # Ctrl-C reaches the whole process group. The parent reports it; workers just end.
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """End this worker when its parent ends, since a parent that is killed cannot stop it."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
