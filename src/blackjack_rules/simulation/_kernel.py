"""The compiled path. It knows the order of a round; every rule is a lookup in the tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._model.actions import Action
from .._model.boxes import MOST_BOXES, MOST_HANDS
from .._model.cards import DECK
from .._model.shuffle import MOST_DECKS
from .._play.settlement import Outcome
from . import _tally
from ._compiling import Compiled, inlined
from ._counting import HIGHEST_COUNT, true_count, whole_count
from ._job import Job
from ._tables import ACTIONS, EVEN_MONEY, RANKS, SPLIT, SURRENDERED, UNSPLIT, Tables, build_tables
from ._tally import add_round, end_shoe

_HIT = ACTIONS.index(Action.HIT)
_DOUBLE = ACTIONS.index(Action.DOUBLE)
_SPLIT = ACTIONS.index(Action.SPLIT)
_POWER_DOUBLE = ACTIONS.index(Action.POWER_DOUBLE)
_POWER_SPLIT = ACTIONS.index(Action.POWER_SPLIT)
_SURRENDER = ACTIONS.index(Action.SURRENDER)
_INSURE = ACTIONS.index(Action.INSURE)
_EVEN_MONEY = ACTIONS.index(Action.EVEN_MONEY)
_VOID = _tally.OUTCOMES.index(Outcome.VOID)
_TEN = 9
_RANKS = len(RANKS)

_SHOE = np.dtype(
    [
        ("random", np.uint64),
        ("size", np.int64),
        ("dealt", np.int64),
        ("round_start", np.int64),
        ("scripted", np.int64),  # Cards of the script used so far.
        ("running_count", np.float64),
        ("restocked", np.bool_),
        ("ran_dry", np.bool_),
        ("cards", np.uint8, MOST_DECKS * len(DECK)),
    ],
    align=True,
)
_BOX = np.dtype(
    [
        ("first", np.uint8),
        ("second", np.uint8),
        ("state", np.uint16),
        ("history", np.uint8),
        ("insured", np.uint8),
        ("last_hand", np.uint8),
    ],
    align=True,
)
_HAND = np.dtype([("state", np.uint16), ("doubled", np.uint8)], align=True)


class _Table(NamedTuple):
    """The kernel's working memory."""

    shoe: NDArray[Any]
    script: NDArray[np.uint8]  # The cards to deal, in place of random ones.
    boxes: NDArray[Any]
    hands: NDArray[Any]  # The finished hands of all boxes, in order.
    waiting: NDArray[np.uint8]  # The first cards of split hands, the next one last.
    tally: Any


for _shared in (true_count, whole_count, _tally.add_moments, add_round, end_shoe):
    inlined(_shared)


