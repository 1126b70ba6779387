"""The terminal game: in this process, through pipes, and on a pseudo-terminal."""

import importlib
import io
import os
import random
import re
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from decimal import Decimal

import pytest

from blackjack_rules import Action, MissingExtraError, Rules, Shoe, presets
from tests.generators import random_rules
from tests.helpers import ROOT, long, suited

SCRIPT = ROOT / "examples" / "terminal.py"

with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(SCRIPT.parent)  # As running the script would.
    terminal = importlib.import_module("terminal")
    console = importlib.import_module("terminal_console")


class Player:
    """Types entries into a game on the console for pipes."""

    def __init__(self, rules, cards, monkeypatch, capsys):
        self.game = terminal.open_game(rules, 1, terminal.Console())
        self.table, self.monkeypatch, self.capsys = self.game.table, monkeypatch, capsys
        if cards:
            self.table.change_shoe(Shoe.stacked(suited(cards)))

    def types(self, entries):
        """Return what is printed, with each run of blanks as one."""
        self.monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(entries.split())))
        with pytest.raises(EOFError):
            self.game.play()
        return re.sub(" +", " ", self.capsys.readouterr().out)

    @property
    def keys(self):
        return " ".join(key.name for key in self.game.keys(self.table.view()) if key.label)

    @property
    def bets(self):
        return [pile.amount for pile in self.table.view().piles]


@pytest.fixture
def sit(monkeypatch, capsys):
    return lambda cards="", rules=presets.CLASSIC: Player(rules, cards, monkeypatch, capsys)


def test_chips_go_on_and_off_five_boxes(sit):
    player = sit()
    assert player.keys == "1 2 3 4 5 * ?"
    player.types("1 1 2 3 4 5 5 6")
    assert player.bets == [10, 5, 5, 5, 10]
    player.types("- 2 - 5 - 2 x")
    assert player.bets == [20, 0, 10, 10, 10]
    player.types("c 3 3 -")
    assert player.bets == [0, 0, 5, 0, 0]


def test_power_has_several_chips_and_a_minimum(sit):
    player = sit(rules=presets.POWER)
    assert "Each bet must be at least 5." in player.types("left 1")
    assert "Enter" not in player.keys
    player.types("v 1 right 1 v 1 1")
    assert player.bets == [131]
    assert player.keys == "v Enter - c * ?"


def test_rebet_double_bet_and_rebet_and_deal(sit):
    player = sit("T T 9 T 6 8")
    player.types("1 1 3 enter 2 2")
    assert player.table.balance == 205
    player.types("r")
    assert player.bets == [10, 0, 5, 0, 0]
    player.types("c x")
    assert player.bets == [20, 0, 10, 0, 0]
    player.table.change_shoe(Shoe.stacked(suited("T T 9 T 6 8")))
    player.types("space")
    assert (player.table.balance, player.keys) == (190, "1 2 3 4 h * ?")


