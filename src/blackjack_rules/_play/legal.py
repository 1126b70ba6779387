"""What a hand may do, and why not. The round, the analysis and the simulator all ask here."""

from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from .._model import money
from .._model.actions import Action, Reason
from .._model.boxes import Box
from .._model.cards import CARD_OF_RANK, CARD_OF_VALUE, Card, Rank
from .._model.hands import Hand, is_two_card_21, make_hand
from .._rules.implied import has_even_money
from .._rules.rules import Rules
from .dealer import peeks

INSURED_SHARE = Fraction(1, 2)
_STAKING = frozenset({Action.DOUBLE, Action.SPLIT, Action.POWER_DOUBLE, Action.POWER_SPLIT})


class Turn(NamedTuple):
    """Everything that decides what an unfinished hand may do."""

    rules: Rules
    hand: Hand
    upcard: Card
    hands_in_box: int
    after_power_split: bool


def is_pair(rules: Rules, first: Card, second: Card) -> bool:
    """P5."""
    return first.value == second.value and (rules.split_by == "value" or first.rank is second.rank)


def is_charlie(rules: Rules, hand: Hand) -> bool:
    """P3."""
    return 0 < rules.charlie <= len(hand.cards) and not hand.is_bust


def _is_split_ace(turn: Turn) -> bool:
    """P7."""
    return turn.hands_in_box > 1 and turn.hand.cards[0].value == 1


def _why_not_hit(turn: Turn) -> Reason | None:
    """P2, P7."""
    return Reason.SPLIT_ACES if _is_split_ace(turn) and not turn.rules.hit_split_aces else None


def _why_not_stand(turn: Turn) -> None:
    """P2."""


def _why_not_either_double(turn: Turn) -> Reason | None:
    if turn.hands_in_box == 1:
        return None
    return _why_not_hit(turn) if turn.rules.double_after_split else Reason.AFTER_SPLIT


def _why_not_double(turn: Turn) -> Reason | None:
    """P4, W1."""
    if _why_not_power_double(turn) is None:
        return Reason.POWER_DOUBLE_INSTEAD
    totals = turn.rules.double_totals
    if not totals:
        return Reason.NOT_IN_RULES
    if (reason := _why_not_either_double(turn)) or totals == "any":
        return reason
    if turn.hand.is_soft:
        return Reason.SOFT_HAND
    return None if turn.hand.total in totals else Reason.WRONG_TOTAL


def _why_not_power_double(turn: Turn) -> Reason | None:
    """W1."""
    rules = turn.rules
    if not rules.power_double_totals:
        return Reason.NOT_IN_RULES
    if reason := _why_not_either_double(turn):
        return reason
    if turn.hand.hard_total not in rules.power_double_totals:
        return Reason.WRONG_TOTAL
    if turn.hand.is_soft and not rules.power_double_soft:
        return Reason.SOFT_HAND
    if turn.hands_in_box > 1 and not rules.power_double_after_split:
        return Reason.AFTER_SPLIT
    return None


def _why_not_split(turn: Turn) -> Reason | None:
    """P5, P7, W4."""
    rules, cards = turn.rules, turn.hand.cards
    if rules.max_hands == 1:
        return Reason.NOT_IN_RULES
    if not is_pair(rules, cards[0], cards[1]):
        return Reason.NOT_A_PAIR
    if turn.hands_in_box >= rules.max_hands:
        return Reason.MAX_HANDS
    if turn.after_power_split and not rules.resplit_after_power_split:
        return Reason.AFTER_POWER_SPLIT
    if _is_split_ace(turn) and not rules.resplit_aces:
        return Reason.SPLIT_ACES
    return None


def _why_not_power_split(turn: Turn) -> Reason | None:
    """W3."""
    rules = turn.rules
    if not rules.power_split_totals or rules.max_hands == 1:
        return Reason.NOT_IN_RULES
    if turn.hands_in_box > 1:
        return Reason.AFTER_SPLIT
    if turn.hand.is_soft:  # Two cards are soft exactly when they hold an ace.
        return Reason.SOFT_HAND
    return None if turn.hand.total in rules.power_split_totals else Reason.WRONG_TOTAL


def _why_not_surrender(turn: Turn) -> Reason | None:
    """S1."""
    if reason := _why_not_surrender_against(turn.rules, turn.upcard):
        return reason
    if turn.hands_in_box > 1:
        return Reason.AFTER_SPLIT
    return Reason.NOT_OFFERED if offers_early_surrender(turn.rules, turn.upcard) else None


