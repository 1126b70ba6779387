"""A round as a player may see it. Send these to clients, never the round.

Totals always come from the cards, since a hand's state forgets what no rule can ask about.
"""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, cast

import attrs

from .._base.records import FrozenMap, Record, built, new
from .._rulebook.dealer import is_push_22
from .._rulebook.hand import Origin, Status
from .._rulebook.payouts import Outcome
from .._values.actions import Action
from .._values.boxes import Box, make_box
from .._values.cards import Card
from .._values.dicts import Sendable, to_plain
from .._values.hands import Hand, PlayerHand, count, make_hand
from .._values.money import ZERO
from ..wire import RoundViewDict
from .bets import partner_of
from .engine import OFFER_PHASES, Phase, Play
from .events import hand_ids
from .wagers import Choice, Settlement, Wager, WagerKind, choices_of, default_action


@attrs.frozen(slots=False)
class HandView(PlayerHand):
    """A :class:`PlayerHand`, with its stake and its place in the round."""

    stake: Decimal
    """What is staked on the hand, a double included."""
    is_active: bool
    """Whether it is this hand's turn."""
    result: Wager | None
    """What became of the hand, once the round is over."""
    free: Decimal = ZERO
    """What the house has staked on the hand, for free doubles and splits."""
    hand_id: int = 0
    """The hand's id in its box, which never changes.

    The first hand is 0, and each hand that a split adds takes the next number.
    """


@attrs.frozen(slots=False)
class SideBetView(Record):
    """A side bet in play."""

    name: str
    """Its name in the rules."""
    stake: Decimal
    """What is staked on it."""
    result: Wager | None
    """What became of the bet, once it is decided. Most are decided straight after the deal."""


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
    """Whether the box was dealt a natural: an ace and a ten-value card."""
    power_split: bool
    """Whether the box made a Power Split."""
    even_money: bool
    """Whether the box took even money."""
    insurance: Decimal
    """The insurance stake, or 0."""
    insurance_result: Wager | None
    """What became of the insurance, once the round is over."""
    offer: Choice | None
    """An offer, such as insurance, that the box has yet to answer in this phase.

    It is shown even before the box's turn, and even if the player cannot afford it. At a table,
    :meth:`Table.can_accept_offers` says whether they can.
    """
    switched: bool = False
    """Whether the box swapped second cards with its partner."""
    side_bets: tuple[SideBetView, ...] = ()
    """The box's side bets, in order of name."""

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        super().__setstate__(state)
        if "switched" not in state:  # Release 1.0 gave hands no ids.
            for place, hand in enumerate(self.hands):
                vars(hand)["hand_id"] = place


@attrs.frozen(slots=False)
class RoundView(Sendable):
    """All that a player may see of a round."""

    step: int
    """The step to send back with an action, so that a double click acts once.

    Inside a table's view, this is the table's step and not the round's.
    """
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
    """Whether the dealer's face-up cards are a natural."""
    hole_card_down: bool
    """Whether the dealer also has a card face down."""
    legal_actions: tuple[Action, ...]
    """What the active hand may do."""
    choices: tuple[Choice, ...]
    """The legal actions with their costs."""
    default_action: Action | None
    """The action that stakes nothing more, for a player who has walked away."""
    cards_dealt: tuple[Card | None, ...]
    """Every card of the round, in the order that it left the shoe.

    A card that was burned, or is still face down, is ``None``.
    """
    settlement: Settlement | None
    """What the round pays, once it is over."""
    discards_shuffled: bool = False
    """Whether the shoe ran out in this round, so that earlier rounds' cards are back in it."""
    dealer_has_push_22: bool = attrs.field()
    """Whether the dealer has 22 in a game where that pushes, and so has not bust."""

    @dealer_has_push_22.default
    def _a_hand_pushed_on_22(self) -> bool:
        """A view that was pickled without the field has only its results to go by."""
        wagers = self.settlement.wagers if self.settlement else ()
        return any(wager.outcome is Outcome.PUSH_22 for wager in wagers)

    @property
    def active_box(self) -> BoxView | None:
        """The box whose turn it is, or ``None`` when no one has a decision to make."""
        return next((box for box in self.boxes if any(hand.is_active for hand in box.hands)), None)

    @property
    def active_hand(self) -> HandView | None:
        """The hand whose turn it is, or ``None`` when no one has a decision to make."""
        for box in self.boxes:
            for hand in box.hands:
                if hand.is_active:
                    return hand
        return None

    def to_dict(self) -> RoundViewDict:
        """Return the fields, ready for :func:`json.dumps`. Cards and amounts are text."""
        return cast(RoundViewDict, to_plain(self))

    def to_svg(self) -> str:
        """Return a picture of the round as one ``<svg>`` element, to save or to put in a page.

        The picture shows only what the view holds, so it is safe to send to a player. A notebook
        draws it without this call. The words are in English, and the look may change in any
        release.
        """
        from .picture import round_svg

        return round_svg(self.to_dict())

    def _repr_svg_(self) -> str:
        return self.to_svg()


