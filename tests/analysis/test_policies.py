"""Any object with ``choose`` is priced exactly, however it looks at its cards."""

import random
from collections import Counter

import pytest

from blackjack_rules import Action, BlackjackWarning, InputError, Rules, SimulationError, presets
from blackjack_rules.analysis import house_edge, par_sheet
from blackjack_rules.simulation import simulate
from blackjack_rules.strategy import basic_strategy
from tests.analysis.tiny_shoe import BET, TinyShoe
from tests.generators import LATER_BONUSES
from tests.helpers import long_except

pytest.importorskip("numpy")


class Whim:
    """Picks by all that a policy may go by, and by nothing that makes sense."""

    def __init__(self, seed, splits=False):
        self.seed, self.splits = seed, splits

    def choose(self, hand, upcard, legal_actions):
        if self.splits and hand.total >= 17 and Action.SPLIT not in legal_actions:
            legal_actions = [a for a in legal_actions if a is not Action.HIT]  # The shoe is tiny.
        values = sorted(card.value for card in hand.cards)
        new_card = hand.cards[-1].value if Action.KEEP in legal_actions else 0
        dealer = [card.value for card in (upcard if isinstance(upcard, tuple) else [upcard])]
        facts = self.seed, values, new_card, hand.doubles, dealer, list(map(str, legal_actions))
        weights = [4 if self.splits and "split" in action else 1 for action in legal_actions]
        return random.Random(str(facts)).choices(legal_actions, weights)[0]

    def advise(self, view):
        dealer = view.dealer.cards
        upcard = dealer[0] if len(dealer) == 1 else dealer
        return self.choose(view.active_hand, upcard, view.legal_actions)


class Asks:
    def __init__(self, choose):
        self.choose = choose

    __hash__ = None  # A learner's table need not be hashable.


def hits_below_17(hand, upcard, legal_actions):
    return "hit" if hand.total < 17 and "hit" in legal_actions else "stand"


ONE_HAND = Rules(max_hands=1)
FUN = presets.SUPER_FUN_21.replace(bonuses=LATER_BONUSES)  # The tiny shoe has no suits.
GAMES = {
    "offers": (ONE_HAND.replace(surrender="early", money_unit=1), "AA666TTTTTTT"),
    "power": (presets.POWER.replace(max_hands=1, power_double_totals="4-20"), "AA55566TTTTTT"),
    "exposed": (presets.DOUBLE_EXPOSURE.replace(max_hands=1), "AA5599TTTTTT"),
    "redoubles": (
        FUN.replace(max_hands=1, max_doubles=2, decks=3),
        "A33446KKKKKK",
    ),
    "switch": (presets.SWITCH.replace(max_hands=1, surrender="early"), "A" + "9" * 5 + "T" * 12),
    "splits": (Rules(max_hands=3, bonuses=LATER_BONUSES), "A" + "8" * 7 + "T" * 11),
    "power splits": (presets.POWER, "7" * 9 + "9" * 10),
    "free splits": (presets.FREE_BET.replace(free_splits="all", max_hands=3), "9" * 9 + "T" * 9),
}


@pytest.mark.parametrize("name", long_except(GAMES, "offers", "power splits"))
def test_a_whim_is_priced_as_every_deal_of_a_tiny_shoe_plays_it(name):
    rules, cards = GAMES[name]
    taken = set()
    for seed in range(3):
        whim = Whim(seed, splits=rules.max_hands > 1 or rules.switch)
        tiny = TinyShoe(rules, cards, whim)
        found = house_edge(rules, whim, removed=tiny.removed, bet=BET)
        assert found == pytest.approx(tiny.house_edge(), abs=1e-12)
        taken |= {action for _, nets in tiny.decisions for action in nets}
    wanted = {"offers": {"insure", "even_money", "surrender"}, "switch": {"switch"}}
    assert taken >= wanted.get(name, {"stand"})


@pytest.mark.long
def test_a_par_sheet_has_the_chance_of_each_net_of_a_policy_that_insures():
    rules = ONE_HAND.replace(infinite_deck=True, removed_ranks="2 3 4 5", surrender="early")
    whim = Whim(2, splits=True)
    tiny, nets, staked = TinyShoe(rules, "A6789TTTT", whim), Counter(), 0
    edge = tiny.house_edge()
    for chance, settlement in tiny.endings:
        nets[float(settlement.net) / BET] += float(chance)
        staked += float(chance) * float(settlement.staked) / BET
    sheet = par_sheet(rules, whim)
    assert sheet.distribution == pytest.approx(nets, abs=1e-9)
    assert (sheet.house_edge, sheet.average_stake) == pytest.approx((edge, staked))
    assert {"insure", "even_money"} <= {a for _, values in tiny.decisions for a in values}


