"""The vector environment's API, seeds, shuffling and refusals."""

import copy
import pickle
import tracemalloc

import pytest

from blackjack_rules import AmountError, InputError, Rules, RulesError, presets
from tests.gym.episodes import BlackjackEnv, BlackjackVectorEnv, each_game_at_length, gymnasium

np = pytest.importorskip("numpy")

DEEP = presets.SWITCH.replace(decks=1, penetration=0.9)


def play(envs, steps):
    """Hit in every other environment, and return all that comes back as text."""
    return [repr(envs.step(np.arange(envs.num_envs) % 2)) for _ in range(steps)]


@each_game_at_length
def test_its_spaces_are_those_of_single_environments_in_a_batch(rules):
    ours = BlackjackVectorEnv(rules, 5)
    theirs = gymnasium.make_vec("BlackjackRules-v0", 5, "sync", rules=rules)
    assert isinstance(ours, gymnasium.vector.VectorEnv)
    assert ours.single_observation_space == BlackjackEnv(rules).observation_space
    for name in ("observation_space", "action_space", "single_action_space", "num_envs"):
        assert getattr(ours, name) == getattr(theirs, name)
    assert ours.metadata.get("autoreset_mode") == theirs.metadata.get("autoreset_mode")
    ours.action_space.seed(0)
    assert ours.reset(seed=0)[0] in ours.observation_space
    for _ in range(50):
        assert ours.step(ours.action_space.sample())[0] in ours.observation_space


@pytest.mark.filterwarnings("error")
def test_gymnasiums_wrappers_take_it():
    wrappers = gymnasium.wrappers.vector
    envs = wrappers.FlattenObservation(BlackjackVectorEnv("classic", 4))
    envs = wrappers.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    for _ in range(20):
        observations, rewards, is_over, _, infos = envs.step([1] * 4)
        assert observations in envs.observation_space
        assert not is_over.any() or infos["episode"]["r"].tolist() == rewards.tolist()
    _, infos = wrappers.DictInfoToList(envs.unwrapped).reset()
    assert [list(info) for info in infos] == [["action_mask"]] * 4
    envs.close()


@pytest.mark.filterwarnings("error")
def test_make_vec_gives_it():
    envs = gymnasium.make_vec("BlackjackRules-v0")
    assert (type(envs), envs.num_envs, envs.rules) == (BlackjackVectorEnv, 1, presets.CLASSIC)
    envs = gymnasium.make_vec("BlackjackRules-v0", 6, rules="power", bet=4, render_mode=None)
    spec = gymnasium.envs.registration.EnvSpec.from_json(envs.spec.to_json())
    made = envs, gymnasium.make_vec(spec), BlackjackVectorEnv(presets.POWER, 6, bet=4)
    assert len({repr([each.bet, each.reset(seed=1), *play(each, 10)]) for each in made}) == 1


@pytest.mark.parametrize(
    "use",
    [
        lambda _: gymnasium.make_vec("BlackjackRules-v0", 2, render_mode="ansi"),
        lambda envs: envs.render(),
        lambda envs: envs.reset(seed=[1, 2]),
        lambda envs: envs.reset(options={"shoe": envs.rules.new_shoe(1)}),
        lambda envs: envs.envs,
        lambda envs: envs.get_attr("game"),
        lambda envs: envs.call("action_masks"),
    ],
)
def test_what_only_single_environments_can_do_is_refused_with_the_way_to_get_them(use):
    with pytest.raises((InputError, AttributeError), match='vectorization_mode="sync"'):
        use(gymnasium.make_vec("BlackjackRules-v0", 2))


