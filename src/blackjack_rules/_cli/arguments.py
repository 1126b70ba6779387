"""The command's parser: each subcommand, its flags and their help."""

import argparse
import re
from collections.abc import Callable
from typing import Any, NoReturn

from .. import __version__
from .._base.text import clip
from .._counting.named_systems import SYSTEMS
from .._counting.true_count import ROUNDINGS
from .._schemas import sent as _schemas
from ..simulation import PROGRESSIONS
from . import (
    argument_types,
    charting,
    counting,
    describing,
    game_design,
    odds,
    simulating,
    verifying,
)
from .output import Failed

PROGRAM = "blackjack-rules"

_FORMATS = {
    "json": "print JSON",
    "csv": "print CSV, for a spreadsheet",
    "html": "print an HTML table",
    "svg": "print a picture",
    "toml": "print a rules file",
}
_TAGS = f"one of {', '.join(SYSTEMS)}, or tags such as 5:1,A:-1"

Add = Callable[..., object]  # The add_argument of a parser or of a group.


class _Once(argparse.Action):
    """Keep a flag's value, and refuse a second, where argparse would silently take the last."""

    def __call__(
        self, parser: object, options: argparse.Namespace, value: object, flag: str | None = None
    ) -> None:
        given = vars(options).setdefault("flags_given", set())
        if self.dest in given:
            raise argparse.ArgumentError(self, "is given twice")
        given.add(self.dest)
        setattr(options, self.dest, value)


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A script that shortened a flag would break when another flag is added.
        super().__init__(allow_abbrev=False, **options)
        self.register("action", None, _Once)
        # Before Python 3.14, argparse takes a value such as -1:0,2:4 for a flag.
        self._negative_number_matcher = re.compile(r"-\.?\d")

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: error: {clip(message, 400)} (see {self.prog} --help)\n")


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description="Rules, odds and strategy for blackjack games.")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    subcommands = parser.add_subparsers(required=True, dest="command", metavar="<subcommand>")

    def command(
        name: str,
        run: Callable[[argparse.Namespace], str | Failed],
        summary: str,
        formats: str = "json csv",
        changes: str | None = "a rule",
    ) -> argparse.ArgumentParser:
        """Add a subcommand. It takes a game and ``--set``, unless ``changes`` is ``None``."""
        sub = subcommands.add_parser(name, help=summary, description=f"Print {summary}.")
        sub.set_defaults(run=run)
        if changes:
            sub.add_argument("game", help="a preset's name or a rules file")
            sub.add_argument(
                "--set",
                type=argument_types.setting,
                action="append",
                default=[],
                metavar="KEY=VALUE",
                help=f"change {changes}, such as decks=8 (repeatable)",
            )
        if formats:
            group = sub.add_mutually_exclusive_group()
            for form in formats.split():
                group.add_argument(f"--{form}", action="store_true", help=_FORMATS[form])
        return sub

    command("presets", describing.list_presets, "the names of the ready-made games", changes=None)
    command("rules", describing.rules, "the rule sheet", "json toml")

    add = command("edge", odds.edge, "the exact house edge", "json").add_argument
    _add_chart(add, "best play")
    add("--bet", help="the bet, to count rounding to the money unit")
    _add_removed(add)

    add = command("chart", charting.chart, "the basic strategy chart", "json csv html").add_argument
    _add_removed(add)
    add(
        "--indices",
        metavar="CSV",
        help="make the index plays of this file, as they stand at --count",
    )
    add("--count", type=float, help="the count for --indices")
    _add_column(add)

    sub = command("hand", odds.hand, "the value of each action of one hand")
    add = sub.add_argument
    add("cards", type=argument_types.cards, help="the player's cards, such as T,6 or 'TS 6D'")
    add("upcard", type=argument_types.cards, help="the dealer's card, or both where both show")
    _add_removed_or_seen(sub)

    sub = command("dealer", odds.dealer, "the chance of each dealer total")
    add = sub.add_argument
    add(
        "upcard",
        type=argument_types.cards,
        nargs="?",
        help="one card, or two that show (default each)",
    )
    add("--peeked", action="store_true", help="given that the dealer has no natural")
    _add_removed_or_seen(sub)

    add = command("side-bets", odds.side_bets, "each side bet's edge and chances").add_argument
    add("bets", nargs="*", default=[], help="the game's bets or built-in ones, by name")
    _add_removed(add)

    summary = "the par sheet: returns, spread, chances"
    add = command("par-sheet", game_design.par_sheet, summary).add_argument
    _add_chart(add, "best play")
    add("--bet", help="the bet, to count rounding to the money unit")

    summary = "what each rule that differs adds to the house edge"
    add = command("compare", game_design.compare, summary, changes="the other game").add_argument
    add("other", nargs="?", help="the game to compare it with (default the same)")

    summary = "the effects of removal, and how well counts follow them"
    add = command("removal", counting.removal, summary).add_argument
    add("--tags", type=argument_types.tags, help=f"{_TAGS} (default all by name)")

    sub = command("indices", counting.indices, "the count at which each play changes")
    sub.add_argument(
        "--top", type=argument_types.positive, metavar="N", help="only the N most valuable"
    )
    _add_count(sub)

    _add_simulation(command("simulate", simulating.simulate, "the report of a simulation"))

    summary = "how sessions from one bankroll end"
    _add_sessions(command("sessions", simulating.sessions, summary, "json csv svg"))

    summary = "a round from its receipt, and whether it was dealt and paid rightly"
    add = command("verify", verifying.verify, summary, "json", changes=None).add_argument
    add("receipts", nargs="+", metavar="RECEIPT", help="a receipt's file, or several of one shoe")
    add("--seed", type=argument_types.seed, required=True, help="the seed that the host revealed")

    add = command("schema", describing.schema, "a JSON Schema", "", changes=None).add_argument
    add("name", help=f"one of {', '.join(_schemas.NAMES)}")
    return parser


