"""Five episodes of random legal play in the Gymnasium environment. It needs the extra ``gym``."""

from collections.abc import Iterable

import gymnasium
import numpy as np
from numpy.typing import NDArray

from blackjack_rules import Card, Phase, presets
from blackjack_rules.gym import ACTIONS, BlackjackEnv

# For programs that import the environment from this file.
__all__ = ["ACTIONS", "PHASES", "BlackjackEnv", "count_values"]
PHASES = tuple(Phase)


def count_values(cards: Iterable[Card | None]) -> NDArray[np.int64]:
    """Count the face-up cards of each value, from aces to tens, as an observation does."""
    return np.bincount([card.value - 1 for card in cards if card], minlength=10)


def demo() -> None:
    env = gymnasium.make("BlackjackRules-v0", rules=presets.POWER, render_mode="ansi")
    env.action_space.seed(1)
    for episode in range(5):
        _, info = env.reset(seed=1 if episode == 0 else None)
        moves, is_over = [], False
        while not is_over:
            action = env.action_space.sample(mask=info["action_mask"])
            moves.append(ACTIONS[action])
            _, reward, is_over, _, info = env.step(action)
        print(f"{', '.join(moves)}: reward {reward:+} {env.render()}")


if __name__ == "__main__":
    demo()
