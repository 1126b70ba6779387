"""The terminal game's display: a console that reads keys, and the drawing of a table's view."""

import os
import re
import select
import shutil
import signal
import sys
import textwrap
import time
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import zip_longest

from blackjack_rules import (
    Action,
    BoxView,
    Card,
    Hand,
    HandView,
    Outcome,
    RoundView,
    Suit,
    TableView,
)

WIDTH = 78
BOLD, DIM, RED, GREEN, YELLOW, BLUE = "1", "2", "1;31", "1;32", "1;33", "34"
RED_CARD, BLACK_CARD = "31;107", "30;107"

_STYLE = re.compile(r"\x1b\[[\d;]*m")
_KEY = re.compile(r"\x1b[\[O][0-?]*[ -/]*[@-~]|.", re.DOTALL)
_KEY_NAMES = {
    "\n": "enter",
    "\r": "enter",
    " ": "space",
    "\x1b": "esc",
    "\x7f": "backspace",
    "\b": "backspace",
    "\x1b[C": "right",
    "\x1bOC": "right",
    "\x1b[D": "left",
    "\x1bOD": "left",
}
_SYMBOLS = "♠♥♦♣╭╮╰╯─│▒▶●·"
_TO_ASCII = str.maketrans(_SYMBOLS, "SHDC++++-|#>o-")


class Console:
    """Entries a line at a time and plain output, which suit pipes and any terminal."""

    def __init__(self) -> None:
        is_capable = sys.stdout.isatty() and os.environ.get("TERM", "dumb") != "dumb"
        self.has_colour = is_capable and not os.environ.get("NO_COLOR")
        self.can_redraw = is_capable and sys.stdin.isatty()
        self._picture: Sequence[str] = ()

    @property
    def height(self) -> int:
        """The lines that a picture may use. Output that scrolls asks for the smallest."""
        return 0

    def show(self, picture: Sequence[str], message: str = "") -> None:
        if picture != self._picture:
            self.write("\n".join(["", *map(str.rstrip, picture), ""]))
        if message:
            self.write(f" {message}\n")
        self._picture = picture

    def flash(self, picture: Sequence[str]) -> None:
        """Show one frame of an animation, if the console can."""

    def pause(self, picture: Sequence[str]) -> None:
        """Show a picture for as long as the player wants to read it."""
        self.show(picture)

    def choose(self) -> str:
        """Return the name of a key for a menu. Q raises EOFError, as the end of the input does."""
        if (name := self.read_key()) == "q":
            raise EOFError
        return name

    def read_key(self) -> str:
        line = input()
        return _KEY_NAMES.get(line, line.strip().lower() or "enter")

    def read_text(self, picture: Sequence[str], prompt: str) -> str:
        self.show(picture, prompt)
        return input().strip()

    def write(self, text: str) -> None:
        encoding = sys.stdout.encoding or "ascii"
        if b"?" in _SYMBOLS.encode(encoding, "replace"):
            text = text.translate(_TO_ASCII)
        if not self.has_colour:
            text = _STYLE.sub("", text)
        print(text.encode(encoding, "replace").decode(encoding), end="", flush=True)


class FullScreen(Console):
    """Keys as they are pressed, and a picture that is redrawn in place."""

    def __init__(self) -> None:
        super().__init__()
        self._keys: deque[str] = deque()

    @property
    def height(self) -> int:
        return shutil.get_terminal_size().lines - 3  # The rest is for the message.

    def show(self, picture: Sequence[str], message: str = "") -> None:
        notes = [f" {paint(line, YELLOW)}" for line in textwrap.wrap(message, WIDTH)]
        lines = [*picture, "", *notes]
        if len(lines) > shutil.get_terminal_size().lines:  # Squeeze a crowded table.
            lines = [line for line in lines if line and line != draw_rule()]
        # Overwriting each line, in place of clearing the screen, keeps it from flickering.
        self.write("\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J")

    def flash(self, picture: Sequence[str]) -> None:
        if not self._keys:  # A player who types ahead is not kept waiting.
            self.show(picture)
            time.sleep(0.35)

    def pause(self, picture: Sequence[str]) -> None:
        self.show(picture, "Press any key.")
        self.read_key()

    def read_key(self) -> str:
        if not self._keys:
            # A signal that lands just before a blocking read would wait for the next key.
            while not select.select([sys.stdin], [], [], 0.2)[0]:
                pass
            self._keys += _KEY.findall(os.read(sys.stdin.fileno(), 1024).decode(errors="replace"))
        if not self._keys or (key := self._keys.popleft()) == "\x04":  # Ctrl-D.
            raise EOFError
        return _KEY_NAMES.get(key, key.lower())

    def read_text(self, picture: Sequence[str], prompt: str) -> str:
        text = ""
        while True:
            self.show(picture, f"{prompt} {text}_")
            key = self.read_key()
            if key in ("enter", "esc"):
                return text if key == "enter" else ""
            if key == "backspace":
                text = text[:-1]
            elif len(key) == 1 and key.isprintable():
                text = (text + key)[:20]


