"""What a simulation found."""

import math
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any, Literal, TypeAlias

import attrs

from .._base import checks, sheets
from .._base.errors import InputError, warn
from .._base.records import EMPTY, FrozenMap, Record
from .._counting.true_count import HIGHEST_COUNT
from .._rulebook.payouts import Outcome
from . import _tally
from ._bankroll import Estimate, best_bets, ramp_of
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
        return Estimate(
            0 - self.house_edge * bets, self.standard_error * bets if bets else math.inf
        )

    @property
    def n0(self) -> Estimate:
        """The rounds until the expected win is one standard deviation. Infinite for a loss."""
        score = self.score
        rounds = 1e6 / score if score else math.inf
        return Estimate(rounds, rounds * score.standard_error / score if score else math.inf)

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
            return Estimate(float(rate <= 0 < self.average_bet), math.inf)
        slope = 2 * float(bankroll) / (100 * spread**2)
        risk = math.exp(-slope * rate)
        return Estimate(risk, risk * slope * rate.standard_error if risk else 0.0)

    def best_ramp(self, spread: int) -> dict[int, int]:
        """Suggest the ramp from 1 to ``spread`` base bets with the highest SCORE.

        It needs some tens of millions of rounds. A run learns nothing of the counts that it sits
        out, so the ramp sits out the same ones, with a bet of 0, and plays all others.
        """
        rows = (
            (row.true_count, row.rounds, -row.house_edge, row.rounds * row.standard_error**2)
            for row in self.by_true_count
            if 0 < row.standard_error < math.inf and row.rounds >= _FEWEST_FOR_A_RAMP
        )
        bets = best_bets(list(rows), checks.whole_number(spread, "spread", 1, 10_000))
        is_played = {
            row.true_count: row.standard_error < math.inf
            for row in self.by_true_count
            if row.rounds > 1  # A single round has no error either, played or not.
        }
        plays = list(is_played.values())
        if plays != sorted(plays) or plays[-1:] == [False]:
            warn(
                "this run sat out counts that may be worth playing, and so does the suggested "
                "ramp: sit out only the lowest counts, or none"
            )
        return ramp_of(bets, is_played)

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`. An infinite error is ``None``."""
        fields = attrs.asdict(self, value_serializer=lambda _, __, v: None if v == math.inf else v)
        outcomes = {str(outcome): share for outcome, share in self.outcomes.items()}
        return fields | {
            "outcomes": outcomes,
            "by_true_count": list(fields["by_true_count"]),
            "side_bet_edges": {name: _plain(edge) for name, edge in self.side_bet_edges.items()},
            **{name: _plain(getattr(self, name)) for name in ("win_rate", "n0", "score")},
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
                (name, f"{e:.3%}", f"{e.standard_error:.3%}")
                for name, e in self.side_bet_edges.items()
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
                is_known = row.standard_error < math.inf  # It is not where they were sat out.
                edge = f"{row.house_edge:>12.3%}{row.standard_error:>16.3%}" * is_known
                yield f"{row.true_count:>+10}{row.rounds / self.rounds:>17.2%}{edge}"


def _plain(estimate: Estimate) -> dict[str, float | None]:
    numbers = {"value": float(estimate), "standard_error": estimate.standard_error}
    return {name: number if math.isfinite(number) else None for name, number in numbers.items()}


def _edge_and_error(moments: Sequence[float]) -> tuple[float, float]:
    """The ratio estimator: its error comes from each sample's net less its expected share."""
    samples, wagered, net, wagered_squared, product, net_squared = moments
    gain = net / (wagered or 1)
    if samples < 2 or not wagered:
        return 0 - gain, math.inf
    residuals = max(net_squared - 2 * gain * product + gain**2 * wagered_squared, 0)
    return 0 - gain, math.sqrt(residuals * samples / (samples - 1)) / wagered


def make_report(tally: Sequence[float], job: Job, path: Path, seed: bytes) -> Report:
    starts = range(_tally.BY_COUNT, _tally.SIZE, _tally.MOMENTS)
    by_count = [tally[start : start + _tally.MOMENTS] for start in starts]
    rounds, wagered, net, _, _, net_squared = map(math.fsum, zip(*by_count, strict=True))
    starts = range(_tally.MAIN, _tally.BY_COUNT, _tally.ACCOUNT)
    shoes = [tally[start + 2 : start + _tally.ACCOUNT] for start in starts]
    if not any(shoes[0]):  # Each round had a new shoe.
        bet_on = (moments for moments in by_count if moments[1])
        shoes[0] = list(map(math.fsum, zip(shoes[0], *bet_on, strict=True)))
    (edge, error), *side_bets = map(_edge_and_error, shoes)
    hands = tally[_tally.HANDS : _tally.MAIN]
    return Report(
        rounds=int(rounds),
        house_edge=edge,
        standard_error=error,
        standard_deviation=math.sqrt(max(net_squared - net**2 / rounds, 0) / max(rounds - 1, 1)),
        average_bet=wagered / rounds,
        cards_per_round=tally[_tally.CARDS] / rounds,
        outcomes={
            name: n / (sum(hands) or 1) for name, n in zip(_tally.OUTCOMES, hands, strict=True)
        },
        times_insured=int(tally[_tally.INSURED]),
        by_true_count=tuple(
            TrueCountRow(count, int(moments[0]), *_edge_and_error(moments))
            for count, moments in enumerate(by_count, start=-HIGHEST_COUNT)
            if moments[0]
        ),
        path=path,
        seed=seed.hex(),
        side_bet_edges=FrozenMap(
            (name, Estimate(*found))
            for (name, _), found in zip(job.side_bets, side_bets, strict=False)
        ),
        count_mode=job.counting.mode,
    )
