"""Five episodes of random legal play in the Gymnasium environment. It needs the extra ``gym``."""

import gymnasium

from blackjack_rules import presets
from blackjack_rules.gym import ACTIONS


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
