"""Drills: a real round at any cell of a chart."""

import random
import re
import subprocess
import sys

import pytest

from blackjack_rules import InputError, Round, Rules, presets
from blackjack_rules.strategy import basic_strategy, drill
from tests.helpers import legal, long, walk_away

pytestmark = pytest.mark.filterwarnings("error")

# These hands hold all four of the upcard's rank.
NOT_IN_ONE_DECK = {
    "hard 11 with 5 cards": ("2",),
    "hard 12 with 8 cards": ("2", "A"),
    "hard 13 with 8 cards": ("A",),
    "hard 15 with 9 cards": ("2", "A"),
    "hard 16 with 9 cards": ("A",),
    "soft 14 with 4 cards": ("A",),
}


def cells_of(chart):
    return [(row, upcard) for row, plays in chart.to_dict().items() for upcard in plays]


def can_decide(rules, rows, row, upcard):
    """Whether any hand gets as far as this cell. It is told from the chart's text alone."""
    if row == "soft 12" and not rules.hit_split_aces:
        return False
    if pair := {"hard 4": "pair 2", "soft 12": "pair A"}.get(row):
        # Where the box is full, the total takes over. That needs one more pair card than hands.
        return rows[pair][upcard] == "P" and 4 * rules.decks > rules.max_hands
    return rows[row][upcard] != "N" and row != "worth soft 21"  # Only a switch makes that one.


def check_hand(view, row):
    """Hold the cards against the words of the row."""
    hand = view.active_hand
    values = [card.value for card in hand.cards]
    if row == "worth soft 21":
        assert {values[0], view.boxes[1].hands[0].cards[1].value} == {1, 10}
    elif row == "worth blackjack":
        assert view.active_box.is_natural
    elif match := re.search(r"keep (hard|soft) (\d+)", row):
        assert legal(view) == "keep replace"
        assert sum(values[:2]) + 10 * (match[1] == "soft") == int(match[2])
    elif match := re.search(r"(hard|soft) (\d+)(?: with (\d+))?", row):
        assert (hand.is_soft, hand.total) == (match[1] == "soft", int(match[2]))
        assert not match[3] or len(values) == int(match[3])
    else:
        named = [1 if card == "A" else int(card) for card in row.split()[-1].split("+")]
        assert sorted(values) == (named * 2)[:2]
    assert bool(hand.free) == ("free" in row) or "doubled" in row
    assert hand.doubled == ("doubled" in row or "keep" in row)
    assert ("decline" in view.legal_actions) == ("worth" in row)
    assert "power split" not in row or "power_split" in view.legal_actions


def check_round(game, row, upcard):
    view = game.view()
    check_hand(view, row)
    dealer = view.dealer
    if len(dealer.cards) == 2:
        assert upcard == f"{'S' if dealer.is_soft else 'H'}{dealer.total}"
    else:
        assert upcard == ("A" if dealer.is_soft else str(dealer.total))
    assert game.shoe.size == game.rules.new_shoe().size
    assert Round.from_json(game.to_json()) == game
    assert walk_away(game).audit() == ()


@pytest.mark.parametrize("name", presets.names())
@pytest.mark.parametrize("sample", [12, long(None)])
def test_every_cell_of_a_presets_chart_can_be_drilled(name, sample):
    rules = presets.get(name)
    chart = basic_strategy(rules)
    cells, rows = cells_of(chart), chart.to_dict()
    for seed, cell in enumerate(random.Random(name).sample(cells, sample or len(cells))):
        if name == "super_fun_21" and cell[1] in NOT_IN_ONE_DECK.get(cell[0], ()):
            with pytest.raises(InputError, match=cell[0]):
                drill(rules, *cell, seed=seed)
            continue
        game = drill(rules, *cell, seed=seed)
        check_round(game, *cell)
        assert (chart.cell(game.view()) == cell) == can_decide(rules, rows, *cell), cell


@pytest.mark.parametrize(
    "rules",
    [
        long(presets.POWER.replace(decks=1, burn_cards=10, hole_card="peek", surrender="early")),
        long(presets.SPANISH_21.replace(dealer_hits_soft_17=True, max_doubles=3)),
        long(presets.FREE_BET.replace(infinite_deck=True, double_rescue=True)),
        long(presets.SWITCH.replace(surrender="early", split_by="rank", decks=2)),
        Rules(decks=1, max_hands=2, surrender="early", auto_stand_21=False),
    ],
)
def test_a_chart_that_is_worked_out_can_be_drilled_too(rules):
    chart = basic_strategy(rules)
    rows, chance = chart.to_dict(), random.Random(1)
    for seed, row in enumerate(rows):
        cell = row, chance.choice(list(rows[row]))
        game = drill(rules, *cell, seed=seed)
        check_round(game, *cell)
        if can_decide(rules, rows, *cell):
            assert chart.cell(game.view()) == cell


