"""The chat bot's storage: everyone's coins, and each channel's table, in one SQLite file."""

import sqlite3
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path


class Wallets(MutableMapping[str, Decimal]):
    """Whole coins by player, read and written straight in the database."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def __getitem__(self, player: str) -> Decimal:
        row = self.db.execute("SELECT coins FROM wallets WHERE player = ?", [player]).fetchone()
        if row is None:
            raise KeyError(player)
        return Decimal(row[0])

    def __setitem__(self, player: str, coins: Decimal) -> None:
        if coins != int(
            coins
        ):  # The column would refuse 2.5, but round a fraction too fine to see.
            raise sqlite3.IntegrityError(f"a wallet holds whole coins, not {coins}")
        self.db.execute("REPLACE INTO wallets VALUES (?, ?)", [player, int(coins)])

    def __delitem__(self, player: str) -> None:
        if not self.db.execute("DELETE FROM wallets WHERE player = ?", [player]).rowcount:
            raise KeyError(player)

    def __iter__(self) -> Iterator[str]:
        return iter([player for (player,) in self.db.execute("SELECT player FROM wallets")])

    def __len__(self) -> int:
        return sum(1 for _ in self)


class Store:
    """One channel's connection to the file. Channels and other games share the wallets.

    A save holds every card to come, so keep the file from players.
    """

    def __init__(self, path: str | Path, channel: str = "main") -> None:
        self.channel = channel
        self.db = sqlite3.connect(path, isolation_level=None)
        self.db.executescript("""
            CREATE TABLE IF NOT EXISTS wallets (
                player TEXT PRIMARY KEY,
                coins INTEGER CHECK (typeof(coins) = 'integer')
            );
            CREATE TABLE IF NOT EXISTS tables (channel TEXT PRIMARY KEY, save TEXT);
        """)
        self.wallets = Wallets(self.db)

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Keep other writers out, and commit all or nothing. Never await inside it."""
        self.db.execute("BEGIN IMMEDIATE")
        with self.db:
            yield

    def load(self) -> str:
        """Return the channel's save, which is empty if it has had no table yet."""
        query = "SELECT save FROM tables WHERE channel = ?"
        row = self.db.execute(query, [self.channel]).fetchone()
        return str(row[0]) if row else ""

    def save(self, text: str) -> None:
        self.db.execute("REPLACE INTO tables VALUES (?, ?)", [self.channel, text])

    def close(self) -> None:
        self.db.close()
