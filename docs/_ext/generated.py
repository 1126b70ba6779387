"""Directives for the parts of the site that are worked out from the code at each build."""

import ast
import contextlib
import csv
import inspect
import io
import os
import re
from functools import cache
from html import escape
from pathlib import Path

import figures
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from blackjack_rules import Hand, Reason, Round, Rules, Shoe, presets
from blackjack_rules._cli import main
from blackjack_rules._options import rule_sheet
from blackjack_rules._options.built_in_lines import SIDE_BETS
from blackjack_rules.analysis import house_edge, par_sheet, side_bet_edge, side_bet_odds
from blackjack_rules.strategy import basic_strategy

TABLES = Path(__file__).parents[2] / "examples" / "tables"


def markdown(write, arguments=0):
    """Make a directive of a function that returns Markdown."""

    class Directive(SphinxDirective):
        optional_arguments = arguments

        def run(self):
            return self.parse_text_to_nodes(write(*self.arguments), allow_section_headings=True)

    return Directive


def html(draw, arguments=0):
    class Directive(SphinxDirective):
        required_arguments = arguments

        def run(self):
            return [nodes.raw("", draw(*self.arguments), format="html")]

    return Directive


class Picture(SphinxDirective):
    """Draw a picture for each line, side by side.

    Under a preset's name, a line is a round: ``stacked cards | actions | caption``. With no
    preset, it is a hand: ``cards | caption``. All but the cards may be left out.
    """

    optional_arguments = 1
    has_content = True
    option_spec = {"bet": str}  # noqa: RUF012

    def run(self):
        drawn = "".join(self.figure(*line.split("|")) for line in self.content)
        return [nodes.raw("", f'<div class="pictures">{drawn}</div>', format="html")]

    def figure(self, cards, *rest):
        if self.arguments:
            actions, caption = [*rest, "", ""][:2]
            rules, bet = presets.get(self.arguments[0]), self.options.get("bet", 10)
            shown = Round.deal(rules, [bet], Shoe.stacked(cards))
            for action in actions.split():
                shown = shown.apply(action)
        else:
            shown, caption = Hand(cards), "".join(rest)
        caption = f"<figcaption>{escape(caption.strip())}</figcaption>" if caption else ""
        return f"<figure>{shown._repr_svg_()}{caption}</figure>"