@contextmanager
def open_console() -> Iterator[Console]:
    """Yield the best console there is, and leave the terminal as it was found."""
    console = Console()
    if sys.platform == "win32" or not console.can_redraw:
        yield console
    else:
        import termios
        import tty

        mode = termios.tcgetattr(sys.stdin)
        # Left alone, these two would hand the shell a terminal that is still set up for the game.
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        signal.signal(signal.SIGTSTP, signal.SIG_IGN)
        try:
            tty.setcbreak(sys.stdin)
            console.write("\x1b[?1049h\x1b[?25l")  # The spare screen, with no cursor.
            yield FullScreen()
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, mode)
            console.write("\x1b[?25h\x1b[?1049l")


def paint(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m"


def width(text: str) -> int:
    return len(_STYLE.sub("", text))


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))


def money(amount: Decimal) -> str:
    """Write 7.5 as 7.50, and never drop a digit."""
    whole, _, fraction = f"{amount:,f}".partition(".")
    fraction = fraction.rstrip("0")
    return f"{whole}.{fraction:0<2}" if fraction else whole


def gain(net: Decimal) -> str:
    return paint(f"+{money(net)}", GREEN) if net > 0 else paint(money(net), RED if net else BOLD)


def title(action: Action) -> str:
    name = action.replace("_", " ")
    return name.title() if name.startswith("power") else name.capitalize()


def draw_header(left: str, right: str = "") -> list[str]:
    return [f" {pad(paint(left, BOLD), WIDTH - width(right) - 1)} {right}", draw_rule()]


def draw_rule() -> str:
    return " " + paint("─" * WIDTH, DIM)


def draw_keys(keys: Iterable[tuple[str, str]]) -> list[str]:
    lines = [""]
    for key, label in keys:
        entry = f" {paint(f'[{key}]', YELLOW)} {label} "
        if width(lines[-1] + entry) > WIDTH + 1:
            lines.append("")
        lines[-1] += entry
    return lines


def draw_rule_sheet(sheet: str) -> list[str]:
    name, *rules = sheet.splitlines()
    wrapper = textwrap.TextWrapper(WIDTH, initial_indent=" ", subsequent_indent="   ")
    return draw_header(name) + [line for rule in rules for line in wrapper.wrap(rule)]


def draw_bets(view: TableView) -> list[str]:
    chips = " ".join(
        paint(f"({money(chip)})", YELLOW) if chip == view.selected_chip else money(chip)
        for chip in view.chips
    )
    limits = ""
    if view.min_bet and view.max_bet:
        limits = paint(f"{money(view.min_bet)} to {money(view.max_bet)} a box", DIM)
    piles = (
        f"Box {pile.box + 1} " + (paint(f"● {money(pile.amount)}", GREEN) if pile.amount else "·")
        for pile in view.piles
    )
    column = WIDTH // max(len(view.piles), 5)
    return [" " + "".join(pad(f"{pile} ", column) for pile in piles), f" Chip {chips}   {limits}"]


