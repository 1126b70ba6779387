"""A policy is priced exactly, however it looks at its cards, or else it is refused."""

import random
from collections import Counter

import pytest

from blackjack_rules import Action, Card, CardError, InputError, Rules, SimulationError, presets
from blackjack_rules.analysis import house_edge, par_sheet
from blackjack_rules.simulation import simulate
from blackjack_rules.strategy import Chart, Policy, as_policy, basic_strategy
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


@pytest.mark.long
def test_a_policy_that_looks_at_its_cards_loses_what_a_simulation_says():
    def choose(hand, upcard, legal_actions):
        is_rash = len(hand.cards) >= 3 and min(card.value for card in hand.cards) > 2
        return "hit" if is_rash else hits_below_17(hand, upcard, legal_actions)

    edge = house_edge(presets.CLASSIC, Asks(choose))
    report = simulate(presets.CLASSIC, 20_000, strategy=Asks(choose), seed=1, workers=1)
    assert edge == pytest.approx(0.19, abs=0.005)
    assert abs(report.house_edge - edge) < 3 * report.standard_error


@pytest.mark.parametrize("name", long_except(sorted({*presets.names()} - {"switch"}), "classic"))
def test_a_charts_choose_alone_has_the_charts_edge(name):
    rules = presets.get(name)
    chart = basic_strategy(rules)
    assert house_edge(rules, Asks(chart.choose)) == pytest.approx(
        house_edge(rules, chart), abs=1e-12
    )


def test_a_chart_with_a_choose_of_its_own_is_priced_by_that():
    class Timid(Chart):
        def choose(self, hand, upcard, legal_actions):
            return "stand"

    timid = Timid(basic_strategy(presets.CLASSIC).to_dict())
    plain = Asks(lambda *_: "stand")
    assert house_edge(ONE_HAND, timid) == house_edge(ONE_HAND, plain)
    assert (
        len({simulate(ONE_HAND, 200, strategy=p, seed=1).house_edge for p in (timid, plain)}) == 1
    )


def test_a_policy_that_can_also_be_called_is_asked_through_choose_everywhere():
    class Network(Asks):
        def __call__(self, observation):
            raise AssertionError("called")

    policies = Network(hits_below_17), Asks(hits_below_17)
    assert len({house_edge(ONE_HAND, policy) for policy in policies}) == 1
    assert len({simulate(ONE_HAND, 200, strategy=p, seed=1).house_edge for p in policies}) == 1


def test_a_policy_is_asked_only_about_hands_that_it_reaches_and_anew_at_each_call():
    sizes = set()

    def stands(hand, upcard, legal_actions):
        sizes.add(len(hand.cards))
        return "stand"

    policy = Asks(stands)
    never_hitting = house_edge(ONE_HAND, policy)
    policy.choose = hits_below_17
    assert (sizes, house_edge(ONE_HAND, policy) < never_hitting - 0.05) == ({2}, True)


def test_where_two_cards_show_the_upcard_is_a_plain_tuple_of_both():
    rules, kinds = GAMES["exposed"][0], set()
    policy = as_policy(lambda hand, upcard: kinds.add((type(upcard), len(upcard))) or "stand")
    house_edge(rules, policy)
    simulate(rules, 20, strategy=policy, seed=1, workers=1)
    assert kinds == {(tuple, 2)}


def test_an_illegal_play_is_refused_with_the_hand():
    with pytest.raises(InputError, match=r"'split' on \w \w against \w"):
        house_edge(ONE_HAND, Asks(lambda *_: "split"))
    with pytest.raises(SimulationError, match="is illegal"):
        simulate(ONE_HAND, 10, strategy=Asks(lambda *_: "split"), seed=1, workers=1)


def hits_if(condition):
    return as_policy(lambda hand, up: "hit" if hand.total < 17 or condition(hand, up) else "stand")


def is_17_against(value, hand, upcard):
    return hand.total == 17 and upcard.value == value


