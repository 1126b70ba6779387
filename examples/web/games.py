"""The games on offer, and the limits and chips that each table opens with."""

import hashlib

from blackjack_rules import Rules, Table, presets

SIDE_BETS = ["perfect_pairs", "21+3"]


def choose_games(name_or_file: str | None) -> dict[str, Rules]:
    """Return rules by table key: every preset, one of them, or a rules file.

    A save holds its own rules, so a preset with side bets needs a table of its own, and so does
    a file after each edit.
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
    game = rules.replace(side_bets=[])
    if game == presets.CLASSIC:
        return Table(rules, 1000, min_bet=10, max_bet=200, max_side_bet=50, chips=[10])
    if game in map(presets.get, presets.names()):
        return Table(rules, 1000, min_bet=5, max_bet=500, max_side_bet=50, chips=[5, 10, 25, 100])
    return Table(rules, 1000)  # The default chips suit any money unit.