# Looking a member up in its enum is slow before Python 3.12.
_SURRENDERED, _RESCUED, _EVEN_MONEY = Status.SURRENDERED, Status.RESCUED, Status.EVEN_MONEY
_POWER_SPLIT, _HAND = Origin.POWER_SPLIT, WagerKind.HAND

_dealers_hand = lru_cache(maxsize=256)(make_hand)  # At most decisions it is one of 52.


def phase_of(play: Play) -> Phase:
    return Phase.DEALING if play.receiver else play.phase


def _turns_of(play: Play, box: int) -> list[int]:
    """Return where a box's hands are among all the hands on the table."""
    turns = []
    for turn, held in enumerate(play.hands):
        if held.stake.box == box:
            turns.append(turn)
    return turns


def _hand_id(play: Play, turn: int) -> int:
    """Return a hand's number in its box in order of making."""
    box = play.hands[turn].stake.box
    return hand_ids(play.actions, box)[_turns_of(play, box).index(turn)]


def player_hand(play: Play, turn: int) -> PlayerHand:
    """Return one of the hands on the table, with what its player has done to it."""
    held = play.hands[turn]
    if fields := held.node.shown:
        fields = fields.copy()
        fields["cards"] = held.cards
        return built(PlayerHand, fields)
    state, stake, hand = held.node.state, held.stake, new(PlayerHand)
    hand.__attrs_init__(
        held.cards,
        *count(held.cards),
        doubled=bool(stake.doubles),
        surrendered=state.status is _SURRENDERED,
        doubles=len(stake.doubles),
        doubled_for=stake.doubles if stake.is_for_less else (),
        rescued=state.status is _RESCUED,
        from_power_split=state.origin is _POWER_SPLIT and _hand_id(play, turn) == 1,
    )
    # Most decisions are on a hand that has only hit. Its state has not yet forgotten a total, so
    # every hand that reaches that state shows the same, but for its cards.
    if state.status is Status.OPEN and not (state.is_split or stake.doubles):
        held.node.shown = vars(hand).copy()
    return hand


def box_of(play: Play, number: int) -> Box:
    turns = _turns_of(play, number)
    first_hand = play.hands[turns[0]].node
    sides = [side for side in play.side_wagers if side.stake.box == number]
    insurance, is_switched = play.insurance.get(number), number in play.switched
    return make_box(
        number,
        play.bets[number],
        tuple([player_hand(play, turn) for turn in turns]),
        insured=bool(insurance),
        even_money=first_hand.state.status is _EVEN_MONEY,
        insured_for=insurance.amount if insurance and insurance.is_for_less else None,
        switched=is_switched,
        side_bets=FrozenMap((str(side.stake.name), side.stake.amount) for side in sides),
        dealt=_dealt_for_side_bets(play, number) if is_switched or len(turns) > 2 else (),
    )