RANDOM = random.Random(1)
INEXACT = {
    "first card": lambda hand, up: hand.cards[0].value > 8,
    "last card": lambda hand, up: len(hand) > 2 and hand.cards[-1].value == 2,
    "last card in one cell": lambda hand, up: (
        is_17_against(7, hand, up) and len(hand) == 3 and [*hand.cards].pop().value == 9
    ),
    "middle of four cards": lambda hand, up: len(hand) == 4 and hand.cards[2].value == 6,
    "end of a long hand": lambda hand, up: (
        is_17_against(9, hand, up) and len(hand) > 5 and hand.cards[-1].value == 3
    ),
    "suits": lambda hand, up: is_17_against(2, hand, up) and hand.cards[0].suit == "H",
    "suit of the upcard": lambda hand, up: up.suit == "S",
    "one card": lambda hand, up: Card("7C") in hand.cards,
    "text": lambda hand, up: "D" in str(hand),
    "a jack showing": lambda hand, up: hand.total == 17 and up.rank == "J",
    "a queen held": lambda hand, up: sorted(card.rank for card in hand.cards) == ["7", "Q"],
    "a jack and a king": lambda hand, up: (
        up.value == 6 and [card.rank for card in hand.cards] == ["K", "J"]
    ),
    "a king against a jack": lambda hand, up: (
        up.rank == "J" and sorted(card.rank for card in hand.cards) == ["7", "K"]
    ),
    "chance": lambda hand, up: is_17_against(4, hand, up) and RANDOM.random() < 0.1,
}


@pytest.mark.parametrize("name", INEXACT)
def test_a_policy_that_cannot_be_priced_exactly_is_refused_and_can_be_simulated(name):
    policy = hits_if(INEXACT[name])
    with pytest.raises(InputError, match="simulate"):
        house_edge(ONE_HAND, policy)
    assert simulate(ONE_HAND, 50, strategy=policy, seed=1, workers=1).rounds == 50


@pytest.mark.parametrize("field", ["hand_id", "from_power_split"])
def test_a_policy_is_not_told_a_wrong_place_in_its_box(field):
    policy = hits_if(lambda hand, _: getattr(hand, field))
    with pytest.raises(InputError, match=field):
        house_edge(ONE_HAND, policy)
    with pytest.raises(SimulationError, match=field):
        simulate(ONE_HAND, 50, strategy=policy, seed=1, workers=1)


def test_a_policy_may_keep_its_answers_by_hand():
    kept = {}
    policy = as_policy(lambda hand, _: kept.setdefault(hand, "hit" if hand.total < 9 else "stand"))
    plain = as_policy(lambda hand, _: "hit" if hand.total < 9 else "stand")
    assert house_edge(ONE_HAND, policy) == house_edge(ONE_HAND, plain)


@pytest.mark.parametrize("price", [house_edge, par_sheet])
@pytest.mark.parametrize(
    ("at_insurance", "error", "text"),
    [
        (lambda: Action.INSURANCE, AttributeError, "INSURANCE"),
        (lambda: Card("ace"), CardError, "not a card"),
        (lambda: "insurance", InputError, "chose 'insurance'"),
        (lambda: None, InputError, "chose None"),
    ],
)
def test_a_slip_in_the_insurance_branch_reaches_the_user(price, at_insurance, error, text):
    policy = Asks(lambda hand, upcard, legal: at_insurance() if "insure" in legal else "stand")
    with pytest.raises(error, match=text):
        price(ONE_HAND, policy)
    with pytest.raises(SimulationError):
        simulate(ONE_HAND, 200, strategy=policy, seed=1, workers=1)


def test_a_policy_that_splits_equal_ranks_is_refused_only_where_unequal_ones_may_split():
    def choose(hand, upcard, legal_actions):
        is_pair = hand.cards[0].rank == hand.cards[1].rank
        return "split" if "split" in legal_actions and is_pair else "stand"

    with pytest.raises(InputError, match="simulate"):
        house_edge(Rules(max_hands=2, split_by="value"), Asks(choose))
    assert house_edge(Rules(max_hands=2, split_by="rank"), Asks(choose)) > 0.1


def test_a_policy_that_plays_a_pair_by_the_room_after_a_power_split_is_refused():
    def choose(hand, upcard, legal_actions):
        if "power_split" in legal_actions:
            return "power_split"
        return "stand" if "split" in legal_actions else hits_below_17(hand, upcard, legal_actions)

    with pytest.raises(InputError, match="simulate"):
        house_edge(presets.POWER.replace(resplit_after_power_split=True), Asks(choose))


def test_a_policy_that_resplits_only_paid_hands_is_refused():
    policy = as_policy(
        lambda hand, _, legal: "split" if "split" in legal and hand.stake else "stand"
    )
    with pytest.raises(InputError, match="simulate"):
        house_edge(presets.FREE_BET, policy)


