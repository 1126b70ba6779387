"""The kernel: the loop of the compiled path, which plays rounds in machine code.

It knows only the order of a round. Every rule is a lookup in ``tables``, which explains
levels and bands. The *felt* is scratch space for the round in play. Indices are cast to unsigned
types, so that Numba need not allow for negative ones.

In a session a round is played from a *purse*, which must cover each double, split and insurance.
Otherwise the purse is ``None``, and Numba then leaves out all the code that looks at it.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..._counting.true_count import HIGHEST_COUNT, whole_count
from ..._options.pay_tables import MOST_SIDE_BETS
from ..._rulebook.payouts import Outcome
from ..._values.boxes import MOST_BOXES, MOST_HANDS
from .. import _tally
from .._job import Job
from .._tally import add_round, add_to_shoe, end_shoe
from .compiling import Compiled, inlined
from .shoe import burn, count_now, draw, new_shoe, shuffle, stir
from .tables import SHORT, Tables, build_tables

_VOID = _tally.OUTCOMES.index(Outcome.VOID)
_PAYOFFS = _tally.SIZE  # The kernel's tally goes on with how often each payoff came.
_MOST_DEALER_CARDS = 20

FELT = np.dtype(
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
# A session's stakes are too many to list with their nets. But rounding repeats: a *period* is a
# stake on which no payout is rounded, and the nets' tables hold each stake from 0 up to that.
PURSE = np.dtype(
    [
        ("stake", np.float64),  # The bet on each box,
        ("periods", np.float64),  # which is so many periods
        ("rest", np.uint64),  # and the stake in this row of the tables.
        ("spare", np.float64),  # The money that is not yet staked.
    ]
)

for _shared in (_tally.add_moments, add_round, add_to_shoe, end_shoe):
    inlined(_shared)


@inlined
def whole_count_now(tables: Tables, shoe: Any) -> int:
    return whole_count(tables.scale, count_now(tables, shoe))


@inlined
def _level_now(tables: Tables, shoe: Any) -> Any:
    """Return the level of the count as it stands, part of the way through a round."""
    return tables.levels[np.uint64(whole_count_now(tables, shoe) + HIGHEST_COUNT)]


@inlined
def _net(nets: Any, level: Any, purse: Any, result: Any) -> Any:
    """Look up what a result wins on this round's bet."""
    if purse is None:
        return nets[level.bet, result]
    return purse.periods * nets[-1, result] + nets[purse.rest, result]


@inlined
def _pays(purse: Any, cost: float) -> bool:
    """Take a stake out of the purse, if it covers that (B6)."""
    if purse is not None:
        if cost > purse.spare:
            return False
        purse.spare -= cost
    return True


@inlined
def _answer_offers(
    tables: Tables, shoe: Any, felt: Any, level: Any, column: Any, purse: Any
) -> int:
    """Answer early surrender and insurance. Returns how many of one's own boxes are insured."""
    band = _level_now(tables, shoe).band
    accepts = count_now(tables, shoe) >= tables.insure_at
    insured = 0
    for box in range(level.boxes):
        is_own = box >= level.others
        box_band = band if is_own else np.uint8(0)
        state = tables.first_answers[box_band, column, felt.states[box]]
        if accepts and is_own:
            offer = tables.offers[column, state]
            stake = -_net(tables.insurance_nets, level, purse, 0)  # At this ending it is lost.
            if offer.may_insure and stake != 0 and _pays(purse, stake):
                insured += 1
            state = offer.insured
        felt.states[box] = state
    return insured


@inlined
def _switch(tables: Tables, felt: Any, level: Any, column: Any) -> None:
    """Swap the second cards of each pair of boxes that may switch and gains by it."""
    for left in range(0, level.boxes, 2):
        is_own = left >= level.others
        worths = tables.worths[np.uint8(is_own), column]
        gain = 0
        may_switch = True
        for box in (left, left + 1):
            gain += worths[_switched(tables, felt, box)] - worths[felt.states[box]]
            may_switch &= tables.offers[column, felt.states[box]].may_switch
        if may_switch and gain > 0:
            for box in (left, left + 1):
                felt.states[box] = _switched(tables, felt, box)


@inlined
def _switched(tables: Tables, felt: Any, box: int) -> Any:
    """Return the state of a box's hand if it took its partner's second card."""
    partner = box ^ 1  # Boxes pair as 0 and 1, 2 and 3, and so on.
    first = tables.faces[felt.firsts[box]]
    second = tables.faces[felt.seconds[box]]
    return tables.switched[first, second, tables.faces[felt.seconds[partner]]]


