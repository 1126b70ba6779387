"""Any sequence of calls, with saves, loads and voids between them."""

import json
import pickle
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from blackjack_rules import Action, BlackjackError, Table
from tests.generators import any_rules, seeds, with_the_unit_of

BUTTONS = ("deal", "rebet", "rebet_and_deal", "double_bet", "void", "change_shoe")


class TableMachine(RuleBasedStateMachine):
    @initialize(rules=any_rules, seed=seeds, units=st.integers(0, 60))
    def sit_down(self, rules, seed, units):
        self.unit = unit = rules.money_unit or Decimal("0.5")
        limits = {"min_bet": 2 * unit, "max_bet": 20 * unit, "chips": [unit, 5 * unit]}
        self.table = Table(rules, units * unit, seed=seed, **limits)
        self.brought = self.table.balance
        self.earlier_nets = 0  # Of the rounds before the table's current one.

    def attempt(self, name, *arguments, **options):
        """Return whether the call went through. If it did not, nothing may have changed."""
        table = self.table
        before, step, last = table.to_json(), table.step, table.round
        try:
            self.result = getattr(table, name)(*arguments, **options, step=step)
        except BlackjackError:
            assert table.to_json() == before
            return False
        assert table.step == step + 1
        if name.endswith("deal") and last:
            self.earlier_nets += last.settlement.net
        return True

    @rule(name=st.sampled_from(BUTTONS))
    def press(self, name):
        available = name in self.table.available
        assert self.attempt(name) == available

    @rule()
    def take_back_the_last_round(self):
        self.attempt("void", settled=True)

    @rule(rules=any_rules)
    def change_the_game(self, rules):
        last = self.table.round
        if self.attempt("set_rules", with_the_unit_of(self.table, rules)):
            self.earlier_nets += last.settlement.net if last else 0

    @rule(box=st.integers(0, 6), add=st.booleans())
    def move_a_chip(self, box, add):
        pile = self.table.view().piles[box % self.table.rules.max_boxes]
        expected = pile.can_add_chip if add else pile.can_remove_chip
        assert self.attempt("add_chip" if add else "remove_chip", box=pile.box) == expected

    @rule(box=st.integers(0, 2), units=st.integers(1, 21), then_deal=st.booleans())
    def bet(self, box, units, then_deal):
        self.attempt("bet", units * self.unit, box)
        if then_deal:
            self.press("deal")

    @rule(action=st.sampled_from(Action))
    def try_any_action(self, action):
        legal = action in self.table.legal_actions
        assert self.attempt("act", action) == legal

    @precondition(lambda self: self.table.legal_actions)
    @rule(picks=st.lists(st.integers(0, 6), min_size=1, max_size=6))
    def play(self, picks):
        for pick in picks:
            if actions := self.table.legal_actions:
                self.try_any_action(actions[pick % len(actions)])

    @rule(boxes=st.sets(st.integers(0, 1)))
    def answer_offers(self, boxes):
        boxes = {box % self.table.rules.max_boxes for box in boxes}
        possible = self.table.can_accept_offers(boxes)
        assert self.attempt("accept_offers", boxes) == possible

    @rule(units=st.integers(1, 30), buy=st.booleans())
    def visit_the_cashier(self, units, buy):
        if self.attempt("buy_in" if buy else "cash_out", units * self.unit):
            self.brought += units * self.unit if buy else -self.result

    @rule(by_pickle=st.booleans())
    def restart(self, by_pickle):
        old = self.table
        self.table = (
            pickle.loads(pickle.dumps(old)) if by_pickle else Table.from_json(old.to_json())
        )
        assert (self.table.view(), self.table.round) == (old.view(), old.round)

    @invariant()
    def money_is_conserved(self):
        game, current = self.table.round, 0
        if game:
            current = game.settlement.net if game.is_over else -game.void().settlement.staked
        assert self.table.balance == self.brought + self.earlier_nets + current

    @invariant()
    def the_balance_covers_the_piles_and_no_live_seed_shows(self):
        view, save = self.table.view(), json.loads(self.table.to_json())
        assert view.balance >= view.free_balance >= 0
        assert all(pile.amount <= view.max_bet for pile in view.piles)
        shown = json.dumps(view.to_dict()) + repr(view) + repr(self.table)
        for secret in (save["shoe"]["seed"], save["table_seed"]):
            assert secret not in shown


TestTable = TableMachine.TestCase
TestTable.settings = settings(
    max_examples=settings.default.max_examples // 3, stateful_step_count=40
)
