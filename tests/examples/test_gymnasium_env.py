"""The Gymnasium environment."""

import importlib

import pytest

from blackjack_rules import Action, Phase, Rules, Shoe, presets
from tests.helpers import suited

gym = pytest.importorskip("gymnasium")
example = importlib.import_module("examples.gymnasium_env")
ACTIONS, BlackjackEnv = example.ACTIONS, example.BlackjackEnv

EVERYTHING = presets.POWER.replace(
    decks=1, penetration=0.9, hole_card="peek", surrender="early", even_money=True, max_hands=8,
    auto_stand_21=False, money_unit=5,
)  # fmt: skip


def start(cards, rules=presets.CLASSIC, **options):
    env = BlackjackEnv(rules, **options)
    observation, _ = env.reset(options={"shoe": Shoe.stacked(suited(cards))})
    return env, observation


def step(env, action):
    return env.step(ACTIONS.index(action))


def allowed(observation):
    return [action for action, on in zip(ACTIONS, observation["action_mask"], strict=True) if on]


def random_play(env, seed, episodes):
    """Yield the action, observation and reward of every step."""
    env.action_space.seed(seed)
    for episode in range(episodes):
        _, info = env.reset(seed=None if episode else seed)
        is_over = False
        while not is_over:
            action = env.action_space.sample(mask=info["action_mask"])
            observation, reward, is_over, _, info = env.step(action)
            assert not info["illegal_action"]
            yield ACTIONS[action], observation, reward


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rules", [*map(presets.get, presets.names()), EVERYTHING], ids=repr)
def test_gymnasium_accepts_it(rules):
    from gymnasium.utils.env_checker import check_env

    env = gym.make("BlackjackRules-v0", rules=rules).unwrapped
    check_env(env)
    assert env.rules == rules


def test_random_play_uses_every_action_and_stays_in_the_observation_space():
    env = BlackjackEnv(EVERYTHING)
    steps = list(random_play(env, 0, 2000))
    assert {action for action, _, _ in steps} == set(Action)
    assert all(observation in env.observation_space for _, observation, _ in steps)


def test_a_seed_repeats_a_run_across_shuffles_whatever_came_before():
    env = BlackjackEnv(EVERYTHING)
    first, other, again = (repr(list(random_play(env, seed, 40))) for seed in (7, 8, 7))
    assert first == again != other


@pytest.mark.parametrize(("cards", "reward"), [("A 9 K 8", 1.5), ("9 K 9 A", -1), ("A K K A", 0)])
def test_a_round_that_is_over_at_the_deal_still_pays(cards, reward):
    env, observation = start(cards)
    assert example.PHASES[observation["phase"]] is Phase.OVER
    assert allowed(observation) == ["stand"]
    assert step(env, "stand")[1:3] == (reward, True)
    with pytest.raises(gym.error.ResetNeeded):
        step(env, "stand")


def test_the_reward_comes_at_the_end_in_opening_bets():
    env, observation = start("6 7 4 2 T T", presets.POWER)
    assert allowed(observation) == ["hit", "stand", "power_double"]
    observation, reward, is_over, _, _ = step(env, "power_double")
    assert (observation["total"], observation["last_card"], reward, is_over) == (12, 2, 0, False)
    assert allowed(observation) == ["keep", "replace"]
    assert step(env, "replace")[1:3] == (2, True)


@pytest.mark.parametrize(
    ("pays", "unit", "bet", "reward"),
    [
        ("3:2", 1, None, 1.5),
        ("4:3", 25, None, 4 / 3),
        ("6:5", "0.01", None, 1.2),
        ("3:2", 1, 5, 1.4),
    ],
)
def test_a_money_unit_rounds_only_a_chosen_bet(pays, unit, bet, reward):
    env, _ = start("A 9 K 8", Rules(blackjack_pays=pays, money_unit=unit), bet=bet)
    assert step(env, "stand")[1] == pytest.approx(reward)


def test_an_action_outside_the_mask_plays_the_default():
    env, _ = start("T 9 9 8")
    _, reward, is_over, _, info = step(env, "split")
    assert (reward, is_over, info["illegal_action"]) == (1, True, True)


@pytest.mark.parametrize("action", [-1, len(ACTIONS), "hit"])
def test_an_action_outside_the_space_is_an_error(action):
    env, _ = start("T 9 9 8")
    with pytest.raises(ValueError, match="from 0 to 11"):
        env.step(action)


def test_seen_cards_add_up_until_the_shuffle_and_leave_out_the_hole_card():
    env = BlackjackEnv(Rules(decks=1, penetration=0.5))
    shoe = Shoe.shuffled(1, seed=0, top="TS 9S TH 8S 2S 3S 4S 5S")
    observation, _ = env.reset(options={"shoe": shoe})
    assert list(observation["seen"]) == [0, 0, 0, 0, 0, 0, 0, 0, 1, 2]
    step(env, "stand")
    assert list(env.reset()[0]["seen"]) == [0, 1, 1, 1, 0, 0, 0, 1, 1, 2]
    while env.game.shoe.commitment == shoe.commitment:  # Each reset abandons a round.
        observation, _ = env.reset()
    assert observation["seen"].sum() <= 4


def test_the_demo(capsys):
    example.demo()
    assert capsys.readouterr().out.count("reward") == 5
