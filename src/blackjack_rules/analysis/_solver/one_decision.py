"""The value of each action at one decision, and the dealer's odds from what is shown."""

import numpy as np

from ..._base.errors import CardError, InputError
from ..._options.rules import Rules
from ..._round.engine import OFFER_PHASES, Phase
from ..._rulebook import hand, payouts
from ..._rulebook.dealer import ENDINGS, NATURAL, DealerState, Ending
from ..._rulebook.numbered import Floats, Numbered, numbered
from ..._values.actions import Action
from ..._values.cards import Card
from .._position import Position
from .._priced_policies import AnyPolicy, CardPolicy, accepts
from .._shoe.card_sets import NO_CARDS
from .._shoe.cards_left import POINTS_FOR_DEALER, cards_left, points_in, refuse_short_shoe
from .._shoe.shoe_odds import NATURAL_AT, ShoeOdds
from .hand_layout import HandLayout, StartingHand, layout_of
from .hand_values import HandValues
from .whole_game import by_face

# Places among the hands that are valued. Without a partner, all but the first are missing.
_OWN, _PARTNER = 0, slice(1, 2)
_AS_DEALT, _SWITCHED = slice(0, 2), slice(2, 4)


def _counts_and_column(
    game: Numbered, gone: tuple[Card, ...], shown: tuple[Card, ...]
) -> tuple[Floats, tuple[int, ...]]:
    """Count the faces left with the shown cards still in, and name the faces of those."""
    counts = by_face(game, cards_left(game.rules, (*gone, *shown)))
    # Where a card has no suit it is taken out evenly, and any face of its rank stands for it.
    alike = ([c for c in game.face_of if str(c).startswith(str(card))] for card in shown)
    column = tuple(game.face_of[cards[0]] for cards in alike)
    np.add.at(counts, list(column), 1)
    return counts, column


def _shoe_at(game: Numbered, layout: HandLayout, position: Position) -> ShoeOdds:
    """Return the shoe at a decision, with its discards if the round could use it up."""
    rules = game.rules
    counts, column = _counts_and_column(game, (*position.gone, *position.cards), position.shown)
    most_hands = 1
    if layout.splits:
        own_values = [card.value for card in position.cards]
        pair_cards = counts[np.isin(game.face_values, own_values)].sum()
        most_hands = int(min(2 + pair_cards, rules.max_hands - position.hands_in_box + 1))
    needed = most_hands * layout.trees.most_points + POINTS_FOR_DEALER
    discards = None
    if points_in(cards_left(rules, position.gone)) < needed:
        full_shoe = by_face(game, cards_left(rules, ()))
        discards = full_shoe - by_face(game, cards_left(rules, position.discards))
    return ShoeOdds(game, counts, [column], position.bet, discards)


def value_decision(
    rules: Rules, position: Position, policy: AnyPolicy | None
) -> dict[Action, float]:
    """Return the expected net of each legal action, with the policy's play or the best after it."""
    game, states = numbered(rules), [position.state]
    if position.state not in game.numbers:  # It has doubled for less.
        game = numbered(rules, position.state)
    if partner := position.partner:
        states.append(partner)
        if hand.switch_offer(rules, *states):
            states += [hand.switched(rules, *states), hand.switched(rules, *states[::-1])]
    is_before_peek = position.phase in OFFER_PHASES and position.phase is not Phase.SWITCH
    if is_before_peek and partner and policy:
        raise InputError(
            "policy= cannot value an offer that comes before a switch: leave it out here, or ask "
            "at the switch or later"
        )
    layout = _layout(game, states, position)
    shoe = _shoe_at(game, layout, position)
    natural = shoe.natural_chance(NO_CARDS).item()
    held = tuple(card.value for card in position.cards)
    if is_before_peek:
        return _offer_values(position, policy, HandValues(layout, shoe, policy, held), natural)
    passes_peek = 1 - natural * shoe.peeks.item()
    _check_no_natural_is_possible(passes_peek)
    if position.phase is Phase.SWITCH:
        if isinstance(policy, CardPolicy):
            played = np.array([_net_alone(position, policy, shoe, state) for state in states])
        else:
            played = HandValues(layout, shoe, policy).nets
        nets = {Action.DECLINE: played[_AS_DEALT].sum(), Action.SWITCH: played[_SWITCHED].sum()}
    else:
        hands = HandValues(layout, shoe, policy, held, any_first_action=True)
        nets = {action: by_hand[_OWN].item() for action, by_hand in hands.by_action.items()}
    # The player now knows that the peek did not end the round.
    return {action: float(nets[action] / passes_peek) for action in position.legal_actions}


