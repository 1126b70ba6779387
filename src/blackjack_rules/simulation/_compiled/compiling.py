"""Compiling with Numba, through a cache on disk that can be neither stale nor damaged.

Numba watches only the file that a function is in, though it compiles in constants and functions
from others, and it loads machine code unchecked. So a cache here is named after all of the
library's source, and is used only while it matches the checksum that is kept beside it.
"""

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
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
                except Exception:  # A cache can fail in any way. A fault of ours fails again.
                    self._machine_code = numba.njit(nogil=True, **_OPTIONS)(self._function)
        self._machine_code(*arguments)


def _through_cache(function: Callable[..., None], types: tuple[Any, ...]) -> Callable[..., None]:
    """Load a function's machine code from a sound cache, or else compile it and cache that."""
    sources = sorted(_LIBRARY.rglob("*.py"))
    if not sources:
        raise FileNotFoundError("there is no source to name the cache after")
    name = f"{function.__name__}_{_checksum(sources)}"
    function.__qualname__ = name  # Numba names the cache's files after this.
    compiled: Any = numba.njit(cache=True, nogil=True, **_OPTIONS)(function)
    folder = Path(compiled.stats.cache_path)
    checksum_file = folder / f"kernel.{name}.checksum"

    def checksum_of_cache() -> str:
        return _checksum(sorted(folder.glob(f"*.{name}-*.nb[ic]")))

    if not (checksum_file.exists() and checksum_file.read_bytes() == checksum_of_cache().encode()):
        for path in folder.glob(f"*.{function.__name__}*"):  # Other releases' files go too.
            path.unlink(missing_ok=True)
    compiled.compile(types)
    if compiled.stats.cache_misses:
        with suppress(OSError):
            checksum_file.write_text(checksum_of_cache())
    machine_code: Callable[..., None] = compiled
    return machine_code


def _checksum(paths: Iterable[Path]) -> str:
    return sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:24]
