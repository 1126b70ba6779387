"""Steps per second of both environments beside Gymnasium's Blackjack-v1, by CPU time.

With the argument ``vector``, it times only the vector environment.
"""

import resource
import sys
import time
from statistics import median

import gymnasium
import numpy as np

from blackjack_rules import Action, presets
from blackjack_rules.gym import ACTIONS, BlackjackVectorEnv

STEPS = 3_000
PAIRS = 21
NUM_ENVS = 4_096
VECTOR_STEPS = 60
HIT, STAND, DECLINE = map(ACTIONS.index, (Action.HIT, Action.STAND, Action.DECLINE))


def hit_below_17(env, observation):
    """Decline every offer, and hit below 17. Blackjack-v1's observation is a tuple."""
    if isinstance(observation, tuple):
        return int(observation[0] < 17)
    mask = observation["action_mask"]
    if mask[DECLINE]:
        return DECLINE
    return HIT if mask[HIT] and observation["total"] < 17 else STAND


def sample(env, observation):
    return env.action_space.sample()


def sample_in_mask(env, observation):
    """Blackjack-v1 has no mask, and both of its actions are always legal."""
    mask = None if isinstance(observation, tuple) else observation["action_mask"]
    return env.action_space.sample(mask=mask)


def steps_per_second(env, policy):
    """The time includes the policy's, and the reset after each episode."""
    observation, _ = env.reset()
    start = time.process_time()
    for _ in range(STEPS):
        observation, _, is_over, _, _ = env.step(policy(env, observation))
        if is_over:
            observation, _ = env.reset()
    return STEPS / (time.process_time() - start)


def compare(name, policy):
    ours = gymnasium.make("BlackjackRules-v0", rules=presets.get(name))
    theirs = gymnasium.make("Blackjack-v1")
    # The two take turns, so that a busy moment on the machine slows them alike.
    runs = [[steps_per_second(env, policy) for env in (ours, theirs)] for _ in range(PAIRS)]
    speeds = [median(column) for column in zip(*runs, strict=True)]
    ratio = median(run[0] / run[1] for run in runs)
    print(f"{name:16}{policy.__name__:16}{speeds[0]:>9,.0f}{speeds[1]:>14,.0f}{ratio:>7.2f}")


def each_hits_below_17(observations):
    masks = observations["action_mask"]
    hits = masks[:, HIT] & (observations["total"] < 17)
    return np.where(masks[:, DECLINE], DECLINE, np.where(hits, HIT, STAND))


def vector_steps_per_second(envs):
    """Return the rate of steps that take an action, and the rate with those that only deal again.

    The time includes the policy's, and that of the steps that deal.
    """
    observations, _ = envs.reset()
    for _ in range(10):  # Until the environments are no longer all at the start of a round.
        observations, *_ = envs.step(each_hits_below_17(observations))
    real_steps, start = 0, time.process_time()
    for _ in range(VECTOR_STEPS):
        observations, _, _, _, infos = envs.step(each_hits_below_17(observations))
        real_steps += np.count_nonzero(infos["_illegal_action"])  # Only real steps have the key.
    seconds = time.process_time() - start
    return real_steps / seconds, VECTOR_STEPS * envs.num_envs / seconds


def compare_vector(name):
    ours, theirs = BlackjackVectorEnv(name, NUM_ENVS), gymnasium.make("Blackjack-v1")
    runs = [
        (*vector_steps_per_second(ours), steps_per_second(theirs, hit_below_17))
        for _ in range(PAIRS)
    ]
    speed, _, peer_speed = map(median, zip(*runs, strict=True))
    ratio = median(real / peer for real, _, peer in runs)
    with_deals = median(every / peer for _, every, peer in runs)
    print(f"{name:16}{speed:>12,.0f}{peer_speed:>14,.0f}{ratio:>7.0f}{with_deals:>17.0f}")


def time_vector():
    print(f"{NUM_ENVS:,} environments in one vector, hitting below 17")
    print(f"{'game':16}{'steps/s':>12}{'Blackjack-v1':>14}{'ratio':>7}{'with autoresets':>17}")
    for name in presets.names():
        compare_vector(name)
    unit = 1 if sys.platform == "darwin" else 1024
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20:.0f} MB")


def time_single():
    print(f"{'game':16}{'policy':16}{'steps/s':>9}{'Blackjack-v1':>14}{'ratio':>7}")
    for policy in (hit_below_17, sample, sample_in_mask):
        compare("classic", policy)
    for name in presets.names():
        if name != "classic":
            compare(name, sample)


if __name__ == "__main__":
    if sys.argv[1:] != ["vector"]:
        time_single()
    time_vector()
