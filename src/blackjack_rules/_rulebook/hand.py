"""One hand: what a card does to it, what it may do, and what each action does.

These functions see a small state and never the cards. Two hands are alike exactly when their
states are equal, so a rule that needs a new fact adds a field, and every reader then has it.
"""

from collections.abc import Callable
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from .._base.actions import Action, Reason
from .._rules.options import has_even_money
from .._rules.rules import Rules
from .._things.cards import Card
from .._things.hands import add_value
from .dealer import DealerState, natural_ends_round


class Face(NamedTuple):
    """A card, as far as a game's rules can tell it from others."""

    value: int
    pairs_as: str | int


class Origin(IntEnum):
    DEALT = auto()
    SPLIT = auto()
    SPLIT_ACE = auto()
    POWER_SPLIT = auto()


class Status(IntEnum):
    OPEN = auto()
    REVIEWING = auto()  # Its Power Double card is to be kept or replaced.
    STOOD = auto()  # It has no more choices, though it may still be owed a card.
    BUST = auto()
    SURRENDERED = auto()
    EVEN_MONEY = auto()


class HandState(NamedTuple):
    """All that the rules can ask about a hand."""

    hard: int = 0
    soft: bool = False
    size: int = 0
    opening: tuple[Face, ...] = ()  # The first two cards, while a move can go back to them.
    origin: Origin = Origin.DEALT
    status: Status = Status.OPEN
    stakes: tuple[int, ...] = (1,)  # The bet and then each double, in opening bets.

    @property
    def total(self) -> int:
        return self.hard + 10 * self.soft

    @property
    def doubles(self) -> int:
        return len(self.stakes) - 1

    @property
    def is_split(self) -> bool:
        return self.origin is not Origin.DEALT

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
    barred = rules.surrender != "none" and shown.is_lone_ace and not rules.surrender_vs_ace
    early = rules.surrender == "early" and natural_ends_round(rules, shown) and not barred
    return Setting(hands_in_box < rules.max_hands, barred, early)


# What a card does


def face_of(rules: Rules, card: Card) -> Face:
    return Face(card.value, card.rank if rules.split_by == "rank" else card.value)


def add_card(rules: Rules, hand: HandState, card: Face) -> HandState:
    """Count a card in, and forget what no rule can ask about any more (C1)."""
    hard, soft = add_value(hand.hard, hand.soft, card.value)
    opening: tuple[Face, ...] = ()
    if hand.size < 2:
        opening = (*hand.opening, card)
    elif hand.status is Status.REVIEWING:
        opening = hand.opening
    elif hard > 21:
        return _stop(hand, Status.BUST)
    return HandState(hard, soft, hand.size + 1, opening, hand.origin, hand.status, hand.stakes)


def _stop(hand: HandState, status: Status) -> HandState:
    if status is Status.BUST:
        return HandState(22, False, 3, (), hand.origin, status, hand.stakes)
    return hand._replace(status=status, opening=())


def _start_again(rules: Rules, hand: HandState, *cards: Face) -> HandState:
    hand = hand._replace(hard=0, soft=False, size=0, opening=())
    for card in cards:
        hand = add_card(rules, hand, card)
    return hand


def is_charlie(rules: Rules, hand: HandState) -> bool:
    """Whether a hand has won by its number of cards (P3)."""
    return 0 < rules.charlie <= hand.size and hand.hard <= 21


def is_finished(rules: Rules, hand: HandState) -> bool:
    """Whether a hand has no decision left to make, wherever it is (D1, P3, W2)."""
    if hand.status is not Status.OPEN:
        return hand.status is not Status.REVIEWING
    return hand.is_natural or is_charlie(rules, hand) or (hand.total == 21 and rules.auto_stand_21)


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
    """Two cards of a listed total may double, unless they have a Power Double (P4, W1)."""
    if hand.size > 2:
        return Reason.NOT_TWO_CARDS
    if _why_not_power_double(rules, hand, table) is None:
        return Reason.POWER_DOUBLE_INSTEAD
    if not rules.double_totals:
        return Reason.NOT_IN_RULES
    if (reason := _why_not_either_double(rules, hand, table)) or rules.double_totals == "any":
        return reason
    if hand.soft:
        return Reason.SOFT_HAND
    return None if hand.hard in rules.double_totals else Reason.WRONG_TOTAL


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
    """A box's first two cards may surrender, unless that was offered before the peek (S1)."""
    if hand.size > 2:
        return Reason.NOT_TWO_CARDS
    if rules.surrender == "none":
        return Reason.NOT_IN_RULES
    if table.ace_bars_surrender:
        return Reason.AGAINST_ACE
    if hand.is_split:
        return Reason.AFTER_SPLIT
    return Reason.NOT_OFFERED if table.offers_early_surrender else None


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
    Status.REVIEWING: {Action.KEEP: _always, Action.REPLACE: _always},
}


def why_not(rules: Rules, hand: HandState, action: Action, table: Setting) -> Reason | None:
    """Return why an unfinished hand may not take an action, or ``None`` if it may."""
    if check := _CHECKS[hand.status].get(action):
        return check(rules, hand, table)
    return Reason.CARD_PENDING if hand.status is Status.REVIEWING else Reason.NOT_OFFERED


def legal_actions(rules: Rules, hand: HandState, table: Setting) -> tuple[Action, ...]:
    """Return what a hand of two cards or more may do, or nothing if it finishes by itself."""
    if is_finished(rules, hand):
        return ()
    checks = _CHECKS[hand.status].items()
    actions = tuple([action for action, check in checks if not check(rules, hand, table)])
    return actions if len(actions) > 1 else ()  # Standing is no choice when it is the only one.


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
    new_hand: HandState | None = None  # It takes the second card, and waits on the right.


def move(rules: Rules, hand: HandState, action: Action) -> Move:
    """Carry out a legal action (P2, P4, P5, S1, W2, W3, D3)."""
    match action:
        case Action.HIT:
            return Move(hand, draws=True)
        case Action.STAND | Action.KEEP:
            return Move(_stop(hand, Status.BUST if hand.hard > 21 else Status.STOOD))
        case Action.DOUBLE:
            return _double(_stop(hand, Status.STOOD))
        case Action.POWER_DOUBLE:
            return _double(hand._replace(status=Status.REVIEWING))
        case Action.REPLACE:
            before = _start_again(rules, hand, *hand.opening)
            return Move(_stop(before, Status.STOOD), draws=True, discards=True)
        case Action.SPLIT:
            origin = Origin.SPLIT_ACE if hand.soft else Origin.SPLIT
            return _split(rules, hand, hand.origin if hand.is_split else origin)
        case Action.POWER_SPLIT:
            return _split(rules, hand, Origin.POWER_SPLIT)
        case Action.SURRENDER:
            return Move(_stop(hand, Status.SURRENDERED))
    assert action is Action.EVEN_MONEY, f"{action} is for the box, and does nothing to a hand"
    return Move(_stop(hand, Status.EVEN_MONEY))


def _double(hand: HandState) -> Move:
    doubled = hand._replace(stakes=(*hand.stakes, sum(hand.stakes)))
    return Move(doubled, draws=True, price=Price.RIDING)


def _split(rules: Rules, hand: HandState, origin: Origin) -> Move:
    left = _start_again(rules, hand._replace(origin=origin), hand.opening[0])
    right = add_card(rules, HandState(origin=origin), hand.opening[1])
    return Move(left, draws=True, price=Price.BET, new_hand=right)
