"""Reading index plays, as the library saves them and as people publish them."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import NamedTuple, TypeVar

from .._base import checks
from .._base.errors import ChartError, InputError
from .._base.text import show
from .._options.rules import Rules
from .._rulebook import hand
from .._rulebook.dealer import DealerState, cards_shown
from .._values.actions import Action
from ..strategy._for_counting import (
    HINT_OF_A_SIDE,
    OR_MAKE_IT_A_NOTE,
    Entry,
    Layout,
    Line,
    blaming,
    check_allowed,
    how_to_skip,
    is_hand,
    letters_of,
    read_card,
    read_change,
    read_columns,
    read_lines,
    read_list,
    tidy,
)
from .index_boundaries import usual_side

T = TypeVar("T")

COLUMNS = ("row", "upcard", "action", "index", "when", "instead_of", "total", "gain")
_MOST_PLAYS = 5000
_FEWEST_NUMBERED = 4  # Fewer indices than this often run 1, 2, 3 by chance.
_LAYOUT = Layout(
    needed=("row", "action", "index"),  # The upcard may share the row's cell: "16 vs 10".
    optional=("upcard", *COLUMNS[4:], "direction", "below"),
    reader="IndexPlays.load",
)


class _Direction(NamedTuple):
    """The side of its index on which a line says that its play is made."""

    below: bool
    shift: int = 0  # Counts are whole, so "<= -2" is "below -1".
    boundary: bool | None = None  # None leaves it to the custom of published tables.


class _Play(NamedTuple):
    """What one line says, as the arguments of an ``IndexPlay``."""

    row: str
    upcard: str
    action: Action
    index: int  # type: ignore[assignment]
    gain: float
    below: bool = False
    instead_of: Action | None = None
    total: int | None = None
    boundary: bool = False


_FROM = _Direction(below=False, boundary=False)
_BELOW = _Direction(below=True, boundary=False)
# The library's own words, which are taken to the letter in its own column.
_WHEN = {
    **dict.fromkeys(("from", "above", ">="), _FROM),
    **dict.fromkeys(("below", "<"), _BELOW),
    "only from": _Direction(below=False, boundary=True),
    "only below": _Direction(below=True, boundary=True),
}
_SIGNS = {
    sign: direction
    for direction, signs in {
        _Direction(below=False): (
            ">=, ≥, +, from, above, at or above, at least, or more, or higher, or above, "
            "or greater, and up, and above, min"
        ),
        _Direction(below=False, shift=1): ">, greater than, more than, exceeds",
        _Direction(below=True): "<, below, less than",
        _Direction(below=True, shift=1): (
            "<=, ≤, at or below, at most, max, or less, or fewer, or lower, or below, and below"
        ),
    }.items()
    for sign in signs.split(", ")
}
_SIGNED_INDEX = re.compile(
    r"(?P<sign_before>[<>]=?|[≤≥]) ?(?P<number_after>.+)"
    r"|(?P<number_before>.{1,40}?) ?(?P<sign_after>\+|(?:or|and) \w+)"
)
# Words that say nothing of the side, as in "TC >= 3" or "at or above the index".
_NAME_OF_COUNT = re.compile(r"\b(?:if|when|is|the|this|index|true count|count)\b|\btc(?![a-z])")
# By custom the index itself belongs to the counts above it. A note in these words says otherwise.
_OTHER_CUSTOM = re.compile(
    r"≤|<=|\b(?:at|to) or (?:below|under)\b|\bless than or equal\b|\bexceeds\b"
    r"|\b(?:index|count) or (?:less|lower|below)\b|\b(?:greater|higher|more) than (?!or\b)"
)
_WITH_OTHER_PLAY = re.compile(r"(.{1,30}?) ?(?:\((?:else|otherwise)|\(?instead of) ([^)]*+)\)?")
_FLAGS = {"": False, "false": False, "no": False, "0": False, "true": True, "yes": True, "1": True}
_INSURES = re.compile(r"(?:take|buy)(?: insurance)?|insure|insurance|yes|[iy]")
_DECLINES = re.compile(r"(?:decline|no)(?: insurance)?|n")
_WITH_USUAL_FALLBACK = ("DH", "DS", "RH", "RP")


def read(
    data: object, make: Callable[..., T], rules: Rules | None, columns: object, source: str | None
) -> list[T]:
    """Return a table's plays, each built by ``make``, or raise with every line that is wrong."""
    if rules is not None:
        checks.instance(rules, Rules, "rules")
    headings = read_columns(columns, _LAYOUT.columns)
    with blaming(source):
        lines = read_lines(data)
        # What the library saved is taken whole, even if it has no plays or two for one thing.
        is_ours = bool(lines) and lines[0].text == ",".join(COLUMNS)
        entries = read_list(lines, _LAYOUT, headings)
        if entries is None:
            raise InputError(f"has no header: expected a line like {','.join(COLUMNS[:4])}")
        if not entries and not (is_ours and len(lines) == 1):
            raise lines[-1].refusal("the file ends here, with no plays under its header")
        if len(entries) > _MOST_PLAYS:
            raise InputError(f"has more plays than the limit of {_MOST_PLAYS:,}")
        if not is_ours and "index" not in headings:
            _check_for_row_numbers(entries)
        plays = _read_plays(entries, make, rules, may_repeat=is_ours)
        _check_for_another_custom(lines, entries)
        return plays


