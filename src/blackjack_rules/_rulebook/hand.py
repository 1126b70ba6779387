"""One hand: what a card does to it, what it may do, and what each action does.

These functions see a small state and never the cards. Two hands are alike exactly when their
states are equal, so a rule that needs a new fact adds a field, and every reader then has it.
"""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from .._base.reasons import Reason
from .._options.options import has_even_money
from .._options.rules import Rules
from .._values import pay_lines
from .._values.actions import Action
from .._values.cards import Card
from .._values.hands import add_value
from .._values.pay_lines import Marks
from .dealer import DealerState, natural_ends_round


class Face(NamedTuple):
    """A card, as far as a game's rules can tell it from others."""

    value: int
    pairs_as: str | int
    marks: Marks = ()  # For each bonus line.


class Origin(IntEnum):
    DEALT = auto()
    SWITCHED = auto()  # Into 21, which is then no natural.
    WAS_NATURAL = auto()  # Before a switch, and so was not offered an early surrender.
    SPLIT = auto()
    SPLIT_ACE = auto()
    POWER_SPLIT = auto()


class Status(IntEnum):
    OPEN = auto()
    DOUBLED = auto()  # It may still double again, or be rescued.
    REVIEWING = auto()  # Its Power Double card is to be kept or replaced.
    STOOD = auto()  # It has no more choices, though it may still be owed a card.
    BUST = auto()
    SURRENDERED = auto()
    RESCUED = auto()
    EVEN_MONEY = auto()


class HandState(NamedTuple):
    """All that the rules can ask about a hand."""

    hard: int = 0
    soft: bool = False
    size: int = 0
    opening: tuple[Face, ...] = ()  # The first two cards, while a move can go back to them.
    origin: Origin = Origin.DEALT
    status: Status = Status.OPEN
    stakes: tuple[int, ...] = (1,)  # The bet and then each double, in opening bets,
    free: int = 0  # and what the house has added in place of any of them.
    holds_bet: bool = True  # Of a box's hands only the first does, where that matters.
    marks: Marks = ()  # For each bonus line, until the hand doubles.

    @property
    def total(self) -> int:
        return self.hard + 10 * self.soft

    @property
    def doubles(self) -> int:
        return len(self.stakes) - 1

    @property
    def riding(self) -> int:
        """All that is on the hand, in opening bets, whoever paid for it."""
        return sum(self.stakes) + self.free

    @property
    def is_split(self) -> bool:
        return self.origin >= Origin.SPLIT

    @property
    def is_natural(self) -> bool:
        """Whether it is an ace and a ten as a box's first two cards (C2)."""
        return self.size == 2 and self.total == 21 and self.origin is Origin.DEALT


class Setting(NamedTuple):
    """What a hand's choices depend on besides the hand."""

    has_room: bool  # For another hand in the box.
    ace_bars_surrender: bool
    offers_early_surrender: bool


def setting(rules: Rules, shown: DealerState, hands_in_box: int = 1) -> Setting:
    """Sum up the rest of the table for a hand (P5, S1, D2)."""
    barred = rules.surrender != "none" and shown.upcard == 1 and not rules.surrender_vs_ace
    peeks = shown.size == 1 and natural_ends_round(rules, shown)
    early = rules.surrender == "early" and peeks and not barred
    return Setting(hands_in_box < rules.max_hands, barred, early)


# What a card does


def face_of(rules: Rules, card: Card) -> Face:
    pairs_as = card.rank if rules.split_by == "rank" else card.value
    return Face(card.value, pairs_as, pay_lines.marks_of(rules.bonuses, card))


def add_card(rules: Rules, hand: HandState, card: Face) -> HandState:
    """Count a card in, and forget what no rule can ask about any more (C1)."""
    hard, soft = add_value(hand.hard, hand.soft, card.value)
    size, opening, marks = hand.size + 1, hand.opening, hand.marks
    if size <= 2:
        opening = (*opening, card)
    elif hand.status is not Status.REVIEWING:
        if hard > 21:
            return _stop(hand, Status.BUST)
        opening = ()
    if card.marks and not hand.doubles:
        marks = pay_lines.join(rules.bonuses, marks, card.marks, size)
    return hand._replace(hard=hard, soft=soft, size=size, opening=opening, marks=marks)