def _dealt_for_side_bets(play: Play, box: int) -> tuple[Card, ...]:
    """Return a box's two cards as dealt, if a side bet of its own or its partner's needs them."""
    for side in play.side_wagers:
        if side.stake.box == box:
            return side.dealt
        if side.partners and side.stake.box == partner_of(play.rules, box):
            return side.partners
    return ()


# A simulation makes a view for each decision, and passing the fields by name takes twice as long.


def view_round(play: Play) -> RoundView:
    boxes = []
    for number in play.bets:
        boxes.append(_view_box(play, number))
    active = play.hands[play.turn]
    step, legal = len(play.step_starts), play.legal_actions
    is_over, hole_card_down = play.settlement is not None, play.hole_place is not None
    return RoundView(
        step,
        phase_of(play),
        is_over,
        play.is_void,
        tuple(boxes),
        _dealers_hand(play.dealer_cards),
        play.dealer.ending.is_natural,
        hole_card_down,
        legal,
        choices_of(play.graph, active.node, active.stake, play.bets[active.stake.box], legal),
        default_action(legal),
        tuple(play.cards),
        play.settlement,
        play.discards_shuffled,
        is_over and is_push_22(play.rules, play.dealer.ending),
    )


def _view_box(play: Play, number: int) -> BoxView:
    turns, paid = _turns_of(play, number), play.paid_so_far()
    hands: list[HandView] = []
    for turn in turns:
        result = _result(paid, number, _HAND, hand=len(hands)) if paid else None
        hands.append(_view_hand(play, turn, result))
    side_bets = []
    for side in play.side_wagers:
        if side.stake.box == number:
            result = _result(paid, number, side.stake.kind, name=side.stake.name)
            side_bets.append(SideBetView(str(side.stake.name), side.stake.amount, result))
    insurance, insurance_result = ZERO, None
    if insured := play.insurance.get(number):
        insurance, insurance_result = insured.amount, _result(paid, number, insured.kind)
    first_hand = play.hands[turns[0]].node
    power_split = first_hand.state.origin is _POWER_SPLIT
    even_money = first_hand.state.status is _EVEN_MONEY
    offer = _open_offer(play, turns[0]) if play.phase in OFFER_PHASES else None
    switched = number in play.switched
    return BoxView(
        number,
        play.bets[number],
        tuple(hands),
        first_hand.is_natural,
        power_split,
        even_money,
        insurance,
        insurance_result,
        offer,
        switched,
        tuple(side_bets),
    )


def _view_hand(play: Play, turn: int, result: Wager | None) -> HandView:
    held = play.hands[turn]
    node, cards, stake = held.node, held.cards, held.stake
    total, hard_total, is_soft, is_bust = count(cards)
    state, view = node.state, new(HandView)
    hand_id = _hand_id(play, turn) if node.is_split else 0
    HandView.__init__(
        view,
        cards,
        total,
        hard_total,
        is_soft,
        is_bust,
        doubled=bool(stake.doubles),
        surrendered=state.status is _SURRENDERED,
        stake=stake.amount,
        is_active=turn == play.turn and bool(play.legal_actions),
        result=result,
        free=stake.free,
        hand_id=hand_id,
        doubles=len(stake.doubles),
        doubled_for=stake.doubles if stake.is_for_less else (),
        rescued=state.status is _RESCUED,
        from_power_split=state.origin is _POWER_SPLIT and hand_id == 1,
    )
    return view


def _open_offer(play: Play, turn: int) -> Choice | None:
    """Return the offer that a box has still to answer in this phase."""
    if not play.legal_actions or turn < play.turn:
        return None
    offer = play.offer(play.phase, turn)
    return play.choice(offer, turn) if offer else None


def _result(
    paid: tuple[Wager, ...],
    box: int,
    kind: WagerKind,
    hand: int | None = None,
    name: str | None = None,
) -> Wager | None:
    """Return what became of a wager, if it has been decided."""
    for wager in paid:
        if (wager.box, wager.kind, wager.hand, wager.name) == (box, kind, hand, name):
            return wager
    return None
