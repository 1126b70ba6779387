"""The environment's actions, rewards and seeds."""

import copy
import decimal
import inspect
import pickle
from fractions import Fraction

import pytest

from blackjack_rules import (
    Action,
    AmountError,
    EmptyShoeError,
    InputError,
    Round,
    Rules,
    RulesError,
    Shoe,
    presets,
)
from tests.generators import random_rules
from tests.gym.episodes import (
    ACTIONS,
    EVERYTHING,
    BlackjackEnv,
    allowed,
    each_game,
    frozen,
    gymnasium,
    module,
    random_play,
    start,
    step,
)
from tests.helpers import long_except

np = pytest.importorskip("numpy")


@pytest.mark.filterwarnings("error")
@each_game
def test_gymnasium_accepts_it(rules):
    from gymnasium.utils.env_checker import check_env

    env = gymnasium.make("BlackjackRules-v0", rules=rules).unwrapped
    check_env(env)
    assert env.rules == rules


def test_the_names_and_the_numbers_of_the_actions_are_fixed():
    assert module.__all__ == ["ACTIONS", "BlackjackEnv", "BlackjackVectorEnv", "LearnedPolicy"]
    assert " ".join(ACTIONS) == (
        "hit stand double split power_double keep replace power_split surrender insure even_money "
        "decline rescue switch"
    )


def test_random_play_is_offered_every_action_of_the_library():
    steps = random_play(BlackjackEnv(EVERYTHING), 0, 1000)
    assert {action for observation, _ in steps for action in allowed(observation)} == set(Action)


@pytest.mark.parametrize("seed", long_except(range(40), 0, 1, 2, 3))
def test_any_rules_play_and_pay_as_a_round_does(seed):
    rules = random_rules(seed)
    env, last = BlackjackEnv(rules), None
    for observation, reward in random_play(env, seed, 40):
        assert observation in env.observation_space
        assert allowed(observation) == list(env.game.legal_actions or ["stand"])
        assert list(env.action_masks()) == list(observation["action_mask"])
        if reward is not None:
            shoe = env.game._play.first_shoe if not last or last.retires_shoe else last.shoe
            last = Round.deal(rules, [env.bet] * (1 + rules.switch), shoe)
            for action in env.game.actions:
                last = last.apply(action)
            assert last == env.game
            assert reward == float(Fraction(last.settlement.net) / Fraction(env.bet))


def test_a_seed_repeats_a_run_across_shuffles_whatever_came_before():
    env = BlackjackEnv(EVERYTHING)
    first, other, again = (repr(list(random_play(env, seed, 40))) for seed in (7, 8, 7))
    assert first == again != other


def test_each_shoes_seed_is_the_generators_next_32_bytes():
    env, generator = BlackjackEnv(), np.random.default_rng(5)
    for seed in (5, None, None):
        env.reset(seed=seed)
        assert env.game.shoe.commitment == Shoe.shuffled(2, generator.bytes(32)).commitment


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    env = BlackjackEnv(EVERYTHING)
    env.reset(seed=1)
    env.action_space.seed(1)

    def play_on(env):
        for _ in range(60):
            observation, reward, is_over, _, _ = env.step(env.action_space.sample())
            yield frozen(env.reset()[0] if is_over else observation), reward

    assert list(play_on(duplicate(env))) == list(play_on(env))


@pytest.mark.parametrize("mode", ["sync", "async"])
def test_several_run_as_one_vector(mode):
    envs = gymnasium.make_vec("BlackjackRules-v0", 2, mode, rules=presets.SWITCH)
    observations, info = envs.reset(seed=0)
    for _ in range(20):
        observations, _, _, _, info = envs.step(info["action_mask"].argmax(axis=1))
        assert observations in envs.observation_space
    envs.close()


def test_single_environments_in_a_vector_have_rounds_shoes_seeds_and_pictures():
    envs = gymnasium.make_vec("BlackjackRules-v0", 2, vectorization_mode="sync", render_mode="ansi")
    observations, _ = envs.reset(seed=[1, 2], options={"shoe": Shoe.stacked("TS 9S 5H 8S")})
    assert observations["total"].tolist() == [15, 15]
    assert envs.render() == tuple(map(repr, envs.get_attr("game")))


