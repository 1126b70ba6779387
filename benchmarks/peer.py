"""The yardstick: blackjack21 5.0.0, one box, hitting below 17. It settles no money."""

import resource
import sys
import time
from statistics import median

from blackjack21 import DEFAULT_SUITS, Deck, GameState, Table
from blackjack21.table import shoe_reset_hook


def peer_rounds_per_second(rounds=20_000, *, shuffle_every_round=False):
    """Time the peer on a six-deck shoe, dealt to 75% unless it shuffles every round."""
    deck = Deck(DEFAULT_SUITS, count=6)
    reset = deck.reset if shuffle_every_round else shoe_reset_hook(deck, 0.75)
    table = Table([("player", 10)], deck, on_round_reset=reset)

    def play():
        for _ in range(rounds):
            table.start_game()
            while table.state == GameState.PLAYERS_TURN:
                if table.current_hand.total < 17:
                    table.hit()
                else:
                    table.stand()

    return rounds / seconds(play)


def beside_the_peer(jobs):
    """Time jobs in turn with the peer, so that a busy moment slows both alike.

    Returns the median of their seconds, and of how many of the peer's rounds each took as long as.
    """
    runs, before = [], peer_rounds_per_second(10_000)
    for job in jobs:
        taken, after = seconds(job), peer_rounds_per_second(10_000)
        runs.append((taken, taken * (before + after) / 2))
        before = after
    return tuple(map(median, zip(*runs, strict=True)))


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def peak_megabytes():
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 2**20
