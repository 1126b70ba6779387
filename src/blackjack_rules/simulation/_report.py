"""The report of a simulation, and how it is made from the run's tally."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, Literal

import attrs

from .._base import checks
from .._base.errors import InputError, warn
from .._base.records import EMPTY, FrozenMap, Record
from .._base.text import show
from .._display import sheets
from .._display.rows import Row, Rows, records_as_csv, with_columns
from .._rulebook.payouts import Outcome
from . import _tally
from ._best_ramp import CountResult, best_bets, ramp_of
from ._estimate import Estimate
from ._job import Job
from ._ruin import ruin_in_a_trip
from ._workers import Path

_RAREST_SHOWN = 0.001
_FEWEST_FOR_A_RAMP = 100  # Rounds at one count.
_LARGEST_BANKROLL = 1e18
_LONGEST_TRIP = 10**18
_SUMMARY = (
    *("rounds", "house_edge", "standard_deviation", "average_bet", "cards_per_round"),
    *("times_insured", "win_rate", "n0", "score"),
)


@with_columns
@attrs.frozen(slots=False)
class TrueCountRow(Row):
    """The results of the rounds that began at one count, in :attr:`Report.by_true_count`."""

    true_count: int
    """The whole true count, or the running count if the system's mode is ``"running"``.

    The rows for -20 and 20 also hold every true count beyond them. For a running count, those
    limits are -100 and 100.
    """
    rounds: int
    """How many rounds began at this count."""
    house_edge: float
    """What the house won, as a fraction of the opening bets. It is 0 if all were sat out."""
    standard_error: float
    """The standard error of that edge, treating the rounds as independent."""

    _FORMATS = dict.fromkeys(["house_edge", "standard_error"], "z.3%")

    def _brief(self) -> str:
        return f"count {self.true_count:+}, house edge {self.house_edge:z.2%}"


def _count_rows(rows: Iterable[TrueCountRow]) -> Rows[TrueCountRow]:
    return TrueCountRow._rows(rows)


@attrs.frozen(kw_only=True, slots=False, repr=False)
class Report(Record):
    """The result of :func:`simulate`. Print it for a summary. A notebook shows it as tables."""

    rounds: int
    """The number of rounds dealt, including those that the player sat out."""
    house_edge: float
    """What the house won, as a fraction of all opening bets."""
    standard_error: float
    """The standard error of the house edge.

    Rounds from the same shoe are not independent, so each shoe is treated as one sample. If the run
    used only one shoe, the error is infinite.
    """
    standard_deviation: float
    """The standard deviation of one round's net, with all its boxes added up, in base bets."""
    average_bet: float
    """The sum of the opening bets in an average round, in base bets."""
    cards_per_round: float
    """The cards used by an average round."""
    outcomes: Mapping[Outcome, float] = attrs.field(hash=False)
    """The share of all hands that ended each way."""
    times_insured: int
    """How many times a box took insurance."""
    by_true_count: Rows[TrueCountRow] = attrs.field(converter=_count_rows)
    """The house edge at each count that came up, lowest count first.

    It is a tuple of :class:`TrueCountRow`, which also works as :ref:`a table <results-as-tables>`.
    """
    path: Path
    """What played the rounds: ``"engine"`` or ``"compiled"``."""
    seed: str
    """The seed, in hex. Pass it to :func:`simulate`, on the same path, to repeat the run."""
    side_bet_edges: Mapping[str, Estimate] = attrs.field(default=EMPTY, hash=False)
    """The house edge of each side bet. All of the other figures leave side bets out."""
    count_mode: Literal["true", "running"] = "true"
    """Whether the counts in ``by_true_count`` are true counts or running counts."""

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        outcomes = dict.fromkeys(_tally.OUTCOMES, 0.0) | state["outcomes"]  # Some are newer.
        rows = _count_rows(state["by_true_count"])
        super().__setstate__({**state, "outcomes": outcomes, "by_true_count": rows})

    @property
    def win_rate(self) -> Estimate:
        """What the player wins in 100 rounds, in base bets."""
        bets = 100 * self.average_bet
        win = 0 - self.house_edge * bets  # A plain minus sign could give -0.0.
        return Estimate(win, self.standard_error * bets if bets else math.inf)

    @property
    def n0(self) -> Estimate:
        """How many rounds it takes for the expected win to equal one standard deviation.

        Counters call it N0. The lower it is, the sooner skill outweighs luck. It is infinite if the
        player did not win in this run.
        """
        score = self.score
        if not score:
            return Estimate(math.inf, math.inf)
        rounds = 1e6 / score
        return Estimate(rounds, rounds * score.standard_error / score)

    @property
    def score(self) -> Estimate:
        """The SCORE of the ramp that was played, which is a million divided by :attr:`n0`.

        Counters use it to compare games, and higher is better. It is 0 if the player did not win.
        """
        rate, spread = self.win_rate, self.standard_deviation
        if rate <= 0 or not spread:
            return Estimate(0.0, math.inf)
        score = 100 * (rate / spread) ** 2
        return Estimate(score, 2 * score * rate.standard_error / rate)

    def risk_of_ruin(self, bankroll: float, rounds: int | None = None) -> Estimate:
        """Return the chance of losing a whole bankroll, playing as this run did.

        With no ``rounds``, play goes on without end. The risk is then
        ``exp(-2 * mean * bankroll / variance)``, from the mean and variance of a round's net. It is
        1 if the player lost in this run. With or without ``rounds``, the figure holds only for a
        bankroll of many times the largest bet.

        :param bankroll: The money that the player starts with, in base bets.
        :param rounds: The length of a trip, including rounds that are sat out. The result is then
            the chance of losing the bankroll at any time in that trip.
        """
        bankroll = _between_0_and(_LARGEST_BANKROLL, bankroll)
        if not bankroll:
            raise InputError("bankroll must be a number of base bets above 0")
        rate, spread = self.win_rate, self.standard_deviation
        if rounds is not None:
            return self._risk_in_a_trip(bankroll, _trip_length(rounds))
        if rate <= 0 or not spread:
            is_certain = rate <= 0 and self.average_bet > 0
            return Estimate(1.0 if is_certain else 0.0, math.inf)
        slope = 2 * bankroll / (100 * spread**2)
        risk = math.exp(-slope * rate)
        return Estimate(risk, risk * slope * rate.standard_error if risk else 0.0)

    def _risk_in_a_trip(self, bankroll: float, rounds: int) -> Estimate:
        mean, error = self.win_rate / 100, self.win_rate.standard_error / 100
        if not self.standard_deviation:
            return Estimate(float(bankroll + mean * rounds <= 0), math.inf)
        risk, slope = ruin_in_a_trip(bankroll, mean, self.standard_deviation, rounds)
        return Estimate(risk, slope * error if error < math.inf else math.inf)

    def bankroll_for(self, risk: float) -> Estimate:
        """Return the bankroll, in base bets, that has a given risk of ruin in play without end.

        It is infinite if the player did not win in this run, since no bankroll outlasts a losing
        game.

        :param risk: A chance above 0 and below 1, such as 0.05.
        """
        chance = _between_0_and(1, risk)
        if not chance:
            raise InputError(
                f"risk must be a chance above 0 and below 1, such as 0.05, not {show(risk)}"
            )
        rate, spread = self.win_rate, self.standard_deviation
        if rate <= 0 or not spread:
            is_certain = rate <= 0 and self.average_bet > 0
            return Estimate(math.inf if is_certain else 0.0, math.inf)
        bankroll = -math.log(chance) * 100 * spread**2 / (2 * rate)
        return Estimate(bankroll, bankroll * rate.standard_error / rate)

    def best_ramp(self, spread: int) -> dict[int, int]:
        """Suggest the ramp with the highest SCORE, as a ``ramp`` for :class:`CountingSystem`.

        The suggestion comes from this run's edge at each count, so the run needs some tens of
        millions of rounds. A run learns nothing about the counts that it sat out. The suggested
        ramp therefore sits out the same counts, with a bet of 0, and plays all the others.

        :param spread: The largest bet allowed, in base bets. The smallest is 1.
        """
        results = [
            CountResult(
                true_count=row.true_count,
                rounds=row.rounds,
                mean=-row.house_edge,
                variance=row.rounds * row.standard_error**2,
            )
            for row in self.by_true_count
            if 0 < row.standard_error < math.inf and row.rounds >= _FEWEST_FOR_A_RAMP
        ]
        bets = best_bets(results, checks.whole_number(spread, "spread", 1, 10_000))
        is_played = {
            row.true_count: row.standard_error < math.inf
            for row in self.by_true_count
            if row.rounds > 1  # A single round has no error either, played or not.
        }
        plays = list(is_played.values())
        sits_out_above_a_played_count = plays != sorted(plays)
        sits_out_the_highest = bool(plays) and not plays[-1]
        if sits_out_above_a_played_count or sits_out_the_highest:
            warn(
                "this run sat out counts that may be worth playing, and so does the suggested "
                "ramp: sit out only the lowest counts, or none"
            )
        return ramp_of(bets, is_played)

    def to_dict(self) -> dict[str, Any]:
        """Return the figures, ready for :func:`json.dumps`. An infinite number becomes ``None``."""
        fields = attrs.asdict(self, value_serializer=_none_if_infinite)
        outcomes = {str(outcome): share for outcome, share in self.outcomes.items()}
        return fields | {
            "outcomes": outcomes,
            "by_true_count": list(fields["by_true_count"]),
            "side_bet_edges": {
                name: estimate_as_dict(edge) for name, edge in self.side_bet_edges.items()
            },
            **{name: estimate_as_dict(getattr(self, name)) for name in ("win_rate", "n0", "score")},
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a dict for each figure, for a data frame.

        The keys are ``section``, ``name``, ``value`` and ``standard_error``. A number that is
        infinite or was not measured is ``None``.
        """
        return [
            {
                "section": section,
                "name": str(name),
                "value": _finite(value),
                "standard_error": _finite(getattr(value, "standard_error", math.inf)),
            }
            for section, figures in self._sections().items()
            for name, value in figures.items()
        ]

    def to_csv(self) -> str:
        """Return :meth:`to_rows` as CSV."""
        return records_as_csv(self.to_rows())

    def _sections(self) -> dict[str, Mapping[Any, float]]:
        summary = {name: getattr(self, name) for name in _SUMMARY}
        return {
            "summary": summary | {"house_edge": Estimate(self.house_edge, self.standard_error)},
            "outcomes": self.outcomes,
            "side_bet_edges": self.side_bet_edges,
            "rounds_by_count": {row.true_count: row.rounds for row in self.by_true_count},
            "house_edge_by_count": {
                row.true_count: Estimate(row.house_edge, row.standard_error)
                for row in self.by_true_count
            },
        }

    def __repr__(self) -> str:
        edge = f"{self.house_edge:.4%} +/- {self.standard_error:.4%}"
        return f"<Report: {self.rounds:,} rounds, house edge {edge}>"

    def _repr_html_(self) -> str:
        shares = ((name, f"{p:.3%}") for name, p in self.outcomes.items() if p)
        tables: list[Sequence[Sequence[str]]] = [
            [("Simulation", ""), *self._summary()],
            self._side_bet_table(),
            [("Outcome", "Share of hands"), *shares],
            self._count_table(),
        ]
        return "\n".join(sheets.as_html(table) for table in tables if len(table) > 1)

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield from (f"{label:<20}{figure}" for label, figure in self._summary())
        if self.side_bet_edges:
            yield ""
            yield sheets.as_text(self._side_bet_table())
        yield ""
        yield "Outcome     Share of hands"
        yield from (f"{name:<12}{share:>14.3%}" for name, share in self.outcomes.items() if share)
        if counts := self._count_table():
            yield ""
            yield from ("{:>10}{:>17}{:>12}{:>16}".format(*row).rstrip() for row in counts)

    def _summary(self) -> Iterator[tuple[str, ...]]:
        yield "Rounds", f"{self.rounds:,} ({self.path} path)"
        yield "House edge", f"{self.house_edge:.4%}"
        yield "Standard error", f"{self.standard_error:.4%}"
        yield "Standard deviation", f"{self.standard_deviation:.3f} base bets a round"
        yield "Average bet", f"{self.average_bet:.3f} base bets a round"
        rate = self.win_rate
        yield "Win rate", f"{rate:.3f} +/- {rate.standard_error:.3f} bets in 100 rounds"
        if self.score:
            yield "N0", f"{self.n0:,.0f} +/- {self.n0.standard_error:,.0f} rounds"
            yield "SCORE", f"{self.score:.1f} +/- {self.score.standard_error:.1f}"

    def _side_bet_table(self) -> list[tuple[str, ...]]:
        edges = (
            (name, f"{edge:.3%}", f"{edge.standard_error:.3%}")
            for name, edge in self.side_bet_edges.items()
        )
        return [("Side bet", "House edge", "Standard error"), *edges]

    def _count_table(self) -> list[tuple[str, ...]]:
        """Return the counts that are not rare, or nothing if there is only one."""
        rows = [row for row in self.by_true_count if row.rounds >= _RAREST_SHOWN * self.rounds]
        count = "True count" if self.count_mode == "true" else "Run. count"
        table: list[tuple[str, ...]] = [(count, "Share of rounds", "House edge", "Standard error")]
        for row in rows:
            has_edge = row.standard_error < math.inf  # A count that was sat out has none.
            edge = (f"{row.house_edge:.3%}", f"{row.standard_error:.3%}") if has_edge else ("", "")
            table.append((f"{row.true_count:+}", f"{row.rounds / self.rounds:.2%}", *edge))
        return table if len(rows) > 1 else []


def _between_0_and(limit: float, value: object) -> float:
    """Return a number that lies strictly between 0 and a limit, or 0 for anything else."""
    if not isinstance(value, Real | Decimal) or isinstance(value, bool):
        return 0.0
    try:
        number = float(value)
    except (OverflowError, ValueError):  # A vast integer, or a signalling NaN.
        return 0.0
    return number if 0 < number < limit else 0.0


def _trip_length(rounds: object) -> int:
    if isinstance(rounds, float) and rounds.is_integer():  # As in 1e4.
        rounds = int(rounds)
    return checks.whole_number(rounds, "rounds", 1, _LONGEST_TRIP)


def _finite(number: float) -> float | None:
    return float(number) if math.isfinite(number) else None


def _none_if_infinite(record: object, field: object, value: object) -> object:
    return None if value == math.inf else value


def estimate_as_dict(estimate: Estimate) -> dict[str, float | None]:
    """Return a figure and its error, ready for JSON, which has no infinity."""
    numbers = {"value": float(estimate), "standard_error": estimate.standard_error}
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}


def _house_edge(moments: _tally.Moments) -> Estimate:
    """Return the house's share of what was wagered.

    This is the ratio estimator: its error comes from how far each sample's net lies from what
    its wagers would win at the average rate.
    """
    samples, wagered, net, wagered_squared, wagered_times_net, net_squared = moments
    gain = net / (wagered or 1)
    edge = 0 - gain  # A plain minus sign could give -0.0.
    if samples < 2 or not wagered:
        return Estimate(edge, math.inf)
    residuals = max(net_squared - 2 * gain * wagered_times_net + gain**2 * wagered_squared, 0)
    return Estimate(edge, math.sqrt(residuals * samples / (samples - 1)) / wagered)


def _true_count_row(count: int, rounds: _tally.Moments) -> TrueCountRow:
    edge = _house_edge(rounds)
    return TrueCountRow(count, int(rounds.samples), float(edge), edge.standard_error)


def make_report(tally: Sequence[float], job: Job, path: Path, seed: bytes) -> Report:
    """Turn the sums of a whole run into its figures."""
    by_count = _tally.rounds_by_count(tally)
    total = _tally.combined(by_count.values())
    rounds = total.samples
    variance = max(total.net_squared - total.net**2 / rounds, 0) / max(rounds - 1, 1)

    shoes, *side_bet_shoes = _tally.shoes_by_account(tally)
    if not any(shoes):  # Each round had a new shoe, so the rounds that were bet on are the samples.
        shoes = _tally.combined(moments for moments in by_count.values() if moments.wagered)
    edge = _house_edge(shoes)

    hands = dict(zip(_tally.OUTCOMES, tally[_tally.HANDS : _tally.MAIN], strict=True))
    all_hands = sum(hands.values()) or 1
    return Report(
        rounds=int(rounds),
        house_edge=float(edge),
        standard_error=edge.standard_error,
        standard_deviation=math.sqrt(variance),
        average_bet=total.wagered / rounds,
        cards_per_round=tally[_tally.CARDS] / rounds,
        outcomes={outcome: number / all_hands for outcome, number in hands.items()},
        times_insured=int(tally[_tally.INSURED]),
        by_true_count=tuple(
            _true_count_row(count, moments)
            for count, moments in by_count.items()
            if moments.samples
        ),
        path=path,
        seed=seed.hex(),
        side_bet_edges=FrozenMap(
            (name, _house_edge(moments))
            for (name, _), moments in zip(job.side_bets, side_bet_shoes, strict=False)
        ),
        count_mode=job.counting.mode,
    )
