"""Settling cards that were dealt outside the library, which have to be checked first."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from .._base import checks
from .._base.errors import InputError, SettlementError
from .._options.rules import Rules
from .._rulebook import checked, from_cards, payouts, side_bets
from .._rulebook import dealer as dealers
from .._rulebook import hand as book
from .._rulebook.dealer import DealerState, Need
from .._rulebook.hand import HandState, Status
from .._values.actions import Action
from .._values.boxes import Box
from .._values.cards import Card, Cards, cards_text
from .._values.hands import Hand, PlayerHand, cards_of
from .bets import partner_of, read_bet, side_bet_name
from .wagers import Settlement, SideWager, Stake, WagerKind, count_out, hand_stake


class _Decided(NamedTuple):
    stake: Stake
    result: payouts.Result
    need: Need


def settle(rules: Rules, boxes: Iterable[Box], dealer: Hand | Cards) -> Settlement:
    """Work out what finished hands pay, for cards that were dealt without a :class:`Round`.

    >>> from blackjack_rules import presets
    >>> settle(presets.POWER, [Box.of("KS 9D", bet=10)], dealer="6C TH 6D").wagers[0].outcome
    <Outcome.PUSH_22: 'push_22'>

    :param rules: The rules of the game.
    :param boxes: A :class:`Box` for each betting spot in play. Each needs a different ``number``.
    :param dealer: All the dealer's cards, upcard first.
    :raises SettlementError: If the round could not have happened under these rules, for example
        because the dealer stopped too soon or a hand made a double that is not allowed.
    """
    checks.instance(rules, Rules, "rules")
    if isinstance(boxes, Box | Hand | str):
        raise InputError("boxes must be a list, such as [Box.of('KS 9D', bet=10)]")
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
    _require(len(cards) >= dealers.cards_shown(rules), "the dealer shows two cards in this game")
    _check_table(rules, in_play, cards)
    wagers: list[_Decided] = []
    for box in in_play:
        try:
            wagers += _hands_and_insurance(rules, box, cards)
            wagers += _side_bets(rules, box, in_play, cards)
        except SettlementError as error:
            raise SettlementError(f"box {box.number}: {error}") from None
    course = list(accumulate((c.value for c in cards), DealerState.after, initial=DealerState()))
    for count, state in enumerate(course[:-1]):
        before = cards_text(cards[:count])
        _require(
            dealers.draws(rules, state),
            f"the dealer drew to {before}, which stands on {state.total}",
        )
    if dealers.draws(rules, course[-1], max(wager.need for wager in wagers)):
        raise SettlementError(
            f"the dealer stopped at {cards_text(cards)} and must draw another card"
        )
    return count_out(rules.money_unit, *((stake, result) for stake, result, _ in wagers))


def _check_table(rules: Rules, boxes: list[Box], dealer: tuple[Card, ...]) -> None:
    """Check what is about more than one box: the decks' ranks (H3), and the pairs (V6)."""
    for card in [*dealer, *(card for box in boxes for hand in box.hands for card in hand.cards)]:
        _require(card.rank not in rules.removed_ranks, f"these rules' decks have no {card}")
    switched = {box.number: box.switched for box in boxes}
    for box in boxes:
        _require(
            box.number < rules.max_boxes,
            f"box {box.number}: these rules have boxes 0 to {rules.max_boxes - 1}",
        )
        partner = partner_of(rules, box.number)
        _require(
            box.switched == (partner is not None and switched.get(partner, box.switched)),
            f"box {box.number}: a box switches only with its partner, in a game with a switch",
        )


