"""Whose turn it is on a felt, what they may do, and what that costs."""

from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from tests.shown.payouts import is_charlie, rounded_down

# Legal actions come in this order, and the Gymnasium environment numbers them by it.
ACTIONS = (
    "hit", "stand", "double", "split", "power_double", "keep", "replace", "power_split",
    "surrender", "insure", "even_money", "decline", "rescue", "switch",
)  # fmt: skip
OFFER_PHASES = ("early_surrender", "insurance", "switch")
LAST_ACTIONS = {"stand", "keep", "replace", "surrender", "even_money", "rescue"}


class Turn(NamedTuple):
    phase: str
    box: object = None
    hand: object = None
    actions: tuple = ()


def turn(felt):
    if felt.is_over:
        return Turn("over")
    if not is_dealt(felt):
        return Turn("dealing")
    if asked := first_offer(felt, "early_surrender") or first_offer(felt, "insurance"):
        return asked
    if dealer_peeks(felt) and not felt.has_peeked:
        return Turn("dealing")
    if felt.is_natural_announced:
        return Turn("dealing")
    return first_offer(felt, "switch") or first_unfinished_hand(felt) or Turn("dealing")


def is_dealt(felt):
    dealers_cards = len(felt.dealer.cards) + (felt.hole_place is not None)
    is_dealer_dealt = dealers_cards >= (1 if felt.rules.hole_card == "none" else 2)
    return is_dealer_dealt and all(len(box.dealt) == 2 for box in felt.boxes.values())


def upcard(felt):
    return felt.dealer.values[0]


def dealer_peeks(felt):
    return upcard(felt) in {"peek": (1, 10), "peek_ace": (1,)}.get(felt.rules.hole_card, ())


def in_order(actions):
    return tuple(action for action in ACTIONS if action in actions)


# Offers


def first_offer(felt, phase):
    for box in felt.boxes.values():
        if offered := offer(felt, box, phase):
            return Turn(phase, box, box.hands[0], in_order([offered, "decline"]))
    return None


def offer(felt, box, phase):
    """Return the offer that a box has still to answer in a phase, if any."""
    if phase in box.answered or phase not in OFFER_PHASES or play_has_begun(felt):
        return None
    if phase == "early_surrender":
        return "surrender" if may_surrender_early(felt, box) else None
    if phase == "insurance":
        return insurance_offer(felt, box)
    return "switch" if may_switch(felt, box) else None


def play_has_begun(felt):
    return any("playing" in box.answered for box in felt.boxes.values())


def may_surrender_early(felt, box):
    """D2"""
    is_offered = felt.rules.surrender == "early" and has_surrender(felt) and dealer_peeks(felt)
    return is_offered and not felt.has_peeked and not box.is_natural


def has_surrender(felt):
    """S1"""
    return felt.rules.surrender != "none" and (upcard(felt) != 1 or felt.rules.surrender_vs_ace)


def insurance_offer(felt, box):
    """D3, V1, V3, M2"""
    rules = felt.rules
    if upcard(felt) != 1 or rules.hole_card == "exposed" or box.took("surrender") or box.switched:
        return None
    natural_can_tie = not (rules.blackjack_always_wins or rules.twenty_one_wins)
    has_even_money = rules.even_money and rules.blackjack_pays >= Fraction(3, 2) and natural_can_tie
    if box.is_natural and has_even_money:
        return "even_money"
    return "insure" if rules.insurance and insurance_stake(rules, box) else None


def insurance_stake(rules, box):
    return rounded_down(rules, Fraction(box.bet) / 2)


def may_switch(felt, box):
    """V6"""
    if not felt.rules.switch or box.number % 2:
        return False
    pair = box, felt.boxes[box.number + 1]
    return not any(either.took("surrender") or either.took("even_money") for either in pair)


# Playing a hand


def first_unfinished_hand(felt):
    for box in felt.boxes.values():
        for hand in box.hands:
            if hand.is_owed_a_card or len(hand.cards) == 1:
                return Turn("dealing", box, hand)
            if hand.actions[-1:] == ["power_double"]:
                return Turn("keep_or_replace", box, hand, ("keep", "replace"))
            if actions := playing_actions(felt, box, hand):
                return Turn("playing", box, hand, actions)
    return None