def test_as_policy_declines_offers_and_keeps_a_card_without_asking_its_function():
    def play(hand, upcard, legal_actions):
        assert "stand" in legal_actions
        return "power_double" if "power_double" in legal_actions else Action.STAND

    def choose(hand, upcard, legal_actions):
        return "keep" if "keep" in legal_actions else play(hand, upcard, ("stand", *legal_actions))

    rules, policy = presets.POWER.replace(surrender="early"), as_policy(play)
    assert isinstance(policy, Policy)
    assert house_edge(rules, policy) == house_edge(rules, Asks(choose))
    assert par_sheet(rules, policy).house_edge == pytest.approx(house_edge(rules, policy))


def test_a_policy_that_never_splits_is_not_asked_about_split_aces():
    policy = hits_if(lambda *_: False)  # Split aces may not hit.
    assert house_edge(Rules(resplit_aces=True), policy) == pytest.approx(
        house_edge(ONE_HAND, policy)
    )


def never_bust(view):
    if Action.DECLINE in view.legal_actions:
        return view.default_action
    return "hit" if view.active_hand.total < 12 + (view.dealer.total == 7) else "stand"


def test_a_function_of_a_view_is_priced_as_it_is_played():
    rules, cards = GAMES["offers"]
    policy = Whim(0)
    policy.advise = never_bust
    tiny = TinyShoe(rules, cards, policy)
    edge = house_edge(rules, never_bust, removed=tiny.removed, bet=BET)
    assert edge == pytest.approx(tiny.house_edge(), abs=1e-12)


@pytest.mark.long
def test_a_charts_advise_has_the_charts_edge():
    chart = basic_strategy(presets.POWER)
    edge = house_edge(presets.POWER, chart.advise)
    assert edge == pytest.approx(house_edge(presets.POWER, chart), abs=1e-12)


@pytest.mark.parametrize(
    ("given", "advice"),
    [
        (Whim, r"Whim\(\)"),
        ("basic", "Policy"),
        (lambda observation: observation["total"], "LearnedPolicy"),
        (lambda hand, upcard: "stand", "as_policy"),
        (hits_below_17, "as_policy"),
        (lambda view, count: "stand", "simulate"),
        (lambda view: view.cards_dealt, "simulate"),
        (lambda view: view.active_box, "simulate"),
        (lambda view: "stand", r"legal actions are \w+, decline"),
    ],
)
def test_what_is_nearly_a_policy_is_told_what_to_write(given, advice):
    with pytest.raises(InputError, match=advice):
        house_edge(ONE_HAND, given)


def test_a_function_that_doubles_any_eleven_is_told_how_to_learn_what_is_legal():
    policy = as_policy(lambda hand, _: "double" if hand.total >= 11 else "hit")
    with pytest.raises(InputError, match="third argument"):
        house_edge(ONE_HAND, policy)


def doubles_11(hand, upcard, legal_actions=()):
    return "double" if hand.total == 11 and "double" in legal_actions else "stand"


def test_an_optional_argument_is_passed_if_its_name_asks_for_it():
    plain = as_policy(lambda hand, upcard, legal: doubles_11(hand, upcard, legal))
    assert house_edge(ONE_HAND, as_policy(doubles_11)) == house_edge(ONE_HAND, plain)
    counts = []
    simulate(
        ONE_HAND, 5, strategy=lambda view, count=None: counts.append(count) or never_bust(view)
    )
    assert counts
    assert None not in counts


@pytest.mark.parametrize(
    "function",
    [
        lambda hand, upcard, limit=17: "hit" if hand.total < limit else "stand",
        lambda hand, upcard, *, table=None: "hit" if hand.total < 17 else "stand",
        lambda *given, table=None: "hit" if given[0].total < 17 else "stand",
        lambda *given: "hit" if given[0].total < 17 else "stand",
    ],
)
def test_a_functions_own_setting_is_left_alone(function):
    assert house_edge(ONE_HAND, as_policy(function)) == house_edge(ONE_HAND, Asks(hits_below_17))


def test_an_optional_argument_that_could_be_either_is_refused():
    with pytest.raises(InputError, match=r"'allowed' .* name it legal_actions"):
        as_policy(lambda hand, upcard, allowed=(): "stand")
    with pytest.raises(InputError, match=r"'counter' .* name it count"):
        simulate(ONE_HAND, 5, strategy=lambda view, counter=None: "stand")


@pytest.mark.parametrize("given", ["hit", never_bust])
def test_as_policy_refuses_what_is_no_function_of_a_hand_and_an_upcard(given):
    with pytest.raises(InputError, match="hand, upcard"):
        as_policy(given)
