"""Telling a caller how far some long work has come.

A public call opens :func:`reporting`. The code beneath it, however deep, cuts whatever work is
left into smaller pieces with :func:`part` and :func:`steps`, and the caller is told as each ends.
The caller's function is kept in a context variable, so it is no part of any cache's key, and
threads do not share it. When nobody is listening, the pieces do nothing.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from contextvars import ContextVar
from typing import TypeAlias, TypeVar

from .errors import InputError

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], object]

_TOTAL = 100_000  # So fine that even an hour's work moves every second.


class _Meter:
    """One call's work, in shares of the whole."""

    def __init__(self, progress: Progress) -> None:
        self.done = 0.0
        self.piece_ends = 1.0  # What will be done once the piece in hand is.
        self._progress, self._told = progress, -1

    def finish_piece(self) -> None:
        self.done = self.piece_ends
        self.tell(min(int(self.done * _TOTAL), _TOTAL - 1))  # Only the call's own end is the total.

    def tell(self, done: int) -> None:
        if done > self._told:
            self._told = done
            with unreported():
                self._progress(done, _TOTAL)


_meter: ContextVar[_Meter | None] = ContextVar("meter", default=None)


@contextmanager
def _using(meter: _Meter | None) -> Iterator[None]:
    before = _meter.set(meter)
    try:
        yield
    finally:
        _meter.reset(before)


@contextmanager
def reporting(progress: Progress | None) -> Iterator[None]:
    """Report a block's work, from none to all. With ``None`` it counts towards any outer call's."""
    if progress is None:
        yield
        return
    if not callable(progress):
        raise InputError(f"progress must be a function, not {type(progress).__name__}")
    meter = _Meter(progress)
    meter.tell(0)
    with _using(meter):
        yield
    meter.tell(_TOTAL)


def unreported() -> AbstractContextManager[None]:
    """Run a user's own code, whose calls to the library are no part of the work in hand."""
    return _using(None) if _meter.get() else nullcontext()


@contextmanager
def part(share: float) -> Iterator[None]:
    """Count a block as a share of *what is left* of the piece in hand. A rough share will do."""
    meter = _meter.get()
    if meter is None:
        yield
        return
    whole_ends = meter.piece_ends
    meter.piece_ends = meter.done + share * (whole_ends - meter.done)
    yield
    meter.finish_piece()
    meter.piece_ends = whole_ends


def steps(members: Collection[T], size: Callable[[T], int] = lambda _: 1) -> Iterator[T]:
    """Yield members whose work, in proportion to their sizes, is the rest of the piece in hand."""
    if _meter.get() is None:
        yield from members
        return
    left = sum(map(size, members))
    for member in members:
        with part(size(member) / max(left, 1)):
            yield member
        left -= size(member)
