"""Shorthand for playing episodes. Importing it skips a test file that has no Gymnasium."""

import importlib

import pytest

from blackjack_rules import Shoe, presets
from tests.helpers import long_except, suited

gymnasium = pytest.importorskip("gymnasium")
module = importlib.import_module("blackjack_rules.gym")
ACTIONS, BlackjackEnv = module.ACTIONS, module.BlackjackEnv
BlackjackVectorEnv = module.BlackjackVectorEnv

EVERYTHING = presets.POWER.replace(
    name="Everything", decks=1, penetration=0.9, burn_cards=2, hole_card="peek", surrender="early",
    even_money=True, max_hands=8, auto_stand_21=False, money_unit=5, switch=True, max_boxes=2,
    max_doubles=3, double_rescue=True, double_for_less=True, free_double_totals=[8],
    free_splits="except_tens", bonuses=presets.SPANISH_21.bonuses, side_bets=["buster"],
)  # fmt: skip
INFINITE = presets.SWITCH.replace(name="Infinite", infinite_deck=True, hole_card="exposed")
GAMES = [*map(presets.get, presets.names()), EVERYTHING, INFINITE]
each_game = pytest.mark.parametrize("rules", GAMES, ids=lambda rules: rules.name)
each_game_at_length = pytest.mark.parametrize(
    "rules", long_except(GAMES, presets.CLASSIC, EVERYTHING), ids=lambda rules: rules.name
)


def start(cards, rules=presets.CLASSIC, **options):
    env = BlackjackEnv(rules, **options)
    observation, _ = env.reset(options={"shoe": Shoe.stacked(suited(cards))})
    return env, observation


def step(env, action):
    return env.step(ACTIONS.index(action))


def allowed(observation):
    return [action for action, on in zip(ACTIONS, observation["action_mask"], strict=True) if on]


def frozen(observation, *left_out):
    return tuple(
        (key, value if isinstance(value, int) else tuple(value.ravel().tolist()))
        for key, value in observation.items()
        if key not in left_out
    )


def random_play(env, seed, episodes):
    """Yield every observation with its reward, which is ``None`` until the episode is over."""
    env.action_space.seed(seed)
    for episode in range(episodes):
        observation, info = env.reset(seed=None if episode else seed)
        is_over = False
        while not is_over:
            yield observation, None
            action = env.action_space.sample(mask=info["action_mask"])
            observation, reward, is_over, is_truncated, info = env.step(action)
            assert (info["illegal_action"], is_truncated) == (False, False)
            assert is_over or not reward
        yield observation, reward