@pytest.mark.parametrize(("cards", "reward"), [("A 9 K 8", 1.5), ("9 K 9 A", -1), ("A K K A", 0)])
def test_a_round_that_is_over_at_the_deal_still_pays(cards, reward):
    env, observation = start(cards)
    assert (observation["phase"], allowed(observation)) == (4, ["stand"])
    assert step(env, "stand")[1:3] == (reward, True)
    with pytest.raises(gymnasium.error.ResetNeeded):
        step(env, "stand")


def test_a_step_needs_a_reset():
    with pytest.raises(gymnasium.error.ResetNeeded):
        gymnasium.make("BlackjackRules-v0", disable_env_checker=True).step(0)


@pytest.mark.parametrize(
    ("rules", "cards", "actions", "reward"),
    [
        (presets.POWER, "6 7 4 2 T T", "power_double replace", 2),
        (presets.SWITCH, "T 6 9 5 T 9 T", "switch stand double", 3),
        (presets.FREE_BET, "6 T 4 T 2", "double", -1),
        (presets.SPANISH_21, "6 K 4 K 2", "double rescue", -1),
        (presets.SPANISH_21, "6 K 7 K 8", "hit", 3),
        (presets.DOUBLE_EXPOSURE, "T T 9 9", "stand", -1),
    ],
)
def test_the_reward_comes_at_the_end_in_opening_bets(rules, cards, actions, reward):
    env, _ = start(cards, rules)
    *earlier, last = (step(env, action)[1:3] for action in actions.split())
    assert (earlier, last) == ([(0, False)] * len(earlier), (reward, True))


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
    with decimal.localcontext(prec=1):
        env, _ = start("A 9 K 8", Rules(blackjack_pays=pays, money_unit=unit), bet=bet)
        assert step(env, "stand")[1] == reward


def test_an_action_outside_the_mask_plays_the_default():
    env, _ = start("T 9 9 8")
    _, reward, is_over, _, info = step(env, "split")
    assert (reward, is_over, info["illegal_action"]) == (1, True, True)


@pytest.mark.parametrize("action", [-1, 14, "hit", Action.HIT, 1.0, True, None, np.array([1])])
def test_an_action_outside_the_space_is_an_error(action):
    env, _ = start("T 9 9 8")
    with pytest.raises(InputError, match="from 0 to 13"):
        env.step(action)
    assert env.step(np.array(1))[1] == 1


@pytest.mark.parametrize(
    ("options", "error", "cause"),
    [
        ({"rules": 6}, InputError, "rules must be of type Rules, a preset's name or a dict"),
        ({"rules": "powder"}, RulesError, "powder"),
        ({"rules": {"deks": 2}}, RulesError, "deks"),
        ({"bet": 1.5}, AmountError, "float"),
        ({"rules": Rules(money_unit=5), "bet": 7}, AmountError, "multiple"),
        ({"render_mode": "human"}, InputError, "'ansi' or None"),
    ],
)
def test_a_bad_argument_is_refused_at_once(options, error, cause):
    with pytest.raises(error, match=cause):
        BlackjackEnv(**options)


@pytest.mark.parametrize(
    ("options", "cause"), [({"shoes": 1}, "not 'shoes'"), ({"shoe": "AS"}, "of type Shoe")]
)
def test_a_bad_option_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        BlackjackEnv().reset(options=options)


@pytest.mark.parametrize(
    "arguments",
    [
        {"seed": 2, "options": {"shoe": Shoe.stacked("AS")}},
        {"seed": -1},
        {"seed": 1.0},
    ],
)
def test_a_refused_reset_changes_nothing(arguments):
    env, twin = BlackjackEnv(), BlackjackEnv()
    env.reset(seed=1)
    twin.reset(seed=np.int64(1))
    with pytest.raises((InputError, EmptyShoeError)):
        env.reset(**arguments)
    assert frozen(env.reset()[0]) == frozen(twin.reset()[0])


def test_h7_a_secret_shoe_is_given_once_and_a_seeded_one_any_number_of_times():
    env = BlackjackEnv()
    secret, seeded = (env.rules.new_shoe(seed, top="8S TD 8H") for seed in (None, 1))
    for shoe in (seeded, seeded, secret):
        assert env.reset(options={"shoe": shoe})[0]["total"] == 16
    game = env.game
    with pytest.raises(InputError, match="already been dealt"):
        env.reset(options={"shoe": secret})
    assert env.game is game


def test_h6_a_shoe_of_other_decks_is_refused():
    with pytest.raises(InputError, match=r"rules\.new_shoe"):
        BlackjackEnv().reset(options={"shoe": Shoe(8)})


