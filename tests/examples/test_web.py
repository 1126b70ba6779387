"""The web table's server, spoken to over HTTP."""

import json
import re
import sqlite3
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import pytest

from blackjack_rules import Receipt, Shoe, Table, presets, verify_shuffle
from tests.examples.web_server import APP, CLASSIC, Server
from tests.helpers import DATA


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running


def hands(view):
    return [" ".join(hand["cards"]) for hand in view["round"]["boxes"][0]["hands"]]


def test_a_kill_in_mid_split_loses_nothing(tmp_path):
    with Server(tmp_path) as first:
        first.deal("8S 6D 8H TC 3D 9C KH QS")
        first.click("act", action="split")
        before = first.click("act", action="hit")
    assert (hands(before), before["balance"]) == (["8S 3D 9C", "8H"], "980")

    with Server(tmp_path) as second:
        assert second.get() == before
        second.click("act", action="stand")
        after = second.click("act", action="stand")
    assert hands(after) == ["8S 3D 9C", "8H KH"]
    assert after["round"]["dealer"]["cards"] == ["6D", "TC", "QS"]
    assert after["balance"] == "1020"


def test_a_click_sent_twice_at_once_is_applied_once(server):
    view = server.deal("2S 6D 2H TC 2D 2C 2S 2H AS AH AD AC AS AH")
    together = threading.Barrier(2, timeout=20)

    def hit(step):
        together.wait()
        return server.request(f"{CLASSIC}/act", json.dumps({"step": step, "action": "hit"}))

    # One pair of requests might miss each other by luck.
    with ThreadPoolExecutor(2) as pool:
        for step in range(view["step"], view["step"] + 8):
            applied, refused = sorted(pool.map(hit, [step, step]))
            assert (applied[0], refused[0]) == (200, 409)
            assert "stale" in refused[1]
    assert hands(server.get()) == ["2S 2H 2D 2C 2S 2H AS AH AD AC"]


def test_no_response_shows_the_hole_card_or_a_seed_before_its_time(server):
    seed = "5e" * 32
    server.plant(Shoe.shuffled(2, seed, top="9S AD 5H 7C 4D"))
    secrets = re.compile(rf"\b7C\b|{seed}")

    def probe():
        step = server.get()["step"]
        return [
            server.request(CLASSIC),
            server.request("/api/tables"),
            server.request(f"{CLASSIC}/receipts"),
            server.request(f"{CLASSIC}/receipts/1"),
            server.request(f"{CLASSIC}/hint"),
            server.request(f"{CLASSIC}/act", json.dumps({"step": step, "action": "split"})),
            server.request(f"{CLASSIC}/act", json.dumps({"step": -1, "action": "stand"})),
        ]

    seen = [probe(), server.click("add_chip", box=0), server.click("deal"), probe()]
    for action in ("insure", "hit"):
        seen += [server.click("act", action=action), probe()]
    # Retiring the shoe would reveal its seed, and with it the hole card.
    seen.append(server.request(f"{CLASSIC}/change_shoe", json.dumps({"step": seen[-2]["step"]})))
    assert seen[-1][0] == 409
    assert secrets.findall(str(seen)) == []

    over = server.click("act", action="stand")
    assert set(secrets.findall(str(over))) == {"7C", seed}


def test_the_reveal_proves_the_round(server):
    server.plant()
    player_seed = "'); DROP TABLE tables; --"
    commitment = server.click("set_player_seed", player_seed=player_seed)["commitment"]
    server.click("add_chip", box=0)
    view = server.click("deal")
    while view["in_play"]:
        view = server.click("act", action=view["round"]["default_action"])
    reveal = view["last_reveal"]
    assert (reveal["commitment"], reveal["player_seed"]) == (commitment, player_seed)
    assert verify_shuffle(**reveal, rounds=[view["round"]["cards_dealt"]])