def draw_round(
    view: RoundView, *, tall: bool, accepted: Collection[int] = (), dealer_cards: int | None = None
) -> list[str]:
    """Draw the dealer and every hand.

    :param tall: Whether a card is three lines high, or one.
    :param accepted: The boxes whose offer is switched on.
    :param dealer_cards: Show only so many of the dealer's cards, and no results yet.
    """
    dealer = Hand(view.dealer.cards[:dealer_cards])
    is_decided = view.is_over and dealer_cards is None
    rows = [
        (
            "  Dealer",
            [*dealer.cards, *[None] * view.hole_card_down],
            _total(dealer, view.is_over),
            "",
        )
    ]
    for box in view.boxes:
        for place, hand in enumerate(box.hands):
            name = f"Box {box.number + 1}{'abcdefgh'[place] if len(box.hands) > 1 else ''}"
            is_marked = hand.is_active and not box.offer
            name = paint(f"▶ {name}", YELLOW) if is_marked else f"  {name}"
            note = f"bet {money(hand.stake)}{', doubled' * hand.doubled}"
            if is_decided and hand.result:
                note = f"{pad(gain(hand.result.net), 6)} {_reason(hand, view)}"
            elif box.offer:
                mark = paint("[x]", GREEN) if box.number in accepted else "[ ]"
                note = f"{pad(note, 8)} {mark} {title(box.offer.action)}"
            elif hand.surrendered or box.even_money:
                note += ", surrendered" if hand.surrendered else ", even money"
            if box.insurance and hand is box.hands[-1]:
                note += f"\n{_insurance(box, is_decided)}"
            rows.append((name, [*hand.cards], _total(hand, view.is_over or box.is_natural), note))

    cards = [_draw_cards(row[1], tall) for row in rows]
    column = max(24, *(width(drawn[0]) for drawn in cards))
    lines = []
    for (name, _, total, note), drawn in zip(rows, cards, strict=True):
        names = [""] * tall + [name]
        notes = [""] * tall + f"{pad(total, 6)}{note}".replace("\n", "\n      ").split("\n")
        for left, middle, right in zip_longest(names, drawn, notes, fillvalue=""):
            lines.append(f" {pad(left, 9)}{pad(middle, column)} {right}".rstrip())
    return lines


def _draw_cards(cards: Sequence[Card | None], tall: bool) -> list[str]:
    faces = [_face(card) for card in cards]
    if not tall:
        return [" ".join(faces)]
    return ["╭───╮" * len(faces), "".join(f"│{face}│" for face in faces), "╰───╯" * len(faces)]


def _face(card: Card | None) -> str:
    if card is None:
        return paint("▒▒▒", BLUE)
    is_red = card.suit in (Suit.HEARTS, Suit.DIAMONDS)
    return paint(card.label.rjust(3), RED_CARD if is_red else BLACK_CARD)


def _total(hand: Hand | HandView, is_final: bool) -> str:
    return paint(str(hand.total) if is_final else hand.label, RED if hand.is_bust else BOLD)


def _insurance(box: BoxView, is_decided: bool) -> str:
    if not (is_decided and (result := box.insurance_result)):
        return f"insured for {money(box.insurance)}"
    verdict = {Outcome.WIN: "wins", Outcome.LOSE: "loses"}.get(result.outcome, "is returned")
    return f"{pad(gain(result.net), 6)} Insurance {verdict}"


def _reason(hand: HandView, view: RoundView) -> str:
    assert hand.result
    dealer = view.dealer
    dealer_has = "blackjack" if view.dealer_has_natural else dealer.total
    return {
        Outcome.BLACKJACK: "Blackjack!",
        Outcome.WIN: f"Win: {'dealer busts' if dealer.is_bust else f'beats {dealer_has}'}",
        Outcome.CHARLIE: f"Win: {len(hand.cards)}-card Charlie",
        Outcome.EVEN_MONEY: "Even money",
        Outcome.PUSH: f"Push: both have {dealer_has}",
        Outcome.PUSH_22: "Push: dealer has 22",
        Outcome.SURRENDER: "Surrendered",
        Outcome.LOSE: f"Lose: dealer has {dealer_has}",
        Outcome.BUST: "Lose: bust",
        Outcome.VOID: "Void: stake returned",
    }[hand.result.outcome]