@inlined
def _play_box(
    tables: Tables,
    shoe: Any,
    felt: Any,
    state: Any,
    band: Any,
    is_own: Any,
    column: Any,
    finished: Any,
    purse: Any,
) -> tuple[Any, Any]:
    """Play a box's hands from left to right.

    Returns the number of finished hands, and the most that one of these needs of the dealer.
    """
    need = np.uint8(0)
    hands = 1
    waiting = 0
    room = np.uint8(tables.max_hands > 1)  # Whether the box may split again.
    while True:
        move = tables.moves[band, column, room, state]
        if move.varies and is_own:
            move = tables.moves[_level_now(tables, shoe).band, column, room, state]
        if purse is not None:  # noqa: SIM102 (Numba can leave out only a branch of its own)
            if move.cost and is_own and not _pays(purse, move.cost * purse.stake):
                move = tables.moves[_level_now(tables, shoe).band, column, SHORT + room, state]
        if move.new_hand:
            felt.waiting[waiting] = move.new_hand
            hands += 1
            waiting += 1
            room = np.uint8(hands < tables.max_hands)
        if move.draws:
            state = tables.next[move.state, draw(tables, shoe)]
        else:
            felt.finished[finished] = move.state
            finished += np.uint64(1)
            need = max(need, move.need)
            if not waiting:
                return finished, need
            waiting -= 1
            state = felt.waiting[waiting]


@inlined
def _place_side_bets(tables: Tables, felt: Any, level: Any) -> Any:
    """Give each side bet the deal's cards. Returns the most that one needs of the dealer."""
    need = np.uint8(0)
    placed = 0
    for box in range(level.others, level.boxes):
        for bet in tables.side_bets:
            state = bet.start
            if level.whole_count < bet.from_count:
                state = np.uint32(0)
            elif bet.pushed and tables.is_natural[felt.states[box]]:
                state = bet.pushed
            elif bet.is_on_pair:
                own = np.int64(box)
                for each in (own, own ^ 1):  # A pair's boxes differ in their last bit.
                    state = tables.side_next[state, felt.firsts[each]]
                    state = tables.side_next[state, felt.seconds[each]]
            elif not bet.is_on_dealer:
                for card in (felt.firsts[box], felt.seconds[box], felt.dealer_cards[0]):
                    state = tables.side_next[state, card]
            felt.side_states[placed] = state
            need = max(need, tables.side_needs[state])
            placed += 1
    return need


@inlined
def _pay_side_bets(
    tables: Tables, felt: Any, level: Any, cards: Any, is_natural: bool, tally: Any
) -> None:
    """Show each side bet the dealer's cards, and add what it wins to its account."""
    for placed in range((level.boxes - level.others) * len(tables.side_bets)):
        number = placed % len(tables.side_bets)
        state = felt.side_states[placed]
        for card in range(cards):
            state = tables.side_next[state, felt.dealer_cards[card]]
        net = tables.side_nets[state, np.uint8(is_natural)]
        add_to_shoe(tally, 1 + number, tables.side_bets[number].stake if state else 0.0, net)


