"""The answers to the public questions, once their input is checked."""

from decimal import Decimal

import numpy as np

from .._base.actions import Action
from .._base.errors import CardError, EmptyShoeError
from .._round.engine import OFFER_PHASES
from .._rulebook import payouts
from .._rulebook.dealer import ENDINGS
from .._rulebook.numbered import Floats, Numbered, numbered
from .._rules.rules import Rules
from .._things.cards import Card
from ._deal import Deal, counts_without, deal_layout, supplies
from ._hands import Hands, Layout, layout_of
from ._position import Player, Position, cards_left
from ._supply import NATURAL_AT, Supply

_POINTS_FOR_DEALER = 17


def _could_run_out(game: Numbered, counts: Floats, points_for_hands: int) -> bool:
    return bool(counts @ game.face_values < points_for_hands + _POINTS_FOR_DEALER)


def _refuse_short_shoe(game: Numbered, counts: Floats, points_for_hands: int) -> None:
    if _could_run_out(game, counts, points_for_hands):
        raise EmptyShoeError("too few cards are left: the shoe could run out during the round")


def expected_net(
    rules: Rules, player: Player | None, gone: tuple[Card, ...], bet: Decimal | None
) -> float:
    game = numbered(rules)
    counts = counts_without(game, gone)
    _refuse_short_shoe(game, counts, rules.max_hands * deal_layout(game).forest.most_points)
    return sum(Deal(supply, player).net() for supply in supplies(game, counts, bet))


def _supply_at(game: Numbered, layout: Layout, position: Position) -> Supply:
    out = (*position.gone, *position.cards)
    counts = counts_without(game, out)
    cards_left(game.rules, (*out, *position.shown))
    hands = 1
    if layout.splits:
        pair_cards = sum(
            counts[game.face_values == v].sum() for v in {c.value for c in position.cards}
        )
        hands = int(min(2 + pair_cards, game.rules.max_hands - position.hands_in_box + 1))
    points = hands * layout.forest.most_points - sum(card.value for card in position.cards)
    discards = None
    if _could_run_out(game, counts, points):
        discards = counts_without(game) - counts_without(game, position.discards)
    shown = tuple(sorted(game.face_number(card) for card in position.shown))
    return Supply(game, counts, [shown], position.bet, discards)


def value_decision(rules: Rules, position: Position) -> dict[Action, float]:
    game = numbered(rules)
    layout = layout_of(game, ((game.numbers[position.state], ()),), position.hands_in_box)
    supply = _supply_at(game, layout, position)
    hands = Hands(layout, supply, None)
    natural = supply.natural_chance(layout.keys).item()
    if position.phase not in OFFER_PHASES:
        goes_on = 1 - natural * supply.ends.item()
        _check_no_natural_is_possible(goes_on)
        return {action: hands.values[action].item() / goes_on for action in position.legal_actions}
    values = {}
    for action in position.legal_actions:
        is_for_box = action in (Action.INSURE, Action.DECLINE)
        values[action] = (hands.declined if is_for_box else hands.whole(action)).item()
    if Action.INSURE in values:
        stakes = [payouts.insured_share(rules, position.bet)]
        for chance, ending in ((natural, ENDINGS[NATURAL_AT]), (1 - natural, ENDINGS[0])):
            result = payouts.insurance_result(ending)
            values[Action.INSURE] += chance * payouts.net_in_bets(
                rules, result, stakes, position.bet
            )
    return values


def dealer_endings(
    rules: Rules, gone: tuple[Card, ...], shown: tuple[Card, ...], peeked: bool
) -> dict[str, float]:
    game = numbered(rules)
    counts, odds = counts_without(game, gone), np.zeros(len(ENDINGS))
    cards_left(rules, (*gone, *shown))
    _refuse_short_shoe(game, counts, 0)
    column = tuple(sorted(game.face_number(card) for card in shown))
    for supply in [Supply(game, counts, [column])] if shown else supplies(game, counts):
        odds += supply.column_chances() @ supply.odds(np.zeros(1, dtype=np.int64))[0]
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
