"""The asyncio chat host."""

import asyncio

import pytest

from blackjack_rules import Rules, Shoe
from examples import chat_bot
from examples.chat_bot import ChatTable, Message
from tests.helpers import suited


class Channel:
    """A table, and all that it has said."""

    def __init__(self, cards=None, *, seconds=60, **options):
        self.said = []
        shoe = Shoe.stacked(suited(cards)) if cards else Shoe.shuffled(6, seed=1)
        self.table = ChatTable(self.say, seconds=seconds, shoe=shoe, **options)

    async def say(self, text):
        self.said.append(text)

    def send(self, *lines):
        for line in lines:
            self.table.inbox.put_nowait(Message(*line.split(": ")))

    async def round(self, *lines):
        self.send(*lines)
        return await asyncio.wait_for(self.table.play_round(), 10)

    def play(self, *lines):
        return asyncio.run(self.round(*lines))


def test_each_wallet_gets_its_own_result_in_whole_coins():
    channel = Channel("A 8 9 K 8 8 3 T T")
    channel.play(
        "north: bet 5", "south: bet 10", "north: deal", "south: Split", "south: double",
        "south: stand",
    )  # fmt: skip
    assert channel.table.wallets == {"north": 107, "south": 130}
    assert channel.said[-1] == "Coins: north 107, south 130"


def test_insurance_is_booked_and_rounds_down():
    channel = Channel("T A 9 K")
    channel.play("north: bet 5", "north: deal", "north: insure")
    assert channel.table.wallets == {"north": 99}
    assert "north: insurance, win +4." in channel.said


def test_an_action_may_be_two_words():
    channel = Channel("A A K K")
    channel.play("north: bet 10", "north: deal", "north: even money")
    assert channel.table.wallets == {"north": 110}


def test_nobody_acts_on_the_box_of_another():
    channel = Channel("T T 9 9 6 8")
    game = channel.play(
        "north: bet 10", "south: bet 10", "north: deal", "south: hit", "west: hit",
        "north: stand", "north: hit", "south: stand",
    )  # fmt: skip
    assert [len(box.hands[0].cards) for box in game.boxes] == [2, 2]
    assert "south: it is another box's turn." in channel.said
    assert "north: it is another box's turn." in channel.said
    assert channel.table.wallets == {"north": 110, "south": 90}


def test_a_double_needs_the_coins():
    channel = Channel("6 9 5 8 T")
    channel.play("north: bet 60", "north: deal", "north: double", "north: hit")
    assert "north: 6S 5S (11) against 9S (9). hit, stand?" in channel.said
    assert "north: you have only 40 coins." in channel.said
    assert channel.table.wallets == {"north": 160}


@pytest.mark.parametrize("text", ["bet", "bet 0", "bet -5", "bet 2.5", "bet ²", "bet 101", "deal"])
def test_a_bad_bet_takes_no_seat(text):
    channel = Channel("T 9 T 8")
    game = channel.play(f"south: {text}", "north: bet 100", "north: deal", "north: stand")
    assert [box.bet for box in game.boxes] == [100]
    assert channel.table.wallets["south"] == 100


def test_a_full_table_takes_a_changed_bet_but_no_new_player():
    channel = Channel("T 9 T 8", rules=Rules(max_boxes=1))
    channel.play("north: bet 5", "south: bet 5", "north: bet 20", "north: deal", "north: stand")
    assert "south: the table is full." in channel.said
    assert channel.table.wallets["north"] == 120


def test_silence_closes_the_bets_and_plays_the_default_actions():
    channel = Channel("T A T 8", seconds=0.01)
    channel.play("north: bet 10")
    assert [line for line in channel.said if "time" in line] == [
        "north ran out of time: decline.",
        "north ran out of time: stand.",
    ]
    assert channel.table.wallets == {"north": 110}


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
    assert "north ran out of time: stand." in channel.said


def test_an_inbox_that_is_never_empty_still_times_out():
    channel = Channel("T 9 9 8", seconds=0.05)

    async def echo(text):
        channel.said.append(text)
        assert len(channel.said) < 200_000
        channel.send("north: split")

    channel.table.say = echo
    channel.play("north: bet 10", "north: deal")
    assert "north ran out of time: stand." in channel.said


def test_the_shoe_lasts_until_the_cut_card():
    channel = Channel(seconds=5)
    commitment, remaining = channel.table.shoe.commitment, []

    async def stand(text):
        if text.endswith("?"):
            channel.send("north: decline", "north: stand")

    async def scene():
        while channel.table.shoe.commitment == commitment:
            remaining.append(channel.table.shoe.remaining)
            await channel.round("north: bet 1", "north: deal")

    channel.table.say = stand
    asyncio.run(scene())
    assert remaining == sorted(set(remaining), reverse=True)
    assert 78 < remaining[-1] < 90
    assert channel.table.shoe.remaining == 312


def test_a_shutdown_returns_the_stakes():
    channel = Channel("T 9 9 8")

    async def scene():
        channel.send("north: bet 10", "north: deal")
        task = asyncio.create_task(channel.table.run())
        while not (channel.said and channel.said[-1].endswith("?")):
            await asyncio.sleep(0)
        assert channel.table.wallets == {"north": 90}
        task.cancel()
        await asyncio.wait([task])

    asyncio.run(scene())
    assert channel.table.wallets == {"north": 100}


def test_a_shoe_that_runs_out_voids_the_round():
    channel = Channel("T 9 5 8")
    assert channel.play("north: bet 10", "north: deal", "north: hit").is_void
    assert channel.table.wallets == {"north": 100}


def test_the_demo(capsys):
    asyncio.run(chat_bot.demo())
    assert capsys.readouterr().out.endswith("Coins: north 120, south 75, east 107\n")
