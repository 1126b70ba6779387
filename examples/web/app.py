"""A blackjack table in the browser, on Flask and SQLite.

    python examples/web/app.py [--port N] [--database FILE] [--rules NAME_OR_FILE]

The server keeps nothing in memory. Each click loads the table, calls one method and saves the
table, all in one transaction. The browser gets the table's view and never its save.

It is for one player on this machine, with play money: there are no accounts.
"""

import argparse
import hashlib
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from blackjack_rules import (
    BlackjackError,
    InputError,
    MissingExtraError,
    Rules,
    SaveError,
    Table,
    presets,
)
from blackjack_rules.strategy import basic_strategy

Json = dict[str, Any]

# The Table methods that a browser may call, and the fields that each takes besides the step.
# A player who could void a round or bring a shoe would never lose, so neither is here.
COMMANDS: dict[str, tuple[str, ...]] = {
    "select_chip": ("chip",),
    "add_chip": ("box",),
    "remove_chip": ("box",),
    "clear_bets": (),
    "rebet": (),
    "double_bet": (),
    "deal": (),
    "rebet_and_deal": (),
    "act": ("action",),
    "buy_in": ("amount",),
    "set_player_seed": ("player_seed",),
    "change_shoe": (),
}
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)


def new_table(rules: Rules) -> Table:
    if rules == presets.CLASSIC:
        return Table(rules, balance=1000, min_bet=10, max_bet=200, chips=[10])
    if rules == presets.POWER:
        return Table(rules, balance=1000, min_bet=5, max_bet=500, chips=[5, 10, 25, 100])
    return Table(rules, balance=1000)  # The default chips suit any money unit.


class Store:
    """Tables by key, each saved as one row."""

    def __init__(self, path: Path, games: dict[str, Rules]) -> None:
        self.path = path
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS tables (key TEXT PRIMARY KEY, save TEXT)")
            for key, rules in games.items():
                save = new_table(rules).to_json()
                db.execute("INSERT OR IGNORE INTO tables VALUES (?, ?)", (key, save))
                self._load(db, key)  # Find a damaged save now, not at the first click.

    def read(self, key: str) -> Table:
        with self._transaction() as db:
            return self._load(db, key)

    @contextmanager
    def change(self, key: str) -> Iterator[Table]:
        """Lend out a table, and save it unless the block raises."""
        with self._transaction() as db:
            table = self._load(db, key)
            yield table
            db.execute("UPDATE tables SET save = ? WHERE key = ?", (table.to_json(), key))

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            # Lock before reading. Of two copies of a click, the second then finds its step stale.
            db.execute("BEGIN IMMEDIATE")
            yield db

    @staticmethod
    def _load(db: sqlite3.Connection, key: str) -> Table:
        (save,) = db.execute("SELECT save FROM tables WHERE key = ?", (key,)).fetchone()
        return Table.from_json(save)


def read_arguments(command: str) -> Json:
    """Check the shape of a post. The library checks the values."""
    if command not in COMMANDS:
        abort(404, f"there is no such command (commands: {', '.join(COMMANDS)})")
    # Another site's page cannot post JSON here without a permission that is never given.
    if not request.is_json:
        abort(415, "send the body as application/json")
    try:
        body = request.get_json(silent=True)
    except RecursionError:
        body = None
    fields = ("step", *COMMANDS[command])
    # The library reads a step of None as "do not check", so a null must not get through.
    if not isinstance(body, dict) or set(body) != set(fields) or None in body.values():
        abort(400, f"send a JSON object with exactly these fields: {', '.join(fields)}")
    return body


def create_app(database: Path, games: dict[str, Rules]) -> Flask:
    store = Store(database, games)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 16_384

    def known(key: str) -> str:
        return key if key in games else abort(404, "there is no such table")

    @app.before_request
    def refuse_other_hosts() -> None:
        # Any site can point its own name at 127.0.0.1, but the Host header gives it away.
        if not LOOPBACK.fullmatch(request.headers.get("Host", "")):
            abort(403, "this table answers only as 127.0.0.1 or localhost")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers["Content-Security-Policy"] = "default-src 'self'; frame-ancestors 'none'"
        response.headers["Cache-Control"] = "no-store"
        return response

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/tables")
    def tables() -> list[Json]:
        return [
            {"key": key, "name": rules.name, "sheet": rules.describe()}
            for key, rules in games.items()
        ]

    @app.get("/api/tables/<key>")
    def view(key: str) -> Json:
        return store.read(known(key)).view().to_dict()

    @app.post("/api/tables/<key>/<command>")
    def change(key: str, command: str) -> Json:
        arguments = read_arguments(command)
        with store.change(known(key)) as table:
            getattr(table, command)(**arguments)
        return table.view().to_dict()  # After the commit: no card is shown that a crash could undo.

    @app.get("/api/tables/<key>/hint")
    def hint(key: str) -> Json:
        table = store.read(known(key))
        seen = table.view()
        if seen.round is None or seen.round.is_over:
            abort(409, "there is no decision to give a hint on")
        return {"step": seen.step, "action": basic_strategy(table.rules).advise(seen.round)}

    app.register_error_handler(HTTPException, explain_http_error)
    app.register_error_handler(BlackjackError, explain_refusal)
    return app


def explain_http_error(error: HTTPException) -> tuple[Json, int]:
    return {"error": error.description}, error.code or 500


def explain_refusal(error: BlackjackError) -> tuple[Json, int]:
    if isinstance(error, SaveError):
        raise error  # The server's fault, and it may quote the save: Flask logs it and says 500.
    if isinstance(error, MissingExtraError):
        return {"error": str(error)}, 501
    # 400 could never work. 409 does not work now: a stale step, an illegal move, a low balance.
    return {"error": str(error)}, 400 if isinstance(error, InputError) else 409


def choose_games(name_or_file: str | None) -> dict[str, Rules]:
    if name_or_file is None:
        return {"classic": presets.CLASSIC, "power": presets.POWER}
    rules = presets.get_or_load(name_or_file)
    named = {key: rules for key in presets.names() if presets.get(key) is rules}
    # A save holds its own rules, so an edited file needs a table of its own.
    return named or {hashlib.sha256(rules.to_toml().encode()).hexdigest()[:12]: rules}


def main() -> None:
    parser = argparse.ArgumentParser(description="A blackjack table in the browser.")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--database", type=Path, default="web-table.sqlite3", metavar="FILE")
    parser.add_argument("--rules", metavar="NAME_OR_FILE", help="default: classic and power")
    options = parser.parse_args()
    if not 0 <= options.port <= 65535:
        parser.error("the port must be from 0 to 65535")
    try:
        app = create_app(options.database, choose_games(options.rules))
    except (SaveError, sqlite3.Error) as error:
        parser.error(f"{options.database}: {error}")
    except (BlackjackError, OSError) as error:
        parser.error(str(error))
    server = make_server("127.0.0.1", options.port, app, threaded=True)
    print(f"Play at http://127.0.0.1:{server.port}/ (Ctrl+C stops the server)", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    main()
