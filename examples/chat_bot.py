"""A chat-bot host on Round alone: several players, one table, wallets of whole coins.

To connect a chat service, put each message that arrives in ``ChatTable.inbox``, pass a ``say``
that posts to the channel, and start ``ChatTable.run()`` as a task. Run this file for a demo.
"""

import asyncio
import re
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from decimal import Decimal
from typing import NamedTuple

from blackjack_rules import (
    EmptyShoeError,
    Event,
    Hand,
    IllegalActionError,
    MoneyEvent,
    Reason,
    Round,
    Rules,
    Shoe,
)

RULES = Rules(name="Chat Blackjack", penetration=0.75, money_unit=1)
STARTING_COINS = Decimal(100)


class Message(NamedTuple):
    player: str
    text: str


class ChatTable:
    """One channel's table. A single task reads the inbox, so nothing needs a lock."""

    def __init__(
        self,
        say: Callable[[str], Awaitable[None]],
        rules: Rules = RULES,
        *,
        seconds: float = 30,
        shoe: Shoe | None = None,
    ) -> None:
        self.say = say
        self.rules = rules.replace(money_unit=1)
        self.seconds = seconds
        self.shoe = shoe or Shoe.shuffled(rules.decks)
        self.inbox: asyncio.Queue[Message] = asyncio.Queue()
        self.wallets: dict[str, Decimal] = defaultdict(lambda: STARTING_COINS)

    async def run(self) -> None:
        """Play rounds until the task is cancelled."""
        while True:
            await self.play_round()

    async def play_round(self) -> Round:
        """Take bets, play the round and pay it."""
        bets = await self._take_bets()
        seats = list(bets)  # The owner of each box, by its number.
        game = Round.deal(self.rules, list(bets.values()), self.shoe)
        self._book(game.events, seats)
        try:
            while not game.is_over:
                before, game = game, await self._take_turn(game, seats)
                self._book(game.events_since(before.step), seats)
        except EmptyShoeError:
            await self.say("The shoe has run out, so the round is void.")
        finally:
            if not game.is_over:  # A shutdown or a failure must not keep anyone's stake.
                before, game = game, game.void()
                self._book(game.events_since(before.step), seats)
            self.shoe = game.next_shoe()
        await self._announce(game, seats)
        return game

    def _book(self, events: Sequence[Event], seats: list[str]) -> None:
        for event in events:
            if isinstance(event, MoneyEvent):
                self.wallets[seats[event.box]] += event.amount

    async def _take_bets(self) -> dict[str, int]:
        await self.say("Place your bets: say 'bet 10', then 'deal'.")
        bets: dict[str, int] = {}
        while not bets:  # The clock starts with the first bet.
            await self._take_bet(await self.inbox.get(), bets)
        async for message in self._until_time_out():
            if message.player in bets and message.text.strip().lower() == "deal":
                break
            await self._take_bet(message, bets)
        return bets

    async def _take_bet(self, message: Message, bets: dict[str, int]) -> None:
        player, words = message.player, message.text.lower().split()
        if words[:1] != ["bet"]:
            return  # People chat.
        if len(words) != 2 or not re.fullmatch(r"[1-9][0-9]{0,17}", words[1]):
            await self.say(f"{player}: bet whole coins, as in 'bet 10'.")
        elif int(words[1]) > self.wallets[player]:
            await self.say(f"{player}: you have only {self.wallets[player]} coins.")
        elif player not in bets and len(bets) == self.rules.max_boxes:
            await self.say(f"{player}: the table is full.")
        else:
            bets[player] = int(words[1])
            await self.say(f"{player} bets {bets[player]}.")

    async def _take_turn(self, game: Round, seats: list[str]) -> Round:
        box, hand, default = game.active_box, game.active_hand, game.default_action
        if not (box and hand and default):
            return game  # It is over.
        owner = seats[box.number]
        covered = [a for a in game.legal_actions if game.cost(a) <= self.wallets[owner]]
        await self.say(f"{owner}: {show(hand)} against {show(game.dealer)}. {', '.join(covered)}?")
        async for player, text in self._until_time_out():
            if player not in seats:
                continue
            action = "_".join(text.lower().split())
            try:
                # Naming the sender's box makes the round refuse a move out of turn. A round is
                # a value, so a move that the wallet cannot cover is undone by dropping it.
                after = game.apply(action, box=seats.index(player))
            except IllegalActionError as error:
                if error.reason is not Reason.UNKNOWN_ACTION:
                    await self.say(f"{player}: {error.reason.text}.")
                continue
            if action in covered:
                return after
            await self.say(f"{player}: you have only {self.wallets[player]} coins.")
        await self.say(f"{owner} ran out of time: {default}.")
        return game.apply(default)

    async def _until_time_out(self) -> AsyncIterator[Message]:
        """Yield messages up to one fixed deadline, which no amount of talk can move."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self.seconds
        while loop.time() < deadline:  # A busy inbox never waits, so it would never time out.
            try:
                async with asyncio.timeout_at(deadline):
                    message = await self.inbox.get()
            except TimeoutError:
                return
            yield message

    async def _announce(self, game: Round, seats: list[str]) -> None:
        await self.say(f"Dealer: {game.dealer} ({game.dealer.total}).")
        for wager in game.settlement.wagers:
            what = wager.kind if wager.hand is None else game.boxes[wager.box].hands[wager.hand]
            await self.say(f"{seats[wager.box]}: {what}, {wager.outcome} {wager.net:+}.")
        await self.say("Coins: " + ", ".join(f"{name} {self.wallets[name]}" for name in seats))


def show(hand: Hand) -> str:
    return f"{hand} ({hand.label})"


async def demo() -> None:
    script = [
        Message("north", "bet 10"),
        Message("south", "bet 500"),
        Message("south", "bet 25"),
        Message("east", "bet 5"),
        Message("north", "deal"),
        Message("south", "hit"),
        Message("north", "double"),
        Message("south", "back in a minute"),
    ]

    async def say(text: str) -> None:
        print(f"  <bot> {text}")

    async def type_script() -> None:
        for message in script:
            await asyncio.sleep(0.01)
            print(f"<{message.player}> {message.text}")
            table.inbox.put_nowait(message)

    shoe = Shoe.shuffled(RULES.decks, top="6S TH AC 6D 5C 8D KS TC 9H 3S")
    table = ChatTable(say, seconds=1, shoe=shoe)
    await asyncio.gather(table.play_round(), type_script())


if __name__ == "__main__":
    asyncio.run(demo())
