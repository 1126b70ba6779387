"""The wagers of a round: what each stakes, what an action adds, and what comes back."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from enum import StrEnum
from functools import lru_cache, partial
from typing import NamedTuple, cast

import attrs

from .._base.errors import AmountError
from .._base.reasons import Reason
from .._base.records import Record
from .._options.rules import Rules
from .._rulebook import hand, payouts, side_bets
from .._rulebook.dealer import DealerState, Need
from .._rulebook.graph import Graph, HandNode, cached_in_graph
from .._rulebook.hand import Price
from .._rulebook.payouts import Outcome, Result, amount_returned
from .._values import money
from .._values.actions import DEFAULT_ACTIONS, Action
from .._values.cards import Card
from .._values.dicts import Sendable, to_plain
from .._values.money import ZERO
from .._values.pay_lines import SideBet
from ..wire import SettlementDict
from .bets import partner_of, read_bet


class WagerKind(StrEnum):
    """What a wager is on."""

    HAND = "hand"
    INSURANCE = "insurance"
    SIDE_BET = "side_bet"


@attrs.frozen(slots=False)
class Wager(Record):
    """One stake and what became of it."""

    box: int
    """The box's number."""
    hand: int | None
    """The hand's position in its box, from 0. Insurance and side bets have none."""
    kind: WagerKind
    """What the wager is on."""
    outcome: Outcome
    """How it ended."""
    stake: Decimal
    """What was staked, a double included."""
    returned: Decimal
    """What the player gets back, the stake included."""
    net: Decimal
    """The player's gain, which is ``returned`` minus ``stake``. A loss is negative."""
    free: Decimal = ZERO
    """What the house staked for free doubles and splits.

    The player gets the winnings on this amount, but never the amount itself.
    """
    name: str | None = None
    """The name of the side bet, if the wager is one."""
    line: str | None = None
    """The name of the pay line that paid, for a side bet or a bonus."""


@attrs.frozen(slots=False)
class Settlement(Sendable):
    """What a round pays."""

    wagers: tuple[Wager, ...]
    """Every wager, box by box.

    A box's hands come first, from left to right, then its insurance, and then its side bets in
    order of name.
    """
    staked: Decimal
    """All the stakes together."""
    returned: Decimal
    """All that the player gets back, stakes included."""
    net: Decimal
    """The player's gain, which is ``returned`` minus ``staked``. A loss is negative."""

    def to_dict(self) -> SettlementDict:
        """Return the fields, ready for :func:`json.dumps`. Amounts are text."""
        return cast(SettlementDict, to_plain(self))


@attrs.frozen(eq=False, repr=False)
class Stake:
    """The money on a wager that is not yet decided.

    Rounds share their stakes, so that caches can tell them by identity, which is fast.
    """

    box: int
    kind: WagerKind
    paid: tuple[Decimal, ...]  # The first stake, and then each double.
    free: Decimal = ZERO
    name: str | None = None
    doubles: tuple[Decimal, ...] = ()  # What each added, whoever paid for it.
    is_for_less: bool = False

    @property
    def amount(self) -> Decimal:
        return self.paid[0] if len(self.paid) == 1 else money.total(self.paid)

    @property
    def riding(self) -> Decimal:
        return money.add(self.amount, self.free) if self.free else self.amount

    @lru_cache(maxsize=1024)  # noqa: B019 (it is bounded)
    def doubled(self, is_free: bool, less: Decimal | None = None) -> "Stake":
        """Add as much as is riding, or less: from the player, or as a free amount (X2, X4, X5)."""
        added = less or self.riding
        return attrs.evolve(
            self,
            paid=(*self.paid, ZERO if is_free else added),
            free=money.add(self.free, added) if is_free else self.free,
            doubles=(*self.doubles, added),
            is_for_less=self.is_for_less or added < self.riding,
        )


@lru_cache(maxsize=1024)
def single_stake(
    box: int, kind: WagerKind, amount: Decimal, name: str | None = None, is_for_less: bool = False
) -> Stake:
    """Return the stake of insurance or of a side bet."""
    return Stake(box, kind, (amount,), name=name, is_for_less=is_for_less)


@lru_cache(maxsize=1024)
def hand_stake(box: int, bet: Decimal, is_free: bool = False) -> Stake:
    """Return a new hand's stake: the box's bet, or as much for free (P5, X6)."""
    paid, free = (ZERO, bet) if is_free else (bet, ZERO)
    return Stake(box, WagerKind.HAND, (paid,), free)


def count_out(money_unit: Decimal, *decided: tuple[Stake, Result]) -> Settlement:
    """Pay wagers that come in a settlement's order."""
    wagers: list[Wager] = []
    for stake, result in decided:
        place = sum(wager.box == stake.box for wager in wagers)
        hand = place if stake.kind is WagerKind.HAND else None
        wagers.append(paid_out(money_unit, stake, result, hand))
    return add_up(tuple(wagers))