def _stop(hand: HandState, status: Status) -> HandState:
    if status is Status.BUST:  # All busts are alike, but for what is staked on them.
        return hand._replace(hard=22, soft=False, size=3, opening=(), status=status, marks=())
    return hand._replace(status=status, opening=())


def _start_again(rules: Rules, hand: HandState, *cards: Face) -> HandState:
    hand = hand._replace(hard=0, soft=False, size=0, opening=())
    for card in cards:
        hand = add_card(rules, hand, card)
    return hand


def switched(rules: Rules, hand: HandState, partner: HandState) -> HandState:
    """Give a hand its partner's second card (V6)."""
    new = _start_again(rules, hand, hand.opening[0], partner.opening[1])
    if hand.is_natural and rules.surrender == "early":
        return new._replace(origin=Origin.WAS_NATURAL)
    return new._replace(origin=Origin.SWITCHED) if new.is_natural else new


def is_charlie(rules: Rules, hand: HandState) -> bool:
    """Whether a hand has won by its number of cards (P3)."""
    return 0 < rules.charlie <= hand.size and hand.hard <= 21


def is_finished(rules: Rules, hand: HandState) -> bool:
    """Whether a hand has no decision left to make, wherever it is (D1, P3, W2, V4)."""
    if hand.status > Status.DOUBLED:
        return hand.status is not Status.REVIEWING
    if hand.total == 21 and (hand.is_natural or rules.auto_stand_21 or rules.twenty_one_wins):
        return True
    return is_charlie(rules, hand)


# What a hand may do