def _check_for_another_custom(lines: list[Line], entries: list[Entry]) -> None:
    """Refuse a note that moves the index to its other side, where the plays give no side."""
    if any(_read_index(entry)[1] for entry in entries):
        return
    rows = {entry.line for entry in entries}
    for line in lines:
        is_note = line.number not in rows and not line.is_comment
        if is_note and _OTHER_CUSTOM.search(tidy(line.text)):
            raise line.refusal(
                f"{show(line.text)} may say at which counts the plays are made: put that in a "
                f"column 'direction', as <= or >, {OR_MAKE_IT_A_NOTE}"
            )


def _check_for_row_numbers(entries: list[Entry]) -> None:
    """Refuse a column "Index" that only numbers the rows, as a data frame's does."""
    tables = [list(table) for _, table in groupby(entries, lambda entry: id(entry.headings))]
    for table in (entries, *tables):
        cells = [entry.cells.get("index") for entry in table]
        numbers = list(map(str, range(len(table) + 1)))
        if len(table) >= _FEWEST_NUMBERED and cells in (numbers[:-1], numbers[1:]):
            heading = table[0].heading_of("index").text
            if tidy(heading) == "index":
                raise InputError(
                    f"has only row numbers in its column {show(heading)}, from line "
                    f"{table[0].line}: put each play's count there, and head it 'count'"
                )


def _read_plays(
    entries: list[Entry], make: Callable[..., T], rules: Rules | None, may_repeat: bool
) -> list[T]:
    # Where some lines fill in the library's own columns, a blank in them means "from".
    says_when = any(entry.cells.get("when") or entry.cells.get("below") for entry in entries)
    plays, problems = [], []
    first_of: dict[object, tuple[int, int]] = {}  # Each play's index, and the line that gives it.
    for entry in entries:
        try:
            has_when = any(heading.column in ("when", "below") for heading in entry.headings)
            play = _read_play(entry, _FROM if says_when and has_when else None, rules)
            index, line = first_of.setdefault(
                play._replace(index=0, gain=0), (play.index, entry.line)
            )
            if index != play.index and not may_repeat:
                raise InputError(f"gives the play of line {line} another index: keep one of them")
            plays.append(make(**play._asdict()))
        except InputError as error:
            problems.append((f"line {entry.line}", str(error)))
    if problems:
        raise ChartError(problems)
    return plays


def _read_play(entry: Entry, default: _Direction | None, rules: Rules | None) -> _Play:
    """Read one line. ``default`` is its direction if it states none."""
    row, upcard = entry.hand_and_upcard()
    action, instead_of = entry.cells.get("action", ""), entry.cells.get("instead_of", "")
    insures = tidy(row) in ("insurance", "insure") or (
        tidy(row) == "any" and "insur" in tidy(action)
    )
    if not (insures or is_hand(row)):
        raise InputError(
            f"{show(row)} is not one row of plays: write it like 'hard 16', {OR_MAKE_IT_A_NOTE}"
        )
    if match := _WITH_OTHER_PLAY.fullmatch(tidy(action)):  # Such as "Stand (else hit)".
        action, instead_of = match[1], instead_of or match[2]
    index, direction = _read_index(entry)
    direction = direction or default
    gained = _optional(entry, "gain", _number) or 0.0
    if insures:
        _check_insurance(upcard, action, direction, rules)
        return _Play("insurance", "A", Action.INSURE, index, gained)
    if not upcard:
        raise InputError(
            f"{show(row)} has no upcard: give it in a column 'upcard' or as in '16 vs 10', "
            + OR_MAKE_IT_A_NOTE
        )
    change = read_change(
        row,
        upcard,
        _first_choice(action),
        _first_choice(instead_of) or None,
        _optional(entry, "total", _whole),
    )
    if rules:
        check_allowed(rules, change)
    # The library's own words decide the side. Failing those, custom does, unless the line differs.
    side = usual_side(change, index)
    other = change.instead_of
    if direction and direction.boundary is not None:
        below, boundary = direction.below, direction.boundary
    elif side and (direction is None or direction.below == side.below):
        below, boundary, other = side.below, True, side.other
    elif direction:
        below, boundary = direction.below, False
    else:
        raise InputError(
            f"{change.action} on {change.row} could be for counts from {index} or below it: "
            "add a column 'when', and write 'from' or 'below'"
        )
    return _Play(
        row, change.column_name, change.action, index, gained, below, other, change.total, boundary
    )


