"""The site's two figures, as SVG that follows the theme's colours."""

import random

from blackjack_rules import Phase, Round, Rules, Shoe
from blackjack_rules.simulation import simulate

STAGES = ["deal", *Phase]


def svg(width, height, label, shapes):
    size = f'viewBox="0 0 {width} {height}" width="{width}"'
    return f'<svg class="figure" {size} role="img" aria-label="{label}">{"".join(shapes)}</svg>'


def text(x, y, words, anchor="middle"):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{words}</text>'


def transitions():
    """Play games that have every phase, and note each change from one to another."""
    late = Rules(surrender="late", power_double_totals="9-11")
    early = late.replace(surrender="early")
    chance, seen = random.Random(0), set()
    for seed in range(5000):
        game, stage = (
            Round.deal(late if seed % 2 else early, [1, 1], Shoe.shuffled(6, seed)),
            "deal",
        )
        while stage != Phase.OVER:
            seen.add((stage, stage := game.phase))
            if not game.is_over:
                game = game.apply(chance.choice(game.legal_actions))
    return sorted((STAGES.index(a), STAGES.index(b)) for a, b in seen if a != b)


def phase_diagram():
    left, right, middle, pitch = 130, 290, 210, 70
    shapes = [
        '<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" '
        'orient="auto"><path d="M0 0L8 4L0 8z"/></marker>'
    ]
    for place, stage in enumerate(STAGES):
        y = 25 + place * pitch
        shapes.append(f'<rect class="box" x="{left}" y="{y - 18}" width="160" height="36" rx="8"/>')
        shapes.append(text(middle, y + 5, stage.upper() if place else "Round.deal"))
    for start, end in transitions():
        y0, y1 = 25 + start * pitch, 25 + end * pitch
        if abs(end - start) == 1:
            way = end - start
            path = f"M{middle - 12 * way} {y0 + 18 * way}V{y1 - 18 * way}"
        else:  # Endings go round the right, and other jumps round the left.
            x, side = (right, 1) if STAGES[end] == Phase.OVER else (left, -1)
            far = x + side * 30 * (end - start)
            y1 += 6 * (end - start) - 20
            path = f"M{x} {y0 + 6}C{far} {y0 + 6} {far} {y1} {x} {y1}"
        shapes.append(f'<path class="line" d="{path}" marker-end="url(#tip)"/>')
    return svg(420, len(STAGES) * pitch - 20, "The phases of a round", shapes)


def count_plot():
    report = simulate(Rules(penetration=0.75), 100_000_000, seed=1, path="compiled")
    rows = [row for row in report.by_true_count if abs(row.true_count) <= 6]

    def x_of(count):
        return 300 + 35 * count

    def y_of(edge):
        return 160 - 3500 * edge

    shapes = []
    for percent in range(-4, 5):
        y = y_of(percent / 100)
        shapes.append(f'<path class="{"grid" if percent else "line"}" d="M65 {y}H535"/>')
        shapes.append(text(58, y + 5, f"{percent}%", "end"))
    for row in rows:
        x, y = x_of(row.true_count), y_of(row.house_edge)
        side = "house" if row.house_edge > 0 else "player"
        shapes.append(
            f'<path class="{side}" d="M{x - 12} {y_of(0)}V{y:.1f}h24V{y_of(0)}z">'
            f"<title>{row.house_edge:.2%} at {row.true_count:+}</title></path>"
        )
        shapes.append(text(x, 322, f"{row.true_count:+}" if row.true_count else "0"))
    shapes.append(text(300, 346, "Hi-Lo true count, rounded down"))
    shapes.append(f'<g transform="rotate(-90 14 160)">{text(14, 164, "House edge")}</g>')
    return svg(540, 356, "The house edge falls as the true count rises", shapes)
