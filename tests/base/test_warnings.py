"""The few warnings that the library gives."""

import pytest

from blackjack_rules import BlackjackWarning
from blackjack_rules._base import errors


def test_a_warning_names_the_users_line_and_not_the_librarys():
    in_the_library = {"__name__": "blackjack_rules.analysis", "warn": errors.warn}
    with pytest.warns(BlackjackWarning, match="mind") as caught:
        exec(compile("warn('mind this')", errors.__file__, "exec"), in_the_library)
    assert caught[0].filename == __file__
