"""Steps per second of BlackjackRules-v0 beside Gymnasium's Blackjack-v1, by CPU time."""

import time
from statistics import median

import gymnasium

from blackjack_rules import Action, presets
from blackjack_rules.gym import ACTIONS

STEPS = 3_000
PAIRS = 21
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


def main():
    print(f"{'game':16}{'policy':16}{'steps/s':>9}{'Blackjack-v1':>14}{'ratio':>7}")
    for policy in (hit_below_17, sample, sample_in_mask):
        compare("classic", policy)
    for name in presets.names():
        if name != "classic":
            compare(name, sample)


if __name__ == "__main__":
    main()
