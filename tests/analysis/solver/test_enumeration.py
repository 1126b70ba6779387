"""The proof of the analysis: it agrees with every deal of a tiny shoe, played through Round."""

from collections import Counter

import pytest

from blackjack_rules import Rules, presets
from blackjack_rules._options.options import DEFAULTS, FIRST_OPTIONS
from blackjack_rules.analysis import action_values, house_edge, side_bet_edge, side_bet_odds
from blackjack_rules.strategy import basic_strategy
from tests.analysis.tiny_shoe import BET, LESS, TinyShoe, splitting_everything
from tests.generators import LATER_BETS, LATER_BONUSES, OWN_BETS, OWN_BONUSES, PAIR_BETS
from tests.helpers import long_except

pytest.importorskip("numpy")

NO_HOLE_CARD = Rules(hole_card="none", insurance=False)
TIES_21 = NO_HOLE_CARD.replace(natural_ties_21=True)
SUITED = ["6S", "6H", "7S", "7S", "7H", "8S", "8H", "KS", "KS", "KS"]
BEST_PLAY = {
    "early": (Rules(surrender="early", money_unit=1), "AA666TTTTT"),
    "peek_ace": (
        Rules(hole_card="peek_ace", surrender="late", dealer_hits_soft_17=True),
        "AA666TTTT",
    ),
    "charlie": (
        Rules(hole_card="none", surrender="late", charlie=5, auto_stand_21=False),
        "AAA555TTTT",
    ),
    "power": (
        presets.POWER.replace(power_double_totals="4-20", blackjack_pays="6:5"),
        "AA55566TTTT",
    ),
    "exposed, and ties lose": (presets.DOUBLE_EXPOSURE, "AA55599TTTT"),
    "no surrender to an exposed ace": (
        Rules(hole_card="exposed", surrender="late", surrender_vs_ace=False),
        "AA66699TTT",
    ),
    "a natural always wins": (NO_HOLE_CARD.replace(blackjack_always_wins=True), "AA666TTTT"),
    "21 wins": (NO_HOLE_CARD.replace(twenty_one_wins=True, removed_ranks=["T"]), "AA5566KKKK"),
    "original bets only": (NO_HOLE_CARD.replace(original_bets_only=True), "AA5566TTTT"),
    "soft doubles": (Rules(double_totals="7-11", double_soft=True, insurance=False), "AA6699TTT"),
    "any cards": (NO_HOLE_CARD.replace(double_any_cards=True), "333448TTTT"),
    "redouble and rescue": (NO_HOLE_CARD.replace(max_doubles=3, double_rescue=True), "33344TTTTT"),
    "free doubles": (presets.FREE_BET.replace(max_doubles=2, double_rescue=True), "44556TTTTT"),
    "bonuses by length": (NO_HOLE_CARD.replace(bonuses=OWN_BONUSES[1:2]), "A33344TTTT"),
    "bonuses by suit": (presets.SPANISH_21.replace(hole_card="none"), SUITED),
    "surrender on any cards": (
        NO_HOLE_CARD.replace(surrender="late", surrender_any_cards=True),
        "A4466TTTTT",
    ),
    "bonuses that always win": (Rules(bonuses=LATER_BONUSES, insurance=False), "A33488TTTT"),
    "and with no hole card": (NO_HOLE_CARD.replace(bonuses=LATER_BONUSES), "A33488TTTT"),
    "21 ties a natural": (TIES_21.replace(auto_stand_21=False), "AA5566TTTT"),
    "but not if ties lose": (TIES_21.replace(dealer_wins_ties=True), "AA5566TTTT"),
    "or if it doubled for the original bet": (
        TIES_21.replace(original_bets_only=True),
        "AA556TTTT",
    ),
    "a Charlie of 21 ties": (TIES_21.replace(hole_card="peek_ace", charlie=5), "AA3355TTTT"),
    "a 21 may still be given up": (
        TIES_21.replace(
            auto_stand_21=False, surrender="late", surrender_any_cards=True, double_rescue=True
        ),
        "AA556TTTTT",
    ),
}
SPLITTING = {
    "resplits": ({"max_hands": 4, "resplit_aces": True}, "A" * 4 + "9" * 7 + "T" * 12),
    "by rank": ({"max_hands": 3, "hole_card": "peek"}, "T" * 7 + "K" * 6 + "A" * 2 + "9" * 2),
    "after a Power Split": ({"max_hands": 4, "resplit_after_power_split": True}, "97" * 12),
    "Power Double": ({"max_hands": 2, "power_double_after_split": True}, "222" + "8T" * 6),
    "free splits": ({"free_splits": "except_tens"}, "9" * 9 + "T" * 9),
    "all splits free": ({"free_splits": "all", "free_double_totals": [19]}, "9" * 9 + "T" * 9),
    "original bets only": ({"original_bets_only": True}, "AA" + "9" * 7 + "T" * 9),
    "a split 21 ties a natural": ({"natural_ties_21": True}, "A" * 4 + "9" * 7 + "T" * 9),
    "no bonus after a split": ({"bonuses": LATER_BONUSES}, "A" + "8" * 7 + "T" * 11),
}
FOR_LESS = Rules(double_for_less=True, insure_for_less=True, max_hands=1)
BURNING = Rules(burn_cards=2, max_hands=1)
SWITCH, INFINITE = presets.SWITCH.replace(max_hands=1), Rules(infinite_deck=True)
SIDE_BETS = Rules(hole_card="none", decks=3, side_bets=OWN_BETS).to_dict()["side_bets"] | {
    name: {} for name in ("21+3", "lucky_ladies", "lucky_lucky", "royal_match", "buster", "push_22")
}
LATER_SIDE_BETS = LATER_BETS | PAIR_BETS | {"match_the_dealer": {}, "under_13": {}, "hot_3": {}}


