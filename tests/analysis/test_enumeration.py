"""Every deal of a tiny shoe, played through Round. It shares no arithmetic with the analysis."""

from collections import Counter, defaultdict
from fractions import Fraction

import pytest

from blackjack_rules import Action, EmptyShoeError, Rank, Round, Rules, Shoe, presets
from blackjack_rules.analysis import action_values, house_edge
from blackjack_rules.strategy import Chart, basic_strategy

pytest.importorskip("numpy")

BET = 5


class TinyShoe:
    """A *world* is one way that the cards can have come: its chance, its cards and its round."""

    def __init__(self, rules, ranks, chart=None):
        self.rules, self.chart, self.ranks = rules, chart, Counter(ranks)
        self.removed = list((Counter(dict.fromkeys(Rank, 4 * rules.decks)) - self.ranks).elements())
        self.decisions = []

    def worlds(self, chance, cards, actions):
        """Play the actions, and branch on each further card that the round asks for."""
        try:
            game = Round.deal(self.rules, [BET], Shoe.stacked([rank + "S" for rank in cards]))
            for action in actions:
                game = game.apply(action)
        except EmptyShoeError:
            left = self.ranks - Counter(cards)
            for rank, count in left.items():
                yield from self.worlds(
                    chance * Fraction(count, left.total()), cards + rank, actions
                )
        else:
            yield chance, cards, game

    def net(self, worlds, actions=()):
        """Sum chance times net. The player decides once for all worlds that look the same."""
        total, alike = Fraction(0), defaultdict(list)
        for chance, cards, game in worlds:
            if game.is_over:
                total += chance * Fraction(game.settlement.net) / BET
            else:
                alike[game.view()].append((chance, cards))
        for view, hidden in alike.items():
            nets = {}
            for action in [self.chart.advise(view)] if self.chart else view.legal_actions:
                course = (*actions, action)
                nets[action] = self.net(
                    [w for h in hidden for w in self.worlds(*h, course)], course
                )
            weight = sum(chance for chance, _ in hidden)
            self.decisions.append((view, {action: net / weight for action, net in nets.items()}))
            total += max(nets[a] for a in nets if a not in (Action.INSURE, Action.EVEN_MONEY))
        return total

    def house_edge(self):
        return float(-self.net(self.worlds(Fraction(1), "", ())))


@pytest.mark.parametrize(
    ("rules", "ranks"),
    [
        (Rules(surrender="early", money_unit=1), "A" * 2 + "6" * 3 + "T" * 5),
        (Rules(hole_card="peek_ace", surrender="late", dealer_hits_soft_17=True), "AA666TTTT"),
        (Rules(hole_card="none", surrender="late", charlie=5, auto_stand_21=False), "AAA555TTTT"),
        (presets.POWER.replace(power_double_totals="4-20", blackjack_pays="6:5"), "AA55566TTTT"),
    ],
    ids=["early", "peek_ace", "charlie", "power"],
)
def test_best_play_and_every_action_value(rules, ranks):
    rules = rules.replace(max_hands=1, decks=2)
    tiny = TinyShoe(rules, ranks)
    assert house_edge(rules, removed=tiny.removed, bet=BET) == pytest.approx(
        tiny.house_edge(), abs=1e-12
    )
    # An insurance bet that is already placed is no part of a later action's value.
    uninsured = [(view, nets) for view, nets in tiny.decisions if not view.boxes[0].insurance]
    assert len(uninsured) > 30
    for view, nets in uninsured:
        if view.phase != "early_surrender" or view.dealer.total != 11:  # Insurance could follow.
            assert action_values(rules, view, removed=tiny.removed) == pytest.approx(
                nets, abs=1e-12
            ), view


def splitting_everything():
    rows = basic_strategy(presets.POWER).to_dict()
    for label, cells in rows.items():
        if label.startswith(("pair", "power split")):
            cells.update(dict.fromkeys(cells, "P" if label.startswith("pair") else "X"))
    return Chart(rows)


@pytest.mark.parametrize(
    ("changes", "ranks"),
    [
        ({"max_hands": 4, "resplit_aces": True}, "A" * 4 + "9" * 7 + "T" * 12),
        ({"max_hands": 3, "hole_card": "peek"}, "T" * 7 + "K" * 6 + "A" * 2 + "9" * 2),
        ({"max_hands": 4, "resplit_after_power_split": True}, "9" * 12 + "7" * 12),
        ({"max_hands": 2, "power_double_after_split": True}, "2" * 3 + "8" * 6 + "T" * 6),
    ],
    ids=["resplits", "by rank", "after a Power Split", "Power Double"],
)
def test_a_chart_that_splits(changes, ranks):
    rules, chart = presets.POWER.replace(**changes), splitting_everything()
    tiny = TinyShoe(rules, ranks, chart)
    assert house_edge(rules, chart, removed=tiny.removed) == pytest.approx(
        tiny.house_edge(), abs=1e-12
    )
    assert max(len(view.boxes[0].hands) for view, _ in tiny.decisions) == rules.max_hands