def _hands_and_insurance(rules: Rules, box: Box, dealer: tuple[Card, ...]) -> Iterator[_Decided]:
    shown = DealerState.of(dealer[: dealers.cards_shown(rules)])
    ending = DealerState.of(dealer).ending
    count, first = len(box.hands), box.hands[0]
    _require(
        count <= rules.max_hands, f"it has {count} hands and these rules allow {rules.max_hands}"
    )
    _require_two_cards(box)
    table = book.setting(rules, shown, count)
    starts = zip(from_cards.first_states(rules, box.hands, shown), box.hands, strict=True)
    states = [from_cards.last_state(rules, *start, table, box.switched) for start in starts]
    if dealers.natural_ends_round(rules, shown) and ending.is_natural:
        # A hit that came too late is let pass, unless these rules could pay for it or halve it.
        hit_matters = first.surrendered or any(line.always for line in rules.bonuses)
        has_hit = len(first.cards) > 2 and hit_matters
        _require(
            count == 1 and not (first.doubled or box.switched or has_hit),
            "it has played on, but the dealer's natural ended the round at the peek",
        )
    # The offer came before any play but an early surrender.
    is_as_dealt = count == 1 and len(first.cards) == 2
    has_left = is_as_dealt and first.surrendered and table.offers_early_surrender
    offer = book.insurance_offer(
        rules, states[0] if has_left or states[0].is_natural else HandState(), shown
    )
    if box.even_money:
        _require(offer is Action.EVEN_MONEY, "it took even money but is not offered it")
        states = [checked.move(rules, states[0], Action.EVEN_MONEY).hand]
    for hand, state in zip(box.hands, states, strict=True):
        stake = _stake(rules, box, hand, state)
        if not book.is_finished(rules, state):
            state = checked.move(rules, state, Action.STAND).hand
        decide = partial(checked.result, rules, state)
        yield _Decided(stake, decide(ending), payouts.need_of(decide))
    if box.insured:
        full = payouts.insurance_stake(rules, box.bet)
        _require(offer is Action.INSURE and full, "it is insured but is not offered insurance")
        amount = read_bet(rules, box.insured_for or full, "insured_for")
        _require(
            amount == full or (amount < full and rules.insure_for_less),
            "it is insured for an amount that is not allowed",
        )
        stake = Stake(box.number, WagerKind.INSURANCE, (amount,))
        yield _Decided(stake, payouts.insurance_result(ending), payouts.INSURANCE_NEED)


def _stake(rules: Rules, box: Box, hand: PlayerHand, state: HandState) -> Stake:
    """Put real amounts to a state's stakes, of which those that are 0 were free."""
    stake = hand_stake(box.number, box.bet, not state.stakes[0])
    double = Action.POWER_DOUBLE if state.status is Status.REVIEWING else Action.DOUBLE
    for paid, given in zip(
        state.stakes[1:], hand.doubled_for or [None] * hand.doubles, strict=True
    ):
        added = read_bet(rules, given, "a double") if given else stake.riding
        _require(
            added == stake.riding
            or (added < stake.riding and paid and book.may_be_for_less(rules, double)),
            f"the hand '{hand}' is doubled for an amount that is not allowed",
        )
        stake = stake.doubled(not paid, added)
    return stake


def _side_bets(
    rules: Rules, box: Box, boxes: list[Box], dealer: tuple[Card, ...]
) -> Iterator[_Decided]:
    for name, amount in box.side_bets.items():
        side = SideWager.place(
            rules, box.number, side_bet_name(rules, name), read_bet(rules, amount)
        )
        may_be_pushed = side.bet.natural_pushes and (box.switched or box.is_natural)
        if may_be_pushed or not side_bets.is_on_dealer(side.bet):
            side = side._replace(dealt=_dealt(box))
        if side_bets.is_on_pair(side.bet):
            side = side._replace(partners=_dealt_to_partner(rules, box, boxes))
        yield _Decided(side.stake, side.result(dealer), side.need(dealer))


def _dealt_to_partner(rules: Rules, box: Box, boxes: list[Box]) -> tuple[Card, ...]:
    number = partner_of(rules, box.number)
    partners = [other for other in boxes if other.number == number]
    _require(partners, "its side bet is on the pair, so its partner must be settled with it")
    _require_two_cards(partners[0])
    try:
        return _dealt(partners[0])
    except SettlementError as error:
        raise SettlementError(
            f"its side bet is on the pair, and in box {number}, {error}"
        ) from None


def _dealt(box: Box) -> tuple[Card, ...]:
    first, *others = box.hands
    if box.switched or len(others) > 1:
        _require(
            len(box.dealt) == 2 and box.dealt[0] is first.cards[0],
            "its side bets need dealt=, its two cards as they were before the switch or the splits",
        )
        return box.dealt
    dealt = first.cards[0], others[0].cards[0] if others else first.cards[1]
    _require(box.dealt in ((), dealt), "dealt= is not its first two cards")
    return dealt


def _require_two_cards(box: Box) -> None:
    for hand in box.hands:
        _require(len(hand.cards) >= 2, f"the hand '{hand}' has fewer than two cards")


def _require(holds: object, otherwise: str) -> None:
    if not holds:
        raise SettlementError(otherwise)
