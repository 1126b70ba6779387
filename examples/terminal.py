"""Play blackjack in the terminal.

Keys act as they are pressed. With piped input each line is one entry: a key, a key's name such as
"space", or an amount for the cashier. An empty line is Enter.
"""

import argparse
import io
import os
import re
import reprlib
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

import terminal_screen as screen
from terminal_console import BOLD, Console, open_console, paint, send
from terminal_screen import money, title

from blackjack_rules import (
    Action,
    BlackjackError,
    CardDiscarded,
    Choice,
    Command,
    DealerPeeked,
    EmptyShoeError,
    Event,
    PileView,
    RoundStarted,
    RoundView,
    Rules,
    Table,
    TableView,
    presets,
)
from blackjack_rules.strategy import basic_strategy

# A key keeps its meaning from hand to hand. The two doubles are never legal together.
ACTION_KEYS = {
    Action.HIT: "1",
    Action.STAND: "2",
    Action.DOUBLE: "3",
    Action.POWER_DOUBLE: "3",
    Action.SPLIT: "4",
    Action.POWER_SPLIT: "5",
    Action.KEEP: "6",
    Action.REPLACE: "7",
    Action.SURRENDER: "8",
    Action.RESCUE: "9",
}
GAME_KEYS = "1234567890abcdefg"


class Key(NamedTuple):
    """A key that can do something now. One list both draws the menu and answers the keyboard."""

    name: str
    label: str  # Empty for a key that the menu leaves out.
    press: Callable[[], object]


