"""The chance of each of a side bet's results.

The order in which cards are drawn changes no chance, and a bet on the dealer makes the dealer
draw, so how the hands are played has no effect on any of them.
"""

from collections.abc import Mapping

import numpy as np

from .._options.rules import Rules
from .._rulebook import side_bets
from .._rulebook.dealer import DealerState
from .._rulebook.numbered import Floats, NumberedSideBet, numbered_side_bet, tells_faces_apart
from .._rulebook.payouts import Result
from .._values.cards import Card
from .._values.pay_lines import SideBet
from ._whole_game import by_face


def result_chances(rules: Rules, bet: SideBet, shoe: Mapping[Card, float]) -> dict[Result, float]:
    states = numbered_side_bet(rules, bet)
    count = _of_dealer if side_bets.is_on_dealer(bet) else _of_deal
    chances = np.bincount(states.result.ravel(), count(states, by_face(states, shoe)).ravel())
    return dict(zip(states.results, chances.tolist(), strict=True))


def _of_deal(states: NumberedSideBet, counts: Floats) -> Floats:
    """Go through the box's two cards and the upcard. Returns [state, dealer natural or not]."""
    first, second, upcard = np.ix_(*[np.arange(len(counts))] * 3)
    size, values = counts.sum(), states.face_values.tolist()
    chance = counts[first] * np.maximum(counts[second] - (second == first), 0)
    chance = chance * np.maximum(counts[upcard] - (upcard == first) - (upcard == second), 0)
    chance /= size * (size - 1) * (size - 2)
    makes_natural = np.array(  # [upcard, hole card]
        [[DealerState().after(a).after(b).ending.is_natural for b in values] for a in values]
    )
    hole_cards = (makes_natural @ counts)[upcard]
    hole_cards = hole_cards - makes_natural[upcard, first] - makes_natural[upcard, second]
    natural = hole_cards / (size - 3)
    final = states.next[states.next[states.next[0, first], second], upcard]
    found = np.zeros(states.result.shape)
    np.add.at(found, final, np.stack([chance * (1 - natural), chance * natural], axis=-1))
    return found


def _of_dealer(states: NumberedSideBet, counts: Floats) -> Floats:
    """Draw the dealer's cards. Hands merge once the lines can no longer tell them apart."""
    one_card = np.eye(len(counts), dtype=np.int8)
    # Multiplying by this moves each face's count to the first face of its value.
    by_value = one_card[np.searchsorted(states.face_values, states.face_values)]
    needs_faces = tells_faces_apart(states.next, states.face_values)[:, None]
    found = np.zeros(len(states.states))
    # The hands that still draw: each one's state, the faces that it has taken, and its chance.
    state, taken, chances = np.zeros(1, int), np.zeros_like(one_card[:1]), np.ones(1)
    while len(state):
        # Give each hand each card that is left.
        left = np.maximum(np.where(needs_faces[state], counts, counts @ by_value) - taken, 0)
        hands, drawn = np.nonzero(left)
        chances = chances[hands] * left[hands, drawn] / left.sum(axis=1)[hands]
        state = states.next[state[hands], drawn]
        # Set the final ones aside.
        np.add.at(found, state, chances * states.is_final[state])
        draws_on = ~states.is_final[state]
        state, taken = state[draws_on], taken[hands[draws_on]] + one_card[drawn[draws_on]]
        # Merge those of the rest that are equal.
        taken = np.where(needs_faces[state], taken, taken @ by_value)
        _, kept, places = np.unique(
            np.c_[state, taken], axis=0, return_index=True, return_inverse=True
        )
        state, taken = state[kept], taken[kept]
        chances = np.bincount(places.ravel(), chances[draws_on]).astype(float)
    is_natural = np.array([DealerState(*state[:3]).ending.is_natural for state in states.states])
    return np.column_stack([found * ~is_natural, found * is_natural])
