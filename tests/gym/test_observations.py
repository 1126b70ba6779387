"""What the environment shows: all that play depends on, and nothing hidden."""

import pytest

from blackjack_rules import Rules, Shoe, presets
from blackjack_rules.strategy import basic_strategy
from tests.gym.episodes import (
    BlackjackEnv,
    each_game,
    each_game_at_length,
    frozen,
    random_play,
    start,
    step,
)
from tests.helpers import long_except


def count(cards):
    values = [card.value for card in cards if card]
    return [values.count(value) for value in range(1, 11)]


@each_game_at_length
def test_it_says_what_the_view_says(rules):
    env = BlackjackEnv(rules)
    for observation, _ in random_play(env, 1, 300):
        assert observation in env.observation_space
        view = env.game.view()
        if not rules.penetration:
            assert list(observation["seen"]) == count(view.cards_dealt)
        if (box := view.active_box) and (hand := view.active_hand):
            expected = {
                "total": hand.total,
                "soft": hand.is_soft,
                "upcard": view.dealer.cards[0].value,
                "second_upcard": view.dealer.cards[-1].value,
                "last_card": hand.cards[-1].value,
                "hands": len(box.hands),
                "place": box.hands.index(hand),
                "stake": hand.stake / env.bet,
                "free": hand.free / env.bet,
                "box": box.number,
            }
            assert all(observation[key] == expected[key] for key in expected.keys() & observation)
            assert list(observation["hand"]) == count(hand.cards)


@each_game
def test_it_is_the_same_whatever_the_hidden_cards_are(rules):
    env = BlackjackEnv(rules, render_mode="ansi")
    twin = BlackjackEnv(rules, render_mode="ansi")
    for number, (observation, _) in enumerate(random_play(env, 2, 40)):
        if not env.game.is_over:
            twin._game, twin._seen_earlier = env.game.resample(number), env._seen_earlier
            assert frozen(twin._observe(twin.game)) == frozen(observation)
            assert twin.render() == env.render()


@pytest.mark.parametrize("name", long_except(presets.names(), "power", "spanish_21"))
def test_it_tells_apart_all_that_basic_strategy_does(name):
    rules, advice, repeats = presets.get(name), {}, 0
    env, chart = BlackjackEnv(rules), basic_strategy(rules)
    for observation, _ in random_play(env, 3, 1500):
        if not env.game.is_over:
            key, action = frozen(observation, "seen"), chart.advise(env.game.view())
            repeats += key in advice
            assert advice.setdefault(key, action) is action
    assert repeats > 20


@each_game_at_length
def test_hands_that_look_alike_are_alike_to_the_rules(rules):
    env, states = BlackjackEnv(rules), {}
    for observation, _ in random_play(env, 4, 1500):
        if not env.game.is_over:
            play = env.game._play
            # Of the opening cards, what matters is in the mask, the counts and the pair.
            hand = play.active_hand.node.state
            state = hand._replace(opening=(), origin=hand.is_split), play.dealer.state
            assert states.setdefault(frozen(observation, "seen"), state) == state


def test_the_keys_of_other_games_are_only_in_those():
    def extra(rules):
        return set(BlackjackEnv(rules).observation_space) - set(BlackjackEnv().observation_space)

    assert extra(presets.POWER) == extra(presets.FREE_BET) == set()
    assert extra(presets.DOUBLE_EXPOSURE) == {"second_upcard"}
    assert extra(presets.SPANISH_21) == {"cards"}
    assert extra(presets.SWITCH) == {"box", "pair"}


def test_the_phases_keep_their_numbers():
    rules = presets.POWER.replace(hole_card="peek", surrender="early", switch=True, max_boxes=2)
    env, observation = start("6 T A 4 T 9 2", rules)
    actions = ["decline"] * 5 + ["power_double", "keep", "stand"]
    phases = [observation["phase"], *(step(env, action)[0]["phase"] for action in actions)]
    assert phases == [0, 0, 1, 1, 5, 2, 3, 2, 4]


def test_a_bonus_game_shows_ranks_and_suits():
    env, observation = start("6H K 7C K AD 2", presets.SPANISH_21)
    assert observation["cards"].tolist() == [[6, 2], [7, 4], [0, 0]]
    step(env, "hit")
    assert step(env, "hit")[0]["cards"].tolist() == [[6, 2], [7, 4], [1, 3]]


def test_the_pair_shows_for_as_long_as_it_may_switch():
    env, observation = start("KH 6 A 5 QD 9", presets.SWITCH)
    pair = [[13, 2], [5, 1], [6, 1], [12, 3]]
    assert (observation["box"], observation["pair"].tolist()) == (0, pair)
    for box in (1, 0):
        observation = step(env, "decline")[0]
        assert (observation["box"], observation["pair"].tolist()) == (box, pair)
    observation = step(env, "switch")[0]
    assert (observation["total"], observation["pair"].any()) == (20, False)
    env, _ = start("K 6 T 5 Q 9", presets.SWITCH.replace(surrender="early"))
    assert not step(env, "surrender")[0]["pair"].any()


def test_a_bust_hand_has_its_real_total():
    env, _ = start("T 9 9 8 7")
    assert step(env, "hit")[0]["total"] == 26


def test_seen_cards_add_up_until_the_shuffle_and_leave_out_the_hidden_ones():
    rules = Rules(decks=1, penetration=0.5, burn_cards=1)
    env, shoe = BlackjackEnv(rules), rules.new_shoe(0, top="AS TS 9S TH 8S 2S 3S 4S 5S 6S 6H 6D 7S")
    observation, _ = env.reset(options={"shoe": shoe})
    assert list(observation["seen"]) == [0, 0, 0, 0, 0, 0, 0, 0, 1, 2]
    step(env, "stand")
    assert list(env.reset()[0]["seen"]) == [0, 1, 1, 1, 0, 0, 0, 1, 1, 2]
    # An abandoned round never shows its hole card.
    assert list(env.reset()[0]["seen"]) == [0, 1, 1, 1, 0, 3, 0, 1, 1, 2]
    while env.game.shoe.commitment == shoe.commitment:
        observation, _ = env.reset()
    assert observation["seen"].sum() <= 4


def test_cards_that_are_shuffled_back_in_are_no_longer_seen():
    env, reshuffled = BlackjackEnv(presets.SWITCH.replace(decks=1, penetration=0.9)), 0
    for observation, _ in random_play(env, 5, 300):
        if (view := env.game.view()).discards_shuffled:
            assert list(observation["seen"]) == count(view.cards_dealt)
            reshuffled += 1
    assert reshuffled


def test_a_shoe_without_the_removed_ranks_is_required():
    with pytest.raises(ValueError, match="have no TS"):
        BlackjackEnv(presets.SPANISH_21).reset(options={"shoe": Shoe.stacked("TS 9S 9H 8S")})
