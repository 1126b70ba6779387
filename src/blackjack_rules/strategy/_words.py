"""The words that a chart's labels, columns and cells share."""

import re

NUMBER_WORDS = {
    "two": 2,
    "three": 3,
    "four": 4,
    "five": 5,
    "six": 6,
    "seven": 7,
    "eight": 8,
    "nine": 9,
}
COURT_CARDS = ("j", "q", "k", "jack", "queen", "king")
CARD_VALUES = {
    **{str(value): value for value in range(2, 11)},
    **NUMBER_WORDS,
    **dict.fromkeys(("t", "ten", "tens", *COURT_CARDS), 10),
    **dict.fromkeys(("a", "ace", "aces", "1", "11"), 1),
}

_BOLD = re.compile(r"\*\*([^*]++)\*\*")
_DECIMALS = re.compile(r"(?<=\d)[.,]0+$")


def tidy(text: str) -> str:
    """Drop what spreadsheets and typists add: case, spaces, a text mark, emphasis and ``.0``."""
    if text.isalnum():
        return text.lower()
    text = " ".join(_BOLD.sub(r"\1", text).lower().split()).lstrip("'")
    if text[:1] in "*`" and text[:1] == text[-1:]:  # A star on one side only marks a footnote.
        text = text.strip("*`")
    return _DECIMALS.sub("", text)


def read_card(text: str) -> int | None:
    """Return the value of the card that this names, with an ace as 1."""
    return CARD_VALUES.get(tidy(text))


def card_name(value: int) -> str:
    return "A" if value in (1, 11) else str(value)
