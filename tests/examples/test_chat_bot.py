"""The asyncio chat host."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from decimal import Decimal
from itertools import count
from pathlib import Path

import pytest

from blackjack_rules import Receipt, Rules, Shoe, presets
from examples import chat_bot
from examples.chat_bot import ChatTable, Message
from examples.chat_store import Store
from tests.helpers import suited


class Channel:
    """A table that north and south are joining, and all that it has said."""

    def __init__(self, cards=None, *, seconds=60, **options):
        self.said = []
        shoe = Shoe.stacked(suited(cards)) if cards else Shoe.shuffled(6, seed=1)
        self.chat = ChatTable(self.say, seconds=seconds, shoe=shoe, **options)
        self.send("north: join", "south: join")

    @property
    def table(self):
        return self.chat.table

    async def say(self, text):
        self.said.append(text)

    def send(self, *lines):
        for line in lines:
            self.chat.inbox.put_nowait(Message(*line.split(": ")))

    async def round(self, *lines):
        self.send(*lines)
        return await asyncio.wait_for(self.chat.play_round(), 10)

    def play(self, *lines):
        return asyncio.run(self.round(*lines))

    def shut_down_after(self, *lines, meanwhile=lambda: None):
        """Run until every line has been heard, and then cancel."""

        async def scene():
            self.send(*lines)
            task = asyncio.create_task(self.chat.run())
            while not (self.chat.inbox.empty() or task.done()):
                await asyncio.sleep(0)
            meanwhile()
            task.cancel()
            await asyncio.wait([task])
            assert task.cancelled()

        asyncio.run(scene())

    def spend_on_hearing(self, line, player, coins):
        async def say(text):
            self.said.append(text)
            if text == line:
                self.chat.wallets[player] -= coins

        self.chat.say = say

    @property
    def coins(self):
        return [self.table.balance(player) for player in self.table.players]


BOTH_BET = "north: bet 10", "south: bet 10", "north: deal"


def test_each_player_gets_their_own_result_in_whole_coins():
    channel = Channel("A 8 9 K 8 8 3 T T")
    channel.play(
        "north: bet 5", "south: bet 10", "north: deal", "south: Split", "south: double",
        "south: stand",
    )  # fmt: skip
    assert channel.coins == [107, 130]
    assert "south: 8S 3S TS, win +20." in channel.said
    assert channel.said[-1] == "Coins: north 107, south 130"


def test_insurance_is_booked_and_rounds_down():
    channel = Channel("T A 9 K")
    channel.play("north: bet 5", "north: deal", "north: insure")
    assert channel.coins == [99, 100]
    assert "north: insurance, win +4." in channel.said


def test_offers_are_asked_once_and_answered_in_any_order():
    channel = Channel("T A A 9 K K")
    channel.play(*BOTH_BET, "south: even money", "south: decline", "north: insure")
    assert [line for line in channel.said if line.endswith("?")] == [
        "north: TS 9S (19) against AS. insure, decline?",
        "south: AS KS (21) against AS. even money, decline?",
    ]
    assert channel.coins == [100, 110]


def test_a_second_offer_is_asked_afresh():
    channel = Channel("T T A 6 9 K", rules=Rules(surrender="early"))
    channel.play(*BOTH_BET, "south: decline", "north: surrender", "south: insure")
    assert "south: TS 9S (19) against AS. insure, decline?" in channel.said
    assert channel.coins == [95, 100]


def test_nobody_acts_on_the_box_of_another():
    channel = Channel("T T 9 9 6 8")
    game = channel.play(
        *BOTH_BET, "south: hit", "west: hit", "north: stand", "north: hit", "south: stand"
    )
    assert [len(box.hands[0].cards) for box in game.boxes] == [2, 2]
    assert "south: it is not your turn." in channel.said
    assert "north: it is not your turn." in channel.said
    assert channel.coins == [110, 90]


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("west: stand", "say 'join' first"),
        ("west: leave", "say 'join' first"),
        ("north: join", "the player is already at the table"),
        ("north: split", "the cards are not a pair"),
        ("north: double", "you have only 40 coins"),
        ("north: double 5", "it cannot be done for less"),
        ("south: bet 5", "a round is in play"),
    ],
)
def test_a_refusal_is_told_by_its_reason(line, reply):
    channel = Channel("6 9 5 8 T")
    channel.play("north: bet 60", "north: deal", line, "north: hit")
    assert "north: 6S 5S (11) against 9S. hit, stand?" in channel.said
    assert f"{line.split(':')[0]}: {reply}." in channel.said
    assert channel.coins == [160, 100]


def test_a_double_for_less_names_its_amount():
    channel = Channel("6 9 5 8 T", rules=Rules(double_for_less=True))
    channel.play("north: bet 60", "north: deal", "north: double 40")
    assert channel.coins == [200, 100]


@pytest.mark.parametrize(
    "text", ["bet", "bet 0", "bet -5", "bet 2.5", "bet ²", "bet 101", "bet 5 5", "bet {x}"]
)
def test_a_bad_bet_is_refused_and_takes_no_box(text):
    channel = Channel("T 9 T 8")
    game = channel.play(
        f"south: {text}", "south: deal", "north: bet 100", "north: deal", "north: stand"
    )
    assert channel.said[3].startswith("south: ")
    assert [box.bet for box in game.boxes] == [100]
    assert channel.coins == [200, 100]


def test_a_full_table_takes_a_changed_bet_but_no_new_one():
    channel = Channel("T 9 T 8", rules=Rules(max_boxes=1))
    channel.play("north: bet 5", "south: bet 5", "north: bet 20", "north: deal", "north: stand")
    assert "south: there is no room at the table." in channel.said
    assert channel.coins == [120, 100]


def test_a_leavers_hand_stands_and_its_winnings_wait_for_their_return():
    channel = Channel("T T 9 T 6 8 T 9 T 8")
    channel.play(*BOTH_BET, "north: leave", "south: stand")
    assert (channel.table.players, channel.chat.wallets["north"]) == (("south",), 110)
    channel.play("north: join", "north: bet 10", "north: deal", "north: stand")
    assert "north joins with 110 coins." in channel.said


def test_leaving_and_joining_again_makes_no_coins():
    channel = Channel("T T 9 T 6 8")
    again = "south: leave", "south: join"
    channel.play(*again, *BOTH_BET, *again, "north: stand", "south: stand")
    assert channel.coins == [110, 90]
    assert channel.chat.wallets == {"north": 110, "south": 90}


def test_there_is_no_deal_once_the_only_bettor_has_left():
    channel = Channel("T 9 T 8")
    channel.play("north: bet 10", "north: leave", "south: bet 5", "south: deal", "south: stand")
    assert channel.said[-1] == "Coins: south 105"
    assert channel.chat.wallets["north"] == 100


def test_a_player_has_two_hands_in_switch_and_is_asked_about_each():
    channel = Channel("T 6 A 5 T 7 9", rules=presets.SWITCH)
    channel.play(
        "north: bet 10", "north: deal", "north: insure", "north: decline", "north: switch",
        "north: stand", "north: double",
    )  # fmt: skip
    assert "north bets 10 on two hands." in channel.said
    assert [line for line in channel.said if line.endswith("?")][:3] == [
        "north: TS 5S (15) against AS. insure, decline?",
        "north: 6S TS (16) against AS. insure, decline?",
        "north: TS 5S (15) and 6S TS (16) against AS. decline, switch?",
    ]
    assert channel.said[-1] == "Coins: north 125"


def test_a_dealers_22_that_pushes_is_told_in_words():
    channel = Channel("T 6 9 6 T", rules=Rules(dealer_22_pushes=True))
    channel.play("north: bet 10", "north: deal", "north: stand")
    assert "north: TS 9S, push on the dealer's 22 +0." in channel.said


def test_a_player_can_check_a_round_from_what_the_bot_says():
    channel = Channel(rules=Rules(), seconds=0.01)
    channel.play("north: reveal", "north: receipt", "north: seed My  Words", "north: bet 10")
    assert "No shoe has been retired yet." in channel.said
    commitment = channel.said[0].split()[-1].strip(".")
    channel.said.clear()
    channel.chat.inbox = asyncio.Queue()  # The old one belongs to the last event loop.
    channel.shut_down_after("north: receipt", "north: reveal")
    receipt, seed = Receipt.from_json(channel.said[1]), channel.said[2].split()[-1].strip(".")
    assert (receipt.commitment, receipt.player_seeds) == (commitment, ("My  Words",))
    assert (receipt.verify(seed), receipt.owners) == ((), {0: "north"})


def test_asking_for_a_receipt_during_a_round_does_not_stop_it():
    channel = Channel("T 9 T 8")
    channel.play("north: bet 10", "north: deal", "south: receipt", "north: stand")
    assert "south: a round is in play." in channel.said


def test_silence_closes_the_bets_and_plays_the_default_actions():
    channel = Channel("T A T 8", seconds=0.01)
    assert channel.play("north: bet 10").actions == ("decline", "stand")
    assert channel.said.count("north ran out of time.") == 2
    assert channel.coins == [110, 100]


def test_a_time_out_keeps_the_answers_that_were_given():
    channel = Channel("T T A 9 9 K", seconds=0.5)
    assert channel.play(*BOTH_BET, "south: insure").actions == ("decline", "insure")
    assert [line for line in channel.said if "time" in line] == ["north ran out of time."]


@pytest.mark.parametrize("noise", ["north: hmm", "north: split", "south: hit", "west: stand"])
def test_talk_does_not_extend_the_time_out(noise):
    channel = Channel("T A 9 9 K 8", seconds=0.1)

    async def talk():
        while True:
            channel.send(noise)
            await asyncio.sleep(0.005)

    async def scene():
        talker = asyncio.create_task(talk())
        await channel.round("north: bet 10", "south: bet 10", "north: deal")
        talker.cancel()

    asyncio.run(scene())
    assert "north ran out of time." in channel.said


def test_an_inbox_that_is_never_empty_still_times_out():
    channel = Channel("T 9 9 8", seconds=0.05)

    async def echo(text):
        channel.said.append(text)
        assert len(channel.said) < 200_000
        channel.send("north: split")

    channel.chat.say = echo
    channel.play("north: bet 10", "north: deal")
    assert "north ran out of time." in channel.said


def test_the_shoe_lasts_until_the_cut_card():
    channel, remaining = Channel(seconds=5), []

    async def stand(text):
        if text.endswith("?"):
            channel.send("north: decline" if "decline" in text else "north: stand")

    async def scene():
        while not (game := await channel.round("north: bet 1", "north: deal")).retires_shoe:
            remaining.append(game.shoe.remaining)

    channel.chat.say = stand
    asyncio.run(scene())
    assert remaining == sorted(set(remaining), reverse=True)
    assert 78 < remaining[-1] < 90


def test_a_shutdown_returns_the_stakes():
    channel = Channel("T 9 9 8")

    async def scene():
        channel.send("north: bet 10", "north: deal")
        task = asyncio.create_task(channel.chat.run())
        while not (channel.said and channel.said[-1].endswith("?")):
            await asyncio.sleep(0)
        assert channel.coins == [90, 100]
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(scene())
    assert channel.coins == [100, 100]


def test_a_shoe_that_runs_out_voids_the_round():
    channel = Channel("T 9 5 8")
    assert channel.play("north: bet 10", "north: deal", "north: hit").is_void
    assert channel.coins == [100, 100]


def test_a_bet_joins_the_table():
    channel = Channel("T 9 T 8")
    channel.play("west: bet 10", "west: deal", "west: stand")
    assert channel.said[-1] == "Coins: west 110"


# Wallets that other games spend


def test_the_host_may_bring_its_own_wallets():
    channel = Channel("T 9 T 8")
    channel.chat.wallets = wallets = {"north": 500}
    channel.play("north: bet 300", "north: deal", "north: stand")
    assert wallets == {"north": 800, "south": 100}


def test_a_bet_that_is_no_longer_covered_sits_out():
    channel = Channel("T 9 T 8")
    channel.spend_on_hearing("south bets 10.", "south", 95)
    channel.play(*BOTH_BET, "north: stand")
    assert any(line.startswith("south: your bet is off") for line in channel.said)
    assert channel.coins == [110, 5]


def test_betting_opens_again_when_no_bet_is_covered():
    channel = Channel("T 9 T 8")
    channel.spend_on_hearing("north bets 10.", "north", 95)
    channel.play(
        "north: bet 10", "north: deal", "south: bet 20", "south: bet 5", "south: deal",
        "south: stand",
    )  # fmt: skip
    assert channel.coins == [5, 105]


def test_early_insurance_that_is_no_longer_covered_is_declined():
    channel = Channel("T T A 9 9 K")
    channel.spend_on_hearing("west: say 'join' first.", "south", 90)
    game = channel.play(*BOTH_BET, "south: insure", "west: hit", "north: decline")
    assert (game.actions, channel.coins) == (("decline", "decline"), [90, 0])


def test_the_hosts_own_calls_are_booked():
    channel = Channel("T 9 T 8")
    channel.play("north: bet 10", "north: deal", "north: stand")
    channel.table.void(settled=True)
    assert channel.coins == [100, 100]


def test_a_shutdown_returns_the_stakes_to_a_wallet_that_was_emptied():
    channel = Channel("A T A K T 8")
    channel.shut_down_after(
        *BOTH_BET, "north: even money", "south: insure",
        meanwhile=lambda: channel.chat.wallets.update(north=0),
    )  # fmt: skip
    assert channel.coins == [10, 100]


# Restarts

CARDS = "6 T A 5 9 7 T"
SCRIPT = *BOTH_BET, "south: insure", "north: decline", "north: double", "south: stand"
PAID = {"north": 120, "south": 105}


@pytest.fixture
def open_store(tmp_path):
    with ExitStack() as stack:

        def open_store(*channel):
            store = stack.enter_context(closing(Store(tmp_path / "coins.db", *channel)))
            store.db.execute("PRAGMA synchronous = OFF")
            return store

        yield open_store


@pytest.mark.parametrize("heard", range(len(SCRIPT)))
def test_a_round_goes_on_after_a_restart(open_store, heard):
    Channel(CARDS, store=open_store()).shut_down_after(*SCRIPT[:heard])
    channel = Channel(store=open_store())
    game = channel.play(*SCRIPT[heard:])
    assert game.actions == ("decline", "insure", "double", "stand")
    assert channel.chat.wallets == PAID
    assert channel.said[-1] == "Coins: north 120, south 105"


def test_a_restart_keeps_the_bets_and_starts_their_clock(open_store):
    Channel("T 9 T 8", store=open_store()).shut_down_after("north: bet 10")
    channel = Channel(store=open_store(), seconds=0.01)
    assert channel.chat.bettors == {"north"}
    channel.play()
    assert channel.coins == [110, 100]


def test_coins_that_were_spent_during_a_restart_cannot_double(open_store):
    Channel(CARDS, store=open_store()).shut_down_after(*SCRIPT[:5])
    shop = open_store()
    with shop.transaction():
        shop.wallets["north"] -= 85
    channel = Channel(store=open_store())
    channel.play("north: double", "north: hit", "south: stand")
    assert "north: you have only 5 coins." in channel.said
    assert shop.wallets == {"north": 25, "south": 105}


def test_channels_share_the_wallets_but_not_the_table(open_store):
    Channel("T 9 T 8", store=open_store("red")).shut_down_after("north: bet 60", "north: deal")
    blue = Channel("T 9 T 8", store=open_store("blue"))
    blue.play("north: bet 60", "north: bet 40", "north: deal", "north: stand")
    assert "north: you have only 40 coins." in blue.said
    Channel(store=open_store("red")).play("north: stand")
    assert blue.chat.wallets["north"] == 200


def test_a_save_that_fails_moves_no_coin_and_no_card(open_store, monkeypatch):
    channel = Channel(CARDS, store=open_store())
    channel.shut_down_after(*SCRIPT[:-1])

    def fail(_):
        raise sqlite3.OperationalError("database or disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(channel.chat.store, "save", fail)
        with pytest.raises(sqlite3.OperationalError), channel.chat.saving():
            channel.table.act("south", "stand")
    assert (channel.coins, channel.table.waiting_for) == ([80, 85], ("south",))


@pytest.mark.parametrize("coins", [2.5, Decimal("2.5"), Decimal("2.00000000000000000001")])
def test_a_wallet_refuses_part_of_a_coin(open_store, coins):
    with pytest.raises(sqlite3.IntegrityError):
        open_store().wallets["north"] = coins


@pytest.mark.parametrize("coins", [2.5, "2.5", None])
def test_so_does_its_column_when_another_game_writes_to_it(open_store, coins):
    with pytest.raises(sqlite3.IntegrityError):
        open_store().db.execute("INSERT INTO wallets VALUES ('north', ?)", [coins])


KILLED_BOT = """
import asyncio, os, sys
from blackjack_rules import Shoe
from examples.chat_bot import ChatTable, Message
from examples.chat_store import Store

