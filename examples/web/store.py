"""Tables in SQLite. A change is one transaction: load, call, save."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from blackjack_rules import Table


class Store:
    """Tables by key, each saved as one row."""

    def __init__(self, path: Path, new_tables: dict[str, Table]) -> None:
        self.path = path
        with self._transaction() as db:
            db.execute("CREATE TABLE IF NOT EXISTS tables (key TEXT PRIMARY KEY, save TEXT)")
            for key, table in new_tables.items():
                db.execute("INSERT OR IGNORE INTO tables VALUES (?, ?)", (key, table.to_json()))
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