@pytest.mark.parametrize(
    ("game", "cards", "entries", "result", "balance"),
    [
        ("classic", "A 9 K 8", "", "+15 Blackjack!", 215),
        ("classic", "T 9 5 8 4", "1 2", "+10 Win: beats 17", 210),
        ("classic", "T 9 5 8 T", "1", "-10 Lose: bust", 190),
        ("classic", "T 9 7 8", "2", "0 Push: both have 17", 200),
        ("classic", "6 6 5 T 2 T", "3", "+20 Win: dealer busts", 220),
        ("classic", "8 T 8 8 T 9", "4 2 2", "-10 Lose: dealer has 18", 190),
        ("classic", "A A K K", "1 enter", "+10 Even money", 210),
        ("classic", "A A K K", "enter", "0 Push: both have blackjack", 200),
        ("power", "6 7 4 T T", "3 6", "+20 Win: beats 17", 220),
        ("power", "6 7 4 2 T T", "3 7", "You give up the 2♠.", 220),
        ("power", "T 7 6 T 2 T T", "5 2 1 2", "Box 1b 6♠ 2♠ 10♠ 18 +10 Win", 220),
        ("power", "T 6 T T 6", "2", "0 Push: dealer has 22", 200),
        ("power", "T T 5 6 A", "1", "21 -10 Lose: dealer has blackjack", 190),
        ("power", "2 7 2 2 2 2 2 2 2", "1 1 1 1 1 1", "+10 Win: 8-card Charlie", 210),
        ("atlantic_city", "T T 6 9", "8", "-5 Surrendered", 195),
        ("spanish_21", "6 K 4 K 2", "3 9", "-10 Rescued: double returned", 190),
        ("spanish_21", "6 K 7 K 8", "1", "+30 Bonus: 6-7-8 in spades", 230),
        ("super_fun_21", "AD T KD A", "", "+20 Bonus: Diamond blackjack", 220),
        ("super_fun_21", "A T K A", "", "+10 Blackjack always wins", 210),
        ("super_fun_21", "2 T 3 T 4 5 7", "1 1 1", "+20 Always wins: Five-card 21", 220),
        ("super_fun_21", "2 T 2 T 3 3 2 4", "1 1 1 1 2", "+10 Always wins: Six cards", 210),
        ("super_fun_21", "5 T 4 T 7", "1 8", "16 -5 Surrendered", 195),
        ("super_fun_21", "8 T 8 7 7 T", "4 8 2", "15 -5 Surrendered", 205),
        ("spanish_21", "6 K 5 K K", "1", "+10 Win: 21 always wins", 210),
        ("free_bet", "6 9 4 8 T", "3", "+20 Win: beats 17", 220),
        ("free_bet", "8 T 8 T 9 9", "4 2 2", "17 0 Lose: dealer has 20", 190),
        ("double_exposure", "T T 9 9", "2", "-10 Lose: dealer wins ties", 190),
        ("sutton_barto", "T T 5 6 A", "1 2", "0 Push: 21 ties with blackjack", 200),
        ("classic", "T 9 5 8", "1", "0 Void: stake returned", 200),
    ],
)
def test_each_result_has_its_amount_and_reason(sit, game, cards, entries, result, balance):
    player = sit(cards, presets.get(game))
    assert result in player.types(f"1 1 enter {entries}")
    assert player.table.balance == balance


def test_a_soft_hand_shows_both_totals_and_the_hole_card_is_hidden(sit):
    output = sit("AH 9D 6H QC").types("1 enter")
    assert "A♥ 6♥ 7/17" in output
    assert "9♦ ▒▒▒ 9" in output
    assert "Q♣" not in output


def test_insurance_is_toggled_per_box_and_staked_on_confirming(sit):
    player = sit("T 9 A A 9 9 K K")
    player.types("1 3 3 5 enter 1 3 5 1")
    assert player.table.balance == 180
    assert "+10 Insurance wins" in player.types("enter")
    assert [(box.insured, box.even_money) for box in player.table.round.boxes] == [
        (False, False),
        (True, False),
        (False, True),
    ]
    assert player.table.balance == 200


def test_only_as_much_insurance_is_offered_as_the_balance_covers(sit):
    player = sit("T T A 9 9 K")
    player.types("1 2 x x x x enter 2")
    assert player.keys == "2 Enter h * ?"
    player.types("* 40 1 enter")
    assert player.table.balance == 240


def test_early_surrender_is_confirmed_before_insurance_is_offered(sit):
    player = sit("T T A 6 9 K", Rules(surrender="early"))
    player.types("1 1 2 2 enter 1 enter")
    assert player.keys == "2 Enter h * ?"
    player.types("2 enter")
    assert player.table.balance == 195


def test_a_pair_of_boxes_is_bet_on_as_one(sit):
    player = sit(rules=presets.SWITCH.replace(max_boxes=5))
    assert "[1] Box 1+2 [3] Box 3+4 [v]" in player.types("1 2 4 5")
    assert player.bets == [10, 10, 5, 5, 0]
    player.types("- 2 - 3")
    assert player.bets == [5, 5, 0, 0, 0]
    player.types("- v v 1 3")
    assert player.bets == [100, 100, 0, 0, 0]
    player.types("c * -1 3")
    assert player.bets == [0] * 5


def test_a_switch_shows_what_it_makes_and_is_confirmed(sit):
    player = sit("T 6 9 9 8 5 T 9 9 T", presets.SWITCH)
    output = player.types("1 3 enter")
    assert "[ ] Switch to 20 and 11" in output
    assert player.keys == "1 3 Enter h * ?"
    assert "for box 1: Switch." in player.types("h")
    assert "20 bet 5, switched" in player.types("1 enter")
    assert [box.switched for box in player.table.round.boxes] == [True, True, False, False]


