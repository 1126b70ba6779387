"""The analysis on one core, for rules that are new to a warm process.

One unit is the time of 36,000 blackjack21 rounds.
"""

import os
from functools import partial

from peer import beside_the_peer, peak_megabytes, seconds

from blackjack_rules import Rules, presets
from blackjack_rules.analysis import action_values, house_edge, par_sheet
from blackjack_rules.simulation import index_plays
from blackjack_rules.strategy import as_policy

UNIT = 36_000
GAMES = [
    Rules(name="Rules()"),
    presets.POWER,
    presets.FREE_BET,
    presets.SPANISH_21,
    presets.DOUBLE_EXPOSURE,
    presets.SWITCH,
    presets.SUPER_FUN_21,
]


def policies():
    # Imported here, so that Gymnasium is no part of the memory that main measures first.
    from blackjack_rules.gym import ACTIONS, LearnedPolicy

    hit, stand = ACTIONS.index("hit"), ACTIONS.index("stand")
    return {
        "a policy that reads the total": as_policy(
            lambda hand, _: "hit" if hand.total < 17 else "stand"
        ),
        "a policy that reads the cards": as_policy(
            lambda hand, _: "hit" if hand.total + (len(hand.cards) > 4) < 17 else "stand"
        ),
        "a LearnedPolicy": LearnedPolicy(lambda seen: hit if seen["total"] < 17 else stand),
    }


def report(what, jobs):
    taken, rounds = beside_the_peer(jobs)
    print(f"{what}: {taken:.2f} s, {rounds / UNIT:.2f} units")
    return taken


def main():
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    print(f"first call, with NumPy's import: {seconds(lambda: house_edge(GAMES[0])):.2f} s")
    print(f"peak memory: {peak_megabytes():.0f} MB")
    first = seconds(lambda: action_values(Rules(), "TS 6D", "KH"))
    again = seconds(lambda: [action_values(Rules(), "TS 6D", "KH") for _ in range(1000)])
    print(f"action_values: {first * 1000:.1f} ms, then {again:.3f} ms when repeated")
    for game in GAMES:
        house_edge(game.replace(decks=3))
        games = [game.replace(decks=decks) for decks in (4, 5, 7, 9, 10)]
        if not game.switch:  # The quick ones need more runs to be steady.
            games += [new.replace(blackjack_pays=odds) for new in games for odds in ("6:5", "7:5")]
        edge = report(f"house_edge, {game.name}", [partial(house_edge, new) for new in games])
        sheet = seconds(partial(par_sheet, game.replace(decks=11)))
        print(f"  par_sheet takes {sheet / edge:.1f} times as long")
    for totals in ("15-16", "4-20"):
        rules = presets.POWER.replace(
            max_hands=8, resplit_after_power_split=True, power_split_totals=totals
        )
        games = [rules.replace(decks=decks) for decks in (5, 6, 7)]
        report(f"eight hands, Power Split on {totals}", [partial(house_edge, new) for new in games])
    for name, policy in policies().items():
        games = [GAMES[0].replace(decks=decks) for decks in (4, 5, 6, 7, 8)]
        report(f"house_edge of {name}", [partial(house_edge, new, policy) for new in games])
    for game in GAMES:
        report(f"index_plays, {game.name}", [partial(index_plays, game, "hi_lo")])


if __name__ == "__main__":
    main()
