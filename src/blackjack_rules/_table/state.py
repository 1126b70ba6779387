"""Every transition of a table, as a pure function. One that is refused raises.

A :class:`~blackjack_rules.Table` is the case of one player, who has no name.
"""

from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import NamedTuple

import attrs

from .._base import checks
from .._base.errors import TableError
from .._base.reasons import Reason
from .._base.text import show
from .._round import access
from .._round.bets import partner_of
from .._round.engine import OFFER_PHASES, read_action
from .._round.events import Event, MoneyEvent
from .._round.round import Round
from .._round.wagers import Choice, read_less
from .._values import money
from .._values.actions import Action, IllegalActionError
from .._values.boxes import box_number
from .._values.fairness import mix_player_seeds
from .._values.shoe import Shoe, open_shoe
from .seat import Seat, bets_of, require_cover, side_bets_of
from .setup import Setup, with_limits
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

    @property
    def in_play(self) -> Round | None:
        """The round, unless it is over."""
        return self.round if self.round and not self.round.is_over else None

    @property
    def players(self) -> tuple[str, ...]:
        """Those who have not left."""
        return tuple(player for player, seat in self.seats.items() if not seat.has_left)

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
        game = Round.deal(
            self.setup.rules, bets_of(piles), self.shoes.shoe, side_bets=side_bets_of(piles)
        )
        seats = {
            player: attrs.evolve(seat, piles={}, last_piles=seat.piles or seat.last_piles)
            for player, seat in self.seats.items()
        }
        owners = {box: player for player, seat in self.seats.items() for box, _ in seat.piles}
        return attrs.evolve(self, seats=seats, owners=owners, round=None).with_round(game)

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
        require_cover(money.total(offers[box].cost for box in accepted), self.spendable(player))
        return {
            box: Answer(offer.action, offer.cost) if box in accepted else Answer(Action.DECLINE)
            for box, offer in offers.items()
        }

    def accept_offers(self, player: str, boxes: object) -> "State":
        answers = {**self.answers, **self.offer_answers(player, boxes)}
        return attrs.evolve(self, answers=answers).play_on()

    def void(self) -> "State":
        """Call the round off, if every balance covers what that takes back (T13)."""
        if self.round is None:
            raise TableError(Reason.NO_ROUND)
        if self.round.is_void:
            raise TableError(Reason.ALREADY_VOID)
        return attrs.evolve(self, answers={}).with_round(self.round.void())

    def with_round(self, game: Round) -> "State":
        """Book the round's new events (B6), and see to the shoe if they end it (H1)."""
        moved: dict[str, list[Decimal]] = {}
        for event in access.events_after(game, self.round):
            if isinstance(event, MoneyEvent):
                moved.setdefault(self.owners[event.box], []).append(event.amount)
        seats = {}
        for player, amounts in moved.items():
            change = money.total(amounts)
            _require_own_cover(player, change.copy_negate(), self.seats[player])
            seats[player] = self.seats[player].moved(change)
        state = attrs.evolve(self, round=game, seats={**self.seats, **seats})
        if not game.is_over or (self.round and self.round.is_over):
            return state
        state = attrs.evolve(state, shoes=attrs.evolve(state.shoes, shoe=game.shoe))
        return state.change_shoe(None) if game.retires_shoe else state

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
        seeds = dict(sorted({**self.player_seeds, player: player_seed}.items()))
        if len(seeds) > MOST_PLAYERS:
            seeds = {name: seed for name, seed in seeds.items() if name in self.players}
        mixed = self.set_player_seed(mix_player_seeds(seeds.values()))
        return attrs.evolve(mixed, player_seeds=seeds)

    def change_shoe(self, shoe: Shoe | None) -> "State":
        self.require_between_rounds()
        return attrs.evolve(self, shoes=self.shoes.changed(shoe), player_seeds={})

    def for_a_copy(self) -> "State":
        shoes = self.shoes.for_a_copy(self.in_play is not None)
        seeds = self.player_seeds if open_shoe(shoes.shoe).order.player_seed else {}
        return attrs.evolve(self, shoes=shoes, player_seeds=seeds)


def _require_own_cover(player: str, needed: Decimal, seat: Seat) -> None:
    """Refuse for the house's sake. Others may read the error, so it names no balance."""
    if not player:  # A table for one has no one to keep it from.
        require_cover(needed, seat.balance)
    elif needed > seat.balance:
        amount = money.to_text(needed)
        detail = f"{show(player)} would have to pay {amount}"
        raise TableError(Reason.LOW_BALANCE, detail, player=player, amount=amount, limit=None)