def exactly(value):
    return pytest.approx(value, abs=1e-12)


def test_every_later_option_has_a_tiny_shoe():
    games = [rules for rules, _ in BEST_PLAY.values()] + [FOR_LESS, BURNING, SWITCH, INFINITE]
    changed = {key for game in games for key, v in game.to_dict().items() if v != DEFAULTS[key]}
    changed |= {key for changes, _ in SPLITTING.values() for key in changes} | {"side_bets"}
    assert changed >= DEFAULTS.keys() - FIRST_OPTIONS


def check_best_play(rules, cards):
    """Hold the edge and every action's value to those of a tiny shoe, and return the shoe."""
    tiny = TinyShoe(rules, cards)
    assert house_edge(rules, removed=tiny.removed, bet=BET) == exactly(tiny.house_edge())
    # An insurance bet that is already placed is no part of a later action's value.
    uninsured = [(view, nets) for view, nets in tiny.decisions if not view.boxes[0].insurance]
    assert len(uninsured) > 30
    for view, nets in uninsured:
        if view.phase != "early_surrender" or view.dealer.total != 11:  # Insurance could follow.
            assert action_values(rules, view, removed=tiny.removed) == exactly(nets), view
    return tiny


@pytest.mark.parametrize("name", long_except(BEST_PLAY, "early", "charlie", "redouble and rescue"))
def test_best_play_and_every_action_value(name):
    rules, cards = BEST_PLAY[name]
    check_best_play(rules.replace(max_hands=1, decks=3), cards)


