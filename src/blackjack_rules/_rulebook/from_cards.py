"""Finding the state of a hand from its cards and flags, by playing it again.

This is the one place that does so, and it goes through the rule functions. A field that is added
to the state therefore reaches ``settle``, saved rounds, charts and the analysis by itself.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._base.errors import SettlementError
from .._base.reasons import Reason
from .._options.rules import Rules
from .._values.actions import Action
from .._values.cards import Card
from .._values.hands import PlayerHand
from . import checked
from . import hand as book
from .dealer import DealerState
from .hand import HandState, Origin, Setting, Status

_THREE_CARDS = "is doubled, so it must have exactly three cards"


class _Step(NamedTuple):
    """One action of a hand, and the card that it drew, if any."""

    action: Action
    cards: Sequence[Card] = ()


_REFUSALS = {
    Action.HIT: "has drawn but may not hit",
    Action.DOUBLE: "is doubled but may not double",
    Action.RESCUE: "is rescued but may not be",
    Action.SURRENDER: "is surrendered but may not surrender",
}


def with_cards(rules: Rules, state: HandState, cards: Sequence[Card]) -> HandState:
    """Return a state with some more cards."""
    for card in cards:
        state = book.add_card(rules, state, book.face_of(rules, card))
    return state


def _steps(cards: Sequence[Card], doubles: int, ending: Sequence[Action]) -> Iterator[_Step]:
    """Yield what a hand did after its first two cards: its hits, its doubles and its ending."""
    undoubled = max(len(cards) - doubles, 2)
    for card in cards[2:undoubled]:
        yield _Step(Action.HIT, [card])
    for place in range(undoubled, undoubled + doubles):
        yield _Step(Action.DOUBLE, cards[place : place + 1])
    yield from map(_Step, ending)


def giving_up(hand: PlayerHand) -> list[Action]:
    """Return the actions by which a hand was given up, if it was."""
    flags = {Action.RESCUE: hand.rescued, Action.SURRENDER: hand.surrendered}
    return [action for action, is_set in flags.items() if is_set]


def state_as_told(
    rules: Rules,
    cards: Sequence[Card],
    *,
    doubles: int = 0,
    is_free: bool = False,
    is_reviewing: bool = False,
    origin: Origin = Origin.DEALT,
    ending: Sequence[Action] = (),
) -> HandState:
    """Return a hand's state without asking whether the rules allow what it did.

    That suits a chart, which has no rules, and a finished round that an older release saved.

    :param is_free: Whether the house has paid for a double or a split.
    :param is_reviewing: Whether the last card is a Power Double's, to be kept or replaced.
    :param ending: The actions that it took after its last card.
    """
    state = with_cards(rules, HandState(origin=origin, free=int(is_free)), cards[:2])
    if is_reviewing:
        return with_cards(rules, book.move(rules, state, Action.POWER_DOUBLE).hand, cards[2:])
    for action, drawn in _steps(cards, doubles, ending):
        state = with_cards(rules, book.move(rules, state, action).hand, drawn)
    return state


# The rest asks the rules at each step, and refuses a hand that they could not have led to.


def first_states(rules: Rules, hands: Sequence[PlayerHand], shown: DealerState) -> list[HandState]:
    """Return the state of each of a box's hands when it held one card."""
    firsts = [hand.cards[0] for hand in hands]
    dealt = with_cards(rules, HandState(), firsts[:1])
    if len(hands) == 1:
        return [dealt]
    # A resplit puts its hand directly to the right, so the first split cuts the box in two.
    cuts = range(1, len(hands))
    flagged = [(Action.POWER_SPLIT, cut) for cut in cuts if hands[cut].from_power_split]
    every_way = [(action, cut) for action in (Action.SPLIT, Action.POWER_SPLIT) for cut in cuts]
    for action, cut in flagged or every_way:
        left, right = _split(rules, dealt, firsts[cut], action, book.setting(rules, shown))
        table = book.setting(rules, shown, 2)
        states = [
            *_resplits(rules, left, firsts[1:cut], table),
            *_resplits(rules, right, firsts[cut + 1 :], table),
        ]
        if all(states):
            return list(filter(None, states))
    raise SettlementError("no split leads to hands with these first cards")


