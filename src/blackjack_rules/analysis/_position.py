"""The decision that the analysis is asked about, as a hashable value that needs no NumPy."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from .._base.errors import CardError, InputError, SettlementError
from .._options.rules import Rules
from .._round.bets import partner_of
from .._round.engine import OFFER_PHASES, Phase
from .._round.views import BoxView, RoundView
from .._rulebook import from_cards
from .._rulebook import hand as book
from .._rulebook.dealer import DealerState, cards_shown
from .._rulebook.hand import HandState
from .._values.actions import Action
from .._values.cards import CARD_OF_RANK, Card, CardLike, Cards, has_suit
from .._values.hands import Hand, cards_of, read_shown
from ._seen import known_cards
from ._shoe.cards_left import cards_left, read_cards, read_gone, suited_ranks
from ._shoe.removed import Likeness, by_lines, read_removed

_OTHER_RULES = "the view is not of a round with these rules"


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
    partner: HandState | None = None  # While there may be a switch to come.


def read_dealer(
    rules: Rules, upcard: CardLike | Cards, *, or_one: bool = False
) -> tuple[Card, ...]:
    shown = read_shown(upcard)
    if len(shown) != cards_shown(rules) and not (or_one and len(shown) == 1):
        wanted = "both of the dealer's cards" if cards_shown(rules) == 2 else "one card"
        raise CardError(f"the upcard must be {wanted}, not {len(shown)}")
    return shown


def _likeness_for(rules: Rules, hand: tuple[Card, ...]) -> Likeness:
    """Return how the rest of a hand's play can tell two cards of one value apart."""
    values = {card.value for card in hand}
    may_part = len(hand) == 2 and (rules.switch or bool(rules.power_split_totals))
    lines = [
        line
        for line in (rules.bonuses if len(hand) <= 3 else ())  # None goes by more cards.
        if may_part or not line.ranks or values <= {CARD_OF_RANK[r].value for r in line.ranks}
        if not line.natural
    ]
    may_pair_again = rules.switch or rules.resplit_after_power_split
    may_split_tens = len(hand) == 2 and (values == {10} or (may_part and may_pair_again))
    return by_lines(lines, tens_by_rank=rules.split_by == "rank" and may_split_tens)


def positions_of_cards(
    rules: Rules, hand: Hand | Cards, upcard: CardLike | Cards, removed: Cards, seen: Cards | None
) -> dict[Position, float]:
    """Return the decision, or where suits matter and are left out, each that it could be."""
    held, upcards = cards_of(hand), read_dealer(rules, upcard)
    if len(held) < 2:
        raise InputError(f"a hand has at least two cards, not {len(held)}")
    likeness = _likeness_for(rules, held)
    as_dealt = held[0], upcards[0], held[1], *upcards[1:], *held[2:]
    known = known_cards(rules, as_dealt, removed, seen, likeness)
    first, up, second, *later = dealt = read_cards(rules, known.table)
    shown, cards = (up, *later[: len(upcards) - 1]), (first, second, *later[len(upcards) - 1 :])
    others = read_gone(rules, read_removed(rules, known.others, likeness, dealt))
    table = book.setting(rules, DealerState.of(shown))
    positions = {}
    for state, chance in _states_of(rules, cards, (*others, *shown)).items():
        if not (actions := book.legal_actions(rules, state, table)):
            ranks = " ".join(card.rank for card in cards)
            raise InputError(f"the hand {ranks} is bust or finished, so it has no actions to value")
        positions[Position(Phase.PLAYING, state, cards, shown, actions, others, others)] = chance
    return positions