@inlined
def _play_boxes(
    tables: Tables,
    shoe: Any,
    felt: Any,
    level: Any,
    boxes: Any,
    others: Any,
    tally: Any,
    purse: Any,
) -> float:
    """Deal and play one round. Returns its net, unless the shoe runs dry."""
    for box in range(boxes):
        felt.firsts[box] = draw(tables, shoe)
    felt.dealer_cards[0] = upcard = draw(tables, shoe)
    for box in range(boxes):
        felt.seconds[box] = second = draw(tables, shoe)
        felt.states[box] = tables.next[tables.next[0, felt.firsts[box]], second]
    shown = dealer = tables.dealer_next[0, upcard]
    dealer_cards = np.uint64(1 + tables.has_hole_card)
    if tables.has_hole_card:
        felt.dealer_cards[1] = hole_card = draw(tables, shoe)
        dealer = tables.dealer_next[dealer, hole_card]
        if tables.shows_hole_card:
            shown = dealer
        else:
            shoe.hole_tag, shoe.hole_cards = tables.tags[hole_card], 1

    # Side bets, the offers before the peek, the peek, and the switch.
    column = tables.dealers[shown].column
    need = np.uint8(0)  # How far the dealer must play for all that is still at stake.
    insured = 0
    if len(tables.side_bets):
        need = _place_side_bets(tables, felt, level)
    if tables.offers_matter and tables.dealers[shown].has_offers:
        insured = _answer_offers(tables, shoe, felt, level, column, purse)
        need = max(need, np.uint8(tables.insurance_need if insured else 0))
    is_ended = tables.dealers[shown].natural_ends_round & tables.dealers[dealer].is_natural
    if tables.has_switch and not is_ended:
        _switch(tables, felt, level, column)

    # The boxes play. One's own finished hands are those from first_own on.
    finished = first_own = np.uint64(0)
    for box in range(boxes):
        if is_ended:
            felt.finished[finished] = felt.states[box]
            finished += np.uint64(1)
        else:
            band = level.band if box >= others else np.uint8(0)
            finished, needed = _play_box(
                tables, shoe, felt, felt.states[box], band, box >= others, column, finished, purse
            )
            need = max(need, needed)
        first_own = finished if box < others else first_own

    # The dealer turns the hole card over and draws.
    shoe.hole_tag, shoe.hole_cards = 0.0, 0
    while tables.dealers[dealer].draws[need]:
        felt.dealer_cards[dealer_cards] = card = draw(tables, shoe)
        dealer = tables.dealer_next[dealer, card]
        dealer_cards += np.uint64(1)
    if shoe.ran_dry:
        tally[_tally.HANDS + _VOID] += boxes - others
        return 0.0

    # One's own bets are paid.
    ending = tables.dealers[dealer].ending
    net = 0.0
    if insured:
        net += insured * _net(tables.insurance_nets, level, purse, ending)
        tally[_tally.INSURED] += insured
    for hand in range(first_own, finished):
        payoff = tables.payoffs[felt.finished[hand], ending]
        net += _net(tables.nets, level, purse, payoff)
        tally[_PAYOFFS + payoff] += 1
    if len(tables.side_bets):
        _pay_side_bets(tables, felt, level, dealer_cards, tables.dealers[dealer].is_natural, tally)
    tally[_tally.CARDS] += shoe.dealt - shoe.round_start
    return net


@inlined
def start_round(tables: Tables, shoe: Any, whole_at_start: int) -> Any:
    """Burn a new shoe's first cards, and return the number of the level that is bet on."""
    shoe.round_start = shoe.dealt
    whole = whole_count_now(tables, shoe) if shoe.dealt else whole_at_start
    if tables.burned and not shoe.dealt:
        burn(tables, shoe)
    return np.uint8(whole + HIGHEST_COUNT)


@inlined
def play_round(tables: Tables, shoe: Any, felt: Any, level: Any, tally: Any, purse: Any) -> float:
    """Play a round that has been started, and return its net."""
    boxes, others = np.uint64(level.boxes), np.uint64(level.others)
    if boxes == 1 and others == 0:  # The usual case gets a copy of its own, with no loops.
        return _play_boxes(tables, shoe, felt, level, np.uint64(1), np.uint64(0), tally, purse)
    return _play_boxes(tables, shoe, felt, level, boxes, others, tally, purse)


@inlined
def is_retired(tables: Tables, shoe: Any) -> Any:
    """Tell whether the round just played was the shoe's last (H1)."""
    return shoe.dealt >= tables.cut_card or shoe.restocked


@Compiled
def _play_rounds(tables: Tables, shoes: Any, felts: Any, tally: Any, rounds: int) -> None:
    """Play rounds into the tally. The shoe and the felt each come as an array of one record."""
    shoe, felt = shoes[0], felts[0]
    stir(shoe)
    whole_at_start = whole_count_now(tables, shoe)
    for _ in range(rounds):
        number = start_round(tables, shoe, whole_at_start)
        level = tables.levels[number]
        net = play_round(tables, shoe, felt, level, tally, None)
        add_round(tally, number, level.wagered, net)
        if tables.cut_card:
            add_to_shoe(tally, 0, level.wagered, net)
        if is_retired(tables, shoe):
            shuffle(shoe)
            if tables.cut_card or len(tables.side_bets):
                end_shoe(tally, len(tables.side_bets))
    end_shoe(tally, len(tables.side_bets))


def new_tally(tables: Tables) -> Any:
    return np.zeros(_PAYOFFS + len(tables.outcomes))


def play_chunk(job: Job, seed: bytes, rounds: int, script: Sequence[int] = ()) -> list[float]:
    """Play some rounds and return their tally.

    The cards of ``script`` are dealt first, which is how the two paths are compared.
    """
    tables = build_tables(job)
    tally = new_tally(tables)
    _play_rounds(tables, new_shoe(tables, seed, script), np.zeros(1, FELT), tally, rounds)
    # Count each payoff's hands under its outcome.
    tally, payoffs = np.split(tally, [_PAYOFFS])
    np.add.at(tally, _tally.HANDS + tables.outcomes, payoffs)
    sums: list[float] = tally.tolist()
    return sums
