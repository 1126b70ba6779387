"""Charts for the eye. Colour only repeats what the letters say."""

from collections.abc import Iterator
from itertools import groupby

from ._columns import UPCARDS, column_name
from ._rows import LETTERS, NO_CHOICE, Cells, Kind, Row, Stage, columns_of

# A pale background for black text: a terminal's colour number, and the same for the web.
_COLORS = {
    "H": (255, "#eeeeee"),
    "S": (222, "#ffd787"),
    "D": (151, "#afd7af"),
    "W": (116, "#87d7d7"),
    "P": (153, "#afd7ff"),
    "X": (183, "#d7afff"),
    "R": (217, "#ffafaf"),
}
_PLAIN = (231, "#ffffff")
_TITLES = {
    Kind.PAIR: "Pairs",
    Kind.POWER_SPLIT: "Power Split",
    Kind.KEEP: "Keep or replace",
    Kind.CARDS: "By number of cards",
    Kind.TWO_CARDS: "By first two cards",
}


_STAGES = {
    Stage.FREE: "Free hands",
    Stage.DOUBLED: "Doubled hands",
    Stage.FREE_DOUBLED: "Doubled, part free",
    Stage.WORTH: "Worth for switching",
}


def _sections(cells: Cells) -> Iterator[tuple[str, list[Row]]]:
    def title(row: Row) -> str:
        if row.stage:
            return _STAGES[row.stage]
        return _TITLES.get(row.kind, "Soft totals" if row.is_soft else "Hard totals")

    return ((name, list(rows)) for name, rows in groupby(cells, title))


def _legend(cells: Cells) -> list[str]:
    used = {
        letter for plays in cells.values() for cell in plays.values() for letter in cell.upper()
    }
    names = [f"{key} {action.replace('_', ' ')}" for key, action in LETTERS.items() if key in used]
    lines = [
        ", ".join(names) + ".",
        "A small letter is the play where the one before is not legal.",
    ]
    if NO_CHOICE in used:
        lines.append("N: no, play the hand by its other rows.")
    if any(row.kind is Kind.KEEP for row in cells):
        lines.append(
            "Keep a Power Double card that makes at least the total shown, without a bust."
        )
    stages = {row.stage for row in cells}
    if stages & {Stage.DOUBLED, Stage.FREE_DOUBLED}:
        lines.append("After a double R means rescue, and a hand with no row stands.")
    if Stage.WORTH in stages:
        lines.append("Switch where the two hands that it makes are worth more, added up.")
    if columns_of(cells) != list(UPCARDS):
        lines.append("Each column is the dealer's hard or soft total.")
    return lines


def to_text(cells: Cells, color: bool) -> str:
    margin = max(max(len(str(row)) for row in cells) + 5, *(len(t) for t, _ in _sections(cells)))
    width = max(4, *(len(cell) + 1 for plays in cells.values() for cell in plays.values()))

    def paint(cell: str) -> str:
        text = f" {cell}".ljust(width)
        return (
            f"\x1b[38;5;16;48;5;{_COLORS.get(cell[0], _PLAIN)[0]}m{text}\x1b[0m" if color else text
        )

    lines = []
    for title, rows in _sections(cells):
        lines.append(
            title.ljust(margin)
            + "".join(f" {column_name(u)}".ljust(width) for u in columns_of(cells))
        )
        lines += [
            f"  {row}".ljust(margin) + "".join(map(paint, cells[row].values())) for row in rows
        ]
        lines.append("")
    return "\n".join(line.rstrip() for line in lines + _legend(cells))


def to_html(cells: Cells) -> str:
    """Styles are inline, since notebooks drop style sheets."""
    padding, above = "padding:.15em .4em", "padding:.7em .4em .15em"
    upcards = "".join(
        f'<th scope="col" style="{above};text-align:center">{column_name(u)}</th>'
        for u in columns_of(cells)
    )
    lines = ['<div class="blackjack-chart" style="overflow-x:auto">']
    lines.append(f"<p>{' '.join(_legend(cells))}</p>")
    lines.append('<table style="border-collapse:collapse">')
    for title, rows in _sections(cells):
        heading = f'<th scope="col" style="{above};text-align:left">{title}</th>'
        lines.append(f"<tbody><tr>{heading}{upcards}</tr>")
        for row in rows:
            plays = "".join(
                f'<td style="{padding};text-align:center;border:1px solid #999;color:#000;'
                f'background:{_COLORS.get(cell[0], _PLAIN)[1]}">{cell}</td>'
                for cell in cells[row].values()
            )
            label = (
                f'<th scope="row" style="{padding};text-align:left;font-weight:normal">{row}</th>'
            )
            lines.append(f"<tr>{label}{plays}</tr>")
        lines.append("</tbody>")
    return "\n".join([*lines, "</table>", "</div>"])
