"""Rows' labels and tables' titles, as people type them."""

import re

from .._rows import REQUIRED_ROWS, Kind, Row, pair_row, read_row, total_row
from .._words import read_card, tidy

UNTITLED = "hard"  # A title is the words that a bare number in its table leaves out.
_SHORTEST_NAME, _LONGEST_LABEL = len("hard"), 40

_TITLE = re.compile(
    r"\W*+(?:(?:table )?\d+\W++)?(?:your |player\S* )?"
    r"(?:(?P<total>hard|soft)s?|(?P<power>power splits?)|pairs?|splits?|splitting)"
    # "Soft 17 is hit" and "Split aces once" are notes.
    r"(?: (?:total|hand|pair|split|doubl(?:es|ing)|deviation|ind|play|strategy|table|chart"
    r"|vs|against)|\W*+$| ?[-(:/\\])"
)

_CARD = r"10|[2-9tjqka]|ace"  # Not 1 or 11, or "9-11" would be two cards.
_TWO_CARDS = re.compile(rf"(?:pairs? ?|split ?|soft |p ?)?({_CARD}) ?[-,:/+&]? ?({_CARD})")
_BELOW_ANY_HAND = re.compile(r"(?:hard ?|h)?[23]h?")
# Each is tried in turn, and gives the name of a row. No pair of "8s" is also a total like "18S".
_SPELLINGS = [
    (re.compile(pattern), name)
    for pattern, name in (
        (r"(?:hard|h)[- ]?(\d+)|(\d+) ?(?:hard|h)", "hard {}"),
        (r"(?:soft|s)[- ]?(\d+)|(\d+) ?(?:soft|s)", "soft {}"),
        (r"(?:pairs?(?: of)?|split|p)[- ]?(\w+?)(?:'?s)?|(\w+?)(?:'?s|p)", "pair {}"),
        (r"(?:pair |p)?(11)[-,:/ ]?11", "pair {}"),
    )
]
_AND_UP = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:and|or|&) (?:up|more|higher|above|over))")
_AND_DOWN = re.compile(r"(?:<=|≤) ?(.+)|(.+?) ?(?:-|(?:and|or|&) (?:less|lower|below|under))")
_REMARK = re.compile(r"(.+?) ?\((.+)\)")
_BY_CARDS = (Kind.POWER_SPLIT, Kind.TWO_CARDS, Kind.NATURAL)
_TO = re.compile(r" ?- ?| to ")
_DASHES = re.compile("[\u2010-\u2015\u2212]")


def read_title(text: str) -> str | None:
    """Return the kind of row that a title such as "Soft totals" announces."""
    if len(text) < _SHORTEST_NAME or not (match := _TITLE.match(_plain(text))):
        return None
    return match["total"] or ("power split" if match["power"] else "pair")


def is_row_name(label: str) -> bool:
    """Tell whether a label is spelt as the library spells it, so that it can be nothing else."""
    row = read_row(text := _plain(label)) if len(label) >= _SHORTEST_NAME else None
    return row is not None and str(row) == text


def is_below_any_hand(label: str) -> bool:
    """Tell whether a label is hard 2 or 3, which programs list although no two cards make them."""
    return bool(_BELOW_ANY_HAND.fullmatch(_plain(label)))


def read_label(label: str, title: str) -> list[Row]:
    """Return the rows that a label stands for: one, a range of them, or none if it is unknown."""
    text = _plain(label)
    if len(text) > _LONGEST_LABEL:
        return []
    if row := _read_one(text, title):
        return [row]
    if match := _REMARK.fullmatch(text):
        return _read_with_remark(match[1], match[2], title)
    for pattern, is_up in ((_AND_UP, True), (_AND_DOWN, False)):
        match = pattern.fullmatch(text)
        end = _read_one(match[1] or match[2], title) if match else None
        if end and end.kind is Kind.TOTAL:
            totals = (row._replace(stage=end.stage) for row in REQUIRED_ROWS)
            beyond = [row for row in totals if _are_alike(row, end) and row != end]
            return sorted([end, *(row for row in beyond if (row > end) == is_up)])
    for dash in _TO.finditer(text):
        if first := _read_one(text[: dash.start()], title):
            last = _read_one(text[dash.end() :], str(first).rpartition(" ")[0])
            # Only upwards: "10-6" is two cards.
            if last and _are_alike(first, last) and first < last:
                return [first._replace(number=n) for n in range(first.number, last.number + 1)]
    return []


def _read_with_remark(label: str, remark: str, title: str) -> list[Row]:
    """Read a label such as "A-7 (18)" or "16 (hard)", whose remark only says the same again."""
    if remark in ("hard", "soft", "pair"):
        return [row for row in read_label(label, remark) if str(row).startswith(remark)]
    for hand, other in ((label, remark), (remark, label)):
        row = _read_one(hand, title)
        if row and (other == str(total_row(row).number) or _read_one(other, title) == row):
            return [row]
    return []


def _plain(text: str) -> str:
    return tidy((text if text.isascii() else _DASHES.sub("-", text)).replace("_", " "))


def _are_alike(row: Row, other: Row) -> bool:
    return row.kind not in _BY_CARDS and row._replace(number=other.number) == other


def _read_one(text: str, title: str) -> Row | None:
    if row := read_row(text) or read_row(f"{title} {text}"):
        return row
    if match := _TWO_CARDS.fullmatch(text):
        low, high = sorted(read_card(card) or 0 for card in match.groups())
        if text.startswith("soft") and low != 1:  # "Soft 22" is no pair of twos.
            return None
        if low == high:
            return pair_row(low)
        return Row(Kind.TOTAL, True, 11 + high) if low == 1 else None
    for pattern, name in _SPELLINGS:
        match = pattern.fullmatch(text)
        if match and (row := read_row(name.format(match[1] or match[2]))):
            return row
    return None
