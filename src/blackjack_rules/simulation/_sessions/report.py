"""The report of many sessions, and how it is gathered from their ledgers."""

import math
import operator
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from statistics import fmean
from typing import Any

import attrs

from ..._base.errors import InputError
from ..._base.records import Record
from ..._base.text import show
from ..._display import sheets
from ..._display.rows import records_as_csv
from .._figures import Estimate, as_dict, as_rows, house_edge_of
from .._tally import Moments
from .._workers import Path
from . import ledger, picture
from .plan import Plan

_PERCENTS = (5, 25, 50, 75, 95)
SESSIONS_IN_THE_FAN = 5000


@attrs.frozen(kw_only=True, slots=False, repr=False)
class SessionReport(Record):
    """The result of :func:`simulate_sessions`. Print it for a summary. A notebook also draws it.

    Amounts are in money, as floats. A session has only one ending, so one that is both broke and
    at its ``stop_loss`` counts as broke.
    """

    bankroll: float
    """What each session started with."""
    bet: float
    """The base bet."""
    broke: Estimate
    """The share of sessions that ended with too little for a bet."""
    reached_goal: Estimate
    """The share of sessions that ended at least ``stop_win`` ahead."""
    hit_stop: Estimate
    """The share of sessions that ended at least ``stop_loss`` behind."""
    finals: tuple[float, ...]
    """Each session's last bankroll."""
    rounds_played: tuple[int, ...]
    """How many rounds each session lasted."""
    wagered: tuple[float, ...]
    """The sum of each session's opening bets."""
    drawdowns: tuple[float, ...]
    """Each session's worst drawdown: its furthest fall below the most that it had held."""
    fan: Mapping[int, tuple[float, ...]] = attrs.field(hash=False)
    """The 5th, 25th, 50th, 75th and 95th percentiles of the bankroll, after some of the rounds.

    They are those of the first 5,000 sessions. A session that has ended keeps its last bankroll.
    """
    path: Path
    """What played the rounds: ``"engine"`` or ``"compiled"``."""
    seed: str
    """The seed, in hex. Pass it again, on the same path, to repeat the run."""

    @property
    def sessions(self) -> int:
        """The number of sessions."""
        return len(self.finals)

    @property
    def mean_final(self) -> Estimate:
        """The mean of the final bankrolls."""
        return _mean(self.finals)

    @property
    def median_final(self) -> float:
        """The median of the final bankrolls."""
        return self.percentile(50)

    def percentile(self, percent: float) -> float:
        """Return the final bankroll below which so many sessions in a hundred ended.

        :param percent: From 0 to 100, so that 5 gives the result of a bad evening.
        """
        if not (isinstance(percent, Real) and 0 <= percent <= 100):
            raise InputError(f"percent must be a number from 0 to 100, not {show(percent)}")
        return _percentile(sorted(self.finals), float(percent))

    @property
    def house_edge(self) -> Estimate:
        """What the house won, as a fraction of all opening bets."""
        nets = array("d", (final - self.bankroll for final in self.finals))
        pairs = (self.wagered, self.wagered), (self.wagered, nets), (nets, nets)
        products = (math.fsum(map(operator.mul, *pair)) for pair in pairs)
        return house_edge_of(
            Moments(len(nets), math.fsum(self.wagered), math.fsum(nets), *products)
        )

    def to_dict(self) -> dict[str, Any]:
        """Return the figures, ready for :func:`json.dumps`, without those of single sessions."""
        sections = self._sections()
        return {
            **{
                name: as_dict(figure) if isinstance(figure, Estimate) else figure
                for name, figure in sections["summary"].items()
            },
            "final_percentiles": {str(at): x for at, x in sections["final_percentiles"].items()},
            "fan": {str(rounds): list(bankrolls) for rounds, bankrolls in self.fan.items()},
            "path": self.path,
            "seed": self.seed,
        }

    def to_rows(self) -> list[dict[str, Any]]:
        """Return a dict for each figure, for a data frame, as :meth:`Report.to_rows` does."""
        return as_rows(self._sections())

    def to_csv(self) -> str:
        """Return :meth:`to_rows` as CSV."""
        return records_as_csv(self.to_rows())

    def to_svg(self) -> str:
        """Return a picture: a histogram of the final bankrolls, and the fan."""
        return picture.draw(self.finals, self.fan, self.bet)

    def _sections(self) -> dict[str, Mapping[Any, float]]:
        finals = sorted(self.finals)
        names = "sessions", "bankroll", "bet", "broke", "reached_goal", "hit_stop", "mean_final"
        return {
            "summary": {
                **{name: getattr(self, name) for name in names},
                "median_final": _percentile(finals, 50),
                "mean_rounds": _mean(self.rounds_played),
                "mean_wagered": _mean(self.wagered),
                "mean_drawdown": _mean(self.drawdowns),
                "worst_drawdown": max(self.drawdowns),
                "house_edge": self.house_edge,
            },
            "final_percentiles": {percent: _percentile(finals, percent) for percent in _PERCENTS},
        }

    def _summary(self) -> Iterator[tuple[str, str]]:
        sections = self._sections()
        figures = sections["summary"]
        # Two decimal places suit most money, but not a bet of a thousandth of a coin.
        amount = f",.{max(2, 1 - math.floor(math.log10(self.bet)))}f"

        def with_error(name: str, form: str) -> str:
            figure: Any = figures[name]
            return f"{figure:{form}} +/- {figure.standard_error:{form}}"

        yield "Sessions", f"{self.sessions:,} ({self.path} path)"
        yield "Went broke", with_error("broke", ".2%")
        yield "Reached the goal", with_error("reached_goal", ".2%")
        yield "Hit the stop", with_error("hit_stop", ".2%")
        yield "Final bankroll", f"{with_error('mean_final', amount)} on average"
        for percent, final in sections["final_percentiles"].items():
            yield "  median" if percent == 50 else f"  {percent}th percentile", f"{final:{amount}}"
        yield "Rounds played", f"{figures['mean_rounds']:,.1f} on average"
        wagered = figures["mean_wagered"]
        stake = wagered / figures["mean_rounds"]
        yield "Wagered", f"{wagered:{amount}} on average, or {stake:{amount}} a round"
        usual, worst = figures["mean_drawdown"], figures["worst_drawdown"]
        yield "Worst drawdown", f"{usual:{amount}} on average, and at most {worst:{amount}}"
        yield "House edge", f"{with_error('house_edge', '.3%')} of what was wagered"

    def __str__(self) -> str:
        return "\n".join(f"{label:<20}{figure}" for label, figure in self._summary())

    def __repr__(self) -> str:
        return f"<SessionReport: {self.sessions:,} sessions, {self.broke:.2%} broke>"

    def _repr_html_(self) -> str:
        return f"{sheets.as_html(list(self._summary()))}\n{self.to_svg()}"

    def _repr_svg_(self) -> str:
        return self.to_svg()


