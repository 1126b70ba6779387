"""What a shuffled shoe remembers, so that no round is dealt from cards that players know (H7).

A shoe is an immutable value, and an old one still holds the cards that a round has since shown.
So all the shoes that come from one shuffle share one record of what has been done with it.
"""

import os

_NEXT_SHOE = "write shoe = game.next_shoe() after each round, or at a table change_shoe()"

# Why no round may start from a shoe, with what to write. Pickles hold the keys.
REFUSALS = {
    "dealt": (
        "a round has already been dealt from this shoe, so players know its cards. A shoe never "
        f"changes: {_NEXT_SHOE}. To repeat a deal on purpose, give the shoe a seed"
    ),
    "in play": f"a round is still in play on this shoe, and may draw these cards: {_NEXT_SHOE}",
    "retired": f"this shoe is retired, and its seed may be public: {_NEXT_SHOE}",
    "revealed": "this shoe's seed has been revealed: take a new one from rules.new_shoe()",
    "inherited": (
        "this shoe was shuffled before the process forked, so other processes hold the same "
        "cards: call rules.new_shoe() in the process that deals"
    ),
}


class Custody:
    """The rounds that one shuffle has dealt, and whether its seed is still a secret."""

    __slots__ = ("is_at_a_table", "is_revealed", "is_secret", "process", "rounds")

    def __init__(self, is_secret: bool) -> None:
        self.is_secret = is_secret  # A seed that the host gave is meant to be repeatable.
        self.is_revealed = False
        self.is_at_a_table = False  # The table may be saved, and deal it where this cannot see.
        self.process = os.getpid()
        self.rounds: dict[int, object] = {}  # A mark for each that has started, by its number.

    @property
    def is_inherited(self) -> bool:
        """Whether it is a secret that this process shares with the one that it was forked from."""
        return self.is_secret and self.process != os.getpid()

    def claim(self, number: int) -> bool:
        """Note that a round starts, and return whether it is the first with this number."""
        mark = object()  # With setdefault, only one of two threads can win.
        return not self.is_secret or self.rounds.setdefault(number, mark) is mark