def test_the_hint_is_for_the_hand_in_play(server):
    view = server.deal("8S 6D 8H TC TD TH 9S")
    assert server.get(f"{CLASSIC}/hint") == {"step": view["step"], "action": "split"}
    server.click("act", action="stand")
    assert server.request(f"{CLASSIC}/hint")[0] == 409


@pytest.mark.parametrize(
    ("command", "body", "status", "words"),
    [
        ("void", '{"step": 0}', 404, "no such command"),
        ("to_json", '{"step": 0}', 404, "no such command"),
        ("change_shoe", '{"step": 0, "shoe": "AS 6D KS"}', 400, "exactly these fields: step"),
        ("add_chip", '{"box": 0}', 400, "step, box"),
        ("add_chip", '{"step": null, "box": 0}', 400, "step, box"),
        ("add_chip", '{"step": false, "box": 0}', 400, "step must be a whole number"),
        ("add_chip", '{"step": 7, "box": 0}', 409, "stale"),
        ("add_chip", '{"step": 0, "box": 5}', 400, "box"),
        ("add_chip", '{"step": 0, "box": [0]}', 400, "box"),
        ("add_chip", '{"step": 0, "box": 0, "side_bet": "21+3"}', 400, "side bet"),
        ("add_chip", '{"step": 0, "box": 0, "chip": 10}', 400, "if needed side_bet"),
        ("accept_offers", '{"step": 0, "boxes": 3}', 400, "boxes"),
        ("accept_offers", '{"step": 0, "boxes": [0]}', 409, "not on offer"),
        ("cash_out", '{"step": 0, "amount": "1001"}', 409, "balance"),
        ("buy_in", '{"step": 0, "amount": "-5"}', 400, "above 0"),
        ("buy_in", '{"step": 0, "amount": "1000000.01"}', 400, "at most 1,000,000"),
        ("buy_in", '{"step": 0, "amount": "0.001"}', 400, "two decimal places"),
        ("cash_out", '{"step": 0, "amount": "0.001"}', 400, "two decimal places"),
        ("buy_in", '{"step": 0, "amount": NaN}', 400, "float"),
        ("set_player_seed", r'{"step": 0, "player_seed": "\ud800"}', 400, "Unicode"),
        ("act", '{"step": 0, "action": "hit"}', 409, "no round"),
        ("set_rules", '{"step": 0, "game": "poker"}', 400, "the games are classic, "),
        ("set_rules", '{"step": 0, "game": ["power"]}', 400, "the games are classic, "),
        ("set_rules", '{"step": 7, "game": "power"}', 409, "stale"),
        ("set_rules", '{"step": null, "game": "power"}', 400, "step, game"),
        ("deal", '{"step": 0}', 409, "no bet"),
        ("deal", '["step"]', 400, "JSON object"),
        ("deal", "{", 400, "JSON object"),
        pytest.param("deal", b"\xff", 400, "JSON object", id="not-utf-8"),
        pytest.param("deal", "[" * 16_000, 400, "JSON object", id="deep"),
        pytest.param("deal", " " * 17_000, 413, "limit", id="long"),
        ("deal", None, 405, "not allowed"),
    ],
)
def test_a_bad_request_is_explained_and_changes_nothing(server, command, body, status, words):
    server.plant()
    before = server.saved()
    answer = server.request(f"{CLASSIC}/{command}", body)
    assert answer[0] == status
    assert words in json.loads(answer[1])["error"]
    assert server.saved() == before


@pytest.mark.parametrize("action", ["fold", "split", 3, ["hit"], {"hit": 1}])
def test_a_bad_action_is_refused(server, action):
    view = server.deal("9S 6D 8H TC")
    body = json.dumps({"step": view["step"], "action": action})
    assert server.request(f"{CLASSIC}/act", body)[0] in (400, 409)
    assert server.get() == view


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:8000"}, 200),
        ({"Host": "casino.example"}, 403),
        ({"Host": "localhost.casino.example"}, 403),
        ({"Content-Type": "text/plain"}, 415),
    ],
)
def test_only_json_for_a_loopback_name_is_taken(server, headers, status):
    server.plant()
    assert server.request(f"{CLASSIC}/add_chip", '{"step": 0, "box": 0}', headers)[0] == status
    assert server.get()["step"] == (1 if status == 200 else 0)


