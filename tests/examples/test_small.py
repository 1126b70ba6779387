"""The two shortest examples."""

import io
import runpy

import pytest

from blackjack_rules import Round, Shoe
from tests.helpers import ROOT


def run(name):
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")


@pytest.fixture
def host_loop(monkeypatch, capsys):
    def play(cards, typed):
        deal = Round.deal
        monkeypatch.setattr(
            Round, "deal", lambda rules, bets: deal(rules, bets, Shoe.stacked(cards))
        )
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        run("host_loop.py")
        return capsys.readouterr().out

    return play


@pytest.mark.parametrize(
    ("cards", "typed", "last_line"),
    [
        ("AS 9D KH 8C", "", "blackjack +15"),
        ("6S 9D 5H 8C TD", " Double \n", "win +20"),
        ("8S 9D 8H 8C TD 2C", "split\nstand\nstand\n", "win lose +0"),
        ("TS 9D 6H 8C", "", "void +0"),
    ],
    ids=["over at the deal", "double", "split", "end of input"],
)
def test_the_host_loop_plays_a_round(host_loop, cards, typed, last_line):
    assert host_loop(cards, typed).splitlines()[-1] == last_line


def test_the_host_loop_asks_again_after_an_illegal_action(host_loop):
    output = host_loop("AS TD 6H 8C", "split\nstand\n")
    assert "cannot split: the cards are not a pair" in output
    assert output.count("You have AS 6H (7/17) against TD.") == 2
    assert output.endswith("lose -10\n")


def test_cards_are_settled_without_a_round(capsys):
    run("settle_cards.py")
    assert capsys.readouterr().out.splitlines() == [
        "box 0 hand of 5: blackjack +7.5",
        "box 1 hand of 20: lose -20",
        "box 1 insurance of 10: lose -10",
        "box 2 hand of 10: push +0",
        "box 2 hand of 20: win +20",
        "staked 65, returned 62.5, net -2.5",
        "refused: the dealer stopped at AH 5C and must draw another card",
    ]
