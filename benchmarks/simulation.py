"""Simulation on one core and on two, beside blackjack21, and its memory."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial

from peer import beside_the_peer, peak_megabytes, seconds

from blackjack_rules import Action, Rules, presets
from blackjack_rules.simulation import CountingSystem, index_plays, simulate, simulate_sessions

RUNS = 9
EVENING = {"bankroll": 500, "bet": 10, "rounds": 100, "max_bet": 200}


def hit_below_17(view):
    if Action.DECLINE in view.legal_actions:
        return Action.DECLINE
    return Action.HIT if view.active_hand.total < 17 else Action.STAND


def report(what, rules, rounds, workers=1, **options):
    simulate(rules, 100, **options)
    run = partial(simulate, rules, rounds, workers=workers, **options)
    taken, peers = beside_the_peer([run] * RUNS)
    print(f"{what}: {rounds / taken:,.0f} rounds/s, {rounds / peers:.3g} times blackjack21")


def report_sessions(what, rules, sessions, **plan):
    run = partial(simulate_sessions, rules, sessions, seed=1, workers=1, **EVENING, **plan)
    rounds = sum(run().rounds_played)
    taken, peers = beside_the_peer([run] * RUNS)
    print(f"{what}: {rounds / taken:,.0f} rounds/s, {rounds / peers:.3g} times blackjack21")


def memory_of_a_million_sessions():
    simulate_sessions(Rules(), 1e6, progression="martingale", **EVENING)
    return peak_megabytes()


def main():
    with ProcessPoolExecutor(1) as alone:
        peak = alone.submit(memory_of_a_million_sessions).result()
    print(f"peak memory after a million sessions, in a process of their own: {peak:.1f} MB")
    first = seconds(lambda: simulate(presets.POWER, 1, path="compiled"))
    print(f"first call, with Numba's import and any compiling: {first:.1f} s")
    for rounds in (10**7, 10**8):
        simulate(presets.POWER, rounds)
        print(f"peak memory after {rounds:,} rounds: {peak_megabytes():.1f} MB")
    report_sessions("compiled sessions, flat bets", Rules(), 3e5)
    report_sessions("compiled sessions, martingale", Rules(), 3e5, progression="martingale")
    for rules in (presets.POWER, presets.SPANISH_21, presets.FREE_BET, presets.SUPER_FUN_21):
        report(f"compiled, {rules.name}", rules, 2e7)
    report("compiled, Power Blackjack on two cores", presets.POWER, 4e7, workers=2)
    rules = presets.POWER.replace(penetration=0.75)
    hi_lo = CountingSystem(ramp={1: 2, 2: 4, 3: 8}, plays=index_plays(rules, "hi_lo"))
    report("compiled, Power Blackjack with a ramp and all indices", rules, 2e7, counting=hi_lo)
    report("a Python function that hits below 17", Rules(), 1e4, strategy=hit_below_17)
    report("Power Blackjack's chart on the engine path", presets.POWER, 1e4, path="engine")


if __name__ == "__main__":
    main()
