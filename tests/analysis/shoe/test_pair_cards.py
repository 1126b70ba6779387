"""Pair cards that are drawn after the dealer's, against the same cards taken out of the shoe."""

import pytest

from blackjack_rules import Rules, presets
from blackjack_rules.analysis import house_edge

np = pytest.importorskip("numpy")

EIGHT_HANDS = presets.POWER.replace(max_hands=8, resplit_after_power_split=True)
GAMES = {
    "eight hands": EIGHT_HANDS,
    "one deck": EIGHT_HANDS.replace(decks=1),
    "infinite deck": EIGHT_HANDS.replace(infinite_deck=True),
    "no hole card": presets.EUROPEAN,
    "peek under an ace": Rules(hole_card="peek_ace", dealer_hits_soft_17=True),
    "two cards shown": presets.DOUBLE_EXPOSURE,
    "no ten-spots": presets.SPANISH_21,
}


@pytest.mark.long
@pytest.mark.parametrize("values", [(1,), (8,), (10,), (1, 10), (2, 3), (5, 10)], ids=str)
@pytest.mark.parametrize("name", GAMES)
def test_the_order_of_drawing_changes_no_net(name, values):
    from blackjack_rules._rulebook.dealer import cards_shown
    from blackjack_rules._rulebook.numbered import numbered
    from blackjack_rules.analysis._shoe.card_sets import ONE_CARD
    from blackjack_rules.analysis._shoe.cards_left import cards_left
    from blackjack_rules.analysis._shoe.shoe_odds import ShoeOdds
    from blackjack_rules.analysis._solver.whole_game import by_face, first_hands

    rules, random = GAMES[name], np.random.default_rng(1)
    game = numbered(rules)
    last, shown = len(game.faces) - 1, cards_shown(rules)
    columns = [(face, other)[:shown] for face in range(last + 1) for other in (0, 4, last)]
    shoe = ShoeOdds(game, by_face(game, cards_left(rules, ())), columns)
    trees = first_hands(game).layout.trees
    leaves = random.choice(np.flatnonzero(trees.is_leaf), 300)
    states, keys = trees.states[leaves], trees.card_sets[leaves]
    extras = np.unique(random.integers(4, size=(8, len(values))) @ ONE_CARD[np.array(values) - 1])

    drawn_last = shoe.joint_nets(extras, states, keys)
    chances = shoe.chance_of(extras, keys)
    for at, extra in enumerate(extras):
        taken_out = chances[:, at] * shoe.weighted_nets(states, keys + extra)
        is_possible = (shoe.chance_of(keys, np.zeros(1, int))[0] > 0) & (chances[:, at] > 0)
        error = abs(drawn_last[:, at] - taken_out)
        assert (error <= 1e-12 * chances[:, at])[is_possible].all()
    assert drawn_last.any()


def test_eight_hands_keep_the_edge_that_release_1_0_gave():
    assert house_edge(EIGHT_HANDS) == pytest.approx(0.000597288875805, abs=1e-14)


def test_the_chance_of_the_shown_cards_is_that_of_any_cards_coming_next():
    from blackjack_rules.analysis._shoe.card_sets import ONE_CARD, chance_next
    from blackjack_rules.analysis._shoe.dealer_odds import dealer_hands

    shown = ((0, 0), (0, 9), (4, 5))
    left = np.array([[4.0] * 9 + [16], [1, 0, 3, 4, 2, 2, 4, 4, 1, 9]])
    keys = np.array([ONE_CARD[list(values)].sum() for values in shown])
    chances = chance_next(keys, left.T).T
    divisors = dealer_hands(Rules(hole_card="exposed"), shown).given_shown(left)
    assert divisors * chances == pytest.approx(1.0 * (chances > 0))