def _read_index(entry: Entry) -> tuple[int, _Direction | None]:
    """Return the count at which the play changes, and the play's side if the table gives it."""
    number, sign = _without_names(entry.cells.get("index", "")), ""
    if match := _SIGNED_INDEX.fullmatch(number):
        number = match["number_after"] or match["number_before"]
        sign = match["sign_before"] or match["sign_after"]
    stated = [
        _optional(entry, "when", lambda text, what: _read_direction(text, what, _SIGNS | _WHEN)),
        _BELOW if _optional(entry, "below", _read_flag) else None,
        _optional(entry, "direction", _read_direction),
        _read_direction(sign, "the side of an index"),
    ]
    stated += [
        _read_direction(heading.remark, f"the side in the heading {show(heading.text)}")
        for heading in entry.headings
        if heading.column in ("action", "index") and HINT_OF_A_SIDE.search(heading.remark)
    ]
    directions = [direction for direction in stated if direction]
    if len({(direction.below, direction.shift) for direction in directions}) > 1:
        raise InputError("its cells disagree on whether the play is from its index or below it")
    index = _whole(number, "index")
    if not directions:
        return index, None
    return index + directions[0].shift, directions[0]


def _optional(entry: Entry, column: str, read_cell: Callable[[str, str], T]) -> T | None:
    """Read a cell, if it is filled, of a column whose heading may be meant in another sense."""
    if not (text := entry.cells.get(column)):
        return None
    heading = entry.heading_of(column)
    try:
        return read_cell(text, f"the column {show(heading.text)}")
    except InputError as error:
        advice = how_to_skip(heading, _LAYOUT)
        raise InputError(f"{error}: if it is about something else, {advice}") from None


def _read_flag(text: str, what: str) -> bool:
    if tidy(text) not in _FLAGS:
        raise InputError(f"{what} must be true or false, not {show(text)}")
    return _FLAGS[tidy(text)]


def _read_direction(
    text: str, what: str, words: dict[str, _Direction] = _SIGNS
) -> _Direction | None:
    word = _without_names(text)
    if text and word not in words:
        raise InputError(f"{what} must be 'from', 'below' or a sign such as >=, not {show(text)}")
    return words.get(word)


def _without_names(text: str) -> str:
    return tidy(_NAME_OF_COUNT.sub("", tidy(text)))


def _check_insurance(
    upcard: str, action: str, direction: _Direction | None, rules: Rules | None
) -> None:
    """Insurance is taken from its index, which is the same as declining it below."""
    takes = _INSURES.fullmatch(tidy(action)) and not (direction and direction.below)
    declines = _DECLINES.fullmatch(tidy(action)) and (direction is None or direction.below)
    if read_card(upcard.strip("-\u2013\u2014") or "A") != 1 or not (takes or declines):
        raise InputError("insurance is written as 'insure' against 'A', from its index")
    ace = DealerState().after(1)
    if rules and not (
        cards_shown(rules) == 1 and hand.insurance_offer(rules, hand.HandState(), ace)
    ):
        raise InputError("these rules do not allow insurance: remove the line, or start it with #")


def _first_choice(play: str) -> str:
    """Drop the fallback of a play such as Double/Hit, since the chart's cell has its own."""
    letters = letters_of(play)
    return letters[0] if letters in _WITH_USUAL_FALLBACK else play


def _number(text: str, what: str) -> float:
    """Read a number as spreadsheets write it, with any minus sign or a decimal comma."""
    plain = re.sub("[\u2013\u2212]", "-", text.lstrip("'")).replace(",", ".")
    if not re.fullmatch(r"[+-]?(\d{1,30}\.?\d{0,30}|\.\d{1,30})([eE][+-]?\d\d?)?", plain):
        raise InputError(f"{what} must be a number, not {show(text)}")
    return float(plain)


def _whole(text: str, what: str) -> int:
    number = _number(text, what)
    if not number.is_integer():
        raise InputError(f"{what} must be a whole number, not {show(text)}")
    return int(number)
