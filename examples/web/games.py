"""The games on offer, and how a table opens with one and changes to another."""

import hashlib
from decimal import Decimal

from blackjack_rules import Command, Rules, Table, presets

SIDE_BETS = ["perfect_pairs", "21+3"]


def choose_games(name_or_file: str | None) -> dict[str, Rules]:
    """Return rules by key: every preset, one of them, or a rules file.

    The table is stored under the first key. A file's key changes with each edit, since the edit
    may bring a money unit that does not suit the old balance.
    """
    names = presets.names()
    if name_or_file is not None:
        rules = presets.get_or_load(name_or_file)
        names = tuple(name for name in names if presets.get(name) is rules)
        if not names:
            return {hashlib.sha256(rules.to_toml().encode()).hexdigest()[:12]: rules}
    games = {}
    for name in names:
        games[name] = rules = presets.get(name)
        side_bets = [*SIDE_BETS, "super_match"] if rules.switch else SIDE_BETS
        games[f"{name}-side-bets"] = rules.replace(side_bets=side_bets)
    return games


def new_table(rules: Rules) -> Table:
    if rules in map(presets.get, presets.names()):
        return Table(rules, 1000, min_bet=5, max_bet=500, max_side_bet=50, chips=[5, 10, 25, 100])
    return Table(rules, 1000)  # The default chips suit any money unit.


def change_game(table: Table, rules: Rules, step: int | None = None) -> Decimal:
    """Play another game at the same table, and return how much came off the felt."""
    cleared = table.set_rules(rules, step=step)
    # In Switch the page moves chips in pairs, so it could never make uneven bets even.
    if (
        rules.switch
        and Command.CLEAR_BETS in table.available
        and Command.DEAL not in table.available
    ):
        cleared += table.balance - table.view().free_balance
        table.clear_bets()
    return cleared
