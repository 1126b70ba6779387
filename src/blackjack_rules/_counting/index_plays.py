"""Index plays: departures from a chart, each from some count on."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import Any, final, overload

import attrs

from .._base import checks, documents
from .._base.errors import InputError, warn
from .._base.text import show
from .._display import sheets
from .._display.rows import Row, with_columns
from .._options.rules import Rules
from .._values.actions import Action
from ..strategy import Chart
from ..strategy._for_counting import (
    Change,
    Stage,
    cell_after,
    cell_in,
    changed,
    load,
    played_before,
    read_change,
    save,
)
from . import index_files
from .true_count import HIGHEST_COUNT

INSURANCE = "insurance"


@with_columns
@attrs.frozen(init=False, slots=False)
class IndexPlay(Row):
    """One departure from a chart, which is made on one side of a given count.

    >>> print(IndexPlay("16", "T", "stand", 0))
    hard 16 against 10: stand from 0

    The play replaces what the chart says for that cell. But if the chart says to surrender, the
    hand still surrenders, unless you pass ``instead_of="surrender"``.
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
    """Whether the play is made below the index. Otherwise it is made at the index and above."""
    instead_of: Action | None
    """The chart's play that this one replaces. Any play that the chart prefers still comes first.

    Suppose that a cell says "surrender, or else hit". A stand instead of a hit changes it to
    "surrender, or else stand".
    """
    total: int | None
    """In a ``keep`` row, the total that the Power Double card has made. Otherwise ``None``."""
    gain: float = attrs.field(eq=False)
    """What the play adds to an average round, in base bets, if :func:`index_plays` found it."""
    boundary: bool = False
    """Whether the index also decides the play on its other side, as in published tables.

    For example, "stand from +2" then also means "do not stand below +2", even if the chart says to
    stand. A hit that is a boundary may also replace the chart's surrender.
    """

    _FORMATS = dict.fromkeys(["gain"], "z.6f")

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
        boundary: bool = False,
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
        if boundary and (change.total or change.row.stage >= Stage.DOUBLED):
            raise InputError(
                f"a play in {change.row} cannot be a boundary: write one for each side"
            )
        self.__attrs_init__(
            str(change.row),
            change.column_name,
            change.action,
            index,
            checks.flag(below, "below"),
            change.instead_of,
            change.total,
            float(gain),
            checks.flag(boundary, "boundary"),
        )

    def __str__(self) -> str:
        total = f" {self.total}" if self.total else ""
        instead = f" instead of {self.instead_of}" if self.instead_of else ""
        when = f"{self._when} {self.index:+}".replace("+0", "0")
        return f"{self.row} against {self.upcard}: {self.action}{total}{instead} {when}"

    @property
    def _when(self) -> str:
        side = "below" if self.below else "from"
        return f"only {side}" if self.boundary else side


@final
class IndexPlays(Sequence[IndexPlay]):
    """A sequence of :class:`IndexPlay`, such as :func:`index_plays` returns.

    It is immutable and hashable. A slice, such as ``plays[:20]``, is an ``IndexPlays`` too.

    >>> from blackjack_rules import Rules
    >>> from blackjack_rules.strategy import basic_strategy
    >>> plays = IndexPlays.from_csv("row,upcard,action,index\\nhard 12,3,stand,2")
    >>> plays.chart_at(basic_strategy(Rules()), 2).choose("T 2", "3", ["hit", "stand"])
    <Action.STAND: 'stand'>
    """

    def __init__(self, plays: Iterable[IndexPlay] = ()) -> None:
        self._plays = tuple(
            checks.instance(play, IndexPlay, "each play") for play in checks.items(plays, "plays")
        )
        insurance_indices = [play.index for play in self._plays if play.row == INSURANCE]
        self._insurance = min(insurance_indices, default=None)
        self._hash = hash(self._plays)
        self._checked: set[int] = set()  # The hashes of charts, so that each warns only once.

    def chart_at(self, chart: Chart, count: float) -> Chart:
        """Return a copy of a chart, changed by the plays that apply at a count.

        A count that is not whole is rounded down. You get a warning if the chart already makes
        one of the plays at every count.

        :raises InputError: If a play could never be made, since the chart prefers another.
        """
        if not isinstance(count, Real) or math.isnan(count):
            raise InputError(f"a count must be a number, not {show(count)}")
        whole = math.floor(max(-HIGHEST_COUNT - 1, min(count, HIGHEST_COUNT)))
        if not self._plays:
            return chart
        checks.instance(chart, Chart, "chart")
        if hash(chart) not in self._checked:
            _check_idle_plays(self, chart)
            self._checked.add(hash(chart))
        return _chart_at(self, chart, whole)

    @staticmethod
    def load(
        path: documents.Path,
        *,
        rules: Rules | None = None,
        columns: Mapping[str, str] | None = None,
    ) -> "IndexPlays":
        """Read a file of CSV or Markdown, as :meth:`save` writes it or as people publish it.

        Published tables often do not say on which side of its index a play is made. The index is
        then read as the :attr:`~IndexPlay.boundary` between two plays.

        :param path: The file.
        :param rules: The game that the plays are for. A play that it does not allow is refused.
        :param columns: Maps a heading of the file's own to one of the library's, as in
            ``{"Trigger": "index"}``. A column that is mapped to ``"notes"`` is not read.
        :raises ChartError: If a line holds a play and cannot be read. The error names the line.
        """
        data, source = load(path)
        return IndexPlays(index_files.read(data, IndexPlay, rules, columns, source))

    @staticmethod
    def from_csv(
        text: str | bytes, *, rules: Rules | None = None, columns: Mapping[str, str] | None = None
    ) -> "IndexPlays":
        """Read plays from text or bytes, as :meth:`load` reads a file."""
        return IndexPlays(index_files.read(text, IndexPlay, rules, columns, None))

    def save(self, path: documents.Path) -> None:
        """Write the plays to a CSV file, replacing the file if it exists."""
        save(path, self.to_csv())

    def to_csv(self) -> str:
        """Return the plays as CSV text, with a row for each play."""
        lines = (
            (
                play.row,
                play.upcard,
                play.action,
                play.index,
                play._when,
                play.instead_of,
                play.total,
                play.gain,
            )
            for play in self
        )
        return sheets.as_csv([index_files.COLUMNS, *lines])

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

    def _repr_html_(self) -> str:
        return IndexPlay._rows(self)._repr_html_()

    def __repr__(self) -> str:
        return f"<IndexPlays: {len(self)} plays>"

    def __reduce__(self) -> tuple[Any, ...]:
        return IndexPlays, (self._plays,)


