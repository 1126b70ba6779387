"""A game's par sheet."""

import html
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import chain, product
from typing import Any

import attrs

from ... import __version__
from ..._base import checks
from ..._base.extras import require_extra
from ..._base.progress import Progress, part, reporting, steps
from ..._base.records import EMPTY, Record
from ..._base.text import printable
from ..._display import sheets
from ..._display.rows import Rows
from ..._options.rules import Rules
from ..._options.titles import bet_title, line_title
from ..._round.bets import read_bet
from ..._rulebook.payouts import Outcome, insured_share
from ..._values.money import Amount
from .._policies import Policy, ViewFunction, name_of
from .._priced_policies import AnyPolicy, CardPolicy, priced_policy
from .._questions import natural_push_chance, side_bet_edge, side_bet_odds
from . import lines as _par_lines
from .lines import MAIN_BET, NOISE, Paid, ParLine

_RAREST_SHOWN = 5e-7
_COLUMNS = "section", "name", "value"
_LINE_FIGURES = "pays", "chance", "one_in", "return_share"


@attrs.frozen(kw_only=True, slots=False, repr=False)
class ParSheet(Record):
    """A game's figures, as :func:`par_sheet` returns them.

    They are for one round on one box, dealt from a fresh shoe. Money is measured in opening bets.
    Insurance is included only if a policy of your own takes it. Print the sheet for a summary,
    which ends with the rules, the strategy and the library's version. A notebook shows tables.
    """

    name: str
    """The game's name."""
    house_edge: float
    """What the house expects to win, as a fraction of the opening bet."""
    return_to_player: float
    """The return on the opening bet, which is ``1 - house_edge``."""
    average_stake: float
    """All that the player stakes in an average round, doubles and splits included."""
    edge_on_stake: float
    """What the house expects to win, as a fraction of all money staked."""
    return_on_stake: float
    """The return on all money staked, which is ``1 - edge_on_stake``."""
    standard_deviation: float
    """The standard deviation of a round's net, which shows how widely results vary."""
    most_lost: float
    """The most that any legal play can lose, as a positive number.

    What is said of :attr:`most_won` holds for this figure too.
    """
    most_won: float
    """The most that any legal play can win, with no insurance or side bet.

    If winning that much takes a split, the figure is only an upper bound, because the shoe may not
    hold the cards for all of the hands at once. :attr:`notes` then says so.
    """
    hands_per_round: float
    """The number of hands in an average round. Splits make it more than 1."""
    distribution: Mapping[float, float] = attrs.field(hash=False)
    """The chance of each net that a round can end with, lowest net first."""
    outcomes: Mapping[Outcome, float] = attrs.field(hash=False)
    """The share of all hands that end each way."""
    bonus_lines: Mapping[str, float] = attrs.field(hash=False)
    """How often each bonus line pays in an average round."""
    side_bet_edges: Mapping[str, float] = attrs.field(hash=False)
    """The house edge of each side bet. The figures above leave side bets out."""
    side_bet_lines: Mapping[str, Mapping[str, float]] = attrs.field(hash=False)
    """The chance of each pay line, by the side bet's name and then by the line's."""
    notes: tuple[str, ...] = attrs.field(default=(), eq=False)
    """Sentences that say what this game's figures leave out, and which figures are only bounds."""
    hit_frequency: float = attrs.field(eq=False)
    """The chance that the box ends ahead, with all its hands added up. A push does not count."""
    lines: Rows[ParLine] = attrs.field(default=ParLine._rows(), eq=False)
    """Each way that the main bet and each side bet can end, with its odds and share of the return.

    It is a tuple of :class:`ParLine`, which also works as :ref:`a table <results-as-tables>`.
    """
    side_bet_hit_frequencies: Mapping[str, float] = attrs.field(default=EMPTY, eq=False)
    """The chance that each side bet wins. A push does not count."""
    side_bet_standard_deviations: Mapping[str, float] = attrs.field(default=EMPTY, eq=False)
    """The standard deviation of each side bet's net, in units of that bet."""
    rules: Rules | None = attrs.field(default=None, eq=False)
    """The game. It and the next three fields are ``None`` in a pickle from before release 2.0."""
    strategy: str | None = attrs.field(default=None, eq=False)
    """How the hands were played, in words. A policy or a function is given by its name."""
    chart: Mapping[str, Mapping[str, str]] | None = attrs.field(default=None, eq=False)
    """The cells of the chart that was played, by row and then by upcard, if one was."""
    version: str | None = attrs.field(default=None, eq=False)
    """The release of this library that worked the figures out."""

    @hit_frequency.default
    def _chance_of_a_gain(self) -> float:
        return sum((chance for net, chance in self.distribution.items() if net > 0), 0.0)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`.

        JSON needs text for keys, so the nets in ``distribution`` become strings such as ``"1.5"``.
        """
        return attrs.asdict(attrs.evolve(self, rules=None)) | {
            "rules": self.rules and self.rules.to_dict(),
            "distribution": {_net(net): chance for net, chance in self.distribution.items()},
            "outcomes": {str(outcome): share for outcome, share in self.outcomes.items()},
            "notes": list(self.notes),
            "lines": list(map(attrs.asdict, self.lines)),
            "side_bet_hit_frequencies": dict(self.side_bet_hit_frequencies),
            "side_bet_standard_deviations": dict(self.side_bet_standard_deviations),
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """Return each figure as a dict of ``section``, ``name`` and ``value``, for a data frame.

        These are the rows of :meth:`to_csv`, without those that hold text, such as the rules.
        """
        rows = (dict(zip(_COLUMNS, entry, strict=True)) for entry in self._entries())
        return [row for row in rows if not isinstance(row["value"], str)]

    def to_csv(self) -> str:
        """Return CSV text with a row for every figure: its section, its name and its value."""
        return sheets.as_csv([_COLUMNS, *self._entries()])

    def _entries(self) -> Iterator[tuple[object, ...]]:
        for key, value in self.to_dict().items():
            if value is None:
                continue
            if key == "rules":  # As JSON, 3:2 keeps its quotes, and is not taken for a time of day.
                yield from ((key, option, json.dumps(v)) for option, v in value.items())
            elif key == "chart":
                for row, cells in value.items():
                    yield from ((f"chart, {row}", *cell) for cell in cells.items())
            elif key == "side_bet_lines":
                for bet, chances in value.items():
                    yield from ((f"lines of {bet}", *line) for line in chances.items())
            elif key == "lines":
                for figure, line in product(_LINE_FIGURES, value):
                    words = figure, "by", line["kind"], line["side_bet"] and "of", line["side_bet"]
                    yield " ".join(filter(None, words)), line["name"], line[figure]
            elif key == "notes":
                yield from ((key, number, note) for number, note in enumerate(value, start=1))
            elif isinstance(value, dict):
                yield from ((key, *pair) for pair in value.items())
            else:
                yield "summary", key, value

    def __str__(self) -> str:
        parts = [
            *map(sheets.as_text, self._tables()),
            *("\n".join(map(printable, lines)) for lines in self._paragraphs()),
            *map(sheets.as_text, self._chart_tables()),
        ]
        return "\n\n".join(parts)

    def _repr_html_(self) -> str:
        parts = [
            *map(sheets.as_html, self._tables()),
            *(f"<p>{'<br>'.join(map(html.escape, lines))}</p>" for lines in self._paragraphs()),
            *map(sheets.as_html, self._chart_tables()),
        ]
        return "\n".join(parts)

    def _paragraphs(self) -> Iterator[Sequence[str]]:
        """Yield the notes, and then what someone needs to work the same figures out again."""
        if self.notes:
            yield self.notes
        if self.rules:
            yield f"Rules of {self.rules.describe()}".splitlines()
            yield f"Strategy: {self.strategy}.", f"Worked out by blackjack-rules {self.version}."

    def _chart_tables(self) -> Iterator[list[tuple[str, ...]]]:
        if self.chart:
            columns = next(iter(self.chart.values()))
            yield [("Chart", *columns), *((row, *on.values()) for row, on in self.chart.items())]

    def __repr__(self) -> str:
        return f"<ParSheet: {self.name!r}, house edge {self.house_edge:.4%}>"

    def _tables(self) -> Iterator[list[tuple[str, ...]]]:
        yield [
            (self.name, ""),
            ("House edge on the opening bet", f"{self.house_edge:.4%}"),
            ("Return on the opening bet", f"{self.return_to_player:.4%}"),
            ("House edge on all money staked", f"{self.edge_on_stake:.4%}"),
            ("Return on all money staked", f"{self.return_on_stake:.4%}"),
            ("Average stake, in bets", f"{self.average_stake:.4f}"),
            ("Standard deviation, in bets", f"{self.standard_deviation:.4f}"),
            ("Hit frequency", f"{self.hit_frequency:.4%}"),
            ("Most lost, in bets", _net(self.most_lost)),
            ("Most won, in bets", _net(self.most_won)),
        ]
        nets = {_net(net): p for net, p in self.distribution.items() if p >= _RAREST_SHOWN}
        yield _chances("Net", "Chance", nets)
        outcomes = {line_title(outcome): share for outcome, share in self.outcomes.items() if share}
        yield _chances("Outcome", "Share of hands", outcomes)
        if self.lines or self.bonus_lines:
            yield self._pay_table("Main bet", MAIN_BET, self.bonus_lines)
        for bet, edge in self.side_bet_edges.items():
            title = f"{bet_title(bet)} (house edge {edge:.4%})"
            yield self._pay_table(title, bet, self.side_bet_lines[bet])
        if spreads := self.side_bet_standard_deviations:
            hits = self.side_bet_hit_frequencies
            rows = ((bet_title(bet), f"{hits[bet]:.4%}", f"{spreads[bet]:.4f}") for bet in spreads)
            yield [("Side bet", "Hit frequency", "Standard deviation"), *rows]

    def _pay_table(
        self, title: str, bet: str | None, chances: Mapping[str, float]
    ) -> list[tuple[str, ...]]:
        if not self.lines:  # A sheet that release 1.1 pickled holds only the chances.
            return _chances(title, "Chance", {line_title(name): p for name, p in chances.items()})
        return _par_lines.pay_table(title, [line for line in self.lines if line.side_bet == bet])


def _chances(title: str, unit: str, chances: Mapping[str, float]) -> list[tuple[str, ...]]:
    return [(title, unit), *((name, f"{chance:.4%}") for name, chance in chances.items())]


def _net(bets: float) -> str:
    return f"{bets + 0:.12g}"


def _notes(rules: Rules, bet: Decimal | None, extremes_are_bounds: bool) -> Iterator[str]:
    if extremes_are_bounds:
        yield "Most lost and most won are bounds: the shoe may lack the cards for every split hand."
    if left_out := ["insurance"] * rules.insurance + ["side bets"] * bool(rules.side_bets):
        yield f"Most lost and most won leave out {' and '.join(left_out)}."
    for name, side_bet in rules.side_bets.items():
        if side_bet.natural_pushes:
            chance = natural_push_chance(rules, name)
            yield f"The side bet {name} is returned on a natural, with a chance of {chance:.4%}."
    if rules.money_unit and bet is None:
        yield "Payouts are not rounded to the money unit, since no bet was given."
    elif rules.money_unit:
        but = ", but for those of side bets" * bool(rules.side_bets)
        yield f"Payouts are rounded to the money unit as on a bet of {bet:f}{but}."


def par_sheet(
    rules: Rules,
    chart: Policy | ViewFunction | None = None,
    *,
    bet: Amount | None = None,
    progress: Progress | None = None,
) -> ParSheet:
    """Work out a game's par sheet: its edges, how widely results vary, and each result's chance.

    The figures are exact, apart from two things that concern splits. ``distribution``,
    ``standard_deviation`` and ``hit_frequency`` treat the hands of a split box as independent once
    the dealer's result is known. ``most_won`` and ``most_lost`` are only bounds if reaching them
    takes a split.

    >>> f"{par_sheet(Rules()).standard_deviation:.3f}"
    '1.154'

    :param rules: The game.
    :param chart: A chart or another policy to play by, as in :func:`house_edge`. The default is
        best play.
    :param bet: An opening bet. Payouts are then rounded to the rules' ``money_unit``, as they would
        be on that bet. By default nothing is rounded.
    :param progress: A function to call as ``progress(done, total)`` while the work goes on.
    """
    checks.instance(rules, Rules, "rules")
    policy = priced_policy(chart, "chart")
    opening_bet = None if bet is None else read_bet(rules, bet)
    require_extra("analysis")
    with reporting(progress):
        sheet = _work_out_sheet(rules, policy, opening_bet)
    if policy is None:
        return attrs.evolve(
            sheet, strategy="the best play for each hand's cards, with no insurance"
        )
    if isinstance(policy, CardPolicy):
        return attrs.evolve(sheet, strategy=f"the policy {name_of(chart)}")
    cells = chart.to_dict()  # type: ignore[union-attr]  # It is a Chart, of the layer above.
    return attrs.evolve(sheet, strategy="the chart on this sheet, with no insurance", chart=cells)


def _work_out_sheet(
    rules: Rules, policy: AnyPolicy | None, opening_bet: Decimal | None
) -> ParSheet:
    from .._solver.whole_game import whole_game
    from .distribution import Distribution

    with part(0.9 if rules.side_bets else 1):
        found = Distribution(whole_game(rules, (), policy, opening_bet))
    counts = list(zip(found.game.payoffs, found.payoffs.tolist(), strict=True))
    edge = -float(found.payoffs @ found.game.nets(opening_bet)) - found.insurance_net
    hands = float(found.payoffs.sum())
    stake = sum(count * sum(payoff.stakes) for payoff, count in counts)
    insurance_stake = float(insured_share(rules, opening_bet))
    stake += found.insured * insurance_stake
    paid = (
        Paid(payoff.result, count, sum(payoff.stakes) + net)
        for (payoff, count), net in zip(counts, found.game.nets(opening_bet).tolist(), strict=True)
    )
    lines = list(_par_lines.main_bet_lines(rules, paid, stake))
    if found.insured and insurance_stake:
        lines.append(
            _par_lines.insurance_line(found.insured, found.insurance_net, insurance_stake, stake)
        )
    side_bets, side_edges, side_odds = {}, {}, {}
    for name in steps(rules.side_bets):
        with part(0.7):  # The first call also finds the bet's states.
            side_bets[name] = _par_lines.side_bet_lines(rules, name)
        with part(0.5):
            side_edges[name] = side_bet_edge(rules, name)
        side_odds[name] = side_bet_odds(rules, name)
    nets = {net + 0.0: chance for net, chance in sorted(found.nets.items()) if chance > NOISE}
    mean = sum(net * chance for net, chance in nets.items())
    return ParSheet(
        name=rules.name,
        rules=rules,
        version=__version__,
        house_edge=edge,
        return_to_player=1 - edge,
        average_stake=stake,
        edge_on_stake=edge / stake,
        return_on_stake=1 - edge / stake,
        standard_deviation=math.sqrt(sum((net - mean) ** 2 * p for net, p in nets.items())),
        most_lost=found.extremes.most_lost,
        most_won=found.extremes.most_won,
        hands_per_round=hands,
        distribution=nets,
        outcomes={o: sum(n for p, n in counts if p.result.outcome is o) / hands for o in Outcome},
        bonus_lines={
            b.name: sum(n for p, n in counts if p.result.line == b.name) for b in rules.bonuses
        },
        side_bet_edges=side_edges,
        side_bet_lines=side_odds,
        notes=tuple(_notes(rules, opening_bet, found.extremes.are_bounds)),
        lines=ParLine._rows(chain(lines, *side_bets.values())),
        side_bet_hit_frequencies={
            name: sum((line.chance for line in table if line.pays > 0), 0.0)
            for name, table in side_bets.items()
        },
        side_bet_standard_deviations={
            name: _par_lines.spread_of(table) for name, table in side_bets.items()
        },
    )
