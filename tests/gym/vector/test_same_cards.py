"""The vector environment beside single ones, which the engine plays, on the same cards."""

from collections import Counter

import pytest

from blackjack_rules import Action, Rules, presets
from blackjack_rules._options.options import makeup_of
from tests.generators import random_rules
from tests.gym.episodes import (
    ACTIONS,
    EVERYTHING,
    BlackjackEnv,
    BlackjackVectorEnv,
    each_game_at_length,
    gymnasium,
)
from tests.helpers import long_except

np = pytest.importorskip("numpy")

# Splits are rare in even play, and lead to most of what can go wrong.
WEIGHTS = np.array([8 if "split" in action else 1 for action in ACTIONS])


def deal_as(singles, vector):
    """Have each of the vector's shoes pick the cards that its single environment's shoe has.

    Only the picking is replaced. The vector still decides when to shuffle, burn and restock, and
    the card must be among those that it has left.
    """
    shoes, deck = vector._shoes, makeup_of(vector.rules).deck
    drawn = Counter()  # From each infinite shoe, which keeps no place of its own.

    def pick(row, first):
        start = singles[row].game._play.start
        if vector.rules.infinite_deck:
            drawn[start] += 1
            return deck.index(start.order.card(drawn[start] - 1))
        if shoes.ran_dry[row]:
            return first
        order = start.order.restock(start.dealt)[0] if shoes.is_restocked[row] else start.order
        return shoes.cards[row].tolist().index(deck.index(order.card(first)), first)

    shoes._pick = lambda at, first: np.array([*map(pick, at.tolist(), first.tolist())], np.int64)


def assert_same(ours, theirs):
    """Compare arrays, or dicts or tuples of them, to the last bit."""
    if isinstance(ours, dict):
        # Gymnasium leaves a key out of the infos if no environment has it.
        if "_illegal_action" in ours and not ours["_illegal_action"].any():
            ours = {key: value for key, value in ours.items() if "illegal" not in key}
        assert ours.keys() == theirs.keys()
        for key in ours:
            assert (key, ours[key].dtype) == (key, theirs[key].dtype)
            assert (key, ours[key].tolist()) == (key, theirs[key].tolist())
    else:
        for mine, other in zip(ours, theirs, strict=True):
            assert_same(*(x if isinstance(x, dict) else {"array": x} for x in (mine, other)))


def has_21_against_a_natural(env):
    game = env.game
    if not (game.is_over and game.view().dealer_has_natural):
        return False
    return any(hand.total == 21 and not box.is_natural for box in game.boxes for hand in box.hands)


def play_both(rules, seed, steps, *, bet=None, count=8, weights=WEIGHTS, slips=0.1):
    """Play at random, now and then outside the mask or with a reset. Returns what came up."""
    theirs = gymnasium.vector.SyncVectorEnv([lambda: BlackjackEnv(rules, bet=bet)] * count)
    ours, chance = BlackjackVectorEnv(rules, count, bet=bet), np.random.default_rng(seed)
    deal_as(theirs.envs, ours)
    came_up = Counter()
    expected = theirs.reset(seed=seed)
    assert_same(ours.reset(seed=seed), expected)
    for _ in range(steps):
        if chance.random() < slips / 5 and hasattr(gymnasium.vector, "AutoresetMode"):
            mask = (chance.random(count) < 0.5) | (np.arange(count) == 0)
            given = seed + 100 if chance.random() < 0.3 else None
            expected = theirs.reset(seed=given, options={"reset_mask": mask})
            assert_same(ours.reset(seed=given, options={"reset_mask": mask}), expected)
        masks = expected[0]["action_mask"]
        actions = (masks * (1 - chance.random(masks.shape)) * weights).argmax(axis=1)
        actions = np.where(chance.random(count) < slips, chance.integers(14, size=count), actions)
        expected = theirs.step(actions)
        assert_same(ours.step(actions), expected)
        came_up.update(ACTIONS[action] for row, action in enumerate(actions) if masks[row, action])
        came_up["void"] += sum(env.game.is_void for env in theirs.envs)
        came_up["21 against a natural"] += sum(map(has_21_against_a_natural, theirs.envs))
        came_up["restock"] += sum(env.game._play.discards_shuffled for env in theirs.envs)
    return +came_up


@each_game_at_length
def test_each_game_plays_as_in_the_engine(rules):
    play_both(rules, 0, 200)


@pytest.mark.parametrize("seed", long_except(range(120), 0, 1, 2, 3))
def test_random_rules_play_as_in_the_engine(seed):
    rules = random_rules(seed)
    play_both(rules, seed, 120, bet=rules.money_unit * (seed % 4) or None)


def test_every_action_and_a_restock_come_up_on_the_same_cards():
    assert play_both(EVERYTHING, 1, 400).keys() >= {*Action, "restock"}


@pytest.mark.long
@pytest.mark.parametrize("penetration", [0, 0.9])
def test_a_round_that_uses_up_its_shoe_is_void_as_in_the_engine(penetration):
    rules = Rules(
        decks=1, removed_ranks="9 T J Q", burn_cards=10, penetration=penetration, switch=True,
        max_hands=8, power_split_totals="4-20", resplit_after_power_split=True,
    )  # fmt: skip
    weights = WEIGHTS + 5 * (np.array(ACTIONS) == "hit")
    assert "void" in play_both(rules, 0, 250, weights=weights, slips=0)


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "bet"),
    [
        (presets.SWITCH.replace(blackjack_pays="6:5"), None),  # As floats, 1.2 - 1 is not 0.2.
        (presets.ATLANTIC_CITY.replace(money_unit=1), 1),  # Insurance rounds to nothing.
        (presets.ATLANTIC_CITY.replace(money_unit="0.000001"), "99999999999.999999"),
    ],
)
def test_rewards_are_rounded_as_in_the_engine(rules, bet):
    assert (Action.INSURE in play_both(rules, 0, 150, bet=bet)) == (bet != 1)
