"""Telling a note, which a reader may skip, from a line that holds a play, which it may not."""

import re

from .._words import NUMBER_WORDS, read_card, tidy
from .cells import is_play
from .labels import UNTITLED, read_label

DELIMITERS = ",;\t|"
_LONGEST_HAND = 6  # In words, as in "free hard 16 with 4+ cards".
_MOST_WORDS = 40  # A row shows what it is well before this.
_WORD = re.compile(r"[\w+-]++(?:[:/.][\w+-]++)*+")
_BULLET = re.compile(r"^\W*(?:\d+[.)] )?")
_SIGNED = re.compile(r"[+-]?\d+\+?")
_AGAINST = re.compile(
    r"(\w{1,9}?) ?(?:vs?\.?|versus|against) ?(?:(?:an|the|dealer\S*) )*(\d+|[a-z]+)\b"
)
_DEALERS_HANDS = ("h17", "s17")  # Many a title has one.

NUMBER = rf"(?:\d\d?|{'|'.join(NUMBER_WORDS)}|ten|eleven|twelve|[a-z]{{3,5}}teen|twenty)"
_STEM = r"\b(?:hit|stand|stay|double|split|surrender)"
VERB, _VERBS = rf"{_STEM}\b", rf"{_STEM}s?\b"
_HAND = rf"(?:(?:hard|soft|pair|[hsp])\s?)?(?:{NUMBER}|ace|a[-,/]?[\da]|t[-,/]?t)(?:'?e?s)?"
_LINK = r"(?:\s(?:down|on|with|an?|all|any|the|your|total|pairs?|of))*"
_HAS = r"(?:'s)?(?:\s(?:has|have|hand|shows|is|showing|up|card|upcard|an?))*:?"
_UPCARD = rf"dealer{_HAS}\s(?:[2-9at]|1[01]|ace|ten)\b"
_PLAY_IN_WORDS = re.compile(
    rf"""{VERB}:?{_LINK}\ {_HAND}\b  # Split 8s
    | ^(?=.*{_UPCARD}).*player\ {_VERBS}{_LINK}\ {_HAND}\b  # Player hits 12 when dealer shows 4
    # Player 17, dealer A: surrender
    | ^(?=.*{_UPCARD})(?=.*{_VERBS}).*\b(?:player|you){_HAS}{_LINK}\ {_HAND}\b
    | {VERB}.{{0,50}}dealer\ (?:has|shows|is\ showing)\ (?:an?\ )?{_HAND}\b
    | ^{_HAND}\b[^,;.]{{0,40}}{VERB}  # 16 of three cards: stand
    | ^{_HAND}[-/x](?:\d\d?|[at]):?\ (?:[hsdpr]|[-+]?\d\d?)\b  # 12x3 S 2
    """,
    re.VERBOSE,
)
# These have the words of a play, but say what the game is.
_HOUSE_RULES = (
    r"[hs]17|[36](?::| to )[25]",
    rf"(?:{NUMBER}(?:-| to | or ))?{NUMBER}[- ](?:decks?|hands|times|splits)",
    r"dealer (?:must|will|has to|draws)[^,;.]{0,60}|dealer (?:hit|stand) on 1[67]",
    r"(?:hit|stand)s?(?: on)?(?: a| all)? (?:soft|all) ?17s?(?! (?:on|if|when)\b)",
    r"soft ?17:? (?:is |dealer )?(?:hit|stand)s?",
    r"(?<!always )double[a-z: ]{1,14}(?:[89]|10)(?:\W|or|and|to|9|10){1,9}11(?! (?:on|if|when)\b)",
    r"(?:any|first) (?:2|two)(?: cards|(?! \w))|no soft doubl\w+",
    r"(?:after |hit |draw to |no |re-)split(?: aces)?",
    r"(?:split )?(?:aces|pairs):? (?:once|only|up to|one card|gets?|receives?|may|can|cannot)",
)
_HOUSE_RULE = re.compile(rf"\b(?:{'|'.join(_HOUSE_RULES)})\b")


def without_house_rules(text: str) -> str:
    """Return a line in lower case, less such parts as "dealer hits soft 17" and "6 decks"."""
    return _HOUSE_RULE.sub(";", " ".join(_BULLET.sub("", text.lower()).split()))


def holds_a_play(text: str) -> bool:
    """Tell whether a line says how to play some hand, in whatever layout or words."""
    return holds_a_row(text) or bool(_PLAY_IN_WORDS.search(without_house_rules(text)))


def holds_a_row(text: str) -> bool:
    """Tell whether a line has the parts of a table's row, which a mere remark on one has not."""
    words = _WORD.findall(_BULLET.sub("", text.lower()))[:_MOST_WORDS]
    return len(words) > 0 and (
        _names_hand_and_upcard(" ".join(words))
        or _begins_like_a_row(words)
        or _has_the_cells_of_a_play(text)
    )


def _names_hand_and_upcard(text: str) -> bool:
    """As in "12v3 stand at 2", or "Surrender 17 against an ace"."""
    return any(
        (is_hand(hand) or read_card(hand)) and read_card(upcard)
        for hand, upcard in _AGAINST.findall(text)
    )


def _begins_like_a_row(words: list[str]) -> bool:
    """As in "hard 16 S S H", or "16 10 0 stand"."""
    for size in range(1, min(_LONGEST_HAND + 1, len(words))):
        hand, (first, *rest) = " ".join(words[:size]), words[size:]
        if not is_hand(hand):
            continue
        if is_play(first) and hand not in _DEALERS_HANDS:
            return True
        has_more = any(map(is_play, rest)) or any(map(_SIGNED.fullmatch, rest[:1]))
        if has_more and (read_card(first) or _SIGNED.fullmatch(first)):
            return True
    return False


def _has_the_cells_of_a_play(text: str) -> bool:
    """As in "0,stand,16,10", where the cells are in an order of their own."""
    cells = [tidy(cell) for cell in re.split(f"[{DELIMITERS}]", text, maxsplit=_MOST_WORDS)]
    parts = [cell for cell in cells if cell and (is_hand(cell) or read_card(cell))]
    return len(parts) >= 2 and any(map(is_play, cells))


def is_hand(text: str) -> bool:
    return bool(read_label(text, UNTITLED))
