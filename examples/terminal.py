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
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from decimal import Decimal
from functools import partial
from typing import NamedTuple

import terminal_screen as screen
from terminal_screen import Console, money, title

from blackjack_rules import (
    Action,
    BlackjackError,
    CardDiscarded,
    Command,
    DealerPeeked,
    EmptyShoeError,
    Event,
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
}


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
        self.accepted: set[int] = set()  # The boxes whose offer is switched on, until confirmed.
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
                label = priced(choice.action, choice.cost)
                yield Key(ACTION_KEYS[choice.action], label, partial(self.act, choice.action))

        if view.in_play:
            yield Key("h", "Hint", self.hint)
        if self.account or Command.CASH_OUT in view.available:
            yield Key("*", "Cashier", self.cashier)
        yield Key("?", "Rules", self.show_rules)

    def betting_keys(self, view: TableView) -> Iterator[Key]:
        table = self.table
        for pile in view.piles:
            if pile.can_add_chip:
                label = f"Box {pile.box + 1}" if len(view.piles) > 1 else "Add chip"
                yield Key(str(pile.box + 1), label, partial(table.add_chip, box=pile.box))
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
        yield from (key for command, key in buttons.items() if command in view.available)

    def offer_keys(self, view: RoundView) -> Iterator[Key]:
        """Insurance, even money and early surrender: switch each box on or off, then confirm."""
        offers = {box.number: box.offer for box in view.boxes if box.offer}
        for number, offer in offers.items():
            if self.table.can_accept_offers(self.accepted | {number}):
                label = "Undo" if number in self.accepted else priced(offer.action, offer.cost)
                yield Key(str(number + 1), label, partial(self.toggle, number))
        label = "Confirm" if self.accepted else "No thanks"
        yield Key("Enter", label, self.confirm)

    # What they do

    def change_chip(self, by: int) -> None:
        view = self.table.view()
        place = view.chips.index(view.selected_chip) + by
        self.table.select_chip(view.chips[place % len(view.chips)])

    def remove_chip(self) -> None:
        piles = self.table.view().piles
        keys = [
            Key(
                str(pile.box + 1),
                f"Box {pile.box + 1}",
                partial(self.table.remove_chip, box=pile.box),
            )
            for pile in piles
            if pile.can_remove_chip
        ]
        if len(keys) > 1:
            self.console.show(self.picture(keys), "Take a chip off which box?")
            name = self.console.choose()
            keys = [key for key in keys if key.name == name]
        if keys:
            keys[0].press()
        else:
            self.message = "No chip was taken off."

    def toggle(self, box: int) -> None:
        self.accepted ^= {box}

    def confirm(self) -> None:
        accepted, self.accepted = self.accepted, set()
        self.move(partial(self.table.accept_offers, accepted))

    def act(self, action: Action) -> None:
        self.move(partial(self.table.act, action))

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
        view = self.table.view().round
        assert view
        for event in events:
            match event:
                case RoundStarted(new_shoe=True) if self.table.rules.penetration:
                    self.message += "A new shoe. "
                case DealerPeeked() if view.hole_card_down:
                    self.message += "The dealer peeks: no blackjack. "
                case CardDiscarded(card=card):
                    self.message += f"You give up the {card.label}. "
        if view.is_over:
            tall = self.fits_tall(view)
            for count in range(1, len(view.dealer.cards)):
                self.console.flash(header + screen.draw_round(view, tall=tall, dealer_cards=count))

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
        self.console.pause(screen.draw_rule_sheet(self.table.rules.describe()))

    # The picture

    def header(self) -> list[str]:
        balance = screen.paint(money(self.table.view().free_balance), screen.BOLD)
        funds = f"Balance {balance}   Account {money(self.account)}"
        return screen.draw_header(self.table.rules.name, funds)

    def fits_tall(self, view: RoundView) -> bool:
        """Whether large cards leave room for the header, the result, the bets and the keys."""
        return len(screen.draw_round(view, tall=True)) + 11 <= self.console.height

    def picture(self, keys: Sequence[Key]) -> list[str]:
        view, lines = self.table.view(), self.header()
        if shown := view.round:
            lines += screen.draw_round(shown, tall=self.fits_tall(shown), accepted=self.accepted)
            if shown.settlement:
                lines.append(f"   This round: {screen.gain(shown.settlement.net)}")
            lines.append(screen.draw_rule())
        if not view.in_play:
            lines += [*screen.draw_bets(view), screen.draw_rule()]
        menu = [(key.name, key.label) for key in keys if key.label]
        return lines + screen.draw_keys([*menu, ("q", "Quit")])

    def status(self) -> str:
        """Say why a key that the player may be looking for is missing."""
        view, game = self.table.view(), self.table.round
        if game and (short := [a for a in game.legal_actions if a not in self.table.legal_actions]):
            return f"Your balance does not cover: {', '.join(map(title, short))}."
        if view.min_bet and not view.in_play:
            if view.balance < view.min_bet:
                return "Your balance does not cover a bet."
            if Command.CLEAR_BETS in view.available and Command.DEAL not in view.available:
                return f"Each bet must be at least {money(view.min_bet)}."
        return ""

    def farewell(self) -> str:
        balance, account = money(self.table.balance), money(self.account)
        text = f"You leave with {balance} from the table and {account} in your account."
        return f"The stakes in play are lost.\n{text}" if self.table.legal_actions else text


def priced(action: Action, cost: Decimal) -> str:
    return f"{title(action)} ({money(cost)})" if cost else title(action)


def open_game(rules: Rules, seed: int | None, console: Console) -> Game:
    # The smallest default chip is 1, unless the rules have a money unit that cannot make 1.
    one = Table(rules).view().chips[0]
    chips = [5] if rules == presets.CLASSIC else None
    table = Table(rules, 200 * one, min_bet=5 * one, max_bet=200 * one, chips=chips, seed=seed)
    table.select_chip(5 * one)
    return Game(table, 800 * one, console)


def ask_for_rules(console: Console) -> Rules:
    games = {"1": presets.CLASSIC, "2": presets.POWER}
    menu = [*((key, rules.name) for key, rules in games.items()), ("q", "Quit")]
    picture, message = screen.draw_header("Blackjack") + screen.draw_keys(menu), "Which game?"
    games |= {"classic": presets.CLASSIC, "power": presets.POWER}
    while True:
        console.show(picture, message)
        if (name := console.choose()) in games:
            return games[name]
        message = "Choose 1 or 2."


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ", ".join(presets.names())
    parser.add_argument("game", nargs="?", help=f"a rules file, or one of {names}")
    parser.add_argument("--seed", type=int, help="deal the same cards every time")
    args = parser.parse_args()
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")

    game = None
    try:
        rules = None if args.game is None else presets.get_or_load(args.game)
        with suppress(EOFError, KeyboardInterrupt), screen.open_console() as console:
            game = open_game(rules or ask_for_rules(console), args.seed, console)
            game.play()
        if game:
            print(game.farewell(), flush=True)
    except BlackjackError as error:
        parser.error(str(error))
    except BrokenPipeError:  # Nobody is reading, and Python would fail again in its last flush.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


if __name__ == "__main__":
    main()
