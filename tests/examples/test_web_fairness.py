"""The web table's receipts, and its check of a shoe, which runs in the browser."""

import subprocess
import sys
from functools import partial
from hashlib import sha256

import pytest

from blackjack_rules import Round, Rules, presets
from tests.examples.web_page import browser, expect, server, tab

__all__ = ["browser", "server", "tab"]
pytestmark = pytest.mark.long

OTHER_SEED = "ab" * 32
OTHER_COMMITMENT = sha256(bytes.fromhex(OTHER_SEED)).hexdigest()


def play_a_round(tab):
    tab.press("1 Enter")
    tab.stand_to_the_end()


def verify(tab):
    """Return the verdict, and the last word of each claim."""
    tab.menu("fairness")
    tab.page.click("#verify")
    expect(tab.page.locator("#verdict")).not_to_be_empty()
    first, *claims = tab.texts("#verdict > *")
    tab.page.keyboard.press("Escape")
    return first, " ".join(claim.split()[-1] for claim in claims)


def test_a_downloaded_receipt_passes_the_command_that_the_page_shows(tab, tmp_path):
    tab.open(presets.CLASSIC.new_shoe(seed=1), penetration=0.5)
    play_a_round(tab)
    tab.click("receipts")
    assert tab.texts("#rounds code, #rounds p") == ["Its seed is secret while the shoe lasts."]
    with tab.page.expect_download() as started:
        tab.click_on("#rounds a")
    started.value.save_as(tmp_path / started.value.suggested_filename)
    tab.click("reveal_seed")
    program, *arguments = tab.text("#rounds code").split()
    command = [sys.executable, "-m", program.replace("-", "_"), *arguments]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, "")
    assert "VERIFIED" in done.stdout


def test_earlier_receipts_are_reached_a_page_at_a_time(tab):
    tab.open("AS 7D KH TC " * 12, penetration=0.9)
    tab.server.click("add_chip", box=0)
    for command in ["deal"] + ["rebet_and_deal"] * 10:
        tab.server.click(command)
    tab.press("v")
    assert len(tab.texts("#rounds a")) == 10
    tab.click("earlier")
    assert tab.texts("#rounds a") == [f"round-{number}.json" for number in range(11, 0, -1)]
    assert tab.each("#earlier", "node.hidden") == [True]


def test_the_last_shoe_is_checked_against_its_own_game_after_a_change(tab):
    tab.open(presets.SPANISH_21.new_shoe(seed=1), "spanish_21")
    play_a_round(tab)
    tab.menu("games")
    tab.click("game-classic")
    assert verify(tab) == ("Verified", "yes. yes. yes.")


def test_a_seed_is_for_one_shoe_and_leaves_the_keys_working(tab):
    tab.open(presets.SPANISH_21.new_shoe(seed=1), "spanish_21")
    tab.menu("fairness")
    tab.page.fill("#seed", "trébol 7")
    tab.press("Enter 1")
    assert tab.text("#add-0") == "10"
    tab.press("Enter")
    tab.stand_to_the_end()

    tab.visit(tab.page.url)
    assert verify(tab) == ("Verified", "yes. yes. yes.")
    assert (tab.texts("#shoe dd")[1], tab.texts("#reveal dd")[2]) == ("none", "trébol 7")


def test_the_seed_field_is_empty_for_the_next_shoe(tab):
    tab.open()
    tab.menu("fairness")
    tab.page.fill("#seed", "mine")
    tab.press("Enter")
    play_a_round(tab)
    tab.menu("fairness")
    expect(tab.page.locator("#seed")).to_have_value("")


def test_an_empty_seed_is_not_called_mixed_in(tab):
    tab.open()
    before = tab.server.saved()
    tab.menu("fairness")
    tab.click("set_player_seed")
    assert tab.text("#fairness .notice") == "Type a seed first: nothing was mixed in."
    assert tab.server.saved() == before


def test_a_chip_on_a_pair_of_boxes_leaves_no_gap_in_what_was_seen(tab):
    tab.open(presets.SWITCH.new_shoe(seed=1), "switch")
    play_a_round(tab)
    assert verify(tab) == ("Verified", "yes. yes. yes.")


def test_a_tampered_reveal_fails(tab):
    def tamper(changes, route):
        view = route.fetch().json()
        view["last_reveal"] |= changes
        route.fulfill(json=view)

    tab.open(presets.SPANISH_21.new_shoe(seed=1), "spanish_21")
    play_a_round(tab)
    for changes, verdict in [
        ({}, ("Verified", "yes. yes. yes.")),
        ({"seed": OTHER_SEED}, ("Failed", "no. yes. no.")),
        ({"seed": OTHER_SEED, "commitment": OTHER_COMMITMENT}, ("Failed", "no. yes. no.")),
        ({"player_seed": "not mine"}, ("Failed", "yes. no. no.")),
        ({"removed_ranks": []}, ("Failed", "yes. no. no.")),
        ({"decks": 8}, ("Failed", "yes. no. no.")),
    ]:
        tab.page.route("**/api/tables/spanish_21", partial(tamper, changes), times=1)
        tab.visit(tab.page.url)
        assert verify(tab) == verdict


def test_a_house_that_stacks_the_top_of_its_shoe_is_caught(tab):
    tab.open(presets.CLASSIC.new_shoe(seed=1, top="TS TD 6H TC"))
    play_a_round(tab)
    assert verify(tab) == ("Failed", "yes. yes. no.")


def test_a_shoe_of_several_rounds_is_checked_only_if_all_were_seen(tab):
    options = {"penetration": 0.5, "burn_cards": 2}
    tab.open(presets.CLASSIC.new_shoe(seed=1), **options)
    for _ in range(2):
        play_a_round(tab)
    tab.menu("fairness")
    tab.click("change_shoe")
    tab.page.keyboard.press("Escape")
    assert verify(tab) == ("Verified", "yes. yes. yes.")

    for _ in range(2):
        view = tab.server.click("rebet_and_deal")
        while view["in_play"]:
            view = tab.server.click("act", action=view["round"]["default_action"])
    tab.server.click("change_shoe")
    tab.visit(tab.page.url)
    assert verify(tab) == ("Not checked: this browser did not see all of that shoe.", "")


@pytest.mark.parametrize(
    "options",
    [
        {"decks": 1, "penetration": 0.9, "burn_cards": 3},
        {"decks": 1, "penetration": 0.9, "removed_ranks": ["T"]},
        {"infinite_deck": True, "removed_ranks": ["T"]},
        {"decks": 12, "penetration": 0.9},
    ],
)
def test_the_browser_shuffles_as_the_library_does(tab, options):
    rules = Rules(**options)
    shoe, rounds = rules.new_shoe(seed=7).with_player_seed("é 7"), []
    while True:
        game = Round.deal(rules, [1] * 7, shoe)
        while not game.is_over:
            game = game.apply(game.default_action)
        rounds.append(game.view().to_dict()["cards_dealt"])
        if game.retires_shoe:
            break
        shoe = game.next_shoe()
    assert game.view().discards_shuffled == (options.get("decks") == 1)

    *earlier, last = rounds
    wrong = [*earlier, [*last[:-1], "2S" if last[-1] != "2S" else "3S"]]
    tab.page.goto(f"{tab.server.url}static/icon.svg")
    answers = tab.page.evaluate(
        """async ([reveal, ...attempts]) => {
            const { deals } = await import("/static/shuffle.js");
            return Promise.all(attempts.map((rounds) => deals(reveal, rounds)));
        }""",
        [game.reveal().to_dict(), rounds, wrong],
    )
    assert answers == [True, False]
