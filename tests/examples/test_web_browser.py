"""The web table's games, played in a headless browser."""

import pytest

from blackjack_rules import Table, presets
from tests.examples.web_page import CHIPS, browser, expect, server, tab
from tests.examples.web_server import Server

__all__ = ["browser", "server", "tab"]
pytestmark = pytest.mark.long

MARKUP = "<img src=x><b>bold</b>"


def cards(tab, where=".hand"):
    return tab.each(f"{where} .card", "node.ariaLabel")


def test_a_classic_round_by_mouse(tab):
    tab.open("AS 8S KH AD 6H 8H AC 7C 3D TD 9C")
    assert tab.buttons() == ""
    tab.click("add-0", "add-0", "add-2", "add-4", "add-4", "remove-4")
    assert tab.text("#balance") == "960"
    assert tab.buttons() == "clear_bets double_bet deal"

    tab.click("deal")
    assert tab.texts(".total") == ["Dealer shows an ace", "Soft 17", "16", "Blackjack"]
    assert cards(tab, ".dealer") == ["A of diamonds", "Face down"]
    tab.click("offer-0", "offer-4", "confirm")
    assert tab.text("#status") == "Box 1: Soft 17 against an ace."
    tab.click("hit", "stand")
    assert tab.buttons() == "hit stand double split"
    tab.click("split")
    assert tab.buttons() == "hit stand"

    tab.click("stand", "stand")
    assert tab.texts(".result, .wager") == [
        "Win +20 20 beats 18",
        "Insurance: -10",
        "Push Both have 18",
        "Lose -10 18 beats 17",
        "Win +10 Even money",
    ]
    assert cards(tab, ".dealer") == ["A of diamonds", "7 of clubs"]
    assert tab.texts("#balance, #status") == ["1010", "You win 10."]


def test_a_power_split_by_keyboard(tab):
    tab.open("TS 6D 5H QC KD TH 6C", "power", chips=[5, 25])
    tab.press("1 c 1 1 Shift+Digit1")
    assert tab.text("#add-0") == "30"

    tab.press("Enter k")
    assert tab.text("#notice") == "Cannot Keep: it is not on offer now."
    assert tab.buttons() == "hit stand double power_split"
    tab.press("w s s")
    assert tab.texts(".result") == ["Push Dealer has 22"] * 2
    assert tab.text(".dealer .total") == "Dealer pushes with 22"

    tab.press("r t")
    assert tab.text("#add-0") == "60"
    tab.press("x a")
    dealt = tab.server.get("/api/tables/power")["round"]
    assert (len(dealt["boxes"][0]["hands"]), dealt["boxes"][0]["bet"]) == (1, "30")


def test_the_page_says_how_the_two_splits_differ(tab):
    tab.open("8S 6D 8H", "power")
    tab.press("1 Enter")
    assert tab.text("#note") == (
        "Split is for two of the same rank, and may be repeated. "
        "Power Split is for any 15 or 16, and only once."
    )


def test_a_power_double_shows_its_card_and_the_one_replaced(tab):
    tab.open("6S 5D 5C 2H 9D TD 3S", "power")
    tab.press("1 Enter d")
    assert tab.buttons() == "keep replace"
    assert cards(tab)[2:] == ["2 of hearts (Power)"]
    assert tab.text(".stake") == "20"
    tab.press("?")
    assert tab.text("#note") == "Basic strategy says: Replace."
    tab.press("r")
    tab.visit(tab.page.url)
    assert cards(tab)[2:] == ["2 of hearts (Replaced)", "9 of diamonds (Power)"]
    assert tab.texts(".mark") == ["Replaced", "Power"]
    assert tab.text(".result") == "Win +20 20 beats 18"


def test_a_pile_is_drawn_with_chips_that_add_up_to_it(tab):
    tab.open(key="power", chips=CHIPS)
    tab.press("c c c 1 1 1 1 c 1 1 1 1 1 1 1 1")
    values = tab.each("#add-0 .chip", "Number(node.className.split('-')[1])")
    assert (values, tab.text("#add-0")) == ([5, 10, 25, 100, 100, 100, 100], "440")


def test_the_limits_are_explained(tab):
    tab.open(key="power", chips=[1, 250])
    tab.press("1")
    assert tab.text("#status") == "The bet on box 1 is under the minimum of 5."
    tab.press("x c 1 1")
    assert tab.texts("#status, #note") == ["Deal when you are ready.", "At the maximum: box 1."]
    tab.press("1")
    assert tab.text("#notice") == "The bet on box 1 cannot go over the maximum of 500."


