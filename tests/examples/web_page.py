"""The web example's page in a headless browser, and the fixtures that its tests share.

The browser is Chromium. To use Firefox, set WEB_BROWSER to its command, such as `firefox-esr`, and
install Playwright 1.63. Playwright 1.66 sends a command that Firefox 153 and 157 do not know.
"""

import os
import shutil
from contextlib import contextmanager

import pytest

from tests.examples.web_server import Server

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
FIREFOX = os.environ.get("WEB_BROWSER")
# Headless Firefox says that it has no mouse, and the page then hides the keys. 6 is a mouse.
FIREFOX_SETTINGS = {"ui.prefersReducedMotion": 1, "ui.primaryPointerCapabilities": 6}
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
# Playwright's own waits poll, which would take most of these tests' time.
SETTLED = """new Promise((resolve, reject) => {
    const felt = document.getElementById("felt");
    const check = () => felt.ariaBusy === "false" && resolve();
    new MutationObserver(check).observe(felt, { attributes: true });
    // The page's clock is stopped, but an animation's is not.
    felt.animate(null, 60_000).onfinish = () => reject(new Error("the page is still busy"));
    check();
})"""
# Whether a click on the middle of each edge would reach it: it is on the screen and uncovered.
IS_IN_SIGHT = """(({ left, right, top, bottom }) => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
    return points.every((point) => document.elementFromPoint(...point)?.closest("#layout"));
})(node.getBoundingClientRect())"""
PAUSE = 600  # Milliseconds for which a new decision holds up the buttons that risk money.
CHIPS = (5, 10, 25, 100)
DESKTOP, UPRIGHT, SIDEWAYS = (1366, 650), (390, 720), (667, 340)


class Tab:
    """A page on the table. Each click and key waits for the server's answer, and for the pause."""

    def __init__(self, page, server):
        self.page, self.server = page, server
        self.is_hurried = False

    def open(self, cards=None, key="classic", **options):
        self.server.plant(cards, key, **options)
        self.visit(f"{self.server.url}?table={key}")

    def visit(self, url):
        self.page.goto(url)
        self.settle()

    def settle(self):
        self.page.evaluate(SETTLED)
        if not self.is_hurried:
            self.wait(PAUSE)

    def click(self, *ids):
        for name in ids:
            self.click_on(f"[id='{name}']")

    def click_on(self, selector):
        self.each(selector, "node.scrollIntoView({ block: 'nearest' })")
        self.page.mouse.click(*self.centre_of(selector))
        self.settle()

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
            self.settle()

    def tab_to(self, name):
        for _ in range(60):
            self.page.keyboard.press("Tab")
            if self.each(":focus", "node.id") == [name]:
                return
        pytest.fail(f"Tab does not reach {name}")

    def hurry(self):
        """From here on, let time pass only by `wait`."""
        self.is_hurried = True

    def wait(self, milliseconds):
        """Move the page's clock, which is stopped so that a busy machine slows no double click."""
        self.page.clock.run_for(milliseconds)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def lose_replies(self, part):
        """Let requests with this in their path reach the server, but not their replies the page."""
        self.page.evaluate(
            """(part) => {
                const real = (window.realFetch = fetch);
                window.fetch = async (path, options) => {
                    const reply = await real(path, options);
                    return path.includes(part) ? Promise.reject(new TypeError("lost")) : reply;
                };
            }""",
            part,
        )

    def let_replies_through(self):
        self.page.evaluate("() => { window.fetch = realFetch; }")

    def menu(self, name):
        self.click_on(f"[data-opens={name}]")

    def place(self, name):
        return self.place_of(f"[id='{name}']")

    def place_of(self, selector):
        (place,) = self.each(selector, "node.getBoundingClientRect().toJSON()")
        return place

    def centre(self, name):
        return self.centre_of(f"[id='{name}']")

    def centre_of(self, selector):
        place = self.place_of(selector)
        return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.each(selector, "node.innerText")]

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def each(self, selector, expression):
        return self.page.eval_on_selector_all(selector, f"all => all.map(node => {expression})")

    def buttons(self):
        """The bar's buttons that are on."""
        return " ".join(self.each(".row [aria-disabled=false]", "node.id"))

    def lit(self):
        """The buttons that are filled with gold, but for offers that are marked."""
        gold = "getComputedStyle(node).backgroundColor === 'rgb(236, 198, 107)'"
        return " ".join(filter(None, self.each("button:not(.offer)", f"{gold} && node.id")))

    def stand_to_the_end(self):
        while self.texts("#hint"):
            self.press("n" if self.texts("#decline") else "s")

    @contextmanager
    def slow_server(self):
        """Keep the page's requests back until the block ends."""
        self.page.evaluate(
            """() => {
                const [real, gate] = [fetch, new Promise((open) => (window.openGate = open))];
                window.fetch = (...request) => gate.then(() => real(...request));
            }"""
        )
        yield
        self.page.evaluate("openGate()")
        self.settle()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    if not (CHROMIUM or FIREFOX):
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        if FIREFOX:  # This channel drives a stock Firefox, over WebDriver BiDi.
            launched = driver.firefox.launch(
                channel="moz-firefox",
                executable_path=shutil.which(FIREFOX) or FIREFOX,
                firefox_user_prefs=FIREFOX_SETTINGS,
            )
        else:
            launched = driver.chromium.launch(
                executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"]
            )
        yield launched
        launched.close()


@pytest.fixture
def tab(browser, server):
    motion = {} if FIREFOX else {"reduced_motion": "reduce"}
    context = browser.new_context(viewport={"width": 1366, "height": 650}, **motion)
    context.clock.install(time=0)
    context.clock.pause_at(3600)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield Tab(context.new_page(), server)
    context.close()
    assert errors == []
