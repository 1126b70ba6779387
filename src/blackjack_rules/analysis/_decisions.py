"""The value of each action at one decision, and the dealer's odds from one upcard."""

from fractions import Fraction

import numpy as np

from .._model.actions import Action
from .._model.cards import Card
from .._model.errors import CardError
from .._model.hands import make_player_hand
from .._play import legal
from .._play.engine import OFFERS, Phase
from .._play.settlement import WagerKind, insurance_outcome
from .._rules.rules import Rules
from ._counts import key_of
from ._dealer import ENDINGS, NATURAL, dealer_hands
from ._game import Game, box_of, unit_return
from ._hands import HandValues, Plan, cell
from ._lattice import lattice
from ._openings import Openings
from ._position import Position
from ._splits import Splits


def value_decision(rules: Rules, position: Position) -> dict[Action, float]:
    game = Game(rules, position.gone, (position.upcard,), position.bet)
    if position.phase in OFFERS:
        values = _offer_values(game, position)
    else:
        goes_on = game.goes_on(np.array([key_of(position.cards)], dtype=np.int64)).item()
        _check_no_natural_is_possible(goes_on)
        weighted = _weighted_values(game, position, goes_on)
        values = {action: value / goes_on for action, value in weighted.items()}
    return {action: values[action] for action in position.legal_actions}


def _opening(game: Game, position: Position) -> Openings:
    hand = make_player_hand(position.cards)
    return Openings(game, None, [hand], lattice().holding(hand.cards), either_order=False)


def _offer_values(game: Game, position: Position) -> dict[Action, float]:
    """Value the whole box, before the peek."""
    opening = _opening(game, position)
    declined = opening.net(0, 0, may_surrender_early=False)
    odds = game.dealer(np.array([key_of(position.cards)], dtype=np.int64))[0, 0]
    values = {Action.DECLINE: declined}
    if Action.SURRENDER in position.legal_actions:
        values[Action.SURRENDER] = (opening.values[Action.SURRENDER] + opening.ended).item()
    if Action.EVEN_MONEY in position.legal_actions:
        values[Action.EVEN_MONEY] = odds @ game.nets(box_of(opening.hands[0], even_money=True))
    if Action.INSURE in position.legal_actions:
        outcomes = map(insurance_outcome, dealer_hands(game.rules).examples)
        nets = [unit_return(game.rules, WagerKind.INSURANCE, o, None) - 1 for o in outcomes]
        values[Action.INSURE] = declined + _insured_share(game) * (odds @ nets)
    return {action: float(value) for action, value in values.items()}


def _insured_share(game: Game) -> float:
    if game.bet is None:
        return float(legal.INSURED_SHARE)
    return float(Fraction(legal.insurance_stake(game.rules, game.bet)) / Fraction(game.bet))


def _weighted_values(game: Game, position: Position, goes_on: float) -> dict[Action, float]:
    cards = position.cards
    if position.phase is Phase.KEEP_OR_REPLACE:
        node, drawn = lattice().node(cards[:2]), cards[2].value - 1
        hands = HandValues(
            game, lattice().holding(cards[:2]) & (lattice().sizes <= 3), 0, Plan(None)
        )
        keep = hands.stand[lattice().children[node, drawn]].item()
        replace = hands.replacing(np.array([node]))[0, drawn].item()
        return {Action.KEEP: 2 * (keep - goes_on), Action.REPLACE: 2 * (replace - goes_on)}
    if len(cards) == 2 and position.hands_in_box == 1:
        return cell(_opening(game, position).values, 0, 0)
    hands = HandValues(game, lattice().holding(cards), 0, Plan(None))
    power_double = Action.POWER_DOUBLE in position.legal_actions
    values = cell(hands.first_actions([make_player_hand(cards)], [power_double]), 0, 0)
    if Action.SPLIT in position.legal_actions:
        split = Splits(game, None).value(
            cards, position.hands_in_box + 1, position.after_power_split
        )
        values[Action.SPLIT] = split.item()
    return values


def dealer_endings(
    rules: Rules, gone: tuple[Card, ...], upcards: tuple[Card, ...], peeked: bool
) -> dict[str, float]:
    game = Game(rules, gone, upcards)
    odds = [game.kinds[up] for up in game.upcards] @ game.dealer(np.zeros(1, dtype=np.int64))[0]
    if peeked:
        odds[NATURAL] = 0
        _check_no_natural_is_possible(odds.sum())
    return dict(zip(ENDINGS, abs(odds / odds.sum()).round(15).tolist(), strict=True))


def _check_no_natural_is_possible(chance: float) -> None:
    if chance < 1e-9:
        raise CardError("the dealer has peeked, yet every card left would make a natural")
