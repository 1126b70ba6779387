"""The side bets that are placed in a round (L4, L5)."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from .._rulebook import side_bets
from .._rulebook.dealer import DealerState, Need
from .._rulebook.payouts import Result
from .._rules.rules import Rules
from .._things.cards import Card
from .._things.pay_lines import SideBet
from .settlement import Stake, Wager, WagerKind, paid_out, single_stake


class SideWager(NamedTuple):
    bet: SideBet
    stake: Stake
    dealt: tuple[Card, ...] = ()  # Its box's two cards, once they are out.
    paid: Wager | None = None  # Where that came straight after the deal.

    @staticmethod
    def place(rules: Rules, box: int, name: str, amount: Decimal) -> "SideWager":
        return SideWager(rules.side_bets[name], single_stake(box, WagerKind.SIDE_BET, amount, name))

    def need(self, dealer: Sequence[Card]) -> Need:
        return side_bets.need(self.bet, side_bets.state_of(self.bet, self.dealt, dealer))

    def result(self, dealer: Sequence[Card]) -> Result:
        state = side_bets.state_of(self.bet, self.dealt, dealer)
        return side_bets.result(self.bet, state, DealerState.of(dealer).ending)

    def after_deal(
        self, rules: Rules, dealt: tuple[Card, ...], shown: Sequence[Card]
    ) -> "SideWager":
        """Note the box's cards, and pay the bet at once if no hidden card could change it."""
        wager = self._replace(dealt=dealt)
        need, may_be_natural = wager.need(shown), DealerState.of(shown).may_become_natural
        if need is Need.PLAYED_OUT or (need is Need.NATURAL_OR_NOT and may_be_natural):
            return wager
        return wager._replace(paid=paid_out(rules.money_unit, self.stake, wager.result(shown)))