def test_insurance_is_marked_changed_and_then_confirmed(tab):
    tab.open("9S 8S 7S AD 9H 8H 7H KC", balance=40)
    tab.press("1 2 4 Enter")
    assert tab.text("#note") == "Mark box 1, 2 or 4 and confirm, or say no thanks."
    before = tab.server.saved()
    tab.press("Enter")
    assert tab.text("#notice") == "Mark a box first, or say no thanks."
    tab.click("offer-0", "offer-1")
    assert tab.each(".offer", "node.ariaDisabled") == ["false", "false", "true"]
    tab.click("offer-3")
    assert tab.text("#notice") == "Your balance does not cover that."
    tab.press("1 4")
    assert tab.text("#note") == "Marked: boxes 2 and 4. Confirm when sure."
    assert tab.server.saved() == before

    tab.press("Enter")
    boxes = tab.server.get()["round"]["boxes"]
    assert [box["insurance"] for box in boxes] == ["0", "5", "5"]
    assert tab.texts(".wager") == ["Insurance: +10"] * 2


def test_with_no_balance_insurance_is_asked_once(tab):
    tab.open("2S 3S 4S 5S 6S AD 2H 3H 4H 5H 6H 9C", balance=50)
    tab.press("1 2 3 4 5 Enter")
    assert tab.text("#note") == "Your balance does not cover it. The cashier is open."
    assert tab.buttons() == "decline"
    tab.click("decline")
    assert tab.text("#status") == "Box 1: 4 against an ace."


def test_early_surrender_and_insurance_are_marked_apart(tab):
    tab.open("TS 9S AD 6H 9H KC", surrender="early")
    tab.press("1 2 Enter 1 Enter")
    assert tab.each(".offer", "node.ariaLabel + ' ' + node.ariaPressed") == ["Insure, box 2 false"]
    tab.press("m Enter")
    assert tab.texts(".result, .wager") == [
        "Lose -5 Surrendered",
        "Lose -10 To blackjack",
        "Insurance: +10",
    ]


def test_spanish_21_pays_a_bonus_and_rescues_a_double(tab):
    tab.open("6S 5H 9D 7S 6C KC 8S 2D", "spanish_21")
    tab.press("1 2 Enter h d")
    assert tab.buttons() == "stand rescue"
    tab.click("rescue")
    assert tab.texts(".result") == ["Bonus +30 6-7-8 in spades", "Lose -10 Double rescued"]


def test_free_bet_splits_and_doubles_with_no_balance(tab):
    tab.open("8S 7D 8H TC 3D 9S 8D", "free_bet", balance=10)
    tab.press("1 Enter")
    assert tab.texts("#double small, #split small") == ["Low balance", "Free"]
    tab.press("p d")
    assert tab.texts(".stake") == ["10 Free 10", "Free 10"]
    tab.press("s")
    assert tab.texts(".result") == ["Win +20 20 beats 17", "Free bet lost 17 beats 16"]


def test_double_exposure_shows_both_cards_and_takes_a_tie(tab):
    tab.open("TS TD 8H 8C", "double_exposure")
    tab.press("1 Enter")
    assert cards(tab, ".dealer") == ["10 of diamonds", "8 of clubs"]
    assert tab.text("#status") == "18 against 18."
    tab.press("s")
    assert tab.text(".result") == "Lose -10 Dealer wins ties"


def test_switch_bets_in_pairs_and_switches_the_pairs_marked(tab):
    tab.open("TS TH TC 5H 7D KS KH 6D QC TD", "switch", balance=50)
    tab.press("2 2 Shift+Digit1 5 3")
    assert tab.text("#notice") == "The balance does not cover that chip on both boxes."
    assert tab.texts(".spot") == ["10", "10", "3", "4", "10", "10"]
    tab.press("Enter ?")
    assert tab.text("#note") == "Basic strategy says: mark boxes 5 & 6."
    tab.press("6 Enter")
    assert tab.texts(".hand .total") == ["20", "20", "20", "11"]
    assert tab.texts(".wager") == ["Switched"] * 2


def test_side_bets_are_placed_taken_off_and_paid(tab):
    tab.open("8S 6D 8H TC 5D", "classic-side-bets")
    tab.click("add-0-perfect_pairs")
    assert tab.text("#status") == "Perfect Pairs on box 1 needs a bet beside it."
    tab.click("add-0", "add-0-21+3", "add-0-21+3", "add-0-21+3", "remove-0")
    assert tab.texts(".box:first-child .spot") == ["20", "10", "10"]
    tab.page.click("[id='add-0-21+3']", button="right")
    tab.settle()
    assert tab.text("#deal small") == "Bet 30"
    tab.click("deal")
    assert tab.texts(".wager") == ["21+3: -10", "Perfect Pairs: +60 Mixed"]
    assert tab.text("#balance") == "1040"


