"""Any sequence of calls by three players, with saves and voids: each one's money is conserved."""

import pickle
from collections import Counter
from decimal import Decimal

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from blackjack_rules import BlackjackError, MoneyEvent, Reason, SharedTable, TableError
from tests.generators import any_rules, seeds, with_the_unit_of

PLAYERS = ("north", "south", "west")
players = st.sampled_from(PLAYERS)


class SharedTableMachine(RuleBasedStateMachine):
    def open(self, rules, **options):
        return SharedTable(rules, **options)

    @initialize(rules=any_rules, seed=seeds)
    def open_the_table(self, rules, seed):
        self.unit = rules.money_unit or Decimal("0.5")
        self.table = self.open(rules, seed=seed, chips=[self.unit, 5 * self.unit])
        self.brought, self.earlier_nets, self.booked = Counter(), Counter(), Counter()
        self.owners, self.last_label = {}, (0, 0)
        for player, units in zip(PLAYERS, (5, 30, 200), strict=True):
            self.come(player, units)

    def nets(self):
        """Each player's result in the table's round, from its wagers and not its events."""
        nets, game, wagers = Counter(), self.table.round, []
        if game and game.is_over:
            wagers = [(w.box, w.net) for w in game.settlement.wagers]
        elif game:
            sides = [(b.number, s.result) for b in game.view().boxes for s in b.side_bets]
            wagers = [(w.box, -w.stake) for w in game.void().settlement.wagers]
            wagers += [(box, paid.returned) for box, paid in sides if paid]
        for box, net in wagers:
            nets[self.owners[box]] += net
        return nets

    def attempt(self, name, *arguments, **options):
        """Return why the call was refused, if it was. Then nothing may have changed."""
        before, nets = self.table.to_json(), self.nets()
        try:
            self.result = getattr(self.table, name)(*arguments, **options)
        except BlackjackError as error:
            assert self.table.to_json() == before
            return error.reason.value
        if name in ("deal", "set_rules"):
            self.earlier_nets.update(nets)
            self.owners = dict(enumerate(self.table.view(None).owners))
        for event in self.result if isinstance(self.result, tuple) else ():
            assert (event.step, event.index) > self.last_label
            self.last_label = event.step, event.index
            if isinstance(event, MoneyEvent):
                assert event.player == self.owners[event.box]
                self.booked[event.player] += event.amount
        return None

    @rule(player=players, units=st.integers(1, 30))
    def come(self, player, units):
        name = "buy_in" if player in self.table.players else "join"
        assert not self.attempt(name, player, units * self.unit)
        self.brought[player] += units * self.unit

    @rule(player=players, name=st.sampled_from(["leave", "time_out", "cash_out"]))
    def go(self, player, name):
        if not self.attempt(name, player) and name == "cash_out":
            self.brought[player] -= self.result

    @rule(player=players, name=st.sampled_from(["rebet", "double_bet", "clear_bets", "add_chip"]))
    def press(self, player, name):
        self.attempt(name, player)

    @rule(player=players)
    def change_chips(self, player):
        self.attempt("select_chip", player, 5 * self.unit)
        self.attempt("remove_chip", player)

    @rule(betting=st.lists(players, min_size=1, unique=True), units=st.integers(1, 6))
    def bet_and_deal(self, betting, units):
        for place, player in enumerate(betting):
            for box in (2 * place, 2 * place + 1):
                if not self.attempt("bet", player, units * self.unit, box):
                    for name in list(self.table.rules.side_bets)[place:]:
                        self.attempt("side_bet", player, name, self.unit, box)
        self.deal()

    def deal(self):
        self.attempt("deal")

    @precondition(lambda self: self.table.waiting_for)
    @rule(picks=st.lists(st.integers(0, 11), min_size=1, max_size=8))
    def play(self, picks):
        for pick in picks:
            for player in self.table.waiting_for[-1:]:
                choices = self.table.view(player).round.choices
                choice = choices[pick % len(choices)]
                less = self.unit if choice.can_be_less else None
                assert choice.action in self.table.legal_actions(player)
                refused = self.attempt("act", player, choice.action, amount=less)
                assert refused in (None, "empty_shoe")

    @rule(settled=st.booleans())
    def void(self, settled):
        self.attempt("void", settled=settled)

    @rule(rules=any_rules)
    def change_the_game(self, rules):
        self.attempt("set_rules", with_the_unit_of(self.table, rules))

    @rule()
    def restart(self):
        old, self.table = self.table, pickle.loads(pickle.dumps(self.table))
        assert list(map(self.table.view, old.players)) == list(map(old.view, old.players))

    @invariant()
    def each_players_money_is_conserved(self):
        nets = self.nets()
        for player in PLAYERS:
            try:
                balance = self.table.balance(player)
            except TableError:  # They have left with all that they had.
                balance = 0
            assert balance == self.brought[player] + self.earlier_nets[player] + nets[player] >= 0
            assert balance == self.brought[player] + self.booked[player]
            assert balance == self.table.balances.get(player, 0)

    @invariant()
    def a_round_in_play_waits_for_someone(self):
        game = self.table.round
        assert bool(self.table.waiting_for) == bool(game and not game.is_over)


