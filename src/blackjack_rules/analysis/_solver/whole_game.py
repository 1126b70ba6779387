"""Every deal of one box, and the house edge that they add up to."""

import copy
from collections.abc import Callable, Iterator, Mapping
from decimal import Decimal
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, product
from typing import NamedTuple

import numpy as np

from ..._base.progress import part, steps
from ..._options.rules import Rules
from ..._rulebook import payouts
from ..._rulebook.dealer import ENDINGS, DealerState, cards_shown
from ..._rulebook.hand import HandState, early_surrender_offer, has_offers, insurance_offer, setting
from ..._rulebook.numbered import VALUES, Bools, Floats, Ints, Numbered, NumberedSideBet, numbered
from ..._values.actions import Action
from ..._values.cards import Card
from .._priced_policies import AnyPolicy, CardPolicy, accepts
from .._shoe.arrays import in_batches
from .._shoe.card_sets import NO_CARDS, ONE_CARD
from .._shoe.cards_left import cards_left, refuse_short_shoe
from .._shoe.shoe_odds import NATURAL_AT, ShoeOdds
from .hand_layout import HandLayout, StartingHand
from .hand_values import HandValues

_COLUMNS_AT_ONCE = 64  # Bounds the memory of games that tell many cards apart.
PARTNERS_AT_ONCE = 14  # And of games with a switch.
FINISHING_OFFERS = Action.SURRENDER, Action.EVEN_MONEY  # No hand is offered both.


def by_face(game: Numbered | NumberedSideBet, cards: Mapping[Card, float]) -> Floats:
    """Add up some counts of cards by the faces that a game tells apart."""
    counts = np.zeros(len(game.faces))
    for card, count in cards.items():
        counts[game.face_of[card]] += count
    return counts.round(9)  # Shares of suits add up to whole numbers, but for their rounding.


class FirstHands(NamedTuple):
    """Every two cards as dealt, and then any that a switch makes a different hand of.

    The dealt hand with two faces is number ``first * len(game.faces) + second`` of the layout.
    """

    layout: HandLayout
    after_switch: Ints  # The hand that it becomes, [dealt hand, face of partner's second card].


@lru_cache(maxsize=1)  # It takes some megabytes.
def first_hands(game: Numbered) -> FirstHands:
    faces = range(len(game.faces))
    dealt = list(map(StartingHand, game.dealt().ravel().tolist(), product(faces, repeat=2)))
    switched = []
    if game.rules.switch:
        switched = [
            StartingHand(int(game.switched[first, second, new]), (first, new))
            for first, second, new in product(faces, repeat=3)
        ]
    places = {hand: place for place, hand in enumerate(dict.fromkeys(dealt + switched))}
    after_switch = np.array([places[hand] for hand in switched], dtype=np.int64)
    return FirstHands(HandLayout(game, tuple(places), 1), after_switch.reshape(-1, len(faces)))


def whole_game(
    rules: Rules, gone: tuple[Card, ...], policy: AnyPolicy | None, bet: Decimal | None = None
) -> Iterator["Deals"]:
    """Yield every deal from a shoe that lacks some cards."""
    cards = whole_shoe(rules, gone)
    game = numbered(rules)
    return all_deals(game, by_face(game, cards), policy, bet)


def whole_shoe(rules: Rules, gone: tuple[Card, ...]) -> dict[Card, float]:
    """Count the cards that are left, which must be too many to run out in a round."""
    left = cards_left(rules, gone)
    with part(0.01):
        game = numbered(rules)
    with part(0.01):
        points_per_hand = first_hands(game).layout.trees.most_points
    points_for_partner = 2 * max(VALUES) if rules.switch else 0
    refuse_short_shoe(left, rules.max_hands * points_per_hand + points_for_partner)
    return left


def all_deals(
    game: Numbered,
    counts: Floats,
    policy: AnyPolicy | None,
    bet: Decimal | None = None,
    *,
    for_a_chart: bool = False,
) -> Iterator["Deals"]:
    """Yield the deals against all that the dealer could show, some columns at a time.

    Two face-up cards share a column unless it matters which is the upcard. A chart's columns
    cannot tell, so there an ace comes second, where it bars no surrender.
    """
    faces, shown = np.flatnonzero(counts).tolist(), cards_shown(game.rules)
    upcard_bars_play = len({setting(game.rules, cards) for cards in game.shown}) > 1
    policy_needs_order = policy is not None and policy.goes_by_upcard
    in_order = policy_needs_order or (upcard_bars_play and not for_a_chart)
    if in_order:
        columns = list(product(faces, repeat=shown))
    else:
        columns = [cards[::-1] for cards in combinations_with_replacement(faces, shown)]
    starts = range(0, len(columns), _COLUMNS_AT_ONCE)
    has_partners = game.rules.switch and not for_a_chart  # Most of the work is then for them.
    for some in steps([columns[at : at + _COLUMNS_AT_ONCE] for at in starts], len):
        with part(0.03 if has_partners else 0.6):
            shoe = ShoeOdds(game, counts, some, bet)
            deals = Deals(shoe, shoe.column_chances(in_any_order=not in_order), policy)
        yield deals


