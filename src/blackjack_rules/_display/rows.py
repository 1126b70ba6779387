"""Results that are tables: they show in a notebook, fill a data frame and write CSV."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar, Self, SupportsIndex, TypeVar, overload

import attrs

from .._base.records import Record
from .._base.text import clip, printable
from . import sheets

_ROWS_IN_A_REPR = 3
_WIDEST_CELL = 60


class _Row(Record):
    """The base of an attrs class whose fields are a table's columns."""

    _FORMATS: ClassVar[Mapping[str, str]] = {}  # How a column's floats are shown to people.

    @classmethod
    def _rows(cls, rows: Iterable[Self] = ()) -> "Rows[Self]":
        """Make a table of these rows. Pickles call this, so its name must stay."""
        table = Rows(rows)
        table._kind = cls
        return table

    def _brief(self) -> str:
        """Return a few words that stand for the row in its table's repr."""
        return str(self)

    def _for_a_file(self, column: str) -> object:
        """Return what a CSV holds for a field."""
        return getattr(self, column)


Row = _Row  # The class's own name is private, since it is a base of public classes.
R = TypeVar("R", bound=_Row, covariant=True)


def with_columns(kind: type[R]) -> type[R]:
    """Let data frames see a row's fields. They know dataclasses, and nothing of attrs."""
    # This adds the list of fields that they look for, and no behaviour.
    return dataclasses.dataclass(init=False, repr=False, eq=False, match_args=False)(kind)


class Rows(tuple[R, ...]):
    """A tuple of records of one kind, which is also a table."""

    _kind: type[_Row] | None = None  # It gives an empty table its columns.

    def to_csv(self) -> str:
        """Return the rows as CSV, unrounded, with a column for each field."""
        columns = self._columns()
        lines = ([row._for_a_file(name) for name in columns] for row in self)
        return sheets.as_csv([columns, *lines])

    @overload
    def __getitem__(self, place: SupportsIndex, /) -> R: ...
    @overload
    def __getitem__(self, place: slice, /) -> "Rows[R]": ...
    def __getitem__(self, place: SupportsIndex | slice, /) -> "R | Rows[R]":
        if not isinstance(place, slice):
            return super().__getitem__(place)
        some = Rows(super().__getitem__(place))
        some._kind = self._row_kind()
        return some

    def __str__(self) -> str:
        return sheets.as_text(self._cells())

    def _repr_html_(self) -> str:
        return sheets.as_html(self._cells())

    def __repr__(self) -> str:
        first = [clip(printable(row._brief()), _WIDEST_CELL) for row in self[:_ROWS_IN_A_REPR]]
        first += ["..."] * (len(self) > len(first))
        size = "1 row" if len(self) == 1 else f"{len(self)} rows"
        return f"<{size}: {'; '.join(first)}>" if first else f"<{size}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle names only public classes, and this is not one.
        kind = self._row_kind()
        return kind._rows if kind else tuple, (tuple(self),)

    def _row_kind(self) -> Any:
        return type(self[0]) if self else self._kind

    def _columns(self) -> list[str]:
        kind = self._row_kind()
        return list(attrs.fields_dict(kind)) if kind else []

    def _cells(self) -> list[list[str]]:
        columns = self._columns()
        return [columns, *([_for_people(row, name) for name in columns] for row in self)]


def records_as_csv(records: Sequence[Mapping[str, object]]) -> str:
    """Write what a ``to_rows`` method returns, under a header of its keys."""
    return sheets.as_csv([records[0].keys(), *(record.values() for record in records)])


def _for_people(row: _Row, column: str) -> str:
    value = getattr(row, column)
    if isinstance(value, float):
        return format(value, row._FORMATS.get(column, ".6g"))
    return "" if value is None else clip(str(value), _WIDEST_CELL)
