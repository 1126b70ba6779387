"""The compiled path. It knows the order of a round; every rule is a lookup in the tables."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .._counting.true_count import HIGHEST_COUNT, whole_count
from .._options.pay_tables import MOST_SIDE_BETS
from .._rulebook.payouts import Outcome
from .._values.boxes import MOST_BOXES, MOST_HANDS
from . import _tally
from ._compiling import Compiled, inlined
from ._job import Job
from ._kernel_shoe import SHOE, burn, count_now, draw, shuffle, stir
from ._kernel_tables import Tables, build_tables
from ._tally import add_round, add_to_shoe, end_shoe

_VOID = _tally.OUTCOMES.index(Outcome.VOID)
_PAYOFFS = _tally.SIZE  # The kernel's tally goes on with how often each payoff came.
_MOST_DEALER_CARDS = 20

_FELT = np.dtype(
    [
        ("firsts", np.uint8, MOST_BOXES),  # Each box's cards as dealt,
        ("seconds", np.uint8, MOST_BOXES),
        ("states", np.uint16, MOST_BOXES),  # and its hand before it plays.
        ("finished", np.uint16, MOST_BOXES * MOST_HANDS),  # The finished hands of all boxes.
        ("waiting", np.uint16, MOST_HANDS),  # Split hands of one card, the next one last.
        ("dealer_cards", np.uint8, _MOST_DEALER_CARDS),
        ("side_states", np.uint32, MOST_BOXES * MOST_SIDE_BETS),
    ],
    align=True,
)

for _shared in (_tally.add_moments, add_round, add_to_shoe, end_shoe):
    inlined(_shared)


@inlined
def _level_now(t: Tables, shoe: Any) -> Any:
    return t.levels[np.uint64(whole_count(t.scale, count_now(t, shoe)) + HIGHEST_COUNT)]


@inlined
def _answer_offers(t: Tables, shoe: Any, felt: Any, level: Any, column: Any) -> int:
    """Answer both offers before the peek. Returns how many of one's own boxes are insured."""
    band, accepts, insured = _level_now(t, shoe).band, count_now(t, shoe) >= t.insure_at, 0
    for box in range(level.boxes):
        is_own = box >= level.others
        state = t.first_answers[band * is_own, column, felt.states[box]]
        if accepts and is_own:
            insured += t.offers[column, state].may_insure and t.insurance_nets[level.bet, 0] != 0
            state = t.offers[column, state].insured
        felt.states[box] = state
    return insured


@inlined
def _switch(t: Tables, felt: Any, level: Any, column: Any) -> None:
    for left in range(0, level.boxes, 2):
        worths, gain, may_switch = t.worths[np.uint8(left >= level.others), column], 0, True
        for box in (left, left + 1):
            gain += worths[_switched(t, felt, box)] - worths[felt.states[box]]
            may_switch &= t.offers[column, felt.states[box]].may_switch
        if may_switch and gain > 0:
            for box in (left, left + 1):
                felt.states[box] = _switched(t, felt, box)


@inlined
def _switched(t: Tables, felt: Any, box: int) -> Any:
    first, second, new = felt.firsts[box], felt.seconds[box], felt.seconds[box ^ 1]
    return t.switched[t.faces[first], t.faces[second], t.faces[new]]


@inlined
def _play_box(
    t: Tables, shoe: Any, felt: Any, state: Any, band: Any, is_own: Any, column: Any, finished: Any
) -> tuple[Any, Any]:
    """Play a box's hands from left to right.

    Returns the number of finished hands, and the most that one of these needs of the dealer.
    """
    need = np.uint8(0)
    hands, waiting, room = 1, 0, np.uint8(t.max_hands > 1)
    while True:
        move = t.moves[band, column, room, state]
        if move.varies and is_own:
            move = t.moves[_level_now(t, shoe).band, column, room, state]
        if move.new_hand:
            felt.waiting[waiting] = move.new_hand
            hands, waiting = hands + 1, waiting + 1
            room = np.uint8(hands < t.max_hands)
        if move.draws:
            state = t.next[move.state, draw(t, shoe)]
        else:
            felt.finished[finished] = move.state
            finished, need = finished + np.uint64(1), max(need, move.need)
            if not waiting:
                return finished, need
            waiting -= 1
            state = felt.waiting[waiting]


@inlined
def _place_side_bets(t: Tables, felt: Any, level: Any) -> Any:
    """Give each side bet the deal's cards. Returns the most that one needs of the dealer."""
    need, placed = np.uint8(0), 0
    for box in range(level.others, level.boxes):
        for bet in t.side_bets:
            state = bet.start
            if not bet.is_on_dealer:
                for card in (felt.firsts[box], felt.seconds[box], felt.dealer_cards[0]):
                    state = t.side_next[state, card]
            felt.side_states[placed] = state
            need, placed = max(need, t.side_needs[state]), placed + 1
    return need


@inlined
def _pay_side_bets(
    t: Tables, felt: Any, level: Any, cards: Any, is_natural: bool, tally: Any
) -> None:
    for placed in range((level.boxes - level.others) * len(t.side_bets)):
        number, state = placed % len(t.side_bets), felt.side_states[placed]
        for card in range(cards):
            state = t.side_next[state, felt.dealer_cards[card]]
        net = t.side_nets[state, np.uint8(is_natural)]
        add_to_shoe(tally, 1 + number, t.side_bets[number].stake, net)