class Parts(NamedTuple):
    """One array for each part of a box's expected net, [hand, partner, column].

    A hand that is switched is ``played`` as it becomes, but meets the peek as it was dealt.
    """

    played: Floats  # The hand is played, with the deals that the peek ends left out.
    peeked: Floats  # Those deals.
    surrendered: Floats  # In place of both, the hand surrenders early or takes even money.


class Deals:
    """Each first two cards of a box, against each of a shoe's columns.

    In a game with a switch the box has a *partner*, the player's other box. Its two cards are
    known by value, and are out of the shoe. Each hand is played as it would be alone. In any other
    game ``partner_cards`` has one member, which is no cards.
    """

    def __init__(self, shoe: ShoeOdds, column_chances: Floats, policy: AnyPolicy | None) -> None:
        self.shoe, self._policy, game = shoe, policy, shoe.game
        layout, self._after_switch = first_hands(game)
        self.hands = HandValues(layout, shoe, policy)
        self._states = [game.states[state] for state in layout.states]

        faces = len(game.faces)
        first = shoe.next_card_chances(np.zeros(faces), by_face=True) * column_chances
        second = shoe.next_card_chances(np.eye(faces), by_face=True)
        self.chances = np.zeros_like(self.hands.nets)  # Of being dealt, [hand, column].
        self.chances[: faces**2] = (first[:, None] * second).reshape(faces**2, -1)

        # Each card set that a partner can hold, and each dealt hand's place among them.
        self.partner_cards, self._as_partner = NO_CARDS, NO_CARDS
        if game.rules.switch:
            one_card = ONE_CARD[game.face_values - 1]
            two_cards = np.add.outer(one_card, one_card).ravel()
            self.partner_cards, self._as_partner = np.unique(two_cards, return_inverse=True)

    def net(self) -> float:
        """Return these columns' share of a box's expected net."""
        return float(np.vdot(self.weights, self.nets)) + self.insurance_net()

    def insurance_net(self) -> float:
        """Return what insurance adds to that. Neither best play nor a chart ever takes it."""
        if not self.insures.any():
            return 0.0
        natural = self.shoe.natural_chance(self.hands.layout.card_sets)
        nets = natural * self.insurance_nets[NATURAL_AT] + (1 - natural) * self.insurance_nets[0]
        return float((self.chances * self.insures * nets).sum())

    @cached_property
    def insurance_nets(self) -> Floats:
        """What a box's insurance wins against each of the dealer's endings."""
        rules, bet = self.shoe.game.rules, self.shoe.bet
        stakes = [payouts.insured_share(rules, bet)]
        results = map(payouts.insurance_result, ENDINGS)
        return np.array([payouts.net_in_bets(rules, bet, result, stakes) for result in results])

    @cached_property
    def insures(self) -> Bools:
        """Mark the hands that are insured, [hand, column]."""
        return self._accepts(Action.INSURE, insurance_offer) & ~self._policy_surrenders

    @cached_property
    def _policy_surrenders(self) -> Bools:
        return self._accepts(Action.SURRENDER, early_surrender_offer)

    @cached_property
    def _takes_even_money(self) -> Bools:
        return self._accepts(Action.EVEN_MONEY, insurance_offer)

    def _accepts(
        self, action: Action, offer: Callable[[Rules, HandState, DealerState], Action | None]
    ) -> Bools:
        """Mark the dealt hands that are offered an action, and that the policy has take it."""
        game, marks = self.shoe.game, np.zeros(self.chances.shape, dtype=bool)
        if self._policy is None:
            return marks
        dealt = self._states[: len(game.faces) ** 2]
        for column, shown in enumerate(self.shoe.shown):
            for place, hand in enumerate(dealt if has_offers(game.rules, shown) else ()):
                if offer(game.rules, hand, shown) is action:
                    marks[place, column] = accepts(self._policy, action, hand, shown)
        return marks

    def only(self, hands: Bools) -> "Deals":
        """Return the same deals, but with no chance for any but some hands, [hand, column]."""
        some = copy.copy(self)
        some.chances = self.chances * hands
        vars(some).pop("weights", None)
        return some

    @cached_property
    def may_surrender(self) -> Bools:
        """Mark the hands that are offered an early surrender, [hand, column]."""
        rules, shown = self.shoe.game.rules, self.shoe.shown
        offers = np.zeros(self.chances.shape, dtype=bool)
        for column in np.flatnonzero(self.shoe.peeks):
            offers[:, column] = [
                bool(early_surrender_offer(rules, hand, shown[column])) for hand in self._states
            ]
        return offers

    @cached_property
    def nets(self) -> Parts:
        """What each part is worth."""
        hands, batches = self.hands, in_batches(self.partner_cards, PARTNERS_AT_ONCE)
        with part(0.95):
            played = np.concatenate([hands.nets_beside(some) for some in steps(batches)], axis=1)
        surrendered = played  # Where there is no such offer, it has no weight.
        if self.may_surrender.any() or self._takes_even_money.any():
            with part(0.3):
                surrendered = hands.offer_nets(*FINISHING_OFFERS, partner_cards=self.partner_cards)
        return Parts(played, hands.peek_nets(self.partner_cards), surrendered)

    @cached_property
    def weights(self) -> Parts:
        """The chance with which each of :attr:`nets` counts."""
        surrenders = self._early_surrenders()
        if self.shoe.game.rules.switch:
            return self._weights_with_switch(surrenders)
        stays = self.chances[:, None] * ~surrenders
        return Parts(played=stays, peeked=stays, surrendered=self.chances[:, None] * surrenders)

    def _early_surrenders(self) -> Bools:
        """Mark the hands that an offer finishes, any switch aside, [hand, partner, column]."""
        nets = self.nets
        if self._policy is None:
            return self.may_surrender[:, None] & (nets.surrendered > nets.played + nets.peeked)
        finishes = self._policy_surrenders | self._takes_even_money
        return np.broadcast_to(finishes[:, None], nets.played.shape)

    def _weights_with_switch(self, surrenders: Bools) -> Parts:
        """Go through every four cards, and see whether the two hands switch.

        Arrays here are [own dealt hand, partner's], so ``.T`` gives the same for the partner.
        """
        shoe, faces = self.shoe, len(self.shoe.counts)
        own, partner = np.indices((faces**2, faces**2))
        own_second, (partner_first, partner_second) = own % faces, np.divmod(partner, faces)
        # Two indexes into [hand, partner]: as dealt, and with the second cards swapped.
        dealt = own, self._as_partner[partner]
        switched = (
            self._after_switch[own, partner_second],
            self._as_partner[partner_first * faces + own_second],
        )
        worths = self.nets.played
        if self._policy is not None and not isinstance(self._policy, CardPolicy):
            by_hand = np.array([self._policy.switch_worths(h, shoe.shown) for h in self._states])
            worths = np.broadcast_to(by_hand[:, None], worths.shape)

        weights = np.zeros((len(Parts._fields), len(shoe.columns), *worths.shape[:2]))
        for column in steps(range(len(shoe.columns))):
            worth = worths[..., column]
            own_gain = worth[switched] - worth[dealt]
            gain = own_gain + own_gain.T
            gives_up = surrenders[..., column][dealt]
            if self._policy is None:  # A surrender rules the switch out, so it has to gain more.
                played, peeked, surrendered = (nets[..., column] for nets in self.nets)
                saved = (surrendered - played - peeked)[dealt] * gives_up
                gives_up = gives_up & (saved + saved.T > gain)
            wanted = gain > 0
            if isinstance(self._policy, CardPolicy):
                # It is asked about the left hand, and each hand is that half of the time.
                as_left = self._switches_as_left(self._policy, column)[own]
                wanted = (as_left + as_left.T) / 2
            switches = wanted * (~gives_up & ~gives_up.T)

            chance, totals = self._four_card_chances(column), Parts(*weights[:, column])
            np.add.at(totals.played, switched, chance * switches)
            np.add.at(totals.played, dealt, chance * (1 - switches) * ~gives_up)
            np.add.at(totals.peeked, dealt, chance * ~gives_up)
            np.add.at(totals.surrendered, dealt, chance * gives_up)
        return Parts(*weights.transpose(0, 2, 3, 1))

    def _switches_as_left(self, policy: CardPolicy, column: int) -> Floats:
        """Return 1 for each dealt hand with which a policy switches, and else 0."""
        shown = self.shoe.shown[column]
        dealt = self._states[: len(self.shoe.counts) ** 2]
        return np.array([accepts(policy, Action.SWITCH, hand, shown) for hand in dealt], float)

    def _four_card_chances(self, column: int) -> Floats:
        """Return the chance of a column with each two hands, [own dealt hand, partner's]."""
        shoe, faces = self.shoe, len(self.shoe.counts)
        own_cards = self.hands.layout.taken[: faces**2]
        for_first = np.maximum(shoe.counts - shoe.shown_faces[:, column] - own_cards, 0)
        for_second = np.maximum(for_first[:, None] - np.eye(faces), 0)
        ways = (for_first[:, :, None] * for_second).reshape(faces**2, -1)
        all_ways = (shoe.size - 2) * (shoe.size - 3)
        return np.asarray(ways * (self.chances[: faces**2, column, None] / all_ways))