def _split(
    rules: Rules, state: HandState | None, second: Card, action: Action, table: Setting
) -> tuple[HandState | None, HandState | None]:
    pair = state and with_cards(rules, state, [second])
    if not pair or action not in checked.legal_actions(rules, pair, table):
        return None, None
    made = checked.move(rules, pair, action)
    return made.hand, made.new_hand


def _resplits(
    rules: Rules, state: HandState | None, seconds: Sequence[Card], table: Setting
) -> Iterator[HandState | None]:
    for second in seconds:
        left, state = _split(rules, state, second, Action.SPLIT, table)
        yield left
    yield state


def last_state(
    rules: Rules,
    state: HandState,
    hand: PlayerHand,
    table: Setting,
    switched: bool = False,
    was_natural: bool = True,
) -> HandState:
    """Play a hand on from its first card. It may be left with a decision to make.

    A switched hand that could have been dealt a natural is taken to have been, unless told.
    """
    if len(hand.cards) - hand.doubles < 2:
        few = "has too few cards for its doubles" if hand.doubles > 1 else _THREE_CARDS
        raise SettlementError(f"the hand '{hand}' {few}")
    if hand.rescued and not hand.doubles:
        raise SettlementError(f"the hand '{hand}' is rescued but not doubled")
    state = with_cards(rules, state, hand.cards[1:2])
    if switched and table.offers_early_surrender and hand.cards[0].value in (1, 10) and was_natural:
        state = state._replace(origin=Origin.WAS_NATURAL)
    elif switched and state.is_natural:
        state = state._replace(origin=Origin.SWITCHED)
    for action, drawn in _steps(hand.cards, hand.doubles, giving_up(hand)):
        legal = _could_have(rules, state, table, switched)
        if action is Action.DOUBLE and Action.POWER_DOUBLE in legal:
            action = Action.POWER_DOUBLE
        if action not in legal:
            refusal = _refusal(rules, state, table, _Step(action, drawn), bool(legal))
            raise SettlementError(f"the hand '{hand}' {refusal}")
        state = with_cards(rules, checked.move(rules, state, action).hand, drawn)
    checked.legal_actions(rules, state, table)  # It refuses rules by which it cannot stop here.
    return state


def _could_have(
    rules: Rules, state: HandState, table: Setting, switched: bool
) -> tuple[Action, ...]:
    """Return the actions that a dealer could have let a hand take, offers included."""
    # A live table may let a player hit a 21, whatever software would do.
    has_only_hit = state.size > 2 and not state.doubles
    legal = checked.legal_actions(_no_auto_stand(rules) if has_only_hit else rules, state, table)
    is_as_dealt = state.size == 2 and not (state.is_split or switched)
    if table.offers_early_surrender and is_as_dealt and not state.is_natural:
        return (*legal, Action.SURRENDER)
    return legal


def _refusal(rules: Rules, state: HandState, table: Setting, step: _Step, has_choice: bool) -> str:
    """Say why a hand could not have taken a step."""
    if step.cards and (state.status is Status.BUST or book.is_charlie(rules, state)):
        return "has a card after a bust or a Charlie"
    reason = book.why_not(rules, state, step.action, table) if has_choice else None
    if step.action is Action.DOUBLE and reason is Reason.NOT_TWO_CARDS:
        return _THREE_CARDS
    return f"{_REFUSALS[step.action]}: {reason.text}" if reason else _REFUSALS[step.action]


@lru_cache(maxsize=16)
def _no_auto_stand(rules: Rules) -> Rules:
    return rules.replace(auto_stand_21=False)