def _layout(game: Numbered, states: list[hand.HandState], position: Position) -> HandLayout:
    starting = tuple(StartingHand(game.numbers[state], faces=()) for state in states)
    return layout_of(game, starting, position.hands_in_box)


def _net_alone(
    position: Position, policy: CardPolicy, shoe: ShoeOdds, state: hand.HandState
) -> float:
    """Play a two-card hand in trees of its own, so that a policy can be told its cards."""
    held = tuple(face.value for face in state.opening)
    return float(HandValues(_layout(shoe.game, [state], position), shoe, policy, held).nets.item())


def _offer_values(
    position: Position, policy: AnyPolicy | None, hands: HandValues, natural: float
) -> dict[Action, float]:
    """Value the box from before the peek, together with any partner."""
    rules, played, peeked = hands.shoe.game.rules, hands.nets.ravel(), hands.peek_nets().ravel()
    best_played = played[_AS_DEALT].sum()
    if played[_SWITCHED].size:
        best_played = max(best_played, played[_SWITCHED].sum())
    declined = float(best_played + peeked[_AS_DEALT].sum())

    def value_of(answer: Action) -> float:
        if answer is Action.DECLINE:
            return declined
        if answer is Action.INSURE:
            return declined + _insurance_net(rules, position, natural)
        own = hands.offer_nets(answer)[_OWN].item()
        return float(own + played[_PARTNER].sum() + peeked[_PARTNER].sum())

    values = {answer: value_of(answer) for answer in position.legal_actions}
    if policy and position.phase is Phase.EARLY_SURRENDER:  # It may go on to insure.
        shown = DealerState.of(position.shown)
        offer = hand.insurance_offer(rules, position.state, shown)
        if offer and accepts(policy, offer, position.state, shown):
            values[Action.DECLINE] = value_of(offer)
    return values


def _insurance_net(rules: Rules, position: Position, natural: float) -> float:
    stakes = [payouts.insured_share(rules, position.bet)]
    return sum(
        chance * payouts.net_in_bets(rules, position.bet, payouts.insurance_result(ending), stakes)
        for chance, ending in ((natural, NATURAL), (1 - natural, ENDINGS[0]))
    )


def dealer_endings(
    rules: Rules, gone: tuple[Card, ...], shown: tuple[Card, ...], peeked: bool
) -> dict[str, float]:
    """Return the chance of each of the dealer's endings, by its name."""
    game = numbered(rules)
    counts, column = _counts_and_column(game, gone, shown)
    refuse_short_shoe(cards_left(rules, gone), 0)
    upcards = [(face,) for face in np.flatnonzero(counts).tolist()]
    shoe = ShoeOdds(game, counts, [column] if shown else upcards)
    odds = shoe.column_chances() @ shoe.dealer_odds(NO_CARDS)[0]
    odds /= odds.sum()
    if peeked:
        odds[NATURAL_AT] = 0
        _check_no_natural_is_possible(odds.sum())
    chances = abs(odds / odds.sum()).round(15)  # Rounding errors can leave a 0 just below it.
    return dict(zip(map(_name_of, ENDINGS), chances.tolist(), strict=True))


def _name_of(ending: Ending) -> str:
    if ending.is_natural:
        return "natural"
    return f"{ending.total}+" if ending is ENDINGS[-1] else str(ending.total)


def _check_no_natural_is_possible(chance: float) -> None:
    if chance < 1e-9:
        raise CardError("the dealer has peeked, yet every card left would make a natural")
