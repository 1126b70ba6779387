"""How long work is cut into pieces, and what its caller is told."""

import pytest

from blackjack_rules import InputError
from blackjack_rules._base.progress import part, reporting, steps, unreported


def work():
    """A fifth, and then the rest in the ratio 1 to 0 to 3."""
    with part(0.2):
        pass
    with unreported(), part(0.5):
        pass
    return list(steps([1, 0, 3], size=int))


def test_the_caller_hears_each_new_share_once_and_the_total_only_at_the_end():
    heard = []
    with reporting(lambda done, total: heard.append(done / total)), reporting(None):
        assert work() == [1, 0, 3]
    assert heard == [0, 0.2, 0.4, 0.99999, 1]


def test_the_same_work_is_done_when_nobody_listens():
    assert work() == [1, 0, 3]


def test_what_cannot_be_called_is_refused():
    with pytest.raises(InputError, match="progress must be a function, not bool"), reporting(True):
        pass
