"""Making a round's public values, its hands, boxes and views, from its state."""

from decimal import Decimal
from functools import lru_cache
from typing import Any

from .._base.records import FrozenMap, built
from .._rulebook.graph import HandNode
from .._rulebook.hand import Origin, Status
from .._things.boxes import Box, make_box
from .._things.hands import PlayerHand, make_hand, make_player_hand
from .._things.money import ZERO
from .choices import choices_of, default_action
from .engine import Held, Play
from .events import hand_ids
from .phases import OFFER_PHASES, Phase
from .settlement import Stake, Wager, WagerKind
from .views import BoxView, HandView, RoundView, SideBetView

_GIVING_UP = {Status.SURRENDERED: "surrendered", Status.RESCUED: "rescued"}
_HAND, _EVEN_MONEY, _POWER_SPLIT = WagerKind.HAND, Status.EVEN_MONEY, Origin.POWER_SPLIT

_dealers_hand = lru_cache(maxsize=256)(make_hand)


def phase_of(play: Play) -> Phase:
    return Phase.DEALING if play.receiver else play.phase


def _flags(held: Held, hand_id: int) -> dict[str, Any]:
    """Return those of a hand's flags that are set."""
    (node, _, stake), flags = held, dict[str, Any]()
    if stake.doubles:
        flags.update(doubled=True, doubles=len(stake.doubles))
        flags["doubled_for"] = stake.doubles if stake.is_for_less else ()
    if node.state.status in _GIVING_UP:
        flags[_GIVING_UP[node.state.status]] = True
    if hand_id == 1 and node.state.origin is _POWER_SPLIT:
        flags["from_power_split"] = True
    return flags


def _hands_of(play: Play, box: int) -> list[tuple[int, int]]:
    """Return the turn and the id of each of a box's hands."""
    if len(play.hands) == 1:
        return [(0, 0)]
    turns = [turn for turn, held in enumerate(play.hands) if held[2].box == box]
    if len(turns) == 1:
        return [(turns[0], 0)]
    return list(zip(turns, hand_ids(play.actions, box), strict=True))


def active_hand(play: Play) -> PlayerHand:
    held = node, cards, stake = play.hands[play.turn]
    if play.hands_in_box == 1 and not stake.doubles:  # It has no flag, and nor do most.
        fields = node.plain_fields.copy()
        fields["cards"] = cards
        return built(PlayerHand, fields)
    return make_player_hand(cards, _flags(held, _hands_of(play, stake.box)[play.place][1]))


def box_of(play: Play, number: int) -> Box:
    held = [(play.hands[turn], hand_id) for turn, hand_id in _hands_of(play, number)]
    sides = [side for side in play.side_wagers if side.stake.box == number]
    insurance, is_switched = play.insurance.get(number), number in play.switched
    return make_box(
        number,
        play.bets[number],
        tuple([make_player_hand(hand[1], _flags(hand, hand_id)) for hand, hand_id in held]),
        insured=bool(insurance),
        even_money=held[0][0][0].state.status is _EVEN_MONEY,
        insured_for=insurance.amount if insurance and insurance.is_for_less else None,
        switched=is_switched,
        side_bets=FrozenMap((str(side.stake.name), side.stake.amount) for side in sides),
        dealt=sides[0].dealt if sides and (is_switched or len(held) > 2) else (),
    )


def view_round(play: Play) -> RoundView:
    legal, results = play.legal_actions, {}
    if play.settlement or play.side_wagers:
        results = {(w.box, w.kind, w.hand, w.name): w for w in play.paid_so_far()}
    boxes, (node, _, stake) = [], play.hands[play.turn]
    for number in play.bets:
        boxes.append(_view_box(play, number, results))
    fields = {
        "step": len(play.step_starts),
        "phase": phase_of(play),
        "is_over": play.settlement is not None,
        "is_void": play.is_void,
        "boxes": tuple(boxes),
        "dealer": _dealers_hand(play.dealer_cards),
        "dealer_has_natural": play.dealer.ending.is_natural,
        "hole_card_down": play.hole_place is not None,
        "legal_actions": legal,
        "choices": choices_of(play.graph, node, stake, play.bets[stake.box], legal),
        "default_action": default_action(legal),
        "cards_dealt": tuple(play.cards),
        "settlement": play.settlement,
        "discards_shuffled": play.discards_shuffled,
    }
    return built(RoundView, fields)


def _view_box(play: Play, number: int, results: dict[Any, Wager]) -> BoxView:
    hands, turns = [], _hands_of(play, number)
    for place, (turn, hand_id) in enumerate(turns):
        node, cards, stake = held = play.hands[turn]
        fields = _fixed_hand_fields(node, stake).copy()
        fields["cards"] = cards
        fields["is_active"] = turn == play.turn and bool(play.legal_actions)
        if hand_id:
            fields.update(_flags(held, hand_id), hand_id=hand_id)
        if results:
            fields["result"] = results.get((number, _HAND, place, None))
        hands.append(built(HandView, fields))
    first = turns[0][0]
    fields = _fixed_box_fields(play.hands[first][0], number, play.bets[number]).copy()
    fields["hands"], fields["switched"] = tuple(hands), number in play.switched
    if play.phase in OFFER_PHASES and play.legal_actions and first >= play.turn:
        offer = play.offer(play.phase, first)
        fields["offer"] = offer and play.choice(offer, first)
    if insurance := play.insurance.get(number):
        fields["insurance"] = insurance.amount
        fields["insurance_result"] = results.get((number, WagerKind.INSURANCE, None, None))
    if play.side_wagers:
        fields["side_bets"] = tuple(
            SideBetView(name, amount, results.get((box, WagerKind.SIDE_BET, None, name)))
            for (box, name), amount in play.side_bets.items()
            if box == number
        )
    return built(BoxView, fields)


@lru_cache(maxsize=4096)
def _fixed_hand_fields(node: HandNode, stake: Stake) -> dict[str, Any]:
    """Return the fields of a hand's view that its state and its stake decide."""
    own = {"stake": stake.amount, "is_active": False, "result": None, "free": stake.free}
    return {**node.plain_fields, **_flags((node, (), stake), 0), **own, "hand_id": 0}


@lru_cache(maxsize=4096)
def _fixed_box_fields(first_hand: HandNode, number: int, bet: Decimal) -> dict[str, Any]:
    """Return the fields of the view of a box with no offer, insurance or side bet."""
    state = first_hand.state
    flags = state.is_natural, state.origin is _POWER_SPLIT, state.status is _EVEN_MONEY
    return vars(BoxView(number, bet, (), *flags, ZERO, None, None))
