"""What an observation holds: its keys, their spaces, and the numbers of phases and cards."""

from array import array
from typing import Any

import numpy as np
from gymnasium import spaces

from .._options.rules import Rules
from .._round.engine import Phase
from .._rulebook import dealer
from .._values.cards import Card, Rank, Suit
from ._actions import ACTIONS
from ._arguments import boxes_played

# Trained policies depend on this order, so it is spelt out, and only ever added to.
PHASES = {
    Phase.EARLY_SURRENDER: 0,
    Phase.INSURANCE: 1,
    Phase.PLAYING: 2,
    Phase.KEEP_OR_REPLACE: 3,
    Phase.OVER: 4,
    Phase.SWITCH: 5,
}
FACES = {
    Card(rank, suit): array("q", (rank_number, suit_number))
    for rank_number, rank in enumerate(Rank, start=1)
    for suit_number, suit in enumerate(Suit, start=1)
}
_LONGEST_HAND = 22  # All aces.
BONUS_CARDS = 3  # No bonus can ask about the ranks or suits of more (L2).


def observation_space(rules: Rules) -> spaces.Dict:
    """Return the space of one environment's observations."""
    # Each Discrete starts at 0, even for a card's value, as some learners take no other.
    stakes = 2**rules.max_doubles + 1
    in_a_round = _LONGEST_HAND * (boxes_played(rules) * rules.max_hands + 1)
    parts: dict[str, spaces.Space[Any]] = {
        "phase": spaces.Discrete(len(PHASES)),
        "total": spaces.Discrete(32),
        "soft": spaces.Discrete(2),
        "upcard": spaces.Discrete(11),
        "last_card": spaces.Discrete(11),
        "hands": spaces.Discrete(rules.max_hands + 1),
        "place": spaces.Discrete(rules.max_hands),
        "stake": spaces.Discrete(stakes),
        "free": spaces.Discrete(stakes),
        "hand": spaces.Box(0, _LONGEST_HAND, (10,), np.int64),
        "seen": spaces.Box(
            0, in_a_round if rules.infinite_deck else 16 * rules.decks, (10,), np.int64
        ),
        "action_mask": spaces.MultiBinary(len(ACTIONS)),
    }
    if dealer.cards_shown(rules) == 2:
        parts["second_upcard"] = spaces.Discrete(11)
    if rules.bonuses:
        parts["cards"] = _faces_space(BONUS_CARDS)
    if rules.switch:
        parts["box"], parts["pair"] = spaces.Discrete(2), _faces_space(4)
    return spaces.Dict(parts)


def _faces_space(rows: int) -> spaces.Box:
    return spaces.Box(0, np.array([(len(Rank), len(Suit))] * rows), dtype=np.int64)
