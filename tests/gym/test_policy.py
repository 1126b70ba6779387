"""A function of an observation is priced as it would play in the environment."""

import json
import pickle
import random
import re

import attrs
import pytest

from blackjack_rules import Action, Card, Hand, InputError, Rules, presets
from blackjack_rules.analysis import house_edge
from blackjack_rules.simulation import simulate
from tests.gym.episodes import (
    ACTIONS,
    BlackjackEnv,
    each_game,
    frozen,
    gymnasium,
    module,
    random_play,
)
from tests.helpers import ROOT, play

LearnedPolicy = module.LearnedPolicy
HIT, STAND, SPLIT = map(ACTIONS.index, ("hit", "stand", "split"))
UNKNOWN = ("seen", "hands", "place", "cards", "box", "pair")


def hit_below_17(observation):
    return HIT if observation["total"] < 17 else STAND


class HitBelow17:
    def choose(self, hand, upcard, legal_actions):
        return "hit" if hand.total < 17 else "stand"


def decisions(env):
    """Yield each decision's observation, and the one that a learned policy is given for it."""
    shown = []
    policy = LearnedPolicy(act=lambda observation: shown.append(observation) or STAND)
    for observation, _ in random_play(env, 1, 150):
        view = env.game.view()
        if not view.is_over:
            hand, dealer = view.active_hand, view.dealer.cards
            in_bets = attrs.evolve(hand, stake=hand.stake / env.bet, free=hand.free / env.bet)
            policy.choose(in_bets, dealer if len(dealer) == 2 else dealer[0], view.legal_actions)
            yield observation, shown.pop()


@each_game
def test_the_function_sees_what_the_environment_shows(rules):
    env = BlackjackEnv(rules, bet=10 if rules.money_unit else 1)
    for observation, shown in decisions(env):
        hidden = UNKNOWN if env.game.phase == "keep_or_replace" else (*UNKNOWN, "last_card")
        assert dict(frozen(shown)) == dict(frozen(observation, *hidden))


@pytest.mark.parametrize("name", ["classic", "power", "spanish_21", "double_exposure", "switch"])
def test_the_guides_keys_give_a_network_the_inputs_that_it_was_trained_on(name):
    guide = (ROOT / "docs/guides/learning.md").read_text("utf-8")
    keys = json.loads(re.search(r"^KEYS = (.*)", guide, re.MULTILINE)[1])
    keys += ["second_upcard"] * (name == "double_exposure")
    env = BlackjackEnv(name)
    filtered = gymnasium.wrappers.FilterObservation(env, keys)
    flat = gymnasium.wrappers.FlattenObservation(filtered)
    for observation, shown in decisions(env):
        in_training = flat.observation(filtered.observation(observation))
        in_scoring = gymnasium.spaces.flatten(filtered.observation_space, shown)
        assert in_scoring.tolist() == in_training.tolist()


def test_the_edge_is_that_of_the_same_play_written_as_a_policy():
    rules = Rules(decks=1)
    assert house_edge(rules, LearnedPolicy(hit_below_17)) == house_edge(rules, HitBelow17())


@pytest.mark.parametrize("legal", ["hit stand double", "keep replace"])
def test_no_suit_rank_or_order_reaches_the_function_so_the_analysis_need_not_try_them(legal):
    shown, legal = [], [Action(name) for name in legal.split()]
    policy = LearnedPolicy(lambda observation: shown.append(dict(frozen(observation))) or STAND)
    for cards, upcard in ("2S TS 5S", "TS"), ("KH 2D 5C", "QD"):
        hand = attrs.evolve(play(Rules(), "2 9 3 8").view().active_hand, cards=Hand(cards).cards)
        policy.choose(hand, Card(upcard), legal)
    assert shown[0] == shown[1]


@pytest.mark.parametrize(
    "is_undecided",
    [
        lambda seen: seen["hand"][7] == 2 == seen["hand"].sum() and seen["upcard"] == 10,
        lambda seen: seen["hand"].sum() > 2 and (seen["total"], seen["upcard"]) == (16, 10),
    ],
    ids=["one pair", "one total after a hit"],
)
def test_a_function_that_breaks_one_tie_at_random_is_refused(is_undecided):
    chance = random.Random(1)

    def act(seen):
        return chance.choice([HIT, STAND]) if is_undecided(seen) else hit_below_17(seen)

    with pytest.raises(InputError, match="simulate"):
        house_edge(Rules(max_hands=1), LearnedPolicy(act))


def test_a_simulation_takes_it_and_it_can_be_sent_to_a_worker():
    sent = pickle.loads(pickle.dumps(LearnedPolicy(hit_below_17)))
    learned, written = (simulate(Rules(), 200, seed=1, strategy=s) for s in (sent, HitBelow17()))
    assert learned.house_edge == written.house_edge


def test_an_action_outside_the_mask_plays_the_default_as_in_the_environment():
    always_split = LearnedPolicy(lambda _: SPLIT)
    env = BlackjackEnv()
    env.reset(options={"shoe": presets.CLASSIC.new_shoe(top="TS 6D 2H")})
    view = env.game.view()
    assert (
        always_split.choose(view.active_hand, view.dealer.cards[0], view.legal_actions) == "stand"
    )


@pytest.mark.parametrize("key", [*UNKNOWN, "last_card"])
@pytest.mark.parametrize("read", ["__getitem__", "get"])
def test_a_key_that_no_exact_edge_can_allow_for_is_refused_by_name(key, read):
    with pytest.raises(InputError, match=f"reads '{key}' cannot be priced exactly"):
        house_edge(Rules(insurance=False), LearnedPolicy(lambda seen: getattr(seen, read)(key)))


def test_what_is_no_function_or_gives_no_action_is_refused():
    with pytest.raises(InputError, match="act must be a function"):
        LearnedPolicy({})
    with pytest.raises(InputError, match="an action is a number"):
        house_edge(Rules(insurance=False), LearnedPolicy(lambda _: "hit"))
