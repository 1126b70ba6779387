"""What the analysis is asked about, as hashable values that need no NumPy."""

from collections import Counter
from collections.abc import Hashable, Iterable
from decimal import Decimal
from typing import Protocol, runtime_checkable

import attrs

from .._model.actions import Action
from .._model.boxes import make_box
from .._model.cards import CARD_OF_RANK, Card, CardLike, Cards, Suit
from .._model.errors import CardError, EmptyShoeError, InputError
from .._model.hands import Hand, make_hand, make_player_hand, read_ranks, read_upcard
from .._model.seen import Seen
from .._play import legal
from .._play.engine import OFFERS, Phase
from .._play.views import BoxView, RoundView
from .._rules.rules import Rules

# What a hand can take from the shoe, counting aces as 1.
_MOST_POINTS_BY_HITTING = 21 + 10
_POINTS_FOR_DEALER = 17


@runtime_checkable
class ChartLike(Hashable, Protocol):
    """What the analysis needs of a chart, which lives in the layer above."""

    def choose(self, hand: Hand, upcard: Card, legal_actions: Iterable[Action]) -> Action: ...


@attrs.frozen
class Position:
    """One hand's decision."""

    phase: Phase
    cards: tuple[Card, ...]
    upcard: Card
    legal_actions: tuple[Action, ...]
    gone: tuple[Card, ...]  # Every other card that is known to have left the shoe.
    hands_in_box: int = 1
    after_power_split: bool = False
    bet: Decimal | None = None  # Where rounding to the money unit is to be counted.


def read_gone(cards: Cards) -> tuple[Card, ...]:
    return tuple(sorted(read_ranks(cards), key=lambda card: card.rank))


def position_of_cards(
    rules: Rules, cards: Hand | Cards, upcard: CardLike, removed: Cards
) -> Position:
    hand, shown = make_hand(read_ranks(cards)), read_upcard(upcard)
    if len(hand.cards) < 2:
        raise InputError(f"a hand has at least two cards, not {len(hand.cards)}")
    actions = legal.playing_actions(rules, hand, shown)
    if not actions:
        ranks = " ".join(card.rank for card in hand.cards)
        raise InputError(f"the hand {ranks} is finished, so it has no actions to value")
    gone, own = Counter(read_ranks(removed)), Counter([*hand.cards, shown])
    if isinstance(removed, Seen) and own <= Counter(read_ranks(removed.in_play)):
        gone -= own
    return Position(Phase.PLAYING, hand.cards, shown, actions, read_gone(gone))


def position_of_view(rules: Rules, view: RoundView, removed: Cards) -> Position:
    box, hand = view.active_box, view.active_hand
    if box is None or hand is None:
        raise InputError("the round is over, so it has no actions to value")
    upcard = view.dealer.cards[0]
    _check_rules(rules, view, hand, box)
    seen = Counter(card for card in view.cards_dealt if card) - Counter([*hand.cards, upcard])
    return Position(
        view.phase,
        read_ranks(hand.cards),
        read_upcard(upcard),
        view.legal_actions,
        read_gone([*seen.elements(), *_earlier(view, removed)]),
        len(box.hands),
        box.power_split,
        box.bet if rules.money_unit else None,
    )


def _earlier(view: RoundView, removed: Cards) -> tuple[Card, ...]:
    """Return those of the removed cards that are out of the shoe and not in the view."""
    cards = read_ranks(removed)
    if view.discards_shuffled:
        return ()
    counted = read_ranks(removed.in_play) if isinstance(removed, Seen) else ()
    is_this_round = counted == read_ranks(filter(None, view.cards_dealt))[: len(counted)]
    return cards[: len(cards) - len(counted) * is_this_round]


def _check_rules(rules: Rules, view: RoundView, hand: Hand, box: BoxView) -> None:
    """Refuse a view with an action that these rules would not have allowed."""
    upcard, asked = view.dealer.cards[0], set(view.legal_actions)
    if view.phase is Phase.KEEP_OR_REPLACE:
        asked, hand = {Action.POWER_DOUBLE}, make_hand(hand.cards[:2])
    allowed: Iterable[Action | None]
    if view.phase in OFFERS:
        dealt = make_box(box.number, box.bet, (make_player_hand(hand.cards),))
        allowed = OFFERS[view.phase](rules, dealt, upcard), Action.DECLINE
    else:
        allowed = legal.playing_actions(rules, hand, upcard, len(box.hands), box.power_split)
    if extra := asked.difference(allowed):
        raise InputError(
            f"the view is not of a round with these rules: it offers the action '{min(extra)}', "
            "which they do not allow here"
        )


def most_hands(rules: Rules, position: Position) -> int:
    """Return the most hands that the active one can still become."""
    hand, in_box = make_hand(position.cards), position.hands_in_box
    actions = legal.playing_actions(
        rules, hand, position.upcard, in_box, position.after_power_split
    )
    if not {Action.SPLIT, Action.POWER_SPLIT}.intersection(actions):
        return 1
    left = cards_left(rules, (*position.gone, *hand.cards, position.upcard))
    pair_cards = (
        n for card, n in left.items() if any(legal.is_pair(rules, card, own) for own in hand.cards)
    )
    return min(2 + sum(pair_cards), rules.max_hands - in_box + 1)


def cards_left(rules: Rules, gone: Iterable[Card]) -> Counter[Card]:
    """Count each rank in the shoe once these cards have left it."""
    copies = rules.decks * len(Suit)
    left = Counter(dict.fromkeys(CARD_OF_RANK.values(), copies))
    left.subtract(gone)
    for card, count in left.items():
        if count < 0:
            raise CardError(
                f"{rules.decks} deck(s) hold {copies} cards of rank {card.rank}, "
                f"and {copies - count} are given"
            )
    return left


def check_shoe(rules: Rules, gone: Iterable[Card], in_play: Iterable[Card], hands: int) -> None:
    """Refuse cards that the decks do not hold, and a shoe that could run out."""
    gone = list(gone)
    cards_left(rules, [*gone, *in_play])
    points = sum(card.value * count for card, count in cards_left(rules, gone).items())
    per_hand = max([_MOST_POINTS_BY_HITTING, *(total + 20 for total in rules.power_double_totals)])
    if points < hands * per_hand + _POINTS_FOR_DEALER:
        raise EmptyShoeError("too few cards are left: the shoe could run out during the round")
