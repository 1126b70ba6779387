"""A Gymnasium environment for any Rules. Run this file for a demo. It needs ``gymnasium``.

An episode is one round on one box. Its only reward comes at the end: the net result, in opening
bets. An action is an index into ``ACTIONS``.
"""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any, TypeAlias

import gymnasium as gym
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from blackjack_rules import Action, Card, Phase, Round, Rules, Shoe, presets

ACTIONS = tuple(Action)
PHASES = tuple(Phase)

Observation: TypeAlias = dict[str, Any]
Info: TypeAlias = dict[str, Any]


class BlackjackEnv(gym.Env[Observation, int | np.integer[Any]]):
    """Blackjack with every action, and a mask of those that are legal.

    - A round can be over at the deal, but ``reset`` cannot pay a reward. Dealing again would drop
      the naturals and bias the mean return, so that episode has one step, with only STAND legal.
    - An action outside the mask plays the round's default (decline, keep or stand) and sets
      ``info["illegal_action"]``. Unmasked agents, ``check_env`` among them, can still finish.
    - With ``penetration`` the shoe lasts across episodes, and ``seen`` is there to count cards.
      A seeded ``reset`` starts a new shoe, as does ``options={"shoe": shoe}``.

    :param bet: It matters only where a ``money_unit`` rounds payouts. The default is one that
        is never rounded.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's design)

    def __init__(
        self,
        rules: Rules = presets.CLASSIC,
        bet: int | Decimal | None = None,
        render_mode: str | None = None,
    ) -> None:
        self.rules = rules
        divisible = (rules.money_unit or 1) * 2 * rules.blackjack_pays.denominator
        self.bet = divisible if bet is None else bet
        self.render_mode = render_mode
        self.action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = spaces.Dict(
            {
                "phase": spaces.Discrete(len(PHASES)),
                "total": spaces.Discrete(32),
                "soft": spaces.Discrete(2),
                "upcard": spaces.Discrete(10, start=1),
                "last_card": spaces.Discrete(10, start=1),  # The one that REPLACE gives up.
                "hands": spaces.Discrete(rules.max_hands, start=1),
                # Counts by value, aces first. A shoe that runs out can show a card twice.
                "hand": spaces.Box(0, 22, (10,), np.int64),
                "seen": spaces.Box(0, 2 * 16 * rules.decks, (10,), np.int64),
                "action_mask": spaces.MultiBinary(len(ACTIONS)),
            }
        )
        self._game: Round | None = None
        self._seen_earlier = count_values(())
        self._paid = False

    @property
    def game(self) -> Round:
        """The round in play. It holds the shoe, so give a policy only its ``view()``."""
        if self._game is None:
            raise gym.error.ResetNeeded("call reset() first")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        shoe = (options or {}).get("shoe")
        # Only a round that is over passes its shoe on, so call off one that was abandoned.
        last = self._game.void() if self._game and not self._game.is_over else self._game
        if shoe is None and seed is None and last and not last.retires_shoe:
            shoe = last.next_shoe()
            self._seen_earlier += count_values(last.view().cards_dealt)
        else:
            shoe = shoe or Shoe.shuffled(self.rules.decks, self.np_random.bytes(32))
            self._seen_earlier = count_values(())
        self._game, self._paid = Round.deal(self.rules, [self.bet], shoe), False
        return self._observe(), {"action_mask": self.action_masks()}

    def step(self, action: int | np.integer[Any]) -> tuple[Observation, float, bool, bool, Info]:
        if self._paid:
            raise gym.error.ResetNeeded("the episode is over: call reset()")
        if action not in self.action_space:
            raise ValueError(f"an action is from 0 to {len(ACTIONS) - 1}, not {action!r}")
        game, is_legal = self.game, bool(self.action_masks()[action])
        if game.default_action:
            game = self._game = game.apply(ACTIONS[action] if is_legal else game.default_action)
        self._paid = game.is_over
        reward = float(game.settlement.net / self.bet) if game.is_over else 0.0
        info = {"action_mask": self.action_masks(), "illegal_action": not is_legal}
        return self._observe(), reward, game.is_over, False, info

    def action_masks(self) -> NDArray[np.int8]:
        """Return 1 for each legal action, in the form that ``action_space.sample`` takes."""
        legal = self.game.legal_actions or (Action.STAND,)
        return np.array([action in legal for action in ACTIONS], np.int8)

    def render(self) -> Any:
        return repr(self.game) if self.render_mode == "ansi" else None

    def _observe(self) -> Observation:
        view = self.game.view()  # Unlike the round, a view cannot leak the hole card.
        hands = view.boxes[0].hands
        hand = view.active_hand or hands[-1]
        return {
            "phase": PHASES.index(view.phase),
            "total": hand.total,
            "soft": int(hand.is_soft),
            "upcard": view.dealer.cards[0].value,
            "last_card": hand.cards[-1].value,
            "hands": len(hands),
            "hand": count_values(hand.cards),
            "seen": self._seen_earlier + count_values(view.cards_dealt),
            "action_mask": self.action_masks(),
        }


def count_values(cards: Iterable[Card | None]) -> NDArray[np.int64]:
    """Count the face-up cards of each value, from aces to tens."""
    values = [card.value for card in cards if card]
    return np.array([values.count(value) for value in range(1, 11)], np.int64)


gym.register("BlackjackRules-v0", entry_point=f"{__name__}:BlackjackEnv")


def demo() -> None:
    env = gym.make("BlackjackRules-v0", rules=presets.POWER, render_mode="ansi")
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
