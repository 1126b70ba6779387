"""The chance of each of a side bet's results.

The order in which cards are drawn changes no chance, and a bet on the dealer makes the dealer
draw, so how the hands are played has no effect on any of them.
"""

from collections.abc import Mapping

import numpy as np

from ..._base.progress import part, steps
from ..._options.rules import Rules
from ..._rulebook import side_bets
from ..._rulebook.dealer import DealerState
from ..._rulebook.numbered import (
    Bools,
    Floats,
    Ints,
    NumberedSideBet,
    numbered_side_bet,
    tells_faces_apart,
)
from ..._rulebook.payouts import Result
from ..._values.cards import Card
from ..._values.pay_lines import SideBet
from .whole_game import by_face


def result_chances(rules: Rules, bet: SideBet, shoe: Mapping[Card, float]) -> dict[Result, float]:
    with part(0.5):
        states = numbered_side_bet(rules, bet)
    counts = by_face(states, shoe)
    if side_bets.is_on_dealer(bet):
        by_state = _of_dealer(states, counts, bet.natural_pushes)
    elif side_bets.is_on_pair(bet):
        by_state = _of_pair(states, counts, bet.natural_pushes)
    else:
        by_state = _of_deal(states, counts, bet.natural_pushes)
    chances = np.bincount(states.result.ravel(), by_state.ravel())
    return dict(zip(states.results, chances.tolist(), strict=True))


def _naturals(states: NumberedSideBet) -> Bools:
    """Mark the two faces that make a natural, [first, second]."""
    values = states.face_values.tolist()
    return np.array(
        [[DealerState().after(a).after(b).ending.is_natural for b in values] for a in values]
    )


def _chance_of_natural(aces: Floats, tens: Floats, size: Floats | float) -> Floats:
    """Return the chance that the next two cards are a natural, with so many cards left."""
    return np.asarray(2 * np.maximum(aces, 0) * np.maximum(tens, 0) / (size * (size - 1)))


def _after_two_cards(states: NumberedSideBet, natural_pushes: bool) -> Ints:
    """Return the state after the box's own cards, [first, second]."""
    after = states.next[states.next[0]]
    return np.where(_naturals(states) & natural_pushes, states.pushed, after)


def _of_deal(states: NumberedSideBet, counts: Floats, natural_pushes: bool) -> Floats:
    """Go through the box's two cards and the upcard. Returns [state, dealer natural or not]."""
    first, second, upcard = np.ix_(*[np.arange(len(counts))] * 3)
    size = counts.sum()
    chance = counts[first] * np.maximum(counts[second] - (second == first), 0)
    chance = chance * np.maximum(counts[upcard] - (upcard == first) - (upcard == second), 0)
    chance /= size * (size - 1) * (size - 2)
    makes_natural = _naturals(states)  # [upcard, hole card]
    hole_cards = (makes_natural @ counts)[upcard]
    hole_cards = hole_cards - makes_natural[upcard, first] - makes_natural[upcard, second]
    natural = hole_cards / (size - 3)
    final = states.next[_after_two_cards(states, natural_pushes)[first, second], upcard]
    found = np.zeros(states.result.shape)
    np.add.at(found, final, np.stack([chance * (1 - natural), chance * natural], axis=-1))
    return found


def _of_pair(states: NumberedSideBet, counts: Floats, natural_pushes: bool) -> Floats:
    """Go through the box's two cards and its partner's. Returns [state, dealer natural or not]."""
    size, after_two = counts.sum(), _after_two_cards(states, natural_pushes)
    is_ace, is_ten = (1.0 * (states.face_values == value) for value in (1, 10))
    second, third, fourth = np.ix_(*[np.arange(len(counts))] * 3)
    found = np.zeros(states.result.shape)
    for first in steps(range(len(counts))):  # One at a time, since all four could take gigabytes.
        cards: tuple[Ints | int, ...] = first, second, third, fourth
        chance = np.ones((1, 1, 1))
        for place, card in enumerate(cards):
            left = counts[card] - sum(card == earlier for earlier in cards[:place])
            chance = chance * np.maximum(left, 0) / (size - place)
        aces, tens = (
            counts @ kind - sum(kind[card] for card in cards) for kind in (is_ace, is_ten)
        )
        natural = _chance_of_natural(aces, tens, size - len(cards))
        final = states.next[states.next[after_two[first, second], third], fourth]
        np.add.at(found, final, np.stack([chance * (1 - natural), chance * natural], axis=-1))
    return found


def _of_dealer(states: NumberedSideBet, counts: Floats, natural_pushes: bool) -> Floats:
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
        taken = taken[hands] + one_card[drawn]
        # Set the final ones aside. The box's cards can be taken as dealt after the dealer's.
        final_chances, pushed = chances * states.is_final[state], np.zeros(1)
        if natural_pushes:
            left = counts - taken
            aces, tens = (left[:, states.face_values == value].sum(axis=1) for value in (1, 10))
            pushed = final_chances * _chance_of_natural(aces, tens, left.sum(axis=1))
        np.add.at(found, state, final_chances - pushed)
        found[states.pushed] += pushed.sum()
        draws_on = ~states.is_final[state]
        state, taken = state[draws_on], taken[draws_on]
        # Merge those of the rest that are equal.
        taken = np.where(needs_faces[state], taken, taken @ by_value)
        _, kept, places = np.unique(
            np.c_[state, taken], axis=0, return_index=True, return_inverse=True
        )
        state, taken = state[kept], taken[kept]
        chances = np.bincount(places.ravel(), chances[draws_on]).astype(float)
    is_natural = np.array([DealerState(*state[:3]).ending.is_natural for state in states.states])
    return np.column_stack([found * ~is_natural, found * is_natural])
