"""The picture of many sessions: a histogram of how they ended, and a fan of how they went."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..._display import drawing
from ..._display.drawing import CHALK, DARK_FELT, GOLD, Piece

_WIDTH, _HEIGHT = 300, 180  # Of the area inside a plot's axes.
_GAP = 6
_MOST_BARS = 40
_MOST_LABELS = 7


class _Axis(NamedTuple):
    low: float
    high: float
    form: str = ",.12g"

    def share(self, value: float) -> float:
        """Return how far along the axis a value lies."""
        return (value - self.low) / (self.high - self.low)

    def labels(self) -> dict[float, Piece]:
        """Return labels for some round values, by how far along the axis they lie."""
        least_gap = (self.high - self.low) / (_MOST_LABELS - 1)
        power = 10.0 ** math.floor(math.log10(least_gap))
        gap = next(times * power for times in (1, 2, 5, 10) if times * power >= least_gap)
        values = (n * gap for n in range(math.ceil(self.low / gap), int(self.high / gap) + 1))
        return {
            self.share(value): drawing.text(f"{value:{self.form}}", size=11) for value in values
        }


def draw(finals: Sequence[float], fan: Mapping[int, Sequence[float]], bet: float) -> str:
    """Return both plots as one SVG element."""
    return drawing.svg(drawing.on_felt(drawing.row([_histogram(finals, bet), _fan(fan, bet)], 16)))


def _histogram(finals: Sequence[float], bet: float) -> Piece:
    # A bar is a whole number of bets wide. Otherwise some would hold more possible amounts.
    lowest = min(finals)
    width = bet * ((max(finals) - lowest) // (bet * _MOST_BARS) + 1)
    bars = Counter[int]()
    for final, sessions in Counter(finals).items():
        bars[math.floor(round((final - lowest) / width, 6))] += sessions
    across = _Axis(lowest, lowest + width * (max(bars) + 1))
    up = _Axis(0, 1.05 * max(bars.values()) / len(finals), ".0%")
    markup = ""
    for bar, sessions in sorted(bars.items()):
        left, right, top = lowest + bar * width, lowest + (bar + 1) * width, sessions / len(finals)
        corners = _points(across, up, [(left, 0), (left, top), (right, top), (right, 0)])
        markup += f'<polygon points="{corners}" fill="{GOLD}" stroke="{DARK_FELT}"/>'
    return _plot("Share of sessions", "Final bankroll", across, up, markup)


def _fan(fan: Mapping[int, Sequence[float]], bet: float) -> Piece:
    lowest, low, median, high, highest = (
        list(zip(fan, bankrolls, strict=True)) for bankrolls in zip(*fan.values(), strict=True)
    )
    across = _Axis(0, max(fan))
    up = _Axis(max(min(map(min, fan.values())) - bet, 0), max(map(max, fan.values())) + bet)
    bands = (_points(across, up, low + high[::-1]), _points(across, up, lowest + highest[::-1]))
    markup = "".join(f'<polygon points="{band}" fill="{CHALK}" opacity=".3"/>' for band in bands)
    line = _points(across, up, median)
    markup += f'<polyline points="{line}" fill="none" stroke="{GOLD}" stroke-width="2"/>'
    return _plot("Bankroll: median, middle 50% and 90%", "Rounds", across, up, markup)


def _points(across: _Axis, up: _Axis, points: Iterable[tuple[float, float]]) -> str:
    return " ".join(
        f"{across.share(x) * _WIDTH:.1f},{(1 - up.share(y)) * _HEIGHT:.1f}" for x, y in points
    )


def _plot(title: str, caption: str, across: _Axis, up: _Axis, markup: str) -> Piece:
    """Frame some markup with the labels of its axes, a title above and a caption below."""
    beside, below = up.labels(), across.labels()
    left = max(label.width for label in beside.values()) + _GAP
    whole = drawing.backed(Piece(_WIDTH, _HEIGHT, markup), DARK_FELT, 0).at(left, 0)
    for share, label in beside.items():
        whole += label.at(
            left - _GAP - label.width, round((1 - share) * _HEIGHT - label.height / 2)
        )
    for share, label in below.items():
        whole += label.at(round(left + share * _WIDTH - label.width / 2), _HEIGHT + _GAP)
    overhang = max(label.width for label in below.values()) // 2
    framed = Piece(left + _WIDTH + overhang, _HEIGHT + 3 * _GAP, whole)
    return drawing.column([drawing.text(title, bold=True), framed, drawing.text(caption)], _GAP)
