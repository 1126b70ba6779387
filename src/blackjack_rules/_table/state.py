"""Every transition of a table, as a pure function. One that is refused raises."""

from decimal import Decimal

import attrs

from .._base import checks
from .._base.actions import Action, Reason
from .._base.errors import AmountError, IllegalActionError, InputError, TableError, warn
from .._round.bets import box_number, read_bet
from .._round.events import Event, MoneyEvent
from .._round.round import Round, unwrap
from .._things import money
from .._things.fairness import Reveal, reveal, warn_of_revealed_seed
from .._things.shoe import Shoe, is_newly_shuffled, is_used, open_shoe, reseeded
from .._things.shuffle import derive_seed, to_seed
from . import piles
from .piles import Pile
from .setup import Setup

REMEMBERED_SHOES = 1000


@attrs.frozen(kw_only=True, repr=False)
class State:
    setup: Setup
    step: int = 0
    balance: Decimal
    selected_chip: Decimal
    piles: tuple[Pile, ...]
    last_piles: tuple[Pile, ...]
    round: Round | None = None
    shoe: Shoe  # For the next deal. While a round is in play, the one that it was dealt from.
    last_reveal: Reveal | None = None
    table_seed: bytes | None  # Only where the host gave one.
    shoes_made: int
    # Drawn one shoe ahead, so that a save fixes the next card even across a shuffle.
    next_seed: bytes
    revealed: tuple[str, ...] = ()  # The latest shoes' commitments. Saves do not keep them.

    @staticmethod
    def open(setup: Setup, balance: Decimal, table_seed: bytes | None) -> "State":
        empty = _no_piles(setup)
        return State(
            setup=setup,
            balance=balance,
            selected_chip=setup.chips[0],
            piles=empty,
            last_piles=empty,
            shoe=Shoe.shuffled(setup.rules.decks, _shoe_seed(table_seed, 0)),
            table_seed=table_seed,
            shoes_made=1,
            next_seed=_shoe_seed(table_seed, 1),
        )

    @property
    def in_play(self) -> Round | None:
        """The round, unless it is over."""
        return self.round if self.round and not self.round.is_over else None

    @property
    def free_balance(self) -> Decimal:
        """What is not on a pile."""
        return money.subtract(self.balance, _total(self.piles))

    @property
    def legal_actions(self) -> tuple[Action, ...]:
        """The round's legal actions that the balance covers (B6)."""
        if not (game := self.in_play):
            return ()
        return tuple(action for action in game.legal_actions if game.cost(action) <= self.balance)

    # Betting

    def select_chip(self, chip: object) -> "State":
        return attrs.evolve(self, selected_chip=self._chip(chip))

    def add_chip(self, box: object, chip: object = None) -> "State":
        """Put a chip on a pile (B2)."""
        number = box_number(self.setup.rules, box)
        value = self.selected_chip if chip is None else self._chip(chip)
        return self._with_pile(number, piles.with_chip(self.piles[number], value, self.setup.chips))

    def remove_chip(self, box: object) -> "State":
        """Take the top chip off a pile (B2)."""
        number = box_number(self.setup.rules, box)
        self._require_bets(self.piles[number])
        return self._with_pile(number, piles.without_last_chip(self.piles[number]))

    def bet(self, amount: object, box: object) -> "State":
        """Count out a new pile for a box (B2)."""
        pile = piles.make_pile(read_bet(self.setup.rules, amount), self.setup.chips)
        return self._with_pile(box_number(self.setup.rules, box), pile)

    def clear_bets(self, box: object = None) -> "State":
        """Empty one box, or all (B2)."""
        if box is None:
            return self.with_piles(_no_piles(self.setup))
        return self._with_pile(box_number(self.setup.rules, box), ())

    def rebet(self) -> "State":
        """Put the last round's piles back (B4)."""
        return self.with_piles(self._last_bets())

    def rebet_and_deal(self) -> "State":
        return self.rebet().deal()

    def double_bet(self) -> "State":
        """Double the piles, or else the last round's (B5)."""
        bets = self.piles if any(self.piles) else self._last_bets()
        return self.with_piles(tuple(map(piles.doubled, bets)))

    def with_piles(self, new_piles: tuple[Pile, ...]) -> "State":
        """Set the piles: none over the maximum, and together not over the balance (B2)."""
        self._require_between_rounds()
        largest = max(map(piles.pile_amount, new_piles))
        if largest >= money.LIMIT:
            raise TableError(Reason.ABOVE_MAXIMUM, f"a bet must be below 10^{money.DIGITS}")
        if self.setup.max_bet and largest > self.setup.max_bet:
            raise TableError(Reason.ABOVE_MAXIMUM, _against(largest, "maximum", self.setup.max_bet))
        _require_cover(_total(new_piles), self.balance)
        return attrs.evolve(self, piles=new_piles)

    def _with_pile(self, number: int, pile: Pile) -> "State":
        return self.with_piles((*self.piles[:number], pile, *self.piles[number + 1 :]))

    def _chip(self, chip: object) -> Decimal:
        value = money.to_amount(chip, "a chip")
        if value not in self.setup.chips:
            known = ", ".join(map(money.to_text, self.setup.chips))
            raise AmountError(f"the chips here are {known}, not {money.to_text(value)}")
        return value

    def _last_bets(self) -> tuple[Pile, ...]:
        self._require_between_rounds()
        if not any(self.last_piles):
            raise TableError(Reason.NO_LAST_BETS)
        return self.last_piles

    def _require_between_rounds(self) -> None:
        if self.in_play:
            raise TableError(Reason.ROUND_IN_PLAY)

    def _require_bets(self, *among: Pile) -> None:
        self._require_between_rounds()
        if not any(among):
            raise TableError(Reason.NO_BET)

    # Playing

    def opening_bets(self) -> dict[int, Decimal]:
        """Return the bets to deal: at least one, and none under the minimum (B3)."""
        self._require_bets(*self.piles)
        bets = {number: piles.pile_amount(pile) for number, pile in enumerate(self.piles) if pile}
        smallest = min(bets.values())
        if self.setup.min_bet and smallest < self.setup.min_bet:
            raise TableError(
                Reason.BELOW_MINIMUM, _against(smallest, "minimum", self.setup.min_bet)
            )
        return bets

    def deal(self) -> "State":
        game = Round.deal(self.setup.rules, self.opening_bets(), self.shoe)
        dealt = attrs.evolve(self, piles=_no_piles(self.setup), last_piles=self.piles, round=None)
        return dealt._with_round(game)

    def act(self, action: Action | str, box: int | None) -> "State":
        if self.round is None:
            raise IllegalActionError("act", Reason.NO_ROUND, ())
        try:
            action = unwrap(self.round).check(action, box)
        except IllegalActionError as error:
            raise IllegalActionError(error.action, error.reason, self.legal_actions) from None
        if action not in self.legal_actions:
            raise IllegalActionError(action, Reason.LOW_BALANCE, self.legal_actions)
        return self._with_round(self.round.apply(action))

    def answers(self, boxes: object) -> list[Action]:
        """Return this phase's answers, where these boxes accept and the rest decline (D2, D3)."""
        accepted = {box_number(self.setup.rules, box) for box in checks.items(boxes, "boxes")}
        in_play = self.in_play.view().boxes if self.in_play else ()
        offers = {box.number: box.offer for box in in_play if box.offer}
        if not offers or not accepted <= offers.keys():
            raise TableError(Reason.NOT_OFFERED, f"the boxes with an offer are {list(offers)}")
        _require_cover(money.total(offers[number].cost for number in accepted), self.balance)
        return [offers[box].action if box in accepted else Action.DECLINE for box in offers]

    def accept_offers(self, boxes: object) -> "State":
        state = self
        for answer in self.answers(boxes):
            state = state.act(answer, None)
        return state

    def void(self) -> "State":
        """Call the round off, if the balance covers what that takes back (T13)."""
        if self.round is None:
            raise TableError(Reason.NO_ROUND)
        if self.round.is_void:
            raise TableError(Reason.ALREADY_VOID)
        if self.round.is_over:
            _require_cover(self.round.settlement.net, self.balance)
        voided = self._with_round(self.round.void())
        return voided.clear_bets() if voided.free_balance < 0 else voided

    def _with_round(self, game: Round) -> "State":
        """Book the round's new events (B6), and see to the shoe if they end it (H1)."""
        moved = [e.amount for e in new_events(self.round, game) if isinstance(e, MoneyEvent)]
        state = attrs.evolve(self, round=game, balance=money.total([self.balance, *moved]))
        if not game.is_over or (self.round and self.round.is_over):
            return state
        state = attrs.evolve(state, shoe=game.shoe)
        return state.change_shoe(None) if game.retires_shoe else state

    # The cashier

    def buy_in(self, amount: object) -> "State":
        """Bring money to the table, at any time (B7)."""
        return attrs.evolve(
            self, balance=money.add(self.balance, money.to_amount(amount, "a buy-in"))
        )

    def cash_out(self, amount: object) -> "State":
        """Take away money that is not on a pile, between rounds (B7)."""
        taken = self.free_balance if amount is None else money.to_amount(amount, "a cash-out")
        self._require_between_rounds()
        _require_cover(taken, self.free_balance, "balance off the piles")
        return attrs.evolve(self, balance=money.subtract(self.balance, taken))

    # The shoe

    def set_player_seed(self, player_seed: str) -> "State":
        self._require_between_rounds()
        if not is_newly_shuffled(self.shoe):
            raise TableError(Reason.SHOE_IN_USE, "change the shoe first")
        return attrs.evolve(self, shoe=reseeded(self.shoe, player_seed))

    def change_shoe(self, shoe: Shoe | None) -> "State":
        self._require_between_rounds()
        # An unused shoe has nothing to prove, and must not push out a reveal that has.
        has_dealt = self.shoe.remaining < self.shoe.size
        retired = self._with_reveal(reveal(self.shoe)) if has_dealt else self
        if shoe is not None:
            decks = self.setup.rules.decks
            if checks.instance(shoe, Shoe, "shoe").decks not in (None, decks):
                raise InputError(f"the rules have {decks} deck(s) and the shoe has {shoe.decks}")
            if retired.last_reveal and shoe.commitment == retired.last_reveal.commitment:
                raise TableError(Reason.SHOE_IN_USE, "its seed has been revealed")
            if retired._has_revealed(shoe):
                warn_of_revealed_seed()
            return attrs.evolve(retired, shoe=shoe)
        return attrs.evolve(
            retired,
            shoe=Shoe.shuffled(self.setup.rules.decks, self.next_seed),
            shoes_made=self.shoes_made + 1,
            next_seed=_shoe_seed(self.table_seed, self.shoes_made + 1),
        )

    def _with_reveal(self, seeds: Reveal | None) -> "State":
        earlier = (self.last_reveal.commitment,) if self.last_reveal else ()
        revealed = (earlier + self.revealed)[:REMEMBERED_SHOES]
        return attrs.evolve(self, last_reveal=seeds, revealed=revealed)

    def _has_revealed(self, shoe: Shoe) -> bool:
        order, _ = open_shoe(shoe)
        made = range(self.shoes_made - 1 if self.table_seed else 0)[-REMEMBERED_SHOES:]
        return (
            order.is_revealed
            or shoe.commitment in self.revealed
            or any(order.seed == _shoe_seed(self.table_seed, number) for number in made)
        )

    def with_own_shoes(self) -> "State":
        """Give a copy of a table shoes of its own, and warn of those that it has to share."""
        if self.table_seed is not None:
            warn("a copy of a table with a seed deals the same shoes, so one's reveal gives away "
                 "the other's cards: open a new Table for each player")  # fmt: skip
            return self
        state = attrs.evolve(self, next_seed=to_seed(None))
        if self.shoe.decks is None:
            return state
        if self.in_play or is_used(self.shoe):
            warn("a copy of a table shares the shoe in use, so one's reveal gives away the "
                 "other's cards: copy it before a shoe's first deal")  # fmt: skip
            return state
        order, burned = open_shoe(self.shoe)
        shoe = Shoe.shuffled(order.decks, top=order.top)
        for _ in range(burned):
            _, shoe = shoe.draw()
        return attrs.evolve(state, shoe=shoe)


def new_events(before: Round | None, after: Round) -> tuple[Event, ...]:
    return after.events_since(before.step) if before else after.events


def _shoe_seed(table_seed: bytes | None, number: int) -> bytes:
    return to_seed(None) if table_seed is None else derive_seed(table_seed, number)


def _no_piles(setup: Setup) -> tuple[Pile, ...]:
    return ((),) * setup.rules.max_boxes


def _total(all_piles: tuple[Pile, ...]) -> Decimal:
    return money.total(map(piles.pile_amount, all_piles))


def _require_cover(needed: Decimal, held: Decimal, what: str = "balance") -> None:
    if needed > held:
        raise TableError(Reason.LOW_BALANCE, _against(needed, what, held))


def _against(amount: Decimal, what: str, limit: Decimal) -> str:
    return f"{money.to_text(amount)} against a {what} of {money.to_text(limit)}"
