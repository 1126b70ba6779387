"""Finding the states of hands from their cards and flags, by playing them again."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from .._base.actions import Action, Reason
from .._base.errors import SettlementError
from .._options.rules import Rules
from .._values.cards import Card
from .._values.hands import PlayerHand
from . import hand as book
from .dealer import DealerState
from .hand import HandState, Origin, Setting, Status

_DOUBLES = (Action.POWER_DOUBLE, Action.DOUBLE)
_THREE_CARDS = "is doubled, so it must have exactly three cards"


def with_cards(rules: Rules, state: HandState, cards: Sequence[Card]) -> HandState:
    for card in cards:
        state = book.add_card(rules, state, book.face_of(rules, card))
    return state


def first_states(rules: Rules, hands: Sequence[PlayerHand], shown: DealerState) -> list[HandState]:
    """Return the state of each of a box's hands when it held one card."""
    firsts = [hand.cards[0] for hand in hands]
    dealt = with_cards(rules, HandState(), firsts[:1])
    if len(hands) == 1:
        return [dealt]
    # A resplit puts its hand directly to the right, so the first split cuts the box in two.
    cuts = range(1, len(hands))
    flagged = [(Action.POWER_SPLIT, cut) for cut in cuts if hands[cut].from_power_split]
    for action, cut in flagged or [
        (a, cut) for a in (Action.SPLIT, Action.POWER_SPLIT) for cut in cuts
    ]:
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
    if not pair or action not in book.legal_actions(rules, pair, table):
        return None, None
    made = book.move(rules, pair, action)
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

    def take(actions: Sequence[Action], cards: Sequence[Card], refusal: str) -> HandState:
        legal = book.legal_actions(lenient if is_hit_21() else rules, state, table)
        if table.offers_early_surrender and state.size == 2 and not (state.is_split or switched):
            legal += (Action.SURRENDER,) * (not state.is_natural)
        if allowed := [action for action in actions if action in legal]:
            return with_cards(rules, book.move(rules, state, allowed[0]).hand, cards)
        if cards and (state.status is Status.BUST or book.is_charlie(rules, state)):
            refusal = "has a card after a bust or a Charlie"
        elif legal and (reason := book.why_not(rules, state, actions[-1], table)):
            is_late = actions is _DOUBLES and reason is Reason.NOT_TWO_CARDS
            refusal = _THREE_CARDS if is_late else f"{refusal}: {reason.text}"
        raise SettlementError(f"the hand '{hand}' {refusal}")

    def is_hit_21() -> bool:  # A live table may let a player hit it, whatever software would do.
        return state.size > 2 and not state.doubles

    lenient = _without_auto_stand(rules)
    hits = len(hand.cards) - hand.doubles
    if hits < 2:
        few = "has too few cards for its doubles" if hand.doubles > 1 else _THREE_CARDS
        raise SettlementError(f"the hand '{hand}' {few}")
    state = with_cards(rules, state, hand.cards[1:2])
    if switched and table.offers_early_surrender and hand.cards[0].value in (1, 10) and was_natural:
        state = state._replace(origin=Origin.WAS_NATURAL)
    elif switched and state.is_natural:
        state = state._replace(origin=Origin.SWITCHED)
    for card in hand.cards[2:hits]:
        state = take([Action.HIT], [card], "has drawn but may not hit")
    for card in hand.cards[hits:]:
        state = take(_DOUBLES, [card], "is doubled but may not double")
    if hand.rescued and not hand.doubles:
        raise SettlementError(f"the hand '{hand}' is rescued but not doubled")
    if hand.rescued:
        state = take([Action.RESCUE], [], "is rescued but may not be")
    if hand.surrendered:
        state = take([Action.SURRENDER], [], "is surrendered but may not surrender")
    return state


@lru_cache(maxsize=16)
def _without_auto_stand(rules: Rules) -> Rules:
    return rules.replace(auto_stand_21=False)