def is_finished(rules, box, hand):
    """P2, P3, V4"""
    if box.is_natural or hand.total > 21 or is_charlie(rules, hand):
        return True
    if hand.total == 21 and (rules.auto_stand_21 or rules.twenty_one_wins):
        return True
    return bool(LAST_ACTIONS.intersection(hand.actions))


def playing_actions(felt, box, hand):
    rules = felt.rules
    if is_finished(rules, box, hand):
        return ()
    if hand.doubles:  # X2, X3
        allowed = {
            "double": len(hand.doubles) < rules.max_doubles and meets_double_totals(rules, hand),
            "rescue": rules.double_rescue and not hand.last_double_was_free,
        }
    elif is_split_ace(box, hand) and not rules.hit_split_aces:  # P7
        allowed = {"split": may_split(rules, box, hand)}
    else:
        allowed = {
            "hit": True,
            "double": may_double(rules, box, hand) and not may_power_double(rules, box, hand),
            "split": may_split(rules, box, hand),
            "power_double": may_power_double(rules, box, hand),
            "power_split": may_power_split(rules, box, hand),
            "surrender": may_surrender(felt, box, hand),
        }
    actions = [action for action in allowed if allowed[action]]
    return in_order([*actions, "stand"]) if actions else ()


def is_split_ace(box, hand):
    return box.has_split and hand.values[0] == 1


def is_first_two_cards(box, hand):
    return len(hand.cards) == 2 and not box.has_split


def meets_double_totals(rules, hand):
    """P4, X1"""
    if rules.double_totals == "any":
        return True
    return hand.hard_total in rules.double_totals and (rules.double_soft or not hand.is_soft)


def may_double(rules, box, hand):
    """P4, X1, X5"""
    if box.has_split and not rules.double_after_split:
        return False
    if len(hand.cards) > 2 and not rules.double_any_cards:
        return False
    return meets_double_totals(rules, hand) or is_free_double(rules, hand)


def may_power_double(rules, box, hand):
    """W1"""
    if box.has_split and not (rules.double_after_split and rules.power_double_after_split):
        return False
    if hand.is_soft and not rules.power_double_soft:
        return False
    return len(hand.cards) == 2 and hand.hard_total in rules.power_double_totals


def may_split(rules, box, hand):
    """P5, P7, W4"""
    if len(hand.cards) != 2 or len(box.hands) >= rules.max_hands:
        return False
    if is_split_ace(box, hand) and not rules.resplit_aces:
        return False
    if box.took("power_split") and not rules.resplit_after_power_split:
        return False
    first, second = hand.values if rules.split_by == "value" else [card[0] for card in hand.cards]
    return first == second


def may_power_split(rules, box, hand):
    """W3"""
    has_total = hand.total in rules.power_split_totals and 1 not in hand.values
    return has_total and is_first_two_cards(box, hand) and rules.max_hands >= 2


def may_surrender(felt, box, hand):
    """S1, S2"""
    if not has_surrender(felt):
        return False
    if is_first_two_cards(box, hand):
        return "early_surrender" not in box.answered
    return felt.rules.surrender_any_cards


# Prices


def is_free_double(rules, hand):
    """X5"""
    return len(hand.cards) == 2 and not hand.is_soft and hand.total in rules.free_double_totals


def is_free_split(rules, hand):
    """X6"""
    if rules.free_splits == "except_tens":
        return hand.values[0] != 10
    return rules.free_splits == "all"


def choice(rules, box, hand, action):
    """Return the fields of a legal action's `Choice`."""
    price, is_free, can_be_less = Decimal(0), False, False
    if action == "double":
        price, is_free = hand.riding, is_free_double(rules, hand)
        can_be_less = rules.double_for_less and not is_free
    elif action == "power_double":
        price = hand.riding
    elif action == "split":
        price, is_free = box.bet, is_free_split(rules, hand)
    elif action == "power_split":
        price = box.bet
    elif action == "insure":
        price, can_be_less = insurance_stake(rules, box), rules.insure_for_less
    return {
        "action": action,
        "cost": Decimal(0) if is_free else price,
        "free": price if is_free else Decimal(0),
        "can_be_less": can_be_less,
    }
