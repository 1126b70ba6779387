"""Compiling with Numba, through a cache on disk that cannot go stale.

Numba watches only the file that a function is in, though it compiles in constants and functions
from others. So a cache here is named after all of the library's source.
"""

import threading
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Nothing compiled here allocates, and counting references to the tables would triple the time.
_OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
_LIBRARY = Path(__file__).parents[2]


def inlined(function: F) -> F:
    """Let compiled code call a function, which stays plain Python for every other caller."""
    register_jitable(forceinline=True, **_OPTIONS)(function)
    return function


def called(function: F) -> F:
    """Like :func:`inlined`, for a function that is seldom needed and so is not copied in."""
    register_jitable(**_OPTIONS)(function)
    return function


class Compiled:
    """A function that is compiled at its first call. Every call must pass the same types."""

    def __init__(self, function: Callable[..., None]) -> None:
        self._function = function
        self._lock = threading.Lock()
        self._machine_code: Callable[..., None] | None = None

    def __call__(self, *arguments: object) -> None:
        with self._lock:
            if self._machine_code is None:
                types = tuple(map(numba.typeof, arguments))
                try:
                    self._machine_code = _through_cache(self._function, types)
                except Exception:  # There may be nowhere to write. A fault of ours fails again.
                    self._machine_code = numba.njit(nogil=True, **_OPTIONS)(self._function)
        self._machine_code(*arguments)


def _through_cache(function: Callable[..., None], types: tuple[Any, ...]) -> Callable[..., None]:
    """Load a function's machine code from the cache, or else compile it and cache that."""
    sources = sorted(_LIBRARY.rglob("*.py"))
    if not sources:
        raise FileNotFoundError("there is no source to name the cache after")
    digest = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:24]
    function.__qualname__ = f"{function.__name__}_{digest}"  # Numba names its files after this.
    compiled: Any = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    for path in Path(compiled.stats.cache_path).glob(f"*.{function.__name__}_*"):
        if digest not in path.name:  # It was compiled from other source.
            path.unlink(missing_ok=True)
    compiled.compile(types)
    machine_code: Callable[..., None] = compiled
    return machine_code