def table(header, rows):
    lines = [header, ["---"] * len(header), *rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


@cache
def sheet_of(name):
    return par_sheet(presets.get(name), basic_strategy(presets.get(name)))


def game_sheet(name):
    sheet = sheet_of(name)
    return (
        f"Played by the chart, a round stakes {sheet.average_stake:.3f} bets on average, and its "
        f"net has a standard deviation of {sheet.standard_deviation:.3f} bets. "
        f"A box can lose at most {sheet.most_lost:g} bets and win at most {sheet.most_won:g}, "
        "insurance and side bets aside."
    )


def side_bets():
    sections = []
    for name in SIDE_BETS:
        on_a_pair = SIDE_BETS[name]["of"] == "pair"
        rules = Rules(dealer_hits_soft_17=True, side_bets=[name], switch=on_a_pair)
        odds, sheet = side_bet_odds(rules, name), rules.rule_sheet()
        (title,) = (rule.text for rule in sheet if rule.code == "side_bet")
        lines = [rule for rule in sheet if rule.code == "pay_line"]
        notes = [rule.text for rule in sheet if rule.code == "natural_pushes"]
        notes += ["It needs a game with a switch."] if on_a_pair else []
        rows = [
            [
                f"`{line.facts['name']}`",
                *line.text.partition(" pays ")[2].rstrip(".").split(": "),
                f"{chance:.4%}",
            ]
            for line, chance in zip(lines, odds.values(), strict=True)
        ]
        edge = f"The house edge is **{side_bet_edge(rules, name):.4%}**."
        about = " ".join([f"It is{title.partition(',')[2][:-1]}.", *notes, edge])
        sections += [f"## `{name}`", about]
        sections.append(table(["Line", "Pays", "For", "Chance"], rows))
    return "\n\n".join(sections)


def game_edge(name):
    best, by_chart = house_edge(presets.get(name)), sheet_of(name).house_edge
    return (
        f"The house edge is **{best:.4%}** with best play. With the chart below it is "
        f"{by_chart:.4%}, so the chart gives up "
        f"{100 * (by_chart - best):z.4f} percentage points."
    )


def games_table():
    games = {name: presets.get(name) for name in presets.names()}
    rows = [
        [f"[{rules.name}]({name}.md)", f"`{name.upper()}`", f"{house_edge(rules):.4%}"]
        for name, rules in games.items()
    ]
    return table(
        ["Game", "Preset", "House edge"],
        [*rows, ["The defaults", "`Rules()`", f"{house_edge(Rules()):.4%}"]],
    )


def catalogue():
    rows = csv.DictReader((TABLES / "published.csv").read_text("utf-8").splitlines())
    published = {(row["table"], row["bet"]): row for row in rows}
    sections = []
    for path in sorted(TABLES.glob("*.toml")):
        rules = Rules.load(path)
        edges = {"": house_edge(rules)} | {
            bet: side_bet_edge(rules, bet) for bet in rules.side_bets
        }
        rows = [
            [
                f"`{bet}`" if bet else "the game",
                f"{edge:.4%}",
                *cited(published.get((path.stem, bet))),
            ]
            for bet, edge in edges.items()
        ]
        sections += [
            f"## {rules.name}",
            f"```{{code-block}} toml\n:caption: {path.name}\n\n{path.read_text('utf-8')}```",
            table(["Bet", "House edge", "Published", "Source", "Tolerance"], rows),
        ]
    return "\n\n".join(sections)


def cited(figure):
    if figure is None:
        return ["none found", "", ""]
    source = ", ".join(filter(None, [figure["source"], figure["differs"]]))
    return [f"{figure['edge_pct']}%", source, figure["within"]]


def options_table():
    default, *others = (rules.to_dict() for rules in (Rules(), presets.CLASSIC, presets.POWER))
    rows = [
        [
            f"{{attr}}`~blackjack_rules.Rules.{key}`",
            f"`{value!r}`",
            *(f"`{other[key]!r}`" if other[key] != value else "" for other in others),
        ]
        for key, value in default.items()
    ]
    return table(["Option", "Default", "`CLASSIC`", "`POWER`"], rows)


def rule_codes():
    calls = [
        node
        for node in ast.walk(ast.parse(inspect.getsource(rule_sheet)))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "_rule"
    ]
    rows = [
        [f"`{call.args[0].value}`", ", ".join(f"`{fact.arg}`" for fact in call.keywords)]
        for call in sorted(calls, key=lambda call: call.lineno)
    ]
    return table(["Code", "Facts"], [*rows, ["`pay_line`", "the line's keys, as in a rules file"]])


def command_help(*command):
    os.environ.update(COLUMNS="80", NO_COLOR="1")
    with contextlib.redirect_stdout(io.StringIO()) as output, contextlib.suppress(SystemExit):
        main([*command, "--help"])
    return f"```text\n{output.getvalue()}```"


def learning_plot():
    """Run the guide's own code, so that the plot shows what a reader would get."""
    page, names = Path(__file__).parents[1] / "guides" / "learning.md", {}
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        if "edges" not in names:  # The rest of the page has no part in the plot.
            exec(code, names)
    return figures.learning_plot(names["edges"], names["best"])


def setup(app):
    directives = {
        "rule-sheet": markdown(lambda name: presets.get(name).describe().partition("\n")[2], 1),
        "game-edge": markdown(game_edge, 1),
        "game-chart": html(lambda name: basic_strategy(presets.get(name)).to_html(), 1),
        "game-sheet": markdown(game_sheet, 1),
        "net-plot": html(lambda name: figures.net_plot(sheet_of(name).distribution), 1),
        "picture": Picture,
        "side-bets": markdown(side_bets),
        "layers-diagram": html(figures.layers_diagram),
        "games-table": markdown(games_table),
        "catalogue": markdown(catalogue),
        "options-table": markdown(options_table),
        "reasons-table": markdown(
            lambda: table(["Code", "Meaning"], [[f"`{r}`", r.text] for r in Reason])
        ),
        "rule-codes": markdown(rule_codes),
        "command-help": markdown(command_help, 1),
        "phase-diagram": html(figures.phase_diagram),
        "learning-plot": html(learning_plot),
        "count-plot": html(figures.count_plot),
    }
    for name, directive in directives.items():
        app.add_directive(name, directive)
    return {"parallel_read_safe": True}
