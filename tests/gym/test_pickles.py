"""Environments that a release pickled in mid-episode, each with the steps that it took next."""

import gzip
import pickle

import pytest

from tests.gym.episodes import module
from tests.helpers import DATA


def stored(release):
    return pickle.loads(gzip.decompress((DATA / f"pickles/{release}-gym.pickle.gz").read_bytes()))


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_a_single_environment_goes_on_as_it_would_have(release):
    old = stored(release)
    env = old["single"]
    for expected in old["single's next steps"]:
        observation, reward, is_over, _, _ = env.step(0)
        if is_over:
            observation, _ = env.reset()
        assert (observation["total"], observation["seen"].tolist(), reward) == expected


def test_a_vector_environment_goes_on_as_it_would_have():
    old = stored("1.2")
    for expected in old["vector's next steps"]:
        observations, rewards, *_ = old["vector"].step([0] * 3)
        arrays = observations["total"], observations["seen"], rewards
        assert tuple(array.tolist() for array in arrays) == expected


def test_a_learned_policy_keeps_its_function():
    policy, env = stored("1.2")["policy"], module.BlackjackEnv()
    env.reset(options={"shoe": env.rules.new_shoe(top="AS 6D 2H")})
    view = env.game.view()
    assert policy.choose(view.active_hand, view.dealer.cards[0], view.legal_actions) == "stand"
