"""A shared table's picture and history, with the players' names."""

from types import SimpleNamespace

import pytest

from blackjack_rules import InputError, Rules, SharedTable, Shoe, TableError
from tests.round.test_picture import written

ASK = [SharedTable.history, SharedTable.to_svg]


def drawn(table, names=None):
    return written(SimpleNamespace(_repr_svg_=lambda: table.to_svg(names)))


def dealt(cards="TS 9C 8H 7D 9H 7S TD TC"):
    """Ann has 19 and 18 on boxes 0 and 3, and Bob has 16 on box 1. The dealer has 17."""
    table = SharedTable(Rules())
    table.change_shoe(Shoe.stacked(cards))
    for player in ("Bob", "Ann", "Cy"):
        table.join(player, 100)
    for player, amount, box in [("Bob", 5, 1), ("Ann", 10, 0), ("Ann", "2.5", 3)]:
        table.bet(player, amount, box)
    table.deal()
    return table


def settled():
    table = dealt()
    for player in ("Ann", "Bob", "Ann"):
        table.act(player, "stand")
    return table


def test_a_history_names_whoever_bets_acts_or_is_paid():
    assert settled().history().splitlines()[1:] == [
        "Deal: box 0 (Ann) bets 10, box 1 (Bob) bets 5, box 3 (Ann) bets 2.5, TS to box 0, "
        "9C to box 1, 8H to box 3, 7D to dealer, 9H to box 0, 7S to box 1, TD to box 3, hole card",
        "1: box 0 (Ann) stand",
        "2: box 1 (Bob) stand",
        "3: box 3 (Ann) stand, hole card is TC",
        "Dealer: 7D TC (17)",
        "Box 0 (Ann): TS 9H (19) for 10, win +10",
        "Box 1 (Bob): 9C 7S (16) for 5, lose -5",
        "Box 3 (Ann): 8H TD (18) for 2.5, win +2.5",
        "Net for Ann: +12.5",
        "Net for Bob: -5",
    ]


def test_a_picture_names_each_box_and_ends_with_each_players_net():
    lines = drawn(settled())
    assert [lines[lines.index(f"Box {box}") + 1] for box in (0, 1, 3)] == ["Ann", "Bob", "Ann"]
    assert lines[-4:] == ["Ann", "+12.5", "Bob", "-5"]


def test_a_picture_says_whom_the_table_is_waiting_for():
    assert drawn(dealt())[-2:] == ["Waiting for", "Ann"]
    table = dealt("TS 9C 8H AD 9H 7S TD 6C")
    assert drawn(table)[-3:] == ["Waiting for", "Ann", "Bob"]
    table.act("Bob", "decline")
    assert drawn(table)[-2:] == ["Waiting for", "Ann"]


@pytest.mark.parametrize("ask", ASK)
def test_the_hole_card_makes_no_difference(ask):
    assert ask(dealt()) == ask(dealt("TS 9C 8H 7D 9H 7S TD 2H"))


@pytest.mark.parametrize("ask", ASK)
def test_a_box_stays_with_who_played_it_when_they_leave_and_another_bets_on_it(ask):
    table = settled()
    shown = ask(table)
    table.leave("Bob")
    table.cash_out("Bob")
    table.bet("Cy", 10, box=1)
    assert ask(table) == ask(SharedTable.from_json(table.to_json())) == shown


def test_after_a_void_no_one_has_won():
    table = settled()
    table.void(settled=True)
    assert drawn(table)[-1] == "Void: stakes returned"
    assert table.history().endswith("Box 3 (Ann): 8H TD (18) for 2.5, void\nNet: 0")


def test_two_players_who_are_shown_by_one_name_each_have_their_own_net():
    table, names = settled(), {"Bob": "Ann", "Dee": "Absent"}
    assert table.history(names).endswith("Net for Ann: +12.5\nNet for Ann: -5")
    assert drawn(table, names)[-4:] == ["Ann", "+12.5", "Ann", "-5"]


@pytest.mark.parametrize("name", ['</text><script>"&amp;', "' onload='x", "]]><!--", "<Ж>配当🂡"])
def test_a_name_stays_text_and_apart_from_its_net(name):
    lines = drawn(settled(), {"Bob": name})
    assert (lines.count(name), lines[-2:]) == (2, [name, "-5"])


def test_a_name_cannot_add_a_line_or_stretch_the_picture():
    table = settled()
    names = {"Bob": "x\nNet for Bob: +500\x1b[2J\u202e"}
    assert table.history(names).endswith(r"Net for x\nNet for Bob: +500\x1b[2J\u202e: -5")
    assert drawn(table, {"Bob": "W" * 200})[-2] == "W" * 10 + "..." + "W" * 11


@pytest.mark.parametrize("ask", ASK)
def test_what_cannot_be_shown_is_refused(ask):
    with pytest.raises(TableError, match="no round"):
        ask(SharedTable(Rules()))
    for names, cause in [(["Ann"], "mapping"), ({"Ann": 7}, "a name"), ({7: "Ann"}, "each player")]:
        with pytest.raises(InputError, match=cause):
            ask(dealt(), names)
