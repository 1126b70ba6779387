"""The tuple that is also a table."""

import copy
import dataclasses
import pickle

import attrs
import pytest

from blackjack_rules._display.rows import Row, Rows, records_as_csv, with_columns


@with_columns
@attrs.frozen(slots=False)
class Guest(Row):
    name: str
    luck: float | None

    def __str__(self):
        return self.name


PLAIN = Guest("=<b>\x1b", 1 / 3), Guest("Bo", None)
GUESTS = Guest._rows(PLAIN)


def test_it_is_still_a_tuple_of_frozen_records():
    assert (GUESTS, hash(GUESTS), GUESTS[:1]) == (PLAIN, hash(PLAIN), PLAIN[:1])
    assert dataclasses.asdict(GUESTS[1]) == attrs.asdict(GUESTS[1]) == {"name": "Bo", "luck": None}
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        GUESTS[0].name = "Al"


def test_a_slice_is_a_table_too():
    assert (GUESTS[1:].to_csv(), GUESTS[:0].to_csv()) == ("name,luck\nBo,\n", "name,luck\n")


def test_text_stays_text():
    assert "<td>=&lt;b&gt;" in GUESTS._repr_html_()
    header, first, second = GUESTS.to_csv().splitlines()
    assert (header, first[:5], second) == ("name,luck", "'=<b>", "Bo,")
    assert first.endswith(f",{1 / 3}")
    assert "\x1b" not in str(GUESTS) + repr(GUESTS) + GUESTS.to_csv()
    assert records_as_csv([{"name": "@x", "luck": -1}]) == "name,luck\n'@x,-1\n"


def test_the_repr_is_short():
    reprs = [repr(Guest._rows([PLAIN[1]] * size)) for size in (0, 1, 99)]
    assert reprs == ["<0 rows>", "<1 row: Bo>", "<99 rows: Bo; Bo; Bo; ...>"]


@pytest.mark.parametrize("table", [GUESTS, Guest._rows()])
def test_a_copy_is_a_table_too_even_if_it_is_empty(table):
    assert b"_base" not in pickle.dumps(table)
    for again in (pickle.loads(pickle.dumps(table)), copy.deepcopy(table)):
        assert (again, again.to_csv()[:10]) == (table, "name,luck\n")


def test_a_tool_may_rebuild_it_as_it_does_any_tuple():
    assert (Rows(iter(PLAIN)).to_csv(), copy.copy(Rows())) == (GUESTS.to_csv(), ())