def test_a_stacked_shoe_that_is_too_short_is_an_error():
    env, _ = start("T 9 5 8")
    with pytest.raises(EmptyShoeError):
        step(env, "hit")
    assert step(env, "stand")[1] == -1


def test_a_round_that_uses_up_a_shuffled_shoe_is_void():
    shoe = Shoe.shuffled(1, seed=0, top="2S 9S 3S 8S")
    env = BlackjackEnv(Rules(decks=1))
    env.reset(options={"shoe": shoe})
    env.game._play.dealt = shoe.size  # As after very many splits.
    assert step(env, "hit")[1:3] == (0, True)
    assert env.game.is_void
    assert env.reset()[0]["seen"].sum() <= 4


def test_a_masked_sample_is_the_one_that_gymnasium_would_give():
    ours, theirs = BlackjackEnv().action_space, gymnasium.spaces.Discrete(14, seed=3)
    ours.seed(3)
    generator = np.random.default_rng(0)
    for mask in [None, *(generator.random((200, 14)) < 0.15).astype(np.int8)]:
        assert repr(ours.sample(mask)) == repr(theirs.sample(mask))
    assert ours == theirs
    assert b"blackjack" not in pickle.dumps(ours)


@pytest.mark.parametrize(
    "mask", [np.ones(14, bool), np.ones(12, np.int8), np.full(14, 2, np.int8), [1] * 14]
)
def test_a_bad_mask_is_refused_as_gymnasium_would(mask):
    with pytest.raises((AssertionError, TypeError, ValueError), match="mask"):
        BlackjackEnv().action_space.sample(mask)


def test_a_caller_may_change_the_arrays_that_it_is_given():
    env, observation = start("T 9 5 8 2")
    for array in (observation["action_mask"], observation["seen"], env.action_masks()):
        array[:] = 0
    assert allowed(start("T 9 5 8")[1]) == ["hit", "stand", "double"]
    assert step(env, "hit")[0]["seen"].sum() == 4


def test_the_environment_keeps_its_arguments():
    kinds = {name: p.kind.name for name, p in inspect.signature(BlackjackEnv).parameters.items()}
    keywords = dict.fromkeys(["bet", "render_mode"], "KEYWORD_ONLY")
    assert kinds == {"rules": "POSITIONAL_OR_KEYWORD", **keywords}


@pytest.mark.parametrize(
    ("cards", "actions", "reward"),
    [
        ("AD T KD A", "stand", 2),
        ("5 T 4 T 7", "hit surrender", -0.5),
        ("8 T 8 7 7 T", "split surrender stand", 0.5),
        ("2 T 2 T 3 3 2 4", "hit hit hit hit stand", 1),
    ],
)
def test_super_fun_21_rewards_its_bonuses_and_late_surrenders(cards, actions, reward):
    env, _ = start(cards, presets.SUPER_FUN_21)
    steps = [step(env, action) for action in actions.split()]
    assert not any(info["illegal_action"] for *_, info in steps)
    assert steps[-1][1:3] == (reward, True)


@pytest.mark.parametrize(
    ("given", "rules"),
    [
        ("Spanish 21", presets.SPANISH_21),
        ({"extends": "power", "decks": 2}, presets.POWER.replace(decks=2)),
        (EVERYTHING.to_dict(), EVERYTHING),
    ],
)
def test_rules_given_by_name_or_as_a_dict_survive_a_spec_in_json(given, rules):
    text = gymnasium.make("BlackjackRules-v0", rules=given).spec.to_json()
    spec = gymnasium.envs.registration.EnvSpec.from_json(text)
    assert gymnasium.make(spec).unwrapped.rules == rules


def test_gymnasium_cannot_write_a_rules_object_as_json():
    with pytest.raises(TypeError, match="Rules is not JSON serializable"):
        gymnasium.make("BlackjackRules-v0", rules=presets.POWER).spec.to_json()


def test_there_is_no_game_before_a_reset():
    env = BlackjackEnv()
    assert not hasattr(env, "game")
    with pytest.raises(gymnasium.error.ResetNeeded):
        _ = env.game
    env.reset()
    assert hasattr(env, "game")


def test_pickles_and_the_registry_name_the_public_module():
    spec = gymnasium.spec("BlackjackRules-v0")
    assert spec.entry_point == "blackjack_rules.gym:BlackjackEnv"
    assert spec.vector_entry_point == "blackjack_rules.gym:BlackjackVectorEnv"
    assert b"blackjack_rules.gym._" not in pickle.dumps(BlackjackEnv())
