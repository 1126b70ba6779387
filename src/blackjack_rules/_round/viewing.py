"""Making a round's public values, its hands, boxes and views, from its state.

Totals always come from the cards. A hand's state forgets what no rule can ask about.
"""

from functools import lru_cache

from .._base.records import FrozenMap, new
from .._rulebook.hand import Origin, Status
from .._things.boxes import Box, make_box
from .._things.hands import PlayerHand, count, make_hand
from .._things.money import ZERO
from .choices import Choice, choices_of, default_action
from .engine import Play
from .events import hand_ids
from .phases import OFFER_PHASES, Phase
from .settlement import Wager, WagerKind
from .views import BoxView, HandView, RoundView, SideBetView

# Looking a member up in its enum is slow before Python 3.12.
_SURRENDERED, _RESCUED, _EVEN_MONEY = Status.SURRENDERED, Status.RESCUED, Status.EVEN_MONEY
_POWER_SPLIT, _HAND = Origin.POWER_SPLIT, WagerKind.HAND

_dealers_hand = lru_cache(maxsize=256)(make_hand)  # At most decisions it is one of 52.


def phase_of(play: Play) -> Phase:
    return Phase.DEALING if play.receiver else play.phase


def _turns_of(play: Play, box: int) -> list[int]:
    """Return where a box's hands are among all the hands on the table."""
    turns = []
    for turn, (_, _, stake) in enumerate(play.hands):
        if stake.box == box:
            turns.append(turn)
    return turns


def _hand_id(play: Play, turn: int) -> int:
    """Return a hand's number in its box in order of making."""
    _, _, stake = play.hands[turn]
    return hand_ids(play.actions, stake.box)[_turns_of(play, stake.box).index(turn)]


def player_hand(play: Play, turn: int) -> PlayerHand:
    """Return one of the hands on the table, with what its player has done to it."""
    node, cards, stake = play.hands[turn]
    total, hard_total, is_soft, is_bust = count(cards)
    state, hand = node.state, new(PlayerHand)
    hand.__attrs_init__(
        cards,
        total,
        hard_total,
        is_soft,
        is_bust,
        doubled=bool(stake.doubles),
        surrendered=state.status is _SURRENDERED,
        doubles=len(stake.doubles),
        doubled_for=stake.doubles if stake.is_for_less else (),
        rescued=state.status is _RESCUED,
        from_power_split=state.origin is _POWER_SPLIT and _hand_id(play, turn) == 1,
    )
    return hand


def box_of(play: Play, number: int) -> Box:
    turns = _turns_of(play, number)
    first_hand, _, _ = play.hands[turns[0]]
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
        dealt=sides[0].dealt if sides and (is_switched or len(turns) > 2) else (),
    )


# A simulation makes a view for each decision, and passing the fields by name takes twice as long.


def view_round(play: Play) -> RoundView:
    boxes = []
    for number in play.bets:
        boxes.append(_view_box(play, number))
    node, _, stake = play.hands[play.turn]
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
        choices_of(play.graph, node, stake, play.bets[stake.box], legal),
        default_action(legal),
        tuple(play.cards),
        play.settlement,
        play.discards_shuffled,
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
    first_hand, _, _ = play.hands[turns[0]]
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
    node, cards, stake = play.hands[turn]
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
