"""The site's figures, as SVG that follows the theme's colours."""

import math
import random

from blackjack_rules import Phase, Round, Rules, Shoe
from blackjack_rules.simulation import simulate

STAGES = ["deal", "early_surrender", "insurance", "switch", "playing", "keep_or_replace", "over"]
TIP = (
    '<marker id="tip" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="8" markerHeight="8" '
    'orient="auto"><path d="M0 0L8 4L0 8z"/></marker>'
)


def svg(width, height, label, shapes):
    size = f'viewBox="0 0 {width} {height}" width="{width}"'
    return f'<svg class="figure" {size} role="img" aria-label="{label}">{"".join(shapes)}</svg>'


def text(x, y, words, anchor="middle"):
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{words}</text>'


def transitions():
    """Play games that have every phase, and note each change from one to another."""
    late = Rules(surrender="late", power_double_totals="9-11")
    games = [
        late.replace(surrender=s, switch=on) for s in ("late", "early") for on in (False, True)
    ]
    chance, seen = random.Random(0), set()
    for seed in range(10_000):
        game = Round.deal(games[seed % 4], [1, 1], Shoe.shuffled(6, seed))
        stage = "deal"
        while stage != Phase.OVER:
            seen.add((stage, stage := game.phase))
            if not game.is_over:
                game = game.apply(chance.choice(game.legal_actions))
    return sorted((STAGES.index(a), STAGES.index(b)) for a, b in seen if a != b)


def phase_diagram():
    left, right, middle, pitch = 140, 300, 220, 70
    shapes = [TIP]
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
    return svg(450, len(STAGES) * pitch - 20, "The phases of a round", shapes)


def layers_diagram():
    def box(x, y, width, name, job):
        shape = f'<rect class="box" x="{x}" y="{y}" width="{width}" height="48" rx="8"/>'
        return (
            shape
            + text(x + width / 2, y + 20, f"<tspan>{name}</tspan>")
            + text(x + width / 2, y + 39, job)
        )

    def arrow(path):
        return f'<path class="line" d="{path}" marker-end="url(#tip)"/>'

    readers = [
        ("_round, _table", "engine and settle"),
        ("analysis", "exact odds"),
        ("strategy", "charts"),
        ("simulation", "the kernel's tables"),
    ]
    shapes = [TIP, box(2, 2, 636, "_cli, gym, and your host", "public names")]
    for place, reader in enumerate(readers):
        x = 2 + 162 * place
        shapes += [box(x, 80, 150, *reader), arrow(f"M{x + 75} 80V50"), arrow(f"M{x + 75} 158V128")]
    shapes += [
        box(2, 158, 150, "_rulebook.graph", "states as reached"),
        box(164, 158, 474, "_rulebook.numbered", "all states, as arrays"),
        box(
            2,
            236,
            636,
            "_rulebook: hand, dealer, payouts, side_bets",
            "each rule once, over a small state",
        ),
        box(2, 314, 312, "_base, _values", "errors, cards, money and shoes"),
        box(326, 314, 312, "_options", "options, files and the rule sheet"),
        *map(arrow, ("M77 236V206", "M401 236V206", "M158 314V284", "M482 314V284")),
    ]
    return svg(640, 364, "The layers, and how the rule book feeds its readers", shapes)


def net_plot(distribution):
    """A bar for each net. The scale is logarithmic, since the large nets are rare."""
    nets = {net: chance for net, chance in distribution.items() if chance >= 1e-5}
    low, high = math.floor(min(nets)), math.ceil(max(nets))
    pitch = 450 / (high - low + 1)

    def x_of(net):
        return 85 + pitch * (net - low + 0.5)

    def y_of(chance):
        return 12 - 40 * math.log10(chance)

    shapes = []
    for power in range(6):
        y = y_of(10**-power)
        shapes.append(f'<path class="grid" d="M85 {y:.1f}H535"/>')
        shapes.append(text(78, y + 5, f"{100 / 10**power:g}%", "end"))
    for net, chance in nets.items():
        side = "house" if net < 0 else "player" if net else "box"
        shapes.append(
            f'<path class="{side}" d="M{x_of(net) - pitch / 5:.1f} 212V{y_of(chance):.1f}'
            f'h{pitch * 0.4:.1f}V212z"><title>{net:g}: {chance:.4%}</title></path>'
        )
    shapes += [text(x_of(n), 232, f"{n:+}" if n else "0") for n in range(low, high + 1)]
    shapes.append(text(310, 256, "The round's net, in opening bets"))
    shapes.append(f'<g transform="rotate(-90 12 112)">{text(12, 116, "Chance")}</g>')
    return svg(540, 266, "The chance of each net result, on a logarithmic scale", shapes)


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


def learning_plot(edges, best):
    """A learner's edge against the rounds that it has played. Both scales are logarithmic."""

    def x_of(rounds):
        return 80 + 160 * math.log10(rounds / min(edges))

    def y_of(edge):
        return 30 - 110 * math.log10(edge / 0.1)

    shapes = []
    for percent in (10, 3, 1, 0.3, 0.1):
        y = y_of(percent / 100)
        shapes.append(f'<path class="grid" d="M70 {y:.1f}H535"/>')
        shapes.append(text(63, y + 5, f"{percent}%", "end"))
    shapes += [text(x_of(rounds), 272, f"{rounds:,}") for rounds in (10**4, 10**5, 10**6)]
    shapes.append(f'<path class="player" d="M70 {y_of(best) - 1:.1f}H535v2H70z"/>')
    shapes.append(text(80, y_of(best) - 7, f"Best play, {best:.2%}", "start"))
    points = " ".join(f"{x_of(rounds):.1f},{y_of(edge):.1f}" for rounds, edge in edges.items())
    shapes.append(f'<polyline class="line" points="{points}"/>')
    for rounds, edge in edges.items():
        shapes.append(
            f'<circle class="house" cx="{x_of(rounds):.1f}" cy="{y_of(edge):.1f}" r="4">'
            f"<title>{edge:.2%} after {rounds:,} rounds</title></circle>"
        )
    shapes.append(text(300, 296, "Rounds played"))
    shapes.append(f'<g transform="rotate(-90 14 140)">{text(14, 144, "Exact house edge")}</g>')
    return svg(540, 306, "A learner's exact edge falls towards that of best play", shapes)
