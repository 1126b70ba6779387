"""The report of a simulation, and how it is made from the run's tally."""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, TypeAlias

import attrs

from .._base import checks, sheets
from .._base.errors import InputError, warn
from .._base.records import EMPTY, FrozenMap, Record
from .._rulebook.payouts import Outcome
from . import _tally
from ._best_ramp import CountResult, best_bets, ramp_of
from ._estimate import Estimate
from ._job import Job

Path: TypeAlias = Literal["engine", "compiled"]

_RAREST_SHOWN = 0.001
_FEWEST_FOR_A_RAMP = 100  # Rounds at one count.


@attrs.frozen(slots=False)
class TrueCountRow(Record):
    """The rounds that began at one count: the true count, or the running count in that mode."""

    true_count: int
    """The whole count. -20 and 20 also hold all beyond them, or -100 and 100 if it is running."""
    rounds: int
    """How many rounds began at it."""
    house_edge: float
    """What the house won on them, as a fraction of their opening bets, or 0 with none."""
    standard_error: float
    """The error of that edge, taking these rounds as independent."""


@attrs.frozen(kw_only=True, slots=False)
class Report(Record):
    """The result of :func:`simulate`. Print it for a summary."""

    rounds: int
    """The number of rounds dealt, those sat out included."""
    house_edge: float
    """What the house won, as a fraction of all opening bets."""
    standard_error: float
    """The error of the edge, taking each shoe as one sample. With one shoe it is infinite."""
    standard_deviation: float
    """The spread of one round's net over all its boxes, in base bets."""
    average_bet: float
    """The opening bets of an average round together, in base bets."""
    cards_per_round: float
    """The cards used by an average round."""
    outcomes: Mapping[Outcome, float] = attrs.field(hash=False)
    """The share of all hands that ended each way."""
    times_insured: int
    """How many times a box took insurance."""
    by_true_count: tuple[TrueCountRow, ...]
    """The edge at each true count that came up, lowest first."""
    path: Path
    """``"engine"`` or ``"compiled"``."""
    seed: str
    """The seed in hex. With the same path, it gives this report again."""
    side_bet_edges: Mapping[str, Estimate] = attrs.field(default=EMPTY, hash=False)
    """The house edge of each side bet, which is no part of any other figure."""
    count_mode: Literal["true", "running"] = "true"
    """The count that ``by_true_count`` goes by."""

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        outcomes = dict.fromkeys(_tally.OUTCOMES, 0.0) | state["outcomes"]  # Some are newer.
        super().__setstate__({**state, "outcomes": outcomes})

    @property
    def win_rate(self) -> Estimate:
        """What the player wins in 100 rounds, in base bets."""
        bets = 100 * self.average_bet
        win = 0 - self.house_edge * bets  # A plain minus sign could give -0.0.
        return Estimate(win, self.standard_error * bets if bets else math.inf)

    @property
    def n0(self) -> Estimate:
        """The rounds until the expected win is one standard deviation. Infinite for a loss."""
        score = self.score
        if not score:
            return Estimate(math.inf, math.inf)
        rounds = 1e6 / score
        return Estimate(rounds, rounds * score.standard_error / score)

    @property
    def score(self) -> Estimate:
        """A million divided by N0, for the ramp that was played. It is 0 for a loss."""
        rate, spread = self.win_rate, self.standard_deviation
        if rate <= 0 or not spread:
            return Estimate(0.0, math.inf)
        score = 100 * (rate / spread) ** 2
        return Estimate(score, 2 * score * rate.standard_error / rate)

    def risk_of_ruin(self, bankroll: float) -> Estimate:
        """Return the chance of ever losing a bankroll, in base bets, if play goes on without end.

        It is exp(-2 * mean * bankroll / variance), which holds for a bankroll of many top bets.
        """
        if (
            not isinstance(bankroll, Real | Decimal)
            or isinstance(bankroll, bool)
            or not 0 < float(bankroll) < 1e18
        ):
            raise InputError("bankroll must be a number of base bets above 0")
        rate, spread = self.win_rate, self.standard_deviation
        if rate <= 0 or not spread:
            is_certain = rate <= 0 and self.average_bet > 0
            return Estimate(1.0 if is_certain else 0.0, math.inf)
        slope = 2 * float(bankroll) / (100 * spread**2)
        risk = math.exp(-slope * rate)
        return Estimate(risk, risk * slope * rate.standard_error if risk else 0.0)

    def best_ramp(self, spread: int) -> dict[int, int]:
        """Suggest the ramp from 1 to ``spread`` base bets with the highest SCORE.

        It needs some tens of millions of rounds. A run learns nothing of the counts that it sits
        out, so the ramp sits out the same ones, with a bet of 0, and plays all others.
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
        """Return the fields, ready for :func:`json.dumps`. An infinite error is ``None``."""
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

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"Rounds              {self.rounds:,} ({self.path} path)"
        yield f"House edge          {self.house_edge:.4%}"
        yield f"Standard error      {self.standard_error:.4%}"
        yield f"Standard deviation  {self.standard_deviation:.3f} base bets a round"
        yield f"Average bet         {self.average_bet:.3f} base bets a round"
        rate = self.win_rate
        yield f"Win rate            {rate:.3f} +/- {rate.standard_error:.3f} bets in 100 rounds"
        if self.score:
            yield f"N0                  {self.n0:,.0f} +/- {self.n0.standard_error:,.0f} rounds"
            yield f"SCORE               {self.score:.1f} +/- {self.score.standard_error:.1f}"
        if self.side_bet_edges:
            edges = (
                (name, f"{edge:.3%}", f"{edge.standard_error:.3%}")
                for name, edge in self.side_bet_edges.items()
            )
            yield ""
            yield sheets.as_text([("Side bet", "House edge", "Standard error"), *edges])
        yield ""
        yield "Outcome     Share of hands"
        yield from (f"{name:<12}{share:>14.3%}" for name, share in self.outcomes.items() if share)
        rows = [row for row in self.by_true_count if row.rounds >= _RAREST_SHOWN * self.rounds]
        if len(rows) > 1:
            yield ""
            count = "True count" if self.count_mode == "true" else "Run. count"
            yield f"{count}  Share of rounds  House edge  Standard error"
            for row in rows:
                line = f"{row.true_count:>+10}{row.rounds / self.rounds:>17.2%}"
                if row.standard_error < math.inf:  # A count that was sat out has no edge.
                    line += f"{row.house_edge:>12.3%}{row.standard_error:>16.3%}"
                yield line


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
