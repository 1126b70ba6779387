"""The web table's layout, and its answers to quick, stray, lost and stale input."""

import pytest

from tests.examples.web_page import DESKTOP, IS_IN_SIGHT, UPRIGHT, Tab, browser, expect, server, tab

__all__ = ["browser", "server", "tab"]
pytestmark = pytest.mark.long

SIZES = [UPRIGHT, DESKTOP]
LOW_CARDS = "2S 6D 3H TC 4D 5C"


def places(tab, selector):
    return tab.each(selector, "[node.id, node.getBoundingClientRect().toJSON()]")


@pytest.mark.parametrize("size", SIZES)
def test_a_click_where_stand_was_stands(tab, size):
    tab.resize(size)
    tab.open("TS 7D 2H TC 8D KS")
    tab.press("1 Enter")
    before, stand = places(tab, ".row button"), tab.centre("stand")
    tab.click("hit")
    assert places(tab, ".row button") == before
    tab.page.mouse.click(*stand)
    tab.settle()
    assert tab.text(".result") == "Win +10 20 beats 17"


def test_the_power_actions_keep_their_places(tab):
    tab.resize(SIZES[0])
    tab.open("6S 5D 5C 2H", "power")
    tab.press("1 Enter")
    before = places(tab, ".row button, #hint")
    tab.press("d")
    assert tab.buttons() == "keep replace"
    assert places(tab, ".row button, #hint") == before


def test_an_action_that_the_balance_does_not_cover_is_off_and_says_why(tab):
    tab.open("8S 6D 8H TC", balance=10)
    tab.press("1 Enter")
    assert tab.buttons() == "hit stand"
    assert tab.texts(".row small") == ["Low balance"] * 2
    assert tab.text("#note").startswith("Double needs 10 and Split needs 10, but you have 0.")
    tab.click("split")
    assert tab.texts(".hand .total") == ["16"]

    tab.press("b")
    expect(tab.page.locator("#cash_out")).to_be_disabled()
    tab.press("1 0 Enter")
    assert tab.buttons() == "hit stand double split"


def test_the_cashier_takes_and_pays_any_amount(tab):
    tab.open()
    tab.press("1 b 3 7 . 5 Enter")
    assert tab.texts("#balance, #notice") == ["1027.50", "You bought in for 37.50."]

    tab.menu("cashier")
    for amount, words in [("lots", "Enter an amount"), ("2000", "you have 1027.50")]:
        tab.page.fill("#amount", amount)
        tab.click("cash_out")
        assert words in tab.text("#cashier .notice")
    tab.page.fill("#amount", "27.5")
    tab.click("cash_out")
    assert tab.text("#balance") == "1000"

    tab.menu("cashier")
    tab.page.get_by_text("All I have").click()
    tab.click("cash_out")
    assert (tab.text("#balance"), tab.server.get()["balance"]) == ("0", "10")


@pytest.mark.parametrize("size", SIZES)
def test_a_full_table_is_in_sight_from_the_bets_to_the_results(tab, size):
    def hidden():
        shown = tab.each("#layout :is(.spot, .card, .total, .pile, .result, .wager)", IS_IN_SIGHT)
        assert len(shown) > 20
        return shown.count(False)

    tab.resize(size)
    deal = "8S 9S 7H KH TD 2C AS AD 8H 9D 8D AH 4S 3C 5D 9C 3S 2D TH 9H"
    tab.open(deal, "atlantic_city-side-bets")
    tab.press("1 2 3 4 5 6 7")
    tab.click("add-0-perfect_pairs", "add-6-21+3")
    assert hidden() == 0
    tab.press("Enter")
    assert hidden() == 0
    assert tab.each(".offer", IS_IN_SIGHT) == [True] * 7
    tab.press("1 Enter p s s p")
    assert hidden() == 0
    tab.stand_to_the_end()
    assert len(tab.texts(".result")) == 9
    assert hidden() == 0
    assert tab.each("html", "[node.scrollWidth, node.scrollHeight]") == [list(size)]


SMALLEST_TEXT = """Math.min(...[...node.querySelectorAll("*")]
    .filter((each) => each.checkVisibility())
    .filter((each) => [...each.childNodes].some((child) => child.nodeValue?.trim()))
    .map((each) => parseFloat(getComputedStyle(each).fontSize)))"""
TEXT_PLACE = """(() => {
    const text = new Range();
    text.selectNodeContents(node);
    return text.getBoundingClientRect().toJSON();
})()"""


@pytest.mark.parametrize("width", [320, 375, 390])
@pytest.mark.parametrize("balance", ["1000", "12345678.50"])
def test_a_narrow_screen_shows_the_whole_balance(tab, width, balance):
    tab.resize((width, 640))
    tab.open(balance=balance)
    assert tab.text("#balance") == balance
    (text,), wallet = tab.each("#balance", TEXT_PLACE), tab.place_of(".wallet")
    assert 0 <= wallet["left"] <= text["left"] + 0.5 < text["right"] <= wallet["right"] + 0.5
    assert text["height"] < 30  # It is on one line.
    assert tab.each("html", "node.scrollWidth <= innerWidth") == [True]