def test_a_balance_with_part_of_a_cent_can_be_cashed_out_whole(server):
    server.plant(balance="10.125")
    assert server.click("cash_out", amount="10.125")["balance"] == "0"


def test_a_405_says_what_is_allowed(server):
    with closing(HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        connection.request("GET", f"{CLASSIC}/deal")
        response = connection.getresponse()
    assert (response.status, response.headers["Content-Type"]) == (405, "application/json")
    assert set(response.headers["Allow"].split(", ")) == {"OPTIONS", "POST"}


def test_the_page_is_given_the_titles_of_bets_and_lines(server):
    server.plant()
    titles = server.click("set_rules", game="switch-side-bets")["rules"]["titles"]
    assert (titles["super_match"], titles["two_pair"]) == ("Super Match", "Two pair")


def test_every_preset_is_on_offer_with_side_bets_and_without(server):
    server.plant()
    keys = [game["key"] for game in server.get("/api/tables")["games"]]
    assert keys[:4] == ["classic", "classic-side-bets", "power", "power-side-bets"]
    assert keys[::2] == list(presets.names())
    side_bets = [bool(server.click("set_rules", game=key)["side_piles"]) for key in keys]
    assert side_bets == [False, True] * len(presets.names())


def test_a_click_from_before_a_change_of_game_does_not_act_in_the_new_one(server):
    server.plant(balance="875.38")
    old_click = json.dumps({"step": server.get()["step"], "box": 0})
    view = server.click("set_rules", game="power")
    assert (view["rules"]["name"], view["balance"]) == ("Power Blackjack", "875.38")
    assert server.request(f"{CLASSIC}/add_chip", old_click)[0] == 409


@pytest.mark.parametrize(
    ("boxes", "game", "cleared", "kept"),
    [
        ([0, 1, 4], "power", "20", "10"),
        ([0, 1, 4], "european", "0", "30"),
        ([0, 1, 4], "switch", "30", "0"),
        ([0, 1], "switch", "0", "20"),
    ],
)
def test_a_change_of_game_says_how_much_it_cleared(server, boxes, game, cleared, kept):
    server.plant()
    for box in boxes:
        server.click("add_chip", box=box)
    view = server.click("set_rules", game=game)
    assert (view["cleared"], view["total_bet"], view["balance"]) == (cleared, kept, "1000")


def test_the_game_cannot_be_changed_to_escape_a_round(server):
    view = server.deal("TS TD 6H TC")
    body = json.dumps({"step": view["step"], "game": "power"})
    assert server.request(f"{CLASSIC}/set_rules", body)[0] == 409
    assert server.get() == view


@pytest.mark.long
def test_a_restart_keeps_the_game_unless_another_is_asked_for(tmp_path):
    with Server(tmp_path) as running:
        running.click("buy_in", amount="5")
        running.click("set_rules", game="power")
    for options, rules in [((), presets.POWER), (("--rules", "classic"), presets.CLASSIC)]:
        with Server(tmp_path, *options) as running:
            view = running.get()
        assert (view["rules"]["name"], view["balance"]) == (rules.name, "1005")


def play_a_round(server):
    server.click("add_chip", box=0)
    view = server.click("deal")
    while view["in_play"]:
        view = server.click("act", action=view["round"]["default_action"])
    return view


def test_every_round_keeps_its_receipt_and_its_seed_through_a_change_of_game(server):
    server.plant()
    nets = []
    for game in ["classic"] * 9 + ["power"] * 3:
        server.click("set_rules", game=game)
        nets.append(play_a_round(server)["round"]["settlement"]["net"])
        server.click("buy_in", amount="1")  # This ends no round.
    listed = server.get(f"{CLASSIC}/receipts") + server.get(f"{CLASSIC}/receipts?up_to=2")
    assert [(row["number"], row["net"]) for row in listed[::-1]] == list(enumerate(nets, 1))
    for row in listed:
        receipt = Receipt.from_json(server.request(f"{CLASSIC}/receipts/{row['number']}")[1])
        assert (receipt.rules.name, receipt.verify(row["seed"])) == (row["game"], ())


def test_a_receipt_has_no_seed_while_its_shoe_lasts(server):
    seed = "5e" * 32
    server.plant(Shoe.shuffled(2, seed), penetration=0.5)
    play_a_round(server)
    assert server.get(f"{CLASSIC}/receipts")[0]["seed"] is None
    assert seed not in json.dumps(server.get(f"{CLASSIC}/receipts/1"))
    server.click("set_rules", game="power")
    assert server.get(f"{CLASSIC}/receipts")[0]["seed"] == seed


@pytest.mark.parametrize(
    ("path", "status"),
    [("/0", 404), ("/2", 404), ("/x", 400), ("/" + "9" * 30, 400), ("?up_to=-1", 400)],
)
def test_a_round_that_was_not_played_has_no_receipt(server, path, status):
    server.plant()
    play_a_round(server)
    assert server.request(f"{CLASSIC}/receipts{path}")[0] == status


def test_a_database_of_release_1_0_opens_and_plays_on(tmp_path):
    saves = {"classic": "table_mid_round.json", "power": "table_betting.json"}
    saves = {key: (DATA / "saves" / name).read_text("utf-8") for key, name in saves.items()}
    with closing(sqlite3.connect(tmp_path / "table.sqlite3")) as db, db:
        db.execute("CREATE TABLE tables (key TEXT PRIMARY KEY, save TEXT)")
        db.executemany("INSERT INTO tables VALUES (?, ?)", saves.items())
    with Server(tmp_path) as running:
        for key, save in saves.items():
            view = Table.from_json(save).view().to_dict()
            assert running.get(f"/api/tables?table={key}")["table"] == key
            assert running.get(f"/api/tables/{key}").items() >= view.items()
        before = running.get()
        after = running.click("act", action=before["round"]["default_action"])
    assert after["step"] == before["step"] + 1


def test_a_chip_goes_on_both_boxes_of_a_pair_or_on_neither(server):
    table = "/api/tables/switch"
    server.plant(key="switch", balance=30)
    view = server.click("add_chip_to_pair", table, box=3)
    assert [pile["amount"] for pile in view["piles"]] == ["0", "0", "10", "10", "0", "0"]
    body = json.dumps({"step": view["step"], "box": 0})
    assert server.request(f"{table}/add_chip_to_pair", body)[0] == 409
    assert server.get(table) == view
    assert server.click("remove_chip_from_pair", table, box=2)["total_bet"] == "0"


def test_an_unknown_table_is_not_found(server):
    assert server.get("/api/tables?table=poker")["table"] == "classic"
    assert server.request("/api/tables/poker")[0] == 404
    assert server.request("/api/tables/poker/deal", '{"step": 0}')[0] == 404


def test_an_edited_rules_file_gets_a_table_of_its_own(tmp_path):
    house = tmp_path / "house.toml"
    for boxes in (2, 3):
        house.write_text(f"max_boxes = {boxes}\nmoney_unit = 20\n")
        with Server(tmp_path, "--rules", str(house)) as running:
            key = running.get("/api/tables")["table"]
            view = running.click("add_chip", f"/api/tables/{key}", box=0)
        assert [pile["amount"] for pile in view["piles"]] == ["20", "0", "0"][:boxes]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--rules", "clasic"], "classic"),
        (["--rules", "missing.toml"], "missing.toml"),
        (["--database", "missing/table.sqlite3"], "unable to open"),
    ],
)
def test_a_bad_option_is_explained(tmp_path, options, words):
    done = subprocess.run(
        [*APP, "--port", "0", *options], cwd=tmp_path, capture_output=True, text=True, timeout=20
    )
    assert done.returncode == 2
    assert words in done.stderr.splitlines()[-1]
