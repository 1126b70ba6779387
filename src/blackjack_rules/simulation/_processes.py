"""Worker processes on this machine, however Python starts them and whatever program calls."""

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
    file, modules = io.BytesIO(), set()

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
    process = multiprocessing.current_process()
    parcel = pack(job)
    if isinstance(parcel, Exception) or process.daemon:  # A daemon may not have children.
        return None
    if getattr(process, "_inheriting", False):  # This is a new worker, running the script again.
        sys.exit(f"a worker process cannot start: {GUARD}")

    packages = {name.partition(".")[0] for name in parcel.modules}
    forks = multiprocessing.get_start_method() == "fork"
    # The user's own code may count on anything that the script sets up. Ours does not.
    runs_script = not forks and bool(packages - {"blackjack_rules", *sys.stdlib_module_names})
    if any(map(_is_being_imported, parcel.modules | packages)):
        trouble = f"the strategy's module is still being imported: {GUARD}"
    elif runs_script and _script_has_no_guard():
        trouble = f"each worker would run this script again: {GUARD}"
    else:
        with ExitStack() as stack:
            try:
                pool = stack.enter_context(_Pool(workers, hide_script=not (forks or runs_script)))
                error = pool.submit(_try_to_unpack, parcel.data).result()
            except Exception as failure:
                trouble = f"workers cannot start ({type(failure).__name__}): in a script, {GUARD}"
            else:
                if error is None:
                    stack.pop_all()
                    return pool
                trouble = f"workers cannot load the strategy ({error}): {IMPORTABLE}"
    warn(f"simulating on one core, since {trouble}, or pass workers=1")
    return None


def _is_being_imported(name: str) -> bool:
    """If so, the pool's thread that pickles would wait for the import, and the import for it."""
    spec = getattr(sys.modules.get(name), "__spec__", None)
    return getattr(spec, "_initializing", False)


def _script_has_no_guard() -> bool:
    """Tell the plain case without running anything twice. A trial worker finds the rest."""
    script = vars(sys.modules["__main__"])
    name = getattr(script.get("__spec__"), "name", "")
    if "__file__" not in script or name.rpartition(".")[2] == "__main__":
        return False  # Workers run neither a notebook nor a package's __main__.
    top_levels = [
        frame.f_code
        for frame, _ in traceback.walk_stack(sys._getframe())
        if frame.f_globals is script and frame.f_code.co_name == "<module>"
    ]
    return bool(top_levels) and "__main__" not in top_levels[-1].co_consts


class _Pool(ProcessPoolExecutor):
    def __init__(self, workers: int, hide_script: bool) -> None:
        if sys.platform == "win32":
            workers = min(workers, _MOST_ON_WINDOWS)
        self._workers = workers
        self._hide_script = hide_script
        self._stop = multiprocessing.RawValue("b", 0)
        super().__init__(workers, initializer=_start_worker, initargs=(self._stop,))

    def submit(self, function: Callable[..., _T], /, *args: Any, **options: Any) -> Future[_T]:
        if len(self._processes) == self._workers:  # Until then, this call starts workers.
            return super().submit(function, *args, **options)
        script = _script_hidden() if self._hide_script else nullcontext()
        with _starting, script, warnings.catch_warnings():
            # The risk is a lock that another thread holds, and the engine takes none. Not to
            # fork would change the report of a strategy that reads the program's state.
            warnings.filterwarnings("ignore", r".*use of fork\(\)", DeprecationWarning)
            try:
                return super().submit(function, *args, **options)
            except OSError:  # Those that did start would wait for work for ever.
                for process in list(self._processes.values()):
                    process.kill()
                    process.join()
                raise

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._stop.value = 1
        super().shutdown(wait, cancel_futures=cancel_futures)


@contextmanager
def _script_hidden() -> Iterator[None]:
    """New workers run the file behind ``__main__``, so show them a copy that has none."""
    script, copy = sys.modules["__main__"], ModuleType("__main__")
    vars(copy).update(vars(script), __file__=None, __spec__=None)
    try:
        sys.modules["__main__"] = copy
        yield
    finally:
        sys.modules["__main__"] = script


# What follows runs in the workers.


def stopped() -> bool:
    return _stop is not None and bool(_stop.value)


def _try_to_unpack(data: bytes) -> str | None:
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
    """A parent that is killed cannot stop its workers."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