def paid_out(money_unit: Decimal, stake: Stake, result: Result, hand: int | None = None) -> Wager:
    back = amount_returned(money_unit, result, stake.paid, stake.free)
    amounts = stake.amount, back, money.subtract(back, stake.amount), stake.free
    return Wager(stake.box, hand, stake.kind, result.outcome, *amounts, stake.name, result.line)


def called_off(settlement: Settlement) -> Settlement:
    """Return the same wagers with every stake given back (T13)."""
    void = partial(attrs.evolve, outcome=Outcome.VOID, net=ZERO, line=None)
    return add_up(tuple(void(wager, returned=wager.stake) for wager in settlement.wagers))


def add_up(wagers: tuple[Wager, ...]) -> Settlement:
    staked = money.total(wager.stake for wager in wagers)
    returned = money.total(wager.returned for wager in wagers)
    return Settlement(wagers, staked, returned, money.subtract(returned, staked))


# They are about a box, and are no move of a hand.
BOX_ANSWERS = frozenset({Action.INSURE, Action.DECLINE, Action.SWITCH})


@attrs.frozen(slots=False)
class Choice(Record):
    """An action that a box may take, and its price."""

    action: Action
    """The action."""
    cost: Decimal
    """How much more the player must stake to take the action."""
    free: Decimal = ZERO
    """What the house stakes for the player, if this is a free double or split."""
    can_be_less: bool = False
    """Whether the player may stake less than the cost, by giving an ``amount``."""


@cached_in_graph
def choice_of(graph: Graph, node: HandNode, stake: Stake, bet: Decimal, action: Action) -> Choice:
    """Price a hand's legal action, in a box with this bet."""
    price = payouts.insurance_stake(graph.rules, bet) if action is Action.INSURE else ZERO
    if action not in BOX_ANSWERS:
        move, _ = node.moves[action]
        price = {Price.NOTHING: ZERO, Price.BET: bet, Price.RIDING: stake.riding}[move.price]
        if move.is_free:
            return Choice(action, ZERO, free=price)
    return Choice(action, price, can_be_less=hand.may_be_for_less(graph.rules, action))


@cached_in_graph
def choices_of(
    graph: Graph, node: HandNode, stake: Stake, bet: Decimal, actions: tuple[Action, ...]
) -> tuple[Choice, ...]:
    return tuple(choice_of(graph, node, stake, bet, action) for action in actions)


def read_less(rules: Rules, choice: Choice, amount: object) -> Decimal | None:
    """Check the amount named for an action. Returns it only if it is below the full one (X4)."""
    if not choice.can_be_less:
        message = f"cannot {choice.action} for an amount of your own: leave the amount out"
        raise AmountError(message, reason=Reason.NOT_FOR_LESS, action=str(choice.action))
    less, full = read_bet(rules, amount, "amount"), money.to_text(choice.cost)
    if less > choice.cost:
        message = f"amount must be at most {full}, not {money.to_text(less)}"
        raise AmountError(message, reason=Reason.ABOVE_FULL_AMOUNT, full_amount=full)
    return less if less < choice.cost else None


@lru_cache(maxsize=256)
def default_action(legal_actions: tuple[Action, ...]) -> Action | None:
    return next((action for action in DEFAULT_ACTIONS if action in legal_actions), None)


class SideWager(NamedTuple):
    bet: SideBet
    stake: Stake
    dealt: tuple[Card, ...] = ()  # Its box's two cards, once they are out.
    partners: tuple[Card, ...] = ()  # Those of the partner box, for a bet on the pair.
    paid: Wager | None = None  # Where that came straight after the deal.

    @staticmethod
    def place(rules: Rules, box: int, name: str, amount: Decimal) -> "SideWager":
        return SideWager(rules.side_bets[name], single_stake(box, WagerKind.SIDE_BET, amount, name))

    def need(self, dealer: Sequence[Card]) -> Need:
        return side_bets.need(self.bet, self._state(dealer))

    def result(self, dealer: Sequence[Card]) -> Result:
        return side_bets.result(self.bet, self._state(dealer), DealerState.of(dealer).ending)

    def _state(self, dealer: Sequence[Card]) -> side_bets.SideState:
        return side_bets.state_of(self.bet, self.dealt, self.partners, dealer)

    def with_cards(self, rules: Rules, dealt: Mapping[int, tuple[Card, ...]]) -> "SideWager":
        """Take the bet's cards from those that were dealt to each box."""
        box = self.stake.box
        partner = partner_of(rules, box) if side_bets.is_on_pair(self.bet) else None
        return self._replace(dealt=dealt[box], partners=() if partner is None else dealt[partner])

    def after_deal(
        self, rules: Rules, dealt: Mapping[int, tuple[Card, ...]], shown: Sequence[Card]
    ) -> "SideWager":
        """Note the bet's cards, and pay it at once if no hidden card could change it."""
        wager = self.with_cards(rules, dealt)
        need, may_be_natural = wager.need(shown), DealerState.of(shown).may_become_natural
        if need is Need.PLAYED_OUT or (need is Need.NATURAL_OR_NOT and may_be_natural):
            return wager
        return wager._replace(paid=paid_out(rules.money_unit, self.stake, wager.result(shown)))
