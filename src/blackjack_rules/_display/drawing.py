"""Pieces of an SVG picture that know their size, so that rows and columns of them never overlap.

A picture has no ids, classes or style sheet, so any number of them can share a page.
"""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from .._base.text import printable

WHITE, INK, GOLD, RED = "#fff", "#1b1f24", "#ffd666", "#c0272d"
FELT, DARK_FELT, CHALK = "#17694a", "#0c422e", "#d3ebdf"

_WIDEST_ROW = 600


class Piece(NamedTuple):
    """Some markup that is drawn from its top left corner."""

    width: int
    height: int
    markup: str
    words: str = ""  # What it says to someone who cannot see it.

    def at(self, x: int, y: int) -> str:
        return f'<g transform="translate({x} {y})">{self.markup}</g>' if x or y else self.markup


def text(words: str, colour: str = CHALK, size: int = 13, *, bold: bool = False) -> Piece:
    """Write one line. Whatever the words hold, they stay text."""
    words = printable(words)
    width = round(size * sum(map(_room_for, words)))
    weight = ' font-weight="bold"' if bold else ""
    place = f'x="{width // 2}" y="{size}" font-size="{size}"'
    markup = f'<text {place} fill="{colour}"{weight}>{escape(words)}</text>'
    return Piece(width, round(size * 1.3), markup, words)


def _room_for(letter: str) -> float:
    """Return a generous width for a letter, in ems, since the reader's font is not known."""
    if letter in " .,:'ijlI·":
        return 0.33
    if letter in "-/frt":
        return 0.45
    if letter in "MWmw@%" or not letter.isascii():
        return 1.1
    return 0.64 if letter.islower() or letter.isdigit() else 0.8


def row(pieces: Iterable[Piece], gap: int) -> Piece:
    """Put pieces side by side, with their tops level."""
    x, height, markup, words = 0, 0, "", []
    for piece in pieces:
        markup += piece.at(x, 0)
        x, height = x + piece.width + gap, max(height, piece.height)
        words.append(piece.words)
    return Piece(x - gap, height, markup, " ".join(filter(None, words)))


def column(pieces: list[Piece], gap: int) -> Piece:
    """Put pieces one under another, centred."""
    y, width, markup = 0, max(piece.width for piece in pieces), ""
    for piece in pieces:
        markup += piece.at((width - piece.width) // 2, y)
        y += piece.height + gap
    words = "; ".join(piece.words.removesuffix(";") for piece in pieces if piece.words)
    return Piece(width, y - gap, markup, words)


def rows(pieces: list[Piece], gap: int, widest: int = _WIDEST_ROW) -> Piece:
    """Put pieces side by side, and start a new row where one would grow too wide."""
    lines = [pieces[:1]]
    for piece in pieces[1:]:
        if sum(earlier.width + gap for earlier in lines[-1]) + piece.width > widest:
            lines.append([])
        lines[-1].append(piece)
    return column([row(line, gap) for line in lines], gap)


def padded(piece: Piece, sides: int, ends: int, least_width: int = 0) -> Piece:
    """Leave room at a piece's sides, and above and below it."""
    width = max(piece.width + 2 * sides, least_width)
    markup = piece.at((width - piece.width) // 2, ends)
    return Piece(width, piece.height + 2 * ends, markup, piece.words)


def backed(piece: Piece, fill: str, radius: int, outline: str = "") -> Piece:
    """Put a rounded rectangle behind a piece."""
    stroke = f' stroke="{outline}" stroke-width="2"' if outline else ""
    size = f'width="{piece.width}" height="{piece.height}" rx="{radius}"'
    return piece._replace(markup=f'<rect {size} fill="{fill}"{stroke}/>{piece.markup}')


def badge(words: str, colour: str = WHITE, fill: str = DARK_FELT) -> Piece:
    """Write a few words on a lozenge."""
    return backed(padded(text(words, colour, 14, bold=True), 8, 3, 34), fill, 12)


def on_felt(piece: Piece, least_width: int = 0) -> Piece:
    """Give a piece a table to lie on, so that it reads on a light page and on a dark one."""
    felt = backed(padded(piece, 16, 14, least_width), FELT, 13)
    return backed(padded(felt, 4, 4), DARK_FELT, 17)


def svg(piece: Piece) -> str:
    """Return a piece as one element. It is ASCII, so it can be saved in any usual encoding."""
    width, height, words = piece.width, piece.height, escape(piece.words)
    element = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{words}" text-anchor="middle" '
        f'font-family="Helvetica,Arial,sans-serif"><title>{words}</title>{piece.markup}</svg>'
    )
    return element.encode("ascii", "xmlcharrefreplace").decode()
