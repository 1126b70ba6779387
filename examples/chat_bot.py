"""A chat-bot host on SharedTable: several players with a box each, and whole coins.

To connect a chat service, put each message that arrives in ``ChatTable.inbox``, pass a ``say``
that posts to the channel, and start ``ChatTable.run()`` as a task. Run this file for a demo.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from blackjack_rules import (
    Action,
    BlackjackError,
    EmptyShoeError,
    Reason,
    Round,
    Rules,
    SharedTable,
    Shoe,
    TableError,
)

RULES = Rules(name="Chat Blackjack", penetration=0.75)
STARTING_COINS = Decimal(100)
# Our own words for some refusals, filled in from the error's facts. The rest use the library's.
REFUSALS = {
    Reason.NOT_SEATED: "say 'join' first",
    Reason.NOT_AN_AMOUNT: "name an amount, as in 'bet 10'",
    Reason.NOT_A_MULTIPLE: "coins are whole",
    Reason.LOW_BALANCE: "you have only {limit} coins",
    Reason.OTHER_BOX: "it is not your turn",
}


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
        if rules.switch:
            raise ValueError("each player here has one box, and a switch needs two")
        self.say = say
        self.seconds = seconds
        self.table = SharedTable(rules.replace(money_unit=1))
        if shoe:
            self.table.change_shoe(shoe)
        self.inbox: asyncio.Queue[Message] = asyncio.Queue()
        self.wallets: dict[str, Decimal] = {}  # Coins that are away from the table.
        self.bettors: set[str] = set()
        self.deal_is_called = False

    async def run(self) -> None:
        """Play rounds until the task is cancelled."""
        while True:
            await self.play_round()

    async def play_round(self) -> Round:
        """Take bets, play the round and pay it."""
        await self.say("Say 'join', 'bet 10', 'deal' or 'leave'.")
        while not self.bettors:  # The clock starts with the first bet.
            await self._hear(await self.inbox.get())
            await self._listen_while(lambda: bool(self.bettors) and not self.deal_is_called)
        self.table.deal()
        players, self.bettors, self.deal_is_called = sorted(self.bettors), set(), False
        try:
            while self.table.waiting_for:
                await self._ask()
        except EmptyShoeError:
            await self.say("The shoe has run out, so the round is void.")
        finally:
            if self.table.waiting_for:  # A shutdown or a failure must not keep anyone's stake.
                self.table.void()
        await self._announce(players)
        assert self.table.round
        return self.table.round

    async def _ask(self) -> None:
        """Ask one player for a move, or all for their answers to an offer, on one clock."""
        question = self._question()
        for player in self.table.waiting_for:
            if (view := self.table.view(player).round) and (hand := view.active_hand):
                cards = f"{hand} ({hand.label}) against {view.dealer}"
                await self.say(f"{player}: {cards}. {', '.join(view.legal_actions)}?")
        await self._listen_while(lambda: self._question() == question)
        if self._question() == question:
            for player in self.table.waiting_for:
                self.table.time_out(player)
                await self.say(f"{player} ran out of time.")

    def _question(self) -> object:
        """Return a value that changes with each move, or once all have answered an offer."""
        game = self.table.round
        return game and (game.phase if game.default_action is Action.DECLINE else game.step)

    async def _listen_while(self, is_open: Callable[[], bool]) -> None:
        """Hear messages up to one fixed deadline, which no amount of talk can move."""
        loop = asyncio.get_running_loop()
        deadline = loop.time() + self.seconds
        while is_open() and loop.time() < deadline:  # A busy inbox never waits, or times out.
            try:
                async with asyncio.timeout_at(deadline):
                    message = await self.inbox.get()
            except TimeoutError:
                return
            await self._hear(message)

    async def _hear(self, message: Message) -> None:
        try:
            reply = self._obey(message.player, message.text.lower().split())
        except BlackjackError as error:  # A call that is refused has changed nothing.
            if error.reason is None or error.reason is Reason.EMPTY_SHOE:
                raise
            words = REFUSALS.get(error.reason, error.reason.text).format_map(error.facts)
            reply = f"{message.player}: {words}."
        if reply:
            await self.say(reply)

    def _obey(self, player: str, words: list[str]) -> str | None:
        """Carry out a command, and return any reply. Other words are just people chatting."""
        match words:
            case ["join"]:
                self.table.join(player, self.wallets.get(player, STARTING_COINS))
                self.wallets[player] = Decimal(0)
                return f"{player} joins with {self.table.balance(player)} coins."
            case ["leave"]:
                self.table.leave(player)
                self.bettors.discard(player)
                with suppress(TableError):  # With a hand in play, this waits for the result.
                    self.wallets[player] += self.table.cash_out(player)
                return f"{player} leaves."
            case ["bet", *amount]:
                self.table.bet(player, " ".join(amount))
                self.bettors.add(player)
                return f"{player} bets {amount[0]}."
            case ["deal"] if player in self.bettors:
                self.deal_is_called = True
            case ["double" | "insure" as action, less] if less.isdigit():
                self.table.act(player, action, amount=less)
            case _ if "_".join(words) in list(Action):
                self.table.act(player, "_".join(words))
        return None

    async def _announce(self, players: list[str]) -> None:
        view = self.table.view(players[0])
        coins = ", ".join(f"{player} {self.table.balance(player)}" for player in players)
        for player in set(players) - set(self.table.players):
            self.wallets[player] += self.table.cash_out(player)
        assert view.round
        await self.say(f"Dealer: {view.round.dealer} ({view.round.dealer.total}).")
        for box in view.round.boxes:
            owner, results = view.owners[box.number], [(str(h), h.result) for h in box.hands]
            for what, wager in [*results, ("insurance", box.insurance_result)]:
                if wager:
                    await self.say(f"{owner}: {what}, {wager.outcome} {wager.net:+}.")
        await self.say(f"Coins: {coins}")


async def demo() -> None:
    script = """north: join, south: join, east: join, north: bet 10, south: bet 500, south: bet 25,
        east: bet 5, north: deal, east: decline, south: insure, north: decline, south: hit,
        east: leave, north: double, south: back in a minute"""

    async def say(text: str) -> None:
        print(f"  <bot> {text}")

    async def type_script() -> None:
        for line in script.split(","):
            await asyncio.sleep(0.01)
            print(line.strip())
            chat.inbox.put_nowait(Message(*line.strip().split(": ")))

    chat = ChatTable(say, seconds=1, shoe=RULES.new_shoe(top="6S TH QC AD 5C 6D KS 7C 9H"))
    await asyncio.gather(chat.play_round(), type_script())


if __name__ == "__main__":
    asyncio.run(demo())