path, cards, fatal_write, *lines = sys.argv[1:]
store, writes = Store(path), []

def trace(statement):
    if statement.startswith("REPLACE INTO wallets") or (writes and statement == "COMMIT"):
        writes.append(statement)
        if len(writes) == int(fatal_write):
            os._exit(9)

async def say(text):
    if text == "south bets 10.":
        store.db.set_trace_callback(trace)

chat = ChatTable(say, shoe=Shoe.stacked(cards), store=store)
for line in lines:
    chat.inbox.put_nowait(Message(*line.split(": ")))
asyncio.run(chat.play_round())
"""


@pytest.mark.long
def test_a_kill_at_any_write_loses_no_coin(tmp_path):
    for write in count(1):
        path = tmp_path / f"{write}.db"
        command = [sys.executable, "-c", KILLED_BOT, path, suited(CARDS), str(write), *SCRIPT]
        root = Path(chat_bot.__file__).parents[1]
        status = subprocess.run(command, cwd=root, check=False, timeout=60).returncode
        if status == 0:
            break
        assert status == 9
        with closing(Store(path)) as store:
            channel = Channel(store=store)
            if channel.table.round is None or channel.table.waiting_for:
                channel.play(*SCRIPT)  # What was done before the kill is refused this time.
            assert store.wallets == PAID
    assert write > 10


def test_the_demo(capsys):
    asyncio.run(chat_bot.demo())
    assert capsys.readouterr().out.endswith("Coins: east 105, north 120, south 63\n")


def test_super_fun_21_names_its_bonuses_and_side_bets():
    rules = presets.SUPER_FUN_21.replace(side_bets=["bust_it", "hot_3"])
    channel = Channel("AD 5 T KD 4 6 7 T", rules=rules)
    channel.play(
        "north: bet 5 on Bust It", "north: bet 10", "north: bet 5 on Bust It",
        "south: bet 10", "south: bet 2 on bust_it", "south: bet 2 on luck", "north: deal",
        "south: hit", "south: surrender",
    )  # fmt: skip
    assert "north: a side bet goes beside a bet, so say 'bet 10' first." in channel.said
    assert "south: the side bets are Bust It, Hot 3." in channel.said
    assert channel.said[-5:] == [
        "north: AD KD, blackjack +20 (Diamond blackjack).",
        "north: Bust It, push +0.",
        "south: 5S 4S 7S, surrender -5.",
        "south: Bust It, win +2 (Three cards).",
        "Coins: north 120, south 97",
    ]