class WalletsMachine(SharedTableMachine):
    """The same on the host's wallets, which are also spent elsewhere at any moment."""

    def open(self, rules, **options):
        return SharedTable(rules.replace(money_unit=self.unit), **self.functions(), **options)

    def functions(self):
        return {"funds": self.wallet}

    def wallet(self, player):
        return self.brought[player] + self.booked[player]

    @rule(player=players, units=st.integers(1, 30))
    def come(self, player, units):
        self.attempt("join", player)
        self.brought[player] += units * self.unit

    @rule(player=players, units_left=st.integers(0, 3))
    def spend_elsewhere(self, player, units_left):
        self.brought[player] -= max(self.wallet(player) - units_left * self.unit, 0)

    @precondition(lambda self: len(self.table.waiting_for) > 1)
    @rule()
    def accept_early_and_then_spend(self):
        player = self.table.waiting_for[-1]
        self.attempt("act", player, self.table.legal_actions(player)[0])
        self.spend_elsewhere(player, 0)

    def deal(self):
        self.spend_elsewhere(PLAYERS[self.table.step % 3], 12)
        self.attempt("deal", skip_bad_bets=True)

    @rule()
    def restart(self):
        old = self.table
        self.table = SharedTable.from_json(old.to_json(), **self.functions())
        assert list(map(self.table.view, old.players)) == list(map(old.view, old.players))

    @invariant()
    def each_players_money_is_conserved(self):
        nets = self.nets()
        for player in PLAYERS:
            assert self.booked[player] == self.earlier_nets[player] + nets[player]
            assert self.wallet(player) >= 0
        assert not self.table.balances


class PaymentError(BlackjackError):
    """What a host's database may raise. As a BlackjackError, it must leave the table unchanged."""


class PayingMachine(WalletsMachine):
    """The same where the table pays, the host reads no event, and some payments fail."""

    def __init__(self):
        super().__init__()
        self.paid, self.payments, self.failures = Counter(), 0, []

    def functions(self):
        return {"funds": self.wallet, "pay": self.pay}

    def wallet(self, player):
        return self.brought[player] + self.paid[player]

    def pay(self, changes):
        self.payments += 1
        if self.failures and self.failures.pop():
            raise PaymentError("the database is down", reason=Reason.LOW_BALANCE)
        self.paid.update(changes)

    def attempt(self, name, *arguments, **options):
        payments, accounts = self.payments, self.table.accounts
        before = Counter(self.paid)
        refused = super().attempt(name, *arguments, **options)
        assert self.payments - payments <= 1
        assert all(self.paid[p] == before[p] for p in PLAYERS if p not in accounts)
        return None if name == "act" and self.payments > payments else refused

    @rule(failures=st.lists(st.booleans(), max_size=4))
    def let_payments_fail(self, failures):
        self.failures = failures

    @invariant()
    def what_was_paid_is_what_the_events_say(self):
        assert all(self.paid[player] == self.booked[player] for player in PLAYERS)


TestSharedTable, TestWallets = SharedTableMachine.TestCase, WalletsMachine.TestCase
TestPaying = PayingMachine.TestCase
TestSharedTable.settings = TestWallets.settings = TestPaying.settings = settings(
    max_examples=settings.default.max_examples // 3, stateful_step_count=30
)