@pytest.mark.long
@pytest.mark.parametrize(
    ("rules", "row", "upcard"),
    [
        (Rules(auto_stand_21=False), "hard 21", "10"),
        (Rules(auto_stand_21=False), "soft 21", "A"),
        (Rules(decks=1), "hard 20 with 10 cards", "10"),
        (Rules(decks=1, burn_cards=10), "pair A", "A"),
        (Rules(surrender="early", money_unit=25), "hard 16", "A"),
        (Rules(infinite_deck=True), "hard 16 with 11 cards", "A"),
        (presets.DOUBLE_EXPOSURE.replace(decks=1), "hard 4", "H4"),
        (presets.SPANISH_21, "pair 10", "10"),
        (presets.SWITCH, "worth blackjack", "A"),
        (presets.SWITCH, "worth soft 21", "10"),
    ],
)
def test_awkward_cells(rules, row, upcard):
    for seed in range(8):
        check_round(drill(rules, row, upcard, seed=seed), row, upcard)


def test_the_seed_picks_the_cards_and_any_upcard():
    games = [drill(presets.CLASSIC, "hard 12", seed=seed) for seed in range(60)]
    assert drill(presets.CLASSIC, "hard 12", seed=0) == games[0]
    assert drill(presets.CLASSIC, "hard 12") != drill(presets.CLASSIC, "hard 12")
    assert len({game.dealer.total for game in games}) == 10
    assert {game.active_hand.cards[0].value for game in games} == {2, 3, 4, 5, 7, 8, 9, 10}
    held = [card for game in games for card in game.active_hand.cards]
    assert len({card.suit for card in held}) == 4
    assert {card.rank for card in held if card.value == 10} == set("TJQK")


def test_with_no_upcard_it_is_one_against_which_the_row_decides():
    chart = basic_strategy(presets.CLASSIC)
    games = [drill(presets.CLASSIC, "hard 4", seed=seed) for seed in range(10)]
    assert {chart.cell(game.view()).row for game in games} == {"hard 4"}


def test_a_pair_may_split_where_pairs_go_by_rank():
    assert all("split" in drill(presets.POWER, "pair 10", seed=s).legal_actions for s in range(9))


def test_an_early_surrender_is_declined_and_can_be_gone_back_to():
    game = drill(Rules(surrender="early"), "hard 16", "A", seed=1)
    assert game.actions == ("decline", "decline")
    assert legal(game.at(0)) == "surrender decline"


def test_rows_and_upcards_may_be_spelt_as_in_a_typed_chart():
    assert drill(Rules(), "A,7", 10, seed=1) == drill(Rules(), "soft 18", "T", seed=1)


@pytest.mark.parametrize(
    ("rules", "row", "upcard", "why"),
    [
        (Rules(), "hard 21", "6", "hard 21 against 6: such a hand has no choice"),
        (Rules(), "keep hard 10", None, "no hand of that total may Power Double"),
        (Rules(), "power split 6+10", "6", "these rules do not have it"),
        (presets.POWER, "power split 2+10", "6", "not allowed on this total"),
        (presets.POWER, "hard 16 with 8 cards", "6", "no choice"),
        (Rules(), "free hard 12", "6", "never make such a free hand"),
        (Rules(), "doubled hard 12", "6", "no choice"),
        (Rules(), "worth hard 12", "6", "no switch"),
        (Rules(), "hard 5 with 4 cards", "6", "never make such a hand"),
        (Rules(decks=1), "soft 15 with 5 cards", None, r"1 deck\(s\) cannot supply"),
        (Rules(decks=1), "hard 20 with 12 cards", None, "cannot supply"),
        (Rules(removed_ranks=["5"]), "hard 12", "5", "without 5 cannot supply"),
        (Rules(), "hard 16", "H16", "column of this game's chart"),
        (presets.DOUBLE_EXPOSURE, "hard 16", "10", "H4, H5"),
        (Rules(), "hard 16", True, "upcard must be"),
        (Rules(), "13-16", "6", "one row of a chart"),
        (Rules(), 16, "6", "one row of a chart"),
        (Rules(), "soft 22", "6", "one row of a chart"),
        ("power", "hard 16", "6", "rules must be"),
    ],
)
def test_a_cell_that_cannot_be_reached_is_refused_with_the_reason(rules, row, upcard, why):
    with pytest.raises(InputError, match=why):
        drill(rules, row, upcard)


def test_drills_and_advice_need_no_numpy():
    program = """if True:
        import sys
        sys.modules["numpy"] = None
        from blackjack_rules import Rules
        from blackjack_rules.strategy import drill, review
        drill(Rules(decks=3, max_hands=2), "soft 18")
        game = drill(Rules(), "hard 16", "10", seed=1)
        for action in ("hit", "stand"):
            print(*[(str(d.advised), d.cost) for d in review(game.apply(action))])
    """
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.splitlines() == ["('hit', 0.0)", "('hit', None)"]
