"""The web table's page, played in headless Chromium."""

import shutil

import pytest

from tests.examples.test_web import Server

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
MARKUP = "<img src=x><b>bold</b>"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="Chromium is not on the PATH")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    tab = browser.new_page(reduced_motion="reduce")
    errors = []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert errors == []


def settle(page):
    """Wait for the server's answer. The page ignores input until then."""
    page.wait_for_selector("body:not([aria-busy]) #buy_in")


def visit(page, url):
    page.goto(url)
    settle(page)


def click(page, *ids):
    for name in ids:
        page.click(f"#{name}")
        settle(page)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)
        settle(page)


def buttons(page):
    return page.eval_on_selector_all("#buttons button", "all => all.map(b => b.id).join(' ')")


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


def test_a_classic_round_by_mouse(server, page):
    server.plant("AS 8S KH AD 6H 8H AC 7C 3D TD 9C")
    visit(page, server.url)
    assert buttons(page) == ""
    click(page, "add-0", "add-0", "add-2", "add-4", "add-4", "remove-4")
    assert texts(page, "#balance") == ["960"]
    assert buttons(page) == "clear_bets double_bet deal"

    click(page, "deal")
    assert texts(page, ".total") == ["Dealer · Soft 1/11", "Soft 7/17", "Hard 16", "Blackjack"]
    expect(page.get_by_role("img", name="Face down")).to_have_count(1)
    assert buttons(page) == "insure decline hint"
    click(page, "insure", "decline", "even_money", "hit", "stand")
    assert buttons(page) == "hit stand double split hint"
    click(page, "split")
    assert buttons(page) == "hit stand hint"

    click(page, "stand", "stand")
    assert texts(page, ".result") == [
        "Win +20 20 beats 18",
        "Insurance -10 No dealer blackjack",
        "Push Both have 18",
        "Lose -10 Dealer wins with 18",
        "Win +10 Even money",
    ]
    expect(page.get_by_role("img", name="7 of clubs")).to_have_count(1)
    assert texts(page, "#balance") == ["1010"]


def test_a_power_split_by_keyboard(server, page):
    server.plant("TS 6D 5H QC KD TH 6C", "power", chips=[5, 25])
    visit(page, server.url)
    page.get_by_role("link", name="Power Blackjack").click()
    expect(page).to_have_title("Power Blackjack")
    settle(page)
    press(page, "1", "c", "1", "1", "Shift+Digit1")
    assert texts(page, ".amount span") == ["30"]

    press(page, "Enter", "k")  # Keep is not on offer, so its key does nothing.
    assert buttons(page) == "hit stand double power_split hint"
    press(page, "w", "s", "s")
    assert texts(page, ".result") == ["Push Dealer 22 pushes"] * 2

    press(page, "r", "t")
    assert texts(page, ".amount span") == ["60"]
    press(page, "x", "b")
    assert texts(page, "#balance") == ["1500"]
    press(page, "a")
    dealt = server.get("/api/tables/power")["round"]
    assert (len(dealt["boxes"][0]["hands"]), dealt["boxes"][0]["bet"]) == (1, "30")


def test_a_power_double_by_keyboard_with_a_hint(server, page):
    server.plant("6S 5D 5C 2H 9D TD 3S", "power")
    visit(page, f"{server.url}?table=power")
    press(page, "1", "Enter", "d")
    assert buttons(page) == "keep replace hint"
    press(page, "?")
    assert texts(page, "#status") == ["Basic strategy says: Replace."]
    press(page, "r")
    assert texts(page, ".result") == ["Win +20 20 beats 18"]


def test_buying_in_brings_back_a_button_that_the_balance_did_not_cover(server, page):
    server.plant("8S 6D 8H TC", balance=10)
    visit(page, server.url)
    click(page, "add-0", "deal")
    assert buttons(page) == "hit stand hint"
    click(page, "buy_in")
    assert buttons(page) == "hit stand double split hint"


def test_a_slow_double_click_draws_one_card(server, page):
    server.deal("2S 6D 3H TC 4D 5C")
    visit(page, server.url)
    click(page, "hit")
    page.locator("#hit").dispatch_event("click", {"detail": 2})
    settle(page)
    assert texts(page, ".hand .total") == ["Hard 9"]


def test_a_page_that_has_fallen_behind_catches_up_without_acting(server, page):
    server.deal("2S 6D 3H TC 4D 5C")
    visit(page, server.url)
    server.click("act", action="hit")
    click(page, "hit")
    expect(page.get_by_role("alert")).to_contain_text("stale")
    assert texts(page, ".hand .total") == ["Hard 9"]


def test_a_split_fits_a_narrow_screen(server, page):
    server.plant("8S 2S 3S 4S 5S 6D 8H 2H 3H 4H 5H TC 2D")
    page.set_viewport_size({"width": 340, "height": 640})
    visit(page, server.url)
    press(page, "1", "2", "3", "4", "5", "Enter", "p")
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    expect(page.locator(".hand.active")).to_be_in_viewport(ratio=1)
    expect(page.locator("#stand")).to_be_in_viewport(ratio=1)


def test_a_name_and_a_seed_stay_text(tmp_path, page):
    house = tmp_path / "house.toml"
    house.write_text(f'name = "{MARKUP}"\ndecks = 3\n')
    with Server(tmp_path, "--rules", str(house)) as running:
        visit(page, running.url)
        page.get_by_text("Fair shuffle").click()
        commitment = texts(page, "#shoe dd")[0]
        page.locator("#seed").press_sequentially(MARKUP)  # Its "b" is also the key to buy in.
        press(page, "Enter")
        assert texts(page, "#shoe dd") == [commitment, MARKUP]
        assert texts(page, "nav a, #balance") == [MARKUP, "1000"]
        page.locator("#seed").blur()
        press(page, "1", "Enter", "n", "s")  # Any round: decline and stand, if they are on offer.
        click(page, "change_shoe")
    assert texts(page, "#reveal dd")[::2] == [commitment, MARKUP]
    expect(page.locator("#sheet")).to_contain_text("3 decks")
    expect(page.locator("img, b")).to_have_count(0)