class Game:
    """One player at a table, with an account at the cashier."""

    def __init__(self, table: Table, account: Decimal, console: Console) -> None:
        self.table = table
        self.account = account
        self.console = console
        self.side_bet: str | None = None  # Chips go on this, or else on the boxes' own bets.
        self.accepted: dict[int, Decimal] = {}  # Offers that are switched on, with their stakes.
        self.message = "Place your bets: a box's number puts a chip on it."

    def play(self) -> None:
        """Answer keys until the player quits, which raises EOFError."""
        while True:
            keys = list(self.keys(self.table.view()))
            self.console.show(self.picture(keys), f"{self.message.strip()} {self.status()}".strip())
            self.message = ""
            name = self.console.choose()
            key = next((key for key in keys if key.name.lower() == name), None)
            try:
                if key:
                    key.press()
                else:
                    self.message = f"{reprlib.repr(name)} does nothing now."
            except BlackjackError as error:  # A call that fails has changed nothing.
                self.message = f"Sorry, {error}."

    # The keys

    def keys(self, view: TableView) -> Iterator[Key]:
        if not (view.in_play and view.round):
            yield from self.betting_keys(view)
        elif any(box.offer for box in view.round.boxes):
            yield from self.offer_keys(view.round)
        else:
            for choice in view.round.choices:
                stake = self.stake_for(choice)
                play = partial(self.move, partial(self.act, choice, stake))
                yield Key(ACTION_KEYS[choice.action], priced(choice, stake), play)

        if view.in_play:
            yield Key("h", "Hint", self.hint)
        if self.account or Command.CASH_OUT in view.available:
            yield Key("*", "Cashier", self.cashier)
        yield Key("?", "Rules", self.show_rules)

    def betting_keys(self, view: TableView) -> Iterator[Key]:
        table = self.table
        open_spots = [
            piles
            for piles in self.spots(view)
            if piles[0].can_add_chip and view.selected_chip * len(piles) <= view.free_balance
        ]
        yield from self.spot_keys(open_spots, table.add_chip)
        if table.rules.side_bets:
            yield Key("s", "Side bet", self.next_side_bet)
        if len(view.chips) > 1:
            yield Key("v", "Chip value", partial(self.change_chip, 1))
            yield Key("right", "", partial(self.change_chip, 1))
            yield Key("left", "", partial(self.change_chip, -1))
        buttons = {
            Command.DEAL: Key("Enter", "Deal", partial(self.move, table.deal)),
            Command.REBET_AND_DEAL: Key(
                "Space", "Rebet and deal", partial(self.move, table.rebet_and_deal)
            ),
            Command.REBET: Key("r", "Rebet", table.rebet),
            Command.DOUBLE_BET: Key("x", "Double bet", table.double_bet),
            Command.REMOVE_CHIP: Key("-", "Chip off", self.remove_chip),
            Command.CLEAR_BETS: Key("c", "Clear", table.clear_bets),
        }
        if not any(piles[0].amount for piles in self.spots(view)):
            del buttons[Command.REMOVE_CHIP]
        yield from (key for command, key in buttons.items() if command in view.available)

    def spots(self, view: TableView) -> list[Sequence[PileView]]:
        """Return the piles that each key bets on. A pair that may switch is bet on as one."""
        if self.side_bet:
            piles = [pile for pile in view.side_piles if pile.name == self.side_bet]
            return [[pile] for pile in piles if pile.amount or view.piles[pile.box].amount]
        if self.table.rules.switch:
            return list(zip(view.piles[::2], view.piles[1::2], strict=False))
        return [[pile] for pile in view.piles]

    def spot_keys(
        self, spots: Iterable[Sequence[PileView]], move_chip: Callable[..., None]
    ) -> Iterator[Key]:
        def press(boxes: list[int]) -> None:
            for box in boxes:
                move_chip(box=box, side_bet=self.side_bet)

        for piles in spots:
            boxes = [pile.box for pile in piles]
            label = "Box " + "+".join(str(box + 1) for box in boxes)
            label = label if self.table.rules.max_boxes > 1 else "Add chip"
            for box in boxes:
                yield Key(str(box + 1), label * (box == boxes[0]), partial(press, boxes))

    def offer_keys(self, view: RoundView) -> Iterator[Key]:
        """Insurance, even money, early surrender or a switch: mark the boxes, then confirm."""
        offers = {box.number: box.offer for box in view.boxes if box.offer}
        for box, offer in offers.items():
            stake = self.stake_for(offer)
            if box in self.accepted:
                yield Key(str(box + 1), "Undo", partial(self.accepted.pop, box))
            elif stake == offer.cost or (stake and offer.can_be_less):
                mark = partial(self.accepted.update, {box: stake})
                yield Key(str(box + 1), priced(offer, stake), mark)
        label = "Confirm" if self.accepted else "No thanks"
        yield Key("Enter", label, partial(self.move, partial(self.answer, offers)))

    def stake_for(self, choice: Choice) -> Decimal:
        """Return a choice's cost, or as much of it as the balance can stake."""
        funds, unit = self.table.balance - sum(self.accepted.values()), self.table.rules.money_unit
        return min(choice.cost, funds - funds % unit if unit else funds)

    # What they do

    def change_chip(self, by: int) -> None:
        view = self.table.view()
        place = view.chips.index(view.selected_chip) + by
        self.table.select_chip(view.chips[place % len(view.chips)])

    def next_side_bet(self) -> None:
        names = [None, *self.table.rules.side_bets]
        self.side_bet = names[(names.index(self.side_bet) + 1) % len(names)]
        self.message = "Chips now go on boxes."
        if self.side_bet:
            target = self.table.rules.titles()[self.side_bet]
            self.message = f"Chips now go on {target}, for a box that has a bet."

    def remove_chip(self) -> None:
        spots = [piles for piles in self.spots(self.table.view()) if piles[0].amount]
        keys = list(self.spot_keys(spots, self.table.remove_chip))
        if len(spots) > 1:
            self.console.show(self.picture(keys), "Take a chip off which box?")
            name = self.console.choose()
            keys = [key for key in keys if key.name == name]
        if keys:
            keys[0].press()
        else:
            self.message = "No chip was taken off."

    def act(self, choice: Choice, stake: Decimal) -> Sequence[Event]:
        return self.table.act(choice.action, amount=stake if stake < choice.cost else None)

    def answer(self, offers: dict[int, Choice]) -> Sequence[Event]:
        accepted, self.accepted = self.accepted, {}
        events: list[Event] = []
        for box, offer in offers.items():
            events += (
                self.act(offer, accepted[box]) if box in accepted else self.table.act("decline")
            )
        return events

    def move(self, call: Callable[[], Sequence[Event]]) -> None:
        """Make a call that deals cards, and tell the player what the cards alone do not show."""
        header = self.header()  # The new balance would give the result away.
        try:
            events = call()
        except EmptyShoeError:
            if not self.table.legal_actions:
                raise  # It was the deal, so nothing is staked.
            self.table.void()
            self.message = "The shoe has run out, so the round is void."
            return
        view, rules = self.table.view().round, self.table.rules
        assert view
        self.side_bet = None
        for event in events:
            match event:
                case RoundStarted(new_shoe=True) if rules.penetration:
                    self.message += "A new shoe. "
                case DealerPeeked() if view.hole_card_down:
                    self.message += "The dealer peeks: no blackjack. "
                case CardDiscarded(card=card):
                    self.message += f"You give up the {card.label}. "
        if view.is_over:
            tall = self.fits_tall(view)
            for count in range(2 if rules.hole_card == "exposed" else 1, len(view.dealer.cards)):
                frame = screen.draw_round(view, rules, tall=tall, dealer_cards=count)
                self.console.flash(header + frame)

    def hint(self) -> None:
        view = self.table.view().round
        if view and (box := view.active_box):
            action = basic_strategy(self.table.rules).advise(view)
            self.message = f"Basic strategy for box {box.number + 1}: {title(action)}."

    def cashier(self) -> None:
        lines = [*self.header(), " Cashier", ""]
        if self.account:
            lines.append(f" Type up to {money(self.account)} to bring it to the table.")
        if Command.CASH_OUT in self.table.available:
            lines.append(" Type an amount after a minus sign to put it back in your account.")
        text = self.console.read_text([*lines, " Enter alone goes back."], "Amount:")
        if not re.fullmatch(r"-?[0-9]{1,12}(\.[0-9]{1,6})?", text):
            self.message = "Type an amount such as 50 or 12.50." if text else ""
        elif text.startswith("-"):
            amount = self.table.cash_out(text[1:])
            self.account += amount
            self.message = f"You put {money(amount)} back in your account."
        elif (amount := Decimal(text)) > self.account:
            self.message = f"Your account holds only {money(self.account)}."
        else:
            self.table.buy_in(text)
            self.account -= amount
            self.message = f"You bring {money(amount)} to the table."

    def show_rules(self) -> None:
        self.console.pause(screen.draw_rule_sheet(self.table.rules))

    # The picture

    def header(self) -> list[str]:
        balance = paint(money(self.table.view().free_balance), BOLD)
        funds = f"Balance {balance}   Account {money(self.account)}"
        return screen.draw_header(screen.name_of(self.table.rules), funds)

    def fits_tall(self, view: RoundView) -> bool:
        """Whether large cards leave room for the header, the result, the bets and the keys."""
        rules = self.table.rules
        rest = 11 + len(rules.side_bets)
        return len(screen.draw_round(view, rules, tall=True)) + rest <= self.console.height

    def picture(self, keys: Sequence[Key]) -> list[str]:
        view, rules, lines = self.table.view(), self.table.rules, self.header()
        if shown := view.round:
            tall = self.fits_tall(shown)
            lines += screen.draw_round(shown, rules, tall=tall, accepted=self.accepted)
            if shown.settlement:
                lines.append(f"   This round: {screen.gain(shown.settlement.net)}")
            lines.append(screen.draw_rule())
        if not view.in_play:
            lines += [*screen.draw_bets(view, rules, self.side_bet), screen.draw_rule()]
        menu = [(key.name, key.label) for key in keys if key.label]
        return lines + screen.draw_keys([*menu, ("q", "Quit")])

    def status(self) -> str:
        """Say why a key that the player may be looking for is missing."""
        view = self.table.view()
        if short := [title(choice.action) for choice in view.unaffordable]:
            return f"Your balance does not cover: {', '.join(short)}."
        if view.min_bet and not view.in_play:
            if view.balance < view.min_bet * (2 if self.table.rules.switch else 1):
                return "Your balance does not cover a bet."
            if any(pile.amount and not view.piles[pile.box].amount for pile in view.side_piles):
                return "A side bet needs a bet on its box."
            if Command.CLEAR_BETS in view.available and Command.DEAL not in view.available:
                return f"Each bet must be at least {money(view.min_bet)}."
        return ""

    def farewell(self) -> str:
        balance, account = money(self.table.balance), money(self.account)
        text = f"You leave with {balance} from the table and {account} in your account."
        return f"The stakes in play are lost.\n{text}" if self.table.legal_actions else text


