"""The compiled path. It knows the order of a round; every rule is a lookup in the tables."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._rulebook.payouts import Outcome
from .._things.boxes import MOST_BOXES, MOST_HANDS
from .._things.cards import DECK
from .._things.shuffle import MOST_DECKS
from . import _tally
from ._compiling import Compiled, inlined
from ._counting import HIGHEST_COUNT, true_count, whole_count
from ._job import Job
from ._tables import Tables, build_tables
from ._tally import add_round, end_shoe

_VOID = _tally.OUTCOMES.index(Outcome.VOID)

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
_BOX = np.dtype([("state", np.uint16), ("insured", np.bool_)], align=True)


class _Table(NamedTuple):
    """The kernel's working memory."""

    shoe: NDArray[Any]
    script: NDArray[np.uint8]  # The cards to deal, in place of random ones.
    boxes: NDArray[Any]
    finished: NDArray[np.uint16]  # The finished hands of all boxes, in order.
    waiting: NDArray[np.uint16]  # Split hands of one card, the next one last.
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
    """Move this round's cards to the front, so that all the others can come again (H2)."""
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
    return card


@inlined
def _draw(t: Tables, table: _Table) -> Any:
    shoe = table.shoe[0]
    if shoe.dealt == shoe.size:
        _restock(t, shoe)
        if shoe.dealt == shoe.size:
            shoe.ran_dry = True  # The round will be void. Any cards bring it to an end.
            return shoe.cards[0]
    place = shoe.dealt + _random_below(shoe, shoe.size - shoe.dealt)
    if shoe.scripted < len(table.script):
        for candidate in range(shoe.dealt, shoe.size):
            if shoe.cards[candidate] == table.script[shoe.scripted]:
                place = candidate
        shoe.scripted += 1
    return _take(t, shoe, place)


@inlined
def _play_box(t: Tables, table: _Table, state: Any, column: int, finished: int) -> int:
    """Play a box's hands from left to right. Returns the number of finished hands."""
    hands, waiting = 1, 0
    while True:
        move = t.moves[column, np.uint8(hands < t.max_hands), state]
        if move.new_hand:
            table.waiting[waiting] = move.new_hand
            hands, waiting = hands + 1, waiting + 1
        if move.draws:
            state = t.next[move.state, t.faces[_draw(t, table)]]
        else:
            table.finished[finished] = move.state
            finished += 1
            if not waiting:
                return finished
            waiting -= 1
            state = table.waiting[waiting]


@inlined
def _play_round(t: Tables, table: _Table, level: int) -> float:
    """Deal and play one round. Returns its net, unless the shoe runs dry."""
    shoe = table.shoe[0]
    for number in range(t.boxes):
        table.boxes[number].state = t.next[0, t.faces[_draw(t, table)]]
    dealer = t.dealer_next[0, _draw(t, table)]
    for number in range(t.boxes):
        box = table.boxes[number]
        box.state = t.next[box.state, t.faces[_draw(t, table)]]
    shown, running_count, unseen = t.dealers[dealer], shoe.running_count, shoe.size - shoe.dealt
    if t.has_hole_card:
        hole_card = _draw(t, table)
        dealer = t.dealer_next[dealer, hole_card]
        running_count, unseen = shoe.running_count - t.tags[hole_card], shoe.size - shoe.dealt + 1

    insured = 0
    if shown.has_offers:  # No card is drawn between the answers, so a box gives both at once.
        accepts = true_count(running_count, unseen) >= t.insure_at
        for number in range(t.boxes):
            box = table.boxes[number]
            box.state = t.first_answer[shown.column, box.state]
            if accepts:
                insured += t.may_insure[shown.column, box.state] and t.insurance_nets[level, 0] != 0
                box.state = t.insured_answer[shown.column, box.state]

    finished = 0
    for number in range(t.boxes):
        state = table.boxes[number].state
        if shown.natural_ends_round and t.dealers[dealer].is_natural:
            table.finished[finished] = state
            finished += 1
        else:
            finished = _play_box(t, table, state, shown.column, finished)
    need = t.insurance_need if insured else 0
    for hand in range(finished):
        need = max(need, t.needs[table.finished[hand]])
    while t.dealers[dealer].draws[need]:
        dealer = t.dealer_next[dealer, _draw(t, table)]
    return 0.0 if shoe.ran_dry else _settle(t, table, level, finished, insured, dealer)


@inlined
def _settle(t: Tables, table: _Table, level: int, hands: int, insured: int, dealer: Any) -> float:
    ending = t.dealers[dealer].ending
    net: float = insured * t.insurance_nets[level, ending]
    table.tally[_tally.INSURED] += insured
    for hand in range(hands):
        payoff = t.payoffs[table.finished[hand], ending]
        net += t.nets[level, payoff]
        table.tally[_tally.HANDS + t.outcomes[payoff]] += 1
    return net


@Compiled
def _play_rounds(t: Tables, table: _Table, rounds: int) -> None:
    shoe, tally = table.shoe[0], table.tally
    for _ in range(rounds):
        whole = whole_count(true_count(shoe.running_count, shoe.size - shoe.dealt))
        level = whole + HIGHEST_COUNT
        shoe.round_start = shoe.dealt
        net = _play_round(t, table, level)
        if shoe.ran_dry:
            tally[_tally.HANDS + _VOID] += t.boxes
        else:
            tally[_tally.CARDS] += shoe.dealt - shoe.round_start
        add_round(tally, whole, t.boxes * t.bets[level], net)
        if shoe.dealt >= t.cut_card or shoe.restocked:  # H1. Each draw does its own shuffling.
            shoe.dealt, shoe.running_count, shoe.restocked, shoe.ran_dry = 0, 0.0, False, False
            end_shoe(tally)
    end_shoe(tally)


def play_chunk(job: Job, seed: bytes, rounds: int, script: Sequence[int] = ()) -> list[float]:
    """``script`` deals these cards first, which is how the two paths are compared."""
    tables, shoe = build_tables(job), np.zeros(1, dtype=_SHOE)
    size = job.rules.decks * len(tables.faces)
    shoe["random"], shoe["size"] = int.from_bytes(seed[:8], "big"), size
    shoe["cards"][0, :size] = np.arange(size) % len(tables.faces)
    table = _Table(
        shoe=shoe,
        script=np.array(script, dtype=np.uint8),
        boxes=np.zeros(MOST_BOXES, dtype=_BOX),
        finished=np.zeros(MOST_BOXES * MOST_HANDS, dtype=np.uint16),
        waiting=np.zeros(MOST_HANDS, dtype=np.uint16),
        tally=np.zeros(_tally.SIZE),
    )
    _play_rounds(tables, table, rounds)
    sums: list[float] = table.tally.tolist()
    return sums