def _add_chart(add: Add, default: str) -> None:
    add("--chart", metavar="CSV", help=f"play by this chart instead of {default}")


def _add_column(add: Add) -> None:
    add(
        "--column",
        type=argument_types.column,
        action="append",
        default=[],
        metavar="HEADING=NAME",
        help="say what a column of the --indices file is, such as Trigger=index (repeatable)",
    )


def _add_removed(add: Add) -> None:
    add(
        "--removed",
        type=argument_types.counted_cards,
        action="extend",
        default=[],
        metavar="CARDS",
        help="cards gone from the shoe, such as 5,KH or 5:8,T:20",
    )


def _add_removed_or_seen(sub: argparse.ArgumentParser) -> None:
    add = sub.add_mutually_exclusive_group().add_argument
    _add_removed(add)
    add(
        "--seen",
        type=argument_types.counted_cards,
        action="extend",
        metavar="CARDS",
        help="every card seen since the shuffle, those on the table included",
    )


def _add_count(sub: argparse.ArgumentParser) -> Add:
    """Add the flags that describe a counting system, and return a way to add more to them."""
    sub.usage = "%(prog)s game [options]"
    add = sub.add_argument_group("counting").add_argument
    add("--penetration", metavar="SHARE", help="deal this much of each shoe, such as 0.75")
    add("--tags", type=argument_types.tags, default="hi_lo", help=f"{_TAGS} (default hi_lo)")
    add("--mode", choices=("true", "running"), help="needed for unbalanced tags of your own")
    add("--start", type=float, metavar="COUNT", help="the running count of a new shoe")
    add("--rounding", choices=ROUNDINGS, help="of the true count (default floor)")
    add("--decks-to-nearest", type=float, metavar="DECKS", help="estimate the decks left: 1 or 0.5")
    add(
        "--ramp",
        type=argument_types.steps,
        default=[],
        help="bets from each count upwards, such as 2:4,4:8; 0 sits out, as in -20:0,1:1,2:4",
    )
    return add


def _add_run(sub: argparse.ArgumentParser, things: str) -> None:
    """Add the flags that say how many rounds or sessions to play, and with what."""
    add = sub.add_argument_group("the run").add_argument
    add(
        f"--{things}",
        type=argument_types.rounds,
        default=100_000,
        help="how many to play (default 100000)",
    )
    add("--seed", type=argument_types.seed, help="a whole number or 64 hex digits, to repeat a run")
    add("--workers", type=int, help="cores to use (default all, or 1 on the engine path)")
    add("--path", choices=("auto", "engine", "compiled"), default="auto", help="default auto")


def _add_plays(add: Add) -> None:
    """Add the flags that change the play with the count."""
    add("--insure-at", type=float, metavar="COUNT", help="take insurance from this count")
    add("--indices", metavar="CSV", help="make the index plays of this file, or with auto, all")
    _add_column(add)


def _add_sessions(sub: argparse.ArgumentParser) -> None:
    add = sub.add_argument_group("each session").add_argument
    add("--bankroll", required=True, metavar="MONEY", help="what it starts with")
    add("--bet", required=True, metavar="MONEY", help="the base bet")
    add("--rounds", required=True, type=argument_types.rounds, help="the most that it plays")
    add("--progression", metavar="NAME", help=f"one of {', '.join(PROGRESSIONS)}")
    add("--max-bet", metavar="MONEY", help="the table's maximum")
    add("--stop-win", metavar="MONEY", help="end when this far ahead")
    add("--stop-loss", metavar="MONEY", help="end when this far behind")
    _add_chart(add, "basic strategy")
    _add_run(sub, "sessions")
    _add_plays(_add_count(sub))
    sub.usage = "%(prog)s game --bankroll MONEY --bet MONEY --rounds ROUNDS [options]"


def _add_simulation(sub: argparse.ArgumentParser) -> None:
    _add_run(sub, "rounds")

    add = sub.add_argument_group("the table").add_argument
    add("--boxes", type=int, default=1, help="boxes in each round (default 1)")
    add("--others", type=int, default=0, help="other players, who use up cards (default 0)")
    _add_chart(add, "basic strategy")
    add("--bet", help="the base bet, to count rounding to the money unit")
    add(
        "--side-bet",
        type=argument_types.side_bet,
        action="append",
        default=[],
        metavar="NAME",
        help="one base bet on this on each box, or two with NAME:2 (repeatable)",
    )

    count = _add_count(sub)
    count(
        "--boxes-at",
        type=argument_types.steps,
        default=[],
        metavar="RAMP",
        help="boxes from each count upwards, such as 2:2,4:3",
    )
    count(
        "--side-bet-at",
        type=argument_types.side_bet_at,
        action="append",
        default=[],
        metavar="NAME:COUNT",
        help="place this side bet only from this count (repeatable)",
    )
    _add_plays(count)

    add = sub.add_argument_group("more in the report").add_argument
    number = argument_types.above_zero
    add("--bankroll", type=number, help="its risk of ruin")
    add("--risk", type=number, metavar="CHANCE", help="the bankroll for this risk, such as 0.05")
    add(
        "--trip",
        type=argument_types.rounds,
        metavar="ROUNDS",
        help="for those two (default no end)",
    )
    add("--per-hour", type=number, metavar="ROUNDS", help="the win in an hour of so many rounds")
    add("--unit", choices=("base_bets", "money"), help="of those amounts, needed with --bet")
    add(
        "--spread",
        type=argument_types.positive,
        metavar="BETS",
        help="the best ramp from 1 to this",
    )