@inlined
def _random_below(shoe: Any, limit: int) -> Any:
    """SplitMix64, scaled from 53 bits: the bias is below one part in 10^13."""
    shoe.random += np.uint64(0x9E3779B97F4A7C15)
    bits = (shoe.random ^ (shoe.random >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits = (bits ^ (bits >> np.uint64(31))) >> np.uint64(11)
    return np.int64(bits * np.uint64(limit) >> np.uint64(53))


@inlined
def _restock(t: Tables, shoe: Any) -> None:
    """H2: move this round's cards to the front, so that all the others can come again."""
    shoe.dealt, shoe.running_count, shoe.restocked = 0, 0.0, True
    for place in range(shoe.round_start, shoe.size):
        _take(t, shoe, place)
    shoe.round_start = 0


@inlined
def _take(t: Tables, shoe: Any, place: int) -> Any:
    cards = shoe.cards
    card = cards[place]
    cards[place], cards[shoe.dealt] = cards[shoe.dealt], card
    shoe.dealt += 1
    shoe.running_count += t.tags[card]
    return card % _RANKS


@inlined
def _draw(t: Tables, table: _Table) -> Any:
    shoe = table.shoe[0]
    if shoe.dealt == shoe.size:
        _restock(t, shoe)
        if shoe.dealt == shoe.size:
            shoe.ran_dry = True  # The round will be void. Tens bring it to an end.
            return np.uint8(_TEN)
    place = shoe.dealt + _random_below(shoe, shoe.size - shoe.dealt)
    if shoe.scripted < len(table.script):
        for candidate in range(shoe.dealt, shoe.size):
            if shoe.cards[candidate] == table.script[shoe.scripted]:
                place = candidate
        shoe.scripted += 1
    return _take(t, shoe, place)


@inlined
def _answer_offers(t: Tables, table: _Table, count: int, upcard: int, insures: bool) -> None:
    """D2 and D3. No card is drawn between the answers, so each box can give both at once."""
    for number in range(t.boxes):
        box = table.boxes[number]
        surrendered = t.surrenders_early[upcard, box.state]
        box.history, box.insured = SURRENDERED if surrendered else UNSPLIT, 0
        if insures:
            offer = t.offers[count, upcard, int(surrendered), box.state]
            box.insured = offer == _INSURE
            if offer == _EVEN_MONEY:
                box.history = EVEN_MONEY


@inlined
def _play_box(t: Tables, table: _Table, box: Any, upcard: int, finished: int) -> int:
    """Play a box's hands from left to right. Returns the number of finished hands."""
    first, second, state = box.first, box.second, box.state
    hands, waiting, power = 1, 0, 0
    while True:
        action = t.actions[upcard, power, hands, state]
        while action == _HIT:
            state = t.player_next[state, _draw(t, table)]
            action = t.actions[upcard, power, hands, state]
        if action in (_SPLIT, _POWER_SPLIT):
            table.waiting[waiting] = second
            hands, waiting, box.history = hands + 1, waiting + 1, SPLIT
            power |= action == _POWER_SPLIT
        else:
            doubled = action in (_DOUBLE, _POWER_DOUBLE)
            if doubled:
                card = _draw(t, table)
                if action == _POWER_DOUBLE and t.replaces[upcard, state, card]:
                    card = _draw(t, table)
                state = t.player_next[state, card]
            elif action == _SURRENDER:
                box.history = SURRENDERED
            table.hands[finished].state, table.hands[finished].doubled = state, doubled
            finished += 1
            if not waiting:
                return finished
            waiting -= 1
            first = table.waiting[waiting]
        second = _draw(t, table)
        state = t.player_next[t.player_next[0, first], second]


@inlined
def _play_round(t: Tables, table: _Table, count: int) -> Any:
    """Deal and play one round. Returns the dealer's final state."""
    shoe = table.shoe[0]
    for number in range(t.boxes):
        table.boxes[number].first = _draw(t, table)
    upcard = _draw(t, table)
    for number in range(t.boxes):
        box = table.boxes[number]
        box.second = _draw(t, table)
        box.state = t.player_next[t.player_next[0, box.first], box.second]
    dealer, ended, hidden_tag = t.dealer_next[0, upcard], False, 0.0
    if t.has_hole_card:
        hole_card = _draw(t, table)
        dealer, ended = t.dealer_next[dealer, hole_card], t.ends_at_peek[upcard, hole_card]
        hidden_tag = t.tags[shoe.cards[shoe.dealt - 1]]
    seen = true_count(shoe.running_count - hidden_tag, shoe.size - shoe.dealt + t.has_hole_card)
    _answer_offers(t, table, count, upcard, seen >= t.insure_at)

    finished, draws_on = 0, np.uint64(0)
    for number in range(t.boxes):
        box, start = table.boxes[number], finished
        if ended or box.history != UNSPLIT:
            table.hands[finished].state, table.hands[finished].doubled = box.state, 0
            finished += 1
        else:
            finished = _play_box(t, table, box, upcard, finished)
        box.last_hand = finished
        for hand in range(start, finished):
            draws_on |= t.dealer_draws[box.insured, box.history, table.hands[hand].state]
    while draws_on >> np.uint64(dealer) & np.uint64(1):
        dealer = t.dealer_next[dealer, _draw(t, table)]
    return dealer


@inlined
def _settle(t: Tables, table: _Table, count: int, dealer: int) -> float:
    net, start = 0.0, 0
    for number in range(t.boxes):
        box = table.boxes[number]
        for place in range(start, box.last_hand):
            hand = table.hands[place]
            outcome = t.outcomes[box.history, hand.state, dealer]
            net += t.nets[count, hand.doubled, outcome]
            table.tally[_tally.HANDS + outcome] += 1
        start = box.last_hand
        if box.insured:
            net += t.insurance_nets[count, dealer]
            table.tally[_tally.INSURED] += 1
    return net


@Compiled
def _play_rounds(t: Tables, table: _Table, rounds: int) -> None:
    shoe, tally = table.shoe[0], table.tally
    for _ in range(rounds):
        whole = whole_count(true_count(shoe.running_count, shoe.size - shoe.dealt))
        count = whole + HIGHEST_COUNT
        shoe.round_start = shoe.dealt
        dealer = _play_round(t, table, count)
        if shoe.ran_dry:
            net = 0.0
            tally[_tally.HANDS + _VOID] += t.boxes
        else:
            net = _settle(t, table, count, dealer)
            tally[_tally.CARDS] += shoe.dealt - shoe.round_start
        add_round(tally, whole, t.boxes * t.bets[count], net)
        if shoe.dealt >= t.cut_card or shoe.restocked:  # H1. Each draw does its own shuffling.
            shoe.dealt, shoe.running_count, shoe.restocked, shoe.ran_dry = 0, 0.0, False, False
            end_shoe(tally)
    end_shoe(tally)


def play_chunk(job: Job, seed: bytes, rounds: int, script: Sequence[int] = ()) -> list[float]:
    """``script`` deals these cards first, which is how the two paths are compared."""
    shoe = np.zeros(1, dtype=_SHOE)
    size = job.rules.decks * len(DECK)
    shoe["random"], shoe["size"] = int.from_bytes(seed[:8], "big"), size
    shoe["cards"][0, :size] = np.arange(size) % len(DECK)
    table = _Table(
        shoe=shoe,
        script=np.array(script, dtype=np.uint8),
        boxes=np.zeros(MOST_BOXES, dtype=_BOX),
        hands=np.zeros(MOST_BOXES * MOST_HANDS, dtype=_HAND),
        waiting=np.zeros(MOST_HANDS, dtype=np.uint8),
        tally=np.zeros(_tally.SIZE),
    )
    _play_rounds(build_tables(job), table, rounds)
    sums: list[float] = table.tally.tolist()
    return sums
