"""The web example's server, run as a user runs it."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from blackjack_rules import Shoe, Table, presets
from tests.helpers import ROOT

pytest.importorskip("flask")

APP = [sys.executable, str(ROOT / "examples" / "web" / "app.py")]
CLASSIC = "/api/tables/classic"


class Server:
    """The example in a process of its own, on a free port."""

    def __init__(self, folder, *options, env=None):
        self.env = {**os.environ, **(env or {})}
        self.database = folder / "table.sqlite3"
        self.log = folder / "server.log"
        self.command = [*APP, "--port", "0", "--database", str(self.database), *options]

    def __enter__(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, stdout=subprocess.PIPE, stderr=log, text=True, env=self.env
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)/", self.process.stdout.readline())
        if not address:
            self.__exit__()
            pytest.fail(f"the server did not start:\n{self.log.read_text()}")
        self.url, self.port = address[0], int(address[1])
        return self

    def __exit__(self, *_):
        self.process.kill()  # With no warning, so it has no chance to save anything.
        self.process.communicate()

    def request(self, path, body=None, headers=None):
        """Return the status and the text of the response. A body makes it a post."""
        headers = {"Content-Type": "application/json", **(headers or {})}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=20)) as connection:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()

    def get(self, path=CLASSIC):
        status, text = self.request(path)
        assert status == 200, text
        return json.loads(text)

    def click(self, command, table=CLASSIC, **fields):
        body = json.dumps({"step": self.get(table)["step"], **fields})
        status, text = self.request(f"{table}/{command}", body)
        assert status == 200, text
        return json.loads(text)

    def saved(self, key="classic"):
        with closing(sqlite3.connect(self.database)) as db:
            return db.execute("SELECT save FROM tables WHERE key = ?", (key,)).fetchone()[0]

    def save(self, text, key="classic"):
        with closing(sqlite3.connect(self.database)) as db, db:
            db.execute("REPLACE INTO tables VALUES (?, ?)", (key, text))
            db.execute("DELETE FROM receipts WHERE key = ?", (key,))
            db.execute("DELETE FROM reveals")

    def plant(self, cards=None, key="classic", *, balance=1000, chips=(10,), **changes):
        """Open a new table on the given cards, or on a shuffled shoe, with any rules changed.

        The key is also the game: a preset's name, with or without "-side-bets".
        """
        rules = presets.get(key.removesuffix("-side-bets"))
        if key.endswith("-side-bets"):
            rules = rules.replace(
                side_bets=["perfect_pairs", "21+3", *["super_match"] * rules.switch]
            )
        rules = rules.replace(**changes)
        limits = {"min_bet": 5, "max_bet": 500, "max_side_bet": 50}
        table = Table(rules, balance, chips=chips, seed=1, **limits)  # Later shoes are fixed too.
        if cards:
            table.change_shoe(Shoe.stacked(cards) if isinstance(cards, str) else cards)
        self.save(table.to_json(), key)

    def deal(self, cards):
        self.plant(cards)
        self.click("add_chip", box=0)
        return self.click("deal")