@pytest.mark.long
@pytest.mark.parametrize(
    "after_a_double",
    [{"max_doubles": 2}, {"double_rescue": True}],
    ids=" ".join,
)
def test_best_play_where_a_bet_may_be_for_less(after_a_double):
    rules = FOR_LESS.replace(**after_a_double)
    tiny = check_best_play(rules, "A5566TTTT")
    stakes = {(w.kind, w.stake) for _, settlement in tiny.endings for w in settlement.wagers}
    assert {("hand", BET + LESS), ("insurance", LESS)} <= stakes
    # A hand that doubled for less had a further decision, so its values were checked too.
    assert any(view.boxes[0].hands[0].stake == BET + LESS for view, _ in tiny.decisions)

    insured = [(view, nets) for view, nets in tiny.decisions_for_less if "insure" in nets]
    assert insured
    for view, nets in insured:
        full = action_values(rules, view, removed=tiny.removed)
        gain = (full["insure"] - full["decline"]) * LESS / (BET / 2)
        assert nets["insure"] == exactly(full["decline"] + gain), view


def test_best_play_after_cards_are_burned():
    tiny = check_best_play(BURNING, "AA666TTTTT")
    for view, _ in tiny.decisions:
        assert view.cards_dealt[:3] == (None, None, view.boxes[0].hands[0].cards[0])


@pytest.mark.parametrize("name", long_except(SPLITTING, "by rank", "Power Double", "free splits"))
def test_a_chart_that_splits(name):
    changes, ranks = SPLITTING[name]
    rules, chart = presets.POWER.replace(**changes), splitting_everything(presets.POWER)
    tiny = TinyShoe(rules, ranks, chart)
    assert house_edge(rules, chart, removed=tiny.removed) == exactly(tiny.house_edge())
    assert max(len(view.boxes[0].hands) for view, _ in tiny.decisions) == rules.max_hands


@pytest.mark.long
def test_a_chart_that_switches():
    chart = basic_strategy(presets.SWITCH)
    tiny = TinyShoe(SWITCH, "AA" + "6" * 5 + "T" * 12, chart)
    assert house_edge(SWITCH, chart, removed=tiny.removed) == exactly(tiny.house_edge())
    assert {"switch", "decline"} <= {action for _, nets in tiny.decisions for action in nets}


@pytest.mark.long
def test_an_infinite_deck():
    rules = INFINITE.replace(removed_ranks="2 3 4 5", max_hands=1, hole_card="none")
    chart = basic_strategy(presets.CLASSIC)
    assert house_edge(rules, chart) == exactly(TinyShoe(rules, "A6789TTTT", chart).house_edge())


@pytest.mark.parametrize("name", long_except(SIDE_BETS, "perfect_pairs", "buster"))
def test_a_side_bet(name):
    rules = Rules(hole_card="none", insurance=False, max_hands=1, side_bets=SIDE_BETS)
    cards = ["QH"] * 6 + ["KH"] * 4 + ["KS"] * 4 + ["7S"] * 3 + ["8S", "8S", "AH"]
    assert_side_bet_agrees(rules, cards, name)


@pytest.mark.parametrize("name", long_except(LATER_SIDE_BETS, "bust_it"))
def test_a_side_bet_that_matches_pushes_or_is_on_a_pair(name):
    rules = NO_HOLE_CARD.replace(
        max_hands=1, decks=12, switch=name in PAIR_BETS, side_bets={name: LATER_SIDE_BETS[name]}
    )
    others = ["9S"] + ["7S"] * 7 if rules.switch else ["KS"] * 4 + ["7S"] * 4
    assert_side_bet_agrees(rules, ["KH"] * 12 + others + ["AH"] * 2, name)


def assert_side_bet_agrees(rules, cards, name):
    tiny = TinyShoe(rules, cards, basic_strategy(presets.CLASSIC), side_bet=name)
    tiny.house_edge()
    chances, net = Counter(), 0
    for chance, settlement in tiny.endings:
        (wager,) = (wager for wager in settlement.wagers if wager.name)
        chances[wager.line] += chance
        net += float(chance) * float(wager.net) / BET
    odds = side_bet_odds(rules, name, removed=tiny.removed)
    assert odds == exactly({line: chances[line] for line in odds})
    assert 0 < sum(odds.values()) < 1
    assert side_bet_edge(rules, name, removed=tiny.removed) == pytest.approx(-net, abs=1e-10)