def test_both_dealer_cards_show_where_the_rules_say_so(sit):
    assert "Dealer 9♦ Q♣ 19" in sit("AH 9D 6H QC", presets.DOUBLE_EXPOSURE).types("1 enter")


def test_free_amounts_are_shown_and_need_no_balance(sit):
    player = sit("8 6 8 T 3 9 2", presets.FREE_BET)
    assert "[4] Split (5 free)" in player.types("* -195 1 enter")
    output = player.types("4 3")
    assert "20 bet 5 + 5 free, doubled" in output
    assert "10 5 free\n" in output


def test_a_hand_doubles_again(sit):
    player = sit("2 9 3 8 2 4 K", presets.SPANISH_21.replace(max_doubles=3))
    assert "[2] Stand [3] Double (10) [9] Rescue" in player.types("1 enter 3")
    assert "bet 20, doubled x2" in player.types("3")
    player.types("3")
    assert player.table.balance == 240


def test_a_short_balance_doubles_for_less_in_whole_units(sit):
    player = sit("6 9 5 8 T", Rules(double_for_less=True, money_unit=1))
    assert "[3] Double for less (3)" in player.types("* -191.50 1 enter")
    player.types("3")
    assert player.table.balance == Decimal("16.5")


def test_a_short_balance_insures_for_less(sit):
    player = sit("T T T A 9 9 9 K", Rules(insure_for_less=True))
    assert "[1] Insure for less (1.50)" in player.types("* -181 1 2 3 enter 3")
    assert "[x] Insure for 1.50" in player.types("1")
    assert player.keys == "1 3 Enter h * ?"
    player.types("enter")
    assert player.table.balance == 12


def test_dealer_blackjack_against_original_bets_only(sit):
    player = sit("8 T 8 T T A", Rules(hole_card="none", original_bets_only=True))
    assert "0 Push: only the first bet loses" in player.types("1 enter 4 2 2")


SIDE_BETS = terminal.with_side_bets(presets.CLASSIC, ["perfect_pairs", "buster"])


def test_side_bets_are_placed_shown_and_paid(sit):
    player = sit("8H 6 8D T T", SIDE_BETS)
    assert "Buster: Box 1 ● 5" in player.types("1 s 1 2")
    assert "Perfect Pairs: Box 1 ● 5" in player.types("s 1 1 -")
    assert "Buster: bet 5 Perfect Pairs: +60 (Coloured)" in player.types("enter")
    assert "Buster: +10 (Bust)" in player.types("2")
    assert player.table.balance == 275
    player.types("1")
    assert player.bets == [5, 0, 0, 0, 0]


def test_a_side_bet_that_pushes_says_why_at_once(sit):
    rules = Rules(side_bets={"bust_it": {}, "under_13": {"pays": {"under": 0}}})
    player = sit("A T 6 K 9 T 8", rules)
    output = player.types("1 2 s 1 2 s 1 enter")
    assert "Bust It: returned on a blackjack Under 13: push (Under)" in output
    assert "Bust It: bet 5" in output
    assert "Bust It: +5 (Three cards)" in player.types("2")


def test_super_match_goes_on_either_box_of_a_pair(sit):
    player = sit("8 8 6 9 9 T", terminal.with_side_bets(presets.SWITCH, ["super_match"]))
    assert "Super Match: Box 2 ● 5" in player.types("1 s 2")
    assert "Super Match: +40 (Two pair)" in player.types("enter")


def test_a_bet_on_a_pair_can_be_asked_for_before_the_game_is_chosen():
    assert b"Side bet Super Match" in run("--side-bet", "super_match", typed=b"switch\n?\n").stdout
    assert b"needs switch" in run("--side-bet", "super_match", typed=b"classic\n").stderr


def test_a_side_bet_that_is_left_alone_says_why_there_is_no_deal(sit):
    player = sit(rules=SIDE_BETS)
    assert "A side bet needs a bet on its box." in player.types("1 s 1 s s -")
    assert "Enter" not in player.keys


def test_adding_a_side_bet_keeps_those_of_the_rules():
    rules = Rules(side_bets={"perfect_pairs": {"pays": {"mixed": 5}}})
    added = terminal.with_side_bets(rules, ["perfect_pairs", "21+3"]).side_bets
    assert list(added) == ["21+3", "perfect_pairs"]
    assert added["perfect_pairs"] == rules.side_bets["perfect_pairs"]


