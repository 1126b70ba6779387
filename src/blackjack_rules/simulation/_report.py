"""What a simulation found."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal, TypeAlias

import attrs

from .._base.records import Record
from .._rulebook.payouts import Outcome
from . import _tally
from ._counting import HIGHEST_COUNT

Path: TypeAlias = Literal["engine", "compiled"]

_RAREST_SHOWN = 0.001


@attrs.frozen(slots=False)
class TrueCountRow(Record):
    """The rounds that began at one true count."""

    true_count: int
    """The count, rounded down. -20 and 20 also hold all beyond them."""
    rounds: int
    """How many rounds began at it."""
    house_edge: float
    """What the house won on them, as a fraction of their opening bets."""
    standard_error: float
    """The error of that edge, taking these rounds as independent."""


@attrs.frozen(kw_only=True, slots=False)
class Report(Record):
    """The result of :func:`simulate`. Print it for a summary."""

    rounds: int
    """The number of rounds played."""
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

    def to_dict(self) -> dict[str, Any]:
        """Return the fields, ready for :func:`json.dumps`. An infinite error is ``None``."""
        fields = attrs.asdict(self, value_serializer=lambda _, __, v: None if v == math.inf else v)
        outcomes = {str(outcome): share for outcome, share in self.outcomes.items()}
        return fields | {"outcomes": outcomes, "by_true_count": list(fields["by_true_count"])}

    def __str__(self) -> str:
        return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        yield f"Rounds              {self.rounds:,} ({self.path} path)"
        yield f"House edge          {self.house_edge:.4%}"
        yield f"Standard error      {self.standard_error:.4%}"
        yield f"Standard deviation  {self.standard_deviation:.3f} base bets a round"
        yield f"Average bet         {self.average_bet:.3f} base bets a round"
        yield ""
        yield "Outcome     Share of hands"
        yield from (f"{name:<12}{share:>14.3%}" for name, share in self.outcomes.items() if share)
        rows = [row for row in self.by_true_count if row.rounds >= _RAREST_SHOWN * self.rounds]
        if len(rows) > 1:
            yield ""
            yield "True count  Share of rounds  House edge  Standard error"
            for row in rows:
                yield (
                    f"{row.true_count:>+10}{row.rounds / self.rounds:>17.2%}"
                    f"{row.house_edge:>12.3%}{row.standard_error:>16.3%}"
                )


def _edge_and_error(moments: Sequence[float]) -> tuple[float, float]:
    """The ratio estimator: its error comes from each sample's net less its expected share."""
    samples, wagered, net, wagered_squared, product, net_squared = moments
    gain = net / wagered
    if samples < 2:
        return 0 - gain, math.inf
    residuals = max(net_squared - 2 * gain * product + gain**2 * wagered_squared, 0)
    return 0 - gain, math.sqrt(residuals * samples / (samples - 1)) / wagered


def make_report(tally: Sequence[float], path: Path, seed: bytes) -> Report:
    starts = range(_tally.BY_COUNT, _tally.SIZE, _tally.MOMENTS)
    by_count = [tally[start : start + _tally.MOMENTS] for start in starts]
    rounds, wagered, net, _, _, net_squared = map(math.fsum, zip(*by_count, strict=True))
    edge, error = _edge_and_error(tally[_tally.BY_SHOE : _tally.BY_COUNT])
    hands = tally[_tally.HANDS : _tally.BY_SHOE]
    return Report(
        rounds=int(rounds),
        house_edge=edge,
        standard_error=error,
        standard_deviation=math.sqrt(max(net_squared - net**2 / rounds, 0) / max(rounds - 1, 1)),
        average_bet=wagered / rounds,
        cards_per_round=tally[_tally.CARDS] / rounds,
        outcomes={name: n / sum(hands) for name, n in zip(_tally.OUTCOMES, hands, strict=True)},
        times_insured=int(tally[_tally.INSURED]),
        by_true_count=tuple(
            TrueCountRow(count, int(moments[0]), *_edge_and_error(moments))
            for count, moments in enumerate(by_count, start=-HIGHEST_COUNT)
            if moments[0]
        ),
        path=path,
        seed=seed.hex(),
    )
