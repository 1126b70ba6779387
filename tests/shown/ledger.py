"""A table's players, chips and shoes, as someone who watched every call would note them."""

from dataclasses import dataclass, field
from decimal import Decimal
from hashlib import sha256

from tests.shown import turns
from tests.shown.felt import ZERO, Felt


@dataclass
class Seat:
    balance: Decimal
    selected_chip: Decimal
    piles: dict = field(default_factory=dict)  # Chips from the bottom up, by (box, side bet).
    last_piles: dict = field(default_factory=dict)
    has_left: bool = False

    @property
    def off_the_piles(self):
        return self.balance - worth(self.piles)


def worth(piles):
    return sum((sum(chips) for chips in piles.values()), ZERO)


def doubled(piles):
    return {spot: [chip for chip in chips for _ in range(2)] for spot, chips in piles.items()}


class Ledger:
    """It has a method for each call of a table. A `Table` is the case of one player."""

    def __init__(self, rules, seed, chips, min_bet, max_bet, min_side_bet, max_side_bet):
        self.rules, self.seed, self.chips = rules, seed, sorted(chips)
        self.bet_limits, self.side_bet_limits = (min_bet, max_bet), (min_side_bet, max_side_bet)
        self.step = 0
        self.seats = {}
        self.felt = None
        self.won = {}  # By player, in the round so far.
        self.owners = {}  # Of the boxes of the round in play, or else of the last.
        self.early_answers = {}  # What each will stake, by box, until the round reaches it.
        self.shoe_number, self.is_shoe_used = 0, False
        self.player_seeds, self.player_seed = {}, ""
        self.last_reveal = None

    def note(self, call, arguments, events):
        """Take in a call that the table accepted, and the events that it returned."""
        self.step += 1
        getattr(self, call)(**arguments)
        for event in events:
            self.see(event)
        for seat in self.seats.values():
            if seat.off_the_piles < 0:  # A void has taken winnings back.
                seat.piles = {}
        if "player" not in arguments:
            self.forget_leavers()

    def see(self, event):
        if event["type"] == "shoe_retired":
            self.retire_shoe()
            return
        self.felt.see(event)
        if event["type"] == "action_taken":
            self.early_answers.pop(event["box"], None)
        if "amount" in event:
            owner, amount = self.owners[event["box"]], Decimal(event["amount"])
            self.seats[owner].balance += amount
            if event["type"] != "wager_voided":
                self.won[owner] = self.won.get(owner, 0) + amount

    # Players

    def join(self, player, balance):
        seat = self.seats.setdefault(player, Seat(ZERO, self.chips[0]))
        seat.balance += balance
        seat.has_left = False

    def leave(self, player):
        self.seats[player].piles, self.seats[player].has_left = {}, True

    def forget_leavers(self):
        """After a call of the house, those go who have left, have no money and can be owed none."""
        for player, seat in list(self.seats.items()):
            if seat.has_left and not seat.balance and player not in self.owners.values():
                del self.seats[player]

    def buy_in(self, player, amount):
        self.seats[player].balance += amount

    def cash_out(self, player, amount):
        self.seats[player].balance -= amount or self.seats[player].off_the_piles

    # Betting

    def select_chip(self, player, chip):
        self.seats[player].selected_chip = chip

    def add_chip(self, player, box, side_bet):
        self.seats[player].piles = self.with_a_chip(player, (box, side_bet))

    def remove_chip(self, player, box, side_bet):
        piles = self.seats[player].piles
        piles[box, side_bet] = piles[box, side_bet][:-1]
        if not piles[box, side_bet]:
            del piles[box, side_bet]

    def bet(self, player, amount, box):
        self.seats[player].piles[box, None] = self.counted_out(amount)

    def side_bet(self, player, name, amount, box):
        self.seats[player].piles[box, name] = self.counted_out(amount)

    def clear_bets(self, player):
        self.seats[player].piles = {}

    def rebet(self, player):
        self.seats[player].piles = dict(self.seats[player].last_piles)

    def double_bet(self, player):
        seat = self.seats[player]
        seat.piles = doubled(seat.piles or seat.last_piles)

    def with_a_chip(self, player, spot):
        seat = self.seats[player]
        return seat.piles | {spot: [*seat.piles.get(spot, []), seat.selected_chip]}

    def counted_out(self, amount):
        """The largest chips go first, and what no chip covers lies on top as one."""
        pile = []
        while left := amount - sum(pile):
            pile.append(max((chip for chip in self.chips if chip <= left), default=left))
        return pile

    def limits(self, side_bet):
        return self.side_bet_limits if side_bet else self.bet_limits

    def may_lay_out(self, player, piles):
        """Whether a player's piles could become these (B2, V6)."""
        seat, rules = self.seats[player], self.rules
        if self.in_play or seat.has_left or not piles or worth(piles) > seat.balance:
            return False
        taken = {box for box, owner in self.pile_owners.items() if owner != player}
        for (box, side_bet), chips in piles.items():
            _, most = self.limits(side_bet)
            if box in taken or (most and sum(chips) > most):
                return False
            if rules.switch and (partner(box) in taken or partner(box) == rules.max_boxes):
                return False
        return True

    def may_deal(self, piles):
        """B3, L4, V6"""
        for (box, side_bet), chips in piles.items():
            least, _ = self.limits(side_bet)
            if (box, None) not in piles or (least and sum(chips) < least):
                return False
            partners_pile = piles.get((partner(box), None), [])
            if self.rules.switch and sum(partners_pile) != sum(piles[box, None]):
                return False
        return bool(piles)

    @property
    def piles(self):
        return {spot: chips for seat in self.seats.values() for spot, chips in seat.piles.items()}

    @property
    def pile_owners(self):
        return {box: player for player, seat in self.seats.items() for box, _ in seat.piles}

    # Playing

    def deal(self):
        self.won = {}
        self.felt, self.owners, self.is_shoe_used = Felt(self.rules), self.pile_owners, True
        for seat in self.seats.values():
            seat.last_piles, seat.piles = seat.piles or seat.last_piles, {}

    def act(self, player, action, box, amount):
        (choice,) = (each for each in self.decisions(player)[box] if each["action"] == action)
        self.early_answers[box] = amount or choice["cost"]

    def time_out(self, player):
        self.early_answers |= dict.fromkeys(self.decisions(player), ZERO)

    def void(self, settled):
        self.won = {}
        self.early_answers = {}

    @property
    def in_play(self):
        return self.felt is not None and not self.felt.is_over

    def decisions(self, player):
        """Return the choices of each box that waits for a player, whatever the balance."""
        if not self.in_play or self.seats[player].has_left:
            return {}
        turn, found = turns.turn(self.felt), {}
        for number, box in self.felt.boxes.items():
            if self.owners[number] != player or number in self.early_answers:
                continue
            if offer := turns.offer(self.felt, box, turn.phase):
                hand, actions = box.hands[0], turns.in_order([offer, "decline"])
            elif box is turn.box:
                hand, actions = turn.hand, turn.actions
            else:
                continue
            found[number] = [turns.choice(self.rules, box, hand, action) for action in actions]
        return found

    def free_balance(self, player):
        held = [stake for box, stake in self.early_answers.items() if self.owners[box] == player]
        return self.seats[player].off_the_piles - sum(held)

    def can_afford(self, player, choice):
        """B6, X4"""
        free = self.free_balance(player)
        return choice["cost"] <= free or (choice["can_be_less"] and self.is_enough_to_stake(free))

    def is_enough_to_stake(self, amount):
        return amount > 0 and amount >= self.rules.money_unit

    # Shoes, whose seeds docs/reference/shuffle.md lays down

    def set_player_seed(self, player, player_seed):
        self.player_seeds = {p: seed for p, seed in self.player_seeds.items() if p in self.seats}
        self.player_seeds[player] = self.player_seed = player_seed
        if player:  # It is a shared table.
            digests = [sha256(seed.encode()).digest() for seed in self.seeds_in_order]
            self.player_seed = sha256(b"".join(digests)).hexdigest()

    def change_shoe(self):
        """Its event does the work."""

    def retire_shoe(self):
        if self.is_shoe_used:
            self.last_reveal = {
                "commitment": self.commitment,
                "seed": self.shoe_seed.hex(),
                "player_seed": self.player_seed,
                "decks": 1 if self.rules.infinite_deck else self.rules.decks,
                "removed_ranks": [str(rank) for rank in self.rules.removed_ranks],
                "infinite_deck": self.rules.infinite_deck,
            }
        self.shoe_number, self.is_shoe_used = self.shoe_number + 1, False
        self.player_seeds, self.player_seed = {}, ""

    @property
    def seeds_in_order(self):
        return [seed for _, seed in sorted(self.player_seeds.items())]

    @property
    def shoe_seed(self):
        number, table_seed = self.shoe_number.to_bytes(8, "big"), self.seed.to_bytes(32, "big")
        return sha256(b"derived seed" + number + table_seed).digest()

    @property
    def commitment(self):
        return sha256(self.shoe_seed).hexdigest()


def partner(box):
    return box - 1 if box % 2 else box + 1
