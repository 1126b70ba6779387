"""Index plays: departures from a chart, each from some count on."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, final, overload

import attrs

from .._base import checks, documents, sheets
from .._base.actions import Action
from .._base.errors import InputError
from .._base.records import Record
from .._base.text import show
from ..strategy import Chart, _files
from ..strategy._changes import Change, changed, read_change
from . import _play_files
from ._scale import HIGHEST_COUNT

INSURANCE = "insurance"


@attrs.frozen(init=False, slots=False)
class IndexPlay(Record):
    """One departure from a chart.

    >>> print(IndexPlay("16", "T", "stand", 0))
    hard 16 against 10: stand from 0

    A play takes the place of the chart's, but for a surrender, unless ``instead_of`` is given.
    """

    row: str
    """The chart's row, such as ``"hard 16"``, or ``"insurance"``."""
    upcard: str
    """The chart's column, such as ``"10"`` or ``"A"``."""
    action: Action
    """What to play."""
    index: int
    """The count at which the play changes."""
    below: bool
    """Whether it is played below that count, and not from it upwards."""
    instead_of: Action | None
    """The chart's play that it goes before. Any that the chart prefers to that one still stand."""
    total: int | None
    """In a ``keep`` row, the total to keep or replace."""
    gain: float = attrs.field(eq=False)
    """What it adds to an average round, in base bets, where :func:`index_plays` has found that."""

    def __init__(
        self,
        row: str,
        upcard: str | int,
        action: Action | str,
        index: int,
        *,
        below: bool = False,
        instead_of: Action | str | None = None,
        total: int | None = None,
        gain: float = 0.0,
    ) -> None:
        index = checks.whole_number(index, "an index", -HIGHEST_COUNT, HIGHEST_COUNT)
        if not isinstance(gain, Real):
            raise InputError(f"gain must be a number, not {show(gain)}")
        if str(row).strip().lower() in (INSURANCE, "insure"):
            is_insurance = (str(upcard).upper(), str(action).lower()) == ("A", "insure")
            if not is_insurance or below or instead_of or total:
                raise InputError(
                    "insurance is written IndexPlay('insurance', 'A', 'insure', index)"
                )
            self.__attrs_init__(
                INSURANCE, "A", Action.INSURE, index, False, None, None, float(gain)
            )
            return
        change = read_change(row, upcard, action, instead_of, total)
        names = str(change.row), change.column_name, change.action
        self.__attrs_init__(
            *names, index, checks.flag(below, "below"), change.instead_of, change.total, float(gain)
        )

    def __str__(self) -> str:
        total = f" {self.total}" * bool(self.total)
        instead = f" instead of {self.instead_of}" * bool(self.instead_of)
        when = f"{'below' if self.below else 'from'} {self.index:+}".replace("+0", "0")
        return f"{self.row} against {self.upcard}: {self.action}{total}{instead} {when}"


@final
class IndexPlays(Sequence[IndexPlay]):
    """Some index plays, in order. Immutable and hashable; a slice is another of them.

    >>> from blackjack_rules import Rules
    >>> from blackjack_rules.strategy import basic_strategy
    >>> plays = IndexPlays.from_csv("row,upcard,action,index\\nhard 12,3,stand,2")
    >>> plays.chart_at(basic_strategy(Rules()), 2).choose("T 2", "3", ["hit", "stand"])
    <Action.STAND: 'stand'>
    """

    def __init__(self, plays: Iterable[IndexPlay] = ()) -> None:
        self._plays = tuple(
            checks.instance(p, IndexPlay, "each play") for p in checks.items(plays, "plays")
        )
        self._insurance = min((p.index for p in self._plays if p.row == INSURANCE), default=None)
        self._hash = hash(self._plays)

    def chart_at(self, chart: Chart, count: float) -> Chart:
        """Return a chart with the plays that hold at a count. A fraction is rounded down."""
        if not isinstance(count, Real) or math.isnan(count):
            raise InputError(f"a count must be a number, not {show(count)}")
        whole = math.floor(max(-HIGHEST_COUNT - 1, min(count, HIGHEST_COUNT)))
        return (
            _chart_at(self, checks.instance(chart, Chart, "chart"), whole) if self._plays else chart
        )

    @staticmethod
    def load(path: documents.Path) -> "IndexPlays":
        """Read a CSV file with the columns of :meth:`to_csv`. Only the first four are needed.

        :raises ChartError: With the line and the cause of every play that cannot be read.
        """
        data, source = _files.load(path, _play_files.LARGEST_FILE)
        return IndexPlays(_play_files.read(data, IndexPlay, source))

    @staticmethod
    def from_csv(text: str | bytes) -> "IndexPlays":
        """Read the contents of a file, as :meth:`load` does."""
        return IndexPlays(_play_files.read(text, IndexPlay))

    def save(self, path: documents.Path) -> None:
        """Write a CSV file, in place of any that is there."""
        _files.save(path, self.to_csv())

    def to_csv(self) -> str:
        """Return the plays as CSV, with a column for each field."""
        rows = (attrs.astuple(play, filter=lambda field, _: field.name != "below") for play in self)
        lines = (
            (*row[:4], "below" if play.below else "from", *row[4:])
            for play, row in zip(self, rows, strict=True)
        )
        return sheets.as_csv([_play_files.COLUMNS, *lines])

    @overload
    def __getitem__(self, index: int) -> IndexPlay: ...
    @overload
    def __getitem__(self, index: slice) -> "IndexPlays": ...
    def __getitem__(self, index: int | slice) -> "IndexPlay | IndexPlays":
        return IndexPlays(self._plays[index]) if isinstance(index, slice) else self._plays[index]

    def __iter__(self) -> Iterator[IndexPlay]:
        return iter(self._plays)

    def __len__(self) -> int:
        return len(self._plays)

    def __eq__(self, other: object) -> bool:
        return self._plays == other._plays if isinstance(other, IndexPlays) else NotImplemented

    def __hash__(self) -> int:
        return self._hash

    def __str__(self) -> str:
        return "\n".join(map(str, self))

    def __repr__(self) -> str:
        return f"<IndexPlays: {len(self)} plays>"

    def __reduce__(self) -> tuple[Any, ...]:
        return IndexPlays, (self._plays,)


def changes_at(plays: IndexPlays, count: int) -> tuple[Change, ...]:
    """Return the changes that hold at a count, those of the furthest index last."""
    holding = (p for p in plays if p.row != INSURANCE and (count < p.index) == p.below)
    return tuple(map(_change_of, sorted(holding, key=lambda play: -abs(play.index - count))))


@lru_cache(maxsize=4096)
def _change_of(play: IndexPlay) -> Change:
    return read_change(play.row, play.upcard, play.action, play.instead_of, play.total)


@lru_cache(maxsize=256)
def _chart_at(plays: IndexPlays, chart: Chart, count: int) -> Chart:
    return changed(chart, changes_at(plays, count))