def _mean(values: Sequence[float]) -> Estimate:
    mean, number = fmean(values), len(values)
    squares = math.fsum((value - mean) ** 2 for value in values)
    return Estimate(mean, math.sqrt(squares / number / (number - 1)) if number > 1 else math.inf)


def _share(some: int, sessions: int) -> Estimate:
    """Return a share. None or all is not certain either, so its error is that of one session."""
    share = some / sessions
    return Estimate(share, math.sqrt(share * (1 - share) / sessions) or 1 / sessions)


def _percentile(in_order: Sequence[float], percent: float) -> float:
    """Return a percentile, which between two values lies in proportion."""
    place = (len(in_order) - 1) * percent / 100
    below, above = in_order[math.floor(place)], in_order[math.ceil(place)]
    return below + (above - below) * (place % 1)


class Gathered:
    """What a report needs of the ledgers so far: four numbers a session, and the fan's sample."""

    def __init__(self, plan: Plan) -> None:
        self._plan = plan
        # Sessions that end on the same amount share one float, which saves most of the memory.
        self._in_money = lru_cache(maxsize=2**15)(lambda ticks: float(int(ticks) * plan.tick))
        self._as_int = lru_cache(maxsize=2**15)(int)
        self._amounts: dict[int, list[float]] = {
            field: [] for field in (ledger.BALANCE, ledger.WAGERED, ledger.DRAWDOWN)
        }
        self._rounds: list[int] = []
        self._endings = Counter[float]()
        self._courses: list[list[float]] = []  # The first sessions' balances at each mark.

    def add(self, digest: ledger.Digest) -> None:
        """Take in the next sessions."""
        for field, amounts in self._amounts.items():
            amounts.extend(map(self._in_money, digest.fields[field]))
        self._rounds.extend(map(self._as_int, digest.fields[ledger.ROUNDS]))
        self._endings.update(digest.fields[ledger.ENDING])
        self._courses += digest.courses

    def report(self, path: Path, seed: bytes) -> SessionReport:
        """Make the report. Each list is let go as it is copied, so this can be done only once."""
        limits = self._plan.limits
        return SessionReport(
            bankroll=self._in_money(limits.bankroll),
            bet=self._in_money(limits.bet),
            broke=self._share(ledger.BROKE, is_possible=True),
            reached_goal=self._share(ledger.REACHED_GOAL, math.isfinite(limits.goal)),
            hit_stop=self._share(ledger.HIT_STOP, math.isfinite(limits.stop)),
            finals=tuple(self._amounts.pop(ledger.BALANCE)),
            rounds_played=tuple(self._rounds),
            wagered=tuple(self._amounts.pop(ledger.WAGERED)),
            drawdowns=tuple(self._amounts.pop(ledger.DRAWDOWN)),
            fan=self._fan(),
            path=path,
            seed=seed.hex(),
        )

    def _share(self, ending: int, is_possible: bool) -> Estimate:
        return (
            _share(self._endings[ending], len(self._rounds)) if is_possible else Estimate(0.0, 0.0)
        )

    def _fan(self) -> dict[int, tuple[float, ...]]:
        """Return the percentiles at each mark, as far as the longest session went."""
        limits = self._plan.limits
        longest = max(self._rounds[:SESSIONS_IN_THE_FAN])
        fan = {0: (self._in_money(limits.bankroll),) * len(_PERCENTS)}
        for mark, balances in zip(limits.marks, zip(*self._courses, strict=True), strict=True):
            in_order = sorted(map(self._in_money, balances))
            fan[min(mark, longest)] = tuple(_percentile(in_order, percent) for percent in _PERCENTS)
            if mark >= longest:
                break
        return fan
