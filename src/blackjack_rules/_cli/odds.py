"""The subcommands that give the odds of one shoe, full or dealt down."""

from argparse import Namespace
from fractions import Fraction
from typing import Any

from .. import analysis
from .._base.errors import warn
from .._base.text import printable
from .._options.built_in_lines import SIDE_BETS
from .._options.option_values import ratio_text
from .._options.rules import Rules
from .._options.titles import bet_title, line_title
from .._values.cards import CARD_OF_VALUE, Card, cards_text
from ..analysis._questions import natural_push_chance
from ..analysis._shoe.cards_left import cards_left
from ..analysis._shoe.removed import by_lines, read_removed
from .bars import progress_bar
from .games import chart_of, game_of, offering, side_bet_name
from .output import answer, as_json, titled


def _point_out_an_advantage(house_edge: float, where: str = "") -> None:
    """The figure is right, but a minus sign is easy to miss, and costs a house money."""
    if house_edge < 0:
        warn(f"the player has the advantage{where}, by {-house_edge:.4%}")


def edge(options: Namespace) -> str:
    game = game_of(options)
    chart = chart_of(options, game)
    with progress_bar("Working out the edge"):
        value = analysis.house_edge(game, chart, removed=options.removed, bet=options.bet)
    _point_out_an_advantage(value)
    play = "best play" if chart is None else "chart"
    if options.json:
        return as_json({"name": game.name, "play": play, "house_edge": value})
    return f"{printable(game.name)}: house edge {value:.4%} of the opening bet ({play})"


def hand(options: Namespace) -> str:
    game = game_of(options)
    removed, seen = options.removed, options.seen
    values = analysis.action_values(game, options.cards, options.upcard, removed=removed, seen=seen)
    best_first = sorted(values, key=values.__getitem__, reverse=True)
    rows = [(action, values[action]) for action in best_first]
    cards, upcard = cards_text(options.cards), cards_text(options.upcard)
    return answer(
        options,
        {"name": game.name, "cards": cards, "upcard": upcard, "values": dict(rows)},
        [("action", "value"), *rows],
        titled(
            f"{game.name}: {cards} against {upcard}",
            [("Action", "Net, in bets"), *((action, f"{value:+.4f}") for action, value in rows)],
        ),
    )


def dealer(options: Namespace) -> str:
    game = game_of(options)
    removed, seen = options.removed, options.seen
    if seen and not options.upcard:  # No card is on the table yet.
        removed, seen = seen, None
    upcards: dict[str, Any] = (
        {cards_text(options.upcard): options.upcard}
        if options.upcard
        else {**_upcards(game, removed), "any": None}
    )
    odds = {
        label: analysis.dealer_odds(game, upcard, removed=removed, seen=seen, peeked=options.peeked)
        for label, upcard in upcards.items()
    }
    endings = list(next(iter(odds.values())))
    lines = (
        (label, *(f"{chance:.2%}" for chance in (*row.values(), row["22"] + row["23+"])))
        for label, row in odds.items()
    )
    note = ", given no natural" if options.peeked else ""
    return answer(
        options,
        {"name": game.name, "peeked": options.peeked, "upcards": odds},
        [("upcard", *endings), *((label, *row.values()) for label, row in odds.items())],
        titled(
            f"{game.name}: how the dealer ends{note}",
            [("Upcard", *endings, "bust"), *lines],
        ),
    )


def _upcards(game: Rules, removed: list[Card]) -> dict[str, str]:
    """Return a rank for each value that the shoe still holds, in a chart's order."""
    left = cards_left(game, read_removed(game, removed, by_lines(())))
    ranks = {card.value: card.rank for card in sorted(left, key=left.__getitem__) if left[card]}
    return {
        str(CARD_OF_VALUE[value]): ranks[value] for value in (*range(2, 11), 1) if value in ranks
    }


def side_bets(options: Namespace) -> str:
    game, removed = game_of(options), options.removed
    built_in = [name for name, bet in SIDE_BETS.items() if game.switch or bet["of"] != "pair"]
    names = [side_bet_name(game, name) for name in options.bets] or game.side_bets or built_in
    bets: dict[str, dict[str, object]] = {}
    tables = []
    rows: list[tuple[object, ...]] = [("bet", "house_edge", "line", "pays", "chance")]
    for name in dict.fromkeys(names):
        offered, title = offering(game, [name]), bet_title(name)
        with progress_bar(f"Pricing {printable(title)}"):
            house_edge = analysis.side_bet_edge(offered, name, removed=removed)
        _point_out_an_advantage(house_edge, f" on {printable(title)}")
        chances = analysis.side_bet_odds(offered, name, removed=removed)
        lines = [
            (line.name, line.pays, chances[line.name]) for line in offered.side_bets[name].lines
        ]
        bets[name] = {
            "house_edge": house_edge,
            "lines": {
                line: {"pays": float(pays), "chance": chance} for line, pays, chance in lines
            },
        }
        if offered.side_bets[name].natural_pushes:
            pushes = natural_push_chance(offered, name, removed=removed)
            bets[name]["natural_pushes"] = pushes
            lines.append(("(player's natural)", Fraction(0), pushes))
        rows += [(name, house_edge, line, float(pays), chance) for line, pays, chance in lines]
        table = [(f"{title} (house edge {house_edge:.4%})", "Pays", "Chance", "One in")]
        for line, pays, chance in lines:
            one_in = f"{1 / chance:,.1f}" if chance else "never"
            odds = ratio_text(pays) if pays else "push"
            table.append((line_title(line), odds, f"{chance:.4%}", one_in))
        tables.append(table)
    note = ", which lists no side bets: these are built in" if names is built_in else ""
    return answer(
        options, {"name": game.name, "side_bets": bets}, rows, titled(game.name + note, *tables)
    )
