"""The command's arguments."""

import argparse
import re
from collections.abc import Callable
from fractions import Fraction
from typing import Any, NoReturn

from .. import __version__, presets
from .._base.text import clip
from . import commands

PROGRAM = "blackjack-rules"


class _Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        # A script that shortened a flag would break when another flag is added.
        super().__init__(allow_abbrev=False, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{PROGRAM}: error: {clip(message, 400)} (see {self.prog} --help)\n")


def _rounds(text: str) -> int:
    digits = text.replace(",", "").replace("_", "")
    if re.fullmatch(r"\d{1,20}(\.\d{1,9})?([eE]\d{1,2})?", digits) and Fraction(digits) % 1 == 0:
        return int(Fraction(digits))
    raise argparse.ArgumentTypeError(f"{text!r} is not a whole number such as 1000000 or 1e6")


def _seed(text: str) -> int | str:
    return int(text) if text.isdecimal() and len(text) < 64 else text


def _pairs(text: str, key: str, value: str, example: str) -> list[list[str]]:
    pairs = ["".join(pair.split()) for pair in text.split(",")]
    if not all(re.fullmatch(f"{key}:{value}", pair) for pair in pairs):
        raise argparse.ArgumentTypeError(f"write it like {example}, not {text!r}")
    return [pair.split(":") for pair in pairs]


def _ramp(text: str) -> dict[int, int]:
    return {int(count): int(bet) for count, bet in _pairs(text, r"[+-]?\d+", r"\d+", "2:4,4:8")}


def _tags(text: str) -> dict[str, float]:
    return {rank: float(tag) for rank, tag in _pairs(text, r"\w+", r"[+-]?\d*\.?\d+", "5:1,A:-1")}


def make_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog=PROGRAM, description="Rules, odds and strategy for any blackjack game.")
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {__version__}")
    subcommands = parser.add_subparsers(required=True, dest="command")

    def command(
        name: str, run: Callable[[argparse.Namespace], str], summary: str
    ) -> tuple[argparse.ArgumentParser, argparse._MutuallyExclusiveGroup]:
        sub = subcommands.add_parser(name, help=summary, description=f"Print {summary}.")
        sub.set_defaults(run=run)
        sub.add_argument("game", help=f"a rules file, or one of {', '.join(presets.names())}")
        formats = sub.add_mutually_exclusive_group()
        formats.add_argument("--json", action="store_true", help="print JSON")
        return sub, formats

    _, formats = command("rules", commands.rules, "the rule sheet")
    formats.add_argument("--toml", action="store_true", help="print a rules file")

    edge, _ = command("edge", commands.edge, "the exact house edge")
    edge.add_argument("--chart", metavar="CSV", help="play by this chart instead of best play")
    edge.add_argument("--bet", help="the bet, to count rounding to the money unit")

    _, formats = command("chart", commands.chart, "the basic strategy chart")
    formats.add_argument("--csv", action="store_true", help="print CSV, to edit in a spreadsheet")
    formats.add_argument("--html", action="store_true", help="print an HTML table")

    run, _ = command("simulate", commands.simulate, "the report of a simulation")
    add = run.add_argument
    add("--rounds", type=_rounds, default=100_000, help="how many to play (default 100000)")
    add("--boxes", type=int, default=1, help="boxes in each round (default 1)")
    add("--chart", metavar="CSV", help="play by this chart instead of basic strategy")
    add("--bet", help="the base bet, to count rounding to the money unit")
    add("--penetration", metavar="SHARE", help="deal this much of each shoe, such as 0.75")
    add("--tags", type=_tags, help="a count other than Hi-Lo, such as 5:1,A:-1")
    add("--ramp", type=_ramp, help="bets from each true count upwards, such as 2:4,4:8")
    add("--insure-at", type=float, metavar="COUNT", help="take insurance from this true count")
    add("--seed", type=_seed, help="a whole number or 64 hex digits, to repeat a run")
    add("--workers", type=int, help="cores to use (default all)")
    add("--path", choices=("auto", "engine", "compiled"), default="auto", help="default auto")
    return parser
