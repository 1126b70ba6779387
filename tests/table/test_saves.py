import contextlib
import json

import pytest
from hypothesis import given, settings

from blackjack_rules import BlackjackError, Rules, SaveError, Shoe, Table
from blackjack_rules._options.pay_tables import MOST_SIDE_BETS
from blackjack_rules._table import saves
from blackjack_rules._table.piles import MOST_STACKS
from blackjack_rules._table.players import MOST_LEAVERS, MOST_PLAYERS
from tests.helpers import DATA
from tests.saving import contents, edited, mangled

MID_ROUND = (DATA / "saves" / "table_mid_round.json").read_text("utf-8")
BETTING = (DATA / "saves" / "table_betting.json").read_text("utf-8")


@pytest.mark.parametrize("save", [MID_ROUND, BETTING], ids=["mid_round", "betting"])
def test_version_1_loads_whole(save):
    assert contents(Table.from_json(save).to_json()) == contents(save)


def test_a_saved_seed_still_gives_the_same_shoes():
    table = Table.from_json(BETTING)
    assert (table.balance, table.view().piles[1].amount) == (185, 30)
    table.change_shoe()
    table.change_shoe()
    assert (
        table.view().commitment
        == "868f077b9a746810ec3a3dbd08e10d8b09bf1624ac8231041bbfc0e147c50fd5"
    )


def test_a_round_may_have_taken_more_steps_than_its_table():
    table = Table(Rules(surrender="early"), 100)
    table.change_shoe(Shoe.stacked("9S 9S 9S 9S AS 9S 9S 9S 9S 2S"))
    for box in range(4):
        table.bet(10, box)
    table.deal()
    table.accept_offers([])
    table.accept_offers([])
    assert Table.from_json(table.to_json()).round.step == table.step == 8


def test_winnings_finer_than_any_bet_load_again():
    table = Table(Rules(), "1e-18")
    table.change_shoe(Shoe.stacked("AS 9S KS 8S"))
    table.bet("1e-18")
    table.deal()
    assert Table.from_json(table.to_json()).view().to_dict()["balance"] == f"0.{25:019}"


@pytest.mark.parametrize(
    ("save", "changes", "cause"),
    [
        (BETTING, {"balance": "-1"}, "negative"),
        (BETTING, {"balance": "29"}, "does not cover"),
        (BETTING, {"selected_chip": "2"}, "the chips here"),
        (BETTING, {"piles": []}, "one pile for each box"),
        (BETTING, {"piles.1.0.count": 0}, "count must be"),
        (BETTING, {"piles.0": [{"value": "5", "count": 1}] * 101}, "too many stacks"),
        (BETTING, {"last_reveal.seed": "0" * 64}, "not the one committed to"),
        (BETTING, {"round": None}, "last bets"),
        (MID_ROUND, {"rules.decks": 3}, "not the table's"),
        (MID_ROUND, {"piles.0": [{"value": "5", "count": 1}]}, "piles while"),
        (MID_ROUND, {"shoe.dealt": 1}, "another shoe"),
    ],
    ids=range(11),
)
def test_an_inconsistent_save_is_refused(save, changes, cause):
    with pytest.raises(SaveError, match=cause):
        Table.from_json(edited(save, changes))


@settings(max_examples=4 * settings.default.max_examples)
@given(mangled([MID_ROUND, BETTING]))
def test_fuzzed_saves_are_refused_or_fully_usable(save):
    try:
        table = Table.from_json(save)
    except SaveError:
        return
    for call in (table.deal, lambda: table.act("hit"), table.void, table.rebet_and_deal):
        with contextlib.suppress(BlackjackError):
            call()
        assert Table.from_json(table.to_json()).view() == table.view()
        assert table.balance >= 0


def test_the_limits_on_a_save_allow_for_the_fullest_tables():
    line = {"name": "pair", "pays": 1, "same": ["rank"]}
    own = {f"{n:040}": {"of": "hand", "lines": [line]} for n in range(12)}
    rules = Rules(side_bets=own | {name: {} for name in ("21+3", "buster", "hot_3", "push_22")})
    assert len(rules.side_bets) == MOST_SIDE_BETS
    table = Table(rules, 100)
    table.change_shoe(Shoe.stacked(["9S"] * 100_000))
    table.bet(1)
    table.deal()
    longest_stack = json.dumps({"value": f"0.{'0' * 17}1", "count": 10**42}, separators=(",", ":"))
    piles = (len(longest_stack) + 1) * MOST_STACKS * rules.max_boxes * (1 + len(rules.side_bets))
    seat = piles + 12 * (2 * 200 + 256)  # A name twice and a seed, all of them emoji.
    assert len(table.to_json()) + 2 * piles < saves.LARGEST_TABLE
    leavers = MOST_LEAVERS * (12 * 200 + 500) + rules.max_boxes * piles
    everyone = (MOST_PLAYERS + 1) * seat + leavers
    assert len(table.to_json()) + everyone < saves.LARGEST_SHARED_TABLE
    assert Table.from_json(table.to_json().ljust(saves.LARGEST_TABLE)).view() == table.view()
