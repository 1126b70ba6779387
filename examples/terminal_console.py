"""The terminal game's console: it reads keys and shows pictures, on a terminal or on pipes."""

import errno
import os
import re
import select
import shutil
import signal
import sys
import textwrap
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

WIDTH = 78
BOLD, DIM, RED, GREEN, YELLOW, BLUE = "1", "2", "1;31", "1;32", "1;33", "34"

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


def send(text: str) -> None:
    """Write at once, and raise BrokenPipeError on any system if nobody is reading."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # What Windows calls a closed pipe.
            raise BrokenPipeError from error
        raise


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
        send(text.encode(encoding, "replace").decode(encoding))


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
        lines = squeeze([*picture, "", *notes], shutil.get_terminal_size().lines)
        # Overwriting each line, in place of clearing the screen, keeps it from flickering.
        self.write("\x1b[H" + "\x1b[K\n".join(lines) + "\x1b[J")

    def flash(self, picture: Sequence[str]) -> None:
        if not self._keys:  # A player who types ahead is not kept waiting.
            self.show(picture)
            time.sleep(0.35)

    def pause(self, picture: Sequence[str]) -> None:
        page = max(self.height, 1)
        for start in range(0, len(picture), page):
            more = " for more" * (start + page < len(picture))
            self.show(picture[start : start + page], f"Press any key{more}.")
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


def squeeze(lines: list[str], height: int) -> list[str]:
    """Fit a crowded picture, keeping its first two lines, any marked with ▶, and its last."""
    if len(lines) > height:
        lines = [line for line in lines if _STYLE.sub("", line).strip(" ─")]
    if len(lines) <= height:
        return lines
    end = len(lines) - max(height - 4, 0)
    marked = [line for line in lines[2:end] if "▶" in line][:1] or [lines[end - 1]]
    return [*lines[:2], paint("   (A taller window shows more.)", DIM), *marked, *lines[end:]]


def paint(text: str, style: str) -> str:
    return f"\x1b[{style}m{text}\x1b[0m"


def width(text: str) -> int:
    return len(_STYLE.sub("", text))


def pad(text: str, columns: int) -> str:
    return text + " " * (columns - width(text))
