"""Pictures of cards. A card is given by its label, such as ``10♠``, or ``10`` if it has no suit."""

from collections.abc import Sequence

from .drawing import GOLD, INK, RED, WHITE, Piece, badge, column, on_felt, padded, svg, text

_WIDTH, _HEIGHT = 60, 84
_CORNER = 27  # How much of a card shows from under the next.
_APART = 8  # How far a card that waits lies from its hand.

# Suits are paths about their centres, since a converter to PNG may have no font that holds them.
_SPADE = "M0-10C3-5 9-3 9 2c0 5-6 6-8 2q0 4 3 6h-8q3-2 3-6c-2 4-8 3-8-2 0-5 6-7 9-12"
_HEART = "M0 10C-3 5-10 1-10-4c0-6 8-7 10-1 2-6 10-5 10 1 0 5-7 9-10 14"
_DIAMOND = "M0-10Q3-5 8 0 3 5 0 10-3 5-8 0-3-5 0-10"
_CLUB = "M-3-2A4.6 4.6 0 1 1 3-2 4.6 4.6 0 1 1 1 4q0 4 3 6h-8q3-2 3-6A4.6 4.6 0 1 1-3-2"
_SUITS = {
    "♠": ("spades", INK, _SPADE),
    "♥": ("hearts", RED, _HEART),
    "♦": ("diamonds", RED, _DIAMOND),
    "♣": ("clubs", INK, _CLUB),
}
_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}

_OUTLINE = f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="6"'
_BLANK = f'{_OUTLINE} fill="{WHITE}" stroke="#8a949c"/>'
_NO_CARD = f'{_OUTLINE} fill="none" stroke="#7fb59d" stroke-dasharray="4"/>'
_BACK = (
    f'{_BLANK}<rect x="4" y="4" width="52" height="76" rx="3" fill="#27508f"/>'
    '<path d="M9 9h42v66H9zM30 16l16 26-16 26-16-26zM30 29l8 13-8 13-8-13z" '
    'fill="none" stroke="#b4c9ee"/>'
)


def _face(label: str, *, is_covered: bool = False) -> Piece:
    """Draw a card face up. One that is covered needs only its corner."""
    rank = label.rstrip("".join(_SUITS))
    words, colour, pips = _RANKS.get(rank, rank), INK, ""
    if rank != label:
        suit, colour, path = _SUITS[label[-1]]
        words += f" of {suit}"
        pips = f'<path transform="translate(14 33)scale(.7)" d="{path}"/>'
        if not is_covered:
            pips += f'<path transform="translate(37 60)scale(1.6)" d="{path}"/>'
    index = text(rank, colour, 19, bold=True)
    markup = f'{_BLANK}{index.at(14 - index.width // 2, 2)}<g fill="{colour}">{pips}</g>'
    return Piece(_WIDTH, _HEIGHT, markup, words)


def fan(labels: Sequence[str], *, face_down: bool = False) -> Piece:
    """Draw cards that overlap from left to right, and then one face down if there is one."""
    cards = [
        _face(label, is_covered=face_down or place < len(labels))
        for place, label in enumerate(labels, start=1)
    ]
    if face_down:
        cards.append(Piece(_WIDTH, _HEIGHT, _BACK, "a card face down"))
    if not cards:
        return Piece(_WIDTH, _HEIGHT, _NO_CARD, "no cards")
    markup = "".join(card.at(place * _CORNER, 0) for place, card in enumerate(cards))
    words = ", ".join(card.words for card in cards)
    return Piece(_WIDTH + (len(cards) - 1) * _CORNER, _HEIGHT, markup, words)


def fan_with_card_aside(labels: Sequence[str]) -> Piece:
    """Draw cards whose last one waits beside the others, to be kept or replaced."""
    held, last = fan(labels[:-1]), _face(labels[-1])
    ring = f'{_OUTLINE} fill="none" stroke="{GOLD}" stroke-width="4"/>'
    aside = last._replace(markup=last.markup + ring).at(held.width + _APART, 0)
    words = f"{held.words}, and {last.words} to keep or replace"
    return Piece(held.width + _APART + _WIDTH, _HEIGHT, held.markup + aside, words)


def card_svg(label: str) -> str:
    return svg(padded(_face(label), 1, 1))


def hand_svg(labels: Sequence[str], total: str) -> str:
    count = badge(total)._replace(words=f"total {total}")
    return svg(on_felt(column([fan(labels), count], 8)))