def test_super_fun_21_says_why_each_wager_ends_as_it_does(tab):
    side_bets = {"bust_it": {}, "under_13": {"pays": {"under": 0}}}
    tab.open("AD 2S 8S TC KD 3S 8H TD 4S 5S 7S 7H KS", "super_fun_21", side_bets=side_bets)
    tab.click("add-0", "add-1", "add-2", "add-0-bust_it", "add-1-under_13", "deal")
    assert tab.texts(".wager") == ["Bust It: Push Returned on a blackjack", "Under 13: Push Under"]
    tab.press("h h h p u")
    assert tab.texts(".out .stake") == ["Surrendered"]
    tab.press("s")
    assert tab.texts(".result") == [
        "Bonus +20 Diamond blackjack",
        "Bonus +20 Five-card 21, undoubled",
        "Lose -5 Surrendered",
        "Lose -10 20 beats 18",
    ]


def test_super_match_goes_on_either_box_of_a_pair(tab):
    tab.open("8S 8H 6D 9S 9H TC", "switch-side-bets")
    tab.click("add-0", "add-1-super_match")
    tab.click("deal")
    assert tab.texts(".wager") == ["Super Match: +80 Two pair"]


def test_a_short_balance_doubles_for_less_where_the_rules_allow(tab):
    tab.open("6S 7D 5H TC 9D", balance=14, double_for_less=True)
    tab.press("1 Enter")
    assert tab.text("#double small") == "For less: 4"
    tab.press("d")
    assert tab.text(".result") == "Win +14 20 beats 17"


@pytest.mark.parametrize("name", presets.names())
def test_every_preset_is_reached_from_the_menu_and_played_with_a_side_bet(tab, name):
    rules, key = presets.get(name), f"{name}-side-bets"
    tab.open()
    tab.menu("games")
    tab.click(f"game-{key}")
    assert tab.page.title() == rules.name
    tab.click("add-0", "add-0-21+3", "deal")
    tab.stand_to_the_end()
    table = Table.from_json(tab.server.saved())
    assert len(tab.texts(".result, .wager")) == len(table.round.settlement.wagers) > 1
    assert tab.text("#balance") == str(table.balance)

    tab.menu("fairness")
    tab.page.click("#verify")
    expect(tab.page.locator("#verdict strong")).to_have_text("Verified")


def test_a_change_of_game_keeps_the_balance_and_tells_of_the_bets_that_it_cleared(tab):
    tab.open(balance=875)
    tab.press("1 2 3")
    tab.menu("games")
    tab.click("game-power")
    assert tab.texts("#balance, h1, .spot, #notice") == [
        "865",
        "POWER BLACKJACK",
        "10",
        "Bets of 20 did not fit this game, and are yours again.",
    ]
    assert tab.each("[aria-current=true]", "node.id") == ["game-power"]


def test_a_key_meant_for_the_old_game_does_not_deal_the_new_one(tab):
    tab.open()
    tab.press("1")
    tab.server.click("set_rules", game="power")  # As another tab would.
    tab.press("Enter")
    assert tab.server.get()["round"] is None
    assert tab.text("h1") == "POWER BLACKJACK"
    assert tab.text("#notice").startswith("The table had moved on")


def test_the_games_wait_for_the_round_to_end(tab):
    tab.open("TS 7D TH TC")
    tab.press("1 Enter")
    tab.menu("games")
    assert tab.text("#games-note") == "Finish this round first."
    assert set(tab.each("#game-list button", "node.disabled")) == {True}


def test_the_page_loads_where_scripts_are_mapped_to_plain_text(tmp_path, tab):
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\n"
        "mimetypes.add_type('text/plain', '.js')\n"
        "mimetypes.add_type('text/plain', '.css')\n"
    )
    with Server(tmp_path, env={"PYTHONPATH": str(tmp_path)}) as running:
        tab.visit(running.url)
    assert tab.text("#balance") == "1000"
    assert tab.each("body", "getComputedStyle(node).display") == ["grid"]


def test_names_and_a_seed_stay_text(tmp_path, tab):
    house = tmp_path / "house.toml"
    house.write_text(
        f'name = "{MARKUP}"\ndecks = 3\n[side_bets."<b>"]\nof = "hand"\n'
        'lines = [{ name = "<b>", pays = 1, min_cards = 2 }]\n'
    )
    with Server(tmp_path, "--rules", str(house)) as running:
        tab.visit(running.url)
        tab.menu("fairness")
        commitment = tab.texts("#shoe dd")[0]
        tab.page.locator("#seed").press_sequentially(MARKUP)  # Its "b" is also the cashier's key.
        tab.press("Enter")
        assert tab.texts("#shoe dd") == [commitment, MARKUP]
        tab.click("add-0", "add-0-<b>", "deal")
        tab.stand_to_the_end()
    assert tab.texts("#reveal dd")[::2] == [commitment, MARKUP]
    assert tab.each("h1, #game-list button", "node.textContent") == [MARKUP, MARKUP]
    assert tab.text(".wager") == "<b>: +1 <b>"
    expect(tab.page.locator("#sheet")).to_contain_text("3 decks")
    expect(tab.page.locator("img, b")).to_have_count(0)
