"""The web table shows what happened, and what is unusual about its game."""

import pytest

from tests.examples.web_page import (
    DESKTOP,
    IS_IN_SIGHT,
    SIDEWAYS,
    UPRIGHT,
    browser,
    expect,
    server,
    tab,
)

__all__ = ["browser", "server", "tab"]
pytestmark = pytest.mark.long


@pytest.mark.parametrize(
    ("cards", "keys", "words"),
    [
        ("5H 9S 9D 6C 7D KC 2D", "d e", "Rescued"),
        ("KH 9S 9D 6C 7D KC", "u", "Surrendered"),
        ("AH 9S AD KC 7D 5C", "1 Enter", "Even money"),
    ],
)
def test_a_hand_that_has_left_the_round_says_so_at_once(tab, cards, keys, words):
    tab.open(cards, surrender="late", double_rescue=True, hole_card="peek")
    tab.press(f"1 2 Enter {keys}")
    assert tab.text("#status").startswith("Box 2: 16 against")
    assert tab.texts(".stake") == [words, "10"]
    assert tab.texts(".out .stake") == [words]


@pytest.mark.parametrize(("hole_card", "words"), [("peek", "-5"), ("none", "5")])
def test_insurance_is_shown_lost_once_the_dealer_has_peeked(tab, hole_card, words):
    tab.open("9S AD 7H 5C", hole_card=hole_card)
    tab.press("1 Enter 1 Enter")
    assert tab.texts("#status, .wager") == [f"Insurance: {words}", "16 against an ace."]


def test_free_bets_are_explained_when_offered_and_when_lost(tab):
    tab.open("8S 7D 8H TC TD KH 8D KS", "free_bet")
    tab.press("1 Enter")
    assert tab.text("#note").endswith("Your own chips can lose.")
    tab.press("p h h")
    assert tab.texts(".result") == ["Lose -10 Over 21", "Free bet lost Over 21"]
    assert tab.texts("#status, #note") == [
        "You lose 10.",
        "What you lost was your own chips. The free bets were the house's.",
    ]


def test_super_fun_21_says_that_standing_on_six_cards_wins(tab):
    tab.open("2S TD 2H TC 2D 3S 3H 2C", "super_fun_21")
    assert tab.text(".twists").endswith("STAND UNDOUBLED AND WIN: FIVE-CARD 21 OR SIX CARDS")
    tab.press("1 Enter h h h")
    assert "Stand wins" not in tab.text("#note")
    tab.press("h")
    assert tab.text("#note") == (
        "Six cards: Stand wins, whatever the dealer has. A double gives that up."
    )
    tab.press("s")
    assert tab.text(".result") == "Bonus +10 Six cards, undoubled"


def test_a_switched_21_is_explained_before_and_after(tab):
    explained = "A 21 made by a switch is not a blackjack, and is not sure to win."
    tab.open("AS 9H 6D 9S KH TC 6C", "switch")
    tab.press("1 Enter")
    assert tab.text("#note").endswith(explained)
    tab.press("1 Enter")
    assert tab.text(".aside") == "Not a blackjack"
    tab.press("s")
    assert tab.texts(".result, #note") == ["Push Dealer has 22"] * 2 + [explained]


def test_a_king_and_a_queen_are_told_why_they_do_not_split(tab):
    tab.open("KS 6D QH", "power")
    tab.press("1 Enter p")
    assert tab.text("#notice") == "Split needs two cards of the same rank, such as two kings."


def test_a_buster_line_says_that_the_dealer_bust(tab):
    tab.open("TS 6D 9H TC 8D", side_bets=["buster"])
    tab.click("add-0", "add-0-buster", "deal", "stand")
    assert tab.text(".wager") == "Buster: +20 Dealer busts with 24, in 3 cards"
    tab.menu("rules")
    assert "Bust pays 2:1: the dealer busts with at most 4 cards." in tab.texts("#sheet li")


@pytest.mark.parametrize("size", [DESKTOP, UPRIGHT])
def test_a_full_table_shows_its_pay_lines(tab, size):
    tab.resize(size)
    deal = "6S 5H 9S 7H KH 2C 8D AD 7S 6C 7D 7C KD 3C 8C 6D 8S"
    tab.open(deal, "spanish_21-side-bets")
    tab.press("1 2 3 4 5 6 7")
    tab.click(*[f"add-{box}-{name}" for box in range(7) for name in ("21+3", "perfect_pairs")])
    tab.press("Enter 4 Enter h")
    tab.stand_to_the_end()
    assert tab.texts(".line") == ["6-7-8 in spades", "Mixed", "Coloured", "Straight", "Mixed"]
    assert all(tab.each(".line, .reason, .twists", f"node.offsetWidth > 0 && {IS_IN_SIGHT}"))


@pytest.mark.parametrize(
    ("option", "words"),
    [("dealer_22_pushes", "DEALER 22 PUSHES"), ("dealer_wins_ties", "TIES LOSE")],
)
def test_the_felt_prints_a_surprising_rule_even_on_a_phone(tab, option, words):
    tab.resize(UPRIGHT)
    tab.open("TS 7D 2H TC", **{option: True})
    assert tab.text(".twists") == words
    tab.press("1 Enter")
    expect(tab.page.locator(".twists")).to_be_in_viewport(ratio=1)


def test_a_switch_names_both_boxes_and_the_totals_that_it_would_make(tab):
    tab.open("TC 5H 7D 6D QC TD", "switch")
    tab.press("3 Enter")
    assert tab.texts("#status, #note, .offer small") == [
        "makes 20 and 11",
        "Switch, to make 20 and 11?",
        "Mark boxes 3 & 4 and confirm, or say no thanks.",
    ]
    tab.press("3 Enter")
    assert tab.texts(".hand .total") == ["20", "11"]


@pytest.mark.parametrize("size", [SIDEWAYS, (568, 320), (932, 400)])
def test_a_phone_held_sideways_shows_every_button(tab, size):
    def check():
        for node in tab.page.locator("footer button, .spot, .card").all():
            expect(node).to_be_in_viewport(ratio=0.99, timeout=2000)
        assert tab.each("html", "[node.scrollWidth, node.scrollHeight]") == [list(size)]

    tab.resize(size)
    tab.open("8S 6D 8H", "power", chips=[5, 10, 25, 100])
    check()
    tab.click("add-0", "deal")
    assert "power_split" in tab.buttons()
    check()


def test_a_failed_first_load_is_tried_again(tab):
    tab.server.plant()
    tab.page.route("**/api/tables/classic", lambda route: route.abort(), times=1)
    tab.visit(tab.server.url)
    assert tab.text("#status") == "The table did not open. Trying again…"
    tab.wait(2000)
    expect(tab.page.locator("#status")).to_have_text("Place your bets.")
    assert tab.texts("#balance, #notice") == ["1000", ""]
