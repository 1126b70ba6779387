"""A copy of an environment deals cards of its own, unless the user asked for repeatable ones."""

import copy
import os
import pickle

import pytest

from blackjack_rules import Rules
from tests.gym.episodes import BlackjackEnv, BlackjackVectorEnv, gymnasium

np = pytest.importorskip("numpy")

LONG_SHOE = Rules(decks=8, penetration=0.9)  # It lasts for the whole of `cards`.
KINDS = {
    "single": lambda: BlackjackEnv(LONG_SHOE),
    "wrapped": lambda: gymnasium.make("BlackjackRules-v0", rules=LONG_SHOE),
    "vector": lambda: BlackjackVectorEnv(LONG_SHOE, 2),
}
each_kind = pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)


def cards(env):
    return repr([env.reset()[0]["hand"].tolist() for _ in range(20)])


def in_a_fork(env, play=cards):
    if not hasattr(os, "fork"):
        pytest.skip("this system has no fork")
    reader, writer = os.pipe()
    if not (child := os.fork()):
        try:
            os.write(writer, play(env).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader, encoding="utf-8") as pipe:
        text = pipe.read()
    os.waitpid(child, 0)
    assert text
    return text


WAYS = {
    "fork": in_a_fork,
    "deepcopy": lambda env: cards(copy.deepcopy(env)),
    "pickle": lambda env: cards(pickle.loads(pickle.dumps(env))),
    "fork of a copy": lambda env: in_a_fork(pickle.loads(pickle.dumps(env))),
}
each_way = pytest.mark.parametrize("cards_of_a_copy", WAYS.values(), ids=WAYS)


@each_kind
@each_way
@pytest.mark.parametrize("was_reset", [False, True])
def test_without_a_seed_each_copy_has_its_own_cards(make, cards_of_a_copy, was_reset):
    env = make()
    if was_reset:
        env.reset()
    assert len({cards_of_a_copy(env), cards_of_a_copy(env), cards(env)}) == 3


@each_kind
@each_way
def test_with_a_seed_each_copy_has_the_same_cards(make, cards_of_a_copy):
    env = make()
    env.reset(seed=1)
    env.reset()
    assert cards_of_a_copy(env) == cards_of_a_copy(env) == cards(env)


@pytest.mark.parametrize("kind", ["single", "vector"])
@each_way
def test_a_generator_of_the_users_counts_as_a_seed(kind, cards_of_a_copy):
    env = KINDS[kind]()
    env.np_random = np.random.default_rng(1)
    assert cards_of_a_copy(env) == cards(env)


@pytest.mark.parametrize("kind", ["single", "vector"])
@pytest.mark.parametrize("is_seeded", [False, True])
def test_a_loaded_environment_can_itself_be_forked_and_copied(kind, is_seeded):
    env = KINDS[kind]()
    env.reset(seed=1 if is_seeded else None)
    env = pickle.loads(pickle.dumps(env))
    env.reset()
    runs = in_a_fork(env), cards(copy.copy(env)), cards(copy.deepcopy(env)), cards(env)
    assert len(set(runs)) == (1 if is_seeded else 4)


def test_a_vector_that_only_steps_has_its_own_cards_after_a_fork():
    def stand(envs):
        return repr([envs.step([1, 1])[0]["hand"].tolist() for _ in range(30)])

    envs = KINDS["vector"]()
    envs.reset()
    assert len({in_a_fork(envs, stand), in_a_fork(envs, stand), stand(envs)}) == 3


def test_a_copy_finishes_the_episode_in_play_and_then_keeps_its_new_shoe():
    env = BlackjackEnv(LONG_SHOE)
    env.reset(options={"shoe": LONG_SHOE.new_shoe(top="TS 9S 5H 8S 6D")})
    twin = copy.deepcopy(env)
    assert twin.step(0)[1:3] == env.step(0)[1:3] == (1, True)
    assert twin.reset()[0]["seen"].sum() <= 4 < twin.reset()[0]["seen"].sum()


@each_way
@pytest.mark.parametrize("seed", [None, 1])
def test_copies_go_on_after_an_episode_from_a_secret_shoe(cards_of_a_copy, seed):
    env = BlackjackEnv(LONG_SHOE)
    env.reset(seed=seed, options={"shoe": LONG_SHOE.new_shoe(top="TS 9S 5H 8S")})
    runs = cards_of_a_copy(env), cards_of_a_copy(env), cards(env)
    assert len(set(runs)) == (3 if seed is None else 1)
