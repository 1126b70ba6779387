"""One player's balance and piles, and every change to them, as pure functions."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple, TypeAlias

import attrs

from .._base.errors import AmountError, TableError
from .._base.reasons import Reason
from .._base.text import show
from .._round.bets import Bets, partner_of, read_bet, side_bet_name, unpaired
from .._values import money
from .._values.boxes import box_number
from . import piles
from .piles import Pile
from .setup import Setup, is_payable


class Spot(NamedTuple):
    """Where a pile lies: on a box, or on one of its side bets."""

    box: int
    side_bet: str = ""


Piles: TypeAlias = Mapping[Spot, Pile]  # Those that are not empty.


def _in_order(all_piles: Piles) -> Piles:
    return dict(sorted(all_piles.items()))


@attrs.frozen(repr=False)
class Seat:
    setup: Setup
    balance: Decimal
    selected_chip: Decimal
    piles: Piles = attrs.field(factory=dict, converter=_in_order)
    last_piles: Piles = attrs.Factory(dict)
    changed_at: int = 0  # The table's step at the last change that a click of theirs could miss.
    decided_at: int = 0  # The step at their last decision in this round: older clocks are stale.
    has_left: bool = False
    unreadable: tuple[str, str] | None = None  # The player, and the type that their wallet gave.

    def require_readable(self) -> None:
        """Refuse to use a wallet that held no amount. Others may read the error."""
        if self.unreadable:
            player, kind = self.unreadable
            detail = (
                f"funds({show(player)}) gave a {kind} that is no exact amount: "
                "it must give an int, a Decimal or text such as '2.50'"
            )
            raise TableError(Reason.UNREADABLE_WALLET, detail, player=player)

    @property
    def free_balance(self) -> Decimal:
        """What is not on a pile. A host's wallet can fall short, which leaves less than 0."""
        return money.subtract(self.balance, self.on_piles)

    @property
    def on_piles(self) -> Decimal:
        return _total(self.piles)

    def spot(self, box: object, side_bet: object = None) -> Spot:
        rules = self.setup.rules
        name = "" if side_bet is None else side_bet_name(rules, side_bet)
        return Spot(box_number(box, rules.max_boxes), name)

    # Betting

    def select_chip(self, chip: object) -> "Seat":
        return attrs.evolve(self, selected_chip=self._chip(chip))

    def add_chip(self, box: object, chip: object = None, side_bet: object = None) -> "Seat":
        """Put a chip on a pile (B2)."""
        spot = self.spot(box, side_bet)
        value = self.selected_chip if chip is None else self._chip(chip)
        pile = piles.with_chip(self.piles.get(spot, ()), value, self.setup.chips)
        return self.with_piles(self._with(spot, pile))

    def remove_chip(self, box: object, side_bet: object = None) -> "Seat":
        """Take the top chip off a pile (B2)."""
        if (spot := self.spot(box, side_bet)) not in self.piles:
            raise TableError(Reason.NO_BET, box=spot.box)
        return attrs.evolve(self, piles=self._with(spot, piles.without_last_chip(self.piles[spot])))

    def bet(self, amount: object, box: object) -> "Seat":
        """Count out a new pile for a box (B2)."""
        pile = piles.make_pile(read_bet(self.setup.rules, amount), self.setup.chips)
        return self.with_piles(self._with(self.spot(box), pile))

    def side_bet(self, name: object, amount: object, box: object) -> "Seat":
        """Count out a new pile for a side bet, or with 0 take it off (L4)."""
        spot = self.spot(box, side_bet_name(self.setup.rules, name))
        if not money.to_amount(amount, "a side bet", allow_zero=True):
            return attrs.evolve(self, piles=self._with(spot, ()))
        stake = read_bet(self.setup.rules, amount, "a side bet")
        return self.with_piles(self._with(spot, piles.make_pile(stake, self.setup.chips)))

    def clear_bets(self, box: object = None) -> "Seat":
        """Empty one box, or all, side bets included (B2)."""
        number = None if box is None else self.spot(box).box
        kept = {spot: pile for spot, pile in self.piles.items() if number not in (None, spot.box)}
        return attrs.evolve(self, piles=kept)

    def rebet(self) -> "Seat":
        """Put the last round's piles back (B4)."""
        if not self.last_piles:
            raise TableError(Reason.NO_LAST_BETS)
        return self.with_piles(self.last_piles)

    def double_bet(self) -> "Seat":
        """Double the piles, or else the last round's (B5)."""
        if not (bets := self.piles or self.last_piles):
            raise TableError(Reason.NO_LAST_BETS)
        return self.with_piles({spot: piles.doubled(pile) for spot, pile in bets.items()})

    def with_piles(self, new_piles: Piles) -> "Seat":
        """Set the piles: within the limits, and together not over the balance (B2).

        Taking chips off needs no such check, so it works even where a wallet has fallen short.
        """
        self._check_limits(new_piles)
        self.require_readable()
        require_cover(_total(new_piles), self.balance)
        return attrs.evolve(self, piles=new_piles)

    def with_setup(self, setup: Setup) -> "Seat":
        """Take on new limits. If the piles are too large or too many for them, clear the piles."""
        seat = attrs.evolve(self, setup=setup)
        try:
            seat._check_limits(seat.piles)
        except TableError:
            return seat.clear_bets()
        return seat

    def for_new_rules(self, setup: Setup) -> "Seat":
        """Keep the piles that another game has a place for, and forget the last round's."""
        rules = setup.rules

        def fits(spot: Spot, pile: Pile) -> bool:
            has_partner = not rules.switch or partner_of(rules, spot.box) is not None
            has_place = spot.box < rules.max_boxes and spot.side_bet in ("", *rules.side_bets)
            return has_partner and has_place and all(is_payable(rules, s.value) for s in pile)

        kept = {spot: pile for spot, pile in self.piles.items() if fits(spot, pile)}
        chip = self.selected_chip if self.selected_chip in setup.chips else setup.chips[0]
        return attrs.evolve(self, piles=kept, last_piles={}, selected_chip=chip).with_setup(setup)

    def _check_limits(self, new_piles: Piles) -> None:
        rules, boxes = self.setup.rules, set[int]()
        for spot, pile in new_piles.items():
            partner = partner_of(rules, spot.box)
            if rules.switch and partner is None:  # V6
                raise TableError(Reason.NO_PARTNER, f"box {spot.box}", box=spot.box)
            boxes |= {spot.box} if partner is None else {spot.box, partner}
            amount, most = piles.pile_amount(pile), self.setup.limits(spot.side_bet).most
            if amount >= money.LIMIT or (most and amount > most):
                limit = most or money.subtract(Decimal(money.LIMIT), Decimal(1))
                raise _against(Reason.ABOVE_MAXIMUM, amount, "maximum", limit, **_place(spot))
        most_boxes = self.setup.max_boxes_per_player
        if most_boxes and len(boxes) > most_boxes:
            raise TableError(Reason.TOO_MANY_BOXES, f"at most {most_boxes}", boxes=most_boxes)

    def _with(self, spot: Spot, pile: Pile) -> Piles:
        """Return the piles with one changed, or taken away if it is empty."""
        others = {other: held for other, held in self.piles.items() if other != spot}
        return others | {spot: pile} if pile else others

    def _chip(self, chip: object) -> Decimal:
        value = money.to_amount(chip, "a chip")
        if value not in self.setup.chips:
            known = list(map(money.to_text, self.setup.chips))
            message = f"the chips here are {', '.join(known)}, not {money.to_text(value)}"
            raise AmountError(message, reason=Reason.UNKNOWN_CHIP, chips=known, value=show(chip))
        return value

    def check_bets(self) -> None:
        """Refuse piles that cannot be dealt as they are (B3, L4, V6)."""
        for spot, pile in self.piles.items():
            amount, least = piles.pile_amount(pile), self.setup.limits(spot.side_bet).least
            if Spot(spot.box) not in self.piles:
                raise TableError(Reason.NO_BET, f"box {spot.box} has a side bet", **_place(spot))
            if least and amount < least:
                raise _against(Reason.BELOW_MINIMUM, amount, "minimum", least, **_place(spot))
        if fault := unpaired(self.setup.rules, bets_of(self.piles)):
            box, reason = fault
            raise TableError(reason, f"box {box}", box=box)

    # The cashier

    def buy_in(self, amount: object) -> "Seat":
        """Bring money to the table (B7)."""
        return self.moved(money.to_amount(amount, "a buy-in"))

    def cash_out(self, amount: object) -> "Seat":
        """Take away money that is not on a pile, by default all of it (B7)."""
        taken = self.free_balance if amount is None else money.to_amount(amount, "a cash-out")
        require_cover(taken, self.free_balance, "balance off the piles")
        return self.moved(taken.copy_negate())

    def moved(self, amount: Decimal) -> "Seat":
        """Change the balance. Piles that it no longer covers are cleared."""
        require_cover(amount.copy_negate(), self.balance)
        seat = attrs.evolve(self, balance=money.add(self.balance, amount))
        return seat.clear_bets() if seat.piles and seat.free_balance < 0 else seat