def test_a_policy_that_looks_at_its_cards_loses_what_a_simulation_says():
    def choose(hand, upcard, legal_actions):
        is_rash = len(hand.cards) >= 3 and min(card.value for card in hand.cards) > 2
        return "hit" if is_rash else hits_below_17(hand, upcard, legal_actions)

    edge = house_edge(presets.CLASSIC, Asks(choose))
    report = simulate(presets.CLASSIC, 20_000, strategy=Asks(choose), seed=1, workers=1)
    assert edge == pytest.approx(0.19, abs=0.005)
    assert abs(report.house_edge - edge) < 3 * report.standard_error


@pytest.mark.parametrize("name", long_except(sorted({*presets.names()} - {"switch"}), "free_bet"))
def test_a_charts_choose_alone_has_the_charts_edge(name):
    rules = presets.get(name)
    chart = basic_strategy(rules)
    assert house_edge(rules, Asks(chart.choose)) == pytest.approx(
        house_edge(rules, chart), abs=1e-12
    )


def test_a_policy_is_asked_only_about_hands_that_it_reaches_and_anew_at_each_call():
    sizes = set()

    def stands(hand, upcard, legal_actions):
        sizes.add(len(hand.cards))
        return "stand"

    policy = Asks(stands)
    never_hitting = house_edge(ONE_HAND, policy)
    policy.choose = hits_below_17
    assert (sizes, house_edge(ONE_HAND, policy) < never_hitting - 0.05) == ({2}, True)


def test_a_policy_of_release_1_1_still_reads_the_upcard_where_two_cards_show():
    def choose(hand, upcard, legal_actions):
        assert (upcard.value, upcard.rank) == (upcard[0].value, upcard[0].rank)
        return "stand"

    assert house_edge(GAMES["exposed"][0], Asks(choose)) > 0


def test_an_illegal_play_is_refused_with_the_hand():
    with pytest.raises(InputError, match=r"the policy chose 'split' on \w \w against \w, where"):
        house_edge(ONE_HAND, Asks(lambda *_: "split"))
    with pytest.raises(SimulationError, match="is illegal"):
        simulate(ONE_HAND, 10, strategy=Asks(lambda *_: "split"), seed=1, workers=1)


@pytest.mark.parametrize(
    ("choose", "why"),
    [
        (lambda hand, _, legal: legal[hand.cards[0].value > 5], "order of a hand's cards"),
        (lambda hand, _, legal: legal[legal.index("stand")], "raised ValueError when offered"),
        (lambda _, up, legal: "hit" if up.rank == "J" else "stand", "tells a ten from a jack"),
        (lambda _, up, legal: "INSURE" if "insure" in legal else "stand", "which is no action"),
    ],
)
def test_a_policy_that_cannot_be_priced_exactly_warns(choose, why):
    with pytest.warns(BlackjackWarning, match=why):
        house_edge(ONE_HAND, Asks(choose))


def test_a_policy_that_splits_equal_ranks_warns_only_where_unequal_ones_may_split():
    def choose(hand, upcard, legal_actions):
        is_pair = hand.cards[0].rank == hand.cards[1].rank
        return "split" if "split" in legal_actions and is_pair else "stand"

    with pytest.warns(BlackjackWarning, match="tells a ten from a jack"):
        house_edge(Rules(max_hands=2, split_by="value"), Asks(choose))
    assert house_edge(Rules(max_hands=2, split_by="rank"), Asks(choose)) > 0.1


def test_what_is_nearly_a_policy_is_told_what_to_write():
    with pytest.raises(InputError, match=r"as in Whim\(\)"):
        house_edge(ONE_HAND, Whim)
    with pytest.raises(InputError, match=r"gym\.LearnedPolicy"):
        house_edge(ONE_HAND, lambda observation: 0)


def test_a_policy_that_plays_a_pair_by_the_room_after_a_power_split_warns():
    def choose(hand, upcard, legal_actions):
        if "power_split" in legal_actions:
            return "power_split"
        return "stand" if "split" in legal_actions else hits_below_17(hand, upcard, legal_actions)

    with pytest.warns(BlackjackWarning, match="once the box is full"):
        house_edge(presets.POWER.replace(resplit_after_power_split=True), Asks(choose))
