"""What the players' hands ask of the dealer, once they are all finished."""

from collections.abc import Sequence

from .._model.boxes import Box
from .._model.hands import Hand, PlayerHand
from .._rules.rules import Rules
from .dealer import dealer_hits, may_have_natural
from .legal import is_charlie


def is_contested(rules: Rules, box: Box, hand: PlayerHand) -> bool:
    """E2."""
    return not (hand.is_bust or hand.surrendered or box.is_natural or is_charlie(rules, hand))


def hangs_on_natural(rules: Rules, box: Box, hand: PlayerHand) -> bool:
    """Whether an uncontested hand, or its insurance, turns on a dealer natural (E3)."""
    return (
        box.insured
        or (box.is_natural and not box.even_money)
        or is_charlie(rules, hand)
        or (hand.surrendered and rules.surrender == "late")
    )


def dealer_draws(rules: Rules, boxes: Sequence[Box], dealer: Hand) -> bool:
    """Whether the round needs another card for the dealer (E2, E3)."""
    if not dealer_hits(rules, dealer):
        return False
    natural_is_open = len(dealer.cards) == 1 and may_have_natural(dealer.cards[0])
    for box in boxes:
        for hand in box.hands:
            if is_contested(rules, box, hand):
                return True
            if natural_is_open and hangs_on_natural(rules, box, hand):
                return True
    return False
