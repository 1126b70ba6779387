"""The pay tables of a par sheet: each way that a bet can end, and what it gives back."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

import attrs

from ..._display.rows import Row, with_columns
from ..._options.rules import Rules
from ..._options.titles import line_title
from ..._rulebook.dealer import NATURAL
from ..._rulebook.payouts import Outcome, Result, insurance_result
from ..._values.pay_lines import PayLine
from .._questions import natural_push_chance, side_bet_odds

MAIN_BET = None
NOISE = 1e-18  # Signed sums leave this much where a chance is really 0.


@with_columns
@attrs.frozen(slots=False)
class ParLine(Row):
    """One way that a bet can end. It is a row of :attr:`ParSheet.lines`."""

    side_bet: str | None
    """The side bet's name. It is ``None`` for the main bet."""
    kind: str
    """``"line"`` for a pay line, ``"outcome"`` for any other result, or ``"insurance"``."""
    name: str
    """The name of the line or the outcome."""
    pays: float
    """What it wins for each unit staked: 1.5 for 3 to 2, 0 for a push, and -1 for a loss."""
    chance: float
    """How often it comes up in an average round. Each hand of a split box is counted."""
    one_in: float | None
    """It comes up once in this many rounds, on average. This is ``None`` if it never does."""
    return_share: float
    """What it gives back, stakes included, as a fraction of all money staked on the bet.

    The main bet's shares add up to ``return_on_stake``. A side bet's shares add up to 1 minus its
    house edge.
    """

    def _brief(self) -> str:
        return f"{self.side_bet or ''} {self.name} {self.chance:.4%}".lstrip()


class Paid(NamedTuple):
    """A result, how often it comes up in a round, and the opening bets that it then gives back."""

    result: Result
    chance: float
    returned: float


def main_bet_lines(rules: Rules, hands: Iterable[Paid], stake: float) -> Iterator[ParLine]:
    """Sort the hands by bonus line, or else by outcome. ``stake`` is an average round's."""
    return _lines(MAIN_BET, rules.bonuses, hands, stake)


def insurance_line(insured: float, net: float, insurance_stake: float, stake: float) -> ParLine:
    """Return the line of winning insurance, from how often it is taken and what it nets."""
    odds = insurance_result(NATURAL).odds
    returned = insured * insurance_stake + net
    chance = returned / (insurance_stake * float(odds + 1))
    return _line(MAIN_BET, "insurance", "insurance", odds, chance, returned / stake)


def side_bet_lines(rules: Rules, name: str) -> list[ParLine]:
    """Return a side bet's lines, the push on a natural if it has one, and its loss."""
    lines, chances = rules.side_bets[name].lines, side_bet_odds(rules, name)
    pushed = natural_push_chance(rules, name) if rules.side_bets[name].natural_pushes else 0.0
    paid = [
        Paid(Result(Outcome.WIN, line.pays, line.name), chances[line.name], float(line.pays + 1))
        for line in lines
    ]
    paid.append(Paid(Result(Outcome.PUSH, 0), pushed, 1))
    paid.append(Paid(Result(Outcome.LOSE, -1), 1 - pushed - sum(chances.values()), 0))
    return list(_lines(name, lines, paid, stake=1))


def spread_of(lines: Sequence[ParLine]) -> float:
    """Return the standard deviation of a side bet's net."""
    mean = sum(line.chance * line.pays for line in lines)
    return math.sqrt(sum(line.chance * (line.pays - mean) ** 2 for line in lines))


def pay_table(title: str, lines: Sequence[ParLine]) -> list[tuple[str, ...]]:
    """Lay one bet's lines out for people."""
    rows = [
        (
            line_title(line.name),
            _odds(line.pays),
            f"{line.chance:.4%}",
            f"{line.one_in:,.2f}" if line.one_in else "never",
            f"{line.return_share:.4%}",
        )
        for line in lines
    ]
    total = "Total", "", "", "", f"{sum(line.return_share for line in lines):.4%}"
    return [(title, "Pays", "Chance", "One in", "Share of return"), *rows, total]


def _lines(
    side_bet: str | None, pay_lines: Sequence[PayLine], paid: Iterable[Paid], stake: float
) -> Iterator[ParLine]:
    by_line: dict[str, list[Paid]] = defaultdict(list)
    by_outcome: dict[Outcome, list[Paid]] = {outcome: [] for outcome in Outcome}
    for each in paid:
        result = each.result
        (by_line[result.line] if result.line else by_outcome[result.outcome]).append(each)

    def sums(alike: list[Paid]) -> tuple[float, float]:
        returned = sum(each.chance * each.returned for each in alike)
        return sum(each.chance for each in alike), returned / stake

    for line in pay_lines:
        yield _line(side_bet, "line", line.name, line.pays, *sums(by_line[line.name]))
    for outcome, alike in by_outcome.items():
        chance, share = sums(alike)
        if chance > NOISE:
            yield _line(side_bet, "outcome", str(outcome), alike[0].result.odds, chance, share)


def _line(
    side_bet: str | None, kind: str, name: str, pays: Fraction | int, chance: float, share: float
) -> ParLine:
    if chance <= NOISE:
        return ParLine(side_bet, kind, name, float(pays), 0.0, None, 0.0)
    return ParLine(side_bet, kind, name, float(pays), chance, 1 / chance, share)


def _odds(pays: float) -> str:
    if pays <= 0:
        return "" if pays else "push"
    odds = Fraction(pays).limit_denominator()
    return f"{odds.numerator:,} to {odds.denominator:,}"
