"""A chat-bot host on SharedTable: several players at one table, on the bot's own wallets.

To connect a chat service, put each message that arrives in ``ChatTable.inbox``, pass a ``say``
that posts to the channel, and start ``ChatTable.run()`` as a task. Run this file for a demo.

The bot's other games may spend ``ChatTable.wallets`` at any time. To survive a restart, even in
mid-round, pass ``store=chat_store.Store("coins.db")``, and spend inside ``store.transaction()``.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, MutableMapping
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, NamedTuple

from blackjack_rules import (
    Action,
    BlackjackError,
    EmptyShoeError,
    Outcome,
    Reason,
    Round,
    Rules,
    SharedTable,
    Shoe,
)

if TYPE_CHECKING:
    from chat_store import Store

RULES = Rules(name="Chat Blackjack", penetration=0.75)
STARTING_COINS = Decimal(100)
HOW_TO_CHECK = "To check my dealing, say 'seed some words', 'receipt' or 'reveal'."
OUTCOMES = {Outcome.PUSH_22: "push on the dealer's 22"}
# Our own words for some refusals, filled in from the error's facts. The rest use the library's.
REFUSALS = {
    Reason.NOT_SEATED: "say 'join' first",
    Reason.NOT_AN_AMOUNT: "name an amount, as in 'bet 10'",
    Reason.NOT_A_MULTIPLE: "coins are whole",
    Reason.LOW_BALANCE: "you have only {limit} coins",
    Reason.OTHER_BOX: "it is not your turn",
    Reason.SHOE_IN_USE: "a seed goes in before a shoe's first round",
}


class Message(NamedTuple):
    player: str
    text: str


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
        self.say, self.seconds, self.store = say, seconds, store
        self.wallets: MutableMapping[str, Decimal] = store.wallets if store else {}
        if store and store.load():
            self._resume(store)
        else:
            self.table = SharedTable(rules.replace(money_unit=1), funds=self.coins, pay=self.pay)
            self.table.change_shoe(shoe)
            if store:
                store.save(self.table.to_json())
        self.inbox: asyncio.Queue[Message] = asyncio.Queue()
        self.deal_is_called = False

    # The wallets

    def coins(self, player: str) -> Decimal:
        """Return what a player's wallet holds now."""
        return self.wallets.get(player, STARTING_COINS)

    def pay(self, changes: Mapping[str, Decimal]) -> None:
        for player, amount in changes.items():
            self.wallets[player] = self.coins(player) + amount

    # Surviving a restart

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Store the coins and the table together, or neither. Change the table only inside this."""
        if self.store is None:
            yield
            return
        try:
            with self.store.transaction():
                yield
                self.store.save(self.table.to_json())
        except BaseException:
            self._resume(self.store)  # The coins were rolled back, so the table goes back too.
            raise

    def _resume(self, store: "Store") -> None:
        self.table = SharedTable.from_json(store.load(), funds=self.coins, pay=self.pay)

    # The game

    @property
    def bettors(self) -> set[str]:
        view = self.table.view(None)
        return {owner for pile in view.piles if pile.amount and (owner := view.owners[pile.box])}

    async def run(self) -> None:
        """Play rounds until the task is cancelled."""
        while True:
            await self.play_round()

    async def play_round(self) -> Round:
        """Take bets, play the round and pay it. After a restart, finish the one in play."""
        if not self.table.waiting_for:
            commitment = self.table.view(None).commitment
            proof = f" {HOW_TO_CHECK} The shoe's commitment is {commitment}." if commitment else ""
            await self.say(f"Say 'join', 'bet 10', 'deal' or 'leave'.{proof}")
            if bets := list(self._side_bets().values()):
                await self.say(f"Side bets: {', '.join(bets)}. Say 'bet 5 on {bets[0]}'.")
            await self._take_bets()
            while not await self._deal():
                await self._take_bets()
        try:
            while self.table.waiting_for:
                await self._ask()
        except EmptyShoeError:
            with self.saving():
                self.table.void()
            await self.say("The shoe has run out, so the round is void.")
        finally:
            if self.table.waiting_for and not self.store:
                self.table.void()  # No restart will finish the round, so give back the stakes.
        await self._announce()
        assert self.table.round
        return self.table.round

    async def _take_bets(self) -> None:
        while not self.bettors:  # The clock starts with the first bet.
            await self._hear(await self.inbox.get())
        await self._listen_while(lambda: bool(self.bettors) and not self.deal_is_called)

    async def _deal(self) -> bool:
        """Deal, without any bet whose coins have been spent elsewhere. Says whether it dealt."""
        with self.saving():
            bad_bets = self.table.bad_bets
            for player in bad_bets:
                self.table.clear_bets(player)
            if deals := bool(self.bettors):
                self.table.deal()
        self.deal_is_called = False
        for player, reason in bad_bets.items():
            await self.say(f"{player}: your bet is off, as {reason.text}.")
        return deals

    async def _ask(self) -> None:
        """Ask one player for a move, or all for their answers to an offer, on one clock."""
        question = self._question()
        for prompt in list(map(self._prompt, self.table.waiting_for)):
            await self.say(prompt)
        await self._listen_while(lambda: self._question() == question)
        if self._question() == question:
            for player in self.table.waiting_for:
                with self.saving():
                    self.table.time_out(player)
                await self.say(f"{player} ran out of time.")

    def _prompt(self, player: str) -> str:
        seen = self.table.view(player)
        view = seen.round
        assert view
        assert view.active_hand
        hands = [view.active_hand]
        if Action.SWITCH in view.legal_actions:
            hands = [box.hands[0] for box in view.boxes if seen.owners[box.number] == player]
        cards = " and ".join(f"{hand} ({hand.label})" for hand in hands)
        actions = ", ".join(view.legal_actions).replace("_", " ")
        return f"{player}: {cards} against {view.dealer}. {actions}?"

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
            with self.saving():
                reply = self._obey(message.player, message.text)
        except BlackjackError as error:  # A call that is refused has changed nothing.
            if error.reason is None or error.reason is Reason.EMPTY_SHOE:
                raise
            words = REFUSALS.get(error.reason, error.reason.text).format_map(error.facts)
            reply = f"{message.player}: {words}."
        if reply:
            await self.say(reply)

    def _obey(self, player: str, text: str) -> str | None:
        """Carry out a command, and return any reply. Other words are just people chatting."""
        match words := text.lower().split():
            case ["join"]:
                self.table.join(player)
                self.wallets.setdefault(player, STARTING_COINS)
                return f"{player} joins with {self.coins(player)} coins."
            case ["leave"]:
                self.table.leave(player)
                return f"{player} leaves."
            case ["bet", amount, "on", *name] if self.table.rules.side_bets:
                return self._side_bet(player, amount, " ".join(name))
            case ["bet", *amounts]:
                if player not in self.table.players:
                    self._obey(player, "join")
                self.table.bet(player, " ".join(amounts))
                return f"{player} bets {amounts[0]}{' on two hands' * self.table.rules.switch}."
            case ["deal"] if player in self.bettors:
                self.deal_is_called = True
            case ["seed", _, *_]:
                self.table.set_player_seed(player, text.strip().split(maxsplit=1)[1])
                return f"{player} mixes a seed into the shuffle."
            case ["receipt"]:
                return self.table.receipt().to_json()
            case ["reveal"] if reveal := self.table.view(None).last_reveal:
                return f"The retired shoe {reveal.commitment} had the seed {reveal.seed}."
            case ["reveal"]:
                return "No shoe has been retired yet."
            case ["double" | "insure" as action, less] if less.isdigit():
                return self._act(player, action, less)
            case _ if "_".join(words) in list(Action):
                return self._act(player, "_".join(words))
        return None

    def _act(self, player: str, action: str, less: str | None = None) -> str | None:
        """Take an action. In Switch a player has two boxes, and is asked about each one's offer."""
        question = self._question()
        self.table.act(player, action, amount=less)
        is_asked_again = self._question() == question and player in self.table.waiting_for
        return self._prompt(player) if is_asked_again else None

    def _side_bets(self) -> dict[str, str]:
        """Return the title of each side bet, by its name."""
        return {name: self.table.rules.titles()[name] for name in self.table.rules.side_bets}

    def _side_bet(self, player: str, amount: str, typed: str) -> str:
        """Place a side bet, which may be called by its name or its title."""
        titles = self._side_bets()
        name = next((n for n in titles if typed in (n.lower(), titles[n].lower())), None)
        if name is None:
            return f"{player}: the side bets are {', '.join(titles.values())}."
        if player not in self.bettors:
            return f"{player}: a side bet goes beside a bet, so say 'bet 10' first."
        self.table.side_bet(player, name, amount)
        return f"{player} bets {amount} on {titles[name]}."

    async def _announce(self) -> None:
        view, titles = self.table.view(None), self.table.rules.titles()
        players = sorted(set(filter(None, view.owners)))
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
                    outcome = OUTCOMES.get(wager.outcome, wager.outcome.replace("_", " "))
                    await self.say(f"{owner}: {what}, {outcome} {wager.net:+}{line}.")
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