def test_about_four_steps_in_ten_only_deal_and_the_infos_mark_them():
    envs = BlackjackVectorEnv("classic", 1000)
    observations, _ = envs.reset(seed=1)
    was_over, dealing = np.zeros(1000, bool), []
    for _ in range(50):
        observations, rewards, is_over, _, infos = envs.step(observations["total"] // 17)
        assert infos["_illegal_action"].tolist() == (~was_over).tolist()
        assert not rewards[was_over].any()
        dealing.append(was_over.mean())
        was_over = is_over
    assert round(np.mean(dealing), 1) == 0.4


def test_the_masks_can_be_asked_for_once_there_are_rounds():
    envs = BlackjackVectorEnv("classic", 6)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.action_masks()
    _, infos = envs.reset(seed=1)
    assert envs.action_masks().tolist() == infos["action_mask"].tolist()


def test_a_seed_repeats_a_run_whatever_came_before():
    envs = BlackjackVectorEnv(DEEP, 6)
    first, other, again = ([repr(envs.reset(seed=seed)), *play(envs, 40)] for seed in (7, 8, 7))
    assert first == again != other


def test_it_deals_from_a_generator_that_it_is_given():
    given, seeded = BlackjackVectorEnv(DEEP, 6), BlackjackVectorEnv(DEEP, 6)
    given.np_random = np.random.default_rng(3)
    assert repr(given.reset()) == repr(seeded.reset(seed=np.int64(3)))


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    envs = BlackjackVectorEnv(DEEP, 6)
    envs.reset(seed=1)
    assert play(duplicate(envs), 30) == play(envs, 30)


@pytest.mark.parametrize("is_infinite", [False, True])
def test_each_two_cards_come_as_often_as_from_a_fair_shuffle(is_infinite):
    envs = BlackjackVectorEnv(Rules(decks=1, infinite_deck=is_infinite), 100_000)
    in_deck = np.array([4] * 9 + [16])
    ways = np.outer(in_deck, in_deck) - (0 if is_infinite else np.diag(in_deck))
    expected = envs.num_envs * ways.ravel() / ways.sum()
    for seed in (0, None):  # From new-deck order, and from the order that a round has left.
        observations, _ = envs.reset(seed=seed)
        cells = (observations["upcard"] - 1) * 10 + observations["last_card"] - 1
        chi_squared = ((np.bincount(cells, minlength=100) - expected) ** 2 / expected).sum()
        assert chi_squared < 148.2  # One fair run in a thousand is above it.


def test_a_caller_may_keep_or_change_the_arrays_that_it_is_given():
    def arrays(result):
        observations, *others, infos = result
        return [*observations.values(), *others, *infos.values()]

    envs, twin = BlackjackVectorEnv(DEEP, 6), BlackjackVectorEnv(DEEP, 6)
    result, expected = envs.reset(seed=0), twin.reset(seed=0)
    for _ in range(20):
        for array, same in zip(arrays(result), arrays(expected), strict=True):
            assert array.tolist() == same.tolist()
            array[:] = 1
        result, expected = envs.step([0] * 6), twin.step([0] * 6)


def test_its_memory_does_not_grow_with_the_steps():
    envs, hits = BlackjackVectorEnv(DEEP, 512), np.zeros(512, int)
    envs.reset(seed=0)
    held = []
    tracemalloc.start()
    try:
        for _ in range(2):
            for _ in range(60):
                envs.step(hits)
            held.append(tracemalloc.get_traced_memory()[0])
    finally:
        tracemalloc.stop()
    assert held[1] - held[0] < 20_000  # One byte for each environment and step would be 30,720.


def test_a_step_or_a_partial_reset_needs_a_reset():
    envs = BlackjackVectorEnv("classic", 2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0])
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.reset(options={"reset_mask": np.array([True, False])})


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"num_envs": 0}, InputError, "num_envs must be a whole number from 1"),
        ({"num_envs": 2.0}, InputError, "num_envs"),
        ({"rules": "powder"}, RulesError, "powder"),
        ({"rules": None}, InputError, "rules must be"),
        ({"bet": 1.5}, AmountError, "float"),
    ],
)
def test_a_bad_argument_is_refused_at_once(arguments, error, cause):
    with pytest.raises(error, match=cause):
        BlackjackVectorEnv(**{"rules": "classic", "num_envs": 2, **arguments})


@pytest.mark.parametrize(
    ("call", "arguments", "cause"),
    [
        ("step", {"actions": [0, 14]}, "environment 1 is 14"),
        ("step", {"actions": [-1, 0]}, "environment 0 is -1"),
        ("step", {"actions": 0}, r"2 whole numbers from 0 to 13.*shape \(\)"),
        ("step", {"actions": [0, 0, 0]}, r"shape \(3,\)"),
        ("step", {"actions": [0.0, 1.0]}, "float64"),
        ("step", {"actions": [True, False]}, "bool"),
        ("step", {"actions": [0, [1]]}, "2 whole numbers"),
        ("reset", {"seed": [1, 2]}, "share a generator"),
        ("reset", {"seed": -1}, "from 0 up"),
        ("reset", {"seed": 1, "options": {"shoe": None}}, "not 'shoe'"),
        ("reset", {"options": {"reset_mask": np.array([1, 0])}}, "array of 2 bools"),
        ("reset", {"options": {"reset_mask": np.array([True])}}, "array of 2 bools"),
    ],
)
def test_a_bad_call_is_refused_and_changes_nothing(call, arguments, cause):
    envs, twin = BlackjackVectorEnv("classic", 2), BlackjackVectorEnv("classic", 2)
    envs.reset(seed=0)
    twin.reset(seed=0)
    with pytest.raises(InputError, match=cause):
        getattr(envs, call)(**arguments)
    assert play(envs, 5) == play(twin, 5)
