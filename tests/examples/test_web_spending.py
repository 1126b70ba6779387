"""No input to the web table spends money that the player did not mean to."""

import pytest

from tests.examples.web_page import DESKTOP, FIREFOX, PAUSE, UPRIGHT, browser, expect, server, tab

__all__ = ["browser", "server", "tab"]
pytestmark = pytest.mark.long

ELEVEN_AND_TWENTY = "6S TH 7D 5S KH TC 9D 2C"
IGNORED = "That was ignored: the table had only just changed."


def click_again(tab, count):
    """Click where the mouse is, as the system reports a run of clicks."""
    tab.page.mouse.down(click_count=count)
    tab.page.mouse.up(click_count=count)
    tab.settle()


def test_enter_presses_the_button_that_tab_reached(tab):
    tab.open("9S AD 7H 5C")
    tab.click("add-0")
    tab.tab_to("clear_bets")
    tab.press("Enter")
    assert (tab.text("#balance"), tab.server.get()["round"]) == ("1000", None)

    tab.press("1")
    tab.click("deal", "offer-0")
    tab.tab_to("decline")
    tab.press("Enter")
    assert tab.texts("#balance, #status, .wager") == ["990", "16 against an ace."]


def test_tab_moves_the_light_and_a_new_decision_puts_it_out(tab):
    tab.open(ELEVEN_AND_TWENTY)
    tab.press("1 2")
    assert (tab.lit(), tab.text("#deal")) == ("deal", "DealEnter Bet 20")
    tab.tab_to("double_bet")
    assert (tab.lit(), tab.text("#deal")) == ("double_bet", "Deal Bet 20")
    tab.click("deal")
    tab.tab_to("double")
    assert tab.lit() == "double"
    tab.press("Enter")
    assert tab.lit() == ""
    tab.press("Enter Space")
    assert tab.texts(".stake") == ["20", "10"]


@pytest.mark.parametrize(
    ("cards", "action"),
    [
        (ELEVEN_AND_TWENTY, "double"),
        ("8S 8H 7D 8D 8C TC 8S 2C", "split"),
        ("TS TH 7D 6S KH TC 9D 2C", "hit"),
    ],
)
def test_enter_and_space_do_not_repeat_a_click(tab, cards, action):
    tab.open(cards)
    tab.click("add-0", "add-1", "deal", action)
    before = tab.server.get()
    assert (before["in_play"], tab.each("button:focus", "node.id"), tab.lit()) == (True, [], "")
    tab.press("Enter Space")
    assert tab.server.get() == before


@pytest.mark.parametrize("has_tabbed", [False, True])
def test_enter_after_a_dialog_deals_what_the_lit_button_says(tab, has_tabbed):
    tab.open("TS 7D TH TC " * 3, chips=[10, 200])
    tab.press("c 1 c Enter s")
    assert (tab.lit(), tab.text("#rebet_and_deal small")) == ("", "Bet 200")
    tab.click("rebet_and_deal", "stand")
    tab.press("Enter 1")
    if has_tabbed:
        tab.tab_to("rebet_and_deal")
    tab.press("b Escape")
    assert (tab.lit(), tab.text("#deal small")) == ("deal", "Bet 10")
    tab.press("Enter")
    assert tab.texts(".stake") == ["10"]


def test_a_second_d_does_not_double_the_next_box_until_the_pause_is_over(tab):
    tab.open(ELEVEN_AND_TWENTY)
    tab.press("1 2 Enter")
    tab.hurry()
    tab.press("d")
    for wait in (150, PAUSE - 151):
        tab.wait(wait)
        tab.press("d")
        assert tab.texts(".stake, #notice") == ["20", "10", IGNORED]
    tab.wait(1)
    tab.press("d")
    assert tab.server.get()["round"]["boxes"][1]["hands"][0]["stake"] == "20"


@pytest.mark.parametrize(
    ("cards", "game", "before", "first", "second"),
    [
        ("8S 6D 8H TC 2D", "classic", "1", "Enter", "p"),
        ("TS 6D 5H TC 2D", "power", "1", "Enter", "w"),
        ("6S 5D 5C 2H 9D TD 3S", "power", "1 Enter", "d", "r"),
        ("KS 9D 6H KC", "spanish_21", "1", "Enter", "u"),
        ("9S AD 7H 5C", "classic", "1", "Enter", "m Enter"),
        ("AS 7D KH TC " * 2, "classic", "1", "Enter", "a"),
        ("TS 7D TH TC " * 2, "classic", "1 Enter", "s", "a"),
        ("TS 7D TH TC " * 2, "classic", "1 Enter", "s", "t"),
        ("TS 7D TH TC", "classic", "1 b 5", "Enter", "Enter"),
        ("TS 7D TH TC", "classic", "1 b", "Escape", "Enter"),
    ],
)
def test_every_key_that_risks_money_waits_for_the_pause(tab, cards, game, before, first, second):
    tab.open(cards, game)
    tab.press(before)
    tab.hurry()
    tab.press(first)
    saved = tab.server.saved(game)
    tab.wait(450)
    tab.press(second)
    assert tab.server.saved(game) == saved
    tab.wait(PAUSE - 450)
    tab.press(second)
    assert tab.server.saved(game) != saved


def test_the_pause_starts_when_a_slow_answer_is_shown(tab):
    tab.open(ELEVEN_AND_TWENTY)
    tab.press("1 2 Enter")
    tab.hurry()
    with tab.slow_server():
        tab.page.keyboard.press("d")
        tab.wait(2000)
    tab.press("d")
    assert tab.texts(".stake") == ["20", "10"]