def _why_not_surrender_against(rules: Rules, upcard: Card) -> Reason | None:
    """S1."""
    if rules.surrender == "none":
        return Reason.NOT_IN_RULES
    return Reason.AGAINST_ACE if upcard.value == 1 and not rules.surrender_vs_ace else None


# What two cards may do, in the order of Action.
_CHECKS: dict[Action, Callable[[Turn], Reason | None]] = {
    Action.HIT: _why_not_hit,
    Action.STAND: _why_not_stand,
    Action.DOUBLE: _why_not_double,
    Action.SPLIT: _why_not_split,
    Action.POWER_DOUBLE: _why_not_power_double,
    Action.POWER_SPLIT: _why_not_power_split,
    Action.SURRENDER: _why_not_surrender,
}
_AFTER_A_HIT = (Action.HIT, Action.STAND)  # Every other action needs two cards.


def why_not(action: Action, turn: Turn) -> Reason | None:
    """Return why an action is not legal as a playing decision, or ``None`` if it is."""
    if action not in _CHECKS:
        return Reason.NOT_OFFERED
    if len(turn.hand.cards) > 2:
        return None if action in _AFTER_A_HIT else Reason.NOT_TWO_CARDS
    return _CHECKS[action](turn)


def playing_actions(
    rules: Rules, hand: Hand, upcard: Card, hands_in_box: int = 1, after_power_split: bool = False
) -> tuple[Action, ...]:
    """Return a hand's legal actions, or none if it finishes by itself (D1, P3, P7)."""
    if hand.is_bust or (hand.total == 21 and rules.auto_stand_21):
        return ()
    if len(hand.cards) > 2:
        return () if is_charlie(rules, hand) else _AFTER_A_HIT
    first, second = hand.cards
    return _two_card_actions(
        rules, first.rank, second.rank, upcard.value, hands_in_box, after_power_split
    )


@lru_cache(maxsize=8192)  # Seven checks for each deal would be a tenth of a round's time.
def _two_card_actions(
    rules: Rules, first: Rank, second: Rank, upcard: int, hands: int, after_power_split: bool
) -> tuple[Action, ...]:
    hand = make_hand((CARD_OF_RANK[first], CARD_OF_RANK[second]))
    if hands == 1 and is_two_card_21(hand):
        return ()
    turn = Turn(rules, hand, CARD_OF_VALUE[upcard], hands, after_power_split)
    actions = tuple(action for action, check in _CHECKS.items() if check(turn) is None)
    return actions if len(actions) > 1 else ()  # Standing is no choice when it is the only one.


def offers_early_surrender(rules: Rules, upcard: Card) -> bool:
    """D2."""
    return (
        rules.surrender == "early"
        and peeks(rules, upcard)
        and _why_not_surrender_against(rules, upcard) is None
    )


def may_have_offers(rules: Rules, upcard: Card) -> bool:
    """A shortcut for the deal: where this is false, no box has either offer below."""
    return upcard.value == 1 or rules.surrender == "early"


def early_surrender_offer(rules: Rules, box: Box, upcard: Card) -> Action | None:
    """Return SURRENDER if a box is offered it before the peek (D2)."""
    return (
        Action.SURRENDER if offers_early_surrender(rules, upcard) and not box.is_natural else None
    )


def insurance_offer(rules: Rules, box: Box, upcard: Card) -> Action | None:
    """Return what a box is offered against an ace: INSURE, EVEN_MONEY or nothing (D3, M2)."""
    if upcard.value != 1 or (box.hands[0].surrendered and offers_early_surrender(rules, upcard)):
        return None
    if box.is_natural and has_even_money(rules):
        return Action.EVEN_MONEY
    return Action.INSURE if rules.insurance and insurance_stake(rules, box.bet) else None


def insurance_stake(rules: Rules, bet: Decimal) -> Decimal:
    """D3, M2."""
    return money.share(bet, INSURED_SHARE, rules.money_unit)


def cost(rules: Rules, action: Action, bet: Decimal) -> Decimal:
    """Return the further stake that an action needs, in a box with this bet."""
    if action is Action.INSURE:
        return insurance_stake(rules, bet)
    return bet if action in _STAKING else money.ZERO
