"""The guides' recipes for a database keep every coin, however many callers use them at once."""

import asyncio
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from blackjack_rules import Rules, SharedTable, StaleStepError
from tests.docs.snippets import snippets
from tests.helpers import ROOT, run_python

PLAYERS, STEPS, COINS = ("north", "south", "west"), 12, 1000
IMPORTS = "from collections.abc import Mapping\nfrom decimal import Decimal\n"


def recipe(*names, page="docs/guides/shared-table.md"):
    texts = [s.text for s in snippets(page) if any(f"def {name}(" in s.text for name in names)]
    assert len(texts) == len(names)
    return IMPORTS + "".join(texts)


def defined(code):
    exec(code, names := {})
    return names


@pytest.fixture
def casino(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = SharedTable(Rules(money_unit=1, penetration=0.75), funds=lambda _: 0)
    for player in PLAYERS:
        table.join(player)
    with closing(sqlite3.connect("casino.db", isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("CREATE TABLE wallets (player TEXT PRIMARY KEY, coins INTEGER NOT NULL) STRICT")
        db.execute("CREATE TABLE tables (channel TEXT PRIMARY KEY, save TEXT)")
        db.executemany("INSERT INTO wallets VALUES (?, ?)", [(p, COINS) for p in PLAYERS])
        db.execute("INSERT INTO tables VALUES ('red', ?)", [table.to_json()])
        yield db


def take_a_step(table):
    """Deal or decide, and return what the table's round then says that its players have won."""
    if table.waiting_for:
        table.time_out(table.waiting_for[0])
    else:
        for player in PLAYERS:
            table.bet(player, 5)
        table.deal()
    return int(table.round.settlement.net) if table.round.is_over else 0


def play(stored_table):
    won = 0
    for _ in range(STEPS):
        with stored_table("red") as table:
            won += take_a_step(table)
    return won


def assert_no_coin_is_lost(db, won):
    (save,), (coins,) = (
        db.execute(query).fetchone()
        for query in ("SELECT save FROM tables", "SELECT sum(coins) FROM wallets")
    )
    table = SharedTable.from_json(save, funds=lambda _: 0, pay=print)
    staked = 5 * len(PLAYERS) if table.waiting_for else 0
    assert (coins + staked, table.step > 4 * STEPS) == (COINS * len(PLAYERS) + sum(won), True)


AUTOCOMMIT = pytest.param(
    "autocommit=True",
    marks=pytest.mark.skipif(sys.version_info < (3, 12), reason="autocommit needs 3.12"),
)


@pytest.mark.parametrize("option", ["isolation_level=None", AUTOCOMMIT])
def test_under_threads(casino, option):
    stored_table = defined(recipe("stored_table").replace("isolation_level=None", option))
    with ThreadPoolExecutor(4) as pool:
        assert_no_coin_is_lost(casino, list(pool.map(play, [stored_table["stored_table"]] * 4)))


@pytest.mark.long
def test_under_processes(casino):
    start = f"import sys; sys.path.insert(0, {str(ROOT)!r})\nfrom {__name__} import play\n"
    code = f"{start}{recipe('stored_table')}print(play(stored_table))"
    with ThreadPoolExecutor(4) as pool:
        assert_no_coin_is_lost(casino, [int(r.stdout) for r in pool.map(run_python, [code] * 4)])


def test_under_asyncio_beside_a_thread(casino):
    pytest.importorskip("aiosqlite")
    names = defined(recipe("stored_table", "awaited_table"))

    async def one_step():
        async with names["awaited_table"]("red") as table:
            await asyncio.sleep(0)
            return take_a_step(table)

    async def steps():
        return sum([await one_step() for _ in range(STEPS)])

    async def together():
        thread = asyncio.to_thread(play, names["stored_table"])
        return await asyncio.gather(steps(), steps(), steps(), thread)

    assert_no_coin_is_lost(casino, asyncio.run(together()))


def test_a_block_that_fails_changes_nothing(casino):
    before = list(casino.iterdump())
    with suppress(OSError), defined(recipe("stored_table"))["stored_table"]("red") as table:
        take_a_step(table)
        raise OSError
    assert list(casino.iterdump()) == before


def test_a_click_that_several_threads_send_to_one_players_table_acts_once(casino):
    add_chip = defined(recipe("add_chip", page="docs/guides/saving.md"))["add_chip"]

    def click(_):
        with suppress(StaleStepError):
            return add_chip("north", step=1)["free_balance"]

    with ThreadPoolExecutor(4) as pool:
        assert list(filter(None, pool.map(click, range(8)))) == ["98"]
