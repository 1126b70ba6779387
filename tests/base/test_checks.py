"""A tuple takes a shortcut through the check of a list."""

import pytest

from blackjack_rules import InputError
from blackjack_rules._base.checks import MOST_ITEMS, items


@pytest.mark.parametrize("size", [0, 3, MOST_ITEMS])
def test_a_tuple_reads_as_the_same_list_does(size):
    assert items(tuple(range(size)), "boxes") == items(list(range(size)), "boxes")


@pytest.mark.parametrize("kind", [tuple, list])
def test_both_are_refused_past_the_limit(kind):
    with pytest.raises(InputError, match=f"boxes must be a list of at most {MOST_ITEMS:,}"):
        items(kind(range(MOST_ITEMS + 1)), "boxes")
