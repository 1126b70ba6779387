"""Settling cards that were dealt elsewhere, which have to be checked first."""

from collections.abc import Iterable, Iterator

from .._model import checks
from .._model.actions import Action
from .._model.boxes import Box
from .._model.cards import Card, Cards
from .._model.errors import SettlementError
from .._model.hands import Hand, PlayerHand, cards_of, is_two_card_21, make_hand
from .._rules.rules import Rules
from . import legal
from .bets import read_bet
from .dealer import dealer_hits, peeks
from .settlement import Settlement, pay
from .showdown import dealer_draws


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
    dealer_hand = make_hand(cards_of(dealer))
    for box in in_play:
        read_bet(rules, box.bet)
    if problem := next(_problems(rules, in_play, dealer_hand), None):
        raise SettlementError(problem)
    return pay(rules, in_play, dealer_hand)


def _problems(rules: Rules, boxes: list[Box], dealer: Hand) -> Iterator[str]:
    """Yield what is wrong. Each check counts on those before it having passed."""
    if not boxes:
        yield "there are no boxes to settle"
    if len({box.number for box in boxes}) < len(boxes):
        yield "two boxes have the same number: give each its own, as in Box.of(..., number=1)"
    if not dealer.cards:
        yield "the dealer has no upcard"
    for box in boxes:
        for problem in _box_problems(rules, box, dealer):
            yield f"box {box.number}: {problem}"
    for earlier in _earlier_hands(dealer):
        if not dealer_hits(rules, earlier):
            yield f"the dealer drew to {earlier}, which stands on {earlier.total}"
    if dealer_draws(rules, boxes, dealer):
        yield f"the dealer stopped at {dealer} and must draw another card"


def _box_problems(rules: Rules, box: Box, dealer: Hand) -> Iterator[str]:
    upcard = dealer.cards[0]
    if box.number >= rules.max_boxes:
        yield f"these rules have boxes 0 to {rules.max_boxes - 1}"
    if len(box.hands) > rules.max_hands:
        yield f"it has {len(box.hands)} hands and these rules allow {rules.max_hands}"
    for hand in box.hands:
        for problem in _hand_problems(rules, hand, upcard, len(box.hands)):
            yield f"the hand '{hand}' {problem}"
    if not _could_be_split(rules, box, upcard):
        yield "no split leads to hands with these first cards"
    if (
        peeks(rules, upcard)
        and is_two_card_21(dealer)
        and (len(box.hands) > 1 or box.hands[0].doubled)
    ):
        yield "it has split or doubled, but the dealer's natural ended the round at the peek"
    offer = legal.insurance_offer(rules, box, upcard)
    if box.insured and offer is not Action.INSURE:
        yield "it is insured but is not offered insurance"
    if box.even_money and offer is not Action.EVEN_MONEY:
        yield "it took even money but is not offered it"


def _hand_problems(rules: Rules, hand: PlayerHand, upcard: Card, hands: int) -> Iterator[str]:
    if len(hand.cards) < 2:
        yield "has fewer than two cards"
    if any(before.is_bust or legal.is_charlie(rules, before) for before in _earlier_hands(hand)):
        yield "has a card after a bust or a Charlie"
    first_choices = legal.playing_actions(rules, make_hand(hand.cards[:2]), upcard, hands)
    if hand.doubled and len(hand.cards) != 3:
        yield "is doubled, so it must have exactly three cards"
    if hand.doubled and not {Action.DOUBLE, Action.POWER_DOUBLE}.intersection(first_choices):
        yield "is doubled but may not double"
    if len(hand.cards) > 2 and not hand.doubled and Action.HIT not in first_choices:
        yield "has drawn but may not hit"
    if hand.surrendered:
        was_offered = first_choices and hands == 1 and legal.offers_early_surrender(rules, upcard)
        if len(hand.cards) != 2 or not (was_offered or Action.SURRENDER in first_choices):
            yield "is surrendered but may not surrender"


def _could_be_split(rules: Rules, box: Box, upcard: Card) -> bool:
    # A resplit puts its hand directly to the right, so first cards that pair lie together.
    runs: list[list[Card]] = []
    for first in (hand.cards[0] for hand in box.hands):
        if runs and legal.is_pair(rules, runs[-1][0], first):
            runs[-1].append(first)
        else:
            runs.append([first])

    def allows(action: Action, first: Card, second: Card, hands: int) -> bool:
        turn = legal.Turn(
            rules, make_hand((first, second)), upcard, hands, hands > 1 and len(runs) > 1
        )
        return legal.why_not(action, turn) is None

    if len(runs) > 2 or (
        len(runs) == 2 and not allows(Action.POWER_SPLIT, runs[0][0], runs[1][0], 1)
    ):
        return False
    resplit = [run for run in runs if len(run) > 1 and len(box.hands) > 2]
    return all(allows(Action.SPLIT, run[0], run[1], 2) for run in resplit)


def _earlier_hands(hand: Hand) -> Iterator[Hand]:
    """Yield the hand as it was before each card after the first."""
    return (make_hand(hand.cards[:count]) for count in range(1, len(hand.cards)))
