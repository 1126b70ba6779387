"""The Gymnasium demo."""

import importlib

import pytest

from blackjack_rules import Phase, Shoe

pytest.importorskip("gymnasium")
example = importlib.import_module("examples.gymnasium_env")


def test_the_demo(capsys):
    example.demo()
    assert capsys.readouterr().out.count("reward") == 5


def test_a_program_can_still_import_the_environment_from_it():
    env = example.BlackjackEnv()
    observation, _ = env.reset(options={"shoe": Shoe.stacked("TS AS 9S 7S")})
    assert example.PHASES[observation["phase"]] is Phase.INSURANCE
    assert list(example.count_values(env.game.view().cards_dealt)) == list(observation["seen"])
    assert list(example.count_values([])) == [0] * 10
    observation, *_ = env.step(example.ACTIONS.index("decline"))
    assert example.PHASES[observation["phase"]] is Phase.PLAYING
    observation, reward, *_ = env.step(example.ACTIONS.index("stand"))
    assert (example.PHASES[observation["phase"]], reward) == (Phase.OVER, 1)
