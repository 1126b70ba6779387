"""What the analysis is asked about, as hashable values that need no NumPy."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple, Protocol, TypeAlias, cast, runtime_checkable

from .._base.actions import Action
from .._base.errors import CardError, InputError, SettlementError
from .._round import retrace
from .._round.engine import Phase
from .._round.views import RoundView
from .._rulebook import hand as book
from .._rulebook.dealer import DealerState
from .._rulebook.hand import HandState
from .._rules.options import deck_of
from .._rules.rules import Rules
from .._things.cards import CARD_OF_VALUE, Card, CardLike, Cards
from .._things.hands import Hand, make_hand, read_ranks, read_upcard
from .._things.seen import Seen

# A chart's play for a hand with these legal actions, against each thing that the dealer may show.
Player: TypeAlias = Callable[[HandState, Sequence[DealerState], tuple[Action, ...]], list[Action]]


@runtime_checkable
class ChartLike(Hashable, Protocol):
    """What the analysis needs of a chart, which lives in the layer above."""

    def choose(self, hand: Hand, upcard: Card, legal_actions: Iterable[Action]) -> Action: ...


def player_of(chart: ChartLike) -> Player:
    """A Chart plays states. Anything else is asked about one hand of each state."""
    if hasattr(chart, "_play"):
        return cast(Player, chart._play)
    hands: dict[tuple[int, bool, int], tuple[Card, ...]] = {(0, False, 0): ()}
    for cards in (waiting := [hands[0, False, 0]]):
        for drawn in (make_hand((*cards, card)) for card in CARD_OF_VALUE.values()):
            shape = drawn.hard_total, drawn.is_soft, len(drawn.cards)
            if hands.setdefault(shape, drawn.cards) is drawn.cards and not drawn.is_bust:
                waiting.append(drawn.cards)

    def play(
        hand: HandState, shown: Sequence[DealerState], legal: tuple[Action, ...]
    ) -> list[Action]:
        values = [face.value for face in hand.opening]
        values += [hand.hard - sum(values)] * (hand.size == len(values) + 1)
        cards = Hand(values or hands[hand.hard, hand.soft, hand.size])
        return [chart.choose(cards, CARD_OF_VALUE[dealer.hard], legal) for dealer in shown]

    return play


class Position(NamedTuple):
    """One hand's decision."""

    phase: Phase
    state: HandState
    cards: tuple[Card, ...]
    shown: tuple[Card, ...]
    legal_actions: tuple[Action, ...]
    gone: tuple[Card, ...]  # Every other card that is known to have left the shoe,
    discards: tuple[Card, ...]  # and those of them that would come back if it ran out.
    hands_in_box: int = 1
    bet: Decimal | None = None  # Where rounding to the money unit is to be counted.


def read_gone(cards: Cards) -> tuple[Card, ...]:
    return tuple(sorted(read_ranks(cards), key=str))


def position_of_cards(
    rules: Rules, hand: Hand | Cards, upcard: CardLike, removed: Cards
) -> Position:
    cards, shown = read_ranks(hand), (read_upcard(upcard),)
    if len(cards) < 2:
        raise InputError(f"a hand has at least two cards, not {len(cards)}")
    state = retrace.with_cards(rules, HandState(), cards)
    actions = book.legal_actions(rules, state, book.setting(rules, DealerState.of(shown)))
    if not actions:
        ranks = " ".join(card.rank for card in cards)
        raise InputError(f"the hand {ranks} is finished, so it has no actions to value")
    gone, own = Counter(read_ranks(removed)), Counter([*cards, *shown])
    if isinstance(removed, Seen) and own <= Counter(read_ranks(removed.in_play)):
        gone -= own
    others = read_gone(gone)
    return Position(Phase.PLAYING, state, cards, shown, actions, others, others)


def position_of_view(rules: Rules, view: RoundView, removed: Cards) -> Position:
    box, hand = view.active_box, view.active_hand
    if box is None or hand is None:
        raise InputError("the round is over, so it has no actions to value")
    shown = DealerState.of(view.dealer.cards)
    table = book.setting(rules, shown, len(box.hands))
    try:
        starts = retrace.first_states(rules, box.hands, shown, box.power_split)
        start = next(state for state, held in zip(starts, box.hands, strict=True) if held.is_active)
        state = retrace.last_state(rules, start, hand, table)
    except SettlementError as error:
        raise InputError(f"the view is not of a round with these rules: {error}") from None
    allowed: Iterable[Action | None] = book.legal_actions(rules, state, table)
    if view.phase is Phase.EARLY_SURRENDER:
        allowed = book.early_surrender_offer(rules, state, shown), Action.DECLINE
    elif view.phase is Phase.INSURANCE:
        allowed = book.insurance_offer(rules, state, shown), Action.DECLINE
    if extra := set(view.legal_actions).difference(allowed):
        raise InputError(
            f"the view is not of a round with these rules: it offers the action '{min(extra)}', "
            "which they do not allow here"
        )
    seen = Counter(filter(None, view.cards_dealt)) - Counter([*hand.cards, *view.dealer.cards])
    earlier = _earlier(view, removed)
    return Position(
        view.phase,
        state,
        read_ranks(hand.cards),
        read_ranks(view.dealer.cards),
        view.legal_actions,
        read_gone([*seen.elements(), *earlier]),
        read_gone(earlier),
        len(box.hands),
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


def cards_left(rules: Rules, gone: Iterable[Card]) -> dict[Card, float]:
    """Count each card of the deck in the shoe once these have left it."""
    deck, ranks = deck_of(rules), Counter(card.rank for card in gone)
    suits = Counter(card.rank for card in deck)
    for rank, count in ranks.items():
        if count > (copies := rules.decks * suits[rank]):
            raise CardError(
                f"{rules.decks} deck(s) hold {copies} cards of rank {rank}, and {count} are given"
            )
    return {card: rules.decks - ranks[card.rank] / suits[card.rank] for card in deck}
