"""The plan of a session: the caller's amounts, checked and turned into ticks."""

import math
from decimal import Decimal
from fractions import Fraction

import attrs

from ..._base.errors import InputError
from ..._options.rules import Rules
from ..._round.bets import read_bet
from ..._rulebook.payouts import unrounded_bet
from ..._values import money
from ..._values.money import Amount
from .._figures import how_many
from .._job import Job
from .ledger import Limits
from .progressions import (
    FLAT,
    LARGEST_STEP,
    Progression,
    StepFunction,
    find_progression,
    ladder_of,
)

_MOST_ROUNDS = 10**7  # The compiled path cannot be stopped in the middle of a session.
_MOST_TICKS = 10**13  # In a bankroll. It may grow nine hundredfold, and floats still be exact.
_LONGEST_PERIOD = 2000
_MARKS = 20


@attrs.frozen
class Plan:
    """All that a worker needs to play sessions, but for the seed."""

    job: Job
    limits: Limits
    tick: Fraction
    chip: Fraction  # Every stake is a whole number of these.
    period: int  # So many chips make a stake on which no payout is rounded.
    function: StepFunction | None  # It gives the steps in place of the limits' ladder.

    @property
    def needs_engine(self) -> str | None:
        """What in the plan the compiled path cannot play, if anything."""
        if self.function is not None:
            return "a progression that is a function"
        if self.period > _LONGEST_PERIOD:
            return "odds that are rounded in so many ways"
        return self.job.needs_engine

    def amount(self, ticks: float) -> Decimal:
        """Return some ticks as money."""
        return money.round_down(int(ticks) * self.tick, money.ZERO)


def make_plan(
    job: Job,
    *,
    bankroll: Amount,
    rounds: float,
    progression: Progression | str | StepFunction | None,
    max_bet: Amount | None,
    stop_win: Amount | None,
    stop_loss: Amount | None,
) -> Plan:
    """Check that a session makes sense, and work out its amounts in ticks."""
    start = money.to_amount(bankroll, "bankroll")
    most = None if max_bet is None else read_bet(job.rules, max_bet, "max_bet")
    win = None if stop_win is None else money.to_amount(stop_win, "stop_win")
    loss = None if stop_loss is None else money.to_amount(stop_loss, "stop_loss")
    if money.times(job.bet, job.boxes) > start:
        each = " on each of two boxes" if job.boxes > 1 else ""
        raise InputError(f"a bet of {job.bet:f}{each} is above the bankroll of {start:f}")
    if most and most < job.bet:
        raise InputError(f"a bet of {job.bet:f} is above the max_bet of {most:f}")
    if loss and loss > start:
        raise InputError(f"a stop_loss of {loss:f} is above the bankroll of {start:f}")
    steps = _read_progression(job, progression)

    chip = _common_measure(job.bet, most)
    paid_in, period = _payouts_on(job.rules, chip)
    tick = _common_measure(paid_in, start, win, loss)

    def ticks(amount: Decimal | None) -> float:
        return math.inf if amount is None else float(Fraction(amount) / tick)

    if ticks(start) > _MOST_TICKS:
        raise InputError(
            f"a bankroll of {start:f} is too large to count in steps of {float(tick):g}: "
            "give a smaller one, or amounts with fewer decimal places"
        )
    limits = Limits(
        bankroll=ticks(start),
        bet=ticks(job.bet),
        max_bet=min(ticks(most), LARGEST_STEP // ticks(job.bet) * ticks(job.bet)),
        goal=ticks(start) + ticks(win),
        stop=ticks(start) - ticks(loss),
        boxes=job.boxes,
        marks=_marks(how_many(rounds, "rounds", _MOST_ROUNDS)),
        ladder=ladder_of(FLAT if callable(steps) else steps),
    )
    return Plan(job, limits, tick, chip, period, steps if callable(steps) else None)


def _read_progression(
    job: Job, progression: Progression | str | StepFunction | None
) -> Progression | StepFunction:
    """Return what sets the stakes, unless the counting system wants to set them otherwise."""
    for name in ("boxes_at", "side_bets_at"):
        if getattr(job.counting, name):
            raise InputError(f"a session cannot follow {name}: leave it out, or call simulate")
    if progression is None:
        return FLAT
    if job.counting.ramp:
        raise InputError("a progression and a ramp would both set the stake: give one of them")
    if isinstance(progression, str):
        return find_progression(progression)
    if isinstance(progression, Progression) or callable(progression):
        return progression
    raise InputError(
        f"progression must be a name, a function or a Progression, not {type(progression).__name__}"
        ": write Progression([1, 2, 4], after_loss=1, after_win='restart')"
    )


def _payouts_on(rules: Rules, chip: Fraction) -> tuple[Fraction, int]:
    """Return an amount that measures every payout on stakes made of chips, and their period."""
    if not rules.money_unit:
        return chip / Fraction(unrounded_bet(rules.replace(money_unit=1))), 1
    return Fraction(rules.money_unit), (chip / Fraction(unrounded_bet(rules))).denominator


def _common_measure(*amounts: Decimal | Fraction | None) -> Fraction:
    """Return the largest amount that goes a whole number of times into each that is given."""
    given = [Fraction(amount) for amount in amounts if amount]
    numerator = math.gcd(*(amount.numerator for amount in given))
    return Fraction(numerator, math.lcm(*(amount.denominator for amount in given)))


def _marks(rounds: int) -> tuple[int, ...]:
    """Choose the rounds to draw. They start close together, since every session may end early."""
    marks = [1]
    while marks[-1] < rounds:
        gap = max(min(marks[-1] // 4, rounds // _MARKS), 1)
        marks.append(min(marks[-1] + gap, rounds))
    return tuple(marks)
