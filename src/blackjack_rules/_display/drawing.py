"""Pieces of an SVG picture that know their size, so that rows and columns of them never overlap.

A picture has no ids, classes or style sheet, so any number of them can share a page. It needs no
font either, except for a name in a script that ``lettering`` cannot draw.
"""

import unicodedata
from collections.abc import Iterable
from html import escape
from typing import NamedTuple

from .._base.text import printable
from . import lettering

WHITE, INK, GOLD, RED = "#fff", "#1b1f24", "#ffd666", "#c0272d"
FELT, DARK_FELT, CHALK = "#17694a", "#0c422e", "#d3ebdf"

_WIDEST_ROW = 600
_CAPITALS = 0.66  # Their height, as a share of the text's size.
_FONTS = "Helvetica,Arial,DejaVu Sans,Noto Sans,sans-serif"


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
    words, height = printable(words), round(size * 1.3)
    if (drawn := lettering.strokes(words)) is None:
        return _in_a_font(words, colour, size, height)
    length, path = drawn
    scale = round(size * _CAPITALS / lettering.HEIGHT, 2)
    place = f'transform="translate(1 {size * 0.3:g})scale({scale})"'
    pen = f'fill="none" stroke="{colour}" stroke-width="{2.6 if bold else 1.9}"'
    markup = f'<path {place} {pen} d="{path}"><title>{escape(words)}</title></path>'
    return Piece(round(length * scale) + 2, height, markup, words)


def _in_a_font(words: str, colour: str, size: int, height: int) -> Piece:
    """Leave a line to the reader's fonts, with room for the widest of them."""
    width = round(
        size * sum(1.1 if unicodedata.east_asian_width(c) in "WF" else 0.8 for c in words)
    )
    place = f'x="{width // 2}" y="{size}" text-anchor="middle"'
    font = f'font-family="{_FONTS}" font-size="{size}" fill="{colour}"'
    return Piece(width, height, f"<text {place} {font}>{escape(words)}</text>", words)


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
        f'viewBox="0 0 {width} {height}" role="img" aria-label="{words}"><title>{words}</title>'
        f'<g stroke-linecap="round" stroke-linejoin="round">{piece.markup}</g></svg>'
    )
    return element.encode("ascii", "xmlcharrefreplace").decode()
