"""Telling a note, which a reader may skip, from a line that holds a play, which it may not."""

import re

from .._words import read_card, tidy
from .cells import is_play
from .labels import UNTITLED, read_label

DELIMITERS = ",;\t|"
_LONGEST_HAND = 6  # In words, as in "free hard 16 with 4+ cards".
_MOST_WORDS = 40  # A row shows what it is well before this.
_WORD = re.compile(r"[\w+-]++(?:[:/.][\w+-]++)*+")
_BULLET = re.compile(r"^\W*(?:\d+[.)] )?")
_NUMBER = re.compile(r"[+-]?\d+\+?")
_AGAINST = re.compile(
    r"(\w{1,9}?) ?(?:vs?\.?|versus|against) ?(?:(?:an|the|dealer\S*) )*(\d+|[a-z]+)\b"
)
_DEALER_SHOWS = re.compile(
    r"\b(?:hit|stand|double|split|surrender)\b.{0,12}\d.{0,40}"
    r"dealer (?:has|shows|is showing) (?:an? )?(\w+)"
)
_HOUSE_RULES = ("h17", "s17")  # Many a title has one, and means the dealer's hand.


def holds_a_play(text: str) -> bool:
    """Tell whether a line says how to play some hand, in whatever layout or words."""
    words = _WORD.findall(_BULLET.sub("", text.lower()))[:_MOST_WORDS]
    return len(words) > 0 and (
        _names_hand_and_upcard(" ".join(words))
        or _begins_like_a_row(words)
        or _has_the_cells_of_a_play(text)
    )


def _names_hand_and_upcard(text: str) -> bool:
    """As in "12v3 stand at 2", or "Surrender 16 if the dealer shows a ten"."""
    return any(map(read_card, _DEALER_SHOWS.findall(text))) or any(
        (_is_hand(hand) or read_card(hand)) and read_card(upcard)
        for hand, upcard in _AGAINST.findall(text)
    )


def _begins_like_a_row(words: list[str]) -> bool:
    """As in "hard 16 S S H", or "16 10 0 stand"."""
    for size in range(1, min(_LONGEST_HAND + 1, len(words))):
        hand, (first, *rest) = " ".join(words[:size]), words[size:]
        if not _is_hand(hand):
            continue
        if is_play(first) and hand not in _HOUSE_RULES:
            return True
        has_more = any(map(is_play, rest)) or any(map(_NUMBER.fullmatch, rest[:1]))
        if has_more and (read_card(first) or _NUMBER.fullmatch(first)):
            return True
    return False


def _has_the_cells_of_a_play(text: str) -> bool:
    """As in "0,stand,16,10", where the cells are in an order of their own."""
    cells = [tidy(cell) for cell in re.split(f"[{DELIMITERS}]", text, maxsplit=_MOST_WORDS)]
    parts = [cell for cell in cells if cell and (_is_hand(cell) or read_card(cell))]
    return len(parts) >= 2 and any(map(is_play, cells))


def _is_hand(text: str) -> bool:
    return bool(read_label(text, UNTITLED))
