"""The report of a simulation, and how it is made from the run's tally."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, TypeAlias

import attrs

from .._base import checks
from .._base.errors import InputError
from .._base.records import EMPTY, FrozenMap, Record
from .._base.text import show
from .._counting.system import boxes_played
from .._counting.true_count import HIGHEST_COUNT, HIGHEST_TRUE_COUNT
from .._display import sheets
from .._display.rows import Row, Rows, records_as_csv, with_columns
from .._rulebook.payouts import Outcome
from .._values import money
from . import _tally
from ._best_ramp import CountResult, best_bets, ramp_of
from ._figures import Estimate, as_dict, as_rows, between_0_and, house_edge_of, how_many
from ._job import Job
from ._ruin import bankroll_for_a_trip, ruin_in_a_trip
from ._workers import Path

Unit: TypeAlias = Literal["base_bets", "money"]

_RAREST_SHOWN = 0.001
_ROUNDS_FOR_A_RAMP = 2_000_000  # A ramp from so many has about 95% of the best one's SCORE.
_FEWEST_FOR_A_RAMP = 100  # Rounds at one count.
_CLEAR_OF_NOISE = 4  # Standard errors.
_WIDE_OPEN = 0.5  # A risk that so much noise could move this far is no answer.
_USUAL_EDGE = 0.005
_SMALLEST_BANKROLL = 5  # In largest bets. With less, money is too far from moving smoothly.
_LARGEST_BANKROLL = 1e18
_SHORTEST_COUNTED_TRIP = 200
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
    ramp: Mapping[int, int] = attrs.field(factory=dict, eq=False)
    """The whole ramp that was played: the base bets from each count upwards, from the lowest."""
    boxes_at: Mapping[int, int] = attrs.field(factory=dict, eq=False)
    """The number of boxes that were played from each count upwards, from the lowest."""
    bet: Decimal | None = attrs.field(default=None, eq=False)
    """The base bet in money, if one was given."""

    def __setstate__(self, state: Mapping[str, Any]) -> None:
        outcomes = dict.fromkeys(_tally.OUTCOMES, 0.0) | state["outcomes"]  # Some are newer.
        rows = _count_rows(state["by_true_count"])
        unknown: dict[str, Any] = {"ramp": {}, "boxes_at": {}}  # Before 2.0 they were not kept.
        super().__setstate__({**unknown, **state, "outcomes": outcomes, "by_true_count": rows})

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

    def per_hour(self, rounds: float, *, unit: Unit | None = None) -> tuple[Estimate, float]:
        """Return what the player wins in an hour, and the standard deviation of an hour's net.

        :param rounds: The rounds in an hour, including any that are sat out.
        :param unit: What the two figures are in, as for :meth:`risk_of_ruin`.
        """
        base_bet, hour = base_bet_in(unit, self.bet), between_0_and(_LONGEST_TRIP, rounds)
        if not hour:
            raise InputError(f"the rounds in an hour must be a number above 0, not {show(rounds)}")
        mean, error, spread = self._one_round()
        win = Estimate(mean * hour * base_bet, error * hour * base_bet)
        return win, spread * math.sqrt(hour) * base_bet

    def risk_of_ruin(
        self, bankroll: float, rounds: int | None = None, *, unit: Unit | None = None
    ) -> Estimate:
        """Return the chance of losing a whole bankroll, playing as this run did.

        With no ``rounds``, play goes on without end. The risk is then
        ``exp(-2 * mean * bankroll / variance)``, from the mean and variance of a round's net, or 1
        in a losing game.

        :param bankroll: What the player starts with. It must be at least five of the largest bet.
        :param rounds: The length of a trip, including rounds that are sat out. The result is then
            the chance of losing the bankroll at any time in that trip.
        :param unit: Whether the bankroll is in ``"base_bets"`` or in ``"money"``. If the run was
            given a ``bet`` other than 1, you must say. Otherwise it is in base bets.
        :raises InputError: If the run is too short to tell. The error says how long one should be.
        """
        bets = between_0_and(_LARGEST_BANKROLL, bankroll) / base_bet_in(unit, self.bet)
        if not bets:
            raise InputError(f"bankroll must be a number above 0, not {show(bankroll)}")
        self._check_size(bets)
        mean, error, spread = self._one_round()
        if rounds is not None:
            trip = self._trip(rounds)
            noise = _CLEAR_OF_NOISE * error
            (risk, slope), (most, _), (least, _) = (
                ruin_in_a_trip(bets, mean + off, spread, trip) for off in (0, -noise, noise)
            )
            if most - least > _WIDE_OPEN:
                # At any win rate, half as many rounds as this would just do.
                needed = 80 * min(trip, (5 * bets / spread) ** 2)
                raise self._too_short("the risk in such a trip", needed)
            return Estimate(risk, slope * error)
        if not self._wins():
            return Estimate(1.0, 0.0)
        slope = 2 * bets / spread**2
        risk = math.exp(-slope * mean)
        return Estimate(risk, risk * slope * error)

    def bankroll_for(
        self, risk: float, rounds: int | None = None, *, unit: Unit | None = None
    ) -> Estimate:
        """Return the bankroll that has a given risk of ruin. It undoes :meth:`risk_of_ruin`.

        In a losing game that is played without end it is infinite, since no bankroll lasts.

        :param risk: A chance above 0 and below 1, such as 0.05.
        :param rounds: The length of a trip. By default play goes on without end.
        :param unit: What the bankroll is in, as for :meth:`risk_of_ruin`.
        :raises InputError: If the run is too short to tell. The error says how long one should be.
        """
        base_bet, chance = base_bet_in(unit, self.bet), between_0_and(1, risk)
        if not chance:
            raise InputError(
                f"risk must be a chance above 0 and below 1, such as 0.05, not {show(risk)}"
            )
        mean, error, spread = self._one_round()
        if rounds is not None:
            trip = self._trip(rounds)
            bets, most, least = (
                bankroll_for_a_trip(chance, mean + off, spread, trip)
                for off in (0, -error / 2, error / 2)
            )
            bets_error = most - least
            if bets < _CLEAR_OF_NOISE * bets_error:
                raise self._too_short("what such a trip needs")
        elif self._wins():
            bets = -math.log(chance) * spread**2 / (2 * mean)
            bets_error = bets * error / mean
        else:
            return Estimate(math.inf, math.inf)
        self._check_size(bets)
        return Estimate(bets * base_bet, bets_error * base_bet)

    def _one_round(self) -> tuple[float, float, float]:
        """Return the mean of a round's net, the error of that, and its standard deviation."""
        if self.side_bet_edges:
            raise InputError(
                "this run placed side bets, which its win rate and deviation leave out: "
                "for a risk, a bankroll or an hour's win, simulate without them"
            )
        rate = self.win_rate
        if not self.standard_deviation or rate.standard_error == math.inf:
            raise self._too_short("how its results vary")
        return rate / 100, rate.standard_error / 100, self.standard_deviation

    def _wins(self) -> bool:
        """Tell whether the player has the advantage, unless noise could be all that says so."""
        if abs(self.house_edge) < _CLEAR_OF_NOISE * self.standard_error:
            raise self._too_short("whether the player wins")
        return self.house_edge < 0

    def _too_short(self, question: str, needed: float | None = None) -> InputError:
        if not self.average_bet:
            return InputError(f"this run sat out every round, so it cannot tell {question}")
        # The edge that was found is mostly noise, so allow for one that is no larger than usual.
        edge = min(max(abs(self.house_edge), self.standard_error) or _USUAL_EDGE, _USUAL_EDGE)
        spread = max(self.standard_deviation / self.average_bet, 1)
        needed = float(f"{needed or (2 * _CLEAR_OF_NOISE * spread / edge) ** 2:.1g}")
        return InputError(
            f"a run of {self.rounds:,} rounds is too short to tell {question}: "
            f"simulate about {needed:,.0f} rounds"
        )

    def _trip(self, rounds: object) -> int:
        """Read the length of a trip, which must be long enough for the bets to average out."""
        trip = how_many(rounds, "rounds", _LONGEST_TRIP)
        if trip < _SHORTEST_COUNTED_TRIP and max(len(self.ramp), len(self.boxes_at)) > 1:
            raise InputError(
                "a counter's large bets come in streaks, so the risk in a trip of under "
                f"{_SHORTEST_COUNTED_TRIP} rounds cannot be worked out: "
                "play it out with simulate_sessions"
            )
        return trip

    def _check_size(self, bankroll: float) -> None:
        """Refuse a bankroll so small that the formulas of ruin do not hold."""
        counts = [row.true_count for row in self.by_true_count]
        largest = max(_at(self.ramp, count) * _at(self.boxes_at, count) for count in counts)
        if bankroll < _SMALLEST_BANKROLL * largest:
            raise InputError(
                f"a bankroll of {bankroll:.3g} base bets is too small to work a risk out for, with "
                f"bets of up to {largest:,}: play it out with simulate_sessions"
            )

    def best_ramp(self, spread: int) -> dict[int, int]:
        """Suggest the ramp with the highest SCORE, as a ``ramp`` for :class:`CountingSystem`.

        The suggestion comes from this run's edge at each count. A run learns nothing about the low
        counts that it sat out, so the ramp sits out the same counts, and plays all the others.

        :param spread: The largest bet allowed, in base bets. The smallest is 1.
        :raises InputError: If the run has fewer than two million rounds, had a new shoe for every
            round, or sat out a count above one that it played.
        """
        spread = checks.whole_number(spread, "spread", 1, 10_000)
        check_rounds_for_a_ramp(self.rounds)
        if len(self.by_true_count) == 1:
            raise InputError(
                "every round of this run began at the same count: "
                "give the rules a cut card, such as penetration=0.75"
            )
        # One round alone has no error, whether or not it was played.
        rows = [row for row in self.by_true_count if row.rounds > 1]
        played = [row for row in rows if row.standard_error < math.inf]
        if not played or played != rows[-len(played) :]:
            raise InputError(
                "this run sat out counts that may be worth playing: "
                "simulate a ramp that sits out only the lowest counts, or none"
            )
        results = [
            _result_at(row, _at(self.boxes_at, row.true_count))
            for row in played
            if row.standard_error and row.rounds >= _FEWEST_FOR_A_RAMP
        ]
        first_played = played[0].true_count if played != rows else None
        return ramp_of(best_bets(results, spread), first_played)

    def to_dict(self) -> dict[str, Any]:
        """Return the figures, ready for :func:`json.dumps`. An infinite number becomes ``None``."""
        fields = attrs.asdict(self, value_serializer=_none_if_infinite)
        for name in ("outcomes", "ramp", "boxes_at"):
            fields[name] = {str(key): value for key, value in fields[name].items()}
        return fields | {
            "by_true_count": list(fields["by_true_count"]),
            "side_bet_edges": {name: as_dict(edge) for name, edge in self.side_bet_edges.items()},
            "bet": self.bet and money.to_text(self.bet),
            **{name: as_dict(getattr(self, name)) for name in ("win_rate", "n0", "score")},
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a dict for each figure, for a data frame.

        The keys are ``section``, ``name``, ``value`` and ``standard_error``. A number that is
        infinite or was not measured is ``None``.
        """
        return as_rows(self._sections())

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
        for label, steps in (("Ramp", self.ramp), ("Boxes", self.boxes_at)):
            if len(steps) > 1:
                (_, lowest), *rises = steps.items()
                above = ", ".join(f"{value} from {count:+}" for count, value in rises)
                yield label, f"{lowest} below {rises[0][0]:+}, {above}"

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


def base_bet_in(unit: object, bet: Decimal | None) -> float:
    """Return the size of the base bet in a caller's unit, which is never guessed."""
    if unit is None and bet not in (None, 1):
        raise InputError(
            f"this run's base bet is {bet}, so say what the amounts are in: "
            "pass unit='money' or unit='base_bets'"
        )
    if unit not in (None, "base_bets", "money"):
        raise InputError(f"unit must be 'base_bets' or 'money', not {show(unit)}")
    if unit != "money":
        return 1.0
    if bet is None:
        raise InputError("unit='money' needs the base bet: simulate with one, such as bet=25")
    return float(bet)


def check_rounds_for_a_ramp(rounds: int) -> None:
    """Refuse a run whose edge at each count would be too noisy to fit a ramp to."""
    if rounds < _ROUNDS_FOR_A_RAMP:
        raise InputError(
            f"a ramp from {rounds:,} rounds would be fitted to noise: "
            f"simulate at least {_ROUNDS_FOR_A_RAMP:,} rounds"
        )


def _at(steps: Mapping[int, int], count: int) -> int:
    """Return what holds at a count. A report that did not keep its steps gives 1."""
    return next((steps[lowest] for lowest in reversed(list(steps)) if count >= lowest), 1)


def _steps(value_at: Callable[[int], int], highest: int) -> dict[int, int]:
    """Return the value at the lowest count, and at each count where it changes."""
    return {
        count: value_at(count)
        for count in range(-highest, highest + 1)
        if count == -highest or value_at(count) != value_at(count - 1)
    }


def _result_at(row: TrueCountRow, boxes: int) -> CountResult:
    """Return what one base bet on each box won at a count."""
    variance = row.rounds * (boxes * row.standard_error) ** 2
    return CountResult(row.true_count, row.rounds, -row.house_edge * boxes, variance)


def _none_if_infinite(record: object, field: object, value: object) -> object:
    return None if value == math.inf else value


def _true_count_row(count: int, rounds: _tally.Moments) -> TrueCountRow:
    edge = house_edge_of(rounds)
    return TrueCountRow(count, int(rounds.samples), float(edge), edge.standard_error)


def make_report(
    tally: Sequence[float], job: Job, path: Path, seed: bytes, bet: Decimal | None
) -> Report:
    """Turn the sums of a whole run into its figures."""
    by_count = _tally.rounds_by_count(tally)
    total = _tally.combined(by_count.values())
    rounds = total.samples
    variance = max(total.net_squared - total.net**2 / rounds, 0) / max(rounds - 1, 1)

    shoes, *side_bet_shoes = _tally.shoes_by_account(tally)
    if not any(shoes):  # Each round had a new shoe, so the rounds that were bet on are the samples.
        shoes = _tally.combined(moments for moments in by_count.values() if moments.wagered)
    edge = house_edge_of(shoes)

    hands = dict(zip(_tally.OUTCOMES, tally[_tally.HANDS : _tally.MAIN], strict=True))
    all_hands = sum(hands.values()) or 1
    highest = HIGHEST_TRUE_COUNT if job.counting.mode == "true" else HIGHEST_COUNT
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
            (name, house_edge_of(moments))
            for (name, _), moments in zip(job.side_bets, side_bet_shoes, strict=False)
        ),
        count_mode=job.counting.mode,
        ramp=_steps(job.counting.bet_units, highest),
        boxes_at=_steps(lambda count: boxes_played(job.counting, count, job.boxes), highest),
        bet=bet,
    )
