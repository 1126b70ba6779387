"""The value of each action at one decision, and the dealer's odds from what is shown."""

import numpy as np

from .._base.actions import Action
from .._base.errors import CardError
from .._options.rules import Rules
from .._round.engine import OFFER_PHASES, Phase
from .._rulebook import hand, payouts
from .._rulebook.dealer import ENDINGS, NATURAL
from .._rulebook.numbered import Floats, Numbered, numbered
from .._values.cards import Card
from ._cards_left import POINTS_FOR_DEALER, cards_left, points_in, refuse_short_shoe
from ._hand_values import NO_OTHERS, Hands, Layout, layout_of
from ._position import Position
from ._shoe_odds import NATURAL_AT, Supply
from ._whole_game import by_face


def _showing(
    game: Numbered, gone: tuple[Card, ...], shown: tuple[Card, ...]
) -> tuple[Floats, tuple[int, ...]]:
    """Count the faces left with the shown cards still in, and name the faces of those."""
    counts = by_face(game, cards_left(game.rules, (*gone, *shown)))
    # Where a card has no suit it is taken out evenly, and any face of its rank stands for it.
    alike = ([c for c in game.face_of if str(c).startswith(str(card))] for card in shown)
    column = tuple(game.face_of[cards[0]] for cards in alike)
    np.add.at(counts, list(column), 1)
    return counts, column


def _supply_at(game: Numbered, layout: Layout, position: Position) -> Supply:
    rules, own = game.rules, {card.value for card in position.cards}
    counts, column = _showing(game, (*position.gone, *position.cards), position.shown)
    hands = 1
    if layout.splits:
        pair_cards = counts[np.isin(game.face_values, list(own))].sum()
        hands = int(min(2 + pair_cards, rules.max_hands - position.hands_in_box + 1))
    needed = hands * layout.forest.most_points + POINTS_FOR_DEALER
    discards = None
    if points_in(cards_left(rules, position.gone)) < needed:
        full, left = (by_face(game, cards_left(rules, gone)) for gone in ((), position.discards))
        discards = full - left
    return Supply(game, counts, [column], position.bet, discards)


def value_decision(rules: Rules, position: Position) -> dict[Action, float]:
    game, states = numbered(rules), [position.state]
    if position.state not in game.numbers:  # It has doubled for less.
        game = numbered(rules, position.state)
    if partner := position.partner:
        states.append(partner)
        if hand.switch_offer(rules, *states):
            states += [hand.switched(rules, *states), hand.switched(rules, *states[::-1])]
    roots = tuple((game.numbers[state], ()) for state in states)
    layout = layout_of(game, roots, position.hands_in_box)
    supply = _supply_at(game, layout, position)
    hands, natural = Hands(layout, supply, None), supply.natural_chance(NO_OTHERS).item()
    if position.phase in OFFER_PHASES and position.phase is not Phase.SWITCH:
        return _offer_values(rules, position, hands, natural)
    goes_on = 1 - natural * supply.ends.item()
    _check_no_natural_is_possible(goes_on)
    values = {Action.DECLINE: hands.nets[:2].sum(), Action.SWITCH: hands.nets[2:].sum()}
    values |= {action: nets[0, 0] for action, nets in hands.values.items()}
    return {action: float(values[action] / goes_on) for action in position.legal_actions}


def _offer_values(
    rules: Rules, position: Position, hands: Hands, natural: float
) -> dict[Action, float]:
    """Value the box from before the peek, together with any partner."""
    played, ended = hands.nets[:, 0], hands.ended()[:2, 0, 0]
    declined = max(played[at : at + 2].sum() for at in range(0, len(played), 2)) + ended.sum()
    values = dict.fromkeys(position.legal_actions, float(declined))
    for action in values.keys() - {Action.INSURE, Action.DECLINE}:
        values[action] = float(hands.whole(action)[0, 0, 0] + played[1:2].sum() + ended[1:].sum())
    if Action.INSURE in values:
        stakes = [payouts.insured_share(rules, position.bet)]
        for chance, ending in ((natural, NATURAL), (1 - natural, ENDINGS[0])):
            result = payouts.insurance_result(ending)
            net = payouts.net_in_bets(rules, position.bet, result, stakes)
            values[Action.INSURE] += chance * net
    return values


def dealer_endings(
    rules: Rules, gone: tuple[Card, ...], shown: tuple[Card, ...], peeked: bool
) -> dict[str, float]:
    game = numbered(rules)
    counts, column = _showing(game, gone, shown)
    refuse_short_shoe(cards_left(rules, gone), 0)
    upcards = [(face,) for face in np.flatnonzero(counts).tolist()]
    supply = Supply(game, counts, [column] if shown else upcards)
    odds = supply.column_chances() @ supply.odds(NO_OTHERS)[0]
    odds /= odds.sum()
    if peeked:
        odds[NATURAL_AT] = 0
        _check_no_natural_is_possible(odds.sum())
    names = [
        "natural" if ending.is_natural else str(ending.total) + "+" * (ending is ENDINGS[-1])
        for ending in ENDINGS
    ]
    return dict(zip(names, abs(odds / odds.sum()).round(15).tolist(), strict=True))


def _check_no_natural_is_possible(chance: float) -> None:
    if chance < 1e-9:
        raise CardError("the dealer has peeked, yet every card left would make a natural")
