"""Settling cards that were dealt outside the library, which have to be checked first."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate

from .._base import checks
from .._base.actions import Action
from .._base.errors import SettlementError
from .._rulebook import dealer as dealers
from .._rulebook import hand as book
from .._rulebook import payouts
from .._rulebook.dealer import DealerState, Need
from .._rulebook.hand import HandState
from .._rules.rules import Rules
from .._things import money
from .._things.boxes import Box
from .._things.cards import Cards, cards_text
from .._things.hands import Hand, cards_of
from . import retrace
from .bets import read_bet
from .settlement import Settlement, Stake, WagerKind, count_out

_Wagers = Iterator[tuple[Stake, partial[payouts.Result]]]


def settle(rules: Rules, boxes: Iterable[Box], dealer: Hand | Cards) -> Settlement:
    """Settle finished hands without a :class:`Round`.

    >>> from blackjack_rules import presets
    >>> settle(presets.POWER, [Box.of("KS 9D", bet=10)], dealer="6C TH 6D").wagers[0].outcome
    <Outcome.PUSH_22: 'push_22'>

    :param rules: The game.
    :param boxes: The boxes in play, each with a number of its own.
    :param dealer: The dealer's cards, upcard first.
    :raises SettlementError: If the dealer's cards, a hand or a flag is one that the rules rule out.
    """
    checks.instance(rules, Rules, "rules")
    in_play = [checks.instance(box, Box, "each box") for box in checks.items(boxes, "boxes")]
    cards = cards_of(dealer)
    for box in in_play:
        read_bet(rules, box.bet)
    _require(in_play, "there are no boxes to settle")
    _require(
        len({box.number for box in in_play}) == len(in_play),
        "two boxes have the same number: give each its own, as in Box.of(..., number=1)",
    )
    _require(cards, "the dealer has no upcard")
    course = list(accumulate((c.value for c in cards), DealerState.after, initial=DealerState()))
    shown, final = course[1], course[-1]
    wagers = []
    for box in in_play:
        try:
            wagers += list(_wagers(rules, box, shown, final))
        except SettlementError as error:
            raise SettlementError(f"box {box.number}: {error}") from None
    for count, state in enumerate(course[:-1]):
        if not dealers.draws(rules, state):
            before = cards_text(cards[:count])
            raise SettlementError(f"the dealer drew to {before}, which stands on {state.total}")
    need = max(Need.NOTHING, *(payouts.need_of(decide) for _, decide in wagers))
    if dealers.draws(rules, final, need):
        before = cards_text(cards)
        raise SettlementError(f"the dealer stopped at {before} and must draw another card")
    return count_out(rules, *((stake, decide(final.ending)) for stake, decide in wagers))


def _wagers(rules: Rules, box: Box, shown: DealerState, final: DealerState) -> _Wagers:
    """Yield each of a box's stakes, with the function that decides it."""
    count, first = len(box.hands), box.hands[0]
    _require(box.number < rules.max_boxes, f"these rules have boxes 0 to {rules.max_boxes - 1}")
    _require(
        count <= rules.max_hands, f"it has {count} hands and these rules allow {rules.max_hands}"
    )
    for hand in box.hands:
        _require(len(hand.cards) >= 2, f"the hand '{hand}' has fewer than two cards")
    table = book.setting(rules, shown, count)
    starts = retrace.first_states(rules, box.hands, shown)
    states = [
        retrace.last_state(rules, *pair, table) for pair in zip(starts, box.hands, strict=True)
    ]
    if dealers.natural_ends_round(rules, shown) and final.ending.is_natural:
        _require(
            count == 1 and not first.doubled,
            "it has split or doubled, but the dealer's natural ended the round at the peek",
        )
    # The offer came before any play but an early surrender.
    has_left = first.surrendered and table.offers_early_surrender
    offered = states[0] if has_left or states[0].is_natural else HandState()
    offer = book.insurance_offer(rules, offered, shown)
    if box.even_money:
        _require(offer is Action.EVEN_MONEY, "it took even money but is not offered it")
        states = [book.move(rules, states[0], Action.EVEN_MONEY).hand]
    for state in states:
        if not book.is_finished(rules, state):
            state = book.move(rules, state, Action.STAND).hand
        paid = tuple(money.times(box.bet, bets) for bets in state.stakes)
        yield Stake(box.number, WagerKind.HAND, paid), partial(payouts.result, rules, state)
    if box.insured:
        stake = payouts.insurance_stake(rules, box.bet)
        _require(offer is Action.INSURE and stake, "it is insured but is not offered insurance")
        yield Stake(box.number, WagerKind.INSURANCE, (stake,)), partial(payouts.insurance_result)


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise SettlementError(otherwise)
