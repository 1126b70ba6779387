"""The asyncio chat host."""

import asyncio

import pytest

from blackjack_rules import Rules, Shoe, presets
from examples import chat_bot
from examples.chat_bot import ChatTable, Message
from tests.helpers import suited


class Channel:
    """A table that north and south are joining, and all that it has said."""

    def __init__(self, cards=None, *, seconds=60, **options):
        self.said = []
        shoe = Shoe.stacked(suited(cards)) if cards else Shoe.shuffled(6, seed=1)
        self.chat = ChatTable(self.say, seconds=seconds, shoe=shoe, **options)
        self.table = self.chat.table
        self.send("north: join", "south: join")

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
        "south: AS KS (21) against AS. even_money, decline?",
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
    assert not any(channel.chat.wallets.values())


def test_there_is_no_deal_once_the_only_bettor_has_left():
    channel = Channel("T 9 T 8")
    channel.play("north: bet 10", "north: leave", "south: bet 5", "south: deal", "south: stand")
    assert channel.said[-1] == "Coins: south 105"
    assert channel.chat.wallets["north"] == 100


def test_a_game_with_a_switch_is_refused():
    with pytest.raises(ValueError, match="a switch needs two"):
        Channel(rules=presets.SWITCH)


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


def test_the_demo(capsys):
    asyncio.run(chat_bot.demo())
    assert capsys.readouterr().out.endswith("Coins: east 105, north 120, south 63\n")
