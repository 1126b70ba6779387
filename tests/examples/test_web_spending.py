"""No input to the web table spends money that the player did not mean to."""

import pytest

from tests.examples.web_page import browser, expect, server, tab

__all__ = ["browser", "server", "tab"]
pytestmark = pytest.mark.long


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


def test_a_double_enter_in_the_cashier_does_not_deal(tab):
    tab.stop_the_clock()
    tab.open()
    tab.press("1 b 5 Enter Enter")
    assert tab.texts("#balance, #notice") == ["995", "You bought in for 5."]
    assert tab.server.get()["round"] is None


@pytest.mark.parametrize("count", [2, 1], ids=["mouse", "uncounted taps"])
def test_a_double_click_in_the_cashier_does_not_bet(tab, count):
    tab.stop_the_clock()
    tab.open()
    tab.press("b 5")
    tab.click("buy_in")
    # Whatever the layout, a circle lies where the cashier's button was.
    tab.each("#add-0", "node.style.cssText = 'position: fixed; inset: 0; scale: 40'")
    click_again(tab, count)
    assert tab.texts("#balance, #notice") == ["1005", "You bought in for 5."]
    tab.wait(650)
    click_again(tab, 1)
    assert tab.text("#balance") == "995"


@pytest.mark.parametrize("is_in_the_field", [False, True])
def test_all_i_have_and_enter_cashes_out(tab, is_in_the_field):
    tab.open()
    tab.press("b")
    tab.page.get_by_text("All I have").click()
    if is_in_the_field:
        tab.click("amount")
    tab.press("Enter")
    assert tab.texts("#balance, #notice") == ["0", "You cashed out 1000."]
    tab.press("b 5 Enter")
    assert tab.text("#balance") == "5"


def test_a_buy_in_whose_reply_was_lost_is_not_asked_for_again(tab):
    tab.lose_replies("**/buy_in")
    tab.open()
    tab.press("b 5 Enter")
    assert tab.texts("dialog[open]") == []
    assert tab.texts("#balance, #notice") == [
        "1005",
        "You bought in for 5. Only the reply was lost.",
    ]


def test_a_buy_in_that_is_repeated_after_an_outage_is_made_once(tab):
    tab.open()
    tab.lose_replies("**/api/**")
    tab.press("b 5 Enter")
    assert "may or may not" in tab.text("#notice")
    tab.page.unroute("**/api/**")
    tab.press("b 5 Enter")
    assert tab.texts("#balance, #notice") == [
        "1005",
        "You bought in for 5. Only the reply was lost.",
    ]


def test_a_lost_reply_leaves_a_pair_of_boxes_even(tab):
    tab.lose_replies("**/*_chip*")
    tab.open(key="switch")
    tab.press("1 2")
    assert tab.texts(".spot")[:2] == ["20", "20"]
    tab.press("Shift+Digit2")
    assert tab.texts(".spot")[:2] == ["10", "10"]


def test_deliberate_clicks_on_stand_each_count(tab):
    tab.stop_the_clock()
    tab.open("TS TH TD 7D 9S 9H 9D TC")
    tab.press("1 2 3 Enter")
    tab.page.mouse.move(*tab.centre("stand"))
    for count in (1, 2, 3, 4):  # The last lands on a button of the next scene.
        click_again(tab, count)
        tab.wait(400)
    assert tab.texts("#balance, #status") == ["1030", "You win 30."]
    assert tab.text("#notice") == "The second half of a double click was ignored."


def test_a_quick_double_click_hits_once(tab):
    tab.stop_the_clock()
    tab.open("2S 6D 3H TC 4D 5C")
    tab.press("1 Enter")
    tab.click("hit")
    tab.wait(200)
    click_again(tab, 2)
    assert tab.text(".hand .total") == "9"


def test_a_slow_double_click_doubles_once(tab):
    tab.stop_the_clock()
    tab.open("6S 6H 7D 5S 5H TC 9D")
    tab.press("1 2 Enter")
    tab.click("double")
    tab.wait(400)
    click_again(tab, 2)
    assert tab.texts(".stake") == ["20", "10"]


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