def empty_seat(setup: Setup) -> Seat:
    """Return the seat of someone who is not at the table, and has nothing there."""
    return Seat(setup, money.ZERO, setup.chips[0], has_left=True)


def bets_of(all_piles: Piles) -> Bets:
    return {
        spot.box: piles.pile_amount(pile) for spot, pile in all_piles.items() if not spot.side_bet
    }


def side_bets_of(all_piles: Piles) -> dict[int, dict[str, Decimal]]:
    amounts: dict[int, dict[str, Decimal]] = {}
    for (box, name), pile in all_piles.items():
        if name:
            amounts.setdefault(box, {})[name] = piles.pile_amount(pile)
    return amounts


def _total(all_piles: Piles) -> Decimal:
    return money.total(map(piles.pile_amount, all_piles.values()))


def _place(spot: Spot) -> dict[str, object]:
    return {"box": spot.box, "side_bet": spot.side_bet or None}


def require_cover(needed: Decimal, held: Decimal, what: str = "balance") -> None:
    if needed > held:
        raise _against(Reason.LOW_BALANCE, needed, what, held)


def _against(
    reason: Reason, amount: Decimal, what: str, limit: Decimal, **facts: object
) -> TableError:
    texts = {"amount": money.to_text(amount), "limit": money.to_text(limit)}
    detail = "{amount} against a {what} of {limit}".format(what=what, **texts)
    return TableError(reason, detail, **texts, **facts)