def _why_not_hit(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """Any hand may hit, but for split aces that get one card (P2, P7)."""
    if hand.origin is Origin.SPLIT_ACE and not rules.hit_split_aces:
        return Reason.SPLIT_ACES
    return None


def _why_not_either_double(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    if hand.is_split and not rules.double_after_split:
        return Reason.AFTER_SPLIT
    return _why_not_hit(rules, hand, table)


def _why_not_double(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """Two cards of a listed total may double, unless they have a Power Double (P4, W1, X1, X5)."""
    if hand.size > 2 and not rules.double_any_cards:
        return Reason.NOT_TWO_CARDS
    if _why_not_power_double(rules, hand, table) is None:
        return Reason.POWER_DOUBLE_INSTEAD
    if not rules.double_totals and not rules.free_double_totals:
        return Reason.NOT_IN_RULES
    if (reason := _why_not_either_double(rules, hand, table)) or _doubles_free(rules, hand):
        return reason
    return _why_not_double_total(rules, hand)


def _why_not_double_total(rules: Rules, hand: HandState) -> Reason | None:
    if rules.double_totals == "any":
        return None
    if hand.soft and not rules.double_soft:
        return Reason.SOFT_HAND
    return None if hand.hard in rules.double_totals else Reason.WRONG_TOTAL


def _doubles_free(rules: Rules, hand: HandState) -> bool:
    """The house pays for a double on two cards of a listed hard total (X5)."""
    return hand.size == 2 and not hand.soft and hand.hard in rules.free_double_totals


def _why_not_double_again(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """A doubled hand of a listed total may double again, up to a limit (X2)."""
    if hand.doubles >= rules.max_doubles:
        return Reason.MAX_DOUBLES
    return _why_not_double_total(rules, hand)


def _why_not_rescue(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """A double that was paid for may be taken back (X3)."""
    if not rules.double_rescue:
        return Reason.NOT_IN_RULES
    return None if hand.stakes[-1] else Reason.NOT_OFFERED


def _why_not_power_double(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """Two cards of a listed hard total may Power Double (W1)."""
    if hand.size > 2:
        return Reason.NOT_TWO_CARDS
    if not rules.power_double_totals:
        return Reason.NOT_IN_RULES
    if reason := _why_not_either_double(rules, hand, table):
        return reason
    if hand.hard not in rules.power_double_totals:
        return Reason.WRONG_TOTAL
    if hand.soft and not rules.power_double_soft:
        return Reason.SOFT_HAND
    return Reason.AFTER_SPLIT if hand.is_split and not rules.power_double_after_split else None


def _why_not_split(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """A pair may split while the box has room (P5, P7, W4)."""
    if hand.size > 2:
        return Reason.NOT_TWO_CARDS
    if rules.max_hands == 1:
        return Reason.NOT_IN_RULES
    if hand.opening[0].pairs_as != hand.opening[1].pairs_as:
        return Reason.NOT_A_PAIR
    if not table.has_room:
        return Reason.MAX_HANDS
    if hand.origin is Origin.POWER_SPLIT and not rules.resplit_after_power_split:
        return Reason.AFTER_POWER_SPLIT
    if hand.origin is Origin.SPLIT_ACE and not rules.resplit_aces:
        return Reason.SPLIT_ACES
    return None


def _why_not_power_split(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """A box's first two cards may Power Split on a listed total, with no ace (W3)."""
    if hand.size > 2:
        return Reason.NOT_TWO_CARDS
    if not rules.power_split_totals or rules.max_hands == 1:
        return Reason.NOT_IN_RULES
    if hand.is_split or not table.has_room:
        return Reason.AFTER_SPLIT
    if hand.soft:  # Two cards are soft exactly when they hold an ace.
        return Reason.SOFT_HAND
    return None if hand.hard in rules.power_split_totals else Reason.WRONG_TOTAL


def _why_not_surrender(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """A box's first two cards may surrender, unless that was offered before the peek (S1).

    Some games also let any later hand surrender that may hit (S2).
    """
    if hand.size > 2 and not rules.surrender_any_cards:
        return Reason.NOT_TWO_CARDS
    if rules.surrender == "none":
        return Reason.NOT_IN_RULES
    if table.ace_bars_surrender:
        return Reason.AGAINST_ACE
    if hand.is_split or hand.size > 2:
        return _why_not_hit(rules, hand, table) if rules.surrender_any_cards else Reason.AFTER_SPLIT
    was_offered = table.offers_early_surrender and hand.origin is not Origin.WAS_NATURAL
    return Reason.NOT_OFFERED if was_offered else None


def _always(rules: Rules, hand: HandState, table: Setting) -> None:
    return None


# The actions of each status that has any, in the order of Action.
_CHECKS: dict[Status, dict[Action, Callable[[Rules, HandState, Setting], Reason | None]]] = {
    Status.OPEN: {
        Action.HIT: _why_not_hit,
        Action.STAND: _always,
        Action.DOUBLE: _why_not_double,
        Action.SPLIT: _why_not_split,
        Action.POWER_DOUBLE: _why_not_power_double,
        Action.POWER_SPLIT: _why_not_power_split,
        Action.SURRENDER: _why_not_surrender,
    },
    Status.DOUBLED: {
        Action.STAND: _always,
        Action.DOUBLE: _why_not_double_again,
        Action.RESCUE: _why_not_rescue,
    },
    Status.REVIEWING: {Action.KEEP: _always, Action.REPLACE: _always},
}


def why_not(rules: Rules, hand: HandState, action: Action, table: Setting) -> Reason | None:
    """Return why an unfinished hand may not take an action, or ``None`` if it may."""
    if check := _CHECKS[hand.status].get(action):
        return check(rules, hand, table)
    if hand.status is Status.OPEN:
        options = {Action.RESCUE: rules.double_rescue, Action.SWITCH: rules.switch}
        return Reason.NOT_OFFERED if options.get(action, True) else Reason.NOT_IN_RULES
    return Reason.AFTER_DOUBLE if hand.status is Status.DOUBLED else Reason.CARD_PENDING


def legal_actions(rules: Rules, hand: HandState, table: Setting) -> tuple[Action, ...]:
    """Return what a hand of two cards or more may do, or nothing if it finishes by itself."""
    if is_finished(rules, hand):
        return ()
    checks = _CHECKS[hand.status].items()
    actions = tuple([action for action, check in checks if not check(rules, hand, table)])
    return () if actions == (Action.STAND,) else actions  # It is no choice if it is the only one.


def why_not_stop(rules: Rules, hand: HandState, table: Setting) -> Reason | None:
    """Return why an unfinished hand may neither stand nor keep its card."""
    stop = Action.KEEP if hand.status is Status.REVIEWING else Action.STAND
    return why_not(rules, hand, stop, table)


def has_offers(rules: Rules, shown: DealerState) -> bool:
    """A shortcut for the deal: where this is false, no box has either offer below."""
    return shown.is_lone_ace or setting(rules, shown).offers_early_surrender


def early_surrender_offer(rules: Rules, hand: HandState, shown: DealerState) -> Action | None:
    """Return SURRENDER if a box is offered it before the peek (D2)."""
    is_offered = setting(rules, shown).offers_early_surrender and not hand.is_natural
    return Action.SURRENDER if is_offered else None


def insurance_offer(rules: Rules, hand: HandState, shown: DealerState) -> Action | None:
    """Return what a box is offered against an ace: INSURE, EVEN_MONEY or nothing (D3)."""
    if not shown.is_lone_ace or hand.status is Status.SURRENDERED:
        return None
    if hand.is_natural and has_even_money(rules):
        return Action.EVEN_MONEY
    return Action.INSURE if rules.insurance else None


def switch_offer(rules: Rules, left: HandState, right: HandState) -> Action | None:
    """Return SWITCH unless a box of the pair has surrendered or taken even money (V6)."""
    is_offered = rules.switch and left.status is right.status is Status.OPEN
    return Action.SWITCH if is_offered else None


def may_be_for_less(rules: Rules, action: Action) -> bool:
    """Whether an action, where it is paid for, may stake less than the full amount (X4)."""
    if action is Action.INSURE:
        return rules.insure_for_less
    return action is Action.DOUBLE and rules.double_for_less


# What an action does


class Price(Enum):
    """What a move stakes."""

    NOTHING = auto()
    BET = auto()  # The box's bet, on a new hand.
    RIDING = auto()  # As much again as is on the hand.


class Move(NamedTuple):
    """An action's effect. One that draws no card finishes the hand."""

    hand: HandState
    draws: bool = False
    discards: bool = False  # The last card.
    price: Price = Price.NOTHING
    is_free: bool = False  # The house adds the price, as a free amount.
    new_hand: HandState | None = None  # It takes the second card, and waits on the right.


def move(rules: Rules, hand: HandState, action: Action) -> Move:
    """Carry out a legal action (P2, P4, P5, S1, W2, W3, D3, X2, X3, X5, X6)."""
    match action:
        case Action.HIT:
            return Move(hand, draws=True)
        case Action.STAND | Action.KEEP:
            return Move(_stop(hand, Status.BUST if hand.hard > 21 else Status.STOOD))
        case Action.DOUBLE:
            return _double(_stop(hand, Status.DOUBLED), _doubles_free(rules, hand))
        case Action.POWER_DOUBLE:
            return _double(hand._replace(status=Status.REVIEWING), is_free=False)
        case Action.REPLACE:
            before = _start_again(rules, hand, *hand.opening)
            return Move(_stop(before, Status.STOOD), draws=True, discards=True)
        case Action.SPLIT:
            origin = Origin.SPLIT_ACE if hand.soft else Origin.SPLIT
            are_tens = hand.opening[0].value == 10
            is_free = rules.free_splits == "all" or (rules.free_splits != "none" and not are_tens)
            return _split(rules, hand, hand.origin if hand.is_split else origin, is_free)
        case Action.POWER_SPLIT:
            return _split(rules, hand, Origin.POWER_SPLIT, is_free=False)
        case Action.SURRENDER:
            return Move(_stop(hand, Status.SURRENDERED))
        case Action.RESCUE:
            return Move(_stop(hand, Status.RESCUED))
    assert action is Action.EVEN_MONEY, f"{action} is for the box, and does nothing to a hand"
    return Move(_stop(hand, Status.EVEN_MONEY))


def _double(hand: HandState, is_free: bool) -> Move:
    paid, free = (0, hand.riding) if is_free else (hand.riding, 0)
    doubled = hand._replace(stakes=(*hand.stakes, paid), free=hand.free + free, marks=())
    return Move(doubled, draws=True, price=Price.RIDING, is_free=is_free)


def _split(rules: Rules, hand: HandState, origin: Origin, is_free: bool) -> Move:
    first, second = hand.opening
    left = _start_again(rules, hand._replace(origin=origin), first)
    paid, free = (0, 1) if is_free else (1, 0)
    new = HandState(
        origin=origin, stakes=(paid,), free=free, holds_bet=not rules.original_bets_only
    )
    right = add_card(rules, new, second)
    return Move(left, draws=True, price=Price.BET, is_free=is_free, new_hand=right)
