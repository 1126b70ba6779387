"""The Gymnasium environment shows what its round's cards and events say, at every step."""

import random

from hypothesis import given

from tests.generators import seeds
from tests.gym.episodes import BlackjackEnv
from tests.shown import turns
from tests.shown.comparing import assert_same
from tests.shown.examples import games, some_rules
from tests.shown.expected.observations import observation, seen
from tests.shown.felt import Felt

EPISODES = 12


def check(env, shown, info, seen_earlier):
    felt = Felt(env.rules, [event.to_dict() for event in env.game.events])
    expected = observation(felt, seen_earlier)
    plain = {key: value if type(value) is int else value.tolist() for key, value in shown.items()}
    assert_same(plain, expected, "observation")
    assert info["action_mask"].tolist() == expected["action_mask"]
    assert shown in env.observation_space
    return felt


@games(share=1 / 4)
@given(some_rules, seeds)
def test_an_observation(rules, seed):
    env, chance, seen_earlier = BlackjackEnv(rules), random.Random(seed), []
    for episode in range(EPISODES):
        shown, info = env.reset(seed=None if episode else seed)
        felt, is_over = check(env, shown, info, seen_earlier), False
        while not is_over:
            action = chance.choice(turns.turn(felt).actions or ["stand"])
            shown, _, is_over, _, info = env.step(turns.ACTIONS.index(action))
            felt = check(env, shown, info, seen_earlier)
        is_shoe_retired = felt.events[-1]["type"] == "shoe_retired"
        seen_earlier = [] if is_shoe_retired else seen(felt, seen_earlier)
