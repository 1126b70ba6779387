"""Users' text, made safe to print."""

import reprlib
import unicodedata

LONGEST_QUOTE = 80

_JOINERS = "\u200c\u200d"


def _is_harmless(character: str) -> bool:
    """Names and emoji need joiners and spaces of every width, which do nothing to a terminal."""
    is_a_space = unicodedata.category(character) == "Zs"
    return character.isprintable() or is_a_space or character in _JOINERS


def printable(text: str) -> str:
    """Write line ends and control characters as escapes, so that a terminal only shows them."""
    if text.isprintable():
        return text
    return "".join(c if _is_harmless(c) else ascii(c)[1:-1] for c in text)


def clip(text: str, longest: int = LONGEST_QUOTE) -> str:
    """Make text printable, and cut its middle out if it is long."""
    text, half = printable(text), longest // 2
    return text if len(text) <= longest else f"{text[: half - 2]}...{text[1 - half :]}"


def show(value: object) -> str:
    """Quote a caller's value in a message, on one short line whatever its size."""
    try:
        return clip(" ".join(reprlib.repr(value).splitlines()))
    except ValueError:  # Python will not print an integer of thousands of digits.
        return "a huge number"
