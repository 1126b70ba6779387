"""Answers for standard output, and messages for standard error."""

import errno
import json
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TextIO

from .._base.text import printable
from .._display import sheets

# The library's advice is written as Python. These arguments are flags of the same name here.
_ARGUMENT = re.compile(r"\b(mode|unit|penetration|bet)='?([\w.]*\w)'?")
_NAMES = {
    "simulate_sessions": "the subcommand sessions",
    "decks_to_nearest": "--decks-to-nearest",
    "side_bets_at": "--side-bet-at",
    "seen=": "--seen",
    "removed=": "--removed",
    "boxes_at": "--boxes-at",
    "max_bet": "--max-bet",
    "stop_win": "--stop-win",
    "stop_loss": "--stop-loss",
}


class Failed(NamedTuple):
    """An answer to print, whose verdict is not the one hoped for."""

    text: str
    status: int


def as_json(value: object) -> str:
    return json.dumps(value, indent=2)


def answer(options: Namespace, data: object, rows: Iterable[Iterable[object]], text: str) -> str:
    """Return ``data`` for ``--json``, ``rows`` for ``--csv``, and otherwise ``text``."""
    if options.json:
        return as_json(data)
    return sheets.as_csv(rows).rstrip("\n") if options.csv else text


def titled(title: str, *tables: Sequence[Sequence[str]]) -> str:
    """Lay tables out as text, under a title."""
    return "\n\n".join([printable(title), *map(sheets.as_text, tables)])


def send(text: str, stream: TextIO) -> None:
    """Write at once, and raise BrokenPipeError on any system if nobody is reading."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # What Windows calls a closed pipe.
            raise BrokenPipeError from error
        raise


def tell(label: str, message: object) -> None:
    """Write a warning or an error to standard error."""
    text = _ARGUMENT.sub(r"--\1 \2", str(message))
    text = " ".join(_NAMES.get(word, word) for word in text.split(" "))
    send(f"{label}: {printable(text)}\n", sys.stderr)