@pytest.mark.parametrize("size", [DESKTOP, UPRIGHT])
def test_a_second_tap_on_deal_does_not_split(tab, size):
    tab.resize(size)
    tab.open("8S 6D 8H TC 2D")
    tab.click("add-0")
    deal = tab.centre("deal")
    tab.hurry()
    tab.click("deal")
    assert tab.page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", deal) == "split"
    tab.wait(450)
    click_again(tab, 1)
    assert tab.texts(".stake, #notice") == ["10", IGNORED]
    tab.wait(PAUSE - 450)
    click_again(tab, 1)
    assert tab.texts(".stake") == ["10", "10"]


@pytest.mark.parametrize("count", [2, 1], ids=["mouse", "uncounted taps"])
def test_a_double_click_in_the_cashier_does_not_bet(tab, count):
    tab.open()
    tab.press("b 5")
    tab.hurry()
    tab.click("buy_in")
    # Whatever the layout, a circle lies where the cashier's button was.
    tab.each("#add-0", "node.style.cssText = 'position: fixed; inset: 0; scale: 40'")
    click_again(tab, count)
    assert tab.texts("#balance, #notice") == ["1005", "You bought in for 5."]
    tab.wait(PAUSE)
    click_again(tab, 1)
    assert tab.text("#balance") == "995"


def test_quick_keys_to_hit_and_stand_each_count(tab):
    tab.open("2S TH TD 7D 3S 9H 9D TC 4S 5S")
    tab.press("1 2 3")
    tab.hurry()
    tab.press("Enter h h s s s")
    assert tab.texts(".hand .total, #status") == ["14", "19", "19", "You win 10."]


def test_quick_clicks_on_stand_each_count(tab):
    tab.open("TS TH TD 7D 9S 9H 9D TC")
    tab.press("1 2 3")
    tab.hurry()
    tab.press("Enter")
    tab.page.mouse.move(*tab.centre("stand"))
    for count in (1, 2, 3, 4):  # The last lands on a button of the next scene.
        click_again(tab, count)
        tab.wait(300)
    assert tab.texts("#balance, #status, #notice") == ["1030", "You win 30.", IGNORED]


@pytest.mark.skipif(bool(FIREFOX), reason="Firefox's driver cannot set the count of a click")
def test_a_double_click_hits_once(tab):
    tab.open("2S 6D 3H TC 4D 5C")
    tab.press("1 Enter")
    tab.hurry()
    tab.click("hit")
    tab.wait(200)
    click_again(tab, 2)
    assert tab.text(".hand .total") == "9"


def test_a_usual_amount_and_enter_buys_in(tab):
    tab.open()
    tab.press("b")
    assert tab.lit() == "buy_in"
    tab.click_on("#amounts :last-child")
    assert tab.lit() == "cash_out"
    tab.click_on("#amounts :nth-child(2)")
    assert tab.lit() == "buy_in"
    tab.press("Enter")
    assert tab.texts("#balance, #notice") == ["1500", "You bought in for 500."]


@pytest.mark.parametrize(
    ("amount", "words"),
    [
        ("0.001", "An amount has at most two decimal places, such as 12.50."),
        ("1" * 20, "The cashier takes at most 1,000,000 at a time."),
    ],
)
def test_the_cashier_refuses_an_absurd_amount(tab, amount, words):
    tab.open()
    tab.press(f"b {' '.join(amount)} Enter")
    assert tab.texts("#balance, #cashier .notice") == ["1000", words]


@pytest.mark.parametrize("is_in_the_field", [False, True])
def test_all_i_have_and_enter_cashes_out(tab, is_in_the_field):
    tab.open()
    tab.press("b")
    tab.click_on("#amounts :last-child")
    if is_in_the_field:
        tab.click("amount")
    tab.press("Enter")
    assert tab.texts("#balance, #notice") == ["0", "You cashed out 1000."]
    tab.press("b 5 Enter")
    assert tab.text("#balance") == "5"


def test_a_buy_in_whose_reply_was_lost_is_not_asked_for_again(tab):
    tab.open()
    tab.lose_replies("/buy_in")
    tab.press("b 5 Enter")
    assert tab.texts("dialog[open]") == []
    assert tab.texts("#balance, #notice") == [
        "1005",
        "You bought in for 5. Only the reply was lost.",
    ]


def test_a_buy_in_that_is_repeated_after_an_outage_is_made_once(tab):
    tab.open()
    tab.lose_replies("/api/")
    tab.press("b 5 Enter")
    assert "may or may not" in tab.text("#notice")
    tab.let_replies_through()
    tab.press("b 5 Enter")
    assert tab.texts("#balance, #notice") == [
        "1005",
        "You bought in for 5. Only the reply was lost.",
    ]


def test_a_lost_reply_leaves_a_pair_of_boxes_even(tab):
    tab.open(key="switch")
    tab.lose_replies("_chip")
    tab.press("1 2")
    assert tab.texts(".spot")[:2] == ["20", "20"]
    tab.press("Shift+Digit2")
    assert tab.texts(".spot")[:2] == ["10", "10"]


def test_the_cashier_reads_thousands_and_shows_cents(tab):
    tab.open()
    tab.press("b")
    tab.page.fill("#amount", "12,50")
    tab.press("Enter")
    assert tab.text("#cashier .notice").startswith("Enter an amount")
    tab.page.fill("#amount", "1,012.5")
    tab.press("Enter")
    assert tab.texts("#balance, #notice") == ["2012.50", "You bought in for 1012.50."]


def test_you_have_always_means_the_balance_shown(tab):
    tab.open(balance=15)
    tab.press("1 1")
    assert tab.texts("#balance, #notice") == ["5", "Your balance does not cover that: you have 5."]
    tab.press("b 9")
    expect(tab.page.locator("#holdings")).to_contain_text("You have 5 in play money, besides 10")
    tab.click("cash_out")
    assert tab.text("#cashier .notice").endswith("you have 5.")
