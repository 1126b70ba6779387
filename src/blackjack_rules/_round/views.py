"""A round as a player may see it. Send these to clients, never the round."""

from decimal import Decimal
from typing import Any

import attrs

from .._base.actions import Action
from .._base.records import Record
from .._rulebook.hand import Origin, Status
from .._things.boxes import Box, make_box
from .._things.cards import Card
from .._things.hands import Hand, PlayerHand, make_hand, make_player_hand
from .._things.money import ZERO
from .._things.plain import to_plain
from .dealing import ShoePlay
from .engine import OFFER_PHASES, Held, Phase, Play
from .settlement import Settlement, Wager, WagerKind


@attrs.frozen(slots=False)
class Choice(Record):
    """An action that a box may take, and its price."""

    action: Action
    """The action."""
    cost: Decimal
    """The further stake that it needs."""


@attrs.frozen(slots=False)
class HandView(PlayerHand):
    """A :class:`PlayerHand`, with its stake and its place in the round."""

    stake: Decimal
    """What is staked on the hand, a double included."""
    is_active: bool
    """Whether it is this hand's turn."""
    result: Wager | None
    """What became of the hand, once the round is over."""


@attrs.frozen(slots=False)
class BoxView(Record):
    """A box in play."""

    number: int
    """The box's place at the table, from 0."""
    bet: Decimal
    """The opening bet."""
    hands: tuple[HandView, ...]
    """The hands, from left to right."""
    is_natural: bool
    """Whether the first two cards are an ace and a ten."""
    power_split: bool
    """Whether the box made a Power Split."""
    even_money: bool
    """Whether the box took even money."""
    insurance: Decimal
    """The insurance stake, or 0."""
    insurance_result: Wager | None
    """What became of the insurance, once the round is over."""
    offer: Choice | None
    """The offer that the box has still to answer in this phase, even before its turn.

    It shows whatever the balance: see :meth:`Table.can_accept_offers`.
    """


@attrs.frozen(slots=False)
class RoundView(Record):
    """All that a player may see of a round."""

    step: int
    """The step to send back with an action: the round's or, in a table's view, the table's."""
    phase: Phase
    """What the round is waiting for."""
    is_over: bool
    """Whether the round is settled or void."""
    is_void: bool
    """Whether the round was called off."""
    boxes: tuple[BoxView, ...]
    """The boxes in play."""
    dealer: Hand
    """The dealer's face-up cards, upcard first."""
    dealer_has_natural: bool
    """Whether the face-up cards are a natural."""
    hole_card_down: bool
    """Whether the dealer also has a card face down."""
    legal_actions: tuple[Action, ...]
    """What the active hand may do."""
    choices: tuple[Choice, ...]
    """The legal actions with their costs."""
    default_action: Action | None
    """The action that stakes nothing more, for a player who has walked away."""
    cards_dealt: tuple[Card | None, ...]
    """Every card in the order that it left the shoe, with ``None`` for one face down."""
    settlement: Settlement | None
    """What the round pays, once it is over."""
    discards_shuffled: bool = False
    """Whether the shoe ran out in this round, so that earlier rounds' cards are back in it."""

    @property
    def active_box(self) -> BoxView | None:
        """The box whose turn it is."""
        return next((box for box in self.boxes if any(hand.is_active for hand in box.hands)), None)

    @property
    def active_hand(self) -> HandView | None:
        """The hand whose turn it is."""
        return next((hand for box in self.boxes for hand in box.hands if hand.is_active), None)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return to_plain(self)


_WALKING_AWAY = (Action.DECLINE, Action.KEEP, Action.STAND)


def default_action(legal_actions: tuple[Action, ...]) -> Action | None:
    return next((action for action in _WALKING_AWAY if action in legal_actions), None)


def hand_of(held: Held) -> PlayerHand:
    state = held.node.state
    return make_player_hand(
        held.cards, len(held.stake.paid) > 1, state.status is Status.SURRENDERED
    )


def box_of(play: Play, number: int) -> Box:
    hands = [held for held in play.hands if held.stake.box == number]
    even_money = hands[0].node.state.status is Status.EVEN_MONEY
    insured = number in play.insurance
    return make_box(number, play.bets[number], tuple(map(hand_of, hands)), insured, even_money)


def view_round(play: ShoePlay) -> RoundView:
    legal = play.legal_actions
    return RoundView(
        step=len(play.step_starts),
        phase=play.phase,
        is_over=play.settlement is not None,
        is_void=play.is_void,
        boxes=tuple([_view_box(play, number) for number in play.bets]),
        dealer=make_hand(play.dealer_cards),
        dealer_has_natural=play.dealer.ending.is_natural,
        hole_card_down=play.hole_place is not None,
        legal_actions=legal,
        choices=tuple([Choice(action, play.cost(action, play.turn)) for action in legal]),
        default_action=default_action(legal),
        cards_dealt=tuple(play.cards),
        settlement=play.settlement,
        discards_shuffled=play.discards_shuffled,
    )


def _view_box(play: Play, number: int) -> BoxView:
    turns = [turn for turn, held in enumerate(play.hands) if held.stake.box == number]
    wagers = play.settlement.wagers if play.settlement else ()
    results = {(wager.kind, wager.hand): wager for wager in wagers if wager.box == number}
    first, insurance, offer = play.hands[turns[0]].node.state, play.insurance.get(number), None
    if play.phase in OFFER_PHASES and turns[0] >= play.turn:
        offer = play.offer(play.phase, turns[0])
    hands = [
        HandView(
            **vars(hand_of(play.hands[turn])),
            stake=play.hands[turn].stake.amount,
            is_active=turn == play.turn and bool(play.legal_actions),
            result=results.get((WagerKind.HAND, place)),
        )
        for place, turn in enumerate(turns)
    ]
    return BoxView(
        number=number,
        bet=play.bets[number],
        hands=tuple(hands),
        is_natural=first.is_natural,
        power_split=first.origin is Origin.POWER_SPLIT,
        even_money=first.status is Status.EVEN_MONEY,
        insurance=insurance.amount if insurance else ZERO,
        insurance_result=results.get((WagerKind.INSURANCE, None)),
        offer=Choice(offer, play.cost(offer, turns[0])) if offer else None,
    )
