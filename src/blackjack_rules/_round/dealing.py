"""A round that is dealt from a shoe."""

from decimal import Decimal

from .._base.actions import Action
from .._rulebook.dealer import cut_card
from .._rules.rules import Rules
from .._things.cards import Card
from .._things.shoe import Shoe, make_shoe
from .._things.shuffle import Order
from . import events
from .engine import Play

_SHOE_RETIRED = events.ShoeRetired()


class ShoePlay(Play):
    """A play that hands itself each card that it asks for."""

    def __init__(
        self, rules: Rules, bets: dict[int, Decimal], order: Order, dealt: int, is_used: bool
    ) -> None:
        Play.__init__(self, rules, bets, not is_used)
        self.start = order, dealt, is_used  # The shoe as it was before the deal.
        self.order = order
        self.dealt = self.round_start = dealt
        self.known: tuple[Card, ...] = ()  # As much of the order as is worked out.
        self.discards_shuffled = self.retires_shoe = False

    @property
    def first_shoe(self) -> Shoe:
        return make_shoe(*self.start)

    def apply(self, action: Action) -> None:
        Play.apply(self, action)
        self.deal()

    def void(self) -> None:
        was_over = self.settlement is not None
        super().void()
        if not was_over:
            self._check_shoe()

    def deal(self) -> None:
        """Deal until there is a decision to make, or the round is over."""
        while receiver := self.receiver:
            receiver(self, self.draw())
        if self.settlement is not None:
            self._check_shoe()

    def draw(self) -> Card:
        place = self.dealt
        if place >= len(self.known):
            if place == self.order.size:  # It goes on with the earlier rounds' cards (H2).
                self.order, place = self.order.restock(self.round_start)
                self.round_start, self.discards_shuffled = 0, True
                self.log.append(events.DiscardsShuffled())
            self.known = self.order.reach(place)
        self.dealt = place + 1
        return self.known[place]

    def _check_shoe(self) -> None:
        """Retire the shoe once the cut card has come up (H1)."""
        penetration = self.rules.penetration
        if (
            not penetration
            or self.discards_shuffled
            or self.dealt >= cut_card(penetration, self.order.size)
        ):
            self.retires_shoe = True
            self.log.append(_SHOE_RETIRED)