def test_a_games_name_stays_text(sit):
    output = sit(rules=Rules(name="A\x1b[2J\nB")).types("?")
    assert output.count(r"A\x1b[2J\nB") == 3
    assert "\x1b" not in output


@pytest.mark.parametrize("marked", [2, 10, 29])
def test_a_crowded_picture_keeps_its_top_its_end_and_the_active_hand(marked):
    lines = [f"{'▶' * (number == marked)}{number}" for number in range(30)]
    fitted = console.squeeze(lines, 10)
    assert len(fitted) == 10
    assert (fitted[:2], fitted[-6:]) == (lines[:2], lines[-6:])
    assert lines[marked] in fitted


def test_the_cashier_pays_for_a_double_in_mid_round(sit):
    player = sit("6 9 5 8 T")
    assert "does not cover: Double." in player.types("* -195 1 enter")
    assert player.keys == "1 2 h * ?"
    assert "a round is in play" in player.types("* 7.50 * -1")
    player.types("3")
    assert (player.table.balance, player.game.account) == (Decimal("22.5"), Decimal("987.5"))


@pytest.mark.parametrize("amount", ["801", "-201", "0", "-0", "nan", "1e2", "--5", "٣", "9" * 99])
def test_the_cashier_refuses_a_bad_amount(sit, amount):
    player = sit()
    assert re.search("Sorry|holds only|such as 50", player.types(f"* {amount}"))
    assert (player.table.balance, player.game.account) == (200, 800)


def test_the_rule_sheet(sit):
    assert "A dealer total of 22 pushes." in sit(rules=presets.POWER).types("?")


@pytest.mark.parametrize(
    ("rules", "cards", "advice"),
    [
        (presets.CLASSIC, "8 6 8 T", "Split"),
        (presets.CLASSIC, "T A 9 5", "Decline"),
        (presets.POWER, "6 5 5", "Power Double"),
    ],
)
def test_the_hint(sit, rules, cards, advice):
    assert f"Basic strategy for box 1: {advice}." in sit(cards, rules).types("1 enter h")


def test_a_hint_that_needs_numpy_says_so(sit, monkeypatch):
    def no_numpy(rules):
        raise MissingExtraError("analysis", "NumPy")

    monkeypatch.setattr(terminal, "basic_strategy", no_numpy)
    assert "this needs NumPy" in sit("T 9 6 8").types("1 enter h")


def test_every_action_has_a_key_or_is_an_answer_to_an_offer():
    assert set(Action) - set(terminal.ACTION_KEYS) == {"insure", "even_money", "decline", "switch"}


@pytest.mark.parametrize(
    "rules",
    [
        presets.POWER,
        *(long(presets.get(name)) for name in presets.names() if name != "power"),
        long(Rules(surrender="early", money_unit="0.3")),
        long(terminal.with_side_bets(presets.SWITCH, ["21+3", "buster"])),
        *(long(random_rules(seed)) for seed in range(4)),
    ],
    ids=lambda rules: rules.name,
)
def test_random_keys_neither_crash_it_nor_make_money(sit, rules):
    player, rng = sit(rules=rules), random.Random(0)
    funds, rounds = player.table.balance + player.game.account, 0
    for _ in range(150):
        before = player.table.round
        key = rng.choice([*player.keys.split(), "Enter", "2", "\x1b[2J", "é" * 500])
        output = player.types(f"{key} {rng.choice(['30', '-7'])}" if key == "*" else key.strip("h"))
        assert "\x1b" not in output
        assert "é" * 40 not in output
        if (game := player.table.round) is not before and game.is_over:
            funds, rounds = funds + game.settlement.net, rounds + 1
        if not player.table.legal_actions:
            assert player.table.balance + player.game.account == funds
    assert rounds


def run(*args, typed=b"", **env):
    command = [sys.executable, SCRIPT, *args]
    env = os.environ | env
    return subprocess.run(command, input=typed, capture_output=True, env=env, timeout=30)


