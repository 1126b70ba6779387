"""A chat-bot host on SharedTable: several players with a box each, on the bot's own wallets.

To connect a chat service, put each message that arrives in ``ChatTable.inbox``, pass a ``say``
that posts to the channel, and start ``ChatTable.run()`` as a task. Run this file for a demo.

The bot's other games may spend ``ChatTable.wallets`` at any time. To survive a restart, even in
mid-round, pass ``store=chat_store.Store("coins.db")``, and spend inside ``store.transaction()``.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, MutableMapping
from copy import copy
from decimal import Decimal
from functools import partial
from typing import TYPE_CHECKING, NamedTuple, cast

from blackjack_rules import (
    Action,
    BlackjackError,
    Command,
    EmptyShoeError,
    Hand,
    HandView,
    MoneyEvent,
    Reason,
    Round,
    Rules,
    SharedTable,
    Shoe,
    TableError,
)

if TYPE_CHECKING:
    from chat_store import Store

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


def starting_coins() -> Decimal:
    return STARTING_COINS


class BookedTable:
    """Stands in for a SharedTable, so that no call's money goes unbooked, whoever makes it."""

    def __init__(self, chat: "ChatTable", table: SharedTable) -> None:
        self._chat, self._table = chat, table

    def __getattr__(self, name: str) -> object:
        is_method = callable(getattr(SharedTable, name))
        return partial(self._call, name) if is_method else getattr(self._table, name)

    def __copy__(self) -> SharedTable:
        return copy(self._table)  # What is tried on a copy must move no coins.

    def _call(self, method: str, *arguments: object, **options: object) -> object:
        store = self._chat.store
        if store is None:
            return self._book(getattr(self._table, method)(*arguments, **options))
        with store.transaction():  # The coins and the save change together, or not at all.
            table = SharedTable.from_json(store.load(), funds=self._chat.coins)
            result = self._book(getattr(table, method)(*arguments, **options))
            store.save(table.to_json())
        self._table = table
        return result

    def _book(self, result: object) -> object:
        for event in result if isinstance(result, tuple) else ():
            if isinstance(event, MoneyEvent) and event.player:
                self._chat.wallets[event.player] = self._chat.coins(event.player) + event.amount
        return result