@inlined
def _play_round(
    t: Tables, shoe: Any, felt: Any, level: Any, boxes: Any, others: Any, tally: Any
) -> float:
    """Deal and play one round. Returns its net, unless the shoe runs dry."""
    for box in range(boxes):
        felt.firsts[box] = draw(t, shoe)
    felt.dealer_cards[0] = upcard = draw(t, shoe)
    for box in range(boxes):
        felt.seconds[box] = second = draw(t, shoe)
        felt.states[box] = t.next[t.next[0, felt.firsts[box]], second]
    shown = dealer = t.dealer_next[0, upcard]
    dealer_cards = np.uint64(1 + t.has_hole_card)
    if t.has_hole_card:
        felt.dealer_cards[1] = hole_card = draw(t, shoe)
        dealer = t.dealer_next[dealer, hole_card]
        if t.shows_hole_card:
            shown = dealer
        else:
            shoe.hole_tag, shoe.hole_cards = t.tags[hole_card], 1
    column, need, insured = t.dealers[shown].column, np.uint8(0), 0
    if len(t.side_bets):
        need = _place_side_bets(t, felt, level)
    if t.offers_matter and t.dealers[shown].has_offers:
        insured = _answer_offers(t, shoe, felt, level, column)
        need = max(need, np.uint8(t.insurance_need if insured else 0))
    is_ended = t.dealers[shown].natural_ends_round & t.dealers[dealer].is_natural
    if t.has_switch and not is_ended:
        _switch(t, felt, level, column)

    finished = first_own = np.uint64(0)
    for box in range(boxes):
        if is_ended:
            felt.finished[finished] = felt.states[box]
            finished += np.uint64(1)
        else:
            band = level.band if box >= others else np.uint8(0)
            finished, needed = _play_box(
                t, shoe, felt, felt.states[box], band, box >= others, column, finished
            )
            need = max(need, needed)
        first_own = finished if box < others else first_own
    shoe.hole_tag, shoe.hole_cards = 0.0, 0
    while t.dealers[dealer].draws[need]:
        felt.dealer_cards[dealer_cards] = card = draw(t, shoe)
        dealer, dealer_cards = t.dealer_next[dealer, card], dealer_cards + np.uint64(1)
    if shoe.ran_dry:
        tally[_tally.HANDS + _VOID] += boxes - others
        return 0.0

    ending = t.dealers[dealer].ending
    net = 0.0
    if insured:
        net += insured * t.insurance_nets[level.bet, ending]
        tally[_tally.INSURED] += insured
    for hand in range(first_own, finished):
        payoff = t.payoffs[felt.finished[hand], ending]
        net += t.nets[level.bet, payoff]
        tally[_PAYOFFS + payoff] += 1
    if len(t.side_bets):
        _pay_side_bets(t, felt, level, dealer_cards, t.dealers[dealer].is_natural, tally)
    tally[_tally.CARDS] += shoe.dealt - shoe.round_start
    return net


@Compiled
def _play_rounds(t: Tables, shoes: Any, felts: Any, tally: Any, rounds: int) -> None:
    shoe, felt = shoes[0], felts[0]
    stir(shoe)
    first = whole_count(t.scale, count_now(t, shoe))
    for _ in range(rounds):
        shoe.round_start = shoe.dealt
        whole = whole_count(t.scale, count_now(t, shoe)) if shoe.dealt else first
        if t.burned and not shoe.dealt:
            burn(t, shoe)
        number: Any = np.uint8(whole + HIGHEST_COUNT)
        level = t.levels[number]
        boxes, others = np.uint64(level.boxes), np.uint64(level.others)
        if boxes == 1 and others == 0:  # The usual case gets a copy of its own, with no loops.
            net = _play_round(t, shoe, felt, level, np.uint64(1), np.uint64(0), tally)
        else:
            net = _play_round(t, shoe, felt, level, boxes, others, tally)
        add_round(tally, number, level.wagered, net)
        if t.cut_card:
            add_to_shoe(tally, 0, level.wagered, net)
        if shoe.dealt >= t.cut_card or shoe.restocked:  # H1
            shuffle(shoe)
            if t.cut_card or len(t.side_bets):
                end_shoe(tally, len(t.side_bets))
    end_shoe(tally, len(t.side_bets))


def play_chunk(job: Job, seed: bytes, rounds: int, script: Sequence[int] = ()) -> list[float]:
    """``script`` deals these cards first, which is how the two paths are compared."""
    tables, shoe = build_tables(job), np.zeros(1, SHOE)
    tally = np.zeros(_PAYOFFS + len(tables.outcomes))
    size = tables.scale.shoe_size
    shoe["random"] = int.from_bytes(seed[:8], "big")
    shoe["size"] = size
    shoe["scripted"] = len(script)
    shoe["plain"] = 0 if len(script) or tables.is_infinite else size
    shoe["cards"][0, :size] = np.arange(size) % tables.scale.deck_size
    shoe["script"][0, : len(script)] = script[::-1]
    _play_rounds(tables, shoe, np.zeros(1, _FELT), tally, rounds)
    tally, payoffs = np.split(tally, [_PAYOFFS])
    np.add.at(tally, _tally.HANDS + tables.outcomes, payoffs)
    sums: list[float] = tally.tolist()
    return sums
