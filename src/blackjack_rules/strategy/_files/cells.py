"""A chart's cells, as people type them."""

import re

from ..._base.errors import InputError
from ..._base.reasons import Reason
from ..._base.text import show
from ..._options.rules import Rules
from ..._rulebook import hand
from ..._values.actions import Action
from .._rows import (
    LETTERS,
    NO_CHOICE,
    WITHOUT_DOUBLE_AFTER_SPLIT,
    Kind,
    Row,
    Stage,
    can_hold,
    may_depend_on_game,
)
from .._words import tidy

USE_OUR_CODES = "replace your own codes with H, S, D, P, R"
YES = "Y"
# "Sp" and "Sr" cannot be a stand and its fallback, since standing is always legal.
_WORDS = {
    word: letter
    for letter, words in {
        "H": "h, hit",
        "S": "s, stand, stay",
        "D": "d, db, dd, dbl, double, double down",
        "W": "w, power double",
        "P": "p, sp, spl, split",
        "X": "x, power split",
        "R": "r, u, sr, su, sur, surr, surrender, rescue",
        "RP": "usp, rsp",
        YES: "y, yes",
        NO_CHOICE: "n, no",
    }.items()
    for word in words.split(", ")
}
_LETTERS = re.compile("U[PHS]|P(?:HS|SH)|[DWRPX]{0,5}[HS]?")
_ELSE = re.compile(r" ?/ ?|-|,? (?:or|else|otherwise) ")
_IF_ALLOWED = re.compile(r"(?<=double|render) if (?:allowed|possible)")

_NEEDS_RULES = "depends on double after split: pass rules= to Chart.load, or write P, H or N"
_NEEDS_SECOND_CHOICE = "needs a second choice: write Rp, Rh or Rs"
_NO_LIMITS = hand.Setting(has_room=True, ace_bars_surrender=False, offers_early_surrender=False)


def letters_of(text: str) -> str:
    return _letters(tidy(text))


def is_play(text: str) -> bool:
    """Tell whether this is a play in some row."""
    return bool(letters_of(text))


def read_cell(row: Row, value: object) -> str:
    """Return a cell in its one spelling, such as ``Dh``."""
    text = "" if value is None else tidy(str(value))
    if not text:
        raise InputError("the cell is empty")
    if row.kind is Kind.KEEP:
        if re.fullmatch(r"\d\d?", text, re.ASCII) and 4 <= int(text) <= 22:
            return str(int(text))
        raise InputError(f"{show(value)} is not the lowest total to keep, from 4 to 22")
    if row.stage is Stage.WORTH:
        if re.fullmatch(r"[+-]?\d{1,7}", text, re.ASCII):
            return str(int(text))
        raise InputError(f"{show(value)} is not a whole number of thousandths of the bet")
    if not (letters := _letters(text)):
        raise InputError(f"{show(value)} is not a play: {USE_OUR_CODES}")
    if row.stage in (Stage.DOUBLED, Stage.FREE_DOUBLED):
        letters += "S" * letters.endswith(("D", "R"))
        expected = "after a double: S, Rs or Ds"
    elif row.kind is Kind.PAIR:
        letters = "P" if letters == YES else letters
        expected = "such as P, Rp, Dh, H, S or N"
    elif row.kind is Kind.POWER_SPLIT:
        letters, expected = letters.replace(YES, "X"), "such as X or N"
    else:
        letters, expected = letters + _fallback(row, letters), "that ends in H or S, such as Dh"
    if not (can_hold(row, letters) or may_depend_on_game(row, letters)):
        raise InputError(f"{show(value)} is not a play {expected}")
    return letters.capitalize()


def doubt_about(row: Row, cell: str, typed: object, rules: Rules | None) -> str | None:
    """Say why a pair's cell may not mean what its letters do, unless the library wrote it."""
    if rules is None and may_depend_on_game(row, cell):
        return f"{show(typed)} {_NEEDS_RULES}"
    is_bare = (row.kind, cell) == (Kind.PAIR, "R")
    return f"{show(typed)} {_NEEDS_SECOND_CHOICE}" if is_bare else None


def in_game(row: Row, cell: str, rules: Rules) -> str:
    """Return what a published chart's cell comes to under some rules."""
    if not may_depend_on_game(row, cell):
        return cell
    return "P" if rules.double_after_split else WITHOUT_DOUBLE_AFTER_SPLIT[cell.upper()]


def doubt_about_power(row: Row, cell: str, rules: Rules | None) -> str | None:
    """Say why a W or an X may not be a Power move. Other charts use both for other things."""
    if rules is None:
        is_bare = row.kind is Kind.PAIR and cell == "X"
        return (
            "'X' is a Power Split, with no fallback: write Xp, or P to split" if is_bare else None
        )
    for letter in "WX":
        if letter in cell.upper() and _lacks(rules, row, LETTERS[letter]):
            return (
                f"{letter} means {LETTERS[letter]}, which these rules do not allow here: "
                "write the play that is meant, such as P to split or Rh to surrender"
            )
    return None


def _lacks(rules: Rules, row: Row, action: Action) -> bool:
    """Tell whether a row's two cards may not make a move or, for a total, whether no hand may."""
    names_cards = row.kind in (Kind.PAIR, Kind.POWER_SPLIT)
    values = (row.number, row.extra or row.number) if names_cards else (8, 8)
    state = hand.HandState()
    for value in (1 if value == 11 else value for value in values):
        state = hand.add_card(rules, state, hand.Face(value, value))
    reason = hand.why_not(rules, state, action, _NO_LIMITS)
    return reason is not None if names_cards else reason is Reason.NOT_IN_RULES


def _letters(text: str) -> str:
    """Return the capitals of the plays that the text names, or none if any is unknown."""
    if text in _WORDS:
        return _WORDS[text]
    if _LETTERS.fullmatch(text.upper()):
        return text.upper().replace("U", "R")
    if text.isalnum():
        return ""
    letters = [_WORDS.get(word, "") for word in _ELSE.split(_IF_ALLOWED.sub("", text))]
    return "".join(letters) if all(letters) else ""


def _fallback(row: Row, letters: str) -> str:
    """Return the play that goes without saying after a bare double or surrender."""
    if letters not in ("D", "R"):
        return ""
    if row.kind is Kind.TWO_CARDS:
        return ""
    if row.number < (18 if row.is_soft else 17):
        return "H"
    # No custom says what follows the double of a hard 17.
    return "S" if row.is_soft or letters == "R" else ""
