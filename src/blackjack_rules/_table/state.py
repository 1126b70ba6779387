"""Every transition of a table, as a pure function. One that is refused raises.

A :class:`~blackjack_rules.Table` is the case of one player, who has no name.
"""

from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

import attrs

from .._base import checks
from .._base.errors import AmountError, TableError
from .._base.reasons import Reason
from .._base.text import show
from .._options.rules import Rules
from .._round import access
from .._round.bets import partner_of
from .._round.engine import OFFER_PHASES, read_action
from .._round.events import Event, MoneyEvent
from .._round.receipts.receipt import Receipt
from .._round.round import Round
from .._round.wagers import Choice, read_less
from .._values import money
from .._values.actions import Action, IllegalActionError
from .._values.boxes import box_number
from .._values.fairness import mix_player_seeds
from .._values.shoe import Shoe, open_shoe
from .seat import Seat, bets_of, require_cover, side_bets_of
from .setup import Setup, is_payable, with_limits, with_rules
from .shoes import Shoes

MOST_PLAYERS = 100
_NO_BOX = -1


class Answer(NamedTuple):
    """A box's answer to an offer, which waits for its turn."""

    action: Action
    cost: Decimal = money.ZERO
    less: Decimal | None = None  # The cost, where it is below the full one.


@attrs.frozen(kw_only=True, repr=False)
class State:
    setup: Setup
    shoes: Shoes
    seats: Mapping[str, Seat] = attrs.Factory(dict)
    step: int = 0
    round: Round | None = None
    owners: Mapping[int, str] = attrs.Factory(dict)  # Of the round's boxes.
    answers: Mapping[int, Answer] = attrs.Factory(dict)  # By box.
    player_seeds: Mapping[str, str] = attrs.Factory(dict)  # Those mixed into the shoe.
    round_seeds: tuple[str, ...] = ()  # The players' seeds of the round's shoe, which may be gone.
    earlier_receipt: Receipt | None = None  # Of the last round, once that is cleared away.

    @property
    def in_play(self) -> Round | None:
        """The round, unless it is over."""
        return self.round if self.round and not self.round.is_over else None

    @property
    def players(self) -> tuple[str, ...]:
        """Those who have not left."""
        return tuple(player for player, seat in self.seats.items() if not seat.has_left)

    @property
    def accounts(self) -> tuple[str, ...]:
        """The players, and those who have left but are in the round, which a void could undo."""
        owners = self.owners.values()
        return tuple(p for p, seat in self.seats.items() if not seat.has_left or p in owners)

    def require_between_rounds(self) -> None:
        if self.in_play:
            raise TableError(Reason.ROUND_IN_PLAY)

    # Seats

    def seat(self, player: object, *, or_left: bool = False) -> Seat:
        seat = self.seats.get(player) if isinstance(player, str) else None
        if seat is None or (seat.has_left and not or_left):
            raise TableError(Reason.NOT_SEATED, show(player), value=show(player))
        return seat

    def with_seat(self, player: str, seat: Seat) -> "State":
        return attrs.evolve(self, seats={**self.seats, player: seat})

    def betting(self, player: str, change: Callable[[Seat], Seat]) -> "State":
        """Change a player's piles between rounds, on boxes that are no one else's."""
        seat = self.seat(player)
        self.require_between_rounds()
        seat, taken = change(seat), self.taken_from(player)
        for box, _ in seat.piles:
            if box in taken:
                raise TableError(Reason.BOX_TAKEN, f"box {box}", box=box)
        return self.with_seat(player, seat)

    def taken_from(self, player: str) -> set[int | None]:
        """Return the boxes on which others have a pile, and the partners of those."""
        boxes = {
            box for name, seat in self.seats.items() if name != player for box, _ in seat.piles
        }
        return boxes | {partner_of(self.setup.rules, box) for box in boxes}

    def require_cashier(self) -> None:
        if not self.setup.holds_money:
            raise TableError(Reason.NO_CASHIER, "players' money stays in the host's wallets")

    def buy_in(self, player: str, amount: object) -> "State":
        self.require_cashier()
        return self.with_seat(player, self.seat(player).buy_in(amount))

    def cash_out(self, player: str, amount: object) -> "State":
        self.require_cashier()
        seat = self.seat(player, or_left=True)
        if player in self.owners.values():
            self.require_between_rounds()
        return self.with_seat(player, seat.cash_out(amount))

    def set_limits(self, changes: Mapping[str, object]) -> "State":
        self.require_between_rounds()
        setup = with_limits(self.setup, changes)
        seats = {player: seat.with_setup(setup) for player, seat in self.seats.items()}
        return attrs.evolve(self, setup=setup, seats=seats)

    def set_rules(self, rules: Rules) -> "State":
        """Change the game, and clear away the last round and the piles that have no place in it."""
        self.require_between_rounds()
        for player, seat in self.seats.items():
            _refuse_to_strand(player, seat, rules)
        setup = with_rules(self.setup, rules)
        state = attrs.evolve(
            self._without_last_round(),
            setup=setup,
            shoes=attrs.evolve(self.shoes, rules=rules),
            seats={player: seat.for_new_rules(setup) for player, seat in self.seats.items()},
        )
        for player in reversed(state.bettors):  # A switch can make two players' boxes one pair.
            seat, taken = state.seats[player], state.taken_from(player)
            kept = {spot: pile for spot, pile in seat.piles.items() if spot.box not in taken}
            state = state.with_seat(player, attrs.evolve(seat, piles=kept))
        return state.change_shoe(None)

    def _without_last_round(self) -> "State":
        """Clear the last round away, so that it cannot be voided. Its receipt is kept."""
        receipt = self.receipt() if self.round else self.earlier_receipt
        return attrs.evolve(self, round=None, owners={}, round_seeds=(), earlier_receipt=receipt)

    def cleared_since(self, before: "State") -> dict[str, Decimal]:
        """Return how much has come off each player's piles, for those who have lost any."""
        cleared = {
            player: money.subtract(before.seats[player].on_piles, self.seats[player].on_piles)
            for player in before.bettors
        }
        return {player: amount for player, amount in cleared.items() if amount}

    # Playing

    @property
    def bettors(self) -> list[str]:
        """The players who have a pile."""
        return [player for player, seat in self.seats.items() if seat.piles]

    def bad_bets(self) -> dict[str, TableError]:
        """Return each player whose piles cannot be dealt as they are, and why not (B3)."""
        problems = {}
        for player in self.bettors:
            seat = self.seats[player]
            try:
                seat.check_bets()
                _require_own_cover(player, seat.on_piles, seat)
            except TableError as error:
                error.facts = {**error.facts, "player": player} if player else error.facts
                problems[player] = error
        return problems

    def without_bad_bets(self) -> "State":
        cleared = {player: self.seats[player].clear_bets() for player in self.bad_bets()}
        return attrs.evolve(self, seats={**self.seats, **cleared})

    def check_bets(self) -> None:
        """Refuse to deal with no bet, or with one that cannot be dealt (B3)."""
        self.require_between_rounds()
        if not self.bettors:
            raise TableError(Reason.NO_BET)
        for error in self.bad_bets().values():
            raise error

    def deal(self) -> "State":
        self.check_bets()
        piles = {spot: pile for seat in self.seats.values() for spot, pile in seat.piles.items()}
        game = access.deal_unclaimed(
            self.setup.rules, bets_of(piles), side_bets_of(piles), self.shoes.shoe
        )
        seats = {
            player: attrs.evolve(seat, piles={}, last_piles=seat.piles or seat.last_piles)
            for player, seat in self.seats.items()
        }
        owners = {box: player for player, seat in self.seats.items() for box, _ in seat.piles}
        seeds = tuple(self.player_seeds.values())
        return attrs.evolve(
            self, seats=seats, owners=owners, round=None, round_seeds=seeds, earlier_receipt=None
        ).with_round(game)

    def decisions(self, player: str) -> dict[int, tuple[Choice, ...]]:
        """Return the choices of each box that waits for a player, whatever the balance."""
        if not self.in_play or self.seats[player].has_left:
            return {}
        return {
            box: choices
            for box, choices in access.open_decisions(self.in_play).items()
            if self.owners[box] == player and box not in self.answers
        }

    @property
    def waiting_for(self) -> tuple[str, ...]:
        """The players who have a decision to make."""
        return tuple(player for player in self.seats if self.decisions(player))

    def spendable(self, player: str) -> Decimal:
        """Return a player's balance, less what their waiting answers will stake."""
        costs = [answer.cost for box, answer in self.answers.items() if self.owners[box] == player]
        return max(money.subtract(self.seats[player].balance, money.total(costs)), money.ZERO)

    def affordable(self, player: str, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
        """Keep the choices that the balance covers, in full or for less (B6, X4)."""
        held = self.spendable(player)
        covers_some = held > 0 and held >= self.setup.rules.money_unit
        return tuple([c for c in choices if c.cost <= held or (c.can_be_less and covers_some)])

    def legal_actions(self, player: str) -> tuple[Action, ...]:
        choices = next(iter(self.decisions(player).values()), ())
        return tuple([choice.action for choice in self.affordable(player, choices)])

    def act(self, player: str, asked: object, box: object = None, amount: object = None) -> "State":
        """Take a player's decision for a box, by default their first that has one."""
        self.seat(player)
        if self.round is None:
            raise IllegalActionError("act", Reason.NO_ROUND, ())
        decisions = self.decisions(player)
        number = next(iter(decisions), _NO_BOX) if box is None else box_number(box)
        choices = {choice.action: choice for choice in decisions.get(number, ())}
        legal = tuple([c.action for c in self.affordable(player, tuple(choices.values()))])
        action = read_action(asked, legal)
        if action not in choices:
            reason = Reason.OTHER_BOX
            if choices or not self.in_play:
                reason = access.why_not(self.round, action)
            elif self.round.phase in OFFER_PHASES and self.owners.get(number, player) == player:
                reason = Reason.NOT_OFFERED
            raise IllegalActionError(action, reason, legal)
        less = None if amount is None else read_less(self.setup.rules, choices[action], amount)
        cost, held = less or choices[action].cost, self.spendable(player)
        if cost > held:
            self.seats[player].require_readable()
            amounts = {"amount": money.to_text(cost), "limit": money.to_text(held)}
            raise IllegalActionError(action, Reason.LOW_BALANCE, legal, **amounts)
        answers = {**self.answers, number: Answer(action, cost, less)}
        return attrs.evolve(self, answers=answers).play_on()

    def play_on(self) -> "State":
        """Carry out the answers whose turn has come, and the default for those who have left."""
        state = self
        while game := state.in_play:
            answers, default = dict(state.answers), game.default_action
            box = access.box_to_act(game)
            answer = answers.pop(box, None)
            seat = state.seats[state.owners[box]]
            # A host's wallet may have been spent elsewhere since an offer was accepted.
            takes_default = seat.has_left if answer is None else answer.cost > seat.balance
            if takes_default and default:
                answer = Answer(default)
            if answer is None:
                break
            after = game.apply(answer.action, amount=answer.less)
            state = attrs.evolve(state, answers=answers).with_round(after)
        return state

    def offer_answers(self, player: str, boxes: object) -> dict[int, Answer]:
        """Return a player's answers to offers, where these boxes accept and the rest decline."""
        accepted = {
            box_number(box, self.setup.rules.max_boxes) for box in checks.items(boxes, "boxes")
        }
        is_offering = self.round and self.round.phase in OFFER_PHASES
        decisions = self.decisions(player) if is_offering else {}
        offers = {
            box: c for box, both in decisions.items() for c in both if c.action != Action.DECLINE
        }
        if not offers or not accepted <= offers.keys():
            raise TableError(
                Reason.NOT_OFFERED,
                f"the boxes with an offer are {list(offers)}",
                boxes=list(offers),
            )
        if accepted:
            self.seats[player].require_readable()
        require_cover(money.total(offers[box].cost for box in accepted), self.spendable(player))
        return {
            box: Answer(offer.action, offer.cost) if box in accepted else Answer(Action.DECLINE)
            for box, offer in offers.items()
        }

    def accept_offers(self, player: str, boxes: object) -> "State":
        answers = {**self.answers, **self.offer_answers(player, boxes)}
        return attrs.evolve(self, answers=answers).play_on()

    def void(self, settled: bool = False) -> "State":
        """Call the round off, if every balance covers what that takes back (T13)."""
        if self.round is None:
            raise TableError(Reason.NO_ROUND)
        if self.round.is_void:
            raise TableError(Reason.ALREADY_VOID)
        if self.round.is_over and not settled:
            detail = "to take back what it paid, write void(settled=True)"
            raise TableError(Reason.ALREADY_SETTLED, detail)
        return attrs.evolve(self, answers={}).with_round(self.round.void())

    def with_round(self, game: Round) -> "State":
        """Book the round's new events (B6), and see to the shoe if they end it (H1)."""
        seats = {}
        for player, change in self.money_moved(access.events_after(game, self.round)).items():
            _require_own_cover(player, change.copy_negate(), self.seats[player])
            seats[player] = self.seats[player].moved(change)
        state = attrs.evolve(self, round=game, seats={**self.seats, **seats})
        if not game.is_over or (self.round and self.round.is_over):
            return state
        state = attrs.evolve(state, shoes=attrs.evolve(state.shoes, shoe=game.shoe))
        return state.change_shoe(None) if game.retires_shoe else state

    def money_moved(self, events: Iterable[Event]) -> dict[str, Decimal]:
        """Return what some of the round's events add to each player's money, unless it is 0."""
        moved: dict[str, Decimal] = {}
        for event in events:
            if isinstance(event, MoneyEvent):
                player = self.owners[event.box]
                moved[player] = money.add(moved.get(player, money.ZERO), event.amount)
        return {player: change for player, change in moved.items() if change}

    def net(self, player: str | None) -> Decimal | None:
        """Return what a player won in the round, if they were in it and it is settled."""
        if not self.round or self.in_play or self.round.is_void:
            return None
        nets = [w.net for w in self.round.settlement.wagers if self.owners[w.box] == player]
        return money.total(nets) if nets else None

    def receipt(self) -> Receipt:
        if self.round:
            owners = {box: player for box, player in self.owners.items() if player}
            return access.receipt_at_table(self.round, owners, self.round_seeds)
        if self.earlier_receipt is None:
            raise TableError(Reason.NO_ROUND)
        return self.earlier_receipt

    def events_after(self, before: "State") -> tuple[Event, ...]:
        """Return the round's events since an earlier state, with their step and player."""
        if self.round is None or self.round is before.round:
            return ()
        is_same_round = before.in_play or self.round.is_void  # Any other change is a new deal.
        events = access.events_after(self.round, before.round if is_same_round else None, self.step)
        return tuple(
            attrs.evolve(event, player=self.owners[event.box] or None)
            if isinstance(event, MoneyEvent)
            else event
            for event in events
        )

    # The shoe

    def set_player_seed(self, player_seed: str) -> "State":
        self.require_between_rounds()
        return attrs.evolve(self, shoes=self.shoes.with_player_seed(player_seed))

    def add_player_seed(self, player: str, player_seed: str) -> "State":
        """Mix a player's seed in. Where there are too many, those of leavers make way."""
        if open_shoe(self.shoes.shoe).order.player_seed and not self.player_seeds:
            detail = "it came with a player's seed, which another would drop: change the shoe first"
            raise TableError(Reason.SHOE_IN_USE, detail)
        seeds = dict(sorted({**self.player_seeds, player: player_seed}.items()))
        if len(seeds) > MOST_PLAYERS:
            seeds = {name: seed for name, seed in seeds.items() if name in self.players}
        mixed = self.set_player_seed(mix_player_seeds(seeds.values()))
        return attrs.evolve(mixed, player_seeds=seeds)

    def change_shoe(self, shoe: Shoe | None) -> "State":
        self.require_between_rounds()
        return attrs.evolve(self, shoes=self.shoes.changed(shoe), player_seeds={})

    def for_a_copy(self) -> "State":
        if self.in_play:
            detail = "a copy would know its hidden cards, so copy the table between rounds"
            raise TableError(Reason.ROUND_IN_PLAY, detail)
        shoes = self.shoes.for_a_copy()
        seeds = self.player_seeds if open_shoe(shoes.shoe).order.player_seed else {}
        # Two tables on the same wallets could each take the last round back.
        state = self if self.setup.holds_money else self._without_last_round()
        return attrs.evolve(state, shoes=shoes, player_seeds=seeds)


def _require_own_cover(player: str, needed: Decimal, seat: Seat) -> None:
    """Refuse for the house's sake. Others may read the error, so it names no balance."""
    if needed > 0:
        seat.require_readable()
    if not player:  # A table for one has no one to keep it from.
        require_cover(needed, seat.balance)
    elif needed > seat.balance:
        amount = money.to_text(needed)
        detail = f"{show(player)} would have to pay {amount}"
        raise TableError(Reason.LOW_BALANCE, detail, player=player, amount=amount, limit=None)


def _refuse_to_strand(player: str, seat: Seat, rules: Rules) -> None:
    """Refuse a money unit under which some of a balance could no longer be bet."""
    if rules.money_unit != seat.setup.rules.money_unit and not is_payable(rules, seat.balance):
        unit, whose = money.to_text(rules.money_unit), show(player) if player else "the player"
        raise AmountError(
            f"the balance of {whose} is not a multiple of the money unit {unit}: "
            "cash out the odd part first, or keep the table's money unit",
            reason=Reason.NOT_A_MULTIPLE,
            amount=None if player else money.to_text(seat.balance),  # Others may read the error.
            unit=unit,
            **({"player": player} if player else {}),
        )
