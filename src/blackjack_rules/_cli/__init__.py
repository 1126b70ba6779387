"""The blackjack-rules command."""

import os
import sys
import warnings
from collections.abc import Sequence

from .._base.errors import BlackjackError, BlackjackWarning
from .arguments import PROGRAM, make_parser
from .output import Failed, send, tell


def _show_warning(message: object, *details: object, **more: object) -> None:
    tell("warning", message)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit status."""
    if hasattr(sys.stdout, "reconfigure"):  # A game's name need not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        return _run(arguments)
    except BrokenPipeError:  # As with `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = make_parser().parse_args(arguments)
    except SystemExit:
        send("", sys.stdout)  # The text of --help or --version is still in the buffer.
        raise
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", BlackjackWarning)
            warnings.showwarning = _show_warning
            answer = options.run(options)
            text, status = answer if isinstance(answer, Failed) else (answer, 0)
            send(f"{text}\n", sys.stdout)
    except BlackjackError as error:
        tell(f"{PROGRAM}: error", error)
        return 1
    except KeyboardInterrupt:
        tell(PROGRAM, "interrupted")
        return 130
    return status
