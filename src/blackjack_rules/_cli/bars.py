"""Progress bars. They go to standard error, show only on a terminal, and are wiped at the end."""

import shutil
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .._base.progress import reporting

_WIDTH = 30


def bar(done: int, total: int, label: str) -> str:
    filled = ("#" * (_WIDTH * done // total)).ljust(_WIDTH, "-")
    tenths = 1000 * done // total  # So that work of hours is seen to move.
    percent = "100" if done == total else f"{tenths / 10:4.1f}"
    return f"[{filled}] {percent}% {label}"


@contextmanager
def progress_bar(label: str) -> Iterator[None]:
    """Draw the progress of the analysis that a block asks for."""
    with status_line() as show, reporting(lambda done, total: show(bar(done, total, label))):
        yield


@contextmanager
def status_line() -> Iterator[Callable[[str], None]]:
    """Give a way to rewrite one line, which makes way for any warning."""
    shown, show_warning = "", warnings.showwarning

    def show(text: str) -> None:
        nonlocal shown
        if text != shown and sys.stderr.isatty():
            shown = text
            room = shutil.get_terminal_size().columns - 1  # A line that wraps cannot be rewritten.
            print(f"\r{text[:room]}\x1b[K", end="", file=sys.stderr, flush=True)

    def wipe_and_warn(*details: Any, **more: Any) -> None:
        show("")
        show_warning(*details, **more)

    warnings.showwarning = wipe_and_warn
    try:
        yield show
    finally:
        warnings.showwarning = show_warning
        show("")
