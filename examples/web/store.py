"""Tables and their receipts in SQLite. A change is one transaction: load, call, save."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from blackjack_rules import Receipt, Table

SCHEMA = [
    "tables (key TEXT PRIMARY KEY, save TEXT)",
    "receipts (key TEXT, number INTEGER, commitment TEXT, receipt TEXT, PRIMARY KEY (key, number))",
    "reveals (commitment TEXT PRIMARY KEY, seed TEXT)",
]


class NoSuchTableError(LookupError):
    """No table is stored under that key."""


class PastRound(NamedTuple):
    number: int
    receipt: Receipt
    seed: str | None  # None until the round's shoe is retired.


class Store:
    """Tables by key, each saved as one row, and the rounds that they have played."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self._transaction() as db:
            for columns in SCHEMA:
                db.execute(f"CREATE TABLE IF NOT EXISTS {columns}")

    def add(self, key: str, table: Table) -> None:
        """Store a new table, unless there is one under that key."""
        with self._transaction() as db:
            db.execute("INSERT OR IGNORE INTO tables VALUES (?, ?)", (key, table.to_json()))

    def table_keys(self) -> list[str]:
        with self._transaction() as db:
            return [key for (key,) in db.execute("SELECT key FROM tables")]

    def read(self, key: str) -> Table:
        with self._transaction() as db:
            return self._load(db, key)

    @contextmanager
    def change(self, key: str) -> Iterator[Table]:
        """Lend out a table, and save it unless the block raises."""
        with self._transaction() as db:
            table = self._load(db, key)
            round_before = table.round
            yield table
            db.execute("UPDATE tables SET save = ? WHERE key = ?", (table.to_json(), key))
            # A table remembers only its last receipt and its last reveal, so keep each as it comes.
            if table.round and table.round.is_over and table.round is not round_before:
                self._keep_receipt(db, key, table.receipt())
            if reveal := table.view().last_reveal:
                seeds = (reveal.commitment, reveal.seed)
                db.execute("INSERT OR IGNORE INTO reveals VALUES (?, ?)", seeds)

    def past_rounds(self, key: str, count: int, up_to: int | None = None) -> list[PastRound]:
        """Return a table's latest rounds, or those up to a round's number. The last comes first."""
        with self._transaction() as db:
            rows = db.execute(
                "SELECT number, receipt, seed FROM receipts LEFT JOIN reveals USING (commitment)"
                " WHERE key = ? AND number <= IFNULL(?, number) ORDER BY number DESC LIMIT ?",
                (key, up_to, count),
            ).fetchall()
        return [PastRound(number, Receipt.from_json(text), seed) for number, text, seed in rows]

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with closing(sqlite3.connect(self.path, timeout=30)) as db, db:
            # Lock before reading. Of two copies of a click, the second then finds its step stale.
            db.execute("BEGIN IMMEDIATE")
            yield db

    @staticmethod
    def _load(db: sqlite3.Connection, key: str) -> Table:
        row = db.execute("SELECT save FROM tables WHERE key = ?", (key,)).fetchone()
        if row is None:
            raise NoSuchTableError
        return Table.from_json(row[0])

    @staticmethod
    def _keep_receipt(db: sqlite3.Connection, key: str, receipt: Receipt) -> None:
        (count,) = db.execute("SELECT COUNT(*) FROM receipts WHERE key = ?", (key,)).fetchone()
        row = (key, count + 1, receipt.commitment, receipt.to_json())
        db.execute("INSERT INTO receipts VALUES (?, ?, ?, ?)", row)