def _states_of(
    rules: Rules, cards: tuple[Card, ...], gone: tuple[Card, ...]
) -> dict[HandState, float]:
    if all(has_suit(card) or card.rank not in suited_ranks(rules) for card in cards):
        return {from_cards.with_cards(rules, HandState(), cards): 1.0}
    cards_left(rules, (*gone, *cards))
    hands: dict[HandState, tuple[float, tuple[Card, ...]]] = {HandState(): (1.0, ())}
    for card in cards:
        before, hands = hands, {}
        for state, (chance, held) in before.items():
            left = cards_left(rules, (*gone, *held))
            suits = {c: n for c, n in left.items() if n and str(c).startswith(str(card))}
            for suited, count in suits.items():
                after = from_cards.with_cards(rules, state, [suited])
                so_far, _ = hands.get(after, (0, ()))
                drawn = read_cards(rules, [suited])
                hands[after] = so_far + chance * count / sum(suits.values()), held + drawn
    return {state: chance for state, (chance, _) in hands.items()}


def position_of_view(rules: Rules, view: RoundView, removed: Cards, seen: Cards | None) -> Position:
    box, hand = view.active_box, view.active_hand
    if box is None or hand is None:
        why = "is over" if view.is_over else "is waiting for a card"
        raise InputError(f"the round {why}, so it has no actions to value")
    if len(view.dealer.cards) != cards_shown(rules):
        raise InputError(f"{_OTHER_RULES}: the dealer shows {len(view.dealer.cards)} card(s)")
    shown = DealerState.of(view.dealer.cards)
    state, partner = _state_in(rules, box, shown, Action.SURRENDER in view.legal_actions), None
    for other in view.boxes if view.phase in OFFER_PHASES else ():
        if other.number == partner_of(rules, box.number):
            partner = _state_in(rules, other, shown)
    allowed: dict[Phase, Action | None] = {
        Phase.EARLY_SURRENDER: book.early_surrender_offer(rules, state, shown),
        Phase.INSURANCE: book.insurance_offer(rules, state, shown),
        Phase.SWITCH: partner and book.switch_offer(rules, state, partner),
    }
    table = book.setting(rules, shown, len(box.hands))
    legal: Iterable[Action | None] = book.legal_actions(rules, state, table)
    if view.phase in allowed:
        legal = allowed[view.phase], Action.DECLINE
    if extra := set(view.legal_actions).difference(legal):
        raise InputError(
            f"{_OTHER_RULES}: it offers the action '{min(extra)}', which they do not allow here"
        )
    dealt, likeness = tuple(filter(None, view.cards_dealt)), _likeness_for(rules, hand.cards)
    elsewhere = Counter(dealt) - Counter([*hand.cards, *view.dealer.cards])
    # Once the discards are shuffled, the cards of earlier rounds are back in the shoe.
    are_back = view.discards_shuffled
    others = known_cards(rules, dealt, () if are_back else removed, seen, likeness).others
    earlier = [] if are_back else read_removed(rules, others, likeness, dealt)
    return Position(
        view.phase,
        state,
        read_cards(rules, hand.cards),
        read_cards(rules, view.dealer.cards),
        view.legal_actions,
        read_gone(rules, [*elsewhere.elements(), *earlier]),
        read_gone(rules, earlier),
        len(box.hands),
        box.bet if rules.money_unit else None,
        partner,
    )


def _state_in(
    rules: Rules, box: BoxView, shown: DealerState, may_surrender: bool = False
) -> HandState:
    """Return the state of a box's active hand, or else of its first."""
    place = next((place for place, hand in enumerate(box.hands) if hand.is_active), 0)
    hand, table = box.hands[place], book.setting(rules, shown, len(box.hands))
    try:
        start = from_cards.first_states(rules, box.hands, shown)[place]
        state = from_cards.last_state(rules, start, hand, table, box.switched, may_surrender)
    except SettlementError as error:
        raise InputError(f"{_OTHER_RULES}: {error}") from None
    if hand.doubled_for:  # Its stakes are then no whole numbers of bets.
        added = (Fraction(amount) / Fraction(box.bet) for amount in hand.doubled_for)
        doubles = (bool(paid) * bets for paid, bets in zip(state.stakes[1:], added, strict=True))
        state = state._replace(stakes=(state.stakes[0], *doubles))  # type: ignore[arg-type]
    return book.move(rules, state, Action.EVEN_MONEY).hand if box.even_money else state