def changes_at(plays: Sequence[IndexPlay], count: int) -> tuple[Change, ...]:
    """Return the changes that hold at a count, those of the nearest index last."""
    stands = {(play.row, play.upcard, play.index) for play in plays if play.action is Action.STAND}
    changes = []
    for play in sorted(plays, key=lambda play: -abs(play.index - count)):
        if play.row == INSURANCE:
            continue
        change = _change_of(play)
        is_made = count < play.index if play.below else count >= play.index
        if is_made:
            # A hit that shares its index with a stand borders on that, and not on a surrender.
            is_alone = not play.instead_of and (play.row, play.upcard, play.index) not in stands
            ends_surrender = play.boundary and play.action is Action.HIT and is_alone
            changes.append(change._replace(ends_surrender=ends_surrender))
        elif play.boundary:
            opposite = _across_the_boundary(change)
            if opposite:
                changes.append(opposite)
    return tuple(changes)


def _across_the_boundary(change: Change) -> Change | None:
    """Return the change that keeps a play from being made, if there is another to make."""
    if change.instead_of and change.action in (Action.HIT, Action.STAND):
        return change._replace(action=change.instead_of, instead_of=change.action)
    return None if change.action is Action.HIT else change._replace(withdraws=True)


def _check_idle_plays(plays: IndexPlays, chart: Chart) -> None:
    """Refuse a play that is never made, and warn of one that the chart makes anyway."""
    by_cell: dict[tuple[str, str], list[IndexPlay]] = {}
    for play in plays:
        if play.row != INSURANCE:
            by_cell.setdefault((play.row, play.upcard), []).append(play)
    idle = [play for alike in by_cell.values() for play in _idle_among(alike, chart)]
    for play in idle:
        if rival := played_before(chart, _change_of(play)):
            raise InputError(
                f"the index play '{play}' would change nothing, since this chart prefers to "
                f"{rival}: give it instead_of='{rival}', or remove it"
            )
    if idle:
        more = f", nor do {len(idle) - 1} more" if len(idle) > 1 else ""
        warn(
            f"the index play '{idle[0]}' changes nothing in this chart{more}: "
            "the chart makes that play at every count"
        )


def _idle_among(plays: list[IndexPlay], chart: Chart) -> Iterator[IndexPlay]:
    """Yield those of one cell's plays that change neither the cell nor what others make of it."""
    plain = cell_in(chart, _change_of(plays[0]))
    counts = {count for play in plays for count in (play.index - 1, play.index)}
    cells = {plain, *(cell_after(plain, changes_at(plays, count)) for count in counts)}
    for play in plays:
        sides = [changes_at([play], count) for count in (play.index - 1, play.index)]
        if all(cell_after(cell, changes) == cell for cell in cells for changes in sides):
            yield play


@lru_cache(maxsize=4096)
def _change_of(play: IndexPlay) -> Change:
    return read_change(play.row, play.upcard, play.action, play.instead_of, play.total)


@lru_cache(maxsize=256)
def _chart_at(plays: IndexPlays, chart: Chart, count: int) -> Chart:
    return changed(chart, changes_at(plays, count))