class ChatTable:
    """One channel's table. A single task reads the inbox, so nothing needs a lock.

    If the store has a table already, that one goes on, with its own rules and shoe.
    """

    def __init__(
        self,
        say: Callable[[str], Awaitable[None]],
        rules: Rules = RULES,
        *,
        seconds: float = 30,
        shoe: Shoe | None = None,
        store: "Store | None" = None,
    ) -> None:
        if rules.switch:
            raise ValueError("each player here has one box, and a switch needs two")
        self.say = say
        self.seconds = seconds
        self.store = store
        self.wallets: MutableMapping[str, Decimal] = (
            store.wallets if store else defaultdict(starting_coins)
        )
        self._shoe: Shoe | None = None
        if store and (save := store.load()):
            table = SharedTable.from_json(save, funds=self.coins)
        else:
            table = SharedTable(rules.replace(money_unit=1), funds=self.coins)
            self._shoe = shoe or rules.new_shoe()
            table.change_shoe(self._shoe)
            if store:
                store.save(table.to_json())
        self.table = cast("SharedTable", BookedTable(self, table))
        self.inbox: asyncio.Queue[Message] = asyncio.Queue()
        self.bettors = {p for p in table.players if Command.CLEAR_BETS in table.view(p).available}
        self.deal_is_called = False

    def coins(self, player: str) -> Decimal:
        """Return what a player's wallet holds now."""
        return self.wallets.get(player, STARTING_COINS)

    @property
    def rules(self) -> Rules:
        return self.table.rules

    @property
    def shoe(self) -> Shoe | None:
        """The shoe for the next deal. After a restart it is None until a round has ended."""
        return self._shoe

    @shoe.setter
    def shoe(self, shoe: Shoe) -> None:
        self.table.change_shoe(shoe)
        self._shoe = shoe

    async def run(self) -> None:
        """Play rounds until the task is cancelled."""
        while True:
            await self.play_round()

    async def play_round(self) -> Round:
        """Take bets, play the round and pay it. After a restart, finish the one in play."""
        if not self.table.waiting_for:
            await self.say("Say 'join', 'bet 10', 'deal' or 'leave'.")
            if bets := [self.rules.titles()[name] for name in self.rules.side_bets]:
                await self.say(f"Side bets: {', '.join(bets)}. Say 'bet 5 on {bets[0]}'.")
            await self._take_bets()
            while not await self._deal():
                await self._take_bets()
        try:
            while self.table.waiting_for:
                await self._ask()
        except EmptyShoeError:
            self.table.void()
            await self.say("The shoe has run out, so the round is void.")
        finally:
            if self.table.waiting_for and not self.store:
                self.table.void()  # No restart will finish the round, so give back the stakes.
        game = self.table.round
        assert game
        self._shoe = game.next_shoe()
        if game.retires_shoe:  # The table would shuffle by itself, but does not show its shoe.
            self.table.change_shoe(self._shoe)
        await self._announce()
        return game

    async def _take_bets(self) -> None:
        while not self.bettors:  # The clock starts with the first bet.
            await self._hear(await self.inbox.get())
        await self._listen_while(lambda: bool(self.bettors) and not self.deal_is_called)

    async def _deal(self) -> bool:
        """Deal, without any bet whose coins have been spent elsewhere. Says whether it dealt."""
        while self.bettors:
            try:
                self.table.deal()
            except TableError as error:
                if not isinstance(player := error.facts.get("player"), str):
                    raise
                self.table.clear_bets(player)
                self.bettors.discard(player)
                await self.say(f"{player}: your bet is off, as {error.reason.text}.")
            else:
                self.bettors, self.deal_is_called = set(), False
                return True
        self.deal_is_called = False
        return False

    async def _ask(self) -> None:
        """Ask one player for a move, or all for their answers to an offer, on one clock."""
        question = self._question()
        for player in self.table.waiting_for:
            if (view := self.table.view(player).round) and (hand := view.active_hand):
                cards = f"{show(hand)} against {view.dealer}"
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
                self.table.join(player)
                self.wallets.setdefault(player, STARTING_COINS)
                return f"{player} joins with {self.coins(player)} coins."
            case ["leave"]:
                self.table.leave(player)
                self.bettors.discard(player)
                return f"{player} leaves."
            case ["bet", amount, "on", *name] if self.rules.side_bets:
                return self._side_bet(player, amount, " ".join(name))
            case ["bet", *amounts]:
                if player not in self.table.players:
                    self._obey(player, ["join"])
                self.table.bet(player, " ".join(amounts))
                self.bettors.add(player)
                return f"{player} bets {amounts[0]}."
            case ["deal"] if player in self.bettors:
                self.deal_is_called = True
            case ["double" | "insure" as action, less] if less.isdigit():
                self.table.act(player, action, amount=less)
            case _ if "_".join(words) in list(Action):
                self.table.act(player, "_".join(words))
        return None

    def _side_bet(self, player: str, amount: str, typed: str) -> str:
        """Place a side bet, which may be called by its name or its title."""
        titles = {name: self.rules.titles()[name] for name in self.rules.side_bets}
        name = next((n for n in titles if typed in (n.lower(), titles[n].lower())), None)
        if name is None:
            return f"{player}: the side bets are {', '.join(titles.values())}."
        if player not in self.bettors:
            return f"{player}: a side bet goes beside a bet, so say 'bet 10' first."
        self.table.side_bet(player, name, amount)
        return f"{player} bets {amount} on {titles[name]}."

    async def _announce(self) -> None:
        view, titles = self.table.view(None), self.rules.titles()
        players = sorted(filter(None, view.owners))
        coins = ", ".join(f"{player} {self.coins(player)}" for player in players)
        assert view.round
        await self.say(f"Dealer: {view.round.dealer} ({view.round.dealer.total}).")
        for box in view.round.boxes:
            owner, results = view.owners[box.number], [(str(h), h.result) for h in box.hands]
            results.append(("insurance", box.insurance_result))
            results += [(titles[bet.name], bet.result) for bet in box.side_bets]
            for what, wager in results:
                if wager:
                    line = f" ({titles[wager.line]})" if wager.line else ""
                    await self.say(f"{owner}: {what}, {wager.outcome} {wager.net:+}{line}.")
        await self.say(f"Coins: {coins}")


def show(hand: Hand | HandView) -> str:
    return f"{hand} ({hand.label})"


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
