"""A round as a player may see it. Send these to clients, never the round."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Any

import attrs

from .._model.actions import Action
from .._model.cards import Card
from .._model.hands import Hand, PlayerHand, is_two_card_21
from .._model.money import ZERO
from .._model.plain import to_plain
from . import events, legal
from .engine import OFFERS, Phase, Play
from .settlement import Settlement, Wager, hand_stake


@attrs.frozen
class Choice:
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


@attrs.frozen
class BoxView:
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


@attrs.frozen
class RoundView:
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
    discards_shuffled: bool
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


def view_round(play: Play) -> RoundView:
    return RoundView(
        step=play.step,
        phase=play.phase,
        is_over=play.settlement is not None,
        is_void=play.is_void,
        boxes=tuple(_view_box(play, index) for index in range(len(play.boxes))),
        dealer=play.dealer,
        dealer_has_natural=is_two_card_21(play.dealer),
        hole_card_down=play.hole_card is not None,
        legal_actions=play.legal_actions,
        choices=tuple(
            Choice(action, legal.cost(play.rules, action, play.box.bet))
            for action in play.legal_actions
        ),
        default_action=default_action(play.legal_actions),
        cards_dealt=cards_dealt(play.log),
        settlement=play.settlement,
        discards_shuffled=(events.DiscardsShuffled,) in play.log,
    )


def _view_box(play: Play, index: int) -> BoxView:
    box = play.boxes[index]
    wagers = play.settlement.wagers if play.settlement else ()
    results = {wager.hand: wager for wager in wagers if wager.box == box.number}
    active = play.hand_index if play.legal_actions and index == play.box_index else None
    offer = None
    if play.phase in OFFERS and index >= play.box_index:
        offer = OFFERS[play.phase](play.rules, box, play.dealer.cards[0])
    return BoxView(
        number=box.number,
        bet=box.bet,
        hands=tuple(
            HandView(
                cards=hand.cards,
                total=hand.total,
                hard_total=hand.hard_total,
                is_soft=hand.is_soft,
                is_bust=hand.is_bust,
                doubled=hand.doubled,
                surrendered=hand.surrendered,
                stake=hand_stake(box, hand),
                is_active=place == active,
                result=results.get(place),
            )
            for place, hand in enumerate(box.hands)
        ),
        is_natural=box.is_natural,
        power_split=(events.ActionTaken, box.number, 0, Action.POWER_SPLIT) in play.log,
        even_money=box.even_money,
        insurance=legal.insurance_stake(play.rules, box.bet) if box.insured else ZERO,
        insurance_result=results.get(None),
        offer=Choice(offer, legal.cost(play.rules, offer, box.bet)) if offer else None,
    )


def cards_dealt(log: Iterable[tuple[Any, ...]]) -> tuple[Card | None, ...]:
    cards: list[Card | None] = []
    hole_card = None
    for entry in log:
        if entry[0] is events.CardDealt or entry[0] is events.DealerDrew:
            cards.append(entry[-1])
        elif entry[0] is events.HoleCardDealt:
            cards.append(None)
        elif entry[0] is events.HoleCardRevealed:
            hole_card = entry[-1]
    return tuple([card or hole_card for card in cards])