def test_pipes_get_plain_text_and_survive_bytes_that_are_not_text():
    typed = b"x\n2\n\xff\xfe\n1\n\n2\n"
    done = run("--seed", "1", typed=typed, PYTHONIOENCODING="ascii", TERM="xterm")
    assert (done.returncode, done.stderr) == (0, b"")
    output = done.stdout.decode("ascii")
    assert "Choose a game by its key." in output
    assert "does nothing now" in output
    assert "\x1b" not in output
    table = terminal.open_game(presets.POWER, 1, terminal.Console()).table
    table.add_chip()
    table.deal()
    table.act("stand")
    assert f"{table.round.dealer.cards[0]}".replace("T", "10") in output
    assert f"You leave with {table.balance} from the table" in output


def test_the_menu_has_every_preset(monkeypatch):
    assert terminal.GAME_KEYS.startswith("1234567890")
    keys = terminal.GAME_KEYS[: len(presets.names())]
    for key, name in zip(keys, presets.names(), strict=True):
        monkeypatch.setattr("sys.stdin", io.StringIO(f"{key}\n{name}"))
        for _ in range(2):
            assert terminal.ask_for_rules(terminal.Console()) is presets.get(name)
    assert presets.names()[:2] == ("classic", "power")


def test_side_bets_are_added_to_the_game_that_is_chosen():
    output = run("--side-bet", "21+3", typed=b"7\n?\n").stdout.decode()
    assert "Spanish 21  " in output
    assert "Side bet 21+3" in output


def test_a_rules_file_names_the_game(tmp_path):
    (tmp_path / "house.toml").write_text('name = "House"\nmoney_unit = 10')
    output = run(tmp_path / "house.toml", typed=b"q\n1\n").stdout.decode()
    assert re.search("House +Balance 2,000", output)
    assert "Deal" not in output


@pytest.mark.parametrize(
    ("args", "problem"),
    [
        (["poker"], "poker"),
        (["missing.toml"], "missing.toml"),
        (["power", "--seed=-1"], "seed"),
        (["--side-bet", "pairs"], "perfect_pairs"),
    ],
)
def test_a_bad_argument_is_a_usage_error(args, problem, monkeypatch, capsys):
    monkeypatch.setattr("sys.argv", ["terminal.py", *args])
    monkeypatch.setattr("sys.stdin", io.StringIO())
    with pytest.raises(SystemExit, match="2"):
        terminal.main()
    assert problem in capsys.readouterr().err.splitlines()[-1]


# Makes the pseudo-terminal the controlling one, so that Ctrl-C becomes a signal. A test run in
# the background inherits an ignored SIGINT, which has to be undone too.
LOGIN = """import os, signal, sys
os.login_tty(0)
signal.signal(signal.SIGINT, signal.SIG_DFL)
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])"""


@contextmanager
def on_a_terminal(no_color):
    """Yield the process, the terminal, and a function that types and awaits some output."""
    ours, theirs = os.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": no_color, "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-c", LOGIN, SCRIPT, "--seed", "1"]
    process = subprocess.Popen(command, stdin=theirs, env=env)

    def exchange(typed, awaited):
        os.write(ours, typed)
        output = b""
        while awaited not in output:
            assert select.select([ours], [], [], 20)[0], output
            output += os.read(ours, 65536)
        return output

    try:
        yield process, ours, exchange
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)


@pytest.mark.parametrize(
    ("way_out", "no_color"), [(b"\x03", ""), (b"\x04", "1"), (b"q", ""), (b"", "")],
    ids=["Ctrl-C", "Ctrl-D", "Q", "SIGTERM"],
)  # fmt: skip
def test_on_a_terminal_keys_act_at_once_and_it_is_restored(way_out, no_color):
    termios = pytest.importorskip("termios")
    line_mode = termios.ECHO | termios.ICANON
    with on_a_terminal(no_color) as (process, tty, exchange):
        exchange(b"", b"Which game?")
        assert termios.tcgetattr(tty)[3] & line_mode == 0
        exchange(b"2\x1b[C1*59\x7f0\r", b"You bring 50 to the table.")
        output = exchange(b"\r", b"Stand")
        assert b"bet 25" in output
        assert bool(re.search(rb"\x1b\[[\d;]*m", output)) is not bool(no_color)
        if not way_out:
            process.send_signal(signal.SIGTERM)
        output = exchange(way_out, b"account.")
        assert b"\x1b[?25h\x1b[?1049l" in output
        assert b"You leave with 225 from the table and 750 in your account." in output
        assert process.wait(20) == 0
        assert termios.tcgetattr(tty)[3] & line_mode == line_mode
