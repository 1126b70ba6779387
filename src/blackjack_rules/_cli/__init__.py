"""The blackjack-rules command."""

import os
import sys
import warnings
from collections.abc import Sequence

from .._base.errors import BlackjackError, BlackjackWarning
from .._base.text import printable
from .arguments import PROGRAM, make_parser


def _show_warning(message: object, *details: object, **more: object) -> None:
    print(f"warning: {printable(str(message))}", file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> int:
    if hasattr(sys.stdout, "reconfigure"):  # A game's name need not fit the terminal's encoding.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = make_parser().parse_args(arguments)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", BlackjackWarning)
            warnings.showwarning = _show_warning
            print(options.run(options), flush=True)
    except BlackjackError as error:
        print(f"{PROGRAM}: error: {printable(str(error))}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"{PROGRAM}: interrupted", file=sys.stderr)
        return 130
    except BrokenPipeError:  # As with `| head`. Python would complain again when it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    return 0
