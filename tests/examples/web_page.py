"""The web example's page in headless Chromium, and the fixtures that its tests share."""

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
    setTimeout(reject, 60_000, new Error("the page is still busy"));
    check();
})"""
# Whether a click on the middle of each edge would reach it: it is on the screen and uncovered.
IS_IN_SIGHT = """(({ left, right, top, bottom }) => {
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const points = [[x, top + 1], [x, bottom - 1], [left + 1, y], [right - 1, y]];
    return points.every((point) => document.elementFromPoint(...point)?.closest("#layout"));
})(node.getBoundingClientRect())"""
CHIPS = (5, 10, 25, 100)
DESKTOP, UPRIGHT, SIDEWAYS = (1366, 650), (390, 720), (667, 340)


class Tab:
    """A page on the table. Each click and key waits for the server's answer."""

    def __init__(self, page, server):
        self.page, self.server = page, server

    def open(self, cards=None, key="classic", **options):
        self.server.plant(cards, key, **options)
        self.visit(f"{self.server.url}?table={key}")

    def visit(self, url):
        self.page.goto(url)
        self.settle()

    def settle(self):
        self.page.evaluate(SETTLED)

    def click(self, *ids):
        for name in ids:
            self.page.mouse.click(*self.centre(name))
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

    def stop_the_clock(self):
        """Make time pass only by `wait`, so that a busy machine slows no double click."""
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def lose_replies(self, url):
        """Let these requests reach the server, but not their replies the page."""

        def lose(route):
            route.fetch()
            route.abort()

        self.page.route(url, lose)

    def menu(self, name):
        self.page.click(f"[data-opens={name}]")

    def place(self, name):
        return self.page.locator(f"[id='{name}']").bounding_box()

    def centre(self, name):
        place = self.place(name)
        return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def text(self, selector):
        (text,) = self.texts(selector)
        return text

    def each(self, selector, expression):
        return self.page.eval_on_selector_all(selector, f"all => all.map(node => {expression})")

    def buttons(self):
        """The bar's buttons that are on."""
        return " ".join(self.each(".row [aria-disabled=false]", "node.id"))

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
    if CHROMIUM is None:
        pytest.skip("Chromium is not on the PATH")
    with playwright.sync_playwright() as driver:
        chromium = driver.chromium.launch(
            executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def tab(browser, server):
    context = browser.new_context(reduced_motion="reduce", viewport={"width": 1366, "height": 650})
    errors = []
    context.on("weberror", lambda error: errors.append(error.error))
    yield Tab(context.new_page(), server)
    context.close()
    assert errors == []
