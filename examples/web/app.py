"""A blackjack table in the browser, on Flask and SQLite.

    python examples/web/app.py [--port N] [--database FILE] [--rules NAME_OR_FILE]

The server keeps nothing in memory. Each click loads the table, calls a method and saves the
table, all in one transaction. The browser gets the table's view and never its save.

It is for one player on this machine, with play money: there are no accounts.
"""

import argparse
import mimetypes
import re
import sqlite3
import sys
from fractions import Fraction
from pathlib import Path

from flask import Flask, Response, abort, request
from games import change_game, choose_games, new_table
from replies import Json, amount_text, hint_for, refusal, summary_of, view_of
from store import NoSuchTableError, Store
from werkzeug.exceptions import HTTPException
from werkzeug.serving import make_server

from blackjack_rules import BlackjackError, InputError, MissingExtraError, Rules, SaveError, Table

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
    "accept_offers": ("boxes",),
    "buy_in": ("amount",),
    "cash_out": ("amount",),
    "set_player_seed": ("player_seed",),
    "change_shoe": (),
    "set_rules": ("game",),
    "add_chip_to_pair": ("box",),
    "remove_chip_from_pair": ("box",),
}
# Switch needs equal bets on a pair of boxes. These call a method for both, in one transaction.
FOR_BOTH_BOXES = {"add_chip_to_pair": "add_chip", "remove_chip_from_pair": "remove_chip"}
OPTIONAL_FIELDS = {"add_chip": "side_bet", "remove_chip": "side_bet", "act": "amount"}
ROUNDS_A_PAGE = 10
CENT = Fraction(1, 100)
LARGEST_BUY_IN = 1_000_000
LOOPBACK = re.compile(r"(127\.0\.0\.1|localhost)(:\d+)?", re.IGNORECASE)

# Windows may map these to text/plain, and a browser then refuses to use them.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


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
    if (
        not isinstance(body, dict)
        or set(body) - {OPTIONAL_FIELDS.get(command)} != set(fields)
        or None in body.values()
    ):
        extra = f" (and if needed {OPTIONAL_FIELDS[command]})" if command in OPTIONAL_FIELDS else ""
        abort(400, f"send a JSON object with exactly these fields: {', '.join(fields)}{extra}")
    return body


def round_number(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,15}", text):  # SQLite takes no number past 2**63.
        abort(400, "a round's number is a whole number of at most 15 digits")
    return int(text)


def check_transfer(gain: Fraction, table: Table) -> None:
    """Refuse what no cashier would handle. Raising here undoes the transaction."""
    if gain > LARGEST_BUY_IN:
        abort(400, f"the cashier takes at most {LARGEST_BUY_IN:,} at a time")
    is_everything = table.view().free_balance == 0  # A payout may have left part of a cent.
    if gain % CENT and not is_everything:
        abort(400, "an amount has at most two decimal places, such as 12.50")


def run(table: Table, command: str, arguments: Json) -> None:
    if command in FOR_BOTH_BOXES:
        method = getattr(table, FOR_BOTH_BOXES[command])
        method(**arguments)
        method(box=arguments["box"] ^ 1)  # The partners are 0 and 1, 2 and 3, and so on.
    elif command in ("buy_in", "cash_out"):
        before = Fraction(table.balance)
        getattr(table, command)(**arguments)
        check_transfer(Fraction(table.balance) - before, table)
    else:
        getattr(table, command)(**arguments)


def open_table(store: Store, games: dict[str, Rules]) -> str:
    """Find or make the table for these games, and return its key."""
    key, rules = next(iter(games.items()))
    store.add(key, new_table(rules))
    with store.change(key) as table:  # This finds a damaged save now, not at the first click.
        if table.rules not in games.values() and not table.view().in_play:
            cleared = change_game(table, rules)
            print(f"The game is now {rules.name}. Bets taken back: {cleared}.", file=sys.stderr)
    return key


def create_app(database: Path, games: dict[str, Rules]) -> Flask:
    store = Store(database)
    table_key = open_table(store, games)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = 16_384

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
    def lobby() -> Json:
        menu = [{"key": key, "name": rules.name} for key, rules in games.items()]
        wanted = request.args.get("table")  # The database may hold other tables than this run's.
        return {"table": wanted if wanted in store.table_keys() else table_key, "games": menu}

    @app.get("/api/tables/<key>")
    def view(key: str) -> Json:
        return view_of(store.read(key))

    @app.post("/api/tables/<key>/set_rules")
    def set_rules(key: str) -> Json:
        arguments = read_arguments("set_rules")
        rules = games.get(str(arguments["game"])) or abort(400, f"the games are {', '.join(games)}")
        with store.change(key) as table:
            cleared = change_game(table, rules, arguments["step"])
        return {**view_of(table), "cleared": amount_text(cleared)}

    @app.post("/api/tables/<key>/<command>")
    def change(key: str, command: str) -> Json:
        arguments = read_arguments(command)
        with store.change(key) as table:
            run(table, command, arguments)
        return view_of(table)  # After the commit: no card is shown that a crash could undo.

    @app.get("/api/tables/<key>/hint")
    def hint(key: str) -> Json:
        return hint_for(store.read(key)) or abort(409, "there is no decision to advise on")

    @app.get("/api/tables/<key>/receipts")
    def receipts(key: str) -> list[Json]:
        up_to = request.args.get("up_to", type=round_number)
        return [summary_of(past) for past in store.past_rounds(key, ROUNDS_A_PAGE, up_to)]

    @app.get("/api/tables/<key>/receipts/<number>")
    def receipt(key: str, number: str) -> Response:
        found = store.past_rounds(key, 1, up_to=round_number(number))
        if not found or found[0].number != int(number):
            abort(404, "there is no such round")
        headers = {"Content-Disposition": f"attachment; filename=round-{int(number)}.json"}
        return Response(found[0].receipt.to_json(), mimetype="application/json", headers=headers)

    app.register_error_handler(
        NoSuchTableError, lambda _: ({"error": "there is no such table"}, 404)
    )
    app.register_error_handler(HTTPException, explain_http_error)
    app.register_error_handler(BlackjackError, explain_refusal)
    return app


def explain_http_error(error: HTTPException) -> tuple[Json, int, dict[str, str]]:
    headers = dict(error.get_headers())  # Such as a 405's Allow.
    del headers["Content-Type"]
    return {"error": error.description}, error.code or 500, headers


def explain_refusal(error: BlackjackError) -> tuple[Json, int]:
    if isinstance(error, SaveError):
        raise error  # The server's fault, and it may quote the save: Flask logs it and says 500.
    if isinstance(error, MissingExtraError):
        return refusal(error), 501
    # 400 could never work. 409 does not work now: a stale step, an illegal move, a low balance.
    return refusal(error), 400 if isinstance(error, InputError) else 409


def main() -> None:
    parser = argparse.ArgumentParser(description="A blackjack table in the browser.")
    parser.add_argument("--port", type=int, default=8000, help="default: 8000; 0 takes a free one")
    parser.add_argument("--database", type=Path, default="web-table.sqlite3", metavar="FILE")
    parser.add_argument("--rules", metavar="NAME_OR_FILE", help="default: every preset")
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