@pytest.mark.parametrize("size", [(320, 568), (375, 667), (568, 320)])
def test_no_text_is_smaller_than_12_pixels(tab, size):
    tab.resize(size)
    tab.open("8S 5H 9S AD 8H 6C 7D 6D 2C 3C 9C TS", "free_bet-side-bets", chips=[5, 100])
    for keys in ["1 2 3", "Enter", "n", "p s s d s", "b"]:
        tab.press(keys)
        assert tab.each("body", SMALLEST_TEXT)[0] >= 12
    assert len(tab.texts(".result")) == 4


def test_a_split_fits_a_narrow_screen(tab):
    tab.resize((340, 640))
    tab.open("8S 2S 3S 4S 5S 6D 8H 2H 3H 4H 5H TC 2D")
    tab.press("1 2 3 4 5 Enter p")
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 340
    expect(tab.page.locator(".hand.active")).to_be_in_viewport(ratio=1)
    expect(tab.page.locator("#stand")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", SIZES)
def test_circles_stay_put_and_taking_off_is_a_large_target_of_its_own(tab, size):
    tab.resize(size)
    tab.open(key="vegas_strip-side-bets", chips=[5, 495])
    before = places(tab, ".spot")
    tab.press("c 1 c 1 1 7")
    assert places(tab, ".spot") == before
    circle, take_off = tab.place("add-0"), tab.place("remove-0")
    assert min(take_off["width"], take_off["height"]) >= 44
    assert take_off["y"] - circle["y"] - circle["height"] >= 7.9


@pytest.mark.parametrize("keys", ["2", "x", "r", "2 x"])
def test_the_last_cards_make_way_for_new_bets(tab, keys):
    tab.open("TS 7D TH TC")
    tab.press("1 Enter s")
    assert len(tab.texts(".card")) == 4
    tab.press(keys)
    assert (tab.texts(".card, .result"), len(tab.texts(".spot"))) == ([], 5)


def test_enter_deals_after_a_click_on_a_circle_or_a_visit_to_the_cashier(tab):
    tab.open("TS 7D TH TC " * 2)
    tab.click("add-0")
    tab.press("Enter")
    assert tab.texts(".stake") == ["10"]

    tab.press("s 1")
    tab.menu("cashier")
    tab.press("5 Enter")
    tab.press("Enter")
    assert tab.texts("#balance, .stake") == ["1005", "10"]


def test_quick_betting_input_is_queued_up_to_the_deal(tab):
    tab.open(LOW_CARDS)
    with tab.slow_server():
        for key in ["1"] * 10:
            tab.page.keyboard.press(key)
        tab.page.mouse.click(*tab.centre("add-0"), click_count=3)
        for key in ["Shift+Digit1", "Enter", "1"]:
            tab.page.keyboard.press(key)
    assert tab.texts(".stake") == ["120"]
    assert tab.text("#notice").startswith("That was ignored")


def test_a_refused_chip_stops_the_deal_that_was_queued_behind_it(tab):
    tab.open(LOW_CARDS, balance=10)
    with tab.slow_server():
        for key in ["1", "1", "Enter"]:
            tab.page.keyboard.press(key)
    assert tab.text("#notice") == "Your balance does not cover that: you have 0."
    assert tab.server.get()["round"] is None


def test_a_click_survives_a_redraw_between_down_and_up(tab):
    tab.open()
    tab.page.mouse.move(*tab.centre("add-0"))
    tab.page.mouse.down()
    tab.press("1")
    tab.page.mouse.up()
    tab.settle()
    assert tab.text("#add-0") == "20"


def test_a_playing_click_that_is_ignored_says_so(tab):
    tab.open(LOW_CARDS)
    tab.press("1 Enter")
    with tab.slow_server():
        tab.page.keyboard.press("h")
        tab.page.keyboard.press("h")
    assert tab.text(".hand .total") == "9"
    assert tab.text("#notice") == "That was ignored: the table had not answered your last move."


def test_a_hung_request_is_announced_and_given_up(tab):
    # A route that is set just before its request can miss it.
    tab.page.route("**/act", lambda route: None, times=1)
    tab.open(LOW_CARDS)
    tab.press("1 Enter")
    with tab.page.expect_request("**/act"):
        tab.page.keyboard.press("h")
    tab.wait(1000)
    assert tab.text("#status") == "Waiting for the server…"
    tab.wait(9000)
    expect(tab.page.locator("#notice")).to_contain_text("the table has not changed")
    tab.press("h")
    assert tab.text("#status") == "9 against 6."


def test_a_lost_reply_is_not_called_a_failure(tab):
    tab.open(LOW_CARDS)
    tab.lose_replies("/act")
    tab.press("1 Enter")
    tab.press("h")
    assert tab.text("#notice").startswith("The reply was lost, but the table has moved on.")
    assert tab.text(".hand .total") == "9"

    tab.page.route("**/api/tables/classic", lambda route: route.abort())
    tab.press("h")
    assert "may or may not have gone through" in tab.text("#notice")


def test_a_second_tab_catches_up_without_acting(tab):
    tab.open(LOW_CARDS)
    tab.press("1 Enter")
    second = Tab(tab.page.context.new_page(), tab.server)
    second.visit(tab.page.url)
    tab.press("h")
    second.press("h")
    assert second.text("#notice") == (
        "The table had moved on, perhaps in another tab, so that was not played."
    )
    assert second.text(".hand .total") == "9"

    second.press("h")
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    tab.settle()
    assert tab.texts(".hand .total, #notice") == ["14", ""]
