"""What the dealer's hand pays, together with the chance of pair cards that other hands took.

Taking each set of pair cards out of the shoe would mean working the dealer's odds out again for
each. Cards are exchangeable, so they are taken as drawn after the dealer's instead. Their chance
then goes only by how many cards are out, and how many of the pair's values. Both the player's
hands and the dealer's fall into a few *runs* that are alike in that.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np

from .._rulebook.numbered import Floats, Ints
from ._card_sets import blurred, chance_next, counts_of, values_in
from ._dealer_odds import DealerHands, kinds_of

MOST_VALUES = 2  # With more, there are about as many runs as hands.
_HANDS_AT_ONCE = 256


def paid_before(
    dealer: DealerHands, shoe: Floats, keys: Ints, pays: Floats, extras: Ints
) -> Floats:
    """Return what hands expect where some cards come after the dealer's, [hand, extra, shown].

    ``shoe`` is by value, with the hands' ``keys`` still in it. ``pays`` is [hand, ending].
    """
    values = values_in(extras)
    finals = _dealer_runs(dealer, tuple(values), tuple(np.flatnonzero(pays.any(axis=0))))
    own, run_of = np.unique(blurred(keys, values), return_inverse=True)
    out, places = np.unique(np.add.outer(own, finals.alike).ravel(), return_inverse=True)
    chances = chance_next(extras, shoe[:, None] - counts_of(out).T).T.copy()  # [cards out, extra]
    places = places.reshape(len(own), -1)
    paid = np.empty((len(keys), len(extras), dealer.finals.orders.shape[1]))
    for some in np.array_split(run_of.argsort(), 1 + len(keys) // _HANDS_AT_ONCE):
        by_run = finals.paid(np.maximum(shoe - counts_of(keys[some]), 0), pays[some])
        for number, run in zip(*_runs(run_of[some]), strict=True):
            paid[some[run]] = chances[places[number]].T @ by_run[run]
    return paid


def _runs(numbers: Ints) -> tuple[Ints, list[slice]]:
    """Return each of some sorted numbers once, and where it stands."""
    distinct, starts = np.unique(numbers, return_index=True)
    return distinct, [slice(*run) for run in pairwise([*starts.tolist(), len(numbers)])]


class _DealerRuns:
    """The dealer's final hands that have one of some endings, in runs."""

    def __init__(self, dealer: DealerHands, values: tuple[int, ...], endings: tuple[int, ...]):
        self._dealer, finals = dealer, dealer.finals
        alike = blurred(finals.keys, np.array(values, dtype=np.int64))
        some = np.flatnonzero(np.isin(finals.endings, endings))
        some = some[alike[some].argsort()]
        self.alike, runs = _runs(alike[some])
        # A last card counts by its value, how many of it are held, and the ending that it gives.
        lasts = finals.lasts[some]
        held = counts_of(finals.keys[some])[np.arange(len(some)), lasts] - 1
        self._kinds, kinds = kinds_of(lasts, held, finals.endings[some])
        parents, orders = finals.parents[some], finals.orders[some]
        self._runs = [(parents[run], kinds[run], orders[run]) for run in runs]

    def paid(self, shoes: Floats, pays: Floats) -> Floats:
        """Return what each run adds to the net of a hand in each shoe, [hand, run, shown]."""
        drawing, (values, held, endings) = self._dealer.drawing(shoes), self._kinds
        lasts = (shoes.T[values] - held[:, None]) * pays.T[endings]
        given = self._dealer.given_shown(shoes)
        paid = np.empty((len(shoes), len(self._runs), given.shape[1]))
        for number, (parents, kinds, orders) in enumerate(self._runs):
            chances = drawing[parents]
            chances *= lasts[kinds]
            np.matmul(chances.T, orders, out=paid[:, number])
        paid *= given[:, None]
        return paid


_dealer_runs = lru_cache(maxsize=32)(_DealerRuns)