def priced(choice: Choice, stake: Decimal) -> str:
    name = title(choice.action) + " for less" * (stake < choice.cost)
    if choice.free:
        return f"{name} ({money(choice.free)} free)"
    return f"{name} ({money(stake)})" if stake else name


def open_game(rules: Rules, seed: int | None, console: Console) -> Game:
    # The smallest default chip is 1, unless the rules have a money unit that cannot make 1.
    one = Table(rules).view().chips[0]
    table = Table(
        rules,
        200 * one,
        min_bet=5 * one,
        max_bet=200 * one,
        max_side_bet=50 * one,
        chips=[5] if rules.replace(side_bets=[]) == presets.CLASSIC else None,
        seed=seed,
    )
    table.select_chip(5 * one)
    return Game(table, 800 * one, console)


def with_side_bets(rules: Rules, names: Iterable[str]) -> Rules:
    """Add built-in side bets. Those that the rules have already keep their odds."""
    return rules.replace(side_bets={name: {} for name in names} | dict(rules.side_bets))


def ask_for_rules(console: Console) -> Rules:
    names = dict(zip(GAME_KEYS, presets.names(), strict=False))
    picture, message = screen.draw_header("Blackjack"), "Which game?"
    for entry in [*((key, presets.get(name).name) for key, name in names.items()), ("q", "Quit")]:
        picture += screen.draw_keys([entry])
    while True:
        console.show(picture, message)
        key = console.choose()
        if (name := names.get(key, key)) in presets.names():
            return presets.get(name)
        message = "Choose a game by its key."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ", ".join(presets.names())
    parser.add_argument("game", nargs="?", help=f"a rules file, or one of {names}")
    parser.add_argument("--seed", type=int, help="deal the same cards every time")
    parser.add_argument(
        "--side-bet",
        action="append",
        default=[],
        metavar="NAME",
        help="add a built-in side bet, such as 21+3, perfect_pairs or buster; repeat it for more",
    )
    args = parser.parse_args()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")

    game = None
    try:
        rules = None if args.game is None else presets.get_or_load(args.game)
        # Refuse a bad name at once. Switch takes every bet, so it stands in for a game to come.
        with_side_bets(rules or presets.SWITCH, args.side_bet)
        with suppress(EOFError, KeyboardInterrupt), open_console() as console:
            rules = with_side_bets(rules or ask_for_rules(console), args.side_bet)
            game = open_game(rules, args.seed, console)
            game.play()
        if game:
            send(f"{game.farewell()}\n")
    except BlackjackError as error:
        parser.error(str(error))
    except BrokenPipeError:  # Nobody is reading, and Python would fail again in its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
