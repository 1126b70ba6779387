"""Which states must keep apart two faces of one value."""

import pytest

np = pytest.importorskip("numpy")


def test_a_state_tells_faces_apart_if_any_that_it_leads_to_does():
    from blackjack_rules._rulebook.numbered import tells_faces_apart

    # State 1 draws to 2, where the two faces part. State 3 gets to 1 by another move.
    following = np.array([[0, 0], [2, 2], [4, 5], [0, 0], [0, 0], [0, 0]])
    values, other_move = np.array([10, 10]), (np.arange(6) == 3, np.ones(6, int))
    assert np.flatnonzero(tells_faces_apart(following, values)).tolist() == [1, 2]
    assert np.flatnonzero(tells_faces_apart(following, values, other_move)).tolist() == [1, 2, 3]
